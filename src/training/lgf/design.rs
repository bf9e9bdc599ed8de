//! The two networks for graphlet frequencies: the paper's, and the one over the tree sampler. That for
//! orbits is in `orbits::network`.
//!
//! In both, a layer mixes a node's state with a message from its neighbours in a gated recurrent
//! unit (GRU), and passes the result through a two-layer perceptron. Each order has a *head* that
//! gives its frequencies. That of order 5 reads the last layer, that of order 4 the one before, and
//! that of order 3 the one before that. With fewer than three layers, they share the first.

use std::ops::Range;

use super::orbits;
use crate::estimate::trees::features::{EVIDENCE, FEATURES, GUESS, NEIGHBOURS, OWN, SAMPLE};
use crate::graphlets::{self, GRAPHLETS, MAX_ORDER, ORDERS};
use crate::model::Recipe;
use crate::training::network::{Activation, Architecture, Initialiser, Op, ValueId};

/// For a layer that only corrects something else, and so should start by changing nothing.
pub(super) const ZERO: Initialiser = Initialiser::Constant { bias: 0.0 };
/// Where a head's trust in the raw sample starts, as a logit: about 5%, before the evidence of the
/// draws is added.
const LITTLE_TRUST: Initialiser = Initialiser::Constant { bias: -3.0 };

#[derive(Clone, Copy, Debug)]
pub struct LgfDesign {
    pub recipe: Recipe,
    pub width: usize,
    pub layers: usize,
    /// The share of each layer's outputs that is dropped in training.
    pub dropout: f32,
    /// Without a GRU, a state and its message are added.
    pub gru: bool,
    /// Whether the orders share one network. Otherwise each has its own. Only for the paper's.
    pub multitask: bool,
}

/// The values that each head of the network over the tree sampler reads, beside its layer's state.
struct HeadInputs {
    features: ValueId,
    /// A linear map of the features, with a column for each graphlet.
    direct: ValueId,
    /// One column that grows with the draws.
    evidence: ValueId,
}

impl LgfDesign {
    pub fn network(&self) -> Architecture {
        let mut network = Architecture::default();
        if self.recipe == Recipe::Vicinity {
            orbits::add_network(self, &mut network);
        } else if self.recipe == Recipe::Trees {
            self.add_trees_network(&mut network);
        } else if self.multitask {
            self.add_paper_network(&mut network, "", &ORDERS);
        } else {
            for order in ORDERS {
                self.add_paper_network(&mut network, &format!("order{order}_"), &[order]);
            }
        }
        network
    }

    /// The layer, counted from 1, that the head of `order` reads.
    fn head_layer(&self, order: usize) -> usize {
        self.layers.saturating_sub(MAX_ORDER - order).max(1)
    }

    /// A dense layer and a ReLU, with batch normalisation between them for k-tuple features. With
    /// constant inputs all rows are alike, and normalising would only magnify rounding errors.
    fn hidden(&self, network: &mut Architecture, name: &str, input: ValueId) -> ValueId {
        if self.recipe == Recipe::Tuples {
            network.dense_normalised(name, input, self.width, Initialiser::Glorot)
        } else {
            network.dense_relu(name, input, self.width)
        }
    }

    fn layer(
        &self,
        network: &mut Architecture,
        name: &str,
        state: ValueId,
        message: ValueId,
    ) -> ValueId {
        let mixed =
            if self.gru { network.gru(name, state, message) } else { network.add(state, message) };
        let inner = network.dense_relu(&format!("{name}.inner"), mixed, self.width);
        let outer = self.hidden(network, &format!("{name}.outer"), inner);
        network.dropout(outer, self.dropout)
    }

