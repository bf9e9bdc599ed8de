//! `deepgraphlet-train lgf`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use deepgraphlet::train::{self, Init, Inputs};
use deepgraphlet::{Context, Graph, Options, Result};

use crate::command::{TrainingCommand, check_writable};
use crate::shared::{Console, Paths};

#[derive(Clone, Copy, ValueEnum)]
enum InputsFlag {
    /// The paper's pipeline: k-tuple features, trained on subgraphs
    Tuples,
    /// The tree sampler and the exact low orders; such a model gives no orbits
    Trees,
    /// The built-in model's: the orbits in a bounded sample of each node's surroundings
    Vicinities,
}

#[derive(Args)]
pub struct Lgf {
    /// The graphs to train on
    #[arg(required = true, value_name = "GRAPH")]
    graphs: Vec<PathBuf>,
    /// The model file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What the network is fed [default: tuples; with --init, the model decides]
    #[arg(long)]
    inputs: Option<InputsFlag>,
    /// Choose the best weights on this graph, and do not train on it; may be repeated [default: parts of the training graphs]
    #[arg(long, value_name = "GRAPH")]
    validate: Vec<PathBuf>,
    /// Also train on generated graphs: hubs, near-cliques, bipartite graphs, lattices and more
    #[arg(long)]
    generated: bool,
    /// Fine-tune this model, or the built-in one if `default`
    #[arg(long, value_name = "FILE")]
    init: Option<PathBuf>,
    /// [default: 400 for tuples, 60000 for the others, 3000 with --init]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// The highest learning rate [default: 0.002, or 0.0003 with --init]
    #[arg(long)]
    rate: Option<f64>,
    /// [default: 128 for tuples, 64 for trees, 192 for vicinities]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// [default: 3 for tuples, 1 for trees, 2 for vicinities]
    #[arg(long, value_name = "N")]
    layers: Option<usize>,
    /// The share of each layer's units to drop in training [default: 0]
    #[arg(long)]
    dropout: Option<f64>,
    /// The paper's ablation -K: no k-tuple features
    #[arg(long)]
    no_tuples: bool,
    /// The paper's ablation -R: no GRU
    #[arg(long)]
    no_gru: bool,
    /// The paper's ablation -M: one network for each order
    #[arg(long)]
    no_multitask: bool,
    /// [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl TrainingCommand for Lgf {
    fn paths(&self) -> Paths {
        Paths::reading(&self.graphs)
            .and_reading(&self.validate)
            .updating(self.init.as_deref())
            .writing([&self.output])
            .with_checkpoint_of(Some(&self.output))
    }

    fn set_options(&self, options: &mut train::Options) -> Result<()> {
        options.inputs(self.inputs.map(|inputs| match inputs {
            InputsFlag::Tuples => Inputs::Tuples,
            InputsFlag::Trees => Inputs::Trees,
            InputsFlag::Vicinities => Inputs::Vicinities,
        }));
        options.init(self.init.as_deref().map(model_to_fine_tune));
        options.generated(self.generated);
        options.steps(self.steps)?.rate(self.rate)?;
        options.width(self.width)?.layers(self.layers)?;
        options.no_tuples(self.no_tuples).no_gru(self.no_gru).no_multitask(self.no_multitask);
        if let Some(dropout) = self.dropout {
            options.dropout(dropout)?;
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
        if self.output != Path::new("-") {
            check_writable(&self.output)?;
        }
        let read = |path| Graph::read(context, path, reading);
        let to_train_on = self.graphs.iter().filter(|path| !self.is_held_back(path));
        let graphs: Vec<Graph> = to_train_on.map(read).collect::<Result<_>>()?;
        let validation: Vec<Graph> = self.validate.iter().map(read).collect::<Result<_>>()?;

        let graphs = Vec::from_iter(&graphs);
        let validation = Vec::from_iter(&validation);
        let log = |line: &str| console.say(line);
        let trained = train::lgf(context, &graphs, &validation, options, &self.output, log)?;
        Ok(trained.summary.to_string())
    }
}

impl Lgf {
    /// Whether `--validate` names this file too, as happens when a wildcard names the graphs.
    fn is_held_back(&self, path: &Path) -> bool {
        let Ok(file) = path.canonicalize() else { return false };
        self.validate.iter().any(|other| other.canonicalize().is_ok_and(|other| other == file))
    }
}

fn model_to_fine_tune(path: &Path) -> Init {
    if path == "default" { Init::BuiltIn } else { Init::File(path.into()) }
}
