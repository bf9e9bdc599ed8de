//! Making a graph, and asking what it holds.

use std::fmt;
use std::path::{Path, PathBuf};

use super::options::Options;
use super::summary::{counted, notify_of_input, simplified};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::graph::{self, Ends, Indices, Name, Names, check_end_counts};
use crate::io::clash::Sources;
use crate::io::{self, Reading};
use crate::job::Job;
use crate::message::{message, setting};
use crate::notice::{Notice, NoticeKind};
use crate::trust::Trust;

/// A block of text, and the names or edges in it.
const FIRST_BLOCK_BYTES: u64 = 4 << 20;

/// An immutable, simple graph of up to 2³² − 1 nodes, numbered from 0. It is undirected, unless it is
/// asked to [keep its directions](Graph::keep_directions).
///
/// Loops and repeated edges are dropped as it is built, in O(m log m). Any number of jobs may share
/// it. It displays as its size, such as `34 nodes, 78 edges`.
///
/// ```
/// use deepgraphlet::{Context, Graph, Name, Options};
///
/// let text = b"source,target\nTP53,MDM2\nMDM2,MDM4\n";
/// let graph = Graph::from_bytes(&Context::new(), text, "pairs.csv", &Options::new())?;
/// assert_eq!(graph.edge_count(), 2);
/// assert_eq!(graph.name(0)?, Name::Text("TP53"));
/// assert_eq!(graph.notices()[0].to_string(), "line 1 is a header");
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub struct Graph {
    pub(super) graph: graph::Graph,
    /// The file that it was read from.
    pub(super) path: Option<PathBuf>,
    pub(super) sources: Sources,
    notices: Vec<Notice>,
    /// That of the context that made it.
    trust: Trust,
}

