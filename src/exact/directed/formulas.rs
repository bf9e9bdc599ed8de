//! The placements of those shapes that follow from sums over a node's edges.
//!
//! Method: each is a product of tables by kind, since nodes may coincide.
//! Cost: about 200 multiplications for each of the node's edges.

use bytemuck::Zeroable;

use super::shapes::{Placements, Shape};
use super::solve::SOLVER;
use super::triangles::EdgeTips;
use super::typed::{THREE_KINDS, TWO_KINDS, TypedGraph, add_multiples, add_products};
use crate::graph::kind::KINDS;
use crate::job::Summable;

/// A node's placements of the two shapes that its neighbours' formulas need. Each is at most 2m.
#[derive(Clone, Copy, Zeroable)]
pub struct LowOrders {
    path3_end: [[u32; KINDS]; KINDS],
    triangle: [[u32; TWO_KINDS]; KINDS],
}

impl LowOrders {
    #[inline(always)]
    pub fn of(graph: &TypedGraph, tips: &EdgeTips, node: u32) -> LowOrders {
        let mut low = LowOrders::zeroed();
        for arc in graph.oriented.graph.arcs(node) {
            // An edge, and then any edge of the neighbour.
            low.path3_end[graph.kind(arc)].add(graph.degrees[graph.head(arc)]);
            // An edge, and a tip on it.
            low.triangle[graph.kind(arc)].add(tips.on_arc(graph, node, arc));
        }
        low
    }

    /// Two for each triangle at the node.
    pub fn triangle_placements(&self) -> u64 {
        self.triangle.as_flattened().iter().map(|&count| u64::from(count)).sum()
    }

    /// All shapes of up to three nodes.
    #[inline(always)]
    pub fn add_to(&self, placements: &mut Placements, degrees: &[u32; KINDS]) {
        add_multiples(&mut placements[Shape::Edge], 1, degrees);
        add_multiples(&mut placements[Shape::Path3End], 1, self.path3_end.as_flattened());
        add_multiples(&mut placements[Shape::Triangle], 1, self.triangle.as_flattened());
        // Any two of its edges.
        add_products(&mut placements[Shape::Path3Middle], degrees, degrees);
    }

    /// The shapes of four nodes that are one of those, and any edge of the root.
    #[inline(always)]
    pub fn add_with_an_edge(&self, placements: &mut Placements, degrees: &[u32; KINDS]) {
        add_products(&mut placements[Shape::Path4Middle], degrees, self.path3_end.as_flattened());
        add_products(&mut placements[Shape::PawHub], degrees, self.triangle.as_flattened());
    }
}

/// Any three of a node's edges. These go straight to the `raw` counts, since they may pass 64 bits.
pub fn add_claw_centres(raw: &mut [u128], degrees: &[u32; KINDS]) {
    let solver = &*SOLVER;
    for typing in 0..THREE_KINDS {
        let kinds = [typing / TWO_KINDS, typing / KINDS % KINDS, typing % KINDS];
        let placements: u128 = kinds.iter().map(|&kind| u128::from(degrees[kind])).product();
        raw[solver.orbit(Shape::ClawCentre, typing)] += placements;
    }
}

/// An edge of the node, and two tips on it.
#[inline(always)]
pub fn add_diamond_spines(
    placements: &mut Placements,
    graph: &TypedGraph,
    tips: &EdgeTips,
    node: u32,
) {
    for arc in graph.oriented.graph.arcs(node) {
        let tips = tips.on_arc(graph, node, arc);
        if tips != [0; TWO_KINDS] {
            add_products(
                by_first_kind(placements, Shape::DiamondSpine, graph.kind(arc)),
                &tips,
                &tips,
            );
        }
    }
}

/// The shapes that are an edge of the node, and something at the neighbour.
#[inline(always)]
pub fn add_beyond_neighbours(
    placements: &mut Placements,
    graph: &TypedGraph,
    tips: &EdgeTips,
    low_orders: &[LowOrders],
    node: u32,
) {
    for arc in graph.oriented.graph.arcs(node) {
        let kind = graph.kind(arc);
        let degrees = &graph.degrees[graph.head(arc)];
        let LowOrders { path3_end, triangle } = &low_orders[graph.head(arc)];
        // A path of two edges from there.
        add_multiples(
            by_first_kind(placements, Shape::Path4End, kind),
            1,
            path3_end.as_flattened(),
        );
        // Two edges there.
        add_products(by_first_kind(placements, Shape::ClawLeaf, kind), degrees, degrees);
        // A triangle there.
        add_multiples(by_first_kind(placements, Shape::PawTail, kind), 1, triangle.as_flattened());
        // An edge there, and a tip on the edge to it.
        add_products(
            by_first_kind(placements, Shape::PawSide, kind),
            degrees,
            &tips.on_arc(graph, node, arc),
        );
    }
}

/// A shape's sums, from the first typing whose first edge has this kind.
#[inline(always)]
fn by_first_kind(placements: &mut Placements, shape: Shape, kind: usize) -> &mut [u64] {
    &mut placements[shape][kind * (shape.typings().len() / KINDS)..]
}
