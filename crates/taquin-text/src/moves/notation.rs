//! Writing moves and grids.

use std::fmt::Write;
use std::str::FromStr;

use taquin_model::{Board, Content, Direction, Move, PuzzleError};

/// A way to write moves. Where a move would be ambiguous in it, the move's direction or cell is added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// The way that each tile slides: `RRD`. With several blanks `5U 7L`, and if tiles repeat as well, `0,1D`.
    #[default]
    Tiles,
    /// The way that the blank goes: `LLU`.
    Blank,
    /// The tiles moved: `8 7 4`.
    Numbers,
    /// The row and column of each tile moved, from 0: `2,1 2,0 1,0`.
    Cells,
    /// The way that the tiles slide, with counts: `R2D`.
    Runs,
    /// The way that each tile slides, as a label's column: `3 3 1`. 0 is up, 1 down, 2 left and 3 right.
    Actions,
}

/// The directions of [`Notation::Actions`].
pub(super) const ACTIONS: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

/// Reads `tiles`, `blank`, `numbers`, `cells`, `runs` or `actions`.
impl FromStr for Notation {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Notation, PuzzleError> {
        match name.to_ascii_lowercase().as_str() {
            "tiles" => Ok(Notation::Tiles),
            "blank" => Ok(Notation::Blank),
            "numbers" => Ok(Notation::Numbers),
            "cells" => Ok(Notation::Cells),
            "runs" => Ok(Notation::Runs),
            "actions" => Ok(Notation::Actions),
            _ => Err(PuzzleError::unknown_name("notation", name, "tiles, blank, numbers, cells, runs or actions")),
        }
    }
}

impl Notation {
    /// Turns a tile's direction into the written one, and back.
    pub(super) fn orient(self, direction: Direction) -> Direction {
        if self == Notation::Blank { direction.opposite() } else { direction }
    }
}

/// Writes moves that are legal, one after another, from `start`.
pub fn write_moves(start: &Board, moves: &[Move], notation: Notation) -> String {
    let style = Style::new(start, notation);
    let mut text = String::new();
    match notation {
        Notation::Tiles | Notation::Blank if style.one_blank => {
            // The largest boards have tens of millions of moves, and bytes are several times quicker than characters.
            let letters = Direction::ALL.map(|way| notation.orient(way).letter() as u8);
            let bytes = moves.iter().map(|step| letters[step.direction() as usize]).collect();
            text = String::from_utf8(bytes).expect("the letters are ASCII");
        }
        Notation::Runs if style.one_blank => {
            for run in moves.chunk_by(|a, b| a.direction() == b.direction()) {
                text.push(run[0].direction().letter());
                if run.len() > 1 {
                    append(&mut text, format_args!("{}", run.len()));
                }
            }
        }
        Notation::Actions if style.one_blank => {
            for action in moves.iter().filter_map(|step| ACTIONS.iter().position(|&way| way == step.direction())) {
                append(&mut text, format_args!("{action} "));
            }
            text.pop();
        }
        _ => {
            let mut board = start.clone();
            for &step in moves {
                style.write(&board, step, &mut text);
                text.push(' ');
                if board.slide(step).is_err() {
                    break;
                }
            }
            text.pop();
        }
    }
    text
}

/// Writes alternatives: moves that are each legal on `board` itself.
pub fn write_each_move(board: &Board, moves: &[Move], notation: Notation) -> Vec<String> {
    moves.iter().map(|step| write_moves(board, std::slice::from_ref(step), notation)).collect()
}

/// A board on several lines, in aligned columns, with `.` for a blank. It reads back as the same board.
pub fn write_grid(board: &Board) -> String {
    let cell = |content: Content| if content == Content::Blank { ".".to_owned() } else { content.to_string() };
    let cells: Vec<String> = board.contents().map(cell).collect();
    let width = cells.iter().map(String::len).max().unwrap_or(1);
    let end = if board.size().height() == 1 { "/\n" } else { "\n" };
    let rows = || cells.chunks(board.size().width());
    // A line of nothing but walls would read as a drawn border.
    if rows().any(|row| row.iter().all(|cell| cell == "=")) {
        return format!("{board}\n");
    }
    rows().map(|row| row.iter().map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>().join(" ") + end).collect()
}

struct Style {
    notation: Notation,
    one_blank: bool,
    /// Whether only its cell can tell which tile moves.
    by_cell: bool,
}

impl Style {
    fn new(board: &Board, notation: Notation) -> Style {
        let one_blank = board.blanks().nth(1).is_none();
        Style { notation, one_blank, by_cell: !one_blank && board.has_repeated_tiles() }
    }

    fn write(&self, board: &Board, step: Move, text: &mut String) {
        let (from, tile) =
            (step.from(), board.content(step.from()).and_then(taquin_model::Content::number).unwrap_or(0));
        if self.by_cell || self.notation == Notation::Cells {
            append(text, format_args!("{},{}", from.row(), from.column()));
        } else {
            append(text, format_args!("{tile}"));
        }
        let twice_beside = |cell: Option<taquin_model::Cell>, tile: u16| {
            Direction::ALL
                .into_iter()
                .filter(|&way| {
                    cell.and_then(|cell| board.content(cell.step(way)?).and_then(taquin_model::Content::number))
                        == Some(tile)
                })
                .count()
                > 1
        };
        let needs_direction = match self.notation {
            Notation::Cells => twice_beside(Some(from), 0),
            Notation::Numbers if self.one_blank => twice_beside(from.step(step.direction()), tile),
            Notation::Numbers => self.by_cell || twice_beside(Some(from), 0),
            _ => true,
        };
        if needs_direction {
            text.push(self.notation.orient(step.direction()).letter());
        }
    }
}

fn append(text: &mut String, part: std::fmt::Arguments) {
    text.write_fmt(part).expect("a string takes any text");
}
