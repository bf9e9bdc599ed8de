//! The recipe `trees-1`: a network that refines the tree sampler's frequencies. It gives no orbits.
//!
//! The `survey` samples each node into a `state`. The `features` are made of a node's state and its
//! neighbours', and `projection` makes the network's answer agree with the exact counts.

pub mod features;
mod projection;
mod state;
mod survey;

pub use state::State;
pub use survey::{TreeSurveyor, around, low_order_draws};
