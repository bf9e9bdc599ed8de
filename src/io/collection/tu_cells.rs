//! The numbers on a line of a TU file.

use super::lines::push;
use crate::graph::{ValueKind, Values};
use crate::io::fault::{Parsed, fault, quoted};
use crate::io::fields;
use crate::job::Job;

/// An `i64` holds every number of so many digits.
const MAX_SAFE_DIGITS: usize = i64::MAX.ilog10() as usize;

/// What lies between white space, commas, semicolons and quotes. A comment has no words.
#[inline]
pub fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    // The first test is only there for speed.
    let has_data = line.first().is_some_and(u8::is_ascii_digit) || fields::has_data(line);
    let data = if has_data { line } else { &[] };
    data.split(|&byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"'))
        .filter(|word| !word.is_empty())
}

#[inline]
pub fn integer(word: &[u8]) -> Parsed<i64> {
    // Nearly all words are a few digits, and this is faster than `parse`.
    if word.len() <= MAX_SAFE_DIGITS && word.iter().all(u8::is_ascii_digit) {
        return Ok(word.iter().fold(0, |value, digit| 10 * value + i64::from(digit - b'0')));
    }
    let text = str::from_utf8(word).unwrap_or_default();
    match text.parse().ok().or_else(|| fields::integer_value(text)) {
        Some(value) => Ok(value),
        None => fault(format!("{} is not an integer", quoted(word))),
    }
}

/// A line of `N` integers, or `None` for a line without data. `wanted` names them in a message.
#[inline]
pub fn integers<const N: usize>(line: &[u8], wanted: &str) -> Parsed<Option<[i64; N]>> {
    let mut values = [0; N];
    let mut found = 0;
    for word in words(line) {
        // Words beyond `N` land in the last place, and are refused below.
        values[found.min(N - 1)] = integer(word)?;
        found += 1;
    }
    if found == 0 {
        return Ok(None);
    }
    if found != N {
        return fault(format!("{} stands where {wanted} should", quoted(line)));
    }
    Ok(Some(values))
}

/// Adds a line of labels or attributes to `values`. The first sets the number of columns.
pub fn add_row(job: &Job, values: &mut Values<i64>, kind: ValueKind, line: &[u8]) -> Parsed {
    if !fields::has_data(line) {
        return Ok(());
    }
    if has_empty_cell(line) {
        return fault("a cell is empty");
    }
    if kind == ValueKind::Attributes && has_decimal_comma(line) {
        return fault("this looks like a decimal comma; write numbers with a decimal point");
    }
    let cells_before = values.cells.len();
    for word in words(line) {
        let cell = match kind {
            ValueKind::Labels => integer(word)?,
            ValueKind::Attributes => attribute_bits(word)?,
        };
        push(job, &mut values.cells, cell)?;
    }
    let found = values.cells.len() - cells_before;
    if cells_before == 0 {
        values.columns = found;
    } else if found != values.columns {
        return fault(format!("the row has {found} values, but the first has {}", values.columns));
    }
    Ok(())
}

/// `words` would pass over such a cell, and move the later ones to the wrong column. Empty cells at
/// the end do no harm.
fn has_empty_cell(line: &[u8]) -> bool {
    // Most lines are one label, and need no closer look.
    if line.iter().all(u8::is_ascii_digit) {
        return false;
    }
    let is_empty = |cell: &[u8]| words(cell).next().is_none();
    let cells_backwards = line.split(|byte| b",;".contains(byte)).rev();
    let has_inner_gap = cells_backwards.skip_while(|cell| is_empty(cell)).skip(1).any(is_empty);
    has_inner_gap || line.windows(2).any(|pair| pair == b"\t\t")
}

/// Commas between semicolons, or a comma as in `1,05`: no number is written `05`.
fn has_decimal_comma(line: &[u8]) -> bool {
    let has_both_separators = line.contains(&b';') && line.contains(&b',');
    let is_like_a_fraction = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b',', b'0', b'0'..=b'9']);
    has_both_separators || line.windows(4).any(is_like_a_fraction)
}

/// The bits of a 64-bit float.
fn attribute_bits(word: &[u8]) -> Parsed<i64> {
    let text = str::from_utf8(word).unwrap_or_default();
    let Ok(value) = text.parse::<f64>() else {
        return fault(format!("{} is not a number", quoted(word)));
    };
    if text.parse::<i128>().is_ok_and(|integer| integer != value as i128) {
        return fault(format!(
            "{text} would be rounded, as attributes are 64-bit floats; make it a label"
        ));
    }
    Ok(value.to_bits() as i64)
}
