//! KONECT's dynamic networks, in which a line adds an edge or removes it. The graph is what is left
//! at the end: the edges whose latest change added them.
//!
//! ```text
//! % sym dynamic
//! % LINES NODES NODES
//! 1 2 +1 TIME
//! 1 2 -1 TIME
//! ```
//!
//! `asym` is for directed edges, and `bip` for two kinds of node. The second line and the times may
//! be missing.

use super::lines::LineReader;
use super::so_far::GraphSoFar;
use super::words::{as_count, count, first_word, float, words};
use crate::graph::Edge;
use crate::io::blocks;
use crate::io::fault::{Parsed, as_format, cut_short, fault};
use crate::memory;
use crate::message::message;
use crate::notice::Notice;

const KINDS: [&[u8]; 3] = [b"sym", b"asym", b"bip"];

#[derive(Default)]
pub struct DynamicReader {
    declared_changes: Option<u64>,
    changes: Vec<EdgeChange>,
}

#[derive(Clone, Copy)]
struct EdgeChange {
    edge: Edge,
    /// As `sortable` gives it.
    time: u64,
    line: u64,
    is_removal: bool,
}

/// The words after a line's `%`.
fn comment_words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    words(line.trim_ascii_start().strip_prefix(b"%").unwrap_or_default())
}

/// The `KIND` of a line `% KIND dynamic`.
fn kind_of(line: &[u8]) -> Option<&'static [u8]> {
    let mut words = comment_words(line);
    let kind = words.next()?;
    let is_dynamic = words.next()?.eq_ignore_ascii_case(b"dynamic");
    KINDS.into_iter().find(|known| is_dynamic && known.eq_ignore_ascii_case(kind))
}

pub fn is_start(start: &[u8]) -> bool {
    let mut comments = blocks::lines(start).take_while(|line| first_word(line).is_none());
    comments.any(|line| kind_of(line).is_some())
}

/// An integer that orders as `time` does.
fn sortable(time: f64) -> u64 {
    // Negative floats order against their bits, and below the others.
    if time.is_sign_negative() { !time.to_bits() } else { (-time).to_bits() }
}

impl DynamicReader {
    fn take_comment(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        if let Some(kind) = kind_of(line) {
            graph.is_directed = kind == b"asym";
            graph.is_two_mode = kind == b"bip";
        }
        let mut numbers = comment_words(line).map_while(as_count);
        let [Some(changes), Some(sources), Some(targets)] = [(); 3].map(|()| numbers.next()) else {
            return Ok(());
        };
        self.declared_changes = Some(changes);
        if graph.is_two_mode {
            graph.number_rows_and_columns(sources, targets, changes)
        } else {
            graph.number_nodes(sources.max(targets), changes)
        }
    }

    fn edge(
        &self,
        graph: &mut GraphSoFar,
        source: Option<&[u8]>,
        target: Option<&[u8]>,
    ) -> Parsed<Edge> {
        if self.declared_changes.is_some() {
            return Ok([graph.numbered_node(source)?, graph.numbered_column(target)?]);
        }
        let mut node =
            |word| graph.mention_node(itoa::Buffer::new().format(count(word, "a node's number")?));
        Ok([node(source)?, node(target)?])
    }

    fn take_change(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        let mut words = words(line);
        let edge = self.edge(graph, words.next(), words.next())?;
        let Some(sign) = words.next() else { return fault("the `+1` or `-1` is missing") };
        let is_removal = float(sign)? < 0.0;
        let time = match (words.next(), self.changes.last()) {
            (Some(time), _) => sortable(float(time)?),
            (None, previous) => previous.map_or(0, |previous| previous.time),
        };
        memory::reserve(&mut self.changes, 1)?;
        self.changes.push(EdgeChange { edge, time, line: graph.line, is_removal });
        graph.reader_bytes = size_of_val(&self.changes[..]) as u64;
        Ok(())
    }

    /// Keeps only the latest change of each edge, in the file's order.
    fn keep_latest(&mut self, graph: &GraphSoFar) -> Parsed {
        let is_ordered = graph.is_directed || graph.is_two_mode;
        let pair = |change: &EdgeChange| {
            let [source, target] = change.edge;
            if is_ordered { change.edge } else { [source.min(target), source.max(target)] }
        };
        let latest_first = |change: &EdgeChange| std::cmp::Reverse((change.time, change.line));
        graph.job.sort(&mut self.changes, |change| (pair(change), latest_first(change)))?;
        self.changes.dedup_by_key(|change| pair(change));
        Ok(graph.job.sort(&mut self.changes, |change| change.line)?)
    }
}

impl LineReader for DynamicReader {
    fn take(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        if first_word(line).is_some() {
            self.take_change(graph, line)
        } else if self.changes.is_empty() && self.declared_changes.is_none() {
            self.take_comment(graph, line)
        } else {
            Ok(())
        }
    }

    fn finish(mut self, graph: &mut GraphSoFar) -> Parsed {
        let found = self.changes.len() as u64;
        let declared = self.declared_changes.unwrap_or(found);
        if found < declared {
            return cut_short(format_args!("it has {found} of its {declared} changes"));
        }
        if found > declared {
            graph.warn(format!("it declares fewer changes ({declared}) than are listed ({found})"));
        }
        self.keep_latest(graph)?;
        graph.check_room_for_edges(self.changes.len() as u64)?;
        for change in self.changes.iter().filter(|change| !change.is_removal) {
            let [source, target] = change.edge;
            graph.add_edge(source, target)?;
        }
        graph.reader_bytes = 0;
        let removed = self.changes.len() as u64 - graph.edge_count();
        let note = format!("its final state is read, without the removed edges ({removed})");
        let note = message![note, "; for all edges that it ever had, use ", as_format("edges")];
        graph.notes.push(Notice::assumed(note));
        Ok(())
    }
}
