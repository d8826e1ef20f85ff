//! Prints the time, nodes a second and peak memory that it takes to prove a file of boards optimal.
//!
//! `cargo bench -p taquin --features host --bench boards -- FILE [GOAL [THREADS [COUNT]]]`
//!
//! Cargo runs this in the crate's folder, so give the file's full path.

use std::error::Error;
use std::fs::{self, File};
use std::ops::ControlFlow;
use std::time::Instant;

use taquin::text::Setup;
use taquin::{Options, Puzzle, SolverBuilder};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let Some(path) = arguments.first() else {
        println!("give a board file, and if you like a goal, a number of threads and a number of boards");
        return Ok(());
    };
    let setup = Setup::new().read_goal(arguments.get(1).map_or("standard", String::as_str))?;
    let mut builder = SolverBuilder::for_this_machine();
    if let Some(threads) = arguments.get(2) {
        builder = builder.threads(threads.parse()?);
    }
    let count = arguments.get(3).map_or(Ok(usize::MAX), |count| count.parse())?;
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for entry in setup.read(File::open(path).map_err(|error| format!("{path}: {error}"))?).take(count) {
        puzzles.push(setup.check(&entry?)?);
    }

    let (boards, started) = (puzzles.len(), Instant::now());
    let (mut nodes, mut cost) = (0, 0);
    let jobs = puzzles.into_iter().map(|puzzle| ((), Some(puzzle)));
    builder.build().solve_batch(jobs, &Options::new().optimal(), |(), answer| {
        let answer = answer.and_then(Result::ok).filter(|answer| answer.is_optimal()).expect("a proof");
        nodes += answer.counts.generated;
        cost += answer.solution.cost();
        ControlFlow::Continue(())
    });
    let seconds = started.elapsed().as_secs_f64();
    println!("boards       {boards}, costing {cost} in all");
    println!("time         {seconds:.3} s, tables included");
    println!("nodes        {nodes}, {:.1} million a second", nodes as f64 / seconds / 1e6);
    println!("peak memory  {}", peak_memory().unwrap_or_else(|| "is measured on Linux only".to_owned()));
    Ok(())
}

fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(format!("{:.0} MB", kibibytes * 1024.0 / 1e6))
}
