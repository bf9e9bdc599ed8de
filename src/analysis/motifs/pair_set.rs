//! A set of unordered pairs of nodes, whose size never grows.
//!
//! Method: a hash table with linear probing. Removing a pair moves later ones back, so that it leaves no
//! trace. Unlike the standard table, this one can start loading a slot before it is needed.
//! Cost: about one cache miss for each operation.

use crate::error::Result;
use crate::graph::Edge;
use crate::hash::mix;
use crate::memory;
use crate::simd::prefetch;

/// At least, so that few pairs lie far from their first slot.
const SLOTS_PER_PAIR: usize = 3;
/// No pair has this key, since its nodes differ.
const EMPTY: u64 = 0;
/// 2^64 divided by the golden ratio. It gives small keys high bits too.
const SALT: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct PairSet {
    /// Their number is a power of two.
    slots: Vec<u64>,
    /// The bits of a hash that are not needed to name a slot.
    unused_bits: u32,
}

impl PairSet {
    /// At most, after rounding up to a power of two.
    pub const BYTES_PER_PAIR: u64 = (2 * SLOTS_PER_PAIR * size_of::<u64>()) as u64;

    pub fn with_room_for(pairs: usize) -> Result<PairSet> {
        let slots = (SLOTS_PER_PAIR * pairs.max(1)).next_power_of_two();
        Ok(PairSet { slots: memory::zeroed(slots)?, unused_bits: u64::BITS - slots.ilog2() })
    }

    #[inline(always)]
    pub fn prefetch(&self, pair: Edge) {
        prefetch(&self.slots, self.first_slot(key_of(pair)));
    }

    #[inline(always)]
    pub fn has(&self, pair: Edge) -> bool {
        self.slots[self.find(key_of(pair))] != EMPTY
    }

    #[inline(always)]
    pub fn insert(&mut self, pair: Edge) {
        let key = key_of(pair);
        let slot = self.find(key);
        self.slots[slot] = key;
    }

    /// The pair must be in the set.
    #[inline(always)]
    pub fn remove(&mut self, pair: Edge) {
        let mut gap = self.find(key_of(pair));
        let mut slot = self.wrapped(gap + 1);
        while self.slots[slot] != EMPTY {
            let key = self.slots[slot];
            let steps_from = |start: usize| self.wrapped(slot.wrapping_sub(start));
            // A search for this key would stop at the gap.
            if steps_from(self.first_slot(key)) >= steps_from(gap) {
                self.slots[gap] = key;
                gap = slot;
            }
            slot = self.wrapped(slot + 1);
        }
        self.slots[gap] = EMPTY;
    }

    /// The slot that has the key, or else the one that it would get.
    #[inline(always)]
    fn find(&self, key: u64) -> usize {
        let mut slot = self.first_slot(key);
        while self.slots[slot] != key && self.slots[slot] != EMPTY {
            slot = self.wrapped(slot + 1);
        }
        slot
    }

    #[inline(always)]
    fn first_slot(&self, key: u64) -> usize {
        (mix(key ^ SALT) >> self.unused_bits) as usize
    }

    #[inline(always)]
    fn wrapped(&self, slot: usize) -> usize {
        slot & (self.slots.len() - 1)
    }
}

/// The same for both orders of a pair.
#[inline(always)]
fn key_of([a, b]: Edge) -> u64 {
    u64::from(a.min(b)) << u32::BITS | u64::from(a.max(b))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn it_holds_what_a_plain_set_holds() {
        const ROOM: usize = 10;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut set = PairSet::with_room_for(ROOM).unwrap();
        let mut plain = BTreeSet::new();
        for _ in 0..20_000 {
            let [low, high] = [rng.random_range(0..6), rng.random_range(6..12)];
            assert_eq!(set.has([high, low]), plain.contains(&[low, high]));
            if plain.remove(&[low, high]) {
                set.remove([low, high]);
            } else if plain.len() < ROOM {
                plain.insert([low, high]);
                set.insert([low, high]);
            }
        }
    }
}
