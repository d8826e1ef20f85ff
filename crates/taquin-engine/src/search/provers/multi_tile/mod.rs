//! The prover for the multi-tile metric on rectangles of up to 16 cells: batched IDA* over the graph of lines.
//!
//! A solution ends with a move along the blank's home row or along its home column. Each length is searched once for
//! each of those two goal nodes, which fixes the axis of every move.

mod views;

use std::sync::Arc;

use taquin_core::StopReason;
use views::{MAX_VIEWS, View, cell_where};

use crate::search::position::Step;
use crate::search::rules::{MOVE_BITS, Rules};
use crate::search::{Context, Search, Turn};
use crate::tables::colours::{ColourTable, Colouring, Hop, Line};
use crate::tables::{Price, recipe};

/// How many nodes of a level are expanded together.
const BATCH: usize = 512;

/// No side of a board with two rows and 16 cells is longer.
const MAX_LINES: usize = 8;

/// Views whose tables are not yet open.
#[derive(PartialEq, Eq)]
pub(super) struct Plan {
    views: Vec<View>,
    colourings: Vec<Colouring>,
}

impl Plan {
    pub fn new(rules: &Rules, colours: usize) -> Plan {
        let (views, colourings) = View::all(rules, colours).into_iter().unzip();
        Plan { views, colourings }
    }

    pub fn price(&self, context: &Context) -> Price {
        Price::of(&self.colourings, &context.tables, &context.budget)
    }

    pub fn open(&self, rules: &Arc<Rules>, context: &Context) -> Result<LineSearch, StopReason> {
        let tables = recipe::open_all(&self.colourings, &context.tables, &context.budget)?;
        let mut lenses = [Vec::new(), Vec::new()];
        for (view, table) in self.views.iter().zip(tables) {
            lenses[view.axis].push(Lens::new(rules, view, table).ok_or(StopReason::Algorithm)?);
        }
        let (levels, survivors, indexes) = (Vec::new(), Vec::new(), Vec::new());
        Ok(LineSearch { rules: rules.clone(), lenses, length: 0, axis: 1, levels, depth: 0, survivors, indexes })
    }
}

/// A view and its table.
struct Lens {
    table: ColourTable,
    /// For each frame, by line and then crossing line: the turn, and the offset of the crossing line's bits.
    turns: [[(Hop, u32); MAX_LINES * MAX_LINES]; 2],
    /// The start's sequence and distance in each frame.
    roots: [(u32, u8); 2],
}

impl Lens {
    fn new(rules: &Rules, view: &View, table: ColourTable) -> Option<Lens> {
        let counts = table.lines().counts;
        let mut turns = [[(Hop::default(), 0); MAX_LINES * MAX_LINES]; 2];
        let mut roots = [(0, 0); 2];
        for frame in 0..2 {
            for (index, crossing) in
                (0..counts[frame]).flat_map(|index| (0..counts[1 - frame]).map(move |other| (index, other)))
            {
                let (old, new) =
                    (view.line(Line { frame, index }), view.line(Line { frame: 1 - frame, index: crossing }));
                turns[frame][index * MAX_LINES + crossing] =
                    (table.lines().hop(old, new.index), table.offset(new) as u32);
            }
            let sequence = view.sequence(rules.size, &rules.start, frame);
            roots[frame] = (sequence, table.distance(view.line(start_line(rules, view.axis, frame)), sequence)?);
        }
        Some(Lens { table, turns, roots })
    }
}

fn start_line(rules: &Rules, axis: usize, frame: usize) -> Line {
    let blank = rules.start.iter().position(|&kind| kind == 0).expect("a board has a blank");
    Line { frame, index: rules.coordinates[blank][frame ^ axis].into() }
}

#[derive(Clone, Copy, Default)]
struct Node {
    sequences: [u32; MAX_VIEWS],
    distances: [u8; MAX_VIEWS],
    /// The parent's place in the level above.
    parent: u32,
    /// The parent's line times [`MAX_LINES`], plus this node's.
    turn: u8,
}

impl Node {
    fn line(&self) -> usize {
        usize::from(self.turn) % MAX_LINES
    }
}

/// The children of one batch. The first `waiting` are still to be expanded.
#[derive(Default)]
struct Level {
    nodes: Vec<Node>,
    waiting: usize,
}

pub(super) struct LineSearch {
    rules: Arc<Rules>,
    lenses: [Vec<Lens>; 2],
    /// The length and the goal node that are being tried. No solution is shorter.
    length: usize,
    axis: usize,
    levels: Vec<Level>,
    /// How many levels are in use.
    depth: usize,
    /// The children of a batch that no table has ruled out yet, and where their bits are in the next table.
    survivors: Vec<u32>,
    indexes: Vec<u32>,
}

