//! Whole tables, against the twin on small graphs and against closed forms on large ones.

use super::modular::MAX_DEGREE_FOR_64_BITS;
use super::oriented::ARCS_PER_TASK;
use super::twin::{self, Truth};
use super::{CountOptions, CountTable, Counted};
use crate::graph::{Edge, Graph, generate};
use crate::graphlets::node_orbit::*;
use crate::graphlets::{self, NODES, ORDERS};
use crate::job::Job;
use crate::testing::{assert_budget_is_honest, graph_of, threads};

fn count(graph: &Graph, options: CountOptions, workers: usize) -> Vec<Vec<u128>> {
    let context = threads(workers);
    let job = Job::new(&context);
    let mut cells = vec![0; options.rows(graph) * options.columns()];
    CountTable::new(&job, graph, options).unwrap().fill(&job, 0, &mut cells, Some).unwrap();
    cells.chunks(options.columns()).map(<[u128]>::to_vec).collect()
}

fn count_induced_order_5(graph: &Graph, of: Counted) -> Vec<Vec<u128>> {
    let workers = 2;
    count(graph, CountOptions { of, order: 5, induced: true, directed: false }, workers)
}

fn assert_matches_twin(graph: &Graph, induced: bool, workers: usize) {
    let truth = Truth::of(graph, induced);
    let edges = graph.edge_list(&Job::new(&threads(1))).unwrap();
    for order in ORDERS {
        let by_node = count(
            graph,
            CountOptions { of: Counted::Orbits, order, induced, directed: false },
            workers,
        );
        for (row, counts) in by_node.iter().enumerate() {
            assert_eq!(counts[..], truth.nodes[graph.rank(row) as usize][..counts.len()]);
        }
        let by_edge = count(
            graph,
            CountOptions { of: Counted::EdgeOrbits, order, induced, directed: false },
            workers,
        );
        for (ends, counts) in edges.iter().zip(by_edge) {
            let ranks = ends.map(|row| graph.rank(row as usize));
            assert_eq!(counts[..], truth.edge(ranks)[..counts.len()]);
        }
    }
}

#[test]
fn node_and_edge_orbits_match_the_twin() {
    let workers = 1;
    for graph in twin::graphs() {
        for induced in [true, false] {
            assert_matches_twin(&graph, induced, workers);
        }
    }
}

#[test]
fn a_graph_large_enough_for_two_threads_matches_the_twin() {
    // A lattice on nodes 0 to 255, and then six dense parts.
    let mut edges = generate::lattice(16, 1.5, 0.8, 1);
    let part_size = 22;
    for (part, density) in [0.3, 0.5, 0.7, 0.8, 0.9, 1.0].into_iter().enumerate() {
        let first_node = 255 + part_size * part as u32;
        for [a, b] in generate::uniform(part_size, density, part as u64) {
            edges.push([first_node + a, first_node + b]);
        }
    }
    let graph = graph_of(400, edges);
    assert!(graph.runs(ARCS_PER_TASK).count() > 1);
    let induced = true;
    for workers in [1, 2] {
        assert_matches_twin(&graph, induced, workers);
    }
}

#[test]
fn the_stated_memory_covers_what_is_taken() {
    let mostly_nodes = graph_of(1 << 16, generate::rmat(16, 40_000, 1));
    let mostly_edges = graph_of(4000, generate::uniform(4000, 0.012, 2));
    for graph in [&mostly_nodes, &mostly_edges] {
        for order in ORDERS {
            for of in [Counted::Orbits, Counted::EdgeOrbits] {
                let options = CountOptions { of, order, induced: true, directed: false };
                assert_budget_is_honest(graph, |job| {
                    CountTable::new(job, graph, options).map(drop)
                });
            }
        }
    }
}

/// The binomial coefficient.
fn choose(n: u32, k: u32) -> u128 {
    let mut ways = 1;
    for taken in 0..k {
        ways = ways * u128::from(n - taken) / u128::from(taken + 1);
    }
    ways
}

