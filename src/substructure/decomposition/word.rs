//! The integers that homomorphisms are counted in. `fits` says beforehand that none can wrap.

use std::ops::{Add, AddAssign, Div, Mul, MulAssign, SubAssign};

pub trait Word:
    Copy
    + Send
    + Sync
    + PartialEq
    + bytemuck::Zeroable
    + From<u64>
    + Into<u128>
    + Add<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
{
    const ZERO: Self;
    const MAX: u128;

    /// The count must fit.
    fn of(count: u128) -> Self;

    /// Whether it holds every count of a pattern of so many vertices, and of its parts. With one vertex
    /// fixed, each other has at most `max_degree` images. An edge adds the counts of its two arcs, and
    /// needs no more: it fixes two vertices.
    fn fits(max_degree: usize, vertices: usize) -> bool {
        let most = (max_degree as u128).checked_pow(vertices as u32 - 1);
        most.is_some_and(|most| most < Self::MAX)
    }
}

impl Word for u64 {
    const ZERO: u64 = 0;
    const MAX: u128 = u64::MAX as u128;

    fn of(count: u128) -> u64 {
        count as u64
    }
}

impl Word for u128 {
    const ZERO: u128 = 0;
    const MAX: u128 = u128::MAX;

    fn of(count: u128) -> u128 {
        count
    }
}
