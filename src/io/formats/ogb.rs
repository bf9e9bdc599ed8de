//! The raw `edge.csv` of an Open Graph Benchmark dataset of several graphs, as their disjoint union.
//!
//! Each graph numbers its nodes from 0. Only the files `num-node-list.csv` and `num-edge-list.csv`
//! beside it, with a line for each graph, tell where the next one starts.

use std::path::{Path, PathBuf};

use super::lines::LineReader;
use super::so_far::GraphSoFar;
use super::words::{as_count, count, first_word, words};
use crate::error::{Error, Result};
use crate::io::blocks::{self, Blocks};
use crate::io::fault::{Parsed, as_format, cut_short, fault, quoted};
use crate::io::unpack;
use crate::job::Job;
use crate::memory;
use crate::message::{Message, message};
use crate::notice::Notice;

const EDGES: &str = "edge.csv";
const NODE_COUNTS: &str = "num-node-list.csv";
const EDGE_COUNTS: &str = "num-edge-list.csv";

/// `name` as it is, and with the extension of each compression.
fn spellings(name: &str) -> impl Iterator<Item = String> {
    let packed = unpack::EXTENSIONS.iter().map(move |extension| format!("{name}.{extension}"));
    std::iter::once(name.to_owned()).chain(packed)
}

fn file_beside(path: &Path, name: &str) -> Option<PathBuf> {
    spellings(name).map(|name| path.with_file_name(name)).find(|path| path.is_file())
}

pub fn has_several_graphs(job: &Job, edges: &Blocks) -> Result<bool> {
    // Bytes in memory and a pipe have no size, and nothing lies beside them.
    let (_read_bytes, file_bytes) = edges.progress();
    let name = edges.path.file_name().unwrap_or_default();
    if file_bytes == 0 || !spellings(EDGES).any(|known| name == known.as_str()) {
        return Ok(false);
    }
    let Some(path) = file_beside(edges.path, NODE_COUNTS) else { return Ok(false) };
    let mut counts = Blocks::open(job.context.trust, &path)?;
    let counts = blocks::lines(counts.peek()?).filter_map(first_word).filter_map(as_count);
    Ok(counts.count() > 1)
}

/// The number on each line of the file `name`. The job holds their memory.
fn read_counts(job: &Job, edges: &Path, name: &str) -> Result<Vec<u64>> {
    let Some(path) = file_beside(edges, name) else {
        let cause = format!("{NODE_COUNTS} beside it lists several graphs, but {name} is missing");
        return Err(Error::parse(edges, 1, or_as_one_graph(cause)));
    };
    let mut blocks = Blocks::open(job.context.trust, &path)?;
    let mut counts = Vec::new();
    let mut line = 0;
    loop {
        let block = blocks.next(line + 1)?;
        if block.is_empty() {
            return Ok(counts);
        }
        let lines = blocks::lines(block).count();
        job.check()?;
        job.take("reading the graphs' sizes", (lines * size_of::<u64>()) as u64)?;
        memory::reserve(&mut counts, lines)?;
        for text in blocks::lines(block) {
            line += 1;
            let Some(word) = first_word(text) else { continue };
            let cause = || format!("{} is not a non-negative integer", quoted(word));
            counts.push(as_count(word).ok_or_else(|| Error::parse(&path, line, cause()))?);
        }
    }
}

fn or_as_one_graph(cause: String) -> Message {
    message![cause, "; to read the file as one edge list, use ", as_format("edges")]
}

fn total(counts: &[u64]) -> u64 {
    counts.iter().fold(0, |sum, &count| sum.saturating_add(count))
}

pub struct OgbReader {
    /// Of each graph.
    node_counts: Vec<u64>,
    edge_counts: Vec<u64>,
    /// The graph that the next edge belongs to, unless it has all of its edges.
    current: usize,
    edges_of_current: u64,
    /// The nodes of the graphs before it. It is beyond `u32` only in a file that is refused.
    nodes_before: u64,
}

impl OgbReader {
    /// `path` is that of `edge.csv`.
    pub fn new(job: &Job, path: &Path) -> Result<OgbReader> {
        let node_counts = read_counts(job, path, NODE_COUNTS)?;
        let edge_counts = read_counts(job, path, EDGE_COUNTS)?;
        if node_counts.len() != edge_counts.len() {
            let cause = format!("{NODE_COUNTS} and {EDGE_COUNTS} differ in their number of graphs");
            return Err(Error::parse(path, 1, or_as_one_graph(cause)));
        }
        Ok(OgbReader { node_counts, edge_counts, current: 0, edges_of_current: 0, nodes_before: 0 })
    }

    /// Moves on to the first graph that still lacks an edge.
    fn find_graph(&mut self) -> Parsed {
        while self.edge_counts.get(self.current) == Some(&self.edges_of_current) {
            self.nodes_before = self.nodes_before.saturating_add(self.node_counts[self.current]);
            self.current += 1;
            self.edges_of_current = 0;
        }
        if self.current == self.edge_counts.len() {
            let declared = total(&self.edge_counts);
            let cause = format!("there are more than the {declared} edges of {EDGE_COUNTS}");
            return fault(or_as_one_graph(cause));
        }
        Ok(())
    }

    fn node(&self, word: Option<&[u8]>) -> Parsed<u32> {
        let number = count(word, "a node's number")?;
        let nodes = self.node_counts[self.current];
        if number >= nodes {
            let cause = format!("there is no node {number}: {NODE_COUNTS} gives its graph {nodes}");
            return fault(or_as_one_graph(cause));
        }
        Ok(self.nodes_before.saturating_add(number) as u32)
    }
}

impl LineReader for OgbReader {
    fn take(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        if first_word(line).is_none() {
            return Ok(());
        }
        self.find_graph()?;
        self.edges_of_current += 1;
        let mut words = words(line);
        graph.add_edge(self.node(words.next())?, self.node(words.next())?)
    }

    fn finish(self, graph: &mut GraphSoFar) -> Parsed {
        let found = graph.edge_count();
        let declared = total(&self.edge_counts);
        if found < declared {
            return cut_short(format_args!(
                "it has {found} of the {declared} edges of {EDGE_COUNTS}"
            ));
        }
        let graphs = self.node_counts.len();
        graph.notes.push(Notice::assumed(format!(
            "the {graphs} graphs of {NODE_COUNTS} are read as their disjoint union, with nodes numbered through"
        )));
        graph.number_nodes_from_zero(total(&self.node_counts), found)
    }
}
