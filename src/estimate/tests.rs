//! The estimator as a whole. Tests of the model need ONNX Runtime, which `make test` provides.

use std::sync::Arc;

use super::rows::GraphletRow;
use super::*;
use crate::analysis::{score, score_counts};
use crate::graph::{Graph, generate};
use crate::graphlets::{self, GRAPHLETS, NODE_ORBITS, ORDERS, sum_orbits};
use crate::job::Job;
use crate::testing::{assert_budget_is_honest, graph_of, threads};

fn with(method: Method, exact_up_to: usize) -> EstimateOptions {
    EstimateOptions { method, exact_up_to: Some(exact_up_to), ..EstimateOptions::default() }
}

/// The table's cells, and its standard errors if the options ask for them.
fn cells_with_errors(graph: &Graph, options: &EstimateOptions, workers: usize) -> [Vec<f64>; 2] {
    let context = threads(workers);
    let job = Job::new(&context);
    let mut values = vec![0.0; options.rows(graph) * options.quantity.columns()];
    let mut errors = if options.errors { values.clone() } else { Vec::new() };
    let estimator = Estimator::new(&job, graph, options).unwrap();
    let states = estimator.survey_all(&job).unwrap();
    let buffers = RowBuffers { first_row: 0, values: &mut values, errors: &mut errors };
    estimator.fill(&job, &states, options.quantity, buffers, |value| value).unwrap();
    [values, errors]
}

fn run_with_errors(
    graph: &Graph,
    options: &EstimateOptions,
    workers: usize,
) -> [Vec<GraphletRow>; 2] {
    cells_with_errors(graph, options, workers).map(|cells| cells.as_chunks().0.to_vec())
}

fn orbits(graph: &Graph, options: &EstimateOptions) -> Vec<f64> {
    let [cells, _] = cells_with_errors(
        graph,
        &EstimateOptions { quantity: Quantity::Orbits, ..options.clone() },
        2,
    );
    cells
}

fn exact_orbits(graph: &Graph) -> Vec<f64> {
    orbits(graph, &EstimateOptions { method: Method::Exact, ..EstimateOptions::default() })
}

fn run(graph: &Graph, options: &EstimateOptions) -> Vec<GraphletRow> {
    let [rows, _] = run_with_errors(graph, options, 2);
    rows
}

fn exact(graph: &Graph, quantity: Quantity) -> Vec<GraphletRow> {
    run(graph, &EstimateOptions { method: Method::Exact, quantity, ..EstimateOptions::default() })
}

fn total_divergence(estimate: &[GraphletRow], truth: &[GraphletRow]) -> f64 {
    score(estimate, truth).unwrap().iter().sum()
}

/// Hubs and near-cliques, and then components of 1, 2, 3, 4 and 5 nodes, and a star.
fn varied() -> Graph {
    let mut edges = [generate::rmat(10, 3000, 101), generate::groups(1024, 200, 20, 102)].concat();
    let mut small = vec![[1, 2], [3, 4], [4, 5]];
    small.extend([[6, 7], [7, 8], [8, 6], [8, 9]]);
    small.extend([[10, 11], [11, 12], [12, 13], [13, 14], [14, 10]]);
    small.extend((16..30).map(|leaf| [15, leaf]));
    edges.extend(small.into_iter().map(|edge| edge.map(|node| 1024 + node)));
    graph_of(1054, edges)
}

fn all_plans() -> impl Iterator<Item = EstimateOptions> {
    [Method::Model, Method::Sample]
        .into_iter()
        .flat_map(|method| (2..=4).map(move |order| with(method, order)))
}

#[test]
fn frequencies_sum_to_one_and_miss_nothing_that_is_there() {
    let graph = varied();
    let truth = exact(&graph, Quantity::Frequencies);
    for plan in all_plans() {
        for samples in [None, Some(1)] {
            let rows = run(&graph, &EstimateOptions { samples, ..plan.clone() });
            for ((row, truth), order) in
                rows.iter().zip(&truth).flat_map(|pair| ORDERS.map(|order| (pair, order)))
            {
                let row = &row[graphlets::columns(order)];
                let truth = &truth[graphlets::columns(order)];
                assert!((row.iter().sum::<f64>() - truth.iter().sum::<f64>()).abs() < 1e-12);
                for (&found, &truth) in row.iter().zip(truth) {
                    assert!(found as f32 > 0.0 || (found == 0.0 && truth == 0.0));
                }
                assert!(
                    Some(order) > plan.exact_up_to || row == truth,
                    "exact orders pass through"
                );
            }
        }
    }
}

