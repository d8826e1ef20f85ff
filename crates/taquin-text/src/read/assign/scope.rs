//! Which boards a goal, a rule or moves on a line of their own belong to. They serve the boards above them that have
//! none; but if they come before the first board, each serves those below it.

use std::collections::VecDeque;
use std::mem::Discriminant;

use super::found::{Fact, Found, MAX_ALIKE, Role};
use crate::{Flaw, ReadError};

#[derive(Default)]
pub struct Scope {
    /// The boards that a later line may still serve, and the errors between them.
    pub waiting: VecDeque<Result<Found, ReadError>>,
    /// What came before its boards, and whether it has served one.
    leading: Vec<(Fact, bool)>,
    /// The kinds of fact that the last board to leave had.
    answered: Option<Vec<Discriminant<Role>>>,
    pub starts: usize,
}

impl Scope {
    pub fn push(&mut self, mut found: Found) {
        let own = found.facts.len();
        for (fact, is_used) in &mut self.leading {
            if (fact.is_shared() || !*is_used) && found.facts[..own].iter().all(|own| own.kind() != fact.kind()) {
                found.facts.push(fact.clone());
            }
            *is_used = true;
        }
        self.starts += 1;
        self.waiting.push_back(Ok(found));
    }

    pub fn pop(&mut self) -> Option<Result<Found, ReadError>> {
        let first = self.waiting.pop_front()?;
        if let Ok(found) = &first {
            self.answered = Some(found.facts.iter().map(Fact::kind).collect());
        }
        Some(first)
    }

    pub fn last(&mut self) -> Option<&mut Found> {
        self.waiting.iter_mut().flatten().next_back()
    }

    /// `is_for_last` keeps a goal from serving more than one board.
    pub fn offer(&mut self, fact: Fact, is_for_last: bool) {
        let is_heading = matches!(fact.1, Role::Id(_) | Role::Size(_) | Role::Width(_) | Role::Height(_));
        let is_note = matches!(fact.1, Role::Note(_));
        let leads = self.leading.iter().any(|(other, _)| other.kind() == fact.kind()) && !is_for_last;
        if is_heading || leads || self.starts == 0 || is_note && self.last().is_none() {
            return self.lead(fact);
        }
        // If the last board has one already, all that share it get two, which is an error.
        let own = self.last().and_then(|last| last.line_like(&fact));
        let most = if is_for_last || !fact.is_shared() { 1 } else { usize::MAX };
        let above = self.waiting.iter_mut().flatten().rev().take_while(|found| found.line_like(&fact) == own);
        let serve = |found: &mut Found| {
            let has_room = found.facts.iter().filter(|own| own.kind() == fact.kind()).count() < MAX_ALIKE;
            found.facts.extend(has_room.then(|| fact.clone()));
        };
        let served = above.take(most).map(serve).count();
        let misses_one = self.answered.as_ref().is_some_and(|kinds| !kinds.contains(&fact.kind()));
        if served == 0 || served < most && misses_one && served == self.waiting.iter().flatten().count() {
            self.waiting.push_back(Err(Flaw::Late.at(fact.0)));
        }
    }

    /// Makes the last board the goal of those below it.
    pub fn lead_with_last(&mut self) {
        if let Some(Ok(goal)) = self.waiting.iter().rposition(Result::is_ok).and_then(|last| self.waiting.remove(last))
        {
            self.starts -= 1;
            goal.into_goal().for_each(|fact| self.lead(fact));
        }
    }

    fn lead(&mut self, fact: Fact) {
        // A goal that has served no board stays, so that the next board has two, which is an error.
        let mut is_first = true;
        self.leading.retain(|(other, is_used)| {
            other.kind() != fact.kind() || other.is_goal() && !is_used && std::mem::take(&mut is_first)
        });
        self.leading.push((fact, false));
    }

    /// A goal that came before no board.
    pub fn unused_goal(&mut self) -> Option<Fact> {
        self.leading.extract_if(.., |(fact, is_used)| fact.is_goal() && !*is_used).next().map(|(fact, _)| fact)
    }
}
