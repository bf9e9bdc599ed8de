//! The kernels against a slow twin that tries every map, and against the orbit counter.

use std::collections::BTreeSet;
use std::path::Path;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::kernels::{PatternColumns, PatternsByKernel};
use super::pattern::Pattern;
use super::shape::{Shape, contains};
use super::{Dictionary, Matching, OrderSix, PatternCounter};
use crate::exact::{CountOptions, CountTable, Counted};
use crate::graph::{Edge, Graph, Level, generate};
use crate::job::Job;
use crate::testing::{graph_of, seeded, threads};

/// What is counted.
#[derive(Clone, Copy, Debug)]
struct Question {
    level: Level,
    matching: Matching,
}

const COPIES: [Question; 4] = [
    Question { level: Level::Nodes, matching: Matching::Induced },
    Question { level: Level::Nodes, matching: Matching::NonInduced },
    Question { level: Level::Edges, matching: Matching::Induced },
    Question { level: Level::Edges, matching: Matching::NonInduced },
];

fn dictionary(list: &str) -> Dictionary {
    Dictionary::parse(&Job::new(&threads(1)), &[Path::new(list)]).unwrap()
}

fn random_shape(vertices: u32, density: f64, seed: u64) -> Shape {
    Shape::new(vertices as usize, generate::uniform(vertices, density, seed))
}

/// The ways to count, which must all give the same table.
#[derive(Clone, Copy, Debug)]
enum Way {
    GeneralMatcher,
    FastestKernels,
    WithoutSearching,
    SearchingOnlyDense,
}

/// The table for a graph, row after row.
fn counted(
    dictionary: &Dictionary,
    question: Question,
    way: Way,
    graph: &Graph,
    edges: &[Edge],
    workers: usize,
) -> Vec<u64> {
    const LEFT_OVER: u64 = 7;
    let context = threads(workers);
    let job = Job::new(&context);
    let counter = PatternCounter::new(dictionary, question.level, question.matching).unwrap();
    let all = PatternColumns::all(&dictionary.patterns, question.level);
    let general = PatternsByKernel::all_general(all, question.matching == Matching::Induced);
    let without_searching = matches!(way, Way::WithoutSearching | Way::SearchingOnlyDense);
    let mut strategy = counter.strategies.with(&job, without_searching, without_searching).unwrap();
    strategy.route.searches_dense = matches!(way, Way::SearchingOnlyDense);
    if let Way::GeneralMatcher = way {
        strategy.searched = &general;
    }
    let rows = if question.level == Level::Edges { edges.len() } else { graph.nodes() };
    let mut table = vec![LEFT_OVER; rows * counter.columns];
    counter.count_by(&job, &strategy, graph, edges, &mut table).unwrap();
    table
}

/// The image of each of a pattern's vertices.
type VertexMap = Vec<usize>;
/// A vertex or an edge, as the set of its vertices.
type VertexOrEdge = BTreeSet<usize>;

/// Every map that keeps the pattern's edges: injective for a copy, and keeping the other pairs too for an
/// induced one.
fn all_maps(pattern: &Shape, host: &Shape, matching: Matching) -> Vec<VertexMap> {
    let can_extend = |map: &VertexMap, image: usize| {
        map.iter().enumerate().all(|(earlier, &earlier_image)| {
            let in_pattern = contains(pattern.rows[earlier], map.len());
            let in_host = contains(host.rows[earlier_image], image);
            let keeps_pair = in_pattern == in_host || (in_host && matching != Matching::Induced);
            (earlier_image != image || matching == Matching::Homomorphisms) && keeps_pair
        })
    };
    let mut maps = vec![VertexMap::new()];
    for _ in 0..pattern.vertices() {
        let mut longer_maps = Vec::new();
        for map in &maps {
            for image in 0..host.vertices() {
                if can_extend(map, image) {
                    longer_maps.push([&map[..], &[image]].concat());
                }
            }
        }
        maps = longer_maps;
    }
    maps
}

fn vertices_or_edges(shape: &Shape, level: Level) -> Vec<VertexOrEdge> {
    match level {
        Level::Edges => shape.edges().map(|edge| edge.map(|end| end as usize).into()).collect(),
        _ => (0..shape.vertices()).map(|vertex| [vertex].into()).collect(),
    }
}

fn image_of(item: &VertexOrEdge, map: &VertexMap) -> VertexOrEdge {
    item.iter().map(|&vertex| map[vertex]).collect()
}

