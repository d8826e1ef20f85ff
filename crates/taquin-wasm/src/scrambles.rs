//! Scrambles as one list, which must fit in the memory.

use serde::Serialize;
use taquin::Culprit;
use taquin_wire::{Description, Refusal, Session, to_json};

/// About what a scramble takes for each cell and for itself: as JSON here, and as text and lists in JavaScript.
const BYTES_PER_CELL: u64 = 64;
const BYTES_PER_SCRAMBLE: u64 = 512;

#[derive(Serialize)]
struct Dealt {
    #[serde(flatten)]
    description: Description,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<u64>,
}

pub(crate) fn scramble(session: &Session) -> Result<String, Refusal> {
    let scrambles = session.scrambles()?;
    let bytes_each = BYTES_PER_SCRAMBLE + BYTES_PER_CELL * scrambles.goal().size().area() as u64;
    let room = (session.solver().memory_limit() / bytes_each).max(1);
    let too_many = || Refusal::other(Culprit::Limit, format_args!("the memory has room for {room} such boards"));
    if scrambles.most() > Some(room) {
        return Err(too_many());
    }
    let mut dealt = Vec::new();
    for drawn in scrambles {
        let drawn = drawn?;
        // A pack with no upper end cannot tell its length beforehand.
        if dealt.len() as u64 == room {
            return Err(too_many());
        }
        dealt.push(Dealt { description: Description::new(&drawn.board, &drawn.goal), distance: drawn.distance });
    }
    Ok(to_json(&dealt))
}
