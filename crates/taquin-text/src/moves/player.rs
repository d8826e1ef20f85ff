//! Finds the one legal move that each written move can mean, and makes it.

use taquin_model::{Board, Cell, Content, Direction, Metric, Move};

use super::scanner::{Subject, Word};
use crate::MoveError;
use crate::error::excerpt;

/// A [`MoveError`] that has no number yet.
pub enum Refusal {
    Unreadable(String),
    Illegal(String),
}

impl Refusal {
    pub fn at(self, number: usize) -> MoveError {
        match self {
            Refusal::Unreadable(cause) => MoveError::Unreadable { number, cause },
            Refusal::Illegal(cause) => MoveError::Illegal { number, cause },
        }
    }
}

pub struct Player {
    board: Board,
    metric: Metric,
    /// The cells of each tile's copies, with the blanks first, so that no move needs a search of the board.
    cells_of: Vec<Vec<Cell>>,
    /// For each cell, its place in its list in `cells_of`.
    slots: Vec<usize>,
    pub moves: Vec<Move>,
}

impl Player {
    pub fn new(start: &Board, metric: Metric) -> Player {
        let mut cells_of = vec![Vec::new(); start.census().len()];
        let mut slots = vec![0; start.size().area()];
        for (index, content) in start.contents().enumerate() {
            if let Some(cells) = content.number().map(|tile| &mut cells_of[usize::from(tile)]) {
                slots[index] = cells.len();
                cells.push(start.size().cell(index));
            }
        }
        Player { board: start.clone(), metric, cells_of, slots, moves: Vec::new() }
    }

    pub fn play(&mut self, word: Result<Word, String>) -> Result<(), Refusal> {
        let word = word.map_err(Refusal::Unreadable)?;
        for _ in 0..word.count {
            match only(self.steps(word), word)? {
                Some(step) => self.slide(step),
                None => self.slide_line(word)?,
            }
        }
        Ok(())
    }

    /// The legal steps that fit a word. They are sought from the tile or from the blanks, whichever are fewer.
    fn steps(&self, word: Word) -> impl Iterator<Item = Move> {
        let blanks = &self.cells_of[0][..];
        let (listed, named, is_blank) = match word.subject {
            Subject::Tile(tile) if self.copies(tile).len() <= blanks.len() => (self.copies(tile), None, false),
            Subject::Tile(_) | Subject::Any => (blanks, None, true),
            Subject::Cell(row, column) => (&[][..], cell(row, column), false),
            Subject::Blank(row, column) => (&[][..], cell(row, column), true),
        };
        let around = move |cell: Cell| {
            directions(word).filter_map(move |direction| {
                Some(Move::new(if is_blank { cell.step(direction.opposite())? } else { cell }, direction))
            })
        };
        let is_legal = |step: &Move| {
            step.to().and_then(|to| self.board.content(to).and_then(taquin_model::Content::number)) == Some(0)
        };
        listed.iter().copied().chain(named).flat_map(around).filter(is_legal).filter(move |step| self.fits(word, *step))
    }

    fn copies(&self, tile: usize) -> &[Cell] {
        self.cells_of.get(tile).filter(|_| tile != 0).map_or(&[], Vec::as_slice)
    }

    /// Whether the step is that of a tile which the word could name.
    fn fits(&self, word: Word, step: Move) -> bool {
        let Some(Content::Tile(tile)) = self.board.content(step.from()) else { return false };
        match word.subject {
            Subject::Any | Subject::Blank(..) => true,
            Subject::Tile(wanted) => usize::from(tile) == wanted,
            Subject::Cell(row, column) => cell(row, column) == Some(step.from()),
        }
    }

    /// Slides every tile from the blank up to the one that the word names.
    fn slide_line(&mut self, word: Word) -> Result<(), Refusal> {
        let line = |direction: Direction| {
            let blank = self.cells_of[0].first().filter(|_| self.metric == Metric::Multi);
            let cells = std::iter::successors(blank.copied(), move |cell| cell.step(direction.opposite())).skip(1);
            let tiles = cells.take_while(|&cell| {
                self.board.content(cell).and_then(taquin_model::Content::number).is_some_and(|tile| tile != 0)
            });
            tiles.map(move |cell| Move::new(cell, direction))
        };
        let far_steps = directions(word).flat_map(line).filter(|&step| self.fits(word, step));
        let far = only(far_steps, word)?.ok_or_else(|| Refusal::Illegal(self.obstacle(word)))?;
        let steps: Vec<Move> = line(far.direction()).take_while(|&step| step != far).chain([far]).collect();
        steps.into_iter().for_each(|step| self.slide(step));
        Ok(())
    }

    fn slide(&mut self, step: Move) {
        let tile = self.board.slide(step).expect("only legal moves are resolved");
        let (from, to) = (step.from(), step.to().expect("the move was legal"));
        let [left, entered] = [from, to].map(|cell| cell.row() * self.board.size().width() + cell.column());
        self.cells_of[usize::from(tile)][self.slots[left]] = to;
        self.cells_of[0][self.slots[entered]] = from;
        self.slots.swap(left, entered);
        self.moves.push(step);
    }

    fn obstacle(&self, word: Word) -> String {
        let content = |row, column| cell(row, column).and_then(|cell| self.board.content(cell));
        let cause = match word.subject {
            Subject::Any => "there is no tile to slide that way",
            Subject::Blank(..) => "no tile can have left that cell",
            Subject::Tile(tile) if self.copies(tile).is_empty() => "the board has no such tile",
            Subject::Cell(row, column) if content(row, column).is_none() => "that cell is off the board",
            Subject::Cell(row, column) if content(row, column) == Some(Content::Blank) => "that cell is blank",
            Subject::Cell(row, column) if content(row, column) == Some(Content::Wall) => "that cell is a wall",
            _ if word.direction.is_some() => "the tile has no blank on that side",
            _ if self.metric == Metric::Multi => "the tile is not in line with the blank",
            _ => "the tile is not beside a blank",
        };
        format!("{cause} (`{}`)", excerpt(word.text))
    }
}

fn only(mut steps: impl Iterator<Item = Move>, word: Word) -> Result<Option<Move>, Refusal> {
    let first = steps.next();
    if steps.next().is_none() {
        return Ok(first);
    }
    let advice = "write the tile and its direction (5U), or its row, column and direction (0,1D)";
    Err(Refusal::Unreadable(format!("`{}` fits several moves; {advice}", excerpt(word.text))))
}

fn directions(word: Word) -> impl Iterator<Item = Direction> + use<> {
    let written = word.direction;
    Direction::ALL.into_iter().filter(move |&direction| written.is_none_or(|written| written == direction))
}

fn cell(row: usize, column: usize) -> Option<Cell> {
    Some(Cell::new(row.try_into().ok()?, column.try_into().ok()?))
}
