//! A network's weights, and its evaluation on candle.

use std::collections::BTreeMap;

use candle_core::{Device, Result, Tensor, Var};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::batch::{Batch, Inputs};
use super::network::{Arithmetic, Network, Node, Op, Start};
use super::normalise::Moments;
use super::ops::{AddRow, NeighbourMean};
use super::sparse::{Sparse, Terms};
use crate::substructure::gsn::links::Link;

/// Flat matrices by name: a layer's name, and then `.weight`, `.bias`, or for batch normalisation
/// `.scale` and the running `.mean` and `.variance`.
pub type Weights = BTreeMap<String, Vec<f32>>;

pub fn initial_weights(network: &Network, seed: u64) -> Weights {
    let (mut weights, mut rng) = (Weights::new(), Xoshiro256PlusPlus::seed_from_u64(seed));
    for node in &network.nodes {
        let (name, matrix, parts) = match &node.op {
            Op::Dense { input, name, start, normalised } => {
                (name, Some((network.width(*input), *start)), if *normalised { 4 } else { 1 })
            }
            Op::Product { input, name, start } => (name, Some((network.width(*input), *start)), 0),
            Op::Embed { tokens, name, start, .. } => (name, Some((*tokens, *start)), 0),
            Op::Normalise { name, .. } => (name, None, 4),
            _ => continue,
        };
        let mut bias = 0.0;
        if let Some((inputs, start)) = matrix {
            let bound;
            (bound, bias) = match start {
                Start::Random => ((6.0 / (inputs + node.width) as f32).sqrt(), 0.0),
                Start::Small => ((1.0 / inputs as f32).sqrt(), 0.0),
                Start::Constant(bias) => (0.0, bias),
            };
            let random = (0..inputs * node.width).map(|_| bound * rng.random_range(-1.0..1.0f32));
            let mut matrix: Vec<f32> = random.collect();
            if matches!(node.op, Op::Embed { .. }) {
                // The token that stands for nothing. Training never meets it.
                matrix[..node.width].fill(0.0);
            }
            weights.insert(format!("{name}.weight"), matrix);
        }
        let constants = [("bias", bias), ("scale", 1.0), ("mean", 0.0), ("variance", 1.0)];
        for (part, value) in &constants[..parts] {
            weights.insert(format!("{name}.{part}"), vec![*value; node.width]);
        }
    }
    weights
}

pub struct Pass<'a> {
    weights: &'a Weights,
    /// There in training only, when weights are variables and batches normalise themselves.
    rng: Option<Xoshiro256PlusPlus>,
    variables: Vec<(String, Var)>,
    statistics: Weights,
}

pub struct Lesson {
    pub loss: f64,
    pub gradients: Weights,
    /// The batch's own means and variances.
    pub statistics: Weights,
}

impl<'a> Pass<'a> {
    pub fn evaluating(weights: &'a Weights) -> Self {
        Pass { weights, rng: None, variables: Vec::new(), statistics: Weights::new() }
    }

    pub fn learn(
        network: &Network,
        weights: &Weights,
        batch: &Batch,
        rng: Xoshiro256PlusPlus,
    ) -> Result<Lesson> {
        let mut pass = Pass { rng: Some(rng), ..Pass::evaluating(weights) };
        let (objective, loss) = (batch.loss)(&pass.result(network, &batch.inputs)?)?;
        let slopes = objective.backward()?;
        let mut gradients = Weights::new();
        for (name, variable) in pass.variables {
            if let Some(gradient) = slopes.get(&variable) {
                gradients.insert(name, gradient.flatten_all()?.to_vec1()?);
            }
        }
        Ok(Lesson { loss, gradients, statistics: pass.statistics })
    }

    pub fn loss(mut self, network: &Network, batch: &Batch) -> Result<f64> {
        (batch.loss)(&self.result(network, &batch.inputs)?).map(|(_, loss)| loss)
    }

    /// The result's rows, end to end.
    pub fn values(mut self, network: &Network, inputs: &Inputs) -> Result<Vec<f32>> {
        self.result(network, inputs)?.flatten_all()?.to_vec1()
    }

