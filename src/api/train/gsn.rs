//! Training and cross-validating a Graph Substructure Network.

use std::fmt;
use std::path::Path;

use super::model_files::ModelFiles;
use super::options::{Decay, Options};
use crate::api::collection::Collection;
use crate::api::destination::Destination;
use crate::api::patterns::Patterns;
use crate::api::predict;
use crate::api::summary::Summary;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::graph::Level;
use crate::io::clash::Sources;
use crate::job::Job;
use crate::message::{message, option};
use crate::notice::Notice;
use crate::substructure::gsn::Outputs;
use crate::substructure::gsn::encoding::Identifiers;
use crate::substructure::{Dictionary, Matching};
use crate::training::RateDecay;
use crate::training::gsn::{self as kernel, GsnDesign, GsnSettings, GsnTask, Protocol, Study};

/// The options that say what the network is, and those that say how it learns.
const NETWORK_USES: &[&str] =
    &["width", "layers", "of", "induced", "homomorphisms", "degrees", "form", "pool", "untrained"];
const LEARNING_USES: &[&str] =
    &["dropout", "rate", "task", "epochs", "epoch_steps", "batch", "decay"];

// Four layers, and epochs of 50 batches, are as in the paper. It trains for 300 epochs, and tunes
// the width, the batch and the rate for each collection.
const DEFAULT_LAYERS: usize = 4;
const DEFAULT_EPOCH_STEPS: u32 = 50;
const DEFAULT_EPOCHS: u32 = 100;
const DEFAULT_WIDTH: usize = 32;
const DEFAULT_BATCH: u32 = 32;
const DEFAULT_RATE: f64 = 0.002;

/// Trains Graph Substructure Networks (GSN), which classify a collection's graphs or fit values to
/// them. It counts the patterns once, for any number of trainings and cross-validations.
///
/// The network's inputs are the counts of the patterns, the labels of nodes and edges, and the degrees
/// if asked for. It uses the options marked "GSN".
///
/// ```
/// use deepgraphlet::train::{self, GsnTrainer, Protocol};
/// use deepgraphlet::{Collection, Context, Options, Patterns, Table};
///
/// let context = Context::new();
/// let rings = Collection::read(&context, "examples/rings", &Options::new())?;
/// let patterns = Patterns::parse(&context, &["cycles:6"])?;
/// let mut options = train::Options::new();
/// options.width(Some(8))?.layers(Some(1))?.epochs(Some(2))?.epoch_steps(Some(5))?;
/// let trainer = GsnTrainer::new(&context, &rings, Some(&patterns), &options)?;
///
/// let accuracy = trainer.cross_validate(&context, Protocol::Validated)?;
/// println!("{:.2} ± {:.2}", accuracy.mean, accuracy.deviation);
///
/// let folder = tempfile::tempdir()?;
/// let trained = trainer.train(&context, folder.path().join("rings.onnx"), |_| {})?;
/// let mut probabilities = Table::new();
/// trained.predictions(&context, &mut probabilities)?;
/// assert_eq!(probabilities.rows(), 60);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GsnTrainer<'a> {
    collection: &'a Collection,
    options: Options,
    study: Study<'a>,
    /// Of the collection and the patterns.
    sources: Sources,
    notices: Vec<Notice>,
}

/// The result of [`GsnTrainer::cross_validate`]: the scores on the folds' test graphs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CrossValidation {
    /// It says what the scores are.
    pub task: GsnTask,
    /// Their mean.
    pub mean: f64,
    /// Their standard deviation, with the squares divided by the number of folds.
    pub deviation: f64,
    /// The epoch that was scored, from 1, if the protocol takes the same in every fold.
    pub epoch: Option<usize>,
    /// Whether the folds came with the collection. Otherwise they were ten random ones.
    pub own_folds: bool,
}

/// The result of [`GsnTrainer::train`].
#[non_exhaustive]
pub struct TrainedGsn {
    /// It says what the scores are. An untrained network has none.
    pub task: Option<GsnTask>,
    /// The score on the graphs that chose the best weights, unless the network is untrained.
    pub validation_score: Option<f64>,
    /// The score on the test graphs of the collection's fixed split, if it has any.
    pub test_score: Option<f64>,
    /// Whether any epoch did better in validation than the starting weights. If not, those were kept.
    pub improved: bool,
    /// The file and the scores in words, with the notes.
    pub summary: Summary,
    outputs: Outputs,
    predictions: Vec<f32>,
    /// The files that the predictions must not replace: the inputs and the model.
    sources: Sources,
}

