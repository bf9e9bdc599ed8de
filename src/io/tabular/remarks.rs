//! What SNAP, KONECT and NetworkX declare in the comments above a table.

use std::path::Path;

use crate::error::{Error, Result};
use crate::graph::Spool;
use crate::io::fault::as_format;
use crate::io::listing::check_declared;
use crate::job::Job;
use crate::message::message;
use crate::notice::Notice;

/// No remark that we know has more.
const MAX_WORDS: usize = 6;

#[derive(Default)]
pub struct Remarks {
    pub is_directed: bool,
    pub is_undirected: bool,
    /// Then the two columns number their nodes separately.
    pub is_bipartite: bool,
    /// NetworkX dates its adjacency lists, and nothing else.
    pub is_by_networkx: bool,
    is_konect: bool,
    /// The number of edges, and the line that says so.
    edges: Option<(u64, u64)>,
    /// KONECT's nodes are numbered from 1: of each column, how many.
    nodes: Option<[u64; 2]>,
}

impl Remarks {
    pub fn take(&mut self, line: u64, text: &[u8]) {
        let text = String::from_utf8_lossy(text).to_lowercase();
        let words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        let words: Vec<&str> = words.take(MAX_WORDS).collect();
        let count = |word: &str| word.parse::<u64>().ok();
        match words[..] {
            ["%", kind @ ("sym" | "asym" | "bip"), ..] => {
                self.is_konect = true;
                self.is_directed = kind == "asym";
                self.is_undirected = kind == "sym";
                self.is_bipartite = kind == "bip";
            }
            ["%", edges, left, right, ..] if self.is_konect && self.edges.is_none() => {
                if let [Some(edges), Some(left), Some(right)] = [edges, left, right].map(count) {
                    self.edges = Some((edges, line));
                    self.nodes = Some([left, right]);
                }
            }
            ["#", "directed", ..] => self.is_directed = true,
            ["#", "undirected", ..] => self.is_undirected = true,
            ["#", "nodes:", _, "edges:", edges, ..] => {
                self.edges = count(edges).map(|edges| (edges, line))
            }
            ["#", "gmt", ..] => self.is_by_networkx = true,
            _ => {}
        }
    }

    pub fn declares_edge_list(&self) -> bool {
        self.is_konect || self.edges.is_some()
    }

    /// Holds edges between ids to the declared sizes. Returns each column's nodes, if they are declared.
    pub fn check(
        &self,
        job: &Job,
        path: &Path,
        edges: &Spool,
        notes: &mut Vec<Notice>,
    ) -> Result<Option<[u64; 2]>> {
        let Some((declared, line)) = self.edges else { return Ok(None) };
        let found = edges.len() as u64;
        let refusal = |cause: String| {
            Error::parse(
                path,
                line,
                message![cause, "; to read it as it is, use ", as_format("edges")],
            )
        };
        if let Some([left, right]) = self.nodes {
            let all = if self.is_bipartite { left.saturating_add(right) } else { left.max(right) };
            check_declared(path, line, all, found)?;
            let fits = |&[a, b]: &[u32; 2]| {
                (1..=left).contains(&a.into()) && (1..=right).contains(&b.into())
            };
            edges.scan(job, |edges| match edges.iter().find(|edge| !fits(edge)) {
                Some([a, b]) => Err(refusal(format!(
                    "the edge {a} {b} is outside the {left} by {right} nodes declared here"
                ))),
                None => Ok(()),
            })?;
        }
        if found < declared {
            return Err(refusal(format!(
                "the file is cut short: it has {found} of the {declared} edges declared here"
            )));
        } else if found > declared && found == 2 * declared {
            // Some of SNAP's own files count an edge once and list it twice.
            notes.push(Notice::assumed(format!("line {line} declares only {declared} edges")));
        } else if found > declared {
            let doubt = format!("it declares fewer edges ({declared}) than are listed ({found})");
            notes.push(Notice::doubtful(path, Some(line), doubt));
        }
        Ok(self.nodes)
    }
}
