//! The edges of a Parquet table.
//!
//! Each column of a row group is a task. Several small row groups are read at once, each whole; a
//! large one is read alone, a batch of rows at a time. The batches are then joined in order.

use parquet::basic::Type;

use super::chunk::Chunk;
use super::columns;
use super::table::{ParquetTable, TASK};
use crate::error::Result;
use crate::graph::Spool;
use crate::io::collector::EdgeCollector;
use crate::io::containers::ends::{self, Ends};
use crate::io::containers::input::Input;
use crate::io::containers::source::Source;
use crate::io::listing::Listing;
use crate::job::Held;

/// The size of pyarrow's row groups. Those of Polars and DuckDB are smaller.
const MOST_ROWS_PER_BATCH: u64 = 1 << 20;
/// A batch grows by this much between two looks at the budget. It is also the smallest.
const ROWS_PER_CHECK: u64 = 1 << 13;
/// Batches of strings are smaller, as a string may be long. Looking them up is what takes the time.
const MOST_STRINGS_PER_BATCH: u64 = 1 << 16;
/// What a row may take in a batch: two ids of 64 bits as text, or two long strings.
const BYTES_PER_ROW_OF_NUMBERS: u64 = 64;
const BYTES_PER_ROW_OF_STRINGS: u64 = 1024;

/// Adds the table's edges to the empty `edges`.
pub fn read_edges(input: Input, source: Source, edges: Spool) -> Result<Listing> {
    let job = input.job;
    let table = ParquetTable::open(job, input.path, source)?;
    let (columns, notes) = columns::choose(input, &table)?;
    let mut collector = ends::start(job, table.rows, edges)?;
    let is_string = |&column: &usize| table.columns()[column].physical_type() == Type::BYTE_ARRAY;
    let (most_rows, bytes_per_row) = match columns.iter().any(is_string) {
        true => (MOST_STRINGS_PER_BATCH, BYTES_PER_ROW_OF_STRINGS),
        false => (MOST_ROWS_PER_BATCH, BYTES_PER_ROW_OF_NUMBERS),
    };
    let groups = table.metadata.num_row_groups();
    let mut next_group = 0;
    let mut next_row = 0;
    while next_group < groups {
        let affordable_rows = job.spare(collector.bytes()) / bytes_per_row;
        let rows_per_batch = affordable_rows.clamp(ROWS_PER_CHECK, most_rows);
        let most_groups =
            job.threads().div_ceil(columns.len()).min((affordable_rows / rows_per_batch) as usize);
        let is_small = |&group: &usize| table.rows_of(group) <= rows_per_batch;
        let small_groups = (next_group..groups).take(most_groups).take_while(is_small).count();

        let mut tasks = Vec::new();
        for _ in 0..small_groups.max(1) {
            for column in columns {
                let chunk = Chunk::open(&table, next_group, column, next_row)?;
                tasks.push(ColumnTask { chunk, batch: Ends::default(), held: job.holding(0) });
            }
            next_row += table.rows_of(next_group);
            next_group += 1;
        }
        run_to_end(&table, &mut tasks, rows_per_batch, &mut collector)?;
    }
    drop(table);
    ends::finish(input, collector, notes)
}

struct ColumnTask<'a> {
    chunk: Chunk<'a>,
    batch: Ends,
    held: Held<'a>,
}

impl ColumnTask<'_> {
    fn fill(&mut self, rows: u64) -> Result<()> {
        // Tasks lie side by side and would share cache lines, so the batch grows in a local.
        let mut batch = std::mem::take(&mut self.batch);
        for _ in 0..rows.min(self.chunk.rows_left()).div_ceil(ROWS_PER_CHECK) {
            self.chunk.read(ROWS_PER_CHECK, &mut batch)?;
            self.held.resize(TASK, batch.bytes())?;
        }
        self.batch = batch;
        Ok(())
    }
}

/// `tasks` has each group's sources and then its targets.
fn run_to_end(
    table: &ParquetTable,
    tasks: &mut [ColumnTask],
    rows_per_batch: u64,
    collector: &mut EdgeCollector,
) -> Result<()> {
    let job = table.job;
    while tasks.iter().any(|task| task.chunk.rows_left() > 0) {
        let held = job.holding(collector.bytes());
        // A small table is not worth a thread.
        let workers = if table.rows > ROWS_PER_CHECK { tasks.len() } else { 1 };
        job.fold(workers, tasks.iter_mut(), || Ok(()), |(), task| task.fill(rows_per_batch))?;
        drop(held);
        for [sources, targets] in tasks.as_chunks_mut().0 {
            ends::join(job, &mut sources.batch, &mut targets.batch, collector)?;
        }
    }
    Ok(())
}
