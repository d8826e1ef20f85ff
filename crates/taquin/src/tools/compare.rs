//! Several textbook methods on the same boards.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use taquin_engine::search::{Algorithm, FoundBy, Heuristic};
use taquin_engine::solver::{Answer, Options};
use taquin_model::PuzzleError;

use super::pictures::{Curve, plot_svg};

/// The CSV's header, and the table's.
const FIELDS: [&str; 9] =
    ["length", "method", "boards", "solved", "mean_length", "expanded", "generated", "branching_factor", "seconds"];
const TITLES: [&str; 9] = ["Length", "Method", "Boards", "Solved", "Found", "Expanded", "Generated", "b*", "Seconds"];

/// An algorithm, perhaps with a heuristic and with A*'s weight or a beam's width: `bfs`, `astar:hamming`,
/// `astar:manhattan:2` or `beam:100`. It displays as it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Method {
    name: String,
    algorithm: Algorithm,
    heuristic: Option<Heuristic>,
    weight: Option<f64>,
    width: Option<usize>,
}

impl Method {
    /// The options with this method chosen.
    pub fn apply(&self, options: Options) -> Options {
        let options = self.heuristic.into_iter().fold(options.algorithm(self.algorithm), Options::heuristic);
        self.width.into_iter().fold(self.weight.into_iter().fold(options, Options::weight), Options::width)
    }
}

impl FromStr for Method {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Method, PuzzleError> {
        let parts: Vec<&str> = text.split(':').map(str::trim).collect();
        let (name, algorithm) = (parts.join(":"), parts[0].parse()?);
        let mut method = Method { name, algorithm, heuristic: None, weight: None, width: None };
        let mut rest = &parts[1..];
        if let Some(name) = rest.first().filter(|part| part.starts_with(char::is_alphabetic)) {
            (method.heuristic, rest) = (Some(name.parse()?), &rest[1..]);
        }
        let refuse = |expected| PuzzleError::unknown_name("method", text, expected);
        match (rest, algorithm) {
            _ if !algorithm.is_informed() && method.heuristic.is_some_and(|named| named != Heuristic::Zero) => {
                return Err(refuse("a heuristic only after astar, ida, greedy or beam"));
            }
            ([], _) => {}
            ([weight], Algorithm::AStar) => {
                method.weight = Some(weight.parse().map_err(|_| refuse("a number as the weight"))?)
            }
            ([width], Algorithm::Beam) => {
                method.width = Some(width.parse().map_err(|_| refuse("a whole number as the width"))?)
            }
            _ => return Err(refuse("ALGORITHM[:HEURISTIC], astar[:HEURISTIC]:WEIGHT or beam[:HEURISTIC]:WIDTH")),
        }
        Ok(method)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

/// The mean work of some methods, by the length of the boards' solutions.
///
/// A board counts under the length of the shortest solution that any method found. A run that
/// ended without a solution of its own is in no mean.
///
/// ```
/// use taquin::text::Setup;
/// use taquin::tools::{Comparison, Method};
/// use taquin::{Options, Solver};
///
/// let methods: Vec<Method> = vec!["bfs".parse()?, "astar:manhattan".parse()?];
/// let (solver, puzzle) = (Solver::new(), Setup::new().parse("4 1 3/7 2 6/0 5 8")?);
/// let answers = methods.iter().map(|method| solver.solve(&puzzle, &method.apply(Options::new())));
/// let mut comparison = Comparison::new(&methods);
/// comparison.record(&answers.collect::<Result<Vec<_>, _>>()?);
/// assert!(comparison.csv().contains("6,astar:manhattan,1,1,6,6,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparison {
    methods: Vec<Method>,
    /// For each length, a tally for each method.
    tallies: BTreeMap<u64, Vec<Tally>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    boards: u64,
    length: Mean,
    expanded: Mean,
    generated: Mean,
    branching_factor: Mean,
    seconds: Mean,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mean {
    sum: f64,
    count: u64,
}

impl Mean {
    fn add(&mut self, value: f64) {
        (self.sum, self.count) = (self.sum + value, self.count + 1);
    }

    fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }
}

impl Comparison {
    /// A comparison of no boards yet.
    pub fn new(methods: &[Method]) -> Comparison {
        Comparison { methods: methods.to_vec(), tallies: BTreeMap::new() }
    }

    /// Adds one board's answers, in the order of the methods.
    pub fn record(&mut self, answers: &[Answer]) {
        let Some(length) = answers.iter().map(|answer| answer.solution.length() as u64).min() else { return };
        let tallies = self.tallies.entry(length).or_insert_with(|| vec![Tally::default(); self.methods.len()]);
        for (tally, answer) in tallies.iter_mut().zip(answers) {
            tally.boards += 1;
            if matches!(answer.found_by, FoundBy::Search(_)) {
                tally.length.add(answer.solution.length() as f64);
                tally.expanded.add(answer.counts.expanded as f64);
                tally.generated.add(answer.counts.generated as f64);
                tally.seconds.add(answer.elapsed.as_secs_f64());
                answer.branching_factor.into_iter().for_each(|factor| tally.branching_factor.add(factor));
            }
        }
    }

    /// Aligned text, with a row for each length and method.
    pub fn table(&self) -> String {
        let write = |mean: Option<f64>, places: usize| mean.map_or("-".to_owned(), |mean| format!("{mean:.places$}"));
        let rows: Vec<_> =
            std::iter::once(TITLES.map(str::to_owned)).chain(self.rows([1, 1, 1, 2, 4], write)).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let widths: [usize; TITLES.len()] = std::array::from_fn(width);
        let mut text = String::new();
        for (index, row) in rows.iter().enumerate() {
            let align = |(column, (cell, width)): (usize, (&String, usize))| match FIELDS[column] {
                "method" => format!("{cell:width$}"),
                _ => format!("{cell:>width$}"),
            };
            if index > 1 && self.methods.len() > 1 && (index - 1) % self.methods.len() == 0 {
                text.push('\n');
            }
            text += &(row.iter().zip(widths).enumerate().map(align).collect::<Vec<_>>().join("  ") + "\n");
        }
        text
    }

    /// The same rows under a header. No field needs quotes, and a mean of no runs is empty.
    pub fn csv(&self) -> String {
        let write = |mean: Option<f64>, places: usize| {
            let scale = 10_f64.powi(places as i32);
            mean.map_or(String::new(), |mean| ((mean * scale).round() / scale).to_string())
        };
        let rows = std::iter::once(FIELDS.map(str::to_owned)).chain(self.rows([3, 3, 3, 4, 6], write));
        rows.map(|row| row.join(",") + "\n").collect()
    }

    /// A plot of the mean nodes generated against the length, on a logarithmic scale.
    pub fn plot_svg(&self) -> String {
        let curve = |(index, method): (usize, &Method)| {
            let point = |(&length, tallies): (&u64, &Vec<Tally>)| {
                let Tally { boards, generated, .. } = tallies[index];
                Some((length, generated.value()?, generated.count == boards))
            };
            Curve { name: method.to_string(), points: self.tallies.iter().filter_map(point).collect() }
        };
        plot_svg(&self.methods.iter().enumerate().map(curve).collect::<Vec<_>>())
    }

    /// `write` gets each mean with its number of decimal `places`.
    fn rows(&self, places: [usize; 5], write: impl Fn(Option<f64>, usize) -> String) -> Vec<[String; FIELDS.len()]> {
        let mut rows = Vec::new();
        for (length, tallies) in &self.tallies {
            for (method, tally) in self.methods.iter().zip(tallies) {
                let means = [tally.length, tally.expanded, tally.generated, tally.branching_factor, tally.seconds];
                let labels =
                    [length.to_string(), method.to_string(), tally.boards.to_string(), tally.length.count.to_string()];
                let mut cells = labels
                    .into_iter()
                    .chain(means.into_iter().zip(places).map(|(mean, places)| write(mean.value(), places)));
                rows.push(FIELDS.map(|_| cells.next().expect("there is a cell for each field")));
            }
        }
        rows
    }
}
