//! Where the nodes and edges are in each kind of JSON. A `Place` is what a value is to us. It follows
//! from the place of the array or object that holds the value, and from its key.

use super::arrays::{EdgeArrays, Element, not_two_ends};
use super::ends::JsonEnds;
use super::item::{Directness, Field, JsonItem, Scalar};
use crate::io::fault::{Parsed, fault};
use crate::io::formats::so_far::{GraphSoFar, SECOND_GRAPH};

/// The keys of the objects in which Cytoscape, CX2 and graphology keep an item's values.
const DETAIL_KEYS: [&str; 3] = ["data", "v", "attributes"];
const WEIGHT_KEYS: [&str; 2] = ["weight", "value"];
const NO_GRAPH: &str =
    "this JSON is no graph: no `links` or `edges` with a `source` and a `target` were found";

#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    Array,
    Object,
}

/// What the items of a list are.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Node,
    Edge,
    /// One of Cytoscape's elements: an edge if it has two ends, and otherwise a node.
    Element,
    /// In NetworkX's `adjacency`, the target of an edge.
    Neighbour,
    /// In the outermost array: an element, a graph, or an aspect of CX, which is a part of a graph.
    Outermost,
}

/// A value that says something of the whole graph.
#[derive(Clone, Copy, PartialEq)]
pub enum Fact {
    IsDirected,
    /// An edge's own `directed`, and graphology's `undirected`.
    EdgeIsDirected,
    EdgeIsUndirected,
    /// graphology's `directed`, `undirected` or `mixed`.
    GraphType,
    /// Whether the server that wrote a CX file came to its end.
    IsComplete,
    /// In CX, the name of an attribute of an edge.
    EdgeAttribute,
    /// In CX, the id of one of the networks that share the nodes and edges.
    Subnetwork,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Top,
    /// An object that may have the lists, or another such object.
    Graph,
    Graphs,
    /// Cytoscape's `elements`: one list, or an object with two.
    Elements,
    Adjacency,
    Hyperedges,
    List(Role),
    /// A list that is an object, whose keys are the items' ids.
    KeyedList(Role),
    KeyedItem(Role),
    Item(Role),
    /// An object within an item that has more of its values.
    Details,
    /// An edge that is an array, and its third element.
    EdgeArray,
    EdgeArrayExtra,
    Field(Field),
    /// An end that is a copy of its node, as D3 leaves it after a simulation.
    EndObject(Field),
    /// An id that is an array, and any element within it.
    Tuple(Field),
    TuplePart(Field),
    /// An object, or an array of them, that has a fact under this key.
    Above(&'static str, Fact),
    Fact(Fact),
    Skipped,
}

#[derive(Default)]
pub struct JsonDocument {
    item: JsonItem,
    ends: JsonEnds,
    arrays: EdgeArrays,
    /// Then the nodes and the edges may each come in several lists.
    is_cx: bool,
    has_node_list: bool,
    has_edge_list: bool,
    /// In `adjacency`, the position of the node whose neighbours are being read.
    source_position: usize,
    /// The first line with an outermost item that is neither a node nor an edge.
    stray_line: Option<u64>,
    subnetworks: usize,
    /// What the current edge says of itself.
    edge_is_directed: Option<bool>,
}

fn is_among(key: &str, keys: &[&str]) -> bool {
    keys.iter().any(|known| known.eq_ignore_ascii_case(key))
}

/// From a place to those within it.
impl JsonDocument {
    pub fn new(arrays: EdgeArrays) -> JsonDocument {
        JsonDocument { arrays, ..JsonDocument::default() }
    }

    /// The value at `place` is an array or an object. Returns what that makes it.
    pub fn open(
        &mut self,
        graph: &GraphSoFar,
        place: Place,
        container: Container,
    ) -> Parsed<Place> {
        use Container::{Array, Object};

        Ok(match (place, container) {
            (Place::Top, Array) => Place::List(Role::Outermost),
            (Place::Top | Place::Graph | Place::Elements, Object) => Place::Graph,
            (Place::Elements, Array) => Place::List(Role::Element),
            (Place::Graphs | Place::Hyperedges, Array) | (Place::Details, Object) => place,
            (Place::Above(..), _) => place,
            (Place::Adjacency, Array) => {
                self.start_list(graph, Role::Edge)?;
                place
            }
            (Place::List(Role::Neighbour), Object) => return fault("the neighbours are no array"),
            (Place::List(role), _) => {
                self.start_list(graph, role)?;
                if container == Array { place } else { Place::KeyedList(role) }
            }
            (Place::Item(role) | Place::KeyedItem(role), Object) => Place::Item(role),
            (Place::Item(Role::Edge | Role::Outermost), Array) => Place::EdgeArray,
            (Place::Item(Role::Node), Array) => self.start_tuple(Field::ID)?,
            (Place::KeyedItem(_), Array) => return not_an_object(),
            (Place::EdgeArrayExtra, Object) => Place::Details,
            (Place::EdgeArrayExtra, Array) => return not_two_ends(),
            (Place::Field(field), Array) => self.start_tuple(field)?,
            (Place::Field(field), Object) if field.is_end() => Place::EndObject(field),
            (Place::TuplePart(field), Array) => {
                self.item.punctuate_tuple(graph, field, "(")?;
                Place::Tuple(field)
            }
            (Place::TuplePart(field), Object) => {
                self.item.set_unusable(field);
                Place::Skipped
            }
            _ => Place::Skipped,
        })
    }

