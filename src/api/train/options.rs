//! The options of all trainings. A default that depends on the training is in that training's file.
//!
//! To add one: a field, its setter, a line in `changed`, and its name in the training's `USES`.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::estimate::DEFAULT_SEED;
use crate::graph::Level;
use crate::job::Job;
use crate::message::{Message, message, option, setting};
use crate::notice::{Notice, NoticeKind};
use crate::training::gsn::{GsnForm, GsnTask, Pooling};

/// The narrowest head of a network over the tree sampler has a quarter of the width.
const WIDTHS: RangeInclusive<usize> = 4..=1024;
const LAYERS: RangeInclusive<usize> = 1..=16;
/// Batch normalisation of whole graphs needs two to compare.
const LEAST_BATCH: u32 = 2;

/// What a network of graphlet frequencies is fed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Inputs {
    /// As in the DeepGraphlet paper: k-tuple features, trained on subgraphs.
    Tuples,
    /// The tree sampler's draws, and the exact low orders. Such a model gives no orbits.
    Trees,
    /// As in the built-in model: the orbits in a bounded sample of each node's surroundings.
    Vicinities,
}

/// A model to fine-tune. It must have been trained on [`Inputs::Vicinities`] or [`Inputs::Trees`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Init {
    /// The one that is compiled into the library.
    BuiltIn,
    /// The one in this file.
    File(PathBuf),
}

/// How the learning rate of a Graph Substructure Network falls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Decay {
    /// After a short rise, along a cosine down to 0.
    Cosine,
    /// In steps.
    Steps {
        /// The rate is multiplied by this, which is from 0 to below 1...
        factor: f64,
        /// ...after every so many epochs, at least 1.
        epochs: u32,
    },
}

/// Settings for training. Those of reading the graphs are [`crate::Options`].
///
/// Each training uses those that are marked with its name, and gives a note for any other that was
/// set. `None` leaves a value to the training.
///
/// ```
/// use deepgraphlet::train::{Inputs, Options};
///
/// let mut options = Options::new();
/// options.inputs(Some(Inputs::Trees)).width(Some(32))?.seed(7);
/// assert!(options.layers(Some(0)).is_err());
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    seed: Option<u64>,
    pub(super) trained_on: Option<String>,
    pub(super) network: NetworkOptions,
    pub(super) lgf: LgfOptions,
    pub(super) gsn: GsnOptions,
    pub(super) rounds: Option<u32>,
}

/// Those that LGF and GSN share.
#[derive(Clone, Debug, Default)]
pub(super) struct NetworkOptions {
    pub width: Option<usize>,
    pub layers: Option<usize>,
    pub dropout: f64,
    pub rate: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct LgfOptions {
    pub inputs: Option<Inputs>,
    pub init: Option<Init>,
    pub generated: bool,
    pub steps: Option<u64>,
    pub no_tuples: bool,
    pub no_gru: bool,
    pub no_multitask: bool,
}

#[derive(Clone, Debug)]
pub(super) struct GsnOptions {
    pub of: Level,
    pub induced: bool,
    pub homomorphisms: bool,
    pub degrees: bool,
    pub form: GsnForm,
    pub pool: Pooling,
    pub task: Option<GsnTask>,
    pub epochs: Option<u32>,
    pub epoch_steps: Option<u32>,
    pub batch: Option<u32>,
    pub decay: Decay,
    pub untrained: bool,
}

impl Default for GsnOptions {
    fn default() -> Self {
        GsnOptions {
            of: Level::Nodes,
            induced: true,
            homomorphisms: false,
            degrees: false,
            form: GsnForm::Sum,
            pool: Pooling::Sum,
            task: None,
            epochs: None,
            epoch_steps: None,
            batch: None,
            decay: Decay::Cosine,
            untrained: false,
        }
    }
}

impl Options {
    /// The defaults.
    pub fn new() -> Options {
        Options::default()
    }

    /// All trainings: the seed of every random choice. The default is 1.
    pub fn seed(&mut self, seed: u64) -> &mut Options {
        self.seed = Some(seed);
        self
    }

