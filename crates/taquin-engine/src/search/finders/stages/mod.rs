//! Solves a big board down to a small last part, with one beam search whose aim keeps changing.
//!
//! First [`Sweeps`] bring every tile near to its home, then [`Bands`] finish the outer rows and columns.

mod band_order;
mod bands;
mod layout;
mod potential;
mod pressure;
mod roamer;
mod sweeps;
mod trail;
mod tree_beam;

use bands::Bands;
pub(super) use layout::Area;
use layout::Layout;
use potential::Potential;
use sweeps::Sweeps;
use taquin_core::Threads;
use taquin_model::{BlankPath, Move};
use tree_beam::TreeBeam;

use super::canonical::CanonicalBoard;
use super::pass::RoughEnd;

/// How much wider than the sweeps the bands are searched, since they gain more from it.
const BAND_WIDENING: usize = 2;
/// Narrower beams miss the short cycles that put a tile home, and so waste more time than they save.
const MIN_BAND_WIDTH: usize = 24;
/// About how many layers the bands make for a tile.
const LAYERS_PER_TILE: f64 = 6.0;

/// A board that is being solved.
struct Game {
    layout: Layout,
    potential: Potential,
    beam: TreeBeam,
    counts_turns: bool,
}

pub(super) struct Stages {
    game: Game,
    sweeps: Sweeps,
    bands: Option<Bands>,
    /// The part that is to be left.
    rest: Area,
    blanks_home: usize,
    /// The Manhattan distance at the start, and the moves that the sweeps took.
    first_manhattan: usize,
    swept: usize,
    has_searched: bool,
    is_over: bool,
}

impl Stages {
    /// The most bytes for each unit of the width.
    pub const BYTES_PER_WIDTH: usize = BAND_WIDENING * TreeBeam::BYTES_PER_WIDTH;

    /// Stages that leave only `rest`, which has the blank's home.
    pub fn new(board: &CanonicalBoard, walls: &[usize], rest: Area) -> Stages {
        let layout = Layout::new([board.height, board.width], walls);
        let position = layout.position(board);
        let (blanks_home, beam) = (position.tiles[position.blank] as usize, TreeBeam::new(position));
        let game = Game { potential: Potential::new(&layout), layout, beam, counts_turns: board.counts_turns };
        let first_manhattan = board.manhattan();
        let sweeps = Sweeps::new(&game, first_manhattan);
        Stages {
            sweeps,
            game,
            bands: None,
            rest,
            blanks_home,
            first_manhattan,
            swept: 0,
            has_searched: false,
            is_over: false,
        }
    }

    /// The most bytes that do not depend on the width, before the first sweep.
    pub fn fixed_bytes(&self, threads: usize) -> usize {
        /// The potential's tables while they are reshaped, and for each thread a board, its layout and its costs.
        const SHARED_BYTES_PER_CELL: usize = 56;
        const OWN_BYTES_PER_CELL: usize = 20;
        let rescue = Bands::MAX_RESCUE_WIDTH * TreeBeam::BYTES_PER_WIDTH;
        // The narrowest beams make about two moves for a step, and the moves are kept beside the path.
        let solution = 2 * self.manhattan() * (1 + size_of::<Move>());
        self.game.layout.cells.len() * (SHARED_BYTES_PER_CELL + OWN_BYTES_PER_CELL * threads) + rescue + solution
    }

    /// Whether the board needed any search outside the corner.
    pub fn has_searched(&self) -> bool {
        self.has_searched
    }

    pub fn moves_made(&self) -> usize {
        self.game.beam.depth()
    }

    /// The Manhattan distance that was left at the last look.
    pub fn manhattan(&self) -> usize {
        self.sweeps.manhattan
    }

    /// Whether only the corner is left.
    pub fn is_finished(&self) -> bool {
        self.bands.as_ref().is_some_and(|bands| bands.is_finished)
    }

    /// Whether their path has been taken.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn is_stuck(&self) -> bool {
        self.bands.as_ref().is_some_and(|bands| bands.is_stuck)
    }

    /// Makes about `nodes` nodes, and says how many.
    pub fn advance(&mut self, width: usize, nodes: u64, threads: &Threads) -> u64 {
        if !self.sweeps.is_finished {
            let made = self.sweeps.advance(&mut self.game, width, nodes, threads);
            self.swept = self.moves_made();
            return made;
        }
        let width = (BAND_WIDENING * width).max(MIN_BAND_WIDTH);
        let bands = self.bands.get_or_insert_with(|| Bands::new(&mut self.game, self.rest, self.blanks_home, width));
        let made = bands.advance(&mut self.game, width, nodes, threads);
        self.has_searched |= self.game.beam.depth() > 0;
        made
    }

    /// The width at which the rest takes about as long as this many nodes do now.
    pub fn width_for(&self, nodes: f64) -> f64 {
        let outside = self.game.layout.area() - self.rest.cells();
        // The bands cannot be cut into strips, so their nodes take longer.
        let tiles = self.bands.as_ref().map_or(outside, Bands::tiles_left) * self.sweeps.strips().max(1);
        let (sweep_layers, band_layers) = (self.sweeps.moves_left(&self.game), LAYERS_PER_TILE * (tiles + 4) as f64);
        let in_proportion = nodes / (sweep_layers + BAND_WIDENING as f64 * band_layers);
        in_proportion.min((nodes - MIN_BAND_WIDTH as f64 * band_layers) / sweep_layers.max(1.0))
    }

    /// The bands. In the sweeps, the shortener finds nothing.
    pub fn rough_end(&self) -> RoughEnd {
        let bands = BAND_WIDENING as f64 * LAYERS_PER_TILE * self.game.layout.area() as f64;
        RoughEnd { after: self.swept, share_of_work: bands / (bands + self.first_manhattan as f64) }
    }

    /// The corners that up to `count` nodes of the finished bands leave, each with the number of its node.
    pub fn corners(&mut self, count: usize) -> impl Iterator<Item = (usize, CanonicalBoard)> {
        let Game { layout, beam, counts_turns, .. } = &mut self.game;
        let (bands, first) = (&self.bands, self.rest.first);
        beam.sample(count).into_iter().filter_map(move |node| {
            let position = beam.visit(layout, node);
            let corner = || CanonicalBoard { counts_turns: *counts_turns, ..layout.corner(position, first) };
            bands.as_ref()?.are_solved_in(position).then(|| (node, corner()))
        })
    }

    /// The steps to a node that [`Stages::corners`] has named. That ends the stages.
    pub fn take_path(&mut self, node: usize) -> BlankPath {
        self.is_over = true;
        self.game.beam.restart(&self.game.layout, node, []);
        self.game.beam.take_settled()
    }

    /// The steps so far, and the part of the board that they leave unsolved. That ends the stages.
    pub fn stop(&mut self) -> (BlankPath, Area) {
        self.sweeps.join_strips(&mut self.game);
        let Game { layout, beam, .. } = &mut self.game;
        let unsolved = match &self.bands {
            Some(bands) if !bands.is_finished => bands.retreat(layout, beam),
            Some(_) => self.rest,
            None => Area::of(layout.extent),
        };
        let leader = beam.leader();
        (self.take_path(leader), unsolved)
    }

    /// The same for stages that leave the last corner, with the board that is left.
    pub fn give_up(&mut self) -> (BlankPath, CanonicalBoard) {
        let (path, unsolved) = self.stop();
        let Game { layout, beam, .. } = &mut self.game;
        (path, layout.corner(beam.visit(layout, 0), unsolved.first))
    }
}
