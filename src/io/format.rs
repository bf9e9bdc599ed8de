//! The formats' names, and choosing a file's format from the options, its start and its extension.

use std::path::Path;

use super::blocks::Blocks;
use super::fault::as_format;
use super::formats::Structured::{self, *};
use super::{foreign, unpack};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::message::{message, setting};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Format {
    /// Chosen from the file's start and its extension.
    #[default]
    Auto,
    /// An edge list, whose first lines are judged by what follows them.
    List,
    /// An edge list in which every line is an edge.
    Edges,
    /// An edge list whose first line is a header: `n m`, or column names.
    Header,
    /// An edge list in which a name may start with `#` or `%`. Followed by a space, they start a comment.
    Hashtags,
    /// A matrix, with or without the names of its rows and columns.
    Matrix,
    /// Each line is a node, and then its neighbours.
    AdjacencyList,
    Structured(Structured),
    /// A collection in the TU format.
    Tu,
    /// A collection in graph6.
    Graph6,
}

#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub format: Format,
    /// Of a table, the source's and the target's column: a column name, or a number from 1. Other
    /// formats have none, and ignore it.
    pub columns: Option<[String; 2]>,
    /// Whether a table's two columns, or a matrix's rows and columns, are different kinds of node.
    pub two_mode: bool,
    /// Whether the graph keeps its directions. An undirected edge is then listed both ways.
    pub directed: bool,
}

impl ReadOptions {
    /// For a job that has no use for them.
    pub fn refuse_directions(&self) -> Result<()> {
        let uses = " serves only to count up to order 4, for motifs, similar nodes, distances and the report; \
            without it, this job takes every graph as undirected";
        if self.directed {
            Err(Error::argument(message![setting("directed", true), uses]))
        } else {
            Ok(())
        }
    }
}

struct NamedFormat {
    /// What a caller asks for.
    name: &'static str,
    format: Format,
    /// The file extensions that stand for it, if the file holds one graph.
    extensions: &'static [&'static str],
}

const fn named(name: &'static str, format: Format, extensions: &'static [&str]) -> NamedFormat {
    NamedFormat { name, format, extensions }
}

const FORMATS: [NamedFormat; 24] = [
    named("auto", Format::Auto, &[]),
    named("edges", Format::Edges, &[]),
    named("header", Format::Header, &[]),
    named("hashtags", Format::Hashtags, &[]),
    named("matrix", Format::Matrix, &[]),
    named("adjlist", Format::AdjacencyList, &["adjlist"]),
    named("csv", Format::List, &[]),
    named("tsv", Format::List, &[]),
    named("snap", Format::List, &[]),
    named("konect", Format::List, &[]),
    named("mtx", Format::Structured(MatrixMarket), &["mtx", "mm"]),
    named("metis", Format::Structured(Metis), &["graph", "metis", "chaco"]),
    named("leda", Format::Structured(Leda), &["gw", "leda", "lgr"]),
    named("graphml", Format::Structured(GraphMl), &["graphml", "xml"]),
    named("gml", Format::Structured(Gml), &["gml"]),
    named("pajek", Format::Structured(Pajek), &["net", "paj", "pajek"]),
    named("sif", Format::Structured(Sif), &["sif"]),
    named("dimacs", Format::Structured(Dimacs), &["col", "clq", "dimacs", "gr"]),
    named("gexf", Format::Structured(Gexf), &["gexf"]),
    named("dot", Format::Structured(Dot), &["dot", "gv"]),
    named("json", Format::Structured(Json), &["json", "cyjs", "cx", "cx2", "jgf"]),
    named("gspan", Format::Structured(GSpan), &["lg", "gspan"]),
    named("tu", Format::Tu, &[]),
    named("graph6", Format::Graph6, &[]),
];

/// The extensions of other formats, which the reader of edge lists might take without complaint.
const UNSUPPORTED_EXTENSIONS: [&str; 6] = ["dl", "gdf", "lgl", "s6", "tgf", "vna"];

impl std::str::FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format> {
        match FORMATS.iter().find(|known| known.name.eq_ignore_ascii_case(name)) {
            Some(known) => Ok(known.format),
            None => {
                let names = FORMATS.map(|known| known.name).join(", ");
                Err(Error::argument(format!("the format `{name}` is not one of {names}")))
            }
        }
    }
}

impl Format {
    /// The format of a file of one graph, of which nothing has been read yet. It is never `Auto`.
    pub(super) fn of(job: &Job, blocks: &mut Blocks, options: &ReadOptions) -> Result<Format> {
        let format = Format::by_start(blocks.path, blocks.peek()?, options)?;
        if format != Format::List {
            return Ok(format);
        }
        Ok(Structured::of_edge_list(job, blocks)?.map_or(format, Format::Structured))
    }

    fn by_start(path: &Path, start: &[u8], options: &ReadOptions) -> Result<Format> {
        if let Some(cause) = foreign::refusal(start, options.format) {
            return Err(Error::corrupt(path, cause));
        }
        match options.format {
            Format::Tu | Format::Graph6 => {
                Err(Error::parse(path, 1, "this is the format of a collection, not of one graph"))
            }
            // A start that only one format has counts for more than the extension.
            Format::Auto => match Structured::by_start(start) {
                Some(format) => Ok(Format::Structured(format)),
                None => Format::by_extension(path),
            },
            chosen => Ok(chosen),
        }
    }

    fn by_extension(path: &Path) -> Result<Format> {
        let extension = extension(path).unwrap_or_default();
        let extension = extension.as_str();
        if let Some(known) = FORMATS.iter().find(|known| known.extensions.contains(&extension)) {
            return Ok(known.format);
        }
        if extension == "g6" {
            return Err(Error::parse(path, 1, "a .g6 file is a collection, not one graph"));
        }
        if UNSUPPORTED_EXTENSIONS.contains(&extension) {
            let cause = format!(".{extension} files are not read; if this is an edge list, use ");
            return Err(Error::parse(path, 1, message![cause, as_format("edges")]));
        }
        Ok(Format::List)
    }
}

/// The file extension in lower case, apart from that of any compression: `mtx` for `a.MTX.gz`.
pub(super) fn extension(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let (_stem, extensions) = name.split_once('.')?;
    let last = extensions.rsplit('.').find(|part| !unpack::EXTENSIONS.contains(part))?;
    Some(last.to_owned())
}
