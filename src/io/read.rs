//! Reading one graph: from a `.dgg`, from a binary container, or from text by the reader of its format.

use std::path::Path;

use super::blocks::Blocks;
use super::containers::{self, kind::Container};
use super::format::{Format, ReadOptions};
use super::listing::{Listing, Reading};
use super::{dgg, formats, tabular};
use crate::error::{Error, ErrorKind, Result};
use crate::graph::{Graph, Spool};
use crate::job::Job;
use crate::message::{message, option};
use crate::notice::{Notice, NoticeKind};

pub fn read_graph(job: &Job, path: &Path, options: &ReadOptions) -> Result<Reading> {
    if dgg::is_dgg(job, path, options.format)? {
        let mut reading = dgg::open(job, path, options)?;
        reading.notes.extend(unused_columns(options));
        return Ok(reading);
    }
    read_text(job, open_blocks(job, path)?, options)
}

/// Opens a file of one graph.
pub fn open_blocks<'a>(job: &Job, path: &'a Path) -> Result<Blocks<'a>> {
    if path.is_dir() && containers::kind::has_parquet_parts(path) {
        let cause = "this is a folder of Parquet files, as Spark writes; join them into one, such as with `polars.scan_parquet(folder).sink_parquet(file)`";
        return Err(Error::corrupt(path, cause));
    }
    Blocks::open(job.context.trust, path)
}

/// `name` stands for the file's: in messages, and by its extension.
pub fn read_graph_from_bytes(
    job: &Job,
    bytes: &[u8],
    name: &Path,
    options: &ReadOptions,
) -> Result<Reading> {
    read_text(job, Blocks::over(name, Box::new(bytes), None)?, options)
}

pub fn read_text(job: &Job, blocks: Blocks, options: &ReadOptions) -> Result<Reading> {
    let read = read_edges(job, blocks, options, Spool::default()).and_then(|listing| {
        let mut graph = Graph::new(job, listing.names, listing.edges.into_vec()?)?;
        if options.directed {
            graph.keep_directions(job)?;
        }
        Ok(Reading { graph, notes: listing.notes })
    });
    read.map_err(|error| match error.kind() {
        ErrorKind::Memory => {
            error.with_advice("converted to a .dgg file first, the graph needs less")
        }
        _ => error,
    })
}

/// Adds the file's edges to the empty `edges`.
pub fn read_edges(
    job: &Job,
    mut blocks: Blocks,
    options: &ReadOptions,
    edges: Spool,
) -> Result<Listing> {
    let (_read_bytes, file_bytes) = blocks.progress();
    job.phase(c"reading", file_bytes as usize)?;
    let is_of_collection = matches!(options.format, Format::Tu | Format::Graph6);
    if let Some(container) = Container::by_start(blocks.peek()?).filter(|_| !is_of_collection) {
        return containers::read(job, blocks, container, options, edges);
    }
    match Format::of(job, &mut blocks, options)? {
        Format::Structured(format) => formats::read(job, blocks, format, options, edges),
        format => tabular::read(job, blocks, &ReadOptions { format, ..options.clone() }, edges),
    }
}

/// The note for a file that has no columns, if the caller chose some.
pub(super) fn unused_columns(options: &ReadOptions) -> Option<Notice> {
    let note = || message![option("columns"), " ignored: the file is not a table"];
    options.columns.as_ref().map(|_| Notice::new(NoticeKind::UnusedOption, note()))
}