/// Each count that is not 0, after its column.
fn nonzero(row: &[u128]) -> Vec<(usize, u128)> {
    row.iter().copied().enumerate().filter(|&(_, count)| count > 0).collect()
}

/// Nodes 0 and 1, each joined to the same `leaves` other nodes.
fn two_hubs(leaves: u32) -> Vec<Edge> {
    (2..leaves + 2).flat_map(|leaf| [[0, leaf], [1, leaf]]).collect()
}

#[test]
fn a_star_passes_64_bits() {
    let leaves = 200_000;
    assert!(choose(leaves, 4) > u64::MAX.into());
    let graph = graph_of(leaves as usize + 1, (1..=leaves).map(|leaf| [0, leaf]).collect());
    let rows = count_induced_order_5(&graph, Counted::Orbits);
    let centre = [
        (DEGREE, choose(leaves, 1)),
        (PATH3_MIDDLE, choose(leaves, 2)),
        (CLAW_CENTRE, choose(leaves, 3)),
        (STAR_CENTRE, choose(leaves, 4)),
    ];
    assert_eq!(nonzero(&rows[0]), centre);
    let leaf = [
        (DEGREE, 1),
        (PATH3_END, choose(leaves - 1, 1)),
        (CLAW_LEAF, choose(leaves - 1, 2)),
        (STAR_LEAF, choose(leaves - 1, 3)),
    ];
    assert_eq!(nonzero(&rows[9]), leaf);
    let totals = count_induced_order_5(&graph, Counted::Totals).remove(0);
    assert_eq!(totals[NODES.column(STAR_CENTRE)], choose(leaves, 4));
}

#[test]
fn two_hubs_with_shared_leaves_match_their_closed_forms() {
    // On either side of the degree at which the arithmetic widens.
    for leaves in [MAX_DEGREE_FOR_64_BITS as u32, 50_000] {
        let graph = graph_of(leaves as usize + 2, two_hubs(leaves));
        let rows = count_induced_order_5(&graph, Counted::Orbits);
        let hub = [
            (DEGREE, choose(leaves, 1)),
            (PATH3_END, choose(leaves, 1)),
            (PATH3_MIDDLE, choose(leaves, 2)),
            (CLAW_CENTRE, choose(leaves, 3)),
            (SQUARE, choose(leaves, 2)),
            (STAR_CENTRE, choose(leaves, 4)),
            (K23_PAIR, choose(leaves, 3)),
        ];
        assert_eq!(nonzero(&rows[1]), hub);
        let other_leaves = |k| choose(leaves - 1, k);
        let leaf = [
            (DEGREE, 2),
            (PATH3_END, 2 * other_leaves(1)),
            (PATH3_MIDDLE, 1),
            (CLAW_LEAF, 2 * other_leaves(2)),
            (SQUARE, other_leaves(1)),
            (STAR_LEAF, 2 * other_leaves(3)),
            (K23_TRIPLE, other_leaves(2)),
        ];
        assert_eq!(nonzero(&rows[7]), leaf);
    }
}

#[test]
fn a_300_clique_matches_its_closed_forms() {
    let graph = graph_of(300, generate::uniform(300, 1.0, 0));
    let other_nodes = |k| choose(299, k);
    let expected = [
        (DEGREE, other_nodes(1)),
        (TRIANGLE, other_nodes(2)),
        (CLIQUE4, other_nodes(3)),
        (CLIQUE5, other_nodes(4)),
    ];
    for row in count_induced_order_5(&graph, Counted::Orbits) {
        assert_eq!(nonzero(&row), expected);
    }
}

#[test]
fn many_nodes_under_eight_hubs_match_their_closed_forms() {
    // Their pairs, one by one, would take minutes.
    let leaves = 40_000;
    let edges = (0..8).flat_map(|hub| (8..leaves + 8).map(move |leaf| [hub, leaf])).collect();
    let graph = graph_of(leaves as usize + 8, edges);
    let rows = count_induced_order_5(&graph, Counted::Orbits);
    assert_eq!(rows[0][K23_PAIR], 7 * choose(leaves, 3));
    assert_eq!(rows[0][K23_TRIPLE], choose(7, 2) * choose(leaves, 2));
    assert_eq!(rows[9][K23_PAIR], choose(leaves - 1, 1) * choose(8, 3));
    assert_eq!(rows[9][K23_TRIPLE], choose(leaves - 1, 2) * choose(8, 2));
}

