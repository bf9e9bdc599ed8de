//! Graphs of up to 32 vertices, with a word of bits for each vertex's neighbours.
//! `canonical.rs` adds their canonical forms and orbits.

use crate::graph::Edge;

/// A set of numbers below `MAX_VERTICES`, with a bit for each.
pub type Set = u32;

pub const MAX_VERTICES: usize = Set::BITS as usize;

/// In ascending order.
#[inline(always)]
pub fn members(mut set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(lowest)
    })
}

#[inline(always)]
pub fn contains(set: Set, member: usize) -> bool {
    set >> member & 1 == 1
}

#[inline(always)]
pub fn has_one_member(set: Set) -> bool {
    set.is_power_of_two()
}

/// A small graph with numbered vertices. Shapes are ordered by their rows, which decides the
/// canonical form and the numbers of the patterns in a family.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    /// The rows of its adjacency matrix: each vertex's neighbours.
    pub rows: Vec<Set>,
}

impl Shape {
    pub fn new(vertices: usize, edges: impl IntoIterator<Item = Edge>) -> Shape {
        let mut rows = vec![0; vertices];
        for [source, target] in edges {
            rows[source as usize] |= 1 << target;
            rows[target as usize] |= 1 << source;
        }
        Shape { rows }
    }

    pub fn vertices(&self) -> usize {
        self.rows.len()
    }

    pub fn degree(&self, vertex: usize) -> usize {
        self.rows[vertex].count_ones() as usize
    }

    /// The set of all its vertices.
    pub fn all(&self) -> Set {
        // In 64 bits, as the shift may be by 32.
        ((1u64 << self.vertices()) - 1) as Set
    }

    /// Each edge from its lower end, in ascending order.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        self.rows.iter().enumerate().flat_map(|(lower, &neighbours)| {
            let higher_neighbours = neighbours & (Set::MAX << lower);
            members(higher_neighbours).map(move |higher| [lower as u32, higher as u32])
        })
    }

    pub fn is_connected(&self) -> bool {
        self.parts(self.all()).count() <= 1
    }

    /// The neighbours of any of `vertices`.
    pub fn neighbours_of(&self, vertices: Set) -> Set {
        members(vertices).fold(0, |neighbours, vertex| neighbours | self.rows[vertex])
    }

    /// The connected parts that `vertices` fall into, without the other vertices.
    pub fn parts(&self, mut vertices: Set) -> impl Iterator<Item = Set> + Clone + '_ {
        std::iter::from_fn(move || {
            let mut part = 0;
            let mut newest = 1 << members(vertices).next()?;
            while newest != 0 {
                part |= newest;
                vertices &= !newest;
                newest = self.neighbours_of(newest) & vertices;
            }
            Some(part)
        })
    }

    /// Whether swapping the two leaves the graph as it is: they have the same other neighbours.
    pub fn are_twins(&self, one: usize, other: usize) -> bool {
        let differences = self.rows[one] ^ self.rows[other];
        let the_two = 1 << one | 1 << other;
        differences & !the_two == 0
    }

    /// The same graph, with `order[i]` as its vertex i.
    pub fn renumbered(&self, order: &[u8]) -> Shape {
        let mut new_numbers = [0; MAX_VERTICES];
        for (new_number, &vertex) in order.iter().enumerate() {
            new_numbers[usize::from(vertex)] = new_number;
        }
        let renumbered_row = |&vertex: &u8| {
            let mut row = 0;
            for neighbour in members(self.rows[usize::from(vertex)]) {
                row |= 1 << new_numbers[neighbour];
            }
            row
        };
        Shape { rows: order.iter().map(renumbered_row).collect() }
    }
}
