//! Node counts, which researchers compare and which show any change in how the solver searches.

use taquin::{Algorithm, DiskStore, Heuristic, PartitionError, SolveError};

use super::*;

/// Under a node limit and with one thread, nothing rests on the machine. A change that is meant to leave the search
/// alone must keep this count, and one that changes it says so.
#[test]
fn the_signature_of_a_two_ended_proof() {
    let (puzzle, optimum) = two_ended();
    let mut run = small().build().start(&puzzle, &Options::new().node_limit(u64::MAX)).unwrap();
    let mut was_split = false;
    while run.advance() {
        was_split |= run.proof().unwrap().to_json().contains("split");
    }
    let answer = run.finish().unwrap();
    assert_eq!((was_split, answer.lower_bound, answer.counts.generated), (true, optimum, 22_965_079));
}

#[test]
fn a_named_algorithm_on_one_thread_counts_the_same_whatever_the_cache_and_the_clock() {
    let folder = tempfile::tempdir().unwrap();
    let puzzles: Vec<Puzzle> = (0..6).map(|seed| uniform("4x3", seed)).collect();
    let ida = Options::new().algorithm(Algorithm::IdaStar);
    for options in [ida.clone().heuristic(Heuristic::Patterns), ida.partition("aaab/aabb/bbc.".parse().unwrap())] {
        let counts = |tick: u64| {
            let solver = small().store(DiskStore::new(folder.path())).clock(Ticking::by(Duration::from_millis(tick)));
            let solver = solver.build();
            let answers = solver.solve_many(puzzles.clone(), &options);
            solver.build_tables(&puzzles[0], &options).unwrap();
            Vec::from_iter(answers.into_iter().map(|answer| answer.unwrap().counts))
        };
        assert_eq!(counts(0), counts(100));
    }
}

#[test]
fn a_partition_is_built_ahead_or_refused_with_the_memory_that_it_needs() {
    let (puzzle, folder) = (uniform("4x4", 0), tempfile::tempdir().unwrap());
    let store = DiskStore::new(folder.path());
    let build = |partition: &str| {
        small()
            .store(store.clone())
            .build()
            .build_tables(&puzzle, &Options::new().partition(partition.parse().unwrap()))
    };
    build("aaab/aabb/cbbc/ccc.").unwrap();
    let patterns = store.list().unwrap().into_iter().filter(|table| table.name.starts_with("pattern"));
    assert_eq!(patterns.map(|table| table.name.contains("5tiles")).collect::<Vec<_>>(), [true; 3]);
    let needed = |partition| match build(partition) {
        Err(SolveError::Partition(PartitionError::OutOfMemory { needed, .. })) => needed,
        Err(SolveError::Partition(PartitionError::TooLarge { needed, .. })) => needed,
        other => panic!("{other:?}"),
    };
    // Eight tiles have 16!/8! placements, at a bit each, and nine have 16!/7!, at a byte each.
    assert!((518_918_400 / 8..1 << 30).contains(&needed("aaaa/aaaa/bbbb/bbb.")));
    assert_eq!(needed("aaaa/aaaa/abbb/bbb."), 4_151_347_200);
}
