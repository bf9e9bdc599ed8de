//! Training a network that predicts local graphlet frequencies.

use std::path::Path;

use super::model_files::ModelFiles;
use super::options::{Init, Inputs, Options};
use crate::api::graph::Graph;
use crate::api::summary::Summary;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::model::{BUILT_IN, Model, Recipe};
use crate::notice::Notice;
use crate::training::lgf::{
    Corpus, LgfDesign, LgfTraining, StartingPoint, check_usable, generated_graphs,
};

const USES: &[&str] = &[
    "width",
    "layers",
    "dropout",
    "rate",
    "inputs",
    "init",
    "generated",
    "steps",
    "no_tuples",
    "no_gru",
    "no_multitask",
];

struct LgfDefaults {
    width: usize,
    layers: usize,
    steps: u64,
    rate: f64,
}

/// The size of the paper's network.
const FOR_TUPLES: LgfDefaults = LgfDefaults { width: 128, layers: 3, steps: 400, rate: 0.002 };
/// The size of the built-in model.
const FOR_VICINITIES: LgfDefaults =
    LgfDefaults { width: 192, layers: 2, steps: 60_000, rate: 0.002 };
const FOR_TREES: LgfDefaults = LgfDefaults { width: 64, layers: 1, steps: 60_000, rate: 0.002 };
/// Fewer and smaller steps, so that the model keeps what it has learned. Its size is its own.
const FOR_FINE_TUNING: LgfDefaults = LgfDefaults { steps: 3000, rate: 0.0003, ..FOR_TREES };

/// The result of [`lgf`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrainedLgf {
    /// Of the weights that were kept: a weighted mean of KL(true ‖ estimate) on the validation data, or
    /// for [`Inputs::Vicinities`] of the log error.
    pub validation_loss: f64,
    /// Whether any step did better in validation than the starting weights. If not, those were kept.
    pub improved: bool,
    /// The file and the loss in words, with the notes.
    pub summary: Summary,
}

/// Trains a network that predicts local graphlet frequencies (LGF) on `graphs`, and writes it to `path`.
///
/// It works out the true frequencies itself. It keeps the weights that do best on the `validation`
/// graphs, or if there are none, on parts of the training graphs. Every graph must have at least
/// five nodes that are in a graphlet. It uses the options marked "LGF", and keeps a
/// [checkpoint](super#checkpoints).
///
/// ```
/// use deepgraphlet::{Context, Graph, Options, train};
///
/// let context = Context::new();
/// let karate = Graph::read(&context, "examples/karate.txt", &Options::new())?;
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("karate.onnx");
///
/// let mut options = train::Options::new();
/// options.width(Some(8))?.steps(Some(20))?;
/// let trained = train::lgf(&context, &[&karate], &[], &options, &path, |line| println!("{line}"))?;
/// assert!(trained.improved && path.exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn lgf(
    context: &Context,
    graphs: &[&Graph],
    validation: &[&Graph],
    options: &Options,
    path: impl AsRef<Path>,
    log: impl Fn(&str),
) -> Result<TrainedLgf> {
    options.check_lgf()?;
    let job = Job::new(context);
    options.note_unused(&job, "training on graphlet frequencies", USES);
    // The model to fine-tune is not among them, so that it can be done in place.
    let inputs = Vec::from_iter(graphs.iter().chain(validation).map(|graph| &graph.sources));
    let files = ModelFiles::new(context, path.as_ref(), &inputs)?;
    let defaults = defaults(options);
    let start = match &options.lgf.init {
        Some(init) => stored_start(init, options)?,
        None => StartingPoint::random(design(options, defaults), options.chosen_seed()),
    };

    let is_for_orbits = start.design.recipe == Recipe::Vicinity;
    let mut corpus = Corpus {
        has_families: options.lgf.generated && is_for_orbits,
        training: usable(graphs, "training")?,
        validation: usable(validation, "validation")?,
        description: options.trained_on.clone().unwrap_or_else(|| describe(graphs, options)),
    };
    let generated =
        if options.lgf.generated && !is_for_orbits { generated_graphs(&job)? } else { Vec::new() };
    corpus.training.extend(&generated);
    let can_do_without = corpus.has_families && !corpus.validation.is_empty();
    if corpus.training.is_empty() && !can_do_without {
        return Err(Error::argument("no graph is left to train on"));
    }

    let training = LgfTraining {
        start,
        corpus,
        steps: options.lgf.steps.unwrap_or(defaults.steps),
        rate: options.network.rate.unwrap_or(defaults.rate),
        seed: options.chosen_seed(),
    };
    let fitted = training.run(&job, &files.checkpoint, &log)?;
    if !fitted.improved {
        job.notify(Notice::not_improved());
    }
    files.write_model(&fitted.file)?;
    files.remove_checkpoint()?;
    let description = format!("{}: validation loss {:.6}", files.wrote(), fitted.validation_loss);
    Ok(TrainedLgf {
        validation_loss: fitted.validation_loss,
        improved: fitted.improved,
        summary: Summary::new(&job, description),
    })
}

