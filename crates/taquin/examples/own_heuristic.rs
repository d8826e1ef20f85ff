//! Checks a heuristic of your own, and compares it with two that are built in.
//!
//! `cargo run --release --example own_heuristic`

use std::error::Error;

use taquin::text::Setup;
use taquin::tools::{Comparison, Distances, Guide, HeuristicCheck, Method, Scrambler, Selection, check_heuristic};
use taquin::{Board, Options, OwnHeuristic, PuzzleError, Solver};

/// Each tile must move once if it is in the wrong row, and once if it is in the wrong column.
fn wrong_lines(board: &Board) -> f64 {
    let width = board.size().width();
    let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
    let misses = |(cell, &tile): (usize, &u16)| {
        let home = usize::from(tile) - 1;
        u32::from(cell / width != home / width) + u32::from(cell % width != home % width)
    };
    tiles.map(misses).sum::<u32>().into()
}

fn main() -> Result<(), Box<dyn Error>> {
    let (solver, options, rules) = (Solver::new(), Options::new(), Setup::new().solved("3x3".parse()?)?);
    let mine = OwnHeuristic::new(wrong_lines);
    let check = check_heuristic(&solver, &rules, &mine, HeuristicCheck::DEFAULT_SAMPLE, 0, &options)?;
    println!("{check}\n");

    // A heuristic that passed on every board can prove its answers.
    let guide = Guide::Own(check.proved.unwrap_or(mine));
    let own = Method::parse_with("astar:wrong-lines", |_| Ok::<_, PuzzleError>(guide))?;
    let mut comparison = Comparison::new(&["astar:hamming".parse()?, own, "astar:manhattan".parse()?]);
    let pack = Selection::pack(10, "10,20".parse::<Distances>()?);
    for level in Scrambler::new(&rules, 1).series(&solver, pack, &options)? {
        comparison.run(&solver, &rules.starting_from(level?.board)?, &options, |_, _| {})?;
    }
    print!("{}", comparison.table());
    Ok(())
}
