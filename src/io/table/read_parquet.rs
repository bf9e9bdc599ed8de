//! Reading back a Parquet table of graphlets or orbits by node.

use std::path::Path;

use super::stored::{StoredTable, TASK, find_columns, not_a_count};
use crate::error::{Error, Result};
use crate::io::containers::parquet::{ParquetTable, scan};
use crate::io::containers::source::Source;
use crate::io::fault::fault;
use crate::io::interner::Interner;
use crate::job::Job;
use crate::memory;

/// Adds the rows' names to `names`. The job holds the rest of the table.
pub fn read(job: &Job, path: &Path, names: &mut Interner) -> Result<StoredTable> {
    let file = job.context.trust.open(path)?;
    let source = Source::of_file(&file)
        .ok_or_else(|| Error::corrupt(path, "a Parquet table must be a file, not a pipe"))?;
    let table = ParquetTable::open(job, path, source)?;
    let titles = Vec::from_iter((0..table.columns().len()).map(|column| table.title(column)));
    let (name_column, number_columns) =
        find_columns(&titles).map_err(|cause| Error::corrupt(path, cause))?;

    let mut places = Vec::new();
    scan(&table, name_column, table.rows, |value| {
        job.take(TASK, size_of::<u32>() as u64)?;
        job.budget(TASK, names.bytes(), 0)?;
        memory::reserve(&mut places, 1)?;
        places.push(names.intern(value.name(&mut itoa::Buffer::new()).or_else(fault)?)?);
        Ok(())
    })?;

    let columns = number_columns.len();
    let cell_count = places.len().saturating_mul(columns);
    let cell_bytes = cell_count.saturating_mul(size_of::<f64>()) as u64;
    // As text, each cell would take a digit and a separator.
    table.expansion.check(2 * cell_count as u64)?;
    job.take(TASK, cell_bytes)?;
    let _names = job.holding(names.bytes());
    let mut cells = memory::zeroed(cell_count)?;
    for (place, column) in number_columns.into_iter().enumerate() {
        let mut next_cell = place;
        scan(&table, column, table.rows, |value| {
            let number = value.number().filter(|number| (0.0..f64::INFINITY).contains(number));
            cells[next_cell] = number.map_or_else(|| fault(not_a_count(&value.to_string())), Ok)?;
            next_cell += columns;
            Ok(())
        })?;
    }
    Ok(StoredTable { names: Some(places), columns, cells })
}
