//! Looks up an orbit from the edges among five nodes, in tables that are built at compile time.
//!
//! The nodes sit in five *slots*, and a *mask* has one bit for each pair of slots, set where they
//! are joined. The *root* is slot 0 for node orbits, and the edge between slots 0 and 1 for edge
//! orbits. Slots without an edge are not part of the graph.

use std::ops::Range;

use super::catalogue::{CATALOGUE, MAX_ORDER};

/// How many node orbits there are. There are fewer edge orbits, so a row this long holds either.
pub const NODE_ORBITS: usize = 73;

/// The index of edge orbit 0 in `EDGES`. Index 0 is the bare edge, so both kinds start with G0.
pub const FIRST_EDGE_ORBIT: usize = 1;

pub static NODES: Orbits = Orbits::derive(RootKind::Node);
/// Edge orbit `k` has the index `FIRST_EDGE_ORBIT + k`.
pub static EDGES: Orbits = Orbits::derive(RootKind::Edge);

const SLOT_PAIRS: usize = MAX_ORDER * (MAX_ORDER - 1) / 2;
const MASKS: usize = 1 << SLOT_PAIRS;
/// 5!, the ways to put five nodes in the slots.
const PERMUTATIONS: usize = 120;
const NO_ORBIT: u8 = u8::MAX;

/// The bit of a mask for two slots. Pairs are in the order 0–1, 0–2, 1–2, 0–3 and so on.
pub const fn pair_bit(a: usize, b: usize) -> usize {
    let low = if a < b { a } else { b };
    let high = if a < b { b } else { a };
    let pairs_below_high = high * (high - 1) / 2;
    1 << (pairs_below_high + low)
}

#[derive(Clone, Copy)]
enum RootKind {
    Node,
    Edge,
}

/// All node orbits, or all edge orbits.
pub struct Orbits {
    /// The root's orbit in each mask, or `NO_ORBIT`.
    by_mask: [u8; MASKS],
    /// Each orbit's smallest mask.
    masks: [u16; NODE_ORBITS],
    /// Each orbit's graphlet, as an index into `CATALOGUE`.
    graphlets: [u8; NODE_ORBITS],
    /// By order: how many orbits the graphlets of up to that many nodes have.
    up_to_order: [usize; MAX_ORDER + 1],
}

impl Orbits {
    /// Places every graphlet in the slots in every way. A `const fn` can have no `for` loop.
    const fn derive(root: RootKind) -> Orbits {
        let mut table = Orbits {
            by_mask: [NO_ORBIT; MASKS],
            masks: [u16::MAX; NODE_ORBITS],
            graphlets: [0; NODE_ORBITS],
            up_to_order: [0; MAX_ORDER + 1],
        };
        let mut number = 0;
        while number < CATALOGUE.len() {
            let mut index = 0;
            while index < PERMUTATIONS {
                table.place(root, number, permutation(index));
                index += 1;
            }
            number += 1;
        }
        table
    }

    /// Records graphlet `number` with each node in the slot that `slots` gives it.
    const fn place(&mut self, root: RootKind, number: usize, slots: [usize; MAX_ORDER]) {
        let graphlet = &CATALOGUE[number];
        let mut mask = 0;
        let mut orbit = NO_ORBIT;
        let mut edge = 0;
        while edge < graphlet.edges.len() {
            let (a, b, edge_orbit) = graphlet.edges[edge];
            let slot_a = slots[a as usize];
            let slot_b = slots[b as usize];
            let bit = pair_bit(slot_a, slot_b);
            mask |= bit;
            match root {
                RootKind::Node if slot_a == 0 => orbit = graphlet.orbits[a as usize],
                RootKind::Node if slot_b == 0 => orbit = graphlet.orbits[b as usize],
                RootKind::Edge if bit == pair_bit(0, 1) => {
                    orbit = if number == 0 { 0 } else { FIRST_EDGE_ORBIT as u8 + edge_orbit };
                }
                _ => {}
            }
            edge += 1;
        }
        if orbit == NO_ORBIT {
            // The root is not part of the graphlet.
            return;
        }
        let index = orbit as usize;
        self.by_mask[mask] = orbit;
        self.graphlets[index] = number as u8;
        if (mask as u16) < self.masks[index] {
            self.masks[index] = mask as u16;
        }
        if index >= self.up_to_order[graphlet.order()] {
            self.up_to_order[graphlet.order()] = index + 1;
        }
    }

    /// The root's orbit, if the mask's edges are connected and reach the root.
    #[inline]
    pub fn at_root(&self, mask: usize) -> Option<usize> {
        let orbit = self.by_mask[mask];
        (orbit != NO_ORBIT).then_some(usize::from(orbit))
    }

    /// The orbit's graphlet, laid out in the first slots with its root in place.
    pub fn mask(&self, orbit: usize) -> usize {
        usize::from(self.masks[orbit])
    }

    /// The edges that the node in slot 0, which is a node orbit's root, has in its graphlet.
    pub fn root_degree(&self, orbit: usize) -> usize {
        (1..MAX_ORDER).filter(|&slot| self.mask(orbit) & pair_bit(0, slot) != 0).count()
    }

    /// The column of the orbit's graphlet. G0 has none.
    #[inline]
    pub const fn column(&self, orbit: usize) -> usize {
        self.graphlets[orbit] as usize - 1
    }

    /// The number of nodes in the orbit's graphlet.
    pub fn order(&self, orbit: usize) -> usize {
        CATALOGUE[usize::from(self.graphlets[orbit])].order()
    }

    /// The orbits of the graphlets of `order` nodes.
    #[inline]
    pub const fn of_order(&self, order: usize) -> Range<usize> {
        self.up_to_order[order - 1]..self.up_to_order[order]
    }

    /// The non-induced orbit counts of the root of `orbit`'s own graphlet.
    pub fn copies_in(&self, orbit: usize) -> [u8; NODE_ORBITS] {
        let mut copies = [0; NODE_ORBITS];
        let all_edges = self.mask(orbit);
        let mut subset = all_edges;
        while subset != 0 {
            if let Some(inside) = self.at_root(subset) {
                copies[inside] += 1;
            }
            // The next smaller number whose bits are all in `all_edges`.
            subset = (subset - 1) & all_edges;
        }
        copies
    }
}

/// The `index`th ordering of the slots: a Fisher–Yates shuffle whose choices are `index`'s digits.
const fn permutation(mut index: usize) -> [usize; MAX_ORDER] {
    let mut slots = [0, 1, 2, 3, 4];
    let mut left = MAX_ORDER;
    while left > 1 {
        slots.swap(left - 1, index % left);
        index /= left;
        left -= 1;
    }
    slots
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lookup_knows_all_728_connected_graphs_on_five_nodes() {
        let orbits = (0..MASKS).filter_map(|mask| NODES.at_root(mask));
        assert_eq!(orbits.filter(|&orbit| NODES.order(orbit) == 5).count(), 728);
    }
}
