use std::collections::{BTreeMap, BTreeSet};

use super::sampled::SampledTotals;
use super::statistics::Spread;
use super::*;
use crate::analysis::totals::exact_totals;
use crate::graph::{Edge, generate};
use crate::testing::{assert_budget_is_honest, graph_of, threads};

const TRIANGLE: usize = 1;

fn search(order: usize, random_graphs: usize) -> MotifSearch {
    let random_graphs = Some(random_graphs);
    MotifSearch {
        order,
        directed: false,
        method: Method::Auto,
        random_graphs,
        seconds: 60.0,
        seed: 1,
    }
}

fn run(search: &MotifSearch, graph: &Graph) -> Significance {
    search.run(&Job::new(&threads(2)), graph).unwrap()
}

fn digraph_of(nodes: usize, arcs: Vec<Edge>) -> Graph {
    let mut graph = graph_of(nodes, arcs);
    graph.keep_directions(&Job::new(&threads(1))).unwrap();
    graph
}

/// Every arc between ranks, or between rows, where an undirected edge is two.
fn arcs_of(graph: &Graph, node_of: impl Fn(u32) -> u32) -> BTreeSet<Edge> {
    let leads_out = |arc: usize| {
        graph
            .directions()
            .is_none_or(|found| usize::from(found.kinds[arc]) != crate::graph::kind::IN)
    };
    let mut arcs = BTreeSet::new();
    for tail in 0..graph.nodes() as u32 {
        let outward = graph.arcs(tail).filter(|&arc| leads_out(arc));
        arcs.extend(outward.map(|arc| [tail, graph.heads()[arc]].map(&node_of)));
    }
    arcs
}

/// By node: its single arcs out, its single arcs in, and its mutual pairs.
fn degrees(nodes: usize, arcs: &BTreeSet<Edge>) -> Vec<[usize; 3]> {
    let mut degrees = vec![[0; 3]; nodes];
    for &[tail, head] in arcs {
        if arcs.contains(&[head, tail]) {
            degrees[tail as usize][2] += 1;
        } else {
            degrees[tail as usize][0] += 1;
            degrees[head as usize][1] += 1;
        }
    }
    degrees
}

/// The arcs of a random graph, between the ranks of `graph`.
fn random_arcs(graph: &Graph, tries: usize, seed: u64) -> BTreeSet<Edge> {
    let context = threads(1);
    let job = Job::new(&context);
    let mut chain = SwapChain::new(&job, graph, graph.directions().is_some(), seed).unwrap();
    chain.run(&job, tries).unwrap();
    let random = chain.graph(&job).unwrap();
    let rows = crate::graph::rows_by_rank(random.ranks()).unwrap();
    arcs_of(&random, |rank| rows[rank as usize])
}

/// The slow twin of the chain: every graph on these nodes is listed, and those with the degrees are kept.
fn all_with_degrees_of(graph: &Graph) -> BTreeSet<BTreeSet<Edge>> {
    let nodes = graph.nodes() as u32;
    let wanted = degrees(graph.nodes(), &arcs_of(graph, |rank| rank));
    let pairs = Vec::from_iter((0..nodes).flat_map(|b| (0..b).map(move |a| [a, b])));
    // A pair's state is a bit for each of its two arcs.
    let states: &[usize] = if graph.directions().is_some() { &[0, 1, 2, 3] } else { &[0, 3] };
    let mut found = BTreeSet::new();
    for code in 0..states.len().pow(pairs.len() as u32) {
        let state_of = |pair: usize| states[code / states.len().pow(pair as u32) % states.len()];
        if (0..pairs.len()).filter(|&pair| state_of(pair) != 0).count() != graph.edges() {
            continue;
        }
        let mut arcs = BTreeSet::new();
        for (pair, &[a, b]) in pairs.iter().enumerate() {
            arcs.extend((state_of(pair) & 1 != 0).then_some([a, b]));
            arcs.extend((state_of(pair) & 2 != 0).then_some([b, a]));
        }
        if degrees(graph.nodes(), &arcs) == wanted {
            found.insert(arcs);
        }
    }
    found
}

