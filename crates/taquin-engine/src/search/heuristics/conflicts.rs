//! Linear conflicts: tiles that are in their home row or column, in the wrong order.

use crate::search::rules::{Kind, Rules, Score};

/// The home of a blank, a repeated tile or an unnamed one: in no line.
const NOWHERE: [u16; 2] = [u16::MAX; 2];

/// The tiles that never leave a line keep their order. All others step out and back, so a line's detours cost twice
/// the weight outside its heaviest ascending subsequence. Counting pairs in conflict would overestimate.
///
/// Walls only take moves away, so this holds with them too, on top of the Manhattan distance that ignores them.
#[derive(Clone)]
pub(super) struct Conflicts {
    homes: Vec<[u16; 2]>,
    /// The detours of each row, and of each column.
    lines: [Vec<Score>; 2],
    /// For each tile of a line so far, its home and the heaviest subsequence that ends with it.
    chains: Vec<(u16, Score)>,
    /// The score of the vertical detours, which rows cause, and of the horizontal ones.
    pub totals: [Score; 2],
}

impl Conflicts {
    pub fn new(rules: &Rules) -> Conflicts {
        let home = |kind: Kind| match rules.homes[rules.group(kind)] {
            [cell] if rules.is_placed(kind) => rules.coordinates[usize::from(cell)].map(u16::from),
            _ => NOWHERE,
        };
        let [height, width] = rules.sides();
        Conflicts {
            homes: std::iter::once(NOWHERE).chain(rules.kinds().map(home)).collect(),
            lines: [vec![0; height], vec![0; width]],
            chains: Vec::with_capacity(height.max(width)),
            totals: [0; 2],
        }
    }

    pub fn load(&mut self, rules: &Rules, board: &[Kind]) {
        for (axis, lines) in rules.sides().into_iter().enumerate() {
            (0..lines).for_each(|line| self.recount(rules, board, axis, line));
        }
    }

    /// A tile has gone from one line to the next.
    #[inline]
    pub fn slide(&mut self, rules: &Rules, board: &[Kind], kind: Kind, axis: usize, from: u8, to: u8) {
        let home = self.homes[usize::from(kind)][axis];
        if home == u16::from(to) || home == u16::from(from) && self.lines[axis][usize::from(home)] > 0 {
            self.recount(rules, board, axis, home.into());
        }
    }

    fn recount(&mut self, rules: &Rules, board: &[Kind], axis: usize, line: usize) {
        let [height, width] = rules.sides();
        let (first, stride, count) = if axis == 0 { (line * width, 1, width) } else { (line, width, height) };
        let (mut all, mut heaviest, mut farthest) = (0, 0, 0);
        self.chains.clear();
        for kind in (0..count).map(|index| board[first + index * stride]) {
            let home = self.homes[usize::from(kind)];
            if usize::from(home[axis]) == line {
                let along = home[1 - axis];
                let earlier = self.chains.iter().filter(|chain| chain.0 < along).map(|chain| chain.1);
                let chain = rules.weight(kind) + if along >= farthest { heaviest } else { earlier.max().unwrap_or(0) };
                self.chains.push((along, chain));
                (all, heaviest, farthest) = (all + rules.weight(kind), heaviest.max(chain), farthest.max(along));
            }
        }
        let detours = 2 * (all - heaviest);
        self.totals[axis] = self.totals[axis] - std::mem::replace(&mut self.lines[axis][line], detours) + detours;
    }
}