    fn start_tuple(&mut self, field: Field) -> Parsed<Place> {
        self.item.start_tuple(field)?;
        Ok(Place::Tuple(field))
    }

    fn start_list(&mut self, graph: &GraphSoFar, role: Role) -> Parsed {
        self.has_node_list |= role == Role::Node;
        self.has_edge_list |= role == Role::Edge;
        match role {
            _ if self.is_cx => Ok(()),
            Role::Node if graph.nodes.ids.len() > 0 => fault(SECOND_GRAPH),
            Role::Edge if graph.edge_count() > 0 => {
                fault("a second list of edges starts here; save each graph in a file of its own")
            }
            _ => Ok(()),
        }
    }

    pub fn place_of_element(
        &mut self,
        graph: &GraphSoFar,
        array: Place,
        index: usize,
    ) -> Parsed<Place> {
        Ok(match array {
            Place::Graphs if index > 0 => return fault(SECOND_GRAPH),
            Place::Graphs => Place::Graph,
            Place::Hyperedges => return fault("a graph cannot hold a hyperedge"),
            Place::Adjacency => {
                self.source_position = index;
                Place::List(Role::Neighbour)
            }
            Place::List(role) => {
                // An outermost item that holds this list may have left values.
                self.item.clear();
                Place::Item(role)
            }
            Place::EdgeArray => match self.arrays.element(index)? {
                Element::End(field) => Place::Field(field),
                Element::Third => Place::EdgeArrayExtra,
                Element::Unchosen => Place::Skipped,
            },
            Place::Tuple(field) => {
                self.item.punctuate_tuple(graph, field, if index > 0 { ", " } else { "" })?;
                Place::TuplePart(field)
            }
            Place::Above(..) => array,
            _ => Place::Skipped,
        })
    }

    pub fn place_of_member(&mut self, object: Place, key: &str) -> Parsed<Place> {
        Ok(match object {
            Place::Graph => self.place_in_graph(key),
            Place::Item(Role::Outermost) => match self.place_in_graph(key) {
                Place::Skipped => self.place_in_item(key, Directness::Own),
                place => place,
            },
            Place::Item(Role::Edge) if key == "directed" => Place::Fact(Fact::EdgeIsDirected),
            Place::Item(Role::Edge) if key == "undirected" => Place::Fact(Fact::EdgeIsUndirected),
            Place::Item(role) => {
                self.is_cx |= role == Role::Node && key == "@id";
                self.place_in_item(key, Directness::Own)
            }
            Place::Details => self.place_in_item(key, Directness::Nested),
            Place::KeyedList(role) => {
                self.item.clear();
                self.item.set(Field::ID, Scalar::Text(key))?;
                Place::KeyedItem(role)
            }
            Place::EndObject(field) if key == "id" => Place::Field(field),
            Place::Above(wanted, fact) if key == wanted => Place::Fact(fact),
            _ => Place::Skipped,
        })
    }

    fn place_in_graph(&mut self, key: &str) -> Place {
        let is = |known: &str| known.eq_ignore_ascii_case(key);
        self.is_cx |= key == "numberVerification" || key == "CXVersion";
        self.ends.are_links |= is("links");
        self.ends.is_from_networkx |= key == "multigraph";
        match key {
            _ if is("nodes") || is("vertices") => Place::List(Role::Node),
            _ if is("edges") || is("links") => Place::List(Role::Edge),
            "adjacency" => Place::Adjacency,
            "hyperedges" => Place::Hyperedges,
            "elements" => Place::Elements,
            "graph" => Place::Graph,
            "graphs" => Place::Graphs,
            "directed" => Place::Fact(Fact::IsDirected),
            "options" => Place::Above("type", Fact::GraphType),
            "status" if self.is_cx => Place::Above("success", Fact::IsComplete),
            "edgeAttributes" => Place::Above("n", Fact::EdgeAttribute),
            "cySubNetworks" | "subNetworks" => Place::Above("@id", Fact::Subnetwork),
            _ => Place::Skipped,
        }
    }