    /// The paper's network, with heads for `orders`, which ascend. Each layer is a stage, whose
    /// message is the mean of the neighbours' states. The stages' names start with `prefix`.
    fn add_paper_network(&self, network: &mut Architecture, prefix: &str, orders: &[usize]) {
        let name = format!("{prefix}input");
        network.begin_stage(&name);
        let feature_count = if self.recipe == Recipe::Tuples { GRAPHLETS } else { 1 };
        let features = network.push(Op::Features, feature_count);
        let mut passed_on = self.hidden(network, &name, features);

        let last_layer = self.head_layer(orders[orders.len() - 1]);
        for layer in 1..=last_layer {
            let name = format!("{prefix}layer{layer}");
            network.begin_stage(&name);
            let state = network.push(Op::State(passed_on), self.width);
            let message = network.push(Op::NeighbourMean(passed_on), self.width);
            passed_on = self.layer(network, &name, state, message);
            for &order in orders {
                if self.head_layer(order) == layer {
                    self.add_paper_head(network, order, passed_on);
                }
            }
        }
    }

    fn add_paper_head(&self, network: &mut Architecture, order: usize, state: ValueId) {
        let graphlets = graphlets::columns(order).len();
        let hidden = network.dense_relu(&format!("head{order}.hidden"), state, self.width);
        let logits =
            network.dense(&format!("head{order}.logits"), hidden, graphlets, Initialiser::Glorot);
        let frequencies = network.apply(Activation::Softmax, logits);
        network.add_output(&format!("order{order}"), frequencies);
    }

    /// The network over the tree sampler. Its neighbour means are among its features, so it is one
    /// stage, and trains on single nodes.
    fn add_trees_network(&self, network: &mut Architecture) {
        network.begin_stage("refine");
        let features = network.push(Op::Features, FEATURES);
        let own = network.columns(features, OWN);
        let neighbours = network.columns(features, NEIGHBOURS);
        let own_and_neighbours = network.columns(features, OWN.start..NEIGHBOURS.end);
        let evidence = network.columns(features, EVIDENCE);

        let mut state = network.dense_relu("own", own, self.width);
        let message = network.dense_relu("neighbours", neighbours, self.width);
        // Much of the answer is linear in the features' logarithms, which narrow layers would blur.
        let direct = network.dense("direct", own_and_neighbours, GRAPHLETS, ZERO);
        let head_inputs = HeadInputs { features, direct, evidence };
        for layer in 1..=self.layers {
            let change = self.layer(network, &format!("layer{layer}"), state, message);
            state = network.add(state, change);
            for order in ORDERS {
                if self.head_layer(order) == layer {
                    self.add_trees_head(network, order, state, &head_inputs);
                }
            }
        }
    }

    /// Corrects a first guess, and then blends in the raw sample, which wins as the draws grow.
    fn add_trees_head(
        &self,
        network: &mut Architecture,
        order: usize,
        state: ValueId,
        inputs: &HeadInputs,
    ) {
        let columns = graphlets::columns(order);
        let graphlets = columns.len();
        let this_order = |part: Range<usize>| part.start + columns.start..part.start + columns.end;
        let log_guess = network.columns(inputs.features, this_order(GUESS));
        let sample = network.columns(inputs.features, this_order(SAMPLE));

        // Each lower order has fewer graphlets, and gets half the width.
        let width = self.width >> (MAX_ORDER - order);
        let hidden = network.dense_relu(&format!("head{order}.hidden"), state, width);
        let correction = network.dense(&format!("head{order}.logits"), hidden, graphlets, ZERO);
        let trust = network.dense(&format!("head{order}.trust"), hidden, graphlets, LITTLE_TRUST);

        let direct = network.columns(inputs.direct, columns);
        let correction = network.add(correction, direct);
        let logits = network.add(correction, log_guess);
        let predicted = network.apply(Activation::Softmax, logits);

        let trust = network.add(trust, inputs.evidence);
        let trust = network.apply(Activation::Sigmoid, trust);
        let blended = network.blend(predicted, sample, trust);
        let frequencies = network.apply(Activation::DivideBySum, blended);
        network.add_output(&format!("order{order}"), frequencies);
    }
}
