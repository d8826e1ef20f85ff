//! What a flat line is: the start of a board, a record with a board in it, a heading, or a board with a mistake.

use std::io::Read;
use std::ops::Range;

use taquin_model::Size;

use super::fields::{id_among, number_in};
use super::grids::{Grids, Run};
use super::window::{Kind, Line, Row};
use super::{Found, Name, Records};
use crate::read::Fault;
use crate::read::grid::Grid;
use crate::read::readings::embedded::{self, Candidate, MIN_CELLS};
use crate::read::readings::{self, spellings};
use crate::read::tokens::{Joint, Symbol};
use crate::{Flaw, Format};

/// How many of the following lines are asked where the board is, when a record's own line leaves that open.
const MAX_NEIGHBOURS: usize = 16;

/// What the boards so far were like. It settles what a line leaves open.
#[derive(Default)]
pub struct Layout {
    pub size: Option<Size>,
    /// Where in its line the last record had its board.
    pub place: Option<Place>,
    /// Whether every board has had a title.
    pub is_titled: bool,
    pub is_table: bool,
    /// Whether a title has said that each line has a start and a goal.
    pub has_goals_beside: bool,
}

pub struct Place {
    cells: Range<usize>,
    tokens: usize,
    first: Symbol,
}

impl<R: Read> Records<R> {
    pub(super) fn grids(&mut self) -> Grids<'_, R> {
        Grids { stated: self.stated_size(), previous: self.layout.size, window: &mut self.window }
    }

    pub(super) fn first_row(&self) -> &Row {
        self.window.row(0).expect("the first line is a row")
    }

    /// Tries each thing that a row can be, from the surest.
    pub(super) fn rows(&mut self, line: usize) {
        let name = Name::of(&self.first_row().label);
        if matches!(name, Name::Moves | Name::NotABoard | Name::Id | Name::Width | Name::Size) {
            return self.window.skip(1);
        }
        if name == Name::Positions && self.first_row().grid.resembles_board() {
            return self.refuse(Fault::new(line, Flaw::Foreign(Format::Positions)));
        }
        if self.record_like_the_last(line) {
            return;
        }
        let run = self.grids().run(0);
        if self.grids().is_whole(&run) && !self.is_false_board(&run) {
            return self.valid_run(line, run);
        }
        if self.record(line, run.rows.len() > 1) || self.numbers(line) {
            return;
        }
        if self.is_title(name) {
            return self.row_as_title(line);
        }
        match self.grids().paragraph(&run) {
            Some(rows) => {
                let grid = self.grids().grid(&rows);
                let boards = self.side_by_side(Found::read(line, grid, self.context(line).expected));
                self.take(&rows, boards);
            }
            None => {
                while matches!(self.window.peek(0), Some(Line { kind: Kind::Row(_) | Kind::Divider(_), .. })) {
                    self.window.skip(1);
                }
                self.boards(vec![Found::refused(Fault::new(line, Flaw::TooManyCells))]);
            }
        }
    }

    /// Whether a line is a valid board only by chance: a lone 0, or a header that counts its columns.
    fn is_false_board(&mut self, run: &Run) -> bool {
        let Some(reading) = run.reading.as_ref().filter(|_| run.rows.len() == 1) else { return false };
        if reading.board.size().area() == 1 {
            return self.heading.numbers.is_none() && (self.tally.boards > 0 || self.window.content(1, true).is_some());
        }
        let is_ruler = self.tally.boards == 0
            && reading.guessed_blank.is_some()
            && spellings::counts_up(self.first_row().grid.cells.iter());
        is_ruler && self.window.row(1).is_some_and(|next| next.grid.symbols().any(Symbol::is_blank))
    }

    fn valid_run(&mut self, line: usize, Run { rows, reading, .. }: Run) {
        let Some(reading) = reading else { return };
        // One number before a square board is its size or its id.
        let (count, area) = (self.first_row().len(), reading.board.size().area());
        if rows.len() == 1 && area >= MIN_CELLS && count == area + 1 {
            return self.take_record(line, vec![Candidate { place: 1..count, reading, is_doubtful: false }]);
        }
        let grid = if rows.len() == 1 { self.first_row().grid.clone() } else { self.grids().grid(&rows) };
        self.layout.place = None;
        self.take(&rows, vec![Found::new(line, grid, Ok(reading))]);
    }

    /// Uses up the lines of some boards.
    fn take(&mut self, rows: &[usize], mut boards: Vec<Found>) {
        let (label, end) = (&self.first_row().label, rows[rows.len() - 1] + 1);
        let first = &mut boards[0];
        first.name = Name::of(label).for_board();
        if rows.len() == 1 {
            first.id = first.id.take().or_else(|| number_in(label));
        } else {
            first.warning = self.comment_like_row(end, first.grid.width());
        }
        self.window.skip(end);
        self.boards(boards);
    }

    /// A comment above, inside or below a grid, with a row's cells or with all but the `#`.
    fn comment_like_row(&self, end: usize, width: usize) -> Option<Fault> {
        let is_beside = |&(index, line): &(usize, &Line)| index < end || matches!(line.kind, Kind::Divider(_));
        let lines = (0..).map_while(|index| Some((index, self.window.get(index)?))).take_while(is_beside);
        let comments = lines.filter_map(|(_, line)| {
            if let Kind::Divider(comment) = line.kind { Some((line.number, comment.cells)) } else { None }
        });
        let mut comments = self.heading.comment.into_iter().chain(comments);
        let (line, _) = comments.find(|&(_, cells)| cells > 1 && (cells == width || cells + 1 == width))?;
        Some(Fault::new(line, Flaw::CommentLikeRow))
    }

    /// A line with as many tokens as the last record has its board in the same place, even if that has a mistake.
    fn record_like_the_last(&mut self, line: usize) -> bool {
        let grid = &self.first_row().grid;
        let Some(place) = self.layout.place.as_ref().filter(|place| place.tokens == grid.cells.len()) else {
            return false;
        };
        let (cells, expected) = (place.cells.clone(), self.context(line).expected);
        if let Some(candidate) = embedded::at(grid, cells.clone(), expected) {
            self.take_record(line, vec![candidate]);
            return true;
        }
        let part = grid.part(&grid.cells[cells.clone()]);
        if !part.resembles_board() || readings::valid(grid, expected).is_some() {
            return false;
        }
        let found = Found { id: id_among(&grid.cells[..cells.start]), ..Found::read(line, part, expected) };
        self.take(&[0], vec![found]);
        true
    }

    /// Reads a board among other numbers and words. Where two places fit, the lines around it decide.
    fn record(&mut self, line: usize, may_be_row: bool) -> bool {
        let mut candidates = embedded::candidates(&self.first_row().grid, self.context(line).expected);
        // A row of a wide grid may have the tiles of a small board, but not run together.
        if may_be_row && self.first_row().is_plain() {
            candidates.retain(|candidate| candidate.place.len() < candidate.reading.board.size().area());
        }
        if self.is_numbered_header(&candidates) {
            self.row_as_title(line);
            return true;
        }
        let is_two = candidates.len() > 1 && candidates[0].place.end <= candidates[candidates.len() - 1].place.start;
        if !is_two && (candidates.len() > 1 || candidates.iter().any(|candidate| candidate.is_doubtful)) {
            match self.place_in_neighbours(&candidates) {
                Some(place) => candidates.retain(|candidate| candidate.place == place),
                None => candidates.retain(|candidate| !candidate.is_doubtful),
            }
        }
        let is_record = !candidates.is_empty();
        if is_record {
            self.take_record(line, candidates);
        }
        is_record
    }

    /// `0,1,2,…,label`, above rows that have numbers where it has words.
    fn is_numbered_header(&self, candidates: &[Candidate]) -> bool {
        let cells = &self.first_row().grid.cells;
        let is_ruler = |candidate: &Candidate| {
            candidate.place.len() > 1 && spellings::counts_up(cells[candidate.place.clone()].iter())
        };
        self.tally.boards == 0
            && !self.first_row().is_plain()
            && candidates.iter().any(is_ruler)
            && self.window.row(1).is_some_and(|next| next.is_plain() && next.len() >= cells.len())
    }

    fn place_in_neighbours(&mut self, candidates: &[Candidate]) -> Option<Range<usize>> {
        let is_offered = |place: &Range<usize>| candidates.iter().any(|candidate| candidate.place == *place);
        if let Some(place) = self.layout.place.as_ref().filter(|place| is_offered(&place.cells)) {
            return Some(place.cells.clone());
        }
        let mut index = 0;
        for _ in 0..MAX_NEIGHBOURS {
            index = self.window.content(index + 1, true)?;
            let Some(row) = self.window.row(index) else { continue };
            if let [Candidate { place, is_doubtful: false, .. }] =
                &embedded::candidates(&row.grid, self.context(0).expected)[..]
                && is_offered(place)
            {
                return Some(place.clone());
            }
        }
        None
    }

    fn take_record(&mut self, line: usize, candidates: Vec<Candidate>) {
        let grid = &self.first_row().grid;
        let (first, tokens) = (grid.cells[0].symbol.clone(), grid.cells.len());
        let only =
            if let [only] = &candidates[..] { Some((only.place.clone(), only.reading.board.size())) } else { None };
        let mut boards = self.context(line).of_candidates(grid, candidates);
        // A number that is the board's side is an id only among lines that start with other numbers.
        if only.as_ref().is_some_and(|(_, size)| first.number() == Some(size.width() as u32)) {
            let next = self.window.row(1).filter(|row| row.len() == tokens).map(|row| &row.grid.cells[0].symbol);
            if self.layout.place.as_ref().map(|place| &place.first).or(next).is_none_or(|other| *other == first) {
                boards[0].id = None;
            }
        }
        self.layout.place = only.map(|(cells, _)| Place { cells, tokens, first });
        self.take(&[0], boards);
    }

    /// The two halves of a grid that is no board, if each is one.
    fn side_by_side(&self, whole: Found) -> Vec<Found> {
        let (grid, context) = (&whole.grid, self.context(whole.line));
        if whole.is_valid() || !grid.is_even() || grid.height() < 2 || grid.width() % 2 == 1 {
            return vec![whole];
        }
        let half = |side: usize| {
            let rows = grid.rows().map(|row| row.chunks(row.len() / 2).nth(side).unwrap_or_default().to_vec());
            Found::read(whole.line, Grid::of_rows(rows, Joint::Line), context.expected)
        };
        let (start, goal) = (half(0), half(1));
        let is_large = start.grid.cells.len() >= MIN_CELLS;
        let has_arrow = (0..)
            .map_while(|index| self.window.get(index))
            .take(grid.height())
            .any(|line| line.text.contains("->") || line.text.contains('→'));
        match start.is_valid() && goal.is_valid() {
            true if context.may_be_several || has_arrow => vec![Found { goal: Some(Box::new(goal)), ..start }],
            true if is_large && context.expected.goal.is_none() && !context.expected.is_goal => {
                vec![Found { reading: Err(Fault::new(whole.line, Flaw::SeveralBoards)), ..whole }]
            }
            _ => vec![whole],
        }
    }
}