/// Here hubs, the dense core, long rows and shared tables all come into use by themselves.
#[test]
fn any_number_of_threads_gives_the_same_counts() {
    let nodes = 20_000;
    let mut edges = generate::sites(nodes, 3);
    edges.extend(generate::uniform(90, 0.95, 4));
    for hub in 0..7 {
        edges.extend((0..nodes).filter(|node| node % 23 > hub + 12).map(|node| [hub, node]));
    }
    let graph = graph_of(nodes as usize, edges);
    for of in [Counted::Orbits, Counted::EdgeOrbits] {
        let options = CountOptions { of, order: 5, induced: true, directed: false };
        assert!(count(&graph, options, 1) == count(&graph, options, 5), "{of:?}");
    }
    assert_totals_agree(&graph);
}

#[test]
fn a_book_of_many_pages_matches_its_closed_forms() {
    let pages = 200_000;
    let mut edges = two_hubs(pages);
    edges.push([0, 1]);
    let rows = count_induced_order_5(&graph_of(pages as usize + 2, edges), Counted::Graphlets);
    let spine = [
        (NODES.column(PATH3_MIDDLE), choose(pages, 2)),
        (NODES.column(TRIANGLE), choose(pages, 1)),
        (NODES.column(CLAW_CENTRE), choose(pages, 3)),
        (NODES.column(DIAMOND_CHORD), choose(pages, 2)),
        (NODES.column(STAR_CENTRE), choose(pages, 4)),
        (NODES.column(BOOK_SPINE), choose(pages, 3)),
    ];
    assert_eq!(nonzero(&rows[0]), spine);
    let other_pages = |k| choose(pages - 1, k);
    let page = [
        (NODES.column(PATH3_END), 2 * other_pages(1)),
        (NODES.column(TRIANGLE), 1),
        (NODES.column(CLAW_LEAF), 2 * other_pages(2)),
        (NODES.column(DIAMOND_TIP), other_pages(1)),
        (NODES.column(STAR_LEAF), 2 * other_pages(3)),
        (NODES.column(BOOK_PAGE), other_pages(2)),
    ];
    assert_eq!(nonzero(&rows[5]), page);
}

/// Rows of bits longer than a vector register are beyond the twin's reach. Node and edge counts
/// come from different sums, so they check each other.
#[test]
fn node_and_edge_totals_agree_around_linked_hubs() {
    let nodes = 1400;
    let mut edges = generate::uniform(nodes, 0.002, 5);
    // Six hubs, each joined to all but a different eleventh of the nodes.
    for hub in 0..6 {
        edges.extend((0..nodes).filter(|node| node % 11 != hub).map(|node| [hub, node]));
    }
    assert_totals_agree(&graph_of(nodes as usize, edges));
}

#[test]
fn node_and_edge_totals_agree_near_a_clique() {
    assert_totals_agree(&graph_of(150, generate::uniform(150, 0.98, 6)));
}

fn assert_totals_agree(graph: &Graph) {
    let totals = count_induced_order_5(graph, Counted::Totals).remove(0);
    let by_edge = count_induced_order_5(graph, Counted::EdgeOrbits);
    for (column, copies) in totals.into_iter().enumerate() {
        let graphlet = graphlets::in_column(column);
        let orbits: Vec<usize> = graphlet.edges.iter().map(|&(.., orbit)| orbit.into()).collect();
        for &orbit in &orbits {
            let edges_in_orbit = orbits.iter().filter(|&&other| other == orbit).count() as u128;
            let over_all_edges: u128 = by_edge.iter().map(|row| row[orbit]).sum();
            assert_eq!(over_all_edges, edges_in_orbit * copies, "edge orbit {orbit}");
        }
    }
}
