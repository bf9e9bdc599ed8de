//! Making a workbook safe for calamine, which allocates whatever its parts unpack to.

use std::fmt::Display;
use std::io::{self, Cursor, Read, Seek};

use zip::{ZipArchive, ZipWriter};

use crate::error::{Error, Result};
use crate::io::containers::expansion::{Expansion, Unpacked};
use crate::io::containers::input::Input;
use crate::io::fault::quoted;
use crate::job::Held;

const TASK: &str = "reading the workbook";
/// calamine cannot fail cleanly, so room is checked ahead. Of the parts that it keeps, `<si/>` takes
/// most for its size: a `String`, in a vector that doubles.
const ROOM_PER_KEPT_BYTE: u64 = 10;
/// It streams a sheet, but one cell may be all of it, and is copied several times.
const ROOM_PER_SHEET_BYTE: u64 = 6;
/// An entry's two headers in a zip, apart from its name.
const BYTES_AROUND_ENTRY: usize = 256;

pub fn damaged(input: Input, cause: impl Display) -> Error {
    input.refusal(format!("the workbook is damaged: {}", quoted(cause.to_string())))
}

/// A zip of the parts that hold cells, whose sizes and checksums have been checked; and the room that
/// reading them takes. Styles are left out: a small file of them can take any amount of memory.
pub fn checked_parts<'a>(
    input: Input<'a>,
    mut zip: ZipArchive<impl Read + Seek>,
    file_bytes: u64,
) -> Result<(Unpacked<'a>, Held<'a>)> {
    let job = input.job;
    let expansion = Expansion::new(input.path, file_bytes);
    let mut wanted = Vec::new();
    let mut packed_bytes: usize = 0;
    let mut kept_bytes = 0;
    let mut largest_bytes = 0;
    for index in 0..zip.len() {
        let name =
            zip.name_for_index(index).and_then(Result::ok).unwrap_or_default().to_lowercase();
        let is_kept =
            ["sharedstrings.xml", "workbook.xml", ".rels"].iter().any(|end| name.ends_with(end));
        let is_sheet =
            name.contains("sheet") && !name.ends_with("styles.xml") && name.ends_with(".xml");
        if !is_kept && !is_sheet {
            continue;
        }
        let entry = zip.by_index(index).map_err(|error| damaged(input, error))?;
        let entry_bytes = entry.compressed_size().min(file_bytes) as usize;
        packed_bytes += entry_bytes + 2 * name.len() + BYTES_AROUND_ENTRY;
        expansion.add(entry_bytes as u64)?;
        let bytes = measure(input, entry, &expansion)?;
        kept_bytes += if is_kept { bytes } else { 0 };
        largest_bytes = bytes.max(largest_bytes);
        wanted.push(index);
    }

    let mut parts = Unpacked::new(job);
    parts.reserve(packed_bytes + BYTES_AROUND_ENTRY)?;
    let room = ROOM_PER_KEPT_BYTE * kept_bytes + ROOM_PER_SHEET_BYTE * largest_bytes;
    job.budget(TASK, room, 0)?;
    job.make_sure_of(room)?;
    let mut writer = ZipWriter::new(Cursor::new(&mut parts.bytes));
    for index in wanted {
        let copied = zip.by_index_raw(index).and_then(|entry| writer.raw_copy_file(entry));
        copied.map_err(|error| damaged(input, error))?;
    }
    writer.finish().map_err(|error| damaged(input, error))?;
    Ok((parts, job.holding(room)))
}

/// The true size of an entry. Reading it to its end also tests its checksum, which calamine does not.
fn measure(input: Input, mut entry: impl Read, expansion: &Expansion) -> Result<u64> {
    const BYTES_PER_CHECK: u64 = 1 << 20;
    let mut bytes = 0;
    loop {
        input.job.check()?;
        let count = io::copy(&mut entry.by_ref().take(BYTES_PER_CHECK), &mut io::sink());
        match count.map_err(|error| damaged(input, error))? {
            0 => return Ok(bytes),
            count => {
                expansion.add(count)?;
                bytes += count;
            }
        }
    }
}
