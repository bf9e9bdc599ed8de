//! How alike two nodes are, from 0 to 1.

use std::f64::consts::LN_2;

use crate::graphlets::{self, GRAPHLETS, NODE_ORBITS, ORDERS, directed};
use crate::host::Lazy;

/// How many orbits affect each orbit, as Milenković and Pržulj (2008) count them.
const DEPENDENCIES: [u8; NODE_ORBITS] = [
    1, 2, 2, 2, 3, 4, 3, 3, 4, 3, 4, 4, 4, 4, 3, 4, 6, 5, 4, 5, 6, 6, 4, 4, 4, 5, 7, 4, 6, 6, 7, 4,
    6, 6, 6, 5, 6, 7, 7, 5, 7, 6, 7, 6, 5, 5, 6, 8, 7, 6, 6, 8, 6, 9, 5, 6, 4, 6, 6, 7, 8, 6, 6, 8,
    7, 6, 7, 7, 8, 5, 6, 6, 4,
];

static WEIGHTS: Lazy<Vec<f64>> = Lazy::new(|| weights(DEPENDENCIES.into_iter().map(usize::from)));
static DIRECTED_WEIGHTS: Lazy<Vec<f64>> = Lazy::new(|| weights(directed::dependencies()));

/// An orbit that many others affect says little that is new, and weighs less. They sum to 1.
fn weights(dependencies: impl ExactSizeIterator<Item = usize>) -> Vec<f64> {
    let orbits = dependencies.len() as f64;
    let mut weights =
        Vec::from_iter(dependencies.map(|count| 1.0 - (count as f64).ln() / orbits.ln()));
    graphlets::normalise(&mut weights);
    weights
}

/// What the similarity of two nodes was measured by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Similarity {
    /// Graphlet degree vector similarity (Milenković and Pržulj 2008), from the 73 exact orbits.
    Orbits,
    /// 1 − the mean, over the three orders, of the Hellinger distance between frequencies.
    Frequencies,
    /// As [`Similarity::Orbits`], from estimated orbits.
    EstimatedOrbits,
    /// As [`Similarity::Orbits`], from the 730 directed orbits.
    DirectedOrbits,
}

/// A cell of a node's row, with the logarithms or the root already taken.
#[derive(Clone, Copy, PartialEq, bytemuck::Zeroable)]
pub struct Prepared {
    /// ln(count + 1), or the square root of a frequency.
    pub(super) value: f64,
    /// ln(count + 2): what a difference is measured against. Frequencies have none.
    pub(super) scale: f64,
}

impl Prepared {
    pub fn of_count(count: u128) -> Prepared {
        // Most counts of a sparse graph are 0, and the logarithms are much of a row's cost.
        if count == 0 {
            return Prepared { value: 0.0, scale: LN_2 };
        }
        Prepared::of_estimate(count as f64)
    }

    /// Rounded, so that nodes without an orbit agree in it.
    pub fn of_estimate(count: f64) -> Prepared {
        Prepared { value: (count.round() + 1.0).ln(), scale: (count.round() + 2.0).ln() }
    }

    pub fn of_frequency(frequency: f64) -> Prepared {
        Prepared { value: frequency.sqrt(), scale: 0.0 }
    }
}

impl Similarity {
    /// The cells in a node's row.
    pub(super) fn width(self) -> usize {
        match self {
            Similarity::Orbits | Similarity::EstimatedOrbits => NODE_ORBITS,
            Similarity::DirectedOrbits => directed::ORBITS,
            Similarity::Frequencies => GRAPHLETS,
        }
    }

    /// `None` for frequencies.
    pub(super) fn orbit_weights(self) -> Option<&'static [f64]> {
        match self {
            Similarity::Orbits | Similarity::EstimatedOrbits => Some(&WEIGHTS),
            Similarity::DirectedOrbits => Some(&DIRECTED_WEIGHTS),
            Similarity::Frequencies => None,
        }
    }

    pub(super) fn between(self, first: &[Prepared], second: &[Prepared]) -> f64 {
        let distance = match self.orbit_weights() {
            Some(weights) => orbit_gaps(first, second, weights).sum(),
            None => hellinger(|column| (first[column].value, second[column].value)),
        };
        1.0 - distance
    }

    /// Adds to each of `sums` how much its column sets the two rows apart.
    pub(super) fn add_gaps(self, first: &[Prepared], second: &[Prepared], sums: &mut [f64]) {
        let add = |(sum, gap): (&mut f64, f64)| *sum += gap;
        if let Some(weights) = self.orbit_weights() {
            sums.iter_mut().zip(orbit_gaps(first, second, weights)).for_each(add);
        } else {
            let gaps = first.iter().zip(second).map(|(a, b)| (a.value - b.value).abs());
            sums.iter_mut().zip(gaps).for_each(add);
        }
    }
}

/// Each orbit's gap in logarithms, relative to the larger count's, times its weight.
fn orbit_gaps(
    first: &[Prepared],
    second: &[Prepared],
    weights: &[f64],
) -> impl Iterator<Item = f64> {
    let pairs = first.iter().zip(second);
    let gaps = pairs.map(|(a, b)| (a.value - b.value).abs() / a.scale.max(b.scale));
    gaps.zip(weights).map(|(gap, weight)| gap * weight)
}

/// The mean of the orders' Hellinger distances, given the square roots of two nodes' shares in each
/// column. An order that only one of them has counts as 1.
pub fn hellinger(roots: impl Fn(usize) -> (f64, f64)) -> f64 {
    let distance = |order: usize| {
        let pairs = || graphlets::columns(order).map(&roots);
        let first_has_it = pairs().any(|(first, _)| first > 0.0);
        let second_has_it = pairs().any(|(_, second)| second > 0.0);
        if first_has_it != second_has_it {
            return 1.0;
        }
        let squares: f64 = pairs().map(|(first, second)| (first - second).powi(2)).sum();
        (squares / 2.0).sqrt()
    };
    ORDERS.map(distance).iter().sum::<f64>() / ORDERS.len() as f64
}
