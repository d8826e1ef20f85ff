//! Drives a whole proof: it asks the policy what to do, and the ledger to do it.

use super::ledger::{Entry, Ledger};
use super::policy::{Policy, View};
use super::tree::DamagedTable;
use crate::limits::Event;
use crate::search::provers::work::OpenWork;
use crate::search::{Context, Counts, Outlook, Search, Turn};

/// Starts the search that runs until tables pay, or if none fit.
pub(crate) type Fallback = fn(&Context) -> Box<dyn Search>;

pub(super) struct ProofDriver<P> {
    ledger: Ledger,
    policy: P,
    /// Without one, the proof begins with tables or not at all.
    fallback: Option<Fallback>,
    without_tables: Option<Box<dyn Search>>,
    distrusts_tables: bool,
}

impl<P: Policy> ProofDriver<P> {
    pub fn new(ledger: Ledger, policy: P, fallback: Option<Fallback>) -> ProofDriver<P> {
        ProofDriver { ledger, policy, fallback, without_tables: None, distrusts_tables: false }
    }

    /// Lets the policy look, and counts the nodes that it samples.
    fn consult<T>(&mut self, context: &mut Context, question: impl FnOnce(&mut P, View<'_>) -> T) -> T {
        let mut sampled = Counts::default();
        let answer = question(&mut self.policy, View { ledger: &self.ledger, context, sampled: &mut sampled });
        context.counts.add(sampled);
        answer
    }

    /// Returns whether the iteration has moved to another bound.
    fn aim(&mut self, context: &mut Context) -> bool {
        let Some(from) = self.ledger.iteration().map(|iteration| iteration.bound) else { return false };
        let has_moved = self.ledger.step_back(context)
            || self.consult(context, P::leap).is_some_and(|bound| self.ledger.leap(bound, context));
        if has_moved {
            self.consult(context, |policy, view| policy.note_leap(view, from));
        }
        has_moved
    }

    fn replan(&mut self, context: &mut Context) {
        while !self.distrusts_tables
            && let Some(plan) = self.consult(context, P::replan)
        {
            match plan.map(|plan| self.ledger.replan(plan, context)) {
                Ok(true) => {
                    self.without_tables = None;
                    self.consult(context, P::note_plan);
                }
                Ok(false) => {}
                Err(DamagedTable) => {
                    let warning =
                        "a stored table is damaged, so the proof goes on without it; clear the tables to rebuild it";
                    context.budget.report(Event::Warning(warning));
                    self.distrusts_tables = true;
                }
            }
        }
    }

    fn search_without_tables(&mut self, context: &mut Context, nodes: u64) -> Turn {
        match self.fallback {
            _ if context.budget.check().is_err() => Turn::More,
            Some(start) => self.without_tables.get_or_insert_with(|| start(context)).advance(context, nodes),
            None if self.distrusts_tables => Turn::Done,
            None => Turn::OutOfMemory,
        }
    }

    fn search(&mut self, context: &mut Context, nodes: u64) -> Turn {
        // The first root is a node too.
        context.counts.generated = context.counts.generated.max(1);
        let enough = context.counts.generated + nodes;
        while context.counts.generated < enough && !context.is_optimal() {
            match self.ledger.search(context, enough - context.counts.generated) {
                Entry::Unfinished => {}
                // After a leap there may be a shorter one still.
                Entry::Solved => return if context.is_optimal() { Turn::Done } else { Turn::More },
                Entry::Spent => return Turn::Done,
                Entry::Deepened { nodes } if self.policy.wants_a_say_after(nodes) => break,
                Entry::Deepened { .. } => {}
            }
        }
        Turn::More
    }
}

impl<P: Policy> Search for ProofDriver<P> {
    fn advance(&mut self, context: &mut Context, nodes: u64) -> Turn {
        // After a move to another bound, the finders get their say before anything is spent on it.
        if self.aim(context) {
            return Turn::More;
        }
        let started = context.budget.elapsed();
        self.replan(context);
        context.table_time += context.budget.elapsed() - started;
        if self.aim(context) {
            return Turn::More;
        }
        let before = context.counts.generated;
        let turn = match self.ledger.iteration() {
            Some(_) => self.search(context, nodes),
            None => self.search_without_tables(context, nodes),
        };
        let generated = context.counts.generated - before;
        self.consult(context, |policy, view| policy.note_turn(view, generated));
        turn
    }

    fn outlook(&self) -> Option<Outlook> {
        self.policy.outlook(self.ledger.iteration()?)
    }

    fn unfinished(&self, bound: u64) -> Option<OpenWork> {
        self.ledger.unfinished(bound)
    }
}
