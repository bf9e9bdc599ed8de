//! The second stage of an estimate: any rows of its table, by whichever method the plan has.

use super::certainty::{DEGREES_ONLY, to_float};
use super::estimator::{Estimator, ModelUse};
use super::options::{Method, Quantity, check_quantity, no_errors_from_a_model};
use super::sampled::Sampled;
use super::survey::StateWord;
use super::trees::features::{Facts, Features};
use super::vicinity::{DescribeScratch, Describer, OrbitCounts};
use crate::error::Result;
use crate::graphlets::{self, GRAPHLETS, MAX_ORDER, NODE_ORBITS, NODES, frequencies, sum_orbits};
use crate::job::Job;
use crate::memory;
use crate::model::{Block, Engine, Recipe};
use crate::sample::SampleScratch;

/// A network's share can round to 0, which would make the KL infinite where the graphlet occurs.
const LEAST_SHARE: f64 = 1e-12;

pub(super) type GraphletRow = [f64; GRAPHLETS];

/// Where some whole rows go.
pub struct RowBuffers<'a, T> {
    /// The table's row that the buffers start with.
    pub first_row: usize,
    pub values: &'a mut [T],
    /// As long as `values`, or empty if standard errors are not wanted.
    pub errors: &'a mut [T],
}

/// What one thread reuses from task to task.
pub(super) struct RowWorker {
    pub scratch: SampleScratch,
    facts: Facts,
    describing: DescribeScratch,
    /// The model's inputs, if it refines.
    block: Option<Block>,
}

