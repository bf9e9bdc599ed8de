//! Measuring an estimate's error on the graph at hand.
//!
//! Method: the rows of random nodes are compared with the truth, where that takes a few seconds to
//! count, and otherwise with a sampled `reference`. `node_errors` compares one row, `interval` bounds a
//! mean over all nodes, and `result` is what callers see.
//! Cost: a pass over the nodes to choose some, their rows, and the counting or the reference.

mod interval;
mod node_errors;
mod result;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::estimator::Estimator;
use super::options::{Method, Quantity};
use super::reference::{Reference, ReferenceRow, ReferenceScratch};
use super::rows::RowWorker;
use super::survey::StateWord;
use super::vicinity::{self, Effort, census_row};
use crate::error::Result;
use crate::exact::{Census, Cost, Depth, Subject};
use crate::graphlets::{ORDERS, frequencies, sum_orbits};
use crate::job::Job;
use crate::memory;
use crate::sample::{MAX_DRAWS, PerOrder, Sampler};
use node_errors::NodeErrors;
pub use result::{Audit, CountAudit, Measured};

/// The nodes that are audited against a reference. Four times as many would only halve an interval.
const NODES_IF_SAMPLED: usize = 800;
/// Against the truth, a node costs no more than its own row.
const NODES_IF_COUNTED: usize = 8000;
const NODES_PER_TASK: usize = 16;
/// The truth is counted within these limits, in edges and in predicted seconds of one core.
const MOST_EDGES_COUNTED: usize = 1 << 21;
const MOST_SECONDS_COUNTED: f64 = 5.0;
/// Each half of the reference draws this many times what the plan does, and at least `LEAST_DRAWS`.
const TIMES_THE_PLANS_DRAWS: usize = 8;
const LEAST_DRAWS: usize = 1 << 13;
/// Nodes that are looked at between checks for cancellation.
const NODES_PER_CHECK: u32 = 4096;

/// What the rows are compared with.
enum Standard<'s> {
    Truth(&'s Census<'s>),
    Reference(Reference<'s>),
}

#[inline(never)]
fn true_row(census: &Census, node: u32) -> Box<ReferenceRow> {
    ReferenceRow::exactly(&census_row(census, node))
}

/// The nodes to audit.
struct Audited {
    ranks: Vec<u32>,
    /// The table's rows whose node is in a graphlet. `ranks` are drawn from them, as the others are exact.
    candidates: usize,
    /// For each order, the candidates divided by the nodes in a graphlet of that order. It turns a
    /// mean over the former into one over the latter, as KL is defined.
    weights: PerOrder<f64>,
}

