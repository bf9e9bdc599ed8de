//! An open Parquet file: its footer, and its bytes as the `parquet` crate takes them.

use std::fmt::Display;
use std::io::{self, BufReader};
use std::path::Path;

use bytes::Bytes;
use parquet::errors::ParquetError;
use parquet::file::metadata::{
    ParquetMetaData, ParquetMetaDataOptions, ParquetMetaDataReader, ParquetStatisticsPolicy,
};
use parquet::file::reader::{ChunkReader, Length};
use parquet::schema::types::ColumnDescPtr;

use super::footer::{self, MAX_DEPTH};
use crate::error::{Error, Result};
use crate::io::containers::catch;
use crate::io::containers::expansion::Expansion;
use crate::io::containers::kind::PARQUET_MAGIC;
use crate::io::containers::source::{Source, SourceReader};
use crate::io::fault::quoted;
use crate::job::{Held, Job};
use crate::memory;

pub const TASK: &str = "reading the Parquet file";
/// The footer's length, and the magic bytes again.
const TAIL_BYTES: usize = size_of::<u32>() + PARQUET_MAGIC.len();
/// A parsed footer keeps about 420 bytes for a column of a row group, which takes 25 or more in the file.
const KEPT_PER_FOOTER_BYTE: u64 = 20;
/// The crate reserves an element of a list for each byte that may follow, before it finds them false.
const RESERVED_PER_FOOTER_BYTE: u64 = 128;
/// A row counts towards the limit on expansion as the shortest line of an edge list does.
const BYTES_PER_ROW: u64 = "0 1\n".len() as u64;

pub(crate) struct ParquetTable<'a> {
    pub job: &'a Job<'a>,
    pub path: &'a Path,
    pub source: Source<'a>,
    pub metadata: ParquetMetaData,
    pub rows: u64,
    pub expansion: Expansion<'a>,
    _held: Held<'a>,
}

impl<'a> ParquetTable<'a> {
    pub fn open(job: &'a Job<'a>, path: &'a Path, source: Source<'a>) -> Result<Self> {
        let mut held = job.holding(0);
        let footer = read_footer(path, source, &mut held)?;
        let Some(path_bytes) = footer::path_bytes(&footer) else {
            let cause = format!("its schema is not valid, or is nested over {MAX_DEPTH} deep");
            return Err(damaged(path, cause));
        };
        let footer_bytes = footer.len() as u64;
        held.resize(TASK, path_bytes.saturating_add(KEPT_PER_FOOTER_BYTE * footer_bytes))?;
        memory::check_headroom(
            (path_bytes + RESERVED_PER_FOOTER_BYTE * footer_bytes) as usize + memory::HEADROOM,
        )?;
        let options = ParquetMetaDataOptions::new()
            .with_column_stats_policy(ParquetStatisticsPolicy::SkipAll)
            .with_size_stats_policy(ParquetStatisticsPolicy::SkipAll);
        let metadata = catch::as_damage(path, || {
            ParquetMetaDataReader::decode_metadata_with_options(&footer, Some(&options))
                .map_err(|error| failure(path, error))
        })?;

        let mut group_rows =
            metadata.row_groups().iter().map(|group| u64::try_from(group.num_rows()));
        let rows = group_rows.try_fold(0, |total: u64, rows| total.checked_add(rows.ok()?));
        let declared = u64::try_from(metadata.file_metadata().num_rows()).ok();
        let Some(rows) = rows.filter(|&rows| Some(rows) == declared) else {
            return Err(damaged(path, "its row groups do not add up to its rows"));
        };
        let expansion = Expansion::new(path, source.len());
        expansion.check(rows.saturating_mul(BYTES_PER_ROW))?;
        Ok(ParquetTable { job, path, source, metadata, rows, expansion, _held: held })
    }

    /// Each field of a nested column is a column here.
    pub fn columns(&self) -> &[ColumnDescPtr] {
        self.metadata.file_metadata().schema_descr().columns()
    }

    /// A field of a nested column is `parent.field`.
    pub fn title(&self, column: usize) -> String {
        self.columns()[column].path().string()
    }

    pub fn rows_of(&self, group: usize) -> u64 {
        self.metadata.row_group(group).num_rows() as u64
    }
}

fn read_footer(path: &Path, source: Source, held: &mut Held) -> Result<Vec<u8>> {
    let cut_short =
        || Error::corrupt(path, "the Parquet file is cut short: it does not end with a footer");
    let tail_start = source.len().checked_sub(TAIL_BYTES as u64).ok_or_else(cut_short)?;
    let mut tail = [0; TAIL_BYTES];
    source.read_exact_at(&mut tail, tail_start).map_err(Error::io(path))?;
    let length =
        tail.strip_suffix(PARQUET_MAGIC).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
    let length = u64::from(u32::from_le_bytes(*length));
    let start = tail_start
        .checked_sub(length)
        .ok_or_else(|| damaged(path, "its footer is longer than itself"))?;
    held.resize(TASK, length)?;
    let mut footer = memory::zeroed(length as usize)?;
    source.read_exact_at(&mut footer, start).map_err(Error::io(path))?;
    Ok(footer)
}

pub fn damaged(path: &Path, cause: impl Display) -> Error {
    Error::corrupt(path, format!("the Parquet file is damaged: {cause}"))
}

pub fn failure(path: &Path, error: ParquetError) -> Error {
    own_error(&error).unwrap_or_else(|| damaged(path, quoted(error.to_string())))
}

/// An error of ours that has passed through the crate, within an `io::Error`.
pub fn own_error(error: &ParquetError) -> Option<Error> {
    let ParquetError::External(error) = error else { return None };
    error.downcast_ref::<io::Error>()?.get_ref()?.downcast_ref().cloned()
}

impl Length for &ParquetTable<'_> {
    fn len(&self) -> u64 {
        self.source.len()
    }
}

impl<'a> ChunkReader for &'a ParquetTable<'a> {
    type T = BufReader<SourceReader<'a>>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        Ok(self.source.reader_at(start))
    }

    /// A page. `Chunk` has checked that its column lies within the file.
    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes, ParquetError> {
        self.job.budget(TASK, length as u64, 0).map_err(io::Error::other)?;
        let mut bytes = memory::zeroed(length).map_err(io::Error::other)?;
        let read = self.source.read_exact_at(&mut bytes, start);
        read.map_err(Error::io(self.path)).map_err(io::Error::other)?;
        Ok(bytes.into())
    }
}
