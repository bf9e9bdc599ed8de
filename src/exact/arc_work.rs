//! The turns that the passes' inner loops take for one arc, which `cost` prices.
//!
//! Method: lengths of lists are looked up. What depends on a further node, such as the end of a wedge,
//! is measured at a random one and scaled up.
//! Cost: a few intersections of lists, each of at most `MOST_PROBES` binary searches.

use super::arc_sample::{SampledArc, above, below};
use super::limits::{LEAST_SHARED, steps_to_find_links, tops_served};
use super::sums::pairs_of;
use crate::graph::Graph;

/// Of a longer list, only so many evenly spaced nodes are looked for.
const MOST_PROBES: usize = 48;

#[derive(Clone, Copy, Debug, Default)]
pub struct ArcWork {
    /// The steps of `marks` to find the links from the neighbour, if that is an upper one.
    pub scans: f64,
    /// Those whose low and middle corner are the arc's ends.
    pub triangles: f64,
    /// The bits that `subset_sums` and `five_cliques` list for them.
    pub listed_apexes: f64,
    /// The wedges that end at their highest node, as in `squares`.
    pub square_wedges: f64,
    /// The wedges that start at their highest node, as in `pentagons`.
    pub pentagon_wedges: f64,
    /// The edges that lead on from the ends of those.
    pub pentagon_edges: f64,
    /// The wedges that `wedge_walk` does not skip.
    pub walked_wedges: f64,
    /// The wedges to a partner that `pairs` counts.
    pub partner_wedges: f64,
    /// The triples of `hub_triples` whose lowest hub is the neighbour.
    pub hub_triples: f64,
}

impl ArcWork {
    pub fn of(graph: &Graph, first_hub: u32, arc: SampledArc) -> ArcWork {
        let mut work = ArcWork::default();
        let onward_edges = above(graph.upper(arc.neighbour), arc.node).len();
        work.square_wedges = onward_edges as f64;
        if arc.neighbour > arc.node {
            work.scans = steps_to_find_links(onward_edges, arc.higher_neighbours) as f64;
            work.add_triangles(graph, arc);
        } else {
            work.add_pentagons(graph, arc);
        }
        if graph.degree(arc.node) >= LEAST_SHARED {
            work.add_pairs(graph, first_hub, arc);
        }
        work
    }

    fn add_triangles(&mut self, graph: &Graph, arc: SampledArc) {
        let tips = Common::of(graph.neighbours(arc.node), graph.neighbours(arc.neighbour));
        let highs = above(&tips.sample, arc.neighbour);
        let Some(high) = arc.choose(highs) else { return };
        self.triangles = highs.len() as f64 * tips.scale;
        let apexes = Common::of(&tips.sample, graph.neighbours(high)).sample.len();
        // Near a clique, the tips that are no apexes are listed instead.
        let other_tips = tips.sample.len() - 1 - apexes;
        self.listed_apexes = self.triangles * apexes.min(other_tips) as f64 * tips.scale;
    }

    fn add_pentagons(&mut self, graph: &Graph, arc: SampledArc) {
        let top = arc.node;
        let ends = below(graph.neighbours(arc.neighbour), top);
        let Some(end) = arc.choose(ends) else { return };
        self.pentagon_wedges = ends.len() as f64;
        // An end's edges are read once, however many wedges reach it.
        let middles = Common::of(below(graph.neighbours(top), top), graph.neighbours(end));
        let edges = below(graph.upper(end), top).len() as f64 / middles.count().max(1.0);
        self.pentagon_edges = self.pentagon_wedges * edges / tops_served(graph, end);
    }

    fn add_pairs(&mut self, graph: &Graph, first_hub: u32, arc: SampledArc) {
        let ends = above(graph.neighbours(arc.neighbour), arc.node);
        let is_upper = arc.neighbour > arc.node;
        let is_hub = is_upper && arc.neighbour >= first_hub;
        let is_skipped = is_hub || (is_upper && arc.higher_neighbours < LEAST_SHARED - 1);
        let walked = if is_skipped { graph.upper(arc.neighbour) } else { ends };
        self.walked_wedges = walked.len() as f64;
        if is_hub {
            self.hub_triples = pairs_of(arc.higher_neighbours as u64) as f64;
        }
        let Some(end) = arc.choose(ends) else { return };
        let shared = Common::of(graph.neighbours(arc.node), graph.neighbours(end));
        let is_left_to_hubs =
            shared.sample.iter().all(|&middle| middle >= first_hub && middle > end);
        if shared.count() >= LEAST_SHARED as f64 && !is_left_to_hubs {
            self.partner_wedges = ends.len() as f64;
        }
    }
}

/// About how many nodes two ascending lists share.
pub fn shared_nodes(list: &[u32], other_list: &[u32]) -> f64 {
    Common::of(list, other_list).count()
}

/// The nodes that two ascending lists share.
struct Common {
    /// Some of them, in ascending order.
    sample: Vec<u32>,
    /// How many each of those stands for.
    scale: f64,
}

impl Common {
    fn of(list: &[u32], other_list: &[u32]) -> Common {
        let [shorter, longer] =
            if list.len() <= other_list.len() { [list, other_list] } else { [other_list, list] };
        let step = shorter.len().div_ceil(MOST_PROBES).max(1);
        let probes = shorter.iter().copied().skip(step / 2).step_by(step);
        let sample = probes.filter(|node| longer.binary_search(node).is_ok()).collect();
        Common { sample, scale: step as f64 }
    }

    fn count(&self) -> f64 {
        self.sample.len() as f64 * self.scale
    }
}
