//! The board reader and the move notations.

mod boards;
mod data;
mod forms;
mod moves;
mod round_trips;
mod streams;

use std::io::Read;

use taquin_core::Fault;
use taquin_model::Board;
use taquin_text::{Dialect, Entry, Setup};

/// Each board as `#ID BOARD -> GOAL`, with only the parts that it has, or else `line: message`.
fn read_with(setup: &Setup, source: impl Read) -> Vec<String> {
    let show = |entry: Entry| match setup.check(&entry) {
        Err(error) if !error.is_unsolvable() => Err(error),
        _ => {
            let id = entry.id.map_or(String::new(), |id| format!("#{id} "));
            Ok(format!("{id}{}{}", entry.board, entry.goal.map_or(String::new(), |goal| format!(" -> {goal}"))))
        }
    };
    let shown = setup.read(source).map(|entry| entry.and_then(show));
    shown
        .map(|shown| shown.unwrap_or_else(|error| format!("{}: {}", error.line, error.worded(Dialect::Command))))
        .collect()
}

fn read(text: &str) -> Vec<String> {
    read_with(&Setup::new(), text.as_bytes())
}

fn board(text: &str) -> Board {
    Setup::new().read_one(text).unwrap().board
}
