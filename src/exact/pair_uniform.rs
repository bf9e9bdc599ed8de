//! The node orbits of the pairs at a node whose shared neighbours are all joined, or none of them, for
//! `pairs`. That is so in two-mode graphs, and in most of a co-author graph.
//!
//! Method: the chords follow from the number of shared neighbours, and all of those gain the same terms.
//! Cost: for each partner, the fewer of the neighbours that it shares and those that it does not.

use super::bits::count_bits;
use super::node_sums::NodeAdder;
use super::pair_sums::{MiddleTerms, PairNodeSums, Sign};
use super::subset_sums::SubsetSums;
use super::sums::pairs_of;
use crate::job::Summable;

/// Which pairs of a node's shared neighbours are chords.
#[derive(Clone, Copy, PartialEq)]
pub enum UniformChords {
    None,
    All,
}

/// The sums of one visit.
pub struct UniformPairs<'a> {
    chords: UniformChords,
    at_middles: SubsetSums<'a, MiddleTerms>,
    at_node: PairNodeSums,
}

impl<'a> UniformPairs<'a> {
    /// The middles' terms are added to `by_place`.
    #[inline(always)]
    pub fn new(
        chords: UniformChords,
        shared_by_any: &'a [u64],
        by_place: &'a mut [MiddleTerms],
    ) -> Self {
        let at_middles = SubsetSums::new(shared_by_any, count_bits(shared_by_any), by_place);
        UniformPairs { chords, at_middles, at_node: PairNodeSums::default() }
    }

    /// Counts the triples among the three or more neighbours that are set in `row`.
    #[inline(always)]
    pub fn add(
        &mut self,
        partner: u32,
        row: &[u64],
        sign: Sign,
        sums: &mut NodeAdder<PairNodeSums>,
    ) {
        let shared = count_bits(row);
        let own_chords = if self.chords == UniformChords::All { shared - 1 } else { 0 };
        // A chord is seen from both of its ends.
        let all_chords = shared * own_chords / 2;
        let at_middle = MiddleTerms::of(shared, all_chords, own_chords);
        self.at_middles.add(row, shared, sign.apply(at_middle));
        let wheels = shared * pairs_of(own_chords);
        let at_pair = sign.apply(PairNodeSums::at_pair(shared, all_chords, wheels));
        self.at_node.add(at_pair);
        sums.add(partner, at_pair);
    }

    /// Completes `by_place`, and returns the node's own sums.
    #[inline(always)]
    pub fn finish(self) -> PairNodeSums {
        self.at_middles.finish();
        self.at_node
    }
}
