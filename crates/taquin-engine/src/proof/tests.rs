//! Work that is wrong although its checksum is right.

use std::sync::Arc;

use taquin_model::{Direction, Puzzle};

use super::{Proof, Unit, UnitResult};
use crate::search::Counts;
use crate::search::provers::work::{End, OpenWork, Reach, Split, Subtree};

/// Its blank goes from the top right corner to the bottom right one, in 26 moves.
fn puzzle() -> Puzzle {
    Puzzle::new("7 8 0/6 5 4/1 2 3".parse().unwrap(), &Default::default()).unwrap()
}

fn subtree(end: End, letters: &str) -> Subtree {
    Subtree::along(end, letters.chars().filter_map(Direction::from_letter).collect())
}

fn split() -> Split {
    let pair = |first| [vec![first, 0b0_1111_0000], vec![first, 0b0_1111_0000]];
    Split { partitions: [pair(0b1_0000_1011), pair(0b0_0000_1111)], depth: 12, limit: 24 }
}

fn unit(split: Option<Split>, subtrees: Vec<Subtree>) -> Unit {
    Unit { puzzle: puzzle(), bound: 24, work: OpenWork { split: split.map(Arc::new), reach: None, subtrees } }
}

#[test]
fn a_unit_that_could_not_have_been_dealt_is_refused() {
    let sound = unit(Some(split()), vec![subtree(End::Start, "UR"), subtree(End::Goal, "DR")]);
    assert_eq!(Unit::from_json(&sound.to_json()).unwrap(), sound);
    let with_pattern = |pattern| {
        let mut split = split();
        split.partitions[1][0][0] = pattern;
        unit(Some(split), Vec::new())
    };
    for (unit, cause) in [
        (unit(None, vec![subtree(End::Start, "UUU")]), "cannot be made"),
        (unit(Some(split()), vec![subtree(End::Goal, "U")]), "cannot be made"),
        (unit(None, vec![subtree(End::Goal, "")]), "without a split"),
        (Unit { bound: 25, ..sound.clone() }, "no solution has the length"),
        (Unit { bound: u64::MAX - 1, ..sound.clone() }, "no solution has the length"),
        (unit(Some(Split { depth: 25, ..split() }), Vec::new()), "its split"),
        (unit(Some(Split { limit: 48, ..split() }), Vec::new()), "its split"),
        (with_pattern(0b0111), "its split"),
        (with_pattern(0b1_1111), "its split"),
        (with_pattern(0b1111 | 1 << 63), "its split"),
    ] {
        assert!(Unit::from_json(&unit.to_json()).unwrap_err().to_string().contains(cause), "{unit:?}");
    }
}

#[test]
fn a_result_may_leave_only_parts_of_its_unit() {
    let result = |unfinished, advice: Option<Split>| UnitResult {
        unit: unit(None, vec![subtree(End::Start, "U")]),
        unfinished: vec![subtree(End::Start, unfinished)],
        advice: advice.map(Arc::new),
        beyond: None,
        solution: None,
        counts: Counts::default(),
    };
    assert!(UnitResult::from_json(&result("UR", Some(split())).to_json()).is_ok());
    for result in
        [result("R", None), result("", None), result("UL", None), result("U", Some(Split { depth: 27, ..split() }))]
    {
        assert!(UnitResult::from_json(&result.to_json()).is_err(), "{result:?}");
        assert!(Proof::new(&puzzle()).unwrap().merge(&result).is_err());
    }
}

#[test]
fn a_result_under_another_split_does_not_count() {
    let mut proof = Proof::new(&puzzle()).unwrap();
    let (bound, dealt) = (proof.lower_bound(), proof.take_units(1).remove(0));
    let split = Some(Arc::new(Split { depth: 1, limit: 1, ..split() }));
    let other = Unit { work: OpenWork { split, ..dealt.work.clone() }, ..dealt.clone() };
    for (unit, expected) in [(other, bound), (dealt, bound + 2)] {
        let (unfinished, counts) = (Vec::new(), Counts::default());
        proof.merge(&UnitResult { unit, unfinished, advice: None, beyond: None, solution: None, counts }).unwrap();
        assert_eq!(proof.lower_bound(), expected);
    }
}

#[test]
fn a_reach_or_a_prefix_that_does_not_suit_the_rules_is_refused() {
    let two_blanks = Puzzle::new("5 0 3/0 1 2/6 7 4".parse().unwrap(), &Default::default()).unwrap();
    let priced = puzzle().with_costs((1..=8).collect()).unwrap();
    let unit = |puzzle: &Puzzle, limit, letters, blanks: &[u16]| {
        let subtrees = vec![Subtree { blanks: blanks.to_vec(), ..subtree(End::Start, letters) }];
        let work = OpenWork { split: None, reach: Some(Reach::up_to(limit)), subtrees };
        Unit { puzzle: puzzle.clone(), bound: 24, work }
    };
    for sound in [unit(&two_blanks, 24, "UL", &[1, 4]), unit(&priced, 30, "UR", &[])] {
        assert_eq!(Unit::from_json(&sound.to_json()).unwrap(), sound);
    }
    for (unit, cause) in [
        (unit(&puzzle(), 24, "U", &[]), "its reach"),
        (unit(&two_blanks, 25, "U", &[1]), "its reach"),
        (unit(&priced, 23, "U", &[]), "its reach"),
        (unit(&priced, u64::MAX, "U", &[]), "its reach"),
        (unit(&priced, 30, "U", &[2]), "cannot be made"),
        (unit(&two_blanks, 24, "U", &[]), "cannot be made"),
        (unit(&two_blanks, 24, "U", &[2]), "cannot be made"),
        (unit(&two_blanks, 24, "U", &[900]), "cannot be made"),
    ] {
        assert!(Unit::from_json(&unit.to_json()).unwrap_err().to_string().contains(cause), "{unit:?}");
    }
}
