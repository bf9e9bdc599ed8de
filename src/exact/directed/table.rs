//! Directed counts as the tables that callers ask for.

use super::census::DirectedCensus;
use crate::error::{Error, Result};
use crate::exact::table::{CountOptions, Counted};
use crate::graph::Graph;
use crate::graphlets::directed::{
    self, CATALOGUE, Conversion, EDGE_GRAPHLETS, ORBITS, TO_GRAPHLETS, TO_NON_INDUCED, TO_SARAJLIC,
};
use crate::job::Job;

/// A row takes microseconds, and a hub's far more.
const ROWS_PER_TASK: usize = 16;

/// A table whose rows are worked out as they are asked for.
pub struct DirectedTable<'a> {
    graph: &'a Graph,
    columns: usize,
    rows: DirectedRows<'a>,
}

enum DirectedRows<'a> {
    /// With what turns a node's induced orbits into its row, in order.
    OfNodes(Box<DirectedCensus<'a>>, Vec<&'static Conversion>),
    Single(Vec<u128>),
}

impl<'a> DirectedTable<'a> {
    /// Runs the passes.
    pub fn new(job: &Job, graph: &'a Graph, options: CountOptions) -> Result<Self> {
        let mut conversions = Vec::from_iter((!options.induced).then(|| &*TO_NON_INDUCED));
        let rows = match options.of {
            Counted::Totals | Counted::Triads => {
                DirectedRows::Single(whole_graph(job, graph, options)?)
            }
            of => {
                conversions.extend((of == Counted::Graphlets).then(|| &*TO_GRAPHLETS));
                DirectedRows::OfNodes(
                    DirectedCensus::for_rows(job, graph, options.order)?.into(),
                    conversions,
                )
            }
        };
        Ok(DirectedTable { graph, columns: options.columns(), rows })
    }

    /// Each node's orbits as Sarajlić et al. number and count them.
    pub fn of_sarajlic(job: &Job, graph: &'a Graph, order: usize) -> Result<Self> {
        let census = DirectedCensus::for_rows(job, graph, order)?;
        let rows = DirectedRows::OfNodes(census.into(), vec![&TO_SARAJLIC]);
        Ok(DirectedTable { graph, columns: directed::sarajlic_columns(order), rows })
    }

    /// The memory that it takes at most, with its graph and one worker.
    pub fn bytes(&self) -> u64 {
        match &self.rows {
            DirectedRows::OfNodes(census, _) => census.bytes + census.worker_bytes,
            DirectedRows::Single(_) => self.graph.bytes(),
        }
    }

    /// Fills `out` with whole rows. `node_of` gives each one's row of the graph. Fails with an overflow
    /// where `convert` gives `None`.
    pub fn fill<T: Send>(
        &self,
        job: &Job,
        node_of: &(dyn Fn(usize) -> usize + Sync),
        out: &mut [T],
        convert: impl Fn(u128) -> Option<T> + Sync,
    ) -> Result<()> {
        let write = |cells: &mut [T], counts: &[u128]| {
            for (cell, &count) in cells.iter_mut().zip(counts) {
                *cell = convert(count).ok_or_else(Error::overflow)?;
            }
            job.advance(1)
        };
        let (census, conversions) = match &self.rows {
            DirectedRows::OfNodes(census, conversions) => (census, conversions),
            DirectedRows::Single(counts) => return write(out, counts),
        };
        let workers = job.budget("directed counting", census.bytes, census.worker_bytes)?;
        let new_worker = || Ok((census.new_worker()?, [vec![0; ORBITS], vec![0; ORBITS]]));
        let tasks = out.chunks_mut(ROWS_PER_TASK * self.columns).enumerate();
        job.fold(workers, tasks, new_worker, |(worker, buffers), (task, cells)| {
            for (row, cells) in (task * ROWS_PER_TASK..).zip(cells.chunks_mut(self.columns)) {
                let mut counts = census.row(job, worker, self.graph.rank(node_of(row)))?;
                for (conversion, converted) in conversions.iter().zip(buffers.iter_mut()) {
                    conversion.apply(counts, converted);
                    counts = converted;
                }
                write(cells, counts)?;
            }
            Ok(())
        })?;
        Ok(())
    }
}

/// The one row of totals, or of triads.
fn whole_graph(job: &Job, graph: &Graph, options: CountOptions) -> Result<Vec<u128>> {
    let mut sums = DirectedCensus::sums(job, graph, options.order)?;
    if !options.induced {
        TO_NON_INDUCED.apply(&sums.clone(), &mut sums);
    }
    // Each copy has been counted at each of its nodes.
    let graphlets = CATALOGUE.graphlets.iter().take_while(|one| one.digraph.order <= options.order);
    let totals: Vec<u128> = graphlets
        .map(|one| sums[one.orbits.clone()].iter().sum::<u128>() / one.digraph.order as u128)
        .collect();
    Ok(match options.of {
        Counted::Triads => directed::triad_census(graph.nodes(), &totals).into(),
        _ => totals[EDGE_GRAPHLETS..].into(),
    })
}
