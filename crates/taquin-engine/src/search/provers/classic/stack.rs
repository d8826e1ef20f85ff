//! A walker's nodes, the oldest first.
//!
//! A batch has about as many surviving children as parents, and they are the next batch. So they are written to a
//! buffer of their own, and only the surplus or the shortfall is copied.

use super::node::Line;

#[derive(Default)]
pub(super) struct Stack {
    older: Vec<Line>,
    /// The last batch's children, from the line `gap` on. The lines before are room for older nodes to join them.
    newest: Vec<Line>,
    gap: usize,
    spare: Vec<Line>,
}

impl Stack {
    /// In lines.
    pub fn len(&self) -> usize {
        self.older.len() + self.newest.len() - self.gap
    }

    /// The lines of all nodes.
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.older.iter().chain(&self.newest[self.gap..])
    }

    /// The same in one piece.
    pub fn gathered(&mut self) -> &mut Vec<Line> {
        self.older.extend(self.newest.drain(self.gap..));
        &mut self.older
    }

    /// Takes off the newest nodes, up to so many lines. Returns them, and where to push their children.
    #[inline]
    pub fn pop_batch(&mut self, lines: usize) -> (&[Line], &mut Vec<Line>) {
        if self.gap < lines {
            self.gathered();
            self.gap = lines;
            self.newest.resize(lines, Line::default());
        }
        let Stack { older, newest, gap, spare } = self;
        let first = newest.len() - lines.min(older.len() + newest.len() - *gap);
        if first < *gap {
            let staying = older.len() - (*gap - first);
            newest[first..*gap].copy_from_slice(&older[staying..]);
            older.truncate(staying);
        } else {
            older.extend_from_slice(&newest[*gap..first]);
        }
        std::mem::swap(newest, spare);
        newest.resize(*gap, Line::default());
        (&spare[first..], newest)
    }
}

#[test]
fn batches_come_off_as_they_would_from_one_vector() {
    let (mut stack, mut plain, mut made) = (Stack::default(), Vec::new(), 0);
    for turn in 0..500usize {
        let (wanted, pushed) = (1 + turn * 7 % 11 + turn / 100, turn * 5 % 17);
        let (parents, children) = stack.pop_batch(wanted);
        assert_eq!(parents, plain.split_off(plain.len().saturating_sub(wanted)));
        for path in made..made + pushed as u32 {
            children.push(Line { path, ..Line::default() });
            plain.push(Line { path, ..Line::default() });
        }
        made += pushed as u32;
        assert!(stack.len() == plain.len() && stack.lines().eq(&plain));
        if turn % 13 == 0 {
            assert_eq!(*stack.gathered(), plain);
        }
    }
}
