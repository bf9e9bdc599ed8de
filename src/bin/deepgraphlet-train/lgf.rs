//! `deepgraphlet-train lgf`.

use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};
use deepgraphlet::__programs::{DEFAULT_SEED, Design, Recipe, Training};

use crate::fraction;
use crate::shared::Common;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Inputs {
    /// The paper's pipeline: k-tuple features, trained on subgraphs
    Tuples,
    /// The default model's: the tree sampler and the exact low orders
    Trees,
}

#[derive(Args)]
pub struct Lgf {
    /// The graphs to train on
    #[arg(required = true, value_name = "GRAPH")]
    graphs: Vec<PathBuf>,
    /// The model file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What the network is fed [default: tuples; trees with --init]
    #[arg(long)]
    inputs: Option<Inputs>,
    /// Choose the best weights on this graph, and do not train on it; may be repeated [default: parts of the training graphs]
    #[arg(long, value_name = "GRAPH")]
    validate: Vec<PathBuf>,
    /// Also train on generated graphs: hubs, near-cliques, bipartite graphs and lattices
    #[arg(long)]
    generated: bool,
    /// Fine-tune this model, or the built-in one if `default`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["width", "layers", "no_gru"])]
    init: Option<PathBuf>,
    /// [default: 400 for tuples, 60000 for trees, 3000 with --init]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    steps: Option<u64>,
    /// The highest learning rate [default: 0.002, or 0.0003 with --init]
    #[arg(long, value_parser = fraction)]
    rate: Option<f64>,
    /// [default: 128 for tuples, 64 for trees]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(4..=1024))]
    width: Option<u16>,
    /// [default: 3 for tuples, 1 for trees]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=16))]
    layers: Option<u8>,
    /// The share of each layer's units to drop in training
    #[arg(long, default_value_t = 0.0, value_parser = fraction)]
    dropout: f64,
    /// The paper's ablation -K: no k-tuple features
    #[arg(long)]
    no_tuples: bool,
    /// The paper's ablation -R: no GRU
    #[arg(long)]
    no_gru: bool,
    /// The paper's ablation -M: one network for each order
    #[arg(long)]
    no_multitask: bool,
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
}

impl Lgf {
    pub fn into_training(self, common: &Common) -> Result<Training, &'static str> {
        let on_trees = self.inputs.map_or(self.init.is_some(), |inputs| inputs == Inputs::Trees);
        if on_trees && (self.no_tuples || self.no_multitask) {
            return Err("--no-tuples and --no-multitask are for `--inputs tuples`");
        }
        if !on_trees && self.init.is_some() {
            return Err("--init is for `--inputs trees`");
        }
        let (recipe, width, layers, steps) = match (on_trees, self.no_tuples) {
            (true, _) => (Recipe::Trees, 64, 1, 60_000),
            (false, false) => (Recipe::Tuples, 128, 3, 400),
            (false, true) => (Recipe::Constant, 128, 3, 400),
        };
        let (steps, rate) = if self.init.is_some() { (3000, 0.0003) } else { (steps, 0.002) };
        let design = Design {
            recipe,
            width: self.width.map_or(width, usize::from),
            layers: self.layers.map_or(layers, usize::from),
            dropout: self.dropout as f32,
            gru: !self.no_gru,
            separate: self.no_multitask,
        };
        Ok(Training {
            graphs: self.graphs,
            validation: self.validate,
            reading: common.reading(),
            generated: self.generated,
            design,
            start: self.init,
            steps: self.steps.unwrap_or(steps),
            rate: self.rate.unwrap_or(rate),
            seed: self.seed,
            output: self.output,
        })
    }
}
