//! What the searches that keep every board share: the boards, the best known way to each, and the frontier.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use taquin_core::Reservation;

use super::visited::{Packing, Visited};
use crate::search::Context;
use crate::search::heuristics::Estimator;
use crate::search::position::{Cursor, Position, Step};
use crate::search::rules::{Kind, MOVE_BITS, Rules, Score};
use crate::search::study::{Key, Visit};

/// A weight of 1, in the fixed point that keeps a weighted search's bound exact.
pub(super) const UNIT_WEIGHT: u128 = 1 << 20;

/// A queue grows by at least this many entries.
const MIN_GROWTH: usize = 64;

/// Which node of the frontier goes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// The fewest moves from the start.
    Depth,
    /// The lowest score paid.
    Paid,
    /// The lowest sum of the score paid and the estimate, times this weight.
    Sum(u128),
    /// The lowest estimate.
    Estimate,
    /// The one that came last.
    Newest,
    /// The fewest moves, then the lowest sum. Only this many nodes of each depth are kept.
    Beam(usize),
}

impl Order {
    pub fn weighted(weight: f64) -> Order {
        Order::Sum((weight * UNIT_WEIGHT as f64) as u128)
    }

    /// The textbook's f.
    fn value(self, paid: Score, estimate: Score) -> Score {
        match self {
            Order::Depth | Order::Paid | Order::Newest => paid,
            Order::Sum(weight) => {
                Score::try_from(u128::from(paid) + u128::from(estimate) * weight / UNIT_WEIGHT).unwrap_or(Score::MAX)
            }
            Order::Estimate => estimate,
            Order::Beam(_) => paid.saturating_add(estimate),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Waiting,
    Taken,
    /// A beam had no room for it. It may come back at a later depth.
    Dropped,
}

/// The best known way to a board.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub paid: Score,
    /// A root, which has depth 0, has neither a parent nor a last step.
    pub depth: u32,
    parent: u32,
    last: Step,
    state: State,
}

/// The greatest goes first: the lowest priority, then the lowest tie, then the node that was found last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    priority: Reverse<Score>,
    tie: Reverse<u32>,
    number: u32,
}

/// A board could not be kept, for lack of memory or time.
pub(super) struct Halted;

pub(super) struct Graph {
    rules: Arc<Rules>,
    order: Order,
    /// The board of the node that was taken last.
    pub position: Position,
    pub packing: Packing,
    visited: Visited<Node>,
    /// It may also hold outdated entries for nodes that were reached again more cheaply.
    frontier: BinaryHeap<Entry>,
    /// A beam's candidates for the next depth.
    candidates: BinaryHeap<Entry>,
    /// Pays for both queues.
    reservation: Option<Reservation>,
    /// How many nodes are in the frontier.
    pub waiting: u64,
    /// The first depth at which a beam dropped a node.
    pub first_drop: Option<u32>,
    /// The bytes that the graph may take.
    pub memory: usize,
    /// Keeps the nodes of two graphs apart in one search tree.
    pub first_key: Key,
    packed: Vec<u64>,
    steps: Vec<Step>,
}

