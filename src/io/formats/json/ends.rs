//! Which nodes the ends of a JSON file's edges mean.
//!
//! An end may be a node's id, its name, or its position in the list of nodes, as D3 and NetworkX 1
//! have it. The file does not say which, and its nodes may come after its edges. So until its end,
//! the edges are between places in a list of the distinct ends.

use super::item::{FieldValue, JsonItem};
use crate::io::fault::{Parsed, fault, quoted};
use crate::io::formats::node_ids::NodeIds;
use crate::io::formats::so_far::GraphSoFar;
use crate::io::interner::Interner;
use crate::memory;
use crate::notice::Notice;

/// Starts an end that is surely a position. No id has it.
const POSITION_MARK: char = '\0';
/// The matchings that are held at once: by id, by name and by position.
const MATCHINGS: usize = 3;

#[derive(Default)]
pub struct JsonEnds {
    ends: NodeIds,
    has_end_that_is_no_integer: bool,
    /// Otherwise each has its position for an id.
    nodes_have_ids: bool,
    /// Whether the edges are called `links`, as in the formats that have positions.
    pub are_links: bool,
    pub is_from_networkx: bool,
}

/// For each end, the node that it means under one reading, if any.
struct Matching(Vec<Option<u32>>);

impl Matching {
    fn is_complete(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    fn matched_ends(&self) -> usize {
        self.0.iter().flatten().count()
    }

    /// Whether the edges' sources then come in the order of the nodes, as NetworkX writes them.
    fn has_sources_in_order(&self, graph: &GraphSoFar) -> Parsed<bool> {
        let mut previous = None;
        let mut is_in_order = true;
        graph.edges.scan(graph.job, |edges| {
            for &[source, _target] in edges {
                let node = self.0[source as usize];
                is_in_order &= previous <= node;
                previous = node;
            }
            Ok(())
        })?;
        Ok(is_in_order)
    }
}

/// While the file is read.
impl JsonEnds {
    pub fn add_node(&mut self, graph: &mut GraphSoFar, item: &JsonItem) -> Parsed {
        let position = graph.nodes.ids.len();
        if position == 0 {
            self.nodes_have_ids = item.id().is_some();
        }
        let node = match item.id() {
            Some(id) if self.nodes_have_ids => graph.declare_node(id.id()?)?,
            None if !self.nodes_have_ids => {
                graph.declare_node(itoa::Buffer::new().format(position))?
            }
            _ => return fault("some nodes have an `id`, and some have none"),
        };
        graph.add_label(node, item.label().unwrap_or_default())
    }

    pub fn add_edge(&mut self, graph: &mut GraphSoFar, item: &JsonItem) -> Parsed {
        let Some([source, target]) = item.ends() else {
            return fault("the edge needs a `source` and a `target`");
        };
        graph.is_weighted |= item.has_weight;
        let source = self.place_of(graph, source)?;
        let target = self.place_of(graph, target)?;
        graph.add_edge(source, target)
    }

    /// Adds an edge from the node at `position`.
    pub fn add_neighbour(
        &mut self,
        graph: &mut GraphSoFar,
        position: usize,
        item: &JsonItem,
    ) -> Parsed {
        let Some(id) = item.id() else { return fault("the neighbour has no `id`") };
        graph.is_weighted |= item.has_weight;
        let source = self.ends.mention(&format!("{POSITION_MARK}{position}"), graph.line)?;
        let target = self.place_of(graph, id)?;
        graph.add_edge(source, target)
    }