    fn place_in_item(&mut self, key: &str, directness: Directness) -> Place {
        self.item.has_weight |= is_among(key, &WEIGHT_KEYS);
        match Field::of(key, directness) {
            Some(field) if self.item.wants(field) => Place::Field(field),
            None if directness == Directness::Own && DETAIL_KEYS.contains(&key) => Place::Details,
            _ => Place::Skipped,
        }
    }
}

fn has_known_id(graph: &GraphSoFar, item: &JsonItem) -> bool {
    item.id().is_some_and(|id| id.id().is_ok_and(|id| graph.nodes.ids.contains(id)))
}

fn not_an_object<T>() -> Parsed<T> {
    fault("the nodes and the edges must each be an array, or an object of objects")
}

/// What the values say.
impl JsonDocument {
    pub fn take_scalar(&mut self, graph: &mut GraphSoFar, place: Place, value: Scalar) -> Parsed {
        match (place, value) {
            (Place::Field(field), _) => self.item.set(field, value)?,
            (Place::TuplePart(field), _) => self.item.add_to_tuple(field, value)?,
            (Place::Item(Role::Node), _) => self.item.set(Field::ID, value)?,
            (Place::KeyedItem(_), _) => return not_an_object(),
            (Place::List(Role::Neighbour), _) => return fault("the neighbours are no array"),
            (Place::EdgeArrayExtra, _) => {
                self.item.has_weight = true;
                self.arrays.take_third(value)?;
            }
            (Place::Fact(fact), _) => self.take_fact(graph, fact, value)?,
            _ => {}
        }
        Ok(())
    }

    fn take_fact(&mut self, graph: &mut GraphSoFar, fact: Fact, value: Scalar) -> Parsed {
        match (fact, value) {
            (Fact::IsDirected, Scalar::Bool(true))
            | (Fact::GraphType, Scalar::Text("directed" | "mixed")) => graph.is_directed = true,
            (Fact::IsDirected, Scalar::Bool(false))
            | (Fact::GraphType, Scalar::Text("undirected")) => {
                graph.has_arcs_by_default = Some(false);
            }
            (Fact::EdgeIsDirected, Scalar::Bool(is_so)) => self.edge_is_directed = Some(is_so),
            (Fact::EdgeIsUndirected, Scalar::Bool(is_so)) => self.edge_is_directed = Some(!is_so),
            (Fact::EdgeAttribute, Scalar::Text(name)) => {
                graph.is_weighted |= is_among(name, &WEIGHT_KEYS);
            }
            (Fact::IsComplete, Scalar::Bool(false)) => {
                return fault("its `status` says that writing it failed, so it may be cut short");
            }
            (Fact::Subnetwork, _) => self.subnetworks += 1,
            _ => {}
        }
        Ok(())
    }

    /// After an array or an object, with the place that `open` gave it.
    pub fn close(&mut self, graph: &GraphSoFar, place: Place) -> Parsed {
        match place {
            Place::Tuple(field) => self.item.punctuate_tuple(graph, field, ")"),
            Place::EdgeArray => self.arrays.end_array(&self.item),
            _ => Ok(()),
        }
    }

    /// After any value.
    pub fn end_value(&mut self, graph: &mut GraphSoFar, place: Place) -> Parsed {
        let (Place::Item(role) | Place::KeyedItem(role)) = place else { return Ok(()) };
        let item = &self.item;
        match self.edge_is_directed.take() {
            Some(is_directed) => graph.next_edges_are_directed(is_directed)?,
            None => graph.next_edges_are_as_the_file_says()?,
        }
        match role {
            Role::Node => self.ends.add_node(graph, item)?,
            Role::Edge => self.ends.add_edge(graph, item)?,
            Role::Neighbour => self.ends.add_neighbour(graph, self.source_position, item)?,
            Role::Outermost if self.is_cx || self.has_node_list || self.has_edge_list => {
                if item.ends().is_some() {
                    return fault("this may be an edge, but lies outside the list of edges");
                }
            }
            _ if item.ends().is_some() => self.ends.add_edge(graph, item)?,
            // Any table of records may have ids, which need not differ.
            Role::Outermost if graph.edge_count() == 0 && has_known_id(graph, item) => {
                return fault(NO_GRAPH);
            }
            _ if item.id().is_some() => self.ends.add_node(graph, item)?,
            _ => drop(self.stray_line.get_or_insert(graph.line)),
        }
        graph.reader_bytes = self.ends.bytes() + self.arrays.bytes() + item.bytes();
        self.item.clear();
        Ok(graph.check_cancelled()?)
    }

    /// After the last value.
    pub fn finish(self, graph: &mut GraphSoFar) -> Parsed {
        let edges = graph.edge_count();
        // Without this, edges under a key that we do not know would leave a graph without any.
        let has_lists = self.has_node_list && (self.has_edge_list || self.is_cx);
        if edges == 0 && !has_lists {
            graph.line = 1;
            return fault(NO_GRAPH);
        }
        if let Some(line) = self.stray_line.filter(|_| !self.has_edge_list) {
            graph.line = line;
            return fault("this has neither a node's `id`, nor an edge's `source` and `target`");
        }
        self.arrays.finish(graph)?;
        if self.subnetworks > 1 {
            graph.warn(format!("its {} networks are joined into one", self.subnetworks));
        }
        self.ends.find_nodes(graph)
    }
}
