//! What the page draws patterns and orbits from: a number of nodes, and edges or arcs between them.

use serde_json::{Value, json};

use crate::graphlets::directed::{self, Digraph, EDGE_GRAPHLETS, SarajlicNumbers};
use crate::graphlets::{self, CATALOGUE};

/// The nodes in the smallest pattern.
pub const TRIAD_ORDER: usize = 3;

/// The pattern in this column of a table of graphlets.
pub fn of_pattern(column: usize, directed: bool) -> Value {
    if directed {
        return of_digraph(directed::CATALOGUE.graphlets[EDGE_GRAPHLETS + column].digraph);
    }
    let graphlet = graphlets::in_column(column);
    undirected(graphlet.order(), graphlet.edges)
}

/// An orbit's name and graphlet, with one `node` that has it.
pub fn of_orbit(orbit: usize) -> Value {
    let mut graphlets = CATALOGUE.iter();
    let found = graphlets.find_map(|graphlet| {
        let node = graphlet.orbits.iter().position(|&other| usize::from(other) == orbit)?;
        Some((graphlet, node))
    });
    let (graphlet, node) = found.expect("every orbit is in a graphlet");
    let shape = undirected(graphlet.order(), graphlet.edges);
    json!({"id": format!("O{orbit}"), "shape": shape, "node": node})
}

/// The same for each orbit of Sarajlić et al. up to order 3. They go in their order, under our names.
pub fn of_directed_orbits() -> Vec<Value> {
    let numbers = SarajlicNumbers::new();
    let mut shapes = vec![Value::Null; directed::sarajlic_columns(TRIAD_ORDER)];
    for ours in 0..directed::orbit_columns(TRIAD_ORDER) {
        if let Some(theirs) = numbers.of_orbit(ours) {
            let shape = of_digraph(directed::CATALOGUE.orbits[ours].rooted);
            shapes[theirs] = json!({"id": format!("DO{ours}"), "shape": shape, "node": 0});
        }
    }
    shapes
}

fn undirected(order: usize, edges: &[(u8, u8, u8)]) -> Value {
    let edges = Vec::from_iter(edges.iter().map(|&(one, other, _orbit)| [one, other]));
    json!({"order": order, "edges": edges})
}

fn of_digraph(digraph: Digraph) -> Value {
    json!({"order": digraph.order, "edges": Vec::from_iter(digraph.arcs())})
}
