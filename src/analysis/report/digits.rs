//! Numbers as digits of base 64, which take a third of the room of JSON. `script/nodes.js` reads them.

pub const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
pub const BITS_PER_DIGIT: usize = 6;
pub const DIGITS_PER_SHARE: usize = 2;

/// The digits that numbers up to `max` need.
pub fn width_for(max: usize) -> usize {
    max.max(1).ilog2() as usize / BITS_PER_DIGIT + 1
}

/// The highest digit first.
pub fn push_number(text: &mut String, number: usize, width: usize) {
    for place in (0..width).rev() {
        let digit = (number >> (place * BITS_PER_DIGIT)) % DIGITS.len();
        text.push(DIGITS.as_bytes()[digit].into());
    }
}

/// Writes the square root, which keeps more of a small share's precision.
pub fn push_share(text: &mut String, share: f32) {
    const MAX_LEVEL: usize = (1 << (DIGITS_PER_SHARE * BITS_PER_DIGIT)) - 1;
    // A graphlet that is there must not look absent.
    let min_level = usize::from(share > 0.0);
    let rounded = (share.sqrt() * MAX_LEVEL as f32).round() as usize;
    push_number(text, rounded.clamp(min_level, MAX_LEVEL), DIGITS_PER_SHARE);
}

/// The first bit is the lowest of the first digit.
pub fn push_bits(text: &mut String, bits: &[bool]) {
    for of_digit in bits.chunks(BITS_PER_DIGIT) {
        let digit = of_digit.iter().rev().fold(0, |higher, &bit| 2 * higher + usize::from(bit));
        push_number(text, digit, 1);
    }
}
