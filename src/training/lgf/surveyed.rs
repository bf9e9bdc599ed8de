//! Examples for the network over the tree sampler: single nodes of whole graphs.
//!
//! Method: label some random nodes of each graph. Then survey the graph as an estimate would, under
//! each of several plans, so that one model serves them all. A node gives one example for each plan.
//! To *survey* is to sample around the nodes, and a *plan* says what is counted exactly and how many
//! draws a node gets.
//!
//! Cost: for each graph, its labels and up to ten surveys. An example takes about 1 kB.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::corpus::{Corpus, usable_nodes};
use super::labels::{self, TrueFrequencies};
use super::loss::{NodeTarget, frequency_batch};
use crate::error::Result;
use crate::estimate::affords_low_orders;
use crate::estimate::stamp::Stamper;
use crate::estimate::survey::Survey;
use crate::estimate::trees::features::{FEATURES, Facts, Features};
use crate::estimate::trees::{self, TreeSurveyor};
use crate::exact::{Census, Cost, Depth, Subject};
use crate::graph::Graph;
use crate::graphlets::ORDERS;
use crate::job::Job;
use crate::memory::Pages;
use crate::sample::Sampler;
use crate::training::batch::TrainingBatch;
use crate::training::fit::{Examples, Log, Validation};
use crate::training::forward::mean_loss;
use crate::training::network::Architecture;
use crate::training::weights::NamedWeights;

/// The most nodes that a training graph gives. More would cost time to label, and memory.
const TRAINING_NODES: usize = 10_000;
/// Labels cost more on a graph of over this many edges, so it gives fewer nodes.
const LARGE_GRAPH_EDGES: usize = 5_000_000;
const TRAINING_NODES_IF_LARGE: usize = TRAINING_NODES / 3;
/// The most nodes that a validation graph gives. All are evaluated at each validation.
const VALIDATION_NODES: usize = 2000;
/// Without validation graphs, one in so many of each training graph's nodes is held back...
const HELD_BACK_ONE_IN: usize = 10;
/// ...up to this many.
const MOST_HELD_BACK: usize = 500;
/// Examples in a batch. More would give steadier gradients, and slower steps.
const BATCH_SIZE: usize = 256;
/// Nodes that a thread describes at a time.
const NODES_PER_TASK: usize = 256;

/// The plans that count the same things exactly, and so share a census.
struct PlanGroup {
    /// `None` if only the degrees are known.
    exact: Option<Depth>,
    efforts: &'static [SamplingEffort],
}

struct SamplingEffort {
    draws: usize,
    /// A plan with small errors weighs more, so that the others do not drown it out.
    loss_weight: f32,
}

/// The plans that an estimate can choose from, with few draws and with many.
const PLAN_GROUPS: [PlanGroup; 3] = [
    PlanGroup {
        exact: Some(Depth::MostOfFive),
        efforts: &[
            SamplingEffort { draws: 8, loss_weight: 6.0 },
            SamplingEffort { draws: 16, loss_weight: 8.0 },
            SamplingEffort { draws: 40, loss_weight: 8.0 },
            SamplingEffort { draws: 160, loss_weight: 8.0 },
        ],
    },
    PlanGroup {
        exact: Some(Depth::Three),
        efforts: &[
            SamplingEffort { draws: 32, loss_weight: 0.5 },
            SamplingEffort { draws: 192, loss_weight: 1.0 },
        ],
    },
    PlanGroup {
        exact: None,
        efforts: &[
            SamplingEffort { draws: 16, loss_weight: 0.25 },
            SamplingEffort { draws: 64, loss_weight: 0.7 },
            SamplingEffort { draws: 192, loss_weight: 1.5 },
            SamplingEffort { draws: 400, loss_weight: 2.0 },
        ],
    },
];

/// One node under one plan.
#[derive(Clone, Copy)]
struct NodeExample {
    features: [f32; FEATURES],
    target: NodeTarget,
}

/// A node that has been chosen and labelled, with its examples so far.
struct LabelledNode {
    frequencies: TrueFrequencies,
    examples: Vec<NodeExample>,
}

pub struct SurveyedNodes {
    /// By graph, so that a small graph can be drawn from as often as a large one.
    training: Vec<Vec<NodeExample>>,
    validation: Vec<TrainingBatch<'static>>,
}

impl SurveyedNodes {
    pub fn gather(job: &Job, corpus: &Corpus, seed: u64, log: Log) -> Result<SurveyedNodes> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut training = Vec::new();
        let mut validation = Vec::new();
        for (number, graph) in (1..).zip(&corpus.training) {
            log(&format!(
                "labelling graph {number} of {}: {} nodes, {} edges",
                corpus.training.len(),
                graph.nodes(),
                graph.edges()
            ));
            let is_large = graph.edges() > LARGE_GRAPH_EDGES;
            let count = if is_large { TRAINING_NODES_IF_LARGE } else { TRAINING_NODES };
            let nodes = survey_random_nodes(job, graph, count, &mut rng)?;
            // A node is held back under all its plans, or its label would be trained on.
            let held_back = if corpus.validation.is_empty() {
                nodes.len().div_ceil(HELD_BACK_ONE_IN).min(MOST_HELD_BACK)
            } else {
                0
            };
            validation.extend(examples_of(&nodes[..held_back]));
            training.push(examples_of(&nodes[held_back..]));
        }
        for graph in &corpus.validation {
            let nodes = survey_random_nodes(job, graph, VALIDATION_NODES, &mut rng)?;
            validation.extend(examples_of(&nodes));
        }
        let validation = validation.chunks(BATCH_SIZE).map(|examples| batch_of(examples.iter()));
        Ok(SurveyedNodes { training, validation: validation.collect::<Result<_>>()? })
    }
}

