//! Numbers the sequences of up to 15 two-bit colours that have a given count of each.

/// How many of the sequence's first tiles make its tail. The rest are its head.
const TAIL_TILES: usize = 8;

/// A sequence's rank is that of the first with its head, plus its tail's place among the tails of the same colours.
pub(super) struct Ranks {
    pub count: usize,
    firsts: Box<[u32; 1 << 14]>,
    places: Box<[u16; 1 << 16]>,
    /// The possible heads in order, each with the index of its list of tails.
    heads: Vec<(u32, usize)>,
    tails: Vec<Vec<u16>>,
}

impl Ranks {
    pub const BYTES: usize = 512 << 10;

    pub fn new(counts: [usize; 4]) -> Ranks {
        let tiles: usize = counts.iter().sum();
        let tail_tiles = tiles.min(TAIL_TILES);
        let census = |sequence: usize, tiles: usize| {
            let mut census = [0; 4];
            (0..tiles).for_each(|at| census[sequence >> (2 * at) & 3] += 1);
            census
        };
        let list = |census: [usize; 4]| census[..3].iter().fold(0, |list, count| list * (TAIL_TILES + 1) + count);
        let (mut places, mut firsts) = (vec![0; 1 << 16], vec![0; 1 << 14]);
        let mut tails = vec![Vec::new(); (TAIL_TILES + 1).pow(3)];
        for (tail, place) in places.iter_mut().enumerate().take(1 << (2 * tail_tiles)) {
            let list = &mut tails[list(census(tail, tail_tiles))];
            *place = list.len() as u16;
            list.push(tail as u16);
        }
        let (mut heads, mut count) = (Vec::new(), 0);
        for (head, first) in firsts.iter_mut().enumerate().take(1 << (2 * (tiles - tail_tiles))) {
            let used = census(head, tiles - tail_tiles);
            if used.iter().zip(counts).all(|(&used, count)| used <= count) {
                let list = list(std::array::from_fn(|colour| counts[colour] - used[colour]));
                *first = count as u32;
                count += tails[list].len();
                heads.push(((head as u32) << 16, list));
            }
        }
        let sized = "the lengths match";
        Ranks { count, firsts: firsts.try_into().expect(sized), places: places.try_into().expect(sized), heads, tails }
    }

    #[inline]
    pub fn of(&self, sequence: u32) -> usize {
        self.firsts[sequence as usize >> 16 & 0x3fff] as usize + usize::from(self.places[sequence as usize & 0xffff])
    }

    /// A function from ranks, which must ascend from call to call, to their sequences.
    pub fn reader(&self) -> impl FnMut(usize) -> u32 {
        let (mut heads, mut first) = (self.heads.iter(), 0);
        let (mut head, mut tails): (u32, &[u16]) = (0, &[]);
        move |rank| {
            while rank - first >= tails.len() {
                first += tails.len();
                let &(next, list) = heads.next().expect("the rank is below the count");
                (head, tails) = (next, &self.tails[list]);
            }
            head | u32::from(tails[rank - first])
        }
    }
}
