//! Reads a sliding puzzle's board from a photo or a screenshot, for `taquin` to solve.
//!
//! ```
//! use taquin_picture::{Picture, ReadOptions, read};
//!
//! # let file = include_bytes!("../tests/fixtures/numbers.png");
//! let reading = read(&Picture::decode(file)?, &ReadOptions::new())?;
//!
//! assert_eq!(reading.board.to_string(), "4 1 3/7 2 6/0 5 8");
//! assert!(reading.solvable && reading.unsure.is_empty());
//! # Ok::<(), taquin_picture::PictureError>(())
//! ```
//!
//! Numbered tiles need no [`ReadOptions`]. A picture puzzle needs its size, and is read far more surely with the
//! finished picture. Show a person [`Reading::unsure`] and [`Reading::warnings`] before you solve the board.
//!
//! The crate uses no threads, files or clock, and builds for WebAssembly.
#![warn(missing_docs)]

mod assignment;
mod corners;
mod decode;
mod doubt;
mod error;
mod geometry;
mod goal;
mod numbers;
mod options;
mod picture;
mod pieces;
mod reading;
mod reduce;
mod search;
mod view;

pub use corners::Corners;
pub use error::PictureError;
pub use options::ReadOptions;
pub use picture::Picture;
pub use reading::{Method, OtherBoard, Reading};
pub use search::read;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/pictures.md")]
struct ManualPage;
