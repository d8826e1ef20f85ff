//! The core of a mesh: three paths between two junctions. Its longest path is filled like any ear. That leaves a ring,
//! which commutators of the blank's three loops sort, three tiles at a time.

use super::ears::Ear;
use super::site::{Site, TooLong};

/// Indexes into [`Theta::paths`].
const SHORT: usize = 0;
const MIDDLE: usize = 1;
const LONG: usize = 2;

/// A loop of the blank from the first junction: out along one path, and back along another.
type Loop = [usize; 2];

/// Moves each tile of the ring to the slot before its own.
const TURN: Loop = [MIDDLE, SHORT];
const TURN_BACK: Loop = [SHORT, MIDDLE];

/// Swaps the two tiles on either side of the second junction, and two in the long path.
const SWAP: [Loop; 4] = [[LONG, SHORT], [LONG, MIDDLE], [SHORT, LONG], [MIDDLE, LONG]];

/// Where the short path is a single edge: rotates the tiles in the ring's last three slots.
const ROTATION_BY_AN_EDGE: [Loop; 8] =
    [[LONG, SHORT], TURN_BACK, [SHORT, LONG], TURN_BACK, [LONG, SHORT], TURN, TURN, [SHORT, LONG]];

pub(super) struct Theta {
    /// Each runs from the first junction to the second, both included.
    paths: [Vec<usize>; 3],
}

impl Theta {
    pub fn new(ring: &[usize], ear: &Ear) -> Theta {
        let place = |cell: usize| ring.iter().position(|&other| other == cell).expect("the ear ends on the ring");
        let (first, second) = (place(ear[0]), place(ear[ear.len() - 1]));
        let mut around = [&ring[first..], &ring[..=first]].concat();
        let split = (second + ring.len() - first) % ring.len();
        let one_way = around[..=split].to_vec();
        around.drain(..split);
        around.reverse();
        let mut paths = [one_way, around, ear.clone()];
        paths.sort_by_key(Vec::len);
        Theta { paths }
    }

    pub fn ear(&self) -> &Ear {
        &self.paths[LONG]
    }

    /// The first junction, and then the ring's slots.
    pub fn ring(&self) -> Vec<usize> {
        let short = &self.paths[SHORT];
        self.paths[MIDDLE].iter().chain(short[1..short.len() - 1].iter().rev()).copied().collect()
    }

    /// With the blank on the first junction, sorts the ring up to a turn. `targets` has the slot for the tile in each
    /// slot, and must be an even permutation.
    pub fn sort(&self, site: &mut Site, targets: &[usize]) -> Result<(), TooLong> {
        // `jump` takes the tile in slot `first` two strides on, and the two that it passes one stride back. A ring has an
        // odd number of slots, so strides of two reach them all.
        let (slots, junction) = (targets.len(), self.paths[MIDDLE].len() - 2);
        let (jump, first, stride) = match self.paths[SHORT].len() {
            2 => (ROTATION_BY_AN_EDGE.to_vec(), junction - 2, 1),
            _ => ([&SWAP[..], &[TURN; 2], &SWAP, &[TURN_BACK; 2]].concat(), junction - 1, 2),
        };
        let jump_back: Vec<Loop> = jump.iter().rev().map(|&[out, back]| [back, out]).collect();
        let mut turned = 0;
        let mut play_at = |place: usize, loops: &[Loop]| {
            let wanted = (place * stride + slots - first) % slots;
            let turns = (wanted + slots - std::mem::replace(&mut turned, wanted)) % slots;
            let turning = if 2 * turns < slots { vec![TURN; turns] } else { vec![TURN_BACK; slots - turns] };
            for &[out, back] in turning.iter().chain(loops) {
                site.walk(self.paths[out].iter().chain(self.paths[back].iter().rev()));
            }
            site.check_length()
        };
        let mut order: Vec<usize> = (0..slots).map(|place| targets[place * stride % slots]).collect();
        for place in 1..slots - 2 {
            let wanted = (order[0] + place * stride) % slots;
            let mut found = order.iter().position(|&target| target == wanted).expect("a permutation");
            while found >= place + 2 {
                found -= 2;
                play_at(found, &jump_back)?;
                order[found..found + 3].rotate_right(1);
            }
            if found > place {
                play_at(place, &jump)?;
                order[place..place + 3].rotate_left(1);
            }
        }
        Ok(())
    }
}
