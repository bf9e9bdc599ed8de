//! A set of unordered pairs of nodes, whose size never grows.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use crate::error::Result;
use crate::graph::Edge;
use crate::hash::mix;
use crate::memory;

pub struct PairSet {
    keys: HashSet<u64, BuildHasherDefault<KeyHasher>>,
}

impl PairSet {
    /// At most: a slot has 9 bytes, a pair has 2 slots, an eighth of all slots stay free, and their
    /// number is rounded up to a power of two.
    pub const BYTES_PER_PAIR: u64 = 42;

    pub fn with_room_for(pairs: usize) -> Result<PairSet> {
        let mut keys = HashSet::default();
        // With half of it free, the table reuses the places of removed keys and never grows.
        keys.try_reserve(2 * pairs + 2).map_err(|_| memory::refused::<[u64; 2]>(pairs))?;
        Ok(PairSet { keys })
    }

    pub fn has(&self, pair: Edge) -> bool {
        self.keys.contains(&key_of(pair))
    }

    pub fn insert(&mut self, pair: Edge) {
        self.keys.insert(key_of(pair));
    }

    pub fn remove(&mut self, pair: Edge) {
        self.keys.remove(&key_of(pair));
    }
}

/// The same for both orders of a pair.
fn key_of([a, b]: Edge) -> u64 {
    u64::from(a.min(b)) << u32::BITS | u64::from(a.max(b))
}

/// Hashes a key by one multiplication, where the standard hasher would take most of the time.
#[derive(Default)]
struct KeyHasher {
    hash: u64,
}

impl Hasher for KeyHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("every key is a `u64`")
    }

    fn write_u64(&mut self, key: u64) {
        /// 2^64 divided by the golden ratio. It gives small keys high bits too.
        const SALT: u64 = 0x9e37_79b9_7f4a_7c15;
        self.hash = mix(key ^ SALT);
    }

    fn finish(&self) -> u64 {
        self.hash
    }
}
