//! The errors of one node's row, against its reference.

use crate::estimate::reference::{Bounded, ReferenceRow};
use crate::estimate::rows::GraphletRow;
use crate::estimate::vicinity::orbit_sets::OrbitSet;
use crate::graphlets::{
    self, GRAPHLETS, NODE_ORBITS, NODES, divergence, frequencies, is_miss, log_gap, sum_orbits,
};

#[derive(Default)]
pub struct NodeErrors {
    /// KL, weighted and summed over the orders.
    pub divergence: f64,
    /// What the reference's own noise would have added to that.
    pub noise: f64,
    pub misses: CellSums,
    pub log_gaps: CellSums,
    /// Bit k is set if column k was judged.
    pub judged: OrbitSet,
}

/// An error, summed over a row's cells.
#[derive(Clone, Copy, Default)]
pub struct CellSums {
    /// The least and the most that the reference allows, over all cells.
    pub least: f64,
    pub most: f64,
    /// Over the judged cells.
    pub judged: f64,
}

impl NodeErrors {
    /// A half's divergence is the true one plus some noise, and the union's is the true one plus half
    /// of that noise. So their difference is the union's noise.
    #[inline(never)]
    pub fn add_divergence(
        &mut self,
        order: usize,
        weight: f64,
        reference: &ReferenceRow,
        shares: &GraphletRow,
    ) {
        let columns = graphlets::columns(order);
        let against = |counts: GraphletRow| {
            divergence(&frequencies(counts)[columns.clone()], &shares[columns.clone()])
        };
        let [first, second] = reference.halves.map(|half| sum_orbits(&half));
        let of_union = against(std::array::from_fn(|column| first[column] + second[column]));
        let noise = (against(first) + against(second)) / 2.0 - of_union;
        self.divergence += weight * (of_union - noise);
        self.noise += weight * noise;
    }

    /// `counts` are by orbit or by graphlet, or there are none.
    pub fn add_counts(&mut self, reference: &ReferenceRow, counts: &[f64], exact_up_to: usize) {
        let is_by_orbit = counts.len() != GRAPHLETS;
        let exact_columns = if is_by_orbit {
            NODES.of_order(exact_up_to).end
        } else {
            graphlets::columns(exact_up_to + 1).start
        };
        for (column, &count) in counts.iter().enumerate() {
            let bounds = if column < exact_columns {
                Bounded::exactly(count)
            } else if is_by_orbit {
                reference.orbits[column]
            } else {
                let orbits = (1..NODE_ORBITS).filter(|&orbit| NODES.column(orbit) == column);
                orbits.map(|orbit| reference.orbits[orbit]).sum()
            };
            self.judged |= OrbitSet::from(bounds.can_judge()) << column;
            self.misses.add(count, bounds, |count, truth| f64::from(is_miss(count, truth)));
            self.log_gaps.add(count, bounds, log_gap);
        }
    }
}

impl CellSums {
    fn add(&mut self, count: f64, bounds: Bounded, error_of: impl Fn(f64, f64) -> f64) {
        self.least += error_of(count, count.max(bounds.low).min(bounds.high));
        if bounds.can_judge() {
            // The reference's noise adds to the error on average, so this is an upper bound too.
            self.judged += error_of(count, bounds.value);
            self.most += error_of(count, bounds.value);
        } else {
            self.most += error_of(count, bounds.low).max(error_of(count, bounds.high));
        }
    }
}