#[test]
fn every_graph_with_the_degrees_is_equally_likely() {
    const DRAWS_PER_GRAPH: usize = 100;
    let graphs = [
        graph_of(6, vec![[0, 1], [0, 2], [1, 2], [0, 3], [3, 4], [4, 5], [3, 5]]),
        // Only reversing the cycle reaches the other graph.
        digraph_of(3, vec![[0, 1], [1, 2], [2, 0]]),
        digraph_of(5, vec![[0, 1], [1, 2], [2, 0], [3, 4], [4, 0]]),
        digraph_of(5, vec![[0, 1], [1, 0], [2, 3], [3, 2], [4, 0]]),
    ];
    for graph in graphs {
        let all = all_with_degrees_of(&graph);
        assert!(all.len() > 1);
        let mut times = BTreeMap::new();
        for seed in 0..DRAWS_PER_GRAPH * all.len() {
            *times.entry(random_arcs(&graph, 300, seed as u64)).or_insert(0.0) += 1.0;
        }
        assert!(times.keys().eq(&all));
        let expected = DRAWS_PER_GRAPH as f64;
        let chi_squared: f64 =
            times.values().map(|&seen: &f64| (seen - expected).powi(2) / expected).sum();
        let freedom = (all.len() - 1) as f64;
        assert!(
            chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(),
            "{chi_squared} for {freedom}"
        );
    }
}

#[test]
fn degrees_stay_and_the_edges_move() {
    let mut arcs = generate::rmat(9, 2000, 1);
    let reversed = Vec::from_iter(arcs.iter().step_by(3).map(|&[a, b]| [b, a]));
    arcs.extend(reversed);
    for graph in [graph_of(512, arcs.clone()), digraph_of(512, arcs)] {
        let before = arcs_of(&graph, |rank| rank);
        let after = random_arcs(&graph, 10 * graph.edges(), 1);
        assert_eq!(degrees(512, &before), degrees(512, &after));
        assert!(before.intersection(&after).count() < before.len() / 3);
    }
}

#[test]
fn p_is_uniform_on_random_graphs() {
    const GRAPHS: u64 = 100;
    let mut p_values = Vec::new();
    for seed in 0..GRAPHS {
        // Given its degrees, such a graph is as likely as any other.
        let graph = graph_of(30, generate::uniform(30, 0.2, seed));
        let found = run(&MotifSearch { seed, ..search(4, 19) }, &graph);
        let four_path = &found.motifs[2];
        p_values.push(four_path.p);
    }
    for limit in [0.1, 0.3, 0.5, 0.8] {
        let share = p_values.iter().filter(|&&p| p <= limit).count() as f64 / GRAPHS as f64;
        let deviation = (limit * (1.0 - limit) / GRAPHS as f64).sqrt();
        assert!((share - limit).abs() < 3.0 * deviation, "{share} at {limit}");
    }
}

#[test]
fn a_planted_pattern_has_the_highest_z() {
    let mut arcs = generate::uniform(400, 0.005, 1);
    for first in (0..100).step_by(4) {
        arcs.extend([[0, 2], [0, 3], [1, 2], [1, 3]].map(|arc: Edge| arc.map(|end| first + end)));
    }
    let highest = |found: Significance| {
        let z_of = |motif: &Motif| motif.z.unwrap_or(0.0);
        found.motifs.into_iter().max_by(|one, other| z_of(one).total_cmp(&z_of(other))).unwrap()
    };
    let undirected = highest(run(&search(4, 39), &graph_of(400, arcs.clone())));
    assert_eq!((undirected.name, undirected.p), ("4-cycle", 0.05));
    let directed = MotifSearch { directed: true, ..search(4, 39) };
    assert_eq!(highest(run(&directed, &digraph_of(400, arcs))).name, "bi-fan");
}

