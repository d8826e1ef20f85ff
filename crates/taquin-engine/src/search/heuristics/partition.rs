//! Shares the tiles out among additive pattern tables.

use taquin_core::StopReason;

use super::clusters::{STRETCHES, cluster, subgoals};
use crate::limits::Event;
use crate::search::Context;
use crate::search::rules::{Kind, Rules, Score};
use crate::tables::detours::{DetourTable, Group, Pattern};
use crate::tables::subgoals::{self, Subgoal, SubgoalTable};
use crate::tables::{Price, recipe};

/// Costs are rounded down to this many steps, so that a table's bytes seldom overflow.
const MAX_WEIGHT: u64 = 32;

/// Placements of the largest pattern of the user's that is built whole.
const MAX_USER_PLACEMENTS: u64 = 1 << 27;

/// Where the user asks for patterns but names none: the most placements of one, and of all. They build in a moment.
const MAX_DEFAULT_PLACEMENTS: u64 = 1 << 23;
const DEFAULT_TOTAL: u64 = 1 << 26;
const DEFAULT_SUBGOAL_ENTRIES: u64 = 1 << 20;

/// The most placements of all of the user's patterns together.
const USER_TOTAL: u64 = 1 << 30;

/// An estimator keeps track of no more blanks.
const MAX_SUBGOAL_BLANKS: usize = 2;

/// Tiles that share a table.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Part {
    pub kinds: Vec<Kind>,
    /// The score of each point of the table's entries.
    pub unit: Score,
    /// Which partition this is a part of.
    pub partition: usize,
}

/// Partitions whose tables are not yet open. A tile that is in no part counts with its Manhattan distance alone.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct Plan {
    parts: Vec<Part>,
    patterns: Vec<Pattern>,
    subgoal_kinds: Vec<Vec<Kind>>,
    subgoals: Vec<Subgoal>,
}

/// The estimate is the Manhattan distance, plus the highest total of detours among the partitions; or the
/// hardest subgoal, if that is more.
#[derive(Default)]
pub(crate) struct Partitions {
    pub parts: Vec<Part>,
    pub tables: Vec<DetourTable>,
    /// The kinds that each subgoal's table lists, the blank first.
    pub subgoal_kinds: Vec<Vec<Kind>>,
    pub subgoals: Vec<SubgoalTable>,
}

impl Partitions {
    pub const MAX: usize = STRETCHES.len();

    /// For each kind, the index of its part in each partition.
    pub fn parts_by_kind(&self, rules: &Rules) -> Vec<Vec<usize>> {
        let mut indexes = vec![Vec::new(); rules.weights.len()];
        for (index, part) in self.parts.iter().enumerate() {
            part.kinds.iter().for_each(|&kind| indexes[usize::from(kind)].push(index));
        }
        indexes
    }
}

impl Plan {
    /// Up to `count` partitions into clusters that have at most this many placements each.
    pub fn automatic(rules: &Rules, placements: u64, count: usize) -> Plan {
        let mut plan = Plan::default();
        let mut known = Vec::new();
        for stretch in STRETCHES.into_iter().take(count) {
            // Free tiles get tables of their own, which count moves and so help to break ties.
            let placed = rules.kinds().filter(|&kind| rules.is_placed(kind));
            let (free, priced) = placed.partition(|&kind| rules.cost(kind) == 0);
            let most = if rules.is_partial() { usize::MAX } else { rules.kinds().count().div_ceil(2) };
            let mut parts: Vec<_> =
                [priced, free].into_iter().flat_map(|kinds| cluster(rules, kinds, placements, most, stretch)).collect();
            parts.sort();
            if !known.contains(&parts) {
                parts.iter().for_each(|kinds| plan.add(rules, kinds.clone(), known.len()));
                known.push(parts);
            }
        }
        plan
    }

    /// Adds subgoals whose tables have at most this many entries each.
    pub fn with_subgoals(mut self, rules: &Rules, entries: u64) -> Plan {
        if rules.blank_count() > MAX_SUBGOAL_BLANKS {
            return self;
        }
        let group = |&kind: &Kind| subgoals::Group {
            homes: rules.named_homes(kind).collect(),
            copies: rules.group(kind).len(),
        };
        for tiles in subgoals(rules, Subgoal::capacity(&rules.layout, entries).saturating_sub(rules.blank_count())) {
            let kinds = [&[0], &tiles[..]].concat();
            let groups: Vec<subgoals::Group> = kinds.iter().map(group).collect();
            let (subgoal, listed) = Subgoal::new(&rules.layout, rules.metric, &groups, &rules.unnamed);
            self.subgoals.push(subgoal);
            self.subgoal_kinds.push(listed.into_iter().map(|index| kinds[index]).collect());
        }
        self
    }