impl Examples for SurveyedNodes {
    fn draw(&self, rng: &mut Xoshiro256PlusPlus) -> Result<TrainingBatch<'_>> {
        let mut examples = Vec::with_capacity(BATCH_SIZE);
        for _ in 0..BATCH_SIZE {
            let of_graph = self.training.choose(rng).expect("there is a training graph");
            examples.push(of_graph.choose(rng).expect("every graph has usable nodes"));
        }
        batch_of(examples.into_iter())
    }

    fn validate(
        &self,
        job: &Job,
        network: &Architecture,
        weights: &NamedWeights,
    ) -> Result<Validation> {
        mean_loss(job, network, weights, &self.validation).map(Validation::of_loss)
    }
}

fn examples_of(nodes: &[LabelledNode]) -> Vec<NodeExample> {
    let lists: Vec<&[NodeExample]> = nodes.iter().map(|node| &node.examples[..]).collect();
    lists.concat()
}

/// A batch whose loss is the mean over its examples.
fn batch_of<'a>(
    examples: impl ExactSizeIterator<Item = &'a NodeExample>,
) -> Result<TrainingBatch<'static>> {
    let count = examples.len();
    let mut features = Vec::with_capacity(count * FEATURES);
    let mut targets = Vec::with_capacity(count);
    for example in examples {
        features.extend_from_slice(&example.features);
        let order_weights = example.target.order_weights.map(|weight| weight / count as f32);
        targets.push(NodeTarget { order_weights, ..example.target });
    }
    frequency_batch(features, None, &targets)
}

/// Up to `count` random nodes, each with an example under every plan that the graph affords.
fn survey_random_nodes(
    job: &Job,
    graph: &Graph,
    count: usize,
    rng: &mut Xoshiro256PlusPlus,
) -> Result<Vec<LabelledNode>> {
    let mut usable: Vec<u32> = usable_nodes(graph).collect();
    let (nodes, _) = usable.partial_shuffle(rng, count);
    let cost = Cost::of(graph)?;
    let labels = labels::cheapest(job, graph, &cost, nodes, rng.random())?;
    let mut labelled: Vec<LabelledNode> = labels
        .into_iter()
        .map(|frequencies| LabelledNode { frequencies, examples: Vec::new() })
        .collect();

    let sampler = Sampler::new(job, graph)?;
    let wanted = trees::around(graph, nodes.iter().copied())?;
    let mut states = Pages::zeroed(graph.nodes() - graph.isolated())?;
    for group in &PLAN_GROUPS {
        let census = match group.exact {
            Some(depth) if !affords_low_orders(graph, &cost, depth) => continue,
            Some(depth) => Some(Census::take(job, graph, Subject::Nodes, depth)?),
            None => None,
        };
        for effort in group.efforts {
            let survey = Survey {
                graph,
                sampler: &sampler,
                census: census.as_ref(),
                samples: effort.draws,
                seed: rng.random(),
                wanted: &wanted,
                stamper: Stamper::default(),
            };
            job.phase(c"sampling", survey.work(0..states.len()))?;
            let first_rank = 0;
            survey.take::<TreeSurveyor>(job, job.threads(), first_rank, &mut states)?;

            // The network has nothing to learn of an order that is counted exactly.
            let is_exact = |order| group.exact.is_some_and(|depth| order <= depth.order());
            let order_weights =
                ORDERS.map(|order| if is_exact(order) { 0.0 } else { effort.loss_weight });
            let features = Features::new(&survey, &states);
            add_examples(job, &features, order_weights, nodes, &mut labelled)?;
        }
    }
    Ok(labelled)
}

/// Gives each of `nodes`, in its place in `labelled`, one more example.
fn add_examples(
    job: &Job,
    features: &Features,
    order_weights: [f32; ORDERS.len()],
    nodes: &[u32],
    labelled: &mut [LabelledNode],
) -> Result<()> {
    let tasks = nodes.chunks(NODES_PER_TASK).zip(labelled.chunks_mut(NODES_PER_TASK));
    job.each(tasks, |(nodes, labelled)| {
        let mut rows = vec![[0.0; FEATURES]; nodes.len()];
        features.describe(nodes, rows.as_flattened_mut(), &mut Facts::default());
        for (node, features) in labelled.iter_mut().zip(rows) {
            let target = NodeTarget { frequencies: node.frequencies, order_weights };
            node.examples.push(NodeExample { features, target });
        }
        Ok(())
    })
}
