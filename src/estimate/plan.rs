//! Choosing how to estimate. A plan is a pure function of a graph's figures and the options: never
//! of a clock, the thread count or the free memory, so that a seed gives the same bytes everywhere.

use std::fmt;

use super::certainty::DEGREES_ONLY;
use super::figures::{Figures, MOST_EDGES_EXACT};
use super::options::{EstimateOptions, Method};
use super::price::Sampling;
use crate::graphlets::MAX_ORDER;
use crate::model::{Device, Recipe};
use crate::sample::TUPLES;

/// The draws of the plan that is the yardstick of cost: the built-in model, with no exact order.
const YARDSTICK_SAMPLES: usize = 32;
/// Counting everything may cost so many times the yardstick, and each low order so many. Order 3 alone
/// adds little to a vicinity.
const WHOLLY_EXACT_TIMES: f64 = 3.0;
const ORDER_4_TIMES: f64 = 2.0;
const ORDER_3_TIMES: f64 = 0.2;
/// Seconds of one core that nobody minds. Any graph may take them for counting, and for more draws.
const FREE_SECONDS: f64 = 1.0;
/// What more draws may take in a plan that the options have narrowed, and so is chosen with care,
const CHOSEN_PLAN_SECONDS: f64 = 30.0;
/// and in one that has no vicinities to fall back on.
const SAMPLER_SECONDS: f64 = 215.0;
/// A default plan that would take more seconds than this gets the fewest draws that the model knows.
const LONG_RUN_SECONDS: f64 = 1800.0;
const LONG_RUN_SAMPLES: usize = 16;
/// For a few nodes, heavy sampling is cheaper and closer than any pass over the whole graph.
const FEW_NODES_SAMPLES: usize = 8192;
/// Nodes are few while their draws are at most this many for each node and edge of the graph.
const FEW_NODES_DRAWS_PER_ITEM: usize = 16;

/// How an estimate is made: the method, the orders that are exact, and the draws. It displays as
/// one line, such as `model, exact up to order 4, 32 samples`.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub(crate) method: Method,
    pub(crate) exact_up_to: usize,
    pub(crate) samples: usize,
    pub(crate) device: Device,
    method_reason: &'static str,
    /// `None` in an exact plan.
    order_reason: Option<&'static str>,
}

impl Plan {
    /// The method, which is never [`Method::Auto`].
    pub fn method(&self) -> Method {
        self.method
    }

    /// The highest order that is exact: 2 where only the degrees are, and 5 where everything is.
    pub fn exact_up_to(&self) -> usize {
        self.exact_up_to
    }

    /// The draws for each node and sampled order. 0 in an exact plan.
    pub fn samples(&self) -> usize {
        self.samples
    }

    /// Why this plan was chosen, in words for a person.
    pub fn reason(&self) -> String {
        match self.order_reason {
            Some(order_reason) => format!("{}; {order_reason}", self.method_reason),
            None => self.method_reason.into(),
        }
    }

    /// Whether `choose` reads `figures.exact_seconds`.
    pub(super) fn depends_on_exact_seconds(figures: &Figures, options: &EstimateOptions) -> bool {
        let samples_chosen_nodes = options.method == Method::Sample && options.nodes.is_some();
        options.method != Method::Exact
            && options.exact_up_to.is_none()
            && figures.edges <= MOST_EDGES_EXACT
            && !samples_chosen_nodes
    }

    pub(super) fn choose(figures: &Figures, options: &EstimateOptions) -> Plan {
        if options.method == Method::Exact {
            return Plan::exact("this method was asked for");
        }
        let allowance = allowance(figures, WHOLLY_EXACT_TIMES);
        let is_cheap = figures.exact_seconds.is_some_and(|seconds| seconds.five <= allowance);
        if options.leaves_the_plan_open() && is_cheap {
            return Plan::exact("exact counting is cheap on this graph");
        }
        let (method, method_reason) = choose_method(figures, options);
        let (exact_up_to, order_reason) = choose_exact_orders(figures, options, method);
        let usual = if samples_few_nodes(figures, options) {
            FEW_NODES_SAMPLES
        } else {
            let sampling =
                if method == Method::Model { Sampling::Vicinities } else { Sampling::Plain };
            usual_samples(figures, options, sampling, exact_up_to)
        };
        Plan {
            method,
            exact_up_to,
            samples: options.samples.unwrap_or(usual),
            device: options.device,
            method_reason,
            order_reason: Some(order_reason),
        }
    }

