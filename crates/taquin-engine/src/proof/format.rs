//! Proofs, units and results as JSON.
//!
//! These records are released formats. The checksum is taken over the content as it is written here, so no field may
//! be renamed or moved, and one that a version adds must be left out when it is empty. Version 2 added walls, partial
//! goals, and searches from the goal with their split. Version 3 added iterations under rules that are not classic, which
//! have a [`Reach`]. A record without one is still written as version 2, so that workers need not all upgrade at once.
//!
//! # What a finished subtree means, for a classic puzzle
//!
//! Not that it holds no solution, since a search skips duplicate paths. It does not hold **the first shortest solution
//! in the order U, L, R, D of the tiles' moves from the start**, provided that no solution is shorter than the bound.
//! With a [`Split`], the solution may also lie outside that end's share, where the distance for a partition is that of
//! its exact zero-aware additive pattern databases. Any later way of pruning must keep that same solution, or old and
//! new work would add up to a false proof.
//!
//! # Under other rules
//!
//! No order is fixed. Take any best solution that begins with the subtree's prefix. Then its cost is at least what the
//! search reports as `beyond`, or the search reports a solution as good, or one as good begins with a prefix that it
//! leaves unfinished. So a search may prune a board only for the sake of a way to it that is cheaper, or that it has
//! searched or handed on itself.

use std::sync::Arc;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use taquin_model::grid::{CellSet, cells};
use taquin_model::{Board, Cell, Content, Direction, Goal, Metric, Move, Puzzle, Size, Solution, Tile, TilePath};
use xxhash_rust::xxh3::xxh3_64;

use super::{Damage, FormatError};
use crate::search::provers::work::{End, Reach, Split, Subtree};

pub(super) const VERSION: u32 = 3;
const VERSION_WITHOUT_REACH: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: String,
    version: u32,
    checksum: String,
    content: T,
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("records hold only numbers, text and lists")
}

fn checksum(content: &impl Serialize) -> String {
    format!("{:016x}", xxh3_64(json(content).as_bytes()))
}

pub(super) fn seal(kind: &str, reach: Option<Reach>, content: impl Serialize) -> String {
    let version = if reach.is_some() { VERSION } else { VERSION_WITHOUT_REACH };
    json(&Envelope { format: format!("taquin-{kind}"), version, checksum: checksum(&content), content })
}

pub(super) fn unseal<T: Serialize + DeserializeOwned>(kind: &'static str, text: &str) -> Result<T, FormatError> {
    let unreadable =
        |error: serde_json::Error| FormatError::Syntax { kind, line: error.line(), column: error.column() };
    let text = text.trim_start_matches('\u{feff}');
    // The content of another kind or version may have any shape, so it is passed over at first.
    let header: Envelope<IgnoredAny> = serde_json::from_str(text).map_err(unreadable)?;
    if header.format != format!("taquin-{kind}") {
        return Err(FormatError::OtherKind(kind));
    }
    if !(1..=VERSION).contains(&header.version) {
        return Err(FormatError::Version(header.version));
    }
    let envelope: Envelope<T> = serde_json::from_str(text).map_err(unreadable)?;
    if envelope.checksum == checksum(&envelope.content) { Ok(envelope.content) } else { Err(Damage::Checksum.into()) }
}

#[derive(Serialize, Deserialize)]
pub(super) struct PuzzleRecord {
    width: usize,
    height: usize,
    start: Vec<Tile>,
    goal: Vec<Tile>,
    costs: Option<Vec<u32>>,
    metric: String,
    /// The cells of the walls, and those for which the goal names nothing. The boards have 0 there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    walls: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unnamed: Vec<usize>,
}

impl PuzzleRecord {
    pub fn new(puzzle: &Puzzle) -> PuzzleRecord {
        let numbers = |board: &Board| board.contents().map(|content| content.number().unwrap_or(0)).collect();
        let cells_of = |wanted: Content| {
            puzzle
                .goal()
                .contents()
                .enumerate()
                .filter(|&(_, content)| content == wanted)
                .map(|(cell, _)| cell)
                .collect()
        };
        PuzzleRecord {
            width: puzzle.size().width(),
            height: puzzle.size().height(),
            start: numbers(puzzle.start()),
            goal: numbers(puzzle.goal()),
            costs: puzzle.costs().map(<[u32]>::to_vec),
            metric: match puzzle.metric() {
                Metric::Single => "single".to_owned(),
                Metric::Multi => "multi".to_owned(),
            },
            walls: cells_of(Content::Wall),
            unnamed: cells_of(Content::Any),
        }
    }

