//! Examples for the paper's network: connected subgraphs, labelled exactly.

use std::sync::Arc;

use indexmap::IndexSet;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::batch::Batch;
use super::fit::{Examples, mean_loss};
use super::forward::Weights;
use super::network::Network;
use super::{Corpus, failed, labels};
use crate::error::Result;
use crate::graph::{Graph, Names};
use crate::graphlets::ORDERS;
use crate::job::Job;
use crate::model::Recipe;
use crate::sample::{TUPLES, Tuples};

/// As in the paper: subgraphs of a thirtieth of the nodes, ten to train on and five to validate.
const FRACTION: usize = 30;
const TRAINING: usize = 10;
const VALIDATION: usize = 5;
const LEAST_NODES: usize = 100;
const MOST_NODES: usize = 20_000;

pub struct Subgraphs {
    training: Vec<Batch<'static>>,
    validation: Vec<Batch<'static>>,
}

impl Subgraphs {
    pub fn cut(job: &Job, corpus: &Corpus, recipe: Recipe, seed: u64) -> Result<Subgraphs> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut cut_from = |graphs: &[Graph], count: usize| -> Result<Vec<Batch<'static>>> {
            let each = graphs.iter().flat_map(|graph| std::iter::repeat_n(graph, count));
            each.map(|graph| {
                labelled(job, breadth_first(job, graph, &mut rng)?, recipe, rng.random())
            })
            .collect()
        };
        let training = cut_from(&corpus.training, TRAINING)?;
        let validation = cut_from(
            if corpus.validation.is_empty() { &corpus.training } else { &corpus.validation },
            VALIDATION,
        )?;
        Ok(Subgraphs { training, validation })
    }
}

impl Examples for Subgraphs {
    fn draw(&self, rng: &mut Xoshiro256PlusPlus) -> Result<Batch<'_>> {
        Ok(self.training.choose(rng).expect("there is a training graph").clone())
    }

    fn validate(&self, job: &Job, network: &Network, weights: &Weights) -> Result<(f64, f64)> {
        mean_loss(job, network, weights, &self.validation).map(|loss| (loss, loss))
    }
}

/// Starts again from another random node whenever a component runs out.
fn breadth_first(job: &Job, graph: &Graph, rng: &mut Xoshiro256PlusPlus) -> Result<Graph> {
    let size = (graph.nodes() / FRACTION).clamp(LEAST_NODES, MOST_NODES).min(graph.nodes());
    let (mut members, mut next) = (IndexSet::new(), 0);
    while members.len() < size {
        let Some(&node) = members.get_index(next) else {
            members.insert(rng.random_range(0..graph.nodes() as u32));
            continue;
        };
        // Lists ascend by degree, so the one that is cut off must not be taken in order.
        let neighbours = graph.neighbours(node);
        for &neighbour in neighbours.sample(rng, neighbours.len()) {
            if members.len() < size {
                members.insert(neighbour);
            }
        }
        next += 1;
    }
    let members = &members;
    let edges = members.iter().zip(0..).flat_map(|(&node, place)| {
        graph
            .upper(node)
            .iter()
            .filter_map(move |other| Some([place, members.get_index_of(other)? as u32]))
    });
    Graph::new(job, Names::from_zero(size), edges.collect())
}

pub fn labelled(job: &Job, graph: Graph, recipe: Recipe, seed: u64) -> Result<Batch<'static>> {
    let nodes: Vec<u32> = (0..graph.nodes() as u32).collect();
    let features = if recipe == Recipe::Tuples {
        let tuples = Tuples::new(job, &graph)?;
        nodes
            .iter()
            .map(|&node| tuples.features(job, node, seed, TUPLES))
            .collect::<Result<Vec<_>>>()?
            .into_flattened()
    } else {
        vec![1.0; nodes.len()]
    };
    let weights = ORDERS.map(|order| {
        1.0 / nodes.iter().filter(|&&node| graph.reach(node) >= order).count().max(1) as f32
    });
    let truth: Vec<_> =
        labels::exact(job, &graph, &nodes)?.into_iter().map(|shares| (shares, weights)).collect();
    Batch::of_frequencies(features, Some(Arc::new(graph)), &truth).map_err(failed)
}
