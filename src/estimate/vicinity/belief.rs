//! From the network's answer to a node's counts.
//!
//! Method: the network gives each open orbit a count and a variance. The draws then move each count as
//! far as their own variance allows. If they still contradict the order as a whole, they replace it, the
//! more the plainer that is. Last, the counts are moved onto the exact totals, one total at a time, and each in proportion to its variance.
//! Cost: constant.

use super::OrbitCounts;
use super::describe::Facts;
use super::orbit_sets::{ALL_ORBITS, COUNTED_WITH_ORDER_4, OrbitSet, each_orbit, of_order};
use super::projection::project;
use super::terms::sum_of_products;
use crate::graphlets::{MAX_ORDER, NODE_ORBITS};
use crate::model::OrbitPrediction;
use crate::sample::Hits;

/// The range of spreads that is believed, as logarithms: from 0.1% to a factor of a thousand.
pub const LEAST_LOG_SPREAD: f32 = -7.0;
const MOST_LOG_SPREAD: f32 = 2.0;
/// An open orbit's count is at least the network's spread, brought into this range. So it has a
/// frequency above zero, and still rounds to none.
const LEAST_FLOOR: f64 = 1e-3;
const MOST_FLOOR: f64 = 0.25;
/// The draws contradict an order where their Poisson deviance from it is above what chance gives, by
/// this factor and this much more. Were the counts right, that would happen about once in 100 times.
const CHANCE_FACTOR: f64 = 1.3;
const CHANCE_MARGIN: f64 = 6.0;
/// More would meet the totals more closely, without coming closer to the truth.
const SWEEPS: usize = 2;
/// One total takes no count below this share of what it was.
const LEAST_KEPT_SHARE: f64 = 0.2;

/// A projection is repeated at most so often, with the counts that came out negative held lower.
const PROJECTIONS: usize = 3;
const HELD_VARIANCE_SHARE: f64 = 0.002;
/// A projected count is off by this share of the largest total through rounding, and a certain one may be by this much.
const ROUNDING_SHARE: f64 = 1e-14;
const CERTAIN_DEVIATION: f64 = 0.01;

pub struct Belief {
    counts: OrbitCounts,
    /// 0 for a count that is certain.
    variances: OrbitCounts,
    floors: OrbitCounts,
    open: OrbitSet,
}

impl Belief {
    /// `log_trees` bounds each log count from above.
    pub fn new(facts: &Facts, predicted: &OrbitPrediction, log_trees: &[f32]) -> Belief {
        let mut belief = Belief {
            counts: facts.guess.counts,
            variances: [0.0; NODE_ORBITS],
            floors: [0.0; NODE_ORBITS],
            open: ALL_ORBITS & !facts.guess.certain,
        };
        for orbit in each_orbit(belief.open) {
            let column = orbit - 1;
            let log_count = predicted.log_counts[column].min(log_trees[column]);
            let spread = f64::from(
                predicted.log_spreads[column].clamp(LEAST_LOG_SPREAD, MOST_LOG_SPREAD).exp(),
            );
            let floor = spread.clamp(LEAST_FLOOR, MOST_FLOOR);
            let count = (f64::from(log_count.exp()) - 1.0).max(floor);
            belief.counts[orbit] = count;
            belief.floors[orbit] = floor;
            // A Laplace distribution's variance is twice its squared spread, here that of ln(1 + count).
            belief.variances[orbit] = 2.0 * (spread * (1.0 + count)).powi(2);
        }
        belief
    }

