//! The raw counts of an edge's orbits, from the passes' results.
//!
//! Method: as in `node_formulas`, a graphlet is split into parts that share a node or an edge, and
//! the parts' counts are multiplied. The parts lie on the edge itself, at either of its ends, or at
//! the tip of one of its triangles. `graphlets::edge_orbit` draws the orbits.
//! Cost: constant up to order 4. Order 5 finds the tips, with a binary search in the higher end's
//! list for each neighbour of the lower end.

use super::edge_counts::EdgeCounts;
use super::low_orders::{LOW_ORBITS, Order3Counts};
use super::modular::{Modular, OrbitRow};
use super::passes::{Order5Sums, PassResults};
use super::scope::Depth;
use crate::graphlets::{FIRST_EDGE_ORBIT, NODE_ORBITS, edge_orbit as orbit, node_orbit};

/// The raw count of each orbit at the edge between `ends`, from index `FIRST_EDGE_ORBIT` on.
/// Orbits past the depth hold nothing of use.
pub fn raw_counts<C: Modular>(results: &PassResults, ends: [u32; 2]) -> OrbitRow<C> {
    let low = ends[0].min(ends[1]);
    let high = ends[0].max(ends[1]);
    let arc = results.oriented.graph.arc_between(low, high).expect("the ends of an edge");
    let edge = results.oriented.edge_of[arc] as usize;
    let on_edge = &results.by_edge[edge];
    let at_low = results.low_orders[low as usize].raw::<C>();
    let at_high = results.low_orders[high as usize].raw::<C>();

    let mut row = [C::default(); NODE_ORBITS];
    // The edge is one copy of G0.
    row[0] = C::of(1u8);
    let raw = &mut row[FIRST_EDGE_ORBIT..];
    // Any edge at either end.
    raw[orbit::PATH3] = at_low[node_orbit::DEGREE] + at_high[node_orbit::DEGREE];
    raw[orbit::TRIANGLE] = C::of(on_edge.triangles);
    if results.depth == Depth::Three {
        return row;
    }
    set_symmetric(raw, on_edge, at_low[node_orbit::DEGREE] * at_high[node_orbit::DEGREE]);
    let from_low = Direction { near: &at_low, far: &at_high, beside: on_edge.beside(low, high) };
    let from_high = Direction { near: &at_high, far: &at_low, beside: on_edge.beside(high, low) };
    for direction in [from_low, from_high] {
        add_as_tail(raw, direction.near);
        add_directed(raw, on_edge, &direction);
    }
    if results.depth == Depth::Five {
        add_over_tips(raw, results, low, high, on_edge.triangles);
        copy_from_passes(raw, &results.order_5, edge);
    }
    row
}

/// The edge as seen from one end, the near one. In most orbits the two ends differ, so the raw
/// count is a sum over both directions.
struct Direction<'a, C> {
    /// The raw counts of the node orbits at each end.
    near: &'a [C; LOW_ORBITS],
    far: &'a [C; LOW_ORBITS],
    /// `EdgeCounts::beside` the near end.
    beside: u32,
}

/// The orbits whose formula treats both ends alike. `tail_pairs` is the product of the ends'
/// degrees: the ways to choose a tail at each.
#[inline(always)]
fn set_symmetric<C: Modular>(raw: &mut [C], on_edge: &EdgeCounts, tail_pairs: C) {
    let triangles = C::of(on_edge.triangles);
    raw[orbit::PATH4_MIDDLE] = tail_pairs;
    raw[orbit::SQUARE] = C::of(on_edge.squares);
    // A triangle on the edge, with a tail at its tip.
    raw[orbit::PAW_FAR] = C::of(on_edge.tip_degrees);
    // Any two triangles on the edge.
    raw[orbit::DIAMOND_CHORD] = triangles * triangles;
    raw[orbit::CLIQUE4] = C::of(on_edge.cliques);

    // Each of those five graphlets, with one more triangle on the edge.
    raw[orbit::BULL_BROW] = triangles * raw[orbit::PATH4_MIDDLE];
    raw[orbit::HOUSE_CEILING] = triangles * raw[orbit::SQUARE];
    raw[orbit::KITE_CHORD] = triangles * raw[orbit::PAW_FAR];
    raw[orbit::BOOK_SPINE] = triangles * raw[orbit::DIAMOND_CHORD];
    raw[orbit::EARED_CLIQUE_BASE] = triangles * raw[orbit::CLIQUE4];
}