    /// For a few nodes at a time.
    pub(super) fn for_queries(options: &EstimateOptions) -> Plan {
        let (method, method_reason) = match options.asks_for_model() {
            true => (Method::Model, "the model was asked for"),
            false => (Method::Sample, "a question has few nodes, so each is sampled heavily"),
        };
        Plan {
            method,
            exact_up_to: options.exact_up_to.unwrap_or(DEGREES_ONLY),
            samples: options.samples.unwrap_or(FEW_NODES_SAMPLES),
            device: options.device,
            method_reason,
            order_reason: None,
        }
    }

    pub(crate) fn exact(reason: &'static str) -> Plan {
        Plan {
            method: Method::Exact,
            exact_up_to: MAX_ORDER,
            samples: 0,
            device: Device::Cpu,
            method_reason: reason,
            order_reason: None,
        }
    }

    /// For a job that chose the method by a rule of its own.
    pub(crate) fn because(self, method_reason: &'static str) -> Plan {
        Plan { method_reason, ..self }
    }

    /// What a plan with the model becomes where there is no ONNX Runtime.
    pub(super) fn without_model(self, figures: &Figures, options: &EstimateOptions) -> Plan {
        let usual = usual_samples(figures, options, Sampling::Plain, self.exact_up_to);
        Plan {
            method: Method::Sample,
            samples: options.samples.unwrap_or(usual),
            method_reason: "no ONNX Runtime was found to run the model",
            ..self
        }
    }

    /// What it becomes once the model's recipe is known.
    pub(super) fn for_recipe(
        self,
        recipe: Recipe,
        figures: &Figures,
        options: &EstimateOptions,
    ) -> Plan {
        if !recipe.refines() {
            return self.for_tuple_model(options);
        }
        let usual = usual_samples(figures, options, Sampling::of(Some(recipe)), self.exact_up_to);
        Plan { samples: options.samples.unwrap_or(usual), ..self }
    }

    /// The DeepGraphlet paper's pipeline, unless the options say otherwise.
    fn for_tuple_model(self, options: &EstimateOptions) -> Plan {
        let samples = options.samples.unwrap_or(TUPLES);
        if options.exact_up_to.is_some() {
            return Plan { samples, ..self };
        }
        let order_reason = Some("a model trained on k-tuples reads no exact counts");
        Plan { samples, exact_up_to: DEGREES_ONLY, order_reason, ..self }
    }
}

/// The seconds that counting may take, at so many `times` the yardstick.
fn allowance(figures: &Figures, times: f64) -> f64 {
    (times * Sampling::Vicinities.seconds(figures, DEGREES_ONLY, YARDSTICK_SAMPLES))
        .max(FREE_SECONDS)
}

/// Whether the table has so few nodes that each is sampled heavily.
fn samples_few_nodes(figures: &Figures, options: &EstimateOptions) -> bool {
    let allowed = FEW_NODES_DRAWS_PER_ITEM * (figures.nodes + figures.edges);
    let are_few =
        options.nodes.as_ref().is_some_and(|nodes| nodes.len() * FEW_NODES_SAMPLES <= allowed);
    are_few && options.leaves_the_method_open()
}

/// The method of a plan that is not exact, and why.
fn choose_method(figures: &Figures, options: &EstimateOptions) -> (Method, &'static str) {
    if options.method != Method::Auto {
        (options.method, "this method was asked for")
    } else if samples_few_nodes(figures, options) {
        (Method::Sample, "few nodes were chosen, so each is sampled heavily")
    } else if options.errors {
        (Method::Sample, "standard errors were asked for, and a model gives none")
    } else if options.asks_for_model() {
        (Method::Model, "a model or a device was given")
    } else if options.exact_up_to.is_some() {
        (Method::Model, "the model is the closest estimator")
    } else {
        (Method::Model, "exact counting of order 5 costs too much on this graph")
    }
}

/// The highest exact order of a plan that is not exact, and why.
fn choose_exact_orders(
    figures: &Figures,
    options: &EstimateOptions,
    method: Method,
) -> (usize, &'static str) {
    if let Some(order) = options.exact_up_to {
        return (order, "the exact orders were given");
    }
    if method == Method::Sample && options.nodes.is_some() {
        return (DEGREES_ONLY, "chosen nodes are not worth a count of the whole graph");
    }
    match figures.exact_seconds {
        None => (DEGREES_ONLY, "the graph has too many edges for exact counts"),
        Some(seconds) if seconds.most_of_five <= allowance(figures, ORDER_4_TIMES) => {
            (4, "orders 3 and 4 are cheap to count")
        }
        Some(seconds) if seconds.three <= allowance(figures, ORDER_3_TIMES) => {
            (3, "order 3 is cheap to count, but not order 4")
        }
        Some(_) => (DEGREES_ONLY, "even order 3 costs too much to count"),
    }
}

