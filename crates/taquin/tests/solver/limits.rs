use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex};

use taquin::{Answer, Event, Interrupt, Status, StopReason, ThreadPool};

use super::*;

fn events(options: Options) -> (Options, Arc<Mutex<Vec<String>>>) {
    let log = Arc::new(Mutex::new(Vec::new()));
    let writer = log.clone();
    let options = options.observer(move |event| match event {
        Event::Building { table, share, .. } if *share == 1.0 => writer.lock().unwrap().push(table.to_string()),
        _ => {}
    });
    (options, log)
}

#[test]
fn a_shallow_board_touches_no_table() {
    let (options, built) = events(Options::new());
    let answer = Solver::new().solve(&parse("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"), &options).unwrap();
    assert_eq!((answer.status, answer.solution.length(), built.lock().unwrap().len()), (Status::Optimal, 1, 0));
}

#[test]
fn tables_are_built_once_for_a_solver() {
    let ((options, built), solver) = (events(Options::new()), small().build());
    for seed in 0..6 {
        assert!(solver.solve(&uniform("4x4", seed), &options).unwrap().is_optimal());
    }
    let built = built.lock().unwrap();
    assert!(
        !built.is_empty() && built.iter().all(|name| built.iter().filter(|other| *other == name).count() == 1),
        "{built:?}"
    );
}

#[test]
fn with_no_memory_for_tables_a_board_is_still_proved() {
    let answer = Solver::builder().memory(0).build().solve(&parse("7 8 0/6 5 4/1 2 3"), &Options::new()).unwrap();
    assert_eq!((answer.status, answer.lower_bound), (Status::Optimal, 26));
}

#[test]
fn a_node_limit_gives_one_answer_whatever_the_clock_and_the_cache() {
    let essence = |answer: Answer| (answer.status, answer.solution, answer.lower_bound, answer.counts);
    for (puzzle, limit) in
        [(hard().0, 200_000), (hard().0, 4_000_000), (uniform("5x4", 1), 300_000), (uniform("6x6", 1), 100_000)]
    {
        let (options, used) =
            (Options::new().node_limit(limit), small().clock(Ticking::by(Duration::from_secs(1))).build());
        used.solve(&uniform("4x4", 99), &Options::new()).unwrap();
        assert_eq!(
            essence(small().build().solve(&puzzle, &options).unwrap()),
            essence(used.solve(&puzzle, &options).unwrap())
        );
    }
}

#[test]
fn each_limit_gives_a_solution_and_a_sound_bound() {
    let ((puzzle, optimum), interrupt) = (hard(), Interrupt::new());
    interrupt.trigger();
    for (options, reason) in [
        (Options::new().time_limit(Duration::ZERO), StopReason::Time),
        (Options::new().time_limit(Duration::from_millis(40)), StopReason::Time),
        (Options::new().node_limit(20_000), StopReason::Nodes),
        (Options::new().interrupt(interrupt), StopReason::Interrupt),
    ] {
        let answer = small().clock(Ticking::by(Duration::from_millis(1))).build().solve(&puzzle, &options).unwrap();
        assert_eq!(answer.status, Status::Bounded(reason));
        assert!((1..=optimum).contains(&answer.lower_bound) && optimum <= answer.solution.cost());
    }
}

#[test]
fn a_known_solution_that_is_too_long_is_beaten() {
    let solver = small().build();
    for seed in 0..40 {
        let puzzle = uniform(["3x3", "4x3"][seed as usize % 2], seed);
        let best = solver.solve(&puzzle, &Options::new()).unwrap().solution;
        let step = puzzle.start().legal_moves().next().unwrap();
        for detours in 0..3 {
            let moves = [[step, step.reversed().unwrap()].repeat(detours), best.moves().to_vec()].concat();
            let answer = solver.solve(&puzzle, &Options::new().known_solution(moves)).unwrap();
            assert_eq!((answer.status, answer.solution.cost()), (Status::Optimal, best.cost()));
        }
    }
}

#[test]
fn a_batch_answers_in_order_and_stops_when_told() {
    let puzzle = |number: u64| (number % 7 != 3).then(|| uniform(["3x3", "4x3", "2x2"][number as usize % 3], number));
    let (alone, mut seen) = (small().build(), Vec::new());
    small().threads(3).build().solve_batch(
        (0..u64::MAX).map(|number| (number, puzzle(number))),
        &Options::new(),
        |number, answer| {
            let expected = puzzle(number).map(|puzzle| alone.solve(&puzzle, &Options::new()).unwrap().lower_bound);
            assert_eq!(answer.map(|answer| answer.unwrap().solution.cost()), expected);
            seen.push(number);
            if number == 59 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        },
    );
    assert!(seen.into_iter().eq(0..60));
}

struct OneAtATime(Arc<AtomicUsize>);

impl ThreadPool for OneAtATime {
    fn broadcast(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        self.0.fetch_add(1, Ordering::Relaxed);
        (0..count).rev().for_each(job);
    }
}

#[test]
fn a_pool_may_run_its_jobs_one_after_another() {
    let ((puzzle, optimum), calls) = (hard(), Arc::new(AtomicUsize::new(0)));
    let answer =
        small().threads(4).thread_pool(OneAtATime(calls.clone())).build().solve(&puzzle, &Options::new()).unwrap();
    assert_eq!((answer.status, answer.lower_bound), (Status::Optimal, optimum));
    assert!(calls.load(Ordering::Relaxed) > 0);
}

#[test]
fn a_shortening_that_the_memory_cuts_short_says_so() {
    let puzzle = uniform("40x40", 0);
    let first = Solver::new().solve(&puzzle, &Options::new().node_limit(1)).unwrap().solution;
    let shortened = Solver::builder().memory(1 << 19).build().shorten(&puzzle, &first, &Options::new().optimal());
    assert_eq!(shortened.unwrap().status, Status::Bounded(StopReason::Memory));
}
