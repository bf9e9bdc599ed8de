//! Exact orbit counts of nodes and edges.
//!
//! 1. `passes` runs a few passes over the graph, which count what no formula gives: `triangles`,
//!    `corners`, `squares`, `square_sums`, `cliques`, `pairs` and `pentagons`.
//! 2. `low_orders`, `node_formulas` and `edge_formulas` combine their results into a *raw count*
//!    for each orbit. A raw count is a sum over placements of the orbit's graphlet that is easy to
//!    form. It may count each copy several times, and may let nodes coincide.
//! 3. `solve` turns raw counts into non-induced and then induced counts, one row at a time.
//!
//! A pass's workers add to one table, by `shared_sums` or `node_sums`.
//! `census` puts these steps together, and `table` and `batch` lay the rows out for callers.
//! `local` counts around a few nodes or pairs instead, and `directed` counts with directions.
//!
//! Words used throughout, beside the names in `graphlets::node_orbit` and `graphlets::edge_orbit`:
//!
//! - n and m are the numbers of nodes and edges.
//! - A *copy* of a graphlet is a subgraph with its shape. An *induced* count takes only the copies
//!   that have no other edges among their nodes, and a *non-induced* count takes them all.
//! - Nodes are numbered by *rank*, in ascending order of degree. A node's *upper* neighbours have a
//!   higher rank than it, and its *lower* neighbours a lower one.
//! - An *arc* is an edge in one direction: one entry of a node's list of neighbours.
//! - A *wedge* is a path of two edges, from a start through a *middle* to an *end*.
//! - A *tip* of an edge is the third node of a triangle on that edge.
//! - An *apex* of a triangle is a node that is joined to all three of its corners.

mod arc_sample;
mod arc_work;
mod batch;
mod bits;
mod census;
mod clique_edges;
mod clique_rows;
mod cliques;
mod corners;
mod cost;
mod dense_core;
mod directed;
mod edge_counts;
mod edge_formulas;
mod five_cliques;
mod footprint;
mod hub_choice;
mod hub_split;
mod hub_triples;
mod limits;
mod local;
mod low_orders;
mod marks;
mod modular;
mod node_formulas;
mod node_sums;
mod oriented;
mod pair_chords;
mod pair_edges;
mod pair_nodes;
mod pair_sums;
mod pair_uniform;
mod pair_wedges;
mod pairs;
mod passes;
mod pentagon_core;
mod pentagon_tails;
mod pentagons;
mod scope;
mod shared_sums;
mod solve;
mod square_sums;
mod square_wedges;
mod squares;
mod subset_sums;
mod sums;
mod table;
#[cfg(test)]
mod tests;
mod top_links;
mod triangles;
mod triples;
#[cfg(test)]
pub mod twin;
mod wedge_walk;

pub use batch::GraphBatch;
#[cfg(feature = "train")]
pub use census::MAX_EDGES;
pub use census::{Census, CensusMemory};
pub use cost::Cost;
pub use directed::{DirectedTable, most_bytes as most_directed_bytes};
pub use local::RootCounter;
pub use scope::{Depth, HARD_GRAPHLETS, Subject};
pub use table::{CountOptions, CountTable, Counted};
