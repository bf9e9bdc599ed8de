//! The nodes and edges that a reader has found so far.
//!
//! A file either numbers its nodes or gives each an id. Either way it may label them. Here a
//! *node* is the file's number, counted from 0, or the id's place in the order of first appearance.

use std::path::Path;

use super::labels::NodeLabels;
use super::node_ids::NodeIds;
use super::words::count;
use crate::error::{Error, ErrorKind, Result};
use crate::graph::{EDGE_BYTES, Names, Spool};
use crate::io::blocks::{BLOCK, Blocks};
use crate::io::fault::{Parsed, fault, quoted};
use crate::io::interner::Interner;
use crate::io::listing::{Listing, check_declared, dropped};
use crate::io::mutual::UndirectedRuns;
use crate::io::rows::{self, Origin};
use crate::io::two_mode;
use crate::job::Job;
use crate::memory;
use crate::message::Message;
use crate::notice::Notice;

const TASK: &str = "reading the graph";
/// An allowance for what is made of a block before the next look at the budget: so many times its
/// text, up to a limit.
const GROWTH_PER_TEXT_BYTE: u64 = 2;
const MAX_GROWTH_PER_BLOCK: u64 = 4 << 20;
/// For `number_nodes`, in a format whose header does not count the edges.
pub const UNKNOWN_EDGES: u64 = u64::MAX;
pub const SECOND_GRAPH: &str = "a second graph starts here; save each in a file of its own";

pub struct GraphSoFar<'a> {
    pub job: &'a Job<'a>,
    path: &'a Path,
    /// What messages call the format.
    format_name: &'static str,
    /// The line that is being read, from 1. A fault is reported at this line.
    pub line: u64,
    /// The bytes of the file that have been reported as progress.
    reported_bytes: u64,
    /// The memory that the reader holds beside this.
    pub reader_bytes: u64,
    /// The memory for a block that had to be turned into UTF-8.
    pub decoded_bytes: u64,

    /// Only in a file that numbers its nodes, and then `nodes` stays empty.
    numbered: Option<NumberedNodes>,
    pub nodes: NodeIds,
    pub labels: NodeLabels,
    pub edges: Spool,
    /// Whether sources and targets are different kinds of node.
    pub is_two_mode: bool,
    /// Whether the edges came from columns that the caller chose.
    pub has_used_columns: bool,

    /// Whether the graph is to keep them.
    pub keeps_directions: bool,
    /// Whether the file says that some edges are directed.
    pub is_directed: bool,
    /// Whether an edge that does not say is directed. `None` leaves that to `is_directed`.
    pub has_arcs_by_default: Option<bool>,
    undirected: UndirectedRuns,
    pub is_weighted: bool,
    pub notes: Vec<Notice>,
}

/// What a header declares, and where.
#[derive(Clone, Copy, Default)]
struct NumberedNodes {
    /// The number of the first node.
    first: u64,
    count: u64,
    /// In a two-mode graph, the targets, which `count` leaves out. Otherwise 0.
    targets: u64,
    line: u64,
}

impl NumberedNodes {
    fn check(self, path: &Path, edges: u64) -> Result<()> {
        check_declared(path, self.line, self.count.saturating_add(self.targets), edges)
    }

    #[inline]
    fn node(self, word: Option<&[u8]>, last: u64) -> Parsed<u32> {
        let number = count(word, "a node's number")?;
        if number == 0 || number > last {
            let line = self.line;
            return fault(format!(
                "there is no node {number}: line {line} declares nodes 1 to {last}"
            ));
        }
        Ok((number - 1) as u32)
    }
}

/// Messages, progress and the budget.
impl<'a> GraphSoFar<'a> {
    pub fn new(job: &'a Job<'a>, path: &'a Path, format_name: &'static str, edges: Spool) -> Self {
        GraphSoFar {
            job,
            path,
            format_name,
            line: 0,
            reported_bytes: 0,
            reader_bytes: 0,
            decoded_bytes: 0,
            numbered: None,
            nodes: NodeIds::default(),
            labels: NodeLabels::default(),
            edges,
            is_two_mode: false,
            has_used_columns: false,
            keeps_directions: false,
            is_directed: false,
            has_arcs_by_default: None,
            undirected: UndirectedRuns::default(),
            is_weighted: false,
            notes: vec![Notice::assumed(format_name)],
        }
    }

    /// It names the format, which may have been a wrong guess.
    pub fn error(&self, line: u64, cause: impl Into<Message>) -> Error {
        let cause = cause.into().then(format!(" (read as {})", self.format_name));
        Error::parse(self.path, line.max(1), cause)
    }

