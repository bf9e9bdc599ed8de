//! A graph of all *specimens* side by side. An orbit's specimen is its graphlet and nothing else.
//!
//! The factors of a formula are measured by running it there, where the catalogue knows every count.

use super::catalogue::MAX_ORDER;
use super::orbits::{Orbits, pair_bit};

/// The graph has `MAX_ORDER` nodes for each orbit.
pub fn specimen_edges(orbits: &Orbits) -> Vec<[u32; 2]> {
    let mut edges = Vec::new();
    for orbit in 0..orbits.of_order(MAX_ORDER).end {
        for b in 0..MAX_ORDER {
            for a in 0..b {
                if orbits.mask(orbit) & pair_bit(a, b) != 0 {
                    edges.push([specimen_node(orbit, a) as u32, specimen_node(orbit, b) as u32]);
                }
            }
        }
    }
    edges
}

/// The root is in slot 0, and for an edge orbit in slots 0 and 1.
pub fn specimen_node(orbit: usize, slot: usize) -> usize {
    MAX_ORDER * orbit + slot
}
