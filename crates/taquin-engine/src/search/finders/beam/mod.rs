//! Beam search on up to 256 cells: layer by layer, keep the boards that an [`Evaluator`] likes best.
//!
//! A layer stays in the order of its paths. Neighbours then differ in few cells, which evaluators exploit, and one byte
//! for each node, saying which of its children were kept, is all the history that is needed.

mod arena;
mod cuts;
mod node;

pub use arena::{Arena, MAX_CELLS, PADDING};
use cuts::Cuts;
pub use node::Node;
use taquin_core::Threads;
use taquin_model::grid::cells;
use taquin_model::{BlankPath, Direction};

/// The nodes that a thread takes at a time.
const BATCH: usize = 256;
/// A narrow beam remembers more layers, or it would go round in circles.
const MIN_SEEN: usize = 1 << 11;
/// Fewer nodes than this are made before another thread has started.
const NODES_PER_THREAD: usize = 2048;

/// Says which boards look near to the goal.
pub trait Evaluator: Sync {
    /// Sets `scores[way]`, where lower is better, for each of each node's [`Node::ways`].
    fn score(&self, arena: &Arena, boards: &[u8], nodes: &mut [Node]);

    /// From 0 to 1, how far children compete only with those in which the blank makes the same step.
    fn diversity(&self) -> f32 {
        0.0
    }
}

/// Nodes and their boards. The vectors never shrink, so they may be longer than `len`.
#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    boards: Vec<u8>,
    len: usize,
}

impl Layer {
    fn resize(&mut self, len: usize, stride: usize) {
        grow(&mut self.nodes, len);
        grow(&mut self.boards, len * stride);
        self.len = len;
    }
}

fn grow<T: Clone + Default>(items: &mut Vec<T>, len: usize) {
    if items.len() < len {
        items.reserve_exact(len - items.len());
        items.resize(len, T::default());
    }
}

/// One search, and the memory that later ones can use again.
pub struct Beam {
    arena: Arena,
    /// The most moves that a solution may have.
    limit: i32,
    parents: Layer,
    layer: Layer,
    /// For each node of the layer, four times its parent's place plus its direction.
    picks: Vec<u32>,
    /// How many of the picks have been handed out to be made into nodes.
    made: usize,
    /// For each node of each earlier layer, a bit for each child that was kept.
    history: Vec<Vec<u8>>,
    /// Parts of recent boards' hashes. Newer ones overwrite older ones.
    seen: Vec<u32>,
    cuts: Cuts,
    searches: u64,
}

impl Beam {
    /// A search of at most `limit` moves that will be about `width` wide.
    pub fn new(arena: Arena, evaluator: &dyn Evaluator, width: usize, limit: usize) -> Beam {
        let mut beam = Beam {
            arena: arena.clone(),
            limit: 0,
            parents: Layer::default(),
            layer: Layer::default(),
            picks: Vec::new(),
            made: 0,
            history: Vec::new(),
            seen: vec![0; (4 * width).next_power_of_two().max(MIN_SEEN)],
            cuts: Cuts::default(),
            searches: 0,
        };
        beam.restart(arena, evaluator, limit);
        beam
    }

    /// The most bytes that a search needs for each unit of its width, with boards of this many bytes.
    pub fn bytes_per_width(board_len: usize, limit: usize) -> usize {
        const PICKS: usize = 16;
        const SEEN: usize = 32;
        // A layer may be an eighth too wide.
        (2 * (size_of::<Node>() + board_len) + PICKS + limit) * 9 / 8 + SEEN
    }

    /// Begins another search in the same memory.
    pub fn restart(&mut self, arena: Arena, evaluator: &dyn Evaluator, limit: usize) {
        self.searches += 1;
        self.limit = limit.min(1 << 30) as i32;
        self.history.clear();
        self.layer.len = 0;
        self.arena = arena.clone();
        self.add_root(&arena.board, arena.blank, evaluator);
    }

    /// Adds another board to start from. No layer may have been made yet.
    pub fn add_root(&mut self, board: &[u8], blank: u8, evaluator: &dyn Evaluator) {
        let (place, stride) = (self.layer.len, board.len());
        if self.layer.nodes.len() == place {
            // Growing by one root at a time would take quadratic time.
            self.layer.resize(2 * place + 1, stride);
        }
        self.layer.resize(place + 1, stride);
        self.layer.boards[place * stride..][..stride].copy_from_slice(board);
        self.layer.nodes[place] = Node::root(&self.arena, board, blank, self.searches, self.limit);
        evaluator.score(&self.arena, board, &mut self.layer.nodes[place..=place]);
        self.made = place + 1;
    }

    /// The moves from a root to the newest layer.
    pub fn depth(&self) -> usize {
        self.history.len()
    }

    /// The newest layer, once it is complete.
    pub fn nodes(&self) -> &[Node] {
        &self.layer.nodes[..self.layer.len]
    }

    /// The board of a node of the newest layer.
    #[cfg(feature = "training")]
    pub fn board(&self, place: usize) -> &[u8] {
        &self.layer.boards[place * self.arena.board.len()..][..self.arena.board.len()]
    }

    /// Whether all nodes of the newest layer have been made.
    pub fn is_layer_complete(&self) -> bool {
        self.made == self.layer.len
    }

    /// The node that is the goal, if the layer has it.
    pub fn solved(&self) -> Option<usize> {
        self.nodes().iter().position(|node| node.bound == 0)
    }

