//! The standard errors of a node's sampled counts or frequencies.
//!
//! Method: the draws are stratified, so the binomial formula would be too wide. Neighbouring strata
//! are much alike, so half the squared difference of successive draws estimates the variance of each.
//! Cost: O(draws).

use super::draw::REPEATED_NODE;
use super::hits::Hits;
use crate::graphlets::{self, GRAPHLETS, NODE_ORBITS, NODES, SPANNING_TREES};

/// One more column, for the draws that count for nothing.
const NO_GRAPHLET: usize = GRAPHLETS;
/// No number that lies between 0 and 1 has a greater variance.
const MAX_SHARE_VARIANCE: f64 = 0.25;

/// Sums over the pairs of successive draws. Each estimates twice a variance or a covariance.
struct SuccessiveDifferences {
    /// By column, the pairs in which just one draw hit that graphlet.
    changes: [f64; GRAPHLETS + 1],
    /// By column, the change in the graphlet's count times that in the order's total.
    count_by_total: [f64; GRAPHLETS + 1],
    /// The squared change in the order's total.
    total_squared: f64,
}

impl SuccessiveDifferences {
    fn of(hits: &Hits, orbits: &[u8]) -> Self {
        let mut changes = [0.0; GRAPHLETS + 1];
        let mut count_by_total = [0.0; GRAPHLETS + 1];
        let mut total_squared = 0.0;
        for pair in orbits.windows(2) {
            let before = column_of(pair[0]);
            let after = column_of(pair[1]);
            if before == after {
                continue;
            }
            let gained = count_per_hit(hits, after);
            let lost = count_per_hit(hits, before);
            let total_change = gained - lost;
            changes[after] += 1.0;
            changes[before] += 1.0;
            count_by_total[after] += gained * total_change;
            count_by_total[before] -= lost * total_change;
            total_squared += total_change * total_change;
        }
        SuccessiveDifferences { changes, count_by_total, total_squared }
    }
}

fn column_of(orbit: u8) -> usize {
    if orbit == REPEATED_NODE { NO_GRAPHLET } else { NODES.column(orbit.into()) }
}

/// What one hit adds to a graphlet's count.
fn count_per_hit(hits: &Hits, column: usize) -> f64 {
    if column == NO_GRAPHLET { 0.0 } else { hits.trees_per_draw / SPANNING_TREES[column] }
}

/// Writes the standard errors of one order's counts, or of its `frequencies` where those are given.
/// `orbits` has the orbit of each draw, in the order drawn.
///
/// Draws that all agree prove nothing. So where more than one graphlet is `possible`, each of those
/// gets at least the error of one change.
pub fn standard_errors(
    hits: &Hits,
    orbits: &[u8],
    possible: &[bool; GRAPHLETS],
    frequencies: Option<&[f64; GRAPHLETS]>,
    errors: &mut [f64; GRAPHLETS],
) {
    let differences = SuccessiveDifferences::of(hits, orbits);
    let total: f64 = orbits.iter().map(|&orbit| count_per_hit(hits, column_of(orbit))).sum();
    let columns = graphlets::columns(hits.order);
    let possible_count = columns.clone().filter(|&column| possible[column]).count();
    for column in columns {
        let is_uncertain = possible[column] && possible_count > 1;
        let one_change = count_per_hit(hits, column).powi(2);
        let floor = if is_uncertain { one_change } else { 0.0 };
        let count_squared = differences.changes[column] * one_change;
        let variance = match frequencies {
            None => count_squared.max(floor) / 2.0,
            // No draw hit any graphlet, so nothing is known of the frequencies.
            Some(_) if total == 0.0 && floor > 0.0 => MAX_SHARE_VARIANCE,
            Some(_) if total == 0.0 => 0.0,
            // For the ratio f = X / T, to first order: (Var X − 2 f Cov(X, T) + f² Var T) / T².
            Some(frequencies) => {
                let frequency = frequencies[column];
                let numerator = count_squared
                    - 2.0 * frequency * differences.count_by_total[column]
                    + frequency * frequency * differences.total_squared;
                (numerator.max(floor) / (total * total) / 2.0).min(MAX_SHARE_VARIANCE)
            }
        };
        errors[column] = variance.sqrt();
    }
}

/// As `standard_errors`, of one order's orbit counts.
pub fn orbit_errors(
    hits: &Hits,
    orbits: &[u8],
    possible: &[bool; NODE_ORBITS],
    errors: &mut [f64; NODE_ORBITS],
) {
    // By orbit, the pairs of successive draws in which just one hit it.
    let mut changes = [0.0f64; NODE_ORBITS];
    for pair in orbits.windows(2).filter(|pair| pair[0] != pair[1]) {
        changes[usize::from(pair[0])] += 1.0;
        changes[usize::from(pair[1])] += 1.0;
    }
    let possible_count = NODES.of_order(hits.order).filter(|&orbit| possible[orbit]).count();
    for orbit in NODES.of_order(hits.order) {
        let least_changes = f64::from(possible[orbit] && possible_count > 1);
        errors[orbit] =
            hits.count_per_hit(orbit) * (changes[orbit].max(least_changes) / 2.0).sqrt();
    }
}
