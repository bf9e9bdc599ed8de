//! Bounds on the mean of all nodes' errors, from a uniform sample of them.
//!
//! Method: Hall's transformation, which allows for skew. A few nodes often have most of the error, and
//! a sample may have none of them, so the upper bound also allows for some more like its worst.
//! Cost: the sample.

/// The normal quantile of a two-sided 99% interval.
const QUANTILE: f64 = 2.576;
/// The correction for skew divides by it. A skew that is smaller, negative or undefined is raised to
/// this, which is as good as no correction.
const LEAST_SKEW: f64 = 1e-6;
/// A sample lacks a kind of node 1 time in 20 if it should have had this many.
const UNSEEN_NODES: f64 = 3.0;

/// Of the errors of `population` nodes.
pub struct MeanError {
    pub mean: f64,
    standard_error: f64,
    skew: f64,
    unseen: f64,
}

impl MeanError {
    pub fn of(sample: impl ExactSizeIterator<Item = f64> + Clone, population: usize) -> MeanError {
        let count = sample.len().max(1) as f64;
        let share_left_out = 1.0 - count / population.max(1) as f64;
        let mean = sample.clone().sum::<f64>() / count;
        let moment = |power: i32| {
            sample.clone().map(|error| (error - mean).powi(power)).sum::<f64>() / count
        };
        let worst = sample.clone().fold(0.0, f64::max);
        MeanError {
            mean,
            standard_error: (share_left_out * moment(2) / count).sqrt(),
            // The skewness of the mean: that of the errors, over the square root of their number.
            skew: (moment(3) / moment(2).powf(1.5) / count.sqrt()).max(LEAST_SKEW),
            unseen: share_left_out * UNSEEN_NODES * worst / count,
        }
    }

    pub fn low(&self) -> f64 {
        self.bound(QUANTILE)
    }

    pub fn high(&self) -> f64 {
        self.bound(-QUANTILE) + self.unseen
    }

    fn bound(&self, quantile: f64) -> f64 {
        let skew = self.skew;
        // The value of (mean − truth) / standard error that Hall's cubic maps to this quantile.
        let studentised = ((1.0 + skew * (quantile - skew / 6.0)).cbrt() - 1.0) * 3.0 / skew;
        self.mean - studentised * self.standard_error
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_bounds_hold_the_mean_of_a_heavy_tail() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let errors = Vec::from_iter((0..50_000).map(|_| rng.random::<f64>().powf(-0.6)));
        let truth = errors.iter().sum::<f64>() / errors.len() as f64;
        let holds = |_: &usize| {
            let sample = Vec::from_iter(errors.sample(&mut rng, 800).copied());
            let error = MeanError::of(sample.iter().copied(), errors.len());
            (error.low()..=error.high()).contains(&truth)
        };
        assert!((0..200).filter(holds).count() >= 196);
    }

    #[test]
    fn a_sample_of_all_nodes_leaves_no_doubt() {
        let error = MeanError::of([1.0, 2.0, 9.0].into_iter(), 3);
        assert_eq!([error.low(), error.mean, error.high()], [4.0; 3]);
    }
}
