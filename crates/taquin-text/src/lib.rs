//! Reading and writing boards and moves. It knows nothing of searches or answers.
//!
//! A [`Setup`] reads boards as people keep them, and makes puzzles of them. [`read_moves`] and [`write_moves`] speak
//! each [`Notation`].
//!
//! ```
//! # use taquin_text::{Notation, Setup, read_moves, write_moves};
//! let puzzle = Setup::new().parse("[[1, 2, 3], [4, 5, 6], [_, 7, 8]]")?;
//! assert_eq!(puzzle.start().to_string(), "1 2 3/4 5 6/0 7 8");
//! let moves = read_moves(puzzle.start(), "l2", Notation::Tiles, puzzle.metric())?;
//! assert_eq!(write_moves(puzzle.start(), &moves, Notation::Numbers), "7 8");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Programs use this crate as `taquin::text`.
#![warn(missing_docs)]

mod entry;
mod error;
mod flaw;
mod moves;
mod note;
mod read;
mod setup;

pub use entry::{Entry, Id};
pub use error::{MoveError, ReadError};
pub use flaw::{Flaw, Format};
pub use moves::{Notation, notation_advice, read_moves, write_each_move, write_grid, write_moves};
#[doc(hidden)]
pub use moves::{opens_with_moves, read_legal_moves, read_moves_backwards};
pub use note::{Note, Warning};
pub use setup::Setup;
pub use taquin_core::{Dialect, decode};