    /// All trainings: what the model file calls the data that it was trained on. The default is
    /// the names of the graphs' files, or `a collection`.
    pub fn trained_on(&mut self, name: Option<&str>) -> &mut Options {
        self.trained_on = name.map(String::from);
        self
    }

    /// LGF and GSN: the units in each layer, from 4 to 1024. The default is 128 for tuples, 64 for
    /// trees, 192 for vicinities, and 32 for a GSN.
    pub fn width(&mut self, width: Option<usize>) -> Result<&mut Options> {
        self.network.width = within("width", width, WIDTHS)?;
        Ok(self)
    }

    /// LGF and GSN: the layers, from 1 to 16. The default is 3 for tuples, 1 for trees, 2 for
    /// vicinities, and 4 for a GSN.
    pub fn layers(&mut self, layers: Option<usize>) -> Result<&mut Options> {
        self.network.layers = within("layers", layers, LAYERS)?;
        Ok(self)
    }

    /// LGF and GSN: the share of units to drop in training, from the default, 0, to below 1. LGF drops
    /// from each layer. A GSN drops from its readouts, or in the general form from its head.
    pub fn dropout(&mut self, dropout: f64) -> Result<&mut Options> {
        self.network.dropout = fraction("dropout", dropout)?;
        Ok(self)
    }

    /// LGF and GSN: the highest learning rate, from 0 to below 1. The default is 0.002, or 0.0003 in
    /// fine-tuning.
    pub fn rate(&mut self, rate: Option<f64>) -> Result<&mut Options> {
        self.network.rate = rate.map(|rate| fraction("rate", rate)).transpose()?;
        Ok(self)
    }

    /// LGF: what the network is fed. The default is tuples. In fine-tuning, the model decides.
    pub fn inputs(&mut self, inputs: Option<Inputs>) -> &mut Options {
        self.lgf.inputs = inputs;
        self
    }

    /// LGF: fine-tune this model, which decides the inputs, the width, the layers and the GRU. The default
    /// starts from random weights.
    pub fn init(&mut self, init: Option<Init>) -> &mut Options {
        self.lgf.init = init;
        self
    }

    /// LGF: also train on generated graphs of up to 70 million edges: 18 with hubs, near-cliques, two
    /// sides or lattices, or for vicinities the 4000 of many families that the built-in model saw. The
    /// default is `false`.
    pub fn generated(&mut self, generated: bool) -> &mut Options {
        self.lgf.generated = generated;
        self
    }

    /// LGF: the steps, at least 1. The default is 400 for tuples, 60,000 for trees and vicinities,
    /// and 3000 in fine-tuning.
    pub fn steps(&mut self, steps: Option<u64>) -> Result<&mut Options> {
        self.lgf.steps = at_least("steps", steps, 1)?;
        Ok(self)
    }

    /// LGF on tuples: the paper's ablation -K, in which every node's input is the constant 1. The
    /// default is `false`.
    pub fn no_tuples(&mut self, no_tuples: bool) -> &mut Options {
        self.lgf.no_tuples = no_tuples;
        self
    }

    /// LGF: the paper's ablation -R, in which a state and its message are added, without a GRU. The
    /// default is `false`.
    pub fn no_gru(&mut self, no_gru: bool) -> &mut Options {
        self.lgf.no_gru = no_gru;
        self
    }

    /// LGF on tuples: the paper's ablation -M, with one network for each order. The default is `false`.
    pub fn no_multitask(&mut self, no_multitask: bool) -> &mut Options {
        self.lgf.no_multitask = no_multitask;
        self
    }

    /// GSN: whether the patterns are counted at nodes, the default, or at edges.
    pub fn of(&mut self, level: Level) -> Result<&mut Options> {
        if level == Level::Graphs {
            return Err(Error::argument(message![option("of"), " must be nodes or edges"]));
        }
        self.gsn.of = level;
        Ok(self)
    }

    /// GSN: with `false`, every copy of a pattern counts, whatever other edges join its nodes. The
    /// default is `true`.
    pub fn induced(&mut self, induced: bool) -> &mut Options {
        self.gsn.induced = induced;
        self
    }

