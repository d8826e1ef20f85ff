//! For players, game makers and students: scrambles, checking, hints, coaching, labels, comparisons and pictures.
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

mod allowance;
mod coach;
mod compare;
mod estimates;
mod heuristic_check;
mod label;
mod method;
mod pictures;
mod scramble;
mod stages;
mod steps;
mod verify;

pub use coach::{AllSolutions, Analysis, Coach, Detour, Hint, Loss, Mistake};
pub use compare::Comparison;
pub use heuristic_check::{HeuristicCheck, Inconsistency, Overestimate, check_heuristic};
pub use label::{LabelError, Labels, label};
pub use method::{Guide, Method};
pub use pictures::{RenderError, Sheet, render_svg, tree_dot, tree_svg};
pub use scramble::{Distances, Scramble, ScrambleError, Scrambler, Selection, Series};
pub use stages::{Leg, Remainder, Split, Splits, Stage, StageError, StageHint, StagePlan, StagedAnswer, Stages};
pub use verify::{Verification, apply, undo, verify};

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/course.md")]
struct CoursePage;