fn defaults(options: &Options) -> &'static LgfDefaults {
    match options.lgf.chosen_inputs() {
        Inputs::Tuples => &FOR_TUPLES,
        _ if options.lgf.init.is_some() => &FOR_FINE_TUNING,
        Inputs::Vicinities => &FOR_VICINITIES,
        Inputs::Trees => &FOR_TREES,
    }
}

fn design(options: &Options, defaults: &LgfDefaults) -> LgfDesign {
    LgfDesign {
        recipe: match options.lgf.chosen_inputs() {
            Inputs::Vicinities => Recipe::Vicinity,
            Inputs::Trees => Recipe::Trees,
            Inputs::Tuples if options.lgf.no_tuples => Recipe::Constant,
            Inputs::Tuples => Recipe::Tuples,
        },
        width: options.network.width.unwrap_or(defaults.width),
        layers: options.network.layers.unwrap_or(defaults.layers),
        dropout: options.network.dropout as f32,
        gru: !options.lgf.no_gru,
        multitask: !options.lgf.no_multitask,
    }
}

/// The model to fine-tune.
fn stored_start(init: &Init, options: &Options) -> Result<StartingPoint> {
    let dropout = options.network.dropout as f32;
    let Init::File(path) = init else {
        let built_in = StartingPoint::stored(BUILT_IN.bytes(), dropout);
        return Ok(built_in.expect("the built-in model can be read back"));
    };
    let bytes = std::fs::read(path).map_err(Error::io(path))?;
    let model = Model::from_file(path, bytes)?;
    StartingPoint::stored(model.bytes(), dropout).ok_or_else(|| {
        Error::model(format!(
            "{} cannot be fine-tuned: it is not a model of the recipe `{}` or `{}`",
            path.display(),
            Recipe::Trees.name(),
            Recipe::Vicinity.name()
        ))
    })
}

/// Refuses a graph that is too small, naming its file, or else its `role` and its number.
fn usable<'a>(graphs: &[&'a Graph], role: &str) -> Result<Vec<&'a crate::graph::Graph>> {
    for (number, graph) in (1..).zip(graphs) {
        match &graph.path {
            Some(path) => check_usable(&graph.graph, path.display())?,
            None => check_usable(&graph.graph, format_args!("{role} graph {number}"))?,
        }
    }
    Ok(graphs.iter().map(|graph| &graph.graph).collect())
}

/// The training graphs' names, for the model file.
fn describe(graphs: &[&Graph], options: &Options) -> String {
    let mut names = Vec::new();
    for graph in graphs {
        names.push(match &graph.path {
            Some(path) => path.file_name().unwrap_or_default().to_string_lossy(),
            None => "a graph".into(),
        });
    }
    if options.lgf.generated {
        names.push("generated graphs".into());
    }
    names.join(", ")
}
