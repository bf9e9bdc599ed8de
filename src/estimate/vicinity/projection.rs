//! With order 4 counted: the counts of order 5 that agree with its totals and are nearest to a belief.
//!
//! Method: the 50 totals leave 8 of the 58 orbits *free*, and give the others from those. So it is a
//! weighted least-squares problem in 8 unknowns. The weights span many powers of ten, so it is solved by
//! Givens rotations, a row at a time, in the form that takes no square root (Gentleman 1973).
//! Cost: constant, about 5,000 multiplications.

use super::OrbitCounts;
use super::orbit_sets::{COUNTED_WITH_ORDER_4, each_orbit, of_order};
use super::terms::Terms;
use crate::graphlets::{MAX_ORDER, NODE_ORBITS, NODES};
use crate::host::Lazy;

const FREE: usize = (of_order(MAX_ORDER) & !COUNTED_WITH_ORDER_4).count_ones() as usize;

/// By orbit, how its count changes with that of each free orbit while the totals stay.
static SLOPES: Lazy<Vec<[f64; FREE]>> = Lazy::new(|| {
    let mut slopes = vec![[0.0; FREE]; NODE_ORBITS];
    for (unknown, orbit) in each_orbit(of_order(MAX_ORDER) & !COUNTED_WITH_ORDER_4).enumerate() {
        let mut change = [0.0; NODE_ORBITS];
        change[orbit] = 1.0;
        meet_totals(&[0.0; NODE_ORBITS], &mut change);
        for (slopes, change) in slopes.iter_mut().zip(change) {
            slopes[unknown] = change;
        }
    }
    slopes
});

/// Each count is weighed by 1 over its variance, which must be above zero.
#[inline(always)]
pub fn project(totals: &OrbitCounts, counts: &OrbitCounts, variances: &OrbitCounts) -> OrbitCounts {
    let slopes = &*SLOPES;
    let mut projected = *counts;
    meet_totals(totals, &mut projected);
    let mut problem = LeastSquares::default();
    for orbit in NODES.of_order(MAX_ORDER) {
        problem.add(slopes[orbit], counts[orbit] - projected[orbit], 1.0 / variances[orbit]);
    }
    let changes = problem.solve();
    for orbit in NODES.of_order(MAX_ORDER) {
        for unknown in 0..FREE {
            projected[orbit] += slopes[orbit][unknown] * changes[unknown];
        }
    }
    projected
}

/// Sets each count that is not free to what the denser orbits leave of its total.
#[inline(always)]
fn meet_totals(totals: &OrbitCounts, counts: &mut OrbitCounts) {
    let terms = Terms::of_census();
    for orbit in NODES.of_order(MAX_ORDER).rev().filter(|&orbit| terms.leads(orbit)) {
        counts[orbit] += totals[orbit] - terms.total_of(orbit, counts);
    }
}

/// The rows so far, as a triangular system with ones on its diagonal.
#[derive(Default)]
struct LeastSquares {
    weights: [f64; FREE],
    rows: [[f64; FREE]; FREE],
    targets: [f64; FREE],
}

impl LeastSquares {
    /// Asks that `row` · unknowns be `target`.
    #[inline(always)]
    fn add(&mut self, mut row: [f64; FREE], mut target: f64, mut weight: f64) {
        for pivot in 0..FREE {
            let factor = row[pivot];
            let new_weight = self.weights[pivot] + weight * factor * factor;
            if factor == 0.0 || new_weight == 0.0 {
                continue;
            }
            let kept = self.weights[pivot] / new_weight;
            let taken = weight * factor / new_weight;
            self.weights[pivot] = new_weight;
            weight *= kept;
            for (cell, added) in self.rows[pivot].iter_mut().zip(&mut row) {
                let own = *cell;
                *cell = kept * own + taken * *added;
                *added -= factor * own;
            }
            row[pivot] = 0.0;
            let own = self.targets[pivot];
            self.targets[pivot] = kept * own + taken * target;
            target -= factor * own;
        }
    }

    #[inline(always)]
    fn solve(&self) -> [f64; FREE] {
        let mut unknowns = self.targets;
        for pivot in (0..FREE).rev() {
            for later in pivot + 1..FREE {
                unknowns[pivot] -= self.rows[pivot][later] * unknowns[later];
            }
        }
        unknowns
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_result_meets_the_totals_and_no_free_change_brings_it_nearer() {
        let terms = Terms::of_census();
        let truth: OrbitCounts = std::array::from_fn(|orbit| (orbit * orbit % 37) as f64);
        let totals = std::array::from_fn(|orbit| terms.total_of(orbit, &truth));
        let belief = std::array::from_fn(|orbit| truth[orbit] + (orbit % 5) as f64);
        let variances = std::array::from_fn(|orbit| 10f64.powi(orbit as i32 % 4));
        let projected = project(&totals, &belief, &variances);
        for orbit in each_orbit(COUNTED_WITH_ORDER_4) {
            assert!((terms.total_of(orbit, &projected) - totals[orbit]).abs() < 1e-6);
        }
        for unknown in 0..FREE {
            let slope_at = |orbit: usize| {
                SLOPES[orbit][unknown] * (projected[orbit] - belief[orbit]) / variances[orbit]
            };
            assert!(NODES.of_order(MAX_ORDER).map(slope_at).sum::<f64>().abs() < 1e-6);
        }
    }
}
