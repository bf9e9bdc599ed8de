//! Checking the schema in a footer before the `parquet` crate builds it.
//!
//! The crate recurses once for each level of the schema, and copies the names of a column's parents
//! for each column. So a small footer could overflow the stack or fill the memory.
//!
//! A footer is in Thrift's compact protocol. It starts with a version and the schema: a list of
//! elements in depth-first order, each with its number of children.

use super::varint;

/// Real schemas have a few levels, and the host's stack may be small.
pub const MAX_DEPTH: usize = 32;

/// The types of field that a schema has.
const STOP: u8 = 0;
const TRUE: u8 = 1;
const FALSE: u8 = 2;
const BYTE: u8 = 3;
const I16: u8 = 4;
const I32: u8 = 5;
const I64: u8 = 6;
const BINARY: u8 = 8;
const LIST: u8 = 9;
const STRUCT: u8 = 12;

/// The fields of the footer.
const VERSION: u64 = 1;
const SCHEMA: u64 = 2;
/// And of an element. All others up to the last of these are integers.
const REPETITION: u64 = 3;
const NAME: u64 = 4;
const CHILDREN: u64 = 5;
const LOGICAL_TYPE: u64 = 10;

/// The head of a field or a list has a small number in its high four bits, and a type in the low four.
const TYPE_BITS: u32 = 4;
const TYPE_MASK: u8 = (1 << TYPE_BITS) - 1;
/// In place of a list's length, which then follows.
const LONG_LIST: u64 = 15;

#[derive(Default)]
struct Element {
    name_bytes: u64,
    children: u64,
    has_repetition: bool,
}

/// An element whose children are being read.
struct Parent {
    children_left: u64,
    path_bytes: u64,
}

/// The memory that the paths of all columns take. `None` if the schema is damaged or too deep.
pub fn path_bytes(mut footer: &[u8]) -> Option<u64> {
    let bytes = &mut footer;
    if take_field_head(bytes, 0)? != (VERSION, I32) {
        return None;
    }
    varint::take(bytes)?;
    if take_field_head(bytes, VERSION)? != (SCHEMA, LIST) {
        return None;
    }
    let short_length = u64::from(*bytes.split_off_first()? >> TYPE_BITS);
    let length = if short_length == LONG_LIST { varint::take(bytes)? } else { short_length };

    let root = take_element(bytes)?;
    let mut parents = vec![Parent { children_left: root.children, path_bytes: 0 }];
    let mut total: u64 = 0;
    for _ in 1..length {
        while parents.last()?.children_left == 0 {
            parents.pop();
        }
        let element = take_element(bytes).filter(|element| element.has_repetition)?;
        let parent = parents.last_mut()?;
        parent.children_left -= 1;
        let path_bytes = parent.path_bytes + element.name_bytes + size_of::<String>() as u64;
        total = total.checked_add(path_bytes)?;
        if parents.len() > MAX_DEPTH {
            return None;
        }
        parents.push(Parent { children_left: element.children, path_bytes });
    }
    Some(total)
}

fn take_element(bytes: &mut &[u8]) -> Option<Element> {
    let mut element = Element::default();
    let mut last_field = 0;
    loop {
        let (field, field_type) = take_field_head(bytes, last_field)?;
        match (field, field_type) {
            (_, STOP) => return Some(element),
            (NAME, BINARY) => element.name_bytes = take_binary(bytes)?.len() as u64,
            (CHILDREN, I32) => element.children = take_positive(bytes)?,
            (NAME, _) | (LOGICAL_TYPE, I32) => return None,
            (..LOGICAL_TYPE, I32) | (LOGICAL_TYPE, STRUCT) => skip(bytes, field_type, MAX_DEPTH)?,
            (..=LOGICAL_TYPE, _) => return None,
            _ => skip(bytes, field_type, MAX_DEPTH)?,
        }
        element.has_repetition |= field == REPETITION;
        last_field = field;
    }
}

/// The number and the type of the field after `last_field`.
fn take_field_head(bytes: &mut &[u8], last_field: u64) -> Option<(u64, u8)> {
    let head = *bytes.split_off_first()?;
    let field_type = head & TYPE_MASK;
    let step = u64::from(head >> TYPE_BITS);
    let is_spelled_out = step == 0 && field_type != STOP;
    let field = if is_spelled_out { take_positive(bytes)? } else { last_field + step };
    (field <= i16::MAX as u64).then_some((field, field_type))
}

/// A signed integer is stored doubled, and is odd if it is negative.
fn take_positive(bytes: &mut &[u8]) -> Option<u64> {
    let doubled = varint::take(bytes)?;
    (doubled.is_multiple_of(2) && doubled <= u32::MAX.into()).then_some(doubled / 2)
}

fn take_binary<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = varint::take(bytes)?;
    varint::take_bytes(bytes, length)
}

fn skip(bytes: &mut &[u8], field_type: u8, levels_left: usize) -> Option<()> {
    match field_type {
        TRUE | FALSE => Some(()),
        BYTE => bytes.split_off_first().map(drop),
        I16 | I32 | I64 => varint::take(bytes).map(drop),
        BINARY => take_binary(bytes).map(drop),
        STRUCT => loop {
            match take_field_head(bytes, 0)? {
                (_, STOP) => return Some(()),
                (_, inner_type) => skip(bytes, inner_type, levels_left.checked_sub(1)?)?,
            }
        },
        _ => None,
    }
}
