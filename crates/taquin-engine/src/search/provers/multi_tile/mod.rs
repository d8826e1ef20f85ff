//! The prover for the multi-tile metric on rectangles of up to 16 cells: the depth-first search's expander for the
//! graph of lines.
//!
//! A solution ends with a move along the blank's home row or along its home column. Its length and its first move tell
//! which of those two goal nodes it is, and fix the axis of every move.

mod views;

use std::sync::Arc;

use taquin_core::StopReason;
use views::{MAX_VIEWS, View, cell_where};

use crate::search::Context;
use crate::search::position::Step;
use crate::search::provers::deepening::{Brood, Expander, Linked};
use crate::search::rules::{MOVE_BITS, Rules, Score};
use crate::tables::colours::{ColourTable, Colouring, Hop, Line};
use crate::tables::{Price, recipe};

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

    pub fn open(&self, rules: &Arc<Rules>, context: &Context) -> Result<Lines, StopReason> {
        let tables = recipe::open_all(&self.colourings, &context.tables, &context.budget)?;
        let mut lenses = [Vec::new(), Vec::new()];
        for (view, table) in self.views.iter().zip(tables) {
            lenses[view.axis].push(Lens::new(rules, view, table).ok_or(StopReason::Algorithm)?);
        }
        let (children, survivors, indexes) = (Vec::new(), Vec::new(), Vec::new());
        Ok(Lines { rules: rules.clone(), lenses: Arc::new(lenses), length: 0, axis: 0, children, survivors, indexes })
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
pub(super) struct Node {
    sequences: [u32; MAX_VIEWS],
    distances: [u8; MAX_VIEWS],
    /// The parent's line times [`MAX_LINES`], plus this node's.
    turn: u8,
}

impl Node {
    fn line(&self) -> usize {
        usize::from(self.turn) % MAX_LINES
    }
}

#[derive(Clone)]
pub(super) struct Lines {
    rules: Arc<Rules>,
    lenses: Arc<[Vec<Lens>; 2]>,
    /// The length and the goal node that are being tried. Only paths of the full length are tested for the goal, so no
    /// solution may be shorter.
    length: usize,
    axis: usize,
    /// The children of a batch, those of them that no table has ruled out yet, and where their bits are in the next.
    children: Vec<Node>,
    survivors: Vec<u32>,
    indexes: Vec<u32>,
}

impl Lines {
    /// The cell at which the blank came onto a node's line, which is in this frame.
    fn blank(&self, node: &Node, frame: usize) -> u16 {
        let came_from = Line { frame: 1 - frame, index: usize::from(node.turn) / MAX_LINES };
        cell_where(self.rules.size, self.axis, [Line { frame, index: node.line() }, came_from]) as u16
    }

    /// Keeps the children that every table puts fewer than `left` moves from the goal node.
    fn sift(&mut self, frame: usize, left: usize) {
        let nodes = &mut self.children[..];
        self.survivors.clear();
        self.survivors.extend(0..nodes.len() as u32);
        for (view, lens) in self.lenses[self.axis].iter().enumerate().take(MAX_VIEWS) {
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
    }
}

impl Expander for Lines {
    type Node = Node;

    const BATCH: usize = 512;

    fn rules(&self) -> &Rules {
        &self.rules
    }

    /// A node does not know its board.
    fn key_words(&self) -> usize {
        0
    }

    fn root(&mut self, first: Step, ceiling: Score) -> Node {
        self.length = (ceiling >> MOVE_BITS).max(2) as usize - 1;
        let frame = (self.length - 1) % 2;
        // A step that changes the blank's row runs along a column.
        self.axis = frame ^ (1 - first.axis(self.rules.size));
        let [line, crossing] = [frame, 1 - frame].map(|frame| start_line(&self.rules, self.axis, frame).index);
        let mut root = Node { turn: (crossing * MAX_LINES + line) as u8, ..Node::default() };
        for (view, lens) in self.lenses[self.axis].iter().enumerate() {
            (root.sequences[view], root.distances[view]) = lens.roots[frame];
        }
        root
    }

    fn expand(&mut self, parents: &[Linked<Node>], depth: usize, brood: &mut Brood<Node>) {
        // It rules out one length and no more.
        brood.beyond = brood.beyond.min((self.length as Score + 1) << MOVE_BITS);
        let left = self.length - 1 - depth;
        let frame = left % 2;
        if left == 0 {
            // Their colours are all in place, and the walker tries whether their tiles are too.
            let home = |node| Step { from: self.blank(node, frame), to: self.rules.homes[0] };
            let goals = parents.iter().zip(0..).map(|(leaf, parent)| Linked::awake((), parent, home(&leaf.node)));
            return brood.goals.extend(goals);
        }
        let others = self.lenses[self.axis][0].table.lines().counts[1 - frame] - 1;
        self.children.resize(parents.len() * others, Node::default());
        for (Linked { node, .. }, family) in parents.iter().zip(self.children.chunks_exact_mut(others)) {
            let came_from = usize::from(node.turn) / MAX_LINES;
            for (other, child) in family.iter_mut().enumerate() {
                let crossing = other + usize::from(other >= came_from);
                *child = Node { turn: (node.line() * MAX_LINES + crossing) as u8, ..*node };
            }
        }
        brood.generated += self.children.len() as u64;
        self.sift(frame, left);
        brood.children.extend(self.survivors.iter().map(|&child| {
            let (node, parent) = (self.children[child as usize], child / others as u32);
            let step =
                Step { from: self.blank(&parents[parent as usize].node, frame), to: self.blank(&node, 1 - frame) };
            Linked::awake(node, parent, step)
        }));
    }
}
