//! Pajek: `*Vertices n` and their labels, then any sections of pairs, lists or a matrix. A project
//! file may go on with partitions and vectors, which are skipped.
//!
//! `*Vertices n k` starts a two-mode (bipartite) network, whose first mode is the first `k` vertices.

use super::lines::{LeadingProse, LineReader, MAX_LIST_LINE};
use super::so_far::{GraphSoFar, UNKNOWN_EDGES};
use super::words::{as_count, count, first_word, float, is_separator, unescaped_name, words};
use crate::io::fault::{Parsed, cut_short, fault, quoted};
use crate::io::fields::OPEN_QUOTE;

const VERTICES: &str = "the line `*Vertices n`";

#[derive(Default)]
pub struct PajekReader {
    prose: LeadingProse,
    section: PajekSection,
    /// The number of vertices, once it is declared.
    vertices: Option<u64>,
    /// What a `*Matrix` would be for those vertices.
    matrix: PajekMatrix,
    /// The lines of vertices, or the cells of a matrix, in this section so far.
    items_read: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum PajekSection {
    /// Above the vertices.
    #[default]
    Top,
    Vertices,
    /// A line is `source target [weight]`.
    Pairs {
        is_directed: bool,
    },
    /// A line is a source and all of its targets.
    Lists {
        is_directed: bool,
    },
    Matrix,
    Skipped,
}

/// With two modes, the rows are the first mode and the columns the second.
#[derive(Clone, Copy, Default)]
struct PajekMatrix {
    rows: u64,
    columns: u64,
    node_of_first_column: u64,
}

impl PajekReader {
    fn start_section(&mut self, graph: &mut GraphSoFar, keyword: &[u8], line: &[u8]) -> Parsed {
        self.check_section_is_whole()?;
        self.items_read = 0;
        let has_vertices = self.vertices.is_some();
        self.section = match &keyword.to_ascii_lowercase()[..] {
            // A partition or a vector has a `*Vertices` of its own.
            b"*vertices" if self.section == PajekSection::Skipped => PajekSection::Skipped,
            b"*network" | b"*vertices" if has_vertices => {
                return fault("a second network starts here; save each in a file of its own");
            }
            b"*vertices" => {
                self.declare_vertices(graph, line)?;
                PajekSection::Vertices
            }
            b"*network" | b"*description" if !has_vertices => PajekSection::Top,
            b"*partition" | b"*vector" | b"*permutation" | b"*cluster" | b"*hierarchy"
            | b"*description" => PajekSection::Skipped,
            _ if !has_vertices => {
                return fault(format!("{} comes before {VERTICES}", quoted(keyword)));
            }
            b"*edges" => PajekSection::Pairs { is_directed: false },
            b"*arcs" | b"*links" => PajekSection::Pairs { is_directed: true },
            b"*edgeslist" => PajekSection::Lists { is_directed: false },
            b"*arcslist" => PajekSection::Lists { is_directed: true },
            b"*matrix" => PajekSection::Matrix,
            _ => return fault(format!("{} is not a known section", quoted(keyword))),
        };
        Ok(())
    }

    fn declare_vertices(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        let mut words = words(line).skip(1);
        let vertices = count(words.next(), "the number of vertices")?;
        graph.number_nodes(vertices, UNKNOWN_EDGES)?;
        self.vertices = Some(vertices);
        self.matrix = match words.next().and_then(as_count) {
            Some(first_mode) if (1..vertices).contains(&first_mode) => PajekMatrix {
                rows: first_mode,
                columns: vertices - first_mode,
                node_of_first_column: first_mode,
            },
            _ => PajekMatrix { rows: vertices, columns: vertices, node_of_first_column: 0 },
        };
        Ok(())
    }

    /// Only a matrix shows that it is cut short.
    fn check_section_is_whole(&self) -> Parsed {
        let PajekMatrix { rows, columns, .. } = self.matrix;
        let cells = self.items_read;
        if self.section == PajekSection::Matrix && cells < rows * columns {
            return cut_short(format_args!("its matrix has {cells} of {rows} by {columns} cells"));
        }
        Ok(())
    }