    /// Fails at the current line, for a file that may be right but is too large.
    pub fn over_limit<T>(&self, cause: String) -> Parsed<T> {
        Err(self.error(self.line, cause).with_kind(ErrorKind::Limit).into())
    }

    /// Warns that the file may have been read as another graph.
    pub fn warn(&mut self, message: impl Into<Message>) {
        self.notes.push(Notice::doubtful(self.path, None, message));
    }

    pub fn check_cancelled(&self) -> Result<()> {
        self.job.check()
    }

    /// The lines after the current one.
    pub fn next_block<'b>(&self, blocks: &'b mut Blocks) -> Result<&'b [u8]> {
        let _graph = self.job.holding(self.bytes());
        blocks.next_within_budget(self.job, self.line + 1)
    }

    /// Between two blocks: checks the budget, reports progress, and fails if the call is cancelled.
    pub fn end_block(&mut self, blocks: &Blocks) -> Result<()> {
        // The job holds the rest of a longer block.
        let text = blocks.latest().len().min(BLOCK) as u64;
        let growth = MAX_GROWTH_PER_BLOCK.min(GROWTH_PER_TEXT_BYTE * text);
        self.check_room(text + growth)?;
        let (read_bytes, _) = blocks.progress();
        let new_bytes = read_bytes - self.reported_bytes;
        self.reported_bytes = read_bytes;
        self.job.advance(new_bytes as usize)
    }

    /// Fails unless the budget allows for so much more memory.
    pub fn check_room(&self, more_bytes: u64) -> Result<()> {
        self.job.budget(TASK, self.bytes() + more_bytes, 0).map(drop)
    }

    /// As `check_room`, for edges that a few bytes of the file stand for.
    pub fn check_room_for_edges(&self, edges: u64) -> Result<()> {
        self.check_room(EDGE_BYTES * edges)
    }

    fn bytes(&self) -> u64 {
        let graph = self.edges.bytes() + self.nodes.bytes() + self.labels.bytes();
        graph + self.undirected.bytes() + self.reader_bytes + self.decoded_bytes
    }
}

/// What a reader adds.
impl GraphSoFar<'_> {
    /// The current line declares nodes that are numbered from 1, and at most `max_edges` edges.
    pub fn number_nodes(&mut self, count: u64, max_edges: u64) -> Parsed {
        self.number(NumberedNodes { first: 1, count, targets: 0, line: self.line }, max_edges)
    }

    /// As `number_nodes`, from 0.
    pub fn number_nodes_from_zero(&mut self, count: u64, max_edges: u64) -> Parsed {
        self.number(NumberedNodes { first: 0, count, targets: 0, line: self.line }, max_edges)
    }

    /// As `number_nodes`, for a matrix, which is square unless the graph is two-mode.
    pub fn number_rows_and_columns(&mut self, rows: u64, columns: u64, max_edges: u64) -> Parsed {
        if !self.is_two_mode && rows != columns {
            return fault(two_mode::not_square(rows, columns));
        }
        let targets = if self.is_two_mode { columns } else { 0 };
        self.number(NumberedNodes { first: 1, count: rows, targets, line: self.line }, max_edges)
    }

    fn number(&mut self, numbered: NumberedNodes, max_edges: u64) -> Parsed {
        self.numbered = Some(numbered);
        Ok(numbered.check(self.path, max_edges)?)
    }

    /// The node whose number, from 1, is `word`.
    #[inline]
    pub fn numbered_node(&self, word: Option<&[u8]>) -> Parsed<u32> {
        let numbered = self.numbered.unwrap_or_default();
        numbered.node(word, numbered.count)
    }

    /// As `numbered_node`, for a matrix's column.
    #[inline]
    pub fn numbered_column(&self, word: Option<&[u8]>) -> Parsed<u32> {
        let numbered = self.numbered.unwrap_or_default();
        numbered.node(word, if self.is_two_mode { numbered.targets } else { numbered.count })
    }

    /// The node with this id, which may be declared later.
    pub fn mention_node(&mut self, id: &str) -> Parsed<u32> {
        self.nodes.mention(id, self.line)
    }

    /// The node with this id, which must not have been declared before.
    pub fn declare_node(&mut self, id: &str) -> Parsed<u32> {
        self.nodes.declare(id, self.line)
    }

    pub fn add_label(&mut self, node: u32, label: &str) -> Parsed {
        Ok(self.labels.add(node, label)?)
    }

    /// For a format whose ids are often good names themselves.
    pub fn drop_labels_unless_ids_are_numbers(&mut self) {
        if !self.nodes.are_mere_numbers() {
            self.labels.forget();
        }
    }

    /// Drops those of the nodes `candidates` at which no edge ends, and returns their number.
    pub fn drop_if_isolated(&mut self, candidates: &[u32]) -> Parsed<usize> {
        if candidates.is_empty() {
            return Ok(0);
        }
        // The ids are copied.
        self.check_room(self.nodes.bytes())?;
        let mut is_dropped: Vec<bool> = memory::zeroed(self.nodes.ids.len())?;
        for &node in candidates {
            is_dropped[node as usize] = true;
        }
        self.edges.scan(self.job, |edges| {
            for &node in edges.as_flattened() {
                is_dropped[node as usize] = false;
            }
            Ok(())
        })?;
        let numbers = self.nodes.remove(&is_dropped)?;
        self.labels.renumber(&numbers);
        self.edges.renumber(self.job, |node| numbers[node as usize].unwrap_or_default())?;
        Ok(numbers.len() - self.nodes.ids.len())
    }

    /// For a format that may mix the two: says whether the edges from now on are directed.
    #[inline]
    pub fn next_edges_are_directed(&mut self, is_directed: bool) -> Parsed {
        self.is_directed |= is_directed;
        if self.keeps_directions {
            self.undirected.start(self.edges.len(), Some(!is_directed))?;
        }
        Ok(())
    }

    /// Undoes that.
    pub fn next_edges_are_as_the_file_says(&mut self) -> Parsed {
        Ok(self.undirected.start(self.edges.len(), None)?)
    }

    #[inline]
    pub fn add_edge(&mut self, source: u32, target: u32) -> Parsed {
        Ok(self.edges.extend(&[[source, target]])?)
    }

    /// With loops and repeats.
    pub fn edge_count(&self) -> u64 {
        self.edges.len() as u64
    }
}

