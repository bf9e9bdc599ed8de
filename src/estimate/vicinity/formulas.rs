//! A node's totals where order 4 is not counted: its rooted trees, and products of what the states give.

use super::OrbitCounts;
use super::surroundings::Surroundings;
use crate::graphlets::{NODE_ORBITS, node_orbit as orbit};
use crate::sample::{TREE_SHAPES, TreeCounts};

/// By leading orbit, a total or 0. Each may count its graphlet several times.
#[inline(always)]
pub fn formulas(degree: usize, trees: &TreeCounts, around: &Surroundings) -> OrbitCounts {
    let Surroundings { own, neighbours, .. } = around;
    let mut totals = [0.0; NODE_ORBITS];
    for (shape, trees) in TREE_SHAPES.iter().zip(trees.by_shape()) {
        totals[shape.orbit] = trees;
    }

    totals[orbit::TRIANGLE] = own.triangles;
    totals[orbit::SQUARE] = own.squares;
    totals[orbit::PAW_SIDE] = own.tails_beside;
    totals[orbit::PAW_CENTRE] = own.tails_at_root;
    totals[orbit::DIAMOND_TIP] = own.diamond_tips;
    totals[orbit::DIAMOND_CHORD] = own.diamond_chords;
    totals[orbit::CLIQUE4] = own.cliques;

    // One of the node's own graphlets, with another of its edges as a tail.
    let edges_beside = |used: usize| degree.saturating_sub(used) as f64;
    totals[orbit::BULL_BROW] = own.tails_beside * edges_beside(2);
    totals[orbit::CRICKET_CENTRE] = own.tails_at_root * edges_beside(3);
    totals[orbit::BANNER_CENTRE] = own.squares * edges_beside(2);
    totals[orbit::KITE_NEAR_TIP] = own.diamond_tips * edges_beside(2);
    totals[orbit::DART_CENTRE] = own.diamond_chords * edges_beside(3);
    totals[orbit::TAILED_CLIQUE_CENTRE] = own.cliques * edges_beside(3);
    // One of its triangles, with a path of two edges, or with another triangle.
    totals[orbit::TADPOLE_CENTRE] = own.triangles * totals[orbit::PATH3_END];
    totals[orbit::BOWTIE_CENTRE] = own.triangles * (own.triangles - 1.0).max(0.0);

    // A neighbour's graphlet, with the node as its tail.
    totals[orbit::PAW_TAIL] = neighbours.triangles;
    totals[orbit::BULL_HORN] = neighbours.tails_beside;
    totals[orbit::CRICKET_TAIL] = neighbours.tails_at_root;
    totals[orbit::BANNER_TAIL] = neighbours.squares;
    totals[orbit::KITE_TAIL] = neighbours.diamond_tips;
    totals[orbit::DART_TAIL] = neighbours.diamond_chords;
    totals[orbit::TAILED_CLIQUE_TAIL] = neighbours.cliques;

    // A triangle at a neighbour and a second neighbour, or a triangle two edges away.
    totals[orbit::TADPOLE_NECK] = around.triangles_of_unjoined;
    totals[orbit::BOWTIE_SIDE] = around.triangles_of_joined;
    totals[orbit::TADPOLE_TAIL] = around.outer_triangles;
    totals
}
