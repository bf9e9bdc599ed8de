//! Reading one column of one row group.
//!
//! We take each page from the crate's reader as it is stored, prepare it, and feed it to the crate's
//! decoder. That is then asked for no more than the page's rows.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use parquet::basic::{Compression, Encoding};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{AsBytes, DataType};
use parquet::errors::ParquetError;
use parquet::file::serialized_reader::SerializedPageReader;

use super::column_type::ColumnType;
use super::page;
use super::table::{ParquetTable, damaged, failure};
use crate::error::{Error, Result};
use crate::io::containers::catch;
use crate::io::containers::value::{Value, Visitor};
use crate::io::fault::{Fault, Parsed, quoted};
use crate::job::Held;
use crate::message::message;

/// The rows that are decoded at a time. They stay in cache, and within the headroom of memory.
const ROWS_PER_STEP: u64 = 1 << 12;

/// Gives `visit` the values of the first `rows` rows of a column.
pub fn scan(
    table: &ParquetTable,
    column: usize,
    rows: u64,
    mut visit: impl FnMut(Value) -> Parsed,
) -> Result<()> {
    let mut first_row = 0;
    for group in 0..table.metadata.num_row_groups() {
        if first_row >= rows {
            break;
        }
        let mut chunk = Chunk::open(table, group, column, first_row)?;
        chunk.read(rows - first_row, &mut visit)?;
        first_row += table.rows_of(group);
    }
    Ok(())
}

pub struct Chunk<'a> {
    table: &'a ParquetTable<'a>,
    column: usize,
    codec: Compression,
    stored_pages: SerializedPageReader<&'a ParquetTable<'a>>,
    feed: Sender<Page>,
    decoder: ColumnReader,
    /// In the whole table, from 0.
    next_row: u64,
    end_row: u64,
    rows_left_in_page: u64,
    rows_per_step: u64,
    held_for_page: Option<Held<'a>>,
    held_for_dictionary: Option<Held<'a>>,
}

impl<'a> Chunk<'a> {
    /// `first_row` is the group's, in the whole table.
    pub fn open(
        table: &'a ParquetTable<'a>,
        group: usize,
        column: usize,
        first_row: u64,
    ) -> Result<Self> {
        if let ColumnType::Unread(what) = ColumnType::of(&table.columns()[column]) {
            let cause = format!(
                "the column {} holds {what}, which are not read",
                quoted(table.title(column))
            );
            return Err(Error::corrupt(table.path, cause));
        }
        let metadata = table.metadata.row_group(group).column(column);
        if metadata.file_path().is_some_and(|path| !path.is_empty()) {
            return Err(Error::corrupt(
                table.path,
                "the file only lists other Parquet files; give one of those",
            ));
        }
        // Some writers give 0 where there is no dictionary.
        let dictionary_start = metadata.dictionary_page_offset().filter(|&start| start != 0);
        let start = u64::try_from(dictionary_start.unwrap_or(metadata.data_page_offset()));
        let length = u64::try_from(metadata.compressed_size());
        if !matches!((start, length), (Ok(start), Ok(length)) if start + length <= table.source.len())
        {
            return Err(damaged(table.path, "a column lies outside it"));
        }
        let as_stored = metadata
            .clone()
            .into_builder()
            .set_dictionary_page_offset(dictionary_start)
            .set_compression(Compression::UNCOMPRESSED)
            .build();
        let rows = table.rows_of(group);
        let stored_pages = as_stored
            .and_then(|as_stored| {
                SerializedPageReader::new(Arc::new(table), &as_stored, rows as usize, None)
            })
            .map_err(|error| failure(table.path, error))?;
        let (feed, fed_pages) = channel();
        Ok(Chunk {
            table,
            column,
            codec: metadata.compression(),
            stored_pages,
            feed,
            decoder: get_column_reader(
                table.columns()[column].clone(),
                Box::new(FedPages(fed_pages)),
            ),
            next_row: first_row,
            end_row: first_row + rows,
            rows_left_in_page: 0,
            rows_per_step: ROWS_PER_STEP,
            held_for_page: None,
            held_for_dictionary: None,
        })
    }

