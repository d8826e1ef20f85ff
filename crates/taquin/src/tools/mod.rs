//! For players and game makers: scrambles, checking, hints, coaching and pictures.
//!
//! ```
//! use taquin::text::Setup;
//! use taquin::tools::Coach;
//! use taquin::{Direction, Options, Solver};
//!
//! let puzzle = Setup::new().parse("1 2 3/4 5 6/0 7 8")?;
//! let hint = Coach::new(&Solver::new(), &puzzle).hint(puzzle.start(), &Options::new())?;
//! assert_eq!((hint.best[0].direction(), hint.solution.length()), (Direction::Left, 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod all;
mod allowance;
mod analysis;
mod coach;
mod distance;
mod hint;
mod scramble;
mod steps;
mod svg;
mod verify;

pub use all::AllSolutions;
pub use analysis::{Analysis, Mistake};
pub use coach::Coach;
pub use distance::ScrambleError;
pub use hint::Hint;
pub use scramble::Scrambler;
pub use svg::{RenderError, render_svg};
pub use verify::{Verification, verify};
