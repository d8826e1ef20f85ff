use std::error::Error as StdError;

use taquin_core::{Culprit, Fault};
use taquin_model::{PuzzleError, Size};
use thiserror::Error;

use crate::{Picture, ReadOptions};

/// Why a picture gives no board.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PictureError {
    #[error("this is not a PNG, JPEG or WebP picture: save it as one of those")]
    UnknownFormat,
    #[error("a HEIC picture cannot be read: save it as a JPEG")]
    Heic,
    #[error("the picture is damaged: {}", .0.to_string().trim())]
    Damaged(Box<dyn StdError + Send + Sync>),
    #[error("a picture of {width}x{height} is empty, or above the limit of {} million pixels", Picture::MAX_PIXELS / 1_000_000)]
    PixelsOutOfRange { width: u32, height: u32 },
    #[error("reading this picture takes more memory than the limit allows")]
    OutOfMemory,
    #[error("the picture's file is above the limit of {} MiB", Picture::MAX_BYTES >> 20)]
    TooManyBytes,
    #[error("{found} bytes are not the RGBA pixels of a picture of {width}x{height}")]
    WrongPixelCount { width: u32, height: u32, found: usize },
    #[error("the corners are wrong: {0}")]
    BadCorners(&'static str),
    #[error(
        "a board of {0} cannot be read from a picture: each side must be from 2 to {numbers}, or to {pieces} with no numbers",
        numbers = ReadOptions::MAX_SIDE,
        pieces = ReadOptions::MAX_PIECES_A_SIDE
    )]
    SizeOutOfRange(Size),
    #[error("the board in the picture is above the limit of {} tiles a side", ReadOptions::MAX_SIDE)]
    BoardTooLarge,
    #[error("the board in the picture is {found}, not {given}")]
    OtherSize { given: Size, found: Size },
    #[error("the board is {board}, but the goal is {goal}")]
    GoalOfOtherSize { board: Size, goal: Size },
    #[error("the goal does not fit the picture: {0}")]
    BadGoal(PuzzleError),
    #[error("the picture has no second board to be the goal")]
    NoSecondBoard,
    #[error("a picture puzzle needs its size, such as 4x4")]
    SizeNeeded,
    #[error("no board was found in the picture: give its corners, and its size if the tiles bear no numbers")]
    NoBoard,
    #[error("the tiles do not look like pieces of the finished picture: check it and the size, or give the corners")]
    NotTheFinishedPicture,
}

impl PictureError {
    pub(crate) fn damaged(cause: impl Into<Box<dyn StdError + Send + Sync>>) -> PictureError {
        PictureError::Damaged(cause.into())
    }
}

impl Fault for PictureError {
    fn culprit(&self) -> Culprit {
        match self {
            PictureError::BadGoal(_) | PictureError::GoalOfOtherSize { .. } | PictureError::NoSecondBoard => {
                Culprit::Goal
            }
            PictureError::BadCorners(_) | PictureError::SizeOutOfRange(_) | PictureError::SizeNeeded => {
                Culprit::Options
            }
            _ => Culprit::Board,
        }
    }
}
