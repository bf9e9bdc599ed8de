//! Graphviz's DOT: the nodes and edges of its one graph, also those within subgraphs.
//!
//! ```text
//! digraph { a [label="x"]; a -> b:port -> c [weight=2]; subgraph s { d e } -> { a, b } }
//! ```
//!
//! An *end* of an edge is a node, a list of nodes or a subgraph, and the edge stands for one from
//! each node of its first end to each of its second. Subgraphs nest on a stack of our own.

mod tokens;

use std::ops::Range;

use super::cursor::{ByteCursor, MAX_DEPTH};
use super::so_far::{GraphSoFar, SECOND_GRAPH};
use super::words::name;
use crate::io::blocks::Blocks;
use crate::io::fault::{Parsed, as_format, cut_short, fault, quoted};
use crate::io::interner::Interner;
use crate::memory;
use crate::message::message;
use tokens::DotToken::{self, Arrow, EndOfFile, Line, Mark};
use tokens::DotTokens;

/// The edges that ends of many nodes may make in all, beyond one for each node in them. Without it,
/// a megabyte could stand for billions.
const MAX_IMPLIED_EDGES: u64 = 10_000_000;
/// The name of the node whose id is empty, as the start of an automaton's often is.
const EMPTY_NAME: &str = "\"\"";
/// The keywords that set attributes for all that follows.
const DEFAULTS: [&str; 3] = ["graph", "node", "edge"];

/// An end of an edge.
#[derive(Clone)]
struct DotEnd {
    /// Where its nodes are in `members`.
    nodes: Range<usize>,
    /// Whether it is a subgraph that has more nodes, from earlier in the file.
    is_reopened: bool,
}

struct OpenSubgraph {
    /// Where its nodes start in `members`.
    start: usize,
    is_reopened: bool,
    /// The first end of the edge whose second end it is.
    sources: Option<DotEnd>,
}

/// What we keep of a statement's attributes.
#[derive(Default)]
struct DotAttributes {
    label: Option<String>,
    has_weight: bool,
}

struct DotReader<'c, 'a> {
    tokens: DotTokens<'c, 'a>,
    /// The outermost first.
    open_subgraphs: Vec<OpenSubgraph>,
    subgraph_names: Interner,
    /// The nodes that the current outermost statement has named so far.
    members: Vec<u32>,
    /// After an edge operator, the end before it.
    sources: Option<DotEnd>,
    implied_edges: u64,
    /// The latest id that was passed.
    id: Vec<u8>,
    has_warned_of_quotes: bool,
}

pub fn read(blocks: Blocks, graph: &mut GraphSoFar) -> Parsed {
    let mut reader = DotReader {
        tokens: DotTokens::new(ByteCursor::new(blocks, graph))?,
        open_subgraphs: Vec::new(),
        subgraph_names: Interner::default(),
        members: Vec::new(),
        sources: None,
        implied_edges: 0,
        id: Vec::new(),
        has_warned_of_quotes: false,
    };
    reader.read_header()?;
    reader.read_statements()?;
    reader.read_tail()?;
    drop(reader);
    graph.reader_bytes = 0;
    graph.drop_labels_unless_ids_are_numbers();
    Ok(())
}

