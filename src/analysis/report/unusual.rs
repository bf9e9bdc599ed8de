//! The most *unusual* nodes: those whose frequencies are furthest from the mean of their peers.
//!
//! Only nodes that are in a pattern of every order take part, since a missing order would outweigh
//! all else.

use super::frequencies::Frequencies;
use super::peers::Peers;
use crate::error::Result;
use crate::graph::Graph;
use crate::job::Job;
use crate::memory;

/// The length of the list.
const MAX_UNUSUAL: usize = 12;
/// Of nodes within this distance of each other only one is listed, or a hub's leaves would fill the list.
const ALIKE_DISTANCE: f64 = 0.1;
/// A node this near its peers differs from them only by rounding.
const ROUNDING_DISTANCE: f64 = 1e-6;

pub struct UnusualNode {
    pub row: u32,
    pub distance: f64,
}

/// The bytes that `most_unusual` takes: a distance for each node, and an entry in the sorted rows.
pub fn memory(graph: &Graph) -> u64 {
    ((size_of::<f64>() + size_of::<u32>()) * graph.nodes()) as u64
}

/// The furthest first, without any that is like an earlier one.
pub fn most_unusual(
    job: &Job,
    graph: &Graph,
    frequencies: &Frequencies,
    peers: &Peers,
) -> Result<Vec<UnusualNode>> {
    let distances = job.map(graph.nodes(), |row| {
        let has_every_order = graph.reach(graph.rank(row)) >= frequencies.max_order;
        Ok(if has_every_order { peers.distance(graph, frequencies, row) } else { 0.0 })
    })?;
    let mut rows = memory::collect(0..graph.nodes() as u32)?;
    // The bits of a float that is not negative sort as its value does, and their complement descends.
    job.sort(&mut rows, |&row| (!distances[row as usize].to_bits(), row))?;

    let mut unusual: Vec<UnusualNode> = Vec::new();
    for row in rows {
        let distance = distances[row as usize];
        if unusual.len() == MAX_UNUSUAL || distance <= ROUNDING_DISTANCE {
            break;
        }
        job.check()?;
        let own = frequencies.of(row as usize);
        let is_unlike = |listed: &UnusualNode| {
            frequencies.distance(listed.row as usize, |column| own[column].into()) > ALIKE_DISTANCE
        };
        if unusual.iter().all(is_unlike) {
            unusual.push(UnusualNode { row, distance });
        }
    }
    Ok(unusual)
}