    pub fn weigh(&mut self, hits: &Hits, order: usize) {
        if hits.trees_per_draw == 0.0 {
            return;
        }
        let orbits = self.open & of_order(order);
        let mut all_deviance = 0.0;
        let mut by_chance = 0.0;
        for orbit in each_orbit(orbits) {
            let per_hit = hits.count_per_hit(orbit);
            self.update(orbit, hits.of_orbit(orbit), per_hit);
            let expected = self.counts[orbit] / per_hit;
            all_deviance += deviance(hits.of_orbit(orbit), expected);
            // A deviance averages about 1, or less where hardly a hit is expected.
            by_chance += (2.0 * expected).sqrt().min(1.0);
        }
        let allowed = CHANCE_FACTOR * by_chance + CHANCE_MARGIN;
        if all_deviance > allowed {
            // As in James and Stein's estimator, the share that is kept is that which chance explains.
            let kept_share = allowed / all_deviance;
            for orbit in each_orbit(orbits) {
                let count =
                    kept_share * self.counts[orbit] + (1.0 - kept_share) * hits.orbit_count(orbit);
                self.counts[orbit] = count.max(self.floors[orbit]);
                self.variances[orbit] = self.counts[orbit] * hits.count_per_hit(orbit);
            }
        }
    }

    /// Takes the count as a gamma prior, and the hits that were `found` as a Poisson number.
    fn update(&mut self, orbit: usize, found: f64, per_hit: f64) {
        let count = self.counts[orbit];
        // The prior is worth as much as this many hits.
        let prior_hits = count * count / self.variances[orbit];
        let weighed = count * (prior_hits + found) / (prior_hits + count / per_hit);
        // A graphlet that was drawn is there.
        self.floors[orbit] = self.floors[orbit].max(found.min(1.0));
        self.counts[orbit] = weighed.max(self.floors[orbit]);
        self.variances[orbit] = self.counts[orbit].powi(2) / (prior_hits + found);
    }

    /// The final counts.
    #[inline(always)]
    pub fn settle(&mut self, facts: &Facts) -> OrbitCounts {
        let Facts { totals, .. } = facts;
        if totals.exact == COUNTED_WITH_ORDER_4 {
            self.project(&totals.values);
        }
        let has_open_terms = |&leading: &usize| totals.terms.orbits[leading] & self.open != 0;
        for _ in 0..SWEEPS {
            for leading in each_orbit(totals.exact).filter(has_open_terms) {
                let factors = &totals.terms.factors[leading];
                let mut shares = self.variances;
                for (share, factor) in shares.iter_mut().zip(factors) {
                    *share *= factor;
                }
                let missing = totals.values[leading] - sum_of_products(factors, &self.counts);
                let per_share = missing / sum_of_products(factors, &shares);
                for ((count, share), floor) in self.counts.iter_mut().zip(&shares).zip(&self.floors)
                {
                    let least = (LEAST_KEPT_SHARE * *count).max(*floor);
                    *count = (*count + share * per_share).max(least);
                }
            }
        }
        self.counts
    }

    /// So many totals are too entangled to be met one at a time.
    #[inline(always)]
    fn project(&mut self, totals: &OrbitCounts) {
        let rounding = (ROUNDING_SHARE * totals.iter().copied().fold(0.0, f64::max)).powi(2);
        let least_variance = rounding + CERTAIN_DEVIATION.powi(2);
        let mut targets = self.counts;
        let mut variances = self.variances.map(|variance| variance + least_variance);
        for _ in 0..PROJECTIONS {
            let projected = project(totals, &targets, &variances);
            let mut is_done = true;
            for orbit in each_orbit(self.open & of_order(MAX_ORDER)) {
                if projected[orbit] < 0.0 {
                    targets[orbit] *= LEAST_KEPT_SHARE;
                    variances[orbit] *= HELD_VARIANCE_SHARE;
                    is_done = false;
                }
                // At a hub, rounding can be larger than the doubt about a rare orbit.
                if self.variances[orbit] > rounding {
                    let least = (LEAST_KEPT_SHARE * targets[orbit]).max(self.floors[orbit]);
                    self.counts[orbit] = projected[orbit].max(least);
                }
            }
            if is_done {
                return;
            }
        }
    }
}

/// Twice the log of how much likelier `found` hits are if so many are expected, than if `expected` are.
fn deviance(found: f64, expected: f64) -> f64 {
    let surprise = if found > 0.0 { found * (found / expected).ln() } else { 0.0 };
    2.0 * (surprise - found + expected)
}
