//! The header of a `.dgg`, and where it puts the sections that follow. Stored files depend on every
//! number and field here.

use std::mem::offset_of;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::graph::Edge;

const _: () = assert!(cfg!(target_endian = "little"), "the format is little-endian");

/// As in PNG, the bytes around the name are those that a transfer as text would change.
pub const MAGIC: [u8; 8] = *b"\x89DGG\r\n\x1a\n";
/// The version of an undirected graph.
pub const UNDIRECTED: u32 = 1;
/// That of a graph whose given edges are its arcs. It is the newest that is read.
pub const DIRECTED: u32 = 2;
/// Sections start at multiples of this, which is a cache line.
pub const ALIGNMENT: u64 = 64;
pub const HEADER_BYTES: usize = size_of::<DggHeader>();

/// The values of `name_kind`, one for each variant of `Names`.
pub const NAMES_RUN: u32 = 0;
pub const NAMES_INTEGERS: u32 = 1;
pub const NAMES_TEXT: u32 = 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct DggHeader {
    pub magic: [u8; 8],
    pub version: u32,
    /// Of the rest of the header.
    pub checksum: u32,
    pub nodes: u64,
    pub edges: u64,
    /// The loops and the repeated edges that were dropped.
    pub loops: u64,
    pub repeats: u64,
    /// The edges as they were given, or 0 where that was in ascending order.
    pub given: u64,
    /// For `NAMES_RUN`.
    pub first_id: i64,
    /// For `NAMES_TEXT`.
    pub text_bytes: u64,
    pub name_kind: u32,
    /// Of all that follows the header.
    pub body_checksum: u32,
    /// 1 in version 2, else 0. No checksum covers the version, so this does.
    pub is_directed: u64,
    /// Zeros, up to 128 bytes.
    pub unused: [u8; 40],
}

/// The bytes of each section in the file, without its padding.
pub struct Sections {
    pub heads: Range<usize>,
    pub offsets: Range<usize>,
    pub ranks: Range<usize>,
    /// Each row's id, or where its text ends.
    pub ids_or_ends: Range<usize>,
    pub text: Range<usize>,
    pub given: Range<usize>,
    pub file_bytes: u64,
}

impl DggHeader {
    /// The header of a file of `found` bytes, or else what is wrong with the file.
    pub fn read(start: &[u8], found: u64) -> Result<DggHeader, String> {
        if !MAGIC.starts_with(&start[..start.len().min(MAGIC.len())]) {
            return Err("this is not a .dgg file; converting a graph makes one".into());
        }
        let Some(bytes) = start.get(..HEADER_BYTES) else {
            return Err("the file is cut short: it ends within its header".into());
        };
        let header: DggHeader = bytemuck::pod_read_unaligned(bytes);
        let version = header.version;
        let expected = header.sections().file_bytes;
        if version > DIRECTED {
            Err(format!(
                "the file is newer than this release: its format is version {version}, and the newest known is {DIRECTED}"
            ))
        } else if u64::from(version) != header.is_directed.wrapping_add(1)
            || header.checksum != header.own_checksum()
        {
            Err("the file is corrupt: its header's checksum does not match".into())
        } else if found < expected {
            Err(format!("the file is cut short: it has {found} of its {expected} bytes"))
        } else if found > expected {
            Err(format!(
                "the file is corrupt: it has {found} bytes, but should end after {expected}"
            ))
        } else {
            Ok(header)
        }
    }

    /// What `checksum` should be.
    pub fn own_checksum(&self) -> u32 {
        crc32fast::hash(&bytemuck::bytes_of(self)[offset_of!(DggHeader, nodes)..])
    }

    /// Sizes that no file can have end at `u64::MAX`.
    pub fn sections(&self) -> Sections {
        let mut file_bytes = HEADER_BYTES as u64;
        let mut next_section = |items: u64, item_bytes: usize| {
            let start = file_bytes;
            let end = start.saturating_add(items.saturating_mul(item_bytes as u64));
            file_bytes = end.checked_next_multiple_of(ALIGNMENT).unwrap_or(u64::MAX);
            start as usize..end as usize
        };
        let stored_names = if self.name_kind == NAMES_RUN { 0 } else { self.nodes };
        Sections {
            // An edge is in two lists.
            heads: next_section(self.edges, 2 * size_of::<u32>()),
            offsets: next_section(self.nodes.saturating_add(1), size_of::<u64>()),
            ranks: next_section(self.nodes, size_of::<u32>()),
            ids_or_ends: next_section(stored_names, size_of::<u64>()),
            text: next_section(self.text_bytes, size_of::<u8>()),
            given: next_section(self.given, size_of::<Edge>()),
            file_bytes,
        }
    }
}
