//! Numbers the orders in which a pattern's tiles can follow each other in reading order.

use taquin_model::grid::{binomial, multinomial};

use super::MAX_TILES;

/// The pattern's group of equal tiles in each slot of the reading order.
pub(super) type Order = [u8; MAX_TILES];

/// A pattern lists its tiles group by group, and copies in reading order. Each tile adds a term to the order's rank
/// that depends only on how many tiles are both listed before it and read before it.
pub(super) struct Orders {
    pub count: usize,
    pub terms: Vec<[u16; MAX_TILES]>,
    copies: Vec<usize>,
}

impl Orders {
    pub const MAX: u64 = 1 << 16;

    pub fn new(copies: Vec<usize>) -> Orders {
        let mut terms = Vec::new();
        for (group, &count) in copies.iter().enumerate() {
            let stride = multinomial(copies[..group].iter().copied());
            // Terms too large for 16 bits belong to no order.
            terms.extend((1..=count).map(|copy| std::array::from_fn(|ahead| (stride * binomial(ahead, copy)) as u16)));
        }
        Orders { count: multinomial(copies.iter().copied()) as usize, terms, copies }
    }

    pub fn rank(&self, order: &Order) -> usize {
        let mut seen = [0; MAX_TILES];
        let mut rank = 0;
        for &group in &order[..self.terms.len()] {
            let group = usize::from(group);
            let tile = self.copies[..group].iter().sum::<usize>() + seen[group];
            rank += usize::from(self.terms[tile][seen[..=group].iter().sum::<usize>()]);
            seen[group] += 1;
        }
        rank
    }

    /// Every order, by rank.
    pub fn list(&self) -> Vec<Order> {
        let mut all = vec![Order::default(); self.count];
        self.complete(&mut Order::default(), 0, &mut self.copies.clone(), &mut all);
        all
    }

    fn complete(&self, order: &mut Order, slot: usize, left: &mut [usize], all: &mut [Order]) {
        if slot == self.terms.len() {
            all[self.rank(order)] = *order;
        }
        for group in 0..left.len() {
            if left[group] > 0 {
                order[slot] = group as u8;
                left[group] -= 1;
                self.complete(order, slot + 1, left, all);
                left[group] += 1;
            }
        }
    }
}

/// Moves an item from one slot to another, past those between.
pub(super) fn shift<T>(items: &mut [T], from: usize, to: usize) {
    if from < to { items[from..=to].rotate_left(1) } else { items[to..=from].rotate_right(1) }
}
