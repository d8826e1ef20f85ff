//! Several methods on the same boards.

use std::collections::BTreeMap;

use taquin_engine::search::FoundBy;
use taquin_engine::solver::{Answer, Options, SolveError, Solver};
use taquin_model::{Puzzle, Solution};

use super::Method;
use super::allowance::Allowance;
use super::pictures::{Curve, plot_svg};

/// Where a proof may be out of reach, it gets as many nodes as the methods took, and at least these: under a second.
const MIN_PROOF_NODES: u64 = 1_000_000;

/// Each column of figures: its name in the CSV, its title in the table, and its decimal places in each.
const COLUMNS: [(&str, &str, [usize; 2]); 8] = [
    ("boards", "Boards", [0, 0]),
    ("solved", "Solved", [0, 0]),
    ("mean_length", "Found", [3, 1]),
    ("expanded", "Expanded", [3, 1]),
    ("generated", "Generated", [3, 1]),
    ("branching_factor", "b*", [4, 2]),
    ("seconds", "Seconds", [6, 4]),
    ("max_frontier", "Frontier", [3, 1]),
];

/// The work of some methods: its means by the length of the boards' optimal solutions, and its totals.
///
/// A run that ended without a solution of its own is in neither.
///
/// ```
/// use taquin::text::Setup;
/// use taquin::tools::Comparison;
/// use taquin::{Options, Solver};
///
/// let mut comparison = Comparison::new(&["bfs".parse()?, "astar:manhattan".parse()?]);
/// comparison.run(&Solver::new(), &Setup::new().parse("4 1 3/7 2 6/0 5 8")?, &Options::new(), |_, _| {})?;
/// assert!(comparison.csv().contains("6,astar:manhattan,1,1,6,6,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparison {
    methods: Vec<Method>,
    /// For each length, a tally for each method.
    tallies: BTreeMap<u64, Vec<Tally>>,
    /// The boards whose length is only that of the best solution found.
    unproved: u64,
}

/// The sums over some runs of one method.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    boards: u64,
    length: Sum,
    expanded: Sum,
    generated: Sum,
    branching_factor: Sum,
    seconds: Sum,
    frontier: Sum,
}

#[derive(Clone, Copy, Debug, Default)]
struct Sum {
    total: f64,
    largest: f64,
    count: u64,
}

impl Sum {
    fn of(value: Option<f64>) -> Sum {
        value.map_or_else(Sum::default, |value| Sum { total: value, largest: value, count: 1 })
    }

    fn plus(self, other: Sum) -> Sum {
        Sum {
            total: self.total + other.total,
            largest: self.largest.max(other.largest),
            count: self.count + other.count,
        }
    }

    fn total(self) -> Option<f64> {
        (self.count > 0).then_some(self.total)
    }

    fn largest(self) -> Option<f64> {
        (self.count > 0).then_some(self.largest)
    }

    fn mean(self) -> Option<f64> {
        Some(self.total()? / self.count as f64)
    }
}

impl Tally {
    fn of(puzzle: &Puzzle, answer: &Answer) -> Tally {
        if !matches!(answer.found_by, FoundBy::Search(_)) {
            return Tally { boards: 1, ..Tally::default() };
        }
        Tally {
            boards: 1,
            length: Sum::of(Some(length_of(puzzle, &answer.solution) as f64)),
            expanded: Sum::of(Some(answer.counts.expanded as f64)),
            generated: Sum::of(Some(answer.counts.generated as f64)),
            branching_factor: Sum::of(answer.branching_factor),
            seconds: Sum::of(Some(answer.elapsed.as_secs_f64())),
            frontier: Sum::of(answer.counts.max_frontier.map(|nodes| nodes as f64)),
        }
    }

    fn plus(self, other: Tally) -> Tally {
        Tally {
            boards: self.boards + other.boards,
            length: self.length.plus(other.length),
            expanded: self.expanded.plus(other.expanded),
            generated: self.generated.plus(other.generated),
            branching_factor: self.branching_factor.plus(other.branching_factor),
            seconds: self.seconds.plus(other.seconds),
            frontier: self.frontier.plus(other.frontier),
        }
    }

    /// The figures of a row, with its own way to sum up the work and the frontiers.
    fn figures(self, work: fn(Sum) -> Option<f64>, frontier: fn(Sum) -> Option<f64>) -> [Option<f64>; COLUMNS.len()] {
        [
            Some(self.boards as f64),
            Some(self.length.count as f64),
            self.length.mean(),
            work(self.expanded),
            work(self.generated),
            self.branching_factor.mean(),
            work(self.seconds),
            frontier(self.frontier),
        ]
    }
}

/// A line of the table: a length or `total`, a method, and its figures.
type Row<'a> = (String, &'a Method, [Option<f64>; COLUMNS.len()]);

impl Comparison {
    /// A comparison of no boards yet.
    pub fn new(methods: &[Method]) -> Comparison {
        Comparison { methods: methods.to_vec(), tallies: BTreeMap::new(), unproved: 0 }
    }

