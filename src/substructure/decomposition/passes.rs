//! Running a program on a graph, in parallel.
//!
//! Method: the workers share out the nodes of each pass. Each adds to tables of its own, which are summed
//! when the pass ends. They are integers, so the threads cannot change them.
//! Cost: a word for each node or arc of each table, and for each further worker those of one pass again.

use super::frame::MOST_NODES_PER_TASK;
use super::lists::Lists;
use super::machine::Machine;
use super::program::Program;
use super::word::Word;
use crate::error::Result;
use crate::graph::Graph;
use crate::job::{Job, pieces};

/// Nodes differ widely in cost, so the workers get them in at least about so many tasks.
const FEWEST_TASKS: usize = 1024;

impl Program {
    /// Those of the tables of the passes that `is_included`.
    pub fn table_bytes<W>(&self, graph: &Graph, is_included: impl Fn(usize) -> bool) -> u64 {
        let tables = self.tables.iter().filter(|table| is_included(table.pass));
        let words =
            tables.map(|table| if table.is_by_arc { graph.heads().len() } else { graph.nodes() });
        (size_of::<W>() * words.sum::<usize>()) as u64
    }

    /// The most workers that the budget allows for each pass. Fails unless all passes fit.
    pub fn workers<W: Word>(&self, job: &Job, graph: &Graph) -> Result<Vec<usize>> {
        let for_graph = graph.bytes() + (Lists::BYTES_PER_NODE * graph.nodes()) as u64;
        let of_pass = |(number, pass)| {
            let shared = for_graph + self.table_bytes::<W>(graph, |other| other < number);
            let own_tables = self.table_bytes::<W>(graph, |other| other == number);
            job.budget(
                "counting by decomposition",
                shared,
                own_tables + Machine::<W>::bytes(pass, graph),
            )
        };
        self.passes.iter().enumerate().map(of_pass).collect()
    }

    /// Gives each table, by rank or by arc. Progress is a unit for each node in each pass.
    pub fn run<W: Word>(&self, job: &Job, graph: &Graph) -> Result<Vec<Vec<W>>> {
        let workers = self.workers::<W>(job, graph)?;
        let lists = Lists::new(job, graph, self.least_degree)?;
        let nodes_per_task = graph.nodes().div_ceil(FEWEST_TASKS).clamp(1, MOST_NODES_PER_TASK);
        let mut tables: Vec<Vec<W>> = vec![Vec::new(); self.tables.len()];
        for (number, pass) in self.passes.iter().enumerate() {
            let new_machine = || Machine::new(job, &lists, self, number, &tables);
            // The hubs go first, so that no worker is left alone with one at the end.
            let tasks = pieces(graph.nodes(), nodes_per_task).rev();
            let machines = job.fold(workers[number], tasks, new_machine, |machine, nodes| {
                machine.run_pass(pass, nodes.start.max(lists.first_node as usize)..nodes.end)?;
                job.advance(nodes.len())
            })?;
            let sums_by_worker = Vec::from_iter(machines.into_iter().map(|machine| machine.sums));
            for (table, sums) in
                sums_by_worker.into_iter().flat_map(|sums| sums.into_iter().enumerate())
            {
                job.check()?;
                if tables[table].is_empty() {
                    tables[table] = sums;
                } else {
                    tables[table].iter_mut().zip(sums).for_each(|(total, sum)| *total += sum);
                }
            }
        }
        Ok(tables)
    }
}