    /// The user's patterns, or where none are given one partition that builds in a moment.
    pub fn chosen(rules: &Rules, patterns: Option<&[Vec<Kind>]>, context: &Context) -> Plan {
        let tiles = rules.kinds().count() as u64;
        // Regions about double a table, and a part has at least two tiles, usually four or more.
        let room = |total: u64| total.min(context.tables.memory().limit() as u64 / 4) / tiles.div_ceil(4).max(1);
        let Some(patterns) = patterns else {
            let plan = Plan::automatic(rules, room(DEFAULT_TOTAL).min(MAX_DEFAULT_PLACEMENTS), 1);
            let entries = room(DEFAULT_TOTAL).clamp(1, DEFAULT_SUBGOAL_ENTRIES);
            return if rules.is_partial() { plan.with_subgoals(rules, entries) } else { plan };
        };
        let placements = room(USER_TOTAL).min(MAX_USER_PLACEMENTS);
        let mut plan = Plan::default();
        for (index, kinds) in patterns.iter().enumerate() {
            let parts = cluster(rules, kinds.clone(), placements, usize::MAX, STRETCHES[0]);
            if parts.len() > 1 {
                let (number, count) = (index + 1, parts.len());
                context.budget.report(Event::Warning(&format!(
                    "pattern {number} is too large to build, and is split into {count}"
                )));
            }
            parts.into_iter().for_each(|kinds| plan.add(rules, kinds, 0));
        }
        plan
    }

    /// The user's patterns as they are, or the index of the first that no table can hold.
    pub fn whole(rules: &Rules, patterns: &[Vec<Kind>]) -> Result<Plan, usize> {
        let mut plan = Plan::default();
        for (index, kinds) in patterns.iter().enumerate() {
            let copies = kinds.iter().map(|&kind| rules.group(kind).len());
            Pattern::placements(&rules.layout, copies).filter(|&count| count <= MAX_USER_PLACEMENTS).ok_or(index)?;
            plan.add(rules, kinds.clone(), 0);
        }
        Ok(plan)
    }

    fn add(&mut self, rules: &Rules, mut kinds: Vec<Kind>, partition: usize) {
        kinds.retain(|&kind| rules.is_placed(kind));
        // A lone tile makes detours only around walls.
        let fewest = if rules.layout.has_walls() { 1 } else { 2 };
        let copies = kinds.iter().map(|&kind| rules.group(kind).len());
        if copies.clone().sum::<usize>() < fewest
            || Pattern::placements(&rules.layout, copies).is_none_or(|count| count > MAX_USER_PLACEMENTS)
        {
            return;
        }
        let costs = kinds.iter().map(|&kind| rules.cost(kind));
        let alike = costs.clone().all(|cost| cost == rules.cost(kinds[0]));
        let step = costs.clone().fold(0, gcd).max(costs.max().unwrap_or(0).div_ceil(MAX_WEIGHT));
        let group = |&kind: &Kind| Group {
            homes: rules.homes[rules.group(kind)].to_vec(),
            weight: if alike { 1 } else { (rules.cost(kind) / step) as u8 },
        };

        let groups: Vec<Group> = kinds.iter().map(group).collect();
        let blanks: Vec<u16> = rules.named_homes(0).collect();
        let (pattern, listed) = Pattern::new(&rules.layout, &groups, rules.blank_count(), &blanks);
        self.patterns.push(pattern);
        // Each step away from home is paid twice.
        let unit = 2 * if alike { rules.weight(kinds[0]) } else { step << rules.move_bits };
        self.parts.push(Part { kinds: listed.into_iter().map(|index| kinds[index]).collect(), unit, partition });
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty() && self.subgoals.is_empty()
    }

    pub fn price(&self, context: &Context) -> Price {
        let (tables, budget) = (&context.tables, &context.budget);
        Price::of(&self.patterns, tables, budget).plus(Price::of(&self.subgoals, tables, budget))
    }

    pub fn open(&self, context: &Context) -> Result<Partitions, StopReason> {
        let tables = recipe::open_all(&self.patterns, &context.tables, &context.budget)?;
        let subgoals = recipe::open_all(&self.subgoals, &context.tables, &context.budget)?;
        Ok(Partitions { parts: self.parts.clone(), tables, subgoal_kinds: self.subgoal_kinds.clone(), subgoals })
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
