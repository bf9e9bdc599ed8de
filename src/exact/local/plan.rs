//! Chooses which passes over the whole graph pay for some roots. No count depends on it.
//!
//! Method: the work around a root follows from its members' degrees, and from the tips of one of its
//! edges. It is summed until it passes the price that `Cost` gives for the whole graph.
//! Cost: a small part of the cheaper of the two.
//!
//! The prices are nanoseconds of one core, fitted to the times of random edges of nine training graphs.

use super::root::{MOST_OTHERS, Root};
use crate::error::Result;
use crate::exact::arc_work::shared_nodes;
use crate::exact::census::MAX_EDGES;
use crate::exact::cost::{Cost, NANOSECONDS_PER_SECOND};
use crate::exact::scope::{Depth, Subject};
use crate::exact::table::CountOptions;
use crate::graph::Graph;
use crate::job::Job;

/// By the nodes beside the root, from one to three.
const PRICES: [Prices; MOST_OTHERS] = [
    Prices { root: 1500.0, member: 4.0, entry: 0.0, inner_path: 0.0 },
    Prices { root: 2900.0, member: 12.0, entry: 1.5, inner_path: 0.0 },
    Prices { root: 7400.0, member: 120.0, entry: 9.0, inner_path: 0.2 },
];
/// Finding the triangles on one arc of a member, against what the pass takes for an arc.
const FINDING_TIMES: f64 = 4.0;
/// What storing the triangles takes beside the pass, for each arc.
const STORING_PER_ARC: f64 = 15.0;
/// Both predictions can be off by a factor of two, and only a pass is spread over all threads. So it is
/// chosen even where it seems to cost this much more.
const WHOLE_GRAPH_MARGIN: f64 = 2.0;

struct Prices {
    root: f64,
    member: f64,
    /// For each entry of a member's list.
    entry: f64,
    /// For each path of two links upward.
    inner_path: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Passes {
    /// A `Census`, for all nodes and all pairs that are edges.
    pub census: bool,
    /// The triangles on each arc, for the other roots.
    pub triangles: bool,
}

/// The nanoseconds that some roots take.
#[derive(Default)]
struct LocalPrice {
    with_triangles: f64,
    /// The arcs whose triangles they need.
    arcs: f64,
}

/// The nanoseconds of the passes over one graph, at one order.
#[derive(Clone, Copy)]
pub struct PassPrices {
    order: usize,
    census: f64,
    storing_triangles: f64,
    /// Without that, for each arc that needs them.
    finding_triangles: f64,
}

impl PassPrices {
    pub fn of(graph: &Graph, options: CountOptions) -> Result<PassPrices> {
        let cost = Cost::of(graph)?;
        let arcs = graph.heads().len().max(1) as f64;
        let triangle_pass = cost.of_passes(Subject::Nodes, Depth::Three) as f64;
        // No pass takes a larger graph.
        let surcharge = if graph.edges() > MAX_EDGES { f64::INFINITY } else { 0.0 };
        Ok(PassPrices {
            order: options.order,
            census: cost.seconds(options.depth()) * NANOSECONDS_PER_SECOND + surcharge,
            storing_triangles: triangle_pass + STORING_PER_ARC * arcs + surcharge,
            finding_triangles: FINDING_TIMES * triangle_pass / arcs,
        })
    }

    /// Once the triangles have been stored.
    pub fn with_triangles(self) -> PassPrices {
        PassPrices { storing_triangles: 0.0, ..self }
    }

    pub fn choose(
        &self,
        job: &Job,
        graph: &Graph,
        roots: impl Iterator<Item = Root> + Clone,
    ) -> Result<Passes> {
        let is_in_census = |root: &Root| root.in_census(graph).is_some();
        let census = self.census_pays(job, graph, roots.clone().filter(is_in_census))?;
        let needs_triangles =
            |root: &Root| root.others(self.order) >= MOST_OTHERS && !(census && is_in_census(root));
        let storing_pays =
            |price: &LocalPrice| self.finding_triangles * price.arcs > self.storing_triangles;
        let triangles =
            self.sum_reaches(job, graph, roots.filter(needs_triangles), &storing_pays)?;
        Ok(Passes { census, triangles })
    }

    /// For roots that a census has.
    pub fn census_pays(
        &self,
        job: &Job,
        graph: &Graph,
        roots: impl Iterator<Item = Root>,
    ) -> Result<bool> {
        self.sum_reaches(job, graph, roots, &|price| {
            let triangles = (self.finding_triangles * price.arcs).min(self.storing_triangles);
            WHOLE_GRAPH_MARGIN * (price.with_triangles + triangles) > self.census
        })
    }

    /// Whether the price of the roots comes to meet the `condition`.
    fn sum_reaches(
        &self,
        job: &Job,
        graph: &Graph,
        roots: impl Iterator<Item = Root>,
        condition: &dyn Fn(&LocalPrice) -> bool,
    ) -> Result<bool> {
        let mut price = LocalPrice::default();
        for root in roots {
            job.check()?;
            if price.add_until(graph, root, self.order, condition) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl LocalPrice {
    /// Adds a root, or as much of it as makes the price meet the `condition`. Returns whether it does.
    fn add_until(
        &mut self,
        graph: &Graph,
        root: Root,
        order: usize,
        condition: &dyn Fn(&LocalPrice) -> bool,
    ) -> bool {
        let others = root.others(order);
        let ends = root.nodes().iter().map(|&node| EndWork::of(graph, node, others));
        match root {
            Root::Node(node) if others > MOST_OTHERS => {
                let at_node = EndWork::of(graph, node, MOST_OTHERS);
                graph.neighbours(node).iter().any(|&neighbour| {
                    self.add([at_node, EndWork::of(graph, neighbour, MOST_OTHERS)], MOST_OTHERS);
                    condition(self)
                })
            }
            _ => {
                self.add(ends, others);
                condition(self)
            }
        }
    }

    fn add(&mut self, ends: impl IntoIterator<Item = EndWork>, others: usize) {
        let prices = &PRICES[others - 1];
        self.with_triangles += prices.root;
        for end in ends {
            self.with_triangles += prices.member * end.members
                + prices.entry * end.entries
                + prices.inner_path * end.inner_paths;
            if others == MOST_OTHERS {
                self.arcs += end.entries;
            }
        }
    }
}

/// What one node of a root brings.
#[derive(Clone, Copy, Default)]
struct EndWork {
    members: f64,
    entries: f64,
    inner_paths: f64,
}

impl EndWork {
    fn of(graph: &Graph, node: u32, others: usize) -> EndWork {
        /// Of a member's links, half lead up, and a third of the pairs of those make a path upward.
        const LINK_PAIRS_PER_PATH: f64 = 6.0;
        let neighbours = graph.neighbours(node);
        let mut work = EndWork { members: neighbours.len() as f64, ..EndWork::default() };
        if others > 1 {
            work.entries =
                neighbours.iter().map(|&member| graph.degree(member)).sum::<usize>() as f64;
        }
        if let Some(&middling) =
            neighbours.get(neighbours.len() / 2).filter(|_| others == MOST_OTHERS)
        {
            let links = shared_nodes(neighbours, graph.neighbours(middling));
            work.inner_paths = work.members * links * links / LINK_PAIRS_PER_PATH;
        }
        work
    }
}
