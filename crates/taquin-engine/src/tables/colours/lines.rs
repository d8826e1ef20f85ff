//! The multi-tile puzzle as a graph of lines, for boards of up to 16 cells whose tiles come in four colours.
//!
//! Moves along the blank's row keep the tiles' reading order, so the boards that they join are one node: a sequence of
//! tiles and a row. The same holds for columns, read downwards. Each board joins a row node to a column node, and a
//! solution of n moves is a path through n nodes. The graph is bipartite, and half the size of the graph of boards.

/// Where the blank is, as far as a node knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line {
    /// 0 for a line that runs like the goal's, and 1 for one that crosses it.
    pub frame: usize,
    pub index: usize,
}

/// A turn from one line into a crossing one, as it changes a sequence of two-bit colours.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hop {
    /// The bits of the tiles after the blank, in the old reading order and in the new.
    after_blank: [u32; 2],
}

pub(crate) struct Lines {
    /// How many lines each frame has, which is the length of the other's.
    pub counts: [usize; 2],
    /// For each frame and each byte of a board, where its bits go when the board is read the other way.
    transposed: [[[u32; 256]; 4]; 2],
}

impl Lines {
    pub fn new(counts: [usize; 2]) -> Lines {
        let transposed = [0, 1].map(|frame| {
            let (count, length) = (counts[frame], counts[1 - frame]);
            let spread = |byte: usize, bits: usize| {
                let cells = (4 * byte..(4 * byte + 4).min(count * length)).enumerate();
                cells
                    .map(|(at, cell)| (bits as u32 >> (2 * at) & 3) << (2 * (cell % length * count + cell / length)))
                    .sum()
            };
            std::array::from_fn(|byte| std::array::from_fn(|bits| spread(byte, bits)))
        });
        Lines { counts, transposed }
    }

    /// The turn that is made with the blank where `line` meets the crossing line of this index.
    pub fn hop(&self, line: Line, crossing: usize) -> Hop {
        let cells =
            [line.index * self.counts[1 - line.frame] + crossing, crossing * self.counts[line.frame] + line.index];
        Hop { after_blank: cells.map(|cell| u32::MAX << (2 * cell)) }
    }

    /// The sequence after a turn out of a line of this frame.
    #[inline]
    pub fn turn(&self, frame: usize, hop: Hop, sequence: u32) -> u32 {
        let [old, new] = hop.after_blank;
        let [a, b, c, d] = (sequence & !old | (sequence & old) << 2).to_le_bytes();
        let bytes = &self.transposed[frame & 1];
        let board = bytes[0][a as usize] | bytes[1][b as usize] | bytes[2][c as usize] | bytes[3][d as usize];
        board & !new | board >> 2 & new
    }
}
