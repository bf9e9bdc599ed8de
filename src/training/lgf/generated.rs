//! Generated graphs to train on, of the shapes and sizes that real collections tend to lack.

use crate::error::Result;
use crate::graph::generate::{bipartite, groups, lattice, rings, rmat, sites, uniform};
use crate::graph::{Edge, Graph, Names};
use crate::job::Job;

/// Always the same 18 graphs. A network for orbits has others, in `orbits::families`.
pub fn generated_graphs(job: &Job) -> Result<Vec<Graph>> {
    // The last argument of each generator is its seed. Two lists that are joined share their nodes.
    let edge_lists = [
        // Skewed degrees: rmat(log₂ of the nodes, edges).
        rmat(16, 500_000, 1),
        rmat(13, 400_000, 2),
        // No odd cycles: bipartite(left nodes, right nodes, edges, skew).
        bipartite(300, 30_000, 90_000, 4.0, 3),
        bipartite(6000, 12_000, 120_000, 2.5, 4),
        // Near-cliques: groups(nodes, groups, largest group).
        groups(15_000, 14_000, 50, 5),
        groups(12_000, 3000, 150, 6),
        [groups(20_000, 9000, 60, 7), rmat(14, 60_000, 8)].concat(),
        // Huge hubs: sites(nodes).
        sites(60_000, 9),
        sites(200_000, 10),
        // Even degrees: lattice(side, radius, density) and uniform(nodes, density).
        [lattice(70, 1.0, 0.9, 11), lattice(70, 1.5, 0.05, 12)].concat(),
        lattice(70, 3.0, 0.7, 13),
        uniform(2000, 0.02, 14),
        // Rich in short cycles, as molecules are: rings(nodes, largest component).
        rings(10_000, 12, 15),
        [rings(10_000, 60, 16), uniform(10_000, 0.00002, 17)].concat(),
        // Without large graphs, the network is biased on hubs of 100,000 neighbours.
        rmat(19, 8_000_000, 18),
        rmat(22, 70_000_000, 19),
        bipartite(50_000, 2_000_000, 8_000_000, 5.0, 20),
        [groups(1_000_000, 400_000, 100, 21), rmat(20, 6_000_000, 22)].concat(),
    ];
    edge_lists.into_iter().map(|edges| graph_of_edges(job, edges)).collect()
}

/// Its nodes are numbered from 0 to the highest that an edge names.
pub fn graph_of_edges(job: &Job, edges: Vec<Edge>) -> Result<Graph> {
    let highest = edges.as_flattened().iter().max();
    let nodes = highest.map_or(0, |&node| node as usize + 1);
    Graph::new(job, Names::from_zero(nodes), edges)
}