/// After the last line.
impl GraphSoFar<'_> {
    /// Names the nodes, and turns the edges into edges between rows.
    pub fn finish(mut self) -> Result<Listing> {
        if let Some(numbered) = self.numbered {
            numbered.check(self.path, self.edge_count())?;
        }
        if let Some(undeclared) = self.nodes.first_undeclared() {
            let cause = format!("the edge's end {} is not among the nodes", quoted(undeclared.id));
            return Err(self.error(undeclared.line, cause));
        }
        let names_from_labels = self.names_from_labels()?;
        self.labels.forget();
        let held = self.bytes() + names_from_labels.as_ref().map_or(0, Interner::bytes);
        self.notes.extend(dropped(self.is_directed && !self.keeps_directions, self.is_weighted));
        self.notes.extend(self.is_two_mode.then(two_mode::note));
        let names = match self.numbered.filter(|_| names_from_labels.is_none()) {
            Some(numbered) if self.is_two_mode => {
                let numbers = |count: u64| (0..count as usize).map(|node| node + 1);
                let rows = numbers(numbered.count);
                two_mode::of_matrix(self.job, rows, numbers(numbered.targets), &mut self.edges)?
            }
            Some(NumberedNodes { first, count, .. }) => {
                Names::Run { first: first as i64, count: count as usize }
            }
            None => {
                let names = names_from_labels.unwrap_or(self.nodes.ids);
                let names =
                    rows::of_names(self.job, held, (names, Origin::Nodes), &mut self.edges)?;
                match self.is_two_mode {
                    true => two_mode::of_edges(self.job, &names, &mut self.edges)?,
                    false => names,
                }
            }
        };
        if self.keeps_directions {
            let is_undirected =
                !(self.has_arcs_by_default.unwrap_or(self.is_directed) || self.is_two_mode);
            self.undirected.add_reverses(
                self.job,
                &mut self.edges,
                is_undirected,
                names.bytes(),
            )?;
        }
        Ok(Listing { names, edges: self.edges, notes: self.notes })
    }

    /// `None` where the nodes keep their ids or numbers.
    fn names_from_labels(&mut self) -> Result<Option<Interner>> {
        let ids = &self.nodes.ids;
        if self.labels.equal_ids(ids) {
            return Ok(None);
        }
        let nodes = self.numbered.map_or(ids.len(), |numbered| numbered.count as usize);
        self.check_room(self.labels.naming_bytes(nodes))?;
        let naming = self.labels.name_nodes(self.job, ids, nodes)?;
        self.notes.push(naming.note);
        Ok(naming.names)
    }
}
