//! Examples for the network for orbits: single nodes of whole graphs.
//!
//! Method: label some random nodes of each graph. Then describe them as an estimate would, under each
//! of several plans, so that one model serves them all.
//! Cost: for each graph, its labels and up to six surveys. An example takes 2.8 kB.

use candle_core::{Device, Tensor};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::families;
use super::labels::{Label, labels_of};
use super::loss::OrbitTarget;
use crate::error::Result;
use crate::estimate::affords_low_orders;
use crate::estimate::stamp::Stamper;
use crate::estimate::survey::Survey;
use crate::estimate::vicinity::layout::{FEATURES, FeatureRow};
use crate::estimate::vicinity::orbit_sets::ALL_ORBITS;
use crate::estimate::vicinity::{CycleSurveyor, DescribeScratch, Describer, states_read_by};
use crate::exact::{Census, Cost, Depth, Subject};
use crate::graph::Graph;
use crate::job::Job;
use crate::memory::Pages;
use crate::sample::Sampler;
use crate::training::batch::{BatchInputs, TrainingBatch, training_failed};
use crate::training::fit::{Examples, Log, Validation};
use crate::training::forward::mean_loss;
use crate::training::lgf::corpus::{Corpus, usable_nodes};
use crate::training::network::Architecture;
use crate::training::weights::NamedWeights;

/// The most nodes that each kind of graph gives. More would cost time to label, and memory.
const TRAINING_NODES: usize = 8000;
const VALIDATION_NODES: usize = 1000;
const VARIANT_NODES: usize = 1500;
const LARGE_GRAPH_NODES: usize = 3000;
const SMALL_GRAPH_NODES: usize = 60;
/// Without validation graphs, one in so many of each training graph's nodes is held back.
const HELD_BACK_ONE_IN: usize = 10;
/// Examples in a batch. More would give steadier gradients, and slower steps.
const BATCH_SIZE: usize = 256;
/// Nodes that a thread describes at a time.
const NODES_PER_TASK: usize = 64;
/// On a graph of more edges, an estimate takes few draws, and a survey with many would take minutes.
const MOST_EDGES_WITH_MANY_DRAWS: usize = 5_000_000;
const FEW_DRAWS: usize = 32;

struct TrainedPlan {
    counts_order_4: bool,
    samples: usize,
    /// The share of the nodes that give an example. It is less where an example costs more.
    share: f64,
}

/// Exact triangles only make the features of the linear plan closer, so that plan needs no examples.
const PLANS: [TrainedPlan; 6] = [
    TrainedPlan { counts_order_4: false, samples: 16, share: 0.5 },
    TrainedPlan { counts_order_4: false, samples: 32, share: 1.0 },
    TrainedPlan { counts_order_4: false, samples: 128, share: 0.5 },
    TrainedPlan { counts_order_4: false, samples: 512, share: 0.3 },
    TrainedPlan { counts_order_4: true, samples: 32, share: 0.5 },
    TrainedPlan { counts_order_4: true, samples: 256, share: 0.5 },
];

/// One node under one plan.
#[derive(Clone, Copy)]
struct Example {
    features: FeatureRow,
    target: OrbitTarget,
    /// The node's place among those that were chosen from its graph.
    place: usize,
}

pub struct OrbitExamples {
    training: Vec<Example>,
    validation: Vec<TrainingBatch<'static>>,
}

impl OrbitExamples {
    pub fn gather(job: &Job, corpus: &Corpus, seed: u64, log: Log) -> Result<OrbitExamples> {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut training = Vec::new();
        let mut validation = Vec::new();
        for (number, graph) in (1..).zip(&corpus.training) {
            let graphs = corpus.training.len();
            log(&format!(
                "labelling graph {number} of {graphs}: {} nodes, {} edges",
                graph.nodes(),
                graph.edges()
            ));
            for example in examples_of(job, graph, TRAINING_NODES, rng.random())? {
                // A node is held back under all its plans, or its label would be trained on.
                let is_held_back =
                    corpus.validation.is_empty() && example.place.is_multiple_of(HELD_BACK_ONE_IN);
                if is_held_back { &mut validation } else { &mut training }.push(example);
            }
            if corpus.has_families {
                for variant in families::variants_of(job, graph, rng.random())? {
                    training.extend(examples_of(job, &variant, VARIANT_NODES, rng.random())?);
                }
            }
        }
        if corpus.has_families {
            add_families(job, rng, log, &mut training)?;
        }
        for graph in &corpus.validation {
            validation.extend(examples_of(job, graph, VALIDATION_NODES, rng.random())?);
        }
        let validation = validation.chunks(BATCH_SIZE).map(|examples| batch_of(examples.iter()));
        Ok(OrbitExamples { training, validation: validation.collect::<Result<_>>()? })
    }
}

