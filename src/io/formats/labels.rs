//! The labels that a file gives its nodes, and naming the nodes by them.
//!
//! A node without a label keeps its id. A repeated label gains the node's id, as in `TP53 (17)`.
//! Labels that repeat often are kinds, not names, and then all nodes keep their ids.

use crate::error::Result;
use crate::io::fault::quoted;
use crate::io::interner::{Interner, NAME_BYTES};
use crate::job::Job;
use crate::memory;
use crate::notice::Notice;

/// The labels are used if at most one node in so many repeats another's.
const MIN_NODES_PER_REPEAT: usize = 10;
/// Nodes between two checks for cancellation.
const NODES_PER_CHECK: usize = 4096;

#[derive(Default)]
pub struct NodeLabels {
    spans: Vec<LabelSpan>,
    /// All labels, end to end.
    text: String,
}

/// Where a node's label lies in the text. These sort by node, and then in the file's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LabelSpan {
    node: u32,
    start: usize,
    end: usize,
}

/// What became of the labels.
pub struct Naming {
    /// Each node's name, or `None` if the nodes keep their ids.
    pub names: Option<Interner>,
    pub note: Notice,
}

impl NodeLabels {
    /// A node's first label that is not blank counts.
    pub fn add(&mut self, node: u32, label: &str) -> Result<()> {
        let label = label.trim();
        if !label.is_empty() {
            let start = self.text.len();
            memory::reserve(&mut self.spans, 1)?;
            memory::append(&mut self.text, label)?;
            self.spans.push(LabelSpan { node, start, end: self.text.len() });
        }
        Ok(())
    }

    /// Leaves every node without a label.
    pub fn forget(&mut self) {
        self.spans = Vec::new();
    }

    /// Each label with its node, in the file's order.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &str)> {
        self.spans.iter().map(|span| (span.node, self.text_of(span)))
    }

    /// Moves each label to its node's new number, or drops it if the node has none.
    pub fn renumber(&mut self, numbers: &[Option<u32>]) {
        self.spans.retain_mut(|span| {
            let number = numbers[span.node as usize];
            span.node = number.unwrap_or_default();
            number.is_some()
        });
    }

    /// The memory that they take.
    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.spans[..]) + self.text.len()) as u64
    }

    /// The memory that `name_nodes` adds.
    pub fn naming_bytes(&self, nodes: usize) -> u64 {
        (NAME_BYTES * nodes + self.text.len()) as u64
    }

    fn text_of(&self, span: &LabelSpan) -> &str {
        &self.text[span.start..span.end]
    }

    /// Whether no label says more than its node's id.
    pub fn equal_ids(&self, ids: &Interner) -> bool {
        let mut digits = itoa::Buffer::new();
        self.spans
            .iter()
            .all(|span| self.text_of(span) == id_of(ids, span.node as usize, &mut digits))
    }

    pub fn name_nodes(&mut self, job: &Job, ids: &Interner, nodes: usize) -> Result<Naming> {
        job.sort(&mut self.spans, |&span| span)?;
        self.spans.dedup_by_key(|span| span.node);
        let mut spans = self.spans.iter().peekable();
        let mut digits = itoa::Buffer::new();
        let mut names = Interner::default();
        let mut repeats = 0;
        let mut note = "nodes are named by label".to_owned();
        for node in 0..nodes {
            if node.is_multiple_of(NODES_PER_CHECK) {
                job.check()?;
            }
            let id = id_of(ids, node, &mut digits);
            let span = spans.next_if(|span| span.node as usize == node);
            let name = span.map_or(id, |span| self.text_of(span));
            // Each node before has added one name, so only a new name gets this place.
            if names.intern(name)? as usize == node {
                continue;
            }
            repeats += 1;
            let with_id = format!("{name} ({id})");
            if MIN_NODES_PER_REPEAT * repeats > nodes || names.intern(&with_id)? as usize != node {
                let example = quoted(name);
                let note = format!("nodes are named by id, since labels such as {example} repeat");
                return Ok(Naming { names: None, note: Notice::assumed(note) });
            }
            let example = quoted(with_id);
            note = format!(
                "nodes are named by label, and a repeated one gains its id, as in {example}"
            );
        }
        Ok(Naming { names: Some(names), note: Notice::assumed(note) })
    }
}

/// The node's id, or its number from 1 in a file that has no ids.
fn id_of<'a>(ids: &'a Interner, node: usize, digits: &'a mut itoa::Buffer) -> &'a str {
    match ids.get(node) {
        Some(id) => id,
        None => digits.format(node + 1),
    }
}
