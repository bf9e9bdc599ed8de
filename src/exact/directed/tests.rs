//! Against the plain, slow twin, which looks at every set of up to four nodes.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::DirectedTable;
use crate::exact::{CountOptions, CountTable, Counted};
use crate::graph::{Edge, Graph, generate};
use crate::graphlets::directed::{CATALOGUE, Digraph, ORBITS, orbit_columns};
use crate::graphlets::{NODES, pair_bit};
use crate::job::Job;
use crate::testing::{assert_budget_is_honest, graph_of, seeded, threads};

fn digraph_of(nodes: usize, arcs: Vec<Edge>) -> Graph {
    let mut graph = graph_of(nodes, arcs);
    graph.keep_directions(&Job::new(&threads(1))).unwrap();
    graph
}

fn options(of: Counted, order: usize, induced: bool) -> CountOptions {
    CountOptions { of, order, induced, directed: true }
}

fn count(graph: &Graph, options: CountOptions, thread_count: usize) -> Vec<u128> {
    let context = threads(thread_count);
    let job = Job::new(&context);
    let mut cells = vec![0; options.rows(graph) * options.columns()];
    let table = DirectedTable::new(&job, graph, options).unwrap();
    table.fill(&job, &|row| row, &mut cells, Some).unwrap();
    cells
}

/// Each node's orbits.
fn twin(nodes: usize, arcs: &[Edge], induced: bool) -> Vec<Vec<u128>> {
    let arcs: BTreeSet<[usize; 2]> = arcs.iter().map(|arc| arc.map(|end| end as usize)).collect();
    let mut rows = vec![vec![0; ORBITS]; nodes];
    for set in (0..1u32 << nodes).filter(|set| (2..=4).contains(&set.count_ones())) {
        let mut members = Vec::from_iter((0..nodes).filter(|node| set >> node & 1 == 1));
        let order = members.len();
        for _root in 0..order {
            members.rotate_left(1);
            let pairs = (0..order).flat_map(|tail| (0..order).map(move |head| [tail, head]));
            let is_arc = |pair: &[usize; 2]| {
                pair[0] != pair[1] && arcs.contains(&pair.map(|at| members[at]))
            };
            let whole = Digraph::of(order, pairs.filter(is_arc));
            let parts = if induced { vec![whole] } else { whole.subgraphs().collect() };
            for orbit in parts.into_iter().filter_map(|part| CATALOGUE.orbit_of(part)) {
                rows[members[0]][orbit] += 1;
            }
        }
    }
    rows
}

/// A third of the edges each way, and a third mutual.
fn with_any_directions(edges: Vec<Edge>) -> Vec<Edge> {
    let arcs = edges.into_iter().zip(0u64..).flat_map(|([a, b], index)| {
        match crate::hash::mix(index) % 3 {
            0 => vec![[a, b]],
            1 => vec![[b, a]],
            _ => vec![[a, b], [b, a]],
        }
    });
    arcs.collect()
}

proptest! {
    #![proptest_config(seeded(60))]
    #[test]
    fn every_table_matches_the_twin(
        arcs in prop::collection::vec([0..11u32, 0..11u32], 0..130),
        order in 3..=4usize,
        induced: bool,
    ) {
        let nodes = 12;
        let truth = twin(nodes, &arcs, induced);
        let graph = digraph_of(nodes, arcs);
        let found = |of| count(&graph, options(of, order, induced), 1);
        let orbits = truth.iter().flat_map(|row| &row[..orbit_columns(order)]);
        prop_assert!(found(Counted::Orbits).iter().eq(orbits));

        let graphlets = || CATALOGUE.graphlets.iter().filter(|one| (3..=order).contains(&one.digraph.order));
        let of_node = |row: &Vec<u128>| Vec::from_iter(graphlets().map(|one| row[one.orbits.clone()].iter().sum::<u128>()));
        let by_node: Vec<Vec<u128>> = truth.iter().map(of_node).collect();
        prop_assert_eq!(found(Counted::Graphlets), by_node.concat());
        let total = |column: usize| by_node.iter().map(|row| row[column]).sum::<u128>();
        let totals = graphlets().enumerate().map(|(column, one)| total(column) / one.digraph.order as u128);
        prop_assert_eq!(found(Counted::Totals), Vec::from_iter(totals));
    }
}

#[test]
fn orbits_sum_to_the_undirected_ones_on_any_threads() {
    let graph = digraph_of(1 << 9, with_any_directions(generate::rmat(9, 6000, 1)));
    let directed = count(&graph, options(Counted::Orbits, 4, true), 1);
    assert_eq!(directed, count(&graph, options(Counted::Orbits, 4, true), 4));
    let totals = |thread_count| count(&graph, options(Counted::Totals, 4, true), thread_count);
    assert_eq!(totals(1), totals(4));

    let plain = CountOptions { directed: false, ..options(Counted::Orbits, 4, true) };
    let mut expected = vec![0; graph.nodes() * plain.columns()];
    let context = threads(1);
    let job = Job::new(&context);
    CountTable::new(&job, &graph, plain).unwrap().fill(&job, 0, &mut expected, Some).unwrap();
    let mut found = vec![0; expected.len()];
    for (row, sums) in directed.chunks(ORBITS).zip(found.chunks_mut(plain.columns())) {
        for (orbit, count) in CATALOGUE.orbits.iter().zip(row) {
            let mask =
                orbit.rooted.arcs().fold(0, |mask, [tail, head]| mask | pair_bit(tail, head));
            sums[NODES.at_root(mask).unwrap()] += count;
        }
    }
    assert_eq!(found, expected);
}

#[test]
fn a_hub_passes_64_bits() {
    let leaves = 5_000_000;
    let graph = digraph_of(leaves + 1, (1..=leaves as u32).map(|leaf| [0, leaf]).collect());
    let context = threads(2);
    let job = Job::new(&context);
    let table = DirectedTable::new(&job, &graph, options(Counted::Orbits, 4, true)).unwrap();
    let mut row = vec![0; ORBITS];
    table.fill(&job, &|_| 0, &mut row, Some).unwrap();
    let leaves = leaves as u128;
    let claws = leaves * (leaves - 1) * (leaves - 2) / 6;
    let out_claw = CATALOGUE.orbit_of(Digraph::of(4, [[0, 1], [0, 2], [0, 3]])).unwrap();
    assert!(claws > u64::MAX.into());
    assert_eq!(row[out_claw], claws);
    let narrow = table.fill(&job, &|_| 0, &mut [0u64; ORBITS], |count| count.try_into().ok());
    assert_eq!(narrow.unwrap_err().kind(), crate::error::ErrorKind::Overflow);
}

#[test]
fn the_budget_is_honest() {
    let graph = digraph_of(1 << 15, with_any_directions(generate::rmat(15, 100_000, 1)));
    for (of, order) in [(Counted::Orbits, 4), (Counted::Totals, 4), (Counted::Triads, 3)] {
        assert_budget_is_honest(&graph, |job| {
            DirectedTable::new(job, &graph, options(of, order, true)).map(drop)
        });
    }
}
