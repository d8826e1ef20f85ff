//! Beam search on boards of any size, with no end: it runs on while its [`Potential`] changes.
//!
//! A node holds no board, only the [`Trail`] of its last steps. A layer stays in the order of its paths, so one board
//! can visit all its nodes, by taking back and making a few moves between each and the next. A step that is about to
//! drop out of the trails is settled in favour of the best node.

use taquin_core::Threads;
use taquin_model::{BlankPath, Direction};

use super::layout::{Layout, Position};
use super::potential::Potential;
use super::trail::Trail;

/// A little less than a trail, because a cursor may still stand on a node that the last layer dropped.
const MAX_UNSETTLED: usize = Trail::LENGTH - 4;
/// Fewer nodes than this are made before another thread has started.
const NODES_PER_THREAD: usize = 3000;
/// Scores above this mean that there is no such child.
const MAX_SCORE: i32 = 1 << 29;
/// What is added to the score of a step that is not allowed.
const BARRED: i32 = 1 << 30;
const NO_CHILDREN: [i32; 4] = [BARRED; 4];
/// Potentials count from the leader's, and are cut off here so that sums cannot overflow.
const MAX_POTENTIAL: i32 = 1 << 27;
/// For each set of exits, what is added to the score of each direction.
const BARS: [[i32; 4]; 16] = {
    let (mut bars, mut bit) = ([NO_CHILDREN; 16], 0);
    while bit < 64 {
        if (bit / 4) >> (bit % 4) & 1 == 1 {
            bars[bit / 4][bit % 4] = 0;
        }
        bit += 1;
    }
    bars
};
/// The cut between kept and dropped children is sought among about this many nodes.
const SAMPLE: usize = 2048;

#[derive(Clone, Copy, Default)]
struct Node {
    trail: Trail,
    potential: i32,
    /// What the path has paid for its turns.
    tolls: i32,
    hash: u32,
    blank: u32,
}

/// A board that stands at a node of the newest layer.
#[derive(Clone)]
struct Cursor {
    position: Position,
    trail: Trail,
}

/// A board that a search has been at.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    settled: usize,
    unsettled: usize,
    trail: Trail,
}

pub(super) struct TreeBeam {
    /// The steps that all nodes share, and how many more each has.
    settled: BlankPath,
    unsettled: usize,
    nodes: Vec<Node>,
    parents: Vec<Node>,
    /// The scores of each node's children, by direction. Lower is better.
    scores: Vec<[i32; 4]>,
    /// The node with the best child, and that child's score.
    leader: usize,
    best_score: i32,
    /// How far above the best score the last cut was.
    margin: f32,
    /// For each child that is kept, four times its parent's place plus its direction.
    picks: Vec<u32>,
    /// Recent boards' hashes. Newer ones overwrite older ones.
    seen: Vec<u32>,
    /// One for each thread.
    cursors: Vec<Cursor>,
    is_stale: bool,
}

impl TreeBeam {
    /// The most bytes that a search needs for each unit of its width, when a layer is an eighth too wide.
    pub const BYTES_PER_WIDTH: usize = (2 * size_of::<Node>() + 16 + 16) * 9 / 8 + 32;

    pub fn new(position: Position) -> TreeBeam {
        TreeBeam {
            settled: BlankPath::default(),
            unsettled: 0,
            nodes: vec![Node { blank: position.blank as u32, hash: 1, ..Node::default() }],
            parents: Vec::new(),
            scores: Vec::new(),
            leader: 0,
            best_score: 0,
            margin: 1000.0,
            picks: Vec::new(),
            seen: Vec::new(),
            cursors: vec![Cursor { position, trail: Trail::default() }],
            is_stale: false,
        }
    }

    /// Up to about `count` nodes from all over the layer, the leader first. All of them follow the settled steps.
    pub fn sample(&self, count: usize) -> Vec<usize> {
        let last_settled = |node: usize| self.nodes[node].trail.step(self.unsettled);
        let others = (0..self.nodes.len()).step_by(self.nodes.len().div_ceil(count));
        let others = others.filter(|&node| node != self.leader && last_settled(node) == last_settled(self.leader));
        [self.leader].into_iter().chain(others).collect()
    }

    pub fn leader(&self) -> usize {
        self.leader
    }

    /// The length of the nodes' paths.
    pub fn depth(&self) -> usize {
        self.settled.len() + self.unsettled
    }

    pub fn leaders_blank(&self) -> usize {
        self.nodes[self.leader].blank as usize
    }

    /// Says that the tiles' weights or costs have changed, so that the next layer works out its potentials afresh.
    pub fn reweigh(&mut self) {
        self.is_stale = true;
    }

