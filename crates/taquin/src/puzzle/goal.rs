use super::{Board, Direction, Size, Tile};

/// The arrangement to reach: one of the usual ones, or any board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// 1, 2, … in reading order, then the blanks.
    #[default]
    Standard,
    /// The blanks, then 1, 2, … in reading order.
    BlankFirst,
    /// 1, 2, … in a clockwise spiral from the top left, then the blanks.
    Snail,
    /// Exactly this board.
    Board(Board),
}

impl Goal {
    pub(crate) const NAMED: [(&'static str, Goal); 3] =
        [("standard", Goal::Standard), ("blank-first", Goal::BlankFirst), ("snail", Goal::Snail)];

    /// The goal called `standard`, `blank-first` or `snail`, in either letter case.
    pub fn named(name: &str) -> Option<Goal> {
        let name = name.trim().replace('_', "-");
        Goal::NAMED.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(&name)).map(|(_, goal)| goal)
    }

    /// The goal as a board. A named goal takes this size, and this many blanks as far as that is possible.
    pub fn board(&self, size: Size, blanks: usize) -> Board {
        let blanks = blanks.clamp(1, size.area());
        let cells: Vec<usize> = match self {
            Goal::Standard => (0..size.area()).collect(),
            Goal::BlankFirst => (blanks..size.area()).collect(),
            Goal::Snail => spiral(size),
            Goal::Board(board) => return board.clone(),
        };
        let mut tiles = vec![0; size.area()];
        for (before, cell) in cells.into_iter().take(size.area() - blanks).enumerate() {
            tiles[cell] = (before + 1) as Tile;
        }
        Board::new(size, tiles).expect("a cell was left blank")
    }
}

impl From<Board> for Goal {
    fn from(board: Board) -> Goal {
        Goal::Board(board)
    }
}

fn spiral(size: Size) -> Vec<usize> {
    let mut visited = vec![false; size.area()];
    let mut cells = vec![0];
    visited[0] = true;
    for direction in [Direction::Right, Direction::Down, Direction::Left, Direction::Up].into_iter().cycle() {
        while let Some(next) = size.neighbour(cells[cells.len() - 1], direction).filter(|&next| !visited[next]) {
            visited[next] = true;
            cells.push(next);
        }
        if cells.len() == size.area() {
            break;
        }
    }
    cells
}
