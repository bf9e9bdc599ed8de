//! Estimating each node's graphlets or orbits: choose a plan, run it, audit it.
//!
//! `plan` chooses from the `figures` of a graph, the `options` and the `price` of sampling. `setup` opens
//! what the plan needs and states its memory. The `estimator` then makes the states (`survey`) and the
//! `rows`.
//!
//! | method | a node's row comes from |
//! |---|---|
//! | `exact` | the *census*, which holds a graph's exact counts up to some order |
//! | `sample` | the node's own draws (`sampled`) |
//! | `model` | a network that reads the node's `vicinity`, or in the recipe `trees-1` its draws (`trees`) |
//!
//! The last two take the low orders from a census where that is cheap. A *draw* is one random tree
//! at a node, and `samples` is the number of draws for each node and order. A node's *state* is what
//! the rows of other nodes read of it.

mod audit;
mod certainty;
mod estimator;
mod figures;
mod fingerprint;
mod options;
mod plan;
mod price;
pub mod reference;
mod rows;
pub mod sampled;
mod setup;
mod short_float;
pub mod stamp;
pub mod survey;
#[cfg(test)]
mod tests;
pub mod trees;
pub mod vicinity;

pub use audit::{Audit, CountAudit, Measured};
pub use estimator::{Estimator, most_rows_per_step};
pub use figures::affords_analysis;
#[cfg(feature = "train")]
pub use figures::affords_low_orders;
pub use options::{DEFAULT_SEED, EstimateOptions, Method, Quantity};
pub use plan::Plan;
pub use rows::RowBuffers;
pub use setup::{Forecast, explain};
pub use survey::StateWord;