impl Estimator<'_> {
    pub fn audit(&self, job: &Job, states: &[StateWord]) -> Result<Audit> {
        if self.plan.method == Method::Exact {
            return Ok(Audit::of_exact(self.audited_quantity()));
        }
        job.phase(c"auditing", 0)?;
        if !self.can_count_the_truth(job)? {
            return self.audit_by_sampling(job, states);
        }
        self.audit_by_counting(job, states)
    }

    #[inline(never)]
    fn audit_by_counting(&self, job: &Job, states: &[StateWord]) -> Result<Audit> {
        let _estimator = job.holding(self.memory.held() - self.graph.bytes());
        let truth = Census::take(job, self.graph, Subject::Nodes, Depth::Five)?;
        let census_bytes = Census::memory(self.graph, Subject::Nodes, Depth::Five).shared;
        let workers = job.budget("the audit", census_bytes, self.memory.per_worker)?;
        self.audit_against(job, workers, states, &Standard::Truth(&truth), NODES_IF_COUNTED)
    }

    fn can_count_the_truth(&self, job: &Job) -> Result<bool> {
        let census = Census::memory(self.graph, Subject::Nodes, Depth::Five);
        let per_worker = census.per_worker.max(self.memory.per_worker);
        Ok(self.graph.edges() <= MOST_EDGES_COUNTED
            && Cost::of(self.graph)?.seconds(Depth::Five) <= MOST_SECONDS_COUNTED
            && job.budget("the audit", self.memory.held() + census.shared, per_worker).is_ok())
    }

    #[inline(never)]
    pub(super) fn audit_by_sampling(&self, job: &Job, states: &[StateWord]) -> Result<Audit> {
        let draws = (TIMES_THE_PLANS_DRAWS * self.plan.samples).clamp(LEAST_DRAWS, MAX_DRAWS);
        let new_tables = if self.sampler.is_some() { 0 } else { Sampler::memory(self.graph) };
        let for_reference =
            Sampler::worker_memory(self.graph, draws) + vicinity::exploring_memory(Effort::MOST);
        let per_worker = self.memory.per_worker + for_reference;
        let workers = job.budget("the audit", self.memory.held() + new_tables, per_worker)?;
        vicinity::prepare()?;
        let own_sampler;
        let sampler = match &self.sampler {
            Some(sampler) => sampler,
            None => {
                own_sampler = Sampler::new(job, self.graph)?;
                &own_sampler
            }
        };
        // Without a refining model, a census of order 4 lacks the totals that a reference would read.
        let census = self
            .census
            .as_ref()
            .filter(|_| self.as_survey().is_some() || self.plan.exact_up_to < 4);
        let reference = Reference { sampler, census, draws, seed: self.options.seed };
        self.audit_against(job, workers, states, &Standard::Reference(reference), NODES_IF_SAMPLED)
    }

    /// The counts whose misses are measured. `None` if the plan's model gives no counts.
    fn audited_quantity(&self) -> Option<Quantity> {
        let is_of_orbits = self.options.quantity == Quantity::Orbits;
        let quantity = if is_of_orbits { Quantity::Orbits } else { Quantity::Counts };
        self.check_gives(quantity).is_ok().then_some(quantity)
    }

    fn audit_against(
        &self,
        job: &Job,
        workers: usize,
        states: &[StateWord],
        standard: &Standard,
        most_nodes: usize,
    ) -> Result<Audit> {
        let audited = self.choose_audited(job, most_nodes);
        job.phase(c"auditing", audited.ranks.len())?;
        let mut errors = memory::collect(audited.ranks.iter().map(|_| NodeErrors::default()))?;
        let tasks = audited.ranks.chunks(NODES_PER_TASK).zip(errors.chunks_mut(NODES_PER_TASK));
        let new_worker = || Ok((self.worker()?, Box::<ReferenceScratch>::default()));
        job.fold(workers, tasks, new_worker, |(worker, scratch), (nodes, errors)| {
            let (shares, counts) = self.audited_rows(job, states, worker, nodes)?;
            let columns = counts.len() / nodes.len();
            for (index, (&node, errors)) in nodes.iter().zip(errors).enumerate() {
                let row = match standard {
                    Standard::Truth(census) => true_row(census, node),
                    Standard::Reference(reference) => reference.row(job, scratch, node)?,
                };
                for (order, weight) in ORDERS.into_iter().zip(audited.weights) {
                    if order > self.plan.exact_up_to {
                        errors.add_divergence(order, weight, &row, &shares.as_chunks().0[index]);
                    }
                }
                errors.add_counts(
                    &row,
                    &counts[index * columns..][..columns],
                    self.plan.exact_up_to,
                );
            }
            job.advance(nodes.len())
        })?;
        Ok(Audit::of(&errors, audited.candidates, self.rows(), self.audited_quantity()))
    }

    /// The frequencies of the ranks `nodes`, and their audited counts if there are any.
    #[inline(never)]
    fn audited_rows(
        &self,
        job: &Job,
        states: &[StateWord],
        worker: &mut RowWorker,
        nodes: &[u32],
    ) -> Result<(Vec<f64>, Vec<f64>)> {
        let mut cells_of = |quantity| self.cells_of(job, states, worker, nodes, quantity, &mut []);
        let Some(quantity) = self.audited_quantity() else {
            return Ok((cells_of(Quantity::Frequencies)?, Vec::new()));
        };
        let counts = cells_of(quantity)?;
        // The sampler's frequencies are smoothed, and so are not those of its counts.
        let shares = match (self.plan.method, quantity) {
            (Method::Sample, _) => cells_of(Quantity::Frequencies)?,
            (_, Quantity::Orbits) => counts
                .chunks(quantity.columns())
                .flat_map(|row| frequencies(sum_orbits(row)))
                .collect(),
            _ => counts.as_chunks().0.iter().flat_map(|&row| frequencies(row)).collect(),
        };
        Ok((shares, counts))
    }

    /// A uniform sample of the table's nodes that are in any graphlet.
    fn choose_audited(&self, job: &Job, most_nodes: usize) -> Audited {
        // For a table of all nodes, any order of them will do, and that of the ranks reads fastest.
        let rank = |row| if self.options.nodes.is_some() { self.rank_of(row) } else { row as u32 };
        let mut nodes_in_order = [0usize; ORDERS.len()];
        let candidates = (0..self.rows()).map(rank).filter(|&node| {
            let reach = self.graph.reach(node);
            for (count, order) in nodes_in_order.iter_mut().zip(ORDERS) {
                *count += usize::from(reach >= order);
            }
            reach >= ORDERS[0]
        });
        // After a cancellation, the caller's next check fails.
        let candidates =
            candidates.take_while(|node| node % NODES_PER_CHECK != 0 || job.check().is_ok());
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.options.seed);
        let ranks = candidates.sample(&mut random, most_nodes);
        let [candidates, ..] = nodes_in_order;
        let weights = nodes_in_order.map(|count| candidates as f64 / count.max(1) as f64);
        Audited { ranks, candidates, weights }
    }
}
