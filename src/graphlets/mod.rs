//! The graphlets, their orbits, and the tables derived from the catalogue.
//!
//! A *graphlet* is a connected graph of up to five nodes, and its *order* is its number of nodes.
//! An *orbit* is a position in a graphlet: nodes, or edges, that a symmetry of the graphlet swaps
//! are in the same orbit. `node_orbit` and `edge_orbit` name and draw each one.
//!
//! Outside `CATALOGUE`, a graphlet is known by its *column* in a table: G1 is 0 and G29 is 28.

mod catalogue;
pub mod directed;
mod drawing;
pub mod edge_orbit;
mod layout;
mod misses;
mod names;
pub mod node_orbit;
mod orbits;
mod shares;
mod spanning;
mod specimens;

pub use catalogue::{CATALOGUE, MAX_ORDER};
pub use layout::{GRAPHLETS, ORDERS, columns, in_column, sum_orbits};
pub use misses::{is_miss, log_gap};
pub use names::{NAMES, directed_name};
pub use orbits::{EDGES, FIRST_EDGE_ORBIT, NODE_ORBITS, NODES, Orbits, pair_bit};
pub use shares::{divergence, frequencies, normalise};
pub use spanning::{SPANNING, SPANNING_TREES};
pub use specimens::{specimen_edges, specimen_node};