/// A power of two, as large as the time allows within a range. Above that range more draws buy little,
/// and below it the error grows fast.
fn usual_samples(
    figures: &Figures,
    options: &EstimateOptions,
    sampling: Sampling,
    exact_up_to: usize,
) -> usize {
    let is_long_run = sampling.seconds(figures, exact_up_to, YARDSTICK_SAMPLES) > LONG_RUN_SECONDS;
    let (range, seconds) = match (sampling, exact_up_to) {
        (Sampling::Vicinities, _) if options.exact_up_to.is_none() && is_long_run => {
            return LONG_RUN_SAMPLES;
        }
        (Sampling::Vicinities, _) if options.exact_up_to.is_none() => (32..=256, FREE_SECONDS),
        (Sampling::Vicinities, _) => (32..=256, CHOSEN_PLAN_SECONDS),
        // With order 4 exact, formulas give most of order 5.
        (Sampling::Trees, 4) => (8..=8, SAMPLER_SECONDS),
        (Sampling::Trees, _) => (32..=256, SAMPLER_SECONDS),
        (Sampling::Plain, _) => (64..=512, SAMPLER_SECONDS),
    };
    let mut samples = *range.end();
    while samples > *range.start() && sampling.seconds(figures, exact_up_to, samples) > seconds {
        samples /= 2;
    }
    samples
}

impl fmt::Display for Plan {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.method.name())?;
        if self.method == Method::Exact {
            return Ok(());
        }
        if let Device::Cuda(index) = self.device {
            write!(out, " on cuda:{index}")?;
        }
        write!(out, ", exact up to order {}, {} samples", self.exact_up_to, self.samples)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::estimate::figures::ExactSeconds;

    /// A million edges, where order 4 takes ten times the seconds of order 3, and order 5 a hundred.
    fn figures(seconds_of_order_3: f64) -> Figures {
        let seconds = ExactSeconds {
            three: seconds_of_order_3,
            most_of_five: 10.0 * seconds_of_order_3,
            five: 100.0 * seconds_of_order_3,
        };
        Figures {
            nodes: 100_000,
            edges: 1_000_000,
            linked_nodes: 100_000,
            median_degree: 5,
            exact_seconds: Some(seconds),
        }
    }

    fn plan(figures: Figures, options: EstimateOptions) -> String {
        Plan::choose(&figures, &options).to_string()
    }

    #[test]
    fn the_more_counting_costs_the_fewer_orders_are_exact() {
        let by_default = |seconds| plan(figures(seconds), EstimateOptions::default());
        assert_eq!(by_default(0.01), "exact");
        assert_eq!(by_default(0.2), "model, exact up to order 4, 32 samples");
        assert_eq!(by_default(0.9), "model, exact up to order 3, 32 samples");
        assert_eq!(by_default(20.0), "model, exact up to order 2, 32 samples");
    }

    #[test]
    fn a_billion_edges_get_the_linear_plan_with_few_draws() {
        let nodes = 20_000_000;
        let huge = Figures {
            nodes,
            edges: 1_000_000_000,
            linked_nodes: nodes,
            median_degree: 5,
            exact_seconds: None,
        };
        let options = EstimateOptions::default();
        assert!(!Plan::depends_on_exact_seconds(&huge, &options));
        assert_eq!(plan(huge, options.clone()), "model, exact up to order 2, 32 samples");
        let twice =
            Figures { nodes: 2 * nodes, linked_nodes: 2 * nodes, edges: 2 * huge.edges, ..huge };
        assert_eq!(plan(twice, options), "model, exact up to order 2, 16 samples");
    }

    #[test]
    fn options_narrow_the_choice() {
        let usual = EstimateOptions::default;
        let nodes = |count| Some(Arc::new(vec![0; count]));
        let cases = [
            (
                EstimateOptions { errors: true, ..usual() },
                "sample, exact up to order 4, 512 samples",
            ),
            (
                EstimateOptions { nodes: nodes(2), ..usual() },
                "sample, exact up to order 2, 8192 samples",
            ),
            (
                EstimateOptions { nodes: nodes(9000), ..usual() },
                "model, exact up to order 4, 32 samples",
            ),
            (
                EstimateOptions { device: Device::Cuda(1), ..usual() },
                "model on cuda:1, exact up to order 4, 32 samples",
            ),
            (EstimateOptions { method: Method::Exact, ..usual() }, "exact"),
        ];
        for (options, expected) in cases {
            assert_eq!(plan(figures(0.2), options), expected);
        }
    }
}
