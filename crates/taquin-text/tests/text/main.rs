//! The board reader and the move notations.

mod boards;
mod data;
mod forms;
mod moves;
mod round_trips;
mod strays;
mod streams;

use std::io::Read;

use proptest::test_runner::{Config, RngSeed};
use taquin_core::Fault;
use taquin_model::Board;
use taquin_text::{Dialect, Entry, Note, Setup};

const A: &str = "2 5 3/1 0 6/4 7 8";
const B: &str = "1 2 3/4 5 6/0 7 8";
const SNAIL: &str = "1 2 3/8 0 4/7 6 5";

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

/// Checks every case, so that a failure shows all that are wrong. A wanted error is the start of its message.
#[track_caller]
fn check(setup: &Setup, cases: &[(&str, &[&str])]) {
    let fits = |found: &String, wanted: &&str| found == wanted || wanted.contains(": ") && found.starts_with(wanted);
    let wrong = cases.iter().filter_map(|(text, wanted)| {
        let found = read_with(setup, text.as_bytes());
        let is_right =
            found.len() == wanted.len() && found.iter().zip(*wanted).all(|(found, wanted)| fits(found, wanted));
        (!is_right).then(|| format!("{text:?} gave {found:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "\n{wrong}");
}

#[track_caller]
fn all_give(wanted: &[&str], texts: &[&str]) {
    check(&Setup::new(), &texts.iter().map(|text| (*text, wanted)).collect::<Vec<_>>());
}

fn warnings(setup: &Setup, text: &str) -> Vec<Note> {
    setup.read_text(text).flat_map(|entry| entry.unwrap().warnings).map(|warning| warning.note).collect()
}

fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(cases) }
}
