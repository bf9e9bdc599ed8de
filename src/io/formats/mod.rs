//! The text formats of one graph, other than edge lists. Each has a reader, which adds what it finds
//! to a `GraphSoFar`.
//!
//! Every reader makes one pass, and allocates by what it has read, never by what a header declares.

mod cursor;
mod dimacs;
mod gml;
mod graphml;
mod labels;
mod leda;
mod lines;
mod matrix_market;
mod metis;
mod node_ids;
mod pajek;
mod sif;
mod so_far;
mod structured;
mod words;
mod xml;

use super::blocks::Blocks;
use super::fault::Fault;
use super::listing::Listing;
use crate::error::Result;
use crate::graph::Spool;
use crate::job::Job;
use dimacs::DimacsReader;
use leda::LedaReader;
pub use lines::MAX_LIST_LINE;
use lines::read_lines;
use matrix_market::MatrixMarketReader;
use metis::MetisReader;
use pajek::PajekReader;
use sif::SifReader;
use so_far::GraphSoFar;
pub use structured::Structured;

/// Adds the file's edges to the empty `edges`.
pub(super) fn read(
    job: &Job,
    mut blocks: Blocks,
    format: Structured,
    edges: Spool,
) -> Result<Listing> {
    let mut graph = GraphSoFar::new(job, blocks.path, format, edges);
    let outcome = match format {
        Structured::MatrixMarket => read_lines(blocks, &mut graph, MatrixMarketReader::default()),
        Structured::Metis => read_lines(blocks, &mut graph, MetisReader::default()),
        Structured::Leda => read_lines(blocks, &mut graph, LedaReader::default()),
        Structured::Pajek => read_lines(blocks, &mut graph, PajekReader::default()),
        Structured::Dimacs => read_lines(blocks, &mut graph, DimacsReader::default()),
        Structured::Sif => {
            let reader = SifReader::new(blocks.peek()?);
            read_lines(blocks, &mut graph, reader)
        }
        Structured::Gml => gml::read(blocks, &mut graph),
        Structured::GraphMl => graphml::read(blocks, &mut graph),
    };
    match outcome {
        Ok(()) => graph.finish(),
        Err(Fault::Here(cause)) => Err(graph.error(graph.line, cause)),
        Err(Fault::Other(error)) => Err(error),
    }
}
