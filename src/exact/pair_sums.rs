//! The sums that `pairs` and `hub_triples` make between them.

use std::ops::Neg;

use super::node_sums::NodeAdder;
use super::shared_sums::SumsKey;
use super::sums::{pairs_of, summable};

summable! {
    /// A node's raw counts, each named after its orbit.
    pub struct PairNodeSums {
        /// Six times the count. It alone can pass 2⁶⁴.
        pub k23_pair: u128,
        pub k23_triple: u64,
        pub chorded_k23_free: u64,
        pub chorded_k23_pair: u64,
        pub chorded_k23_chord: u64,
        pub wheel_rim: u64,
        /// Twice the wheels.
        pub wheel_hub: u64,
    }
}

impl PairNodeSums {
    /// For either node of a pair. `wheels` are the pairs of chords that meet.
    #[inline(always)]
    pub fn at_pair(shared: u64, chords: u64, wheels: u64) -> PairNodeSums {
        PairNodeSums {
            // Three shared neighbours, in any of their six orders. `solve` does the division.
            k23_pair: u128::from(shared * (shared - 1)) * u128::from(shared - 2),
            // A chord, with any shared neighbour that is not on it.
            chorded_k23_pair: chords * (shared - 2),
            wheel_rim: wheels,
            ..PairNodeSums::default()
        }
    }
}

summable! {
    /// An edge's raw counts, each named after its orbit.
    pub struct PairEdgeSums {
        pub k23: u64,
        pub chorded_k23_free: u64,
        pub chorded_k23_side: u64,
        pub chorded_k23_chord: u64,
        /// Twice the wheels.
        pub wheel_rim: u64,
        pub wheel_spoke: u64,
    }
}

summable! {
    /// The triples that hold one shared neighbour of a pair, the *middle*.
    pub struct MiddleTerms {
        pub triples: u64,
        /// Those with a chord between the other two.
        pub as_free_node: u64,
        /// One for each chord at the middle.
        pub as_chord_end: u64,
        /// Those with two chords at the middle.
        pub as_hub: u64,
    }
}

impl MiddleTerms {
    /// For one of a pair's `shared` neighbours, at which `own_chords` of `all_chords` end.
    #[inline(always)]
    pub fn of(shared: u64, all_chords: u64, own_chords: u64) -> MiddleTerms {
        MiddleTerms {
            // Any two others complete the triple.
            triples: pairs_of(shared - 1),
            as_free_node: all_chords - own_chords,
            // One of its chords, with any shared neighbour that is not on it.
            as_chord_end: own_chords * (shared - 2),
            as_hub: pairs_of(own_chords),
        }
    }

    /// For the middle itself. A wheel's other pair adds it to its hub once more.
    #[inline(always)]
    pub fn at_node(self) -> PairNodeSums {
        PairNodeSums {
            k23_triple: self.triples,
            chorded_k23_free: self.as_free_node,
            chorded_k23_chord: self.as_chord_end,
            wheel_hub: self.as_hub,
            ..PairNodeSums::default()
        }
    }

    /// For an edge from either node of the pair to the middle. Only that pair has this edge in a wedge,
    /// so a wheel is added to its spoke once. `on_rim` are the wheels that have another middle as hub.
    #[inline(always)]
    pub fn on_edge(self, on_rim: u64) -> PairEdgeSums {
        PairEdgeSums {
            k23: self.triples,
            chorded_k23_free: self.as_free_node,
            chorded_k23_side: self.as_chord_end,
            chorded_k23_chord: 0,
            wheel_rim: on_rim,
            wheel_spoke: self.as_hub,
        }
    }
}

/// Whether some triples are added or taken off.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Plus,
    Minus,
}

impl Sign {
    #[inline(always)]
    pub fn apply<T: Neg<Output = T>>(self, terms: T) -> T {
        if self == Sign::Plus { terms } else { -terms }
    }
}

/// Only the table for the subject is filled.
#[derive(Default)]
pub struct PairSums {
    pub by_node: Vec<PairNodeSums>,
    pub by_edge: Vec<PairEdgeSums>,
}

/// One worker's ways into those tables. An edge's sums are those of its two arcs together.
pub struct PairAdders<'a> {
    pub by_node: NodeAdder<'a, PairNodeSums>,
    pub by_arc: SumsKey<'a, PairEdgeSums>,
}

/// Adds each neighbour's terms to it, and leaves zeros in `by_place`.
#[inline(always)]
pub fn add_to_middles(
    neighbours: &[u32],
    by_place: &mut [MiddleTerms],
    sign: Sign,
    sums: &mut NodeAdder<PairNodeSums>,
) {
    for (&middle, terms) in neighbours.iter().zip(by_place) {
        if terms.triples > 0 {
            sums.add(middle, sign.apply(std::mem::take(terms).at_node()));
        }
    }
}
