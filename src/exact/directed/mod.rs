//! Exact counts of directed graphlets, up to order 4.
//!
//! The passes run on the underlying undirected graph, with every sum kept apart by the *kinds* of
//! its edges: out, in or mutual. A *shape* is an undirected graphlet with a root, and a *typing* gives
//! each of its edges a kind. Each typing of a shape is a directed orbit.
//!
//! 1. `triangles` counts the 9 typings of triangle on each edge, and `squares` the squares at each node.
//! 2. `formulas` gives a node's raw counts of most shapes, at the cost of its degree. `neighbourhood`
//!    adds the two that need its triangles: a diamond's tip, and the 4-clique, which alone is listed.
//! 3. `solve` turns raw counts into induced ones, by a matrix that it derives from the catalogue.
//!
//! `census` puts these steps together, and `table` lays the rows out for callers.

mod census;
mod formulas;
mod neighbourhood;
mod shapes;
mod solve;
mod squares;
mod table;
#[cfg(test)]
mod tests;
mod triangles;
mod typed;

pub use census::most_bytes;
pub use table::DirectedTable;
