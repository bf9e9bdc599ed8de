//! SIF: each line is a node alone, or a node, a kind of relation, and one or more other nodes. Fields
//! are separated by tabs if the file has any, and then names may hold spaces.
//!
//! Almost any table would pass for SIF, so lines that seem to be from one are refused.

use std::borrow::Cow;

use super::lines::LineReader;
use super::so_far::GraphSoFar;
use super::words::name;
use crate::io::blocks;
use crate::io::fault::{Parsed, as_format, fault, quoted};
use crate::io::fields::{self, BLANK, OPEN_QUOTE, Row, Splitter};
use crate::io::tabular::RELATIONS;
use crate::message::{Message, message, option};
use crate::notice::Notice;

/// The lines from which a separator other than the tab is guessed.
const LINES_SAMPLED: usize = 32;
/// A node, a relation and a node.
const EDGE_FIELDS: usize = 3;

/// Column names for the relation that no relation is likely to have itself.
const RELATION_COLUMNS: &[&str] = &["interactiontype", "relationshiptype", "edgetype", "type"];
/// Those that may be a relation too. They count only after one of `SOURCE_COLUMNS`.
const VAGUE_RELATION_COLUMNS: &[&str] = &["interaction", "relation", "relationship", "edge"];
const SOURCE_COLUMNS: &[&str] = &["source", "sourcenode", "from", "node1", "gene1", "protein1"];

pub struct SifReader {
    separator: u8,
    /// The latest kind of relation. Empty before the first edge.
    relation: String,
    splitter: Splitter,
    /// Whether the caller said that the file is SIF.
    pub is_asked_for: bool,
    integers: IntegerTargets,
}

/// What tells whether the `900` of `a pp b 900` is a node or a weight.
#[derive(Default)]
struct IntegerTargets {
    /// The first line that is like that one.
    doubtful_line: Option<u64>,
    /// Whether some source or first target is an integer. Those can only be nodes.
    has_numbered_node: bool,
    /// The number of targets on the first line of edges.
    first_width: Option<usize>,
    /// Whether another line has another number, as a table's would not.
    is_ragged: bool,
}

impl IntegerTargets {
    fn take(&mut self, line: u64, source: &str, targets: &[Cow<str>]) {
        self.has_numbered_node |= fields::is_integer(source) || fields::is_integer(&targets[0]);
        self.is_ragged |= *self.first_width.get_or_insert(targets.len()) != targets.len();
        if !is_number(source) && targets[1..].iter().any(|target| fields::is_integer(target)) {
            self.doubtful_line.get_or_insert(line);
        }
    }

    /// A line on which they may well be weights.
    fn line_with_weight(&self) -> Option<u64> {
        self.doubtful_line.filter(|_| !(self.has_numbered_node && self.is_ragged))
    }
}

impl SifReader {
    /// `start` is the start of the file.
    pub fn new(start: &[u8]) -> SifReader {
        SifReader {
            separator: guess_separator(start),
            relation: String::new(),
            splitter: Splitter::default(),
            is_asked_for: false,
            integers: IntegerTargets::default(),
        }
    }

    fn is_above_first_edge(&self) -> bool {
        self.relation.is_empty()
    }

    fn split<'t>(&mut self, line: &'t str) -> Parsed<Vec<Cow<'t, str>>> {
        let has_tab = line.trim().contains('\t');
        if self.separator == BLANK && has_tab {
            return fault("this line has a tab, but the fields above it are separated by spaces");
        }
        let is_one_name = self.separator == b'\t' && !has_tab;
        if line.contains('"') && !is_one_name {
            let mut row = Row::default();
            if !self.splitter.data(line, self.separator, &mut row)? {
                return fault(OPEN_QUOTE);
            }
            return Ok(row.cells().map(|cell| cell.to_owned().into()).collect());
        }
        let fields = line.split(char::from(self.separator));
        let fields = fields.map(|field| field.trim().trim_matches('"'));
        Ok(fields.filter(|field| !field.is_empty()).map(Cow::from).collect())
    }

    /// Whether a name has a known relation between its first word and its last, as `a pp b` has.
    fn looks_like_an_edge(&self, name: &str) -> bool {
        let Some((_source, rest)) = name.split_once(char::is_whitespace) else { return false };
        let Some((relation, _target)) = rest.rsplit_once(char::is_whitespace) else { return false };
        // With several targets, between no-break spaces.
        let second_word = rest.split('\u{a0}').next().unwrap_or_default();
        [relation, second_word]
            .iter()
            .any(|word| RELATIONS.contains(word) || *word == self.relation)
    }

    fn take_edges(
        &mut self,
        graph: &mut GraphSoFar,
        source: &str,
        relation: &str,
        targets: &[Cow<str>],
    ) -> Parsed {
        let has_one_target = targets.len() == 1;
        if self.is_above_first_edge() && is_header(source, relation) {
            if !has_one_target {
                return fault(seems_a_table());
            }
            graph.notes.push(Notice::assumed(format!("line {} is a header", graph.line)));
            return Ok(());
        }
        if relation == "interacts" && targets[0] == "with" && !has_one_target {
            return fault(
                "the relation has a space in it, so the fields must be separated by tabs",
            );
        }
        // The header of an edge list with a third column: `source target weight`.
        if self.is_above_first_edge() && has_one_target && relation.eq_ignore_ascii_case("target") {
            return fault(seems_a_table());
        }
        if !is_number(source) && targets.iter().any(|target| is_fraction(target)) {
            return fault(has_a_weight());
        }
        self.integers.take(graph.line, source, targets);
        relation.clone_into(&mut self.relation);
        let source = graph.mention_node(source)?;
        for target in targets {
            let target = graph.mention_node(target)?;
            graph.add_edge(source, target)?;
        }
        Ok(())
    }
}

