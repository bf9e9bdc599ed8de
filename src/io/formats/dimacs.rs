//! DIMACS: comments `c`, one line `p KIND n m`, and edges `e u v` or arcs `a u v`. PACE's variant
//! leaves the `e` out.

use super::lines::{LeadingProse, LineReader};
use super::so_far::GraphSoFar;
use super::words::{count, first_word, words};
use crate::io::fault::{Parsed, cut_short, fault, quoted};
use crate::notice::Notice;

const HEADER: &str = "the line `p edge nodes edges`";

#[derive(Default)]
pub struct DimacsReader {
    prose: LeadingProse,
    header: Option<DimacsHeader>,
    /// Whether the latest edge is at the last node, as the last edge of a sorted list is.
    has_reached_last_node: bool,
}

#[derive(Clone, Copy)]
struct DimacsHeader {
    line: u64,
    nodes: u64,
    edges: u64,
}

/// What a line is, by its first word.
#[derive(Clone, Copy, PartialEq)]
enum DimacsLine {
    Comment,
    Header,
    Edge,
    Arc,
    /// An edge without its `e`.
    BareEdge,
    /// A node's weight or position, or a parameter of the generator.
    Ignored,
    Unknown,
}

impl DimacsLine {
    fn of(first_word: &[u8]) -> DimacsLine {
        match first_word[0].to_ascii_lowercase() {
            b'c' => DimacsLine::Comment,
            b'0'..=b'9' => DimacsLine::BareEdge,
            _ if first_word.len() > 1 => DimacsLine::Unknown,
            b'p' => DimacsLine::Header,
            b'e' => DimacsLine::Edge,
            b'a' => DimacsLine::Arc,
            b'n' | b'v' | b'd' | b'x' => DimacsLine::Ignored,
            _ => DimacsLine::Unknown,
        }
    }
}

impl DimacsReader {
    fn take_header(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        let mut words = words(line).skip(1);
        if words.next().is_some_and(|kind| kind.ends_with(b"cnf")) {
            return fault("this is a formula, not a graph");
        }
        let nodes = count(words.next(), "the number of nodes")?;
        let edges = count(words.next(), "the number of edges")?;
        self.header = Some(DimacsHeader { line: graph.line, nodes, edges });
        graph.number_nodes(nodes, edges)
    }
}

impl LineReader for DimacsReader {
    fn take(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        let Some(kind) = first_word(line).map(DimacsLine::of) else { return Ok(()) };
        let Some(header) = self.header else {
            return match kind {
                DimacsLine::Comment => Ok(()),
                DimacsLine::Header => self.take_header(graph, line),
                _ => self.prose.skip(line, HEADER),
            };
        };
        match kind {
            DimacsLine::Edge | DimacsLine::Arc | DimacsLine::BareEdge => {
                let mut words = words(line);
                if kind != DimacsLine::BareEdge {
                    words.next();
                }
                let source = graph.numbered_node(words.next())?;
                let target = graph.numbered_node(words.next())?;
                graph.next_edges_are_directed(kind == DimacsLine::Arc)?;
                graph.is_weighted |= words.next().is_some();
                self.has_reached_last_node = u64::from(source.max(target)) + 1 == header.nodes;
                graph.add_edge(source, target)
            }
            DimacsLine::Comment | DimacsLine::Ignored => Ok(()),
            DimacsLine::Header | DimacsLine::Unknown => {
                fault(format!("{} is neither an edge nor a comment", quoted(line)))
            }
        }
    }

    fn finish(self, graph: &mut GraphSoFar) -> Parsed {
        let Some(header) = self.header else { return self.prose.header_is_missing(HEADER) };
        let declared = header.edges;
        let found = graph.edge_count();
        // The benchmark files differ on whether an edge is counted, and listed, once or twice. A file
        // that is cut in half has not reached its last node.
        let counts_twice = 2 * found == declared && self.has_reached_last_node;
        let lists_twice = found > 0 && Some(found) == declared.checked_mul(2);
        if counts_twice || lists_twice {
            let line = header.line;
            let note = format!("line {line} declares {declared} edges, and {found} are listed");
            graph.notes.push(Notice::assumed(note));
        } else if found < declared {
            return cut_short(format_args!("it has {found} of its {declared} edges"));
        } else if found > declared {
            graph.line = header.line;
            return fault(format!(
                "the header declares {declared} edges, but the file has {found}"
            ));
        }
        Ok(())
    }
}
