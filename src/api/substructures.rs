//! Counting the copies of any patterns, by orbit.

use std::ops::Range;

use super::collection::{Collection, GraphFile};
use super::destination::{CELLS_PER_PUSH, Destination, Receiver, Target};
use super::graph::Graph;
use super::number::Integer;
use super::options::Options;
use super::patterns::Patterns;
use super::summary::{Summary, counted};
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};
use crate::graph::{self, Edge, Level, Name};
use crate::io::table::{Columns, Layout, TableWriter};
use crate::job::Job;
use crate::memory;
use crate::substructure::{Count, Matching, PatternCounter};

const USES: &[&str] = &["induced", "homomorphisms", "column_major"];
/// Graphs of a collection are counted and passed on in runs of about this many cells: 8 MB.
const CELLS_PER_RUN: usize = 1 << 20;
/// The place of the column `graph` among a table's keys. The nodes follow it.
const GRAPH_KEY: usize = 0;

/// One graph or a collection, borrowed. `&Graph`, `&Collection` and `&GraphFile` convert into it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Graphs<'a> {
    /// Its edges are in the order of [`Graph::edges`].
    One(&'a Graph),
    /// Its rows go graph by graph.
    Many(&'a Collection),
}

impl<'a> From<&'a Graph> for Graphs<'a> {
    fn from(graph: &'a Graph) -> Self {
        Graphs::One(graph)
    }
}

impl<'a> From<&'a Collection> for Graphs<'a> {
    fn from(collection: &'a Collection) -> Self {
        Graphs::Many(collection)
    }
}

impl<'a> From<&'a GraphFile> for Graphs<'a> {
    fn from(file: &'a GraphFile) -> Self {
        match file {
            GraphFile::Graph(graph) => Graphs::One(graph),
            GraphFile::Collection(collection) => Graphs::Many(collection),
        }
    }
}

/// How often each node or edge lies in each orbit of each pattern: the features of a Graph
/// Substructure Network. [`Patterns::columns`] describes the columns.
///
/// It uses the options [`induced`](Options::induced) and [`homomorphisms`](Options::homomorphisms). Patterns
/// of up to 7 nodes, or 8 if not induced, are counted without listing their copies wherever that is quicker.
/// The time of larger ones grows with their copies and those of their parts. A count past 2¹²⁸ is an error.
///
/// ```
/// use deepgraphlet::{Context, Graph, Level, Options, Patterns, Table};
///
/// let context = Context::new();
/// let square = Graph::from_edges(&context, 4, &[0, 1, 2, 3], &[1, 2, 3, 0])?;
/// let cycles = Patterns::parse(&context, &["cycles:4"])?;
///
/// let mut counts = Table::<u64>::new();
/// deepgraphlet::substructures(&context, &square, &cycles, Level::Nodes, &Options::new(), &mut counts)?;
/// assert_eq!(counts.column_names(), ["cycle3_o0", "cycle4_o0"]);
/// assert_eq!(counts.row(0), [0, 1]);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub fn substructures<'a, 'b, T: Integer>(
    context: &Context,
    graphs: impl Into<Graphs<'a>>,
    patterns: &Patterns,
    level: Level,
    options: &Options,
    destination: impl Into<Destination<'b, T>>,
) -> Result<Summary> {
    let job = Job::new(context);
    options.reading.refuse_directions()?;
    options.note_unused(&job, "counting substructures", USES);
    let columns = patterns.column_names(level)?;
    memory::check_headroom(memory::HEADROOM)?;
    let matching = Matching::of(options.induced, options.homomorphisms);
    let counter = PatternCounter::new(&patterns.dictionary, level, matching)?;
    let keys: &[&str] = match level {
        Level::Edges => &["graph", "source", "target"],
        _ => &["graph", "node"],
    };
    let table = PatternTable { job: &job, counter: &counter, level, keys, columns };
    let destination =
        destination.into().laid_out(&job, options).apart_from(&[&patterns.sources])?;
    match graphs.into() {
        Graphs::One(graph) => {
            table.of_graph(&graph.graph, destination.apart_from(&[&graph.sources])?)?
        }
        Graphs::Many(collection) => {
            table.of_collection(collection, destination.apart_from(&[&collection.sources])?)?
        }
    }
    Ok(Summary::new(&job, format!("{} counted", counted(columns.count(), "orbit"))))
}

struct PatternTable<'a> {
    job: &'a Job<'a>,
    counter: &'a PatternCounter<'a>,
    level: Level,
    keys: &'a [&'a str],
    columns: &'a Columns,
}

/// The graphs whose rows are counted in one go.
enum GraphRun<'a> {
    /// With its edges, if they are the rows.
    One(&'a graph::Graph, &'a [Edge]),
    Many(&'a graph::Collection, Range<usize>),
}

