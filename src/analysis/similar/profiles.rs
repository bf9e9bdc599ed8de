//! The source of the rows that are compared: counts, directed counts or estimates.

use crate::analysis::similarity::{Prepared, Similarity};
use crate::error::Result;
use crate::estimate::{EstimateOptions, Estimator, Method, Plan, Quantity, RowBuffers, StateWord};
use crate::exact::{CountOptions, CountTable, Counted, DirectedTable};
use crate::graph::Graph;
use crate::graphlets::{MAX_ORDER, directed};
use crate::job::Job;
use crate::memory::Pages;

pub enum Profiles<'a> {
    Counted(Box<CountTable<'a>>),
    Directed(DirectedTable<'a>),
    Estimated(Box<Estimator<'a>>, Pages<StateWord>),
}

impl<'a> Profiles<'a> {
    pub fn of(
        job: &Job,
        graph: &'a Graph,
        similarity: Similarity,
        options: &'a EstimateOptions,
    ) -> Result<Self> {
        if similarity == Similarity::DirectedOrbits {
            let all_orbits = CountOptions {
                directed: true,
                ..CountOptions::plain(Counted::Orbits, directed::MAX_ORDER)
            };
            return Ok(Profiles::Directed(DirectedTable::new(job, graph, all_orbits)?));
        }
        if similarity == Similarity::Orbits {
            let all_orbits = CountOptions::plain(Counted::Orbits, MAX_ORDER);
            return Ok(Profiles::Counted(CountTable::new(job, graph, all_orbits)?.into()));
        }
        let estimator = Estimator::new(job, graph, options)?;
        let states = estimator.survey_all(job)?;
        Ok(Profiles::Estimated(estimator.into(), states))
    }

    /// Fills `values` with the rows of `nodes`. Progress is a unit for each.
    pub fn fill(
        &self,
        job: &Job,
        similarity: Similarity,
        nodes: &[u32],
        values: &mut [Prepared],
    ) -> Result<()> {
        let of_count = |count| Some(Prepared::of_count(count));
        match self {
            Profiles::Counted(table) => {
                let mut unfilled = values;
                for run in nodes.chunk_by(|&node, &next| next == node + 1) {
                    let (cells, rest) = unfilled.split_at_mut(run.len() * similarity.width());
                    table.fill(job, run[0] as usize, cells, of_count)?;
                    unfilled = rest;
                }
                Ok(())
            }
            Profiles::Directed(table) => {
                table.fill(job, &|row| nodes[row] as usize, values, of_count)
            }
            Profiles::Estimated(estimator, states) => {
                let (quantity, prepare): (_, fn(f64) -> Prepared) = match similarity {
                    Similarity::Frequencies => (Quantity::Frequencies, Prepared::of_frequency),
                    _ => (Quantity::Orbits, Prepared::of_estimate),
                };
                let rank_of = |row: usize| estimator.rank_of(nodes[row] as usize);
                let buffers = RowBuffers { first_row: 0, values, errors: &mut [] };
                estimator.fill_by(job, states, quantity, &rank_of, buffers, prepare)
            }
        }
    }

    /// The memory that they take, with their graph and one worker.
    pub fn bytes(&self) -> u64 {
        match self {
            Profiles::Counted(table) => table.bytes(),
            Profiles::Directed(table) => table.bytes(),
            Profiles::Estimated(estimator, _) => estimator.bytes(),
        }
    }

    /// `None` if the rows are exact orbits.
    pub fn plan(&self, similarity: Similarity) -> Option<Plan> {
        let Profiles::Estimated(estimator, _) = self else { return None };
        let has_exact_orbits =
            similarity != Similarity::Frequencies && estimator.plan.method == Method::Exact;
        (!has_exact_orbits).then(|| estimator.plan.clone())
    }
}