    pub fn rows_left(&self) -> u64 {
        self.end_row - self.next_row
    }

    /// Gives `visitor` the values of the next `rows` rows, or of all that are left.
    pub fn read(&mut self, rows: u64, visitor: &mut impl Visitor) -> Result<()> {
        let end_row = self.next_row + rows.min(self.rows_left());
        catch::as_damage(self.table.path, || {
            while self.next_row < end_row {
                self.table.job.check()?;
                if self.rows_left_in_page == 0 {
                    self.feed_page()?;
                    continue;
                }
                let rows =
                    (end_row - self.next_row).min(self.rows_left_in_page).min(self.rows_per_step);
                self.rows_left_in_page -= rows;
                self.decode(rows as usize, visitor).map_err(|fault| self.locate(fault))?;
            }
            Ok(())
        })
    }

    fn locate(&self, fault: Fault) -> Error {
        let place = format!(
            "row {}, column {}: ",
            self.next_row + 1,
            quoted(self.table.title(self.column))
        );
        match fault {
            Fault::Here(cause) => Error::corrupt(self.table.path, message![place, cause]),
            Fault::Other(error) => error,
        }
    }

    fn feed_page(&mut self) -> Result<()> {
        let table = self.table;
        let page = self.stored_pages.get_next_page().map_err(|error| failure(table.path, error))?;
        let mut page = page.ok_or_else(|| damaged(table.path, "a column has too few rows"))?;
        let count = u64::from(page.num_values());
        if page.is_dictionary_page() && self.held_for_dictionary.is_some() {
            return Err(damaged(table.path, "a column has two dictionaries"));
        }
        if page.is_data_page() && count > self.rows_left() {
            return Err(damaged(table.path, "a column has too many rows"));
        }
        // The decoder would take it for the column's end.
        if page.is_data_page() && count == 0 {
            return Ok(());
        }
        let held = page::prepare(table, &table.columns()[self.column], self.codec, &mut page)?;
        if page.is_dictionary_page() {
            self.held_for_dictionary = Some(held);
        } else {
            self.held_for_page = Some(held);
            self.rows_left_in_page = count;
            // These strings are copies, and each may be as long as the page.
            let are_copied = page.encoding() == Encoding::DELTA_BYTE_ARRAY;
            self.rows_per_step = if are_copied { 1 } else { ROWS_PER_STEP };
        }
        self.feed.send(page).expect("the decoder holds the other end");
        Ok(())
    }

    fn decode(&mut self, rows: usize, visitor: &mut impl Visitor) -> Parsed {
        let table = self.table;
        let column = &table.columns()[self.column];
        let mut step = Step {
            table,
            column_type: ColumnType::of(column),
            rows,
            level_of_value: column.max_def_level(),
            levels: Vec::new(),
            next_row: &mut self.next_row,
        };
        match &mut self.decoder {
            ColumnReader::ByteArrayColumnReader(decoder) => step.read_bytes(decoder, visitor),
            ColumnReader::FixedLenByteArrayColumnReader(decoder) => {
                step.read_bytes(decoder, visitor)
            }
            ColumnReader::Int32ColumnReader(decoder) => step.read_integers(decoder, visitor),
            ColumnReader::Int64ColumnReader(decoder) => step.read_integers(decoder, visitor),
            ColumnReader::FloatColumnReader(decoder) => {
                step.read_floats(decoder, f32::MANTISSA_DIGITS, visitor)
            }
            ColumnReader::DoubleColumnReader(decoder) => {
                step.read_floats(decoder, f64::MANTISSA_DIGITS, visitor)
            }
            ColumnReader::BoolColumnReader(_) | ColumnReader::Int96ColumnReader(_) => {
                unreachable!("`open` refuses these types")
            }
        }
    }
}

