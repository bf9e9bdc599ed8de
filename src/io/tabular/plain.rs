//! The fast way to read a line that starts with two small integers.

use crate::graph::Edge;
use crate::io::blocks;
use crate::io::fields::BLANK;

/// A line of `width` fields that starts with two plain 32-bit integers, and the text after it.
#[inline]
pub fn plain_line(text: &[u8], separator: u8, width: usize) -> Option<(Edge, &[u8])> {
    let separates = |byte: u8| byte == separator || (separator == BLANK && byte == b'\t');
    let (source, text) = plain_id(text)?;
    let (target, rest) = plain_id(text.split_first().filter(|&(&byte, _)| separates(byte))?.1)?;
    match rest {
        [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] if width == 2 => {
            Some(([source, target], after))
        }
        [next, ..] if separates(*next) || matches!(next, b'\n' | b'\r') => {
            let (extra, after) = blocks::split_line(rest);
            let is_numeric =
                extra.iter().all(|byte| byte.is_ascii_digit() || b".,;-+eE \t".contains(byte));
            let fields =
                extra.split(|&byte| separates(byte)).filter(|field| !field.is_empty()).count();
            (is_numeric && extra.len() < 256 && 2 + fields == width)
                .then_some(([source, target], after))
        }
        _ => None,
    }
}

#[inline]
fn plain_id(text: &[u8]) -> Option<(u32, &[u8])> {
    let (mut value, mut digits) = (0u64, 0);
    while let Some(digit @ b'0'..=b'9') = text.get(digits).filter(|_| digits <= 10) {
        value = 10 * value + u64::from(digit - b'0');
        digits += 1;
    }
    let is_plain = digits == 1 || (digits > 1 && text[0] != b'0');
    Some((u32::try_from(value).ok().filter(|_| is_plain)?, &text[digits..]))
}
