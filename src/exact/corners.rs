//! The node orbits of order 5 in which the node is the corner of a triangle, and the rest of the
//! graphlet is built on that triangle's edges or on both of its other corners.
//!
//! Method: list the triangles, and add to each corner what the counts on the edges give. For the
//! middle and the high corner, the opposite edge is at the low one. So its terms are worked out once,
//! for all the triangles of a visit.
//! Cost: that of listing the triangles.

use super::cost::CountingPass;
use super::edge_counts::EdgeCounts;
use super::node_sums::{NodeAdder, NodeSums};
use super::oriented::Oriented;
use super::sums::summable;
use super::triangles::TriangleLister;
use crate::error::Result;
use crate::job::{Job, Summable};
use crate::memory;
use crate::simd::{prefetch_all, vectorised};

summable! {
    /// A node's raw counts, each named after its orbit. None passes (2m)².
    pub struct CornerSums {
        pub bull_chin: u64,
        pub dart_tip: u64,
        pub kite_far_tip: u64,
        pub house_peak: u64,
        pub book_page: u64,
        pub gem_end: u64,
        pub gem_hub: u64,
        pub eared_clique_ear: u64,
    }
}

impl CornerSums {
    /// What a triangle gives a corner by the edge `opposite` it, whose ends have these `degrees`.
    #[inline(always)]
    fn across_from(opposite: &EdgeCounts, degrees: [u64; 2]) -> CornerSums {
        let triangles = u64::from(opposite.triangles);
        CornerSums {
            // A horn at each of the other two corners.
            bull_chin: degrees[0] * degrees[1],
            // A second triangle on the opposite edge, and a tail at either end of that edge.
            dart_tip: triangles * (degrees[0] + degrees[1]),
            // A second triangle on the opposite edge, with a tail at its tip.
            kite_far_tip: opposite.tip_degrees.into(),
            // A square on the opposite edge, which is then the ceiling.
            house_peak: opposite.squares.into(),
            // Two more triangles on the opposite edge, which is then the spine.
            book_page: triangles * triangles,
            // A diamond that has the opposite edge as a side. The end on its chord is the hub.
            gem_end: opposite.beside_both(),
            // This one rests on the corner's own edges.
            gem_hub: 0,
            // A 4-clique on the opposite edge, which is then the base.
            eared_clique_ear: opposite.cliques.into(),
        }
    }
}

/// The sums of each node.
pub fn count(job: &Job, oriented: &Oriented, by_edge: &[EdgeCounts]) -> Result<Vec<CornerSums>> {
    let sums = NodeSums::new(oriented, true)?;
    let new_worker = || {
        let lister = TriangleLister::new(oriented)?;
        Ok(CornerWorker { lister, sums: sums.adder()?, neighbours: Vec::new() })
    };
    let workers = oriented.sweep(job, CountingPass::Corners, new_worker, |worker, low| {
        vectorised(
            #[inline(always)]
            || worker.visit(oriented, by_edge, low),
        )
    })?;
    let hot_sums = workers.into_iter().map(|worker| worker.sums.finish()).collect();
    sums.into_table(job, hot_sums)
}

/// An upper neighbour of the low node.
#[derive(Clone, Copy)]
struct UpperNeighbour {
    /// What its edge to the low node gives the corner opposite.
    across: CornerSums,
    /// Its own sums in this visit.
    sums: CornerSums,
    degree: u64,
    /// The triangles on its edge to the low node.
    triangles: u64,
    /// The sum of the triangles on its links.
    on_links: u64,
}

struct CornerWorker<'a> {
    lister: TriangleLister,
    sums: NodeAdder<'a, CornerSums>,
    neighbours: Vec<UpperNeighbour>,
}

impl CornerWorker<'_> {
    #[inline(always)]
    fn visit(&mut self, oriented: &Oriented, by_edge: &[EdgeCounts], low: u32) -> Result<()> {
        let on_upper_edges = &by_edge[oriented.upper_edges(low)];
        if on_upper_edges.iter().all(|on_edge| on_edge.triangles == 0) {
            return Ok(());
        }
        self.describe_neighbours(oriented, on_upper_edges, low)?;
        let neighbours = &mut self.neighbours[..];
        let mut at_low = CornerSums::default();
        self.lister.each_middle(
            oriented,
            low,
            #[inline(always)]
            |place, links| {
                for link in links {
                    prefetch_all(by_edge, link.edge());
                }
                let mut middle = neighbours[place];
                for link in links {
                    let high = &mut neighbours[link.label()];
                    let on_link = &by_edge[link.edge()];
                    at_low.add(CornerSums {
                        // A further triangle on each of the two edges at the corner.
                        gem_hub: middle.triangles * high.triangles,
                        ..CornerSums::across_from(on_link, [middle.degree, high.degree])
                    });
                    middle.sums.add(high.across);
                    high.sums.add(middle.across);
                    middle.on_links += u64::from(on_link.triangles);
                    high.on_links += u64::from(on_link.triangles);
                }
                neighbours[place] = middle;
            },
        )?;
        self.sums.add(low, at_low);
        for (&node, neighbour) in oriented.upper(low).iter().zip(&*neighbours) {
            if neighbour.on_links > 0 {
                // A further triangle on its edge to the low node, and one on a link.
                let gem_hub = neighbour.triangles * neighbour.on_links;
                self.sums.add(node, CornerSums { gem_hub, ..neighbour.sums });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn describe_neighbours(
        &mut self,
        oriented: &Oriented,
        on_upper_edges: &[EdgeCounts],
        low: u32,
    ) -> Result<()> {
        let low_degree = oriented.graph.degree(low) as u64;
        self.neighbours.clear();
        memory::reserve(&mut self.neighbours, on_upper_edges.len())?;
        for (&node, on_edge) in oriented.upper(low).iter().zip(on_upper_edges) {
            let degree = oriented.graph.degree(node) as u64;
            self.neighbours.push(UpperNeighbour {
                across: CornerSums::across_from(on_edge, [low_degree, degree]),
                sums: CornerSums::default(),
                degree,
                triangles: on_edge.triangles.into(),
                on_links: 0,
            });
        }
        Ok(())
    }
}
