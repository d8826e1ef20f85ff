//! Beam search on up to 256 cells: layer by layer, keep the boards that a [`Guide`] likes best.
//!
//! A layer stays in the order of its paths. Neighbours then differ in few cells, which guides exploit, and one byte
//! for each node, saying which of its children were kept, is all the history that is needed.

use crate::puzzle::Direction;

pub const MAX_CELLS: usize = 256;
/// Boards are padded to a multiple of this many bytes, the size of a vector.
pub const PADDING: usize = 32;
const BATCH: usize = 256;
/// The cut between kept and dropped children is estimated from about this many nodes.
const SAMPLE: usize = 1024;
const NO_CHILD: i32 = i32::MAX;

/// Says which boards look near to the goal.
pub trait Guide: Sync {
    /// Sets `scores[way]`, where lower is better, for each of each node's [`Node::ways`].
    fn score(&self, arena: &Arena, boards: &[u8], nodes: &mut [Node]);
}

/// Where a search takes place. Tiles are numbered below 256.
#[derive(Clone)]
pub struct Arena {
    pub board: Vec<u8>,
    pub blank: u8,
    /// What each direction adds to a cell's number.
    pub offsets: [u8; 4],
    /// Each cell's row and column.
    pub points: [[i16; 2]; MAX_CELLS],
    /// The row and column where each tile belongs, which may be outside the arena.
    pub homes: [[i16; 2]; MAX_CELLS],
    /// For each cell, a bit for each direction in which the blank may leave it.
    exits: [u8; MAX_CELLS],
}

impl Arena {
    /// Each tile belongs on the cell with its number, and the blank keeps to the `open` rows and columns.
    pub fn new(width: usize, mut board: Vec<u8>, blank: usize, open: impl Fn(usize, usize) -> bool) -> Arena {
        let height = board.len() / width;
        let (mut points, mut exits) = ([[0; 2]; MAX_CELLS], [0; MAX_CELLS]);
        for row in 0..height {
            for column in 0..width {
                let around = [
                    (row.wrapping_sub(1), column),
                    (row, column.wrapping_sub(1)),
                    (row, column + 1),
                    (row + 1, column),
                ];
                points[row * width + column] = [row as i16, column as i16];
                for (way, (to_row, to_column)) in around.into_iter().enumerate() {
                    exits[row * width + column] |=
                        u8::from(to_row < height && to_column < width && open(to_row, to_column)) << way;
                }
            }
        }
        board.resize(board.len().next_multiple_of(PADDING), 0);
        let offsets = [(width as u8).wrapping_neg(), u8::MAX, 1, width as u8];
        Arena { board, blank: blank as u8, offsets, points, homes: points, exits }
    }

    #[inline(always)]
    pub fn beside(&self, cell: u8, way: usize) -> u8 {
        cell.wrapping_add(self.offsets[way & 3])
    }

    /// The rows and columns between a tile on `cell` and its home.
    #[inline(always)]
    pub fn gap(&self, tile: u8, cell: u8) -> [u16; 2] {
        let (home, point) = (self.homes[usize::from(tile)], self.points[usize::from(cell)]);
        [home[0].abs_diff(point[0]), home[1].abs_diff(point[1])]
    }

    #[inline(always)]
    fn distance(&self, tile: u8, cell: u8) -> i32 {
        let [rows, columns] = self.gap(tile, cell);
        i32::from(rows + columns)
    }

    /// The Manhattan distance of the start.
    pub fn manhattan(&self) -> i32 {
        let cells = (0..=u8::MAX).zip(&self.board).filter(|&(cell, _)| cell != self.blank);
        cells
            .filter(|&(cell, _)| self.exits[usize::from(cell)] != 0)
            .map(|(cell, &tile)| self.distance(tile, cell))
            .sum()
    }
}

#[derive(Clone, Copy, Default)]
pub struct Node {
    /// The children's scores, by the blank's direction.
    pub scores: [i32; 4],
    /// The tiles that those moves slide.
    pub tiles: [u8; 4],
    /// What the guide gave this node, or 0 for the root.
    pub score: i32,
    pub blank: u8,
    exits: u8,
    /// A bit for the blank's last direction, and how many straight runs its path has.
    heading: u8,
    pub turns: u16,
    manhattan: i32,
    hash: u64,
}

impl Node {
    /// The directions in which the node has children.
    #[inline(always)]
    pub fn ways(&self) -> impl Iterator<Item = usize> + use<> {
        set_bits(self.exits.into())
    }

    #[inline(always)]
    pub fn would_turn(&self, way: usize) -> bool {
        self.heading != 1 << way
    }

    #[inline(always)]
    fn child_hash(&self, way: usize) -> u64 {
        self.hash.wrapping_add(MOVE_KEYS[usize::from(self.tiles[way])][way])
    }