/// One pattern's columns, from the definitions of an orbit and of a copy.
fn twin_columns(pattern: &Shape, host: &Shape, question: Question) -> Vec<Vec<u64>> {
    let automorphisms = all_maps(pattern, pattern, Matching::Induced);
    let mut orbits: Vec<BTreeSet<VertexOrEdge>> = Vec::new();
    for item in vertices_or_edges(pattern, question.level) {
        if !orbits.iter().any(|orbit| orbit.contains(&item)) {
            orbits.push(automorphisms.iter().map(|map| image_of(&item, map)).collect());
        }
    }

    let maps = all_maps(pattern, host, question.matching);
    let counts_copies = question.matching != Matching::Homomorphisms;
    let rows = vertices_or_edges(host, question.level);
    let mut columns = Vec::new();
    for orbit in &orbits {
        let mut hits = vec![0; rows.len()];
        for map in &maps {
            // Homomorphisms are counted at the orbit's first member.
            for item in orbit.iter().take(if counts_copies { usize::MAX } else { 1 }) {
                let image = image_of(item, map);
                let row = rows.iter().position(|row| *row == image).unwrap();
                hits[row] += 1;
            }
        }
        // Each copy has a map for each automorphism.
        let maps_per_count = if counts_copies { automorphisms.len() as u64 } else { 1 };
        columns.push(hits.into_iter().map(|hits| hits / maps_per_count).collect());
    }
    columns
}

/// The twin's table for a whole dictionary, row after row.
fn twin_table(dictionary: &Dictionary, host: &Shape, question: Question) -> Vec<u64> {
    let mut columns = Vec::new();
    for pattern in &dictionary.patterns {
        columns.extend(twin_columns(&pattern.shape, host, question));
    }
    let mut table = Vec::new();
    for row in 0..columns[0].len() {
        table.extend(columns.iter().map(|column| column[row]));
    }
    table
}

fn assert_like_twin(dictionary: &Dictionary, host: &Shape, workers: usize) {
    let edges: Vec<Edge> = host.edges().collect();
    let graph = graph_of(host.vertices(), edges.clone());
    for question in COPIES {
        let expected = twin_table(dictionary, host, question);
        // Planning for induced patterns of 7 vertices takes seconds.
        let largest = dictionary.patterns.last().unwrap().shape.vertices();
        let is_quick = largest < 7 || question.matching != Matching::Induced;
        let ways = [Way::GeneralMatcher, Way::FastestKernels].into_iter();
        for way in ways.chain(is_quick.then_some(Way::WithoutSearching)) {
            let found = counted(dictionary, question, way, &graph, &edges, workers);
            assert_eq!(found, expected, "{question:?} {way:?}");
        }
    }
}

fn one_random_pattern(size: u32, density: f64, seed: u64) -> Dictionary {
    let mut shapes = (seed..).map(|seed| random_shape(size, density, seed));
    let shape = shapes.find(Shape::is_connected).unwrap();
    Dictionary { patterns: vec![Pattern::new("any".into(), shape)] }
}

/// Copies of one random graph, joined in a ring if the seed is even. That gives many automorphisms,
/// and few twins.
fn symmetric_shape(copies: u32, density: f64, seed: u64) -> Shape {
    const PART_SIZE: u32 = 6;
    let vertices = PART_SIZE * copies;
    let part = generate::uniform(PART_SIZE, density, seed);
    let mut edges = Vec::new();
    for copy in 0..copies {
        let first = PART_SIZE * copy;
        edges.extend(part.iter().map(|edge| edge.map(|end| first + end)));
        if seed.is_multiple_of(2) {
            let second_of_next_copy = (first + PART_SIZE + 1) % vertices;
            edges.push([first, second_of_next_copy]);
        }
    }
    Shape::new(vertices as usize, edges)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn families_match_the_twin(
        vertices in 0..9u32,
        density in 0.1..1.0,
        seed: u64,
        list in 0..4usize,
    ) {
        let lists = ["cycles:7,stars:5", "cliques:6,paths:5", "trees:6,cliques:4", "cycles:3"];
        let workers = 1 + list;
        assert_like_twin(&dictionary(lists[list]), &random_shape(vertices, density, seed), workers);
    }

    #[test]
    fn random_patterns_match_the_twin(
        size in 2..7u32,
        pattern_density in 0.3..0.9,
        host_density in 0.3..0.9,
        seed: u64,
    ) {
        let dictionary = one_random_pattern(size, pattern_density, seed);
        assert_like_twin(&dictionary, &random_shape(9, host_density, !seed), 2);
    }

    #[test]
    fn homomorphisms_match_the_twin(size in 2..9u32, density in 0.3..0.8, seed: u64) {
        let dictionary = one_random_pattern(size, density, seed);
        let host = random_shape(6, 0.65, !seed);
        let edges: Vec<Edge> = host.edges().collect();
        let graph = graph_of(host.vertices(), edges.clone());
        for level in [Level::Nodes, Level::Edges] {
            let question = Question { level, matching: Matching::Homomorphisms };
            let found = counted(&dictionary, question, Way::WithoutSearching, &graph, &edges, 2);
            prop_assert_eq!(found, twin_table(&dictionary, &host, question));
        }
    }

    #[test]
    fn a_canonical_form_does_not_depend_on_the_numbering(
        seed: u64,
        copies in 1..6u32,
        density in 0.0..1.0,
    ) {
        let shape = symmetric_shape(copies, density, seed);
        let (form, order) = shape.canonical(&[]);
        prop_assert_eq!(&shape.renumbered(&order), &form);

        let mut shuffled: Vec<u8> = (0..shape.vertices() as u8).collect();
        shuffled.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let (form_of_shuffled, _order) = shape.renumbered(&shuffled).canonical(&[]);
        prop_assert_eq!(form_of_shuffled, form);
    }
}

