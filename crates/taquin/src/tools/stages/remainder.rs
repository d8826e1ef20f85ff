use taquin_model::{Board, Cell, Content, Goal, Move, Obstacle, Puzzle, Size};

/// What is left of a puzzle when some tiles are fixed: the smallest rectangle around the others, with walls for the
/// fixed ones in it.
///
/// Without the finished rows and columns, stages of one shape share their tables, and most have no wall at all.
///
/// ```
/// use taquin::text::Setup;
/// use taquin::tools::{Scrambler, StagePlan, Stages};
///
/// let rest = StagePlan::new(&Setup::new().solved("4x4".parse()?)?, &Stages::Rows)?.remainder(2)?;
/// assert_eq!(rest.puzzle().goal().to_string(), "9 10 11 12/13 14 15 0");
/// let board = rest.whole_board(&Scrambler::new(rest.puzzle(), 7).board());
/// assert!(board.to_string().starts_with("1 2 3 4/5 6 7 8/"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Remainder {
    puzzle: Puzzle,
    /// The board that it was cut from, and the rectangle's top left cell on that.
    whole: Board,
    corner: Cell,
}

impl Remainder {
    /// The way from `start` to `goal` under the rules of `rules`. The two boards must agree on the fixed cells.
    pub(super) fn new(
        rules: &Puzzle,
        start: &Board,
        goal: &Board,
        fixed: impl Iterator<Item = Cell>,
    ) -> Result<Remainder, Obstacle> {
        let size = start.size();
        let mut is_wall: Vec<bool> = start.contents().map(|content| content == Content::Wall).collect();
        fixed.filter_map(|cell| size.index_of(cell)).for_each(|index| is_wall[index] = true);
        let cut = |board: &Board, corner: Cell, part: Size| {
            let content = |index| if is_wall[index] { Content::Wall } else { board.content_at(index) };
            Board::from_contents(part, indexes(size, corner, part).map(content)).expect("no blank is fixed")
        };

        let (corner, part) = bounds((0..size.area()).filter(|&index| !is_wall[index]).map(|index| size.cell(index)));
        let Ok(puzzle) = Puzzle::new(cut(start, corner, part), &Goal::Board(cut(goal, corner, part))) else {
            // An obstacle names cells, which must be the whole board's.
            let [start, goal] = [start, goal].map(|board| cut(board, Cell::new(0, 0), size));
            return Err(Obstacle::between(&start, &goal).expect("the boards have the same walls and tiles"));
        };
        let puzzle = under_rules(puzzle, rules);
        Ok(Remainder { puzzle, whole: start.clone(), corner })
    }

    /// The smaller puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// A board of the smaller puzzle, put back among the fixed tiles.
    pub fn whole_board(&self, part: &Board) -> Board {
        let (size, mut contents) = (self.whole.size(), Vec::from_iter(self.whole.contents()));
        for (index, content) in indexes(size, self.corner, self.puzzle.size()).zip(part.contents()) {
            if content != Content::Wall {
                contents[index] = content;
            }
        }
        Board::from_contents(size, contents).expect("the part has a blank")
    }

    /// Moves in the smaller puzzle, as moves on the whole board.
    pub(super) fn whole_moves(&self, moves: &[Move]) -> Vec<Move> {
        let (top, left) = (self.corner.row(), self.corner.column());
        let shifted = |step: &Move| moved_to(*step, step.from().row() + top, step.from().column() + left);
        moves.iter().map(shifted).collect()
    }

    /// Moves on the whole board as a solution of the smaller puzzle, if they are one.
    pub(super) fn solution_in(&self, moves: &[Move]) -> Option<Vec<Move>> {
        let (top, left) = (self.corner.row(), self.corner.column());
        let shifted = |step: &Move| {
            Some(moved_to(*step, step.from().row().checked_sub(top)?, step.from().column().checked_sub(left)?))
        };
        let moves: Vec<Move> = moves.iter().map(shifted).collect::<Option<_>>()?;
        self.puzzle.replay(moves.clone()).is_ok().then_some(moves)
    }
}

/// A puzzle of some or all of another's tiles, with that one's metric and costs.
pub(super) fn under_rules(mut puzzle: Puzzle, rules: &Puzzle) -> Puzzle {
    if let Some(costs) = rules.costs() {
        let highest_tile = puzzle.start().census().len() - 1;
        puzzle = puzzle.with_costs(costs[..highest_tile].to_vec()).expect("the costs were accepted before");
    }
    puzzle.with_metric(rules.metric()).expect("the metric was accepted before")
}

fn moved_to(step: Move, row: usize, column: usize) -> Move {
    Move::new(Cell::new(row as u8, column as u8), step.direction())
}

/// The top left cell and the size of the smallest rectangle around some cells.
pub(super) fn bounds(cells: impl Iterator<Item = Cell>) -> (Cell, Size) {
    let (mut top, mut left, mut bottom, mut right) = (Size::MAX_SIDE, Size::MAX_SIDE, 0, 0);
    for cell in cells {
        (top, bottom) = (top.min(cell.row()), bottom.max(cell.row()));
        (left, right) = (left.min(cell.column()), right.max(cell.column()));
    }
    let size = Size::new(right + 1 - left, bottom + 1 - top).expect("it is a part of a board");
    (Cell::new(top as u8, left as u8), size)
}

/// The indexes on the whole board of a rectangle's cells, in reading order.
fn indexes(whole: Size, corner: Cell, part: Size) -> impl Iterator<Item = usize> {
    let index = move |cell: Cell| (corner.row() + cell.row()) * whole.width() + corner.column() + cell.column();
    (0..part.area()).map(move |place| index(part.cell(place)))
}
