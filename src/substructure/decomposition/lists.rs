//! A graph's lists of neighbours, without its nodes of low degree.

use std::borrow::Cow;

use crate::error::Result;
use crate::graph::Graph;
use crate::job::Job;

/// Ranks ascend with degree, so what is left of each list is its end. Nodes and arcs keep their numbers.
pub struct Lists<'a> {
    pub graph: &'a Graph,
    /// The lowest rank that is left.
    pub first_node: u32,
    /// By rank, the first arc that is left.
    starts: Cow<'a, [u64]>,
}

impl<'a> Lists<'a> {
    pub const BYTES_PER_NODE: usize = size_of::<u64>();

    pub fn new(job: &Job, graph: &'a Graph, least_degree: usize) -> Result<Self> {
        let first_node = graph.first_of_degree(least_degree);
        let start = |node: u32| {
            let left_out = graph.neighbours(node).partition_point(|&other| other < first_node);
            (graph.arcs(node).start + left_out) as u64
        };
        let starts = match least_degree {
            0 | 1 => graph.offsets().into(),
            _ => graph.map_nodes(job, start)?.into(),
        };
        Ok(Lists { graph, first_node, starts })
    }

    #[inline(always)]
    pub fn first_arc(&self, node: u32) -> usize {
        self.starts[node as usize] as usize
    }

    #[inline(always)]
    pub fn neighbours(&self, node: u32) -> &'a [u32] {
        &self.graph.heads()[self.first_arc(node)..self.graph.offsets()[node as usize + 1] as usize]
    }
}

/// The index of the arc between two neighbours.
#[inline(always)]
pub fn arc(graph: &Graph, tail: u32, head: u32) -> usize {
    graph.arcs(tail).start + graph.neighbours(tail).partition_point(|&node| node < head)
}
