//! Stars that need not be induced. Method: binomials of the degrees. Cost: O(m).

use super::pattern::Pattern;
use super::tally::{Count, Tally, binomial};

/// Counts the copies of `star` around `centre`.
pub fn count_from(tally: &mut Tally<impl Count>, star: &Pattern, column: usize, centre: u32) {
    let (graph, leaves) = (tally.graph, star.shape.vertices() - 1);
    let degree = graph.degree(centre);
    if degree < leaves {
        return;
    }
    let with_one_leaf = binomial(degree - 1, leaves - 1);
    if tally.of_edges {
        return graph.arcs(centre).for_each(|arc| tally.add(arc, column, with_one_leaf));
    }
    tally.add(centre as usize, column + star.steps[0].orbit, binomial(degree, leaves));
    for &leaf in graph.neighbours(centre) {
        tally.add(leaf as usize, column + star.steps[1].orbit, with_one_leaf);
    }
}
