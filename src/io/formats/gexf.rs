//! GEXF 1.1 to 1.3, which Gephi writes: the nodes and edges of its one graph, also those that are
//! listed within a node.
//!
//! ```text
//! <gexf>
//!   <graph defaultedgetype="directed">
//!     <nodes><node id="0" label="a"/><node id="1"/></nodes>
//!     <edges><edge source="0" target="1" weight="2"/></edges>
//! ```

use quick_xml::events::BytesStart;

use super::so_far::GraphSoFar;
use super::xml::{self, OnlyGraph, XmlDocument, attributes, is_called, says};
use crate::io::blocks::Blocks;
use crate::io::fault::{Parsed, fault};
use crate::notice::Notice;

/// What an open element is to us.
#[derive(Clone, Copy)]
enum GexfElement {
    Root,
    /// The graph, a node, or a list of nodes or of edges: any of these may hold more of the graph.
    Holder,
    Other,
}

#[derive(Default)]
struct GexfDocument {
    only_graph: OnlyGraph,
    /// Whether an edge is directed unless it says otherwise.
    is_directed_by_default: bool,
}

pub fn read(blocks: Blocks, graph: &mut GraphSoFar) -> Parsed {
    let mut document = GexfDocument::default();
    xml::read_elements(blocks, graph, &mut document)?;
    graph.drop_labels_unless_ids_are_numbers();
    document.only_graph.check_is_seen()
}

impl XmlDocument for GexfDocument {
    const NAME: &str = "GEXF";
    type Element = GexfElement;
    const ROOT: GexfElement = GexfElement::Root;

    fn start_element(
        &mut self,
        graph: &mut GraphSoFar,
        parent: GexfElement,
        tag: &BytesStart,
    ) -> Parsed<GexfElement> {
        use GexfElement::{Holder, Other, Root};

        let is = |name: &str| is_called(tag, name);
        match parent {
            Root if is("graph") => self.take_graph(graph, tag).map(|()| Holder),
            Root if is("nodes") || is("edges") => fault("this lies outside any `<graph>`"),
            Holder if is("node") => take_node(graph, tag).map(|()| Holder),
            Holder if is("edge") => self.take_edge(graph, tag).map(|()| Other),
            Holder if is("nodes") || is("edges") || is("graph") => Ok(Holder),
            _ => Ok(Other),
        }
    }
}

impl GexfDocument {
    fn take_graph(&mut self, graph: &mut GraphSoFar, tag: &BytesStart) -> Parsed {
        self.only_graph.start()?;
        let [edge_type, mode] = attributes(tag, ["defaultedgetype", "mode"])?;
        self.is_directed_by_default = says(&edge_type, "directed");
        if says(&mode, "dynamic") {
            graph.notes.push(Notice::dropped("times dropped: the edges of all times are read"));
        }
        Ok(())
    }

    fn take_edge(&self, graph: &mut GraphSoFar, tag: &BytesStart) -> Parsed {
        let [source, target, edge_type, weight] =
            attributes(tag, ["source", "target", "type", "weight"])?;
        graph.next_edges_are_directed(match edge_type {
            Some(_) => says(&edge_type, "directed"),
            None => self.is_directed_by_default,
        })?;
        graph.is_weighted |= weight.is_some();
        xml::add_edge(graph, source, target)
    }
}

fn take_node(graph: &mut GraphSoFar, tag: &BytesStart) -> Parsed {
    let [id, label] = attributes(tag, ["id", "label"])?;
    let node = xml::declare_node(graph, id)?;
    graph.add_label(node, &label.unwrap_or_default())
}