/// The decoding of some rows of a page.
struct Step<'a> {
    table: &'a ParquetTable<'a>,
    column_type: ColumnType,
    rows: usize,
    /// A row of any lower level is null.
    level_of_value: i16,
    levels: Vec<i16>,
    next_row: &'a mut u64,
}

impl Step<'_> {
    fn read_integers<T: DataType<T: Copy + Into<i64>>>(
        &mut self,
        decoder: &mut ColumnReaderImpl<T>,
        visitor: &mut impl Visitor,
    ) -> Parsed {
        let integers = self.decode(decoder)?;
        let column_type = self.column_type;
        let are_as_stored = match column_type {
            ColumnType::Unsigned => integers.iter().all(|&integer| integer.into() >= 0),
            other => other == ColumnType::Plain,
        };
        if are_as_stored && integers.len() == self.rows && visitor.take_all(&integers)? {
            *self.next_row += self.rows as u64;
            return Ok(());
        }
        self.visit_rows(&integers, visitor, |&integer, visitor| {
            visitor.visit(column_type.value_of_integer(integer.into(), size_of::<T::T>()))
        })
    }

    /// For a type with so many binary `digits`.
    fn read_floats<T: DataType<T: Copy + Into<f64>>>(
        &mut self,
        decoder: &mut ColumnReaderImpl<T>,
        digits: u32,
        visitor: &mut impl Visitor,
    ) -> Parsed {
        let floats = self.decode(decoder)?;
        self.visit_rows(&floats, visitor, |&float, visitor| {
            visitor.visit(Value::of_float(float.into(), digits))
        })
    }

    fn read_bytes<T: DataType>(
        &mut self,
        decoder: &mut ColumnReaderImpl<T>,
        visitor: &mut impl Visitor,
    ) -> Parsed {
        let strings = self.decode(decoder)?;
        // A dictionary can repeat one long string any number of times.
        self.table
            .expansion
            .add(strings.iter().map(|string| string.as_bytes().len() as u64).sum())?;
        let column_type = self.column_type;
        let mut text = String::new();
        self.visit_rows(&strings, visitor, |string, visitor| {
            visitor.visit(column_type.value_of_bytes(string.as_bytes(), &mut text))
        })
    }

    /// The values of the rows that are not null.
    fn decode<T: DataType>(&mut self, decoder: &mut ColumnReaderImpl<T>) -> Result<Vec<T::T>> {
        let mut values = Vec::new();
        let read = decoder.read_records(self.rows, Some(&mut self.levels), None, &mut values);
        let (rows, ..) = read.map_err(|error| failure(self.table.path, error))?;
        if rows != self.rows {
            return Err(damaged(self.table.path, "a page has too few rows"));
        }
        Ok(values)
    }

    /// Gives `visitor` the nulls, and the `values` through `visit`. It stops at the row of any fault.
    #[inline]
    fn visit_rows<T, V: Visitor>(
        &mut self,
        values: &[T],
        visitor: &mut V,
        mut visit: impl FnMut(&T, &mut V) -> Parsed,
    ) -> Parsed {
        let has_nulls = values.len() < self.rows;
        let mut values = values.iter();
        for row in 0..self.rows {
            let is_null = has_nulls && self.levels.get(row) != Some(&self.level_of_value);
            match if is_null { None } else { values.next() } {
                Some(value) => visit(value, visitor)?,
                None => visitor.visit(Value::Missing)?,
            }
            *self.next_row += 1;
        }
        Ok(())
    }
}

/// The pages that a decoder has been fed.
struct FedPages(Receiver<Page>);

impl Iterator for FedPages {
    type Item = Result<Page, ParquetError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.try_recv().ok().map(Ok)
    }
}

/// A decoder looks ahead only in columns of lists, and skips only when it is told to.
impl PageReader for FedPages {
    fn get_next_page(&mut self) -> Result<Option<Page>, ParquetError> {
        self.next().transpose()
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>, ParquetError> {
        Err(ParquetError::NYI("looking ahead".into()))
    }

    fn skip_next_page(&mut self) -> Result<(), ParquetError> {
        Err(ParquetError::NYI("skipping".into()))
    }
}
