//! Choosing a few nodes of a long list, so that weighted sums over them estimate sums over all.
//!
//! Method: the list is cut into strata, each of which gives one node, weighted by the stratum's length.
//! Cost: a read for each chosen node.

use std::ops::Range;

use crate::sample::KeyedRng;
use crate::simd::prefetch;

/// A share of the strata is a fraction with so many bits. Its cube still fits 64.
const SHARE_BITS: u32 = 21;
/// 2³² divided by the golden ratio. With one fraction for all strata, a list whose kinds of node take
/// turns would give only one kind.
const PHASE_STEP: u32 = 0x9e37_79b9;

/// A node that stands for `weight` nodes of its list.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub node: u32,
    pub weight: u32,
}

/// Places that are chosen from many adjacency lists, and read later, so that their cache misses overlap.
#[derive(Default)]
pub struct ChosenArcs {
    arcs_and_weights: Vec<(usize, u32)>,
}

impl ChosenArcs {
    /// Chooses up to `size` of a node's arcs, as `thin` does.
    #[inline(always)]
    pub fn choose(&mut self, heads: &[u32], arcs: Range<usize>, size: usize, rng: &mut KeyedRng) {
        if arcs.len() <= size {
            prefetch(heads, arcs.start);
            self.arcs_and_weights.extend(arcs.map(|arc| (arc, 1)));
            return;
        }
        self.arcs_and_weights.extend(strata(arcs.len(), size, rng, cubed).map(
            |(place, weight)| {
                prefetch(heads, arcs.start + place);
                (arcs.start + place, weight)
            },
        ));
    }

    pub fn len(&self) -> usize {
        self.arcs_and_weights.len()
    }

    /// Appends their heads to `picks`, and forgets them.
    #[inline(always)]
    pub fn read(&mut self, heads: &[u32], picks: &mut Vec<Pick>) {
        picks.extend(
            self.arcs_and_weights.iter().map(|&(arc, weight)| Pick { node: heads[arc], weight }),
        );
        self.arcs_and_weights.clear();
    }
}

/// Appends up to `size` nodes of an adjacency list, in its order. The strata are shortest at its end,
/// since the nodes of highest degree are in the most graphlets.
#[inline(always)]
pub fn thin(list: &[u32], size: usize, rng: &mut KeyedRng, picks: &mut Vec<Pick>) {
    let chosen = strata(list.len(), size.min(list.len()), rng, cubed);
    picks.extend(chosen.map(|(place, weight)| Pick { node: list[place], weight }));
}

/// As `thin`, with equal strata, for a list whose end matters no more than its start.
#[inline(always)]
pub fn thin_evenly(list: &[u32], size: usize, rng: &mut KeyedRng, picks: &mut Vec<Pick>) {
    let chosen = strata(list.len(), size.min(list.len()), rng, |share| share);
    picks.extend(chosen.map(|(place, weight)| Pick { node: list[place], weight }));
}

#[inline(always)]
fn cubed(share: u64) -> u64 {
    (share * share * share) >> (2 * SHARE_BITS)
}

/// A random place in each of `size` strata, with the stratum's length. `skipped_in` maps the last
/// share of the strata to their share of the places that are not chosen.
#[inline(always)]
fn strata<S: Fn(u64) -> u64>(
    length: usize,
    size: usize,
    rng: &mut KeyedRng,
    skipped_in: S,
) -> impl ExactSizeIterator<Item = (usize, u32)> + use<S> {
    let all_skipped = (length - size) as u64;
    let share_per_stratum = u64::from((1 << SHARE_BITS) / size.max(1) as u32);
    // A stratum is read at a fraction of its length, which is this / 2³².
    let mut phase = (rng.word() >> u32::BITS) as u32;
    let mut start = 0;
    (0..size).rev().map(move |later_strata| {
        let later_skipped = all_skipped * skipped_in(later_strata as u64 * share_per_stratum);
        let end = length - later_strata - (later_skipped >> SHARE_BITS) as usize;
        let stratum = (end - start) as u64;
        let place = start + ((stratum * u64::from(phase)) >> u32::BITS) as usize;
        phase = phase.wrapping_add(PHASE_STEP);
        start = end;
        (place, stratum as u32)
    })
}

/// Shares a budget among lists that come shortest first. What one leaves goes to the later ones.
pub struct Allotment {
    pub budget: usize,
    pub lists: usize,
}

impl Allotment {
    /// How much of the next list to take: at least one node, unless it is empty.
    #[inline(always)]
    pub fn take(&mut self, length: usize) -> usize {
        let share = (self.budget / self.lists.max(1)).max(1).min(length);
        self.budget = self.budget.saturating_sub(share);
        self.lists = self.lists.saturating_sub(1);
        share
    }
}

/// Chooses every `step`th unit of a sequence, from a random start. The step need not be an integer.
pub struct Stride {
    pub step: f64,
    /// The units before the next chosen one.
    ahead: f64,
}

impl Stride {
    #[inline(always)]
    pub fn new(step: f64, rng: &mut KeyedRng) -> Stride {
        Stride { step, ahead: step * rng.fraction() }
    }

    /// Moves past `units` units, and gives the place among them of each that is chosen.
    #[inline(always)]
    pub fn pass(&mut self, units: f64, mut visit: impl FnMut(f64)) {
        while self.ahead < units {
            visit(self.ahead);
            self.ahead += self.step;
        }
        self.ahead -= units;
    }

    /// As `pass`, and says only how many are chosen.
    #[inline(always)]
    pub fn count_in(&mut self, units: f64) -> usize {
        let mut chosen = 0;
        self.pass(units, |_| chosen += 1);
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weighted_sums_are_unbiased_and_the_weights_add_up_to_the_length() {
        const RUNS: u32 = 4000;
        for length in [0, 7, 9, 100, 5000] {
            let list = Vec::from_iter(0..length);
            let mut sum = 0.0;
            for seed in 0..RUNS {
                let mut picks = Vec::new();
                thin(&list, 8, &mut KeyedRng::new(seed.into(), 0, 0), &mut picks);
                assert!(picks.is_sorted_by(|first, second| first.node < second.node));
                assert_eq!(picks.iter().map(|pick| pick.weight).sum::<u32>(), length);
                sum += picks.iter().map(|pick| f64::from(pick.node * pick.weight)).sum::<f64>();
            }
            let truth = f64::from(list.iter().sum::<u32>());
            assert!((sum / f64::from(RUNS) - truth).abs() <= 0.01 * truth, "{length}");
        }
    }
}