    /// The board at a node. Visits in the order of the nodes are cheapest.
    pub fn visit(&mut self, layout: &Layout, node: usize) -> &Position {
        self.cursors[0].go_to(layout, &self.nodes[node].trail);
        &self.cursors[0].position
    }

    /// The steps that all nodes share.
    pub fn settled(&self) -> &BlankPath {
        &self.settled
    }

    pub fn take_settled(&mut self) -> BlankPath {
        std::mem::take(&mut self.settled)
    }

    /// The steps to a node that follow the settled ones.
    pub fn unsettled(&self, node: usize) -> impl Iterator<Item = Direction> + use<> {
        self.nodes[node].trail.last(self.unsettled)
    }

    /// Drops all nodes but one, settles its path and these further steps, and forgets the boards that were seen.
    pub fn restart(&mut self, layout: &Layout, node: usize, steps: impl IntoIterator<Item = Direction>) {
        self.visit(layout, node);
        let unsettled = self.unsettled(node);
        self.settled.extend(unsettled);
        self.cursors.truncate(1);
        let cursor = &mut self.cursors[0];
        for step in steps {
            cursor.position.play(layout, step as usize);
            self.settled.push(step);
        }
        let hash = mixed(self.nodes[node].hash.wrapping_add(self.settled.len() as u32));
        self.nodes.truncate(1);
        self.nodes[0] = Node { blank: cursor.position.blank as u32, hash, ..Node::default() };
        self.scores.clear();
        (cursor.trail, self.unsettled, self.leader) = (Trail::default(), 0, 0);
    }

    /// Notes the leader, so that the search can come back to it.
    pub fn mark(&self) -> Mark {
        Mark { settled: self.settled.len(), unsettled: self.unsettled, trail: self.nodes[self.leader].trail }
    }

    /// Takes back all that was done since a mark was made, and restarts from there.
    pub fn rewind(&mut self, layout: &Layout, mark: &Mark) {
        self.restart(layout, self.leader, []);
        for step in self.settled.drain(mark.settled..).rev() {
            self.cursors[0].position.play(layout, step.opposite() as usize);
        }
        self.restart(layout, 0, mark.trail.last(mark.unsettled));
    }

    /// Takes the children from the nodes whose boards fail a test, and those that the layout no longer allows.
    pub fn retain(&mut self, layout: &Layout, test: impl Fn(&Position) -> bool) {
        for node in 0..self.scores.len() {
            let position = self.visit(layout, node);
            let exits = if test(position) { layout.cells[position.blank].exits } else { 0 };
            (0..4).filter(|way| exits >> way & 1 == 0).for_each(|way| self.scores[node][way] = BARRED);
        }
    }

    /// Makes a layer of about `width` nodes, and says how many it has. With none, the last layer stays as it is.
    pub fn step(&mut self, layout: &Layout, potential: &Potential, width: usize, threads: &Threads) -> usize {
        // 1. Pick the best children.
        let count = self.pick(layout, width);
        if count == 0 {
            return 0;
        }
        // 2. Make them, and score their own children. Each thread takes its board through one part of the layer.
        std::mem::swap(&mut self.parents, &mut self.nodes);
        resize_exactly(&mut self.nodes, count);
        resize_exactly(&mut self.scores, count);
        let leader = self.parents[self.leader];
        let layer = Layer { layout, potential, parents: &self.parents, leader };
        let is_stale = std::mem::take(&mut self.is_stale);
        let part = count.div_ceil((count / NODES_PER_THREAD).clamp(1, threads.count()));
        self.cursors.truncate(count.div_ceil(part));
        while self.cursors.len() < count.div_ceil(part) {
            self.cursors.push(self.cursors[0].clone());
        }
        let parts = self.picks[..count].chunks(part).zip(self.nodes.chunks_mut(part)).zip(self.scores.chunks_mut(part));
        let parts = parts.zip(&mut self.cursors);
        let make = |(((picks, nodes), scores), cursor)| match (is_stale, potential.weights.is_some()) {
            (false, false) => layer.make::<false, false>(cursor, picks, nodes, scores),
            (false, true) => layer.make::<false, true>(cursor, picks, nodes, scores),
            (true, false) => layer.make::<true, false>(cursor, picks, nodes, scores),
            (true, true) => layer.make::<true, true>(cursor, picks, nodes, scores),
        };
        if part == count {
            parts.for_each(make)
        } else {
            threads.for_each(parts, make)
        }
        // 3. Take the children from boards that were seen before, and from those that part too early from the leader.
        self.drop_duplicates(width);
        self.unsettled += 1;
        if self.unsettled > MAX_UNSETTLED {
            self.settle_oldest_step();
        }
        count
    }

