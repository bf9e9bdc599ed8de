//! Finds the edges from a node into a set of *marked* nodes. Every listing of triangles rests on it.
//!
//! Method: scan the node's upper neighbours for marks. Or, for a node of the dense core, probe its row
//! for each marked node, if those are fewer.
//! Cost: the shorter of the two.

use std::ops::Range;

use super::limits::steps_to_find_links;
use super::oriented::Oriented;
use crate::error::Result;
use crate::memory;
use crate::simd::prefetch_list;

/// The cache lines that are prefetched of a list that will be scanned.
const LIST_LINES: usize = 3;

/// An edge to a marked node.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(C)]
pub struct Link {
    edge: u32,
    mark: u32,
}

impl Link {
    #[inline(always)]
    pub fn edge(self) -> usize {
        self.edge as usize
    }

    /// The place of that node among the marked ones.
    #[inline(always)]
    pub fn label(self) -> usize {
        self.mark as usize - 1
    }
}

pub struct Marks {
    /// By node: 0, or 1 more than its label.
    by_node: Vec<u32>,
    /// The marked nodes, in ascending order.
    nodes: Vec<u32>,
}

impl Marks {
    pub fn new(nodes: usize) -> Result<Marks> {
        Ok(Marks { by_node: memory::zeroed(nodes)?, nodes: Vec::new() })
    }

    /// Marks these nodes and no others. They must be in ascending order.
    #[inline(always)]
    pub fn set(&mut self, nodes: impl ExactSizeIterator<Item = u32>) -> Result<()> {
        for node in self.nodes.drain(..) {
            self.by_node[node as usize] = 0;
        }
        memory::reserve(&mut self.nodes, nodes.len())?;
        self.nodes.extend(nodes);
        for (mark, &node) in (1..).zip(&self.nodes) {
            self.by_node[node as usize] = mark;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn label(&self, node: u32) -> Option<usize> {
        (self.by_node[node as usize] as usize).checked_sub(1)
    }

    /// The room that a search needs.
    #[inline(always)]
    pub fn room_for_links(&self) -> usize {
        self.nodes.len() + 1
    }

    /// The links from the marked node with this label to higher ones, in ascending order.
    #[inline(always)]
    pub fn links_above<'a>(
        &self,
        oriented: &Oriented,
        label: usize,
        room: &'a mut [Link],
    ) -> &'a [Link] {
        let node = self.nodes[label];
        self.links(oriented, node, oriented.upper_edges(node), label + 1, room)
    }

    /// Starts loading what `links_above` will scan, if there is such a label.
    #[inline(always)]
    pub fn prefetch_above(&self, oriented: &Oriented, label: usize) {
        if let Some(&node) = self.nodes.get(label) {
            prefetch_list::<LIST_LINES, _>(&oriented.higher_ends, oriented.upper_edges(node));
        }
    }

    /// The links from `node` to the marked nodes from `first_label` on. All of those must be above it,
    /// and its `edges` must hold every such link and no other.
    #[inline(always)]
    pub fn links<'a>(
        &self,
        oriented: &Oriented,
        node: u32,
        edges: Range<usize>,
        first_label: usize,
        room: &'a mut [Link],
    ) -> &'a [Link] {
        // The CPU could not predict which edges are links. So every one is written, and the next
        // overwrites it unless it was a link. The passes fill other lists in the same way.
        let mut count = 0;
        let wanted = &self.nodes[first_label..];
        let is_probing_faster = steps_to_find_links(edges.len(), wanted.len()) < edges.len();
        if is_probing_faster && let Some(row) = oriented.core.row(node) {
            for (mark, &higher) in (first_label as u32 + 1..).zip(wanted) {
                let probe = row.probe(higher);
                room[count] = Link { edge: probe.edge, mark };
                count += usize::from(probe.is_joined);
            }
        } else if !wanted.is_empty() {
            let marks = &self.by_node[..];
            for (edge, &higher) in (edges.start as u32..).zip(&oriented.higher_ends[edges]) {
                let mark = marks[higher as usize];
                room[count] = Link { edge, mark };
                count += usize::from(mark != 0);
            }
        }
        &room[..count]
    }
}
