//! The vertices that the loops so far have placed, and how often the innermost turns on a typical graph.
//!
//! A plan is made before any graph is seen, so these figures stand for all graphs. They only rank the
//! plans: no count depends on them.

use super::sum::MAX_DEPTH;
use crate::substructure::shape::{Set, Shape, has_one_member, members};

/// The degree of a node that an edge leads to.
pub const TYPICAL_DEGREE: f64 = 24.0;
/// The share of one node's neighbours that are also those of nodes adjacent to it, and of other nodes.
const SHARE_WITH_ADJACENT: f64 = 0.3;
const SHARE_WITH_OTHERS: f64 = 0.15;
/// The share of the walks from a node that reach a new node with each further step.
const SHARE_OF_NEW_NODES: f64 = 0.5;
const BITS_PER_VERTEX: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Placed {
    /// By depth.
    vertices: [u8; MAX_DEPTH],
    /// By depth, for each node of the graph.
    turns: [f32; MAX_DEPTH],
    pub depth: usize,
    pub set: Set,
}

impl Placed {
    /// With one more loop, which has so many `candidates`.
    pub fn with(mut self, vertex: usize, candidates: f64) -> Placed {
        self.vertices[self.depth] = vertex as u8;
        self.turns[self.depth] = (self.turns() * candidates) as f32;
        self.set |= 1 << vertex;
        self.depth += 1;
        self
    }

    /// The outermost loops, as far as the last that places one of `needed`.
    pub fn as_far_as(mut self, needed: Set) -> Placed {
        let depth = self.deepest_of(needed).map_or(0, |deepest| deepest + 1);
        for &vertex in &self.vertices[depth..self.depth] {
            self.set &= !(1 << vertex);
        }
        self.depth = depth;
        self
    }

    /// Of the innermost loop.
    pub fn turns(&self) -> f64 {
        self.depth.checked_sub(1).map_or(1.0, |innermost| self.turns[innermost].into())
    }

    /// The depths at which any of `vertices` are placed.
    pub fn depths_of(&self, vertices: Set) -> Set {
        let is_wanted = |&depth: &usize| vertices >> self.vertices[depth] & 1 == 1;
        (0..self.depth).filter(is_wanted).fold(0, |depths, depth| depths | 1 << depth)
    }

    pub fn deepest_of(&self, vertices: Set) -> Option<usize> {
        self.depths_of(vertices).checked_ilog2().map(|depth| depth as usize)
    }

    pub fn depth_of(&self, vertex: usize) -> usize {
        self.deepest_of(1 << vertex).expect("the vertex is placed")
    }

    /// A number that differs for any other order of any other vertices.
    pub fn code(&self) -> u64 {
        let vertices = self.vertices[..self.depth].iter();
        vertices.fold(1, |code, &vertex| code << BITS_PER_VERTEX | u64::from(vertex))
    }

    /// The typical number of candidates for `vertex` in the next loop.
    pub fn candidates(&self, shape: &Shape, vertex: usize) -> f64 {
        let joined = shape.rows[vertex] & self.set;
        let is_clique = members(joined).all(|one| joined & !shape.rows[one] == 1 << one);
        if self.depth == 0 {
            1.0
        } else if joined == 0 {
            let (_, steps) = self.nearest(shape, vertex, shape.all());
            TYPICAL_DEGREE * (TYPICAL_DEGREE * SHARE_OF_NEW_NODES).powi(steps as i32 - 1)
        } else if has_one_member(joined) {
            TYPICAL_DEGREE
        } else {
            TYPICAL_DEGREE * if is_clique { SHARE_WITH_ADJACENT } else { SHARE_WITH_OTHERS }
        }
    }

    /// The depth of the placed vertex that is nearest to `vertex` by a path `through` these, and the edges of
    /// that path. There must be one.
    pub fn nearest(&self, shape: &Shape, vertex: usize, through: Set) -> (usize, usize) {
        let mut reached = 1 << vertex;
        for steps in 1.. {
            let around = shape.neighbours_of(reached);
            if let Some(depth) = self.deepest_of(around) {
                return (depth, steps);
            }
            reached |= around & through;
        }
        unreachable!("the loop ends only by returning")
    }
}
