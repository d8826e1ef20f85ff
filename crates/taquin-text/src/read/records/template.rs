//! The fast way through a long batch. Once the rules have read a line as a bare board, a line with the same separators
//! and the same tiles needs no tokens: the rules could only read it the same way.

use taquin_model::{Board, Size, Tile};

/// The tiles that a template's line has had fit in one `u128`.
const MAX_CELLS: usize = 128;
/// Stands for a word of cells among the separators.
const WORD: u8 = b'0';

pub struct Template {
    /// The line without its spaces and its comment, and with [`WORD`] for each word.
    outline: Vec<u8>,
    size: Size,
    /// The cells in each word. With more than one, each is one character.
    word_cells: usize,
}

/// The outline of a line that has only numbers, blanks and separators.
pub fn outline(line: &[u8]) -> Option<Vec<u8>> {
    let is_usual = |piece: &[u8]| is_cell(piece[0]) || b",;/\t|[](){}\"".contains(&piece[0]);
    let symbol = |piece: &[u8]| is_usual(piece).then_some(if is_cell(piece[0]) { WORD } else { piece[0] });
    pieces(line).map(symbol).collect()
}

impl Template {
    /// The template of a line that was read as a board of this size.
    pub fn new(outline: Vec<u8>, size: Size) -> Option<Template> {
        let words = outline.iter().filter(|&&byte| byte == WORD).count();
        // A board of one row or column may earn a warning that depends on more than its tiles.
        let is_simple = size.area() <= MAX_CELLS && !size.is_line() && [1, size.height(), size.area()].contains(&words);
        is_simple.then(|| Template { outline, size, word_cells: size.area() / words })
    }

    /// The board of a line that has this outline, and each of 0 to n-1 once.
    pub fn read(&self, line: &[u8]) -> Option<Board> {
        let mut tiles = Vec::with_capacity(self.size.area());
        self.walk(line, |tile| tiles.push(tile))?;
        Board::new(self.size, tiles).ok()
    }

    pub fn fits(&self, line: &[u8]) -> bool {
        self.walk(line, drop).is_some()
    }

    fn walk(&self, line: &[u8], mut visit: impl FnMut(Tile)) -> Option<()> {
        let (mut outline, mut seen) = (self.outline.iter(), 0u128);

        for piece in pieces(line) {
            let wanted = *outline.next()?;
            if wanted != WORD || !is_cell(piece[0]) {
                (wanted == piece[0]).then_some(())?;
                continue;
            }
            (self.word_cells == 1 || piece.len() == self.word_cells).then_some(())?;
            for cell in piece.chunks(if self.word_cells > 1 { 1 } else { piece.len() }) {
                let tile = tile(cell).filter(|&tile| usize::from(tile) < self.size.area() && seen >> tile & 1 == 0)?;
                seen |= 1 << tile;
                visit(tile);
            }
        }
        (outline.len() == 0 && seen.count_ones() as usize == self.size.area()).then_some(())
    }
}

/// Each word of cells, and each other character that is no space.
fn pieces(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let pieces = line.chunk_by(|&left, &right| is_cell(left) && is_cell(right));
    pieces.take_while(|piece| piece[0] != b'#').filter(|piece| piece[0] != b' ')
}

fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() || matches!(byte, b'_' | b'x')
}

fn tile(cell: &[u8]) -> Option<Tile> {
    let add = |sum: Tile, byte: &u8| byte.is_ascii_digit().then(|| 10 * sum + Tile::from(byte - b'0'));
    match cell {
        [b'_' | b'x'] => Some(0),
        _ if cell.len() <= 3 => cell.iter().try_fold(0, add),
        _ => None,
    }
}
