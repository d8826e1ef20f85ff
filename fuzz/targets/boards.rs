//! Any bytes give boards or short errors, and every board reads back from its written form.
#![no_main]

use libfuzzer_sys::fuzz_target;
use taquin_model::Board;
use taquin_text::Setup;

const MAX_MESSAGE_BYTES: usize = 500;

/// The input's length chooses the options, so that any board file can be a seed.
fn setup(choice: usize) -> Setup {
    let setup = Setup::new();
    match choice % 12 {
        0 => setup.pairs(true),
        1 => setup.blank("9"),
        2 => setup.blank("none"),
        3 => setup.size("3x2".parse().unwrap()),
        4 => setup.read_goal("1 1/2 0").unwrap(),
        5 => setup.read_goal("1 2 3/? ? ?/= ? ?").unwrap(),
        _ => setup,
    }
}

fuzz_target!(|bytes: &[u8]| {
    let setup = setup(bytes.len());
    let found: Vec<_> = setup.read(bytes).collect();
    assert!(!found.is_empty(), "the input got no answer");
    for entry in found {
        let checked = entry.and_then(|entry| {
            assert_eq!(entry.board.to_string().parse::<Board>().as_ref(), Ok(&entry.board));
            setup.check(&entry)
        });
        if let Err(error) = checked {
            assert!(
                (1..=bytes.len() + 1).contains(&error.line) && error.to_string().len() < MAX_MESSAGE_BYTES,
                "{error}"
            );
        }
    }
    let _ = setup.read_goal(&String::from_utf8_lossy(bytes));
});
