//! Writing a table as Parquet, a row group at a time.
//!
//! The size of a row group depends only on the number of columns, and one thread encodes it. So the
//! bytes are the same on any threads, under any budget, and however the rows arrive.

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as StoredType};
use parquet::column::writer::{ColumnWriter, ColumnWriterImpl};
use parquet::data_type::{ByteArray, DataType};
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use super::cell::{Cell, CellType};
use super::layout::Layout;
use crate::error::{Error, ErrorKind, Result};
use crate::graph::Name;
use crate::io::containers::parquet::own_error;
use crate::io::output::Output;
use crate::job::{Job, pieces};
use crate::memory;

/// 16 MiB of numbers: 28,000 rows of orbits.
const CELLS_PER_GROUP: usize = 1 << 21;
/// The values that go to the encoder at a time, and the most bytes of names.
const VALUES_PER_WRITE: usize = 1 << 12;
const NAME_BYTES_PER_WRITE: usize = 1 << 16;
const PAGE_BYTES: usize = 1 << 18;
/// The encoder cannot fail cleanly. It holds a page several times: growing, joined and compressed.
const COPIES_OF_PAGE: usize = 8;
/// What the footer takes for a column of a row group, in memory and then as it is written.
const FOOTER_BYTES_PER_CHUNK: usize = 1 << 10;
/// No table has more key columns.
const MOST_KEYS: usize = 3;

pub struct ParquetWriter<'a> {
    file: SerializedFileWriter<Sink>,
    layout: &'a Layout<'a>,
    /// The bits of the open group's cells, column after column, with room for `rows_per_group` in each.
    cells: Vec<u64>,
    rows_per_group: usize,
    /// The rows of the open group so far.
    rows: Range<usize>,
}

impl<'a> ParquetWriter<'a> {
    pub fn start<T: Cell>(output: Output, layout: &'a Layout<'a>) -> Result<Self> {
        let columns = layout.columns.count();
        let rows_per_group = rows_per_group(layout.rows, columns);
        let cells = memory::zeroed(rows_per_group * columns)?;
        memory::check_headroom(memory::HEADROOM + FOOTER_BYTES_PER_CHUNK * columns)?;
        let properties = WriterProperties::builder()
            .set_created_by(concat!("deepgraphlet version ", env!("CARGO_PKG_VERSION")).into())
            .set_compression(Compression::SNAPPY)
            .set_dictionary_enabled(false)
            .set_statistics_enabled(EnabledStatistics::None)
            .set_offset_index_disabled(true)
            .set_data_page_size_limit(PAGE_BYTES)
            .build();
        let schema = Arc::new(schema(layout, T::TYPE).map_err(failure)?);
        let file = SerializedFileWriter::new(Sink(Some(output)), schema, Arc::new(properties));
        Ok(ParquetWriter {
            file: file.map_err(failure)?,
            layout,
            cells,
            rows_per_group,
            rows: 0..0,
        })
    }

    /// The most bytes that it holds.
    pub fn memory(rows: usize, columns: usize) -> u64 {
        let rows_per_group = rows_per_group(rows, columns);
        let chunks = (1 + rows.div_ceil(rows_per_group)) * (MOST_KEYS + columns);
        let cells = size_of::<u64>() * rows_per_group * columns;
        (cells + COPIES_OF_PAGE * PAGE_BYTES + FOOTER_BYTES_PER_CHUNK * chunks) as u64
    }

