//! The first nodes of a search, kept for drawing. The tools draw them.

use std::collections::HashMap;

use taquin_model::{Board, Move, Size};

use super::{Key, Visit};
use crate::search::Algorithm;
use crate::search::position::Step;

/// A tree of large boards keeps fewer nodes, so that its picture stays within some tens of megabytes.
const MAX_CELLS: usize = 1 << 18;

/// The first nodes that a textbook search made, or for a deepening search those of its last iteration.
///
/// ```
/// # use taquin_model::{Goal, Puzzle};
/// # use taquin_engine::search::{Algorithm, SearchTree};
/// # use taquin_engine::solver::{Options, Solver};
/// let puzzle = Puzzle::new("1 2 3/4 5 6/0 7 8".parse()?, &Goal::Standard)?;
/// let options = Options::new().algorithm(Algorithm::AStar).tree(SearchTree::DEFAULT_NODES);
/// let tree = Solver::new().solve(&puzzle, &options)?.tree.expect("it was asked for");
/// assert!(tree.is_whole());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SearchTree {
    #[doc(hidden)]
    pub algorithm: Algorithm,
    /// Each comes after its parent.
    #[doc(hidden)]
    pub nodes: Vec<TreeNode>,
    /// How many nodes the whole tree has.
    #[doc(hidden)]
    pub total: u64,
}

#[derive(Clone, Debug)]
pub struct TreeNode {
    pub board: Board,
    /// The parent's place among the nodes, and the moves from its board. A root has none.
    pub parent: Option<(usize, Vec<Move>)>,
    /// g, h and f.
    pub values: [f64; 3],
    /// Its place in the order of expansion, from 1.
    pub expanded: Option<u64>,
    pub is_on_solution: bool,
}

impl SearchTree {
    /// About as many nodes as can be read on one page.
    pub const DEFAULT_NODES: usize = 100;

    /// The most nodes that a tree may be asked to keep.
    pub const MAX_NODES: usize = 10_000;

    /// How many nodes were kept.
    pub fn kept(&self) -> usize {
        self.nodes.len()
    }

    /// Whether no node was left out.
    pub fn is_whole(&self) -> bool {
        self.nodes.len() as u64 == self.total
    }
}

pub(super) struct GrowingTree {
    tree: SearchTree,
    max_nodes: usize,
    places: HashMap<Key, usize>,
    expansions: u64,
}

impl GrowingTree {
    pub fn new(algorithm: Algorithm, max_nodes: usize, size: Size) -> GrowingTree {
        let tree = SearchTree { algorithm, nodes: Vec::new(), total: 0 };
        GrowingTree { tree, max_nodes: max_nodes.min(MAX_CELLS / size.area()), places: HashMap::new(), expansions: 0 }
    }

    pub fn clear(&mut self) {
        self.tree.nodes.clear();
        self.places.clear();
        (self.tree.total, self.expansions) = (0, 0);
    }

    pub fn add(&mut self, visit: &Visit, parent: Option<(Key, Step)>) {
        self.tree.total += 1;
        if self.tree.nodes.len() == self.max_nodes {
            self.places.remove(&visit.key);
            return;
        }
        let parent = parent.map(|(key, step)| (self.places[&key], Step::spell(visit.rules.size, [step])));
        let board = visit.rules.board(visit.position.board());
        self.places.insert(visit.key, self.tree.nodes.len());
        self.tree.nodes.push(TreeNode { board, parent, values: visit.values(), expanded: None, is_on_solution: false });
    }

    pub fn add_solved_root(&mut self, board: Board) {
        self.tree.total = 1;
        self.tree.nodes =
            vec![TreeNode { board, parent: None, values: [0.0; 3], expanded: None, is_on_solution: true }];
    }

    pub fn expand(&mut self, key: Key) {
        self.expansions += 1;
        if let Some(&place) = self.places.get(&key) {
            self.tree.nodes[place].expanded = Some(self.expansions);
        }
    }

    pub fn mark(&mut self, key: Key) {
        if let Some(&place) = self.places.get(&key) {
            self.tree.nodes[place].is_on_solution = true;
        }
    }

    pub fn finish(self) -> SearchTree {
        self.tree
    }
}
