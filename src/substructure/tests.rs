//! The kernels against a slow twin that tries every map, and against the orbit counter.

use std::collections::BTreeSet;
use std::path::Path;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::pattern::Pattern;
use super::shape::{Shape, contains};
use super::{Dictionary, PatternCounter};
use crate::exact::{CountOptions, CountTable, Counted};
use crate::graph::{Edge, Level, generate};
use crate::job::Job;
use crate::testing::{graph_of, seeded, threads};

/// What is counted.
#[derive(Clone, Copy, Debug)]
struct Question {
    level: Level,
    induced: bool,
}

const ALL_QUESTIONS: [Question; 4] = [
    Question { level: Level::Nodes, induced: true },
    Question { level: Level::Nodes, induced: false },
    Question { level: Level::Edges, induced: true },
    Question { level: Level::Edges, induced: false },
];

fn dictionary(list: &str) -> Dictionary {
    Dictionary::parse(&Job::new(&threads(1)), &[Path::new(list)]).unwrap()
}

fn random_shape(vertices: u32, density: f64, seed: u64) -> Shape {
    Shape::new(vertices as usize, generate::uniform(vertices, density, seed))
}

/// The counter's table for a graph, row after row.
fn counted(counter: &PatternCounter, vertices: usize, edges: &[Edge], workers: usize) -> Vec<u64> {
    const LEFT_OVER: u64 = 7;
    let rows = if counter.of == Level::Edges { edges.len() } else { vertices };
    let graph = graph_of(vertices, edges.to_vec());
    let mut table = vec![LEFT_OVER; rows * counter.columns];
    counter.count_in(&Job::new(&threads(workers)), &graph, edges, &mut table).unwrap();
    table
}

/// The image of each of a pattern's vertices.
type VertexMap = Vec<usize>;
/// A vertex or an edge, as the set of its vertices.
type VertexOrEdge = BTreeSet<usize>;

/// Every injective map that keeps the pattern's edges, and if `induced` its other pairs too.
fn all_maps(pattern: &Shape, host: &Shape, induced: bool) -> Vec<VertexMap> {
    let can_extend = |map: &VertexMap, image: usize| {
        map.iter().enumerate().all(|(earlier, &earlier_image)| {
            let in_pattern = contains(pattern.rows[earlier], map.len());
            let in_host = contains(host.rows[earlier_image], image);
            let keeps_pair = in_pattern == in_host || (in_host && !induced);
            earlier_image != image && keeps_pair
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
    let automorphisms = all_maps(pattern, pattern, true);
    let mut orbits: Vec<BTreeSet<VertexOrEdge>> = Vec::new();
    for item in vertices_or_edges(pattern, question.level) {
        if !orbits.iter().any(|orbit| orbit.contains(&item)) {
            orbits.push(automorphisms.iter().map(|map| image_of(&item, map)).collect());
        }
    }

    let maps = all_maps(pattern, host, question.induced);
    let rows = vertices_or_edges(host, question.level);
    let mut columns = Vec::new();
    for orbit in &orbits {
        let mut hits = vec![0; rows.len()];
        for map in &maps {
            for item in orbit {
                let image = image_of(item, map);
                let row = rows.iter().position(|row| *row == image).unwrap();
                hits[row] += 1;
            }
        }
        // Each copy has a map for each automorphism.
        columns.push(hits.into_iter().map(|hits| hits / automorphisms.len() as u64).collect());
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
    for question in ALL_QUESTIONS {
        let expected = twin_table(dictionary, host, question);
        let special = PatternCounter::new(dictionary, question.level, question.induced);
        let general = PatternCounter::general(dictionary, question.level, question.induced);
        for counter in [special, general] {
            let found = counted(&counter, host.vertices(), &edges, workers);
            assert_eq!(found, expected, "{question:?}");
        }
    }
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
        let mut shapes = (seed..).map(|seed| random_shape(size, pattern_density, seed));
        let shape = shapes.find(Shape::is_connected).unwrap();
        let dictionary = Dictionary { patterns: vec![Pattern::new("any".into(), shape)] };
        assert_like_twin(&dictionary, &random_shape(9, host_density, !seed), 2);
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

    for Question { level, induced } in ALL_QUESTIONS {
        let of = if level == Level::Edges { Counted::EdgeOrbits } else { Counted::Orbits };
        let options = CountOptions { of, order: 5, induced, directed: false };
        let mut orbits = vec![0; options.rows(&graph) * options.columns()];
        let table = CountTable::new(&job, &graph, options).unwrap();
        table.fill(&job, 0, &mut orbits, |count| u64::try_from(count).ok()).unwrap();

        let counter = PatternCounter::new(&dictionary, level, induced);
        // A node's first orbit is its degree, which no graphlet gives.
        let skipped_columns = options.columns() - counter.columns;
        let mut expected = Vec::new();
        for row in orbits.chunks(options.columns()) {
            expected.extend_from_slice(&row[skipped_columns..]);
        }
        assert_eq!(counted(&counter, VERTICES, &edges, 2), expected);
    }
}

/// For graphs that are too large for the twin.
fn assert_like_general_matcher(list: &str, vertices: u32, density: f64) {
    let dictionary = dictionary(list);
    let edges = generate::uniform(vertices, density, 1);
    let questions = [
        Question { level: Level::Nodes, induced: true },
        Question { level: Level::Edges, induced: false },
    ];
    for Question { level, induced } in questions {
        let table_of = |counter| counted(&counter, vertices as usize, &edges, 2);
        let special = table_of(PatternCounter::new(&dictionary, level, induced));
        let general = table_of(PatternCounter::general(&dictionary, level, induced));
        assert!(special == general, "{list} differ for {level:?}");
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
