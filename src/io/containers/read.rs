//! Giving a container to its reader.

use std::io::Read;

use super::input::Input;
use super::kind::{Container, START_BYTES};
use super::numpy;
use super::source::Source;
use super::zip_file::{self, ZipKind};
use crate::error::{Error, Result};
use crate::graph::Spool;
use crate::io::blocks::Blocks;
use crate::io::collector::TASK;
use crate::io::format::{Format, ReadOptions};
use crate::io::listing::Listing;
use crate::job::Job;
use crate::memory;
use crate::message::{message, option};

/// `blocks` starts as `container` does. Adds its edges to the empty `edges`.
pub fn read(
    job: &Job,
    mut blocks: Blocks,
    container: Container,
    options: &ReadOptions,
    edges: Spool,
) -> Result<Listing> {
    let input = Input { job, path: blocks.path, options };
    if options.format != Format::Auto && job.context.trust.is_untrusted() {
        let fact = format!("this is {}, not what ", container.description());
        return Err(input.refusal(message![fact, option("format"), " names"]));
    }
    if let Some(source) = blocks.file().and_then(Source::of_file)
        && starts_as(source, container).map_err(Error::io(input.path))?
    {
        return read_source(input, container, source, edges);
    }
    // The readers need to seek, which a pipe and a compressed file do not allow.
    let mut bytes = Vec::new();
    let mut held = job.holding(0);
    loop {
        job.check()?;
        let block = blocks.next_bytes(1)?;
        if block.is_empty() {
            drop(blocks);
            return read_source(input, container, Source::Memory(&bytes), edges);
        }
        held.resize(TASK, (bytes.len() + block.len()) as u64)?;
        memory::reserve(&mut bytes, block.len())?;
        bytes.extend_from_slice(block);
    }
}

/// Whether the file is the container itself, and not a compressed one.
fn starts_as(source: Source, container: Container) -> std::io::Result<bool> {
    let mut start = Vec::new();
    source.reader_at(0).take(START_BYTES as u64).read_to_end(&mut start)?;
    Ok(Container::by_start(&start) == Some(container))
}

fn read_source(
    input: Input,
    container: Container,
    source: Source,
    edges: Spool,
) -> Result<Listing> {
    match container {
        Container::Npy => numpy::read_npy(input, source, edges),
        Container::Zip => read_zip(input, source, edges),
        #[cfg(feature = "parquet-xlsx")]
        Container::Parquet => super::parquet::read_edges(input, source, edges),
        #[cfg(not(feature = "parquet-xlsx"))]
        Container::Parquet => Err(input.refusal(super::kind::LEFT_OUT)),
    }
}

fn read_zip(input: Input, source: Source, edges: Spool) -> Result<Listing> {
    let zip = zip_file::open(input.path, source.reader_at(0), source.len())?;
    match ZipKind::of(&zip) {
        ZipKind::Npz => numpy::read_npz(input, zip, source.len(), edges),
        #[cfg(feature = "parquet-xlsx")]
        ZipKind::Xlsx => super::xlsx::read(input, zip, source.len(), edges),
        #[cfg(not(feature = "parquet-xlsx"))]
        ZipKind::Xlsx => Err(input.refusal(super::kind::LEFT_OUT)),
        ZipKind::Foreign(cause) => Err(input.refusal(cause)),
        ZipKind::Archive => Err(input.refusal("this is a zip archive; take the graph out of it")),
    }
}
