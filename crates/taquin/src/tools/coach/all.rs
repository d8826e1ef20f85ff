//! Every optimal solution: a walk along the steps that the coach judges best. The searches prune equally good
//! paths, so they are asked only for distances.

use taquin_engine::solver::{Answer, Options, SolveError};
use taquin_model::{Board, Move};

use super::{Coach, Judgement, Known};
use crate::tools::allowance::{Allowance, MemoryShare, list_bytes};
use crate::tools::steps::{legal_steps, play, undoing};

/// The solutions, and the forks on the way to one, may take one part in this many of the solver's memory.
const MEMORY_PARTS: usize = 3;

/// A front end writes each solution as text, which takes up to about this many bytes a move.
const WRITTEN_BYTES_PER_MOVE: usize = 12;

/// The optimal solutions of a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AllSolutions {
    /// One best solution, with the work of finding them all.
    pub answer: Answer,
    /// Different optimal solutions, sorted. There are none unless the answer is proved.
    pub solutions: Vec<Vec<Move>>,
    /// Whether it is proved that there are no others.
    pub complete: bool,
}

/// A board on the path, and the steps from it that are still to be tried.
struct Fork {
    known: Known,
    untried: Vec<Vec<Move>>,
    /// The number of moves that lead to it.
    depth: usize,
    bytes: usize,
}

impl Coach {
    /// The optimal solutions of the puzzle's start, up to `most` of them and as far as the limits and memory allow.
    ///
    /// ```
    /// use taquin::text::Setup;
    /// use taquin::tools::Coach;
    /// use taquin::{Options, Solver};
    ///
    /// let all = Coach::new(&Solver::new(), &Setup::new().parse("0 3/2 1")?).all_solutions(10, &Options::new())?;
    /// assert!(all.complete && all.solutions.len() == 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn all_solutions(&mut self, most: usize, options: &Options) -> Result<AllSolutions, SolveError> {
        let mut allowance = self.allowance(options);
        let start = self.puzzle.start().clone();
        let root = self.solve(&start, self.given_line(&start, options)?, &mut allowance, 1)?;
        let mut solutions = Vec::new();
        let complete = root.is_proved() && self.collect(&root, most, &mut solutions, &mut allowance)?;
        if root.is_proved() && solutions.is_empty() && most > 0 {
            solutions.push(root.line().to_vec());
        }
        solutions.sort();
        let solution = self.solution(&start, root.line())?;
        let answer = Answer::new(root.status, solution, root.lower_bound, allowance.spent, allowance.elapsed());
        Ok(AllSolutions { answer, solutions, complete })
    }

    /// Walks depth first from the start, and returns whether it has found every solution.
    fn collect(
        &mut self,
        root: &Known,
        most: usize,
        solutions: &mut Vec<Vec<Move>>,
        allowance: &mut Allowance,
    ) -> Result<bool, SolveError> {
        let mut memory = MemoryShare::new(&self.solver, MEMORY_PARTS);
        let (mut board, mut path, mut is_sure) = (self.puzzle.start().clone(), Vec::new(), true);
        let (mut forks, mut reached) = (Vec::<Fork>::new(), Some(root.clone()));
        loop {
            match reached.take() {
                Some(known) if known.line().is_empty() => {
                    let bytes = 2 * size_of::<Vec<Move>>() + list_bytes(&path) + path.len() * WRITTEN_BYTES_PER_MOVE;
                    if solutions.len() == most || memory.add(bytes).is_err() {
                        return Ok(false);
                    }
                    allowance.set_aside(path.len());
                    solutions.push(path.clone());
                }
                Some(known) => {
                    let fork = self.fork(&board, known, path.len());
                    if memory.add(fork.bytes).is_err() {
                        return Ok(false);
                    }
                    forks.push(fork);
                }
                None => {}
            }
            let Some(fork) = forks.last_mut() else { return Ok(is_sure) };
            play(&mut board, undoing(&path[fork.depth..]));
            path.truncate(fork.depth);
            let Some(step) = fork.untried.pop() else {
                memory.remove(fork.bytes);
                forks.pop();
                continue;
            };
            if allowance.check().is_err() {
                return Ok(false);
            }
            match self.judge(&board, &fork.known, &step, allowance)? {
                Judgement::Best(next, known) => {
                    path.extend(step);
                    (board, reached) = (next, Some(known));
                }
                Judgement::Worse => {}
                Judgement::Unknown => is_sure = false,
            }
        }
    }

    fn fork(&self, board: &Board, known: Known, depth: usize) -> Fork {
        let mut untried = legal_steps(board, self.puzzle.metric());
        // The known solution goes first, since it needs no search.
        let first = self.puzzle.metric().steps(known.line()).next();
        untried.sort_by_key(|step| first == Some(step));
        let steps: usize = untried.iter().map(|step| list_bytes(step)).sum();
        let own_line = if known.played == 0 { list_bytes(known.line()) } else { 0 };
        let bytes = 2 * size_of::<Fork>() + list_bytes(&untried) + steps + own_line;
        Fork { known, untried, depth, bytes }
    }
}
