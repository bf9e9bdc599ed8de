//! What a node's estimated counts must agree with, and making them agree.
//!
//! Method: graphlets that are ruled out get zero. Each sampled order is scaled to the node's number
//! of trees. The exact orders are overwritten. With order 4 exact, order 5 is then projected.
//! Cost: constant for each node, besides reading its row of the census.

use crate::estimate::certainty::{MissingOrbits, to_float};
use crate::estimate::trees::projection::{FIRST_FIVE, FIVES, FiveConstraints, project};
use crate::estimate::trees::state::{NodeFindings, ORDERS_WITH_REPEATS};
use crate::exact::Census;
use crate::graph::Graph;
use crate::graphlets::{self, GRAPHLETS, MAX_ORDER, NODES, SPANNING_TREES, sum_orbits};
use crate::sample::{PerOrder, order_index};

/// No possible graphlet has a smaller share: one that is there must never get zero.
const MIN_SHARE: f64 = 1e-12;

/// The facts about a block of nodes. A worker reuses one from block to block.
#[derive(Default)]
pub struct Facts {
    nodes: Vec<NodeFacts>,
    /// For each node if order 4 is exact, and else empty.
    constraints: Vec<FiveConstraints>,
    /// Whether a state that was read is still all zeros. Callers who make the states in parts may
    /// have missed one.
    pub(super) read_unwritten_state: bool,
}

struct NodeFacts {
    /// The counts below order 5. Only those of the exact orders are read.
    exact: [f64; FIRST_FIVE],
    possible: [bool; GRAPHLETS],
    /// The rooted trees that meet no node twice, and so lie in a graphlet.
    proper_trees: PerOrder<f64>,
}

impl Facts {
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.constraints.clear();
        self.read_unwritten_state = false;
    }

    /// Appends the facts about one node. Returns its non-induced counts of order 5, which mean
    /// something only if order 4 is exact.
    #[inline(always)]
    pub(super) fn add_node(
        &mut self,
        graph: &Graph,
        census: Option<&Census>,
        node: u32,
        findings: &NodeFindings,
    ) -> [f64; FIVES] {
        // Induced in the exact orders, and non-induced above them.
        let mut counts = [0.0; GRAPHLETS];
        let missing = match census {
            None => MissingOrbits::new(&findings.trees, &[]),
            Some(census) => {
                let orbits = census.row([node; 2], census.order());
                counts = sum_orbits(&orbits).map(to_float);
                MissingOrbits::new(&findings.trees, &orbits[..NODES.of_order(census.order()).end])
            }
        };
        let mut possible = missing.possible_graphlets(graph.reach(node));
        let non_induced = std::array::from_fn(|five| counts[FIRST_FIVE + five]);
        if census.is_some_and(|census| census.order() == 4) {
            let constraints = FiveConstraints::new(non_induced);
            constraints.rule_out(&mut possible[FIRST_FIVE..]);
            self.constraints.push(constraints);
        }
        self.nodes.push(NodeFacts {
            exact: std::array::from_fn(|column| counts[column]),
            possible,
            proper_trees: proper_trees(findings),
        });
        non_induced
    }

    /// Turns a row of shares for each node, at any scale, into counts that agree with the facts.
    pub(super) fn impose(&self, exact_up_to: usize, rows: &mut [[f64; GRAPHLETS]]) {
        let spanning_trees = &*SPANNING_TREES;
        let exact_columns = ..graphlets::columns(exact_up_to).end;
        for (row, facts) in rows.iter_mut().zip(&self.nodes) {
            for (share, is_possible) in row.iter_mut().zip(facts.possible) {
                *share = if is_possible { share.max(MIN_SHARE) } else { 0.0 };
            }
            for order in exact_up_to + 1..=MAX_ORDER {
                // Each proper tree spans one graphlet, so Σ count × spanning trees = proper trees.
                let columns = graphlets::columns(order);
                let trees_of = |column: usize| row[column] * spanning_trees[column];
                let trees: f64 = columns.clone().map(trees_of).sum();
                let scale = facts.proper_trees[order_index(order)] / trees.max(MIN_SHARE);
                for share in &mut row[columns] {
                    *share *= scale;
                }
            }
            row[exact_columns].copy_from_slice(&facts.exact[exact_columns]);
        }
        project(&self.constraints, rows);
    }
}

/// The node's trees, less the share that the draws found to meet a node twice.
#[inline(always)]
fn proper_trees(findings: &NodeFindings) -> PerOrder<f64> {
    let mut trees = findings.trees.by_order();
    for (order, repeat_share) in ORDERS_WITH_REPEATS.into_iter().zip(findings.repeat_shares) {
        trees[order_index(order)] *= f64::from(1.0 - repeat_share);
    }
    // Even if every draw was a repeat, a node that is in a graphlet has a tree.
    trees.map(|trees| trees.max(1.0))
}
