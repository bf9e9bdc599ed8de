//! What can be learned from counts and frequencies.

mod compare;
pub mod motifs;
mod orbits;
pub mod report;
mod score;
mod similar;
mod similarity;
mod totals;

pub use compare::{Distance, Signature, distances};
pub use score::{CountScore, holds_frequencies, score, score_counts};
pub use similar::{Findings, Match, NodeSearch};
pub use similarity::Similarity;
