use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use taquin::Direction::{Down, Left, Right, Up};
use taquin::tools::{LabelError, Scrambler, label};
use taquin::{Interrupt, Options, SolveError, Solver, StopReason};

use crate::oracle::*;

fn random_tiles(width: usize, height: usize, count: usize) -> Vec<u16> {
    let mut scrambler = Scrambler::new(&standard(width, height), 9);
    (0..count).flat_map(|_| scrambler.board().tiles().to_vec()).collect()
}

#[test]
fn labels_are_exact_whether_listed_or_searched() {
    let solver = Solver::builder().threads(2).build();
    for rules in every_rule() {
        let prices = dijkstra(&rules);
        let boards = spread(&prices, 40);
        let tiles: Vec<u16> = boards.iter().flat_map(|board| board.tiles().to_vec()).collect();
        // A named method rules the listing out.
        for options in [Options::new(), Options::new().algorithm(taquin::Algorithm::AStar)] {
            let done = AtomicUsize::new(0);
            let labels =
                label(&solver, &rules, &tiles, &options, |count| assert!(done.swap(count, Relaxed) < count)).unwrap();
            assert_eq!(done.into_inner(), boards.len());
            for (index, board) in boards.iter().enumerate() {
                let best = [Up, Down, Left, Right].map(|way| {
                    steps(&rules, board)
                        .iter()
                        .any(|(run, next, paid)| run[0].direction() == way && is_best(&prices, board, next, *paid))
                });
                let found = (labels.distance[index], labels.best[index], labels.proved[index]);
                assert_eq!(found, (prices[board].0 as i64, best, true), "{board} {rules:?}");
            }
        }
    }
}

#[test]
fn searches_with_tables_agree_with_the_listing() {
    let (rules, solver, mut tiles) = (standard(3, 3), Solver::new(), random_tiles(3, 3, 2000));
    tiles.splice(..0, [2, 1, 3, 4, 5, 6, 7, 8, 0]);
    let listed = label(&solver, &rules, &tiles, &Options::new(), |_| {}).unwrap();
    assert_eq!((listed.distance[0], listed.best[0], listed.proved[0]), (-1, [false; 4], true));
    // The listing does not fit in this.
    let searched = label(&Solver::builder().memory(4 << 20).build(), &rules, &tiles, &Options::new(), |_| {}).unwrap();
    assert!(searched == listed);
}

#[test]
fn limits_interrupts_and_bad_boards_show() {
    let (rules, solver, tiles) = (standard(4, 4), Solver::new(), random_tiles(4, 4, 3));
    let limited = label(&solver, &rules, &tiles, &Options::new().node_limit(10), |_| {}).unwrap();
    assert!(limited.proved == [false; 3] && limited.distance.iter().all(|&distance| distance > 30));
    let interrupt = Interrupt::new();
    let stopped = label(&solver, &rules, &tiles, &Options::new().node_limit(10).interrupt(interrupt.clone()), |done| {
        assert_eq!(done, 1);
        interrupt.trigger();
    });
    assert!(matches!(stopped, Err(LabelError::Solve(SolveError::Stopped(StopReason::Interrupt)))));
    for bad in [&tiles[..40], &[&tiles[..32], &[0; 16]].concat()] {
        assert!(matches!(
            label(&solver, &rules, bad, &Options::new(), |_| {}),
            Err(LabelError::Board { index: 2, .. })
        ));
    }
    assert!(label(&solver, &rules, &[], &Options::new(), |_| {}).unwrap().distance.is_empty());
}
