//! A hash table from nodes to small values, which stays in the cache however large the graph is.
//!
//! Method: open addressing, in a table that is at most half full.
//! Cost: O(1) a node on average, and as much again to empty it.

use crate::error::Result;
use crate::memory;

/// No node has this rank.
const NO_NODE: u32 = u32::MAX;
const SLOTS_PER_NODE: usize = 2;
/// 2⁶⁴ divided by the golden ratio, which spreads consecutive ranks evenly.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Default)]
pub struct NodeTable<V> {
    /// Their number is a power of two.
    slots: Vec<(u32, V)>,
}

impl<V: Copy + Default> NodeTable<V> {
    /// The most bytes that it takes for so many nodes.
    pub fn bytes_for(nodes: usize) -> u64 {
        // Its vector may be twice as long as it needs to be.
        2 * (slots_for(nodes) * size_of::<(u32, V)>()) as u64
    }

    /// Empties it, and makes room for `nodes` nodes. No more may be entered.
    #[inline(always)]
    pub fn reset(&mut self, nodes: usize) -> Result<()> {
        self.slots.clear();
        memory::reserve(&mut self.slots, slots_for(nodes))?;
        self.slots.resize(slots_for(nodes), (NO_NODE, V::default()));
        Ok(())
    }

    /// The node's value, which starts as the default.
    #[inline(always)]
    pub fn entry(&mut self, node: u32) -> &mut V {
        let place = self.place_of(node);
        let (key, value) = &mut self.slots[place];
        *key = node;
        value
    }

    /// The default for a node that was not entered.
    #[inline(always)]
    pub fn get(&self, node: u32) -> V {
        let (_, value) = self.slots[self.place_of(node)];
        value
    }

    /// The slot that has the node, or else the empty one where it belongs.
    #[inline(always)]
    fn place_of(&self, node: u32) -> usize {
        let last = self.slots.len() - 1;
        let hash = u64::from(node).wrapping_mul(MULTIPLIER);
        let mut place = (hash >> (last as u64).leading_zeros()) as usize;
        loop {
            let (key, _) = self.slots[place];
            // One test for both, since only its sum is predictable.
            if (key ^ node).min(key ^ NO_NODE) == 0 {
                return place;
            }
            place = (place + 1) & last;
        }
    }
}

#[inline(always)]
fn slots_for(nodes: usize) -> usize {
    (SLOTS_PER_NODE * nodes.max(1)).next_power_of_two()
}
