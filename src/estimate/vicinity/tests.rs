//! The recipe's kernels against their twins: counts by brute force, or on larger graphs by the census.

use super::belief::Belief;
use super::cycles::{CycleFinder, Cycles};
use super::describe::Facts;
use super::guess::Guess;
use super::orbit_sets::{ALL_ORBITS, each_orbit, has};
use super::pair_counts::ORBITS_BY_PLACING;
use super::surroundings::CycleStates;
use super::terms::Terms;
use super::totals::Totals;
use super::*;
use crate::estimate::stamp::Stamper;
use crate::exact::twin::{self, Truth};
use crate::exact::{Depth, Subject};
use crate::graph::{Graph, generate};
use crate::graphlets::{NODES, node_orbit};
use crate::job::Job;
use crate::model::{OrbitPrediction, PREDICTED_ORBITS};
use crate::sample::{Hits, SampleScratch, Sampler};
use crate::testing::{graph_of, threads};

/// Visits each rank that has an edge, with the true counts of all ranks.
fn each_root(graph: &Graph, mut visit: impl FnMut(&Sampler, u32, &[OrbitCounts])) {
    let context = threads(1);
    let job = Job::new(&context);
    let truth: Vec<OrbitCounts> = if graph.nodes() <= 20 {
        Truth::of(graph, true)
            .nodes
            .iter()
            .map(|row| std::array::from_fn(|orbit| row[orbit] as f64))
            .collect()
    } else {
        let census = Census::take(&job, graph, Subject::Nodes, Depth::Five).unwrap();
        (0..graph.nodes() as u32).map(|node| census_row(&census, node)).collect()
    };
    let sampler = Sampler::new(&job, graph).unwrap();
    (graph.isolated() as u32..graph.nodes() as u32).for_each(|root| visit(&sampler, root, &truth));
}

/// Their vicinities are thinned in every way.
fn larger_graphs() -> [Graph; 5] {
    [
        graph_of(1024, generate::rmat(10, 6000, 1)),
        graph_of(800, generate::groups(800, 300, 60, 2)),
        graph_of(1500, generate::sites(1500, 3)),
        graph_of(640, generate::bipartite(40, 600, 3000, 2.0, 4)),
        graph_of(90, generate::uniform(90, 0.5, 5)),
    ]
}

#[test]
fn a_small_vicinity_is_counted_whole() {
    let mut vicinity = Box::<Vicinity>::default();
    for graph in twin::graphs().filter(|graph| graph.max_degree() <= 10) {
        each_root(&graph, |sampler, root, truth| {
            let found = vicinity.explore(sampler, Effort::MOST, 1, root).unwrap();
            for orbit in each_orbit(found.counted & ALL_ORBITS) {
                assert!(
                    (found.counts[orbit] - truth[root as usize][orbit]).abs() < 1e-6,
                    "orbit {orbit}"
                );
            }
        });
    }
}

#[test]
fn what_is_called_certain_is_true() {
    let context = threads(1);
    let job = Job::new(&context);
    let mut vicinity = Box::<Vicinity>::default();
    let mut cells = 0;
    let mut certain_cells = 0;
    for graph in twin::graphs().chain(larger_graphs()) {
        let censuses = [Depth::Three, Depth::MostOfFive]
            .map(|depth| Census::take(&job, &graph, Subject::Nodes, depth).unwrap());
        each_root(&graph, |sampler, root, truth| {
            let trees = sampler.count_trees(&mut SampleScratch::default(), root).unwrap();
            for samples in [16, 128] {
                let found = vicinity.explore(sampler, Effort::of(samples, 0), 1, root).unwrap();
                for census in [None, Some(&censuses[0]), Some(&censuses[1])] {
                    let (certain, counts) =
                        certain_counts(&graph, census, root, &trees, &found).unwrap();
                    for orbit in each_orbit(certain) {
                        assert_eq!(counts[orbit], truth[root as usize][orbit], "orbit {orbit}");
                    }
                    cells += NODE_ORBITS;
                    certain_cells += certain.count_ones() as usize;
                }
            }
        });
    }
    assert!(certain_cells > cells / 2);
}

