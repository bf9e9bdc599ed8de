//! One root's orbits.
//!
//! Method: count its tuples. A node's graphlets of order 5 have four other nodes, so they are counted
//! at each of its edges instead. That finds a copy once for each edge that the node has in it.
//! Cost: by the other nodes of a graphlet. One: the members. Two: their upper neighbours. Three: all
//! their neighbours, and the triangles among the members. Four: that of three, for each edge.

use super::members::{Links, Members};
use super::node_set::{Link, NodeSet};
use super::root::{MOST_OTHERS, Root};
use super::triangles::{Surroundings, TriangleCounter};
use super::tuples::Tuples;
use super::wedges::WedgeCounter;
use crate::error::Result;
use crate::exact::modular::OrbitRow;
use crate::exact::sums::pairs_of;
use crate::graph::Graph;
use crate::graphlets::{EDGES, MAX_ORDER, NODE_ORBITS, NODES, Orbits};
use crate::host::Lazy;
use crate::job::Job;

/// By the size of a tuple, the orderings of its nodes.
const ORDERINGS: [u128; MOST_OTHERS + 1] = [1, 1, 2, 6];
/// A member's entries in `Members`, `WedgeCounter` and `TriangleCounter`, which are 65 bytes, in vectors
/// that may be twice as long as they need.
const BYTES_PER_MEMBER: usize = 130;

/// One worker's scratch space. After a failure it is of no further use.
#[derive(Default)]
pub struct RowCounter {
    members: Members,
    wedges: WedgeCounter,
    triangles: TriangleCounter,
}

impl RowCounter {
    /// The most bytes that it grows to for this root.
    pub fn memory(surroundings: Surroundings, root: Root, order: usize) -> u64 {
        let graph = surroundings.graph;
        let highest_member =
            root.nodes().iter().filter_map(|&node| graph.neighbours(node).last()).max();
        let longest_list = highest_member.map_or(0, |&node| graph.degree(node));
        let by_edges = root.others(order) > MOST_OTHERS;
        let members = root.degrees(graph) + if by_edges { longest_list } else { 0 };
        let longest_list = if by_edges { graph.max_degree() } else { longest_list };
        // The candidates for links are as many as a list has at most.
        let mut bytes = (BYTES_PER_MEMBER + NodeSet::BYTES_PER_NODE) * members
            + 2 * size_of::<Link>() * longest_list;
        if root.others(order) >= MOST_OTHERS {
            let links = (pairs_of(members as u64) as usize).min(graph.edges());
            bytes += 2 * size_of::<Link>() * links + WedgeCounter::WINDOW_BYTES;
            if surroundings.arc_triangles.is_none() {
                bytes += (NodeSet::BYTES_PER_NODE + 2 * size_of::<u32>()) * longest_list;
            }
        }
        bytes as u64
    }

    /// The induced counts up to `order`, indexed as in `NODES` or `EDGES`.
    pub fn count(
        &mut self,
        job: &Job,
        surroundings: Surroundings,
        root: Root,
        order: usize,
    ) -> Result<OrbitRow<u128>> {
        let orbits = orbits_of(root);
        let mut row = [0; NODE_ORBITS];
        let by_edges = root.others(order) > MOST_OTHERS;
        match root {
            Root::Node(node) if by_edges => {
                for &neighbour in surroundings.graph.neighbours(node) {
                    let edge = Root::Pair([node, neighbour]);
                    self.add_tuples(job, surroundings, edge, order, orbits, &mut row)?;
                    job.check()?;
                }
            }
            _ => self.add_tuples(job, surroundings, root, order, orbits, &mut row)?,
        }
        let root_size = root.nodes().len() + usize::from(by_edges);
        for (orbit, count) in row.iter_mut().enumerate().take(orbits.of_order(order).end) {
            let edges = if by_edges { NODES.root_degree(orbit) as u128 } else { 1 };
            *count /= edges * ORDERINGS[orbits.order(orbit) - root_size];
        }
        Ok(row)
    }

    /// It is not inlined, for the stack's sake.
    #[inline(never)]
    fn add_tuples(
        &mut self,
        job: &Job,
        surroundings: Surroundings,
        root: Root,
        order: usize,
        orbits: &Orbits,
        row: &mut OrbitRow<u128>,
    ) -> Result<()> {
        let graph: &Graph = surroundings.graph;
        let others = root.others(order);
        let members = &mut self.members;
        members.gather(graph, root)?;
        let mut tuples = Tuples::new(members);
        if others > 1 {
            let links = if others == MOST_OTHERS { Links::Kept } else { Links::Counted };
            members.find_links(job, graph, links)?;
            tuples.count_edges(members);
        }
        if others == MOST_OTHERS {
            tuples.wedges = self.wedges.count(job, graph, root, members)?;
            tuples.triangles =
                self.triangles.count(job, surroundings, root, members, &tuples.edges)?;
        }
        for size in 0..=others {
            tuples.add_to_orbits(root, size, orbits, row);
        }
        Ok(())
    }
}

fn orbits_of(root: Root) -> &'static Orbits {
    match root {
        Root::Node(_) => &NODES,
        Root::Pair(_) => &EDGES,
    }
}

/// The counts of all copies, from those of the induced ones.
pub fn non_induced(root: Root, induced: &OrbitRow<u128>, order: usize) -> OrbitRow<u128> {
    fn copies_in_each(orbits: &Orbits) -> Vec<OrbitRow<u8>> {
        (0..orbits.of_order(MAX_ORDER).end).map(|orbit| orbits.copies_in(orbit)).collect()
    }
    static IN_NODE_ORBITS: Lazy<Vec<OrbitRow<u8>>> = Lazy::new(|| copies_in_each(&NODES));
    static IN_EDGE_ORBITS: Lazy<Vec<OrbitRow<u8>>> = Lazy::new(|| copies_in_each(&EDGES));

    let orbits = orbits_of(root);
    let copies_in = if let Root::Node(_) = root { &*IN_NODE_ORBITS } else { &*IN_EDGE_ORBITS };
    let mut row = [0; NODE_ORBITS];
    for denser in 0..orbits.of_order(order).end {
        // A copy spans its nodes, so it lies in an induced graphlet of its own order.
        for sparser in orbits.of_order(orbits.order(denser)) {
            row[sparser] += induced[denser] * u128::from(copies_in[denser][sparser]);
        }
    }
    row
}
