//! GraphML: the nodes and edges of its one graph, and of any graphs within its nodes and edges.
//!
//! ```text
//! <graphml>
//!   <key id="d0" for="node" attr.name="name"/>
//!   <graph>
//!     <node id="n0"><data key="d0">a</data></node>
//!     <edge source="n0" target="n1"/>
//! ```
//!
//! A node's label is its data under a key that is called as in `LABEL_KEYS`, or else yEd's
//! `NodeLabel`. yEd's groups are boxes around nodes, and are nodes only if an edge ends at them.

use quick_xml::events::{BytesStart, Event};

use super::cursor::MAX_TOKEN;
use super::so_far::GraphSoFar;
use super::xml::{self, OnlyGraph, XmlDocument, append_reference, attributes, says};
use crate::io::blocks::Blocks;
use crate::io::fault::{Parsed, fault};
use crate::memory;
use crate::notice::Notice;

/// What a key for the nodes' labels may be called, the likeliest first.
const LABEL_KEYS: [&str; 3] = ["name", "label", "shared name"];

/// What an open element is to us.
#[derive(Clone, Copy, PartialEq)]
enum GraphMlElement {
    Root,
    /// With whether an edge in it is directed, unless that says otherwise.
    Graph(bool),
    Node(u32),
    Edge,
    /// Data of this node, or anything within that, which may hold yEd's label.
    Data(u32),
    /// Its text is this node's label.
    Label(u32),
    Other,
}

/// A `<key>` that is called as one of `LABEL_KEYS`. The least of these is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LabelKey {
    /// Its place in `LABEL_KEYS`.
    preference: usize,
    id: String,
}

#[derive(Default)]
struct GraphMlDocument {
    /// The best so far.
    label_key: Option<LabelKey>,
    /// The text so far of the label that is open.
    label: String,
    outer_graph: OnlyGraph,
    has_nested_graph: bool,
    /// The nodes that are yEd's groups, open or closed.
    groups: Vec<u32>,
}

pub fn read(blocks: Blocks, graph: &mut GraphSoFar) -> Parsed {
    let mut document = GraphMlDocument::default();
    xml::read_elements(blocks, graph, &mut document)?;
    document.outer_graph.check_is_seen()?;
    if document.has_nested_graph {
        graph.notes.push(Notice::assumed("nested graphs are joined into one"));
    }
    let dropped = graph.drop_if_isolated(&document.groups)?;
    if dropped > 0 {
        graph
            .notes
            .push(Notice::dropped(format!("yEd's groups without edges ({dropped}) dropped")));
    }
    graph.drop_labels_unless_ids_are_numbers();
    Ok(())
}

impl XmlDocument for GraphMlDocument {
    const NAME: &str = "GraphML";
    type Element = GraphMlElement;
    const ROOT: GraphMlElement = GraphMlElement::Root;

    fn start_element(
        &mut self,
        graph: &mut GraphSoFar,
        parent: GraphMlElement,
        tag: &BytesStart,
    ) -> Parsed<GraphMlElement> {
        use GraphMlElement::{Data, Edge, Graph, Label, Node, Other, Root};

        let name = tag.local_name();
        let is = |known: &str| known.eq_ignore_ascii_case(name.as_ref());
        Ok(match parent {
            Root if is("key") => {
                self.take_key(graph, tag)?;
                Other
            }
            Root | Node(_) | Edge if is("graph") => {
                if parent == Root {
                    self.outer_graph.start()?;
                } else {
                    self.has_nested_graph = true;
                }
                let [direction] = attributes(tag, ["edgedefault"])?;
                Graph(says(&direction, "directed"))
            }
            Root if is("node") || is("edge") => return fault("this lies outside any `<graph>`"),
            Graph(_) if is("node") => Node(self.take_node(graph, tag)?),
            Graph(by_default) if is("edge") => {
                let [source, target, directed] = attributes(tag, ["source", "target", "directed"])?;
                let is_directed = says(&directed, "true") || says(&directed, "1");
                graph.next_edges_are_directed(if directed.is_some() {
                    is_directed
                } else {
                    by_default
                })?;
                xml::add_edge(graph, source, target)?;
                Edge
            }
            Graph(_) if is("hyperedge") => return fault("a graph cannot hold a hyperedge"),
            Graph(_) | Node(_) if is("locator") => {
                return fault("a part of the graph is in another file, which is not fetched");
            }
            Node(node) if is("data") && self.has_label_key(tag)? => Label(node),
            Node(node) if is("data") => Data(node),
            Data(node) if is("NodeLabel") && self.label_key.is_none() => Label(node),
            Data(node) => Data(node),
            _ => Other,
        })
    }

    fn take_content(
        &mut self,
        graph: &GraphSoFar,
        parent: GraphMlElement,
        content: Event,
    ) -> Parsed {
        match parent {
            GraphMlElement::Label(_) => self.add_to_label(graph, content),
            _ => Ok(()),
        }
    }

    fn end_element(&mut self, graph: &mut GraphSoFar, element: GraphMlElement) -> Parsed {
        if let GraphMlElement::Label(node) = element {
            graph.add_label(node, &self.label)?;
            self.label.clear();
        }
        Ok(())
    }
}

impl GraphMlDocument {
    fn take_node(&mut self, graph: &mut GraphSoFar, tag: &BytesStart) -> Parsed<u32> {
        let [id, folder_type] = attributes(tag, ["id", "yfiles.foldertype"])?;
        let node = xml::declare_node(graph, id)?;
        if says(&folder_type, "group") || says(&folder_type, "folder") {
            memory::reserve(&mut self.groups, 1)?;
            self.groups.push(node);
            graph.reader_bytes = size_of_val(&self.groups[..]) as u64;
        }
        Ok(node)
    }

    /// A `<key>` declares a kind of data, which may be the weights or the labels.
    fn take_key(&mut self, graph: &mut GraphSoFar, tag: &BytesStart) -> Parsed {
        let [id, name, owner] = attributes(tag, ["id", "attr.name", "for"])?;
        let name = name.or(id.clone());
        let is_only_for_nodes = says(&owner, "node");
        graph.is_weighted |= !is_only_for_nodes && (says(&name, "weight") || says(&name, "value"));
        let is_for_nodes = is_only_for_nodes || owner.is_none() || says(&owner, "all");
        if is_for_nodes
            && let Some(id) = id
            && let Some(preference) = LABEL_KEYS.iter().position(|known| says(&name, known))
        {
            let key = LabelKey { preference, id: id.into_owned() };
            if self.label_key.as_ref().is_none_or(|best| key < *best) {
                self.label_key = Some(key);
            }
        }
        Ok(())
    }

    fn has_label_key(&self, data_tag: &BytesStart) -> Parsed<bool> {
        let [key] = attributes(data_tag, ["key"])?;
        Ok(self.label_key.as_ref().is_some_and(|label_key| key.as_deref() == Some(&label_key.id)))
    }

    fn add_to_label(&mut self, graph: &GraphSoFar, content: Event) -> Parsed {
        match content {
            Event::Text(text) => self.label += &text.xml10_content(),
            Event::CData(text) => self.label += &text.xml10_content(),
            Event::GeneralRef(reference) => append_reference(&mut self.label, &reference)?,
            _ => {}
        }
        if self.label.len() > MAX_TOKEN {
            return graph
                .over_limit(format!("a label is longer than the limit of {MAX_TOKEN} bytes"));
        }
        Ok(())
    }
}
