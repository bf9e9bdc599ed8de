//! A set of nodes, and the edges among them, in memory that follows the set and not the graph.
//!
//! Method: each edge is found at its lower end. That node's upper neighbours are looked up in a sparse
//! hash table, or the higher nodes of the set are searched for in its list, if those are far fewer.
//! Cost: for each node, the cheaper of the two.

use crate::error::Result;
use crate::graph::Graph;
use crate::job::Job;
use crate::memory;
use crate::simd::prefetch;

/// So few slots are in use that most nodes outside the set meet a free one at once.
const SLOTS_PER_NODE: usize = 8;
/// 2⁶⁴ over the golden ratio, which spreads consecutive ranks evenly.
const HASH_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;
/// A binary search takes about as long as scanning so many neighbours.
const STEPS_PER_SEARCH: usize = 32;
/// How many nodes ahead the end of a list is prefetched, and how many neighbours of it.
const NODES_AHEAD: usize = 4;
const PREFETCHED_NEIGHBOURS: [usize; 3] = [1, 17, 33];
/// The nodes between two checks for cancellation.
pub const NODES_PER_CHECK: usize = 64;

/// An edge from a node of the set to a higher one.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Link {
    /// The higher node's *label*: its place in the set.
    pub label: u32,
    /// Its place in the lower node's list.
    pub place: u32,
}

#[derive(Default)]
pub struct NodeSet {
    /// A power of two of them. Each is 0, or 1 more than a label.
    slots: Vec<u32>,
    found: Vec<Link>,
}

impl NodeSet {
    /// The most that a node takes: twice its slots and its link, and as much again while a vector grows.
    pub const BYTES_PER_NODE: usize = 4 * (SLOTS_PER_NODE * size_of::<u32>() + size_of::<Link>());

    /// Visits the label of each of the ascending `nodes`, in order, with its links.
    pub fn each_nodes_links(
        &mut self,
        job: &Job,
        graph: &Graph,
        nodes: &[u32],
        mut visit: impl FnMut(usize, &[Link]) -> Result<()>,
    ) -> Result<()> {
        let slots = (SLOTS_PER_NODE * nodes.len().max(1)).next_power_of_two();
        let table = LabelTable::new(memory::scratch(&mut self.slots, slots)?, nodes);
        nodes.iter().for_each(|&node| graph.prefetch(node));
        for (label, &node) in nodes.iter().enumerate() {
            if (label + 1).is_multiple_of(NODES_PER_CHECK) {
                job.check()?;
            }
            if let Some(&ahead) = nodes.get(label + NODES_AHEAD) {
                for back in PREFETCHED_NEIGHBOURS {
                    prefetch(graph.heads(), graph.arcs(ahead).end.saturating_sub(back));
                }
            }
            let list = graph.neighbours(node);
            let most_steps = STEPS_PER_SEARCH * (nodes.len() - 1 - label);
            let is_scan_long = most_steps < list.len() && list[list.len() - 1 - most_steps] > node;
            let room = memory::scratch(&mut self.found, list.len().min(most_steps) + 1)?;
            let count = if is_scan_long {
                search(list, nodes, label, room)
            } else {
                table.scan(list, node, room)
            };
            visit(label, &room[..count])?;
        }
        Ok(())
    }
}

/// Writes the links to the `nodes` after `label` that are in `list`, and counts them.
fn search(list: &[u32], nodes: &[u32], label: usize, room: &mut [Link]) -> usize {
    let mut count = 0;
    for (higher, node) in nodes.iter().enumerate().skip(label + 1) {
        if let Ok(place) = list.binary_search(node) {
            room[count] = Link { label: higher as u32, place: place as u32 };
            count += 1;
        }
    }
    count
}

/// A hash table with open addressing.
struct LabelTable<'a> {
    slots: &'a [u32],
    nodes: &'a [u32],
}

impl<'a> LabelTable<'a> {
    fn new(slots: &'a mut [u32], nodes: &'a [u32]) -> Self {
        slots.fill(0);
        for (mark, &node) in (1..).zip(nodes) {
            let mut slot = first_slot(node, slots.len());
            while slots[slot] != 0 {
                slot = (slot + 1) & (slots.len() - 1);
            }
            slots[slot] = mark;
        }
        LabelTable { slots, nodes }
    }

    /// Writes the links to the nodes of `list` above `lower`, and counts them.
    #[inline]
    fn scan(&self, list: &[u32], lower: u32, room: &mut [Link]) -> usize {
        // The CPU could not predict which slots are in use. So every neighbour is written, and the next
        // overwrites it unless its slot was.
        let mut candidates = 0;
        for (place, &node) in list.iter().enumerate().rev() {
            if node < lower {
                break;
            }
            room[candidates].place = place as u32;
            candidates += usize::from(self.slots[first_slot(node, self.slots.len())] != 0);
        }
        let mut count = 0;
        for candidate in 0..candidates {
            let place = room[candidate].place;
            if let Some(label) = self.label(list[place as usize]) {
                room[count] = Link { label, place };
                count += 1;
            }
        }
        count
    }

    #[inline(always)]
    fn label(&self, node: u32) -> Option<u32> {
        let mut slot = first_slot(node, self.slots.len());
        loop {
            let label = self.slots[slot].checked_sub(1)?;
            if self.nodes[label as usize] == node {
                return Some(label);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }
}

/// The top bits of the hash.
#[inline(always)]
fn first_slot(node: u32, slots: usize) -> usize {
    (u64::from(node).wrapping_mul(HASH_FACTOR) >> (u64::BITS - slots.trailing_zeros())) as usize
}
