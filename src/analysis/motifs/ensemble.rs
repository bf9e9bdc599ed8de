//! The random graphs of one graph, each with a chain and a thread of its own.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::chain::{self, SwapChain};
use crate::error::Result;
use crate::graph::{EDGE_BYTES, Graph, NODE_BYTES};
use crate::job::Job;
use crate::memory;

/// While a graph with mutual pairs is built it has up to two given arcs for each edge, lists of them, and
/// its distinct edges.
const EDGE_LISTS_IN_BUILDING: u64 = 5;
/// Offsets and ranks, and as much again for the degrees and the rows.
const NODE_LISTS_IN_BUILDING: u64 = 2;

pub struct Ensemble<'a> {
    pub graph: &'a Graph,
    pub directed: bool,
    /// Each chain and each sample takes the next number of this as its seed.
    seeds: Xoshiro256PlusPlus,
}

impl<'a> Ensemble<'a> {
    pub fn new(graph: &'a Graph, directed: bool, seed: u64) -> Self {
        Ensemble { graph, directed, seeds: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    pub fn next_seed(&mut self) -> u64 {
        self.seeds.random()
    }

    /// The most that a chain takes, with the graph that it has reached.
    pub fn chain_bytes(&self) -> u64 {
        let per_edge = chain::BYTES_PER_EDGE + EDGE_LISTS_IN_BUILDING * EDGE_BYTES;
        let per_node = NODE_LISTS_IN_BUILDING * NODE_BYTES;
        per_edge * self.graph.edges() as u64 + per_node * self.graph.nodes() as u64
    }

    /// What `work` makes of each of so many new chains, in order. It is also given a seed, and may take
    /// `worker_bytes`, with its chain.
    pub fn map<T: Send>(
        &mut self,
        job: &Job,
        chains: usize,
        worker_bytes: u64,
        work: impl Fn(&Job, SwapChain, u64) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let workers = job.budget("making random graphs", self.graph.bytes(), worker_bytes)?;
        let seeds = memory::collect((0..chains).map(|_| [self.next_seed(), self.next_seed()]))?;
        let mut results: Vec<Option<T>> = memory::collect((0..chains).map(|_| None))?;
        let run_one = |_: &mut (), (result, [of_chain, of_work]): (&mut Option<T>, [u64; 2])| {
            let inner = job.inner();
            let chain = SwapChain::new(&inner, self.graph, self.directed, of_chain)?;
            *result = Some(work(&inner, chain, of_work)?);
            job.advance(1)
        };
        job.fold(workers, results.iter_mut().zip(seeds), || Ok(()), run_one)?;
        memory::collect(results.into_iter().map(|result| result.expect("every task has run")))
    }
}
