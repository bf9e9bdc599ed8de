//! The *survey*, which is the first stage of the method `model`: it gives each node a *state*, which
//! the rows of the nodes around it read. The model's recipe says what a state holds.
//!
//! Every node that has an edge has a state, and they are numbered in the order of rank. A state
//! depends on the graph, the seed and the plan alone, so any range of them can be made anywhere.

use std::ops::Range;

use super::stamp::Stamper;
use crate::error::Result;
use crate::exact::Census;
use crate::graph::{Graph, parts};
use crate::job::Job;
use crate::sample::Sampler;

/// Work is counted in arcs, and a node's draws cost about as much as this many.
const NODE_WORK: usize = 48;
/// A task is at most 256 nodes.
const WORK_PER_TASK: usize = 256 * NODE_WORK;

/// Outside their recipe, states are opaque words. A state is a whole number of them.
pub type StateWord = u64;

#[derive(Clone, Copy)]
pub struct Survey<'s, 'a> {
    pub graph: &'a Graph,
    pub sampler: &'s Sampler<'a>,
    /// The exact counts, to `Depth::Three` or `Depth::MostOfFive`. Higher orders are sampled.
    pub census: Option<&'s Census<'a>>,
    /// The plan's draws.
    pub samples: usize,
    pub seed: u64,
    /// By rank, whether the node's state is needed. Empty where all are.
    pub wanted: &'s [bool],
    pub stamper: Stamper,
}

/// One worker's means of making a recipe's states.
pub trait Surveyor: Default + Send {
    type State: Send;

    /// Gives `keep` the state of each of the ranks `nodes`.
    fn survey(
        &mut self,
        job: &Job,
        survey: &Survey,
        nodes: &[u32],
        keep: impl FnMut(u32, Self::State),
    ) -> Result<()>;
}

impl<'a> Survey<'_, 'a> {
    /// The isolated nodes, which have no state, are the lowest ranks.
    fn ranks(&self, states: Range<usize>) -> Range<u32> {
        let isolated = self.graph.isolated();
        (isolated + states.start) as u32..(isolated + states.end) as u32
    }

    /// The units of progress that these states take.
    pub fn work(&self, states: Range<usize>) -> usize {
        self.graph.work(self.ranks(states), NODE_WORK)
    }

    /// All states, in consecutive ranges of about `work` units. Those after a hub may be empty.
    pub fn split(self, work: usize) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let isolated = self.graph.isolated();
        let runs = self.graph.split(isolated as u32..self.graph.nodes() as u32, NODE_WORK, work);
        runs.map(move |run| run.start as usize - isolated..run.end as usize - isolated)
    }

    /// Fills `states`, which start at number `first`. Those that are not wanted are left as they are.
    pub fn take<S: Surveyor>(
        &self,
        job: &Job,
        workers: usize,
        first: usize,
        states: &mut [S::State],
    ) -> Result<()> {
        let ranks = self.ranks(first..first + states.len());
        let runs = self.graph.split(ranks, NODE_WORK, WORK_PER_TASK).filter(|run| !run.is_empty());
        let tasks = parts(states, runs.map(|run| (run.clone(), run.len())));
        let is_wanted = |&node: &u32| self.wanted.is_empty() || self.wanted[node as usize];
        let take_run = |surveyor: &mut S, (run, states): (Range<u32>, &mut [S::State])| {
            let nodes: Vec<u32> = run.clone().filter(is_wanted).collect();
            let keep = |node: u32, state| states[(node - run.start) as usize] = state;
            surveyor.survey(job, self, &nodes, keep)?;
            job.advance(self.graph.work(run, NODE_WORK))
        };
        job.fold(workers, tasks, || Ok(S::default()), take_run).map(drop)
    }
}
