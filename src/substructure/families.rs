//! The built-in families of patterns, which a user names as in `cycles:8`.

use std::collections::BTreeSet;

use super::shape::{MAX_VERTICES, Set, Shape, has_one_member, members};
use crate::graphlets::{CATALOGUE, MAX_ORDER};

/// The vertices of the smallest member of every family.
pub const SMALLEST_MEMBER: usize = 3;
/// There are 985 trees of 3 to 12 vertices, and each further size would more than double that.
const LARGEST_TREE: usize = 12;
/// There are 994 connected graphs of 3 to 7 vertices, and those of 8 would not fit in a dictionary.
const LARGEST_GRAPHLET: usize = 7;

/// A pattern before its orbits are known.
pub struct NamedShape {
    pub name: String,
    pub shape: Shape,
}

pub struct PatternFamily {
    pub name: &'static str,
    /// The most vertices that a user may ask for.
    pub largest: usize,
    /// Gives its members of so many vertices.
    pub members: fn(usize) -> Vec<NamedShape>,
}

pub const FAMILIES: [PatternFamily; 6] = [
    PatternFamily { name: "cycles", largest: MAX_VERTICES, members: cycle },
    PatternFamily { name: "cliques", largest: MAX_VERTICES, members: clique },
    PatternFamily { name: "paths", largest: MAX_VERTICES, members: path },
    PatternFamily { name: "stars", largest: MAX_VERTICES, members: star },
    PatternFamily { name: "trees", largest: LARGEST_TREE, members: trees },
    PatternFamily { name: "graphlets", largest: LARGEST_GRAPHLET, members: graphlets },
];

fn cycle(size: usize) -> Vec<NamedShape> {
    let last = size - 1;
    only_member("cycle", size, |lower, higher| {
        higher == lower + 1 || (lower == 0 && higher == last)
    })
}

fn clique(size: usize) -> Vec<NamedShape> {
    only_member("clique", size, |_, _| true)
}

fn path(size: usize) -> Vec<NamedShape> {
    only_member("path", size, |lower, higher| higher == lower + 1)
}

fn star(size: usize) -> Vec<NamedShape> {
    only_member("star", size, |lower, _| lower == 0)
}

/// A tree stays one when a new vertex gets exactly one neighbour.
fn trees(size: usize) -> Vec<NamedShape> {
    grown_members("tree", size, has_one_member)
}

/// G1 to G29 come from the catalogue, so that they have its names and the order of its orbits.
fn graphlets(size: usize) -> Vec<NamedShape> {
    if size > MAX_ORDER {
        return grown_members("graphlet", size, |_| true);
    }
    catalogue().filter(|graphlet| graphlet.shape.vertices() == size).collect()
}

/// G0 to G29.
pub fn catalogue() -> impl Iterator<Item = NamedShape> {
    CATALOGUE.iter().enumerate().map(|(number, graphlet)| {
        let ends =
            graphlet.edges.iter().map(|&(source, target, _orbit)| [source.into(), target.into()]);
        NamedShape { name: format!("G{number}"), shape: Shape::new(graphlet.order(), ends) }
    })
}

/// The graph that has an edge wherever `is_edge(lower, higher)`, named as in `cycle6`.
fn only_member(kind: &str, size: usize, is_edge: impl Fn(usize, usize) -> bool) -> Vec<NamedShape> {
    let mut edges = Vec::new();
    for higher in 0..size {
        for lower in 0..higher {
            if is_edge(lower, higher) {
                edges.push([lower as u32, higher as u32]);
            }
        }
    }
    vec![NamedShape { name: format!("{kind}{size}"), shape: Shape::new(size, edges) }]
}

/// The order of its fields is the order in which a family's members are numbered.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct GrownShape {
    edges: u32,
    canonical_form: Shape,
}

/// All graphs that grow from one vertex, where each new vertex gets some neighbours that `may_join`
/// accepts. They are named as in `tree6_1`.
fn grown_members(kind: &str, size: usize, may_join: fn(Set) -> bool) -> Vec<NamedShape> {
    let mut shapes = BTreeSet::from([GrownShape { edges: 0, canonical_form: Shape::new(1, []) }]);
    for _ in 1..size {
        let mut larger_shapes = BTreeSet::new();
        for GrownShape { edges, canonical_form: shape } in &shapes {
            // As numbers, the non-empty sets of its vertices are those from 1 to the whole set.
            for neighbours in (1..=shape.all()).filter(|&set| may_join(set)) {
                let (canonical_form, _order) = with_new_vertex(shape, neighbours).canonical(&[]);
                let edges = edges + neighbours.count_ones();
                larger_shapes.insert(GrownShape { edges, canonical_form });
            }
        }
        shapes = larger_shapes;
    }
    let mut named = Vec::new();
    for (number, grown) in (1..).zip(shapes) {
        let name = format!("{kind}{size}_{number}");
        named.push(NamedShape { name, shape: grown.canonical_form });
    }
    named
}

fn with_new_vertex(shape: &Shape, neighbours: Set) -> Shape {
    let new_vertex = shape.vertices();
    let mut rows = [&shape.rows[..], &[neighbours]].concat();
    for neighbour in members(neighbours) {
        rows[neighbour] |= 1 << new_vertex;
    }
    Shape { rows }
}