impl<'a> GsnTrainer<'a> {
    /// Counts the patterns in the whole collection. Without any, the network is a plain
    /// message-passing one.
    pub fn new(
        context: &Context,
        collection: &'a Collection,
        patterns: Option<&Patterns>,
        options: &Options,
    ) -> Result<GsnTrainer<'a>> {
        options.check_gsn()?;
        let job = Job::new(context);
        if options.gsn.untrained {
            options.note_unused(&job, "an untrained network", NETWORK_USES);
        } else {
            let uses = [NETWORK_USES, LEARNING_USES].concat();
            options.note_unused(&job, "training a Graph Substructure Network", &uses);
        }
        for level in [Level::Nodes, Level::Edges] {
            if collection.attribute_columns(level) > 0 {
                job.notify(Notice::dropped(format!("attributes of {} not used", level.name())));
            }
        }
        let dictionary = match patterns {
            Some(patterns) => patterns.dictionary.clone(),
            None => Dictionary::parse(&job, &[])?,
        };
        let matching = Matching::of(options.gsn.induced, options.gsn.homomorphisms);
        let identifiers = Identifiers { dictionary, matching };
        let study = Study::new(&job, collection.graphs(), identifiers, settings(options))?;
        let of_patterns = patterns.map(|patterns| patterns.sources.clone());
        let sources = of_patterns.into_iter().chain([collection.sources.clone()]).collect();
        Ok(GsnTrainer {
            collection,
            options: options.clone(),
            study,
            sources,
            notices: job.notices(),
        })
    }

    /// The notes on options and attributes that are not used.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Trains one network, and writes it to `path`.
    ///
    /// It trains on the collection's fixed split, or else on nine tenths of its graphs, and keeps the
    /// epoch that does best on the validation graphs. It keeps a [checkpoint](super#checkpoints).
    pub fn train(
        &self,
        context: &Context,
        path: impl AsRef<Path>,
        log: impl Fn(&str),
    ) -> Result<TrainedGsn> {
        let job = Job::new(context);
        let files = ModelFiles::new(context, path.as_ref(), &[&self.sources])?;
        let is_untrained = self.options.gsn.untrained;
        let fitted = if is_untrained {
            kernel::untrained(&job, &self.study)?
        } else {
            let splits = &self.collection.reading.splits;
            let name = self.options.collection_name();
            kernel::train(&job, &self.study, splits, name, &files.checkpoint, &log)?
        };
        if !is_untrained && !fitted.improved {
            job.notify(Notice::not_improved());
        }
        files.write_model(&fitted.file)?;
        if !is_untrained {
            files.remove_checkpoint()?;
        }

        let task = self.study.task();
        let validation_score = fitted.validation_error.map(|error| score(task, error));
        let test_score = fitted.test_error.map(|error| score(task, error));
        let mut description = files.wrote();
        for (graphs, score) in [("validation", validation_score), ("test", test_score)] {
            if let Some(score) = score {
                description += &format!(", {graphs} {} {score:.4}", task.score_name());
            }
        }
        Ok(TrainedGsn {
            task: (!is_untrained).then_some(task),
            validation_score,
            test_score,
            improved: fitted.improved,
            summary: Summary::new(&job, description),
            outputs: fitted.outputs,
            predictions: fitted.predictions,
            sources: [self.sources.clone(), Sources::file(path.as_ref())].into_iter().collect(),
        })
    }

    /// Scores the options by training once for each of the collection's folds, or of ten random ones.
    /// The folds run in parallel, and nothing is written.
    pub fn cross_validate(&self, context: &Context, protocol: Protocol) -> Result<CrossValidation> {
        if self.options.gsn.untrained {
            let cause = message![option("untrained"), " leaves nothing to cross-validate"];
            return Err(Error::argument(cause));
        }
        let splits = &self.collection.reading.splits;
        let result = kernel::cross_validate(&Job::new(context), &self.study, splits, protocol)?;
        let task = self.study.task();
        Ok(CrossValidation {
            task,
            mean: score(task, result.error.mean),
            deviation: result.error.deviation,
            epoch: result.epoch,
            own_folds: !splits.folds.is_empty(),
        })
    }
}

impl TrainedGsn {
    /// The table that [`predict`](crate::predict) would give for the collection, as the trainer itself
    /// worked it out. The two differ only by rounding.
    pub fn predictions<'a>(
        &self,
        context: &Context,
        destination: impl Into<Destination<'a, f32>>,
    ) -> Result<()> {
        let job = Job::new(context);
        let graphs = self.predictions.len() / self.outputs.columns();
        let destination = destination.into().apart_from(&[&self.sources])?;
        let target = destination.reserve(&job, graphs, &predict::columns(&self.outputs))?;
        predict::deliver(&job, target, &self.outputs, &self.predictions)
    }
}

impl GsnTask {
    /// The name of its score: `accuracy`, or `mae` for the mean absolute error.
    pub fn score_name(self) -> &'static str {
        match self {
            GsnTask::Classification => "accuracy",
            GsnTask::Regression => "mae",
        }
    }
}

/// Training measures errors, of which less is better. For classes, people expect 1 − error.
fn score(task: GsnTask, error: f64) -> f64 {
    match task {
        GsnTask::Classification => 1.0 - error,
        GsnTask::Regression => error,
    }
}

fn settings(options: &Options) -> GsnSettings {
    let Options { network, gsn, .. } = options;
    let steps_per_epoch = u64::from(gsn.epoch_steps.unwrap_or(DEFAULT_EPOCH_STEPS));
    GsnSettings {
        design: GsnDesign {
            form: gsn.form,
            layers: network.layers.unwrap_or(DEFAULT_LAYERS),
            width: network.width.unwrap_or(DEFAULT_WIDTH),
            dropout: network.dropout as f32,
            pooling: gsn.pool,
        },
        identifiers_of: gsn.of,
        takes_degrees: gsn.degrees,
        task: gsn.task,
        epochs: gsn.epochs.unwrap_or(DEFAULT_EPOCHS).into(),
        steps_per_epoch,
        batch_size: gsn.batch.unwrap_or(DEFAULT_BATCH) as usize,
        rate: network.rate.unwrap_or(DEFAULT_RATE),
        decay: match gsn.decay {
            Decay::Cosine => RateDecay::Cosine,
            Decay::Steps { factor, epochs } => {
                RateDecay::Steps { factor, every: u64::from(epochs) * steps_per_epoch }
            }
        },
        seed: options.chosen_seed(),
    }
}

impl fmt::Debug for GsnTrainer<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("GsnTrainer")
            .field("collection", self.collection)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for TrainedGsn {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "TrainedGsn({})", self.summary)
    }
}
