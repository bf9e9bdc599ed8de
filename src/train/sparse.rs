//! Sums of rows, along a link between stages or by tokens, with their gradient.

use std::sync::Arc;

use candle_core::{CpuStorage, CustomOp1, Layout, Result, Shape, Tensor};

use super::ops::values;
use crate::graph::{Level, Values};
use crate::simd::vectorised;
use crate::substructure::gsn::links::{Link, Links};

#[derive(Clone)]
pub enum Terms {
    Linked(Link),
    Tokens(Level, Arc<Values<u32>>),
}

#[derive(Clone)]
pub struct Sparse {
    links: Arc<Links>,
    terms: Terms,
    /// For the gradient: the rows of the input that it goes back to.
    back_to: Option<usize>,
}

impl Sparse {
    pub fn new(links: &Arc<Links>, terms: Terms) -> Sparse {
        Sparse { links: links.clone(), terms, back_to: None }
    }
}

/// In fixed pieces, since the compiler's own vector loop starts only at wider rows.
#[inline(always)]
fn add(sums: &mut [f32], terms: &[f32], weight: f32) {
    let ((sums, last_sums), (terms, last_terms)) =
        (sums.as_chunks_mut::<16>(), terms.as_chunks::<16>());
    for (sums, &terms) in sums.iter_mut().zip(terms) {
        let mut piece = *sums;
        for lane in 0..16 {
            piece[lane] += weight * terms[lane];
        }
        // Otherwise the compiler would gather across the pieces.
        *std::hint::black_box(sums) = piece;
    }
    for (sum, term) in last_sums.iter_mut().zip(last_terms) {
        *sum += weight * term;
    }
}

impl CustomOp1 for Sparse {
    fn name(&self) -> &'static str {
        "sparse"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let (input, width) = (values(storage, layout)?, layout.shape().dims2()?.1);
        let summed = self.links.rows(match self.terms {
            Terms::Linked(link) => link.to(),
            Terms::Tokens(level, _) => level,
        });
        let rows = self.back_to.unwrap_or(summed);
        let mut out = vec![0.0; rows * width];
        vectorised(
            #[inline(always)]
            || {
                for row in 0..summed {
                    let ends =
                        |term| if self.back_to.is_some() { (term, row) } else { (row, term) };
                    match &self.terms {
                        Terms::Linked(link) => self.links.terms(
                            *link,
                            row,
                            #[inline(always)]
                            |term, weight| {
                                let (to, from) = ends(term);
                                add(
                                    &mut out[to * width..][..width],
                                    &input[from * width..][..width],
                                    weight,
                                );
                            },
                        ),
                        Terms::Tokens(level, tokens) => {
                            for &token in
                                tokens.row(self.links.origins[*level as usize][row] as usize)
                            {
                                let (to, from) = ends(token as usize);
                                add(
                                    &mut out[to * width..][..width],
                                    &input[from * width..][..width],
                                    1.0,
                                );
                            }
                        }
                    }
                }
            },
        );
        Ok((CpuStorage::F32(out), (rows, width).into()))
    }

    fn bwd(&self, input: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        let back = Sparse { back_to: Some(input.dim(0)?), ..self.clone() };
        gradient.contiguous()?.apply_op1_no_bwd(&back).map(Some)
    }
}
