use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Map, Value};
use taquin::text::{Dialect, Notation, Setup};
use taquin::tools::{Distances, Stages};
use taquin::{
    Algorithm, Culprit, Goal, Heuristic, Metric, MoveOrder, OptionError, Options, OwnHeuristic, Partition, Size,
    SolverBuilder,
};

use crate::error::RequestError;
use crate::{Case, Refusal};

/// How many solutions `all` lists unless the request says otherwise.
const DEFAULT_MAX_SOLUTIONS: usize = 10_000;

/// A board or a goal as a caller gave it.
#[derive(Clone, Debug, PartialEq)]
pub enum Given {
    /// Text in any form that a [`Setup`] reads.
    Text(String),
    /// A list of tiles, or of rows.
    Data(Value),
}

/// The arguments and options of any call, under the names of the command's flags. A call ignores those that mean nothing
/// to it. In JSON, `null` leaves an option unset, and a number may also be written as text.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct Request {
    /// How messages spell the options.
    pub dialect: Dialect,
    /// The board of a call that takes one.
    pub board: Option<Given>,
    /// The boards of a call that takes several: a text of them, or a list.
    pub boards: Option<Given>,
    /// The moves of a call that takes them, in place of a record's own. For `boards`, a line each.
    pub moves: Option<String>,
    /// For `boards`: the moves, if they came as a list with an item for each.
    pub moves_of_each: Option<Vec<String>>,

    /// A goal's name, or a board.
    pub goal: Option<Given>,
    /// The shape of a flat list, or of the boards to make.
    pub size: Option<Size>,
    /// The symbol that stands for the blank.
    pub blank: Option<String>,
    /// Whether boards come two at a time, as a start and its goal.
    pub pairs: bool,
    /// What a move of tile 1, 2, … costs.
    pub costs: Option<Vec<u32>>,
    /// What counts as one move.
    pub metric: Option<Metric>,
    /// How the moves are written, where their text cannot tell.
    pub notation: Notation,

    /// The time for each board.
    pub time_limit: Option<Duration>,
    /// The nodes for each board.
    pub node_limit: Option<u64>,
    /// Whether to run to a proof.
    pub optimal: bool,
    /// The most threads to use.
    pub threads: Option<NonZeroUsize>,
    /// The most bytes to use.
    pub memory: Option<u64>,

    /// The search to use.
    pub algorithm: Algorithm,
    /// Its heuristic.
    pub heuristic: Option<Heuristic>,
    /// The factor on A*'s heuristic.
    pub weight: Option<f64>,
    /// How many nodes of each depth a beam search keeps.
    pub width: Option<NonZeroUsize>,
    /// The order in which a named algorithm tries the blank's moves.
    pub order: Option<MoveOrder>,
    /// The caller's own partition of the goal's cells.
    pub patterns: Option<Partition>,
    /// For `solve`: how many nodes of the search tree to keep.
    pub tree: Option<NonZeroUsize>,
    /// The method by which to solve, hint, review, scramble or draw as people do.
    pub stages: Option<Stages>,

    /// For `solve`: moves to improve on.
    pub known_solution: Option<String>,
    /// For `solve`: the file to resume from and to save to.
    pub checkpoint: Option<PathBuf>,
    /// For `solve`: whether to list the optimal solutions.
    pub all: bool,
    /// The most that `all` lists.
    pub max_solutions: Option<NonZeroUsize>,
    /// For `hint`: whether one best move will do.
    pub quick: bool,
    /// For `apply`: whether to take the moves back.
    pub undo: bool,
    /// For `compare`: the methods, as they were written.
    pub methods: Vec<String>,
    /// For `compare`: the caller's own heuristics, under the names that the methods use.
    pub own_heuristics: Vec<(String, OwnHeuristic)>,
    /// For `check_heuristic`: how many boards of a large puzzle to try.
    pub sample: Option<NonZeroUsize>,

    /// For `scramble`: what fixes the boards. The front end draws one if the user gives none.
    pub seed: Option<u64>,
    /// For `scramble`: how many boards; one by default.
    pub count: Option<u64>,
    /// For `scramble`: how many boards at each distance, in place of `count`.
    pub each: Option<u64>,
    /// For `scramble`: how many walls each board's own layout has.
    pub walls: Option<u64>,
    /// For `scramble`: how far from the goal.
    pub distance: Option<Distances>,
    /// For `scramble`: whether no board may come twice.
    pub distinct: bool,
    /// For `scramble`: how many of the stages are done.
    pub solved: Option<u64>,
}

impl Request {
    /// A request with nothing set, whose messages are in this dialect.
    pub fn new(dialect: Dialect) -> Request {
        Request { dialect, ..Request::default() }
    }

