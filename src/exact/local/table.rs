//! The rows of any nodes or pairs, in the order in which they are asked for.

use super::arc_triangles;
use super::plan::{PassPrices, Passes};
use super::root::{MOST_OTHERS, Root};
use super::row::{RowCounter, non_induced};
use super::triangles::Surroundings;
use crate::error::{Error, Result};
use crate::exact::census::{Census, MAX_EDGES};
use crate::exact::modular::OrbitRow;
use crate::exact::table::{CountOptions, Counted};
use crate::graph::{Edge, Graph};
use crate::graphlets::{self, FIRST_EDGE_ORBIT, MAX_ORDER, NODES};
use crate::job::Job;

/// Rows differ widely in cost, so tasks are small: at least so many, of at most so many rows.
const LEAST_TASKS: usize = 256;
const MOST_ROWS_PER_TASK: usize = 64;
/// A further thread pays for itself from about so many members on, where their lists are read whole,
/// and where they are not.
const MEMBERS_PER_WORKER: usize = 1 << 8;
const MEMBERS_PER_WORKER_AT_LOW_ORDERS: usize = 1 << 13;

/// What has been prepared for the whole graph. A root is given as the rows of a pair, or the row of a
/// node twice.
pub struct RootCounter<'a> {
    graph: &'a Graph,
    census: Option<Census<'a>>,
    arc_triangles: Option<Vec<u32>>,
    /// What those take, with the graph.
    bytes: u64,
    /// Only if it is for any roots, at an order at which one node can cost more than the whole graph.
    prices: Option<PassPrices>,
}

impl<'a> RootCounter<'a> {
    /// Prepares what pays for these roots, as far as the memory budget allows.
    pub fn for_roots(
        job: &Job,
        graph: &'a Graph,
        options: CountOptions,
        roots: &[Edge],
    ) -> Result<Self> {
        let roots = roots.iter().map(|&rows| Root::of(graph, rows));
        let mut passes = PassPrices::of(graph, options)?.choose(job, graph, roots)?;
        if passes.census && !census_fits(job, graph, options) {
            // Roots that would pay for a census pay for its first pass.
            passes = Passes { census: false, triangles: options.order > MOST_OTHERS };
        }
        passes.triangles &= arc_triangles::workers_for_storing(job, graph).is_ok();
        RootCounter::with(job, graph, options, passes)
    }

    /// Prepares for any roots up to this order. The roots then find their own triangles, unless it
    /// `may_store_triangles`.
    pub fn for_any_roots(
        job: &Job,
        graph: &'a Graph,
        options: CountOptions,
        may_store_triangles: bool,
    ) -> Result<Self> {
        let triangles =
            may_store_triangles && options.order > MOST_OTHERS && graph.edges() <= MAX_EDGES;
        let mut counter =
            RootCounter::with(job, graph, options, Passes { census: false, triangles })?;
        if options.order == MAX_ORDER {
            let prices = PassPrices::of(graph, options)?;
            counter.prices = Some(if triangles { prices.with_triangles() } else { prices });
        }
        Ok(counter)
    }

    /// Of a counter for any roots: one for these roots alone, if they are nodes that would cost more than
    /// counting the whole graph. At order 5, a hub's cost grows with the square of its degree.
    pub fn for_costly_nodes(
        &self,
        job: &Job,
        options: CountOptions,
        roots: &[Edge],
    ) -> Result<Option<Self>> {
        let Some(prices) = self.prices.filter(|_| options.of != Counted::EdgeOrbits) else {
            return Ok(None);
        };
        let nodes = roots.iter().map(|&rows| Root::of(self.graph, rows));
        let _own_tables = job.holding(self.bytes - self.graph.bytes());
        if !(prices.census_pays(job, self.graph, nodes)? && census_fits(job, self.graph, options)) {
            return Ok(None);
        }
        RootCounter::with(job, self.graph, options, Passes { census: true, triangles: false })
            .map(Some)
    }

