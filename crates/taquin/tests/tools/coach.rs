use std::collections::BTreeSet;

use taquin::text::{Notation, Setup, read_moves};
use taquin::tools::{Analysis, Coach, Scrambler};
use taquin::{Board, Metric, Move, Options, Puzzle, Solver, Status};

use crate::oracle::*;

/// The board after some moves, and their cost.
fn played(puzzle: &Puzzle, start: &Board, moves: &[Move]) -> (Board, u64) {
    let mut board = start.clone();
    let tiles: Vec<_> = moves.iter().map(|&step| board.slide(step).unwrap()).collect();
    let cost = match puzzle.costs() {
        Some(costs) => tiles.iter().map(|&tile| u64::from(costs[tile as usize - 1])).sum(),
        None => puzzle.metric().count(moves.iter().map(|step| step.direction())),
    };
    (board, cost)
}

#[track_caller]
fn assert_true_detours(puzzle: &Puzzle, moves: &[Move], analysis: &Analysis) {
    let mut done = 0;
    for detour in &analysis.detours {
        assert!(done < detour.from && detour.from <= detour.to, "{detour:?}");
        assert_eq!(detour.board, played(puzzle, puzzle.start(), &moves[..detour.from - 1]).0);
        let (end, cost) = played(puzzle, &detour.board, &moves[detour.from - 1..detour.to]);
        assert!(detour.lost > 0);
        assert_eq!(played(puzzle, &detour.board, &detour.better), (end, cost - detour.lost), "{detour:?}");
        done = detour.to;
    }
}

/// Each loss is what the true distances say, and so is its better way.
#[track_caller]
fn assert_true_losses(puzzle: &Puzzle, moves: &[Move], analysis: &Analysis, distance: impl Fn(&Board) -> u64) {
    let mut covered = BTreeSet::new();
    for loss in &analysis.losses {
        assert!((loss.from..=loss.to).all(|place| covered.insert(place)), "{:?}", analysis.losses);
        assert_eq!(loss.board, played(puzzle, puzzle.start(), &moves[..loss.from - 1]).0);
        let (end, cost) = played(puzzle, &loss.board, &moves[loss.from - 1..loss.to]);
        let (other_end, other_cost) = played(puzzle, &loss.board, &loss.better);
        match loss.rejoins {
            true => assert_eq!((other_end, other_cost + loss.lost), (end, cost)),
            false => {
                assert!(puzzle.is_goal(&other_end) && other_cost == distance(&loss.board));
                assert_eq!(other_cost + loss.lost, cost + distance(&end), "{loss:?}");
            }
        }
    }
    assert!(analysis.losses.len() <= 5 && analysis.losses.is_sorted_by(|a, b| a.lost >= b.lost));
    assert_eq!(analysis.losses.is_empty(), analysis.mistakes.iter().all(|mistake| mistake.lost == 0));
}

fn random(side: usize, seed: u64) -> Puzzle {
    let rules = standard(side, side);
    rules.starting_from(Scrambler::new(&rules, seed).board()).unwrap()
}

#[test]
fn hints_and_all_solutions_are_exact_under_every_rule() {
    let (solver, options) = (Solver::new(), Options::new());
    for rules in every_rule() {
        let prices = dijkstra(&rules);
        for board in spread(&prices, 12).into_iter().chain([rules.completed_goal()]) {
            let puzzle = rules.starting_from(board.clone()).unwrap();
            let wanted = optimal_solutions(&puzzle, &prices, &board);
            let all = Coach::new(&solver, &puzzle).all_solutions(wanted.len(), &options).unwrap();
            assert_eq!((&all.solutions, all.complete), (&wanted, true), "{puzzle:?}");
            let capped = Coach::new(&solver, &puzzle).all_solutions(wanted.len() - 1, &options).unwrap();
            assert_eq!((capped.solutions.len(), capped.complete), (wanted.len() - 1, false));
            let hint = Coach::new(&solver, &puzzle).hint(&board, &options).unwrap();
            let firsts: BTreeSet<Move> = wanted.iter().filter_map(|moves| moves.first().copied()).collect();
            assert_eq!((hint.best.into_iter().collect::<BTreeSet<_>>(), hint.complete), (firsts, true), "{puzzle:?}");
        }
    }
}

