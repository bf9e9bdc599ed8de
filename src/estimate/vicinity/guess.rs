//! What is certain of a node's orbits, and a first guess at the rest, for the network to correct.
//!
//! Method: an orbit is certain if it was counted exactly, if it holds an orbit that the node has none
//! of, or if an exact total leaves it no choice. Any other has up to two estimates: its count in the
//! vicinity, and what the denser orbits leave of its total. The guess is the one that is mostly closer.
//! Cost: constant.

use super::OrbitCounts;
use super::explorer::VicinityCounts;
use super::orbit_sets::{ALL_ORBITS, CONTAINING, OrbitSet, each_orbit, first_orbits, has};
use super::totals::Totals;
use crate::graphlets::{NODE_ORBITS, NODES, ORDERS};

/// Below this, a total's rounding errors are far less than one copy.
const LARGEST_EXACT_TOTAL: f64 = (1u64 << 45) as f64;
/// Of a larger total, a part of at least this is still right to ten digits.
const LEAST_EXACT_SHARE: f64 = 1e-5;
/// Less of an exact total than this is a rounding error.
const LEAST_REMAINDER: f64 = 0.1;
/// Where its other terms leave less of a total than this, their errors outweigh the vicinity's.
const LEAST_TRUSTED_SHARE: f64 = 0.3;

pub struct Guess {
    pub counts: OrbitCounts,
    /// The estimate that was not chosen, or the same where there is only one.
    pub second_choice: OrbitCounts,
    pub certain: OrbitSet,
}

impl Guess {
    /// `exact_orders` has the counts from orbit 0 on, as far as a census gives them. `reach` is the
    /// number of nodes in the node's component, up to 5.
    #[inline(always)]
    pub fn new(
        found: &VicinityCounts,
        totals: &Totals,
        exact_orders: &[f64],
        reach: usize,
    ) -> Guess {
        let mut counts = [0.0; NODE_ORBITS];
        each_orbit(found.exact).for_each(|orbit| counts[orbit] = found.counts[orbit].round());
        counts[..exact_orders.len()].copy_from_slice(exact_orders);
        let out_of_reach = ALL_ORBITS & !first_orbits(NODES.of_order(reach).end);
        let certain = found.exact | first_orbits(exact_orders.len()) | out_of_reach;
        let mut guess = Guess { counts, second_choice: counts, certain };
        while guess.deduce(totals) {}
        guess.second_choice = guess.counts;
        guess.estimate(found, totals);
        guess
    }

    pub fn is_all_certain(&self) -> bool {
        self.certain == ALL_ORBITS
    }

    /// Returns whether more became certain. The counts that are not certain are still 0.
    #[inline(always)]
    fn deduce(&mut self, totals: &Totals) -> bool {
        let containing = &*CONTAINING;
        let before = self.certain;
        for order in ORDERS {
            for smaller in NODES.of_order(order - 1) {
                if has(self.certain, smaller) && self.counts[smaller] == 0.0 {
                    self.certain |= containing[smaller];
                }
            }
            for orbit in NODES.of_order(order).rev().filter(|&orbit| has(totals.exact, orbit)) {
                self.deduce_from_total(totals, orbit);
            }
        }
        self.certain != before
    }

    #[inline(always)]
    fn deduce_from_total(&mut self, totals: &Totals, leading: usize) {
        let open_terms = totals.terms.orbits[leading] & !self.certain;
        if open_terms == 0 {
            return;
        }
        let total = totals.values[leading];
        let remainder = total - totals.terms.total_of(leading, &self.counts);
        if total > LARGEST_EXACT_TOTAL && remainder < LEAST_EXACT_SHARE * total {
            return;
        }
        if remainder < LEAST_REMAINDER {
            self.certain |= open_terms;
        } else if open_terms.is_power_of_two() {
            let orbit = open_terms.trailing_zeros() as usize;
            self.counts[orbit] = (remainder / totals.terms.factors[leading][orbit]).round();
            self.certain |= open_terms;
        }
    }

    #[inline(always)]
    fn estimate(&mut self, found: &VicinityCounts, totals: &Totals) {
        for order in ORDERS {
            for orbit in NODES.of_order(order).rev().filter(|&orbit| !has(self.certain, orbit)) {
                let counted = found.counts[orbit];
                let mut choices = [counted; 2];
                if totals.terms.leads(orbit) {
                    let total = totals.values[orbit];
                    let remainder = (total - totals.terms.total_of(orbit, &self.counts)).max(0.0);
                    choices = if !has(found.counted, orbit) {
                        [remainder; 2]
                    } else if remainder > LEAST_TRUSTED_SHARE * total {
                        [remainder, counted]
                    } else {
                        [counted, remainder]
                    };
                }
                [self.counts[orbit], self.second_choice[orbit]] = choices;
            }
        }
    }
}
