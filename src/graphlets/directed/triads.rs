//! The triad census of Holland and Leinhardt: every three nodes, connected or not, in 16 classes.

use super::catalogue::{CATALOGUE, EDGE_GRAPHLETS};

pub const TRIADS: usize = 16;
/// By isoclass. The digits count the pairs that are mutual, that have one arc, and that have none.
#[rustfmt::skip]
pub const TRIAD_NAMES: [&str; TRIADS] = [
    "003", "012", "021U", "102", "021C", "111D", "021D", "030T",
    "120D", "111U", "201", "030C", "120C", "120U", "210", "300",
];
/// The isoclasses, in the order in which the census lists them.
pub const CENSUS_ORDER: [usize; TRIADS] = [0, 1, 3, 6, 2, 4, 5, 9, 7, 11, 10, 8, 13, 12, 14, 15];
/// The isoclasses that are not connected.
const EMPTY: usize = 0;
const ONE_ARC: usize = 1;
const ONE_MUTUAL_PAIR: usize = 3;

/// `totals` has the induced copies of each graphlet of the catalogue, up to order 3.
pub fn triad_census(nodes: usize, totals: &[u128]) -> [u128; TRIADS] {
    let nodes = nodes as u128;
    let third_nodes = nodes.saturating_sub(2);
    let mut by_isoclass = [0; TRIADS];
    // A joined pair is in a triad with every third node. The connected ones are taken off below.
    by_isoclass[ONE_ARC] = totals[0] * third_nodes;
    by_isoclass[ONE_MUTUAL_PAIR] = totals[1] * third_nodes;
    for (graphlet, &copies) in CATALOGUE.graphlets.iter().zip(totals).skip(EDGE_GRAPHLETS) {
        let mutual_pairs = graphlet.digraph.mutual_pairs();
        by_isoclass[graphlet.isoclass] = copies;
        by_isoclass[ONE_ARC] -= copies * (graphlet.digraph.edges() - mutual_pairs) as u128;
        by_isoclass[ONE_MUTUAL_PAIR] -= copies * mutual_pairs as u128;
    }
    let all = nodes * nodes.saturating_sub(1) * third_nodes / 6;
    by_isoclass[EMPTY] = all - by_isoclass.iter().sum::<u128>();
    CENSUS_ORDER.map(|isoclass| by_isoclass[isoclass])
}
