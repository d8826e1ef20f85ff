use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Result;
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use taquin::tools::{Coach, Hint, Remainder, Scrambler, StageError, StagePlan};
use taquin::{Board, Cell, Direction, Interrupt, Move, Options, Puzzle, Solver, Status};
use taquin_wire::Session;

use super::view::View;
use super::{Playback, Screen};
use crate::shell::human;

/// What a search is for.
#[derive(Clone, Copy)]
enum Wish {
    Hint,
    Solution,
}

/// A search on its own thread, so that the keys keep working.
struct Thinking {
    wish: Wish,
    stop: Interrupt,
    search: JoinHandle<Result<Hint, StageError>>,
}

/// Where hints come from.
#[derive(Clone)]
enum Teacher {
    Whole(Arc<Mutex<Coach>>),
    Stages(Arc<StagePlan>, Solver),
}

impl Teacher {
    fn hint(&self, board: &Board, options: &Options) -> Result<Hint, StageError> {
        match self {
            Teacher::Whole(coach) => Ok(coach.lock().expect("no search has panicked").quick_hint(board, options)?),
            Teacher::Stages(plan, solver) => Ok(plan.quick_hint(solver, board, options)?.hint),
        }
    }

    fn plan(&self) -> Option<&Arc<StagePlan>> {
        if let Teacher::Stages(plan, _) = self { Some(plan) } else { None }
    }
}

pub struct Game {
    puzzle: Puzzle,
    board: Board,
    history: Vec<Move>,
    /// The blank that the arrow keys fill.
    blank: Cell,
    /// The clock runs from the first move until the board is solved.
    time: Option<Duration>,
    message: String,
    hinted: Option<Cell>,
    scrambler: Scrambler,
    /// In stages, the part of the board that is scrambled.
    remainder: Option<Remainder>,
    teacher: Teacher,
    options: Options,
    thinking: Option<Thinking>,
    playback: Option<Playback>,
}

impl Game {
    /// A game from the puzzle's start. The seed deals the later ones, and the session's limits hold for each hint.
    pub fn new(session: &Session, puzzle: Puzzle, seed: u64) -> Result<Game> {
        let (request, solver) = (session.request(), session.solver());
        let remainder = request.remainder(&puzzle)?;
        let teacher = match &request.stages {
            Some(method) => Teacher::Stages(Arc::new(StagePlan::new(&puzzle, method)?), solver.clone()),
            None => Teacher::Whole(Arc::new(Mutex::new(Coach::new(solver, &puzzle)))),
        };
        Ok(Game {
            board: puzzle.start().clone(),
            history: Vec::new(),
            blank: first_blank(puzzle.start()),
            time: None,
            message: String::new(),
            hinted: None,
            scrambler: Scrambler::new(remainder.as_ref().map_or(&puzzle, Remainder::puzzle), seed),
            remainder,
            teacher,
            // Progress on standard error would tear the screen.
            options: session.options().clone().observer(|_| {}),
            thinking: None,
            playback: None,
            puzzle,
        })
    }

    /// Replaces the board with a random one that is not solved already, unless it is the only one.
    pub fn deal(&mut self) {
        let whole = |board| self.remainder.as_ref().map(|rest| rest.whole_board(&board)).unwrap_or(board);
        let fresh = (0..64).map(|_| whole(self.scrambler.board())).find(|board| !self.puzzle.is_goal(board));
        if let Some(board) = fresh {
            self.puzzle = self.puzzle.starting_from(board).expect("scrambles are solvable");
        }
        self.restart();
    }

    /// The game's start and the moves that stand.
    pub fn record(&self) -> (&Puzzle, &[Move]) {
        (&self.puzzle, &self.history)
    }

    #[cfg(test)]
    pub(super) fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    fn restart(&mut self) {
        (self.board, self.blank) = (self.puzzle.start().clone(), first_blank(self.puzzle.start()));
        (self.history, self.time) = (Vec::new(), None);
    }

    fn is_solved(&self) -> bool {
        self.puzzle.is_goal(&self.board)
    }

    fn slide(&mut self, step: Move) -> bool {
        let is_legal = self.board.slide(step).is_ok();
        if is_legal {
            self.blank = step.from();
            self.time.get_or_insert_default();
        }
        is_legal
    }

    fn play(&mut self, step: Move) {
        if self.slide(step) {
            self.history.push(step);
        }
    }

    fn push(&mut self, direction: Direction) {
        if let Some(from) = self.blank.step(direction.opposite()) {
            self.play(Move::new(from, direction));
        }
    }

