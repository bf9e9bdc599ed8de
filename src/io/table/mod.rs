//! Tables of results: TSV, CSV, NumPy's `.npy`, Parquet, and ORCA's bare rows.

mod cell;
mod layout;
mod npy;
#[cfg(feature = "parquet-xlsx")]
mod parquet;
mod read;
#[cfg(feature = "parquet-xlsx")]
mod read_parquet;
mod rows;
mod stored;
mod write;

pub use cell::Cell;
pub use layout::{Columns, Layout, RowFormat, TableFormat};
pub use npy::HEADER_BYTES as NPY_HEADER_BYTES;
pub use read::read;
pub use write::TableWriter;