/// The grammar.
impl<'a> DotReader<'_, 'a> {
    fn graph(&mut self) -> &mut GraphSoFar<'a> {
        self.tokens.cursor.graph
    }

    fn unexpected<T>(&mut self, expected: &str) -> Parsed<T> {
        if self.tokens.current == EndOfFile {
            return cut_short(format_args!("{expected} is missing"));
        }
        fault(format!("{} stands where {expected} should", quoted(&self.tokens.text)))
    }

    /// Passes an id, and leaves its text in `self.id`.
    fn read_id(&mut self, expected: &str) -> Parsed<DotToken> {
        if !self.tokens.is_id() {
            return self.unexpected(expected);
        }
        let token = self.tokens.current;
        std::mem::swap(&mut self.id, &mut self.tokens.text);
        self.tokens.advance()?;
        Ok(token)
    }

    fn read_opening_brace(&mut self) -> Parsed {
        if self.tokens.skip_mark(b'{')? { Ok(()) } else { self.unexpected("a `{`") }
    }

    fn read_header(&mut self) -> Parsed {
        self.tokens.skip_keyword("strict")?;
        if self.tokens.skip_keyword("digraph")? {
            self.graph().is_directed = true;
        } else if self.tokens.current == EndOfFile {
            return self.unexpected("`graph` or `digraph`");
        } else if !self.tokens.skip_keyword("graph")? {
            let cause = "it does not start with `graph` or `digraph`; for an edge list, use ";
            return fault(message![cause, as_format("edges")]);
        }
        if self.tokens.is_id() {
            self.tokens.advance()?;
        }
        self.read_opening_brace()
    }

    /// Up to the graph's own `}`.
    fn read_statements(&mut self) -> Parsed {
        loop {
            if self.tokens.current == Mark(b'{') || self.tokens.is_keyword("subgraph") {
                self.open_subgraph()?;
            } else if self.sources.is_some() {
                let token = self.read_id("the edge's second end")?;
                self.read_nodes(token)?;
            } else if self.tokens.skip_mark(b'}')? {
                let Some(subgraph) = self.open_subgraphs.pop() else { return Ok(()) };
                self.close_subgraph(subgraph)?;
            } else if !self.tokens.skip_mark(b';')? {
                self.read_statement_with_id()?;
            }
            self.graph().check_cancelled()?;
        }
    }

    fn read_statement_with_id(&mut self) -> Parsed {
        if DEFAULTS.iter().any(|keyword| self.tokens.is_keyword(keyword)) {
            let is_for_edges = self.tokens.is_keyword("edge");
            self.tokens.advance()?;
            if self.tokens.current != Mark(b'[') {
                return self.unexpected("the `[` after a keyword");
            }
            let attributes = self.read_attributes()?;
            self.graph().is_weighted |= is_for_edges && attributes.has_weight;
            return Ok(());
        }
        let token = self.read_id("a name or a `}`")?;
        if self.tokens.skip_mark(b'=')? {
            return self.read_id("a value").map(drop);
        }
        self.read_nodes(token)
    }

    /// A list such as `a, b:port`, of which the first id has been passed.
    fn read_nodes(&mut self, mut token: DotToken) -> Parsed {
        let start = self.members.len();
        loop {
            self.add_member(token)?;
            while self.tokens.skip_mark(b':')? {
                self.read_id("a port")?;
            }
            if !self.tokens.skip_mark(b',')? {
                break;
            }
            token = self.read_id("a name")?;
        }
        let nodes = start..self.members.len();
        let is_one_node = nodes.len() == 1 && self.sources.is_none();
        let node = self.members[start];
        match self.finish_end(DotEnd { nodes, is_reopened: false })?.label {
            Some(label) if is_one_node => self.graph().add_label(node, &label),
            _ => Ok(()),
        }
    }

    fn open_subgraph(&mut self) -> Parsed {
        if self.open_subgraphs.len() == MAX_DEPTH {
            let cause = format!("subgraphs nest deeper than the limit of {MAX_DEPTH}");
            return self.graph().over_limit(cause);
        }
        let mut is_reopened = false;
        if self.tokens.skip_keyword("subgraph")? && self.tokens.is_id() {
            let name = String::from_utf8_lossy(&self.tokens.text);
            is_reopened = self.subgraph_names.contains(&name);
            self.subgraph_names.intern(&name)?;
            self.count_memory();
            self.tokens.advance()?;
        }
        let sources = self.sources.take();
        self.open_subgraphs.push(OpenSubgraph { start: self.members.len(), is_reopened, sources });
        self.read_opening_brace()
    }

    fn close_subgraph(&mut self, subgraph: OpenSubgraph) -> Parsed {
        self.sources = subgraph.sources;
        if self.sources.is_some() || matches!(self.tokens.current, Line | Arrow) {
            self.drop_repeated_members(subgraph.start)?;
        }
        let nodes = subgraph.start..self.members.len();
        self.finish_end(DotEnd { nodes, is_reopened: subgraph.is_reopened }).map(drop)
    }

    /// After an end: adds any edges to it, and reads an edge operator or the statement's attributes.
    fn finish_end(&mut self, end: DotEnd) -> Parsed<DotAttributes> {
        let is_edge = self.sources.is_some();
        if let Some(sources) = self.sources.take() {
            self.add_edges(sources, end.clone())?;
        }
        if let operator @ (Line | Arrow) = self.tokens.current {
            self.graph().is_directed |= operator == Arrow;
            self.sources = Some(end);
            self.tokens.advance()?;
            return Ok(DotAttributes::default());
        }
        let attributes = self.read_attributes()?;
        self.graph().is_weighted |= is_edge && attributes.has_weight;
        if self.open_subgraphs.is_empty() {
            self.members.clear();
        }
        Ok(attributes)
    }

    /// Any number of lists such as `[a=1, b=2]`.
    fn read_attributes(&mut self) -> Parsed<DotAttributes> {
        let mut attributes = DotAttributes::default();
        while self.tokens.skip_mark(b'[')? {
            while !self.tokens.skip_mark(b']')? {
                if !self.tokens.skip_mark(b',')? && !self.tokens.skip_mark(b';')? {
                    self.read_attribute(&mut attributes)?;
                }
            }
        }
        Ok(attributes)
    }

    fn read_attribute(&mut self, attributes: &mut DotAttributes) -> Parsed {
        self.read_id("an attribute or a `]`")?;
        attributes.has_weight |= self.id == b"weight";
        // igraph writes a node's name as `name`.
        let is_label = self.id == b"name" || (self.id == b"label" && attributes.label.is_none());
        if !self.tokens.skip_mark(b'=')? {
            return Ok(());
        }
        let token = self.read_id("a value")?;
        // With markup, or escapes such as `\N`, it is a drawing and not a name.
        if is_label && token != DotToken::Html && !self.id.contains(&b'\\') {
            attributes.label = name(&self.id).ok().map(String::from);
        }
        Ok(())
    }

    /// What follows the graph.
    fn read_tail(&mut self) -> Parsed {
        self.tokens.skip_mark(b';')?;
        if self.tokens.current == EndOfFile {
            Ok(())
        } else if ["strict", "graph", "digraph"].iter().any(|word| self.tokens.is_keyword(word)) {
            fault(SECOND_GRAPH)
        } else {
            self.unexpected("the end of the file")
        }
    }
}

