//! Where the rows of a table go.
//!
//! A destination passes three stages. As a `Sink` it is what the caller gave. `reserve` makes it a
//! `Target` before the work starts, so that a short slice costs no time. `start` makes that a
//! `Receiver` when the rows are ready, so that no refusal comes after a header.

use std::fmt;
use std::mem::MaybeUninit;
use std::path::Path;

use super::by_column;
use super::number::Number;
use super::options::{Options, note_ignored};
use super::output::Output;
use super::table::Table;
use super::uninit;
use crate::error::{Error, Result};
use crate::io::clash::{self, Sources};
use crate::io::table::{Columns, Layout, TableWriter};
use crate::job::{Job, pieces};
use crate::memory;

/// A batch grows with the threads, up to this many. Beyond them, writing is what takes the time.
const MOST_THREADS_PER_BATCH: usize = 16;
/// Cells of a table that is already whole, passed on at a time: a few megabytes with their text.
pub(super) const CELLS_PER_PUSH: usize = 1 << 18;

type Lender<'a, T> = Box<dyn FnOnce(usize) -> Result<&'a mut [T]> + 'a>;
type RowsCallback<'a, T> = Box<dyn FnMut(usize, &[T]) -> Result<()> + 'a>;

/// Where a job puts its table. Jobs take anything that converts into one:
///
/// | given | gets |
/// |---|---|
/// | `&mut Table<T>` | the whole table, which counts against the memory budget |
/// | `&mut [T]` | the rows one after the other, or [the columns](Options::column_major), from its start; too short a slice is refused before any work |
/// | [`Output`] | a file, a batch of rows at a time |
/// | [`Destination::stream`] | a batch of rows at a time |
///
/// After a failure, a file is as it was, and what a table or a slice holds means nothing. A file that
/// one of the job's inputs was read from is refused.
///
/// ```
/// use deepgraphlet::{Context, Counted, Destination, Graph, Options};
///
/// let context = Context::new();
/// let graph = Graph::from_edges(&context, 3, &[0, 1, 2], &[1, 2, 0])?;
/// let mut triangles = 0;
/// let add = Destination::stream(|_first_row, cells: &[u64]| {
///     triangles += cells.chunks(2).map(|row| row[1]).sum::<u64>();
///     Ok(())
/// });
/// deepgraphlet::count(&context, &graph, Counted::Graphlets, Options::new().order(3)?, add)?;
/// assert_eq!(triangles, 3);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub struct Destination<'a, T> {
    pub(super) values: Sink<'a, T>,
    pub(super) errors: Option<Sink<'a, T>>,
}

impl<'a, T: Number> Destination<'a, T> {
    /// Calls `take` with the number of the first row and some thousands of whole rows, in order and
    /// on the calling thread. The table is never held whole. An error from `take` ends the job.
    pub fn stream(take: impl FnMut(usize, &[T]) -> Result<()> + 'a) -> Self {
        Destination::new(Sink::Stream(Box::new(take)))
    }

    /// Asks `lend` for a slice once the number of cells is known, before any work.
    pub fn lent_by(lend: impl FnOnce(usize) -> Result<&'a mut [T]> + 'a) -> Self {
        Destination::new(Sink::Lent(Box::new(lend)))
    }

    /// As [`lent_by`](Destination::lent_by), for memory that may be uninitialised. A job that
    /// succeeds has written every cell of its table.
    pub fn lent_uninit_by(
        lend: impl FnOnce(usize) -> Result<&'a mut [MaybeUninit<T>]> + 'a,
    ) -> Self {
        Destination::new(Sink::LentUninit(Box::new(lend)))
    }

    /// Also puts an estimate's standard errors in `errors`, in the same shape. Other jobs refuse it.
    pub fn with_errors(self, errors: impl Into<Destination<'a, T>>) -> Self {
        Destination { errors: Some(errors.into().values), ..self }
    }

    fn new(values: Sink<'a, T>) -> Self {
        Destination { values, errors: None }
    }

