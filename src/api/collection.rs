//! Making a collection of graphs, and asking what it holds.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use super::graph::Graph;
use super::options::Options;
use super::summary::{counted, notify_of_input};
use crate::compress::{decompress, decompress_file};
use crate::context::Context;
use crate::error::Result;
use crate::graph::{self, GraphArrays, Level, ValueKind, Values};
use crate::io::clash::{self, Sources};
use crate::io::collection::{self as files, CollectionReading};
use crate::job::Job;
use crate::memory;
use crate::notice::Notice;

/// Simple, undirected graphs in an order, with under 2³² − 1 nodes and given edges in all.
///
/// Its nodes, edges and graphs may each have integer labels and real attributes, in up to 65,536
/// columns. It displays as its size, such as `2 graphs, 5 nodes, 4 edges`.
///
/// ```
/// use deepgraphlet::{Collection, Context, GraphArrays, Level};
///
/// // A triangle, and one edge.
/// let arrays = GraphArrays::new(&[3, 2], &[3, 1], &[0, 1, 2, 0], &[1, 2, 0, 1])?;
/// let mut collection = Collection::from_arrays(&Context::new(), arrays)?;
/// collection.set_labels(Level::Graphs, &[1, 0], 1)?;
/// assert_eq!(collection.rows_of(Level::Nodes, 1), 3..5);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub struct Collection {
    /// Its `notes` have moved to `notices`.
    pub(super) reading: CollectionReading,
    pub(super) sources: Sources,
    /// Whether it was read from a graph6 file.
    is_graph6: bool,
    notices: Vec<Notice>,
}

impl Collection {
    /// In [`edge_rows`](Collection::edge_rows), a loop.
    pub const NO_ROW: u32 = graph::collection::NO_ROW;

    /// An edge may be given in one direction or in both. Loops and repeats are dropped.
    pub fn from_arrays(context: &Context, arrays: GraphArrays) -> Result<Collection> {
        let job = Job::new(context);
        Ok(Collection::built(&job, graph::Collection::from_arrays(&job, arrays)?))
    }

    /// Reads a TU folder or zip, a graph6 file, or as a collection of one whatever [`Graph::read`] reads.
    pub fn read(
        context: &Context,
        path: impl AsRef<Path>,
        options: &Options,
    ) -> Result<Collection> {
        let job = Job::new(context);
        let reading = files::read_collection(&job, path.as_ref(), &options.reading)?;
        Ok(Collection::was_read(&job, reading, path.as_ref()))
    }

    /// The graphs of [`compress`](crate::compress) in the same order, each isomorphic to its original.
    /// It needs no ONNX Runtime.
    pub fn decompress(context: &Context, bytes: &[u8]) -> Result<Collection> {
        let job = Job::new(context);
        Ok(Collection::built(&job, decompress(&job, bytes)?))
    }

    /// The same from a file. `-` is standard input.
    pub fn decompress_file(context: &Context, path: impl AsRef<Path>) -> Result<Collection> {
        let job = Job::new(context);
        let collection = Collection::built(&job, decompress_file(&job, path.as_ref())?);
        Ok(Collection { sources: Sources::at(context.trust, path.as_ref()), ..collection })
    }

    /// Writes graph6 if `path` has the extension `.g6`, or is `-` for standard output. Otherwise it
    /// writes a TU folder, which if it exists may hold nothing but files that this replaces. It returns
    /// a note if labels or attributes were left out, as graph6 has none. It may replace what the collection
    /// was read from only in the same format.
    pub fn write(&self, context: &Context, path: impl AsRef<Path>) -> Result<Vec<Notice>> {
        let job = Job::new(context);
        let path = context.trust.output_path(path.as_ref())?;
        self.check_saving(context, path)?;
        let has_left_out = files::write(&job, self.graphs(), path)?;
        if has_left_out {
            job.notify(Notice::dropped("labels and attributes left out, as graph6 has none"));
        }
        Ok(job.notices())
    }

    /// Writes the structure as graph6, whatever the file extension. `-` is standard output.
    pub fn write_graph6(&self, context: &Context, path: impl AsRef<Path>) -> Result<()> {
        let path = context.trust.output_path(path.as_ref())?;
        self.check_saving(context, path)?;
        files::write_graph6(&Job::new(context), self.graphs(), path)
    }

    /// What was dropped or left unread in making it, and any warnings.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// The number of nodes, distinct edges or graphs in all.
    pub fn total(&self, level: Level) -> usize {
        self.graphs().total(level)
    }

    /// Which of them belong to one graph. It panics if there is no such graph.
    pub fn rows_of(&self, level: Level, graph: usize) -> Range<usize> {
        assert!(graph < self.total(Level::Graphs), "there is no graph {graph}");
        self.graphs().rows_of(level, graph)
    }

    /// The number of loops that were dropped.
    pub fn dropped_loops(&self) -> usize {
        self.graphs().loops
    }

    /// The number of edges that were dropped because they had been given before in the same direction.
    pub fn dropped_repeats(&self) -> usize {
        self.graphs().repeats
    }

