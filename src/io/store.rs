//! Graphs written to files: converted, saved or generated.

use std::path::Path;

use super::clash::{self, Sources};
use super::dgg::{self, has_dgg_extension};
use super::format::ReadOptions;
use super::listing::Reading;
use super::output::Output;
use super::read::{open_blocks, read_edges};
use super::sizes::Sizes;
use crate::error::{Error, Result};
use crate::graph::{EDGE_BYTES, Graph, NODE_BYTES, Names, Spool, rmat, windows};
use crate::job::Job;
use crate::notice::Notice;

/// Edges that are turned into text at a time.
const EDGES_PER_WRITE: usize = 1 << 15;

/// The extension keeps a slip in the arguments from replacing a text file.
fn create_dgg(path: &Path) -> Result<Output> {
    if !has_dgg_extension(path) {
        return Err(Error::argument(format!("{}: the name must end in .dgg", path.display())));
    }
    let mut output = Output::create(Some(path))?;
    // Refuses a pipe or a device now, before any work: the writer must seek.
    output.file()?;
    Ok(output)
}

/// A graph may be saved over the `.dgg` that it came from, which loses nothing, but over no other source.
fn check_saving(job: &Job, sources: &Sources, path: &Path) -> Result<()> {
    if dgg::has_magic(job, path) { Ok(()) } else { clash::check(&[sources], &[path]) }
}

pub fn save(job: &Job, graph: &Graph, sources: &Sources, path: &Path) -> Result<Sizes> {
    check_saving(job, sources, path)?;
    dgg::save(job, graph, create_dgg(path)?)
}

/// Writes `input` as a `.dgg`, in memory that grows with the nodes but not with the edges.
/// Also gives the reader's notes.
pub fn convert(
    job: &Job,
    input: &Path,
    options: &ReadOptions,
    path: &Path,
) -> Result<(Sizes, Vec<Notice>)> {
    check_saving(job, &Sources::at(job.context.trust, input), path)?;
    let output = create_dgg(path)?;
    if dgg::is_dgg(job, input, options.format)? {
        let Reading { graph, notes } = dgg::open(job, input, options)?;
        job.budget("copying the graph", graph.bytes() + size_of_val(graph.given()) as u64, 0)?;
        return Ok((dgg::save(job, &graph, output)?, notes));
    }
    let folder = output.folder().expect("a .dgg is a file");
    let blocks = open_blocks(job, input)?;
    let listing = read_edges(job, blocks, options, Spool::on_disk(folder)?)?;
    Ok((dgg::build(job, &listing.names, &listing.edges, options.directed, output)?, listing.notes))
}

/// As a `.dgg` if the path ends so, else as text with a header `n m`. `None` is standard output.
pub fn generate_rmat(
    job: &Job,
    scale: u32,
    edges: u64,
    seed: u64,
    path: Option<&Path>,
) -> Result<Sizes> {
    rmat::check_size(scale, edges)?;
    let sizes = Sizes { nodes: 1 << scale, edges: edges as usize, loops: 0, repeats: 0 };
    if let Some(path) = path.filter(|path| has_dgg_extension(path)) {
        let output = create_dgg(path)?;
        output.check_room("the graph", EDGE_BYTES * edges + (NODE_BYTES << scale))?;
        let bytes_to_build = windows::least_memory(sizes.nodes, sizes.edges);
        let edges = rmat::edges(job, scale, sizes.edges, seed, bytes_to_build)?;
        return dgg::build(job, &Names::from_zero(sizes.nodes), &edges.into(), false, output);
    }
    let mut output = Output::create(path)?;
    let mut text = format!("{} {edges}\n", sizes.nodes).into_bytes();
    // The digits of the highest id, and a space or a line end.
    let bytes_per_id = u64::from(sizes.nodes.ilog10()) + 2;
    output.check_room("the graph", text.len() as u64 + 2 * edges * bytes_per_id)?;
    let edges = rmat::edges(job, scale, sizes.edges, seed, 0)?;
    job.phase(c"writing", edges.len())?;
    output.write(&text)?;
    for edges in edges.chunks(EDGES_PER_WRITE) {
        text.clear();
        for (&id, end) in edges.as_flattened().iter().zip(b" \n".iter().cycle()) {
            text.extend(itoa::Buffer::new().format(id).as_bytes());
            text.push(*end);
        }
        output.write(&text)?;
        job.advance(edges.len())?;
    }
    output.finish().map(|()| sizes)
}
