//! A work unit or a result is refused, or it reads back as itself. Merging a result never panics.
#![no_main]

use libfuzzer_sys::fuzz_target;
use taquin_engine::proof::{Proof, Unit, UnitResult};
use taquin_fuzz::with_and_without_checksum;
use taquin_text::Setup;

const BOARD: &str = "7 8 0/6 5 4/1 2 3";
const CHECKPOINT: &str = include_str!("../../crates/taquin/tests/solver/formats/checkpoint-1.json");

fuzz_target!(|text: &str| {
    for text in with_and_without_checksum(text) {
        if let Ok(written) = Unit::from_json(&text).map(|unit| unit.to_json()) {
            assert_eq!(Unit::from_json(&written).unwrap().to_json(), written);
        }
        if let Ok(result) = UnitResult::from_json(&text) {
            assert_eq!(UnitResult::from_json(&result.to_json()).unwrap().to_json(), result.to_json());
            let mut proof = Proof::from_json(&Setup::new().parse(BOARD).unwrap(), CHECKPOINT).unwrap();
            proof.take_units(2);
            let _ = proof.merge(&result);
        }
    }
});
