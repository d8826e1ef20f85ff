//! Hints and reviews, and their JSON.

use serde::{Serialize, Serializer};
use taquin::text::{Notation, write_each_move, write_moves};
use taquin::tools::{Analysis, Coach, Hint, Loss};
use taquin::{Board, Metric, Move};

use crate::report::stopped_by;
use crate::{Case, Refusal, Reply, Session};

/// A line of a review shows this many single-tile moves of a stretch. JSON has them all.
const SHOWN_MOVES: usize = 64;

/// Of a better way to the goal, it shows as many moves as were played, and at least these.
const SHOWN_BEGINNING: usize = 8;

impl Session {
    /// What to play next.
    pub fn hint(&self, case: &Case) -> Result<Reply<Hinted>, Refusal> {
        self.hint_with(&mut Coach::new(self.solver(), case.puzzle()?), case)
    }

    /// What to play next, from a coach of the same goal and rules that remembers the game so far.
    pub fn hint_with(&self, coach: &mut Coach, case: &Case) -> Result<Reply<Hinted>, Refusal> {
        let ask = if self.request().quick { Coach::quick_hint } else { Coach::hint };
        case.reply(ask(coach, case.puzzle()?.start(), self.options()).map(Hinted))
    }

    /// Where the moves lost against the best solution.
    pub fn analyze(&self, case: &Case) -> Result<Reply<Review>, Refusal> {
        let (puzzle, moves) = (case.puzzle()?, self.solve_to_judge(case)?);
        let analysis = Coach::new(self.solver(), puzzle).analyze(&moves, self.options());
        let (metric, notation) = (puzzle.metric(), self.request().notation);
        case.reply(analysis.map(|analysis| Review { analysis, moves, metric, notation }))
    }
}

/// A hint that serialises as the command's JSON.
#[derive(Clone, Debug)]
pub struct Hinted(pub Hint);

impl Serialize for Hinted {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct HintFields {
            status: &'static str,
            board: String,
            goal: String,
            best: Vec<String>,
            complete: bool,
            moves: String,
            length: usize,
            cost: u64,
            lower_bound: u64,
            #[serde(skip_serializing_if = "Option::is_none")]
            stopped_by: Option<&'static str>,
        }
        let hint = &self.0;
        let fields = HintFields {
            status: hint.status.name(),
            board: hint.board.to_string(),
            goal: hint.goal.to_string(),
            best: self.best(Notation::Tiles),
            complete: hint.complete,
            moves: in_json(&hint.board, hint.solution.moves()),
            length: hint.solution.length(),
            cost: hint.solution.cost(),
            lower_bound: hint.lower_bound,
            stopped_by: stopped_by(hint.status).map(|reason| reason.name()),
        };
        fields.serialize(serializer)
    }
}

impl Hinted {
    /// The best first moves, sorted.
    pub fn best(&self, notation: Notation) -> Vec<String> {
        let mut best = write_each_move(&self.0.board, &self.0.best, notation);
        best.sort();
        best
    }
}

/// A solve with its analysis. It serialises as the command's JSON.
#[derive(Clone, Debug)]
pub struct Review {
    /// What the coach found.
    pub analysis: Analysis,
    /// What was played.
    pub moves: Vec<Move>,
    /// How places are counted.
    pub metric: Metric,
    notation: Notation,
}

/// A stretch of a solve that could have cost less, or one move that starts no best solution.
#[derive(Clone, Debug, Serialize)]
pub struct LossReport {
    /// The place of its first move, from 1, as the metric counts.
    pub from: usize,
    /// The place of its last.
    pub to: usize,
    /// What it cost too much.
    pub lost: u64,
    /// The board before it.
    pub board: String,
    /// Its moves.
    pub played: String,
    /// The moves to play instead.
    pub better: String,
    /// Whether they lead to the same board as the stretch does. If not, they lead to the goal.
    pub rejoins: bool,
    /// All this in a line, with the moves in the request's notation.
    pub text: String,
}

impl Review {
    /// The costliest short stretches, the worst first.
    pub fn losses(&self) -> Vec<LossReport> {
        let report = |Loss { from, to, board, lost, better, rejoins, .. }: &Loss| {
            let first = self.metric.steps(&self.moves[..from - 1]).count() + 1;
            self.report(first, board, &self.moves[from - 1..*to], better, *lost, *rejoins)
        };
        self.analysis.losses.iter().map(report).collect()
    }

