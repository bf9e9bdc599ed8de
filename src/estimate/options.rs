//! What a caller can ask of an estimate.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::graphlets::{GRAPHLETS, NODE_ORBITS};
use crate::message::{message, option, setting};
use crate::model::{Device, Model, Recipe};

/// The seed of every job that is not given one.
pub const DEFAULT_SEED: u64 = 1;

/// How an estimate is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Exact where that is cheap, else the model; the sampler if no ONNX Runtime is found.
    #[default]
    Auto,
    /// The sampler, refined by a network.
    Model,
    /// The unbiased sampler alone. It needs no ONNX Runtime, and gives standard errors.
    Sample,
    /// Exact counting, whatever it costs.
    Exact,
}

impl Method {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Method::Auto => "auto",
            Method::Model => "model",
            Method::Sample => "sample",
            Method::Exact => "exact",
        }
    }
}

/// What the cells of an estimate's table are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// Shares that sum to 1 within each order, or are all 0 where the node is in no graphlet of it.
    #[default]
    Frequencies,
    /// Counts. Those of [`Method::Sample`] are unbiased.
    Counts,
    /// The counts of the [`NODE_ORBITS`](crate::NODE_ORBITS) orbits, `O0` to `O72`, whose sums are
    /// [`Quantity::Counts`].
    Orbits,
}

impl Quantity {
    /// The columns of its table.
    pub fn columns(self) -> usize {
        if self == Quantity::Orbits { NODE_ORBITS } else { GRAPHLETS }
    }
}

#[derive(Clone)]
pub struct EstimateOptions {
    pub method: Method,
    /// The highest order to count exactly. `None`: the plan chooses.
    pub exact_up_to: Option<usize>,
    /// The draws for each node and sampled order. `None`: the plan chooses.
    pub samples: Option<usize>,
    /// `None`: the built-in one.
    pub model: Option<Arc<Model>>,
    pub device: Device,
    pub seed: u64,
    /// The rows to estimate, in the order wanted. `None`: all.
    pub nodes: Option<Arc<Vec<u32>>>,
    pub quantity: Quantity,
    /// Whether standard errors will be asked for.
    pub errors: bool,
}

impl Default for EstimateOptions {
    fn default() -> Self {
        EstimateOptions {
            method: Method::Auto,
            exact_up_to: None,
            samples: None,
            model: None,
            device: Device::Cpu,
            seed: DEFAULT_SEED,
            nodes: None,
            quantity: Quantity::Frequencies,
            errors: false,
        }
    }
}

impl EstimateOptions {
    /// The rows of the table.
    pub fn rows(&self, graph: &Graph) -> usize {
        self.nodes.as_ref().map_or(graph.nodes(), |nodes| nodes.len())
    }

    /// The graph's row that stands in a row of the table.
    pub fn node_of(&self, row: usize) -> usize {
        self.nodes.as_ref().map_or(row, |nodes| nodes[row] as usize)
    }

    /// Whether the caller wants the model, and not just whatever is best.
    pub(super) fn asks_for_model(&self) -> bool {
        self.method == Method::Model || self.model.is_some() || self.device != Device::Cpu
    }

    /// Refuses options that contradict each other.
    pub fn check(&self) -> Result<()> {
        if matches!(self.method, Method::Sample | Method::Exact) && self.asks_for_model() {
            let method = setting("method", self.method.name());
            return Err(Error::argument(message![
                "a model or a CUDA device is of no use to ",
                method
            ]));
        }
        if self.errors && self.asks_for_model() {
            return Err(no_errors_from_a_model());
        }
        Ok(())
    }

    /// Whether nothing here speaks against counting exactly.
    pub fn leaves_the_plan_open(&self) -> bool {
        self.leaves_the_method_open() && self.exact_up_to.is_none()
    }

    /// Whether nothing here names a method, or implies the model.
    pub(super) fn leaves_the_method_open(&self) -> bool {
        self.method == Method::Auto && !self.asks_for_model()
    }
}

pub(super) fn no_errors_from_a_model() -> Error {
    Error::argument(message![
        "standard errors come from ",
        setting("method", "sample"),
        "; a model's error is measured by ",
        option("audit"),
    ])
}

/// Refuses a quantity that a model of this recipe does not give.
pub(super) fn check_quantity(recipe: Recipe, quantity: Quantity) -> Result<()> {
    match (recipe, quantity) {
        (Recipe::Tuples | Recipe::Constant, Quantity::Counts | Quantity::Orbits) => {
            Err(Error::argument("a model trained on k-tuples gives frequencies, not counts"))
        }
        (Recipe::Trees, Quantity::Orbits) => Err(Error::argument(
            "a model of the recipe `trees-1` gives graphlets, not orbits; the built-in model gives both",
        )),
        _ => Ok(()),
    }
}
