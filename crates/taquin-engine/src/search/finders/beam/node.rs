//! A board of a beam, and its children's scores.

use taquin_model::grid::cells;

use super::arena::{Arena, MAX_CELLS};

pub(super) const NO_CHILD: i32 = i32::MAX;

/// All of a node but its board, which its layer keeps.
#[derive(Clone, Copy, Default)]
pub struct Node {
    /// The children's scores, by the blank's direction.
    pub scores: [i32; 4],
    /// The tiles that those moves slide.
    pub tiles: [u8; 4],
    /// What the evaluator gave this node, or 0 for a root.
    pub score: i32,
    /// The blank's cell.
    pub blank: u8,
    exits: u8,
    /// A bit for the blank's last direction.
    heading: u8,
    /// How many straight runs the blank's path has.
    pub turns: u16,
    /// The sum of the tiles' distances.
    pub bound: i32,
    hash: u64,
}

impl Node {
    /// A node with no past. Searches with different `salt` share no hash.
    pub(super) fn root(arena: &Arena, board: &[u8], blank: u8, salt: u64, limit: i32) -> Node {
        let mut root = Node { scores: [NO_CHILD; 4], blank, hash: mixed(salt << 16), ..Node::default() };
        for (tile, cell) in arena.tiles_of(board, blank) {
            root.bound += arena.distance(tile, cell);
            root.hash = root.hash.wrapping_add(key(tile, cell));
        }
        root.open(arena, board, 0b1111, limit - root.bound);
        root
    }

    /// The child in one direction. `board` is this node's, and the child has `moves_left` to reach the goal.
    #[inline(always)]
    pub(super) fn child(&self, arena: &Arena, board: &[u8], way: usize, moves_left: i32) -> Node {
        let (tile, blank) = (self.tiles[way], arena.beside(self.blank, way));
        let mut child = Node {
            scores: [NO_CHILD; 4],
            tiles: [0; 4],
            score: self.scores[way],
            blank,
            exits: 0,
            heading: 1 << way,
            turns: self.turns.wrapping_add(self.would_turn(way).into()),
            bound: self.bound + arena.distance(tile, self.blank) - arena.distance(tile, blank),
            hash: self.child_hash(arena, way),
        };
        // The parent's board is as good here, since it differs only in the way back.
        child.open(arena, board, !(8 >> way), moves_left - child.bound);
        child
    }

    /// The directions in which the node has children.
    #[inline(always)]
    pub fn ways(&self) -> impl Iterator<Item = usize> + use<> {
        cells(self.exits.into())
    }

    /// Whether a step in this direction would begin a new run.
    #[inline(always)]
    pub fn would_turn(&self, way: usize) -> bool {
        self.heading != 1 << way
    }

    #[inline(always)]
    pub(super) fn child_hash(&self, arena: &Arena, way: usize) -> u64 {
        let tile = self.tiles[way];
        self.hash.wrapping_add(key(tile, self.blank)).wrapping_sub(key(tile, arena.beside(self.blank, way)))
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

/// What a tile on a cell adds to a board's hash.
#[inline(always)]
fn key(tile: u8, cell: u8) -> u64 {
    static FACTORS: [u64; 2 * MAX_CELLS] = {
        let (mut factors, mut index) = ([0; 2 * MAX_CELLS], 0);
        while index < factors.len() {
            factors[index] = mixed(index as u64);
            index += 1;
        }
        factors
    };
    FACTORS[usize::from(tile)].wrapping_mul(FACTORS[MAX_CELLS + usize::from(cell)])
}

const fn mixed(seed: u64) -> u64 {
    let product = (seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let product = (product ^ product >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    product ^ product >> 29
}
