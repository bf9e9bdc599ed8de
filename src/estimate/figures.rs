//! The few figures about a graph that a plan is chosen from, and what exact counting may cost.

use crate::error::Result;
use crate::exact::{Cost, Depth};
use crate::graph::Graph;

/// Beyond this many edges, the tables of the exact passes would take most of a small machine.
pub const MOST_EDGES_EXACT: usize = 1 << 26;

/// How many seconds of one core, as `Cost` predicts them, exact counting may take.
#[derive(Clone, Copy)]
struct Allowance {
    /// What any graph may take.
    fixed: f64,
    /// What each edge adds, so that a plan's cost is at most linear in the edges.
    per_edge: f64,
}

/// The examples of training may take longer than a plan would, to show the network larger graphs.
#[cfg(feature = "train")]
const LOW_ORDERS_IN_TRAINING: Allowance = Allowance { fixed: 10.0, per_edge: 2.5e-6 };
/// The published measures of similarity are defined on exact orbits, so they may take about a minute.
const ANALYSIS: Allowance = Allowance { fixed: 50.0, per_edge: 2.5e-6 };

impl Allowance {
    fn covers(self, seconds: f64, edges: usize) -> bool {
        edges <= MOST_EDGES_EXACT && seconds <= self.fixed + self.per_edge * edges as f64
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Figures {
    pub nodes: usize,
    pub edges: usize,
    /// The nodes that have an edge. Only they are sampled.
    pub linked_nodes: usize,
    /// Of those.
    pub median_degree: usize,
    /// `None` until `with_exact_seconds`: finding them takes a few milliseconds.
    pub exact_seconds: Option<ExactSeconds>,
}

/// What `Cost` predicts for counting to each depth.
#[derive(Clone, Copy, Debug)]
pub struct ExactSeconds {
    pub three: f64,
    pub most_of_five: f64,
    pub five: f64,
}

impl Figures {
    pub fn of(graph: &Graph) -> Figures {
        Figures {
            nodes: graph.nodes(),
            edges: graph.edges(),
            linked_nodes: graph.nodes() - graph.isolated(),
            median_degree: graph.median_degree(),
            exact_seconds: None,
        }
    }

    pub fn with_exact_seconds(graph: &Graph) -> Result<Figures> {
        let cost = Cost::of(graph)?;
        let seconds = ExactSeconds {
            three: cost.seconds(Depth::Three),
            most_of_five: cost.seconds(Depth::MostOfFive),
            five: cost.seconds(Depth::Five),
        };
        Ok(Figures { exact_seconds: Some(seconds), ..Figures::of(graph) })
    }
}

/// Whether training counts to `depth`, which is below five.
#[cfg(feature = "train")]
pub fn affords_low_orders(graph: &Graph, cost: &Cost, depth: Depth) -> bool {
    LOW_ORDERS_IN_TRAINING.covers(cost.seconds(depth), graph.edges())
}

/// Whether `similar` and the report count to `depth` unless they are told otherwise.
pub fn affords_analysis(graph: &Graph, depth: Depth) -> Result<bool> {
    if graph.edges() > MOST_EDGES_EXACT {
        return Ok(false);
    }
    Ok(ANALYSIS.covers(Cost::of(graph)?.seconds(depth), graph.edges()))
}