impl LineReader for SifReader {
    /// A line may list all of a hub's neighbours.
    const MAX_LINE: usize = 16 << 20;

    fn take(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        // Below the first edge, `#` may start a name, unless a space follows it.
        if line.starts_with(b"# ") || (self.is_above_first_edge() && !fields::has_data(line)) {
            return Ok(());
        }
        match &self.split(name(line)?)?[..] {
            [] => Ok(()),
            [node] if self.looks_like_an_edge(node) => fault(format!(
                "{} may be one name or an edge, since other lines have another separator",
                quoted(line)
            )),
            [node] => graph.mention_node(node).map(drop),
            [_, _] => fault(format!(
                "{} has two fields, but needs a node, a relation and a node",
                quoted(line)
            )),
            [source, relation, targets @ ..] => self.take_edges(graph, source, relation, targets),
        }
    }

    fn finish(self, graph: &mut GraphSoFar) -> Parsed {
        if let Some(line) = self.integers.line_with_weight() {
            if !self.is_asked_for {
                graph.line = line;
                return fault(message![
                    has_a_weight(),
                    "; if it is a node, use ",
                    as_format("sif")
                ]);
            }
            graph.warn(format!("numbers that may be weights are read as nodes, as on line {line}"));
        }
        if !self.is_above_first_edge() {
            graph.notes.push(Notice::dropped("the relations' kinds dropped"));
            graph.is_directed = true;
        }
        Ok(())
    }
}

fn guess_separator(start: &[u8]) -> u8 {
    let data = blocks::lines(start).filter(|line| fields::has_data(line));
    if data.clone().any(|line| line.trim_ascii().contains(&b'\t')) {
        return b'\t';
    }
    let sample: Vec<&str> =
        data.take(LINES_SAMPLED).filter_map(|line| str::from_utf8(line).ok()).collect();
    let edges_with = |separator: u8| {
        let is_edge = |line: &&&str| line.split(char::from(separator)).count() >= EDGE_FIELDS;
        sample.iter().filter(is_edge).count()
    };
    // A spreadsheet may have saved it with commas or semicolons.
    for separator in [b';', b','] {
        let edges = edges_with(separator);
        if edges > 0 && edges >= edges_with(BLANK) {
            return separator;
        }
    }
    BLANK
}

fn seems_a_table() -> Message {
    message!["this seems to be a table; use ", as_format("tsv"), ", with ", option("columns")]
}

fn has_a_weight() -> Message {
    message!["a weight in the line would be read as a node, so ", seems_a_table()]
}

/// `nan` and `inf` are names here.
fn is_number(field: &str) -> bool {
    !field.starts_with(char::is_alphabetic) && fields::is_number(field)
}

fn is_fraction(field: &str) -> bool {
    is_number(field) && !fields::is_integer(field)
}

/// Whether a line's first two fields are column names.
fn is_header(source: &str, relation: &str) -> bool {
    is_among(relation, RELATION_COLUMNS)
        || (is_among(relation, VAGUE_RELATION_COLUMNS) && is_among(source, SOURCE_COLUMNS))
}

/// Case, spaces and punctuation do not count.
fn is_among(field: &str, column_names: &[&str]) -> bool {
    let bare: String = field.chars().filter(char::is_ascii_alphanumeric).collect();
    column_names.iter().any(|name| name.eq_ignore_ascii_case(&bare))
}
