//! How far one count lies from those of the random graphs.

/// The mean and the sample standard deviation of two or more values.
#[derive(Clone, Copy)]
pub struct Spread {
    pub mean: f64,
    pub deviation: f64,
}

impl Spread {
    pub fn of(values: impl ExactSizeIterator<Item = f64> + Clone) -> Spread {
        let count = values.len() as f64;
        let mean = values.clone().sum::<f64>() / count;
        let squares: f64 = values.map(|value| (value - mean) * (value - mean)).sum();
        Spread { mean, deviation: (squares / (count - 1.0)).sqrt() }
    }
}

pub struct Comparison {
    pub random: Spread,
    /// `None` if the random graphs all have the same count.
    pub z: Option<f64>,
    pub p: f64,
}

impl Comparison {
    /// `count_error` is the standard error of a sampled `count`. That of sampled `random` counts is
    /// already a part of their deviation.
    pub fn of(
        count: u128,
        count_error: f64,
        random: impl ExactSizeIterator<Item = u128> + Clone,
    ) -> Comparison {
        // Counts can be far past 2^53 and yet differ by little, so they are subtracted as integers.
        let origin = random.clone().next().unwrap_or(0);
        let from_origin = |value: u128| value.wrapping_sub(origin) as i128 as f64;
        let Spread { mean, deviation } = Spread::of(random.clone().map(from_origin));
        let excess = from_origin(count) - mean;
        let z = (deviation > 0.0).then(|| excess / deviation.hypot(count_error));

        // The graph counts as one more random graph, and ties count on both sides.
        let as_high = 1 + random.clone().filter(|&other| other >= count).count();
        let as_low = 1 + random.clone().filter(|&other| other <= count).count();
        let one_sided = as_high.min(as_low) as f64 / (1 + random.len()) as f64;
        let random = Spread { mean: origin as f64 + mean, deviation };
        Comparison { random, z, p: (2.0 * one_sided).min(1.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_those_worked_out_by_hand_however_large_the_counts() {
        for base in [0, 1 << 100] {
            let random = [2, 4, 4, 4, 5, 5, 7, 9, 5].map(|count| base + count);
            let found = Comparison::of(base + 9, 0.0, random.into_iter());
            assert_eq!(found.random.mean, base as f64 + 5.0);
            assert_eq!(found.random.deviation, 2.0);
            assert_eq!(found.z, Some(2.0));
            assert_eq!(found.p, 0.4);
            assert_eq!(Comparison::of(base, 1.5, random.into_iter()).z, Some(-2.0));
        }
    }

    #[test]
    fn equal_random_counts_give_no_z_and_p_is_never_zero() {
        let of = |count| Comparison::of(count, 0.0, [7; 19].into_iter());
        assert_eq!((of(7).z, of(7).p), (None, 1.0));
        assert_eq!((of(70).z, of(70).p), (None, 0.1));
    }
}
