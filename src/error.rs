//! Every way in which a call can fail. Each variant has a status in the C ABI.

use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Argument(String),
    #[error("the buffer `{name}` holds {given} values, but {needed} are needed")]
    ShortBuffer { name: &'static str, given: u64, needed: u64 },
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: std::io::Error },
    #[error("{}:{line}: {cause}", path.display())]
    Parse { path: PathBuf, line: u64, cause: String },
    /// A binary file is cut short, damaged or from a later release.
    #[error("{}: {cause}", path.display())]
    Corrupt { path: PathBuf, cause: String },
    #[error("{0}")]
    Limit(String),
    #[error("{0}")]
    Memory(String),
    #[error(
        "a count is past 2^64: write the table as text (.tsv or .csv), or call dg_graph_count_wide or dg_collection_substructures_wide"
    )]
    Overflow,
    #[error("{0}")]
    Model(String),
    #[error("{0}")]
    Runtime(String),
    #[error("{0}")]
    Device(String),
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// For `map_err`: names the file that an I/O error is about.
    pub fn io(path: &Path) -> impl Fn(std::io::Error) -> Error {
        move |source| Error::Io { path: path.to_owned(), source }
    }
}
