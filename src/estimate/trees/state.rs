//! What sampling found at one node: as [`NodeFindings`] to work with, and packed as a [`State`] to keep.
//!
//! A *rate* here is a count divided by the node's rooted trees of the same order, so it lies between
//! 0 and 1 on a graph of any size. A state holds its numbers as 16-bit floats, within 0.1%, which is
//! far below their sampling noise.
//!
//! Callers and checkpoints store states as bytes, so their layout is fixed.

use bytemuck::{Pod, Zeroable};

use super::projection::FIVES;
use crate::estimate::certainty::LOW_ORBITS_END;
use crate::estimate::short_float::{COUNT_FORMAT, RATE_FORMAT, ShortFloat};
use crate::graphlets::node_orbit;
use crate::sample::TreeCounts;

/// One for each orbit of orders 3 and 4, which are 1 to 14. The degree, orbit 0, has none.
pub const LOW_ORBIT_RATES: usize = LOW_ORBITS_END - 1;
/// Those orbits whose graphlet has a cycle: the triangle's, and then seven of order 4.
pub const CYCLIC_ORBITS: [usize; 8] = [
    node_orbit::TRIANGLE,
    node_orbit::SQUARE,
    node_orbit::PAW_TAIL,
    node_orbit::PAW_SIDE,
    node_orbit::PAW_CENTRE,
    node_orbit::DIAMOND_TIP,
    node_orbit::DIAMOND_CHORD,
    node_orbit::CLIQUE4,
];
/// The graphlets of order 5 that have a pendant node, which is one of degree 1, counted from G9:
/// G9 to G14, G16, G17, G19 and G23.
pub const FIVES_WITH_PENDANT: [usize; 10] = [0, 1, 2, 3, 4, 5, 7, 8, 10, 14];
/// The orders at which a draw can meet a node twice.
pub const ORDERS_WITH_REPEATS: [usize; 2] = [4, 5];

/// The part of a node's findings that its neighbours read. It is one array, laid out as [`digest`]
/// says, so that sums over neighbours vectorise.
pub type Digest = [f32; digest::LEN];

/// The positions in a [`Digest`].
pub mod digest {
    use std::ops::Range;

    use crate::graphlets::ORDERS;
    use crate::sample::order_index;

    /// The rates of the graphlets of order 5.
    pub const FIVES: Range<usize> = 0..super::FIVES;
    /// The rates of `CYCLIC_ORBITS`.
    pub const CYCLIC: Range<usize> = FIVES.end..FIVES.end + super::CYCLIC_ORBITS.len();
    /// The two parts of `CYCLIC`.
    pub const TRIANGLE: usize = CYCLIC.start;
    pub const CYCLIC_FOURS: Range<usize> = TRIANGLE + 1..CYCLIC.end;
    /// All the rates.
    pub const RATES: Range<usize> = 0..CYCLIC.end;
    /// The rooted trees of orders 3, 4 and 5.
    pub const TREES: Range<usize> = RATES.end..RATES.end + ORDERS.len();
    pub const LEN: usize = TREES.end;

    #[inline(always)]
    pub const fn trees_of(order: usize) -> usize {
        TREES.start + order_index(order)
    }
}

#[derive(Clone, Copy, Zeroable)]
pub struct NodeFindings {
    pub digest: Digest,
    pub trees: TreeCounts,
    /// The rates of orbits 1 to 14, at their `low_orbit_index`. They are exact where the order is.
    pub low_orbits: [f32; LOW_ORBIT_RATES],
    /// For `FIVES_WITH_PENDANT`, the rate of the copies in which this node is not a pendant one.
    pub not_pendant: [f32; FIVES_WITH_PENDANT.len()],
    /// For `ORDERS_WITH_REPEATS`, the share of the draws that met a node twice.
    pub repeat_shares: [f32; ORDERS_WITH_REPEATS.len()],
}

#[inline(always)]
pub const fn low_orbit_index(orbit: usize) -> usize {
    orbit - 1
}

/// [`NodeFindings`], packed into three cache lines, of which the digest is the first. Any bytes are
/// a valid state, so callers may keep states in buffers of their own.
#[derive(Clone, Copy, Zeroable, Pod)]
#[repr(C)]
pub struct State {
    digest: [u16; digest::LEN],
    trees: TreeCounts,
    low_orbits: [u16; LOW_ORBIT_RATES],
    not_pendant: [u16; FIVES_WITH_PENDANT.len()],
    repeat_shares: [u16; ORDERS_WITH_REPEATS.len()],
    /// See `Stamper`.
    pub stamp: u32,
}

const _: () = assert!(size_of::<State>() == 3 * 64, "a state is three cache lines");

impl State {
    pub fn pack(findings: &NodeFindings, stamp: u32) -> State {
        let pack_rate = |rate| RATE_FORMAT.pack(rate);
        State {
            digest: std::array::from_fn(|index| digest_format(index).pack(findings.digest[index])),
            trees: findings.trees,
            low_orbits: findings.low_orbits.map(pack_rate),
            not_pendant: findings.not_pendant.map(pack_rate),
            repeat_shares: findings.repeat_shares.map(pack_rate),
            stamp,
        }
    }

    /// Reads the first cache line only.
    #[inline(always)]
    #[expect(clippy::needless_range_loop)]
    pub fn digest(&self) -> Digest {
        let mut unpacked = [0.0; digest::LEN];
        for index in 0..digest::LEN {
            unpacked[index] = digest_format(index).unpack(self.digest[index]);
        }
        unpacked
    }

    #[inline(always)]
    pub fn unpack(&self) -> NodeFindings {
        let unpack_rate = |packed| RATE_FORMAT.unpack(packed);
        NodeFindings {
            digest: self.digest(),
            trees: self.trees,
            low_orbits: self.low_orbits.map(unpack_rate),
            not_pendant: self.not_pendant.map(unpack_rate),
            repeat_shares: self.repeat_shares.map(unpack_rate),
        }
    }
}

#[inline(always)]
fn digest_format(index: usize) -> ShortFloat {
    if index < digest::RATES.end { RATE_FORMAT } else { COUNT_FORMAT }
}
