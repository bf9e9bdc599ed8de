//! The weights that a training starts from: random ones, or those of a model to fine-tune.

use super::design::LgfDesign;
use crate::model::{FORMAT, Recipe, key};
use crate::training::onnx::StoredModel;
use crate::training::weights::{NamedWeights, initial_weights, part, weight_name};

pub struct StartingPoint {
    pub design: LgfDesign,
    pub weights: NamedWeights,
    /// What the weights have been trained on already, if anything.
    pub trained_on: Option<String>,
}

impl StartingPoint {
    pub fn random(design: LgfDesign, seed: u64) -> StartingPoint {
        let weights = initial_weights(&design.network(), seed);
        StartingPoint { design, weights, trained_on: None }
    }

    /// The design and the weights of a model file, to be trained on with this `dropout`.
    ///
    /// `None` for the paper's network, which cannot be read back,
    /// since its file has batch normalisation folded in.
    pub fn stored(file: &[u8], dropout: f32) -> Option<StartingPoint> {
        let mut stored = StoredModel::decode(file)?;
        let recipe = Recipe::named(stored.metadata(key::RECIPE)?)?;
        let is_of_this_format = stored.metadata(key::FORMAT)?.parse() == Ok(FORMAT);
        if !recipe.refines() || !is_of_this_format {
            return None;
        }
        let trained_on = stored.metadata(key::TRAINED_ON)?.to_owned();
        let design = design_of(recipe, &stored.weights, dropout)?;

        // A new network of this design shows which matrices there must be, and their sizes.
        let any_seed = 0;
        let mut weights = initial_weights(&design.network(), any_seed);
        for (name, matrix) in &mut weights {
            let stored_matrix = stored.weights.remove(name)?;
            if stored_matrix.len() != matrix.len() {
                return None;
            }
            *matrix = stored_matrix;
        }
        Some(StartingPoint { design, weights, trained_on: Some(trained_on) })
    }
}

/// The file does not state its design, but the names and sizes of its layers show it.
fn design_of(recipe: Recipe, weights: &NamedWeights, dropout: f32) -> Option<LgfDesign> {
    let bias_of = |layer: &str| weights.get(&weight_name(layer, part::BIAS));
    let has_layer = |layer: &usize| bias_of(&format!("layer{layer}.inner")).is_some();
    Some(LgfDesign {
        recipe,
        width: bias_of("own")?.len(),
        layers: (1..).take_while(has_layer).last()?,
        dropout,
        gru: bias_of("layer1.update").is_some(),
        multitask: true,
    })
}
