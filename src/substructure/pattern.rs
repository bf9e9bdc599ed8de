//! One pattern: its orbits, and the steps in which the matcher places its vertices.

use super::shape::{Set, Shape, members};
use crate::graph::{Edge, Level};

pub struct Pattern {
    pub name: String,
    pub shape: Shape,
    /// Orbits are numbered in the order of their first members, which stored models rely on.
    vertex_orbits: Vec<Set>,
    edge_orbits: Vec<Vec<Edge>>,
    pub steps: Vec<Step>,
}

/// The placing of one vertex. Sets are of earlier steps.
pub struct Step {
    pub joined: Set,
    /// Those whose vertices must rank lower, so that each copy is found once, not once for each
    /// automorphism (Grochow and Kellis 2007).
    pub above: Set,
    pub degree: usize,
    pub orbit: usize,
    /// Each step of `joined`, and the orbit of the edge to it.
    pub edges: Vec<(usize, usize)>,
}

impl Pattern {
    /// `shape` must be connected.
    pub fn new(name: String, shape: Shape) -> Pattern {
        let mut vertex_orbits: Vec<Set> = Vec::new();
        for vertex in 0..shape.vertices() {
            if vertex_orbits.iter().all(|orbit| orbit >> vertex & 1 == 0) {
                vertex_orbits.push(shape.orbit(vertex, &[]));
            }
        }
        let (mut forms, mut edge_orbits) = (Vec::new(), Vec::<Vec<Edge>>::new());
        for [a, b] in shape.edges() {
            let form = shape.canonical(&[1 << a | 1 << b]).0;
            match forms.iter().position(|known| *known == form) {
                Some(orbit) => edge_orbits[orbit].push([a, b]),
                None => {
                    forms.push(form);
                    edge_orbits.push(vec![[a, b]]);
                }
            }
        }
        let mut pattern = Pattern { name, shape, vertex_orbits, edge_orbits, steps: Vec::new() };
        pattern.steps = pattern.plan();
        pattern
    }

    /// The most constrained vertex always goes next.
    fn plan(&self) -> Vec<Step> {
        let (shape, mut order, mut orbits, mut placed) = (&self.shape, Vec::new(), Vec::new(), 0);
        let mut steps = Vec::new();
        while let Some(vertex) = members(shape.all() & !placed).min_by_key(|&vertex| {
            std::cmp::Reverse(((shape.rows[vertex] & placed).count_ones(), shape.degree(vertex)))
        }) {
            let earlier = |has: &dyn Fn(usize) -> Set| -> Set {
                (0..order.len()).map(|step| (has(step) >> vertex & 1) << step).sum()
            };
            let joined = earlier(&|step| shape.rows[order[step]]);
            let edge_orbit = |other: usize| {
                let edge = [vertex.min(other) as u32, vertex.max(other) as u32];
                self.edge_orbits.iter().take_while(|orbit| !orbit.contains(&edge)).count()
            };
            steps.push(Step {
                joined,
                above: earlier(&|step| orbits[step]),
                degree: shape.degree(vertex),
                orbit: self.vertex_orbits.iter().take_while(|&set| set >> vertex & 1 == 0).count(),
                edges: members(joined).map(|step| (step, edge_orbit(order[step]))).collect(),
            });
            orbits.push(shape.orbit(vertex, &order));
            order.push(vertex);
            placed |= 1 << vertex;
        }
        steps
    }

    pub fn orbits(&self, of: Level) -> usize {
        if of == Level::Edges { self.edge_orbits.len() } else { self.vertex_orbits.len() }
    }

    /// Such as `vertices 0 3 of 0-1 1-2 2-3`.
    pub fn describe(&self, of: Level, orbit: usize) -> String {
        let written = |[a, b]: Edge| format!(" {a}-{b}");
        let members: String = match of {
            Level::Edges => self.edge_orbits[orbit].iter().copied().map(written).collect(),
            _ => members(self.vertex_orbits[orbit]).map(|vertex| format!(" {vertex}")).collect(),
        };
        format!("{}{members} of{}", of.name(), self.shape.edges().map(written).collect::<String>())
    }
}
