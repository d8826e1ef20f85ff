//! Solves a block that is more than a ring, by filling its ears from the last to the first.

use hashbrown::HashMap;
use taquin_model::is_odd_permutation;

use super::ears::{Ear, decompose};
use super::single_file;
use super::site::{Site, TooLong};
use super::theta::Theta;

/// Pieces of one kind are interchangeable. Kinds below [`UNNAMED`] are tiles' numbers.
pub(super) type Kind = u32;

/// The kind of the pieces that the goal does not ask for. Above it is one kind for each cell.
pub(super) const UNNAMED: Kind = 1 << 16;

/// With more copies than this, a search outwards finds the nearest sooner than a look at each.
const MAX_COPIES_COMPARED: usize = 64;

struct Mesh<'s, 'b> {
    site: &'s mut Site<'b>,
    /// The kind for each cell that is still to be filled, but the one on which the blank ends.
    wanted: HashMap<usize, Kind>,
    /// Each piece's kind, and each kind's pieces.
    kinds: HashMap<usize, Kind>,
    copies: HashMap<Kind, Vec<usize>>,
    /// How many cells in `wanted` want each kind.
    demand: HashMap<Kind, usize>,
}

/// Solves the block of `cells`, in which the blank is. It ends on the first cell, and the others get what they want.
pub(super) fn solve(
    site: &mut Site,
    cells: &[usize],
    kind_of: impl Fn(usize) -> Kind,
    wants: impl Fn(usize) -> Kind,
) -> Result<(), TooLong> {
    cells.iter().for_each(|&cell| site.is_active[cell] = true);
    let is_named = |cell: usize| cell != cells[0] && wants(cell) != UNNAMED;
    let (theta, ears) = decompose(&mut site.router, &site.is_active, cells[0], is_named);
    // The blank must stay in the core to the last, so the goal is taken with the blank walked there.
    let mut way_out = Vec::new();
    site.router.route(theta.ear()[0], cells[0], |cell| site.is_active[cell], &mut way_out);
    let mut wanted: HashMap<usize, Kind> = cells[1..].iter().map(|&cell| (cell, wants(cell))).collect();
    for step in way_out.windows(2).rev() {
        let kind = wanted.remove(&step[0]).expect("only the blank's cell wants nothing");
        wanted.insert(step[1], kind);
    }
    let pieces = cells.iter().filter(|&&cell| cell != site.blank).map(|&cell| site.pieces[cell]);
    let pieces = pieces.map(|piece| (piece, kind_of(piece))).collect();
    let mut mesh = Mesh { site, wanted, kinds: HashMap::new(), copies: HashMap::new(), demand: HashMap::new() };
    mesh.label(pieces);
    mesh.fill_all(&theta, &ears, cells)?;
    site.fetch_blank(way_out[0], None);
    site.walk(&way_out);
    cells.iter().for_each(|&cell| site.is_active[cell] = false);
    Ok(())
}

impl Mesh<'_, '_> {
    /// Gives each piece its kind, or [`UNNAMED`] if no more of that kind are wanted.
    fn label(&mut self, mut pieces: Vec<(usize, Kind)>) {
        self.demand.clear();
        self.wanted.values().for_each(|&kind| *self.demand.entry(kind).or_default() += 1);
        pieces.sort_by_key(|&(piece, kind)| self.wanted.get(&self.site.places[piece]) != Some(&kind));
        self.copies.clear();
        for (piece, kind) in pieces {
            let is_wanted = self.copies.get(&kind).map_or(0, Vec::len) < self.demand.get(&kind).copied().unwrap_or(0);
            let kind = if is_wanted { kind } else { UNNAMED };
            self.kinds.insert(piece, kind);
            self.copies.entry(kind).or_default().push(piece);
        }
    }

    fn kind_on(&self, cell: usize) -> Option<Kind> {
        self.kinds.get(&self.site.pieces[cell]).copied()
    }

    fn fill_all(&mut self, theta: &Theta, ears: &[Ear], cells: &[usize]) -> Result<(), TooLong> {
        for ear in ears.iter().rev().chain([theta.ear()]) {
            if self.demand.len() == 1 {
                return Ok(());
            }
            if self.takes_last_copies(ear) {
                self.tell_apart(cells, theta.ear()[0]);
            }
            self.fill(ear.clone())?;
            for cell in &ear[1..ear.len() - 1] {
                let kind = self.wanted.remove(cell).expect("a cell is in one ear");
                self.demand.entry(kind).and_replace_entry_with(|_, cells| (cells > 1).then(|| cells - 1));
            }
        }
        let ring = theta.ring();
        let files = |mesh: &Self| -> [Vec<Option<Kind>>; 2] {
            [
                ring.iter().map(|&cell| mesh.kind_on(cell)).collect(),
                ring.iter().map(|cell| mesh.wanted.get(cell).copied()).collect(),
            ]
        };
        let [found, wanted] = files(self);
        if single_file::trips(&found, &wanted, true).is_none() {
            self.site.fetch_blank(ring[0], None);
            self.tell_apart(cells, ring[0]);
            let slots: HashMap<Option<Kind>, usize> = files(self)[1][1..].iter().copied().zip(0..).collect();
            let targets: Vec<usize> = ring[1..].iter().map(|&cell| slots[&self.kind_on(cell)]).collect();
            theta.sort(self.site, &targets)?;
        }
        let [found, wanted] = files(self);
        single_file::solve(self.site, &ring, &found, &wanted, true)
    }

