//! What a network learns from in one pass.

use std::sync::Arc;

use candle_core::{Device, Result, Tensor};

use crate::graph::{Graph, Values};
use crate::graphlets::{self, GRAPHLETS};
use crate::substructure::gsn::encoding::ByInput;
use crate::substructure::gsn::links::Links;

/// Each input's tokens in a whole collection.
pub type Tokens = ByInput<Arc<Values<u32>>>;

#[derive(Clone)]
pub enum Inputs {
    /// With the graph whose ranks the rows are, if any.
    Features(Tensor, Option<Arc<Graph>>),
    Graphs(Arc<Links>, Tokens),
}

/// From the network's result to the scalar to descend on, and the loss to report.
pub type Loss<'a> = dyn Fn(&Tensor) -> Result<(Tensor, f64)> + Send + Sync + 'a;

#[derive(Clone)]
pub struct Batch<'a> {
    pub inputs: Inputs,
    pub loss: Arc<Loss<'a>>,
}

impl Batch<'_> {
    /// `truth` has each row's frequencies, and its weight in each order's KL(true ‖ estimate).
    pub fn of_frequencies(
        features: Vec<f32>,
        graph: Option<Arc<Graph>>,
        truth: &[([f32; GRAPHLETS], [f32; 3])],
    ) -> Result<Batch<'static>> {
        let (mut targets, mut entropy) = (Vec::with_capacity(truth.len() * GRAPHLETS), 0.0);
        for (shares, weights) in truth {
            for (columns, weight) in
                graphlets::ORDERS.map(graphlets::columns).into_iter().zip(weights)
            {
                for &share in &shares[columns] {
                    targets.push(weight * share);
                    entropy -= f64::from(weight * share * crate::simd::ln(share.max(1e-30)));
                }
            }
        }
        let matrix = |cells: Vec<f32>| Tensor::from_vec(cells, (truth.len(), ()), &Device::Cpu);
        let targets = matrix(targets)?;
        let loss = move |shares: &Tensor| {
            let cross_entropy = ((shares + 1e-12)?.log()? * &targets)?.sum(1)?.sum(0)?.neg()?;
            let loss = f64::from(cross_entropy.to_scalar::<f32>()?) - entropy;
            Ok((cross_entropy, loss))
        };
        Ok(Batch { inputs: Inputs::Features(matrix(features)?, graph), loss: Arc::new(loss) })
    }
}

impl<'a> Batch<'a> {
    /// `judge` turns the result's cells into the loss's slopes in them, and returns the loss.
    pub fn judged(
        inputs: Inputs,
        judge: impl Fn(&mut [f32]) -> crate::error::Result<f64> + Send + Sync + 'a,
    ) -> Batch<'a> {
        let loss = move |result: &Tensor| {
            let mut cells = result.flatten_all()?.to_vec1()?;
            let loss = judge(&mut cells).map_err(candle_core::Error::wrap)?;
            let slopes = Tensor::from_vec(cells, result.shape(), &Device::Cpu)?;
            Ok(((result * slopes)?.sum_all()?, loss))
        };
        Batch { inputs, loss: Arc::new(loss) }
    }
}
