//! What every reader of one graph gives, and the check and the note that they share.

use std::path::Path;

use crate::error::{Error, ErrorKind, Result};
use crate::graph::{Graph, MAX_NODES, Names, Spool};
use crate::message::{message, setting};
use crate::notice::Notice;

/// What a reader gives: the nodes, and the edges between their rows as they were listed.
pub struct Listing {
    pub names: Names,
    pub edges: Spool,
    pub notes: Vec<Notice>,
}

/// A graph, and what the reader made of the file, in words for the user.
pub struct Reading {
    pub graph: Graph,
    pub notes: Vec<Notice>,
}

/// A smaller complete graph is no surprise.
const MIN_SUSPECT_CLIQUE: usize = 5;
/// Nodes that a header may declare beyond those that its edges can name.
const MAX_ISOLATED: u64 = 100_000_000;

/// Refuses a header, on `line`, whose few bytes would ask for memory for too many nodes.
pub fn check_declared(path: &Path, line: u64, nodes: u64, edges: u64) -> Result<()> {
    if nodes > edges.saturating_mul(2).saturating_add(MAX_ISOLATED).min(MAX_NODES as u64) {
        let cause = format!(
            "the header declares {nodes} nodes, but the limit is {MAX_NODES}, of which {MAX_ISOLATED} may have no edge"
        );
        return Err(Error::parse(path, line, cause).with_kind(ErrorKind::Limit));
    }
    Ok(())
}

/// The summary's note on what a simple, undirected graph has no place for.
pub fn dropped(directions: bool, weights: bool) -> Option<Notice> {
    let directed = || setting("directed", true);
    let note = match (directions, weights) {
        (true, true) => {
            message!["directions and weights dropped: ", directed(), " keeps the directions"]
        }
        (true, false) => message!["directions dropped: ", directed(), " keeps them"],
        (false, true) => "weights dropped".into(),
        (false, false) => return None,
    };
    Some(Notice::dropped(note))
}

/// For a square matrix of weights, which may be distances or correlations, with so many cells that are not 0.
pub fn doubt_if_all_linked(path: &Path, rows: usize, cells: usize) -> Option<Notice> {
    let doubt =
        "hardly any cell is zero, so all nodes are linked; set the cells that are no edges to 0";
    let is_clique = rows >= MIN_SUSPECT_CLIQUE && cells >= rows.saturating_mul(rows - 1);
    is_clique.then(|| Notice::doubtful(path, None, doubt))
}