#[test]
fn the_prism_has_two_edge_orbits_though_all_its_vertices_are_alike() {
    let triangles = [[0, 1], [1, 2], [0, 2], [3, 4], [4, 5], [3, 5]];
    let rungs = [[0, 3], [1, 4], [2, 5]];
    let prism = Pattern::new("prism".into(), Shape::new(6, triangles.into_iter().chain(rungs)));
    assert_eq!(prism.orbits(Level::Nodes), 1);
    assert_eq!(prism.orbits(Level::Edges), 2);
}

#[test]
fn families_have_their_known_sizes() {
    // Sums of OEIS A000055 and A001349, from 3 vertices on.
    assert_eq!(dictionary("trees:12").patterns.len(), 985);
    assert_eq!(dictionary("graphlets:7").patterns.len(), 994);
    // The orbits 1 to 479.
    assert_eq!(dictionary("graphlets:6").legend(Level::Nodes).count(), 479);
    // Thirty of each, and the triangle is both.
    assert_eq!(dictionary("cycles:32, cliques:32").patterns.len(), 59);
}

#[test]
fn graphlets_match_the_orbit_counter() {
    const SCALE: u32 = 7;
    const VERTICES: usize = 1 << SCALE;
    let context = threads(2);
    let job = Job::new(&context);
    let dictionary = dictionary("graphlets:5");
    let graph = graph_of(VERTICES, generate::rmat(SCALE, 400, 1));
    let edges = graph.edge_list(&job).unwrap();

    for question in COPIES {
        let induced = question.matching == Matching::Induced;
        let of = if question.level == Level::Edges { Counted::EdgeOrbits } else { Counted::Orbits };
        let options = CountOptions { of, order: 5, induced, directed: false };
        let mut orbits = vec![0; options.rows(&graph) * options.columns()];
        let table = CountTable::new(&job, &graph, options).unwrap();
        table.fill(&job, 0, &mut orbits, |count| u64::try_from(count).ok()).unwrap();

        // A node's first orbit is its degree, which no graphlet gives.
        let skipped_columns = options.columns() - dictionary.legend(question.level).count();
        let mut expected = Vec::new();
        for row in orbits.chunks(options.columns()) {
            expected.extend_from_slice(&row[skipped_columns..]);
        }
        for way in [Way::FastestKernels, Way::WithoutSearching] {
            assert_eq!(counted(&dictionary, question, way, &graph, &edges, 2), expected);
        }
    }
}

/// For graphs that are too large for the twin.
fn assert_like_general_matcher(list: &str, vertices: u32, density: f64) {
    let dictionary = dictionary(list);
    let edges = generate::uniform(vertices, density, 1);
    let questions = [
        Question { level: Level::Nodes, matching: Matching::Induced },
        Question { level: Level::Edges, matching: Matching::NonInduced },
    ];
    let graph = graph_of(vertices as usize, edges.clone());
    for question in questions {
        let table_of = |way| counted(&dictionary, question, way, &graph, &edges, 2);
        let special = table_of(Way::FastestKernels);
        assert!(special == table_of(Way::GeneralMatcher), "{list} differ for {question:?}");
        assert!(special.iter().any(|&count| count > 0), "the graph has no {list}");
    }
}

