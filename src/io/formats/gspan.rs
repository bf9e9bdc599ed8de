//! The lines of gSpan and of programs for subgraph matching: `t` starts a graph, `v ID LABEL` is a
//! node, and `e ID ID` an edge. SUBDUE writes `u` for an undirected edge, and `d` for a directed one.
//!
//! The first line is `t # NUMBER`, `t NODES EDGES` or `t NUMBER NODES`, a comment `# t NUMBER`, or
//! missing. A label is a kind of node, not a name.

use super::lines::{LeadingProse, LineReader};
use super::so_far::{GraphSoFar, SECOND_GRAPH};
use super::words::{as_count, count, first_word, words};
use crate::io::fault::{Parsed, cut_short, fault, quoted};
use crate::notice::Notice;

const NODE_LINE: &str = "a line `v id label`";
/// The number of the graph with which gSpan's input ends.
const END_MARK: &[u8] = b"-1";

#[derive(Default)]
pub struct GSpanReader {
    prose: LeadingProse,
    sizes: Option<DeclaredSizes>,
    nodes: u64,
    has_labels: bool,
    has_ended: bool,
}

/// The two numbers of a line `t`.
#[derive(Clone, Copy)]
struct DeclaredSizes {
    line: u64,
    /// The nodes, or else the graph's number.
    first: u64,
    /// The edges, or else the nodes.
    second: u64,
}

/// The id that `word` is, written in the usual way.
fn id<'d>(word: Option<&[u8]>, digits: &'d mut itoa::Buffer) -> Parsed<&'d str> {
    Ok(digits.format(count(word, "a node's id")?))
}

impl GSpanReader {
    fn has_started(&self, graph: &GraphSoFar) -> bool {
        self.nodes > 0 || graph.edge_count() > 0
    }

    fn take_start(&mut self, graph: &GraphSoFar, line: &[u8]) -> Parsed {
        if words(line).any(|word| word == END_MARK) {
            self.has_ended = true;
        } else if self.has_started(graph) {
            return fault(SECOND_GRAPH);
        }
        let mut numbers = words(line).skip(1).map_while(as_count);
        if let (Some(first), Some(second)) = (numbers.next(), numbers.next()) {
            self.sizes = Some(DeclaredSizes { line: graph.line, first, second });
        }
        Ok(())
    }

    fn take_node(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        let mut words = words(line).skip(1);
        graph.declare_node(id(words.next(), &mut itoa::Buffer::new())?)?;
        self.nodes += 1;
        self.has_labels |= words.next().is_some();
        Ok(())
    }

    fn take_edge(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        let mut words = words(line).skip(1);
        let mut digits = itoa::Buffer::new();
        let source = graph.mention_node(id(words.next(), &mut digits)?)?;
        let target = graph.mention_node(id(words.next(), &mut digits)?)?;
        self.has_labels |= words.next().is_some();
        graph.add_edge(source, target)
    }

    fn check_sizes(&self, graph: &mut GraphSoFar, sizes: DeclaredSizes) -> Parsed {
        let DeclaredSizes { line, first, second } = sizes;
        let nodes = self.nodes;
        let edges = graph.edge_count();
        if first == nodes && edges < second {
            return cut_short(format_args!("it has {edges} of its {second} edges"));
        }
        if edges == 0 && nodes < first.max(second) {
            return cut_short("it ends before its edges");
        }
        let is_listed_twice = Some(edges) == second.checked_mul(2);
        let has_both_sizes = first == nodes && (edges == second || is_listed_twice);
        let declares_nothing = second == 0;
        if !has_both_sizes && second != nodes && !declares_nothing {
            graph.warn(format!(
                "line {line} has the numbers {first} and {second}, but {nodes} nodes and {edges} edges are listed"
            ));
        }
        Ok(())
    }
}

impl LineReader for GSpanReader {
    fn take(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        let Some(first) = first_word(line) else {
            let mut words = words(line).skip(1);
            let is_start = words.next() == Some(b"t") && words.next().and_then(as_count).is_some();
            return if is_start { self.take_start(graph, line) } else { Ok(()) };
        };
        let letter = match first {
            [letter] => Some(letter.to_ascii_lowercase()),
            _ => None,
        };
        match letter {
            Some(b't') => self.take_start(graph, line),
            _ if self.has_ended => fault("this follows the line `t # -1`, which ends the file"),
            Some(b'v') => self.take_node(graph, line),
            Some(b'e' | b'u' | b'd') => {
                graph.next_edges_are_directed(letter == Some(b'd'))?;
                self.take_edge(graph, line)
            }
            _ if self.has_started(graph) => {
                fault(format!("{} is neither a node `v` nor an edge `e`", quoted(line)))
            }
            _ => self.prose.skip(line, NODE_LINE),
        }
    }

    fn finish(self, graph: &mut GraphSoFar) -> Parsed {
        if !self.has_started(graph) {
            return self.prose.header_is_missing(NODE_LINE);
        }
        if self.has_labels {
            graph.notes.push(Notice::dropped("labels dropped"));
        }
        self.sizes.map_or(Ok(()), |sizes| self.check_sizes(graph, sizes))
    }
}
