//! Making a page safe for the decoders of the `parquet` crate.
//!
//! A data page has its levels, which mark the nulls, and then its values in some encoding. The
//! decoders trust the counts and lengths in it, so those are held against the page's size here.

use parquet::basic::{Compression, Encoding, Type};
use parquet::column::page::Page;
use parquet::data_type::ByteArray;
use parquet::schema::types::ColumnDescriptor;

use super::codecs;
use super::table::{ParquetTable, TASK, damaged};
use super::varint;
use crate::error::Result;
use crate::io::containers::expansion::Unpacked;
use crate::job::Held;
use crate::memory;

/// Put after the last string of a page. A decoder that reads on finds this length and stops with an
/// error, where it would panic at the page's end.
const IMPOSSIBLE_LENGTH: [u8; 4] = u32::MAX.to_le_bytes();
/// The decoders of deltas keep two lengths for each string.
const BYTES_PER_DELTA_STRING: u64 = 2 * size_of::<i32>() as u64;
/// A string that is built from a prefix is held twice, and may be as long as its page.
const COPIES_OF_DELTA_STRING: u64 = 2;
/// Writers use 128 to 2,048.
const MAX_DELTAS_PER_BLOCK: u64 = 1 << 20;

/// Unpacks and checks `page` in place. Returns the memory that it and its decoder take.
pub fn prepare<'a>(
    table: &ParquetTable<'a>,
    column: &ColumnDescriptor,
    codec: Compression,
    page: &mut Page,
) -> Result<Held<'a>> {
    let not_valid = || damaged(table.path, "a page is not valid");
    let stored = page.buffer().clone();
    let _stored = table.job.holding(stored.len() as u64);
    let mut unpacked = Unpacked::new(table.job);
    let levels_bytes = match *page {
        Page::DataPageV2 { def_levels_byte_len, rep_levels_byte_len, is_compressed, .. } => {
            // Here the levels are never compressed.
            let levels_bytes = def_levels_byte_len as usize + rep_levels_byte_len as usize;
            let (levels, values) = stored.split_at_checked(levels_bytes).ok_or_else(not_valid)?;
            codecs::unpack(table, Compression::UNCOMPRESSED, levels, &mut unpacked)?;
            let codec = if is_compressed { codec } else { Compression::UNCOMPRESSED };
            codecs::unpack(table, codec, values, &mut unpacked)?;
            levels_bytes
        }
        Page::DataPage { def_level_encoding, num_values, .. } if column.max_def_level() > 0 => {
            codecs::unpack(table, codec, &stored, &mut unpacked)?;
            levels_length(column, &unpacked.bytes, def_level_encoding, num_values)
                .ok_or_else(not_valid)?
        }
        Page::DataPage { .. } | Page::DictionaryPage { .. } => {
            codecs::unpack(table, codec, &stored, &mut unpacked)?;
            0
        }
    };

    let count = u64::from(page.num_values());
    let is_dictionary = page.is_dictionary_page();
    let (Page::DataPage { buf, encoding, .. }
    | Page::DataPageV2 { buf, encoding, .. }
    | Page::DictionaryPage { buf, encoding, .. }) = page;
    let values = unpacked.bytes.get(levels_bytes..).ok_or_else(not_valid)?;
    let mut decoder_bytes = 0;
    if is_dictionary {
        if count * least_value_bytes(column) > values.len() as u64 {
            return Err(not_valid());
        }
        decoder_bytes = count * decoded_value_bytes(column);
    } else if is_delta(*encoding) {
        match check_deltas(values, *encoding, count).ok_or_else(not_valid)? {
            // Those decoders panic if they are asked for a value and have none.
            0 => {
                *encoding = Encoding::PLAIN;
                unpacked.bytes.truncate(levels_bytes);
            }
            _ if *encoding == Encoding::DELTA_BINARY_PACKED => {}
            strings => {
                decoder_bytes =
                    BYTES_PER_DELTA_STRING * strings + COPIES_OF_DELTA_STRING * values.len() as u64;
            }
        }
    }
    if column.physical_type() == Type::BYTE_ARRAY && (is_dictionary || *encoding == Encoding::PLAIN)
    {
        let length = whole_strings_length(&unpacked.bytes[levels_bytes..]);
        unpacked.bytes.truncate(levels_bytes + length);
        unpacked.reserve(IMPOSSIBLE_LENGTH.len())?;
        unpacked.bytes.extend(IMPOSSIBLE_LENGTH);
    }

    let Unpacked { bytes, mut held, .. } = unpacked;
    held.resize(TASK, bytes.len() as u64 + decoder_bytes)?;
    memory::check_headroom(decoder_bytes as usize + memory::HEADROOM)?;
    *buf = bytes.into();
    Ok(held)
}

