//! A grid's size: from its rows, from what was given, or from numbers before its cells.

use taquin_model::Size;

use super::Expected;
use crate::Flaw;
use crate::read::grid::Grid;
use crate::read::tokens::Token;
use crate::read::{Fault, MAX_CELLS};

/// The size of a grid that has at least one cell.
pub fn size_of(grid: &Grid, expected: Expected) -> Result<Size, Fault> {
    let (line, count) = (grid.cells[0].line, grid.cells.len());
    let sized = |width: usize, height: usize| Size::new(width, height).map_err(|error| Fault::new(line, error));
    let (width, stated) = (grid.width(), expected.stated.filter(|size| size.area() == count));
    if width == count && !grid.is_marked {
        return match stated.or(expected.size_for(count)) {
            Some(size) => Ok(size),
            None if count > MAX_CELLS => Err(Fault::new(line, Flaw::TooManyCells)),
            None if count.isqrt().pow(2) == count => sized(count.isqrt(), count.isqrt()),
            None => Err(Fault::new(line, Flaw::NoShape { cells: count, size: expected.size })),
        };
    }
    let uneven = uneven_row(grid);
    // A column, lines that are no rectangle, or a list with one list in it may be one long list.
    let may_be_list = width == 1 || if grid.is_marked { grid.is_list && width == count } else { uneven.is_some() };
    match stated.or(expected.size) {
        Some(size) if may_be_list && size.area() == count => Ok(size),
        _ => uneven.map_or_else(|| sized(width, count / width), Err),
    }
}

/// The first row whose length is not the usual one.
fn uneven_row(grid: &Grid) -> Option<Fault> {
    let mut lengths = grid.rows().map(<[Token]>::len);
    let usual = match (lengths.next()?, lengths.next(), lengths.next()) {
        (_, Some(second), Some(third)) if second == third => second,
        (first, ..) => first,
    };
    let (index, row) = grid.rows().enumerate().find(|(_, row)| row.len() != usual)?;
    Some(Fault::new(row[0].line, Flaw::UnevenRow { row: index + 1, found: row.len(), usual }))
}

/// Each way to take the first one or two numbers as a size, with the cells that follow.
pub fn leading_sizes(grid: &Grid) -> impl Iterator<Item = (Size, Grid)> {
    [1, 2].into_iter().filter_map(|taken: usize| {
        let side = |index: usize| Some(grid.cells.get(index)?.symbol.number()? as usize);
        let size = Size::new(side(0)?, side(taken - 1)?).ok()?;
        let rest = grid.cells.get(taken..).filter(|_| grid.width() > taken && size.area() > 1)?;
        let spelled: usize = rest.iter().map(|cell| cell.symbol.length()).sum();
        // `1 15 …` is far more often the first 4x4 board of a numbered list than a column of 15.
        let is_numbered = taken == 2
            && size.width() == 1
            && size.height() >= 8
            && (size.height() + 1).isqrt().pow(2) == size.height() + 1;
        (!is_numbered && (rest.len() == size.area() || spelled == size.area())).then(|| (size, grid.part(rest)))
    })
}
