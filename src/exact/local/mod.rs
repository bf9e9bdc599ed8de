//! Exact counts of a few nodes or pairs, at a cost that follows their neighbourhoods.
//!
//! A graphlet at a *root*, which is a node or a pair, has up to three *other* nodes, except at a node of
//! order 5. The root's neighbours are its *members*, and all further nodes are *outer*. A node's *colour*
//! says which of the root's nodes it is joined to. The graphlet's orbit then follows from the others'
//! colours and the edges among them. So it is enough to count the nodes, edges, wedges and triangles of
//! each colouring. Whether a pair is joined plays no part.
//!
//! | file | job |
//! |---|---|
//! | `root`, `node_set`, `members` | a root's members, and the *links*: the edges among them |
//! | `wedges`, `triangles`, `arc_triangles` | the wedges and triangles of each colouring |
//! | `tuples` | from those to orbits |
//! | `row` | one root's row. A node's order 5 is a sum over the pairs that are its edges |
//! | `plan` | whether a pass over the whole graph would be cheaper |
//! | `table` | the rows of many roots |

mod arc_triangles;
mod members;
mod node_set;
mod plan;
mod root;
mod row;
mod table;
#[cfg(test)]
mod tests;
mod triangles;
mod tuples;
mod wedges;

pub use table::RootCounter;