#[test]
fn thinned_vicinities_are_right_on_average() {
    const SEEDS: u64 = 8;
    let mut vicinity = Box::<Vicinity>::default();
    for graph in larger_graphs() {
        let mut found_sums = [0.0; NODE_ORBITS];
        let mut true_sums = [0.0; NODE_ORBITS];
        each_root(&graph, |sampler, root, truth| {
            for seed in 0..SEEDS {
                let found = vicinity.explore(sampler, Effort::of(128, 0), seed, root).unwrap();
                for orbit in each_orbit(found.counted & ALL_ORBITS) {
                    // Relative to the truth, so that a few hubs do not decide.
                    let scale = 1.0 + truth[root as usize][orbit];
                    found_sums[orbit] += found.counts[orbit] / scale;
                    true_sums[orbit] += truth[root as usize][orbit] / scale;
                }
            }
        });
        for (orbit, (found, truth)) in found_sums.into_iter().zip(true_sums).enumerate() {
            // Each of these is a difference that is kept from falling below zero, and so is too high.
            let unlinked = ORBITS_BY_PLACING.as_flattened().iter().map(|&[unlinked, _]| unlinked);
            let stars = [node_orbit::CLAW_LEAF, node_orbit::CLAW_CENTRE, node_orbit::STAR_CENTRE];
            let is_difference = unlinked.chain(stars).any(|other| other == orbit);
            assert!(
                is_difference || truth < 500.0 || (found / truth - 1.0).abs() < 0.2,
                "orbit {orbit}: {found} for {truth}"
            );
        }
    }
}

#[test]
fn sampled_cycles_are_right_on_average() {
    let listed = |cycles: Cycles| {
        let Cycles {
            triangles,
            tails_at_root,
            tails_beside,
            squares,
            diamond_tips,
            diamond_chords,
            cliques,
        } = cycles;
        [triangles, tails_at_root, tails_beside, squares, diamond_tips, diamond_chords, cliques]
    };
    let mut finder = CycleFinder::default();
    for graph in larger_graphs() {
        let mut found = Cycles::default();
        let mut expected = Cycles::default();
        each_root(&graph, |sampler, root, truth| {
            for seed in 0..16 {
                found.add(&finder.find(sampler, Effort::of(128, 0), seed, root).unwrap());
                expected.add(&Cycles::of(&truth[root as usize]));
            }
        });
        for (found, expected) in listed(found).into_iter().zip(listed(expected)) {
            assert!((found - expected).abs() <= 0.15 * expected, "{found} for {expected}");
        }
    }
}

#[test]
fn with_true_states_each_total_is_the_sum_of_its_terms() {
    let terms = Terms::of_formulas().unwrap();
    let stamper = Stamper::default();
    let mut vicinity = Box::<Vicinity>::default();
    for graph in twin::graphs().filter(|graph| graph.max_degree() <= 10) {
        each_root(&graph, |sampler, root, truth| {
            let state_of = |node: usize| {
                CycleState::pack(&Cycles::of(&truth[node]), stamper.short_stamp(node as u32))
            };
            let states = Vec::from_iter((graph.isolated()..graph.nodes()).map(state_of));
            let found = vicinity.explore(sampler, Effort::MOST, 1, root).unwrap();
            let around = CycleStates { graph: &graph, states: &states, stamper }
                .around(root, &vicinity, &found)
                .unwrap();
            let trees = sampler.count_trees(&mut SampleScratch::default(), root).unwrap();
            let totals = Totals::from_formulas(terms, graph.degree(root), &trees, &around);
            for orbit in each_orbit(terms.leading) {
                let expected = terms.total_of(orbit, &truth[root as usize]);
                // A state keeps three digits.
                assert!(
                    (totals.values[orbit] - expected).abs() <= 0.01 * expected + 1e-6,
                    "orbit {orbit}"
                );
            }
        });
    }
}

#[test]
fn draws_overrule_a_network_that_is_sure_and_wrong() {
    let graph = graph_of(30, generate::uniform(30, 1.0, 1));
    each_root(&graph, |sampler, root, truth| {
        let trees = sampler.count_trees(&mut SampleScratch::default(), root).unwrap();
        let no_counts = [0.0; NODE_ORBITS];
        let guess =
            Guess { counts: no_counts, second_choice: no_counts, certain: 1 << node_orbit::DEGREE };
        let facts = Facts {
            guess,
            totals: Totals { values: no_counts, terms: Terms::of_census(), exact: 0 },
        };
        let no_graphlets = OrbitPrediction {
            log_counts: &[0.0; PREDICTED_ORBITS],
            log_spreads: &[-7.0; PREDICTED_ORBITS],
        };
        let mut belief = Belief::new(&facts, &no_graphlets, &[f32::MAX; PREDICTED_ORBITS]);
        let clique = NODES.of_order(5).end - 1;
        belief.weigh(&Hits::of(&trees, 5, &[clique as u8; 32]), 5);
        assert!(!has(facts.guess.certain, clique));
        assert!(belief.settle(&facts)[clique] > truth[root as usize][clique] / 2.0);
    });
}
