//! The nodes that a node is compared with: its *peers*, the other nodes of a like degree.
//!
//! Method: the nodes that are in any pattern are grouped by the power of two of their degree. From the
//! highest degrees down, a group that is too small joins the next, so that no hub stands alone.
//! Cost: O(1) a node.

use serde_json::{Value, json};

use super::frequencies::Frequencies;
use super::shapes::TRIAD_ORDER;
use crate::error::Result;
use crate::graph::Graph;
use crate::job::Job;

/// Each node has at least so many peers, if the graph is that large. No one of them then sets the mean.
const LEAST_PEERS: usize = 10;

#[derive(Clone)]
struct PeerGroup {
    nodes: usize,
    min_degree: usize,
    max_degree: usize,
    /// The sum of its nodes' frequencies.
    sums: Vec<f64>,
}

/// The groups, from the highest degrees down.
pub struct Peers(Vec<PeerGroup>);

impl Peers {
    pub fn new(job: &Job, graph: &Graph, frequencies: &Frequencies) -> Result<Peers> {
        let mut groups: Vec<PeerGroup> = Vec::new();
        let descending = by_power_of_two(job, graph, frequencies)?.into_iter().rev();
        for group in descending.filter(|group| group.nodes > 0) {
            match groups.last_mut() {
                Some(higher) if higher.is_small() => higher.take_in(&group),
                _ => groups.push(group),
            }
        }
        // The lowest degrees have no next group, so they join the one before.
        if let [.., higher, lowest] = &mut groups[..]
            && lowest.is_small()
        {
            higher.take_in(lowest);
            groups.pop();
        }
        Ok(Peers(groups))
    }

    /// How far a node's frequencies are from its peers' mean. The node must be in a pattern.
    pub fn distance(&self, graph: &Graph, frequencies: &Frequencies, row: usize) -> f64 {
        let degree = graph.degree(graph.rank(row));
        let group = self.0.iter().find(|group| group.min_degree <= degree);
        let sums = &group.expect("each node in a pattern has a group").sums;
        let own = frequencies.of(row);
        frequencies.distance(row, |column| (sums[column] - f64::from(own[column])).max(0.0))
    }

    pub fn to_json(&self) -> Value {
        let groups = self.0.iter().map(|group| {
            json!({
                "nodes": group.nodes,
                "minDegree": group.min_degree,
                "maxDegree": group.max_degree,
                "sums": group.sums,
            })
        });
        groups.collect()
    }
}

impl PeerGroup {
    fn is_small(&self) -> bool {
        self.nodes <= LEAST_PEERS
    }

    fn take_in(&mut self, other: &PeerGroup) {
        self.nodes += other.nodes;
        self.min_degree = self.min_degree.min(other.min_degree);
        self.max_degree = self.max_degree.max(other.max_degree);
        for (sum, more) in self.sums.iter_mut().zip(&other.sums) {
            *sum += more;
        }
    }
}

/// By ⌊log₂ degree⌋. Some may be empty.
fn by_power_of_two(job: &Job, graph: &Graph, frequencies: &Frequencies) -> Result<Vec<PeerGroup>> {
    let sums = vec![0.0; frequencies.width()];
    let empty = PeerGroup { nodes: 0, min_degree: usize::MAX, max_degree: 0, sums };
    let mut groups = vec![empty; graph.max_degree().max(1).ilog2() as usize + 1];
    for row in 0..graph.nodes() {
        job.check()?;
        let node = graph.rank(row);
        if graph.reach(node) < TRIAD_ORDER {
            continue;
        }
        let degree = graph.degree(node);
        let group = &mut groups[degree.ilog2() as usize];
        group.nodes += 1;
        group.min_degree = group.min_degree.min(degree);
        group.max_degree = group.max_degree.max(degree);
        for (sum, &share) in group.sums.iter_mut().zip(frequencies.of(row)) {
            *sum += f64::from(share);
        }
    }
    Ok(groups)
}
