//! A puzzle's goal and costs, in the form that searches read.

use std::collections::BTreeMap;
use std::ops::Range;

use taquin_model::{Board, Content, Direction, Metric, Puzzle, Size, Tile};

use crate::search::Context;
use crate::tables::layout::Layout;

/// A cost in the high bits and, with tile costs, a number of moves in the low ones. Scores add and compare as pairs.
pub(crate) type Score = u64;

/// Room for the Manhattan distance of any board, and for more moves than a search can hold.
pub(crate) const MOVE_BITS: u32 = 27;

/// The highest lower bound that leaves a search room in its scores.
pub(crate) const MAX_COST: u64 = 1 << (62 - MOVE_BITS);

/// Tiles that are interchangeable, numbered from 1: the copies of a tile that the goal names, or all the other tiles of
/// one cost. 0 is a blank. A wall's cell holds 0 too, but is in no list of cells.
pub type Kind = u16;

pub struct Rules {
    pub size: Size,
    pub(crate) layout: Layout,
    pub metric: Metric,
    pub start: Vec<Kind>,
    /// An arrangement that meets the goal. Unless the goal is partial, it is the only one.
    pub goal: Vec<Kind>,
    /// What one step of each kind scores.
    pub weights: Vec<Score>,
    /// Each cell's row and column.
    pub coordinates: Vec<[u8; 2]>,
    /// For each cell and direction, the steps to the nearest wall or edge.
    pub reach: Vec<[u8; 4]>,
    /// The open cells of `goal`, grouped by kind and ascending within one.
    pub homes: Vec<u16>,
    /// The cells that the goal marks with `?`, ascending.
    pub unnamed: Vec<u16>,
    /// The order in which the directions of a blank are tried.
    pub order: [Direction; 4],
    pub has_costs: bool,
    /// How many low bits of a score count moves.
    pub move_bits: u32,
    /// Where each kind's group starts in `homes`.
    groups: Vec<u32>,
    /// Each tile's kind, and the start's tiles grouped as in `homes`.
    kinds: Vec<Kind>,
    tiles: Vec<Tile>,
    /// Whether the goal names each cell, and a cell for every copy of each kind.
    is_named: Vec<bool>,
    is_placed: Vec<bool>,
}

impl Rules {
    pub fn new(puzzle: &Puzzle) -> Rules {
        Rules::scoring(puzzle, MOVE_BITS, puzzle.costs().is_some().into())
    }

    /// Rules whose scores are bare costs, which no puzzle can overflow. They serve estimates, not searches.
    pub fn without_ties(puzzle: &Puzzle) -> Rules {
        Rules::scoring(puzzle, 0, 0)
    }

    fn scoring(puzzle: &Puzzle, move_bits: u32, tie: Score) -> Rules {
        let (size, start, goal) = (puzzle.size(), puzzle.start(), puzzle.goal());
        let (census, named) = (start.census(), goal.census());
        let (mut kinds, mut copies, mut weights) = (vec![0; census.len()], vec![census[0]], vec![0]);
        let mut unnamed_kinds = BTreeMap::new();
        for tile in (1..census.len()).filter(|&tile| census[tile] > 0) {
            let (cost, new_kind) = (puzzle.cost_of(tile as Tile), weights.len());
            let is_named = named.get(tile).is_some_and(|&copies| copies > 0);
            let kind = if is_named { new_kind } else { *unnamed_kinds.entry(cost).or_insert(new_kind) };
            if kind == new_kind {
                weights.push(Score::from(cost) << move_bits | tie);
                copies.push(0);
            }
            kinds[tile] = kind as Kind;
            copies[kind] += census[tile];
        }
        let groups = [0].iter().chain(&copies).scan(0, |sum, copies| {
            *sum += copies;
            Some(*sum)
        });
        let cells = || (0..size.area()).map(|cell| size.cell(cell));
        let mut rules = Rules {
            size,
            layout: Layout::of(start),
            metric: puzzle.metric(),
            start: Vec::new(),
            goal: Vec::new(),
            coordinates: cells().map(|cell| [cell.row() as u8, cell.column() as u8]).collect(),
            reach: reach(start),
            homes: Vec::new(),
            unnamed: (0..size.area())
                .filter(|&cell| goal.content_at(cell) == Content::Any)
                .map(|cell| cell as u16)
                .collect(),
            order: Direction::ALL,
            has_costs: puzzle.costs().is_some(),
            move_bits,
            groups: groups.collect(),
            kinds,
            tiles: Vec::new(),
            is_named: goal.contents().map(|content| content.number().is_some()).collect(),
            is_placed: vec![true; weights.len()],
            weights,
        };
        (rules.start, rules.goal) = (rules.kinds_of(start), rules.kinds_of(&puzzle.completed_goal()));
        rules.homes = rules.cells_of(&rules.goal);
        rules.tiles = rules.cells_of(&rules.start).into_iter().map(|cell| start.tiles()[usize::from(cell)]).collect();
        for &cell in &rules.unnamed {
            rules.is_placed[usize::from(rules.goal[usize::from(cell)])] = false;
        }
        rules
    }

    /// A board's open cells, listed in the way of `homes`.
    pub fn cells_of(&self, board: &[Kind]) -> Vec<u16> {
        let mut cells = vec![0; self.layout.count()];
        self.locate(board, &mut cells, &mut Vec::new());
        cells
    }