    /// Whether some pieces are interchangeable now, but none will be once this ear is filled.
    fn takes_last_copies(&self, ear: &Ear) -> bool {
        let (spare, inside) = (self.wanted.len() - self.demand.len(), &ear[1..ear.len() - 1]);
        if !(1..=inside.len()).contains(&spare) {
            return false;
        }
        let mut taken: HashMap<Kind, usize> = HashMap::new();
        inside.iter().for_each(|cell| *taken.entry(self.wanted[cell]).or_default() += 1);
        taken.iter().map(|(kind, &taken)| taken.min(self.demand[kind] - 1)).sum::<usize>() == spare
    }

    /// Gives each active piece one cell to go to, with the right parity. Only a choice between copies can mend that.
    fn tell_apart(&mut self, cells: &[usize], blanks_end: usize) {
        let active: Vec<usize> = cells.iter().copied().filter(|&cell| self.site.is_active[cell]).collect();
        let mut sources: Vec<usize> = (0..active.len()).collect();
        let mut targets = sources.clone();
        sources.sort_by_key(|&place| self.kind_on(active[place]));
        targets.sort_by_key(|&place| self.wanted.get(&active[place]));
        let is_odd = is_odd_permutation(sources.clone()) != is_odd_permutation(targets.clone());
        if is_odd != (self.site.router.distance(self.site.blank, blanks_end).0 % 2 == 1) {
            let are_alike = |pair: &[usize]| self.wanted.get(&active[pair[0]]) == self.wanted.get(&active[pair[1]]);
            let pair = targets.windows(2).position(are_alike).expect("the goal can be reached");
            targets.swap(pair, pair + 1);
        }
        let own_kind = |place: usize| UNNAMED + 1 + active[place] as Kind;
        self.wanted = targets[1..].iter().map(|&place| (active[place], own_kind(place))).collect();
        let pairs = sources.iter().zip(&targets).skip(1);
        self.label(pairs.map(|(&source, &target)| (self.site.pieces[active[source]], own_kind(target))).collect());
    }

    /// Pushes the wanted pieces into the ear from its first end, the farthest first, and takes its cells out of play.
    fn fill(&mut self, mut ear: Ear) -> Result<(), TooLong> {
        let length = ear.len() - 2;
        match ear[1..=length].iter().position(|&cell| cell == self.site.blank) {
            Some(place) if 2 * place < length => self.site.walk(ear[..=place].iter().rev()),
            Some(place) => self.site.walk(&ear[place + 1..]),
            None => {}
        }
        ear[1..=length].iter().for_each(|&cell| self.site.is_active[cell] = false);
        if ear[1..=length].iter().all(|&cell| self.kind_on(cell) == Some(self.wanted[&cell])) {
            return Ok(());
        }
        for pushed in 0..length {
            let kind = self.wanted[&ear[length - pushed]];
            let piece = match self.nearest(kind, ear[0]) {
                Some(piece) => piece,
                None => self.extract(&ear, kind, pushed),
            };
            let distance = |end: usize| self.site.router.distance(self.site.places[piece], ear[end]);
            if length == 1 && distance(2) < distance(0) {
                ear.reverse();
            }
            self.site.bring(piece, ear[0]);
            self.push(&ear, Some(ear[0]));
            self.site.check_length()?;
        }
        Ok(())
    }

    /// Walks the blank through the ear backwards. The piece on its first end goes in, and one comes out at the other.
    fn push(&mut self, ear: &[usize], spared: Option<usize>) {
        self.site.fetch_blank(ear[ear.len() - 1], spared);
        self.site.walk(ear.iter().rev());
    }

    /// Gets a piece out of the ear, from behind those that were pushed in, and leaves those where they were.
    fn extract(&mut self, ear: &[usize], kind: Kind, pushed: usize) -> usize {
        let backwards: Vec<usize> = ear.iter().rev().copied().collect();
        let pushes =
            (1..ear.len()).find(|&place| self.kind_on(backwards[place]) == Some(kind)).expect("it is in the ear");
        let piece = self.site.pieces[backwards[pushes]];
        (0..pushes).for_each(|_| self.push(ear, None));
        if pushed > 0 {
            let mut beside = self.site.router.neighbours(backwards[0]);
            let aside = beside.find(|&cell| self.site.is_active[cell] && cell != ear[0]).expect("a biconnected rest");
            self.site.bring(piece, aside);
            (0..pushes).for_each(|_| self.push(&backwards, Some(aside)));
        }
        piece
    }

    /// An active piece of this kind that is near a cell.
    fn nearest(&mut self, kind: Kind, to: usize) -> Option<usize> {
        let Site { router, pieces, places, is_active, .. } = &mut *self.site;
        let copies = &self.copies[&kind];
        if copies.len() <= MAX_COPIES_COMPARED {
            let active = copies.iter().copied().filter(|&piece| is_active[places[piece]]);
            return active.min_by_key(|&piece| router.distance(places[piece], to));
        }
        let path = router.path_to(to, |cell| is_active[cell], |cell| self.kinds.get(&pieces[cell]) == Some(&kind))?;
        path.last().map(|&cell| pieces[cell])
    }
}