    /// Fills `picks`, and says how many there are.
    fn pick(&mut self, layout: &Layout, width: usize) -> usize {
        if self.scores.is_empty() {
            let exits = layout.cells[self.nodes[0].blank as usize].exits;
            self.picks.clear();
            self.picks.extend((0..4).filter(|way| exits >> way & 1 == 1));
            return self.picks.len();
        }
        let (cut, max_count) = (self.cut(width), width + width / 8);
        if self.picks.len() < 4 * self.scores.len() {
            resize_exactly(&mut self.picks, 4 * self.scores.len());
        }
        // The loop does not branch on a score: such a branch cannot be predicted.
        let mut count = 0;
        for (place, &score) in self.scores.as_flattened().iter().enumerate() {
            self.picks[count] = place as u32;
            count += usize::from(score <= cut);
        }
        if count > max_count {
            // Ties or an unlucky sample let too many through, so they are thinned evenly.
            (0..max_count)
                .for_each(|at| self.picks[at] = self.picks[(at as u64 * count as u64 / max_count as u64) as usize]);
        }
        count.min(max_count)
    }

    /// The worst score to keep. Counting is far cheaper than sorting, and the last layer's margin is a close guess.
    fn cut(&mut self, width: usize) -> i32 {
        const TRIES: usize = 12;
        if 3 * self.scores.len() <= width || self.best_score > MAX_SCORE {
            return MAX_SCORE;
        }
        let stride = self.scores.len() / SAMPLE + 1;
        let below =
            |scores: &[i32], cut: i32| scores.iter().map(|&score| u32::from(score <= cut)).fold(0, u32::wrapping_add);
        let count = |cut: i32| match stride {
            1 => below(self.scores.as_flattened(), cut) as usize,
            _ => stride * self.scores.iter().step_by(stride).map(|scores| below(scores, cut) as usize).sum::<usize>(),
        };
        let cut_at = |margin: f32| self.best_score.saturating_add(margin as i32).min(MAX_SCORE);
        let (mut too_low, mut too_high, mut margin) = (0.0, None, self.margin);
        for _ in 0..TRIES {
            let kept = count(cut_at(margin));
            if kept.abs_diff(width) <= width / 8 {
                self.margin = margin;
                return cut_at(margin);
            }
            if kept < width {
                too_low = margin
            } else {
                too_high = Some(margin)
            }
            // The count grows with about the fourth power of the margin.
            let guess = margin * (width as f32 / kept.max(1) as f32).sqrt().sqrt();
            margin = match too_high {
                Some(too_high) if too_low > 0.0 => (too_low + too_high) / 2.0,
                _ => guess,
            };
        }
        self.margin = too_high.unwrap_or(margin).clamp(1.0, MAX_POTENTIAL as f32);
        too_high.map_or(MAX_SCORE, cut_at)
    }

    /// Also finds the leader.
    fn drop_duplicates(&mut self, width: usize) {
        const MIN_SLOTS: usize = 1 << 10;
        if self.seen.len() < 2 * width {
            self.seen = Vec::new();
            self.seen = vec![0; (4 * width).next_power_of_two().max(MIN_SLOTS)];
        }
        let shift = u32::BITS - self.seen.len().ilog2();
        let mut best = i64::MAX;
        for (place, (node, scores)) in self.nodes.iter().zip(&mut self.scores).enumerate() {
            let is_new = std::mem::replace(&mut self.seen[(node.hash >> shift) as usize], node.hash) != node.hash;
            *scores = *std::hint::select_unpredictable(is_new, &*scores, &NO_CHILDREN);
            let lowest = scores[0].min(scores[1]).min(scores[2].min(scores[3]));
            best = best.min(i64::from(lowest) << 32 | place as i64);
        }
        (self.best_score, self.leader) = ((best >> 32) as i32, best as u32 as usize);
    }

    fn settle_oldest_step(&mut self) {
        self.unsettled -= 1;
        let oldest = |node: &Node| node.trail.step(self.unsettled);
        let way = oldest(&self.nodes[self.leader]);
        // The nodes are in the order of their paths, so those that disagree are at the two ends.
        let before = self.nodes.iter().take_while(|node| oldest(node) != way).count();
        let after = self.nodes.iter().rev().take_while(|node| oldest(node) != way).count();
        self.scores[..before].fill(NO_CHILDREN);
        self.scores[self.nodes.len() - after..].fill(NO_CHILDREN);
        self.settled.push(Direction::ALL[way]);
    }
}

