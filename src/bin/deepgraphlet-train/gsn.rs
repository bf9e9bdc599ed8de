//! `deepgraphlet-train gsn`.

use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};
use deepgraphlet::train::{self, Decay, GsnForm, GsnTask, GsnTrainer, Pooling, Protocol};
use deepgraphlet::{Collection, Context, Options, Output, Patterns, Result};

use crate::command::{TrainingCommand, check_writable, name_collection};
use crate::shared::{Console, Paths, PatternFlags, describe, print, unless_reader_left};

#[derive(Clone, Copy, ValueEnum)]
enum FormFlag {
    /// A perceptron of the sum over a vertex and its neighbours
    Sum,
    /// A perceptron for each message too
    General,
}

#[derive(Clone, Copy, ValueEnum)]
enum TaskFlag {
    /// Of the graph labels
    Classification,
    /// On the graph attributes, or else on the graph labels
    Regression,
}

#[derive(Clone, Copy, ValueEnum)]
enum PoolFlag {
    Sum,
    Mean,
}

#[derive(Clone, Copy, ValueEnum)]
enum ProtocolsFlag {
    /// Each of the two, in a training of its own
    Both,
    /// The epoch with the best mean test score, as in the paper
    Published,
    /// In each fold, the best epoch on a tenth of its training graphs
    Validated,
}

#[derive(Args)]
#[command(group(ArgGroup::new("result").args(["output", "cross_validate"]).required(true).multiple(true)))]
pub struct Gsn {
    /// A TU folder or zip; with --untrained, any collection
    collection: PathBuf,
    /// The model file to write
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Print the score over the collection's folds, or over ten random ones
    #[arg(long, value_name = "PROTOCOL", num_args = 0..=1, require_equals = true, default_missing_value = "both")]
    cross_validate: Option<ProtocolsFlag>,
    #[command(flatten)]
    patterns: PatternFlags,
    /// [default: sum]
    #[arg(long)]
    form: Option<FormFlag>,
    /// [default: classification if the graphs have labels]
    #[arg(long)]
    task: Option<TaskFlag>,
    /// Give each vertex its degree
    #[arg(long)]
    degrees: bool,
    /// How a graph's vertices are combined [default: sum]
    #[arg(long)]
    pool: Option<PoolFlag>,
    /// [default: 4]
    #[arg(long, value_name = "N")]
    layers: Option<usize>,
    /// [default: 32]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// The share of the readouts, or of the head's units, to drop in training [default: 0]
    #[arg(long)]
    dropout: Option<f64>,
    /// [default: 100]
    #[arg(long, value_name = "N")]
    epochs: Option<u32>,
    /// Batches between validations [default: 50]
    #[arg(long, value_name = "N")]
    epoch_steps: Option<u32>,
    /// Graphs in a batch [default: 32]
    #[arg(long, value_name = "N")]
    batch: Option<u32>,
    /// The highest learning rate [default: 0.002]
    #[arg(long)]
    rate: Option<f64>,
    /// Multiply the rate by this after every --decay-every epochs [default: a cosine down to 0]
    #[arg(long, value_name = "FACTOR", requires = "decay_every")]
    decay: Option<f64>,
    #[arg(long, value_name = "N", requires = "decay")]
    decay_every: Option<u32>,
    /// Keep the random weights, and give --width values for each graph, to tell graphs apart
    #[arg(long, conflicts_with = "cross_validate")]
    untrained: bool,
    /// Write the trainer's own predictions for all graphs here
    #[arg(long, value_name = "FILE", requires = "output")]
    predictions: Option<PathBuf>,
    /// [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl TrainingCommand for Gsn {
    fn paths(&self) -> Paths {
        let paths = Paths::reading([&self.collection])
            .and_reading(self.patterns.paths())
            .writing(&self.output)
            .writing(&self.predictions)
            .with_checkpoint_of(self.output.as_deref());
        if self.cross_validate.is_some() { paths.printing() } else { paths }
    }

    fn set_options(&self, options: &mut train::Options) -> Result<()> {
        name_collection(options, &self.collection);
        options.of(self.patterns.level())?.induced(!self.patterns.non_induced);
        options.homomorphisms(self.patterns.homomorphisms);
        options.degrees(self.degrees).untrained(self.untrained);
        options.layers(self.layers)?.width(self.width)?;
        options.epochs(self.epochs)?.epoch_steps(self.epoch_steps)?;
        options.batch(self.batch)?.rate(self.rate)?;
        options.task(self.task.map(|task| match task {
            TaskFlag::Classification => GsnTask::Classification,
            TaskFlag::Regression => GsnTask::Regression,
        }));
        if let Some(form) = self.form {
            options.form(match form {
                FormFlag::Sum => GsnForm::Sum,
                FormFlag::General => GsnForm::General,
            });
        }
        if let Some(pool) = self.pool {
            options.pool(match pool {
                PoolFlag::Sum => Pooling::Sum,
                PoolFlag::Mean => Pooling::Mean,
            });
        }
        if let Some(dropout) = self.dropout {
            options.dropout(dropout)?;
        }
        if let Some((factor, epochs)) = self.decay.zip(self.decay_every) {
            options.decay(Decay::Steps { factor, epochs })?;
        }
        if let Some(seed) = self.seed {
            options.seed(seed);
        }
        Ok(())
    }

    fn run(
        &self,
        context: &Context,
        reading: &Options,
        options: &train::Options,
        console: &Console,
    ) -> Result<String> {
        self.output.iter().chain(&self.predictions).try_for_each(|path| check_writable(path))?;
        let patterns = Patterns::parse(context, &self.patterns.patterns)?;
        let collection = Collection::read(context, &self.collection, reading)?;
        let trainer = GsnTrainer::new(context, &collection, Some(&patterns), options)?;

        let notices = collection.notices().iter().chain(trainer.notices());
        let mut summary = vec![describe(&collection, notices)];
        if let Some(protocols) = self.cross_validate {
            summary.push(print_cross_validation(context, &trainer, protocols)?.into());
        }
        if let Some(path) = &self.output {
            let trained = trainer.train(context, path, |line| console.say(line))?;
            if let Some(predictions) = &self.predictions {
                trained.predictions(context, Output::file(predictions)?)?;
            }
            summary.push(trained.summary.to_string());
        }
        Ok(summary.join("; "))
    }
}

/// Prints a table with a row for each protocol. Returns which folds they took, for the summary.
fn print_cross_validation(
    context: &Context,
    trainer: &GsnTrainer,
    wanted: ProtocolsFlag,
) -> Result<&'static str> {
    let published = ("published", Protocol::Published);
    let validated = ("validated", Protocol::Validated);
    let protocols = match wanted {
        ProtocolsFlag::Both => vec![published, validated],
        ProtocolsFlag::Published => vec![published],
        ProtocolsFlag::Validated => vec![validated],
    };
    let mut table = String::from("protocol\tmeasure\tmean\tdeviation\tepoch\n");
    let mut own_folds = false;
    for (name, protocol) in protocols {
        let result = trainer.cross_validate(context, protocol)?;
        let measure = result.task.score_name();
        let epoch = result.epoch.map_or("by fold".into(), |epoch| epoch.to_string());
        table +=
            &format!("{name}\t{measure}\t{:.4}\t{:.4}\t{epoch}\n", result.mean, result.deviation);
        own_folds = result.own_folds;
    }
    unless_reader_left(print(table))?;
    Ok(if own_folds { "its own folds" } else { "random folds" })
}
