//! Examples for the network over the tree sampler: single nodes of whole graphs, each surveyed under
//! several plans, so that one model serves them all.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::batch::Batch;
use super::fit::{Examples, mean_loss};
use super::forward::Weights;
use super::labels::{self, Label};
use super::network::Network;
use super::{Corpus, failed};
use crate::error::Result;
use crate::estimate::affords_low_orders;
use crate::estimate::features::{FEATURES, Facts, Features};
use crate::estimate::survey::{self, Survey};
use crate::exact::{Census, Cost, Depth, Subject};
use crate::graph::{Edge, Graph, Names, generate};
use crate::graphlets::ORDERS;
use crate::job::Job;
use crate::sample::Sampler;

const NODES_PER_GRAPH: usize = 10_000;
/// Labels cost more on a graph of over this many edges, so it gives a third of the nodes.
const LARGE_GRAPH: usize = 5_000_000;
const VALIDATION_NODES: usize = 2000;
const BATCH: usize = 256;

/// What is exact, the draws, and a weight that evens out the plans' very different errors.
const PLANS: [(Option<Depth>, usize, f32); 10] = [
    (Some(Depth::MostOfFive), 8, 6.0),
    (Some(Depth::MostOfFive), 16, 8.0),
    (Some(Depth::MostOfFive), 40, 8.0),
    (Some(Depth::MostOfFive), 160, 8.0),
    (Some(Depth::Three), 32, 0.5),
    (Some(Depth::Three), 192, 1.0),
    (None, 16, 0.25),
    (None, 64, 0.7),
    (None, 192, 1.5),
    (None, 400, 2.0),
];

#[derive(Clone, Copy)]
struct Row {
    features: [f32; FEATURES],
    truth: (Label, [f32; 3]),
}

pub struct Rows {
    /// By graph, so that a small graph counts as much as a large one.
    training: Vec<Vec<Row>>,
    validation: Vec<Batch<'static>>,
}

impl Rows {
    pub fn gather(job: &Job, corpus: &Corpus, seed: u64, log: &dyn Fn(String)) -> Result<Rows> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut training, mut validation) = (Vec::new(), Vec::new());
        for (number, graph) in corpus.training.iter().enumerate() {
            log(format!(
                "labelling graph {} of {}: {} nodes, {} edges",
                number + 1,
                corpus.training.len(),
                graph.nodes(),
                graph.edges()
            ));
            let nodes = NODES_PER_GRAPH / if graph.edges() > LARGE_GRAPH { 3 } else { 1 };
            let mut rows = survey(job, graph, nodes, &mut rng)?;
            // Without graphs to validate on, a tenth of the nodes is held back, in all their plans.
            if corpus.validation.is_empty() {
                let held_back = rows.len().div_ceil(10).min(VALIDATION_NODES / 4);
                validation.extend(rows.drain(..held_back).flatten());
            }
            training.push(rows.concat());
        }
        for graph in &corpus.validation {
            validation
                .extend(survey(job, graph, VALIDATION_NODES, &mut rng)?.into_iter().flatten());
        }
        let validation = validation.chunks(BATCH).map(|rows| batch(rows.iter()).map_err(failed));
        Ok(Rows { training, validation: validation.collect::<Result<_>>()? })
    }
}

impl Examples for Rows {
    fn draw(&self, rng: &mut Xoshiro256PlusPlus) -> Result<Batch<'_>> {
        let mut any = || {
            self.training
                .choose(rng)
                .and_then(|rows| rows.choose(rng))
                .expect("every graph has rows")
        };
        batch((0..BATCH).map(|_| any()).collect::<Vec<_>>().into_iter()).map_err(failed)
    }

    fn validate(&self, job: &Job, network: &Network, weights: &Weights) -> Result<(f64, f64)> {
        mean_loss(job, network, weights, &self.validation).map(|loss| (loss, loss))
    }
}

fn batch<'a>(rows: impl ExactSizeIterator<Item = &'a Row>) -> candle_core::Result<Batch<'static>> {
    let (count, mut features, mut truth) =
        (rows.len() as f32, Vec::with_capacity(rows.len() * FEATURES), Vec::new());
    for row in rows {
        features.extend_from_slice(&row.features);
        truth.push((row.truth.0, row.truth.1.map(|weight| weight / count)));
    }
    Batch::of_frequencies(features, None, &truth)
}

