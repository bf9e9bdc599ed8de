//! Running a program on a graph, in parallel.
//!
//! Method: the workers share out the nodes of each pass. Each adds to tables of its own, which are summed
//! when the pass ends. They are integers, so the threads cannot change them.
//! Cost: a word for each node or arc of each table, and for each further worker those of one pass again.

use super::frame::MOST_NODES_PER_TASK;
use super::lists::Lists;
use super::machine::{self, Machine};
use super::program::{Block, Program};
use super::word::Word;
use crate::error::Result;
use crate::graph::Graph;
use crate::job::{Job, pieces};
use crate::memory;

/// Nodes differ widely in cost, so the workers get them in at least about so many tasks.
const FEWEST_TASKS: usize = 1024;

/// Words that are added up between two checks for cancelling.
const WORDS_PER_CHECK: usize = 1 << 20;

impl Program {
    /// Those of the tables of the passes that `is_included`.
    pub fn table_bytes(
        &self,
        graph: &Graph,
        word_bytes: usize,
        is_included: impl Fn(usize) -> bool,
    ) -> u64 {
        let blocks = self.blocks.iter().filter(|block| is_included(block.pass));
        (word_bytes * blocks.map(|block| block.words(graph)).sum::<usize>()) as u64
    }

    /// The most workers that the budget allows for each pass. Fails unless all passes fit.
    pub fn workers(&self, job: &Job, graph: &Graph, word_bytes: usize) -> Result<Vec<usize>> {
        let for_graph = graph.bytes() + (Lists::BYTES_PER_NODE * graph.nodes()) as u64;
        let of_pass = |(number, pass)| {
            let shared = for_graph + self.table_bytes(graph, word_bytes, |other| other < number);
            let own_tables = self.table_bytes(graph, word_bytes, |other| other == number);
            job.budget(
                "counting by decomposition",
                shared,
                own_tables + machine::bytes(pass, graph, word_bytes),
            )
        };
        self.passes.iter().enumerate().map(of_pass).collect()
    }

    /// Gives each block of tables, by rank or by arc. Progress is a unit for each node in each pass.
    pub fn run<W: Word>(&self, job: &Job, graph: &Graph) -> Result<Vec<Vec<W>>> {
        let workers = self.workers(job, graph, size_of::<W>())?;
        let lists = Lists::new(job, graph, self.least_degree)?;
        let nodes_per_task = graph.nodes().div_ceil(FEWEST_TASKS).clamp(1, MOST_NODES_PER_TASK);
        let mut blocks: Vec<Vec<W>> = vec![Vec::new(); self.blocks.len()];
        for (number, pass) in self.passes.iter().enumerate() {
            let new_block = |block: &Block| {
                memory::zeroed(if block.pass == number { block.words(graph) } else { 0 })
            };
            let new_machine = || {
                let sums = self.blocks.iter().map(new_block).collect::<Result<_>>()?;
                Machine::new(job, &lists, pass, &blocks, sums)
            };
            // The hubs go first, so that no worker is left alone with one at the end.
            let tasks = pieces(graph.nodes(), nodes_per_task).rev();
            let machines = job.fold(workers[number], tasks, new_machine, |machine, nodes| {
                machine.run_pass(pass, nodes.start.max(lists.first_node as usize)..nodes.end)?;
                job.advance(nodes.len())
            })?;
            for sums in Vec::from_iter(machines.into_iter().map(|machine| machine.sums)) {
                blocks
                    .iter_mut()
                    .zip(sums)
                    .try_for_each(|(block, sums)| add_to(job, block, sums))?;
            }
        }
        Ok(blocks)
    }
}

impl Block {
    fn words(self, graph: &Graph) -> usize {
        self.width * if self.is_by_arc { graph.heads().len() } else { graph.nodes() }
    }
}

/// Either may be empty.
fn add_to<W: Word>(job: &Job, totals: &mut Vec<W>, sums: Vec<W>) -> Result<()> {
    if totals.is_empty() {
        *totals = sums;
        return Ok(());
    }
    for (totals, sums) in totals.chunks_mut(WORDS_PER_CHECK).zip(sums.chunks(WORDS_PER_CHECK)) {
        job.check()?;
        totals.iter_mut().zip(sums).for_each(|(total, &sum)| *total += sum);
    }
    Ok(())
}
