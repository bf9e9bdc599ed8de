//! The network for orbits. Its answer is a blend of log counts that it is given, and a correction.
//! So it starts at the first guess, and holds at sizes that it has never seen.

use crate::estimate::vicinity::layout::{FEATURES, GUESSES, SCALED, SECOND_CHOICES, TREES};
use crate::model::PREDICTED_ORBITS;
use crate::training::lgf::design::{LgfDesign, ZERO};
use crate::training::network::{Activation, Architecture, Initialiser, Op};

/// Where the gates start, as logits: about 12% for the second choice, and 5% for the network's own rate.
const SECOND_CHOICE_GATE: Initialiser = Initialiser::Constant { bias: -2.0 };
const OWN_RATE_GATE: Initialiser = Initialiser::Constant { bias: -3.0 };
/// Where that rate starts, as a logarithm: about one tree in 150.
const OWN_RATE: Initialiser = Initialiser::Constant { bias: -5.0 };

/// What it knows of the neighbours is among its features, so it is one stage, and trains on single nodes.
pub fn add_network(design: &LgfDesign, network: &mut Architecture) {
    network.begin_stage("refine");
    let features = network.push(Op::Features, FEATURES);
    let scaled = network.columns(features, SCALED);
    let mut state = network.dense_relu("own", scaled, design.width);
    for layer in 1..=design.layers {
        let change = network.dense_relu(&format!("layer{layer}.inner"), state, design.width);
        let change = network.dropout(change, design.dropout);
        state = network.add(state, change);
    }

    let mut head = |name, start| network.dense(name, state, PREDICTED_ORBITS, start);
    let second_choice_gate = head("second_choice_gate", SECOND_CHOICE_GATE);
    let own_rate_gate = head("own_rate_gate", OWN_RATE_GATE);
    let own_rate = head("own_rate", OWN_RATE);
    let correction = head("correction", ZERO);
    let log_spreads = head("spread", ZERO);

    let guesses = network.columns(features, GUESSES);
    let second_choices = network.columns(features, SECOND_CHOICES);
    let second_choice_gate = network.apply(Activation::Sigmoid, second_choice_gate);
    let chosen = network.blend(guesses, second_choices, second_choice_gate);

    // Where sampling found nothing to go by, a count is some rate of the node's trees.
    let trees = network.columns(features, TREES);
    let by_rate = network.add(trees, own_rate);
    let own_rate_gate = network.apply(Activation::Sigmoid, own_rate_gate);
    let blended = network.blend(chosen, by_rate, own_rate_gate);

    let log_counts = network.add(blended, correction);
    network.add_output("log_counts", log_counts);
    network.add_output("log_spreads", log_spreads);
}
