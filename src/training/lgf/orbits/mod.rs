//! Training the recipe `vicinity-1`: a network that corrects a first guess at each of a node's orbits.
//!
//! | file | job |
//! |---|---|
//! | `network` | its layers |
//! | `examples` | single nodes of whole graphs, under several plans |
//! | `labels` | their true counts, or bounds on them |
//! | `loss` | what it is asked to get right |
//! | `families`, `shapes`, `constructions` | the generated graphs that it sees beside the real ones |

mod constructions;
mod examples;
mod families;
mod labels;
mod loss;
mod network;
mod shapes;

pub use examples::OrbitExamples;
pub use network::add_network;
