//! Integers of seven bits to a byte, lowest first, as in a footer and in a page's deltas.

const BITS_PER_BYTE: usize = 7;
/// Set in every byte but the last.
const HAS_MORE: u8 = 1 << BITS_PER_BYTE;

/// Takes one from the start of `bytes`.
pub fn take(bytes: &mut &[u8]) -> Option<u64> {
    let mut value = 0;
    for shift in (0..u64::BITS).step_by(BITS_PER_BYTE) {
        let byte = *bytes.split_off_first()?;
        value |= u64::from(byte & !HAS_MORE) << shift;
        if byte & HAS_MORE == 0 {
            return Some(value);
        }
    }
    None
}

/// Takes `count` bytes from the start of `bytes`.
pub fn take_bytes<'a>(bytes: &mut &'a [u8], count: u64) -> Option<&'a [u8]> {
    bytes.split_off(..usize::try_from(count).ok()?)
}
