//! The ways of looking at a board through colour tables.

use taquin_model::Size;

use crate::search::rules::{Kind, Rules};
use crate::tables::colours::{Colouring, Line};

/// The most views of one goal node.
pub(super) const MAX_VIEWS: usize = 2 * SCANS.len();

/// Orders a grid's cells, given as line and place, so that equal runs of them share a colour.
type Scan = fn([usize; 2], [usize; 2]) -> [usize; 3];

/// By halves, by lines, across the lines, and by the other halves. One colouring alone is weak, since a great many
/// boards look solved to it.
const SCANS: [Scan; 4] = [
    |[line, place], [_, length]| [2 * place / length, line, place],
    |[line, place], _| [line, place, 0],
    |[line, place], _| [place, line, 0],
    |[line, place], [count, _]| [2 * line / count, place, line],
];

/// A board read in the frames of one of the goal's two nodes, perhaps mirrored, with its tiles coloured.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct View {
    /// Whether the lines of frame 0 are columns.
    pub axis: usize,
    counts: [usize; 2],
    /// Whether each frame's lines are counted from the far side.
    flips: [bool; 2],
    colours: Vec<u32>,
}

impl View {
    /// For each goal node, the different views through tables of this many colours.
    pub fn all(rules: &Rules, colours: usize) -> Vec<(View, Colouring)> {
        let mut views = Vec::new();
        for axis in 0..2 {
            let counts = [rules.sides()[axis], rules.sides()[1 - axis]];
            let home = rules.coordinates[usize::from(rules.homes[0])].map(usize::from);
            // Mirror images of a goal share their tables.
            let flips = [2 * home[axis] >= counts[0], 2 * home[1 - axis] >= counts[1]];
            for (scan, mirrored) in SCANS.into_iter().flat_map(|scan| [(scan, false), (scan, true)]) {
                let mut view = View { axis, counts, flips: [flips[0], flips[1] ^ mirrored], colours: Vec::new() };
                let line = view.line(Line { frame: 0, index: home[axis] }).index;
                view.paint(rules, line, colours, scan);
                let colouring = Colouring { counts, line, sequence: view.sequence(rules.size, &rules.goal, 0) };
                let groups_alike = |other: &View| {
                    let same = |colours: &[u32], [a, b]: [Kind; 2]| colours[usize::from(a)] == colours[usize::from(b)];
                    let mut pairs = rules.kinds().flat_map(|a| (1..a).map(move |b| [a, b]));
                    pairs.all(|pair| same(&view.colours, pair) == same(&other.colours, pair))
                };
                if !views.iter().any(|(other, _): &(View, _)| other.axis == axis && groups_alike(other)) {
                    views.push((view, colouring));
                }
            }
        }
        views
    }

    /// Colours the kinds by their homes. A goal node does not know where in its line the blank is: take it to be first.
    fn paint(&mut self, rules: &Rules, line: usize, colours: usize, scan: Scan) {
        let [count, length] = self.counts;
        let cells =
            (0..count * length).filter(|&cell| cell != line * length).map(|cell| [cell / length, cell % length]);
        let mut tiles: Vec<([usize; 2], Kind)> = cells.zip(self.read(rules.size, &rules.goal, 0)).collect();
        tiles.sort_by_key(|&(cell, _)| scan(cell, self.counts));
        let (mut painted, mut kinds) = (0, 0);
        let mut chosen = vec![None; rules.weights.len()];
        for &(_, kind) in &tiles {
            chosen[usize::from(kind)].get_or_insert_with(|| {
                let copies = rules.group(kind).len();
                let share = (2 * painted + copies + 1) * colours / (2 * tiles.len() + 2);
                let colour = if rules.kinds().count() <= colours { kinds } else { share };
                (painted, kinds) = (painted + copies, kinds + 1);
                colour as u32
            });
        }
        self.colours = chosen.into_iter().map(Option::unwrap_or_default).collect();
    }

    /// What the view's table calls a line of the board.
    pub fn line(&self, line: Line) -> Line {
        let index = if self.flips[line.frame] { self.counts[line.frame] - 1 - line.index } else { line.index };
        Line { index, ..line }
    }

    pub fn sequence(&self, size: Size, board: &[Kind], frame: usize) -> u32 {
        self.read(size, board, frame).enumerate().map(|(at, kind)| self.colours[usize::from(kind)] << (2 * at)).sum()
    }

    /// The tiles along each line of a frame in turn.
    fn read(&self, size: Size, board: &[Kind], frame: usize) -> impl Iterator<Item = Kind> {
        let length = self.counts[1 - frame];
        let kinds = (0..board.len()).map(move |at| {
            let lines = [Line { frame, index: at / length }, Line { frame: 1 - frame, index: at % length }];
            board[cell_where(size, self.axis, lines.map(|line| self.line(line)))]
        });
        kinds.filter(|&kind| kind != 0)
    }
}

/// The cell where two lines cross.
pub(super) fn cell_where(size: Size, axis: usize, lines: [Line; 2]) -> usize {
    lines.iter().map(|line| if line.frame == axis { line.index * size.width() } else { line.index }).sum()
}