    /// The same, with no allocation.
    pub fn locate(&self, board: &[Kind], cells: &mut [u16], scratch: &mut Vec<u32>) {
        scratch.clone_from(&self.groups);
        for run in self.layout.runs() {
            for (cell, &kind) in run.clone().zip(&board[run]) {
                let next = &mut scratch[usize::from(kind)];
                cells[*next as usize] = cell as u16;
                *next += 1;
            }
        }
    }

    /// A kind's part of `homes`, and of every list like it.
    #[inline]
    pub fn group(&self, kind: Kind) -> Range<usize> {
        self.groups[usize::from(kind)] as usize..self.groups[usize::from(kind) + 1] as usize
    }

    pub fn kind_of(&self, tile: Tile) -> Kind {
        self.kinds[usize::from(tile)]
    }

    pub fn kinds_of(&self, board: &Board) -> Vec<Kind> {
        board.contents().map(|content| content.number().map_or(0, |tile| self.kind_of(tile))).collect()
    }

    /// The board that these kinds stand for. Unnamed tiles of one kind keep the start's reading order.
    pub fn board(&self, kinds: &[Kind]) -> Board {
        let mut contents = vec![Content::Wall; kinds.len()];
        for (cell, &tile) in self.cells_of(kinds).into_iter().zip(&self.tiles) {
            contents[usize::from(cell)] = tile.into();
        }
        Board::from_contents(self.size, contents).expect("the kinds are a board's")
    }

    pub fn is_partial(&self) -> bool {
        !self.unnamed.is_empty()
    }

    /// Whether a cell is neither a wall nor a `?`.
    #[inline]
    pub fn is_named(&self, cell: usize) -> bool {
        self.is_named[cell]
    }

    /// Whether the goal names a cell for every copy of a kind. Only then are its `homes` the same in every solution.
    #[inline]
    pub fn is_placed(&self, kind: Kind) -> bool {
        self.is_placed[usize::from(kind)]
    }

    /// The cells on which the goal names a kind, ascending.
    pub fn named_homes(&self, kind: Kind) -> impl Iterator<Item = u16> {
        self.homes[self.group(kind)].iter().copied().filter(|&cell| self.is_named(cell.into()))
    }

    #[inline]
    pub fn is_goal(&self, board: &[Kind]) -> bool {
        let fits = |((found, wanted), is_named): ((&Kind, &Kind), &bool)| found == wanted || !is_named;
        if self.is_partial() { board.iter().zip(&self.goal).zip(&self.is_named).all(fits) } else { board == self.goal }
    }

    /// Every arrangement that meets the goal, made as it is asked for.
    pub fn goals(&self) -> impl Iterator<Item = Vec<Kind>> {
        let mut first: Vec<Kind> = self.unnamed.iter().map(|&cell| self.goal[usize::from(cell)]).collect();
        first.sort_unstable();
        std::iter::successors(Some(first), |order| next_permutation(order)).map(|order| {
            let mut board = self.goal.clone();
            self.unnamed.iter().zip(order).for_each(|(&cell, kind)| board[usize::from(cell)] = kind);
            board
        })
    }

    /// Every kind but the blank.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (1..self.weights.len()).map(|kind| kind as Kind)
    }

    #[inline]
    pub fn weight(&self, kind: Kind) -> Score {
        self.weights[usize::from(kind)]
    }

    pub fn cost(&self, kind: Kind) -> u64 {
        self.weight(kind) >> self.move_bits
    }

    pub fn blank_count(&self) -> usize {
        self.group(0).len()
    }

    /// The number of rows, and of columns.
    pub fn sides(&self) -> [usize; 2] {
        [self.size.height(), self.size.width()]
    }

    /// The score of the best solution so far, or more than any.
    pub fn score_to_beat(&self, context: &Context) -> Score {
        let Some(best) = context.best() else { return Score::MAX };
        let tie = if self.has_costs { best.length() as Score } else { 0 };
        best.cost().saturating_mul(1 << MOVE_BITS).saturating_add(tie)
    }

    /// Records that no solution scores less than `score`, and returns whether that settles the puzzle.
    /// [`Score::MAX`] says that there is none.
    ///
    /// A bound above a known solution is recorded as it is, so that the run's last check finds the fault.
    pub fn prove(&self, context: &mut Context, score: Score) -> bool {
        if score == Score::MAX {
            context.prove_unsolvable();
            return true;
        }
        context.raise_bound(if self.has_costs { score >> MOVE_BITS } else { score.div_ceil(1 << MOVE_BITS) });
        let settled = score >= self.score_to_beat(context);
        if settled {
            context.settle();
        }
        settled
    }
}

fn reach(board: &Board) -> Vec<[u8; 4]> {
    let (width, area) = (board.size().width(), board.size().area());
    let mut reach = vec![[0; 4]; area];
    for (back, forth, stride) in [(Direction::Up, Direction::Down, width), (Direction::Left, Direction::Right, 1)] {
        let is_joined = |&cell: &usize| {
            (back == Direction::Up || cell % width > 0) && !board.is_wall(cell) && !board.is_wall(cell - stride)
        };
        for cell in (stride..area).filter(is_joined) {
            reach[cell][back as usize] = reach[cell - stride][back as usize] + 1;
        }
        for cell in (stride..area).rev().filter(is_joined) {
            reach[cell - stride][forth as usize] = reach[cell][forth as usize] + 1;
        }
    }
    reach
}

/// The next order of the same kinds, as in a dictionary.
fn next_permutation(order: &[Kind]) -> Option<Vec<Kind>> {
    let pivot = order.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let mut next = order.to_vec();
    next.swap(pivot, order.iter().rposition(|&kind| kind > order[pivot])?);
    next[pivot + 1..].reverse();
    Some(next)
}
