//! The blank's latest steps, as bits.

use taquin_model::Direction;

const WORDS: usize = 4;
const STEPS_PER_WORD: usize = 32;

/// The last [`Trail::LENGTH`] steps of a path. Each is a direction's number in two bits, and the newest is lowest.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Trail([u64; WORDS]);

impl Trail {
    pub const LENGTH: usize = WORDS * STEPS_PER_WORD;

    /// The trail after one more step.
    #[inline(always)]
    pub fn then(&self, way: usize) -> Trail {
        let carry = |word: usize| if word == 0 { way as u64 } else { self.0[word - 1] >> 62 };
        Trail(std::array::from_fn(|word| self.0[word] << 2 | carry(word)))
    }

    /// The step that was made `age` steps before the newest.
    #[inline(always)]
    pub fn step(&self, age: usize) -> usize {
        (self.0[age / STEPS_PER_WORD % WORDS] >> (2 * (age % STEPS_PER_WORD))) as usize & 3
    }

    /// The newest steps, in playing order.
    pub fn last(self, count: usize) -> impl Iterator<Item = Direction> {
        (0..count).rev().map(move |age| Direction::ALL[self.step(age)])
    }

    /// Calls `go` with each step that leads from the end of this trail to the end of another of the same depth:
    /// back to where they part, and then along the other.
    #[inline(always)]
    pub fn walk_to(&self, other: &Trail, mut go: impl FnMut(usize)) {
        let differences: [u64; WORDS] = std::array::from_fn(|word| self.0[word] ^ other.0[word]);
        let steps_in = |word: usize| (65 - differences[word].leading_zeros() as usize) / 2;
        // Nearly all neighbours in a beam part within the newest word.
        if differences[1] | differences[2] | differences[3] == 0 {
            let steps = steps_in(0);
            (0..steps).for_each(|age| go(!(self.0[0] >> (2 * age)) as usize & 3));
            (0..steps).rev().for_each(|age| go((other.0[0] >> (2 * age)) as usize & 3));
        } else {
            let oldest = differences.iter().rposition(|&bits| bits != 0).unwrap_or(0);
            let steps = oldest * STEPS_PER_WORD + steps_in(oldest);
            (0..steps).for_each(|age| go(3 - self.step(age)));
            (0..steps).rev().for_each(|age| go(other.step(age)));
        }
    }
}

#[test]
fn a_walk_goes_back_to_the_fork_and_out_again() {
    for length in [0, 1, 31, 32, 33, 100] {
        let stem = [1, 2, 0].iter().fold(Trail::default(), |trail, &way| trail.then(way));
        let [from, to] = [0, 1].map(|way| (0..length).fold(stem, |trail, _| trail.then(way)));
        let mut steps = Vec::new();
        from.walk_to(&to, |way| steps.push(way));
        assert_eq!(steps, [vec![3; length], vec![1; length]].concat());
    }
}