#[test]
fn a_row_is_the_same_on_any_threads_and_among_any_nodes() {
    let graph = varied();
    let chosen = vec![1000, 3, 1024, 3, 512];
    for plan in all_plans() {
        let [all, _] = run_with_errors(&graph, &plan, 1);
        let [on_three_threads, _] = run_with_errors(&graph, &plan, 3);
        assert_eq!(all, on_three_threads);
        assert_ne!(all, run(&graph, &EstimateOptions { seed: 2, ..plan.clone() }));
        let some = run(&graph, &EstimateOptions { nodes: Some(Arc::new(chosen.clone())), ..plan });
        assert_eq!(some, chosen.iter().map(|&row| all[row as usize]).collect::<Vec<_>>());
    }
}

#[test]
fn the_model_beats_the_sampler_with_the_same_draws_and_converges_with_many() {
    let graph = varied();
    let truth = exact(&graph, Quantity::Frequencies);
    let error = |method, order, samples| {
        let options = EstimateOptions { samples: Some(samples), ..with(method, order) };
        total_divergence(&run(&graph, &options), &truth)
    };
    assert!(error(Method::Model, 4, 16) < error(Method::Sample, 4, 16) / 20.0);
    assert!(error(Method::Model, 2, 64) < error(Method::Sample, 2, 64) / 2.0);
    assert!(error(Method::Model, 2, 2048) < error(Method::Model, 2, 32) / 5.0);
}

#[test]
fn graphlet_counts_are_the_sums_of_the_orbits() {
    let graph = varied();
    for plan in all_plans() {
        let plan = EstimateOptions { samples: Some(16), quantity: Quantity::Counts, ..plan };
        for (orbits, counts) in orbits(&graph, &plan).chunks(NODE_ORBITS).zip(run(&graph, &plan)) {
            for (sum, count) in sum_orbits(orbits).into_iter().zip(counts) {
                assert!((sum - count).abs() <= 1e-12 * count, "{sum} for {count}");
            }
        }
    }
}

#[test]
fn the_model_misses_few_orbits_on_any_family_and_keeps_zeros_at_zero() {
    let parts = |[low, high]: &[u32; 2]| low % 4 != high % 4;
    let hypercube = (0..1024).flat_map(|node| (0..10).map(move |bit| [node, node ^ 1 << bit]));
    let graphs = [
        varied(),
        graph_of(120, generate::uniform(120, 0.6, 109)),
        graph_of(120, generate::uniform(120, 1.0, 0).into_iter().filter(parts).collect()),
        graph_of(1024, hypercube.collect()),
        graph_of(
            900,
            [generate::bipartite(100, 800, 9000, 2.0, 110), vec![[500, 501], [700, 800]]].concat(),
        ),
    ];
    let linear = EstimateOptions { samples: Some(32), ..with(Method::Model, 2) };
    for (number, graph) in graphs.iter().enumerate() {
        let truth = exact_orbits(graph);
        let estimate = orbits(graph, &linear);
        let miss_rate = score_counts(&estimate, &truth).unwrap().miss_rate;
        assert!(miss_rate < 0.15, "{miss_rate} in graph {number}");
        let zeros = || estimate.iter().zip(&truth).filter(|&(_, &truth)| truth == 0.0);
        let false_non_zeros = zeros().filter(|&(&estimate, _)| estimate > 0.5).count();
        assert!(
            false_non_zeros * 20 <= zeros().count(),
            "{false_non_zeros} of {} in graph {number}",
            zeros().count()
        );
        let divergence =
            total_divergence(&run(graph, &linear), &exact(graph, Quantity::Frequencies));
        assert!(divergence < 0.03, "{divergence} in graph {number}");
    }
}

#[test]
fn the_models_counts_have_the_right_totals() {
    let graph = varied();
    let totals = |rows: Vec<GraphletRow>| {
        ORDERS.map(|order| rows.iter().flat_map(|row| &row[graphlets::columns(order)]).sum::<f64>())
    };
    let truth = totals(exact(&graph, Quantity::Counts));
    for order in 2..=4 {
        let options = EstimateOptions { quantity: Quantity::Counts, ..with(Method::Model, order) };
        for (found, truth) in totals(run(&graph, &options)).into_iter().zip(truth) {
            assert!((found / truth - 1.0).abs() < 0.02, "{found} for {truth}");
        }
    }
}

