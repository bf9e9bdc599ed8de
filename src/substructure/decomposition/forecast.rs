//! What a program will take on a graph: each loop's work, as probes find it, at fixed prices.

use super::identities::Identities;
use super::program::{Loop, Program};
use super::sum::Candidates;
use crate::graph::Graph;
use crate::substructure::probe::Probe;
use crate::substructure::shape::has_one_member;

/// Nanoseconds of one core, scaled to the times of order 6 on the sparser training graphs.
const START_PRICE: f64 = 20.0;
const LOOK_PRICE: f64 = 1.5;
const TERM_PRICE: f64 = 20.0;
/// For each candidate: a term's addition or one of its varying factors, and finding an arc.
const CELL_PRICE: f64 = 1.8;
const ARC_PRICE: f64 = 10.0;
/// For each row: reading a count, and a term of the identities, most of which are skipped.
const READ_PRICE: f64 = 20.0;
const IDENTITY_PRICE: f64 = 0.2;
const NANOSECONDS_PER_SECOND: f64 = 1e9;

/// On one core.
pub fn seconds(program: &Program, graph: &Graph) -> f64 {
    let first_node = graph.first_of_degree(program.least_degree);
    let of_node = |probe: &mut Probe| match probe.placed[0] >= first_node {
        true => program.passes.iter().map(|pass| of_turn(probe, pass, 0, first_node)).sum(),
        false => 0.0,
    };
    Probe::over_all_nodes(graph, of_node) / NANOSECONDS_PER_SECOND
}

/// To read so many counts of one row, and to solve the `identities`.
pub fn seconds_per_row(counts: usize, identities: &Identities) -> f64 {
    (READ_PRICE * counts as f64 + IDENTITY_PRICE * identities.terms() as f64)
        / NANOSECONDS_PER_SECOND
}

/// The nanoseconds of one turn of `this`, with the node that the probe has at its depth.
fn of_turn(probe: &mut Probe, this: &Loop, depth: usize, first_node: u32) -> f64 {
    let cells: usize = this.terms.iter().map(|term| 1 + term.varying.len()).sum();
    let marked = if this.marks_neighbours { probe.graph.degree(probe.placed[depth]) } else { 0 };
    let mut cost =
        CELL_PRICE * cells as f64 + ARC_PRICE * this.arcs.len() as f64 + LOOK_PRICE * marked as f64;
    for inner in &this.inner {
        let (glimpse, is_filtered) = match inner.candidates {
            Candidates::AllNodes => unreachable!("only a pass goes through all nodes"),
            Candidates::Support { from, steps, .. } => (probe.ends_of_walks(from, steps), false),
            Candidates::Neighbours { of, above } => {
                let lowest = above.map_or(first_node, |above| probe.placed[above] + 1);
                (probe.common_neighbours(of, lowest, |_| true), !has_one_member(of))
            }
        };
        cost += START_PRICE + if is_filtered { LOOK_PRICE * glimpse.looks } else { 0.0 };
        if glimpse.candidates > 0.0 {
            probe.placed[depth + 1] = glimpse.node;
            cost += TERM_PRICE * inner.terms.len() as f64
                + glimpse.candidates * of_turn(probe, inner, depth + 1, first_node);
        }
    }
    cost
}
