//! The JSON shapes of replies, of solutions and of progress. The other tools' shapes are beside their calls.

use serde::{Serialize, Serializer};
use taquin::text::{Id, Notation, write_moves};
use taquin::tools::{AllSolutions, Leg};
use taquin::{Answer, Board, Goal, Metric, Move, Progress, Puzzle, SearchTree, Solution, Tile};

use crate::stages::LegFields;
use crate::{Report, to_json};

/// What a call found for one board. It serialises as the value's object, with the board's `id` if it has one.
#[derive(Clone, Debug, Serialize)]
pub struct Reply<T> {
    /// What the board's record calls it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    /// What was found.
    #[serde(flatten)]
    pub value: T,
}

impl<T: Serialize> Reply<T> {
    /// One JSON object on one line.
    pub fn to_json(&self) -> String {
        to_json(self)
    }
}

/// A puzzle with its answer. It serialises as its [`Report`].
#[derive(Clone, Debug)]
pub struct Solved {
    /// What was solved.
    pub puzzle: Puzzle,
    /// The best solution, and the bound.
    pub answer: Answer,
    /// The optimal solutions, if all were asked for.
    pub solutions: Option<Vec<Vec<Move>>>,
    /// Whether it is proved that `solutions` has them all.
    pub complete: bool,
    /// From `shorten`: the length and the cost of the solution that it was given.
    pub before: Option<(usize, u64)>,
    /// The search tree as text, for a caller that has no files to draw it into.
    pub tree: Option<TreePictures>,
    /// The moves stage by stage, if stages were asked for.
    pub legs: Vec<Leg>,
}

impl Solved {
    /// An answer to this puzzle.
    pub fn new(puzzle: &Puzzle, answer: Answer) -> Solved {
        Solved {
            puzzle: puzzle.clone(),
            answer,
            solutions: None,
            complete: false,
            before: None,
            tree: None,
            legs: Vec::new(),
        }
    }

    pub(super) fn all(puzzle: &Puzzle, all: AllSolutions) -> Solved {
        Solved { solutions: Some(all.solutions), complete: all.complete, ..Solved::new(puzzle, all.answer) }
    }
}

impl Serialize for Solved {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct SolvedFields<'a> {
            #[serde(flatten)]
            report: Report,
            #[serde(skip_serializing_if = "Option::is_none")]
            solutions: Option<Vec<String>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            complete: Option<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            tree: Option<&'a TreePictures>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            stages: Vec<LegFields<'a>>,
        }
        let write = |moves: &Vec<Move>| write_moves(self.puzzle.start(), moves, Notation::Tiles);
        let fields = SolvedFields {
            report: Report::new(&self.puzzle, &self.answer),
            solutions: self.solutions.as_ref().map(|solutions| solutions.iter().map(write).collect()),
            complete: self.solutions.as_ref().map(|_| self.complete),
            tree: self.tree.as_ref(),
            stages: self.legs.iter().map(LegFields::from).collect(),
        };
        fields.serialize(serializer)
    }
}

/// A search tree in both of its forms.
#[derive(Clone, Debug, Serialize)]
pub struct TreePictures {
    /// The tree for Graphviz.
    pub dot: String,
    /// The tree as a picture.
    pub svg: String,
    /// Whether no node was left out.
    pub whole: bool,
}

impl TreePictures {
    pub(super) fn new(tree: &SearchTree, notation: Notation) -> TreePictures {
        TreePictures {
            dot: taquin::tools::tree_dot(tree, notation),
            svg: taquin::tools::tree_svg(tree, notation),
            whole: tree.is_whole(),
        }
    }
}

/// A board and its goal, as text and as numbers.
#[derive(Clone, Debug, Serialize)]
pub struct Description {
    /// The board, in the written form.
    pub board: String,
    /// The goal, in the written form.
    pub goal: String,
    /// The goal's name, if it has one.
    pub goal_name: Option<&'static str>,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The board's tiles, in reading order.
    pub tiles: Vec<Tile>,
    /// The goal's tiles, in reading order.
    pub goal_tiles: Vec<Tile>,
    /// What a move of tile 1, 2, … costs, if the puzzle has costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub costs: Option<Vec<u32>>,
    /// The puzzle's metric, unless it is the usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<String>,
    /// Something about the board's text that may be a slip.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
}

impl Description {
    /// Describes a board, whether or not it can reach the goal.
    pub fn new(board: &Board, goal: &Board) -> Description {
        let is_the_goal = |named: &Goal| named.board(goal.size(), goal.blanks().count()) == *goal;
        Description {
            board: board.to_string(),
            goal: goal.to_string(),
            goal_name: Goal::NAMED.into_iter().find(|(_, named)| is_the_goal(named)).map(|(name, _)| name),
            width: board.size().width(),
            height: board.size().height(),
            tiles: board.tiles().to_vec(),
            goal_tiles: goal.tiles().to_vec(),
            costs: None,
            metric: None,
            warning: None,
        }
    }

    /// Describes a puzzle with its rules, which may have come from the board's record.
    pub fn of(puzzle: &Puzzle) -> Description {
        Description {
            costs: puzzle.costs().map(<[u32]>::to_vec),
            metric: (puzzle.metric() != Metric::default()).then(|| puzzle.metric().to_string()),
            ..Description::new(puzzle.start(), puzzle.goal())
        }
    }
}

/// How far a search has come.
#[derive(Clone, Debug, Serialize)]
pub struct ProgressReport {
    /// What no solution can beat.
    pub lower_bound: u64,
    /// Nodes made so far.
    pub generated: u64,
    /// The time since the search began.
    pub seconds: f64,
    /// The best solution so far, if the caller asked to show it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<BestSoFar>,
}

/// A solution in a [`ProgressReport`].
#[derive(Clone, Debug, Serialize)]
pub struct BestSoFar {
    /// The moves, in [`Notation::Tiles`].
    pub moves: String,
    /// Their number.
    pub length: usize,
    /// What they cost.
    pub cost: u64,
}

impl ProgressReport {
    /// The progress on this puzzle. Writing a long solution takes time, so pass `best` only when it has changed.
    pub fn new(puzzle: &Puzzle, progress: &Progress, best: Option<&Solution>) -> ProgressReport {
        ProgressReport {
            lower_bound: progress.lower_bound,
            generated: progress.generated,
            seconds: progress.elapsed.as_secs_f64(),
            best: best.map(|best| BestSoFar {
                moves: write_moves(puzzle.start(), best.moves(), Notation::Tiles),
                length: best.length(),
                cost: best.cost(),
            }),
        }
    }
}
