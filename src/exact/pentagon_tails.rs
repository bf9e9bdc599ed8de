//! Takes off the closed walks top–a–x–y–a–top, which `pentagons` has counted as pentagons.
//!
//! Such a walk goes round a triangle a, x, y, with a *tail* from a to a top that is above all three
//! corners. Its two directions together have added 1 to each of the triangle's edges and 2 to the
//! tail; or 2 to the node a, and 1 to each of the other three nodes.
//!
//! Method: one listing of the triangles corrects their own nodes or edges. A loop over each node's
//! upper edges then corrects the tails or the tops.
//! Cost: that of listing the triangles.

use super::cost::CountingPass;
use super::node_sums::{NodeAdder, NodeSums};
use super::oriented::{ARCS_PER_CHECK, Oriented};
use super::shared_sums::{SharedSums, SumsKey};
use super::triangles::TriangleLister;
use crate::error::Result;
use crate::job::{Job, Summable};
use crate::memory;
use crate::simd::vectorised;

/// Corrects `counts`, which are by edge or by node. `triangles` has the triangles on each edge.
pub fn subtract<const OF_EDGES: bool>(
    job: &Job,
    oriented: &Oriented,
    triangles: &[u32],
    counts: &mut [u64],
) -> Result<()> {
    let excess_by_node = NodeSums::new(oriented, !OF_EDGES)?;
    let excess_by_edge = SharedSums::by_edge(oriented, OF_EDGES)?;
    let tips_above = SharedSums::by_edge(oriented, true)?;
    let new_worker = || {
        Ok(TailWorker {
            lister: TriangleLister::new(oriented)?,
            excess_by_node: excess_by_node.adder()?,
            excess_by_edge: excess_by_edge.key(),
            tips_above: tips_above.key(),
            excess_around_low: Vec::new(),
            tips_around_low: Vec::new(),
        })
    };
    let workers = oriented.sweep(job, CountingPass::PentagonTails, new_worker, |worker, low| {
        vectorised(
            #[inline(always)]
            || worker.visit::<OF_EDGES>(oriented, low),
        )
    })?;
    let hot_sums = workers.into_iter().map(|worker| worker.excess_by_node.finish()).collect();
    let by_node = excess_by_node.into_table(job, hot_sums)?;
    let excess = if OF_EDGES { excess_by_edge.into_table() } else { by_node };
    for (count, excess) in counts.iter_mut().zip(excess) {
        count.add(excess.wrapping_neg());
    }
    let tips_above = tips_above.into_table();
    for nodes in oriented.graph.runs(ARCS_PER_CHECK) {
        job.check()?;
        for node in nodes {
            subtract_at_tails::<OF_EDGES>(counts, oriented, triangles, &tips_above, node);
        }
    }
    Ok(())
}

struct TailWorker<'a> {
    lister: TriangleLister,
    /// What the walks round triangles have given those triangles' own nodes, or their own edges.
    excess_by_node: NodeAdder<'a, u64>,
    excess_by_edge: SumsKey<'a, u64>,
    /// For each edge, the tips that are above both its ends.
    tips_above: SumsKey<'a, u32>,
    /// Those of one visit, by upper neighbour of its node. All are 0 between visits.
    excess_around_low: Vec<u64>,
    tips_around_low: Vec<u32>,
}

impl TailWorker<'_> {
    #[inline(always)]
    fn visit<const OF_EDGES: bool>(&mut self, oriented: &Oriented, low: u32) -> Result<()> {
        let upper = oriented.upper(low);
        let excess = memory::scratch(&mut self.excess_around_low, upper.len())?;
        let tips = memory::scratch(&mut self.tips_around_low, upper.len())?;
        let mut at_low = 0;
        let has_any = self.lister.each_middle(
            oriented,
            low,
            #[inline(always)]
            |middle, links| {
                tips[middle] = links.len() as u32;
                let last_edge_of_middle = oriented.upper_edges(upper[middle]).end - 1;
                let mut on_links = OF_EDGES.then(|| self.excess_by_edge.open(upper[middle]));
                let mut at_middle = 0;
                for link in links {
                    let high = link.label();
                    // A corner's upper edges ascend, so its tails come after its edge to the high one.
                    let low_tails = (upper.len() - 1 - high) as u64;
                    let middle_tails = (last_edge_of_middle - link.edge()) as u64;
                    let high_tails = oriented.upper_edges(upper[high]).len() as u64;
                    // An edge has gained 1 for any tail, and so has a corner.
                    let all_tails = low_tails + middle_tails + high_tails;
                    at_middle += all_tails;
                    excess[high] += all_tails;
                    if let Some(on_links) = &mut on_links {
                        *on_links.at(link.edge()) += all_tails;
                    } else {
                        // A corner has gained 1 more for a tail of its own.
                        at_low += all_tails + low_tails;
                        at_middle += middle_tails;
                        excess[high] += high_tails;
                    }
                }
                excess[middle] += at_middle;
            },
        )?;
        if !has_any {
            return Ok(());
        }
        self.tips_above.open(low).take_from(tips);
        if OF_EDGES {
            self.excess_by_edge.open(low).take_from(excess);
        } else {
            self.excess_by_node.add(low, at_low);
            for (&node, excess) in upper.iter().zip(excess) {
                self.excess_by_node.add(node, std::mem::take(excess));
            }
        }
        Ok(())
    }
}

/// Corrects each upper edge of `node` as a tail, or its higher end as a top. `tips_above` has, for
/// each edge, the tips that are above both its ends.
fn subtract_at_tails<const OF_EDGES: bool>(
    counts: &mut [u64],
    oriented: &Oriented,
    triangles: &[u32],
    tips_above: &[u32],
    node: u32,
) {
    // The triangles on an edge whose highest corner is the edge's higher end.
    let topped_by = |edge: usize| u64::from(triangles[edge] - tips_above[edge]);
    let mut twice_triangles = 0;
    for &edge in &oriented.edge_of[oriented.graph.arcs(node)] {
        twice_triangles += u64::from(triangles[edge as usize]);
    }
    let topped_by_neighbours: u64 = oriented.upper_edges(node).map(topped_by).sum();
    // The node's triangles that lie wholly below the tail's end. For the first tail, they are those
    // whose highest corner is the node itself.
    let mut below = twice_triangles / 2 - topped_by_neighbours;
    for tail in oriented.upper_edges(node) {
        if OF_EDGES {
            counts[tail].add((2 * below).wrapping_neg());
        } else {
            counts[oriented.higher_ends[tail] as usize].add(below.wrapping_neg());
        }
        below += topped_by(tail);
    }
}
