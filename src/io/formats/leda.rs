//! LEDA: `LEDA.GRAPH`, two types, perhaps -1 or -2 for directed or not, then the nodes and the edges,
//! each after their number. A node is `|{label}|`, and an edge `source target reversal |{label}|`.
//! LEDA's editor GraphWin adds its drawing after the edges.

use memchr::memmem;

use super::lines::{LeadingProse, LineReader};
use super::so_far::{GraphSoFar, UNKNOWN_EDGES};
use super::words::{count, first_word, name, words};
use crate::io::fault::{Parsed, cut_short, fault, quoted};

const BANNER: &str = "the line `LEDA.GRAPH`";
const DIRECTED: &[u8] = b"-1";
const UNDIRECTED: &[u8] = b"-2";
const LABEL_START: &[u8] = b"|{";
const LABEL_END: &[u8] = b"}|";

#[derive(Default)]
pub struct LedaReader {
    prose: LeadingProse,
    expected: LedaLine,
}

/// The lines of a file, in their order.
#[derive(Clone, Copy, Default)]
enum LedaLine {
    #[default]
    Banner,
    NodeType,
    EdgeType,
    /// The direction may come before it.
    NodeCount,
    Node {
        done: u64,
        declared: u64,
    },
    EdgeCount,
    Edge {
        declared: u64,
    },
    /// All from the line `GraphWin VERSION` on.
    Drawing,
}

impl LedaLine {
    /// What follows when `done` nodes have been read.
    fn after_nodes(done: u64, declared: u64) -> LedaLine {
        if done < declared { LedaLine::Node { done, declared } } else { LedaLine::EdgeCount }
    }
}

fn label(line: &[u8]) -> Option<&[u8]> {
    let start = memmem::find(line, LABEL_START)? + LABEL_START.len();
    let end = memmem::rfind(line, LABEL_END)?;
    line.get(start..end)
}

fn take_edge(graph: &mut GraphSoFar, line: &[u8], declared: u64) -> Parsed {
    if graph.edge_count() == declared {
        return fault(format!("there are more than the {declared} edges that are declared"));
    }
    let mut words = words(line);
    let source = graph.numbered_node(words.next())?;
    let target = graph.numbered_node(words.next())?;
    count(words.next(), "the edge's third field")?;
    graph.is_weighted |= label(line).is_some_and(|label| !label.is_empty());
    graph.add_edge(source, target)
}

impl LineReader for LedaReader {
    fn take(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        let Some(first) = first_word(line) else { return Ok(()) };
        self.expected = match self.expected {
            LedaLine::Banner if first.eq_ignore_ascii_case(b"leda.graph") => {
                // Unless a later line says otherwise.
                graph.is_directed = true;
                LedaLine::NodeType
            }
            LedaLine::Banner => return self.prose.skip(line, BANNER),
            LedaLine::NodeType => LedaLine::EdgeType,
            LedaLine::EdgeType => LedaLine::NodeCount,
            LedaLine::NodeCount if matches!(first, DIRECTED | UNDIRECTED) => {
                graph.is_directed = first == DIRECTED;
                LedaLine::NodeCount
            }
            LedaLine::NodeCount => {
                let declared = count(Some(first), "the number of nodes")?;
                graph.number_nodes(declared, UNKNOWN_EDGES)?;
                LedaLine::after_nodes(0, declared)
            }
            LedaLine::Node { done, declared } => {
                let number = done + 1;
                let Some(label) = label(line).filter(|_| first.starts_with(LABEL_START)) else {
                    let found = quoted(line);
                    return fault(format!(
                        "{found} is not `|{{label}}|`, but should be node {number} of {declared}"
                    ));
                };
                graph.add_label(done as u32, name(label)?)?;
                LedaLine::after_nodes(number, declared)
            }
            LedaLine::EdgeCount => {
                LedaLine::Edge { declared: count(Some(first), "the number of edges")? }
            }
            LedaLine::Edge { declared }
                if graph.edge_count() == declared && first.eq_ignore_ascii_case(b"graphwin") =>
            {
                LedaLine::Drawing
            }
            LedaLine::Edge { declared } => return take_edge(graph, line, declared),
            LedaLine::Drawing => LedaLine::Drawing,
        };
        Ok(())
    }

    fn finish(self, graph: &mut GraphSoFar) -> Parsed {
        let edges = graph.edge_count();
        match self.expected {
            LedaLine::Banner => self.prose.header_is_missing(BANNER),
            LedaLine::NodeType | LedaLine::EdgeType | LedaLine::NodeCount => {
                cut_short("it ends within its header")
            }
            LedaLine::Node { done, declared } => {
                cut_short(format_args!("it has {done} of its {declared} nodes"))
            }
            LedaLine::EdgeCount => cut_short("it ends before its edges"),
            LedaLine::Edge { declared } if edges < declared => {
                cut_short(format_args!("it has {edges} of its {declared} edges"))
            }
            LedaLine::Edge { .. } | LedaLine::Drawing => Ok(()),
        }
    }
}