/// The nodes and edges.
impl DotReader<'_, '_> {
    /// Adds the node `self.id`, which was written as `token`.
    fn add_member(&mut self, token: DotToken) -> Parsed {
        let graph = &mut *self.tokens.cursor.graph;
        let id = name(&self.id)?;
        if token == DotToken::Word && !self.has_warned_of_quotes && needs_quotes(id) {
            self.has_warned_of_quotes = true;
            let id = quoted(id);
            graph.warn(format!("{id} is read as one name, which for Graphviz would need quotes"));
        }
        let node = graph.mention_node(if id.is_empty() { EMPTY_NAME } else { id })?;
        memory::reserve(&mut self.members, 1)?;
        self.members.push(node);
        self.count_memory();
        Ok(())
    }

    fn count_memory(&mut self) {
        let bytes = size_of_val(&self.members[..]) as u64 + self.subgraph_names.bytes();
        self.graph().reader_bytes = bytes;
    }

    /// Leaves each node once among the members from `start` on.
    fn drop_repeated_members(&mut self, start: usize) -> Parsed {
        let job = self.graph().job;
        let members = &mut self.members[start..];
        job.sort(members, |&node| node)?;
        let mut kept = 0;
        for place in 0..members.len() {
            if kept == 0 || members[place] != members[kept - 1] {
                members[kept] = members[place];
                kept += 1;
            }
        }
        self.members.truncate(start + kept);
        Ok(())
    }

    fn add_edges(&mut self, sources: DotEnd, targets: DotEnd) -> Parsed {
        if sources.is_reopened || targets.is_reopened {
            return fault(
                "the edge ends at a subgraph that was opened before; list its nodes here",
            );
        }
        let graph = &mut *self.tokens.cursor.graph;
        let sources = &self.members[sources.nodes];
        let targets = &self.members[targets.nodes];
        let edges = (sources.len() as u64).saturating_mul(targets.len() as u64);
        let implied_edges = edges.saturating_sub((sources.len() + targets.len()) as u64);
        if implied_edges > 0 {
            self.implied_edges = self.implied_edges.saturating_add(implied_edges);
            if self.implied_edges > MAX_IMPLIED_EDGES {
                return graph.over_limit(format!(
                    "edges between sets of nodes expand past the limit of {MAX_IMPLIED_EDGES} edges"
                ));
            }
            graph.check_room_for_edges(edges)?;
        }
        for &source in sources {
            for &target in targets {
                graph.add_edge(source, target)?;
            }
        }
        Ok(())
    }
}

/// Whether a word is neither a number nor a plain name. Graphviz splits such as `2b` and `a-1` in two.
fn needs_quotes(word: &str) -> bool {
    let is_in_number = |letter: char| letter.is_ascii_digit() || matches!(letter, '.' | '-');
    if word.starts_with(is_in_number) {
        !word.chars().all(is_in_number) || word.parse::<f64>().is_err()
    } else {
        word.contains(['.', '-'])
    }
}
