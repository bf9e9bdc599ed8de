//! The plain names of patterns. A number in a name counts nodes.

use super::directed::{self, Digraph, EDGE_GRAPHLETS};
use super::layout::GRAPHLETS;

/// By column: G1 to G29.
pub const NAMES: [&str; GRAPHLETS] = [
    "wedge",
    "triangle",
    "4-path",
    "claw",
    "4-cycle",
    "paw",
    "diamond",
    "4-clique",
    "5-path",
    "fork",
    "5-star",
    "bull",
    "tadpole",
    "cricket",
    "5-cycle",
    "banner",
    "dart",
    "bowtie",
    "kite",
    "biclique",
    "house",
    "book",
    "tailed 4-clique",
    "gem",
    "chorded biclique",
    "eared 4-clique",
    "wheel",
    "bipyramid",
    "5-clique",
];

/// Each with its arcs. A triad's name ends in its name in the triad census. Those of order 4 are the
/// motifs of Milo et al. 2002.
const DIRECTED_NAMES: [(&str, &[[usize; 2]]); 16] = [
    ("fan-out (021D)", &[[0, 1], [0, 2]]),
    ("fan-in (021U)", &[[1, 0], [2, 0]]),
    ("chain (021C)", &[[0, 1], [1, 2]]),
    ("mutual pair with an input (111D)", &[[0, 1], [1, 0], [2, 0]]),
    ("mutual pair with an output (111U)", &[[0, 1], [1, 0], [0, 2]]),
    ("mutual wedge (201)", &[[0, 1], [1, 0], [0, 2], [2, 0]]),
    ("feed-forward loop (030T)", &[[0, 1], [1, 2], [0, 2]]),
    ("feedback loop (030C)", &[[0, 1], [1, 2], [2, 0]]),
    ("regulated mutual pair (120D)", &[[0, 1], [1, 0], [2, 0], [2, 1]]),
    ("regulating mutual pair (120U)", &[[0, 1], [1, 0], [0, 2], [1, 2]]),
    ("feedback loop with a mutual pair (120C)", &[[0, 1], [1, 0], [1, 2], [2, 0]]),
    ("semi-clique (210)", &[[0, 1], [1, 0], [0, 2], [2, 0], [1, 2]]),
    ("mutual clique (300)", &[[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]]),
    ("bi-fan", &[[0, 2], [0, 3], [1, 2], [1, 3]]),
    ("bi-parallel", &[[0, 1], [0, 2], [1, 3], [2, 3]]),
    ("4-node feedback loop", &[[0, 1], [1, 2], [2, 3], [3, 0]]),
];

/// Of the directed graphlet in this column, where D1 is 0. It is empty for most of order 4.
pub fn directed_name(column: usize) -> &'static str {
    let catalogue = &*directed::CATALOGUE;
    let is_this_one = |arcs: &[[usize; 2]]| {
        let order = arcs.as_flattened().iter().max().map_or(0, |last| last + 1);
        let orbit = catalogue.orbit_of(Digraph::of(order, arcs.iter().copied()));
        orbit.is_some_and(|orbit| catalogue.orbits[orbit].graphlet == EDGE_GRAPHLETS + column)
    };
    DIRECTED_NAMES.iter().find(|(_, arcs)| is_this_one(arcs)).map_or("", |(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_triad_has_a_name_that_ends_in_that_of_the_census() {
        for column in 0..directed::graphlet_columns(3) {
            let isoclass = directed::CATALOGUE.graphlets[EDGE_GRAPHLETS + column].isoclass;
            let in_census = format!("({})", directed::TRIAD_NAMES[isoclass]);
            assert!(directed_name(column).ends_with(&in_census), "{in_census}");
        }
        let names = (0..directed::graphlet_columns(4)).map(directed_name);
        assert_eq!(names.filter(|name| !name.is_empty()).count(), DIRECTED_NAMES.len());
    }
}