    fn undo(&mut self) {
        if let Some(back) = self.history.pop().and_then(Move::reversed) {
            self.slide(back);
        }
    }

    fn think(&mut self, wish: Wish) {
        let stop = Interrupt::new();
        let (teacher, board) = (self.teacher.clone(), self.board.clone());
        let options = self.options.clone().interrupt(stop.clone());
        let search = thread::spawn(move || teacher.hint(&board, &options));
        self.thinking = Some(Thinking { wish, stop, search });
        self.message = "Thinking…".to_owned();
    }

    fn grant(&mut self, wish: Wish, hint: Hint) {
        let Some(&step) = hint.best.first() else { return };
        match wish {
            Wish::Hint => {
                let tile = self.board.content(step.from()).expect("a hint is legal");
                let arrow = arrow(step.direction());
                let bound = if hint.status == Status::Optimal { "" } else { "at most " };
                let size = human::size_of_solution(&self.puzzle, hint.solution.length(), hint.solution.cost());
                self.message = format!("Slide {tile} {arrow}   {bound}{size} to go");
                self.hinted = Some(step.from());
                self.blank = step.to().expect("a hint is legal");
            }
            Wish::Solution => {
                let moves = hint.solution.moves().to_vec();
                let playback = Playback::between(hint.board, self.puzzle.goal().clone(), moves);
                self.playback = Some(playback.with_plan(self.teacher.plan().cloned()));
            }
        }
    }

    fn status(&self) -> String {
        let moves = self.puzzle.metric().count(self.history.iter().map(|step| step.direction()));
        let seconds = self.time.unwrap_or_default().as_secs();
        format!("Moves {moves}   Time {}:{:02}", seconds / 60, seconds % 60)
    }
}

impl Screen for Game {
    fn draw(&self, frame: &mut Frame) {
        if let Some(playback) = &self.playback {
            return playback.draw(frame);
        }
        let has_choice = self.board.blanks().nth(1).is_some();
        let first_keys =
            if has_choice { "arrows slide   tab blank   u undo   h hint" } else { "arrows slide   u undo   h hint" };
        View {
            board: &self.board,
            goal: self.puzzle.goal(),
            plan: self.teacher.plan().map(Arc::as_ref),
            marked: [self.hinted, has_choice.then_some(self.blank)],
            status: self.status(),
            message: if self.is_solved() { "Solved!" } else { &self.message },
            keys: [first_keys, "s solve   r restart   n new   q quit"],
        }
        .draw(frame);
    }

    fn press(&mut self, key: KeyCode) -> ControlFlow<()> {
        if let Some(playback) = &mut self.playback {
            // The game goes on from wherever the playback is left.
            if playback.press(key).is_break() {
                let shown = playback.shown().to_vec();
                self.playback = None;
                shown.into_iter().for_each(|step| self.play(step));
            }
            return ControlFlow::Continue(());
        }
        if let Some(thinking) = self.thinking.take() {
            thinking.stop.trigger();
        }
        (self.message, self.hinted) = (String::new(), None);
        match key {
            KeyCode::Char('q') | KeyCode::Esc => return ControlFlow::Break(()),
            KeyCode::Up => self.push(Direction::Up),
            KeyCode::Down => self.push(Direction::Down),
            KeyCode::Left => self.push(Direction::Left),
            KeyCode::Right => self.push(Direction::Right),
            KeyCode::Tab => {
                self.blank = self.board.blanks().find(|&cell| cell > self.blank).unwrap_or(first_blank(&self.board))
            }
            KeyCode::Char('u' | 'z') | KeyCode::Backspace => self.undo(),
            KeyCode::Char('h' | '?') => self.think(Wish::Hint),
            KeyCode::Char('s') => self.think(Wish::Solution),
            KeyCode::Char('r') => self.restart(),
            KeyCode::Char('n') => self.deal(),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn pass(&mut self, time: Duration) {
        if let Some(playback) = &mut self.playback {
            return playback.pass(time);
        }
        if !self.is_solved() {
            self.time = self.time.map(|so_far| so_far + time);
        }
        if let Some(Thinking { wish, search, .. }) = self.thinking.take_if(|thinking| thinking.search.is_finished()) {
            self.message.clear();
            match search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Ok(hint) => self.grant(wish, hint),
                Err(error) => self.message = error.to_string(),
            }
        }
    }
}

fn first_blank(board: &Board) -> Cell {
    board.blanks().next().expect("a board has a blank")
}

fn arrow(direction: Direction) -> char {
    match direction {
        Direction::Up => '↑',
        Direction::Left => '←',
        Direction::Right => '→',
        Direction::Down => '↓',
    }
}
