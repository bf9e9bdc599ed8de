//! The triangles on each edge of a member: stored for the whole graph, or found when they are needed.
//!
//! Method: the pass `triangles`, or else the links among the member's own neighbours.
//! Cost: that pass and 8 bytes an edge, or else the upper neighbours of each of those neighbours.

use super::node_set::NodeSet;
use crate::error::Result;
use crate::exact::cost::Cost;
use crate::exact::footprint::{self, ARC_TRIANGLES};
use crate::exact::oriented::Oriented;
use crate::exact::scope::{Depth, Subject};
use crate::exact::triangles;
use crate::graph::Graph;
use crate::job::Job;
use crate::memory;

/// The triangles on each arc. The graph must have at most `MAX_EDGES`.
pub fn store(job: &Job, graph: &Graph) -> Result<Vec<u32>> {
    let workers = workers_for_storing(job, graph)?;
    let cost = if job.is_watched() { Some(Cost::of(graph)?) } else { None };
    let work = cost.as_ref().map_or(0, |cost| cost.of_passes(Subject::Nodes, Depth::Three));
    job.phase(c"counting triangles", work)?;
    let oriented = Oriented::new(job, graph, workers, cost)?;
    let by_edge = triangles::per_edge(job, &oriented)?;
    job.map(graph.heads().len(), |arc| Ok(by_edge[oriented.edge_of[arc] as usize]))
}

/// Refuses what does not fit in the memory budget.
pub fn workers_for_storing(job: &Job, graph: &Graph) -> Result<usize> {
    let shared = graph.bytes() + ARC_TRIANGLES.bytes_for(graph);
    let per_worker = footprint::per_worker(graph, Subject::Nodes, Depth::Three);
    job.budget("counting triangles", shared, per_worker)
}

/// One worker's scratch space.
#[derive(Default)]
pub struct TriangleFinder {
    set: NodeSet,
    counts: Vec<u32>,
}

impl TriangleFinder {
    /// The triangles on each arc of `node`. `stored` is from `store`.
    pub fn on_arcs<'a>(
        &'a mut self,
        job: &Job,
        graph: &Graph,
        stored: Option<&'a [u32]>,
        node: u32,
    ) -> Result<&'a [u32]> {
        if let Some(stored) = stored {
            return Ok(&stored[graph.arcs(node)]);
        }
        let counts = memory::scratch(&mut self.counts, graph.degree(node))?;
        counts.fill(0);
        self.set.each_nodes_links(job, graph, graph.neighbours(node), |lower, links| {
            counts[lower] += links.len() as u32;
            for link in links {
                counts[link.label as usize] += 1;
            }
            Ok(())
        })?;
        Ok(counts)
    }
}