impl PatternTable<'_> {
    fn of_graph<T: Integer>(
        &self,
        graph: &graph::Graph,
        destination: Destination<T>,
    ) -> Result<()> {
        let of_edges = self.level == Level::Edges;
        let rows = if of_edges { graph.edges() } else { graph.nodes() };
        let mut target = destination.reserve(self.job, rows, self.columns)?;
        let edges = if of_edges { graph.edge_list(self.job)? } else { Vec::new() };
        let run = GraphRun::One(graph, &edges);
        self.job.phase(c"counting", graph.nodes())?;
        if let Some(cells) = as_u64(&mut target) {
            return self.count(&run, cells);
        }
        let key = |row: usize, key: usize| match key {
            GRAPH_KEY => Name::Integer(1),
            _ if of_edges => graph.names().get(edges[row][key - 1] as usize),
            _ => graph.names().get(row),
        };
        let layout = Layout { rows, keys: self.keys, key: &key, columns: self.columns };
        self.hold_push_buffers::<T>(layout.rows);
        self.check_room(graph.bytes(), rows)?;
        let mut receiver = target.start(&layout)?;
        self.count_and_push(&run, rows, &mut receiver)?;
        receiver.finish()
    }

    fn of_collection<T: Integer>(
        &self,
        collection: &Collection,
        destination: Destination<T>,
    ) -> Result<()> {
        let PatternTable { job, level, .. } = *self;
        let graphs = collection.graphs();
        let mut target = destination.reserve(job, graphs.total(level), self.columns)?;
        job.phase(c"counting", graphs.total(Level::Nodes))?;
        if let Some(cells) = as_u64(&mut target) {
            return self.count(&GraphRun::Many(graphs, 0..graphs.graphs()), cells);
        }
        // Graphs are numbered from 1, and nodes as their file numbers them.
        let key = |row: usize, key: usize| {
            let graph = graphs.owner(level, row);
            let first_node = graphs.rows_of(Level::Nodes, graph).start;
            let first_name = if collection.reading.numbers_throughout { first_node + 1 } else { 0 };
            let number = match (key, level) {
                (GRAPH_KEY, _) => graph + 1,
                (_, Level::Edges) => first_name + graphs.edges()[row][key - 1] as usize,
                _ => first_name + row - first_node,
            };
            Name::Integer(number as i64)
        };
        let layout =
            Layout { rows: graphs.total(level), keys: self.keys, key: &key, columns: self.columns };
        let rows_of = |graph| graphs.rows_of(level, graph).len();
        self.hold_push_buffers::<T>(layout.rows);
        self.check_room(graphs.bytes(), (0..graphs.graphs()).map(rows_of).max().unwrap_or(0))?;
        job.hold(graphs.bytes());
        let mut receiver = target.start(&layout)?;
        for run in graphs.runs(CELLS_PER_RUN, |graph| rows_of(graph) * self.columns.count())? {
            let rows = graphs.rows(level, run.clone()).len();
            self.count_and_push(&GraphRun::Many(graphs, run), rows, &mut receiver)?;
        }
        receiver.finish()
    }

    /// For what `push` converts at a time, and its text.
    fn hold_push_buffers<T>(&self, rows: usize) {
        let cells = (rows * self.columns.count()).min(CELLS_PER_PUSH);
        self.job.hold((size_of::<T>() * cells) as u64 + TableWriter::memory(cells));
    }

    /// Refuses, before any header is written, a graph whose rows do not fit beside `held` bytes.
    fn check_room(&self, held: u64, rows: usize) -> Result<()> {
        let bytes = size_of::<u64>() * rows * self.columns.count();
        self.job.budget("the table", held + bytes as u64, 0).map(drop)
    }

    fn count<C: Count>(&self, run: &GraphRun, cells: &mut [C]) -> Result<()> {
        match run {
            GraphRun::One(graph, edges) => self.counter.count_in(self.job, graph, edges, cells),
            GraphRun::Many(collection, graphs) => {
                self.counter.count(self.job, collection, graphs.clone(), cells)
            }
        }
    }

    /// Counts in 64 bits, which is faster and takes half the memory, and again in 128 if it must.
    fn count_and_push<T: Integer>(
        &self,
        run: &GraphRun,
        rows: usize,
        receiver: &mut Receiver<T>,
    ) -> Result<()> {
        match self.counted::<u64>(run, rows) {
            Err(error) if error.kind() == ErrorKind::Overflow => {
                self.push(&self.counted::<u128>(run, rows)?, receiver)
            }
            narrow => self.push(&narrow?, receiver),
        }
    }

    fn counted<C: Count>(&self, run: &GraphRun, rows: usize) -> Result<Vec<C>> {
        let cells = rows * self.columns.count();
        self.job.budget("the table", (size_of::<C>() * cells) as u64, 0)?;
        let mut counts = memory::zeroed(cells)?;
        self.count(run, &mut counts)?;
        Ok(counts)
    }

    fn push<C: Count, T: Integer>(&self, counts: &[C], receiver: &mut Receiver<T>) -> Result<()> {
        let mut buffer = Vec::new();
        for rows in counts.chunks(CELLS_PER_PUSH.next_multiple_of(self.columns.count().max(1))) {
            let cells = memory::scratch(&mut buffer, rows.len())?;
            for (cell, &count) in cells.iter_mut().zip(rows) {
                *cell = T::from_count(count.into()).ok_or_else(Error::overflow)?;
            }
            receiver.push(self.job, cells)?;
        }
        Ok(())
    }
}

/// The target's cells, if they are 64-bit counts in memory, which the kernels can add to in place.
fn as_u64<'a, T: Integer>(target: &'a mut Target<T>) -> Option<&'a mut [u64]> {
    match target {
        Target::Memory(cells) if size_of::<T>() == size_of::<u64>() => {
            Some(bytemuck::cast_slice_mut(cells))
        }
        _ => None,
    }
}
