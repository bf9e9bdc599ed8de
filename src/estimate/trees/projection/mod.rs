//! Making an estimate of order 5 agree with what is exactly known of it.
//!
//! With order 4 counted, 17 of the 21 non-induced counts of order 5 are known too. The other four
//! graphlets are the *hard* ones. So the true induced counts lie in a space of four dimensions. The
//! estimate is replaced by the point there that is nearest to it in relative entropy, which by that
//! measure can only be nearer the true counts.
//!
//! Method: `constraints` describes that space, and `newton` searches it, for many nodes side by side.
//! Cost: constant for each node.

mod constraints;
mod newton;
mod order_five;

pub use constraints::FiveConstraints;
pub use order_five::{FIRST_FIVE, FIVES, is_hard};

use constraints::{CountDirection, DIRECTIONS, is_fixed};
use newton::{LANES, Search, TINY, nearest_point};

use crate::graphlets::{GRAPHLETS, SPANNING_TREES};
use crate::simd::vectorised;

/// Turns each row's order 5, at any scale, into counts that agree with the node's constraints.
/// Zeros stay zero, and nothing else becomes zero. Rows beyond the constraints are left alone.
pub fn project(constraints: &[FiveConstraints], rows: &mut [[f64; GRAPHLETS]]) {
    if constraints.is_empty() {
        return;
    }
    let directions = &*DIRECTIONS;
    let mut search: Box<Search> = bytemuck::zeroed_box();
    for (constraints, rows) in constraints.chunks(LANES).zip(rows.chunks_mut(LANES)) {
        // Both are in units of the node's trees. Unused lanes keep these values, which are harmless.
        let Search { points, estimates, .. } = &mut *search;
        points.fill([0.0; LANES]);
        estimates.fill([TINY; LANES]);
        for (lane, (known, row)) in constraints.iter().zip(&*rows).enumerate() {
            if known.trees > 0.0 {
                let per_true_tree = 1.0 / known.trees;
                let per_estimated_tree = 1.0 / trees_in(row).max(TINY);
                for five in 0..FIVES {
                    points[five][lane] = known.origin[five] * per_true_tree;
                    estimates[five][lane] = (row[FIRST_FIVE + five] * per_estimated_tree).max(TINY);
                }
            }
        }
        vectorised(
            #[inline(always)]
            || nearest_point(directions, &mut search),
        );
        for (lane, (known, row)) in constraints.iter().zip(rows).enumerate() {
            for (five, count) in row[FIRST_FIVE..].iter_mut().enumerate() {
                if *count > 0.0 {
                    let nearest = search.guesses[five][lane];
                    *count = final_count(known, five, &directions[five], nearest);
                }
            }
        }
    }
}

/// The 5-node trees that a row's counts stand for: each graphlet holds its spanning trees.
fn trees_in(row: &[f64; GRAPHLETS]) -> f64 {
    let spanning_trees = &SPANNING_TREES[FIRST_FIVE..];
    row[FIRST_FIVE..].iter().zip(spanning_trees).map(|(count, trees)| count * trees).sum()
}

/// The exact count where there is one, and else what the search found, within the known bound.
#[inline(always)]
fn final_count(
    known: &FiveConstraints,
    five: usize,
    direction: &CountDirection,
    per_tree: f64,
) -> f64 {
    if is_fixed(direction) && known.origin[five] > 0.0 {
        known.origin[five]
    } else {
        (per_tree * known.trees).min(known.upper_bounds[five].max(TINY))
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::exact::twin::{self, Truth};
    use crate::graphlets::{divergence, sum_orbits};

    /// The relative entropy between counts whose totals need not agree, up to a constant.
    fn distance(truth: &[f64; GRAPHLETS], counts: &[f64; GRAPHLETS]) -> f64 {
        let counts = &counts[FIRST_FIVE..];
        divergence(&truth[FIRST_FIVE..], counts) + counts.iter().sum::<f64>()
    }

    fn check_node(truth: [f64; GRAPHLETS], non_induced: [f64; GRAPHLETS]) {
        let known = FiveConstraints::new(from_fn(|five| non_induced[FIRST_FIVE + five]));
        let mut possible = [true; FIVES];
        known.rule_out(&mut possible);
        for five in 0..FIVES {
            assert!(possible[five] || truth[FIRST_FIVE + five] == 0.0);
        }

        let askew = from_fn(|column| (truth[column] + 0.3) * [0.6, 1.0, 1.5][column % 3]);
        let mut rows = [truth, askew];
        project(&[known; 2], &mut rows);
        let [projected_truth, projected_askew] = rows;
        for (found, expected) in projected_truth.iter().zip(truth) {
            assert!((found - expected).abs() <= 1e-3 * expected, "{found} for {expected}");
        }
        let rescaled_askew = askew.map(|count| count * known.trees / trees_in(&askew));
        assert!(distance(&truth, &projected_askew) <= distance(&truth, &rescaled_askew));
    }

    #[test]
    fn projecting_keeps_the_truth_and_brings_anything_else_nearer() {
        let graphlet_counts = |orbits: &[u128]| sum_orbits(orbits).map(|count| count as f64);
        for graph in twin::graphs() {
            let induced = Truth::of(&graph, true);
            let non_induced = Truth::of(&graph, false);
            for (induced, non_induced) in induced.nodes.iter().zip(&non_induced.nodes) {
                check_node(graphlet_counts(induced), graphlet_counts(non_induced));
            }
        }
    }
}