    /// Every mistake in playing order.
    pub fn mistakes(&self) -> impl Iterator<Item = LossReport> {
        let (mut singles, mut steps) = (0, 0);
        self.analysis.mistakes.iter().map(move |mistake| {
            steps += self.metric.steps(&self.moves[singles..mistake.number - 1]).count();
            singles = mistake.number - 1;
            self.report(steps + 1, &mistake.board, &mistake.played, &mistake.better, mistake.lost, false)
        })
    }

    fn report(
        &self,
        from: usize,
        board: &Board,
        played: &[Move],
        better: &[Move],
        lost: u64,
        rejoins: bool,
    ) -> LossReport {
        let to = from + self.metric.steps(played).count() - 1;
        let place = if from == to { format!("move {from}") } else { format!("moves {from}-{to}") };
        let shown = if rejoins { SHOWN_MOVES } else { played.len().max(SHOWN_BEGINNING) };
        let (old, new) = (self.beginning(board, played, SHOWN_MOVES), self.beginning(board, better, shown));
        LossReport {
            from,
            to,
            lost,
            board: board.to_string(),
            played: in_json(board, played),
            better: in_json(board, better),
            rejoins,
            text: format!("{place} lost {lost}: played {old}, better {new}"),
        }
    }

    /// The first `count` single-tile moves, and the rest of a multi-tile move that they begin.
    fn beginning(&self, board: &Board, moves: &[Move], count: usize) -> String {
        let mut end = 0;
        let mut steps = self.metric.steps(moves);
        while let Some(step) = steps.next().filter(|_| end < count) {
            end += step.len();
        }
        match end {
            0 => "no move at all".to_owned(),
            _ => write_moves(board, &moves[..end], self.notation) + if end < moves.len() { "…" } else { "" },
        }
    }
}

#[derive(Serialize)]
struct ReviewFields {
    status: &'static str,
    board: String,
    goal: String,
    solved: bool,
    length: usize,
    cost: u64,
    best_moves: String,
    best_length: usize,
    best_cost: u64,
    lower_bound: u64,
    mistakes: Vec<usize>,
    details: Vec<MistakeFields>,
    detours: Vec<DetourFields>,
    losses: Vec<LossReport>,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped_by: Option<&'static str>,
}

#[derive(Serialize)]
struct MistakeFields {
    r#move: usize,
    board: String,
    played: String,
    lost: u64,
    better: String,
}

#[derive(Serialize)]
struct DetourFields {
    from: usize,
    to: usize,
    board: String,
    lost: u64,
    better: String,
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let analysis = &self.analysis;
        let details = analysis.mistakes.iter().map(|mistake| MistakeFields {
            r#move: mistake.number,
            board: mistake.board.to_string(),
            played: in_json(&mistake.board, &mistake.played),
            lost: mistake.lost,
            better: in_json(&mistake.board, &mistake.better),
        });
        let detours = analysis.detours.iter().map(|detour| DetourFields {
            from: detour.from,
            to: detour.to,
            board: detour.board.to_string(),
            lost: detour.lost,
            better: in_json(&detour.board, &detour.better),
        });
        let fields = ReviewFields {
            status: analysis.status.name(),
            board: analysis.board.to_string(),
            goal: analysis.goal.to_string(),
            solved: analysis.solved,
            length: analysis.length,
            cost: analysis.cost,
            best_moves: in_json(&analysis.board, analysis.best.moves()),
            best_length: analysis.best.length(),
            best_cost: analysis.best.cost(),
            lower_bound: analysis.lower_bound,
            mistakes: analysis.mistakes.iter().map(|mistake| mistake.number).collect(),
            details: details.collect(),
            detours: detours.collect(),
            losses: self.losses(),
            complete: analysis.complete,
            stopped_by: stopped_by(analysis.status).map(|reason| reason.name()),
        };
        fields.serialize(serializer)
    }
}

fn in_json(start: &Board, moves: &[Move]) -> String {
    write_moves(start, moves, Notation::Tiles)
}
