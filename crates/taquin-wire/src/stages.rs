//! The calls that take `stages`, and their JSON.

use serde::{Serialize, Serializer};
use serde_json::Value;
use taquin::text::{Notation, Setup, write_moves};
use taquin::tools::{Leg, Remainder, Split, Splits, Stage, StageError, StageHint, StagePlan, Stages};
use taquin::{Board, Cell, Move, OptionError, Puzzle, Tile};

use crate::error::RequestError;
use crate::{Case, Hinted, Refusal, Reply, Request, Session, Solved};

/// A method's name, a text of partial goals, or a list of them.
pub(crate) fn method(value: &Value) -> Result<Stages, StageError> {
    let read = |goal: &Value| match goal {
        Value::String(text) => Setup::new().read_one(text),
        data => Setup::new().read_value(data),
    };
    match value {
        Value::String(text) => text.parse(),
        Value::Array(goals) => Stages::read(goals.iter().map(read)),
        _ => Err(StageError::NoMethod),
    }
}

impl Request {
    /// Refuses the options that belong to one search of the whole board.
    pub(crate) fn check_stages(&self) -> Result<(), Refusal> {
        if self.stages.is_none() {
            return self.solved.map_or(Ok(()), |_| Err(RequestError::Needs("solved", "stages").into()));
        }
        let others = [
            ("all", self.all),
            ("checkpoint", self.checkpoint.is_some()),
            ("distance", self.distance.is_some()),
            ("known_solution", self.known_solution.is_some()),
            ("patterns", self.patterns.is_some()),
            ("tree", self.tree.is_some()),
            ("walls", self.walls.is_some()),
        ];
        match others.into_iter().find(|&(_, is_set)| is_set) {
            Some((other, _)) => Err(OptionError::Conflict("stages", other).into()),
            None => Ok(()),
        }
    }

    /// With `stages`, what is left to scramble when `solved` of them are done.
    pub fn remainder(&self, puzzle: &Puzzle) -> Result<Option<Remainder>, Refusal> {
        let Some(method) = &self.stages else { return Ok(None) };
        let done = usize::try_from(self.solved.unwrap_or(0)).unwrap_or(usize::MAX);
        Ok(Some(StagePlan::new(puzzle, method)?.remainder(done)?))
    }
}

impl Session {
    /// The stages of the request's method on this board.
    pub fn plan(&self, case: &Case) -> Result<StagePlan, Refusal> {
        let method = self.request().stages.as_ref().ok_or(RequestError::NoStages)?;
        Ok(case.reply(StagePlan::new(case.puzzle()?, method))?.value)
    }

    /// The stages, and how far the board has come. It needs no search.
    pub fn stages(&self, case: &Case) -> Result<Reply<StageList>, Refusal> {
        case.reply(self.plan(case).map(StageList))
    }

    pub(crate) fn solve_in_stages(&self, case: &Case) -> Result<Reply<Solved>, Refusal> {
        let plan = self.plan(case)?;
        let staged = plan.solve(self.solver(), self.options());
        case.reply(staged.map(|staged| Solved { legs: staged.legs, ..Solved::new(plan.puzzle(), staged.answer) }))
    }

    /// What to play next in the first unfinished stage.
    pub fn stage_hint(&self, case: &Case) -> Result<Reply<HintInStage>, Refusal> {
        let plan = self.plan(case)?;
        let ask = if self.request().quick { StagePlan::quick_hint } else { StagePlan::hint };
        let hint = ask(&plan, self.solver(), case.board(), self.options());
        case.reply(hint.map(|hint| HintInStage { plan, hint }))
    }

    /// The moves cut into stages, each beside its best.
    pub fn splits(&self, case: &Case) -> Result<Reply<StageReview>, Refusal> {
        let plan = self.plan(case)?;
        let splits = plan.splits(self.solver(), &self.solve_to_judge(case)?, self.options());
        case.reply(splits.map(|splits| StageReview { plan, splits }))
    }
}

/// The stages of a board.
#[derive(Clone, Debug)]
pub struct StageList(pub StagePlan);

/// A hint, with the stages that it is one of.
#[derive(Clone, Debug)]
pub struct HintInStage {
    /// The stages.
    pub plan: StagePlan,
    /// The hint.
    pub hint: StageHint,
}

/// A solve in stages, reviewed.
#[derive(Clone, Debug)]
pub struct StageReview {
    /// The stages.
    pub plan: StagePlan,
    /// The review.
    pub splits: Splits,
}

