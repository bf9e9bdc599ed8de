//! The loss of predicted orbits, as a mean over a node's 72 columns. Those that are certain have none.
//!
//! | part | for |
//! |---|---|
//! | the distance of ln(1 + count) from its label | the miss rate: it weighs a rare orbit as a common one |
//! | the Poisson deviance of the count, as a share of its order | KL, which sees the common orbits |
//! | the Laplace likelihood of that distance | the spread, by which an estimate trusts the network |

use super::labels::Label;
use crate::estimate::vicinity::LEAST_LOG_SPREAD;
use crate::estimate::vicinity::orbit_sets::{OrbitSet, each_orbit, of_order};
use crate::graphlets::ORDERS;
use crate::model::PREDICTED_ORBITS;

/// A distance below this counts by its square, so that the steps get small near the label.
const SMOOTH_DISTANCE: f32 = 0.02;
/// An orbit that is all of its order weighs so many more.
const COMMON_WEIGHT: f32 = 20.0;
const DEVIANCE_WEIGHT: f32 = 100.0;
/// The gradients are cut off at this error in a share, and at this many spreads.
const LARGEST_SHARE_ERROR: f32 = 0.3;
const MOST_SPREADS: f32 = 10.0;
const SPREAD_WEIGHT: f32 = 0.1;
/// Keeps an exponential finite.
const LARGEST_LOG_COUNT: f32 = 80.0;

/// What the network should give for one node under one plan.
#[derive(Clone, Copy)]
pub struct OrbitTarget {
    pub label: Label,
    /// The orbits that are not certain.
    pub open: OrbitSet,
}

impl OrbitTarget {
    /// `outputs` are the node's log counts and then its log spreads. It replaces each by `scale` times
    /// the loss's derivative in it, and returns `scale` times the loss without the spreads' part.
    pub fn differentiate(&self, outputs: &mut [f32; 2 * PREDICTED_ORBITS], scale: f32) -> f32 {
        let predicted = std::mem::replace(outputs, [0.0; _]);
        let scale = scale / PREDICTED_ORBITS as f32;
        let mut loss = 0.0;
        for (order, total) in ORDERS.into_iter().zip(self.label.totals) {
            for column in each_orbit(self.open & of_order(order)).map(|orbit| orbit - 1) {
                let low = self.label.low[column];
                let high = self.label.high[column];
                // Any log count below zero is a count of none.
                let log_count =
                    if low == 0.0 { predicted[column].max(0.0) } else { predicted[column] };
                let nearest = log_count.clamp(low, high);
                let (value, slope) = count_loss(log_count, nearest, total.max(1.0));
                loss += value;
                outputs[column] = scale * slope;
                if low == high {
                    let log_spread = predicted[PREDICTED_ORBITS + column];
                    outputs[PREDICTED_ORBITS + column] =
                        scale * spread_slope(log_spread, log_count - nearest);
                }
            }
        }
        scale * loss
    }
}

/// The loss of one log count, and its derivative.
fn count_loss(log_count: f32, label: f32, total: f32) -> (f32, f32) {
    let distance = log_count - label;
    if distance == 0.0 {
        return (0.0, 0.0);
    }
    let count = label.exp();
    let weight = 1.0 + COMMON_WEIGHT * ((count - 1.0) / total).min(1.0);
    let slope = (distance / SMOOTH_DISTANCE).clamp(-1.0, 1.0);
    let smooth_distance = slope * (distance - slope * SMOOTH_DISTANCE / 2.0);

    let share_error = (log_count.min(LARGEST_LOG_COUNT).exp() - count) / total;
    let deviance_slope =
        DEVIANCE_WEIGHT * share_error.clamp(-LARGEST_SHARE_ERROR, LARGEST_SHARE_ERROR);
    // Near the label, the deviance is the triangle under its slope.
    let deviance = deviance_slope * distance / 2.0;
    (weight * smooth_distance + deviance, weight * slope + deviance_slope)
}

/// The derivative of |distance| / spread + ln(spread) in the log spread.
fn spread_slope(log_spread: f32, distance: f32) -> f32 {
    let spreads = distance.abs() * (-log_spread.max(LEAST_LOG_SPREAD)).exp();
    let slope = 1.0 - spreads.min(MOST_SPREADS);
    // An estimate believes no smaller spread.
    SPREAD_WEIGHT * if log_spread < LEAST_LOG_SPREAD { slope.min(0.0) } else { slope }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slope_is_the_derivative_of_the_loss() {
        const STEP: f32 = 1e-3;
        for log_count in [2.9, 2.99, 3.01, 3.1] {
            let loss_at = |log_count| count_loss(log_count, 3.0, 50.0).0;
            let by_steps = (loss_at(log_count + STEP) - loss_at(log_count - STEP)) / (2.0 * STEP);
            let (_, slope) = count_loss(log_count, 3.0, 50.0);
            assert!((by_steps / slope - 1.0).abs() < 0.02, "{by_steps} for {slope}");
        }
    }
}