impl Graph {
    pub fn new(rules: &Arc<Rules>, order: Order, estimator: Estimator) -> Graph {
        let packing = Packing::new(rules);
        Graph {
            rules: rules.clone(),
            order,
            position: Position::at_start(rules, estimator),
            packing,
            visited: Visited::new(packing),
            frontier: BinaryHeap::new(),
            candidates: BinaryHeap::new(),
            reservation: None,
            waiting: 0,
            first_drop: None,
            memory: 0,
            first_key: 0,
            packed: Vec::new(),
            steps: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.visited.notes.is_empty()
    }

    pub fn node(&self, number: usize) -> Node {
        self.visited.notes[number]
    }

    /// The number of the node with this packed board.
    pub fn find(&self, packed: &[u64]) -> Option<usize> {
        self.visited.find(packed)
    }

    pub fn add_root(&mut self, board: &[Kind], context: &mut Context) -> Result<(), Halted> {
        self.position.load(|cells| cells.copy_from_slice(board));
        context.counts.generated += 1;
        self.reach(Node { paid: 0, depth: 0, parent: 0, last: Step::default(), state: State::Waiting }, context)?;
        context.counts.max_frontier = context.counts.max_frontier.max(Some(self.waiting));
        Ok(())
    }

    /// The priority of the node that goes next, unless the frontier is empty.
    pub fn peek(&mut self) -> Option<Score> {
        if self.frontier.is_empty() {
            self.narrow_beam();
        }
        loop {
            let entry = self.frontier.peek()?;
            if self.visited.notes[entry.number as usize].state == State::Waiting {
                return Some(entry.priority.0);
            }
            self.frontier.pop();
        }
    }

    /// Takes the node that [`Graph::peek`] has just found off the frontier, and goes to its board.
    pub fn take(&mut self) -> usize {
        let number = self.frontier.pop().expect("a node waits").number as usize;
        self.visited.notes[number].state = State::Taken;
        self.waiting -= 1;
        self.position.load(|board| self.packing.unpack(self.visited.board(number), board));
        number
    }

    /// Makes the children of the node that was taken last, while `others` wait in another graph. `on_child` gets the
    /// number, the score and the packed board of each that joins the frontier.
    pub fn expand(
        &mut self,
        number: usize,
        others: u64,
        context: &mut Context,
        mut on_child: impl FnMut(usize, Score, &[u64]),
    ) -> Result<(), Halted> {
        let parent = self.node(number);
        context.counts.expanded += 1;
        if context.study.is_watching() {
            let estimate = context.study.estimate(&self.rules, &self.position);
            context.study.expanding(&self.visit(number, estimate), self.waiting + others);
        }
        let (mut cursor, last) = (Cursor::default(), (parent.depth > 0).then_some(parent.last));
        self.steps.clear();
        self.steps.extend(std::iter::from_fn(|| self.position.next_step(&mut cursor, last)));
        if self.order == Order::Newest {
            // A stack gives its nodes back in reverse.
            self.steps.reverse();
        }
        for index in 0..self.steps.len() {
            let step = self.steps[index];
            context.counts.generated += 1;
            let score = self.position.play(step);
            let paid = parent.paid.saturating_add(if self.order == Order::Depth { 1 << MOVE_BITS } else { score });
            let node = Node { paid, depth: parent.depth + 1, parent: number as u32, last: step, state: State::Waiting };
            if let Some(child) = self.reach(node, context)? {
                on_child(child, paid, &self.packed);
            }
            self.position.play(step.reversed());
        }
        context.counts.max_frontier = context.counts.max_frontier.max(Some(self.waiting + others));
        Ok(())
    }

    /// The steps from a root to a node. The search tree shows their nodes as the solution's.
    pub fn solution_to(&self, number: usize, context: &mut Context) -> Vec<Step> {
        context.study.solved(self.ancestors(number).map(|number| self.first_key + number as Key));
        let nodes = self.ancestors(number).map(|number| self.node(number));
        let mut steps: Vec<Step> = nodes.filter(|node| node.depth > 0).map(|node| node.last).collect();
        steps.reverse();
        steps
    }

    /// From the node itself up to its root.
    fn ancestors(&self, number: usize) -> impl Iterator<Item = usize> {
        let parent = |&number: &usize| Some(self.node(number)).filter(|node| node.depth > 0).map(|node| node.parent);
        std::iter::successors(Some(number), move |number| parent(number).map(|parent| parent as usize))
    }

    /// Puts the current position on the frontier and returns its number, unless an earlier way to it stands.
    fn reach(&mut self, node: Node, context: &mut Context) -> Result<Option<usize>, Halted> {
        if self.packing.is_slow() {
            context.budget.check().map_err(|_| Halted)?;
        }
        self.packed.clear();
        self.packing.pack(self.position.board(), &mut self.packed);
        let number = match self.visited.find(&self.packed) {
            Some(number) if !self.replaces(node, self.node(number)) => return Ok(None),
            Some(number) => {
                let old = std::mem::replace(&mut self.visited.notes[number], node);
                self.waiting -= u64::from(old.state == State::Waiting);
                number
            }
            None => self.visited.insert(&self.packed, node, self.memory_for_boards(), context).ok_or(Halted)?,
        };
        let estimate = context.study.estimate(&self.rules, &self.position);
        let (priority, tie) = match self.order {
            Order::Newest => (0, 0),
            // Where there is no estimate to break ties, the oldest node goes first, as in a queue.
            Order::Depth | Order::Paid => (node.paid, number as u32),
            order => (order.value(node.paid, estimate), (estimate >> MOVE_BITS) as u32),
        };
        self.push(Entry { priority: Reverse(priority), tie: Reverse(tie), number: number as u32 }, context)?;
        context.study.note_depth(node.depth as usize);
        if context.study.is_watching() {
            let parent = (node.depth > 0).then_some((self.first_key + Key::from(node.parent), node.last));
            context.study.reached(&self.visit(number, estimate), parent);
        }
        Ok(Some(number))
    }

    /// Whether a new way to a board puts it on the frontier again.
    fn replaces(&self, new: Node, old: Node) -> bool {
        match self.order {
            Order::Depth | Order::Paid | Order::Sum(_) => new.paid < old.paid,
            Order::Estimate | Order::Newest => false,
            Order::Beam(_) => old.state == State::Dropped,
        }
    }

    /// The rest is for the queues.
    fn memory_for_boards(&self) -> usize {
        self.memory / 4 * 3
    }

    fn push(&mut self, entry: Entry, context: &Context) -> Result<(), Halted> {
        let allowed = self.memory.saturating_sub(self.visited.bytes().max(self.memory_for_boards()));
        let held = self.frontier.capacity() + self.candidates.capacity();
        let queue = if matches!(self.order, Order::Beam(_)) { &mut self.candidates } else { &mut self.frontier };
        if queue.len() == queue.capacity() {
            let room = (allowed / size_of::<Entry>()).checked_sub(held).filter(|&room| room > 0).ok_or(Halted)?;
            let more = room.min(queue.len() + MIN_GROWTH);
            context.hold(&mut self.reservation, (held + more) * size_of::<Entry>()).map_err(|_| Halted)?;
            queue.try_reserve_exact(more).map_err(|_| Halted)?;
        }
        queue.push(entry);
        self.waiting += 1;
        Ok(())
    }

    /// Moves a beam on to its next depth, with the best of the candidates.
    fn narrow_beam(&mut self) {
        let Order::Beam(width) = self.order else { return };
        let mut kept = std::mem::replace(&mut self.candidates, std::mem::take(&mut self.frontier)).into_vec();
        if kept.len() > width {
            kept.select_nth_unstable_by(width, |a, b| b.cmp(a));
            for entry in kept.drain(width..) {
                let node = &mut self.visited.notes[entry.number as usize];
                node.state = State::Dropped;
                self.first_drop.get_or_insert(node.depth);
                self.waiting -= 1;
            }
        }
        self.frontier = kept.into();
    }

    /// The node whose board is the current position.
    fn visit(&self, number: usize, estimate: Score) -> Visit<'_> {
        let Node { paid, depth, .. } = self.node(number);
        let (key, priority) = (self.first_key + number as Key, self.order.value(paid, estimate));
        Visit { key, rules: &self.rules, position: &self.position, depth: depth as usize, paid, estimate, priority }
    }
}
