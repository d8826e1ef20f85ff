//! Tries the moves of different blanks in one order only, where their order makes no difference (sleep sets, Godefroid
//! 1996).
//!
//! After a step, a blank that is earlier in reading order and not next to the step could have moved first, to the same
//! effect. So it *sleeps* for one move. No best solution is lost: it can be rearranged so that each move is by the
//! earliest blank that could come next. The sleepers are always the first few blanks, so a count describes them, and a
//! node with fewer covers one with more.

use crate::search::position::Step;

/// The count of sleepers has this many bits. Any further blank stays awake, which costs only time.
pub(super) const BITS: u32 = 3;

/// How many blanks sleep after this step. `blanks` are their cells after it, in any order.
#[inline]
pub(in super::super) fn sleepers(blanks: impl Iterator<Item = usize> + Clone, step: Step, width: usize) -> u8 {
    let (from, to) = (usize::from(step.from), usize::from(step.to));
    let is_awake = |&blank: &usize| blank == to || blank + 1 >= from || blank + width == from;
    let first_awake = blanks.clone().filter(is_awake).fold(to, usize::min);
    blanks.filter(|&blank| blank < first_awake).count().min((1 << BITS) - 1) as u8
}
