use taquin_model::{Direction, TilePath};

/// Marks an entry that has been copied, and whose other bits say where to.
const MOVED: u32 = 1 << 31;

/// Fewer entries than this stay in the processor's cache, so collecting them would gain nothing.
const MIN_ENTRIES_TO_COLLECT: usize = 1 << 17;

/// A collection visits what is live, so waiting for this many times as much keeps it to about a hundredth of the search.
const GROWTH_BEFORE_COLLECTING: usize = 8;

/// The paths to all nodes of a search, as a tree: each entry is its parent's place times four, plus a direction.
/// Entry 0 is the root.
#[derive(Default)]
pub(super) struct PathArena {
    pub entries: Vec<u32>,
    spare: Vec<u32>,
    live: usize,
}

impl PathArena {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.entries.push(0);
        self.live = 0;
    }

    fn extend(&mut self, from: u32, direction: Direction) -> u32 {
        self.entries.push(from << 2 | direction as u32);
        self.entries.len() as u32 - 1
    }

    /// The place of the path's parent, and its last move.
    pub fn step(&self, place: u32) -> (u32, Direction) {
        let entry = self.entries[place as usize];
        (entry >> 2, Direction::ALL[entry as usize % 4])
    }

    pub fn path(&self, mut place: u32) -> TilePath {
        let mut path = Vec::with_capacity(64);
        while place != 0 {
            let (parent, direction) = self.step(place);
            path.push(direction);
            place = parent;
        }
        path.into_iter().rev().collect()
    }

    /// Whether enough has been added that a collection would be cheap in proportion.
    pub fn is_due(&self, holders: usize) -> bool {
        self.entries.len() > MIN_ENTRIES_TO_COLLECT + GROWTH_BEFORE_COLLECTING * (self.live + holders)
    }

    /// Keeps only the paths to these places, and updates them.
    pub fn collect<'a>(&mut self, places: impl Iterator<Item = &'a mut u32>) {
        let mut old = std::mem::replace(&mut self.entries, std::mem::take(&mut self.spare));
        self.clear();
        old[0] = MOVED;
        let mut unmoved = Vec::new();
        for place in places {
            let mut at = *place as usize;
            while old[at] & MOVED == 0 {
                unmoved.push(at);
                at = old[at] as usize >> 2;
            }
            *place = old[at] & !MOVED;
            while let Some(at) = unmoved.pop() {
                *place = self.extend(*place, Direction::ALL[old[at] as usize % 4]);
                old[at] = *place | MOVED;
            }
        }
        (self.spare, self.live) = (old, self.entries.len());
    }
}
