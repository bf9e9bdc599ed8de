//! Reading back a table of graphlets or orbits by node.

use std::io::{self, Read};
use std::path::Path;

use csv::StringRecord;

use super::layout::{RowFormat, TableFormat};
use super::stored::{StoredTable, TASK, find_columns, not_a_count};
use crate::error::{Error, Result};
use crate::io::containers::numpy::Array;
use crate::io::containers::source::Source;
use crate::io::interner::Interner;
use crate::io::{blocks, fields};
use crate::job::Job;
use crate::memory;

/// Enough of the header to tell its separator.
const HEADER_SAMPLE_BYTES: u64 = 4096;
/// The CSV reader cannot fail cleanly. For each byte of a row it may hold the byte, a trimmed copy,
/// and the end of a cell in each, in vectors that double.
const BYTES_PER_ROW_BYTE: u64 = 36;
/// A row may always be so long. That is also more than the CSV reader reads ahead.
const ORDINARY_ROW_BYTES: u64 = 64 << 10;

/// Adds the rows' names to `names`. The job holds the rest of the table.
pub fn read(job: &Job, path: &Path, names: &mut Interner) -> Result<StoredTable> {
    match TableFormat::of(path)? {
        TableFormat::Rows(RowFormat::Npy) => {
            let _names = job.holding(names.bytes());
            read_npy(job, path)
        }
        TableFormat::Rows(format) => read_text(job, path, format, names),
        #[cfg(feature = "parquet-xlsx")]
        TableFormat::Parquet => super::read_parquet::read(job, path, names),
    }
}

fn read_npy(job: &Job, path: &Path) -> Result<StoredTable> {
    let mut bytes = Vec::new();
    job.read_to_end(TASK, job.context.trust.open(path)?, &mut bytes)?.map_err(Error::io(path))?;
    let array = Array::open(path, Source::Memory(&bytes))?;
    let Some([_, columns]) =
        array.matrix_shape().filter(|_| !array.header.is_fortran_order && !array.header.is_text())
    else {
        return Err(array.refusal("this is not a row-major .npy matrix of numbers"));
    };
    job.take(TASK, size_of::<f64>() as u64 * array.len)?;
    let mut cells = memory::zeroed(array.len as usize)?;
    let mut stored = array.cells();
    for cell in &mut cells {
        *cell = stored.read()?.number().unwrap_or(f64::NAN);
    }
    job.release(bytes.len() as u64);
    Ok(StoredTable { names: None, columns: columns as usize, cells })
}

/// Text whose rows are checked against the budget while they grow long.
struct RowsWithinBudget<'a, R> {
    job: &'a Job<'a>,
    text: R,
    /// Since the last row ended.
    row_bytes: u64,
}

impl<R: Read> Read for RowsWithinBudget<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.row_bytes > ORDINARY_ROW_BYTES {
            let bytes = BYTES_PER_ROW_BYTE * self.row_bytes;
            self.job.budget(TASK, bytes, 0).map_err(io::Error::other)?;
            memory::check_headroom(bytes as usize).map_err(io::Error::other)?;
        }
        self.text.read(buffer).inspect(|&count| self.row_bytes += count as u64)
    }
}

fn failure(path: &Path, error: csv::Error) -> Error {
    let cause = error.to_string();
    let line = line_of(error.position());
    match error.into_kind() {
        csv::ErrorKind::Io(source) => source.downcast().unwrap_or_else(Error::io(path)),
        _ => Error::parse(path, line, cause),
    }
}

fn line_of(position: Option<&csv::Position>) -> u64 {
    position.map_or(1, csv::Position::line)
}

fn read_text(
    job: &Job,
    path: &Path,
    format: RowFormat,
    names: &mut Interner,
) -> Result<StoredTable> {
    let mut text = blocks::open(job.context.trust, path)?;
    let mut start = Vec::new();
    text.by_ref().take(HEADER_SAMPLE_BYTES).read_to_end(&mut start).map_err(Error::io(path))?;
    let top = String::from_utf8_lossy(&start);
    let separator = fields::separator(&Vec::from_iter(top.lines().next()));
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .flexible(true)
        .from_reader(RowsWithinBudget { job, text: start.chain(text), row_bytes: 0 });

    let mut header = reader.headers().map_err(|error| failure(path, error))?.clone();
    header.trim();
    let titles = memory::collect((0..header.len()).map(|column| &header[column]))?;
    let (name_column, number_columns) =
        find_columns(&titles).map_err(|cause| Error::parse(path, 1, cause))?;

    let mut places = Vec::new();
    let mut cells = Vec::new();
    let mut record = StringRecord::new();
    let row_bytes = size_of::<u32>() + size_of::<f64>() * number_columns.len();
    while reader.read_record(&mut record).map_err(|error| failure(path, error))? {
        reader.get_mut().row_bytes = 0;
        let malformed = |cause: String| Error::parse(path, line_of(record.position()), cause);
        if record.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        if record.len() != header.len() {
            let cause =
                format!("the row has {} cells, but the header has {}", record.len(), header.len());
            return Err(malformed(cause));
        }
        let name = &record[name_column];
        let name = if had_quotes(&record, reader.position()) { name } else { name.trim() };
        let is_csv = format == RowFormat::Csv || separator == b',';
        let name = if is_csv { fields::without_guard(name) } else { name };
        job.check()?;
        job.hold(row_bytes as u64);
        job.budget(TASK, names.bytes(), 0)?;
        memory::reserve(&mut places, 1)?;
        memory::reserve(&mut cells, number_columns.len())?;
        places.push(names.intern(name)?);
        for &column in &number_columns {
            let cell = record[column].trim();
            match cell.parse() {
                Ok(value) if (0.0..f64::INFINITY).contains(&value) => cells.push(value),
                _ => return Err(malformed(not_a_count(cell))),
            }
        }
    }
    Ok(StoredTable { names: Some(places), columns: number_columns.len(), cells })
}

/// Spaces within quotes are part of a name. The CSV reader does not say which cells had quotes, but
/// a row that had any took more bytes than its cells, its separators and a line end do.
fn had_quotes(record: &StringRecord, end: &csv::Position) -> bool {
    let start = record.position().map_or(0, csv::Position::byte);
    let separators = record.len() - 1;
    let bytes_without_quotes = record.as_slice().len() + separators + "\r\n".len();
    end.byte() - start > bytes_without_quotes as u64
}