    pub fn read(self) -> Result<Puzzle, Damage> {
        let read = || {
            let size = Size::new(self.width, self.height)?;
            let board = |numbers: Vec<Tile>, unnamed: &[usize]| {
                let content = |(cell, number): (usize, Tile)| match number {
                    0 if self.walls.binary_search(&cell).is_ok() => Content::Wall,
                    0 if unnamed.binary_search(&cell).is_ok() => Content::Any,
                    0 => Content::Blank,
                    tile => Content::Tile(tile),
                };
                Board::from_contents(size, numbers.into_iter().enumerate().map(content))
            };
            let mut puzzle = Puzzle::new(board(self.start, &[])?, &Goal::Board(board(self.goal, &self.unnamed)?))?;
            if let Some(costs) = self.costs {
                puzzle = puzzle.with_costs(costs)?;
            }
            puzzle.with_metric(self.metric.parse()?)
        };
        Ok(read()?)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct SolutionRecord {
    moves: String,
    /// The row and column of each tile that moves, if there are several blanks.
    cells: Option<Vec<[u8; 2]>>,
}

impl SolutionRecord {
    pub fn new(puzzle: &Puzzle, solution: &Solution) -> SolutionRecord {
        let cell = |step: &Move| [step.from().row() as u8, step.from().column() as u8];
        SolutionRecord {
            moves: solution.moves().iter().map(|step| step.direction().letter()).collect(),
            cells: (puzzle.blank_count() > 1).then(|| solution.moves().iter().map(cell).collect()),
        }
    }

    pub fn read(self, puzzle: &Puzzle) -> Result<Solution, Damage> {
        let directions = read_path(&self.moves)?;
        let moves = match self.cells {
            Some(cells) => cells
                .iter()
                .zip(directions)
                .map(|(&[row, column], way)| Move::new(Cell::new(row, column), way))
                .collect(),
            None => puzzle.moves_along(directions),
        };
        Ok(puzzle.replay(moves)?)
    }
}

/// The paths of the subtrees from one end. With several blanks, each letter is followed by the cell that its move
/// fills, in reading order from 0: `U5L9`.
pub(super) fn write_subtrees(subtrees: &[Subtree], end: End) -> Vec<String> {
    let write = |subtree: &Subtree| {
        let mut text = String::new();
        for (place, direction) in subtree.path.iter().enumerate() {
            text.push(direction.letter());
            text.extend(subtree.blanks.get(place).map(u16::to_string));
        }
        text
    };
    subtrees.iter().filter(|subtree| subtree.end == end).map(write).collect()
}

pub(super) fn read_subtrees(from_start: &[String], from_goal: &[String]) -> Result<Vec<Subtree>, Damage> {
    let paths = End::BOTH.into_iter().zip([from_start, from_goal]);
    paths.flat_map(|(end, paths)| paths.iter().map(move |text| read_subtree(end, text))).collect()
}

fn read_subtree(end: End, text: &str) -> Result<Subtree, Damage> {
    let cells = text.split(|sign: char| !sign.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let blanks = cells.map(|digits| digits.parse().or(Err(Damage::Prefix))).collect::<Result<_, _>>()?;
    Ok(Subtree { end, path: read_path(&text.replace(|sign: char| sign.is_ascii_digit(), ""))?, blanks })
}

fn read_path(letters: &str) -> Result<TilePath, Damage> {
    let path: Option<TilePath> = letters.chars().map(Direction::from_letter).collect();
    path.ok_or(Damage::Prefix)
}

/// Each partition is a list of patterns, and each pattern a list of its tiles' cells in reading order from 0.
#[derive(Serialize, Deserialize)]
pub(super) struct SplitRecord {
    to_start: [Vec<Vec<u8>>; 2],
    to_goal: [Vec<Vec<u8>>; 2],
    depth: u64,
    limit: u64,
}

impl SplitRecord {
    pub fn new(split: &Arc<Split>) -> SplitRecord {
        let pattern = |&home: &CellSet| cells(home).map(|cell| cell as u8).collect();
        let [to_start, to_goal] =
            split.partitions.each_ref().map(|pair| pair.each_ref().map(|each| each.iter().map(pattern).collect()));
        SplitRecord { to_start, to_goal, depth: split.depth, limit: split.limit }
    }

    /// The caller checks that these are partitions of its puzzle. A cell beyond any board becomes one that is on none.
    pub fn read(self) -> Arc<Split> {
        let home = |cells: Vec<u8>| cells.into_iter().fold(0, |home: CellSet, cell| home | 1 << cell.min(63));
        let pair = |pair: [Vec<Vec<u8>>; 2]| pair.map(|partition| partition.into_iter().map(home).collect());
        Arc::new(Split { partitions: [self.to_start, self.to_goal].map(pair), depth: self.depth, limit: self.limit })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct UnitRecord {
    pub puzzle: PuzzleRecord,
    pub bound: u64,
    pub prefixes: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prefixes_from_goal: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub split: Option<SplitRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reach: Option<ReachRecord>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ReachRecord {
    pub limit: u64,
    pub beyond: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ResultRecord {
    pub unit: UnitRecord,
    pub unfinished: Vec<String>,
    pub solution: Option<SolutionRecord>,
    pub generated: u64,
    pub expanded: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unfinished_from_goal: Vec<String>,
    /// A split for the next iteration.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub advice: Option<SplitRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beyond: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ProofRecord {
    /// What is left of the iteration at the lower bound.
    pub open: UnitRecord,
    pub best: Option<SolutionRecord>,
    pub optimal: bool,
    pub generated: u64,
    pub expanded: u64,
}
