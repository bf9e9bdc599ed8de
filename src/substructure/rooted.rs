//! A pattern with one or two of its vertices singled out, in a canonical form.

use super::shape::{Set, Shape, contains, members};

/// What the counts of a pattern are kept by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    /// Vertex 0.
    Vertex,
    /// The edge from vertex 0 to vertex 1, in that direction.
    Arc,
    /// That edge, in either direction.
    Edge,
}

impl Root {
    pub fn vertices(self) -> usize {
        if self == Root::Vertex { 1 } else { 2 }
    }

    pub fn set(self) -> Set {
        (1 << self.vertices()) - 1
    }
}

/// Two are equal exactly when an isomorphism takes one's root to the other's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rooted {
    pub shape: Shape,
    pub root: Root,
}

impl Rooted {
    /// `ends` are the root's two vertices in `shape`. Those of a `Root::Vertex` are the same.
    pub fn at(shape: &Shape, root: Root, ends: [usize; 2]) -> Rooted {
        let [first, second] = ends.map(|end| 1 << end);
        let marked: &[Set] = if root == Root::Arc { &[first, second] } else { &[first | second] };
        // The marked vertices come first in a canonical form.
        Rooted { shape: shape.canonical(marked).0, root }
    }

    /// For a shape whose root is its first vertex, or its first two.
    pub fn at_start(shape: &Shape, root: Root) -> Rooted {
        Rooted::at(shape, root, [0, root.vertices() - 1])
    }

    /// The part of `shape` on the vertices `within`, which include the `ends`.
    pub fn part_of(shape: &Shape, within: Set, root: Root, ends: [usize; 2]) -> Rooted {
        let number = |vertex: usize| (within & ((1 << vertex) - 1)).count_ones();
        let edges = shape.edges().map(|edge| edge.map(|end| end as usize));
        let inside = edges.filter(|edge| edge.iter().all(|&end| contains(within, end)));
        let part = Shape::new(members(within).count(), inside.map(|edge| edge.map(number)));
        Rooted::at(&part, root, ends.map(|end| number(end) as usize))
    }

    /// The number of its automorphisms that keep the root: the maps that give one and the same copy.
    pub fn symmetries(&self) -> u64 {
        let shape = &self.shape;
        let mut fixed = Vec::from_iter(0..self.root.vertices());
        let can_turn_round = self.root == Root::Edge
            && Rooted::at(shape, Root::Arc, [0, 1]) == Rooted::at(shape, Root::Arc, [1, 0]);
        let mut symmetries = if can_turn_round { 2 } else { 1 };
        // Each vertex in turn can go to any other of its orbit, once those before it are fixed.
        for vertex in fixed.len()..shape.vertices() {
            symmetries *= u64::from(shape.orbit(vertex, &fixed).count_ones());
            fixed.push(vertex);
        }
        symmetries
    }
}