    /// Each distinct edge, in the order and direction in which its graph first gave it, between nodes
    /// that each graph numbers from 0.
    pub fn edges(&self) -> &[[u32; 2]] {
        self.graphs().edges()
    }

    /// For each edge as it was given, or as a TU file lists it, its row among the distinct edges, or
    /// [`NO_ROW`](Collection::NO_ROW).
    pub fn edge_rows(&self) -> &[u32] {
        self.graphs().listed()
    }

    /// The number of labels that each node, edge or graph has.
    pub fn label_columns(&self, level: Level) -> usize {
        self.graphs().values(ValueKind::Labels, level).columns
    }

    /// The labels, row after row.
    pub fn labels(&self, level: Level) -> &[i64] {
        &self.graphs().values(ValueKind::Labels, level).cells
    }

    /// Replaces the labels; no columns means none. Here edges have a row for each as it was given,
    /// and keep their first.
    pub fn set_labels(&mut self, level: Level, labels: &[i64], columns: usize) -> Result<()> {
        self.set_values(ValueKind::Labels, level, labels, columns)
    }

    /// The number of attributes that each node, edge or graph has.
    pub fn attribute_columns(&self, level: Level) -> usize {
        self.graphs().values(ValueKind::Attributes, level).columns
    }

    /// The attributes, row after row.
    pub fn attributes(&self, level: Level) -> &[f64] {
        // They are held as bits, in integers of the same size.
        bytemuck::cast_slice(&self.graphs().values(ValueKind::Attributes, level).cells)
    }

    /// As [`set_labels`](Collection::set_labels).
    pub fn set_attributes(
        &mut self,
        level: Level,
        attributes: &[f64],
        columns: usize,
    ) -> Result<()> {
        self.set_values(ValueKind::Attributes, level, bytemuck::cast_slice(attributes), columns)
    }

    fn set_values(
        &mut self,
        kind: ValueKind,
        level: Level,
        cells: &[i64],
        columns: usize,
    ) -> Result<()> {
        let values = Values { columns, cells: memory::collect(cells.iter().copied())? };
        self.reading.collection.set_values(kind, level, values)
    }

    pub(super) fn graphs(&self) -> &graph::Collection {
        &self.reading.collection
    }

    pub(super) fn built(job: &Job, collection: graph::Collection) -> Collection {
        Collection::of_reading(
            job,
            CollectionReading { collection, ..CollectionReading::default() },
        )
    }

    fn check_saving(&self, context: &Context, path: &Path) -> Result<()> {
        // Paths and files take small allocations, which cannot fail cleanly.
        memory::check_headroom(memory::HEADROOM)?;
        let is_tu_again = self.reading.numbers_throughout && path.is_dir();
        if self.is_graph6 || is_tu_again {
            return Ok(());
        }
        clash::check(&[&self.sources], &[clash::output_at(context.trust, path)])
    }

    fn was_read(job: &Job, reading: CollectionReading, path: &Path) -> Collection {
        let is_graph6 = !reading.was_one && !reading.numbers_throughout;
        let sources = Sources::at(job.context.trust, path);
        Collection { sources, is_graph6, ..Collection::of_reading(job, reading) }
    }

    fn of_reading(job: &Job, mut reading: CollectionReading) -> Collection {
        let notes = std::mem::take(&mut reading.notes);
        notify_of_input(job, notes, reading.collection.loops, reading.collection.repeats);
        Collection {
            reading,
            sources: Sources::default(),
            is_graph6: false,
            notices: job.notices(),
        }
    }
}

impl fmt::Display for Collection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let graphs = counted(self.total(Level::Graphs), "graph");
        let nodes = counted(self.total(Level::Nodes), "node");
        let edges = counted(self.total(Level::Edges), "edge");
        write!(out, "{graphs}, {nodes}, {edges}")
    }
}

impl fmt::Debug for Collection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Collection({self})")
    }
}

/// What a file turned out to hold. It displays as that does.
#[derive(Debug)]
#[non_exhaustive]
pub enum GraphFile {
    /// One graph, which keeps its nodes' names.
    Graph(Box<Graph>),
    /// A collection.
    Collection(Box<Collection>),
}

impl GraphFile {
    /// Reads whatever [`Collection::read`] reads, but leaves a file of one graph a [`Graph`].
    pub fn read(context: &Context, path: impl AsRef<Path>, options: &Options) -> Result<GraphFile> {
        let job = Job::new(context);
        let path = path.as_ref();
        Ok(match files::read_graphs(&job, path, &options.reading)? {
            files::FileContents::One(reading) => {
                GraphFile::Graph(Graph::was_read(&job, *reading, path).into())
            }
            files::FileContents::Many(reading) => {
                GraphFile::Collection(Collection::was_read(&job, *reading, path).into())
            }
        })
    }

    /// The notes and warnings on reading it.
    pub fn notices(&self) -> &[Notice] {
        match self {
            GraphFile::Graph(graph) => graph.notices(),
            GraphFile::Collection(collection) => collection.notices(),
        }
    }
}

impl fmt::Display for GraphFile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            GraphFile::Graph(graph) => graph.fmt(out),
            GraphFile::Collection(collection) => collection.fmt(out),
        }
    }
}
