//! The 16-bit floats in which states hold their numbers.

/// A float with no sign, seven bits of exponent and nine of fraction: within 0.1%, and exact for
/// integers up to 1,024. It spans 2^128, which is half of an `f32`'s exponents.
#[derive(Clone, Copy)]
pub struct ShortFloat {
    /// The bits of the `f32` at which the span starts. That value and all below it become zero.
    floor_bits: u32,
}

/// From 2^−126 to 4.
pub const RATE_FORMAT: ShortFloat = ShortFloat { floor_bits: f32::MIN_POSITIVE.to_bits() };
/// From 1/2 to 2^127.
pub const COUNT_FORMAT: ShortFloat = ShortFloat { floor_bits: 0.5f32.to_bits() };

impl ShortFloat {
    /// An `f32` has 23 bits of fraction, and nine are kept.
    const DROPPED_BITS: u32 = 23 - 9;

    #[inline(always)]
    pub fn pack(self, value: f32) -> u16 {
        let half_step = 1 << (Self::DROPPED_BITS - 1);
        let above_floor = (value.to_bits() + half_step).saturating_sub(self.floor_bits);
        (above_floor >> Self::DROPPED_BITS).min(u16::MAX.into()) as u16
    }

    #[inline(always)]
    pub fn unpack(self, packed: u16) -> f32 {
        let bits = (u32::from(packed) << Self::DROPPED_BITS) + self.floor_bits;
        f32::from_bits(if packed == 0 { 0 } else { bits })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries 0, and 800 powers of `base` from 1 on.
    fn check_round_trips(format: ShortFloat, base: f32) {
        let round_trip = |value| format.unpack(format.pack(value));
        assert_eq!(round_trip(0.0), 0.0);
        assert_eq!(round_trip(1.0), 1.0);
        for power in 0..800 {
            let value = base.powi(power);
            assert!((round_trip(value) / value - 1.0).abs() < 1e-3, "{value}");
        }
    }

    #[test]
    pub fn packing_keeps_zero_and_one_and_is_within_a_thousandth() {
        check_round_trips(RATE_FORMAT, 0.9);
        check_round_trips(COUNT_FORMAT, 1.1);
    }
}
