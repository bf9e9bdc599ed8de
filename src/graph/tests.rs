//! Each way to build a graph, against plain sets of edges.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::edge::{is_loop, lower_first};
use super::{Collection, Edge, Graph, Level, Name, Names};
use crate::job::Job;
use crate::testing::{graph_of, seeded, threads};

/// The edges between rows, found by asking about every pair.
fn edge_set(graph: &Graph) -> BTreeSet<Edge> {
    let mut edges = BTreeSet::new();
    for high in 0..graph.nodes() {
        for low in 0..high {
            if graph.arc_between(graph.rank(low), graph.rank(high)).is_some() {
                edges.insert([low as u32, high as u32]);
            }
        }
    }
    edges
}

/// Each edge that is no loop, as it was first given.
fn first_listings(edges: &[Edge]) -> Vec<Edge> {
    let mut seen = BTreeSet::new();
    let mut firsts = edges.to_vec();
    firsts.retain(|&edge| !is_loop(edge) && seen.insert(lower_first(edge)));
    firsts
}

fn names_of(graph: &Graph) -> Vec<Name<'_>> {
    (0..graph.nodes()).map(|row| graph.names().get(row)).collect()
}

/// Up to `most` edges between `nodes` nodes, with loops and repeats.
fn any_edges(nodes: u32, most: usize) -> impl Strategy<Value = Vec<Edge>> {
    prop::collection::vec([0..nodes, 0..nodes], 0..most)
}

proptest! {
    #![proptest_config(seeded(64))]
    #[test]
    fn a_graph_is_the_set_of_its_edges(edges in any_edges(20, 120)) {
        // Two nodes are sure to have no edge.
        let nodes = 22;
        let context = threads(2);
        let job = Job::new(&context);
        let graph = Graph::new(&job, Names::from_zero(nodes), edges.clone()).unwrap();
        let firsts = first_listings(&edges);
        let loops = edges.iter().filter(|&&edge| is_loop(edge)).count();
        prop_assert_eq!(edge_set(&graph), firsts.iter().copied().map(lower_first).collect());
        prop_assert_eq!(graph.dropped_loops(), loops);
        prop_assert_eq!(graph.dropped_repeats(), edges.len() - loops - firsts.len());
        prop_assert_eq!(graph.edge_list(&job).unwrap(), firsts);
        prop_assert!((0..nodes as u32).map(|node| graph.degree(node)).is_sorted());
    }

    #[test]
    fn the_reach_is_the_size_of_the_component_up_to_five(edges in any_edges(20, 16)) {
        let graph = graph_of(20, edges);
        for node in 0..20 {
            let mut component = BTreeSet::from([node]);
            for _ in 0..graph.nodes() {
                for member in component.clone() {
                    component.extend(graph.neighbours(member));
                }
            }
            prop_assert_eq!(graph.reach(node), component.len().min(5));
        }
    }

    #[test]
    fn a_collection_keeps_each_graphs_first_listings(
        listings in prop::collection::vec((0..3u32, [0..6u32, 0..6u32]), 0..60),
    ) {
        // Three graphs of six vertices, whose edges come mixed.
        let given: Vec<Edge> =
            listings.iter().map(|&(graph, edge)| edge.map(|end| 6 * graph + end)).collect();
        let collection = Collection::new(&Job::new(&threads(1)), vec![6, 12, 18], &given).unwrap();
        for graph in 0..3 {
            let own = listings.iter().filter(|(owner, _)| *owner == graph);
            let own: Vec<Edge> = own.map(|&(_, edge)| edge).collect();
            prop_assert_eq!(collection.edges_of(graph as usize), first_listings(&own));
        }
        for (&(graph, edge), &row) in listings.iter().zip(collection.listed()) {
            if !is_loop(edge) {
                prop_assert_eq!(collection.owner(Level::Edges, row as usize), graph as usize);
                prop_assert_eq!(lower_first(collection.edges()[row as usize]), lower_first(edge));
            }
        }
        let arcs: BTreeSet<Edge> = given.iter().copied().filter(|&edge| !is_loop(edge)).collect();
        prop_assert_eq!(collection.loops, given.iter().filter(|&&edge| is_loop(edge)).count());
        prop_assert_eq!(collection.repeats, given.len() - collection.loops - arcs.len());
    }
}

#[test]
fn a_large_graph_is_the_same_at_any_thread_count() {
    let edges: Vec<Edge> =
        (0..90_000u32).map(|index| [index % 4001, index.wrapping_mul(index) % 997]).collect();
    let build_on = |count| {
        Graph::new(&Job::new(&threads(count)), Names::from_zero(5000), edges.clone()).unwrap()
    };
    let serial = build_on(1);
    let parallel = build_on(3);
    assert!(serial.offsets() == parallel.offsets());
    assert!(serial.heads() == parallel.heads());
    assert!(serial.ranks() == parallel.ranks());
}

#[test]
fn csr_may_list_an_edge_at_one_end_or_both() {
    let offsets = [0, 2, 3, 5, 5];
    let neighbours = [2, 1, 0, 1, 0];
    let graph =
        Graph::from_csr(&Job::new(&threads(1)), (&offsets).into(), (&neighbours).into()).unwrap();
    assert_eq!(edge_set(&graph), BTreeSet::from([[0, 1], [0, 2], [1, 2]]));
    assert_eq!(graph.nodes(), 4);
    assert_eq!(graph.dropped_repeats(), 0);
}

#[test]
fn many_scattered_ids_come_back_in_ascending_order() {
    let large_odd_number = 0x2545_f491_4f6c_dd1d;
    let path: Vec<i64> = (0..300_000i64).map(|step| step.wrapping_mul(large_odd_number)).collect();
    let sources = &path[1..];
    let targets = &path[..path.len() - 1];
    let graph = Graph::from_ids(&Job::new(&threads(2)), sources, targets).unwrap();
    let ascending = BTreeSet::from_iter(path).into_iter().map(Name::Integer);
    assert!(ascending.eq(names_of(&graph)));
}

#[test]
fn ids_come_back_in_ascending_order() {
    // These ids are first close together, and then scattered.
    for highest in [9, i64::MAX] {
        let graph =
            Graph::from_ids(&Job::new(&threads(1)), &[highest, 7, 7], &[-1, -1, 7]).unwrap();
        assert_eq!(names_of(&graph), [-1, 7, highest].map(Name::Integer));
        assert_eq!(edge_set(&graph), BTreeSet::from([[0, 1], [0, 2]]));
    }
}
