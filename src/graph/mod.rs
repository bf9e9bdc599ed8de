//! The immutable graph, collections of graphs, and the ways to build and generate them.
//!
//! A node has two numbers. Its *row* is its place in the caller's order, and in results. Its *rank*
//! is its place by ascending degree, and is what the adjacency lists and all kernels use: a list
//! sorted by rank is sorted by degree, and even a hub has few neighbours of higher rank.
//!
//! An *arc* is an edge seen from one end, its *tail*. The other end is its *head*. All adjacency
//! lists lie end to end in one array of heads, and an array of *offsets* says where each starts.
//!
//! Start with `adjacency`, which has the `Graph`. `build` makes one in memory and `windows` on disk,
//! both by the steps in `lists`.

mod adjacency;
mod array;
mod build;
mod chosen;
pub mod collection;
mod csr;
mod directions;
mod edge;
mod edge_kinds;
mod edge_order;
mod ends;
#[cfg(any(test, feature = "train"))]
pub mod generate;
mod indices;
mod lists;
mod names;
mod numbering;
mod reach;
pub mod rmat;
mod runs;
mod spool;
#[cfg(test)]
mod tests;
pub mod windows;

pub use adjacency::{Graph, GraphParts, NODE_BYTES, rows_by_rank};
pub use array::Array;
pub use chosen::Chosen;
pub use collection::{Collection, GraphArrays, Level, ValueKind, Values};
pub use edge::{ARC_BYTES, EDGE_BYTES, Edge, lower_first};
pub use edge_kinds::kind;
pub use ends::{accumulate, span};
pub use indices::{Ends, Indices, check_end_counts};
pub use names::{MAX_NODES, Name, Names, Texts};
pub use numbering::{IdVisitor, Numbering};
pub use runs::parts;
pub use spool::Spool;
