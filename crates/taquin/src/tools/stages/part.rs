//! The parts of a goal, and the words for them.

use taquin_model::{Board, Cell, Content, Direction, Tile};

use super::Stage;

/// A longer name would not fit under the picture of a board.
const MAX_NAMED_TILES: usize = 5;

pub(super) fn has_tile(goal: &Board, index: usize) -> bool {
    matches!(goal.content_at(index), Content::Tile(_))
}

/// The cells that a stage adds to the goal, as indexes in the order in which people fill them.
pub(super) struct Part {
    pub shape: Shape,
    pub cells: Vec<usize>,
}

/// What a part is to a person. Rows and columns count from 0, and `inward` leads from them to the unsolved cells.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// One tile of a row, or its last two.
    Tiles {
        inward: Direction,
    },
    Row {
        row: usize,
        inward: Direction,
    },
    Column {
        column: usize,
        inward: Direction,
    },
    Fringe {
        row: usize,
        column: usize,
    },
    LastSquare,
    /// A user's stage.
    Own,
    Rest,
}

impl Part {
    pub fn into_stage(self, goal: Board) -> Stage {
        let cells = self.cells.iter().filter(|&&index| has_tile(&goal, index));
        let tiles: Vec<Tile> = cells.clone().map(|&index| goal.tiles()[index]).collect();
        let homes: Vec<Cell> = cells.map(|&index| goal.size().cell(index)).collect();
        Stage { name: self.shape.name(&tiles), advice: self.shape.advice(&tiles, &homes), goal, tiles, homes }
    }
}

impl Shape {
    fn name(self, tiles: &[Tile]) -> String {
        match self {
            Shape::Own if tiles.len() > MAX_NAMED_TILES => format!("tile {} and {} others", tiles[0], tiles.len() - 1),
            Shape::Tiles { .. } | Shape::Own => listed(tiles),
            Shape::Row { row, .. } => format!("row {}", row + 1),
            Shape::Column { column, .. } => format!("column {}", column + 1),
            Shape::Fringe { row, column } => format!("row {} and column {}", row + 1, column + 1),
            Shape::LastSquare => "last 2x2".to_owned(),
            Shape::Rest => "the rest".to_owned(),
        }
    }

    fn advice(self, tiles: &[Tile], homes: &[Cell]) -> String {
        if let Some(advice) = self.advice_on_a_pair(tiles, homes) {
            return advice;
        }
        match (self, tiles) {
            (_, []) => "Bring the blank home.".to_owned(),
            (Shape::LastSquare, _) => format!("Move the blank round the square, to bring home {}.", listed(tiles)),
            (_, [tile]) => format!(
                "Bring tile {tile} to {}. Take the blank round to the side where the tile should go, slide the tile, \
                 and repeat.",
                homes[0]
            ),
            (Shape::Row { .. }, _) => format!("Place {} in that order, the last two together.", listed(tiles)),
            (Shape::Fringe { .. }, _) => {
                "Fill the row and then the column, each with its last two tiles together.".to_owned()
            }
            _ => format!("Bring home {}, and leave the placed tiles alone.", listed(tiles)),
        }
    }

    /// The last tile of a line cannot get in past the one before it, so the two go in together.
    fn advice_on_a_pair(self, tiles: &[Tile], homes: &[Cell]) -> Option<String> {
        let (Shape::Tiles { inward } | Shape::Row { inward, .. } | Shape::Column { inward, .. }) = self else {
            return None;
        };
        let [first, last] = tiles else { return None };
        let back = Direction::ALL.into_iter().find(|&way| homes[1].step(way) == Some(homes[0]))?;
        Some(format!(
            "Put tile {first} where {last} belongs, and {last} just {} it. Then slide {first} {}, and {last} {}.",
            beside(inward),
            towards(back),
            towards(inward.opposite()),
        ))
    }
}

/// `tile 1`, `tiles 3 and 4`, `tiles 11, 12 and 15`.
fn listed(tiles: &[Tile]) -> String {
    match tiles {
        [] => String::new(),
        [tile] => format!("tile {tile}"),
        [others @ .., last] => {
            let others: Vec<String> = others.iter().map(Tile::to_string).collect();
            format!("tiles {} and {last}", others.join(", "))
        }
    }
}

fn beside(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "above",
        Direction::Left => "left of",
        Direction::Right => "right of",
        Direction::Down => "below",
    }
}

fn towards(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "up",
        Direction::Left => "left",
        Direction::Right => "right",
        Direction::Down => "down",
    }
}
