use taquin_core::{Culprit, Fault};
use taquin_model::Size;
use thiserror::Error;

use crate::{Picture, ReadOptions};

/// Why a picture gives no board.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PictureError {
    #[error("this is not a PNG, JPEG or WebP picture: save it as one of those")]
    UnknownFormat,
    #[error("the picture is damaged: {0}")]
    Damaged(String),
    #[error("a picture of {width}x{height} is above the limit of {} million pixels", Picture::MAX_PIXELS / 1_000_000)]
    TooManyPixels { width: u32, height: u32 },
    #[error("the picture's file is above the limit of {} MiB", Picture::MAX_BYTES >> 20)]
    TooManyBytes,
    #[error("{found} bytes are not the RGBA pixels of a picture of {width}x{height}")]
    WrongPixelCount { width: u32, height: u32, found: usize },
    #[error("the corners are wrong: {0}")]
    BadCorners(&'static str),
    #[error("a board of {0} cannot be read from a picture: each side must be from 2 to {max}", max = ReadOptions::MAX_SIDE)]
    SizeOutOfRange(Size),
    #[error("the goal does not fit the picture: {0}")]
    BadGoal(String),
    #[error("a picture puzzle needs its size, such as 4x4")]
    SizeNeeded,
    #[error("no board was found in the picture: give its corners, and its size if the tiles bear no numbers")]
    NoBoard,
    #[error("the tiles do not look like pieces of the finished picture: check it and the size, or give the corners")]
    NotTheFinishedPicture,
}

impl Fault for PictureError {
    fn culprit(&self) -> Culprit {
        match self {
            PictureError::BadGoal(_) => Culprit::Goal,
            PictureError::BadCorners(_) | PictureError::SizeOutOfRange(_) | PictureError::SizeNeeded => {
                Culprit::Options
            }
            _ => Culprit::Board,
        }
    }
}
