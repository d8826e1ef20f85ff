//! A checkpoint is refused, or it can be saved again and split into units.
#![no_main]

use libfuzzer_sys::fuzz_target;
use taquin_engine::proof::{Proof, Unit};
use taquin_fuzz::with_and_without_checksum;
use taquin_text::Setup;

/// The board of the checkpoints that the tests keep, which are the seeds.
const BOARD: &str = "7 8 0/6 5 4/1 2 3";

fuzz_target!(|text: &str| {
    let puzzle = Setup::new().parse(BOARD).unwrap();
    for text in with_and_without_checksum(text) {
        let Ok(mut proof) = Proof::from_json(&puzzle, &text) else { continue };
        assert_eq!(Proof::from_json(&puzzle, &proof.to_json()).unwrap().lower_bound(), proof.lower_bound());
        for unit in proof.take_units(4) {
            assert_eq!(Unit::from_json(&unit.to_json()).unwrap().bound(), unit.bound());
        }
    }
});
