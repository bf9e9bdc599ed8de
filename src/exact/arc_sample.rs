//! A small random sample of a graph's arcs, from which sums over all arcs are estimated.
//!
//! Method: the arcs are cut into equal *strata*, in the order of their nodes' ranks, and each stratum
//! gives one arc. The seed is fixed, so the sample depends on the graph alone.
//! Cost: a binary search for each stratum, whatever the size of the graph.

use crate::graph::Graph;
use crate::hash::mix;

/// Keeps small numbers away from zero, which `mix` leaves as it is.
const SEED: u64 = 0x5851_f42d_4c95_7f2d;

#[derive(Clone, Copy)]
pub struct ArcSample<'a> {
    graph: &'a Graph,
    strata: usize,
}

#[derive(Clone, Copy)]
pub struct SampledArc {
    pub node: u32,
    pub neighbour: u32,
    /// The node's neighbours that are above this one.
    pub higher_neighbours: usize,
    random_bits: u64,
}

impl<'a> ArcSample<'a> {
    /// It has `size` arcs, or all if they are fewer.
    pub fn new(graph: &'a Graph, size: usize) -> Self {
        ArcSample { graph, strata: size.min(graph.heads().len()) }
    }

    /// How many arcs each sampled one stands for.
    pub fn arcs_per_stratum(self) -> f64 {
        self.graph.heads().len() as f64 / self.strata.max(1) as f64
    }

    /// In ascending order.
    pub fn arcs(self) -> impl ExactSizeIterator<Item = SampledArc> {
        (0..self.strata).map(move |stratum| self.arc_of(stratum))
    }

    fn arc_of(self, stratum: usize) -> SampledArc {
        let graph = self.graph;
        let start_of = |stratum: usize| stratum * graph.heads().len() / self.strata;
        let width = start_of(stratum + 1) - start_of(stratum);
        let random_bits = mix(SEED ^ stratum as u64);
        let arc = start_of(stratum) + (random_bits % width as u64) as usize;
        let node = graph.offsets().partition_point(|&start| start <= arc as u64) as u32 - 1;
        SampledArc {
            node,
            neighbour: graph.heads()[arc],
            higher_neighbours: graph.arcs(node).end - 1 - arc,
            random_bits: mix(random_bits),
        }
    }
}

impl SampledArc {
    /// A random one of `nodes`.
    pub fn choose(self, nodes: &[u32]) -> Option<u32> {
        let place = self.random_bits.checked_rem(nodes.len() as u64)?;
        Some(nodes[place as usize])
    }
}

/// The part of an ascending list that is above `node`.
pub fn above(list: &[u32], node: u32) -> &[u32] {
    &list[list.partition_point(|&other| other <= node)..]
}

/// The part of an ascending list that is below `node`.
pub fn below(list: &[u32], node: u32) -> &[u32] {
    &list[..list.partition_point(|&other| other < node)]
}
