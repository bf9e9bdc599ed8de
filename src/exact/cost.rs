//! Predicts the time of each pass, for plans and for progress. No exact count depends on it.
//!
//! Method: `arc_work` finds what the inner loops do for each arc of a small sample, and each turn of
//! a loop has a price. No clock is read, so a plan is the same on every machine.
//! Cost: a few milliseconds at most, whatever the size of the graph.
//!
//! The prices are nanoseconds of one core with AVX2. They were fitted to the passes' times on the
//! training graphs and on generated ones. Changing one changes which plan some estimates choose.

use std::ops::Range;

use super::arc_sample::ArcSample;
use super::arc_work::ArcWork;
use super::hub_choice::first_hub;
use super::scope::{Depth, Subject};
use crate::error::Result;
use crate::graph::Graph;
use crate::memory;

/// With more, the prices' own error would still outweigh the sample's.
const MOST_SAMPLED_ARCS: usize = 2048;
/// On a small graph, a sample of one arc in so many takes a small part of the count's time.
const ARCS_PER_SAMPLED_ARC: usize = 256;
const LEAST_SAMPLED_ARCS: usize = 64;
pub(super) const NANOSECONDS_PER_SECOND: f64 = 1e9;

#[derive(Clone, Copy, Debug)]
pub(super) enum CountingPass {
    Triangles,
    Squares,
    FourCliques,
    SquareSums,
    Cliques,
    Corners,
    Pentagons,
    PentagonTails,
    Pairs,
}

const PASSES: [CountingPass; 9] = {
    use CountingPass::*;
    [Triangles, Squares, FourCliques, SquareSums, Cliques, Corners, Pentagons, PentagonTails, Pairs]
};

impl CountingPass {
    /// Those that `passes` runs.
    fn all_for(subject: Subject, depth: Depth) -> &'static [CountingPass] {
        use CountingPass::*;
        match (depth, subject) {
            (Depth::Three, _) => &[Triangles],
            (Depth::Four, _) => &[Triangles, Squares, FourCliques],
            (Depth::MostOfFive, _) => &[Triangles, SquareSums, Cliques, Corners],
            (Depth::Five, Subject::Edges) => {
                &[Triangles, SquareSums, Cliques, Pentagons, PentagonTails, Pairs]
            }
            (Depth::Five, Subject::Nodes) => {
                &[Triangles, SquareSums, Cliques, Corners, Pentagons, PentagonTails, Pairs]
            }
        }
    }

    /// What the pass takes for one arc of the node orbits: a price for the arc itself, and one for
    /// each turn of a loop.
    fn nanoseconds(self, work: &ArcWork) -> f64 {
        let ArcWork { scans, triangles, .. } = *work;
        match self {
            CountingPass::Triangles => 9.0 + 2.2 * scans + 1.5 * triangles,
            CountingPass::Squares => 40.0 + 2.8 * work.square_wedges,
            CountingPass::FourCliques => 4.0 + scans + 21.0 * triangles,
            CountingPass::SquareSums => 57.0 + 6.0 * work.square_wedges,
            CountingPass::Cliques => {
                7.0 + 5.0 * scans + 41.0 * triangles + 9.0 * work.listed_apexes
            }
            CountingPass::Corners => 6.0 + 3.7 * scans + 7.6 * triangles,
            CountingPass::Pentagons => {
                24.0 + 2.5 * work.pentagon_wedges + 11.0 * work.pentagon_edges
            }
            CountingPass::PentagonTails => 12.0 + 2.3 * scans + 3.4 * triangles,
            CountingPass::Pairs => {
                let wedges = 1.5 * work.walked_wedges + 3.3 * work.partner_wedges;
                80.0 + 10.0 * scans + wedges + 10.0 * work.hub_triples
            }
        }
    }
}

/// What a count takes outside its passes: numbering the edges, the formulas, and solving the rows.
struct RowPrices {
    per_node: f64,
    per_arc: f64,
}

impl RowPrices {
    fn of(depth: Depth) -> RowPrices {
        match depth {
            Depth::Three => RowPrices { per_node: 300.0, per_arc: 25.0 },
            Depth::Four => RowPrices { per_node: 430.0, per_arc: 32.0 },
            Depth::MostOfFive | Depth::Five => RowPrices { per_node: 1100.0, per_arc: 70.0 },
        }
    }
}

pub struct Cost<'a> {
    graph: &'a Graph,
    arcs_per_stratum: f64,
    /// By stratum of the sample, with one more at the end, and then by pass: the nanoseconds of all
    /// arcs before it.
    before: Vec<[f64; PASSES.len()]>,
}