    fn place_of(&mut self, graph: &GraphSoFar, end: &FieldValue) -> Parsed<u32> {
        self.has_end_that_is_no_integer |= !end.is_integer();
        self.ends.mention(end.id()?, graph.line)
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> u64 {
        self.ends.bytes()
    }
}

/// After the last value.
impl JsonEnds {
    /// Turns the edges into edges between nodes.
    pub fn find_nodes(mut self, graph: &mut GraphSoFar) -> Parsed {
        let has_positions = self.ends.ids.iter().any(|end| end.starts_with(POSITION_MARK));
        if graph.nodes.ids.len() == 0 && !has_positions {
            // A file of edges alone needs no list of nodes.
            graph.nodes = self.ends;
            return Ok(());
        }
        graph.check_room((MATCHINGS * size_of::<Option<u32>>() * self.ends.ids.len()) as u64)?;
        let by_key = self.match_by_key(graph)?;
        let by_position = self.match_positions(graph, |end| Some(end))?;
        // Where nodes have ids, a string such as "7" is one of those.
        let may_be_positions = !(self.has_end_that_is_no_integer && self.nodes_have_ids);
        let matching = if may_be_positions && by_position.is_complete() {
            self.choose(graph, by_key, by_position)?
        } else if self.nodes_have_ids || by_key.matched_ends() >= by_position.matched_ends() {
            by_key
        } else {
            by_position
        };
        if let Some(place) = matching.0.iter().position(Option::is_none) {
            graph.line = self.ends.first_use(place);
            let end = quoted(self.ends.ids[place].trim_start_matches(POSITION_MARK));
            return fault(format!("the edge's end {end} is not among the nodes"));
        }
        Ok(graph.edges.renumber(graph.job, |end| matching.0[end as usize].unwrap_or_default())?)
    }

    /// By id, or else by name if that alone fits all ends.
    fn match_by_key(&mut self, graph: &GraphSoFar) -> Parsed<Matching> {
        let mut by_id = self.match_positions(graph, |end| end.strip_prefix(POSITION_MARK))?;
        if self.nodes_have_ids {
            match_keys(graph, &mut self.ends.ids, (0..).zip(graph.nodes.ids.iter()), &mut by_id)?;
            if by_id.is_complete() {
                return Ok(by_id);
            }
        }
        let mut by_name = self.match_positions(graph, |end| end.strip_prefix(POSITION_MARK))?;
        let are_distinct =
            match_keys(graph, &mut self.ends.ids, graph.labels.iter(), &mut by_name)?;
        let is_better = by_name.is_complete() || !self.nodes_have_ids;
        Ok(if are_distinct && is_better { by_name } else { by_id })
    }

    /// Matches the ends for which `position` gives the digits of one.
    fn match_positions(
        &self,
        graph: &GraphSoFar,
        position: impl Fn(&str) -> Option<&str>,
    ) -> Parsed<Matching> {
        let node_of = |end: &str| {
            let node: u32 = position(end)?.parse().ok()?;
            Some(node).filter(|&node| (node as usize) < graph.nodes.ids.len())
        };
        Ok(Matching(memory::collect(self.ends.ids.iter().map(node_of))?))
    }

    /// For ends that may all be positions.
    fn choose(
        &self,
        graph: &mut GraphSoFar,
        by_key: Matching,
        by_position: Matching,
    ) -> Parsed<Matching> {
        const BY_POSITION: &str = "the edges' ends are read as positions in the list of nodes";
        if by_key.0 == by_position.0 {
            return Ok(by_key);
        }
        if by_key.matched_ends() == 0 {
            graph.notes.push(Notice::assumed(BY_POSITION));
            return Ok(by_position);
        }
        let has_positions_by_custom = self.are_links || !self.nodes_have_ids;
        if !by_key.is_complete() {
            // In the other formats, an end that is no id is a mistake.
            if !has_positions_by_custom {
                return Ok(by_key);
            }
            graph.warn(format!("{BY_POSITION}, since only some of them are ids or names"));
            return Ok(by_position);
        }
        if !has_positions_by_custom {
            return Ok(by_key);
        }
        if !self.is_from_networkx {
            graph
                .warn("the edges' ends are read as ids, but may be positions in the list of nodes");
            return Ok(by_key);
        }
        // NetworkX wrote positions until its version 2, and has written ids since.
        if by_key.has_sources_in_order(graph)? || !by_position.has_sources_in_order(graph)? {
            return Ok(by_key);
        }
        graph.warn(format!("{BY_POSITION}, as NetworkX 1 wrote them, but they may be ids"));
        Ok(by_position)
    }
}

/// Matches each end that is among `keys` with that key's node. Returns whether no end had two.
fn match_keys<'k>(
    graph: &GraphSoFar,
    ends: &mut Interner,
    keys: impl Iterator<Item = (u32, &'k str)>,
    matching: &mut Matching,
) -> Parsed<bool> {
    let mut are_distinct = true;
    for (node, key) in keys {
        graph.check_cancelled()?;
        if ends.contains(key) {
            let place = ends.intern(key)?;
            are_distinct &= matching.0[place as usize].replace(node).is_none();
        }
    }
    Ok(are_distinct)
}
