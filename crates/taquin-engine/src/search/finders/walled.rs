//! Passes over a large board with walls: stages until a small part around the blank's home is left, and then a pass of
//! whichever method suits that part.

use std::sync::Arc;

use taquin_core::Threads;
use taquin_model::{BlankPath, Board, Cell, Goal, Metric, Move, Puzzle, Size};

use super::beam::Beam;
use super::canonical::{CanonicalBoard, transposed};
use super::first::{MOVES_PER_STEP, construct};
use super::homes::Homes;
use super::irregular::Irregular;
use super::loops::drop_returns;
use super::network::corner_side;
use super::pass::{Method, Outcome, Pass};
use super::polish::polished;
use super::rectangle::{MAX_LUCKY_CELLS, MIN_CORNER_WIDTH, Rectangle};
use super::stages::{Area, Stages};
use crate::search::Context;

/// The side of the last part if it has walls. No network knows those, and the beam without one does no better than bands.
const WALLED_SIDE: usize = 4;
/// The last part gets this share of the stages' width, since its nodes take longer and it is searched from both ends.
const REST_NARROWING: usize = 4;
/// No last part needs so many moves.
const MAX_REST_MOVES: usize = 600;

pub(super) struct Walled {
    shared: Arc<Shared>,
    /// One beam for the whole board. It does better where walls are so many that the stages get stuck.
    rival: Option<Irregular>,
    passes: usize,
    /// The best solution's score when the rival's trial began.
    score_to_beat: Option<(u64, usize)>,
}

struct Shared {
    puzzle: Arc<Puzzle>,
    /// The stages want a board that is not wider than high.
    is_transposed: bool,
    board: CanonicalBoard,
    walls: Vec<usize>,
    /// The part that the stages leave.
    rest: Area,
}

impl Walled {
    /// The goal must be a whole board.
    pub fn new(context: &Context) -> Walled {
        let (puzzle, size) = (context.puzzle.clone(), context.puzzle.size());
        let (is_transposed, width) = (size.width() > size.height(), size.width().min(size.height()));
        let upright = |index: usize| match is_transposed {
            true => index % size.width() * width + index / size.width(),
            false => index,
        };
        let Homes { homes, blank, .. } = Homes::new(puzzle.start(), puzzle.goal());
        let mut tiles = vec![0; size.area()];
        homes.iter().enumerate().for_each(|(cell, &home)| tiles[upright(cell)] = upright(home) as u16);
        let (height, counts_turns) = (size.area() / width, puzzle.metric() == Metric::Multi);
        let board = CanonicalBoard { width, height, tiles, blank: upright(blank), counts_turns };
        let walls: Vec<usize> = (0..size.area()).filter(|&cell| puzzle.start().is_wall(cell)).map(upright).collect();

        let point = |cell: usize| [cell / width, cell % width];
        let around_home = |side: usize| Area::of([height, width]).window(point(upright(homes[blank])), side);
        let is_open = |area: &Area| !walls.iter().any(|&wall| area.contains(point(wall)));
        let rest = Some(around_home(corner_side(width))).filter(is_open).unwrap_or_else(|| around_home(WALLED_SIDE));
        let shared = Arc::new(Shared { puzzle, is_transposed, board, walls, rest });
        Walled { shared, rival: Irregular::new(context), passes: 0, score_to_beat: None }
    }
}

impl Method for Walled {
    /// The rival gets the second pass, and if that improves on the first, all the others.
    fn pass(&mut self, context: &Context) -> Box<dyn Pass> {
        let score = context.best().map(|best| best.score());
        self.passes += 1;
        match self.passes {
            2 => self.score_to_beat = score,
            3 if score == self.score_to_beat => self.rival = None,
            _ => {}
        }
        if let Some(rival) = self.rival.as_mut().filter(|_| self.passes > 1) {
            return polished(rival.pass(context), context);
        }
        let Shared { board, walls, rest, .. } = &*self.shared;
        let (stages, part) = (Stages::new(board, walls, *rest), context.for_part((*context.puzzle).clone()));
        let pass = WalledPass { shared: self.shared.clone(), stages, rest: None, context: part };
        polished(Box::new(pass), context)
    }

    fn first_width(&self) -> usize {
        if self.shared.board.tiles.len() <= 100 { 128 } else { 16 }
    }

    fn depends_on_luck(&self) -> bool {
        self.shared.board.tiles.len() <= MAX_LUCKY_CELLS
    }
}

struct WalledPass {
    shared: Arc<Shared>,
    stages: Stages,
    rest: Option<(Remainder, Box<dyn Pass>)>,
    /// Once the stages have ended, this is for the remainder, and has a first solution of it.
    context: Context,
}

/// What the stages have done, and where the part that they leave lies.
struct Remainder {
    opening: Vec<Move>,
    origin: Cell,
}