    /// Finds the children: no step back, and with no `slack` left, none that takes a tile away from its home.
    #[inline(always)]
    fn open(&mut self, arena: &Arena, board: &[u8], allowed: u8, slack: i32) {
        self.exits = arena.exits[usize::from(self.blank)] & allowed;
        self.tiles = std::array::from_fn(|way| board[usize::from(arena.beside(self.blank, way)).min(board.len() - 1)]);
        if slack < 2 {
            for way in self.ways() {
                let (tile, from) = (self.tiles[way], arena.beside(self.blank, way));
                if slack < 0 || arena.distance(tile, self.blank) > arena.distance(tile, from) {
                    self.exits &= !(1 << way);
                }
            }
        }
    }
}

/// The places of a number's ones, from the lowest.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

const fn scramble(seed: u64) -> u64 {
    let mixed = (seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed ^ mixed >> 29
}

/// A hash is linear in each tile's row and column, so a move adds a key that depends on tile and direction alone.
static MOVE_KEYS: [[u64; 4]; MAX_CELLS] = {
    let mut keys = [[0; 4]; MAX_CELLS];
    let mut tile = 0;
    while tile < MAX_CELLS {
        let (row, column) = (scramble(2 * tile as u64), scramble(2 * tile as u64 + 1));
        keys[tile] = [row, column, column.wrapping_neg(), row.wrapping_neg()];
        tile += 1;
    }
    keys
};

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
    sample: Vec<i32>,
    searches: u64,
}

impl Beam {
    /// A search of at most `limit` moves that will be about `width` wide.
    pub fn new(arena: Arena, guide: &dyn Guide, width: usize, limit: usize) -> Beam {
        let mut beam = Beam {
            arena: arena.clone(),
            limit: 0,
            parents: Layer::default(),
            layer: Layer::default(),
            picks: Vec::new(),
            made: 0,
            history: Vec::new(),
            seen: vec![0; (4 * width).next_power_of_two().max(1 << 11)],
            sample: Vec::new(),
            searches: 0,
        };
        beam.restart(arena, guide, limit);
        beam
    }

    /// The most bytes that a search needs for each unit of its width.
    pub fn bytes_per_width(arena: &Arena, limit: usize) -> usize {
        (2 * (size_of::<Node>() + arena.board.len()) + 16 + limit) * 9 / 8 + 32
    }

    /// Begins another search in the same memory.
    pub fn restart(&mut self, arena: Arena, guide: &dyn Guide, limit: usize) {
        self.searches += 1;
        self.limit = limit.min(1 << 30) as i32;
        self.history.clear();
        self.layer.resize(1, arena.board.len());
        self.layer.boards[..arena.board.len()].copy_from_slice(&arena.board);
        let (manhattan, hash) = (arena.manhattan(), scramble(self.searches << 16));
        let mut root = Node { scores: [NO_CHILD; 4], blank: arena.blank, manhattan, hash, ..Node::default() };
        root.open(&arena, &arena.board, 0b1111, self.limit - manhattan);
        self.layer.nodes[0] = root;
        guide.score(&arena, &arena.board, &mut self.layer.nodes[..1]);
        (self.arena, self.made) = (arena, 1);
    }

    pub fn depth(&self) -> usize {
        self.history.len()
    }

    /// The newest layer, once it is complete.
    pub fn nodes(&self) -> &[Node] {
        &self.layer.nodes[..self.layer.len]
    }

    #[allow(dead_code, reason = "training uses it")]
    pub fn board(&self, place: usize) -> &[u8] {
        &self.layer.boards[place * self.arena.board.len()..][..self.arena.board.len()]
    }

    /// How many nodes of the newest layer are still to be made.
    pub fn unmade(&self) -> usize {
        self.layer.len - self.made
    }

    pub fn is_layer_complete(&self) -> bool {
        self.made == self.layer.len
    }

    /// The node that is the goal, if the layer has it.
    pub fn solved(&self) -> Option<usize> {
        self.nodes().iter().position(|node| node.manhattan == 0)
    }

    /// The node with the best score, unless the search has died out.
    pub fn leader(&self) -> Option<usize> {
        (0..self.layer.len).min_by_key(|&place| self.layer.nodes[place].score)
    }

    /// Leaves only one in `shares` of the layer's nodes its children, so that other beams can search the rest.
    pub fn keep_share(&mut self, share: usize, shares: usize) {
        let others =
            self.layer.nodes[..self.layer.len].iter_mut().filter(|node| node.hash % shares as u64 != share as u64);
        others.for_each(|node| node.scores = [NO_CHILD; 4]);
    }