    /// The goal and the rules under which boards are read.
    pub fn setup(&self) -> Result<Setup, Refusal> {
        let mut setup = Setup::new().pairs(self.pairs);
        if let Some(metric) = self.metric {
            setup = setup.metric(metric);
        }
        if let Some(symbol) = &self.blank {
            setup = setup.blank(symbol);
        }
        if let Some(size) = self.size {
            setup = setup.size(size);
        }
        if let Some(costs) = &self.costs {
            setup = setup.costs(costs.clone());
        }
        match &self.goal {
            None => Ok(setup),
            Some(Given::Text(text)) => setup.read_goal(text),
            Some(Given::Data(data)) => setup.read_goal_value(data),
        }
        .map_err(|error| Refusal::from(error).blaming(Culprit::Goal))
    }

    /// The request's own board.
    pub fn case(&self) -> Result<Case, Refusal> {
        let setup = self.setup()?;
        let entry = match &self.board {
            None => setup.read_one(""),
            Some(Given::Text(text)) => setup.read_one(text),
            Some(Given::Data(data)) => setup.read_value(data),
        };
        Ok(Case::new(&setup, entry?))
    }

    /// Like [`Request::case`], but the board may also be a goal's name. That is then its goal too, unless one is set.
    pub fn case_or_goal(&self) -> Result<Case, Refusal> {
        let name = self.board.clone().filter(|board| matches!(board, Given::Text(text) if Goal::named(text).is_some()));
        if name.is_none() {
            return self.case();
        }
        let named = Request { goal: name, ..self.clone() };
        let setup = if self.goal.is_some() { self.setup()? } else { named.setup()? };
        Ok(Case::new(&setup, named.solved()?.start().clone().into()))
    }

    /// The request's own boards, each perhaps with the reason why it cannot be read.
    pub fn cases(&self) -> Result<Vec<Result<Case, Refusal>>, Refusal> {
        let setup = self.setup()?;
        let entries: Vec<_> = match &self.boards {
            None => return Ok(vec![self.case()]),
            Some(Given::Text(text)) => setup.read_text(text).collect(),
            Some(Given::Data(Value::Array(boards))) => boards.iter().map(|board| setup.read_value(board)).collect(),
            Some(Given::Data(_)) => return Err(RequestError::NotAList.into()),
        };
        Ok(entries.into_iter().map(|entry| Ok(Case::new(&setup, entry?))).collect())
    }

    /// The limits and the method, which suit any board. A known solution and a checkpoint belong to one board, so
    /// [`Session`](super::Session) adds them.
    pub fn options(&self) -> Result<Options, Refusal> {
        forbid_both(("optimal", self.optimal), ("time_limit", self.time_limit.is_some()))?;
        forbid_both(("optimal", self.optimal), ("node_limit", self.node_limit.is_some()))?;
        forbid_both(("all", self.all), ("checkpoint", self.checkpoint.is_some()))?;
        forbid_both(("all", self.all), ("tree", self.tree.is_some()))?;
        forbid_both(("each", self.each.is_some()), ("count", self.count.is_some()))?;
        let has_other_heuristic = self.heuristic.is_some_and(|heuristic| heuristic != Heuristic::Patterns);
        forbid_both(("patterns", self.patterns.is_some()), ("heuristic", has_other_heuristic))?;
        self.check_stages()?;
        let mut options = Options::new().algorithm(self.algorithm);
        if self.optimal {
            options = options.optimal();
        }
        if let Some(limit) = self.time_limit {
            options = options.time_limit(limit);
        }
        if let Some(limit) = self.node_limit {
            options = options.node_limit(limit);
        }
        if let Some(heuristic) = self.heuristic {
            options = options.heuristic(heuristic);
        }
        if let Some(weight) = self.weight {
            options = options.weight(weight);
        }
        if let Some(width) = self.width {
            options = options.width(width.get());
        }
        if let Some(order) = self.order {
            options = options.order(order);
        }
        if let Some(partition) = &self.patterns {
            options = options.partition(partition.clone());
        }
        if let Some(nodes) = self.tree {
            options = options.tree(nodes.get());
        }
        Ok(options)
    }

    /// Gives a solver the threads and the memory that were asked for.
    pub fn resources(&self, mut builder: SolverBuilder) -> SolverBuilder {
        if let Some(count) = self.threads {
            builder = builder.threads(count.get());
        }
        if let Some(bytes) = self.memory {
            builder = builder.memory(bytes);
        }
        builder
    }

    /// The most solutions that `all` lists.
    pub fn max_solutions(&self) -> usize {
        self.max_solutions.map_or(DEFAULT_MAX_SOLUTIONS, NonZeroUsize::get)
    }
}

/// Each option comes with whether it is set.
fn forbid_both(first: (&'static str, bool), second: (&'static str, bool)) -> Result<(), OptionError> {
    if first.1 && second.1 { Err(OptionError::Conflict(first.0, second.0)) } else { Ok(()) }
}
