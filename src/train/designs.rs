//! The two networks. Both are DeepGraphlet's: neighbour means, a GRU and a two-layer perceptron in
//! each layer, and a head for each order, with order 5 after the last layer, 4 one earlier, and so on.

use super::network::{Arithmetic, Function, Network, Op, Start, Value};
use crate::estimate::features::{EVIDENCE, FEATURES, GUESS, NEIGHBOURS, OWN, SAMPLE};
use crate::graphlets::{self, GRAPHLETS, ORDERS};
use crate::model::Recipe;

#[derive(Clone, Copy, Debug)]
pub struct Design {
    pub recipe: Recipe,
    pub width: usize,
    pub layers: usize,
    pub dropout: f32,
    /// Without it, a state and its message are added.
    pub gru: bool,
    /// One network for each order.
    pub separate: bool,
}

impl Design {
    pub fn network(&self) -> Network {
        let mut network = Network::default();
        match (self.recipe, self.separate) {
            (Recipe::Trees, _) => self.refiner(&mut network),
            (_, false) => self.tower(&mut network, "", &ORDERS),
            (_, true) => ORDERS
                .into_iter()
                .for_each(|order| self.tower(&mut network, &format!("order{order}_"), &[order])),
        }
        network
    }

    /// With constant inputs all rows are alike, and normalising would only magnify rounding errors.
    fn is_normalised(&self) -> bool {
        self.recipe == Recipe::Tuples
    }

    /// The layer, counted from 1, that the head of `order` reads.
    fn head_layer(&self, order: usize) -> usize {
        self.layers.saturating_sub(5 - order).max(1)
    }

    fn layer(&self, network: &mut Network, name: &str, state: Value, message: Value) -> Value {
        let mixed = if self.gru {
            network.gru(name, state, message)
        } else {
            network.combine(Arithmetic::Add, state, message)
        };
        let inner = network.hidden(&format!("{name}.inner"), mixed, self.width, false);
        let outer =
            network.hidden(&format!("{name}.outer"), inner, self.width, self.is_normalised());
        if self.dropout > 0.0 {
            network.push(Op::Dropout(outer, self.dropout), self.width)
        } else {
            outer
        }
    }

    /// The paper's network, in which each layer is a stage.
    fn tower(&self, network: &mut Network, prefix: &str, orders: &[usize]) {
        network.begin_stage(format!("{prefix}input"));
        let features =
            network.push(Op::Features, if self.recipe == Recipe::Tuples { GRAPHLETS } else { 1 });
        let mut passed =
            network.hidden(&format!("{prefix}input"), features, self.width, self.is_normalised());
        for layer in 1..=self.head_layer(orders[orders.len() - 1]) {
            let name = format!("{prefix}layer{layer}");
            network.begin_stage(name.clone());
            let (state, mean) = (
                network.push(Op::State(passed), self.width),
                network.push(Op::Mean(passed), self.width),
            );
            passed = self.layer(network, &name, state, mean);
            for &order in orders.iter().filter(|&&order| self.head_layer(order) == layer) {
                let hidden =
                    network.hidden(&format!("head{order}.hidden"), passed, self.width, false);
                let logits = network.dense(
                    &format!("head{order}.logits"),
                    hidden,
                    graphlets::columns(order).len(),
                    Start::Random,
                );
                let shares = network.apply(Function::Softmax, logits);
                network.outputs.push((format!("order{order}"), shares));
            }
        }
    }

    /// The network over the tree sampler. Its means are taken of the draws themselves, before any
    /// layer, so that it is one stage and trains on single rows. Each head corrects a first guess,
    /// and then blends in the raw sample, which wins as the draws grow.
    fn refiner(&self, network: &mut Network) {
        network.begin_stage("refine".into());
        let features = network.push(Op::Features, FEATURES);
        let [own, neighbours, all, evidence] =
            [OWN, NEIGHBOURS, OWN.start..NEIGHBOURS.end, EVIDENCE]
                .map(|part| network.columns(features, part));
        let mut state = network.hidden("own", own, self.width, false);
        let message = network.hidden("neighbours", neighbours, self.width, false);
        // Much of the answer is linear in the logarithms, which narrow layers would only blur.
        let direct = network.dense("direct", all, GRAPHLETS, Start::Constant(0.0));
        for layer in 1..=self.layers {
            let step = self.layer(network, &format!("layer{layer}"), state, message);
            state = network.combine(Arithmetic::Add, state, step);
            for order in ORDERS.into_iter().filter(|&order| self.head_layer(order) == layer) {
                let columns = graphlets::columns(order);
                let [guess, sample] = [GUESS, SAMPLE].map(|part| {
                    network.columns(features, part.start + columns.start..part.start + columns.end)
                });
                let hidden = network.hidden(
                    &format!("head{order}.hidden"),
                    state,
                    self.width >> (5 - order),
                    false,
                );
                let correction = network.dense(
                    &format!("head{order}.logits"),
                    hidden,
                    columns.len(),
                    Start::Constant(0.0),
                );
                let trust = network.dense(
                    &format!("head{order}.trust"),
                    hidden,
                    columns.len(),
                    Start::Constant(-3.0),
                );
                let direct = network.columns(direct, columns);
                let logits = [direct, guess]
                    .into_iter()
                    .fold(correction, |sum, term| network.combine(Arithmetic::Add, sum, term));
                let predicted = network.apply(Function::Softmax, logits);
                let trust = network.combine(Arithmetic::Add, trust, evidence);
                let trust = network.apply(Function::Sigmoid, trust);
                let blended = network.blend(predicted, sample, trust);
                let shares = network.apply(Function::Shares, blended);
                network.outputs.push((format!("order{order}"), shares));
            }
        }
    }
}
