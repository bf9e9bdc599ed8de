//! Sampling small connected sets of nodes around a node, in two ways.
//!
//! [`Sampler`] gives unbiased graphlet counts. Every connected set around a node has a spanning tree
//! rooted there, and the rooted trees can be counted from the degrees. So it draws trees uniformly,
//! and looks up the graphlet that each one's nodes induce. One such tree is a *draw*. The files,
//! in the order in which a draw passes through them:
//!
//! | file | job |
//! |---|---|
//! | `shapes` | the 15 shapes of rooted trees |
//! | `tree_counts` | how many trees of each shape a node has |
//! | `sampler`, `draw` | give each draw its shape and the root's first child |
//! | `grow`, `child_picker` | add the other nodes |
//! | `classify`, `edge_filter` | find the edges among them, and so the root's orbit |
//! | `hits`, `standard_errors` | turn a node's draws into counts, and their errors |
//!
//! `adjacent` lends the edge filter to others, for any pairs of nodes. `table_size` trades speed for
//! memory on the largest graphs.
//!
//! [`Tuples`] gives the biased features of the DeepGraphlet paper, from `tuples` and `alias`.
//!
//! Both take their random numbers from `random`. `lockstep` and `branchless` serve the inner loops.
//! A node is always named by its rank, which ascends with its degree.

mod adjacent;
mod alias;
mod branchless;
mod child_picker;
mod classify;
mod draw;
mod edge_filter;
mod grow;
mod hits;
mod lockstep;
mod random;
mod sampler;
mod shapes;
mod standard_errors;
mod table_size;
mod tree_counts;
mod tuples;

pub use adjacent::PairTest;
pub use hits::Hits;
pub use random::KeyedRng;
pub use sampler::{DrawSettings, MAX_DRAWS, Quota, SampleScratch, Sampler};
pub use shapes::TREE_SHAPES;
pub use standard_errors::{orbit_errors, standard_errors};
pub use tree_counts::{PerOrder, TreeCounts, order_index};
pub use tuples::{TUPLES, Tuples};
