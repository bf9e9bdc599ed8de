//! The loop over an XML file's elements, for GraphML and GEXF, with the parser's errors in our words.
//! No entity but XML's own five is expanded, and nothing is fetched.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use encoding_rs::{Encoding, UTF_8};
use quick_xml::errors::{Error as XmlError, IllFormedError, SyntaxError};
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::cursor::{ByteCursor, MAX_DEPTH};
use super::so_far::{GraphSoFar, SECOND_GRAPH};
use crate::io::blocks::Blocks;
use crate::io::fault::{Fault, Parsed, cut_short, fault, quoted};
use crate::io::fields::NOT_UTF8;

/// What one format makes of the elements.
pub trait XmlDocument {
    /// The format's name. The outermost element has it, in lower case.
    const NAME: &str;
    /// What an open element is to the format.
    type Element: Copy;
    const ROOT: Self::Element;

    /// Called for each element within the outermost.
    fn start_element(
        &mut self,
        graph: &mut GraphSoFar,
        parent: Self::Element,
        tag: &BytesStart,
    ) -> Parsed<Self::Element>;

    /// Called for what lies between tags.
    fn take_content(&mut self, _: &GraphSoFar, _parent: Self::Element, _content: Event) -> Parsed {
        Ok(())
    }

    fn end_element(&mut self, _: &mut GraphSoFar, _element: Self::Element) -> Parsed {
        Ok(())
    }
}

pub fn read_elements<D: XmlDocument>(
    mut blocks: Blocks,
    graph: &mut GraphSoFar,
    document: &mut D,
) -> Parsed {
    let encoding = other_encoding(blocks.peek()?);
    let mut cursor = ByteCursor::new(blocks, graph);
    if let Some(encoding) = encoding {
        cursor.decode_from(encoding);
    }
    let mut parser = Reader::from_reader(XmlInput { cursor, failure: None });
    parser.config_mut().expand_empty_elements = true;
    // The outermost first.
    let mut open_elements = Vec::new();
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        let event = parser.read_event_into(&mut buffer);
        let input = parser.get_mut();
        let event = event.map_err(|error| input.cause_of(error))?;
        input.cursor.start_token();
        let graph = &mut *input.cursor.graph;
        match (event, open_elements.last().copied()) {
            (Event::Start(_), _) if open_elements.len() == MAX_DEPTH => {
                let cause = format!("elements nest deeper than the limit of {MAX_DEPTH}");
                return graph.over_limit(cause);
            }
            (Event::Start(tag), None) if is_called(&tag, D::NAME) => open_elements.push(D::ROOT),
            (Event::Start(tag), None) => {
                let found = quoted(tag.local_name().as_ref());
                return fault(format!("this XML is not {}: it starts with {found}", D::NAME));
            }
            (Event::Start(tag), Some(parent)) => {
                open_elements.push(document.start_element(graph, parent, &tag)?);
            }
            (Event::End(_), Some(element)) => {
                open_elements.pop();
                document.end_element(graph, element)?;
                graph.check_cancelled()?;
            }
            (Event::Eof, None) => return Ok(()),
            (Event::Eof, Some(_)) => {
                return cut_short(format_args!("`</{}>` is missing", D::NAME.to_lowercase()));
            }
            (content, Some(parent)) => document.take_content(graph, parent, content)?,
            (_, None) => {}
        }
    }
}

/// The encoding that the file declares, unless its text is in UTF-8.
fn other_encoding(start: &[u8]) -> Option<&'static Encoding> {
    let Ok(Event::Decl(declaration)) = Reader::from_reader(start.trim_ascii_start()).read_event()
    else {
        return None;
    };
    let label = declaration.encoding()?.ok()?;
    // UTF-16 has become UTF-8 by now.
    let encoding = Encoding::for_label(label.as_bytes())?.output_encoding();
    // An editor that saves a file in UTF-8 leaves its declaration as it was.
    let is_saved_again = start.utf8_chunks().next().is_some_and(|chunk| {
        !chunk.valid().is_ascii() && chunk.valid().len() + chunk.invalid().len() == start.len()
    });
    (encoding != UTF_8 && !is_saved_again).then_some(encoding)
}

/// Whether the tag has this name, in upper or lower case and with any prefix.
pub fn is_called(tag: &BytesStart, name: &str) -> bool {
    name.eq_ignore_ascii_case(tag.local_name().as_ref())
}