impl Cursor {
    #[inline(always)]
    fn go_to(&mut self, layout: &Layout, trail: &Trail) {
        let (tiles, mut blank) = (&mut self.position.tiles[..], self.position.blank);
        self.trail.walk_to(trail, |way| {
            let next = layout.beside(blank, way);
            tiles[blank] = tiles[next];
            blank = next;
        });
        (self.position.blank, self.trail) = (blank, *trail);
    }
}

/// What the threads that make a layer share.
struct Layer<'a> {
    layout: &'a Layout,
    potential: &'a Potential,
    parents: &'a [Node],
    leader: Node,
}

impl Layer<'_> {
    /// If the parents' potentials are stale, the cursor works them out on its way from the leader.
    #[inline(never)]
    fn make<const IS_STALE: bool, const IS_WEIGHTED: bool>(
        &self,
        cursor: &mut Cursor,
        picks: &[u32],
        nodes: &mut [Node],
        scores: &mut [[i32; 4]],
    ) {
        let Layer { layout, potential, parents, leader } = *self;
        let (costs, offsets, turn_cost) = (potential.tiles::<IS_WEIGHTED>(), layout.offsets, potential.turn_cost);
        let tolls: [[i32; 4]; 4] =
            std::array::from_fn(|way| std::array::from_fn(|next| turn_cost * i32::from(way != next)));
        cursor.go_to(layout, if IS_STALE { &leader.trail } else { &parents[picks[0] as usize / 4].trail });
        let (tiles, mut here, mut trail) = (&mut cursor.position.tiles[..], cursor.position.blank, &cursor.trail);
        let (cells, mut fresh) = (&layout.cells[..tiles.len()], 0i32);
        let blank_costs = &potential.blank_costs[..tiles.len()];
        for ((&pick, node), scores) in picks.iter().zip(&mut *nodes).zip(scores) {
            let (parent, way) = (&parents[pick as usize / 4], pick as usize % 4);
            trail.walk_to(&parent.trail, |way| {
                let next = here.wrapping_add_signed(offsets[way & 3]);
                if IS_STALE {
                    fresh = fresh.wrapping_add(costs.change(tiles[next] as usize, next, way));
                }
                tiles[here] = tiles[next];
                here = next;
            });
            trail = &parent.trail;

            // The parent's board serves for the child too, since they differ only in the way back.
            let blank = (parent.blank as usize).wrapping_add_signed(offsets[way]);
            let tile = tiles[blank] as usize;
            let before = if IS_STALE { fresh } else { parent.potential.wrapping_sub(leader.potential) };
            let after = before.wrapping_add(costs.change(tile, blank, way)).clamp(-MAX_POTENTIAL, MAX_POTENTIAL);
            let paid = parent.tolls.wrapping_sub(leader.tolls).wrapping_add(tolls[trail.step(0)][way]);
            let hash = parent.hash.wrapping_add(move_key(if costs.weight(tile) == 0 { 1 } else { tile as u32 }, way));
            *node = Node { trail: trail.then(way), potential: after, tolls: paid, hash, blank: blank as u32 };

            let (facts, base) = (cells[blank], after.wrapping_add(paid));
            let bars = &BARS[usize::from(facts.exits & !(8 >> way) & 15)];
            let changes: [i32; 4] = std::array::from_fn(|next| {
                let cell = blank.wrapping_add_signed(offsets[next]);
                costs.change(tiles[cell] as usize, cell, next).wrapping_add(blank_costs[cell])
            });
            let sum =
                |next: usize| [changes[next], bars[next], tolls[way][next]].into_iter().fold(base, i32::wrapping_add);
            *scores = std::array::from_fn(sum);
        }
        let last = nodes.last().expect("no part is empty");
        cursor.position.blank = here;
        cursor.position.play(layout, last.trail.step(0));
        cursor.trail = last.trail;
    }
}

/// A hash is linear in each tile's row and column, so a move adds a key that depends on tile and direction alone.
#[inline(always)]
fn move_key(tile: u32, way: usize) -> u32 {
    const ROW: u32 = 0x85eb_ca6b;
    const WAYS: [u32; 4] = [ROW, 1, u32::MAX, ROW.wrapping_neg()];
    mixed(tile).wrapping_mul(WAYS[way & 3])
}

#[inline(always)]
fn mixed(seed: u32) -> u32 {
    let product = u64::from(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((product ^ product >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

/// Unlike `resize`, this never takes twice the room that it needs.
fn resize_exactly<T: Clone + Default>(items: &mut Vec<T>, len: usize) {
    items.reserve_exact(len.saturating_sub(items.len()));
    items.resize(len, T::default());
}