impl Graph {
    /// Edge `i` joins `sources[i]` and `targets[i]`, among `node_count` nodes. Their ids, from 0 or from 1,
    /// are the nodes' names.
    pub fn from_edges<'a>(
        context: &Context,
        node_count: usize,
        sources: impl Into<Indices<'a>>,
        targets: impl Into<Indices<'a>>,
    ) -> Result<Graph> {
        let ends = Ends::new(sources.into(), targets.into())?;
        let job = Job::new(context);
        Ok(Graph::built(&job, graph::Graph::from_edges(&job, node_count, ends)?))
    }

    /// Edge `i` joins the nodes that are named `sources[i]` and `targets[i]`. The nodes are in order of
    /// first appearance. No name may be empty.
    pub fn from_names<S: AsRef<str>>(
        context: &Context,
        sources: &[S],
        targets: &[S],
    ) -> Result<Graph> {
        let job = Job::new(context);
        Ok(Graph::built(&job, io::graph_of_names(&job, sources, targets)?))
    }

    /// Edge `i` joins the ids `sources[i]` and `targets[i]`, which may be any integers. The nodes are
    /// the ids that occur, in ascending order, and have them as names. A loop adds an isolated node.
    pub fn from_ids(context: &Context, sources: &[i64], targets: &[i64]) -> Result<Graph> {
        check_end_counts(sources.len(), targets.len())?;
        let job = Job::new(context);
        Ok(Graph::built(&job, graph::Graph::from_ids(&job, sources, targets)?))
    }

    /// The neighbours of node `i` are `neighbours[offsets[i]..offsets[i + 1]]`, in any order. An edge
    /// may be listed at one end or at both.
    pub fn from_csr<'a>(
        context: &Context,
        offsets: impl Into<Indices<'a>>,
        neighbours: impl Into<Indices<'a>>,
    ) -> Result<Graph> {
        let job = Job::new(context);
        Ok(Graph::built(&job, graph::Graph::from_csr(&job, offsets.into(), neighbours.into())?))
    }

    /// Reads a file in any [format](Options::format), plain or compressed by gzip, bzip2, xz or zstd.
    /// `-` is standard input. Nodes are in ascending order if all names are integers, and otherwise in
    /// order of first appearance.
    ///
    /// A `.dgg` file is checked and mapped, not copied. It may be replaced or removed while the graph
    /// lives, but must not be changed in place. [`Context::untrusted`] has it copied.
    pub fn read(context: &Context, path: impl AsRef<Path>, options: &Options) -> Result<Graph> {
        let job = Job::new(context);
        let reading = io::read_graph(&job, path.as_ref(), &options.reading)?;
        Ok(Graph::was_read(&job, reading, path.as_ref()))
    }

    /// As [`read`](Graph::read), for a job on two graphs: this one counts against the memory budget
    /// while the other is read.
    pub fn read_another(
        &self,
        context: &Context,
        path: impl AsRef<Path>,
        options: &Options,
    ) -> Result<Graph> {
        let job = Job::new(context);
        job.hold(self.graph.bytes());
        // A reader takes its first block before it looks at the budget.
        job.budget("reading the graph", FIRST_BLOCK_BYTES, 0)?;
        let reading = io::read_graph(&job, path.as_ref(), &options.reading)?;
        Ok(Graph::was_read(&job, reading, path.as_ref()))
    }

    /// As [`read`](Graph::read), from a file's bytes, unless it is a `.dgg`. `name` is never opened:
    /// it stands in messages, and its extension helps to tell the format.
    pub fn from_bytes(
        context: &Context,
        bytes: &[u8],
        name: impl AsRef<Path>,
        options: &Options,
    ) -> Result<Graph> {
        let job = Job::new(context);
        let reading = io::read_graph_from_bytes(&job, bytes, name.as_ref(), &options.reading)?;
        Ok(Graph::named(&job, reading, name.as_ref()))
    }

    /// Reads ORCA's input as strictly as ORCA does: a line `n m`, then m edges between ids from 0,
    /// with no loop and no repeat.
    pub fn read_orca(context: &Context, path: impl AsRef<Path>) -> Result<Graph> {
        let job = Job::new(context);
        let reading = Reading { graph: io::orca::read(&job, path.as_ref())?, notes: Vec::new() };
        Ok(Graph::was_read(&job, reading, path.as_ref()))
    }

    /// Saves it as a `.dgg` file, with its names and the order of its edges. `path` must have that extension.
    /// It may be the file that the graph was read from only if that is a `.dgg` too.
    pub fn write(&self, context: &Context, path: impl AsRef<Path>) -> Result<()> {
        let path = context.trust.output_path(path.as_ref())?;
        io::store::save(&Job::new(context), &self.graph, &self.sources, path).map(drop)
    }

    /// Takes each edge, as it was given, as an arc from its source to its target, for jobs with
    /// [`Options::directed`]. In CSR, a node's list has its targets. A graph that is read from a file gets
    /// its directions from that option instead. They take 2 bytes an edge.
    ///
    /// ```
    /// use deepgraphlet::{Context, Graph};
    ///
    /// let context = Context::new();
    /// let mut graph = Graph::from_edges(&context, 3, &[0, 1, 1], &[1, 0, 2])?;
    /// graph.keep_directions(&context)?;
    /// assert_eq!(graph.to_string(), "3 nodes, 3 arcs, 1 mutual pair");
    /// # Ok::<(), deepgraphlet::Error>(())
    /// ```
    pub fn keep_directions(&mut self, context: &Context) -> Result<()> {
        let has_forgotten = self.graph.given().is_empty() && self.edge_count() > 0;
        if self.graph.directions().is_none() && (self.path.is_some() || has_forgotten) {
            let cause = "the graph has dropped its directions; read it with ";
            return Err(Error::argument(message![cause, setting("directed", true)]));
        }
        let job = Job::new(context);
        let repeats = self.dropped_repeats();
        self.graph.keep_directions(&job)?;
        // The context's callback has been told that these were dropped.
        if let kept @ 1.. = repeats - self.dropped_repeats() {
            let note =
                format!("{} kept after all, in mutual pairs", counted(kept, "repeated edge"));
            job.notify(Notice::new(NoticeKind::Simplified, note));
        }
        self.notices.retain(|notice| notice.kind() != NoticeKind::Simplified);
        self.notices.extend(simplified(self.dropped_loops(), self.dropped_repeats()));
        Ok(())
    }

    /// If it keeps its directions: the number of distinct arcs. A mutual pair is two arcs, and one edge.
    pub fn arc_count(&self) -> Option<usize> {
        self.graph.directions().map(|directions| self.edge_count() + directions.mutual_pairs)
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.graph.nodes()
    }

    /// The number of distinct edges, without loops.
    pub fn edge_count(&self) -> usize {
        self.graph.edges()
    }

    /// The highest degree.
    pub fn max_degree(&self) -> usize {
        self.graph.max_degree()
    }

    /// The number of nodes without an edge.
    pub fn isolated_nodes(&self) -> usize {
        self.graph.isolated()
    }

    /// The number of loops that were dropped.
    pub fn dropped_loops(&self) -> usize {
        self.graph.dropped_loops()
    }

    /// The number of edges that were dropped because they had been given before, in either direction.
    /// If it keeps its directions, only in the same one.
    pub fn dropped_repeats(&self) -> usize {
        self.graph.repeated_arcs()
    }

    /// What was assumed or dropped in making it, and any warnings that it may not be the graph that was meant.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Whether every name is a [`Name::Integer`]. Otherwise every name is text.
    pub fn has_integer_names(&self) -> bool {
        !matches!(self.graph.names(), Names::Text(_))
    }

    /// A node's name or id, as the caller or the file gave it.
    pub fn name(&self, node: u32) -> Result<Name<'_>> {
        self.graph.check_row(node)?;
        Ok(self.graph.names().get(node as usize))
    }

    /// Gives each node a new name. They must be distinct, and not empty.
    pub fn set_names(&mut self, names: &[impl AsRef<str>]) -> Result<()> {
        if names.len() != self.node_count() {
            let cause = format!("there are {} names for {} nodes", names.len(), self.node_count());
            return Err(Error::argument(cause));
        }
        self.graph.set_names(io::distinct_names(names)?);
        Ok(())
    }

    /// Frees the names. The nodes are then named by their numbers, from 0.
    pub fn forget_names(&mut self) {
        self.graph.set_names(Names::from_zero(self.node_count()));
    }

    /// The node whose name or id is written `name`, if there is one.
    pub fn find(&self, name: &str) -> Result<Option<u32>> {
        Ok(self.graph.names().find(name)?.map(|node| node as u32))
    }

    /// The nodes that a file names, in its order: one on each line, or in a first column `node`.
    /// The path is [untrusted](Context::untrusted) if the graph's context was.
    pub fn read_nodes(&self, path: impl AsRef<Path>) -> Result<Vec<u32>> {
        io::read_nodes(self.trust, path.as_ref(), &self.graph)
    }

    /// The same for pairs of nodes: two on each line, or in columns such as `source` and `target`.
    pub fn read_pairs(&self, path: impl AsRef<Path>) -> Result<Vec<[u32; 2]>> {
        io::read_pairs(self.trust, path.as_ref(), &self.graph)
    }

    /// The ends of each distinct edge, in the order and direction in which it was first given. These
    /// are the rows of a table of edges.
    pub fn edges(&self, context: &Context) -> Result<Vec<[u32; 2]>> {
        self.graph.edge_list(&Job::new(context))
    }

    /// If it keeps its directions: the tail and the head of each distinct arc. First comes one for each
    /// edge, as in [`edges`](Graph::edges), and then the second of each mutual pair.
    pub fn arcs(&self, context: &Context) -> Result<Vec<[u32; 2]>> {
        self.graph.arc_list(&Job::new(context))
    }

    /// Frees the 8 bytes an edge that keep that order. The edges then ascend. It does nothing to a graph
    /// that keeps its directions.
    pub fn forget_edge_order(&mut self) {
        self.graph.forget_edge_order();
    }

    fn built(job: &Job, graph: graph::Graph) -> Graph {
        notify_of_input(job, Vec::new(), graph.dropped_loops(), graph.repeated_arcs());
        Graph {
            graph,
            path: None,
            sources: Sources::default(),
            notices: job.notices(),
            trust: job.context.trust,
        }
    }

    pub(super) fn was_read(job: &Job, reading: Reading, path: &Path) -> Graph {
        Graph { sources: Sources::at(job.context.trust, path), ..Graph::named(job, reading, path) }
    }

    fn named(job: &Job, reading: Reading, path: &Path) -> Graph {
        let Reading { graph, notes } = reading;
        notify_of_input(job, notes, graph.dropped_loops(), graph.repeated_arcs());
        Graph {
            graph,
            path: Some(path.into()),
            sources: Sources::default(),
            notices: job.notices(),
            trust: job.context.trust,
        }
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let nodes = counted(self.node_count(), "node");
        match self.arc_count() {
            None => write!(out, "{nodes}, {}", counted(self.edge_count(), "edge")),
            Some(arcs) => {
                let mutual_pairs = counted(arcs - self.edge_count(), "mutual pair");
                write!(out, "{nodes}, {}, {mutual_pairs}", counted(arcs, "arc"))
            }
        }
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Graph({self})")
    }
}
