//! Moves with one blank, as directions alone. The tiles' and the blank's are opposites, so each has its own type.

use std::ops::{Deref, DerefMut};

use super::Direction;

/// The directions in which tiles slide into the only blank, in playing order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TilePath(pub Vec<Direction>);

/// The directions in which the only blank steps, in playing order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlankPath(pub Vec<Direction>);

macro_rules! list_of_directions {
    ($path:ident, opposite of $other:ident) => {
        impl Deref for $path {
            type Target = Vec<Direction>;

            fn deref(&self) -> &Vec<Direction> {
                &self.0
            }
        }

        impl DerefMut for $path {
            fn deref_mut(&mut self) -> &mut Vec<Direction> {
                &mut self.0
            }
        }

        impl FromIterator<Direction> for $path {
            fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> $path {
                $path(directions.into_iter().collect())
            }
        }

        impl IntoIterator for $path {
            type Item = Direction;
            type IntoIter = std::vec::IntoIter<Direction>;

            fn into_iter(self) -> Self::IntoIter {
                self.0.into_iter()
            }
        }

        impl From<$other> for $path {
            fn from(path: $other) -> $path {
                path.into_iter().map(Direction::opposite).collect()
            }
        }
    };
}

list_of_directions!(TilePath, opposite of BlankPath);
list_of_directions!(BlankPath, opposite of TilePath);