impl Estimator<'_> {
    /// Fills the buffers with each number as `convert` gives it. Progress is a unit for each row.
    pub fn fill<T: Send>(
        &self,
        job: &Job,
        states: &[StateWord],
        quantity: Quantity,
        buffers: RowBuffers<T>,
        convert: impl Fn(f64) -> T + Sync,
    ) -> Result<()> {
        self.fill_by(job, states, quantity, &|row| self.rank_of(row), buffers, convert)
    }

    /// As `fill`, for a table whose rows are those of the nodes that `rank_of` gives.
    pub fn fill_by<T: Send>(
        &self,
        job: &Job,
        states: &[StateWord],
        quantity: Quantity,
        rank_of: &(dyn Fn(usize) -> u32 + Sync),
        buffers: RowBuffers<T>,
        convert: impl Fn(f64) -> T + Sync,
    ) -> Result<()> {
        let RowBuffers { first_row, values, errors } = buffers;
        if !errors.is_empty() && self.plan.method == Method::Model {
            return Err(no_errors_from_a_model());
        }
        self.check_gives(quantity)?;
        let columns = quantity.columns();
        let rows_per_task = self.rows_per_task();
        let mut errors = errors.chunks_mut(rows_per_task * columns);
        let tasks = values.chunks_mut(rows_per_task * columns).enumerate().map(|(task, values)| {
            let errors = errors.next().unwrap_or_default();
            RowBuffers { first_row: first_row + task * rows_per_task, values, errors }
        });
        let fill_task = |worker: &mut Box<RowWorker>, task: RowBuffers<T>| {
            let table_rows = task.first_row..task.first_row + task.values.len() / columns;
            let nodes: Vec<u32> = table_rows.map(rank_of).collect();
            let mut errors = memory::zeroed(task.errors.len())?;
            let values = self.cells_of(job, states, worker, &nodes, quantity, &mut errors)?;
            for (slots, cells) in [(task.values, values), (task.errors, errors)] {
                for (slot, cell) in slots.iter_mut().zip(cells) {
                    *slot = convert(cell);
                }
            }
            job.advance(nodes.len())
        };
        job.fold(self.workers(job)?, tasks, || self.worker(), fill_task).map(drop)
    }

    /// Whether its orbits are exact or from a model. The sampler's lack most of the rare ones.
    pub fn has_close_orbits(&self) -> bool {
        self.plan.method != Method::Sample && self.check_gives(Quantity::Orbits).is_ok()
    }

    /// Refuses a quantity that the plan's model does not give.
    pub fn check_gives(&self, quantity: Quantity) -> Result<()> {
        self.recipe.map_or(Ok(()), |recipe| check_quantity(recipe, quantity))
    }

    /// It is boxed, as a host's stack may be small.
    #[inline(never)]
    pub(super) fn worker(&self) -> Result<Box<RowWorker>> {
        let block = match &self.model {
            ModelUse::Refining(engine) => Some(engine.block(&engine.stages[0])?),
            _ => None,
        };
        Ok(Box::new(RowWorker {
            scratch: SampleScratch::default(),
            facts: Facts::default(),
            describing: DescribeScratch::default(),
            block,
        }))
    }

    /// The rows of at most a task's ranks, end to end. It fills `errors` too, unless that is empty.
    pub(super) fn cells_of(
        &self,
        job: &Job,
        states: &[StateWord],
        worker: &mut RowWorker,
        nodes: &[u32],
        quantity: Quantity,
        errors: &mut [f64],
    ) -> Result<Vec<f64>> {
        if quantity == Quantity::Orbits {
            let (errors, _) = errors.as_chunks_mut();
            return Ok(self.orbit_rows(job, states, worker, nodes, errors)?.into_flattened());
        }
        let (errors, _) = errors.as_chunks_mut();
        let mut rows = self.graphlet_rows(job, states, worker, nodes, quantity, errors)?;
        if quantity == Quantity::Frequencies {
            rows.iter_mut().for_each(|row| *row = frequencies(*row));
        }
        Ok(rows.into_flattened())
    }

    fn orbit_rows(
        &self,
        job: &Job,
        states: &[StateWord],
        worker: &mut RowWorker,
        nodes: &[u32],
        errors: &mut [OrbitCounts],
    ) -> Result<Vec<OrbitCounts>> {
        if let ModelUse::Refining(engine) = &self.model {
            return self.refine_vicinities(job, engine, states, worker, nodes);
        }
        let mut rows: Vec<OrbitCounts> = memory::zeroed(nodes.len())?;
        if let Some(sampled) = self.as_sampled(Quantity::Orbits) {
            sampled.orbit_rows(job, &mut worker.scratch, nodes, &mut rows, errors)?;
        } else {
            for (row, &node) in rows.iter_mut().zip(nodes) {
                *row = self.certain_row(node);
            }
        }
        Ok(rows)
    }

    /// Counts, or for frequencies any multiple of each order's.
    fn graphlet_rows(
        &self,
        job: &Job,
        states: &[StateWord],
        worker: &mut RowWorker,
        nodes: &[u32],
        quantity: Quantity,
        errors: &mut [GraphletRow],
    ) -> Result<Vec<GraphletRow>> {
        if let ModelUse::Refining(engine) = &self.model {
            if engine.recipe == Recipe::Trees {
                return self.refine_trees(engine, states, worker, nodes);
            }
            let by_orbit = self.refine_vicinities(job, engine, states, worker, nodes)?;
            return memory::collect(by_orbit.iter().map(|row| sum_orbits(row)));
        }
        let mut rows: Vec<GraphletRow> = memory::zeroed(nodes.len())?;
        if let Some(sampled) = self.as_sampled(quantity) {
            sampled.rows(job, &mut worker.scratch, nodes, &mut rows, errors)?;
        } else {
            for (row, &node) in rows.iter_mut().zip(nodes) {
                self.look_up(node, row);
            }
        }
        Ok(rows)
    }

    fn as_sampled(&self, quantity: Quantity) -> Option<Sampled<'_, '_>> {
        Some(Sampled {
            graph: self.graph,
            sampler: self.sampler.as_ref()?,
            census: self.census.as_ref(),
            samples: self.plan.samples,
            seed: self.options.seed,
            smooth: quantity == Quantity::Frequencies,
        })
    }

    fn refine_vicinities(
        &self,
        job: &Job,
        engine: &Engine,
        states: &[StateWord],
        worker: &mut RowWorker,
        nodes: &[u32],
    ) -> Result<Vec<OrbitCounts>> {
        let survey = self.as_survey().expect("a refining model has a survey");
        let block = worker.block.as_mut().expect("a refining model's worker has a block");
        let describer = Describer::new(&survey, bytemuck::cast_slice(states));
        let refine =
            |nodes: &[u32]| describer.refine(job, engine, nodes, block, &mut worker.describing);
        self.refine_uncertain(nodes, refine, |row| row)
    }

    #[inline(never)]
    fn refine_trees(
        &self,
        engine: &Engine,
        states: &[StateWord],
        worker: &mut RowWorker,
        nodes: &[u32],
    ) -> Result<Vec<GraphletRow>> {
        let survey = self.as_survey().expect("a refining model has a survey");
        let block = worker.block.as_mut().expect("a refining model's worker has a block");
        let states = bytemuck::cast_slice(states);
        let refine = |nodes: &[u32]| {
            self.stamper.check(self.graph, states, nodes)?;
            Features::new(&survey, states).refine(engine, nodes, block, &mut worker.facts)
        };
        self.refine_uncertain(nodes, refine, |row| sum_orbits(&row))
    }

    /// The rows of `nodes`: from `refine` for those whose counts are not certain, and for the others
    /// from their orbits.
    fn refine_uncertain<Row>(
        &self,
        nodes: &[u32],
        refine: impl FnOnce(&[u32]) -> Result<Vec<Row>>,
        from_orbits: impl Fn(OrbitCounts) -> Row,
    ) -> Result<Vec<Row>> {
        // An isolated node is in nothing. A census of order 4 lacks only the four hard graphlets of
        // order 5, and none of those has a node of degree 1, so it gives all of a leaf's counts.
        let highest_certain_degree = if self.plan.exact_up_to == 4 { 1 } else { 0 };
        let is_uncertain = |node: &u32| self.graph.degree(*node) > highest_certain_degree;
        let uncertain: Vec<u32> = nodes.iter().copied().filter(is_uncertain).collect();
        let mut refined = refine(&uncertain)?.into_iter();
        memory::collect(nodes.iter().map(|node| match is_uncertain(node) {
            true => refined.next().expect("one row for each uncertain node"),
            false => from_orbits(self.certain_row(*node)),
        }))
    }

    /// Of a node that is isolated, or whose counts are all in the census.
    #[inline(never)]
    fn certain_row(&self, node: u32) -> OrbitCounts {
        match &self.census {
            Some(census) if self.graph.degree(node) > 0 => {
                census.row([node; 2], MAX_ORDER).map(to_float)
            }
            _ => [0.0; NODE_ORBITS],
        }
    }

    /// A row from what is already there: any propagated shares, and over them the exact orders.
    #[inline(never)]
    fn look_up(&self, node: u32, row: &mut GraphletRow) {
        if let ModelUse::Propagated(shares) = &self.model {
            // A node is in no graphlet that is larger than its component.
            let highest_order = self.graph.reach(node).max(DEGREES_ONLY);
            for column in 0..graphlets::columns(highest_order).end {
                row[column] = f64::from(shares[node as usize][column]).max(LEAST_SHARE);
            }
        }
        if let Some(census) = &self.census {
            let order = census.order();
            let orbits = census.row([node; 2], order);
            let counts = sum_orbits(&orbits[..NODES.of_order(order).end]).map(to_float);
            let exact_columns = ..graphlets::columns(order).end;
            row[exact_columns].copy_from_slice(&counts[exact_columns]);
        }
    }
}
