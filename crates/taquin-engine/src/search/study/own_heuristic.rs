use std::error::Error;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use taquin_model::{Board, Puzzle};

type CallersError = Box<dyn Error + Send + Sync>;
type Function = dyn Fn(&Board) -> Result<f64, CallersError> + Send + Sync;

/// A function of your own that estimates the cost from a board to the goal: zero or more, and perhaps a fraction.
///
/// It is not trusted, so a search with it proves nothing. `tools::check_heuristic` looks
/// for boards on which it is wrong.
///
/// ```
/// # use taquin_model::{Goal, Puzzle};
/// # use taquin_engine::solver::{Options, Solver};
/// # use taquin_engine::search::{OwnHeuristic};
/// let puzzle = Puzzle::new("4 1 3/7 2 6/0 5 8".parse()?, &Goal::Standard)?;
/// let misplaced = OwnHeuristic::new(|board| {
///     board.tiles().iter().zip(1..).filter(|&(&tile, home)| tile != 0 && tile != home).count() as f64
/// });
/// let answer = Solver::new().solve(&puzzle, &Options::new().own_heuristic(misplaced))?;
/// assert_eq!((answer.solution.length(), answer.found_by.name()), (6, "astar"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct OwnHeuristic {
    function: Arc<Function>,
    /// A puzzle under whose goal and rules it is never too high.
    admissible_for: Option<Arc<Puzzle>>,
}

impl OwnHeuristic {
    /// A heuristic that cannot fail. It is called on the thread that runs the search.
    pub fn new(estimate: impl Fn(&Board) -> f64 + Send + Sync + 'static) -> OwnHeuristic {
        OwnHeuristic { function: Arc::new(move |board| Ok(estimate(board))), admissible_for: None }
    }

    /// A heuristic whose first error ends the search, and comes back as [`HeuristicError::cause`].
    pub fn fallible<E: Into<CallersError>>(
        estimate: impl Fn(&Board) -> Result<f64, E> + Send + Sync + 'static,
    ) -> OwnHeuristic {
        OwnHeuristic { function: Arc::new(move |board| estimate(board).map_err(Into::into)), admissible_for: None }
    }

    /// The same, with the promise that it is never too high on any board with this puzzle's tiles, goal and rules. A
    /// search of such a board may then prove its answer, so a false promise can give a false "optimal".
    /// `tools::check_heuristic` makes this promise only once it has tried every board.
    pub fn admissible_for(self, puzzle: &Puzzle) -> OwnHeuristic {
        OwnHeuristic { admissible_for: Some(Arc::new(puzzle.clone())), ..self }
    }

    pub(super) fn is_admissible_for(&self, puzzle: &Puzzle) -> bool {
        self.admissible_for.as_ref().is_some_and(|known| {
            let has_same_tiles = known.start().census() == puzzle.start().census();
            has_same_tiles && known.starting_from(puzzle.start().clone()).is_ok_and(|moved| moved == *puzzle)
        })
    }

    #[doc(hidden)]
    pub fn estimate(&self, board: &Board) -> Result<f64, HeuristicError> {
        let failure = match (self.function)(board) {
            Ok(cost) if cost >= 0.0 => return Ok(cost),
            Ok(value) => Failure::OutOfRange(value),
            Err(cause) => Failure::Failed(cause),
        };
        Err(HeuristicError(Arc::new((board.clone(), failure))))
    }
}

impl fmt::Debug for OwnHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OwnHeuristic").finish_non_exhaustive()
    }
}

/// An [`OwnHeuristic`] failed on a board, or gave a negative number or NaN.
#[derive(Clone, Debug)]
pub struct HeuristicError(Arc<(Board, Failure)>);

#[derive(Debug)]
enum Failure {
    Failed(CallersError),
    OutOfRange(f64),
}

// The cause is never changed, and errors that hold this one could cross `catch_unwind` before it existed.
impl UnwindSafe for HeuristicError {}
impl RefUnwindSafe for HeuristicError {}

impl HeuristicError {
    /// The board that the heuristic was given.
    pub fn board(&self) -> &Board {
        &self.0.0
    }

    /// The heuristic's own error, if it returned one. Downcast it to get its type back.
    pub fn cause(&self) -> Option<&(dyn Error + Send + Sync + 'static)> {
        match &self.0.1 {
            Failure::Failed(cause) => Some(cause.as_ref()),
            Failure::OutOfRange(_) => None,
        }
    }
}

impl fmt::Display for HeuristicError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            (board, Failure::Failed(cause)) => write!(f, "the heuristic failed on {board}: {cause}"),
            (board, Failure::OutOfRange(value)) => {
                write!(f, "the heuristic gave {value} for {board}, but an estimate must be a number from 0 up")
            }
        }
    }
}

impl Error for HeuristicError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.cause().map(|cause| cause as _)
    }
}
