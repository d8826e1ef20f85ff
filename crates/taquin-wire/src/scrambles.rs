use serde::ser::{Serialize, SerializeMap, Serializer};
use taquin::tools::{Remainder, Scramble, Scrambler, Selection, Series};
use taquin::{Board, Culprit, Goal, Puzzle, Size, Status};

use crate::error::RequestError;
use crate::{Case, Given, Refusal, Request, Session};

/// The side of the boards to make when neither a size nor a goal is given.
const DEFAULT_SIDE: usize = 4;

/// A random board. It serialises as the command's JSON.
#[derive(Clone, Debug)]
pub struct ScrambleReport {
    /// The board.
    pub board: Board,
    /// The goal that it can reach.
    pub goal: Board,
    /// The seed of the stream that it came from.
    pub seed: u64,
    /// The length of its optimal solutions, if a distance was asked for.
    pub distance: Option<u64>,
}

impl Serialize for ScrambleReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("board", &self.board.to_string())?;
        map.serialize_entry("goal", &self.goal.to_string())?;
        map.serialize_entry("seed", &self.seed)?;
        if let Some(distance) = self.distance {
            map.serialize_entry("status", Status::Optimal.name())?;
            map.serialize_entry("distance", &distance)?;
            map.serialize_entry("lower_bound", &distance)?;
        }
        map.end()
    }
}

/// The boards that a request asks for, made one at a time. Nothing follows a refusal.
#[derive(Debug)]
pub struct Scrambles {
    series: Series,
    /// With stages, the series is of what they leave.
    remainder: Option<Remainder>,
    goal: Board,
    seed: u64,
}

impl Request {
    /// The goal, by its name or as a board.
    pub fn goal(&self) -> Result<Goal, Refusal> {
        let named = match &self.goal {
            None => Some(Goal::Standard),
            Some(Given::Text(text)) => Goal::named(text),
            Some(Given::Data(_)) => None,
        };
        named.map_or_else(|| Ok(self.solved()?.goal().clone().into()), Ok)
    }

    /// The goal as a puzzle, for calls that take no board. It is 4x4 unless the size or the goal says otherwise.
    pub fn solved(&self) -> Result<Puzzle, Refusal> {
        let fallback = Size::new(DEFAULT_SIDE, DEFAULT_SIDE).expect("the size is in range");
        self.setup()?.solved(fallback).map_err(|error| Refusal::from(error).blaming(Culprit::Goal))
    }
}

impl Case {
    /// A puzzle with this board's walls, tiles, goal and rules, even if the board itself cannot be solved.
    fn solved(&self, request: &Request) -> Result<Puzzle, Refusal> {
        if !self.is_unsolvable() {
            return self.puzzle().cloned();
        }
        let mut request = request.clone();
        (request.size, request.blank, request.goal) = (None, None, Some(Given::Text(self.goal().to_string())));
        request.solved()
    }
}

impl Session {
    /// Random boards that can reach the goal. The request must have a seed. If it has a board, they have that
    /// board's walls and tiles.
    pub fn scrambles(&self) -> Result<Scrambles, Refusal> {
        let request = self.request();
        let puzzle = if request.board.is_some() { request.case()?.solved(request)? } else { request.solved()? };
        let seed = request.seed.ok_or(RequestError::NoSeed)?;
        let selection = match (request.each, request.distance.clone()) {
            (Some(each), Some(distances)) => Selection::pack(each, distances),
            (Some(_), None) => return Err(RequestError::Needs("each", "distance").into()),
            (None, Some(distances)) => Selection::new(request.count.unwrap_or(1)).distances(distances),
            (None, None) => Selection::new(request.count.unwrap_or(1)),
        };
        let mut selection = selection.walls(usize::try_from(request.walls.unwrap_or(0)).unwrap_or(usize::MAX));
        if request.distinct {
            selection = selection.distinct();
        }
        let remainder = request.remainder(&puzzle)?;
        let dealt = remainder.as_ref().map_or(&puzzle, Remainder::puzzle);
        let series = Scrambler::new(dealt, seed).series(self.solver(), selection, self.options())?;
        Ok(Scrambles { series, remainder, goal: puzzle.goal().clone(), seed })
    }
}

impl Scrambles {
    /// The goal of every board, but for the walls that are drawn for each.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// No more boards than this will come. A pack with no upper end may not know.
    pub fn most(&self) -> Option<u64> {
        self.series.most()
    }
}

impl Iterator for Scrambles {
    type Item = Result<ScrambleReport, Refusal>;

    fn next(&mut self) -> Option<Self::Item> {
        let drawn = self.series.next()?.map_err(Refusal::from);
        Some(drawn.map(|Scramble { board, goal, distance, .. }| {
            let (board, goal) = match &self.remainder {
                Some(rest) => (rest.whole_board(&board), self.goal.clone()),
                None => (board, goal),
            };
            ScrambleReport { board, goal, seed: self.seed, distance }
        }))
    }
}