/// Notes whether a file has its one `<graph>`.
#[derive(Default)]
pub struct OnlyGraph {
    is_seen: bool,
}

impl OnlyGraph {
    pub fn start(&mut self) -> Parsed {
        if std::mem::replace(&mut self.is_seen, true) {
            return fault(SECOND_GRAPH);
        }
        Ok(())
    }

    pub fn check_is_seen(&self) -> Parsed {
        if !self.is_seen {
            return fault("there is no `<graph>`, so the file may be cut short");
        }
        Ok(())
    }
}

/// Adds the edge of a tag that has a `source` and a `target`.
pub fn add_edge(graph: &mut GraphSoFar, source: AttributeValue, target: AttributeValue) -> Parsed {
    let (Some(source), Some(target)) = (source, target) else {
        return fault("the edge needs a `source` and a `target`");
    };
    let source = graph.mention_node(&source)?;
    let target = graph.mention_node(&target)?;
    graph.add_edge(source, target)
}

/// Adds the node of a tag that has an `id`.
pub fn declare_node(graph: &mut GraphSoFar, id: AttributeValue) -> Parsed<u32> {
    match id {
        Some(id) => graph.declare_node(&id),
        None => fault("the node has no `id`"),
    }
}

struct XmlInput<'c, 'a> {
    cursor: ByteCursor<'c, 'a>,
    /// Why reading failed. The parser can pass on only an `io::Error`.
    failure: Option<Fault>,
}

impl XmlInput<'_, '_> {
    /// What lies behind an error of the parser.
    fn cause_of(&mut self, error: XmlError) -> Fault {
        self.failure.take().unwrap_or_else(|| explain(error))
    }
}

impl BufRead for XmlInput<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.cursor.ahead().map_err(|fault| {
            self.failure = Some(fault);
            io::ErrorKind::Other.into()
        })
    }

    fn consume(&mut self, count: usize) {
        self.cursor.advance(count);
    }
}

impl Read for XmlInput<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

fn explain(error: XmlError) -> Fault {
    let cause: String = match error {
        XmlError::Syntax(SyntaxError::InvalidBangMarkup) => {
            "a `<!` is malformed, or cut short".into()
        }
        XmlError::Syntax(_) => "the file is cut short: it ends within a tag".into(),
        XmlError::IllFormed(IllFormedError::UnclosedReference) => {
            "an `&` is not closed by a `;`, so the file may be cut short".into()
        }
        XmlError::IllFormed(cause) => cause.to_string(),
        XmlError::InvalidAttr(cause) => format!("an attribute is malformed: {cause}"),
        XmlError::Encoding(_) => format!("{NOT_UTF8}, unless it is cut short"),
        XmlError::Escape(error) => format!("entities are not expanded: {error}"),
        error => error.to_string(),
    };
    Fault::Here(cause.into())
}

/// An attribute's value, if the tag has it.
pub type AttributeValue<'t> = Option<Cow<'t, str>>;

/// The values of the attributes with these names, in upper or lower case.
pub fn attributes<'t, const N: usize>(
    tag: &'t BytesStart,
    names: [&str; N],
) -> Parsed<[AttributeValue<'t>; N]> {
    let mut values = [const { None }; N];
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| explain(error.into()))?;
        let key = attribute.key.as_ref();
        if let Some(place) = names.iter().position(|name| name.eq_ignore_ascii_case(key)) {
            let value = attribute.normalized_value(XmlVersion::Explicit1_0).map_err(explain)?;
            values[place] = Some(value);
        }
    }
    Ok(values)
}

/// Whether the attribute is there and is `word`, in upper or lower case.
pub fn says(value: &AttributeValue, word: &str) -> bool {
    value.as_ref().is_some_and(|value| value.eq_ignore_ascii_case(word))
}

/// Appends what a reference such as `&#233;` or `&amp;` stands for.
pub fn append_reference(text: &mut String, reference: &BytesRef) -> Parsed {
    if let Some(character) = reference.resolve_char_ref().map_err(explain)? {
        text.push(character);
    } else if let Some(expansion) = resolve_predefined_entity(reference) {
        text.push_str(expansion);
    } else {
        return fault(format!("the entity {} is not expanded", quoted(&**reference)));
    }
    Ok(())
}