/// For up to `count` random nodes, a row under each plan that the graph affords.
fn survey(
    job: &Job,
    graph: &Graph,
    count: usize,
    rng: &mut Xoshiro256PlusPlus,
) -> Result<Vec<Vec<Row>>> {
    let mut nodes: Vec<u32> =
        (0..graph.nodes() as u32).filter(|&node| graph.reach(node) >= 3).collect();
    let nodes = &*nodes.partial_shuffle(rng, count).0;
    let cost = Cost::of(job, graph)?;
    let labels = labels::cheapest(job, graph, &cost, nodes, rng.random())?;
    let (sampler, mut rows) = (Sampler::new(job, graph)?, vec![Vec::new(); nodes.len()]);
    let wanted = survey::around(graph, nodes.iter().copied())?;
    let mut states = crate::memory::Pages::zeroed(graph.nodes() - graph.isolated())?;
    for plans in PLANS.chunk_by(|a, b| a.0 == b.0) {
        let depth = plans[0].0;
        if depth.is_some_and(|depth| !affords_low_orders(graph, &cost, depth)) {
            continue;
        }
        let census =
            depth.map(|depth| Census::take(job, graph, Subject::Nodes, depth)).transpose()?;
        for &(_, samples, weight) in plans {
            let (sampler, census, seed) = (&sampler, census.as_ref(), rng.random());
            let survey = Survey { graph, sampler, census, samples, seed, wanted: &wanted };
            job.phase(c"sampling", survey.work(0..states.len()))?;
            survey.take(job, usize::MAX, 0, &mut states)?;
            let described = Features::new(&survey, &states);
            let weights = ORDERS
                .map(|order| if order > depth.map_or(2, Depth::order) { weight } else { 0.0 });
            job.each(
                nodes.chunks(BATCH).zip(labels.chunks(BATCH)).zip(rows.chunks_mut(BATCH)),
                |((nodes, labels), rows)| {
                    let mut features = vec![[0.0; FEATURES]; nodes.len()];
                    described.describe(nodes, features.as_flattened_mut(), &mut Facts::default());
                    for ((rows, features), &label) in rows.iter_mut().zip(features).zip(labels) {
                        rows.push(Row { features, truth: (label, weights) });
                    }
                    Ok(())
                },
            )?;
        }
    }
    Ok(rows)
}

/// Graphs of the shapes and sizes that real collections tend to lack.
pub fn generated(job: &Job) -> Result<Vec<Graph>> {
    let mixed = [generate::groups(20_000, 9000, 60, 7), generate::rmat(14, 60_000, 8)].concat();
    let edge_lists: [Vec<Edge>; 18] = [
        generate::rmat(16, 500_000, 1),
        generate::rmat(13, 400_000, 2),
        generate::bipartite(300, 30_000, 90_000, 4.0, 3),
        generate::bipartite(6000, 12_000, 120_000, 2.5, 4),
        generate::groups(15_000, 14_000, 50, 5),
        generate::groups(12_000, 3000, 150, 6),
        mixed,
        generate::sites(60_000, 9),
        generate::sites(200_000, 10),
        [generate::lattice(70, 1.0, 0.9, 11), generate::lattice(70, 1.5, 0.05, 12)].concat(),
        generate::lattice(70, 3.0, 0.7, 13),
        generate::uniform(2000, 0.02, 14),
        generate::rings(10_000, 12, 15),
        [generate::rings(10_000, 60, 16), generate::uniform(10_000, 0.00002, 17)].concat(),
        // Without large graphs, the network is biased on hubs of 100,000 neighbours.
        generate::rmat(19, 8_000_000, 18),
        generate::rmat(22, 70_000_000, 19),
        generate::bipartite(50_000, 2_000_000, 8_000_000, 5.0, 20),
        [generate::groups(1_000_000, 400_000, 100, 21), generate::rmat(20, 6_000_000, 22)].concat(),
    ];
    let graph = |edges: Vec<Edge>| {
        Graph::new(
            job,
            Names::from_zero(
                edges.as_flattened().iter().max().map_or(0, |&last| last as usize + 1),
            ),
            edges,
        )
    };
    edge_lists.into_iter().map(graph).collect()
}
