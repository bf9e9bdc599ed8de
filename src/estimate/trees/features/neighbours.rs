//! The features that come from a node's neighbours. `layout` explains each.
//!
//! Method: one pass over the neighbours' digests makes all the sums.
//! Cost: a cache line for each neighbour.

use super::layout::{self, FeatureRow};
use super::scaling::{NEUTRAL_RATE, to_log_scale};
use crate::estimate::trees::state::{Digest, digest};

/// Keeps the likeness of a leaf and a hub, which is a fourth power of this, within an `f32`.
const MIN_TREE_RATIO: f32 = 1e-4;
/// Below any sum of likenesses, so it matters only where there is no neighbour.
const MIN_LIKENESS_SUM: f32 = 1e-20;

/// Sums over one node's neighbours. The arrays are laid out as digests, with zeros for the trees: a
/// whole digest is a round number of vector registers.
pub struct NeighbourSums {
    rates: Digest,
    /// Each neighbour's rates, times its likeness to the node.
    rates_by_likeness: Digest,
    /// Each neighbour's rates, times its trees of order 4. For orbits of that order, that is its counts.
    rates_by_four_trees: Digest,
    likeness: f32,
    triangles: f32,
}

impl NeighbourSums {
    pub const ZERO: NeighbourSums = NeighbourSums {
        rates: [0.0; digest::LEN],
        rates_by_likeness: [0.0; digest::LEN],
        rates_by_four_trees: [0.0; digest::LEN],
        likeness: 0.0,
        triangles: 0.0,
    };

    #[inline(always)]
    #[expect(clippy::needless_range_loop)]
    pub fn add(&mut self, own: &Digest, neighbour: &Digest) {
        let likeness = likeness(own, neighbour);
        let four_trees = neighbour[digest::trees_of(4)];
        for index in 0..digest::LEN {
            let rate = if index < digest::RATES.end { neighbour[index] } else { 0.0 };
            self.rates[index] += rate;
            self.rates_by_likeness[index] += likeness * rate;
            self.rates_by_four_trees[index] += four_trees * rate;
        }
        self.likeness += likeness;
        self.triangles += neighbour[digest::trees_of(3)] * neighbour[digest::TRIANGLE];
    }

    /// Writes `NEIGHBOURS`, and returns the neighbours' mean rates.
    #[inline(always)]
    pub fn write(self, own: &Digest, degree: usize, row: &mut FeatureRow) -> Digest {
        let mut means = self.rates;
        for mean in &mut means {
            *mean /= degree.max(1) as f32;
        }
        row[layout::LOG_MEAN].copy_from_slice(&means[digest::RATES]);
        for (feature, sum) in row[layout::LOG_MEAN_OF_ALIKE].iter_mut().zip(self.rates_by_likeness)
        {
            *feature = sum / self.likeness.max(MIN_LIKENESS_SUM);
        }
        row[layout::LOG_HUNG_TRIANGLES] = self.triangles / own[digest::trees_of(4)].max(1.0);
        let four_counts = &self.rates_by_four_trees[digest::CYCLIC_FOURS];
        for (feature, count) in row[layout::LOG_HUNG_FOURS].iter_mut().zip(four_counts) {
            *feature = count / own[digest::trees_of(5)].max(1.0);
        }
        // So that one neighbour of likeness 1 gives a feature of about 0.
        row[layout::LOG_LIKENESS] = self.likeness * NEUTRAL_RATE;
        to_log_scale(&mut row[layout::NEIGHBOURS]);
        means
    }
}

/// From near 0 up to 1, for two nodes with equally many trees. Such neighbours often have nearly the
/// same surroundings, so that the draws of one are as good as more draws of the other.
#[inline(always)]
fn likeness(own: &Digest, neighbour: &Digest) -> f32 {
    (tree_ratio(own, neighbour, 3) * tree_ratio(own, neighbour, 5)).powi(2)
}

/// The smaller number of trees over the larger.
#[inline(always)]
fn tree_ratio(own: &Digest, neighbour: &Digest, order: usize) -> f32 {
    let own = own[digest::trees_of(order)] + 1.0;
    let neighbour = neighbour[digest::trees_of(order)] + 1.0;
    (own.min(neighbour) / own.max(neighbour)).max(MIN_TREE_RATIO)
}
