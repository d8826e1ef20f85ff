//! Figures and answers for people to read.

use std::time::Duration;

use indicatif::HumanCount;
use taquin::text::{Notation, write_grid, write_moves};
use taquin::{Algorithm, Answer, Board, FoundBy, Iteration, Metric, Move, Puzzle, Status, StopReason};
use taquin_wire::Case;

pub fn duration(time: Duration) -> String {
    match time.as_secs() {
        0 => format!("{:.1} ms", 1e3 * time.as_secs_f64()),
        1..120 => format!("{:.1} s", time.as_secs_f64()),
        seconds @ 120..7200 => format!("{} min", seconds / 60),
        seconds => format!("{:.1} h", seconds as f64 / 3600.0),
    }
}

/// `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

/// One line of a labelled list.
pub fn field(label: &str, value: impl std::fmt::Display) -> String {
    format!("{label:<8}{value}\n")
}

/// The line that names a board as its record does, if it does.
pub fn id(id: Option<&impl std::fmt::Display>) -> String {
    id.map(|id| field("Id", id.to_string().replace(char::is_control, " "))).unwrap_or_default()
}

/// Whether a result is proved, and if not, why and how far off it may be.
pub fn strength(status: Status, lower_bound: u64) -> String {
    let Status::Bounded(reason) = status else { return "optimal".to_owned() };
    let cause = match reason {
        StopReason::Time => "the time limit was reached",
        StopReason::Nodes => "the node limit was reached",
        StopReason::Memory => "the memory limit was reached",
        StopReason::Interrupt => "interrupted",
        _ => "this method proves no more",
    };
    format!("not proved optimal: no solution is below {} ({cause})", HumanCount(lower_bound))
}

/// A length, and the cost too where that is what counts.
pub fn size_of_solution(puzzle: &Puzzle, length: usize, cost: u64) -> String {
    match (puzzle.metric(), puzzle.costs()) {
        (Metric::Multi, _) => format!("{} ({length} single)", counted(cost as usize, "multi-tile move")),
        (_, Some(_)) => format!("cost {} in {}", HumanCount(cost), counted(length, "move")),
        _ => counted(length, "move"),
    }
}

/// The same, for a board that a tool has answered.
pub fn size_on(case: &Case, length: usize, cost: u64) -> String {
    case.puzzle().map_or_else(|_| counted(length, "move"), |puzzle| size_of_solution(puzzle, length, cost))
}

pub fn answer(puzzle: &Puzzle, answer: &Answer, notation: Notation) -> String {
    let (solution, counts) = (&answer.solution, answer.counts);
    let size = size_of_solution(puzzle, solution.length(), solution.cost());
    let frontier = counts.max_frontier.map(|most| format!(", largest frontier {}", HumanCount(most)));
    let work = format!(
        "{} generated, {} expanded{}, in {}",
        HumanCount(counts.generated),
        HumanCount(counts.expanded),
        frontier.unwrap_or_default(),
        duration(answer.elapsed)
    );
    [
        field("Board", puzzle.start()),
        field("Moves", write_moves(puzzle.start(), solution.moves(), notation)),
        field("Length", format_args!("{size}, {}", strength(answer.status, answer.lower_bound))),
        field("Nodes", work),
        search(answer),
    ]
    .concat()
}

/// What a named algorithm did, and who found the solution if it did not.
fn search(answer: &Answer) -> String {
    let by = match answer.found_by {
        FoundBy::Search(Algorithm::Auto) | FoundBy::Shortener => None,
        FoundBy::Search(algorithm) => Some(algorithm.to_string()),
        FoundBy::Given => Some("the given solution or the checkpoint; no better one was found".to_owned()),
        FoundBy::Construction => Some("construction, tile by tile; the search found no better solution".to_owned()),
        other => Some(other.name().to_owned()),
    };
    let shape = answer.max_depth.map(|depth| {
        let branching = answer.branching_factor.map(|factor| format!(", effective branching factor {factor:.3}"));
        format!("deepest node {}{}", HumanCount(depth), branching.unwrap_or_default())
    });
    let round = |round: &Iteration| format!("{} ({})", round.bound, HumanCount(round.generated));
    let rounds =
        (!answer.iterations.is_empty()).then(|| Vec::from_iter(answer.iterations.iter().map(round)).join(", "));
    let lines = [("By", by), ("Tree", shape), ("Bounds", rounds)];
    lines.into_iter().filter_map(|(label, text)| Some(field(label, text?))).collect()
}

/// The start, and the board after each move.
pub fn steps(start: &Board, moves: &[Move], notation: Notation) -> impl Iterator<Item = String> {
    let mut board = start.clone();
    let after_each = moves.iter().zip(1..).map(move |(&step, number)| {
        let name = write_moves(&board, &[step], notation);
        board.slide(step).expect("a solution was replayed");
        format!("\nMove {number}: {name}\n{}", write_grid(&board))
    });
    std::iter::once_with(move || format!("\nStart\n{}", write_grid(start))).chain(after_each)
}
