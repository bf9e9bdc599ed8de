//! The recipe `vicinity-1`, of the built-in model: all 73 orbits, from a bounded look around each node.
//!
//! A node's *vicinity* is up to 32 of its neighbours, the *members*, with weighted samples of the nodes
//! two and three edges away. Most nodes are small, and many of their orbits are then exact.
//!
//! | stage | file | job |
//! |---|---|---|
//! | first | `survey`, `cycles`, `state` | each node's triangles and 4-cycles, in 16 bytes |
//! | second | `explorer` | a vicinity: its `members`, their `contacts`, the `second_hop`, the `third_hop` |
//! | | `link_counts`, `pair_counts` | the orbits in it |
//! | | `surroundings`, `totals`, `formulas`, `terms` | sums of orbits that the degrees and the states give |
//! | | `guess` | what is certain, and a first guess at the rest |
//! | | `describe`, `layout`, `context` | the network's features |
//! | | `refine`, `belief`, `projection` | the network's answer, weighed against the draws and the totals |
//!
//! `effort` bounds the work, and `thin`, `node_table` and `orbit_sets` serve the others.
//!
//! Stored models were trained on these features, so the files up to `context` must keep giving the
//! same kind of numbers. A change needs a new recipe beside this one.

mod belief;
mod contacts;
mod context;
mod cycles;
mod describe;
mod effort;
mod explorer;
mod formulas;
mod guess;
pub mod layout;
mod link_counts;
mod members;
mod node_table;
pub mod orbit_sets;
mod pair_counts;
mod projection;
mod refine;
mod second_hop;
mod state;
mod surroundings;
mod survey;
mod terms;
#[cfg(test)]
mod tests;
mod thin;
mod third_hop;
mod totals;

#[cfg(feature = "train")]
pub use belief::LEAST_LOG_SPREAD;
pub use describe::{DescribeScratch, Describer, certain_counts};
pub use effort::{Effort, tree_draws};
pub use explorer::{Vicinity, VicinityCounts};
pub use refine::{exploring_memory, lowest_drawn_order, worker_memory};
pub use state::CycleState;
pub use survey::{CycleSurveyor, states_read_by};

use crate::error::Result;
use crate::estimate::certainty::to_float;
use crate::exact::Census;
use crate::graphlets::NODE_ORBITS;

/// By orbit.
pub type OrbitCounts = [f64; NODE_ORBITS];

/// A node's random numbers come in streams. The draws of each order have the order's own.
mod stream {
    pub const CYCLES: usize = 6;
    pub const VICINITY: usize = 7;
}

/// Works out the recipe's constants. That counts a small graph, which takes too much stack to be left
/// to the first row.
pub fn prepare() -> Result<()> {
    terms::Terms::of_formulas().map(drop)
}

/// Induced in the exact orders, and non-induced above them.
pub fn census_row(census: &Census, node: u32) -> OrbitCounts {
    census.row([node; 2], census.order()).map(to_float)
}