    /// GSN: count the patterns' homomorphisms, and not their copies. The default is `false`.
    pub fn homomorphisms(&mut self, homomorphisms: bool) -> &mut Options {
        self.gsn.homomorphisms = homomorphisms;
        self
    }

    /// GSN: give each node its degree. The default is `false`.
    pub fn degrees(&mut self, degrees: bool) -> &mut Options {
        self.gsn.degrees = degrees;
        self
    }

    /// GSN: the form of its layers. The default is [`GsnForm::Sum`].
    pub fn form(&mut self, form: GsnForm) -> &mut Options {
        self.gsn.form = form;
        self
    }

    /// GSN: how a graph's nodes are combined. The default is [`Pooling::Sum`].
    pub fn pool(&mut self, pool: Pooling) -> &mut Options {
        self.gsn.pool = pool;
        self
    }

    /// GSN: what it learns. The default is classification if the graphs have labels, and otherwise
    /// regression.
    pub fn task(&mut self, task: Option<GsnTask>) -> &mut Options {
        self.gsn.task = task;
        self
    }

    /// GSN: the epochs, at least 1. Each ends with a validation. The default is 100.
    pub fn epochs(&mut self, epochs: Option<u32>) -> Result<&mut Options> {
        self.gsn.epochs = at_least("epochs", epochs, 1)?;
        Ok(self)
    }

    /// GSN: the batches in an epoch, at least 1. The default is 50.
    pub fn epoch_steps(&mut self, steps: Option<u32>) -> Result<&mut Options> {
        self.gsn.epoch_steps = at_least("epoch_steps", steps, 1)?;
        Ok(self)
    }

    /// GSN: the graphs in a batch, at least 2. The default is 32.
    pub fn batch(&mut self, graphs: Option<u32>) -> Result<&mut Options> {
        self.gsn.batch = at_least("batch", graphs, LEAST_BATCH)?;
        Ok(self)
    }

    /// GSN: how the learning rate falls. The default is [`Decay::Cosine`].
    pub fn decay(&mut self, decay: Decay) -> Result<&mut Options> {
        if let Decay::Steps { factor, epochs } = decay {
            fraction("decay", factor)?;
            if epochs == 0 {
                let rule = " needs at least 1 epoch between its steps";
                return Err(Error::argument(message![option("decay"), rule]));
            }
        }
        self.gsn.decay = decay;
        Ok(self)
    }

    /// GSN: keep the random weights, and give as many values for each graph as the layers are wide.
    /// They tell graphs apart, and need no labels. The default is `false`.
    pub fn untrained(&mut self, untrained: bool) -> &mut Options {
        self.gsn.untrained = untrained;
        self
    }

    /// PnC: the rounds, at least 1. Each learns the dictionary afresh, and then takes 40 steps. The
    /// default is 30.
    pub fn rounds(&mut self, rounds: Option<u32>) -> Result<&mut Options> {
        self.rounds = at_least("rounds", rounds, 1)?;
        Ok(self)
    }

    /// Refuses options that contradict each other. A training does so too, for those that it uses:
    /// this lets a program find out before it reads its graphs.
    pub fn check(&self) -> Result<()> {
        self.check_lgf()?;
        self.check_gsn()
    }

    pub(super) fn check_lgf(&self) -> Result<()> {
        let inputs = self.lgf.chosen_inputs();
        if inputs != Inputs::Tuples && (self.lgf.no_tuples || self.lgf.no_multitask) {
            let ablations = message![option("no_tuples"), " and ", option("no_multitask")];
            let cause = message![ablations, " are for ", setting("inputs", "tuples")];
            return Err(Error::argument(cause));
        }
        if inputs == Inputs::Vicinities && self.lgf.no_gru {
            let cause = message![
                setting("inputs", "vicinities"),
                " has no GRU for ",
                option("no_gru"),
                " to remove"
            ];
            return Err(Error::argument(cause));
        }
        if self.lgf.init.is_none() {
            return Ok(());
        }
        if inputs == Inputs::Tuples {
            let cause = message![
                option("init"),
                " is for ",
                setting("inputs", "trees"),
                " or ",
                setting("inputs", "vicinities")
            ];
            return Err(Error::argument(cause));
        }
        self.refuse_beside("init", &["width", "layers", "no_gru"])
    }