    /// The root and the steps that lead to the goal, if the newest layer is complete and has it.
    pub(crate) fn solution(&self) -> Option<(usize, BlankPath)> {
        self.is_layer_complete().then(|| self.solved()).flatten().map(|goal| self.path_to(self.depth(), goal))
    }

    /// The node with the best score, unless the search has died out.
    pub fn leader(&self) -> Option<usize> {
        (0..self.layer.len).min_by_key(|&place| self.layer.nodes[place].score)
    }

    /// Makes a whole layer on this thread, and returns how many nodes it has.
    pub fn step(&mut self, evaluator: &dyn Evaluator, width: usize) -> usize {
        self.select(evaluator, width);
        self.batches(usize::MAX).for_each(|batch| batch.make(evaluator));
        self.layer.len
    }

    /// Goes on with the newest layer, or begins another. Makes at most `nodes` nodes, and says how many.
    pub(crate) fn advance(&mut self, evaluator: &dyn Evaluator, width: usize, nodes: u64, threads: &Threads) -> u64 {
        if self.is_layer_complete() {
            self.select(evaluator, width);
        }
        let count = (self.layer.len - self.made).min(nodes.try_into().unwrap_or(usize::MAX));
        threads.at_most(count / NODES_PER_THREAD).for_each(self.batches(count), |batch| batch.make(evaluator));
        count as u64
    }

    /// Begins a layer by picking about `width` children. [`Beam::batches`] completes it.
    fn select(&mut self, evaluator: &dyn Evaluator, width: usize) {
        self.cuts.choose(&self.layer.nodes[..self.layer.len], width, evaluator.diversity());
        std::mem::swap(&mut self.parents, &mut self.layer);
        let parents = &self.parents.nodes[..self.parents.len];
        grow(&mut self.picks, 4 * parents.len());
        // Neither loop branches on a score or a hash: such branches cannot be predicted.
        let mut good = 0;
        for (place, parent) in parents.iter().enumerate() {
            for (way, cut) in self.cuts.after(parent).into_iter().enumerate() {
                self.picks[good] = (4 * place + way) as u32;
                good += usize::from(parent.scores[way] <= cut);
            }
        }
        let (mut kept, mut children, mask) = (0, vec![0; parents.len()], self.seen.len() - 1);
        let max_kept = width + width / 8;
        for at in 0..good {
            let pick = self.picks[at];
            let (place, way) = (pick as usize / 4, pick as usize % 4);
            let hash = parents[place].child_hash(&self.arena, way);
            let check = (hash >> 32) as u32;
            let keep = (std::mem::replace(&mut self.seen[hash as usize & mask], check) != check) & (kept < max_kept);
            self.picks[kept] = pick;
            children[place] |= u8::from(keep) << way;
            kept += usize::from(keep);
        }
        self.history.push(children);
        self.layer.resize(kept, self.arena.board.len());
        self.made = 0;
    }

    /// The work of making up to `count` more nodes of the layer, in parts that any thread can do. All must be done.
    fn batches(&mut self, count: usize) -> impl Iterator<Item = Batch<'_>> + Send {
        let (from, to) = (self.made, self.layer.len.min(self.made.saturating_add(count)));
        self.made = to;
        let (arena, parents, stride) = (&self.arena, &self.parents, self.arena.board.len());
        let moves_left = self.limit - self.history.len() as i32;
        let nodes = self.layer.nodes[from..to].chunks_mut(BATCH);
        let boards = self.layer.boards[from * stride..to * stride].chunks_mut(BATCH * stride);
        (self.picks[from..to].chunks(BATCH).zip(nodes).zip(boards)).map(move |((picks, nodes), boards)| Batch {
            arena,
            parents,
            moves_left,
            picks,
            nodes,
            boards,
        })
    }

    /// The root that a node of some layer comes from, and the blank's steps from there.
    pub(crate) fn path_to(&self, depth: usize, mut place: usize) -> (usize, BlankPath) {
        let mut path = BlankPath(vec![Direction::Up; depth]);
        for (step, children) in path.iter_mut().zip(&self.history).rev() {
            let mut parent = 0;
            for word in children.as_chunks::<8>().0 {
                let Some(rest) = place.checked_sub(u64::from_ne_bytes(*word).count_ones() as usize) else { break };
                (place, parent) = (rest, parent + 8);
            }
            while let Some(rest) = place.checked_sub(children[parent].count_ones() as usize) {
                (place, parent) = (rest, parent + 1);
            }
            *step = Direction::ALL[cells(children[parent].into()).nth(place).expect("the child was counted")];
            place = parent;
        }
        (place, path)
    }
}

/// Some picks, and room for their nodes.
struct Batch<'a> {
    arena: &'a Arena,
    parents: &'a Layer,
    moves_left: i32,
    picks: &'a [u32],
    nodes: &'a mut [Node],
    boards: &'a mut [u8],
}

impl Batch<'_> {
    fn make(self, evaluator: &dyn Evaluator) {
        let (arena, stride) = (self.arena, self.arena.board.len());
        for ((&pick, node), board) in self.picks.iter().zip(&mut *self.nodes).zip(self.boards.chunks_exact_mut(stride))
        {
            let (place, way) = (pick as usize / 4, pick as usize % 4);
            let (parent, before) = (&self.parents.nodes[place], &self.parents.boards[place * stride..][..stride]);
            *node = parent.child(arena, before, way, self.moves_left);
            board.copy_from_slice(before);
            board[usize::from(node.blank)] = before[usize::from(parent.blank)];
            board[usize::from(parent.blank)] = parent.tiles[way];
        }
        evaluator.score(arena, self.boards, self.nodes);
    }
}
