//! The memory of an iteration's walkers.

use taquin_core::Reservation;

use super::walker::Buffers;
use crate::search::Context;

/// All walkers' fringes together hold up to about this many lines, for this iteration and as many for the last.
const FRINGE_LINES: usize = 1 << 18;

/// They take at most one part in this many of the prover's memory, since larger tables would gain more from it.
const FRINGE_PARTS: usize = 4;

/// With more threads than this, each one's fringe shrinks no further.
const MAX_FRINGE_SHARES: usize = 16;

/// How many walkers there may be, and how large each one's fringe.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub walkers: usize,
    pub fringe_lines: usize,
}

impl Room {
    /// For an iteration that has a next one to hand its fringe to.
    pub fn with_fringe(context: &Context, held: &mut Option<Reservation>) -> Room {
        Room::reserve(context, held, FRINGE_LINES / context.tables.threads().count().min(MAX_FRINGE_SHARES))
    }

    /// For a work unit, which is searched once.
    pub fn without_fringe(context: &Context, held: &mut Option<Reservation>) -> Room {
        Room::reserve(context, held, 0)
    }

    /// With little memory there are fewer walkers and no fringe, but always one walker.
    fn reserve(context: &Context, held: &mut Option<Reservation>, wanted_lines: usize) -> Room {
        let memory = context.prover_memory();
        let walkers = (memory / Buffers::BYTES).clamp(1, context.threads.count());
        let fitting = (memory / walkers).saturating_sub(Buffers::BYTES) / FRINGE_PARTS / Buffers::BYTES_PER_FRINGE_LINE;
        let room = Room { walkers, fringe_lines: fitting.min(wanted_lines) };
        let bytes = walkers * (Buffers::BYTES + room.fringe_lines * Buffers::BYTES_PER_FRINGE_LINE);
        if context.hold(held, bytes).is_ok() { room } else { Room { walkers: 1, fringe_lines: 0 } }
    }
}