impl Examples for OrbitExamples {
    fn draw(&self, rng: &mut Xoshiro256PlusPlus) -> Result<TrainingBatch<'_>> {
        batch_of(
            (0..BATCH_SIZE).map(|_| self.training.choose(rng).expect("a graph has usable nodes")),
        )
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

fn add_families(
    job: &Job,
    rng: &mut Xoshiro256PlusPlus,
    log: Log,
    examples: &mut Vec<Example>,
) -> Result<()> {
    for (number, make_edges) in (1..).zip(families::LARGE) {
        log(&format!("labelling large generated graph {number} of {}", families::LARGE.len()));
        let graph = families::graph_of_edges(job, make_edges())?;
        examples.extend(examples_of(job, &graph, LARGE_GRAPH_NODES, rng.random())?);
    }
    log(&format!("labelling {} small generated graphs", families::SMALL_GRAPHS));
    let mut by_graph = vec![Vec::new(); families::SMALL_GRAPHS];
    let seeds = Vec::from_iter((0..by_graph.len()).map(|_| rng.random::<u64>()));
    job.phase(c"labelling", by_graph.len())?;
    job.each(by_graph.iter_mut().zip(seeds), |(examples, seed)| {
        let task = job.inner();
        *examples =
            examples_of(&task, &families::small_graph(&task, seed)?, SMALL_GRAPH_NODES, seed)?;
        job.advance(1)
    })?;
    examples.extend(by_graph.into_iter().flatten());
    Ok(())
}

/// A batch whose loss is the mean over its examples.
fn batch_of<'a>(
    examples: impl ExactSizeIterator<Item = &'a Example>,
) -> Result<TrainingBatch<'static>> {
    let count = examples.len();
    let mut features = Vec::with_capacity(count * FEATURES);
    let mut targets = Vec::with_capacity(count);
    for example in examples {
        features.extend_from_slice(&example.features);
        targets.push(example.target);
    }
    let features =
        Tensor::from_vec(features, (count, FEATURES), &Device::Cpu).map_err(training_failed)?;
    let differentiate = move |outputs: &mut [f32]| {
        let rows = outputs.as_chunks_mut().0.iter_mut().zip(&targets);
        Ok(rows.map(|(row, target)| f64::from(target.differentiate(row, 1.0 / count as f32))).sum())
    };
    Ok(TrainingBatch::with_own_gradient(
        BatchInputs::Nodes { features, graph: None },
        differentiate,
    ))
}

/// Those of up to `count` random nodes, under every plan that the graph affords.
fn examples_of(job: &Job, graph: &Graph, count: usize, seed: u64) -> Result<Vec<Example>> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut usable: Vec<u32> = usable_nodes(graph).collect();
    let (nodes, _) = usable.partial_shuffle(rng, count);
    let cost = Cost::of(graph)?;
    let take_census = || Census::take(job, graph, Subject::Nodes, Depth::MostOfFive);
    let census =
        affords_low_orders(graph, &cost, Depth::MostOfFive).then(take_census).transpose()?;
    let sampler = Sampler::new(job, graph)?;
    let labels = labels_of(job, &sampler, census.as_ref(), &cost, nodes, rng.random())?;

    let mut examples = Vec::new();
    for plan in &PLANS {
        let takes_too_long = graph.edges() > MOST_EDGES_WITH_MANY_DRAWS && plan.samples > FEW_DRAWS;
        if takes_too_long || (plan.counts_order_4 && census.is_none()) {
            continue;
        }
        let survey = Survey {
            graph,
            sampler: &sampler,
            census: census.as_ref().filter(|_| plan.counts_order_4),
            samples: plan.samples,
            seed: rng.random(),
            wanted: &[],
            stamper: Stamper::default(),
        };
        let described = (plan.share * nodes.len() as f64).ceil() as usize;
        examples.extend(describe(job, survey, &nodes[..described], &labels)?);
    }
    Ok(examples)
}

fn describe(job: &Job, survey: Survey, nodes: &[u32], labels: &[Label]) -> Result<Vec<Example>> {
    let wanted = states_read_by(job, &survey, nodes.iter().copied())?;
    let survey = Survey { wanted: &wanted, ..survey };
    let mut states = Pages::zeroed(survey.graph.nodes() - survey.graph.isolated())?;
    job.phase(c"sampling", survey.work(0..states.len()))?;
    survey.take::<CycleSurveyor>(job, job.threads(), 0, &mut states)?;

    let describer = Describer::new(&survey, &states);
    let blank = |place: usize| Example {
        features: [0.0; FEATURES],
        target: OrbitTarget { label: labels[place], open: 0 },
        place,
    };
    let mut examples = Vec::from_iter((0..nodes.len()).map(blank));
    let tasks = examples.chunks_mut(NODES_PER_TASK);
    job.fold(
        job.threads(),
        tasks,
        || Ok(DescribeScratch::default()),
        |scratch, examples| {
            for example in examples {
                let root = nodes[example.place];
                let trees = survey.sampler.count_trees(&mut scratch.sample, root)?;
                let facts = describer.describe(scratch, root, &trees, &mut example.features)?;
                example.target.open = ALL_ORBITS & !facts.guess.certain;
            }
            job.check()
        },
    )?;
    Ok(examples)
}
