//! The memory that a census states before it starts.
//!
//! Each figure covers the tables that are listed above it, with their bytes for one node or edge.
//! What is left over is a margin for the lists whose size depends on the graph's shape. The test
//! `the_stated_memory_covers_what_is_taken` compares the sum with what is really allocated.

use super::node_sums;
use super::scope::{Depth, Subject};
use super::sums::pairs_of;
use crate::graph::Graph;

/// A number of bytes that grows with the graph.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub per_node: u64,
    pub per_edge: u64,
}

impl Footprint {
    pub fn bytes_for(self, graph: &Graph) -> u64 {
        self.per_node * graph.nodes() as u64 + self.per_edge * graph.edges() as u64
    }
}

/// What all workers share, beside the graph.
pub fn shared(subject: Subject, depth: Depth) -> Footprint {
    match (subject, depth) {
        // Node: `Oriented` 4, `Order3Counts` 24, `LowOrderCounts` 88.
        // Edge: `Oriented` 20, `DenseCore` 4, triangles 4, `EdgeCounts` 24.
        (_, Depth::Three) => Footprint { per_node: 140, per_edge: 54 },
        // Edge, beside those of order 3: squares 4, `TipSums` 16.
        (_, Depth::Four) => Footprint { per_node: 150, per_edge: 76 },
        // Node, beside those of order 4: `CornerSums` 64, `SquareNodeSums` 32, `CliqueNodeSums` 32.
        (Subject::Nodes, Depth::MostOfFive) => Footprint { per_node: 280, per_edge: 76 },
        // Node, beside all those: `PairNodeSums` 64, pentagons 8.
        (Subject::Nodes, Depth::Five) => Footprint { per_node: 360, per_edge: 76 },
        // Edge, beside those of order 4: `SquareEdgeSums` 24, `PairEdgeSums` 48, `CliqueEdgeSums` 48,
        // pentagons 8.
        (Subject::Edges, _) => Footprint { per_node: 150, per_edge: 204 },
    }
}

/// What a worker holds in the pass where that is most.
struct WorkerFootprint {
    per_node: u64,
    /// For the node that it visits: by neighbour, and by edge between two neighbours.
    per_neighbour: u64,
    per_link: u64,
    /// Whether it has a `NodeAdder`.
    sums_by_node: bool,
}

/// The bytes that each worker adds. It is a bound: few graphs have so many edges in one neighbourhood.
pub fn per_worker(graph: &Graph, subject: Subject, depth: Depth) -> u64 {
    let worker = match (subject, depth) {
        // Node: marks 4.
        (_, Depth::Three) => {
            WorkerFootprint { per_node: 4, per_neighbour: 16, per_link: 0, sums_by_node: false }
        }
        // Node: marks 4. Link: `Link` 8.
        (_, Depth::Four) => {
            WorkerFootprint { per_node: 4, per_neighbour: 64, per_link: 10, sums_by_node: false }
        }
        // Node: `WedgesIntoTops` 20. Link: `Link` 8, `LinkCounts` 8.
        (Subject::Nodes, Depth::MostOfFive) => {
            WorkerFootprint { per_node: 20, per_neighbour: 160, per_link: 18, sums_by_node: true }
        }
        // Node: marks 4, `Partners` 12, and 20 for each partner. Link: up to 16 in `ChordGraph`.
        (Subject::Nodes, Depth::Five) => {
            WorkerFootprint { per_node: 36, per_neighbour: 240, per_link: 18, sums_by_node: true }
        }
        // Link, beside those: `CliqueEdgeSums` 48, and its number twice.
        (Subject::Edges, _) => {
            WorkerFootprint { per_node: 36, per_neighbour: 240, per_link: 74, sums_by_node: false }
        }
    };
    let nodes = graph.nodes() as u64;
    let neighbours = graph.max_degree() as u64;
    let links = pairs_of(neighbours).min(graph.edges() as u64);
    let hot_sums = if worker.sums_by_node { node_sums::worker_bytes(nodes) } else { 0 };
    worker.per_node * nodes + worker.per_neighbour * neighbours + worker.per_link * links + hot_sums
}

/// One worker's needs for any count of one graph in a batch: the largest shared and per-worker
/// figures together (700 a node, 278 an edge), and room to build the graph.
pub const ONE_OF_A_BATCH: Footprint = Footprint { per_node: 740, per_edge: 300 };

/// Storing the triangles on each arc. Node: `Oriented` 8, `DenseCore` 8.
/// Edge: `Oriented` 20, `DenseCore` 4, triangles 4, and 8 for those of its arcs.
pub const ARC_TRIANGLES: Footprint = Footprint { per_node: 16, per_edge: 38 };
