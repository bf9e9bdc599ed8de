//! One pattern: its orbits, and the steps in which the matcher places its vertices.

use std::cmp::Reverse;

use super::rooted::{Root, Rooted};
use super::shape::{Set, Shape, contains, members};
use crate::graph::{Edge, Level};

#[derive(Clone)]
pub struct Pattern {
    pub name: String,
    pub shape: Shape,
    /// Orbits are numbered in the order of their first members, which stored models rely on.
    vertex_orbits: Vec<Set>,
    edge_orbits: Vec<Vec<Edge>>,
    /// One for each vertex. Each but the first is joined to an earlier one.
    pub steps: Vec<MatchStep>,
}

/// The placing of one of a pattern's vertices on a vertex of the graph.
#[derive(Clone)]
pub struct MatchStep {
    /// The earlier steps that the pattern has an edge to.
    pub joined: Set,
    /// The earlier steps that must be placed on lower ranks. Then each copy is found once, and not
    /// once for each automorphism (Grochow and Kellis 2007).
    pub outranks: Set,
    /// Of its vertex in the pattern.
    pub degree: usize,
    /// Of its vertex.
    pub orbit: usize,
    /// One for each step of `joined`.
    pub edges: Vec<StepEdge>,
}

/// An edge of the pattern, from a step to an earlier one.
#[derive(Clone)]
pub struct StepEdge {
    pub to_step: usize,
    /// Among the orbits of edges.
    pub orbit: usize,
}

impl Pattern {
    /// `shape` must be connected.
    pub fn new(name: String, shape: Shape) -> Pattern {
        let vertex_orbits = vertex_orbits(&shape);
        let edge_orbits = edge_orbits(&shape);
        let mut pattern = Pattern { name, shape, vertex_orbits, edge_orbits, steps: Vec::new() };
        pattern.steps = pattern.plan_steps(usize::MAX);
        pattern
    }

    /// For induced copies of a dense pattern. The matcher then meets a missing edge by its fourth step, and
    /// so does not go through all the parts of the graph's cliques.
    pub fn avoiding_cliques(mut self) -> Pattern {
        const TRIANGLE: usize = 3;
        self.steps = self.plan_steps(TRIANGLE);
        self
    }

    /// The number of orbits of its vertices, or of its edges.
    pub fn orbits(&self, level: Level) -> usize {
        match level {
            Level::Edges => self.edge_orbits.len(),
            _ => self.vertex_orbits.len(),
        }
    }

    /// With the first member of an orbit as its root.
    pub fn rooted(&self, level: Level, orbit: usize) -> Rooted {
        match level {
            Level::Edges => Rooted::at(
                &self.shape,
                Root::Edge,
                self.edge_orbits[orbit][0].map(|end| end as usize),
            ),
            _ => Rooted::at(
                &self.shape,
                Root::Vertex,
                [self.vertex_orbits[orbit].trailing_zeros() as usize; 2],
            ),
        }
    }

    /// An orbit's members and the pattern's edges, such as `vertices 0 3 of 0-1 1-2 2-3`.
    pub fn describe(&self, level: Level, orbit: usize) -> String {
        let edge_text = |[source, target]: Edge| format!("{source}-{target}");
        let in_orbit: Vec<String> = match level {
            Level::Edges => self.edge_orbits[orbit].iter().copied().map(edge_text).collect(),
            _ => members(self.vertex_orbits[orbit]).map(|vertex| vertex.to_string()).collect(),
        };
        let edges: Vec<String> = self.shape.edges().map(edge_text).collect();
        format!("{} {} of {}", level.name(), in_orbit.join(" "), edges.join(" "))
    }

    fn plan_steps(&self, largest_clique: usize) -> Vec<MatchStep> {
        let order = placing_order(&self.shape, largest_clique);
        // Where each step's vertex can go, under the automorphisms that fix all earlier ones. The
        // matcher keeps the one placing in which it has the lowest rank of these.
        let mut symmetric_vertices: Vec<Set> = Vec::new();
        let mut steps = Vec::new();
        for (index, &vertex) in order.iter().enumerate() {
            let mut step = MatchStep {
                joined: 0,
                outranks: 0,
                degree: self.shape.degree(vertex),
                orbit: self.orbit_of_vertex(vertex),
                edges: Vec::new(),
            };
            for (earlier, &earlier_vertex) in order[..index].iter().enumerate() {
                if contains(self.shape.rows[earlier_vertex], vertex) {
                    step.joined |= 1 << earlier;
                    let orbit = self.orbit_of_edge(vertex, earlier_vertex);
                    step.edges.push(StepEdge { to_step: earlier, orbit });
                }
                if contains(symmetric_vertices[earlier], vertex) {
                    step.outranks |= 1 << earlier;
                }
            }
            steps.push(step);
            symmetric_vertices.push(self.shape.orbit(vertex, &order[..index]));
        }
        steps
    }

    fn orbit_of_vertex(&self, vertex: usize) -> usize {
        let orbit = self.vertex_orbits.iter().position(|&orbit| contains(orbit, vertex));
        orbit.expect("every vertex is in an orbit")
    }

    fn orbit_of_edge(&self, one: usize, other: usize) -> usize {
        let edge = [one.min(other) as u32, one.max(other) as u32];
        let orbit = self.edge_orbits.iter().position(|orbit| orbit.contains(&edge));
        orbit.expect("every edge is in an orbit")
    }
}

fn vertex_orbits(shape: &Shape) -> Vec<Set> {
    let mut orbits = Vec::new();
    let mut covered: Set = 0;
    for vertex in 0..shape.vertices() {
        if !contains(covered, vertex) {
            let orbit = shape.orbit(vertex, &[]);
            covered |= orbit;
            orbits.push(orbit);
        }
    }
    orbits
}

/// Two edges are in one orbit exactly when marking the ends of either gives the same canonical form.
fn edge_orbits(shape: &Shape) -> Vec<Vec<Edge>> {
    let mut orbits: Vec<Vec<Edge>> = Vec::new();
    let mut forms_of_orbits = Vec::new();
    for edge @ [source, target] in shape.edges() {
        let ends = 1 << source | 1 << target;
        let (form, _order) = shape.canonical(&[ends]);
        match forms_of_orbits.iter().position(|known| *known == form) {
            Some(orbit) => orbits[orbit].push(edge),
            None => {
                forms_of_orbits.push(form);
                orbits.push(vec![edge]);
            }
        }
    }
    orbits
}

/// The most constrained vertex always goes next, so that dead ends show early. It has the most edges
/// to placed vertices, then the highest degree, then the lowest number. But it does not make the first
/// steps a clique of over `largest_clique`, if another can go next.
fn placing_order(shape: &Shape, largest_clique: usize) -> Vec<usize> {
    let mut order = Vec::new();
    let mut placed: Set = 0;
    loop {
        let priority = |&vertex: &usize| {
            let edges_to_placed = (shape.rows[vertex] & placed).count_ones();
            let with_it: Set = placed | 1 << vertex;
            let makes_clique = order.len() >= largest_clique
                && members(with_it).all(|member| with_it & !shape.rows[member] == 1 << member);
            (
                edges_to_placed > 0,
                !makes_clique,
                edges_to_placed,
                shape.degree(vertex),
                Reverse(vertex),
            )
        };
        let Some(next) = members(shape.all() & !placed).max_by_key(priority) else {
            return order;
        };
        order.push(next);
        placed |= 1 << next;
    }
}