    fn result(&mut self, network: &Network, inputs: &Inputs) -> Result<Tensor> {
        let mut values: Vec<Tensor> = Vec::new();
        for node in &network.nodes {
            values.push(match (&node.op, inputs) {
                (Op::Features, Inputs::Features(features, _)) => features.clone(),
                (Op::Mean(passed), Inputs::Features(_, Some(graph))) => values[*passed]
                    .apply_op1(NeighbourMean { graph: graph.clone(), transposed: false })?,
                (Op::Carry(link, from), Inputs::Graphs(links, _)) => match link {
                    Link::Own => values[*from].clone(),
                    _ => values[*from].apply_op1(Sparse::new(links, Terms::Linked(*link)))?,
                },
                (Op::Embed { input, name, .. }, Inputs::Graphs(links, tokens)) => {
                    let terms = Terms::Tokens(input.level(), tokens[*input as usize].clone());
                    self.weight(name, "weight", node.width)?.apply_op1(Sparse::new(links, terms))?
                }
                _ => self.local(node, &values)?,
            });
        }
        let outputs: Vec<&Tensor> =
            network.outputs.iter().map(|(_, value)| &values[*value]).collect();
        Tensor::cat(&outputs, 1)
    }

    /// The operations that need nothing but earlier values.
    fn local(&mut self, node: &Node, values: &[Tensor]) -> Result<Tensor> {
        Ok(match &node.op {
            Op::Features | Op::Mean(_) | Op::Carry(..) | Op::Embed { .. } => {
                candle_core::bail!("the batch is not of this network's kind")
            }
            Op::State(passed) => values[*passed].clone(),
            Op::Dense { input, name, normalised, .. } => {
                let product = values[*input].matmul(&self.weight(name, "weight", node.width)?)?;
                match normalised {
                    true => self.normalise(name, &product)?,
                    false => product.apply_op2(&self.weight(name, "bias", node.width)?, AddRow)?,
                }
            }
            Op::Product { input, name, .. } => {
                values[*input].matmul(&self.weight(name, "weight", node.width)?)?
            }
            Op::Normalise { input, name } => self.normalise(name, &values[*input])?,
            Op::Apply(function, input) => values[*input].apply_op1(*function)?,
            Op::Combine(Arithmetic::Add, left, right) => {
                values[*left].broadcast_add(&values[*right])?
            }
            Op::Combine(Arithmetic::Subtract, left, right) => {
                values[*left].broadcast_sub(&values[*right])?
            }
            Op::Combine(Arithmetic::Multiply, left, right) => {
                values[*left].broadcast_mul(&values[*right])?
            }
            Op::Join(left, right) => Tensor::cat(&[&values[*left], &values[*right]], 1)?,
            Op::Columns(input, columns) => {
                values[*input].narrow(1, columns.start, columns.len())?.contiguous()?
            }
            Op::Dropout(input, rate) => self.drop_out(&values[*input], *rate)?,
        })
    }

    fn weight(&mut self, layer: &str, part: &str, width: usize) -> Result<Tensor> {
        let name = format!("{layer}.{part}");
        let (values, shape) = (&self.weights[&name], (self.weights[&name].len() / width, width));
        if self.rng.is_none() {
            return Tensor::from_slice(values, shape, &Device::Cpu);
        }
        let variable = Var::from_slice(values, shape, &Device::Cpu)?;
        self.variables.push((name, variable.clone()));
        Ok(variable.into_inner())
    }

    fn normalise(&mut self, layer: &str, input: &Tensor) -> Result<Tensor> {
        let [mean, variance] = ["mean", "variance"].map(|part| format!("{layer}.{part}"));
        let moments = if self.rng.is_none() {
            Moments { mean: self.weights[&mean].clone(), variance: self.weights[&variance].clone() }
        } else {
            let moments = Moments::of(input)?;
            self.statistics
                .extend([(mean, moments.mean.clone()), (variance, moments.variance.clone())]);
            moments
        };
        let width = moments.mean.len();
        input.apply_op3(
            &self.weight(layer, "scale", width)?,
            &self.weight(layer, "bias", width)?,
            moments,
        )
    }

    fn drop_out(&mut self, input: &Tensor, rate: f32) -> Result<Tensor> {
        let Some(rng) = &mut self.rng else { return Ok(input.clone()) };
        let kept =
            (0..input.elem_count()).map(|_| f32::from(rng.random::<f32>() >= rate) / (1.0 - rate));
        input * Tensor::from_vec(kept.collect(), input.shape(), input.device())?
    }
}
