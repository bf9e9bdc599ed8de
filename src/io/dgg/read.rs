//! Opening a `.dgg`. Nothing is parsed, but all of it is checked. It is mapped, unless it is untrusted.

use std::path::Path;

use super::copied::CopiedDgg;
use super::file::{Arrays, DggFile};
use super::header::{DIRECTED, MAGIC, NAMES_INTEGERS, NAMES_RUN, NAMES_TEXT};
use super::mapped::MappedDgg;
use super::{check, strict};
use crate::error::{Error, ErrorKind, Result};
use crate::graph::{Graph, GraphParts, Names, Texts};
use crate::io::format::{Format, ReadOptions};
use crate::io::listing::{Reading, dropped};
use crate::job::Job;
use crate::message::{message, option, setting};

const TASK: &str = "reading the graph";

/// Whether to read the path as a `.dgg`: it is a file with that extension, or starts as one does.
/// That overrules the format, unless the input is untrusted.
pub fn is_dgg(job: &Job, path: &Path, format: Format) -> Result<bool> {
    let trust = job.context.trust;
    let starts_with_magic = || trust.starts_with(path, &[MAGIC]);
    if format == Format::Auto || !trust.is_untrusted() {
        return Ok(path.is_file() && (has_dgg_extension(path) || starts_with_magic()));
    }
    if starts_with_magic() {
        let cause = message!["this is a .dgg file, not what ", option("format"), " names"];
        return Err(Error::corrupt(path, cause));
    }
    Ok(false)
}

pub fn has_magic(job: &Job, path: &Path) -> bool {
    job.context.trust.starts_with(path, &[MAGIC])
}

pub fn has_dgg_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dgg"))
}

/// The graph keeps the file's directions only if the options ask for them.
pub fn open(job: &Job, path: &Path, options: &ReadOptions) -> Result<Reading> {
    let (mut graph, version) =
        if job.context.trust.is_untrusted() { copy(job, path)? } else { map(job, path)? };
    if options.directed && version != DIRECTED {
        let cause = "this .dgg holds no directions; convert the graph again with ";
        return Err(Error::argument(message![cause, setting("directed", true)]).in_file(path));
    } else if options.directed {
        graph.keep_directions(job).map_err(|error| match error.kind() {
            ErrorKind::Argument => {
                Error::corrupt(path, "the file is corrupt: its arcs are not those of its lists")
            }
            _ => error,
        })?;
    }
    Ok(Reading {
        graph,
        notes: Vec::from_iter(dropped(version == DIRECTED && !options.directed, false)),
    })
}

/// With the file's version, as `copy` too.
fn map(job: &Job, path: &Path) -> Result<(Graph, u32)> {
    let mut file = MappedDgg::open(job, path)?;
    // The lists are checked a piece at a time, but the names all at once.
    job.budget(TASK, file.header().sections().text.len() as u64, 0)?;
    start_checking(job, &file)?;
    check::checksum(&file, file.body_checksum(job)?)?;
    let arrays = Arrays::of(&mut file)?;
    let graph = checked_graph(job, &file, arrays)?;
    file.release(0..file.header().sections().file_bytes as usize);
    Ok((graph, file.header().version))
}

fn copy(job: &Job, path: &Path) -> Result<(Graph, u32)> {
    let mut file = CopiedDgg::open(job, path)?;
    let header = file.header();
    job.budget(TASK, header.sections().file_bytes + strict::memory(header), 0)?;
    start_checking(job, &file)?;
    let arrays = Arrays::of(&mut file)?;
    let checksum = file.body_checksum()?;
    check::checksum(&file, checksum)?;
    let graph = checked_graph(job, &file, arrays)?;
    strict::check(job, &file, &graph)?;
    Ok((graph, file.header().version))
}

/// Progress counts all bytes for the checksum, and those of the lists again.
fn start_checking(job: &Job, file: &impl DggFile) -> Result<()> {
    let sections = file.header().sections();
    job.phase(c"checking the file", sections.file_bytes as usize + sections.heads.len())
}

fn checked_graph(job: &Job, file: &impl DggFile, arrays: Arrays) -> Result<Graph> {
    let Arrays { heads, offsets, ranks, ids, ends, text, given } = arrays;
    let header = file.header();
    check::sizes(file)?;
    check::offsets(file, &offsets)?;
    let names = match header.name_kind {
        NAMES_RUN => {
            let last_id = header.first_id.checked_add_unsigned(header.nodes.saturating_sub(1));
            last_id.map(|_| Names::Run { first: header.first_id, count: header.nodes as usize })
        }
        NAMES_INTEGERS => ids.is_sorted_by(|id, next| id < next).then_some(Names::Integers(ids)),
        NAMES_TEXT => Texts::checked(text, ends).map(Names::Text),
        _ => None,
    };
    let graph = Graph::from_parts(GraphParts {
        offsets,
        heads,
        ranks,
        names: names.ok_or_else(|| file.corrupt("its node names are malformed"))?,
        given,
        loops: header.loops as usize,
        repeats: header.repeats as usize,
    });
    check::ranks(job, file, &graph)?;
    check::lists(job, file, &graph)?;
    check::given_edges(job, file, &graph)?;
    Ok(graph)
}