/// The orbits in which the edge is the tail of a smaller graphlet at its near end. The node orbit
/// on the right is where that end stands once the tail is cut off.
#[inline(always)]
fn add_as_tail<C: Modular>(raw: &mut [C], near: &[C; LOW_ORBITS]) {
    raw[orbit::PATH4_END] += near[node_orbit::PATH3_END];
    raw[orbit::CLAW] += near[node_orbit::PATH3_MIDDLE];
    raw[orbit::PAW_TAIL] += near[node_orbit::TRIANGLE];
    raw[orbit::PATH5_END] += near[node_orbit::PATH4_END];
    raw[orbit::FORK_HANDLE] += near[node_orbit::CLAW_LEAF];
    raw[orbit::FORK_PRONG] += near[node_orbit::PATH4_INNER];
    raw[orbit::STAR] += near[node_orbit::CLAW_CENTRE];
    raw[orbit::BULL_HORN] += near[node_orbit::PAW_SIDE];
    raw[orbit::TADPOLE_TAIL] += near[node_orbit::PAW_TAIL];
    raw[orbit::CRICKET_TAIL] += near[node_orbit::PAW_CENTRE];
    raw[orbit::BANNER_TAIL] += near[node_orbit::SQUARE];
    raw[orbit::DART_TAIL] += near[node_orbit::DIAMOND_CHORD];
    raw[orbit::KITE_TAIL] += near[node_orbit::DIAMOND_TIP];
    raw[orbit::TAILED_CLIQUE_TAIL] += near[node_orbit::CLIQUE4];
}

/// The other orbits that need only the counts on the edge and at its ends.
#[inline(always)]
fn add_directed<C: Modular>(raw: &mut [C], on_edge: &EdgeCounts, direction: &Direction<C>) {
    let near = direction.near;
    let near_tails = near[node_orbit::DEGREE];
    let far_tails = direction.far[node_orbit::DEGREE];
    let triangles = C::of(on_edge.triangles);

    // A tail at the far end; and at the near end a path of two edges, two tails, or a triangle.
    raw[orbit::PATH5_INNER] += far_tails * near[node_orbit::PATH3_END];
    raw[orbit::FORK_NECK] += far_tails * near[node_orbit::PATH3_MIDDLE];
    raw[orbit::TADPOLE_NECK] += far_tails * near[node_orbit::TRIANGLE];

    // A triangle on the edge; and at the near end a tail, a path of two edges, two tails, or a
    // second triangle.
    raw[orbit::PAW_SIDE] += triangles * near_tails;
    raw[orbit::TADPOLE_SIDE] += triangles * near[node_orbit::PATH3_END];
    raw[orbit::CRICKET_SIDE] += triangles * near[node_orbit::PATH3_MIDDLE];
    raw[orbit::BOWTIE_SIDE] += triangles * near[node_orbit::TRIANGLE];

    // A tail at the near end; and on the edge a triangle with a tail at its tip, a square, two
    // triangles, or a 4-clique.
    raw[orbit::BULL_CHEEK] += near_tails * C::of(on_edge.tip_degrees);
    raw[orbit::BANNER_NEAR] += near_tails * C::of(on_edge.squares);
    raw[orbit::DART_CHORD] += near_tails * triangles * triangles;
    raw[orbit::TAILED_CLIQUE_NEAR] += near_tails * C::of(on_edge.cliques);

    // A diamond with the near end on its chord, and the far end as one of its tips.
    let diamonds = C::of(direction.beside);
    raw[orbit::DIAMOND_SIDE] += diamonds;
    // That diamond, with a tail at the near end.
    raw[orbit::DART_NEAR] += diamonds * near_tails;
    // That diamond, with a tail at the far end.
    raw[orbit::KITE_NEAR] += diamonds * far_tails;
    // That diamond, with one more triangle on the edge. The near end is then the hub.
    raw[orbit::GEM_INNER_SPOKE] += diamonds * triangles;
}

/// Finds the tips of the edge from `low` to `high`, and adds the terms of each. The search stops
/// once it has found all `tip_count` of them.
fn add_over_tips<C: Modular>(
    raw: &mut [C],
    results: &PassResults,
    low: u32,
    high: u32,
    tip_count: u32,
) {
    let graph = results.oriented.graph;
    let on_arc = |arc: usize| &results.by_edge[results.oriented.edge_of[arc] as usize];
    let mut tips_left = tip_count;
    // The arcs of `high` that lead to no node above those tried so far.
    let mut high_arcs = graph.arcs(high);
    // From the highest rank down, since that is where the tips mostly are.
    for low_arc in graph.arcs(low).rev() {
        if tips_left == 0 {
            break;
        }
        let tip = graph.heads()[low_arc];
        high_arcs.end = high_arcs.start + seek_back(&graph.heads()[high_arcs.clone()], tip);
        // The list has a tip below this node, or this one, so it is not empty.
        let high_arc = high_arcs.end - 1;
        if graph.heads()[high_arc] != tip {
            continue;
        }
        tips_left -= 1;
        let at_tip = &results.low_orders[tip as usize].order_3;
        let low_side = on_arc(low_arc);
        let high_side = on_arc(high_arc);
        add_at_tip(raw, at_tip);
        // A further triangle on each side. The tip is then the hub.
        raw[orbit::GEM_MIDDLE_RIM] += C::of(low_side.triangles) * C::of(high_side.triangles);
        add_on_side(raw, low_side, low, tip, at_tip.degree);
        add_on_side(raw, high_side, high, tip, at_tip.degree);
    }
}

