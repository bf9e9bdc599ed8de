//! Many graphs, end to end, with the labels and attributes of their vertices, edges and themselves.
//!
//! A *listing* is one mention of an edge in the input. Most files list each edge twice, once in each
//! direction. A collection keeps each edge once, and remembers which edge every listing was.
//!
//! A *vertex* is a node of a collection. Here a *row* is a vertex, an edge or a graph, as a line of
//! the tables at that `Level`.

mod arrays;
mod distinct;
mod graphs;
mod limits;
mod values;

pub use arrays::GraphArrays;
pub use distinct::NO_ROW;
pub use graphs::Collection;
pub use limits::{MAX_COLUMNS, MAX_ITEMS, check_edge_counts, check_items, sum};
pub use values::{Level, ValueKind, Values, tables};
