//! Patterns of up to five vertices, as columns of the exact counter.

use super::count::Count;
use super::matching::Matching;
use super::rooted::Rooted;
use super::rows::Rows;
use crate::error::Result;
use crate::exact::{Census, Cost, Depth, MAX_EDGES, Subject};
use crate::graph::{Graph, Level};
use crate::graphlets::pair_bit;
use crate::job::Job;

/// Enough rows to outweigh the cost of handing a task out.
const ROWS_PER_TASK: usize = 512;

pub struct SmallPatterns {
    subject: Subject,
    depth: Depth,
    /// As `Census::each_row` takes it.
    induced_up_to: usize,
    /// Each column of the table, and its orbit in the counter's row.
    columns: Vec<(usize, usize)>,
}

impl SmallPatterns {
    /// `orbits` has each column with its pattern.
    pub fn new(orbits: &[(usize, Rooted)], level: Level, matching: Matching) -> SmallPatterns {
        let subject = if level == Level::Edges { Subject::Edges } else { Subject::Nodes };
        let orbit_of = |pattern: &Rooted| {
            let bits =
                pattern.shape.edges().map(|[one, other]| pair_bit(one as usize, other as usize));
            subject.orbits().at_root(bits.sum()).expect("a pattern is connected")
        };
        let depth = match orbits.iter().map(|(_, pattern)| pattern.shape.vertices()).max() {
            Some(5) => Depth::Five,
            Some(4) => Depth::Four,
            _ => Depth::Three,
        };
        // A single edge is always induced.
        let induced_up_to = if matching == Matching::Induced { depth.order() } else { 2 };
        let columns = orbits.iter().map(|(column, pattern)| (*column, orbit_of(pattern))).collect();
        SmallPatterns { subject, depth, induced_up_to, columns }
    }

    /// The predicted time on one core, or infinity if the graph is too large for the counter or the budget.
    pub fn seconds(&self, job: &Job, graph: &Graph) -> Result<f64> {
        let memory = Census::memory(graph, self.subject, self.depth);
        if graph.edges() > MAX_EDGES
            || job.budget("counting", memory.shared, memory.per_worker).is_err()
        {
            return Ok(f64::INFINITY);
        }
        Ok(Cost::of(graph)?.seconds(self.depth))
    }

    pub fn count<T: Count>(&self, job: &Job, rows: &mut Rows<T>) -> Result<()> {
        let census = Census::take(job, rows.graph, self.subject, self.depth)?;
        let root_of = rows.roots();
        let width = rows.width;
        job.each(rows.cells.chunks_mut(ROWS_PER_TASK * width).enumerate(), |(task, cells)| {
            let roots =
                Vec::from_iter((task * ROWS_PER_TASK..).take(cells.len() / width).map(&root_of));
            let mut cells_by_row = cells.chunks_mut(width);
            census.each_row(&roots, self.induced_up_to, &mut |orbits| {
                let row = cells_by_row.next().expect("there are cells for every root");
                self.columns.iter().for_each(|&(column, orbit)| row[column].add(orbits[orbit]));
            });
            Ok(())
        })
    }
}
