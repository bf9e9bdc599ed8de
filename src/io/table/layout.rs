//! What is fixed about a table before its numbers are known.

use std::path::Path;

use crate::error::Result;
use crate::graph::Name;
use crate::message::Message;
use crate::notice::{Notice, NoticeKind};

/// The extensions of formats that are not written, and that nobody would expect TSV under.
const OTHER_EXTENSIONS: [&str; 31] = [
    "arrow", "avro", "bz2", "db", "dta", "feather", "h5", "hdf", "hdf5", "html", "ipc", "json",
    "jsonl", "mat", "npz", "ods", "orc", "pickle", "pkl", "pq", "pt", "rdata", "rds", "sqlite",
    "xls", "xlsx", "xml", "xz", "yaml", "zip", "zst",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TableFormat {
    Rows(RowFormat),
    #[cfg(feature = "parquet-xlsx")]
    Parquet,
}

/// The formats in which one row follows another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowFormat {
    Tsv,
    Csv,
    Npy,
    /// Numbers separated by spaces, with no header and no names.
    Orca,
}

impl TableFormat {
    /// By the file extension. Any that is not known means TSV.
    pub fn of(path: &Path) -> Result<TableFormat> {
        match extension(path).as_str() {
            "csv" => Ok(TableFormat::Rows(RowFormat::Csv)),
            "npy" => Ok(TableFormat::Rows(RowFormat::Npy)),
            #[cfg(feature = "parquet-xlsx")]
            "parquet" => Ok(TableFormat::Parquet),
            #[cfg(not(feature = "parquet-xlsx"))]
            "parquet" => {
                Err(crate::error::Error::argument(crate::io::containers::kind::LEFT_OUT)
                    .in_file(path))
            }
            _ => Ok(TableFormat::Rows(RowFormat::Tsv)),
        }
    }

    pub fn is_text(self) -> bool {
        matches!(self, TableFormat::Rows(format) if format != RowFormat::Npy)
    }

    /// The warning for a table in this format, if its file's extension promises another.
    pub fn warning_about(self, path: &Path) -> Option<Notice> {
        let extension = extension(path);
        let is_misnamed = self == TableFormat::Rows(RowFormat::Tsv)
            && OTHER_EXTENSIONS.contains(&extension.as_str());
        is_misnamed.then(|| {
            let fact = format!("the table is written as TSV, not as .{extension}; the other formats are .csv, .npy and .parquet");
            Notice::new(NoticeKind::WrongExtension, Message::from(fact).in_file(path))
        })
    }
}

/// In lower case.
fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

impl RowFormat {
    pub(super) fn separator(self) -> u8 {
        match self {
            RowFormat::Csv => b',',
            RowFormat::Orca => b' ',
            RowFormat::Tsv | RowFormat::Npy => b'\t',
        }
    }
}

/// The columns of numbers. Names are made on demand: they would be much of a small call's time.
#[derive(Clone)]
pub enum Columns {
    /// So many, from `G1` on.
    Graphlets(usize),
    /// So many, from `O0` on.
    Orbits(usize),
    /// So many, from `D1` on.
    DirectedGraphlets(usize),
    /// So many, from `DO0` on.
    DirectedOrbits(usize),
    Named(Vec<String>),
}

impl Columns {
    pub fn count(&self) -> usize {
        match self {
            Columns::Graphlets(count)
            | Columns::Orbits(count)
            | Columns::DirectedGraphlets(count)
            | Columns::DirectedOrbits(count) => *count,
            Columns::Named(names) => names.len(),
        }
    }

    pub fn name(&self, column: usize) -> String {
        match self {
            Columns::Graphlets(_) => format!("G{}", column + 1),
            Columns::Orbits(_) => format!("O{column}"),
            Columns::DirectedGraphlets(_) => format!("D{}", column + 1),
            Columns::DirectedOrbits(_) => format!("DO{column}"),
            Columns::Named(names) => names[column].clone(),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        (0..self.count()).map(|column| self.name(column))
    }
}

pub struct Layout<'a> {
    pub rows: usize,
    /// The names of the columns that say what a row is for, such as `node`. They come first.
    pub keys: &'a [&'a str],
    /// What stands in a row, under one of the `keys`.
    pub key: &'a (dyn Fn(usize, usize) -> Name<'a> + Sync),
    pub columns: &'a Columns,
}
