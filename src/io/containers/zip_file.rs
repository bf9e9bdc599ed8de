//! Opening a zip, telling what it holds, and taking an entry out of it.

use std::fmt::Display;
use std::io::{Read, Seek};
use std::path::Path;

use zip::ZipArchive;

use super::expansion::{Expansion, Unpacked};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::memory;

/// The zip reader allocates for each entry, and cannot fail cleanly. So room is checked ahead: so
/// many times the zip's size, up to a size that no list of entries is likely to pass.
const HEADROOM_PER_ZIP_BYTE: u64 = 8;
const MAX_ZIP_DIRECTORY_BYTES: u64 = 16 << 20;

/// Zips that are not read: the name of an entry that only they have, and what to do.
const FOREIGN_ZIPS: [(&str, &str); 5] = [
    (
        "data.pkl",
        "this is a PyTorch file, which holds a pickle and is never loaded; in Python, save its edges with `numpy.save(\"edges.npy\", data.edge_index.numpy())`",
    ),
    ("mimetype", "this is an OpenDocument file, such as .ods; save the sheet as .xlsx or .csv"),
    ("workbook.bin", "this is a binary Excel workbook (.xlsb); save the sheet as .xlsx or .csv"),
    ("Document.iwa", "this is an Apple Numbers or Pages file; export the table as .xlsx or .csv"),
    ("cysession.xml", "this is a Cytoscape session; export the network as GraphML or SIF"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum ZipKind {
    Npz,
    Xlsx,
    /// A format that is not read, with the words that say so.
    Foreign(&'static str),
    /// Any files, such as those of a TU collection.
    Archive,
}

impl ZipKind {
    pub fn of(zip: &ZipArchive<impl Read + Seek>) -> ZipKind {
        let names = || zip.file_names().flatten();
        let has =
            |wanted: &str| names().any(|name| name.rsplit(['/', '\\']).next() == Some(wanted));
        if !zip.is_empty() && names().all(|name| name.ends_with(".npy")) {
            return ZipKind::Npz;
        }
        if has("workbook.xml") {
            return ZipKind::Xlsx;
        }
        let foreign = FOREIGN_ZIPS.iter().find(|(entry, _)| has(entry));
        foreign.map_or(ZipKind::Archive, |(_, cause)| ZipKind::Foreign(cause))
    }
}

/// `size` is that of the whole zip, in bytes.
pub fn open<R: Read + Seek>(path: &Path, reader: R, size: u64) -> Result<ZipArchive<R>> {
    let for_entries = HEADROOM_PER_ZIP_BYTE * size.min(MAX_ZIP_DIRECTORY_BYTES);
    memory::check_headroom(memory::HEADROOM + for_entries as usize)?;
    ZipArchive::new(reader)
        .map_err(|error| Error::corrupt(path, format!("the zip is cut short or damaged: {error}")))
}

/// The bytes of the entry at `index`, which have passed its checksum. `path` names it in messages.
pub fn extract<'a>(
    job: &'a Job<'a>,
    zip: &mut ZipArchive<impl Read + Seek>,
    index: Option<usize>,
    path: &Path,
    expansion: &Expansion,
) -> Result<Unpacked<'a>> {
    let refusal = |cause: &dyn Display| {
        Error::corrupt(path, format!("it cannot be taken out of the zip: {cause}"))
    };
    // For an index past the end, the zip reader says that the file is not found.
    let entry = zip.by_index(index.unwrap_or(usize::MAX)).map_err(|error| refusal(&error))?;
    // This only spares the work. The size that the zip declares may be false.
    expansion.check(entry.size())?;
    let mut unpacked = Unpacked::new(job);
    unpacked.read_all(entry, expansion)?.map_err(|error| refusal(&error))?;
    Ok(unpacked)
}
