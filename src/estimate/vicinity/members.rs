//! The *members* of a vicinity: the root's neighbours, or a weighted sample of 32 of them.

use super::thin::{Pick, thin, thin_evenly};
use crate::graph::Graph;
use crate::sample::KeyedRng;

/// Bit i stands for member i.
pub type MemberSet = u32;
pub const MOST_MEMBERS: usize = MemberSet::BITS as usize;
/// Neighbours whose degrees are within this factor are about equally important.
const EVEN_DEGREE_RATIO: usize = 2;
/// Even then the highest are all taken: in a near-clique, they have the edges that leave it.
const HIGHEST_TAKEN: usize = 4;
const SET_BYTES: usize = size_of::<MemberSet>();
const BYTE_VALUES: usize = 1 << u8::BITS;

#[derive(Default)]
pub struct Members {
    /// In ascending order of rank.
    pub picks: Vec<Pick>,
    /// By member, the members that it is joined to.
    pub joined: [MemberSet; MOST_MEMBERS],
    /// For each byte of a set, the weight of each of its values. Empty if all weights are 1.
    byte_weights: Vec<[u32; BYTE_VALUES]>,
}

impl Members {
    /// Leaves `joined` for the caller to fill.
    #[inline(always)]
    pub fn choose(&mut self, graph: &Graph, root: u32, rng: &mut KeyedRng) {
        let neighbours = graph.neighbours(root);
        self.picks.clear();
        self.byte_weights.clear();
        if neighbours.len() <= MOST_MEMBERS {
            self.picks.extend(neighbours.iter().map(|&node| Pick { node, weight: 1 }));
            return;
        }
        let middle_degree = graph.degree(neighbours[neighbours.len() / 2]);
        let highest_degree = graph.degree(neighbours[neighbours.len() - 1]);
        if highest_degree <= EVEN_DEGREE_RATIO * middle_degree {
            let (others, highest) = neighbours.split_at(neighbours.len() - HIGHEST_TAKEN);
            thin_evenly(others, MOST_MEMBERS - HIGHEST_TAKEN, rng, &mut self.picks);
            self.picks.extend(highest.iter().map(|&node| Pick { node, weight: 1 }));
        } else {
            thin(neighbours, MOST_MEMBERS, rng, &mut self.picks);
        }
        self.byte_weights.resize(SET_BYTES, [0; BYTE_VALUES]);
        for (weights, picks) in
            self.byte_weights.iter_mut().zip(self.picks.chunks(u8::BITS as usize))
        {
            for (bit, pick) in picks.iter().enumerate() {
                let (without, with) = weights.split_at_mut(1 << bit);
                for (with, without) in with.iter_mut().zip(without) {
                    *with = *without + pick.weight;
                }
            }
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.picks.len()
    }

    /// Whether every neighbour is a member.
    #[inline(always)]
    pub fn are_all_neighbours(&self) -> bool {
        self.byte_weights.is_empty()
    }

    #[inline(always)]
    pub fn all(&self) -> MemberSet {
        ((1u64 << self.len()) - 1) as MemberSet
    }

    #[inline(always)]
    pub fn weight(&self, member: usize) -> f64 {
        self.picks[member].weight.into()
    }

    /// How many neighbours the set stands for.
    #[inline(always)]
    pub fn weight_of(&self, set: MemberSet) -> f64 {
        let Some(tables) = self.byte_weights.first_chunk::<SET_BYTES>() else {
            return set.count_ones().into();
        };
        let bytes = set.to_le_bytes();
        let mut weight = 0;
        for byte in 0..SET_BYTES {
            weight += tables[byte][usize::from(bytes[byte])];
        }
        weight.into()
    }
}

/// The members of a set, in ascending order.
#[inline(always)]
pub fn each_member(mut set: MemberSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

/// The set of all members that come after this one, and of places without a member.
#[inline(always)]
pub fn after(member: usize) -> MemberSet {
    (MemberSet::MAX << member) << 1
}