/// The bytes of the levels at the start of a page of version 1.
fn levels_length(
    column: &ColumnDescriptor,
    page: &[u8],
    encoding: Encoding,
    count: u32,
) -> Option<usize> {
    if encoding == Encoding::RLE {
        return page
            .first_chunk()
            .map(|length| size_of::<u32>() + u32::from_le_bytes(*length) as usize);
    }
    // The older encoding packs each level into the fewest bits. The crate refuses any other.
    let bits = column.max_def_level().ilog2() + 1;
    Some((count as usize * bits as usize).div_ceil(u8::BITS as usize))
}

fn least_value_bytes(column: &ColumnDescriptor) -> u64 {
    match column.physical_type() {
        Type::FIXED_LEN_BYTE_ARRAY => column.type_length().max(1) as u64,
        Type::INT64 | Type::DOUBLE => size_of::<u64>() as u64,
        _ => size_of::<u32>() as u64,
    }
}

fn decoded_value_bytes(column: &ColumnDescriptor) -> u64 {
    match column.physical_type() {
        Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY => size_of::<ByteArray>() as u64,
        _ => least_value_bytes(column),
    }
}

/// The bytes of the strings that are whole. Each is a length, and so many bytes.
fn whole_strings_length(values: &[u8]) -> usize {
    let mut rest = values;
    while let Some((length, after_length)) = rest.split_first_chunk()
        && let Some(after_string) = after_length.get(u32::from_le_bytes(*length) as usize..)
    {
        rest = after_string;
    }
    values.len() - rest.len()
}

fn is_delta(encoding: Encoding) -> bool {
    use Encoding::{DELTA_BINARY_PACKED, DELTA_BYTE_ARRAY, DELTA_LENGTH_BYTE_ARRAY};
    matches!(encoding, DELTA_BINARY_PACKED | DELTA_LENGTH_BYTE_ARRAY | DELTA_BYTE_ARRAY)
}

/// The number of values, if they are all there and at most `most`.
fn check_deltas(mut values: &[u8], encoding: Encoding, most: u64) -> Option<u64> {
    if values.is_empty() {
        return Some(0);
    }
    let count = skip_deltas(&mut values).filter(|&count| count <= most)?;
    // The lengths of the prefixes are followed by those of the suffixes.
    if encoding == Encoding::DELTA_BYTE_ARRAY && count > 0 && skip_deltas(&mut values)? != count {
        return None;
    }
    Some(count)
}

/// Skips a run of integers and returns their number. It is a header with the first integer, and then
/// blocks: each has its least delta, the width in bits of each of its parts, and those parts.
fn skip_deltas(bytes: &mut &[u8]) -> Option<u64> {
    let block_length = varint::take(bytes).filter(|&length| length <= MAX_DELTAS_PER_BLOCK)?;
    let parts = varint::take(bytes)?;
    let part_length = block_length.checked_div(parts).filter(|&length| length > 0)?;
    let count = varint::take(bytes)?;
    varint::take(bytes)?;
    let mut left = count.saturating_sub(1);
    while left > 0 {
        varint::take(bytes)?;
        for &width in varint::take_bytes(bytes, parts)? {
            // The parts after the last integer take no room, whatever their widths say.
            if left > 0 {
                varint::take_bytes(bytes, u64::from(width) * part_length / u64::from(u8::BITS))?;
                left = left.saturating_sub(part_length);
            }
        }
    }
    Some(count)
}
