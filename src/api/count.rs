//! Exact counts: of a graph, by ranges of rows, and of many small graphs.

use std::fmt;
use std::mem::MaybeUninit;

use super::count_rows::{CountRows, ROWS_PER_THREAD, WIDE_ROWS_PER_THREAD, WantedRows, columns};
use super::destination::{Destination, Sink, Target};
use super::graph::Graph;
use super::number::Integer;
use super::options::Options;
use super::summary::Summary;
use super::table::Table;
use super::uninit;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::exact::{CountOptions, CountTable, Counted, DirectedTable, GraphBatch};
use crate::graph::GraphArrays;
use crate::graphlets::{NODE_ORBITS, order_six};
use crate::job::Job;
use crate::substructure::OrderSix;

/// Counts graphlets or orbits exactly, in a graph of under 2³¹ edges.
///
/// It uses the options marked "Counting". The time grows with the wedges and the 4-cliques, and at order 5
/// with the paths of three edges. For [some nodes](Options::count_nodes) or [pairs](Options::pairs) it follows
/// their neighbourhoods, in a graph of any size. Order 6 takes far longer, and says
/// [how long](crate::NoticeKind::Forecast) before it starts. For a file, ask for `u128`, which holds every count.
///
/// ```
/// use deepgraphlet::{Context, Counted, Graph, Options};
///
/// let context = Context::new();
/// let graph = Graph::read(&context, "examples/karate.txt", &Options::new())?;
/// let mut totals = [0u64; 2];
/// deepgraphlet::count(&context, &graph, Counted::Totals, Options::new().order(3)?, &mut totals[..])?;
/// assert_eq!(totals, [393, 45]); // Paths of three nodes, and triangles.
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub fn count<'a, T: Integer>(
    context: &Context,
    graph: &Graph,
    of: Counted,
    options: &Options,
    destination: impl Into<Destination<'a, T>>,
) -> Result<Summary> {
    let job = Job::new(context);
    let destination = destination.into().laid_out(&job, options);
    let destination = destination.apart_from(&[&graph.sources, &options.sources])?;
    let graph = &graph.graph;
    let wanted = WantedRows::of(&job, graph, of, options, &["column_major"])?;
    let columns = columns(wanted.options);
    let target = destination.reserve_as_it_is(&job, wanted.count, &columns)?;
    let per_thread =
        if wanted.options.columns() > NODE_ORBITS { WIDE_ROWS_PER_THREAD } else { ROWS_PER_THREAD };
    let share = target.hold_share(&job, wanted.count.min(per_thread), &columns);
    let counted = wanted.options;
    wanted.prepare(&job, graph)?.deliver(&job, target, share)?;
    Ok(summary(&job, counted))
}

/// [`count`] for many small graphs, which are spread over the threads. Their tables follow each other
/// in the destination, which must be a slice or a [`Table`](crate::Table).
///
/// For [`Counted::EdgeOrbits`] each given edge has a row, so a loop or a repeated edge is an error.
///
/// ```
/// use deepgraphlet::{Context, Counted, GraphArrays, Options};
///
/// // A triangle, and a path.
/// let graphs = GraphArrays::new(&[3, 3], &[3, 2], &[0, 1, 2, 0, 1], &[1, 2, 0, 1, 2])?;
/// let mut totals = [0u64; 4];
/// let context = Context::new();
/// deepgraphlet::count_batch(&context, graphs, Counted::Totals, Options::new().order(3)?, &mut totals[..])?;
/// assert_eq!(totals, [0, 1, 1, 0]);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub fn count_batch<'a, T: Integer>(
    context: &Context,
    graphs: GraphArrays,
    of: Counted,
    options: &Options,
    destination: impl Into<Destination<'a, T>>,
) -> Result<Summary> {
    let job = Job::new(context);
    options.check_count(of)?;
    options.note_unused(&job, "counting a batch", &["order", "induced", "column_major"]);
    let destination = destination.into().laid_out(&job, options);
    let is_by_column = matches!(destination.values, Sink::ByColumn(_));
    let options = options.for_counting(of);
    let batch = GraphBatch { graphs };
    let rows = batch.cells(options).div_ceil(options.columns());
    match destination.reserve_as_it_is(&job, rows, &columns(options))? {
        Target::Memory(cells) => fill_batch(&job, &batch, options, cells, T::from_count)?,
        Target::Uninit(cells) => fill_batch(&job, &batch, options, cells, uninit::from_count)?,
        Target::Stream(mut place_by_column) if is_by_column => {
            let mut by_row = Table::new();
            let cells = by_row.reshape(&job, rows, &columns(options))?;
            fill_batch(&job, &batch, options, cells, T::from_count)?;
            place_by_column(0, cells)?;
        }
        Target::Stream(_) | Target::File(_) => {
            let cause = "a batch is counted into memory, not into a file or a stream";
            return Err(Error::argument(cause));
        }
    }
    Ok(summary(&job, options))
}