impl WalledPass {
    /// Ends the stages, and makes what they leave the context's puzzle.
    fn end_stages(&mut self) -> Option<Remainder> {
        let (Shared { puzzle, is_transposed, board: upright, .. }, size) = (&*self.shared, self.shared.puzzle.size());
        let (mut path, mut area): (BlankPath, Area) = self.stages.stop();
        let mut blank = [upright.blank / upright.width, upright.blank % upright.width];
        if *is_transposed {
            path.iter_mut().for_each(|step| *step = transposed(*step));
            [&mut area.first, &mut area.end, &mut blank].into_iter().for_each(|point| point.reverse());
        }
        let cell = |[row, column]: [usize; 2]| Cell::new(row as u8, column as u8);
        let mut board = puzzle.start().clone();
        let mut opening = Move::following_blank(cell(blank), path.into_iter().map(|step| step.opposite()));
        // A step onto another blank is refused, as there is no tile to slide.
        opening.retain(|&step| board.slide(step).is_ok());

        let part = |area: Area| {
            let size = Size::new(area.extent()[1], area.extent()[0]).ok()?;
            let crop = |whole: &Board| Board::from_contents(size, area.points().flat_map(|at| whole.content(cell(at))));
            let part = Puzzle::new(crop(&board).ok()?, &Goal::Board(crop(puzzle.goal()).ok()?)).ok()?;
            let part = part.with_metric(puzzle.metric()).ok()?;
            Some((construct(&part)?, part, cell(area.first)))
        };
        // Walls may cut the part in two, so that it can be solved only through the cells around it.
        let (moves, part, origin) = part(area).or_else(|| part(Area::of([size.height(), size.width()])))?;
        self.context = self.context.for_part(part);
        self.context.offer(moves);
        Some(Remainder { opening, origin })
    }

    /// The whole solution, which ends with these moves of the remainder, or with its first solution if that is better.
    fn solution(&mut self, Remainder { mut opening, origin }: Remainder, moves: Option<Vec<Move>>) -> Vec<Move> {
        moves.map(|moves| self.context.offer(moves));
        let shifted = |step: &Move| {
            let (row, column) = (origin.row() + step.from().row(), origin.column() + step.from().column());
            Move::new(Cell::new(row as u8, column as u8), step.direction())
        };
        opening.extend(self.context.best().expect("the remainder has a first solution").moves().iter().map(shifted));
        if self.shared.puzzle.blank_count() > 1 {
            drop_returns(self.shared.puzzle.size(), &mut opening);
        }
        opening
    }

    /// Begins the remainder's own pass, or ends this one if no method suits the remainder.
    fn begin_rest(&mut self) -> Outcome {
        let Some(remainder) = self.end_stages() else { return Outcome::Failed };
        let (part, size) = (&self.context, self.context.puzzle.size());
        let pass = if part.puzzle.has_walls() {
            Irregular::new(part).map(|mut method| method.pass(part))
        } else {
            (!size.is_line()).then(|| Rectangle::new(&part.puzzle).pass(part))
        };
        match pass.filter(|_| size.area() <= self.shared.rest.cells()) {
            Some(pass) => self.rest = Some((remainder, pass)),
            None => return Outcome::Solved(self.solution(remainder, None)),
        }
        Outcome::Unfinished
    }
}

impl Pass for WalledPass {
    fn bytes(&self, threads: usize) -> (usize, usize) {
        let rest = Beam::bytes_per_width(64, MAX_REST_MOVES);
        (self.stages.fixed_bytes(threads) + MIN_CORNER_WIDTH * rest, Stages::BYTES_PER_WIDTH + rest / REST_NARROWING)
    }

    fn width_for(&self, nodes: f64) -> f64 {
        self.rest.as_ref().map_or_else(|| self.stages.width_for(nodes), |(_, pass)| pass.width_for(nodes))
    }

    fn moves_if_given_up(&self) -> usize {
        self.stages.moves_made() + MOVES_PER_STEP * self.stages.manhattan()
    }

    fn advance(&mut self, width: usize, nodes: u64, threads: &Threads) -> (Outcome, u64) {
        let Some((remainder, mut pass)) = self.rest.take() else {
            return match self.stages.is_finished() || self.stages.is_stuck() {
                true => (self.begin_rest(), 1),
                false => (Outcome::Unfinished, self.stages.advance(width, nodes, threads)),
            };
        };
        let (outcome, made) = pass.advance((width / REST_NARROWING).max(MIN_CORNER_WIDTH), nodes, threads);
        let moves = match outcome {
            Outcome::Solved(moves) => Some(moves),
            Outcome::Failed => pass.give_up(),
            Outcome::Unfinished => {
                self.rest = Some((remainder, pass));
                return (outcome, made);
            }
        };
        (Outcome::Solved(self.solution(remainder, moves)), made)
    }

    fn give_up(&mut self) -> Option<Vec<Move>> {
        let (remainder, moves) = match self.rest.take() {
            Some((remainder, mut pass)) => (remainder, pass.give_up()),
            None if self.stages.is_over() => return None,
            None => (self.end_stages()?, None),
        };
        Some(self.solution(remainder, moves))
    }

    fn can_widen(&self) -> bool {
        true
    }
}
