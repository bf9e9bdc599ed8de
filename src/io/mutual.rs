//! Which of a file's edges are undirected. In a graph that keeps its directions, each is a mutual pair.

use crate::error::Result;
use crate::graph::{Edge, Spool};
use crate::job::Job;
use crate::memory;

/// Runs of edges: the number of the first, and whether they are undirected, if they say. A file of one
/// kind has one run, or none.
#[derive(Default)]
pub struct UndirectedRuns(Vec<(usize, Option<bool>)>);

impl UndirectedRuns {
    /// Says what the edges from this number on are.
    pub fn start(&mut self, edge: usize, is_undirected: Option<bool>) -> Result<()> {
        if self.0.last().and_then(|&(_, latest)| latest) != is_undirected {
            memory::reserve(&mut self.0, 1)?;
            self.0.push((edge, is_undirected));
        }
        Ok(())
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> u64 {
        size_of_val(&self.0[..]) as u64
    }

    /// Appends the reverse of each undirected edge. Those that do not say are so `by_default`. `held` is
    /// the memory that is in use beside the edges.
    pub fn add_reverses(
        &self,
        job: &Job,
        edges: &mut Spool,
        by_default: bool,
        held: u64,
    ) -> Result<()> {
        if !by_default && self.0.iter().all(|&(_, is_undirected)| is_undirected != Some(true)) {
            return Ok(());
        }
        // The reverses are gathered, and then copied.
        job.budget("keeping the directions", held + 3 * edges.bytes(), 0)?;
        let mut runs = self.0.iter().peekable();
        let mut is_undirected = by_default;
        let mut number = 0;
        edges.append_derived(job, |&[source, target]: &Edge| {
            while let Some(&(_, of_run)) = runs.next_if(|&&(first, _)| first <= number) {
                is_undirected = of_run.unwrap_or(by_default);
            }
            number += 1;
            (is_undirected && source != target).then_some([target, source])
        })
    }
}
