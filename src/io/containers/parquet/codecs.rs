//! Unpacking a page. The memory follows from the packed bytes, and not from the page's header.

use std::io::Read;

use lz4_flex::block::DecompressError;
use parquet::basic::Compression;

use super::table::{ParquetTable, damaged};
use crate::error::{Error, Result};
use crate::io::containers::expansion::Unpacked;
use crate::memory;

/// The most that the formats can expand by.
const SNAPPY_MAX_RATIO: usize = 22;
const LZ4_MAX_RATIO: usize = 255;
/// An LZ4 block does not give its size. This is the first guess, which then doubles.
const LZ4_USUAL_RATIO: usize = 4;
/// Brotli's decoder cannot fail cleanly. This is its largest window, and as much for its tables.
const BROTLI_BYTES: usize = 32 << 20;
const BROTLI_BUFFER_BYTES: usize = 1 << 16;
/// The first seven bits of a stream that is not standard Brotli, and may ask for a window of 1 GiB.
const BROTLI_LARGE_WINDOW: u8 = 0b001_0001;
const BROTLI_WINDOW_MASK: u8 = 0b111_1111;

/// Appends to `page`.
pub fn unpack(
    table: &ParquetTable,
    codec: Compression,
    packed: &[u8],
    page: &mut Unpacked,
) -> Result<()> {
    match codec {
        // A page of nulls may have no values at all.
        _ if packed.is_empty() => Ok(()),
        Compression::UNCOMPRESSED => {
            page.reserve(packed.len())?;
            page.bytes.extend_from_slice(packed);
            Ok(())
        }
        Compression::SNAPPY => {
            let length = snap::raw::decompress_len(packed).ok();
            let length = length.filter(|&length| length <= SNAPPY_MAX_RATIO * packed.len());
            let room = add_zeros(page, length.ok_or_else(|| not_unpacked(table))?)?;
            snap::raw::Decoder::new().decompress(packed, room).map_err(|_| not_unpacked(table))?;
            Ok(())
        }
        Compression::LZ4_RAW => unpack_lz4(table, packed, page),
        Compression::LZ4 => match hadoop_blocks(packed) {
            Some(blocks) => blocks.into_iter().try_for_each(|block| unpack_lz4(table, block, page)),
            // Some writers gave this name to a bare block.
            None => unpack_lz4(table, packed, page),
        },
        Compression::GZIP(_) => {
            unpack_stream(table, flate2::bufread::MultiGzDecoder::new(packed), page)
        }
        Compression::ZSTD(_) => {
            let decoder = zstd::Decoder::with_buffer(packed).map_err(Error::io(table.path))?;
            unpack_stream(table, decoder, page)
        }
        Compression::BROTLI(_) if packed[0] & BROTLI_WINDOW_MASK == BROTLI_LARGE_WINDOW => {
            Err(not_unpacked(table))
        }
        Compression::BROTLI(_) => {
            memory::check_headroom(BROTLI_BYTES)?;
            unpack_stream(
                table,
                brotli_decompressor::Decompressor::new(packed, BROTLI_BUFFER_BYTES),
                page,
            )
        }
        Compression::LZO => {
            Err(Error::corrupt(table.path, "LZO is not read; save the table with snappy or zstd"))
        }
    }
}

fn not_unpacked(table: &ParquetTable) -> Error {
    damaged(table.path, "a page cannot be unpacked")
}

fn add_zeros<'a>(page: &'a mut Unpacked, count: usize) -> Result<&'a mut [u8]> {
    let start = page.bytes.len();
    page.reserve(count)?;
    page.bytes.resize(start + count, 0);
    Ok(&mut page.bytes[start..])
}

fn unpack_stream(table: &ParquetTable, decoder: impl Read, page: &mut Unpacked) -> Result<()> {
    page.read_all(decoder, &table.expansion)?.map_err(|_| not_unpacked(table))
}

fn unpack_lz4(table: &ParquetTable, block: &[u8], page: &mut Unpacked) -> Result<()> {
    let start = page.bytes.len();
    let mut room = LZ4_USUAL_RATIO * block.len();
    loop {
        let outcome = lz4_flex::block::decompress_into(block, add_zeros(page, room)?);
        page.bytes.truncate(start + outcome.as_ref().copied().unwrap_or(0));
        match outcome {
            Ok(_) => return Ok(()),
            Err(DecompressError::OutputTooSmall { .. }) if room < LZ4_MAX_RATIO * block.len() => {
                room *= 2
            }
            Err(_) => return Err(not_unpacked(table)),
        }
    }
}

/// Hadoop puts two big-endian sizes before each block: unpacked, and packed.
fn hadoop_blocks(mut packed: &[u8]) -> Option<Vec<&[u8]>> {
    // A page of 2 GiB has 8,192 blocks of the usual size.
    const MOST_BLOCKS: usize = 1 << 15;
    let mut blocks = Vec::new();
    while !packed.is_empty() && blocks.len() < MOST_BLOCKS {
        let (packed_size, rest) = packed.get(size_of::<u32>()..)?.split_first_chunk()?;
        let (block, rest) = rest.split_at_checked(u32::from_be_bytes(*packed_size) as usize)?;
        blocks.push(block);
        packed = rest;
    }
    packed.is_empty().then_some(blocks)
}
