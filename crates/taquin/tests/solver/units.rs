use taquin::work::{FormatError, Proof, Unit, UnitResult, WorkError};
use taquin::{Status, StopReason};

use super::*;

/// Searches a unit as another machine would: through JSON both ways.
fn search(solver: &Solver, unit: &Unit, nodes: u64) -> UnitResult {
    let result = solver.search_unit(&Unit::from_json(&unit.to_json()).unwrap(), &Options::new().node_limit(nodes));
    UnitResult::from_json(&result.unwrap().to_json()).unwrap()
}

#[test]
fn units_prove_the_optimum_although_some_are_lost_late_or_doubled() {
    let solver = small().build();
    for seed in 0..24 {
        let puzzle = uniform(["3x3", "4x3", "2x2", "2x5"][seed as usize % 4], seed);
        let (mut proof, mut late, mut turn) = (Proof::new(&puzzle).unwrap(), Vec::new(), seed);
        while !proof.is_complete() {
            let arriving = std::mem::take(&mut late);
            for unit in proof.take_units(1 + turn as usize % 7) {
                let result = search(&solver, &unit, 300);
                turn += 1;
                match turn % 5 {
                    0 => proof.release(&unit),
                    1 => {
                        proof.release(&unit);
                        late.push(result);
                    }
                    _ => (0..2).for_each(|_| proof.merge(&result).unwrap()),
                }
            }
            arriving.iter().for_each(|result| proof.merge(result).unwrap());
            proof = Proof::from_json(&puzzle, &proof.to_json()).unwrap();
        }
        let answer = proof.answer(StopReason::Interrupt, Duration::ZERO);
        let optimum = solver.solve(&puzzle, &Options::new()).unwrap().lower_bound;
        assert_eq!((answer.status, answer.solution.cost()), (Status::Optimal, optimum));
    }
}

#[test]
fn the_bound_waits_for_every_unit() {
    let (solver, mut proof) = (small().build(), Proof::new(&hard().0).unwrap());
    let (bound, units) = (proof.lower_bound(), proof.take_units(9));
    for unit in &units {
        assert_eq!((proof.lower_bound(), proof.take_units(9).len()), (bound, 0));
        proof.merge(&search(&solver, unit, u64::MAX)).unwrap();
    }
    assert_eq!((units.len(), proof.lower_bound()), (9, bound + 2));
}

#[test]
fn a_run_hands_its_proof_over_to_solvers_with_other_tables() {
    let ((puzzle, optimum), solvers) = (hard(), [small().build(), Solver::builder().memory(2 << 20).build()]);
    let mut run = solvers[0].start(&puzzle, &Options::new().node_limit(200_000)).unwrap();
    while run.advance() {}
    let mut proof = run.proof().unwrap();
    while !proof.is_complete() {
        for (unit, solver) in proof.take_units(2).iter().zip(&solvers) {
            proof
                .merge(&solver.search_unit(unit, &Options::new().time_limit(Duration::from_millis(5))).unwrap())
                .unwrap();
        }
    }
    assert_eq!(proof.best().unwrap().cost(), optimum);
}

#[test]
fn foreign_results_and_unsplittable_puzzles_are_refused() {
    let unit = Proof::new(&uniform("3x3", 1)).unwrap().take_units(1).remove(0);
    let foreign = Proof::new(&uniform("3x3", 2)).unwrap().merge(&search(&small().build(), &unit, 100));
    assert!(matches!(foreign, Err(WorkError::Result(FormatError::OtherPuzzle))));
    assert!(Unit::from_json(&unit.to_json().replace("\"version\":2", "\"version\":4")).is_err());
    assert!(Proof::new(&uniform("7x6", 1)).is_err());
}

/// The files are as version 1 wrote them, and must never be written again.
#[test]
fn version_1_still_opens() {
    let puzzle = parse("7 8 0/6 5 4/1 2 3");
    let mut proof = Proof::from_json(&puzzle, include_str!("formats/checkpoint-1.json")).unwrap();
    let unit = Unit::from_json(include_str!("formats/unit-1.json")).unwrap();
    assert_eq!((proof.lower_bound(), unit.bound(), proof.best().unwrap().cost()), (24, 24, 28));
    proof.merge(&UnitResult::from_json(include_str!("formats/result-1.json")).unwrap()).unwrap();
    assert_eq!(proof.lower_bound(), 24);
    proof.merge(&search(&small().build(), &unit, u64::MAX)).unwrap();
    assert_eq!(proof.lower_bound(), 26);
}