fn fill_batch<T: Send>(
    job: &Job,
    batch: &GraphBatch,
    options: CountOptions,
    cells: &mut [T],
    convert: impl Fn(u128) -> Option<T> + Sync,
) -> Result<()> {
    let graphlets = (options.order == order_six::ORDER).then(|| OrderSix::new(job)).transpose()?;
    let of_order_six =
        graphlets.as_ref().map(|graphlets| graphlets.counter(options)).transpose()?;
    batch.count(job, options, cells, &|job, graph, cells| match &of_order_six {
        Some(counter) => counter.table(job, graph, drop)?.fill(job, &|row| row, cells, &convert),
        None if options.directed => {
            DirectedTable::new(job, graph, options)?.fill(job, &|row| row, cells, &convert)
        }
        None => CountTable::new(job, graph, options)?.fill(job, 0, cells, &convert),
    })
}

/// The table of [`count`] by ranges of rows, in any order and from any threads.
///
/// Making it runs the passes over the whole graph. A row then costs about its node's degree.
///
/// ```
/// use deepgraphlet::{Context, Counted, Counter, Graph, Options};
///
/// let context = Context::new();
/// let graph = Graph::read(&context, "examples/karate.txt", &Options::new())?;
/// let counter = Counter::new(&context, &graph, Counted::Orbits, Options::new().order(3)?)?;
/// let mut last = [0u64; 4];
/// counter.fill(&context, 33, &mut last)?;
/// assert_eq!(last, [17, 18, 121, 15]);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub struct Counter<'a> {
    table: CountRows<'a>,
    rows: usize,
    columns: usize,
    summary: Summary,
}

impl<'a> Counter<'a> {
    /// Takes the same options as [`count`].
    pub fn new(
        context: &Context,
        graph: &'a Graph,
        of: Counted,
        options: &Options,
    ) -> Result<Self> {
        let job = Job::new(context);
        let wanted = WantedRows::of(&job, &graph.graph, of, options, &[])?;
        Ok(Counter {
            rows: wanted.count,
            columns: wanted.options.columns(),
            summary: summary(&job, wanted.options),
            table: wanted.prepare(&job, &graph.graph)?,
        })
    }

    /// The rows of the whole table.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Its columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// What was counted, with the notes.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Fills `cells`, which must hold whole rows, from row `first_row` on.
    pub fn fill<T: Integer>(
        &self,
        context: &Context,
        first_row: usize,
        cells: &mut [T],
    ) -> Result<()> {
        self.fill_with(context, first_row, cells, T::from_count)
    }

    /// As [`fill`](Counter::fill), for memory that may be uninitialised. On success, all of it
    /// is written.
    pub fn fill_uninit<T: Integer>(
        &self,
        context: &Context,
        first_row: usize,
        cells: &mut [MaybeUninit<T>],
    ) -> Result<()> {
        self.fill_with(context, first_row, cells, uninit::from_count)
    }

    fn fill_with<T: Send>(
        &self,
        context: &Context,
        first_row: usize,
        cells: &mut [T],
        convert: impl Fn(u128) -> Option<T> + Sync,
    ) -> Result<()> {
        let rows = rows_in(cells.len(), self.columns)?;
        check_rows(first_row, rows, self.rows)?;
        let job = Job::new(context);
        job.phase(self.table.phase(), rows)?;
        self.table.fill(&job, first_row, cells, convert)
    }
}

impl fmt::Debug for Counter<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Counter({})", self.summary)
    }
}

impl Options {
    /// The columns that [`count`] gives for `of`, at this [`order`](Options::order).
    pub fn count_columns(&self, of: Counted) -> usize {
        self.for_counting(of).columns()
    }
}

/// The rows in a slice of `cells`, which must be whole ones.
pub(super) fn rows_in(cells: usize, columns: usize) -> Result<usize> {
    if !cells.is_multiple_of(columns) {
        return Err(Error::argument(format!("{cells} values are not whole rows of {columns}")));
    }
    Ok(cells / columns)
}

/// Refuses a range that a table of `all` rows does not have.
pub(super) fn check_rows(first: usize, count: usize, all: usize) -> Result<()> {
    if first.saturating_add(count) > all {
        let cause = format!("{count} rows from row {first} are out of range for a table of {all}");
        return Err(Error::argument(cause));
    }
    Ok(())
}

fn summary(job: &Job, options: CountOptions) -> Summary {
    let directed = if options.directed { ", directed" } else { "" };
    Summary::new(job, format!("plan: exact{directed}, order {}", options.order))
}