#[test]
fn long_cycles_match_the_general_matcher() {
    assert_like_general_matcher("cycles:15", 40, 0.07);
}

#[test]
fn cliques_among_more_than_64_neighbours_match_the_general_matcher() {
    assert_like_general_matcher("cliques:4", 110, 0.8);
}

#[test]
fn large_cliques_match_the_general_matcher() {
    assert_like_general_matcher("cliques:9", 24, 0.85);
}

#[test]
fn decomposition_matches_the_matcher_on_a_graph_with_hubs_and_leaves() {
    let graph = graph_of(1 << 5, generate::rmat(5, 90, 1));
    let edges = graph.edge_list(&Job::new(&threads(1))).unwrap();
    let jobs = COPIES.map(|question| ("graphlets:6", question));
    let larger = [("paths:7", COPIES[0]), ("cycles:8,paths:8", COPIES[1]), ("cycles:8", COPIES[3])];
    for (list, question) in jobs.into_iter().chain(larger) {
        let dictionary = dictionary(list);
        let table_of = |way, workers| counted(&dictionary, question, way, &graph, &edges, workers);
        let searched = table_of(Way::FastestKernels, 1);
        for way in [Way::WithoutSearching, Way::SearchingOnlyDense] {
            assert!(table_of(way, 3) == searched, "{list} differ for {question:?}, {way:?}");
        }
    }
}

fn order_six<T: Copy + Default + Send + TryFrom<u128>>(graph: &Graph, of: Counted) -> Vec<T> {
    let context = threads(2);
    let job = Job::new(&context);
    let options = CountOptions::plain(of, 6);
    let table =
        OrderSix::new(&job).unwrap().counter(options).unwrap().table(&job, graph, drop).unwrap();
    let mut cells = vec![T::default(); options.rows(graph) * options.columns()];
    table.fill(&job, &|row| row, &mut cells, |count| count.try_into().ok()).unwrap();
    cells
}

#[test]
fn order_six_matches_the_twin() {
    let graphlets = OrderSix::new(&Job::new(&threads(1))).unwrap();
    for (density, seed) in [(0.35, 1), (0.6, 2), (0.8, 3)] {
        let host = random_shape(10, density, seed);
        let edges: Vec<Edge> = host.edges().collect();
        let graph = graph_of(10, edges.clone());
        let expected = twin_table(&graphlets.dictionary, &host, COPIES[0]);
        assert_eq!(order_six::<u64>(&graph, Counted::Orbits), expected);
        let decomposed =
            counted(&graphlets.dictionary, COPIES[0], Way::WithoutSearching, &graph, &edges, 2);
        assert_eq!(decomposed, expected);
    }
}

#[test]
fn a_hub_is_counted_by_formula_and_past_64_bits() {
    const LEAVES: u32 = 20_000;
    let dictionary = dictionary("trees:6");
    let graph = graph_of(1 + LEAVES as usize, (1..=LEAVES).map(|leaf| [0, leaf]).collect());
    let counter = PatternCounter::new(&dictionary, Level::Nodes, Matching::Homomorphisms).unwrap();
    let mut table = vec![0u128; graph.nodes() * counter.columns];
    counter.count_in(&Job::new(&threads(2)), &graph, &[], &mut table).unwrap();
    assert_eq!(table[..counter.columns].iter().max(), Some(&u128::from(LEAVES).pow(5)));
}

#[test]
fn molecules_are_searched_and_hubs_are_not() {
    let context = threads(1);
    let job = Job::new(&context);
    let dictionary = dictionary("paths:6");
    let counter = PatternCounter::new(&dictionary, Level::Nodes, Matching::NonInduced).unwrap();
    let choices = |job: &Job, graph: &Graph| {
        let strategy = counter.strategies.choose(job, graph, graph.nodes()).unwrap();
        [strategy.small.is_some(), strategy.medium.is_some()]
    };
    let ring = graph_of(30, (0..30).map(|node| [node, (node + 1) % 30]).collect());
    let with_hubs = graph_of(1 << 12, generate::rmat(12, 40_000, 1));
    assert_eq!(choices(&job, &ring), [false, false]);
    assert_eq!(choices(&job, &with_hubs), [true, true]);
    let tight =
        crate::context::Context { memory_budget: Some(2 * with_hubs.bytes()), ..threads(1) };
    assert_eq!(choices(&Job::new(&tight), &with_hubs), [false, false]);
}
