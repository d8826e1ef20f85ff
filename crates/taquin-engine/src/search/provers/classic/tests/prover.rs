//! The whole prover, with its own choice of tables and plans.

use taquin_core::store::Store;

use super::*;
use crate::limits::Event;
use crate::search::{Turn, provers};
use crate::tables::Tables;

/// Runs a prover alone. Returns the optimal length, whether it searched from both ends, and whether it leapt from
/// one end and from both.
fn prove(context: &mut Context, strategy: &Strategy) -> (u64, bool, [bool; 2]) {
    let mut prover = start(context, strategy, None, provers::without_tables).unwrap();
    let (mut was_split, mut leapt) = (false, [false; 2]);
    while !context.is_optimal() {
        assert!(prover.advance(context, 1 << 16) == Turn::More || context.is_optimal());
        let bound = prover.outlook().map_or(0, |outlook| outlook.bound);
        let is_split = prover.unfinished(bound).is_some_and(|work| work.split.is_some());
        was_split |= is_split;
        leapt[usize::from(is_split)] |= bound > context.lower_bound();
    }
    (context.lower_bound(), was_split, leapt)
}

#[test]
fn whatever_solution_is_known_the_optimum_is_that_of_the_one_ended_search() {
    let goal = goal_with("5x4", 0, 19);
    let tables = Arc::new(Tables::new(None, Threads::new(1), 12 << 20));
    let context = |puzzle: &Puzzle| {
        Context::new(puzzle.clone(), crate::limits::Budget::unlimited(), Threads::new(1), tables.clone())
    };
    let one_ended =
        Strategy { algorithm: Algorithm::IdaStar, heuristic: Some(Heuristic::Patterns), ..Strategy::default() };
    let mut leaps = [false; 2];
    let is_worth_a_split = |puzzle: &Puzzle| {
        let mut context = context(puzzle);
        let mut prover = start(&context, &one_ended, None, provers::without_tables).unwrap();
        while context.counts.generated < 30_000_000 && prover.advance(&mut context, 1 << 16) == Turn::More {}
        context.is_optimal() && context.counts.generated > 8_000_000
    };
    for puzzle in (0..).map(|seed| walk(&goal, 140, seed)).filter(is_worth_a_split).take(3) {
        let mut first = context(&puzzle);
        let (optimum, was_split, _) = prove(&mut first, &one_ended);
        assert!(!was_split, "a named algorithm is followed to the letter");
        let step = puzzle.start().legal_moves().next().unwrap();
        for (detours, has_tables) in [(0, true), (1, true), (2, true), (1, false)] {
            let mut context = context(&puzzle);
            if !has_tables {
                // Those for the start do not pay at first, so the search stays one-ended for longer.
                context.tables = Arc::new(Tables::new(None, Threads::new(1), 12 << 20));
            }
            context.offer([&[step, step.reversed().unwrap()].repeat(detours), first.best().unwrap().moves()].concat());
            let (length, _, leapt) = prove(&mut context, &Strategy::default());
            assert_eq!(length, optimum, "{}", puzzle.start());
            leaps = [leaps[0] | leapt[0], leaps[1] | leapt[1]];
        }
    }
    assert_eq!(leaps, [true; 2]);
}

/// Gives every pattern table as zeros, with the checksum of those.
struct Nonsense;

impl Store for Nonsense {
    fn contains(&self, _: &str) -> bool {
        true
    }

    fn open(&self, name: &str) -> std::io::Result<Box<dyn std::io::Read + '_>> {
        let len = name.starts_with("pattern-4x4-5tiles").then_some(874_080usize.div_ceil(120 * 64) * 8 * 120);
        let zeros = vec![0; len.ok_or(std::io::ErrorKind::NotFound)?];
        Ok(Box::new(std::io::Cursor::new(Tables::file_of(name, &zeros))))
    }

    fn save(&self, _: &str, _: &[&[u8]]) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_table_of_nonsense_gets_a_warning_and_proves_nothing() {
    let puzzle = walk(&goal_with("4x4", 0, 0), 44, 1);
    let mut context = Context::for_test(puzzle.clone());
    context.tables = Arc::new(Tables::new(Some(Arc::new(Nonsense)), Threads::new(1), 1 << 30));
    let warnings = Arc::new(Mutex::new(0));
    let count = warnings.clone();
    context.budget.observer =
        Some(Arc::new(move |event| *lock(&count) += u32::from(matches!(event, Event::Warning(_)))));
    let patterns = Some(vec![vec![2, 3, 4, 5, 6], vec![7, 8, 11, 12, 16], vec![9, 10, 13, 14, 15]]);
    let strategy = Strategy { heuristic: Some(Heuristic::Patterns), patterns, ..Strategy::default() };
    let turn = start(&context, &strategy, None, provers::without_tables).unwrap().advance(&mut context, 1000);
    assert_eq!((turn, context.lower_bound(), *lock(&warnings)), (Turn::Done, 0, 1));
}