#[test]
fn analysis_names_exactly_the_moves_that_lead_away() {
    let solver = Solver::new();
    for rules in every_rule() {
        let (prices, mut scrambler) = (dijkstra(&rules), Scrambler::new(&rules, 2));
        for round in 0..8 {
            let puzzle = rules.starting_from(scrambler.board()).unwrap();
            let (mut board, mut moves, mut wanted) = (puzzle.start().clone(), Vec::<Move>::new(), Vec::new());
            for turn in 0..2 * round {
                let mut choices = steps(&puzzle, &board);
                let last = moves.last().map(|step| step.direction()).filter(|_| puzzle.metric() == Metric::Multi);
                choices.retain(|(run, ..)| Some(run[0].direction()) != last);
                let (run, next, paid) = choices.swap_remove((turn * turn / 3 + round) % choices.len());
                if !is_best(&prices, &board, &next, paid) {
                    wanted.push((moves.len() + 1, prices[&next].0 + paid.0 - prices[&board].0));
                }
                moves.extend(run);
                board = next;
            }
            let analysis = Coach::new(&solver, &puzzle).analyze(&moves, &Options::new()).unwrap();
            let found: Vec<_> = analysis.mistakes.iter().map(|mistake| (mistake.number, mistake.lost)).collect();
            assert_eq!((found, analysis.complete), (wanted, true), "{puzzle:?} {moves:?}");
            assert_eq!(analysis.best.cost(), prices[puzzle.start()].0);
            assert_true_detours(&puzzle, &moves, &analysis);
            assert_true_losses(&puzzle, &moves, &analysis, |board| prices[board].0);
        }
    }
}

#[test]
fn a_poor_plan_is_blamed_on_the_few_moves_that_chose_it() {
    // Played row by row, with no waste within a row.
    let (puzzle, solver) = (Setup::new().parse("1 2 3 4/10 11 5 8/12 15 0 14/7 13 6 9").unwrap(), Solver::new());
    let text = "URRDLURDDLLURRDLLUURDLULDRURRDLLURRDLLURDLULDRRULDLU";
    let moves = read_moves(puzzle.start(), text, Notation::Tiles, puzzle.metric()).unwrap();
    let analysis = Coach::new(&solver, &puzzle).analyze(&moves, &Options::new()).unwrap();
    let solve = |board: &Board| solver.solve(&puzzle.starting_from(board.clone()).unwrap(), &Options::new()).unwrap();
    assert_true_losses(&puzzle, &moves, &analysis, |board| solve(board).solution.cost());
    assert!(analysis.losses.iter().all(|loss| loss.to - loss.from < 16));
    assert_eq!(analysis.losses.iter().map(|loss| loss.lost).sum::<u64>(), analysis.cost - analysis.best.cost());
}

#[test]
fn following_a_hint_needs_no_search() {
    let puzzle = Setup::new().parse("8 6 7/2 5 4/3 0 1").unwrap();
    let (mut coach, mut board) = (Coach::new(&Solver::new(), &puzzle), puzzle.start().clone());
    let mut options = Options::new();
    for left in (1..=31).rev() {
        let hint = coach.quick_hint(&board, &options).unwrap();
        assert_eq!((hint.status, hint.solution.length()), (Status::Optimal, left));
        board.slide(hint.best[0]).unwrap();
        options = Options::new().node_limit(0).observer(|event| panic!("a search began: {event:?}"));
    }
}

#[test]
fn without_a_proof_the_tools_say_so() {
    let rules = standard(6, 6);
    let puzzle = rules.starting_from(Scrambler::new(&rules, 3).board()).unwrap();
    let (mut coach, options) = (Coach::new(&Solver::new(), &puzzle), Options::new().node_limit(2000));
    let hint = coach.hint(puzzle.start(), &options).unwrap();
    assert!(hint.status != Status::Optimal && !hint.complete && hint.best.len() == 1);
    let all = coach.all_solutions(10, &options).unwrap();
    assert!(all.solutions.is_empty() && !all.complete);
    let first = hint.best[0];
    let wasteful = [&[first, first.reversed().unwrap()], hint.solution.moves()].concat();
    let analysis = coach.analyze(&wasteful, &options).unwrap();
    assert!(analysis.solved && !analysis.complete && !analysis.mistakes.is_empty());
    assert!(analysis.best.length() <= hint.solution.length());
}