impl HintInStage {
    /// The first unfinished stage, unless the board is solved.
    pub fn stage(&self) -> Option<&Stage> {
        self.plan.stages().get(self.hint.done)
    }
}

/// What a teacher shows of a stage.
#[derive(Default, Serialize)]
struct Lesson<'a> {
    tiles: &'a [Tile],
    homes: Vec<[usize; 2]>,
    advice: &'a str,
}

#[derive(Serialize)]
struct StageFields<'a> {
    name: &'a str,
    goal: &'a Board,
    #[serde(flatten)]
    lesson: Lesson<'a>,
}

#[derive(Serialize)]
pub(crate) struct LegFields<'a> {
    #[serde(flatten)]
    stage: StageFields<'a>,
    moves: String,
    length: usize,
    cost: u64,
    optimal: bool,
}

#[derive(Serialize)]
struct SplitFields<'a> {
    name: &'a str,
    played: u64,
    best: u64,
    optimal: bool,
    done: bool,
    start: usize,
    moves: String,
    best_moves: String,
}

impl<'a> From<&'a Stage> for Lesson<'a> {
    fn from(stage: &'a Stage) -> Self {
        Lesson { tiles: &stage.tiles, homes: places(stage.homes.iter().copied()), advice: &stage.advice }
    }
}

impl<'a> From<&'a Stage> for StageFields<'a> {
    fn from(stage: &'a Stage) -> Self {
        StageFields { name: &stage.name, goal: &stage.goal, lesson: stage.into() }
    }
}

impl<'a> From<&'a Leg> for LegFields<'a> {
    fn from(leg: &'a Leg) -> Self {
        LegFields {
            stage: (&leg.stage).into(),
            moves: written(&leg.board, &leg.moves),
            length: leg.moves.len(),
            cost: leg.cost,
            optimal: leg.is_optimal,
        }
    }
}

impl<'a> From<&'a Split> for SplitFields<'a> {
    fn from(split: &'a Split) -> Self {
        let best = &split.best;
        SplitFields {
            name: &best.stage.name,
            played: split.cost,
            best: best.cost,
            optimal: best.is_optimal,
            done: split.is_done,
            start: split.start,
            moves: written(&best.board, &split.moves),
            best_moves: written(&best.board, &best.moves),
        }
    }
}

impl Serialize for StageList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct ListFields<'a> {
            board: &'a Board,
            goal: &'a Board,
            stages: Vec<StageFields<'a>>,
            done: usize,
            placed: Vec<[usize; 2]>,
        }
        let StageList(plan) = self;
        let (board, goal) = (plan.puzzle().start(), plan.puzzle().goal());
        let (stages, done) = (plan.stages().iter().map(StageFields::from).collect(), plan.done(board));
        ListFields { board, goal, stages, done, placed: places(plan.placed(done)) }.serialize(serializer)
    }
}

impl Serialize for HintInStage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct StageHintFields<'a> {
            #[serde(flatten)]
            hint: Hinted,
            stage: Option<&'a str>,
            #[serde(flatten)]
            lesson: Lesson<'a>,
            done: usize,
            placed: Vec<[usize; 2]>,
        }
        let fields = StageHintFields {
            hint: Hinted(self.hint.hint.clone()),
            stage: self.stage().map(|stage| stage.name.as_str()),
            lesson: self.stage().map(Lesson::from).unwrap_or_default(),
            done: self.hint.done,
            placed: places(self.plan.placed(self.hint.done)),
        };
        fields.serialize(serializer)
    }
}

impl Serialize for StageReview {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct SplitsFields<'a> {
            status: &'static str,
            board: &'a Board,
            goal: &'a Board,
            solved: bool,
            length: usize,
            cost: u64,
            splits: Vec<SplitFields<'a>>,
        }
        let Splits { solved, length, cost, ref splits, .. } = self.splits;
        let status = if splits.iter().all(|split| split.best.is_optimal) { "optimal" } else { "bounded" };
        let (board, goal) = (self.plan.puzzle().start(), self.plan.puzzle().goal());
        let splits = splits.iter().map(SplitFields::from).collect();
        SplitsFields { status, board, goal, solved, length, cost, splits }.serialize(serializer)
    }
}

fn places(cells: impl Iterator<Item = Cell>) -> Vec<[usize; 2]> {
    cells.map(|cell| [cell.row(), cell.column()]).collect()
}

fn written(start: &Board, moves: &[Move]) -> String {
    write_moves(start, moves, Notation::Tiles)
}