    /// Follows the option `column_major`.
    pub(super) fn laid_out(self, job: &Job, options: &Options) -> Self {
        let lay_out = |sink: Sink<'a, T>| match sink {
            _ if !options.column_major => sink,
            Sink::Lent(_) | Sink::LentUninit(_) => Sink::ByColumn(Box::new(sink)),
            _ => {
                note_ignored(job, "column_major", "a destination that takes rows");
                sink
            }
        };
        Destination { values: lay_out(self.values), errors: self.errors.map(lay_out) }
    }

    /// Its files, as `clash::check` takes them.
    pub(super) fn files(&self) -> Vec<&Path> {
        let sinks = [&self.values].into_iter().chain(&self.errors);
        let outputs = sinks.filter_map(|sink| match sink {
            Sink::File(file) => Some(file.output.location()),
            _ => None,
        });
        outputs.collect()
    }

    /// Refuses a file that one of the job's inputs was read from.
    pub(super) fn apart_from(self, inputs: &[&Sources]) -> Result<Self> {
        clash::check(inputs, &self.files())?;
        Ok(self)
    }

    /// For a job that has no standard errors. Memory that may be uninitialised is zeroed.
    pub(super) fn reserve(
        self,
        job: &Job,
        rows: usize,
        columns: &Columns,
    ) -> Result<Target<'a, T>> {
        match self.reserve_as_it_is(job, rows, columns)? {
            Target::Uninit(cells) => uninit::zeroed(job, cells).map(Target::Memory),
            target => Ok(target),
        }
    }

    /// As `reserve`, for a job that fills a `Target::Uninit` in place.
    pub(super) fn reserve_as_it_is(
        self,
        job: &Job,
        rows: usize,
        columns: &Columns,
    ) -> Result<Target<'a, T>> {
        if self.errors.is_some() {
            return Err(Error::argument("only an estimate has standard errors"));
        }
        self.values.reserve(job, rows, columns)
    }
}

impl<'a, T: Number> From<&'a mut Table<T>> for Destination<'a, T> {
    fn from(table: &'a mut Table<T>) -> Self {
        Destination::new(Sink::Table(table))
    }
}

impl<'a, T: Number> From<&'a mut [T]> for Destination<'a, T> {
    fn from(slice: &'a mut [T]) -> Self {
        Destination::lent_by(move |_| Ok(slice))
    }
}

impl<T: Number> From<Output> for Destination<'_, T> {
    fn from(output: Output) -> Self {
        Destination::new(Sink::File(output))
    }
}

impl<T> fmt::Debug for Destination<'_, T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Destination").finish_non_exhaustive()
    }
}

