//! The error of an estimate against the truth.

use crate::error::{Error, Result};
use crate::graphlets::{self, GRAPHLETS, ORDERS, divergence, frequencies, is_miss, log_gap};

/// The error of estimated counts, over all cells of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CountScore {
    /// The share of cells in which 1 + estimate and 1 + truth differ by more than a factor of two.
    pub miss_rate: f64,
    /// The mean of |ln(1 + estimate) − ln(1 + truth)|.
    pub log_error: f64,
}

/// For two tables of one shape.
pub fn score_counts(estimate: &[f64], truth: &[f64]) -> Result<CountScore> {
    if !is_valid(estimate) || !is_valid(truth) {
        return Err(Error::argument("a count is negative or not finite"));
    }
    let cells = || estimate.iter().zip(truth);
    let misses = cells().filter(|&(&estimate, &truth)| is_miss(estimate, truth)).count();
    let log_gaps = cells().fold(0.0, |sum, (&estimate, &truth)| sum + log_gap(estimate, truth));
    let number = truth.len().max(1) as f64;
    Ok(CountScore { miss_rate: misses as f64 / number, log_error: log_gaps / number })
}

/// Whether each order of each row sums to 1 or to 0, and not only by whole numbers.
pub fn holds_frequencies(table: &[[f64; GRAPHLETS]]) -> bool {
    /// What text or 32-bit floats may have lost.
    const ROUNDING: f64 = 1e-4;
    let sums_of =
        |row: &[f64; GRAPHLETS]| ORDERS.map(|order| row[graphlets::columns(order)].iter().sum());
    let is_whole_or_none = |sum: f64| sum == 0.0 || (sum - 1.0).abs() < ROUNDING;
    table.iter().flat_map(sums_of).all(is_whole_or_none)
        && table.as_flattened().iter().any(|cell| cell.fract() > 0.0)
}

/// For orders 3, 4 and 5: the mean KL(true ‖ estimate) over the nodes that are in a graphlet of
/// that order. Either table may hold counts or frequencies.
pub fn score(
    estimate: &[[f64; GRAPHLETS]],
    truth: &[[f64; GRAPHLETS]],
) -> Result<[f64; ORDERS.len()]> {
    let mut divergence_sums = [0.0; ORDERS.len()];
    let mut nodes_in_order = [0usize; ORDERS.len()];
    for (row, (estimate, truth)) in estimate.iter().zip(truth).enumerate() {
        if !is_valid(estimate) || !is_valid(truth) {
            return Err(Error::argument(format!(
                "row {row}, counted from 0, has a value that is negative or not finite"
            )));
        }
        let estimate = frequencies(*estimate);
        let truth = frequencies(*truth);
        for (index, order) in ORDERS.into_iter().enumerate() {
            let estimate = &estimate[graphlets::columns(order)];
            let truth = &truth[graphlets::columns(order)];
            if truth.iter().any(|&frequency| frequency > 0.0) {
                nodes_in_order[index] += 1;
                divergence_sums[index] += divergence(truth, estimate);
            }
        }
    }
    Ok(std::array::from_fn(|index| {
        let mean = divergence_sums[index] / nodes_in_order[index].max(1) as f64;
        // Rounding can leave a perfect score just below zero.
        mean.max(0.0)
    }))
}

fn is_valid(row: &[f64]) -> bool {
    row.iter().all(|&value| value >= 0.0 && value.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(paths: f64, triangles: f64) -> [f64; GRAPHLETS] {
        let mut row = [0.0; GRAPHLETS];
        row[graphlets::columns(3)].copy_from_slice(&[paths, triangles]);
        row
    }

    #[test]
    fn the_score_is_a_mean_over_the_nodes_in_a_graphlet() {
        // The first row is off by ln 2, the second is right, and the third is in no graphlet.
        let estimate = [row(0.5, 0.5), row(0.25, 0.75), row(1.0, 0.0)];
        let truth = [row(3.0, 0.0), row(2.0, 6.0), row(0.0, 0.0)];
        assert_eq!(score(&estimate, &truth).unwrap(), [2f64.ln() / 2.0, 0.0, 0.0]);
    }

    #[test]
    fn a_miss_is_more_than_a_factor_of_two() {
        let score = score_counts(&[1.0, 0.0, 7.0, 5.0], &[0.0, 3.0, 0.0, 5.0]).unwrap();
        assert_eq!(score.miss_rate, 0.5);
        assert!((score.log_error - 64f64.ln() / 4.0).abs() < 1e-12);
    }

    #[test]
    fn a_zero_for_a_graphlet_that_is_there_is_infinitely_wrong() {
        assert_eq!(score(&[row(1.0, 0.0)], &[row(1.0, 1.0)]).unwrap()[0], f64::INFINITY);
    }

    #[test]
    fn values_that_are_no_counts_are_refused() {
        for value in [-1.0, f64::INFINITY, f64::NAN] {
            assert!(score(&[row(value, 0.0)], &[row(1.0, 1.0)]).is_err());
            assert!(score(&[row(1.0, 1.0)], &[row(value, 0.0)]).is_err());
        }
    }
}
