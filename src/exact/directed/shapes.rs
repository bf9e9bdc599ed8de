//! The 15 shapes of up to four nodes, and a table of sums for the typings of each.
//!
//! Node 0 is the root. A *placement* of a shape maps its nodes to the graph's, and its edges to edges.
//! Nodes that no edge joins may coincide. A raw count is a number of placements.

use std::ops::{Index, IndexMut, Range};

use crate::graph::kind::KINDS;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Edge,
    Path3End,
    Path3Middle,
    Triangle,
    Path4End,
    Path4Middle,
    ClawLeaf,
    ClawCentre,
    Square,
    PawTail,
    PawSide,
    PawHub,
    DiamondTip,
    DiamondSpine,
    Clique4,
}

/// With fewer nodes first, and then with fewer edges.
pub const SHAPES: [Shape; 15] = {
    use Shape::*;
    [
        Edge,
        Path3End,
        Path3Middle,
        Triangle,
        Path4End,
        Path4Middle,
        ClawLeaf,
        ClawCentre,
        Square,
        PawTail,
        PawSide,
        PawHub,
        DiamondTip,
        DiamondSpine,
        Clique4,
    ]
};

/// Where each shape's typings start among those of all, and where the last one's end.
const FIRST_TYPINGS: [usize; SHAPES.len() + 1] = {
    let mut firsts = [0; SHAPES.len() + 1];
    let mut index = 0;
    while index < SHAPES.len() {
        firsts[index + 1] = firsts[index] + KINDS.pow(SHAPES[index].edges().len() as u32);
        index += 1;
    }
    firsts
};
pub const TYPINGS: usize = FIRST_TYPINGS[SHAPES.len()];

impl Shape {
    /// In the order of a typing's digits. An edge's kind is as its first end sees it.
    pub const fn edges(self) -> &'static [[usize; 2]] {
        match self {
            Shape::Edge => &[[0, 1]],
            Shape::Path3End => &[[0, 1], [1, 2]],
            Shape::Path3Middle => &[[0, 1], [0, 2]],
            Shape::Triangle => &[[0, 1], [0, 2], [1, 2]],
            Shape::Path4End => &[[0, 1], [1, 2], [2, 3]],
            Shape::Path4Middle => &[[0, 1], [0, 2], [2, 3]],
            Shape::ClawLeaf => &[[0, 1], [1, 2], [1, 3]],
            Shape::ClawCentre => &[[0, 1], [0, 2], [0, 3]],
            Shape::Square => &[[0, 1], [1, 2], [0, 3], [3, 2]],
            Shape::PawTail => &[[0, 1], [1, 2], [1, 3], [2, 3]],
            Shape::PawSide => &[[0, 1], [1, 3], [0, 2], [1, 2]],
            Shape::PawHub => &[[0, 1], [0, 2], [0, 3], [2, 3]],
            Shape::DiamondTip => &[[0, 1], [0, 2], [1, 2], [1, 3], [2, 3]],
            Shape::DiamondSpine => &[[0, 1], [0, 2], [1, 2], [0, 3], [1, 3]],
            Shape::Clique4 => &[[0, 1], [0, 2], [1, 2], [0, 3], [1, 3], [2, 3]],
        }
    }

    pub fn order(self) -> usize {
        1 + self.edges().as_flattened().iter().max().expect("a shape has an edge")
    }

    /// Their numbers among the typings of all shapes.
    #[inline(always)]
    pub const fn typings(self) -> Range<usize> {
        FIRST_TYPINGS[self as usize]..FIRST_TYPINGS[self as usize + 1]
    }

    /// The placements that each entry in its table stands for. Those that are found by walking the
    /// graph are found once, not once for each symmetry.
    pub fn placements_per_find(self) -> u128 {
        match self {
            Shape::Square | Shape::DiamondTip => 2,
            Shape::Clique4 => 6,
            _ => 1,
        }
    }
}

/// One node's placements, by shape and typing.
///
/// None wraps. With m < 2³¹ edges and degrees under 2³¹, every shape but `ClawCentre` has at most
/// 2m placements for each neighbour of the root. That one has no entries here.
pub struct Placements(Vec<u64>);

impl Default for Placements {
    fn default() -> Self {
        Placements(vec![0; TYPINGS])
    }
}

impl Index<Shape> for Placements {
    type Output = [u64];

    #[inline(always)]
    fn index(&self, shape: Shape) -> &[u64] {
        &self.0[shape.typings()]
    }
}

impl IndexMut<Shape> for Placements {
    #[inline(always)]
    fn index_mut(&mut self, shape: Shape) -> &mut [u64] {
        &mut self.0[shape.typings()]
    }
}
