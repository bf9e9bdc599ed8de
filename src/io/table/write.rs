//! Writing a table in any format, some rows at a time.

use super::cell::Cell;
use super::layout::{Layout, TableFormat};
#[cfg(feature = "parquet-xlsx")]
use super::parquet::ParquetWriter;
use super::rows::RowWriter;
use crate::error::Result;
use crate::io::output::Output;
use crate::job::Job;

pub enum TableWriter<'a> {
    Rows(RowWriter<'a>),
    #[cfg(feature = "parquet-xlsx")]
    Parquet(Box<ParquetWriter<'a>>),
}

impl<'a> TableWriter<'a> {
    /// Writes any header, for cells of type `T`.
    pub fn start<T: Cell>(
        output: Output,
        format: TableFormat,
        layout: &'a Layout<'a>,
    ) -> Result<Self> {
        match format {
            TableFormat::Rows(format) => {
                RowWriter::start::<T>(output, format, layout).map(TableWriter::Rows)
            }
            #[cfg(feature = "parquet-xlsx")]
            TableFormat::Parquet => {
                Ok(TableWriter::Parquet(Box::new(ParquetWriter::start::<T>(output, layout)?)))
            }
        }
    }

    /// The most bytes that it holds for a batch of so many cells.
    pub fn memory(cells: usize) -> u64 {
        RowWriter::memory(cells)
    }

    /// The bytes that it holds beside those, from the first row to the last.
    #[cfg_attr(not(feature = "parquet-xlsx"), expect(unused_variables))]
    pub fn lasting_memory(format: TableFormat, rows: usize, columns: usize) -> u64 {
        match format {
            TableFormat::Rows(_) => 0,
            #[cfg(feature = "parquet-xlsx")]
            TableFormat::Parquet => ParquetWriter::memory(rows, columns),
        }
    }

    /// Adds whole rows.
    pub fn append<T: Cell>(&mut self, job: &Job, cells: &[T]) -> Result<()> {
        match self {
            TableWriter::Rows(writer) => writer.append(job, cells),
            #[cfg(feature = "parquet-xlsx")]
            TableWriter::Parquet(writer) => writer.append(job, cells),
        }
    }

    pub fn finish(self) -> Result<()> {
        match self {
            TableWriter::Rows(writer) => writer.finish(),
            #[cfg(feature = "parquet-xlsx")]
            TableWriter::Parquet(writer) => writer.finish(),
        }
    }
}
