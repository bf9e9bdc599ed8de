//! Which container a file is, by its first bytes.

use std::path::Path;

pub const NPY_MAGIC: &[u8] = b"\x93NUMPY";
pub const PARQUET_MAGIC: &[u8] = b"PAR1";
/// How a zip starts that has an entry, and one that has none.
pub const ZIP_MAGICS: [[u8; 4]; 2] = [*b"PK\x03\x04", *b"PK\x05\x06"];
/// A page and a footer both start so. It tells Parquet from a list whose first node is the gene PAR1.
const AFTER_PARQUET_MAGIC: &[u8] = b"\x15";
/// Enough for `Container::by_start`.
pub const START_BYTES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    Npy,
    Parquet,
    Zip,
}

impl Container {
    pub fn by_start(start: &[u8]) -> Option<Container> {
        let after_parquet_magic = start.strip_prefix(PARQUET_MAGIC).unwrap_or_default();
        if start.starts_with(NPY_MAGIC) {
            Some(Container::Npy)
        } else if after_parquet_magic.starts_with(AFTER_PARQUET_MAGIC) {
            Some(Container::Parquet)
        } else if ZIP_MAGICS.iter().any(|magic| start.starts_with(magic)) {
            Some(Container::Zip)
        } else {
            None
        }
    }

    /// What messages call it.
    pub fn description(self) -> &'static str {
        match self {
            Container::Npy => "a NumPy array",
            Container::Parquet => "a Parquet file",
            Container::Zip => "a zip archive or a workbook",
        }
    }
}

/// Whether the folder, or anything in it, is named as a Parquet file.
pub fn has_parquet_parts(folder: &Path) -> bool {
    let is_parquet = |path: &Path| path.extension().is_some_and(|extension| extension == "parquet");
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    is_parquet(folder) || entries.any(|entry| is_parquet(&entry.path()))
}

/// Why a build without the feature refuses Parquet files and workbooks.
#[cfg(not(feature = "parquet-xlsx"))]
pub const LEFT_OUT: &str =
    "this library was built without Parquet and .xlsx (the cargo feature `parquet-xlsx`); use .csv";
