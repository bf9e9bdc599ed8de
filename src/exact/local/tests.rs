use proptest::prelude::*;

use super::plan::{PassPrices, Passes};
use super::root::Root;
use super::table::RootCounter;
use crate::exact::twin::{self, Truth};
use crate::exact::{CountOptions, CountTable, Counted};
use crate::graph::{Edge, Graph, generate};
use crate::graphlets::ORDERS;
use crate::job::Job;
use crate::testing::{assert_budget_is_honest, graph_of, peak_bytes, seeded, threads};

const NO_PASSES: Passes = Passes { census: false, triangles: false };
const TRIANGLES: Passes = Passes { census: false, triangles: true };
const CENSUS: Passes = Passes { census: true, triangles: false };

fn rows_of(graph: &Graph, options: CountOptions, passes: Passes, roots: &[Edge]) -> Vec<u128> {
    let context = threads(2);
    let job = Job::new(&context);
    let mut cells = vec![0; roots.len() * options.columns()];
    let counter = RootCounter::with(&job, graph, options, passes).unwrap();
    counter.fill(&job, options, roots, &mut cells, Some).unwrap();
    cells
}

fn whole_row(graph: &Graph, options: CountOptions, row: usize) -> Vec<u128> {
    let context = threads(1);
    let job = Job::new(&context);
    let mut cells = vec![0; options.columns()];
    CountTable::new(&job, graph, options).unwrap().fill(&job, row, &mut cells, Some).unwrap();
    cells
}

fn nodes(rows: impl IntoIterator<Item = u32>) -> Vec<Edge> {
    rows.into_iter().map(|row| [row; 2]).collect()
}