    /// The cells come row by row, with line ends anywhere.
    fn take_cell(&mut self, graph: &mut GraphSoFar, word: &[u8]) -> Parsed {
        let PajekMatrix { rows, columns, node_of_first_column } = self.matrix;
        let value = float(word)?;
        let cell = self.items_read;
        if cell == rows * columns {
            return fault(format!("the matrix has more than {rows} by {columns} cells"));
        }
        self.items_read += 1;
        let has_one_mode = node_of_first_column == 0;
        graph.next_edges_are_directed(has_one_mode)?;
        graph.is_weighted |= value != 0.0 && value != 1.0;
        if value != 0.0 {
            let source = cell / columns;
            let target = node_of_first_column + cell % columns;
            graph.add_edge(source as u32, target as u32)?;
        }
        Ok(())
    }
}

fn take_pair<'a>(graph: &mut GraphSoFar, mut words: impl Iterator<Item = &'a [u8]>) -> Parsed {
    let source = graph.numbered_node(words.next())?;
    let target = graph.numbered_node(words.next())?;
    graph.is_weighted |= words.next().is_some();
    graph.add_edge(source, target)
}

fn take_list(graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
    // A minus sign only changes how an edge is drawn.
    let mut words = words(line).map(|word| word.strip_prefix(b"-").unwrap_or(word));
    let source = graph.numbered_node(words.next())?;
    for word in words {
        let target = graph.numbered_node(Some(word))?;
        graph.add_edge(source, target)?;
    }
    Ok(())
}

/// What follows the number on a vertex's line: text in quotes, or else one word.
fn label(line: &[u8]) -> Parsed<&[u8]> {
    let indent = line.iter().take_while(|&&byte| is_separator(byte)).count();
    let digits = line[indent..].iter().take_while(|&&byte| !is_separator(byte)).count();
    let [separator, ref rest @ ..] = line[indent + digits..] else { return Ok(&[]) };
    let rest = rest.trim_ascii();
    if let Some(after_quote) = rest.strip_prefix(b"\"") {
        return match after_quote.iter().position(|&byte| byte == b'"') {
            Some(end) => Ok(&after_quote[..end]),
            None => fault(OPEN_QUOTE),
        };
    }
    // A comma ends the label only where commas separate the fields.
    let length = rest.iter().take_while(|&&byte| byte != separator && byte > b' ').count();
    Ok(&rest[..length])
}

impl LineReader for PajekReader {
    const MAX_LINE: usize = MAX_LIST_LINE;

    fn take(&mut self, graph: &mut GraphSoFar, line: &[u8]) -> Parsed {
        let Some(first) = first_word(line) else { return Ok(()) };
        let is_comment = first.starts_with(b"/*");
        if is_comment {
            return Ok(());
        }
        if first[0] == b'*' {
            return self.start_section(graph, first, line);
        }
        match self.section {
            PajekSection::Top => self.prose.skip(line, VERTICES),
            PajekSection::Skipped => Ok(()),
            PajekSection::Vertices => {
                self.items_read += 1;
                let node = graph.numbered_node(Some(first))?;
                graph.add_label(node, &unescaped_name(label(line)?)?)
            }
            PajekSection::Pairs { is_directed } => {
                graph.next_edges_are_directed(is_directed)?;
                let mut words = words(line);
                // A line may start with the number of its relation, as in `2:`.
                if first.ends_with(b":") {
                    words.next();
                }
                take_pair(graph, words)
            }
            PajekSection::Lists { is_directed } => {
                graph.next_edges_are_directed(is_directed)?;
                take_list(graph, line)
            }
            PajekSection::Matrix => words(line).try_for_each(|word| self.take_cell(graph, word)),
        }
    }

    fn finish(self, _: &mut GraphSoFar) -> Parsed {
        let Some(declared) = self.vertices else { return self.prose.header_is_missing(VERTICES) };
        let listed = self.items_read;
        if self.section == PajekSection::Vertices && (1..declared).contains(&listed) {
            return cut_short(format_args!(
                "it has {listed} of its {declared} vertices, and no edges"
            ));
        }
        self.check_section_is_whole()
    }
}
