//! Counts the triangles on each edge, by the kinds of their two other edges.
//!
//! Method: the listing of `exact::triangles`.
//! Cost: O(m √m) at worst, and 36 bytes an edge.

use super::typed::{TWO_KINDS, TypedGraph, two_kinds};
use crate::error::Result;
use crate::exact::cost::CountingPass;
use crate::exact::shared_sums::{SharedSums, SumsKey};
use crate::exact::triangles::TriangleLister;
use crate::graph::kind::{KINDS, reversed};
use crate::job::Job;
use crate::memory;

/// An edge's tips, by the kind of their edge from its near end, and then from its far end.
pub type Tips = [u32; TWO_KINDS];

pub struct EdgeTips {
    /// The lower end is the near one.
    pub by_edge: Vec<Tips>,
}

impl EdgeTips {
    pub fn count(job: &Job, graph: &TypedGraph) -> Result<EdgeTips> {
        let oriented = &graph.oriented;
        let tips = SharedSums::by_edge(oriented, true)?;
        let new_worker = || {
            Ok(TipWorker {
                lister: TriangleLister::new(oriented)?,
                tips: tips.key(),
                at_low: Vec::new(),
            })
        };
        oriented.sweep(job, CountingPass::Triangles, new_worker, |worker, low| {
            worker.visit(graph, low)
        })?;
        Ok(EdgeTips { by_edge: tips.into_table() })
    }

    /// With the arc's tail, which is `node`, as the near end.
    #[inline(always)]
    pub fn on_arc(&self, graph: &TypedGraph, node: u32, arc: usize) -> Tips {
        let tips = self.by_edge[graph.oriented.edge_of[arc] as usize];
        if graph.head(arc) > node as usize {
            return tips;
        }
        std::array::from_fn(|index| tips[two_kinds(index % KINDS, index / KINDS)])
    }
}

struct TipWorker<'a> {
    lister: TriangleLister,
    tips: SumsKey<'a, Tips>,
    /// The tips of one visit on each upper edge of its node. All are 0 between visits.
    at_low: Vec<Tips>,
}

impl TipWorker<'_> {
    fn visit(&mut self, graph: &TypedGraph, low: u32) -> Result<()> {
        let upper = graph.oriented.upper(low);
        let from_low = &graph.upward[graph.oriented.upper_edges(low)];
        let at_low = memory::scratch(&mut self.at_low, upper.len())?;
        let has_any = self.lister.each_middle(&graph.oriented, low, |middle, links| {
            let mut at_middle = self.tips.open(upper[middle]);
            let low_to_middle = usize::from(from_low[middle]);
            for link in links {
                let low_to_high = usize::from(from_low[link.label()]);
                let middle_to_high = usize::from(graph.upward[link.edge()]);
                at_low[middle][two_kinds(low_to_high, middle_to_high)] += 1;
                at_low[link.label()][two_kinds(low_to_middle, reversed(middle_to_high))] += 1;
                at_middle.at(link.edge())
                    [two_kinds(reversed(low_to_middle), reversed(low_to_high))] += 1;
            }
        })?;
        if has_any {
            self.tips.open(low).take_from(at_low);
        }
        Ok(())
    }
}