#[test]
fn nodes_and_edges_match_the_twin() {
    for (graph, induced) in twin::graphs().zip([true, false].into_iter().cycle()) {
        let truth = Truth::of(&graph, induced);
        let edges = graph.edge_list(&Job::new(&threads(1))).unwrap();
        let all_nodes = nodes(0..graph.nodes() as u32);
        for (order, passes) in
            ORDERS.into_iter().flat_map(|order| [(order, NO_PASSES), (order, TRIANGLES)])
        {
            let options = CountOptions { of: Counted::Orbits, order, induced, directed: false };
            let found = rows_of(&graph, options, passes, &all_nodes);
            for (row, found) in found.chunks(options.columns()).enumerate() {
                assert_eq!(found, &truth.nodes[graph.rank(row) as usize][..found.len()]);
            }
            let options = CountOptions { of: Counted::EdgeOrbits, ..options };
            let found = rows_of(&graph, options, passes, &edges);
            for (edge, found) in edges.iter().zip(found.chunks(options.columns())) {
                let ranks = edge.map(|row| graph.rank(row as usize));
                assert_eq!(found, &truth.edge(ranks)[..found.len()]);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]
    #[test]
    fn a_row_is_that_of_the_whole_table_with_the_pair_joined(
        scale in 3..9u32,
        edges_per_node in 1..4usize,
        seed: u64,
        ends: [prop::sample::Index; 2],
        order in 3..=5usize,
        induced: bool,
        passes in prop::sample::select(&[NO_PASSES, TRIANGLES, CENSUS][..]),
    ) {
        let count = 1usize << scale;
        let edges = generate::rmat(scale, edges_per_node * count / 2, seed);
        let graph = graph_of(count, edges.clone());
        // Ends of edges, so that hubs are common.
        let first = ends[0].get(&edges)[0];
        let second = ends[1].get(&edges)[1];
        for of in [Counted::Graphlets, Counted::Orbits] {
            let options = CountOptions { of, order, induced, directed: false };
            let found = rows_of(&graph, options, passes, &nodes([first]));
            prop_assert_eq!(found, whole_row(&graph, options, first as usize));
        }
        if first != second {
            let options = CountOptions { of: Counted::EdgeOrbits, order, induced, directed: false };
            let joined = graph_of(count, [vec![[first, second]], edges].concat());
            let found = rows_of(&graph, options, passes, &[[first, second]]);
            prop_assert_eq!(found, whole_row(&joined, options, 0));
        }
    }
}

/// Its lists span several windows, and its hubs are searched and not scanned.
#[test]
fn a_large_graph_with_hubs_matches_the_whole_table() {
    let graph = graph_of(1 << 16, generate::rmat(16, 60_000, 3));
    let context = threads(2);
    let job = Job::new(&context);
    let edges = graph.edge_list(&job).unwrap();
    for of in [Counted::Orbits, Counted::EdgeOrbits] {
        let options = CountOptions { of, order: 5, induced: true, directed: false };
        let table = CountTable::new(&job, &graph, options).unwrap();
        let counter = RootCounter::with(&job, &graph, options, TRIANGLES).unwrap();
        for (index, &edge) in edges.iter().enumerate().step_by(2000) {
            let end = edge.into_iter().min_by_key(|&row| graph.rank(row as usize)).unwrap();
            let (root, row) = match of {
                Counted::Orbits => ([end; 2], end as usize),
                _ => (edge, index),
            };
            let mut expected = vec![0; options.columns()];
            let mut found = expected.clone();
            table.fill(&job, row, &mut expected, Some).unwrap();
            counter.fill(&job, options, &[root], &mut found, Some).unwrap();
            assert_eq!(found, expected);
        }
    }
}

fn ring(count: u32) -> Graph {
    let steps = |node: u32| [1, 2].map(|step| [node, (node + step) % count]);
    graph_of(count as usize, (0..count).flat_map(steps).collect())
}

#[test]
fn a_pass_is_chosen_only_where_it_pays() {
    let context = threads(1);
    let choose = |graph: &Graph, of, roots: &[Edge]| {
        let options = CountOptions { of, order: 5, induced: true, directed: false };
        let roots = roots.iter().map(|&rows| Root::of(graph, rows));
        PassPrices::of(graph, options).unwrap().choose(&Job::new(&context), graph, roots).unwrap()
    };
    let sparse = ring(50_000);
    assert_eq!(choose(&sparse, Counted::Orbits, &nodes(0..100)), NO_PASSES);
    assert_eq!(choose(&sparse, Counted::Orbits, &nodes(0..40_000)), CENSUS);
    let new_pairs = Vec::from_iter((0..40_000).map(|node| [node, node + 3]));
    assert_eq!(choose(&sparse, Counted::EdgeOrbits, &new_pairs), TRIANGLES);
    let clique = graph_of(200, generate::uniform(200, 1.0, 1));
    assert_eq!(choose(&clique, Counted::Orbits, &nodes([0])), CENSUS);
}

#[test]
fn only_a_question_about_a_hub_counts_the_whole_graph() {
    let mut edges = ring(50_000).edge_list(&Job::new(&threads(1))).unwrap();
    edges.extend((1..5000).map(|node| [0, node]));
    let graph = graph_of(50_000, edges);
    let context = threads(1);
    let job = Job::new(&context);
    let options = CountOptions::plain(Counted::Orbits, 5);
    let counter = RootCounter::for_any_roots(&job, &graph, options, true).unwrap();
    let is_costly =
        |node| counter.for_costly_nodes(&job, options, &nodes([node])).unwrap().is_some();
    assert_eq!([0, 100, 20_000].map(is_costly), [true, false, false]);
}

#[test]
fn a_row_takes_the_same_memory_in_a_graph_of_any_size() {
    let context = threads(1);
    let options = CountOptions::plain(Counted::Orbits, 5);
    let peak_in = |graph: Graph| {
        let job = Job::new(&context);
        let counter = RootCounter::for_any_roots(&job, &graph, options, true).unwrap();
        let ask = || counter.fill(&job, options, &nodes([7]), &mut [0; 73], Some).unwrap();
        // A probe for headroom falls in only some calls.
        (0..3).map(|_| peak_bytes(ask)).min()
    };
    assert_eq!(peak_in(ring(100)), peak_in(ring(200_000)));
}

#[test]
fn the_stated_memory_covers_storing_the_triangles() {
    let graph = graph_of(1 << 15, generate::rmat(15, 300_000, 1));
    let options = CountOptions::plain(Counted::Orbits, 4);
    assert_budget_is_honest(&graph, |job| {
        RootCounter::for_any_roots(job, &graph, options, true).map(drop)
    });
}