/// How many of an ascending list are not above `node`. It is fastest where that is nearly all.
#[inline(always)]
fn seek_back(list: &[u32], node: u32) -> usize {
    let mut reach = 1;
    while reach < list.len() && list[list.len() - reach] > node {
        reach *= 2;
    }
    let start = list.len().saturating_sub(reach);
    start + list[start..list.len() - reach / 2].partition_point(|&other| other <= node)
}

/// The orbits that are a triangle on the edge, with another part that hangs on its tip.
#[inline(always)]
fn add_at_tip<C: Modular>(raw: &mut [C], at_tip: &Order3Counts) {
    // A path of two edges from the tip.
    raw[orbit::TADPOLE_FAR] += C::of(at_tip.path3_end);
    // Two tails at the tip.
    raw[orbit::CRICKET_FAR] += C::of(at_tip.degree) * C::of(at_tip.degree);
    // A second triangle at the tip.
    raw[orbit::BOWTIE_FAR] += C::of(at_tip.triangle);
}

/// The orbits that are a triangle on the edge, with another part on one *side* of that triangle:
/// the edge from `end` to `tip`.
#[inline(always)]
fn add_on_side<C: Modular>(
    raw: &mut [C],
    on_side: &EdgeCounts,
    end: u32,
    tip: u32,
    tip_degree: u64,
) {
    let triangles = C::of(on_side.triangles);
    // A second triangle on the side, which is then a chord, and a tail at the tip.
    raw[orbit::DART_FAR] += triangles * C::of(tip_degree);
    // A second triangle on the side, with a tail at its own tip.
    raw[orbit::KITE_FAR] += C::of(on_side.tip_degrees);
    // A square on the side, which is then the ceiling.
    raw[orbit::HOUSE_ROOF] += C::of(on_side.squares);
    // Two more triangles on the side, which is then the spine.
    raw[orbit::BOOK_PAGE] += triangles * triangles;
    // A diamond on the side, with the tip on its chord. The tip is then the hub.
    raw[orbit::GEM_END_RIM] += C::of(on_side.beside(tip, end));
    // A diamond on the side, with the end on its chord. The end is then the hub.
    raw[orbit::GEM_END_SPOKE] += C::of(on_side.beside(end, tip));
    // A 4-clique on the side, which is then the base.
    raw[orbit::EARED_CLIQUE_EAR] += C::of(on_side.cliques);
}

/// The orbits that a pass has summed. Each pass says what its sums count.
#[inline(always)]
fn copy_from_passes<C: Modular>(raw: &mut [C], sums: &Order5Sums, edge: usize) {
    let squares = &sums.squares.by_edge[edge];
    raw[orbit::BANNER_FAR] = C::of(squares.banner_far);
    raw[orbit::HOUSE_FLOOR] = C::of(squares.house_floor);
    raw[orbit::HOUSE_WALL] = C::of(squares.house_wall);

    let cliques = &sums.cliques.by_edge[edge];
    raw[orbit::TAILED_CLIQUE_FAR] = C::of(cliques.tailed_clique_far);
    raw[orbit::EARED_CLIQUE_FAR] = C::of(cliques.eared_clique_far);
    raw[orbit::EARED_CLIQUE_SIDE] = C::of(cliques.eared_clique_side);
    raw[orbit::BIPYRAMID_SIDE] = C::of(cliques.bipyramid_side);
    raw[orbit::BIPYRAMID_BASE] = C::of(cliques.bipyramid_base);
    raw[orbit::CLIQUE5] = C::of(cliques.clique5);

    let pairs = &sums.pairs.by_edge[edge];
    raw[orbit::K23] = C::of(pairs.k23);
    raw[orbit::CHORDED_K23_FREE] = C::of(pairs.chorded_k23_free);
    raw[orbit::CHORDED_K23_SIDE] = C::of(pairs.chorded_k23_side);
    raw[orbit::CHORDED_K23_CHORD] = C::of(pairs.chorded_k23_chord);
    raw[orbit::WHEEL_RIM] = C::of(pairs.wheel_rim);
    raw[orbit::WHEEL_SPOKE] = C::of(pairs.wheel_spoke);

    raw[orbit::PENTAGON] = C::of(sums.pentagons[edge]);
}
