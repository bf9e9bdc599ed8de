//! The walks along edges x–y among the nodes of highest rank, for several tops of `pentagons` at once.
//!
//! Method: the wedges of a hub end at most of those nodes, so each hub would read the same lists. Here
//! each top of a batch has a *lane*, and one vector instruction extends the walks of all.
//! Cost: a step for each of those edges and each batch, and one for each wedge that ends there.

use bytemuck::Zeroable;

use super::limits::{LANES, MOST_BATCHED_NODES};
use super::oriented::Oriented;
use crate::error::Result;
use crate::job::Summable;
use crate::memory;
use crate::simd::vectorised;

/// By lane: the walks from its top to one node.
#[derive(Clone, Copy, Zeroable)]
struct Walks {
    two_steps: [u32; LANES],
    three_steps: [u32; LANES],
}

pub struct BatchedTop {
    pub node: u32,
    /// Twice its pentagons, but for the walks that the batch closes.
    pub closed_so_far: u64,
}

pub struct TopBatch {
    /// The batch takes the edges from this node and higher ones.
    pub first_node: u32,
    tops: Vec<BatchedTop>,
    /// From `first_node` on. All are 0 in an empty batch.
    walks: Vec<Walks>,
}

impl TopBatch {
    pub fn new(nodes: usize) -> TopBatch {
        let first_node = nodes.saturating_sub(MOST_BATCHED_NODES) as u32;
        TopBatch { first_node, tops: Vec::new(), walks: Vec::new() }
    }

    /// Makes room for the next top, which must be above `first_node`.
    pub fn start_top(&mut self, top: u32) -> Result<()> {
        memory::scratch(&mut self.walks, (top - self.first_node) as usize).map(drop)
    }

    /// Takes over the walks from that top to one end. `three_steps` lacks those whose last edge is among
    /// the batch's nodes, and may have wrapped.
    #[inline(always)]
    pub fn set_walks(&mut self, end: u32, two_steps: u32, three_steps: u32) {
        let lane = self.tops.len();
        let walks = &mut self.walks[(end - self.first_node) as usize];
        walks.two_steps[lane] = two_steps;
        walks.three_steps[lane] = three_steps;
    }

    /// The top's closed walks are added to `by_node` now or later, and at the latest by `finish`.
    pub fn end_top(&mut self, oriented: &Oriented, top: BatchedTop, by_node: &mut [u64]) {
        self.tops.push(top);
        if self.tops.len() == LANES {
            self.finish(oriented, by_node);
        }
    }

    /// Empties the batch.
    pub fn finish(&mut self, oriented: &Oriented, by_node: &mut [u64]) {
        let Some(highest_top) = self.tops.iter().map(|top| top.node).max() else { return };
        let first_node = self.first_node;
        let walks = &mut self.walks[..(highest_top - first_node) as usize];
        vectorised(
            #[inline(always)]
            || extend_walks(oriented, first_node, walks),
        );
        for (lane, top) in self.tops.drain(..).enumerate() {
            let mut twice_at_top = top.closed_so_far;
            for arc in oriented.lower_arcs(top.node) {
                let from_highest = oriented.graph.heads()[oriented.onward_below(arc)].iter().rev();
                let mut closings = 0;
                for end in from_highest.map_while(|end| end.checked_sub(first_node)) {
                    closings += u64::from(walks[end as usize].three_steps[lane]);
                }
                by_node[oriented.graph.heads()[arc] as usize].add(closings);
                twice_at_top.add(closings);
            }
            by_node[top.node as usize].add(twice_at_top / 2);
        }
        for (count, walks) in by_node[first_node as usize..].iter_mut().zip(walks) {
            // Each walk of three steps closes each wedge into the same end.
            for (two_steps, three_steps) in walks.two_steps.into_iter().zip(walks.three_steps) {
                count.add(u64::from(two_steps) * u64::from(three_steps));
            }
            *walks = Walks::zeroed();
        }
    }
}

/// Extends the wedges along each edge x–y, in both directions.
#[inline(always)]
fn extend_walks(oriented: &Oriented, first_node: u32, walks: &mut [Walks]) {
    for x in 0..walks.len() {
        let into_x = walks[x].two_steps;
        if into_x == [0; LANES] {
            continue;
        }
        let mut into_neighbours = [0; LANES];
        for &y in oriented.upper(first_node + x as u32) {
            let Some(at_y) = walks.get_mut((y - first_node) as usize) else { break };
            into_neighbours.add(at_y.two_steps);
            at_y.three_steps.add(into_x);
        }
        walks[x].three_steps.add(into_neighbours);
    }
}
