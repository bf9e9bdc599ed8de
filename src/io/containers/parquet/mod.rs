//! Reading Parquet tables, a page at a time.
//!
//! The `parquet` crate parses the footer and the pages' headers, and decodes the values. It allocates
//! what a file declares and panics at some damage, so all that it is given is checked first: the
//! footer in `footer`, and a page in `page`, once `codecs` has unpacked it.
//!
//! `table` is the open file, and `chunk` reads one column of one row group. `columns` chooses the
//! columns of a graph's edges, and `edges` reads them.

mod chunk;
mod codecs;
mod column_type;
mod columns;
mod edges;
mod footer;
mod page;
mod table;
mod varint;

pub use chunk::scan;
pub use edges::read_edges;
pub(crate) use table::{ParquetTable, own_error};
