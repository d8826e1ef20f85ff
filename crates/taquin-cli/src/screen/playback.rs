use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use taquin::tools::StagePlan;
use taquin::{Board, Move, Puzzle};

use super::Screen;
use super::view::View;

const FIRST_PACE: Duration = Duration::from_millis(320);
const PACES: std::ops::RangeInclusive<Duration> = Duration::from_micros(10)..=Duration::from_millis(2560);

/// Legal moves, shown one after another.
pub struct Playback {
    board: Board,
    goal: Board,
    plan: Option<Arc<StagePlan>>,
    moves: Vec<Move>,
    shown: usize,
    is_running: bool,
    /// The time for one move, and how much of it has passed.
    pace: Duration,
    waited: Duration,
}

impl Playback {
    pub fn new(puzzle: &Puzzle, moves: Vec<Move>) -> Playback {
        Playback::between(puzzle.start().clone(), puzzle.goal().clone(), moves)
    }

    pub(super) fn between(board: Board, goal: Board, moves: Vec<Move>) -> Playback {
        Playback {
            board,
            goal,
            plan: None,
            moves,
            shown: 0,
            is_running: true,
            pace: FIRST_PACE,
            waited: Duration::ZERO,
        }
    }

    /// Shows the stage that the board is in, if there is a plan.
    pub fn with_plan(self, plan: Option<Arc<StagePlan>>) -> Playback {
        Playback { plan, ..self }
    }

    pub(super) fn shown(&self) -> &[Move] {
        &self.moves[..self.shown]
    }

    fn seek(&mut self, target: usize) {
        let target = target.min(self.moves.len());
        let forwards = self.moves[self.shown.min(target)..target].iter().copied();
        let backwards = self.moves[target.min(self.shown)..self.shown].iter().rev().filter_map(|step| step.reversed());
        for step in forwards.chain(backwards) {
            self.board.slide(step).expect("the moves are legal");
        }
        self.shown = target;
    }

    fn pause_at(&mut self, target: usize) {
        self.is_running = false;
        self.seek(target);
    }

    fn is_at_end(&self) -> bool {
        self.shown == self.moves.len()
    }
}

impl Screen for Playback {
    fn draw(&self, frame: &mut Frame) {
        let message = match (self.is_at_end(), self.is_running) {
            (true, _) if self.board.meets(&self.goal) => "Solved",
            (true, _) => "The moves end here",
            (false, true) => "",
            (false, false) => "Paused",
        };
        let next = self.moves.get(self.shown).map(|step| step.from());
        let status = format!("Move {} of {}", self.shown, self.moves.len());
        let keys = ["space pause   ← → step   home end jump", "+ - speed   q leave"];
        View {
            board: &self.board,
            goal: &self.goal,
            plan: self.plan.as_deref(),
            marked: [next, None],
            status,
            message,
            keys,
        }
        .draw(frame);
    }

    fn press(&mut self, key: KeyCode) -> ControlFlow<()> {
        match key {
            KeyCode::Char('q') | KeyCode::Esc => return ControlFlow::Break(()),
            KeyCode::Enter if self.is_at_end() => return ControlFlow::Break(()),
            KeyCode::Char(' ') if self.is_at_end() => {
                self.seek(0);
                self.is_running = true;
            }
            KeyCode::Char(' ') => self.is_running = !self.is_running,
            KeyCode::Right | KeyCode::Enter => self.pause_at(self.shown + 1),
            KeyCode::Left | KeyCode::Backspace => self.pause_at(self.shown.saturating_sub(1)),
            KeyCode::Home => self.pause_at(0),
            KeyCode::End => self.pause_at(usize::MAX),
            KeyCode::Char('+' | '=') | KeyCode::Up => self.pace = (self.pace / 2).max(*PACES.start()),
            KeyCode::Char('-') | KeyCode::Down => self.pace = (self.pace * 2).min(*PACES.end()),
            _ => {}
        }
        self.waited = Duration::ZERO;
        ControlFlow::Continue(())
    }

    fn pass(&mut self, time: Duration) {
        if self.is_running {
            self.waited += time;
            let due = self.waited.div_duration_f64(self.pace) as u32;
            self.waited = self.waited.saturating_sub(self.pace * due);
            self.seek(self.shown + due as usize);
        }
    }
}
