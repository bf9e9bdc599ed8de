//! Training a network that predicts local graphlet frequencies (LGF), as in the DeepGraphlet paper.
//!
//! The recipe decides what the network is fed, and so what it learns from: `subgraphs` for the
//! paper's network, and `surveyed` nodes for the network over the tree sampler. Both get their
//! true frequencies from `labels`, and share the `loss`. The built-in model's network predicts
//! `orbits`, and has examples, labels and a loss of its own.

mod corpus;
mod design;
mod generated;
mod labels;
mod loss;
mod orbits;
mod start;
mod subgraphs;
mod surveyed;
#[cfg(test)]
mod tests;

use std::path::Path;

use super::checkpoint::CheckpointFile;
use super::fingerprint::Fingerprint;
use super::fit::{Examples, Log, TrainingLoop};
use super::onnx::{ModelDescription, model_file};
use super::schedule::{RateDecay, TrainingSchedule};
use crate::error::Result;
use crate::job::Job;
use crate::model::Recipe;
pub use corpus::{Corpus, check_usable};
pub use design::LgfDesign;
pub use generated::generated_graphs;
use orbits::OrbitExamples;
pub use start::StartingPoint;
use subgraphs::Subgraphs;
use surveyed::SurveyedNodes;

/// Two threads can share a step. It is fixed, since the result must not depend on the threads.
const BATCHES_PER_STEP: usize = 2;
/// A validation costs as much as several steps, so a training has at most about this many...
const MOST_VALIDATIONS: u64 = 40;
/// ...and they are at least this many steps apart.
const LEAST_STEPS_PER_VALIDATION: u64 = 10;

pub struct LgfTraining<'a> {
    pub start: StartingPoint,
    pub corpus: Corpus<'a>,
    pub steps: u64,
    /// The highest learning rate.
    pub rate: f64,
    pub seed: u64,
}

pub struct FittedLgf {
    /// The bytes of the model file.
    pub file: Vec<u8>,
    pub validation_loss: f64,
    /// As in `Fitted`.
    pub improved: bool,
}

impl LgfTraining<'_> {
    /// Labels the graphs and trains. The file `checkpoint` is left for the caller to remove.
    pub fn run(&self, job: &Job, checkpoint: &Path, log: Log) -> Result<FittedLgf> {
        let network = self.start.design.network();
        let recipe = self.start.design.recipe;
        let examples: Box<dyn Examples> = match recipe {
            Recipe::Vicinity => Box::new(OrbitExamples::gather(job, &self.corpus, self.seed, log)?),
            Recipe::Trees => Box::new(SurveyedNodes::gather(job, &self.corpus, self.seed, log)?),
            _ => Box::new(Subgraphs::cut(job, &self.corpus, recipe, self.seed)?),
        };
        let training = TrainingLoop {
            job,
            progress: job,
            network: &network,
            examples: examples.as_ref(),
            schedule: self.schedule(),
            checkpoint: Some(CheckpointFile { path: checkpoint, fingerprint: self.fingerprint() }),
            log,
        };
        job.phase(c"training", self.steps as usize)?;
        let fitted = training.run(&self.start.weights)?;

        let trained_on = match &self.start.trained_on {
            Some(earlier) => format!("{earlier}; then {}", self.corpus.description),
            None => self.corpus.description.clone(),
        };
        let description = ModelDescription {
            recipe: recipe.name(),
            trained_on: &trained_on,
            recipe_metadata: Vec::new(),
        };
        Ok(FittedLgf {
            file: model_file(&network, &fitted.best_weights, description),
            validation_loss: fitted.best_loss,
            improved: fitted.improved,
        })
    }

    fn schedule(&self) -> TrainingSchedule {
        TrainingSchedule {
            steps: self.steps,
            batches_per_step: BATCHES_PER_STEP,
            rate: self.rate,
            decay: RateDecay::Cosine,
            validate_every: self.steps.div_ceil(MOST_VALIDATIONS).max(LEAST_STEPS_PER_VALIDATION),
            seed: self.seed,
        }
    }

    /// A hash of everything that the trained weights depend on.
    fn fingerprint(&self) -> u64 {
        let mut hash = Fingerprint::default();
        // Every field is named, so that a new one cannot be forgotten.
        let LgfDesign { recipe, width, layers, dropout, gru, multitask } = self.start.design;
        hash.text(recipe.name());
        hash.size(width);
        hash.size(layers);
        hash.float(dropout);
        hash.integer(gru);
        hash.integer(multitask);
        for (name, weights) in &self.start.weights {
            hash.text(name);
            hash.list(weights, Fingerprint::float);
        }
        hash.schedule(self.schedule());
        for graphs in [&self.corpus.training, &self.corpus.validation] {
            hash.list(graphs, |hash, graph| {
                hash.list(graph.offsets(), Fingerprint::integer);
                hash.list(graph.heads(), Fingerprint::integer);
                hash.list(graph.ranks(), Fingerprint::integer);
            });
        }
        if self.corpus.has_families {
            hash.text("families");
        }
        hash.finish()
    }
}
