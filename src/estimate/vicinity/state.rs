//! A node's state: its `Cycles`, packed into 16 bytes for its neighbours to read.

use bytemuck::{Pod, Zeroable};

use super::cycles::Cycles;
use crate::estimate::short_float::COUNT_FORMAT;

/// The fields of `Cycles`.
const COUNTS: usize = 7;

/// Any bytes are a valid state, so callers may keep states in buffers of their own.
#[derive(Clone, Copy, Zeroable, Pod)]
#[repr(C, align(8))]
pub struct CycleState {
    counts: [u16; COUNTS],
    /// See `Stamper::short_stamp`.
    pub stamp: u16,
}

impl CycleState {
    #[inline(always)]
    pub fn pack(cycles: &Cycles, stamp: u16) -> CycleState {
        let counts = [
            cycles.triangles,
            cycles.tails_at_root,
            cycles.tails_beside,
            cycles.squares,
            cycles.diamond_tips,
            cycles.diamond_chords,
            cycles.cliques,
        ];
        CycleState { counts: counts.map(|count| COUNT_FORMAT.pack(count as f32)), stamp }
    }

    #[inline(always)]
    pub fn cycles(&self) -> Cycles {
        let mut counts = [0.0; COUNTS];
        for (count, &packed) in counts.iter_mut().zip(&self.counts) {
            *count = f64::from(COUNT_FORMAT.unpack(packed));
        }
        let [
            triangles,
            tails_at_root,
            tails_beside,
            squares,
            diamond_tips,
            diamond_chords,
            cliques,
        ] = counts;
        Cycles {
            triangles,
            tails_at_root,
            tails_beside,
            squares,
            diamond_tips,
            diamond_chords,
            cliques,
        }
    }
}
