//! The public API. Each job is put together here, once: check the options, choose the plan, state
//! the memory, run, report. `ffi` and the programs only translate to and from it.

mod by_column;
mod collection;
mod compare;
mod compress;
mod count;
mod count_rows;
mod destination;
mod estimate;
mod graph;
mod graph_files;
mod legend;
mod model;
mod motifs;
mod number;
mod options;
mod output;
mod patterns;
mod predict;
mod queries;
mod report;
mod score;
mod similar;
mod substructures;
mod summary;
mod table;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
pub mod train;
mod tuples;
mod uninit;

pub use collection::{Collection, GraphFile};
pub use compare::compare;
pub use compress::{Compressed, compress};
pub use count::{Counter, count, count_batch};
pub use destination::Destination;
pub use estimate::{Estimator, estimate};
pub use graph::Graph;
pub use graph_files::{WrittenGraph, convert, generate_rmat};
pub use legend::{LegendEntry, directed_legend};
pub use model::{Model, Runtime};
pub use motifs::{Motifs, motifs};
pub use number::{Float, Integer, Number};
pub use options::Options;
pub use output::{Output, check_outputs};
pub use patterns::{PatternColumn, Patterns};
pub use predict::predict;
pub use queries::Queries;
pub use report::{Report, report};
pub use score::{Score, score, score_counts, score_files};
pub use similar::{Matches, similar};
pub use substructures::{Graphs, substructures};
pub use summary::Summary;
pub use table::Table;
pub use tuples::tuples;
