use std::fs;

use taquin::work::{FormatError, Proof};
use taquin::{Algorithm, SolveError, Status};

use super::*;

#[test]
fn a_proof_goes_on_from_its_checkpoint_with_any_number_of_threads() {
    let ((puzzle, optimum), folder) = (hard(), tempfile::tempdir().unwrap());
    let options = Options::new().node_limit(150_000).checkpoint(folder.path().join("proof"));
    let mut bounds = Vec::new();
    let answer = loop {
        let answer = small().threads(1 + bounds.len() % 3).build().solve(&puzzle, &options).unwrap();
        bounds.push(answer.lower_bound);
        assert!(bounds.is_sorted() && bounds.len() < 500, "{bounds:?}");
        if answer.is_optimal() {
            break answer;
        }
    };
    assert!(bounds.len() > 2 && answer.solution.cost() == optimum);
    let again = small().build().solve(&puzzle, &options.node_limit(1)).unwrap();
    assert_eq!((again.status, again.solution), (Status::Optimal, answer.solution));
}

#[test]
fn a_run_that_never_finishes_has_saved_within_the_minute() {
    let ((puzzle, _), folder) = (hard(), tempfile::tempdir().unwrap());
    let path = folder.path().join("proof");
    let solver = small().clock(Ticking::by(Duration::from_secs(2))).build();
    let mut run = solver.start(&puzzle, &Options::new().node_limit(u64::MAX).checkpoint(&path)).unwrap();
    let first_bound = run.progress().lower_bound;
    while run.progress().lower_bound == first_bound {
        assert!(run.advance());
    }
    let raised_at = run.progress().elapsed;
    while run.progress().elapsed < raised_at + Duration::from_secs(60) && run.advance() {}
    drop(run);
    assert!(Proof::from_json(&puzzle, &fs::read_to_string(path).unwrap()).unwrap().lower_bound() > first_bound);
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left_alone() {
    let ((puzzle, _), folder) = (hard(), tempfile::tempdir().unwrap());
    let path = folder.path().join("proof");
    let options = Options::new().node_limit(100_000).checkpoint(&path);
    let bound = small().build().solve(&puzzle, &options).unwrap().lower_bound;
    let sound = fs::read_to_string(&path).unwrap();
    let raised = sound.replace(&format!("\"bound\":{bound}"), &format!("\"bound\":{}", bound + 2));
    for (text, puzzle, cause) in [
        (raised.as_str(), &puzzle, "checksum"),
        (&sound[..sound.len() / 2], &puzzle, "damaged"),
        ("", &puzzle, "damaged"),
        (&sound.replace("\"version\":2", "\"version\":7"), &puzzle, "version 7"),
        (&sound, &uniform("4x4", 1234), "another puzzle"),
        (&sound, &puzzle.clone().with_costs(vec![2; 15]).unwrap(), "another puzzle"),
    ] {
        fs::write(&path, text).unwrap();
        let refusal = small().build().solve(puzzle, &options);
        assert!(
            matches!(&refusal, Err(SolveError::Checkpoint(error)) if error.to_string().contains(cause)),
            "{refusal:?}"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn other_rules_keep_their_solution_and_bound() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle = parse("0 5 2/4 0 7/6 3 1 -> 1 2 3/4 5 6/7 0 0").with_costs(vec![3, 0, 1, 4, 1, 5, 9]).unwrap();
    let options = Options::new().checkpoint(folder.path().join("proof"));
    let first = small().build().solve(&puzzle, &options).unwrap();
    let second = small().build().solve(&puzzle, &options.node_limit(1)).unwrap();
    assert_eq!((second.status, second.solution), (Status::Optimal, first.solution));
}

#[test]
fn a_two_ended_iteration_goes_on_from_its_checkpoint() {
    let ((puzzle, optimum), folder) = (two_ended(), tempfile::tempdir().unwrap());
    let (path, solver) = (folder.path().join("proof"), small().threads(2).build());
    let (options, mut splits) = (Options::new().node_limit(3_000_000).checkpoint(&path), 0);
    let answers = std::iter::repeat_with(|| solver.solve(&puzzle, &options).unwrap()).take(200);
    let mut answers = answers.inspect(|_| splits += usize::from(fs::read_to_string(&path).unwrap().contains("split")));
    assert_eq!(answers.find(taquin::Answer::is_optimal).unwrap().solution.cost(), optimum);
    assert!(splits > 0);
}

#[test]
fn walls_and_a_partial_goal_are_part_of_the_saved_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let options = Options::new().checkpoint(folder.path().join("proof"));
    let puzzle = parse("1 6 8/4 5 2/= 3 0 -> 1 2 3/? ? ?/= ? ?");
    let first = small().build().solve(&puzzle, &options).unwrap();
    let second = small().build().solve(&puzzle, &options.clone().node_limit(1)).unwrap();
    assert_eq!((second.status, second.solution), (Status::Optimal, first.solution));
    let other = small().build().solve(&parse("1 6 8/4 5 2/= 3 0 -> 1 2 3/? ? ?/= ? 0"), &options);
    assert!(matches!(other, Err(SolveError::Checkpoint(error)) if matches!(error.source, FormatError::OtherPuzzle)));
}

const FARTHEST: &str = "8 6 7/2 5 4/3 0 1";

#[test]
fn whatever_algorithm_wrote_a_checkpoint_a_proof_finishes_it() {
    let names = ["auto", "bfs", "dfs", "iddfs", "bidirectional", "dijkstra", "astar", "ida", "greedy", "beam"];
    let named = names.map(|name| Options::new().algorithm(name.parse().unwrap()));
    let (puzzle, solver) = (parse(FARTHEST), small().build());
    for method in named.into_iter().chain([Options::new().weight(1.5)]) {
        for nodes in [100, 3000, 30_000] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("proof");
            solver.solve(&puzzle, &method.clone().node_limit(nodes).checkpoint(&path)).unwrap();
            let answer = solver.solve(&puzzle, &Options::new().checkpoint(&path)).unwrap();
            assert_eq!((answer.status, answer.lower_bound), (Status::Optimal, 31), "{method:?}");
        }
    }
}

#[test]
fn a_released_checkpoint_with_a_bound_of_the_wrong_parity_opens() {
    let proof = Proof::from_json(&parse(FARTHEST), include_str!("formats/checkpoint-2-wrong-parity.json")).unwrap();
    assert_eq!((proof.lower_bound(), proof.best().unwrap().length()), (25, 31));
}

#[test]
fn a_named_algorithm_leaves_the_open_iteration_as_it_was() {
    let ((puzzle, _), folder) = (two_ended(), tempfile::tempdir().unwrap());
    let path = folder.path().join("proof");
    let open =
        || serde_json::from_slice::<serde_json::Value>(&fs::read(&path).unwrap()).unwrap()["content"]["open"].take();
    let mut stops = (0..10).map(|_| {
        small().build().solve(&puzzle, &Options::new().node_limit(4_000_000).checkpoint(&path)).unwrap();
        open()
    });
    let before = stops.find(|open| open["prefixes"].as_array().is_some_and(|all| all.len() > 1)).unwrap();
    for algorithm in [Algorithm::Greedy, Algorithm::IdaStar] {
        small().build().solve(&puzzle, &Options::new().algorithm(algorithm).node_limit(100).checkpoint(&path)).unwrap();
        assert_eq!(open(), before);
    }
}

#[test]
fn a_second_run_on_one_checkpoint_is_refused_while_the_first_lasts() {
    let (puzzle, folder) = (parse(FARTHEST), tempfile::tempdir().unwrap());
    let options = Options::new().checkpoint(folder.path().join("proof"));
    let first = small().build().start(&puzzle, &options).unwrap();
    let second = small().build().solve(&puzzle, &options);
    assert!(matches!(second, Err(SolveError::Checkpoint(error)) if matches!(error.source, FormatError::InUse)));
    first.finish().unwrap();
    assert!(small().build().solve(&puzzle, &options).unwrap().is_optimal());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

/// The file is sparse, and far larger than any memory.
#[cfg(unix)]
#[test]
fn a_huge_file_that_is_no_checkpoint_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 40).unwrap();
    let refusal = small().build().solve(&parse(FARTHEST), &Options::new().checkpoint(file.path()));
    assert!(
        matches!(refusal, Err(SolveError::Checkpoint(error)) if matches!(error.source, FormatError::Syntax { .. }))
    );
}

#[test]
fn a_proof_that_is_kept_in_memory_goes_on_too() {
    let ((puzzle, optimum), mut options) = (hard(), Options::new().node_limit(150_000));
    let proofs = std::iter::repeat_with(|| {
        let mut run = small().build().start(&puzzle, &options).unwrap();
        while run.advance() {}
        let proof = run.proof().unwrap();
        options = options.clone().resume(proof.clone());
        proof
    });
    assert_eq!(proofs.take(500).find(Proof::is_complete).unwrap().lower_bound(), optimum);
    assert!(small().build().solve(&parse(FARTHEST), &options).is_err());
}
