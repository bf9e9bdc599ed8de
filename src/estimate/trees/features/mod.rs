//! The second stage of the recipe `trees-1`: from the survey's states, through the network, to counts.
//!
//! | file | job |
//! |---|---|
//! | `layout` | the position and meaning of every feature |
//! | `own`, `neighbours`, `guess` | the parts of a row of features |
//! | `scaling` | brings rates into the range that a network reads well |
//! | `facts` | what any answer must agree with |
//! | `describe` | puts the rows of features together |
//! | `refine` | runs the network on them |
//!
//! Stored models were trained on these features, so every position
//! and constant in this folder is fixed. A change needs a new recipe beside this one.

mod describe;
mod facts;
mod guess;
mod layout;
mod neighbours;
mod own;
mod refine;
mod scaling;

pub use describe::Features;
pub use facts::Facts;
pub use layout::FEATURES;
#[cfg(feature = "train")]
pub use layout::{EVIDENCE, GUESS, NEIGHBOURS, OWN, SAMPLE};
