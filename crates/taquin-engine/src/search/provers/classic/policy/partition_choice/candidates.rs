//! The partitions that one board could use at each end, and which of their tables to pay for.

use std::collections::HashMap;

use taquin_core::StopReason;
use taquin_model::grid::CellSet;

use super::super::tier::Tier;
use crate::search::provers::classic::database::Pattern;
use crate::search::provers::classic::instance::Instance;
use crate::search::provers::work::End;
use crate::search::{Context, table_policy};
use crate::tables::zero_aware::{self, Partition, Shape, Table};
use crate::tables::{Price, recipe};

/// Tables for a choice may take this share of the memory, which leaves the rest to the finders and the search.
const SHARE_OF_MEMORY: f64 = 0.75;

/// A partition, and the places of its tables among the shapes.
struct Offer {
    partition: Partition,
    shapes: Vec<usize>,
}

pub(super) struct Candidates {
    shapes: Vec<Shape>,
    /// For each end, the partitions whose tables have not been paid for.
    offers: [Vec<Offer>; 2],
    /// And the others, with the distance that each gives from one end to the other.
    pub bought: [Vec<(Partition, u32)>; 2],
    /// Their patterns, each with its part of that distance.
    pub patterns: [HashMap<CellSet, (Pattern, u32)>; 2],
    held: HashMap<usize, Table>,
}

impl Candidates {
    pub fn new(instance: &Instance, tier: &Tier, pattern_size: usize) -> Candidates {
        let (grid, mut shapes) = (instance.grid, Vec::new());
        let offers = End::BOTH.map(|end| {
            let (blank, mut places) = (instance.blank_at(end), HashMap::new());
            let mut place_of = |&home: &CellSet| {
                *places.entry(home).or_insert_with(|| {
                    let shape = Shape::of(grid, home, blank).0;
                    shapes.iter().position(|known| *known == shape).unwrap_or_else(|| {
                        shapes.push(shape);
                        shapes.len() - 1
                    })
                })
            };
            let offer =
                |partition: Partition| Offer { shapes: partition.iter().map(&mut place_of).collect(), partition };
            zero_aware::choices(grid, &tier.partitions, blank, pattern_size).into_iter().map(offer).collect()
        });
        Candidates { shapes, offers, bought: Default::default(), patterns: Default::default(), held: HashMap::new() }
    }

    /// Spends up to `seconds` beside `extra`, on the cheapest partitions first and on both ends in turn. It buys
    /// nothing unless each end then has one, and returns whether each has.
    pub fn buy(
        &mut self,
        seconds: f64,
        extra: Price,
        instance: &Instance,
        context: &Context,
    ) -> Result<bool, StopReason> {
        let Context { tables, budget, .. } = context;
        let price = |shape: &Shape| Price::of(&[*shape], tables, budget);
        let mut unpaid: Vec<Option<Price>> = self.shapes.iter().map(|shape| Some(price(shape))).collect();
        let mut total = extra;
        for &place in self.held.keys() {
            total.bytes += unpaid[place].take().map_or(0, |price| price.bytes);
        }
        let mut taken = self.offers.each_ref().map(|offers| vec![false; offers.len()]);
        loop {
            let cost = |offer: &Offer| {
                let distinct =
                    offer.shapes.iter().enumerate().filter(|&(at, place)| !offer.shapes[..at].contains(place));
                distinct.filter_map(|(_, &place)| unpaid[place]).fold(Price::default(), Price::plus)
            };
            for (offers, taken) in self.offers.iter().zip(&mut taken) {
                offers.iter().zip(taken).for_each(|(offer, taken)| *taken |= cost(offer).bytes == 0);
            }
            let count = |end: usize| self.bought[end].len() + taken[end].iter().filter(|&&taken| taken).count();
            let cheapest = |end: usize| {
                let open = self.offers[end].iter().zip(&taken[end]).filter(|(_, taken)| !**taken);
                let (offer, more) =
                    open.map(|(offer, _)| (offer, total.plus(cost(offer)))).min_by_key(|(_, more)| more.time)?;
                let fits = more.bytes as f64 <= SHARE_OF_MEMORY * tables.memory().limit() as f64;
                (fits && more.time.as_secs_f64() <= seconds && table_policy::fits(more, context))
                    .then_some((offer, more))
            };
            let needier = usize::from(count(1) < count(0));
            let Some((offer, more)) =
                cheapest(needier).or_else(|| cheapest(1 - needier).filter(|_| count(needier) > 0))
            else {
                if count(needier) == 0 || total.time.as_secs_f64() > seconds {
                    return Ok(self.bought.iter().all(|bought| !bought.is_empty()));
                }
                break;
            };
            offer.shapes.iter().for_each(|&place| unpaid[place] = None);
            total = more;
        }

        let new: Vec<usize> =
            (0..unpaid.len()).filter(|at| unpaid[*at].is_none() && !self.held.contains_key(at)).collect();
        let opened =
            recipe::open_all(&new.iter().map(|&place| self.shapes[place]).collect::<Vec<_>>(), tables, budget)?;
        self.held.extend(new.into_iter().zip(opened));
        for (end, taken) in End::BOTH.into_iter().zip(taken) {
            let (offers, toward) = (std::mem::take(&mut self.offers[end as usize]), instance.seen_from(end.other()));
            for (offer, is_taken) in offers.into_iter().zip(taken) {
                if is_taken {
                    let distance = offer.partition.iter().zip(&offer.shapes).map(|(&home, place)| {
                        let known = self.patterns[end as usize].entry(home).or_insert_with(|| {
                            let pattern =
                                Pattern::new(instance.grid, toward.goal_blank, home, self.held[place].clone());
                            let distance = pattern.table.distance(pattern.entry(&toward.homes, toward.blank));
                            (pattern, distance.unwrap_or(0))
                        });
                        known.1
                    });
                    let distance = distance.sum();
                    self.bought[end as usize].push((offer.partition, distance));
                } else {
                    self.offers[end as usize].push(offer);
                }
            }
            self.bought[end as usize].sort_by_key(|&(_, distance)| std::cmp::Reverse(distance));
        }
        Ok(true)
    }
}