#[test]
fn a_dense_core_needs_longer_chains_than_a_sparse_graph() {
    let mixing = |graph: Graph| run(&search(3, 2), &graph).mixing;
    let sparse = mixing(graph_of(300, generate::uniform(300, 0.02, 1)));
    let dense = mixing(graph_of(40, generate::uniform(40, 0.8, 1)));
    assert_eq!((sparse.verdict, dense.verdict), (Verdict::Mixed, Verdict::Mixed));
    assert!(dense.tries_per_edge() >= 8 * sparse.tries_per_edge());
    assert_eq!(mixing(graph_of(30, generate::uniform(30, 0.97, 1))).verdict, Verdict::NotMixed);
}

#[test]
fn a_graph_that_allows_no_swap_has_no_z() {
    let star = Vec::from_iter((1..9).map(|leaf| [0, leaf]));
    for graph in
        [graph_of(0, Vec::new()), graph_of(9, star), graph_of(6, generate::uniform(6, 1.0, 1))]
    {
        let found = run(&search(5, 5), &graph);
        assert_eq!(found.mixing.verdict, Verdict::Frozen);
        for motif in found.motifs {
            assert_eq!(
                (motif.random_mean, motif.z, motif.p, motif.profile),
                (motif.count, None, 1.0, None)
            );
        }
    }
}

#[test]
fn a_tight_allowance_gives_fewer_graphs_and_then_samples() {
    let graph = graph_of(1 << 12, generate::rmat(12, 20_000, 1));
    let context = threads(2);
    let mut mixing =
        Mixing::judge(&Job::new(&context), &mut Ensemble::new(&graph, false, 1)).unwrap();
    let own = CountingSeconds::of(&graph).unwrap();
    let with_seconds = |seconds| MotifSearch { seconds, random_graphs: None, ..search(5, 0) };
    let plan = with_seconds(1e6).choose_plan(&graph, own, &mixing);
    assert_eq!(plan.exact_up_to, 5);
    let graphs_in = |seconds| with_seconds(seconds).graph_count(&graph, plan, &mixing);
    assert_eq!([graphs_in(0.0), graphs_in(1e6)], [20, 1000]);
    assert_eq!(graphs_in(100.5 * seconds_per_graph(&graph, plan, &mixing)), 100);

    let costly = CountingSeconds::of(&graph_of(700, generate::uniform(700, 0.9, 1))).unwrap();
    mixing.counting_seconds = costly;
    assert!(with_seconds(60.0).choose_plan(&graph, costly, &mixing).is_sampled());
}

#[test]
fn sampled_totals_miss_the_exact_ones_by_about_their_standard_errors() {
    let graph = graph_of(256, generate::rmat(8, 1500, 1));
    let context = threads(2);
    let job = Job::new(&context);
    let exact = exact_totals(&job, &graph).unwrap();
    let sampled = SampledTotals::of(&job, &graph, 3..=5, 1).unwrap();
    let miss =
        |column: usize| (sampled.counts[column] - exact[column]) / sampled.variances[column].sqrt();
    let misses = Spread::of((0..exact.len()).map(miss));
    assert!(misses.mean.abs() < 0.7, "{}", misses.mean);
    assert!((0.5..1.5).contains(&misses.deviation), "{}", misses.deviation);
    assert!((sampled.counts[TRIANGLE] / exact[TRIANGLE] - 1.0).abs() < 0.01);
}

#[test]
fn the_budget_is_honest() {
    let arcs = generate::uniform(20_000, 0.0005, 1);
    let directed = MotifSearch { directed: true, ..search(3, 2) };
    for (search, graph) in
        [(search(4, 2), graph_of(20_000, arcs.clone())), (directed, digraph_of(20_000, arcs))]
    {
        assert_budget_is_honest(&graph, |job| search.run(job, &graph).map(drop));
    }
}
