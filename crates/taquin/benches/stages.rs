//! Times solves in stages on uniform boards. Each board gets a new solver, with one thread and no tables.
//!
//! `cargo bench -p taquin --bench stages [-- SIZE METHOD COUNT [METRIC]]`

use std::error::Error;
use std::time::{Duration, Instant};

use taquin::text::Setup;
use taquin::tools::{Scrambler, StagePlan};
use taquin::{Options, Solver};

const USUAL: [[&str; 3]; 4] =
    [["4x4", "rows", "100"], ["4x4", "fringe", "20"], ["5x5", "rows", "20"], ["10x10", "tiles", "10"]];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match &arguments[..] {
        [] => USUAL.iter().try_for_each(|[size, method, count]| time(size, method, count, "single")),
        [size, method, count] => time(size, method, count, "single"),
        [size, method, count, metric] => time(size, method, count, metric),
        _ => Err("expected SIZE METHOD COUNT [METRIC]".into()),
    }
}

fn time(size: &str, method: &str, count: &str, metric: &str) -> Result<(), Box<dyn Error>> {
    let rules = Setup::new().metric(metric.parse()?).solved(size.parse()?)?;
    let (count, mut scrambler) = (count.parse::<u32>()?, Scrambler::new(&rules, 1));
    let (mut total, mut slowest, mut cost, mut unproved) = (Duration::ZERO, Duration::ZERO, 0, 0);
    for _ in 0..count {
        let (puzzle, started) = (rules.starting_from(scrambler.board())?, Instant::now());
        let staged = StagePlan::new(&puzzle, &method.parse()?)?.solve(&Solver::new(), &Options::new())?;
        total += started.elapsed();
        slowest = slowest.max(started.elapsed());
        cost += staged.answer.solution.cost();
        unproved += staged.legs.iter().filter(|leg| !leg.is_optimal).count();
    }
    let (mean, moves) = (total / count.max(1), cost as f64 / f64::from(count));
    println!(
        "{size} by {method}: mean {mean:.1?}, slowest {slowest:.1?}, {moves:.1} moves, {unproved} stages unproved"
    );
    Ok(())
}
