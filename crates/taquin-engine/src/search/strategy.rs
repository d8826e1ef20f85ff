//! What a user may choose of the method.

use std::fmt;
use std::str::FromStr;

use taquin_model::{Direction, PuzzleError, Tile};

use super::study::{OwnHeuristic, Partition, Tracer};

/// How to search. Any choice but `Auto` runs that textbook algorithm alone, so that its node counts are its own.
///
/// ```
/// # use taquin_engine::search::{Algorithm};
/// let algorithm: Algorithm = "ucs".parse()?;
/// assert_eq!((algorithm, algorithm.name()), (Algorithm::Dijkstra, "dijkstra"));
/// # Ok::<(), taquin_model::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Whatever suits the puzzle and the limits.
    #[default]
    Auto,
    /// Breadth-first search.
    BreadthFirst,
    /// Dijkstra's uniform-cost search.
    Dijkstra,
    /// A*, weighted if a weight is given.
    AStar,
    /// Iterative-deepening A*.
    IdaStar,
    /// Greedy best-first search.
    Greedy,
    /// Depth-first search that never visits a board twice.
    DepthFirst,
    /// Depth-first search to one move, then to two, and so on.
    IterativeDeepening,
    /// Uniform-cost search from both ends, which is breadth-first unless tiles have costs.
    Bidirectional,
    /// Breadth-first search that keeps only the most promising nodes of each depth.
    Beam,
}

impl Algorithm {
    /// The name in options and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Algorithm::Auto => "auto",
            Algorithm::BreadthFirst => "bfs",
            Algorithm::Dijkstra => "dijkstra",
            Algorithm::AStar => "astar",
            Algorithm::IdaStar => "ida",
            Algorithm::Greedy => "greedy",
            Algorithm::DepthFirst => "dfs",
            Algorithm::IterativeDeepening => "iddfs",
            Algorithm::Bidirectional => "bidirectional",
            Algorithm::Beam => "beam",
        }
    }

    /// Whether it uses a heuristic.
    pub fn is_informed(self) -> bool {
        matches!(self, Algorithm::Auto | Algorithm::AStar | Algorithm::IdaStar | Algorithm::Greedy | Algorithm::Beam)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads [`Algorithm::name`], and also `ucs` for `dijkstra` and `ids` for `iddfs`.
impl FromStr for Algorithm {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Algorithm, PuzzleError> {
        const NAMES: &str = "auto, bfs, dfs, iddfs, bidirectional, dijkstra, astar, ida, greedy or beam";
        match name.to_ascii_lowercase().as_str() {
            "auto" => Ok(Algorithm::Auto),
            "bfs" => Ok(Algorithm::BreadthFirst),
            "dijkstra" | "ucs" => Ok(Algorithm::Dijkstra),
            "astar" | "a*" => Ok(Algorithm::AStar),
            "ida" | "ida*" => Ok(Algorithm::IdaStar),
            "greedy" => Ok(Algorithm::Greedy),
            "dfs" => Ok(Algorithm::DepthFirst),
            "iddfs" | "ids" => Ok(Algorithm::IterativeDeepening),
            "bidirectional" => Ok(Algorithm::Bidirectional),
            "beam" => Ok(Algorithm::Beam),
            _ => Err(PuzzleError::unknown_name("known algorithm", name, NAMES)),
        }
    }
}

/// An estimate of the cost to the goal that is never too high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The tiles that are out of place.
    Hamming,
    /// The steps from each tile to its place.
    Manhattan,
    /// Manhattan distance, plus the detours of tiles that must pass each other in a row or column.
    LinearConflict,
    /// Additive pattern databases.
    Patterns,
    /// Zero everywhere. Its name is `none`.
    Zero,
}

impl Heuristic {
    /// The name in options.
    pub fn name(self) -> &'static str {
        match self {
            Heuristic::Hamming => "hamming",
            Heuristic::Manhattan => "manhattan",
            Heuristic::LinearConflict => "linear-conflict",
            Heuristic::Patterns => "patterns",
            Heuristic::Zero => "none",
        }
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads `none`, `hamming`, `manhattan`, `linear-conflict` or `patterns`.
impl FromStr for Heuristic {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Heuristic, PuzzleError> {
        const NAMES: &str = "none, hamming, manhattan, linear-conflict or patterns";
        match name.to_ascii_lowercase().replace('_', "-").as_str() {
            "none" => Ok(Heuristic::Zero),
            "hamming" => Ok(Heuristic::Hamming),
            "manhattan" => Ok(Heuristic::Manhattan),
            "linear-conflict" => Ok(Heuristic::LinearConflict),
            "patterns" => Ok(Heuristic::Patterns),
            _ => Err(PuzzleError::unknown_name("heuristic", name, NAMES)),
        }
    }
}

/// The order in which a textbook search tries the moves of the **blank**, as courses give it. The default is `ULRD`.
///
/// ```
/// # use taquin_engine::search::MoveOrder;
/// let order: MoveOrder = "udlr".parse()?;
/// assert_eq!(order.to_string(), "UDLR");
/// # Ok::<(), taquin_model::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveOrder(pub(crate) [Direction; 4]);

impl Default for MoveOrder {
    fn default() -> MoveOrder {
        MoveOrder(Direction::ALL)
    }
}

impl fmt::Display for MoveOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(self.0.map(Direction::letter)))
    }
}

/// Reads the four letters in either case, perhaps with commas or spaces between them.
impl FromStr for MoveOrder {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<MoveOrder, PuzzleError> {
        let letters = text.chars().filter(|&letter| letter != ',' && !letter.is_whitespace());
        let directions: Option<Vec<Direction>> = letters.map(Direction::from_letter).collect();
        let order = directions.and_then(|directions| <[Direction; 4]>::try_from(directions).ok());
        let order = order.filter(|order| Direction::ALL.iter().all(|direction| order.contains(direction)));
        let refusal = || PuzzleError::unknown_name("move order", text, "each of U, D, L and R once, such as UDLR");
        order.map(MoveOrder).ok_or_else(refusal)
    }
}

/// What the user has chosen of the method. The default leaves everything to the planner.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strategy {
    pub algorithm: Algorithm,
    pub heuristic: Option<Heuristic>,
    /// It takes the place of `heuristic`, and proves nothing.
    pub own_heuristic: Option<OwnHeuristic>,
    /// The factor on A*'s heuristic: finite and at least 1.
    pub weight: Option<f64>,
    /// How many nodes of each depth a beam keeps: at least 1.
    pub width: Option<usize>,
    pub order: Option<MoveOrder>,
    pub partition: Option<Partition>,
    /// The tiles of each of the partition's patterns, once it has been checked against the goal.
    pub patterns: Option<Vec<Vec<Tile>>>,
    pub trace: Option<Tracer>,
    /// The most nodes of the search tree to keep.
    pub tree: Option<usize>,
}

impl Strategy {
    /// Whether the user looks at single nodes or sets their order, which only the textbook searches allow.
    pub fn needs_textbook(&self) -> bool {
        self.own_heuristic.is_some() || self.textbook_option().is_some()
    }

    /// An option that is set, and means something only to a textbook search.
    pub fn textbook_option(&self) -> Option<&'static str> {
        let options = [("order", self.order.is_some()), ("trace", self.trace.is_some()), ("tree", self.tree.is_some())];
        options.into_iter().find(|&(_, is_set)| is_set).map(|(option, _)| option)
    }
}
