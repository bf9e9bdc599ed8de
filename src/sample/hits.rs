//! From a node's draws to unbiased counts.
//!
//! A draw that induces an orbit is a *hit* of it. Each draw stands for an equal part of the node's
//! trees, and a graphlet with τ spanning trees can be drawn as any of them. So
//! count = hits × (trees / draws) / τ.

use super::draw::REPEATED_NODE;
use super::tree_counts::TreeCounts;
use crate::graphlets::{self, GRAPHLETS, NODE_ORBITS, NODES, SPANNING_TREES};

/// One node's draws of one order, counted by orbit.
pub struct Hits {
    pub(super) order: usize,
    by_orbit: [u32; NODE_ORBITS],
    /// The trees that each draw stands for.
    pub trees_per_draw: f64,
    /// The share of the draws that met a node twice.
    pub repeat_share: f64,
}

impl Hits {
    /// `orbits` has the orbit of each draw.
    #[inline]
    pub fn of(trees: &TreeCounts, order: usize, orbits: &[u8]) -> Hits {
        let mut by_orbit = [0; NODE_ORBITS];
        for &orbit in orbits {
            by_orbit[usize::from(orbit)] += 1;
        }
        let draws = orbits.len().max(1) as f64;
        Hits {
            order,
            by_orbit,
            trees_per_draw: trees.of_order(order) / draws,
            repeat_share: f64::from(by_orbit[usize::from(REPEATED_NODE)]) / draws,
        }
    }

    /// The draws that hit an orbit of this order.
    #[inline]
    pub fn of_orbit(&self, orbit: usize) -> f64 {
        self.by_orbit[orbit].into()
    }

    /// What one hit adds to that orbit's count.
    #[inline]
    pub fn count_per_hit(&self, orbit: usize) -> f64 {
        self.trees_per_draw / SPANNING_TREES[NODES.column(orbit)]
    }

    /// Its estimated count.
    #[inline]
    pub fn orbit_count(&self, orbit: usize) -> f64 {
        self.of_orbit(orbit) * self.trees_per_draw / SPANNING_TREES[NODES.column(orbit)]
    }

    /// Writes the estimated counts of this order's graphlets, and leaves the other columns alone.
    #[inline]
    pub fn write_counts(&self, counts: &mut [f64; GRAPHLETS]) {
        self.write_counts_where(|_| true, counts);
    }

    /// As `write_counts`, from the hits of only those orbits that are `wanted`.
    #[inline]
    pub fn write_counts_where(
        &self,
        wanted: impl Fn(usize) -> bool,
        counts: &mut [f64; GRAPHLETS],
    ) {
        let mut by_graphlet = [0; GRAPHLETS];
        for orbit in NODES.of_order(self.order).filter(|&orbit| wanted(orbit)) {
            by_graphlet[NODES.column(orbit)] += self.by_orbit[orbit];
        }
        let spanning_trees = &*SPANNING_TREES;
        for column in graphlets::columns(self.order) {
            let trees_hit = f64::from(by_graphlet[column]) * self.trees_per_draw;
            counts[column] = trees_hit / spanning_trees[column];
        }
    }
}
