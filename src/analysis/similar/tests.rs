//! The search against its twin, which measures every pair and sorts.

use proptest::prelude::*;

use super::boxes::{self, Column, LANES, Limit, Rounded};
use super::*;
use crate::context::Context;
use crate::graph::generate;
use crate::graphlets::{self, ORDERS};
use crate::sample::KeyedRng;
use crate::testing::{graph_of, seeded, threads};

fn measures() -> impl Strategy<Value = Similarity> {
    let all = vec![Similarity::Orbits, Similarity::DirectedOrbits, Similarity::Frequencies];
    prop::sample::select(all)
}

fn plain_best(query: &[Prepared], rows: Rows, top: usize, left_out: Option<u32>) -> Vec<Match> {
    let candidates = (0..).zip(rows.cells.chunks(rows.measure.width()));
    let mut all: Vec<Match> = candidates
        .filter(|&(node, _)| Some(node) != left_out)
        .map(|(node, cells)| Match { node, similarity: rows.measure.between(query, cells) })
        .collect();
    // The sort is stable, so ties stay in the order of their rows.
    all.sort_by(|first, second| second.similarity.total_cmp(&first.similarity));
    all.truncate(top);
    all
}

fn prepare(measure: Similarity, mut counts: Vec<f64>) -> Vec<Prepared> {
    if measure != Similarity::Frequencies {
        return counts.into_iter().map(Prepared::of_estimate).collect();
    }
    for order in ORDERS {
        graphlets::normalise(&mut counts[graphlets::columns(order)]);
    }
    counts.into_iter().map(Prepared::of_frequency).collect()
}

/// Variations of a few rows. Some are equal, some tie, and some differ by less than `f32` can tell.
fn awkward_rows(measure: Similarity, rows: usize, seed: u64) -> Vec<Prepared> {
    const FAMILIES: u64 = 5;
    const MOST_CHANGES: u64 = 4;
    const COUNTS: [f64; 7] = [0.0, 0.0, 1.0, 2.0, 1e3, 1e9, 1e38];
    const GROWTHS: [f64; 5] = [0.0, 1.0 + 1e-7, 1.0 + 1e-5, 1.01, 2.0];
    let width = measure.width();
    let pick = |rng: &mut KeyedRng, from: &[f64]| from[rng.below(from.len() as u64) as usize];
    let mut rng = KeyedRng::new(seed, 0, 0);
    let row = |_| {
        let mut family = KeyedRng::new(seed, rng.below(FAMILIES) as u32, 1);
        let mut counts = Vec::from_iter((0..width).map(|_| pick(&mut family, &COUNTS)));
        for _ in 0..rng.below(MOST_CHANGES) {
            counts[rng.below(width as u64) as usize] *= pick(&mut rng, &GROWTHS);
        }
        prepare(measure, counts)
    };
    (0..rows).flat_map(row).collect()
}

proptest! {
    #![proptest_config(seeded(60))]
    #[test]
    fn no_limit_excludes_a_box_with_a_row_that_reaches_it(measure in measures(), seed: u64) {
        let width = measure.width();
        let cells = awkward_rows(measure, 2 * LANES, seed);
        let (queries, rows) = cells.split_at(LANES * width);
        let mut singles: Vec<Column> = memory::zeroed(width).unwrap();
        for (lane, row) in rows.chunks(width).enumerate() {
            boxes::set_to_row(&mut singles, lane, measure, row);
        }
        let mut around: Vec<Column> = memory::zeroed(width).unwrap();
        boxes::set_around(&mut around, 0, &singles);
        for query in queries.chunks(width) {
            let rounded = Vec::from_iter(Rounded::row(measure, query));
            for (lane, row) in rows.chunks(width).enumerate() {
                let limit = Limit::of(measure.between(query, row));
                let bounds = |boxes| boxes::bounds(measure, &rounded, boxes, limit);
                prop_assert!(!limit.excludes(bounds(&singles)[lane]));
                prop_assert!(!limit.excludes(bounds(&around)[0]));
            }
        }
    }

    #[test]
    fn indexes_of_batches_match_the_twin(
        measure in measures(),
        rows in 1..900usize,
        batch_rows in 1..1200usize,
        top in prop_oneof![0..12usize, 0..1000usize],
        seed: u64,
    ) {
        const QUERIES: usize = 5;
        let context = threads(2);
        let job = Job::new(&context);
        let width = measure.width();
        let cells = awkward_rows(measure, QUERIES + rows, seed);
        let (queries, cells) = cells.split_at(QUERIES * width);
        let nodes = Vec::from_iter(0..rows as u32);
        let mut room = IndexRoom::new(measure, batch_rows).unwrap();
        let mut shortlists = [(); QUERIES].map(|()| Shortlist::with_room(top).unwrap());
        for (cells, nodes) in cells.chunks(batch_rows * width).zip(nodes.chunks(batch_rows)) {
            let index = Index::new(&job, Rows { cells, measure }, nodes, &mut room).unwrap();
            for (query, shortlist) in queries.chunks(width).zip(&mut shortlists) {
                index.search(&job, query, shortlist).unwrap();
            }
        }
        for (query, shortlist) in queries.chunks(width).zip(shortlists) {
            let expected = plain_best(query, Rows { cells, measure }, top, None);
            prop_assert_eq!(shortlist.into_best_first(), expected);
        }
    }
}