#[test]
fn intervals_cover_about_95_percent_of_what_is_not_rare() {
    const SAMPLES: usize = 1000;
    let graphs = [
        varied(),
        graph_of(600, generate::uniform(600, 0.03, 103)),
        graph_of(700, generate::bipartite(100, 600, 3000, 2.0, 104)),
    ];
    for graph in &graphs {
        let shares = exact(graph, Quantity::Frequencies).into_flattened();
        // Some thirty hits are expected, and as many misses.
        let common: Vec<usize> =
            (0..shares.len()).filter(|&cell| (0.03..0.97).contains(&shares[cell])).collect();
        for quantity in [Quantity::Counts, Quantity::Frequencies] {
            let options = EstimateOptions {
                samples: Some(SAMPLES),
                quantity,
                errors: true,
                ..with(Method::Sample, 2)
            };
            let [rows, errors] = run_with_errors(graph, &options, 2).map(Vec::into_flattened);
            let truth = exact(graph, quantity).into_flattened();
            let is_covered =
                |&&cell: &&usize| (rows[cell] - truth[cell]).abs() <= 1.96 * errors[cell];
            let coverage = common.iter().filter(is_covered).count() as f64 / common.len() as f64;
            assert!((0.925..0.975).contains(&coverage), "{coverage} of {quantity:?}");
        }
    }
}

#[test]
fn the_audit_brackets_the_true_errors_whether_it_counts_or_samples() {
    let graph = graph_of(2048, generate::rmat(11, 10_000, 105));
    let true_shares = exact(&graph, Quantity::Frequencies);
    let true_orbits = exact_orbits(&graph);
    let context = threads(2);
    let job = Job::new(&context);
    for plan in [with(Method::Model, 2), with(Method::Sample, 3)] {
        let plan = EstimateOptions { samples: Some(32), ..plan };
        let divergence = total_divergence(&run(&graph, &plan), &true_shares);
        let score = score_counts(&orbits(&graph, &plan), &true_orbits).unwrap();
        let options = EstimateOptions { quantity: Quantity::Orbits, ..plan };
        let estimator = Estimator::new(&job, &graph, &options).unwrap();
        let states = estimator.survey_all(&job).unwrap();
        for audit in [Estimator::audit, Estimator::audit_by_sampling] {
            let audit = audit(&estimator, &job, &states).unwrap();
            assert!((audit.low..=audit.high).contains(&divergence), "{audit} for {divergence}");
            assert!(audit.high - audit.low < divergence, "{audit}");
            let counts = audit.counts.unwrap();
            for (measured, truth) in
                [(counts.miss_rate, score.miss_rate), (counts.log_error, score.log_error)]
            {
                assert!((measured.low..=measured.high).contains(&truth), "{counts} for {score:?}");
                assert!(measured.low > truth / 4.0, "{counts} for {score:?}");
            }
        }
    }
}

#[test]
fn the_default_plan_follows_the_cost_of_real_graphs() {
    let context = threads(2);
    let exact_orders = |graph: Graph| {
        let (plan, _) = explain(&Job::new(&context), &graph, &EstimateOptions::default()).unwrap();
        plan.exact_up_to
    };
    assert_eq!(exact_orders(varied()), 5);
    assert_eq!(exact_orders(graph_of(1 << 13, generate::rmat(13, 200_000, 106))), 4);
    assert_eq!(exact_orders(graph_of(1 << 14, generate::rmat(14, 500_000, 106))), 3);
    assert_eq!(exact_orders(graph_of(1500, generate::uniform(1500, 1.0, 0))), 2);
}

#[test]
fn empty_and_edgeless_graphs_give_zeros() {
    for nodes in [0, 3] {
        for plan in all_plans() {
            assert_eq!(run(&graph_of(nodes, Vec::new()), &plan), vec![[0.0; GRAPHLETS]; nodes]);
        }
    }
}

#[test]
fn the_stated_memory_covers_what_is_taken() {
    let graphs = [
        graph_of(1 << 17, generate::rmat(17, 40_000, 107)),
        graph_of(8000, generate::uniform(8000, 0.012, 108)),
    ];
    // On these graphs, the probe for a session's room would hide the peak of the other plans.
    let is_large =
        |plan: &EstimateOptions| plan.method == Method::Sample || plan.exact_up_to == Some(4);
    for graph in &graphs {
        for plan in all_plans().filter(is_large) {
            let options = EstimateOptions { samples: Some(1), ..plan };
            assert_budget_is_honest(graph, |job| Estimator::new(job, graph, &options).map(drop));
        }
    }
}
