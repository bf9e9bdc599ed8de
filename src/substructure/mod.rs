//! Substructure counts: how often each vertex or edge of a graph lies in each orbit of each pattern.
//!
//! A *pattern* is a small connected graph, and a *copy* is a subgraph isomorphic to it. An *orbit*
//! is a class of its vertices, or of its edges, that its automorphisms map to each other. Each orbit
//! is a column of the table of counts.
//!
//! A *vertex* is what the other modules call a node, and an *arc* is an edge in one direction.
//! The kernels name a graph's vertices by *rank*, which ascends with degree. Each kernel assigns
//! every copy to one vertex, its *root*, so that workers can share out the roots.
//!
//! | file | job |
//! |---|---|
//! | `shape`, `canonical` | small graphs, and their canonical forms and orbits |
//! | `pattern`, `rooted`, `families`, `dictionary` | one pattern, the built-in ones, and the list that a job counts |
//! | `counter`, `strategy` | sharing out the work, and choosing how each graph is counted |
//! | `probe`, `search_cost` | predicting what a choice would take |
//! | `small`, `decomposition` | counting without listing copies: by the exact counter, or from homomorphisms |
//! | `search`, `kernels`, `worker`; `matcher`, `cycles`, `cliques`, `stars` | searching for copies, with a kernel for each kind of pattern |
//! | `table`, `rows`, `count`, `matching`, `bit_sets` | what those are built of |
//! | `order_six` | the tables of `count` at order 6 |
//! | `gsn` | running the networks that take these counts |

mod bit_sets;
mod canonical;
mod cliques;
mod count;
mod counter;
mod cycles;
mod decomposition;
mod dictionary;
mod families;
pub mod gsn;
mod kernels;
mod matcher;
mod matching;
mod order_six;
mod pattern;
mod probe;
mod rooted;
mod rows;
mod search;
mod search_cost;
pub mod shape;
mod small;
mod stars;
mod strategy;
mod table;
#[cfg(test)]
mod tests;
mod worker;

pub use count::Count;
pub use counter::PatternCounter;
pub use dictionary::Dictionary;
pub use matching::Matching;
pub use order_six::{OrderSix, OrderSixTable};