    pub(super) fn with(
        job: &Job,
        graph: &'a Graph,
        options: CountOptions,
        passes: Passes,
    ) -> Result<Self> {
        let mut counter = RootCounter {
            graph,
            census: None,
            arc_triangles: None,
            bytes: graph.bytes(),
            prices: None,
        };
        if passes.triangles {
            let stored = arc_triangles::store(job, graph)?;
            counter.bytes += size_of_val(&stored[..]) as u64;
            counter.arc_triangles = Some(stored);
        }
        if passes.census {
            let _triangles = job.holding(counter.bytes - graph.bytes());
            counter.census = Some(Census::take(job, graph, options.subject(), options.depth())?);
            counter.bytes +=
                Census::memory(graph, options.subject(), options.depth()).shared - graph.bytes();
        }
        Ok(counter)
    }

    /// The memory that it takes, with its graph.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Fills `out` with a row for each root. Fails with an overflow where `convert` gives `None`.
    /// Progress is a unit for each row.
    pub fn fill<T: Send>(
        &self,
        job: &Job,
        options: CountOptions,
        roots: &[Edge],
        out: &mut [T],
        convert: impl Fn(u128) -> Option<T> + Sync,
    ) -> Result<()> {
        let columns = options.columns();
        let rows_per_task = (roots.len() / LEAST_TASKS).clamp(1, MOST_ROWS_PER_TASK);
        let tasks = roots.chunks(rows_per_task).zip(out.chunks_mut(rows_per_task * columns));
        let workers = self.workers(job, options.order, roots)?;
        let fill_task = |counter: &mut RowCounter, (roots, cells): (&[Edge], &mut [T])| {
            for (&rows, cells) in roots.iter().zip(cells.chunks_mut(columns)) {
                let orbits = self.orbits(job, counter, options, Root::of(self.graph, rows))?;
                let graphlets;
                let counts = match options.of {
                    Counted::EdgeOrbits => &orbits[FIRST_EDGE_ORBIT..],
                    Counted::Orbits => &orbits[..],
                    Counted::Graphlets | Counted::Totals | Counted::Triads => {
                        graphlets =
                            graphlets::sum_orbits(&orbits[..NODES.of_order(options.order).end]);
                        &graphlets[..]
                    }
                };
                for (cell, &count) in cells.iter_mut().zip(counts) {
                    *cell = convert(count).ok_or_else(Error::overflow)?;
                }
            }
            job.advance(roots.len())
        };
        job.fold(workers, tasks, || Ok(RowCounter::default()), fill_task).map(drop)
    }

    fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { graph: self.graph, arc_triangles: self.arc_triangles.as_deref() }
    }

    /// As many as the work is worth and the memory budget allows.
    fn workers(&self, job: &Job, order: usize, roots: &[Edge]) -> Result<usize> {
        let mut worth = 1.0;
        let mut per_worker = 0;
        for root in roots.iter().map(|&rows| Root::of(self.graph, rows)) {
            let is_local = self.census.is_none() || root.in_census(self.graph).is_none();
            let members_per_worker = match is_local && root.others(order) >= MOST_OTHERS {
                true => MEMBERS_PER_WORKER,
                false => MEMBERS_PER_WORKER_AT_LOW_ORDERS,
            };
            worth += (1 + root.degrees(self.graph)) as f64 / members_per_worker as f64;
            if is_local {
                per_worker = per_worker.max(RowCounter::memory(self.surroundings(), root, order));
            }
        }
        Ok(job.budget("exact counting", self.bytes, per_worker)?.min(worth as usize))
    }

    /// It is not inlined, for the stack's sake.
    #[inline(never)]
    fn orbits(
        &self,
        job: &Job,
        counter: &mut RowCounter,
        options: CountOptions,
        root: Root,
    ) -> Result<OrbitRow<u128>> {
        if let Some(census) = &self.census
            && let Some(ranks) = root.in_census(self.graph)
        {
            return Ok(census.row(ranks, options.induced_up_to()));
        }
        let induced = counter.count(job, self.surroundings(), root, options.order)?;
        Ok(if options.induced { induced } else { non_induced(root, &induced, options.order) })
    }
}

fn census_fits(job: &Job, graph: &Graph, options: CountOptions) -> bool {
    let memory = Census::memory(graph, options.subject(), options.depth());
    job.budget("exact counting", memory.shared, memory.per_worker).is_ok()
}