    /// Makes a whole layer on this thread, and returns how many nodes it has.
    pub fn step(&mut self, guide: &dyn Guide, width: usize) -> usize {
        self.select(width);
        self.batches(usize::MAX).for_each(|batch| batch.make(guide));
        self.layer.len
    }

    /// Begins a layer by picking about `width` children. [`Beam::batches`] completes it.
    pub fn select(&mut self, width: usize) {
        let cut = self.cut(width);
        std::mem::swap(&mut self.parents, &mut self.layer);
        let parents = &self.parents.nodes[..self.parents.len];
        grow(&mut self.picks, 4 * parents.len());
        // Neither loop branches on a score or a hash: such branches cannot be predicted.
        let mut good = 0;
        for (place, parent) in parents.iter().enumerate() {
            for way in 0..4 {
                self.picks[good] = (4 * place + way) as u32;
                good += usize::from(parent.scores[way] <= cut);
            }
        }
        let (mut kept, mut children, mask) = (0, vec![0; parents.len()], self.seen.len() - 1);
        let most = width + width / 8;
        for at in 0..good {
            let pick = self.picks[at];
            let (place, way) = (pick as usize / 4, pick as usize % 4);
            let hash = parents[place].child_hash(way);
            let check = (hash >> 32) as u32;
            let keep = (std::mem::replace(&mut self.seen[hash as usize & mask], check) != check) & (kept < most);
            self.picks[kept] = pick;
            children[place] |= u8::from(keep) << way;
            kept += usize::from(keep);
        }
        self.history.push(children);
        self.layer.resize(kept, self.arena.board.len());
        self.made = 0;
    }

    /// The worst score to keep.
    fn cut(&mut self, width: usize) -> i32 {
        let nodes = self.layer.nodes[..self.layer.len].iter().step_by(self.layer.len / SAMPLE + 1);
        let rank = (width as u64 * nodes.len() as u64 / self.layer.len.max(1) as u64).max(1) as usize - 1;
        self.sample.clear();
        nodes.for_each(|node| self.sample.extend(node.scores));
        let cut = if rank < self.sample.len() { *self.sample.select_nth_unstable(rank).1 } else { NO_CHILD };
        cut.min(NO_CHILD - 1)
    }

    /// The work of making up to `count` more nodes of the layer, in parts that any thread can do. All must be done.
    pub fn batches(&mut self, count: usize) -> impl Iterator<Item = Batch<'_>> + Send {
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

    /// The blank's steps from the start to a node of the newest layer.
    pub fn path_to(&self, mut place: usize) -> Vec<Direction> {
        let mut path = vec![Direction::Up; self.depth()];
        for (step, children) in path.iter_mut().zip(&self.history).rev() {
            let mut parent = 0;
            for word in children.as_chunks::<8>().0 {
                let Some(rest) = place.checked_sub(u64::from_ne_bytes(*word).count_ones() as usize) else { break };
                (place, parent) = (rest, parent + 8);
            }
            while let Some(rest) = place.checked_sub(children[parent].count_ones() as usize) {
                (place, parent) = (rest, parent + 1);
            }
            *step = Direction::ALL[set_bits(children[parent].into()).nth(place).expect("the child was counted")];
            place = parent;
        }
        path
    }
}

/// Some picks, and room for their nodes.
pub struct Batch<'a> {
    arena: &'a Arena,
    parents: &'a Layer,
    moves_left: i32,
    picks: &'a [u32],
    nodes: &'a mut [Node],
    boards: &'a mut [u8],
}

impl Batch<'_> {
    pub fn make(self, guide: &dyn Guide) {
        let (arena, stride) = (self.arena, self.arena.board.len());
        for ((&pick, node), board) in self.picks.iter().zip(&mut *self.nodes).zip(self.boards.chunks_exact_mut(stride))
        {
            let (place, way) = (pick as usize / 4, pick as usize % 4);
            let (parent, before) = (&self.parents.nodes[place], &self.parents.boards[place * stride..][..stride]);
            let (tile, blank) = (parent.tiles[way], arena.beside(parent.blank, way));
            board.copy_from_slice(before);
            board[usize::from(blank)] = before[usize::from(parent.blank)];
            board[usize::from(parent.blank)] = tile;
            let manhattan = parent.manhattan + arena.distance(tile, parent.blank) - arena.distance(tile, blank);
            let (score, hash) = (parent.scores[way], parent.child_hash(way));
            let (heading, turns) = (1 << way, parent.turns.wrapping_add(parent.would_turn(way).into()));
            *node =
                Node { scores: [NO_CHILD; 4], tiles: [0; 4], score, heading, turns, blank, exits: 0, manhattan, hash };
            // The parent's board is as good here, since it differs only in the way back.
            node.open(arena, before, !(8 >> way), self.moves_left - manhattan);
        }
        guide.score(arena, self.boards, self.nodes);
    }
}
