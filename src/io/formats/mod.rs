//! The text formats of one graph, other than edge lists. Each has a reader, which adds what it finds
//! to a `GraphSoFar`.
//!
//! `structured` chooses among them. The readers of lines share the loop in `lines`, and the others
//! move a `cursor`. Every reader makes one pass, and allocates by what it has read, never by what a
//! header declares.

mod cursor;
mod dimacs;
mod dot;
mod gexf;
mod gml;
mod graphml;
mod gspan;
mod json;
mod konect_dynamic;
mod labels;
mod leda;
mod lines;
mod matrix_market;
mod metis;
mod node_ids;
mod ogb;
mod pajek;
mod sif;
mod so_far;
mod starts;
mod structured;
mod words;
mod xml;

use super::blocks::Blocks;
use super::fault::Fault;
use super::format::{Format, ReadOptions};
use super::listing::Listing;
use super::read::unused_columns;
use super::two_mode;
use crate::error::Result;
use crate::graph::Spool;
use crate::job::Job;
use crate::message::message;
use crate::notice::{Notice, NoticeKind};
use dimacs::DimacsReader;
use gspan::GSpanReader;
use konect_dynamic::DynamicReader;
use leda::LedaReader;
pub use lines::MAX_LIST_LINE;
use lines::read_lines;
use matrix_market::MatrixMarketReader;
use metis::MetisReader;
use ogb::OgbReader;
use pajek::PajekReader;
use sif::SifReader;
use so_far::GraphSoFar;
pub use structured::Structured;

/// Adds the file's edges to the empty `edges`.
pub(super) fn read(
    job: &Job,
    mut blocks: Blocks,
    format: Structured,
    options: &ReadOptions,
    edges: Spool,
) -> Result<Listing> {
    let mut graph = GraphSoFar::new(job, blocks.path, format.name(), edges);
    graph.keeps_directions = options.directed;
    // As in an edge list, these have a source and a target, unless they say otherwise.
    graph.has_arcs_by_default =
        matches!(format, Structured::Json | Structured::Ogb).then_some(true);
    let outcome = match format {
        Structured::MatrixMarket => {
            graph.is_two_mode = options.two_mode;
            read_lines(blocks, &mut graph, MatrixMarketReader::default())
        }
        Structured::Metis => read_lines(blocks, &mut graph, MetisReader::default()),
        Structured::Leda => read_lines(blocks, &mut graph, LedaReader::default()),
        Structured::Pajek => read_lines(blocks, &mut graph, PajekReader::default()),
        Structured::Dimacs => read_lines(blocks, &mut graph, DimacsReader::default()),
        Structured::Sif => {
            let mut reader = SifReader::new(blocks.peek()?);
            reader.is_asked_for = options.format != Format::Auto;
            read_lines(blocks, &mut graph, reader)
        }
        Structured::Gml => gml::read(blocks, &mut graph),
        Structured::GraphMl => graphml::read(blocks, &mut graph),
        Structured::Gexf => gexf::read(blocks, &mut graph),
        Structured::Dot => dot::read(blocks, &mut graph),
        Structured::Json => json::read(blocks, &mut graph, options),
        Structured::GSpan => read_lines(blocks, &mut graph, GSpanReader::default()),
        Structured::KonectDynamic => read_lines(blocks, &mut graph, DynamicReader::default()),
        Structured::Ogb => {
            let reader = OgbReader::new(job, blocks.path)?;
            read_lines(blocks, &mut graph, reader)
        }
    };
    if options.two_mode && !graph.is_two_mode {
        let note = message![two_mode::option(), " ignored: the file says which nodes it has"];
        graph.notes.push(Notice::new(NoticeKind::UnusedOption, note));
    }
    if !graph.has_used_columns {
        graph.notes.extend(unused_columns(options));
    }
    match outcome {
        Ok(()) => graph.finish(),
        Err(Fault::Here(cause)) => Err(graph.error(graph.line, cause)),
        Err(Fault::Other(error)) => Err(error),
    }
}
