use std::fmt;

/// A tile's number. 0 is a blank.
pub type Tile = u16;

/// What a cell of a board or a goal holds. It displays as it is written: `0`, `7`, `=` or `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Content {
    /// No tile.
    Blank,
    /// The tile with this number, from 1.
    Tile(Tile),
    /// A wall, which never moves.
    Wall,
    /// In a goal: anything may end here.
    Any,
}

impl Content {
    /// The tile's number, or 0 for a blank.
    pub fn number(self) -> Option<Tile> {
        match self {
            Content::Blank => Some(0),
            Content::Tile(tile) => Some(tile),
            Content::Wall | Content::Any => None,
        }
    }
}

impl From<Tile> for Content {
    fn from(tile: Tile) -> Content {
        if tile == 0 { Content::Blank } else { Content::Tile(tile) }
    }
}

impl fmt::Display for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Content::Blank => f.pad("0"),
            Content::Tile(tile) => tile.fmt(f),
            Content::Wall => f.pad("="),
            Content::Any => f.pad("?"),
        }
    }
}