impl<'a> Cost<'a> {
    pub fn of(graph: &'a Graph) -> Result<Self> {
        let size = graph.heads().len() / ARCS_PER_SAMPLED_ARC;
        let sample = ArcSample::new(graph, size.clamp(LEAST_SAMPLED_ARCS, MOST_SAMPLED_ARCS));
        let arcs_per_stratum = sample.arcs_per_stratum();
        let first_hub = first_hub(graph);
        let mut before = memory::with_capacity(sample.arcs().len() + 1)?;
        let mut so_far = [0.0; PASSES.len()];
        before.push(so_far);
        for arc in sample.arcs() {
            let work = ArcWork::of(graph, first_hub, arc);
            for pass in PASSES {
                so_far[pass as usize] += arcs_per_stratum * pass.nanoseconds(&work);
            }
            before.push(so_far);
        }
        Ok(Cost { graph, arcs_per_stratum, before })
    }

    /// The time that one core takes for every node's orbits to this depth.
    pub fn seconds(&self, depth: Depth) -> f64 {
        let RowPrices { per_node, per_arc } = RowPrices::of(depth);
        let rows = per_node * self.graph.nodes() as f64 + per_arc * self.graph.heads().len() as f64;
        (rows + self.of_passes(Subject::Nodes, depth) as f64) / NANOSECONDS_PER_SECOND
    }

    /// The sum of `of_nodes` over all nodes and the passes that run.
    pub(super) fn of_passes(&self, subject: Subject, depth: Depth) -> usize {
        let passes = CountingPass::all_for(subject, depth).iter();
        let all_nodes = 0..self.graph.nodes() as u32;
        passes.map(|&pass| self.of_nodes(pass, all_nodes.clone())).fold(0, usize::saturating_add)
    }

    /// The nanoseconds that a pass spends on these nodes.
    pub(super) fn of_nodes(&self, pass: CountingPass, nodes: Range<u32>) -> usize {
        self.before_node(pass, nodes.end).saturating_sub(self.before_node(pass, nodes.start))
    }

    /// A stratum's time is taken to be spread evenly over its arcs.
    fn before_node(&self, pass: CountingPass, node: u32) -> usize {
        let strata = self.graph.offsets()[node as usize] as f64 / self.arcs_per_stratum.max(1.0);
        let before = |stratum: f64| {
            self.before[(stratum as usize).min(self.before.len() - 1)][pass as usize]
        };
        let within = before(strata + 1.0) - before(strata);
        (before(strata) + strata.fract() * within) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::generate;
    use crate::testing::graph_of;

    fn seconds_of(nodes: usize, edges: Vec<[u32; 2]>) -> f64 {
        Cost::of(&graph_of(nodes, edges)).unwrap().seconds(Depth::Five)
    }

    #[test]
    fn a_clique_costs_as_its_triangles_and_shared_hubs_as_their_edges() {
        let clique = |nodes: u32| seconds_of(nodes as usize, generate::uniform(nodes, 1.0, 1));
        let growth = clique(600) / clique(300);
        assert!((6.0..10.0).contains(&growth), "{growth}");

        let shared_hubs = |pages: u32| {
            let edges = (0..8).flat_map(|hub| (0..pages).map(move |page| [hub, 8 + page]));
            seconds_of(8 + pages as usize, edges.collect())
        };
        let growth = shared_hubs(30_000) / shared_hubs(3000);
        assert!((7.0..14.0).contains(&growth), "{growth}");
    }

    #[test]
    fn the_progress_of_all_tasks_adds_up_to_the_total() {
        let graph = graph_of(1 << 10, generate::rmat(10, 20_000, 1));
        let cost = Cost::of(&graph).unwrap();
        let passes = CountingPass::all_for(Subject::Nodes, Depth::Five).iter();
        let of_pass = |&pass| graph.runs(500).map(|run| cost.of_nodes(pass, run)).sum::<usize>();
        assert_eq!(passes.map(of_pass).sum::<usize>(), cost.of_passes(Subject::Nodes, Depth::Five));
    }

    #[test]
    fn a_graph_without_edges_has_no_passes_to_pay_for() {
        for nodes in [0, 5] {
            let graph = graph_of(nodes, Vec::new());
            assert_eq!(Cost::of(&graph).unwrap().of_passes(Subject::Nodes, Depth::Five), 0);
        }
    }
}
