//! Batch normalisation and a ReLU as one operation, in two passes each way.

use candle_core::{CpuStorage, CustomOp3, Layout, Result, Shape, Tensor};

use super::ops::{like, values, with_values};
use crate::simd::vectorised;

const EPSILON: f32 = 1e-5;
/// Rows that are taken as one, since a narrow row alone would not fill the vector loops.
const ROWS: usize = 16;

/// Of each column. The gradient holds only where they are the input's own.
pub struct Moments {
    pub mean: Vec<f32>,
    pub variance: Vec<f32>,
}

fn column_totals(sums: &[f32], width: usize) -> Vec<f32> {
    (0..width).map(|column| sums[column..].iter().step_by(width).sum()).collect()
}

impl Moments {
    pub fn of(input: &Tensor) -> Result<Moments> {
        let (rows, width) = input.dims2()?;
        with_values(input, |input| {
            // Moments about the first row lose less to rounding than those about zero.
            let origin = input.get(..width).map_or(vec![0.0; width], <[f32]>::to_vec).repeat(ROWS);
            let (mut sums, mut squares) = (vec![0.0; origin.len()], vec![0.0; origin.len()]);
            vectorised(
                #[inline(always)]
                || {
                    for block in input.chunks(origin.len()) {
                        let size = block.len();
                        let (origin, sums, squares) =
                            (&origin[..size], &mut sums[..size], &mut squares[..size]);
                        for at in 0..size {
                            let offset = block[at] - origin[at];
                            sums[at] += offset;
                            squares[at] += offset * offset;
                        }
                    }
                },
            );
            let [sums, squares] = [sums, squares].map(|sums| column_totals(&sums, width));
            let mean = |sum: f32| sum / rows.max(1) as f32;
            Ok(Moments {
                mean: (0..width).map(|at| origin[at] + mean(sums[at])).collect(),
                variance: (0..width)
                    .map(|at| (mean(squares[at]) - mean(sums[at]).powi(2)).max(0.0))
                    .collect(),
            })
        })
    }

    fn precision(&self, column: usize) -> f32 {
        1.0 / (self.variance[column] + EPSILON).sqrt()
    }

    /// Each column's factor and shift.
    pub fn affine(&self, scale: &[f32], bias: &[f32]) -> [Vec<f32>; 2] {
        let factors: Vec<f32> = (0..scale.len()).map(|at| scale[at] * self.precision(at)).collect();
        let shifts = (0..scale.len()).map(|at| bias[at] - self.mean[at] * factors[at]).collect();
        [factors, shifts]
    }

    /// The slopes in the input, the scale and the bias.
    #[inline(always)]
    fn slopes(
        &self,
        input: &[f32],
        output: &[f32],
        gradient: &[f32],
        scale: &[f32],
    ) -> [Vec<f32>; 3] {
        let (width, mean) = (scale.len(), self.mean.repeat(ROWS));
        let (mut sums, mut products) = (vec![0.0; mean.len()], vec![0.0; mean.len()]);
        let mut slopes = vec![0.0; input.len()];
        for (block, slopes) in slopes.chunks_mut(mean.len()).enumerate() {
            let (start, size) = (block * mean.len(), slopes.len());
            let (input, output, gradient) =
                (&input[start..][..size], &output[start..][..size], &gradient[start..][..size]);
            let (mean, sums, products) = (&mean[..size], &mut sums[..size], &mut products[..size]);
            for at in 0..size {
                let slope = gradient[at];
                slopes[at] = if output[at] > 0.0 { slope } else { 0.0 };
                sums[at] += slopes[at];
                products[at] += slopes[at] * (input[at] - mean[at]);
            }
        }
        let [of_bias, products] = [sums, products].map(|sums| column_totals(&sums, width));
        let by_column = |value: &dyn Fn(usize) -> f32| (0..width).map(value).collect::<Vec<_>>();
        let (of_scale, rows) =
            (by_column(&|at| products[at] * self.precision(at)), (input.len() / width) as f32);
        let factor = by_column(&|at| scale[at] * self.precision(at)).repeat(ROWS);
        let shift = by_column(&|at| of_bias[at] / rows).repeat(ROWS);
        let tilt = by_column(&|at| of_scale[at] * self.precision(at) / rows).repeat(ROWS);
        for (slopes, input) in slopes.chunks_mut(mean.len()).zip(input.chunks(mean.len())) {
            let size = slopes.len();
            let (input, mean) = (&input[..size], &mean[..size]);
            let (factor, shift, tilt) = (&factor[..size], &shift[..size], &tilt[..size]);
            for at in 0..size {
                slopes[at] =
                    factor[at] * (slopes[at] - shift[at] - tilt[at] * (input[at] - mean[at]));
            }
        }
        [slopes, of_scale, of_bias]
    }
}

impl CustomOp3 for Moments {
    fn name(&self) -> &'static str {
        "normalise"
    }

    fn cpu_fwd(
        &self,
        s1: &CpuStorage,
        l1: &Layout,
        s2: &CpuStorage,
        l2: &Layout,
        s3: &CpuStorage,
        l3: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let (input, affine) = (values(s1, l1)?, self.affine(values(s2, l2)?, values(s3, l3)?));
        let [factors, shifts] = affine.map(|row| row.repeat(ROWS));
        like(
            l1,
            #[inline(always)]
            |out, _| {
                for (out, input) in out.chunks_mut(factors.len()).zip(input.chunks(factors.len())) {
                    let size = out.len();
                    let (input, factors, shifts) =
                        (&input[..size], &factors[..size], &shifts[..size]);
                    for at in 0..size {
                        out[at] = (input[at] * factors[at] + shifts[at]).max(0.0);
                    }
                }
            },
        )
    }

    fn bwd(
        &self,
        input: &Tensor,
        scale: &Tensor,
        _: &Tensor,
        output: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>, Option<Tensor>)> {
        let scales: Vec<f32> = scale.flatten_all()?.to_vec1()?;
        let [of_input, of_scale, of_bias] = with_values(input, |input| {
            with_values(output, |output| {
                with_values(gradient, |gradient| {
                    Ok(vectorised(
                        #[inline(always)]
                        || self.slopes(input, output, gradient, &scales),
                    ))
                })
            })
        })?;
        let shaped =
            |cells, like: &Tensor| Tensor::from_vec(cells, like.shape(), like.device()).map(Some);
        Ok((shaped(of_input, input)?, shaped(of_scale, scale)?, shaped(of_bias, scale)?))
    }
}
