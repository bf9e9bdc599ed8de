//! Bringing rates, which lie between 0 and 1 and are mostly tiny, to within a few units of zero.

use crate::simd::ln;

/// The rate that `to_log_scale` takes to about zero: e^−6.
pub const NEUTRAL_RATE: f32 = 0.0025;

/// Takes 0 to −2.6, and 1 to 2.
#[inline(always)]
pub fn to_log_scale(rates: &mut [f32]) {
    /// Keeps the logarithm of zero finite.
    const FLOOR: f32 = 1e-6;
    const SLOPE: f32 = 1.0 / 3.0;
    const AT_ONE: f32 = 2.0;
    for rate in rates {
        *rate = ln(*rate + FLOOR) * SLOPE + AT_ONE;
    }
}

/// Takes 0 to 0, and 1 to 3.
#[inline(always)]
pub fn to_sqrt_scale(rates: &mut [f32]) {
    const AT_ONE: f32 = 3.0;
    for rate in rates {
        *rate = AT_ONE * rate.sqrt();
    }
}
