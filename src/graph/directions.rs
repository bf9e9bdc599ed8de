//! Finding which way each edge of a graph points.
//!
//! Method: each given edge is looked up in the lists of both its ends.
//! Cost: O(m log Δ), and a byte for each arc of the lists.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::adjacency::Graph;
use super::edge::{Edge, is_loop};
use super::edge_kinds::{Directions, kind};
use super::spool::EDGES_PER_PIECE;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::memory;

/// While the edges are looked up, a kind is 1 higher: a bit for each way.
const LEADS_OUT: u8 = kind::OUT as u8 + 1;
const LEADS_IN: u8 = kind::IN as u8 + 1;

impl Directions {
    /// Each of the graph's given edges leads from its first end to its second.
    pub fn of_given_edges(job: &Job, graph: &Graph) -> Result<Directions> {
        let arcs = graph.heads().len();
        job.budget("keeping the directions", graph.bytes() + arcs as u64, 0)?;
        let ways = memory::collect((0..arcs).map(|_| AtomicU8::new(0)))?;
        let mismatch = || Error::argument("the graph's file lists other edges than it holds");
        let mark = |tail: u32, head: u32, way: u8| {
            let place = graph.neighbours(tail).binary_search(&head).map_err(|_| mismatch())?;
            ways[graph.arcs(tail).start + place].fetch_or(way, Relaxed);
            Ok(())
        };
        // Without given edges, all ascend.
        let ascending = if graph.given().is_empty() { graph.edge_list(job)? } else { Vec::new() };
        let given: &[Edge] = if ascending.is_empty() { graph.given() } else { &ascending };
        job.phase(c"keeping the directions", given.len())?;
        job.each(given.chunks(EDGES_PER_PIECE), |edges| {
            for edge in edges.iter().filter(|&&edge| !is_loop(edge)) {
                let [source, target] = edge.map(|row| graph.rank(row as usize));
                mark(source, target, LEADS_OUT)?;
                mark(target, source, LEADS_IN)?;
            }
            job.advance(edges.len())
        })?;
        let mut kinds: Vec<u8> = ways.into_iter().map(AtomicU8::into_inner).collect();
        for ways in &mut kinds {
            *ways = ways.checked_sub(1).ok_or_else(mismatch)?;
        }
        let mutual_arcs = kinds.iter().filter(|&&found| usize::from(found) == kind::MUTUAL).count();
        Ok(Directions { kinds, mutual_pairs: mutual_arcs / 2 })
    }
}