pub(super) enum Sink<'a, T> {
    Table(&'a mut Table<T>),
    Lent(Lender<'a, T>),
    LentUninit(Lender<'a, MaybeUninit<T>>),
    /// One of those two, in column-major order. It takes its rows as a stream does.
    ByColumn(Box<Sink<'a, T>>),
    Stream(RowsCallback<'a, T>),
    File(Output),
}

impl<'a, T: Number> Sink<'a, T> {
    pub fn reserve(self, job: &Job, rows: usize, columns: &Columns) -> Result<Target<'a, T>> {
        let cells = rows.saturating_mul(columns.count());
        Ok(match self {
            Sink::Table(table) => Target::Memory(table.reshape(job, rows, columns)?),
            Sink::Lent(lend) => Target::Memory(borrow(lend, cells)?),
            Sink::LentUninit(lend) => Target::Uninit(borrow(lend, cells)?),
            Sink::ByColumn(lent) => match lent.reserve(job, rows, columns)? {
                // A single row or column is the same in both orders.
                target if rows.min(columns.count()) <= 1 => target,
                Target::Memory(cells) => Target::Stream(Box::new(move |first_row, batch| {
                    by_column::place(batch, first_row, rows, cells, |value| value);
                    Ok(())
                })),
                Target::Uninit(cells) => Target::Stream(Box::new(move |first_row, batch| {
                    by_column::place(batch, first_row, rows, cells, MaybeUninit::new);
                    Ok(())
                })),
                target => target,
            },
            Sink::Stream(take) => Target::Stream(take),
            Sink::File(output) => {
                output.reserve_table(job, rows, columns)?;
                Target::File(output)
            }
        })
    }
}

fn borrow<'a, T>(lend: Lender<'a, T>, needed: usize) -> Result<&'a mut [T]> {
    let slice = lend(needed)?;
    if slice.len() < needed {
        return Err(Error::short_buffer("destination", slice.len() as u64, needed as u64));
    }
    Ok(&mut slice[..needed])
}

/// What one thread adds to a batch.
#[derive(Clone, Copy)]
pub(super) struct BatchShare {
    rows: usize,
    /// With their text.
    bytes: u64,
}

pub(super) enum Target<'a, T> {
    /// Exactly the table's cells.
    Memory(&'a mut [T]),
    /// The same, in memory that may be uninitialised.
    Uninit(&'a mut [MaybeUninit<T>]),
    Stream(RowsCallback<'a, T>),
    File(Output),
}

impl<'a, T: Number> Target<'a, T> {
    pub fn start<'b>(self, layout: &'b Layout<'b>) -> Result<Receiver<'b, T>>
    where
        'a: 'b,
    {
        if layout.columns.count() == 0 && !matches!(self, Target::Memory(_)) {
            return Err(Error::argument(
                "the table has no columns, so there are no rows to pass on",
            ));
        }
        Ok(match self {
            Target::Memory(rest) => Receiver::Memory { rest },
            Target::Uninit(rest) => Receiver::Uninit { rest },
            Target::Stream(take) => {
                Receiver::Stream { take, next_row: 0, columns: layout.columns.count() }
            }
            Target::File(output) => Receiver::File(output.start_table::<T>(layout)?),
        })
    }

    /// Sets aside the memory of one thread's share of a batch, before the work that comes first.
    pub fn hold_share(&self, job: &Job, rows: usize, columns: &Columns) -> BatchShare {
        let cells = rows * columns.count();
        let bytes = (size_of::<T>() * cells) as u64;
        match self {
            Target::Memory(_) | Target::Uninit(_) => {}
            Target::Stream(_) => job.hold(bytes),
            Target::File(_) => job.hold(bytes + TableWriter::memory(cells)),
        }
        BatchShare { rows: rows.max(1), bytes: bytes + TableWriter::memory(cells) }
    }

    /// Takes all rows from `fill`, which fills whole rows from a first row on: in place if the target
    /// is memory, and otherwise in batches. These have a share for each thread, as far as the budget
    /// allows beside the `held` bytes that `fill` works from.
    pub fn fill<'b>(
        self,
        job: &Job,
        layout: &'b Layout<'b>,
        share: BatchShare,
        held: u64,
        mut fill: impl FnMut(usize, &mut [T]) -> Result<()>,
    ) -> Result<()>
    where
        'a: 'b,
    {
        if let Target::Memory(cells) = self {
            return fill(0, cells);
        }
        job.budget("writing the table", held, 0)?;
        let mut receiver = self.start(layout)?;
        let mut shares = 1;
        // A small table need not ask how many threads there are.
        if layout.rows > share.rows {
            let affordable = 1 + (job.spare(held) / share.bytes) as usize;
            shares = affordable.min(job.threads()).min(MOST_THREADS_PER_BATCH);
        }
        let mut batch = Vec::new();
        for rows in pieces(layout.rows, share.rows * shares) {
            let cells = memory::scratch(&mut batch, rows.len() * layout.columns.count())?;
            fill(rows.start, cells)?;
            receiver.push(job, cells)?;
        }
        receiver.finish()
    }

    /// Takes a table that is already whole.
    pub fn copy_from<'b>(self, job: &Job, layout: &'b Layout<'b>, cells: &[T]) -> Result<()>
    where
        'a: 'b,
    {
        let text_bytes = TableWriter::memory(cells.len());
        job.budget("writing the table", size_of_val(cells) as u64 + text_bytes, 0)?;
        let mut receiver = self.start(layout)?;
        for rows in cells.chunks(CELLS_PER_PUSH.next_multiple_of(layout.columns.count().max(1))) {
            receiver.push(job, rows)?;
        }
        receiver.finish()
    }
}

pub(super) enum Receiver<'a, T> {
    Memory { rest: &'a mut [T] },
    Uninit { rest: &'a mut [MaybeUninit<T>] },
    Stream { take: RowsCallback<'a, T>, next_row: usize, columns: usize },
    File(TableWriter<'a>),
}

impl<T: Number> Receiver<'_, T> {
    /// Takes the next whole rows.
    pub fn push(&mut self, job: &Job, cells: &[T]) -> Result<()> {
        match self {
            Receiver::Memory { rest } => {
                let slots =
                    rest.split_off_mut(..cells.len()).expect("the table has room for its rows");
                slots.copy_from_slice(cells);
            }
            Receiver::Uninit { rest } => {
                let slots =
                    rest.split_off_mut(..cells.len()).expect("the table has room for its rows");
                slots.write_copy_of_slice(cells);
            }
            Receiver::Stream { take, next_row, columns } => {
                take(*next_row, cells)?;
                *next_row += cells.len() / *columns;
            }
            Receiver::File(writer) => writer.append(job, cells)?,
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        match self {
            Receiver::File(writer) => writer.finish(),
            Receiver::Memory { .. } | Receiver::Uninit { .. } | Receiver::Stream { .. } => Ok(()),
        }
    }
}
