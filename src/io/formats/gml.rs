//! GML: keys, each with a number, a string or a list of more keys. Of `graph`, the lists `node` and
//! `edge` are read:
//!
//! ```text
//! graph [ node [ id 1 label "a" ] node [ id 2 ] edge [ source 1 target 2 ] ]
//! ```

use super::cursor::{ByteCursor, MAX_DEPTH};
use super::so_far::{GraphSoFar, SECOND_GRAPH};
use super::words::unescaped_name;
use crate::io::blocks::Blocks;
use crate::io::fault::{Parsed, cut_short, fault, quoted};

#[derive(Clone, Copy, PartialEq)]
enum GmlToken {
    OpenBracket,
    CloseBracket,
    Word,
    String,
    EndOfFile,
}

/// What a list in brackets stands for.
#[derive(Clone, Copy, PartialEq)]
enum GmlList {
    Graph,
    Node,
    Edge,
    Other,
}

pub fn read(blocks: Blocks, graph: &mut GraphSoFar) -> Parsed {
    let cursor = &mut ByteCursor::new(blocks, graph);
    let mut document = GmlDocument::default();
    loop {
        match next_token(cursor, &mut document.key)? {
            GmlToken::EndOfFile => return document.finish(),
            GmlToken::CloseBracket => document.close_list(cursor.graph)?,
            GmlToken::Word if can_start_a_key(document.key[0]) => document.read_value(cursor)?,
            GmlToken::OpenBracket => return fault("a `[` stands where a key should"),
            GmlToken::Word | GmlToken::String => {
                return fault(format!("{} stands where a key should", quoted(&document.key)));
            }
        }
    }
}

fn can_start_a_key(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_' || !byte.is_ascii()
}

/// Leaves a word's or a string's text in `text`.
fn next_token(cursor: &mut ByteCursor, text: &mut Vec<u8>) -> Parsed<GmlToken> {
    text.clear();
    loop {
        cursor.start_token();
        match cursor.advance_while(|byte| byte <= b' ', None)? {
            None => return Ok(GmlToken::EndOfFile),
            // A comment, to the end of its line.
            Some(b'#') => {
                cursor.advance_while(|byte| !matches!(byte, b'\n' | b'\r'), None)?;
            }
            Some(b'[') => {
                cursor.advance(1);
                return Ok(GmlToken::OpenBracket);
            }
            Some(b']') => {
                cursor.advance(1);
                return Ok(GmlToken::CloseBracket);
            }
            Some(b'"') => {
                let line = cursor.graph.line;
                cursor.advance(1);
                if cursor.advance_while(|byte| byte != b'"', Some(text))?.is_none() {
                    return cut_short(format_args!("the string from line {line} is not closed"));
                }
                cursor.advance(1);
                return Ok(GmlToken::String);
            }
            Some(_) => {
                let is_in_word = |byte| byte > b' ' && !matches!(byte, b'[' | b']' | b'"');
                cursor.advance_while(is_in_word, Some(text))?;
                return Ok(GmlToken::Word);
            }
        }
    }
}

#[derive(Default)]
struct GmlDocument {
    /// The lists that are open, the outermost first.
    open_lists: Vec<GmlList>,
    has_graph: bool,
    /// The latest key and its value. They are kept only to reuse their memory.
    key: Vec<u8>,
    value: Vec<u8>,
    item: GmlItem,
}

impl GmlDocument {
    /// Reads what follows `self.key`.
    fn read_value(&mut self, cursor: &mut ByteCursor) -> Parsed {
        let was_lower_case = !self.key.iter().any(u8::is_ascii_uppercase);
        self.key.make_ascii_lowercase();
        match next_token(cursor, &mut self.value)? {
            GmlToken::Word | GmlToken::String => {}
            GmlToken::OpenBracket => return self.open_list(cursor.graph),
            GmlToken::CloseBracket => return fault(self.has_no_value()),
            GmlToken::EndOfFile => return cut_short(self.has_no_value()),
        }
        match (&self.open_lists[..], &self.key[..]) {
            ([GmlList::Graph] | [_, GmlList::Edge], b"directed") => {
                cursor.graph.is_directed |= self.value != b"0";
            }
            ([_, GmlList::Edge], b"weight" | b"value") => cursor.graph.is_weighted = true,
            ([_, GmlList::Node | GmlList::Edge], key) => {
                // A user's own attribute, such as `ID`, must not displace `id`.
                if let Some(kept) = self.item.value_of(key)
                    && (was_lower_case || kept.is_empty())
                {
                    std::mem::swap(kept, &mut self.value);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn has_no_value(&self) -> String {
        format!("the key {} has no value", quoted(&self.key))
    }

    fn open_list(&mut self, graph: &GraphSoFar) -> Parsed {
        if self.open_lists.len() == MAX_DEPTH {
            return graph.over_limit(format!("lists nest deeper than the limit of {MAX_DEPTH}"));
        }
        let list = match (&self.open_lists[..], &self.key[..]) {
            ([], b"graph") if self.has_graph => {
                return fault(SECOND_GRAPH);
            }
            ([], b"graph") => GmlList::Graph,
            ([GmlList::Graph], b"node") => GmlList::Node,
            ([GmlList::Graph], b"edge") => GmlList::Edge,
            _ => GmlList::Other,
        };
        self.has_graph |= list == GmlList::Graph;
        self.open_lists.push(list);
        Ok(())
    }

    fn close_list(&mut self, graph: &mut GraphSoFar) -> Parsed {
        match self.open_lists.pop() {
            None => return fault("this `]` closes nothing"),
            Some(GmlList::Graph | GmlList::Other) => return Ok(()),
            Some(GmlList::Node) => self.item.add_as_node(graph)?,
            Some(GmlList::Edge) => self.item.add_as_edge(graph)?,
        }
        self.item.clear();
        Ok(graph.check_cancelled()?)
    }

    fn finish(&self) -> Parsed {
        if !self.open_lists.is_empty() {
            return cut_short("a `[` is not closed");
        }
        if !self.has_graph {
            return cut_short("it has no `graph [`");
        }
        Ok(())
    }
}

/// The values that are kept of the node or edge that is open. One that is missing is empty.
#[derive(Default)]
struct GmlItem {
    id: Vec<u8>,
    label: Vec<u8>,
    name: Vec<u8>,
    source: Vec<u8>,
    target: Vec<u8>,
}

impl GmlItem {
    fn value_of(&mut self, key: &[u8]) -> Option<&mut Vec<u8>> {
        match key {
            b"id" => Some(&mut self.id),
            b"label" => Some(&mut self.label),
            b"name" => Some(&mut self.name),
            b"source" => Some(&mut self.source),
            b"target" => Some(&mut self.target),
            _ => None,
        }
    }

    fn add_as_node(&self, graph: &mut GraphSoFar) -> Parsed {
        if self.id.is_empty() {
            return fault("the node has no `id`");
        }
        let node = graph.declare_node(&unescaped_name(&self.id)?)?;
        let label = if self.label.is_empty() { &self.name } else { &self.label };
        graph.add_label(node, &unescaped_name(label)?)
    }

    fn add_as_edge(&self, graph: &mut GraphSoFar) -> Parsed {
        if self.source.is_empty() || self.target.is_empty() {
            return fault("the edge needs a `source` and a `target`");
        }
        let source = graph.mention_node(&unescaped_name(&self.source)?)?;
        let target = graph.mention_node(&unescaped_name(&self.target)?)?;
        graph.add_edge(source, target)
    }

    fn clear(&mut self) {
        self.id.clear();
        self.label.clear();
        self.name.clear();
        self.source.clear();
        self.target.clear();
    }
}