#[test]
fn on_a_large_board_stretches_take_the_blame() {
    let (puzzle, solver) = (random(6, 5), Solver::new());
    let moves = solver.solve(&puzzle, &Options::new().node_limit(1)).unwrap().solution.moves().to_vec();
    let analysis = Coach::new(&solver, &puzzle).analyze(&moves, &Options::new().node_limit(600_000)).unwrap();
    assert!(analysis.mistakes.iter().all(|mistake| mistake.lost <= 2));
    assert!(analysis.detours.len() > 1);
    assert_true_detours(&puzzle, &moves, &analysis);
    assert!(analysis.best.cost() + analysis.detours.iter().map(|detour| detour.lost).sum::<u64>() <= analysis.cost);
}

#[test]
fn the_detours_of_a_short_solve_add_up_to_its_loss() {
    let puzzle = Setup::new().parse("4 1 3/7 2 6/0 5 8").unwrap();
    // A move and back, and later three times round a square.
    let moves = read_moves(puzzle.start(), "LR DD LU DRULDRULDRUL UL", Notation::Tiles, puzzle.metric()).unwrap();
    let analysis = Coach::new(&Solver::new(), &puzzle).analyze(&moves, &Options::new()).unwrap();
    assert_true_detours(&puzzle, &moves, &analysis);
    assert!(analysis.solved && analysis.detours.len() == 2);
    assert_eq!(analysis.detours.iter().map(|detour| detour.lost).sum::<u64>(), analysis.cost - 6);
}

#[test]
fn an_unproved_line_is_improved_when_the_limits_allow() {
    let puzzle = Setup::new().parse("14 12 0 5/8 13 4 6/11 15 10 7/3 2 9 1").unwrap();
    let (mut coach, mut board) = (Coach::new(&Solver::new(), &puzzle), puzzle.start().clone());
    let hasty = coach.quick_hint(&board, &Options::new().node_limit(1)).unwrap();
    assert!(hasty.solution.length() > 60);
    board.slide(hasty.best[0]).unwrap();
    let patient = coach.quick_hint(&board, &Options::new()).unwrap();
    assert!(patient.status == Status::Optimal && patient.solution.length().abs_diff(60) == 1);
}

#[test]
fn leaving_the_line_costs_at_most_taking_the_moves_back() {
    let (puzzle, none) = (random(8, 1), Options::new().node_limit(0));
    let mut coach = Coach::new(&Solver::new(), &puzzle);
    let mut hint = coach.quick_hint(puzzle.start(), &Options::new().node_limit(300_000)).unwrap();
    for (followed, astray) in [(0, 1), (1, 1), (1, 0), (40, 1), (3, 6)] {
        let line = hint.solution.moves();
        let (mut board, mut last) = (played(&puzzle, &hint.board, &line[..followed]).0, line[followed].reversed());
        for _ in 0..astray {
            last = board.legal_moves().find(|&step| step != line[followed] && step.reversed() != last);
            board.slide(last.unwrap()).unwrap();
        }
        let most = line.len() - followed + astray;
        hint = coach.quick_hint(&board, &none).unwrap();
        assert!(hint.solution.length() <= most, "{followed} on the line and {astray} off it");
    }
}

#[test]
fn what_belongs_to_the_start_is_not_given_to_other_boards() {
    let (puzzle, folder) = (Setup::new().parse("0 3/2 1").unwrap(), tempfile::tempdir().unwrap());
    let known = Solver::new().solve(&puzzle, &Options::new()).unwrap().solution.moves().to_vec();
    let options = Options::new().known_solution(known.clone()).checkpoint(folder.path().join("proof"));
    let mut coach = Coach::new(&Solver::new(), &puzzle);
    assert!(coach.hint(&board("1 2/0 3"), &options).unwrap().complete);
    assert_eq!(coach.all_solutions(5, &options).unwrap().solutions.len(), 2);
    assert!(coach.analyze(&known[..2], &options).unwrap().complete);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn all_solutions_stop_at_the_memory_limit() {
    // Three tiles that each go three steps, in any order.
    let puzzle = puzzle("1 0 0 0/2 0 0 0/3 0 0 0", "0 0 0 1/0 0 0 2/0 0 0 3");
    let all =
        |memory| Coach::new(&Solver::builder().memory(memory).build(), &puzzle).all_solutions(10_000, &Options::new());
    let (roomy, cramped) = (all(1 << 30).unwrap(), all(200_000).unwrap());
    assert_eq!((roomy.solutions.len(), roomy.complete), (1680, true));
    assert!((1..1680).contains(&cramped.solutions.len()) && !cramped.complete);
}