#[test]
fn the_shortcut_for_a_count_of_zero_changes_nothing() {
    assert!(Prepared::of_count(0) == Prepared::of_estimate(0.0));
}

fn exactly() -> EstimateOptions {
    EstimateOptions { method: Method::Exact, ..EstimateOptions::default() }
}

fn orbit_rows(graph: &Graph) -> Vec<Prepared> {
    let context = threads(1);
    let job = Job::new(&context);
    let options = exactly();
    let nodes = Vec::from_iter(0..graph.nodes() as u32);
    let mut cells = memory::zeroed(nodes.len() * NODE_ORBITS).unwrap();
    let profiles = Profiles::of(&job, graph, Similarity::Orbits, &options).unwrap();
    profiles.fill(&job, Similarity::Orbits, &nodes, &mut cells).unwrap();
    cells
}

fn assert_matches_the_twin(context: &Context, search: &NodeSearch) {
    let found = search.run(&Job::new(context), &exactly()).unwrap().matches;
    let own_cells = orbit_rows(search.graph);
    let candidates = Rows { cells: &orbit_rows(search.searched()), measure: Similarity::Orbits };
    assert_eq!(found.len(), search.queries.len());
    for (&query, found) in search.queries.iter().zip(found) {
        let cells = &own_cells[query as usize * NODE_ORBITS..][..NODE_ORBITS];
        let itself = search.other.is_none().then_some(query);
        assert_eq!(found, plain_best(cells, candidates, search.top, itself));
    }
}

/// So sparse that many nodes have equal rows.
fn sparse_graph(nodes: u32, seed: u64) -> Graph {
    const MEAN_DEGREE: f64 = 1.5;
    let density = (MEAN_DEGREE / f64::from(nodes)).min(1.0);
    graph_of(nodes as usize, generate::uniform(nodes, density, seed))
}

proptest! {
    #![proptest_config(seeded(40))]
    #[test]
    fn searches_of_graphs_match_the_twin(
        nodes in 1..60u32,
        other_nodes in prop::option::of(1..60u32),
        picks in prop::collection::vec(any::<u32>(), 0..80),
        top in prop_oneof![0..8usize, 0..70usize, Just(usize::MAX)],
        thread_count in 1..4usize,
        seed: u64,
    ) {
        let graph = &sparse_graph(nodes, seed);
        let other = other_nodes.map(|nodes| sparse_graph(nodes, !seed));
        let queries = &Vec::from_iter(picks.iter().map(|pick| pick % nodes));
        let search = NodeSearch { graph, queries, other: other.as_ref(), top, directed: false };
        assert_matches_the_twin(&threads(thread_count), &search);
    }
}

#[test]
fn the_least_budget_gives_the_same_matches_in_small_batches() {
    const NODES: u32 = 5000;
    let graph = &sparse_graph(NODES, 1);
    let queries = &Vec::from_iter((0..NODES).step_by(100));
    let search = NodeSearch { graph, queries, other: None, top: 10, directed: false };
    let within = |budget| Context { memory_budget: Some(budget), ..threads(2) };
    let mut budget = 1;
    while let Err(refusal) = search.run(&Job::new(&within(budget)), &exactly()) {
        budget = refusal.needed().unwrap();
    }
    assert_matches_the_twin(&within(budget), &search);
}
