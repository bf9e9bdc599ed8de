//! Graphs that are made by a rule. Many orbits are absent from them at every node, however high the
//! degrees, which hardly happens in a random graph.

use crate::graph::Edge;

/// The pairs of `nodes` nodes for which `is_edge` holds. It is given the lower node first.
pub fn by_rule(nodes: u32, mut is_edge: impl FnMut(usize, usize) -> bool) -> Vec<Edge> {
    let pairs = (0..nodes).flat_map(|high| (0..high).map(move |low| [low, high]));
    pairs.filter(|&[low, high]| is_edge(low as usize, high as usize)).collect()
}

/// How two nodes of a factor are related.
#[derive(Clone, Copy, PartialEq)]
enum Relation {
    Same,
    Joined,
    Apart,
}

/// A small graph, as the relation of each two nodes.
pub struct Factor(Vec<Vec<Relation>>);

impl Factor {
    pub fn new(nodes: u32, edges: &[Edge]) -> Factor {
        let mut relations = vec![vec![Relation::Apart; nodes as usize]; nodes as usize];
        for &[first, second] in edges {
            relations[first as usize][second as usize] = Relation::Joined;
            relations[second as usize][first as usize] = Relation::Joined;
        }
        for (node, row) in relations.iter_mut().enumerate() {
            row[node] = Relation::Same;
        }
        Factor(relations)
    }
}

pub const PRODUCTS: usize = 4;

/// The Cartesian, tensor, strong or lexicographic product, by its number below `PRODUCTS`.
pub fn product(kind: usize, Factor(outer): &Factor, Factor(inner): &Factor) -> Vec<Edge> {
    use Relation::{Apart, Joined, Same};
    let joining: [&[[Relation; 2]]; PRODUCTS] = [
        &[[Same, Joined], [Joined, Same]],
        &[[Joined, Joined]],
        &[[Same, Joined], [Joined, Same], [Joined, Joined]],
        &[[Same, Joined], [Joined, Same], [Joined, Joined], [Joined, Apart]],
    ];
    let size = inner.len();
    by_rule((outer.len() * size) as u32, |low, high| {
        joining[kind].contains(&[outer[low / size][high / size], inner[low % size][high % size]])
    })
}

/// A node for each edge, joined to those that share an end with it.
pub fn line_graph(edges: &[Edge]) -> Vec<Edge> {
    by_rule(edges.len() as u32, |low, high| edges[low].iter().any(|end| edges[high].contains(end)))
}