    /// Runs the methods on a board, one after another so that their times compare, and hands each answer to `listener`.
    ///
    /// If none proves its solution, one more search tries to, so that a poor method cannot file the board too far out.
    pub fn run(
        &mut self,
        solver: &Solver,
        puzzle: &Puzzle,
        options: &Options,
        mut listener: impl FnMut(&Method, Answer),
    ) -> Result<(), SolveError> {
        let (mut runs, mut nodes, mut is_proved) = (Vec::new(), 0, false);
        let mut best: Option<Solution> = None;
        for method in &self.methods {
            let answer = solver.solve(puzzle, &method.apply(options.clone()))?;
            runs.push(Tally::of(puzzle, &answer));
            nodes += answer.counts.generated;
            is_proved |= answer.is_optimal();
            if best.as_ref().is_none_or(|best| answer.solution.score() < best.score()) {
                best = Some(answer.solution.clone());
            }
            listener(method, answer);
        }
        let Some(mut best) = best else { return Ok(()) };
        if !is_proved {
            let nodes = if Options::runs_to_proof(puzzle) { u64::MAX } else { nodes.max(MIN_PROOF_NODES) };
            let options =
                Allowance::new(solver, puzzle, options).timed_errand(nodes).known_solution(best.moves().to_vec());
            let answer = solver.solve(puzzle, &options)?;
            self.unproved += u64::from(!answer.is_optimal());
            best = answer.solution;
        }
        let tallies =
            self.tallies.entry(length_of(puzzle, &best)).or_insert_with(|| vec![Tally::default(); runs.len()]);
        tallies.iter_mut().zip(runs).for_each(|(tally, run)| *tally = tally.plus(run));
        Ok(())
    }

    /// Whether no board has been added.
    pub fn is_empty(&self) -> bool {
        self.tallies.is_empty()
    }

    /// Aligned text, with a row of means for each length and method, and then a row of totals for each method.
    pub fn table(&self) -> String {
        let titles = ["Length", "Method"].into_iter().chain(COLUMNS.map(|(_, title, _)| title));
        let mut lines: Vec<Vec<String>> = vec![titles.map(str::to_owned).collect()];
        for (length, method, figures) in self.rows() {
            let write = |(figure, (.., [_, places])): (Option<f64>, (_, _, [usize; 2]))| {
                figure.map_or("-".to_owned(), |figure| format!("{figure:.places$}"))
            };
            lines.push(
                [length, method.to_string()].into_iter().chain(figures.into_iter().zip(COLUMNS).map(write)).collect(),
            );
        }
        let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..lines[0].len()).map(width).collect();
        let mut text = String::new();
        for (index, line) in lines.iter().enumerate() {
            if index > 1 && self.methods.len() > 1 && line[0] != lines[index - 1][0] {
                text.push('\n');
            }
            text += &format!("{:>2$}  {:3$}", line[0], line[1], widths[0], widths[1]);
            text.extend(line.iter().zip(&widths).skip(2).map(|(cell, width)| format!("  {cell:>width$}")));
            text.push('\n');
        }
        if self.unproved > 0 {
            text += &format!("\nBoards with no proved optimum, under the best length found: {}\n", self.unproved);
        }
        text
    }

    /// The same rows under a header. A figure of no runs is empty.
    pub fn csv(&self) -> String {
        let mut text = format!("length,method,{}\n", COLUMNS.map(|(name, ..)| name).join(","));
        for (length, method, figures) in self.rows() {
            let name = method.to_string();
            let name =
                if name.contains([',', '"', '\n', '\r']) { format!("\"{}\"", name.replace('"', "\"\"")) } else { name };
            text += &format!("{length},{name}");
            for (figure, (.., [places, _])) in figures.into_iter().zip(COLUMNS) {
                let scale = 10_f64.powi(places as i32);
                text += &figure.map_or(",".to_owned(), |figure| format!(",{}", (figure * scale).round() / scale));
            }
            text.push('\n');
        }
        text
    }

    /// A plot of the mean nodes generated against the length, on a logarithmic scale.
    pub fn plot_svg(&self) -> String {
        let curve = |(index, method): (usize, &Method)| {
            let point = |(&length, tallies): (&u64, &Vec<Tally>)| {
                let Tally { boards, generated, .. } = tallies[index];
                Some((length, generated.mean()?, generated.count == boards))
            };
            Curve { name: method.to_string(), points: self.tallies.iter().filter_map(point).collect() }
        };
        plot_svg(&self.methods.iter().enumerate().map(curve).collect::<Vec<_>>())
    }

    fn rows(&self) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        for (length, tallies) in &self.tallies {
            for (method, tally) in self.methods.iter().zip(tallies) {
                rows.push((length.to_string(), method, tally.figures(Sum::mean, Sum::mean)));
            }
        }
        for (index, method) in self.methods.iter().enumerate() {
            let all = self.tallies.values().map(|tallies| tallies[index]).reduce(Tally::plus);
            rows.extend(all.map(|all| ("total".to_owned(), method, all.figures(Sum::total, Sum::largest))));
        }
        rows
    }
}

/// The number of moves, as the puzzle's metric counts them.
fn length_of(puzzle: &Puzzle, solution: &Solution) -> u64 {
    puzzle.metric().steps(solution.moves()).count() as u64
}