    /// Adds whole rows.
    pub fn append<T: Cell>(&mut self, job: &Job, cells: &[T]) -> Result<()> {
        for row in cells.chunks(self.layout.columns.count()) {
            let slots = self.cells[self.rows.len()..].iter_mut().step_by(self.rows_per_group);
            for (slot, cell) in slots.zip(row) {
                *slot = cell.bits().ok_or_else(|| super::cell::too_large("Parquet"))?;
            }
            self.rows.end += 1;
            if self.rows.len() == self.rows_per_group || self.rows.end == self.layout.rows {
                self.write_group(job)?;
                self.rows.start = self.rows.end;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        let chunks = self.file.flushed_row_groups().len() * self.file.schema_descr().num_columns();
        memory::check_headroom(memory::HEADROOM + FOOTER_BYTES_PER_CHUNK * chunks)?;
        self.file.finish().map_err(failure)?;
        self.file.inner_mut().0.take().map_or(Ok(()), Output::finish)
    }

    fn write_group(&mut self, job: &Job) -> Result<()> {
        let keys = self.layout.keys.len();
        let mut group = self.file.next_row_group().map_err(failure)?;
        let mut index = 0;
        while let Some(mut column) = group.next_column().map_err(failure)? {
            job.check()?;
            memory::check_headroom(memory::HEADROOM + COPIES_OF_PAGE * PAGE_BYTES)?;
            if index < keys {
                let name_of = |row| (self.layout.key)(row, index);
                write_names(job, column.untyped(), self.rows.clone(), name_of)?;
            } else {
                let bits = &self.cells[(index - keys) * self.rows_per_group..][..self.rows.len()];
                write_numbers(column.untyped(), bits)?;
            }
            column.close().map_err(failure)?;
            index += 1;
        }
        group.close().map(drop).map_err(failure)
    }
}

fn rows_per_group(rows: usize, columns: usize) -> usize {
    (CELLS_PER_GROUP / columns.max(1)).min(rows).max(1)
}

fn schema(layout: &Layout, cell_type: CellType) -> Result<Type, ParquetError> {
    // The names under one key are all integers or all text.
    let key_type = |key| match (layout.rows > 0).then(|| (layout.key)(0, key)) {
        Some(Name::Text(_)) => (StoredType::BYTE_ARRAY, Some(LogicalType::String)),
        _ => (StoredType::INT64, None),
    };
    let number_type = match cell_type {
        CellType::Float32 => (StoredType::FLOAT, None),
        CellType::Float64 => (StoredType::DOUBLE, None),
        CellType::Count => (StoredType::INT64, Some(LogicalType::integer(u64::BITS as i8, false))),
    };
    let keys = layout.keys.iter().enumerate().map(|(key, &name)| (name.to_owned(), key_type(key)));
    let numbers = layout.columns.names().map(|name| (name, number_type.clone()));
    let mut taken = HashSet::new();
    let mut fields = Vec::new();
    for (name, (stored_type, logical_type)) in keys.chain(numbers) {
        let name = distinct_name(name, &mut taken);
        let field = Type::primitive_type_builder(&name, stored_type)
            .with_logical_type(logical_type)
            .with_repetition(Repetition::REQUIRED);
        fields.push(Arc::new(field.build()?));
    }
    Type::group_type_builder("schema").with_fields(fields).build()
}

/// Readers refuse two columns of one name. A repeat gets `.1`, `.2` and so on, as pandas gives it in CSV.
fn distinct_name(name: String, taken: &mut HashSet<String>) -> String {
    let mut distinct = name.clone();
    let mut repeats = 0;
    while !taken.insert(distinct.clone()) {
        repeats += 1;
        distinct = format!("{name}.{repeats}");
    }
    distinct
}

fn write_names<'a>(
    job: &Job,
    column: &mut ColumnWriter,
    rows: Range<usize>,
    name_of: impl Fn(usize) -> Name<'a>,
) -> Result<()> {
    match column {
        ColumnWriter::ByteArrayColumnWriter(column) => {
            let mut names = Vec::new();
            let mut bytes = 0;
            for row in rows.clone() {
                let name = name_of(row);
                if let Name::Text(text) = name
                    && text.len() > NAME_BYTES_PER_WRITE
                {
                    job.budget("writing a long name", (COPIES_OF_PAGE * text.len()) as u64, 0)?;
                    memory::check_headroom(
                        memory::HEADROOM + COPIES_OF_PAGE * (PAGE_BYTES + text.len()),
                    )?;
                }
                let name = ByteArray::from(name.to_string().into_bytes());
                bytes += name.len() + size_of::<ByteArray>();
                names.push(name);
                if bytes >= NAME_BYTES_PER_WRITE || row + 1 == rows.end {
                    job.check()?;
                    column.write_batch(&names, None, None).map_err(failure)?;
                    names.clear();
                    bytes = 0;
                }
            }
            Ok(())
        }
        ColumnWriter::Int64ColumnWriter(column) => {
            write_values(column, rows.len(), |place| match name_of(rows.start + place) {
                Name::Integer(id) => id,
                Name::Text(_) => unreachable!("the key's first name is an integer"),
            })
        }
        _ => unreachable!("the schema has no other type of key"),
    }
}

fn write_numbers(column: &mut ColumnWriter, bits: &[u64]) -> Result<()> {
    match column {
        ColumnWriter::FloatColumnWriter(column) => {
            write_values(column, bits.len(), |place| f32::from_bits(bits[place] as u32))
        }
        ColumnWriter::DoubleColumnWriter(column) => {
            write_values(column, bits.len(), |place| f64::from_bits(bits[place]))
        }
        ColumnWriter::Int64ColumnWriter(column) => {
            write_values(column, bits.len(), |place| bits[place].cast_signed())
        }
        _ => unreachable!("the schema has no other type of number"),
    }
}

fn write_values<T: DataType>(
    column: &mut ColumnWriterImpl<T>,
    count: usize,
    value_at: impl Fn(usize) -> T::T,
) -> Result<()> {
    for places in pieces(count, VALUES_PER_WRITE) {
        let values = Vec::from_iter(places.map(&value_at));
        column.write_batch(&values, None, None).map_err(failure)?;
    }
    Ok(())
}

fn failure(error: ParquetError) -> Error {
    let unexpected = || Error::new(ErrorKind::Io, format!("the table cannot be written: {error}"));
    own_error(&error).unwrap_or_else(unexpected)
}

/// The output, until it is finished.
struct Sink(Option<Output>);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let output = self.0.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        output.write(bytes).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
