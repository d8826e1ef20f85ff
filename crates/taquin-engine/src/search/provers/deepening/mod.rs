//! IDA* for the rules that are not classic, on all cores. It shares out prefixes as the fast prover does, so its work
//! survives in a checkpoint and can be dealt as units.
//!
//! An [`Expander`] makes the children of a batch of nodes, and there is one for each kind of table. Each thread's
//! `walker` keeps the nodes and their paths. All share one table of `repeats`, `sleep` orders the moves of several
//! blanks, and the `pace` sets each iteration's limit.

mod any_board;
mod pace;
mod repeats;
mod sleep;
mod walker;

use std::sync::Arc;

pub(super) use any_board::AnyBoard;
pub(crate) use pace::Pace;
use repeats::Repeats;
pub(super) use sleep::sleepers;
use taquin_model::{Puzzle, Solution};
use walker::Walker;
pub(super) use walker::{Brood, Expander, Linked};

use super::crew::Crew;
use super::work::{Conclusion, End, OpenWork, Reach, Subtree};
use crate::search::rules::{MOVE_BITS, Score};
use crate::search::{Context, Search, Turn};

/// On a larger board, paths are so long that the prefixes of an iteration would fill the memory.
const MAX_CELLS: usize = 64;

/// The same holds where one tile costs more than this many times another. A free tile could circle for ever.
const MAX_COST_RATIO: u32 = 64;

/// No iteration on so small a board goes this deep. A file that asks for more would only fill the memory.
const MAX_MOVES: u64 = 1 << 13;

/// Whether this search can take a puzzle on.
pub(crate) fn suits(puzzle: &Puzzle) -> bool {
    let costs = || tile_costs(puzzle);
    let has_like_costs =
        || costs().min().zip(costs().max()).is_some_and(|(least, most)| least > 0 && most <= least * MAX_COST_RATIO);
    !puzzle.is_classic() && puzzle.start().open_cells().nth(MAX_CELLS).is_none() && has_like_costs()
}

/// Whether an iteration at this lower bound could have this reach.
pub(crate) fn allows(puzzle: &Puzzle, bound: u64, reach: Reach) -> bool {
    let (lowest, dearest) = (bound.max(1), u64::from(tile_costs(puzzle).max().unwrap_or(0)));
    let is_due = reach.limit == lowest || reach.limit > lowest && puzzle.costs().is_some();
    suits(puzzle) && is_due && reach.limit <= MAX_MOVES * dearest
}

/// What a move of each tile on the board costs.
fn tile_costs(puzzle: &Puzzle) -> impl Iterator<Item = u32> {
    puzzle
        .start()
        .contents()
        .filter_map(|content| content.number().filter(|&tile| tile != 0))
        .map(|tile| puzzle.cost_of(tile))
}

/// What a search is to do with its work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Go on from it, iteration after iteration, and raise the bound.
    Proof,
    /// Search it alone. The proof that dealt it raises the bound.
    Unit,
}

pub(super) struct Deepening<E: Expander> {
    /// Each walker gets a copy.
    expander: E,
    scope: Scope,
    /// `None` between iterations.
    iteration: Option<(Reach, Crew<Walker<E>>)>,
    pace: Pace,
    repeats: Repeats,
}

impl<E: Expander + 'static> Deepening<E> {
    /// `work` is what is left of an iteration, whatever tables it was begun with.
    pub fn boxed(expander: E, scope: Scope, work: Option<OpenWork>, puzzle: &Puzzle) -> Box<dyn Search> {
        let iteration = work.and_then(|work| Some((work.reach?, crew_for(work.subtrees, puzzle))));
        let repeats = Repeats::new(expander.key_words());
        Box::new(Deepening { expander, scope, iteration, pace: Pace::new(puzzle), repeats })
    }

    /// Searches the iteration in hand, or begins the next. Returns its reach if that was the end of it.
    fn search(&mut self, context: &mut Context, nodes: u64) -> Option<Reach> {
        let (reach, crew) = self.iteration.get_or_insert_with(|| {
            let limit = self.pace.next_limit(context.lower_bound(), context.best().map(Solution::cost));
            self.repeats.begin_iteration();
            context.counts.generated += 1;
            (Reach::up_to(limit), crew_for(vec![Subtree::root(End::Start)], &context.puzzle))
        });
        self.repeats.grow_for(context.counts.expanded, context);
        let above_limit = (reach.limit + 1).saturating_mul(1 << MOVE_BITS);
        let (ceiling, table) = (above_limit.min(self.expander.rules().score_to_beat(context)), self.repeats.table());
        crew.walkers().for_each(|walker| walker.set_out(ceiling, table.clone()));
        let hire = || Walker::new(self.expander.clone(), Arc::clone(&context.puzzle), ceiling, table.clone());
        for found in crew.advance(&context.threads, nodes, &mut context.counts, hire) {
            context.offer(found.play(&context.puzzle).expect("a walker's moves are legal").0);
        }
        for beyond in crew.walkers().map(Walker::come_back).filter(|&beyond| beyond < Score::MAX) {
            reach.note_cut(Some(beyond >> MOVE_BITS));
        }
        crew.is_done().then_some(*reach)
    }
}

/// An expander needs to know a path's first move, so the root is dealt out as its branches.
fn crew_for<E: Expander>(subtrees: Vec<Subtree>, puzzle: &Puzzle) -> Crew<Walker<E>> {
    let deal = |subtree: Subtree| if subtree.path.is_empty() { subtree.branches(puzzle) } else { vec![subtree] };
    Crew::new(subtrees.into_iter().flat_map(deal).collect())
}

impl<E: Expander + 'static> Search for Deepening<E> {
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        let end = context.counts.generated.saturating_add(nodes);
        while !context.is_optimal() && !context.is_unsolvable() {
            if context.counts.generated >= end {
                return Turn::More;
            }
            let Some(reach) = self.search(context, end - context.counts.generated) else { continue };
            if self.scope == Scope::Unit {
                return Turn::Exhausted;
            }
            match reach.conclusion(context.best().map(Solution::cost)) {
                Conclusion::AtLeast(cost) => context.raise_bound(cost),
                Conclusion::Unbeatable => context.settle(),
                Conclusion::Unsolvable => context.prove_unsolvable(),
            }
            let nodes = self.iteration.take().map_or(0, |(_, crew)| crew.generated);
            self.pace.note_iteration(reach.limit, nodes);
        }
        Turn::Done
    }

    fn unfinished(&self, _bound: u64) -> Option<OpenWork> {
        let (reach, crew) = self.iteration.as_ref()?;
        let held = crew.ask(Walker::unfinished).flatten();
        Some(OpenWork {
            split: None,
            reach: Some(*reach),
            subtrees: crew.pending.iter().cloned().chain(held).collect(),
        })
    }
}
