//! The jobs that write a graph to a file without making a `Graph` of it.

use std::fmt;
use std::path::Path;

use super::options::Options;
use super::summary::{counted, notify_of_input};
use crate::context::Context;
use crate::error::Result;
use crate::io::{Sizes, store};
use crate::job::Job;
use crate::notice::Notice;

/// The graph that was written. It displays as its size.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WrittenGraph {
    /// The number of nodes.
    pub node_count: usize,
    /// The number of distinct edges.
    pub edge_count: usize,
    /// The job's notes and warnings.
    pub notices: Vec<Notice>,
}

/// Reads a graph file and saves it as a `.dgg`, for a graph that may be larger than the memory
/// budget: about 45 bytes a node will do. Meanwhile it takes 8 bytes an edge of disk beside `output`.
///
/// ```
/// use deepgraphlet::{Context, Graph, Options};
///
/// let context = Context::new();
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("karate.dgg");
/// deepgraphlet::convert(&context, "examples/karate.txt", &Options::new(), &path)?;
/// assert_eq!(Graph::read(&context, &path, &Options::new())?.edge_count(), 78);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn convert(
    context: &Context,
    input: impl AsRef<Path>,
    options: &Options,
    output: impl AsRef<Path>,
) -> Result<WrittenGraph> {
    let job = Job::new(context);
    let output = context.trust.output_path(output.as_ref())?;
    let (mut sizes, notices) = store::convert(&job, input.as_ref(), &options.reading, output)?;
    if options.reading.directed {
        // The second arc of a mutual pair is among them, and is kept.
        sizes.repeats = 0;
    }
    Ok(WrittenGraph::new(&job, sizes, notices))
}

/// Writes a random R-MAT graph of 2^`scale` nodes and `edge_count` distinct edges, from the options'
/// seed: as a `.dgg` if `output` has that extension, and otherwise as text. `-` is standard output.
/// `scale` is from 1 to 31.
///
/// ```
/// use deepgraphlet::{Context, Options};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("rmat.txt");
/// let graph = deepgraphlet::generate_rmat(&Context::new(), 8, 500, Options::new().seed(3), path)?;
/// assert_eq!(graph.to_string(), "256 nodes, 500 edges");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate_rmat(
    context: &Context,
    scale: u32,
    edge_count: u64,
    options: &Options,
    output: impl AsRef<Path>,
) -> Result<WrittenGraph> {
    let job = Job::new(context);
    options.note_unused(&job, "generating", &["seed"]);
    let seed = options.estimate.seed;
    let output = context.trust.output_path(output.as_ref())?;
    let sizes = store::generate_rmat(&job, scale, edge_count, seed, Some(output))?;
    Ok(WrittenGraph::new(&job, sizes, Vec::new()))
}

impl WrittenGraph {
    fn new(job: &Job, sizes: Sizes, notices: Vec<Notice>) -> WrittenGraph {
        notify_of_input(job, notices, sizes.loops, sizes.repeats);
        WrittenGraph { node_count: sizes.nodes, edge_count: sizes.edges, notices: job.notices() }
    }
}

impl fmt::Display for WrittenGraph {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}, {}", counted(self.node_count, "node"), counted(self.edge_count, "edge"))
    }
}