impl LineSearch {
    /// Goes on to the other goal node or to the next length.
    fn begin_iteration(&mut self, context: &mut Context) {
        if self.axis == 1 {
            // Only paths of the full length are tested for the goal, so no length is skipped unless it is refuted.
            self.length = (self.length + 1).max(context.lower_bound() as usize);
        }
        self.axis = 1 - self.axis;
        self.levels.resize_with(self.length, Level::default);
        let frame = (self.length - 1) % 2;
        let [line, crossing] = [frame, 1 - frame].map(|frame| start_line(&self.rules, self.axis, frame).index);
        let mut root = Node { turn: (crossing * MAX_LINES + line) as u8, ..Node::default() };
        for (view, lens) in self.lenses[self.axis].iter().enumerate() {
            (root.sequences[view], root.distances[view]) = lens.roots[frame];
        }
        self.levels[0] = Level { nodes: vec![root], waiting: 1 };
        self.depth = usize::from(root.distances.iter().all(|&distance| usize::from(distance) < self.length));
        context.counts.generated += 1;
    }

    /// Expands a batch of the deepest level into a new one.
    fn expand(&mut self, context: &mut Context) {
        let left = self.length - self.depth;
        let (frame, lenses) = (left % 2, &self.lenses[self.axis]);
        let [parents, children] = self.levels.get_disjoint_mut([self.depth - 1, self.depth]).expect("a move is left");
        let batch = parents.waiting.saturating_sub(BATCH)..parents.waiting;
        parents.waiting = batch.start;
        let (parents, others) = (&parents.nodes[..], lenses[0].table.lines().counts[1 - frame] - 1);
        let count = batch.len() * others;
        context.counts.expanded += batch.len() as u64;
        context.counts.generated += count as u64;
        if children.nodes.len() < count {
            children.nodes.resize(count, Node::default());
        }
        let nodes = &mut children.nodes[..count];
        for (parent, family) in batch.zip(nodes.chunks_exact_mut(others)) {
            let (came_from, line) = (usize::from(parents[parent].turn) / MAX_LINES, parents[parent].line());
            for (other, child) in family.iter_mut().enumerate() {
                let crossing = other + usize::from(other >= came_from);
                *child = Node { parent: parent as u32, turn: (line * MAX_LINES + crossing) as u8, ..parents[parent] };
            }
        }
        self.survivors.clear();
        self.survivors.extend(0..count as u32);
        for (view, lens) in lenses.iter().enumerate().take(MAX_VIEWS) {
            let (table, turns) = (&lens.table, &lens.turns[frame]);
            self.indexes.clear();
            self.indexes.extend(self.survivors.iter().map(|&child| {
                let child = &mut nodes[child as usize];
                let (hop, offset) = turns[usize::from(child.turn) % turns.len()];
                child.sequences[view] = table.lines().turn(frame, hop, child.sequences[view]);
                offset + table.rank(child.sequences[view]) as u32
            }));
            // A loop that only reads has the most cache misses in flight.
            let bits = table.bits();
            self.indexes.iter_mut().for_each(|index| *index = u32::from(bits[*index as usize / 8]) >> (*index % 8));
            let (mut kept, survivors) = (0, &mut self.survivors[..]);
            for (at, &bit) in self.indexes.iter().enumerate() {
                let child = survivors[at];
                let distance = &mut nodes[child as usize].distances[view];
                let up = distance.wrapping_add(1);
                *distance = up.wrapping_sub((up ^ (bit as u8) << 1) & 2);
                survivors[kept] = child;
                kept += usize::from(usize::from(*distance) < left);
            }
            self.survivors.truncate(kept);
        }
        self.survivors.iter().enumerate().for_each(|(place, &child)| nodes[place] = nodes[child as usize]);
        children.waiting = self.survivors.len();
        self.depth += 1;
    }

    /// Offers a node of the last level, whose colours are all in place, if its tiles are too.
    fn try_leaf(&self, context: &mut Context, mut place: usize) -> bool {
        let mut cells = vec![self.rules.homes[0]];
        for (left, level) in self.levels.iter().rev().enumerate() {
            let (node, frame) = (&level.nodes[place], left % 2);
            let came_from = Line { frame: 1 - frame, index: usize::from(node.turn) / MAX_LINES };
            cells.push(cell_where(self.rules.size, self.axis, [Line { frame, index: node.line() }, came_from]) as u16);
            place = node.parent as usize;
        }
        let steps = cells.windows(2).rev().map(|pair| Step { from: pair[1], to: pair[0] });
        let solution = context.puzzle.replay(Step::spell(self.rules.size, steps));
        solution.map(|solution| context.accept(solution)).is_ok()
    }
}

impl Search for LineSearch {
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        let end = context.counts.generated.saturating_add(nodes);
        while !self.rules.prove(context, (self.length as u64) << MOVE_BITS) {
            if context.counts.generated >= end {
                return Turn::More;
            }
            match self.depth.checked_sub(1).map(|deepest| self.levels[deepest].waiting) {
                None => self.begin_iteration(context),
                Some(0) => self.depth -= 1,
                Some(_) if self.depth < self.length => self.expand(context),
                Some(leaves) => {
                    if !(0..leaves).any(|place| self.try_leaf(context, place)) {
                        self.depth -= 1;
                    }
                }
            }
        }
        Turn::Done
    }
}