    pub(super) fn check_gsn(&self) -> Result<()> {
        if self.gsn.untrained {
            self.refuse_beside("untrained", &["task", "epochs"])?;
        }
        Ok(())
    }

    /// Fails if any of `others` is set, since the option `name` leaves no place for them.
    fn refuse_beside(&self, name: &'static str, others: &[&str]) -> Result<()> {
        match self.changed().find(|other| others.contains(other)) {
            Some(other) => {
                Err(Error::argument(message![option(name), " cannot be used with ", option(other)]))
            }
            None => Ok(()),
        }
    }

    pub(super) fn chosen_seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    /// What a model file calls the collection that it was trained on.
    pub(super) fn collection_name(&self) -> &str {
        self.trained_on.as_deref().unwrap_or("a collection")
    }

    /// The options that have been set, apart from those that all trainings use.
    fn changed(&self) -> impl Iterator<Item = &'static str> {
        let Options { network, lgf, gsn, .. } = self;
        let default = GsnOptions::default();
        let options = [
            ("width", network.width.is_some()),
            ("layers", network.layers.is_some()),
            ("dropout", network.dropout > 0.0),
            ("rate", network.rate.is_some()),
            ("inputs", lgf.inputs.is_some()),
            ("init", lgf.init.is_some()),
            ("generated", lgf.generated),
            ("steps", lgf.steps.is_some()),
            ("no_tuples", lgf.no_tuples),
            ("no_gru", lgf.no_gru),
            ("no_multitask", lgf.no_multitask),
            ("of", gsn.of != default.of),
            ("induced", gsn.induced != default.induced),
            ("homomorphisms", gsn.homomorphisms),
            ("degrees", gsn.degrees),
            ("form", gsn.form != default.form),
            ("pool", gsn.pool != default.pool),
            ("task", gsn.task.is_some()),
            ("epochs", gsn.epochs.is_some()),
            ("epoch_steps", gsn.epoch_steps.is_some()),
            ("batch", gsn.batch.is_some()),
            ("decay", gsn.decay != default.decay),
            ("untrained", gsn.untrained),
            ("rounds", self.rounds.is_some()),
        ];
        options.into_iter().filter_map(|(name, is_changed)| is_changed.then_some(name))
    }

    /// Gives a note for each option that was set, but is not among those that `user` `uses`.
    pub(super) fn note_unused(&self, job: &Job, user: &str, uses: &[&str]) {
        for name in self.changed().filter(|name| !uses.contains(name)) {
            let note = message![option(name), " ignored: ", user, " does not use it"];
            job.notify(Notice::new(NoticeKind::UnusedOption, note));
        }
    }
}

impl LgfOptions {
    pub fn chosen_inputs(&self) -> Inputs {
        self.inputs.unwrap_or(if self.init.is_some() { Inputs::Trees } else { Inputs::Tuples })
    }
}

fn within(
    name: &'static str,
    value: Option<usize>,
    range: RangeInclusive<usize>,
) -> Result<Option<usize>> {
    match value {
        Some(value) if !range.contains(&value) => {
            Err(out_of_range(name, format!("from {} to {}", range.start(), range.end()), value))
        }
        _ => Ok(value),
    }
}

fn at_least<T: PartialOrd + Display>(
    name: &'static str,
    value: Option<T>,
    least: T,
) -> Result<Option<T>> {
    match value {
        Some(value) if value < least => Err(out_of_range(name, format!("at least {least}"), value)),
        _ => Ok(value),
    }
}

fn fraction(name: &'static str, value: f64) -> Result<f64> {
    if !(0.0..1.0).contains(&value) {
        return Err(out_of_range(name, "from 0 to below 1", value));
    }
    Ok(value)
}

fn out_of_range(name: &'static str, range: impl Into<Message>, value: impl Display) -> Error {
    Error::argument(message![option(name), " must be ", range, format!(", not {value}")])
}