#[test]
fn a_proof_turns_two_ended_on_advice_and_solvers_with_too_little_memory_still_help() {
    let (puzzle, optimum) = two_ended();
    let solvers = [small().build(), Solver::builder().memory(5 << 20).build()];
    let (mut proof, mut from_the_goal) = (Proof::new(&puzzle).unwrap(), 0);
    while !proof.is_complete() {
        for (number, unit) in proof.take_units(12).iter().enumerate() {
            let (text, solver) = (unit.to_json(), &solvers[usize::from(number == 5)]);
            from_the_goal += usize::from(text.contains("prefixes_from_goal"));
            let limit = if number == 5 { Options::new().node_limit(20_000) } else { Options::new() };
            let result = solver.search_unit(&Unit::from_json(&text).unwrap(), &limit).unwrap();
            proof.merge(&UnitResult::from_json(&result.to_json()).unwrap()).unwrap();
        }
        proof = Proof::from_json(&puzzle, &proof.to_json()).unwrap();
    }
    assert!(from_the_goal > 0);
    assert_eq!(proof.lower_bound(), optimum);
}

#[test]
fn units_take_walls_and_36_cells() {
    let solver = Solver::builder().memory(100 << 20).build();
    for text in [
        "1 6 8/4 5 2/= 3 0",
        "1 2 3 4 5 6/7 8 9 10 11 12/13 20 14 15 17 18/26 25 27 21 22 23/31 19 0 16 29 24/32 33 34 28 35 30",
    ] {
        let puzzle = parse(text);
        let mut proof = Proof::new(&puzzle).unwrap();
        while !proof.is_complete() {
            for unit in proof.take_units(5) {
                let result = solver.search_unit(&Unit::from_json(&unit.to_json()).unwrap(), &Options::new());
                proof.merge(&result.unwrap()).unwrap();
            }
            proof = Proof::from_json(&puzzle, &proof.to_json()).unwrap();
        }
        let textbook = Options::new().algorithm(taquin::Algorithm::AStar).heuristic(taquin::Heuristic::Manhattan);
        assert_eq!(proof.lower_bound(), solver.solve(&puzzle, &textbook).unwrap().solution.cost());
    }
}

/// The files are as version 2 wrote them, and must never be written again.
#[test]
fn version_2_still_opens() {
    let unit = Unit::from_json(include_str!("formats/unit-2.json")).unwrap();
    let mut proof = Proof::from_json(unit.puzzle(), include_str!("formats/checkpoint-2.json")).unwrap();
    assert!(unit.puzzle().has_walls() && proof.lower_bound() == unit.bound());
    proof.merge(&UnitResult::from_json(include_str!("formats/result-2.json")).unwrap()).unwrap();
    assert_eq!(proof.lower_bound(), unit.bound());
    proof.merge(&search(&small().build(), &unit, u64::MAX)).unwrap();
    assert_eq!(proof.lower_bound(), unit.bound() + 2);
}

/// The files are as version 3 wrote them, and must never be written again. The unit is the last of its iteration.
#[test]
fn version_3_still_opens() {
    let unit = Unit::from_json(include_str!("formats/unit-3.json")).unwrap();
    let mut proof = Proof::from_json(unit.puzzle(), include_str!("formats/checkpoint-3.json")).unwrap();
    assert!(unit.puzzle().blank_count() == 2 && unit.puzzle().costs().is_some());
    proof.merge(&UnitResult::from_json(include_str!("formats/result-3.json")).unwrap()).unwrap();
    assert!(proof.best().is_some() && !proof.is_complete());
    proof.merge(&search(&small().build(), &unit, u64::MAX)).unwrap();
    let dijkstra = small().build().solve(unit.puzzle(), &Options::new().algorithm(taquin::Algorithm::Dijkstra));
    assert_eq!((proof.is_complete(), proof.lower_bound()), (true, dijkstra.unwrap().solution.cost()));
}
