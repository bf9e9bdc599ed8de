//! Which formats there are, and how each is recognised by the start of a file.

use super::starts::{self, filled_lines, is_comment};
use super::{konect_dynamic, ogb};
use crate::error::Result;
use crate::io::blocks::Blocks;
use crate::job::Job;

/// No more of a file's start is searched, so that a large edge list is not delayed.
const MAX_SEARCHED_BYTES: usize = 1 << 16;

/// A text format of one graph that is not an edge list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Structured {
    MatrixMarket,
    Metis,
    Leda,
    GraphMl,
    Gml,
    Pajek,
    Sif,
    Dimacs,
    Gexf,
    Dot,
    Json,
    GSpan,
    KonectDynamic,
    Ogb,
}

impl Structured {
    /// What messages call it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Structured::MatrixMarket => "Matrix Market",
            Structured::Metis => "METIS",
            Structured::Leda => "LEDA",
            Structured::GraphMl => "GraphML",
            Structured::Gml => "GML",
            Structured::Pajek => "Pajek",
            Structured::Sif => "SIF",
            Structured::Dimacs => "DIMACS",
            Structured::Gexf => "GEXF",
            Structured::Dot => "DOT",
            Structured::Json => "JSON",
            Structured::GSpan => "gSpan",
            Structured::KonectDynamic => "dynamic KONECT",
            Structured::Ogb => "OGB",
        }
    }

    /// The format of a file, if only one starts so. METIS and SIF have no start of their own.
    pub(in crate::io) fn by_start(start: &[u8]) -> Option<Structured> {
        let start = &start[..start.len().min(MAX_SEARCHED_BYTES)];
        let start = String::from_utf8_lossy(start).to_lowercase();
        let lines = filled_lines(&start);
        if lines.clone().take_while(|line| is_comment(line)).any(starts::is_matrix_market_banner) {
            return Some(Structured::MatrixMarket);
        }
        let lines = lines.skip_while(|line| is_comment(line));
        let first = lines.clone().next()?;
        let second = lines.clone().nth(1).unwrap_or_default();
        let names_its_creator = first.starts_with("creator \"") && start.contains('[');
        if starts::opens_xml(first) {
            Some(if starts::is_gexf(&start) { Structured::Gexf } else { Structured::GraphMl })
        } else if starts::starts_like_json(&start) {
            Some(Structured::Json)
        } else if starts::starts_like_dot(&start) {
            Some(Structured::Dot)
        } else if first.starts_with("leda.graph") {
            Some(Structured::Leda)
        } else if first.starts_with("*vertices") || first.starts_with("*network") {
            Some(Structured::Pajek)
        } else if starts::opens_gml_graph(first, second) || names_its_creator {
            Some(Structured::Gml)
        } else if starts::starts_like_dimacs(lines.clone()) {
            Some(Structured::Dimacs)
        } else if starts::starts_like_gspan(lines) {
            Some(Structured::GSpan)
        } else {
            None
        }
    }

    /// The format of a file that looks like an edge list, if its lines are not simply its edges.
    pub(in crate::io) fn of_edge_list(
        job: &Job,
        blocks: &mut Blocks,
    ) -> Result<Option<Structured>> {
        if konect_dynamic::is_start(blocks.peek()?) {
            return Ok(Some(Structured::KonectDynamic));
        }
        Ok(ogb::has_several_graphs(job, blocks)?.then_some(Structured::Ogb))
    }
}
