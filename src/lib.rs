//! Counts the small connected patterns, or *graphlets*, around every node of a graph: exactly where
//! that is affordable, and otherwise estimated in near-linear time.
//!
//! ```
//! use deepgraphlet::{Context, Counted, Graph, Options, Table};
//!
//! let context = Context::new();
//! let options = Options::new();
//! let graph = Graph::read(&context, "examples/karate.txt", &options)?;
//!
//! let mut orbits = Table::<u64>::new();
//! deepgraphlet::count(&context, &graph, Counted::Orbits, &options, &mut orbits)?;
//! assert_eq!(orbits.view()[[0, 3]], 18); // Node 0 is in 18 triangles.
//! # Ok::<(), deepgraphlet::Error>(())
//! ```
//!
//! Each job is one function. It takes a [`Context`] (threads, memory, cancelling), its input, the
//! [`Options`], and for a table a [`Destination`]: a [`Table`], a slice, a file or a callback.
//!
//! | input | jobs |
//! |---|---|
//! | a [`Graph`] | [`count`], [`estimate`], [`tuples`], [`similar`], [`compare`], [`report`] |
//! | a [`Collection`] | [`substructures`], [`predict`], [`compress`] |
//! | a [`Graph`], many times | [`Queries`] |
//! | files | [`convert`], [`generate_rmat`], [`score_files`] |
//!
//! The same seed gives the same bytes at any thread count. A call starts its own threads and joins
//! them before it returns. The feature `train` adds the module `train`. Without the default feature
//! `parquet-xlsx`, the library is smaller, and refuses Parquet files and Excel workbooks.

#![warn(missing_docs, missing_debug_implementations)]

mod analysis;
mod api;
mod compress;
mod context;
mod disk;
mod error;
mod estimate;
mod exact;
mod ffi;
mod graph;
mod graphlets;
mod hash;
mod host;
mod io;
mod job;
mod memory;
mod message;
mod model;
mod notice;
mod sample;
mod simd;
mod substructure;
mod system;
#[cfg(test)]
mod testing;
#[cfg(feature = "train")]
mod training;
mod trust;

pub use analysis::motifs::Motif;
pub use analysis::{CountScore, Distance, Match, Similarity};
#[cfg(feature = "train")]
pub use api::train;
pub use api::{
    Collection, Compressed, Counter, Destination, Estimator, Float, Graph, GraphFile, Graphs,
    Integer, LegendEntry, Matches, Model, Motifs, Number, Options, Output, PatternColumn, Patterns,
    Queries, Report, Runtime, Score, Summary, Table, WrittenGraph, check_outputs, compare,
    compress, convert, count, count_batch, directed_legend, estimate, generate_rmat, motifs,
    predict, report, score, score_counts, score_files, similar, substructures, tuples,
};
pub use compress::{Bits, Partitioner};
pub use context::{Context, Progress};
pub use error::{Error, ErrorKind, Result};
pub use estimate::{Audit, CountAudit, Forecast, Measured, Method, Plan, Quantity};
pub use exact::Counted;
pub use graph::{GraphArrays, Indices, Level, Name};
pub use message::{Message, MessagePart};
pub use model::Device;
pub use notice::{Notice, NoticeKind};

/// The manual's examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct RustPage;

/// The columns of an estimate, `G1` to `G29`: 2 graphlets of 3 nodes, 6 of 4 nodes and 21 of 5.
pub const GRAPHLETS: usize = graphlets::GRAPHLETS;
/// The columns of an estimate of orbits, `O0` to `O72`.
pub const NODE_ORBITS: usize = graphlets::NODE_ORBITS;
