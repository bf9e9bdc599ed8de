//! Exact counts as the tables that callers ask for.

use std::ops::Range;

use super::census::Census;
use super::modular::OrbitRow;
use super::scope::{Depth, Subject};
use super::triples;
use crate::error::{Error, Result};
use crate::graph::{Edge, Graph};
use crate::graphlets::{
    self, EDGES, FIRST_EDGE_ORBIT, GRAPHLETS, NODES, directed, node_orbit, order_six,
};
use crate::job::{Job, Summable, pieces};

/// Enough rows to outweigh the cost of handing a task out.
const ROWS_PER_TASK: usize = 512;

const WEDGE_COLUMN: usize = NODES.column(node_orbit::PATH3_MIDDLE);
const TRIANGLE_COLUMN: usize = NODES.column(node_orbit::TRIANGLE);

/// What a table of exact counts holds. The three widths are for orders 3, 4 and 5. Order 6 has 141
/// graphlets and 480 orbits. With [directions](crate::Options::directed) there are 13 or 212 graphlets, and 33 or 730 orbits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Counted {
    /// A row for each node, of 2, 8 or 29 graphlets from `G1` on.
    Graphlets,
    /// A row for each node, of 4, 15 or 73 orbits, numbered as in ORCA.
    Orbits,
    /// A row for each edge, of 2, 12 or 68 edge orbits, numbered as in ORCA.
    EdgeOrbits,
    /// One row: each graphlet's copies in the whole graph.
    Totals,
    /// One row: the triad census, from `003` to `300`. It needs [`Options::directed`](crate::Options::directed).
    Triads,
}

#[derive(Clone, Copy)]
pub struct CountOptions {
    pub of: Counted,
    /// The most nodes in a graphlet that is counted: 3, 4 or 5. The tables of order 6 are made elsewhere.
    pub order: usize,
    /// Whether a copy counts only if its nodes have no other edges among them.
    pub induced: bool,
    /// Then the table is a `DirectedTable`.
    pub directed: bool,
}

impl CountOptions {
    /// Induced and undirected.
    pub fn plain(of: Counted, order: usize) -> CountOptions {
        CountOptions { of, order, induced: true, directed: false }
    }

    pub fn columns(&self) -> usize {
        match self.of {
            Counted::Triads => directed::TRIADS,
            Counted::Orbits if self.directed => directed::orbit_columns(self.order),
            _ if self.directed => directed::graphlet_columns(self.order),
            Counted::Orbits if self.order == order_six::ORDER => order_six::ORBITS,
            _ if self.order == order_six::ORDER => order_six::GRAPHLETS,
            Counted::Graphlets | Counted::Totals => graphlets::columns(self.order).end,
            Counted::Orbits => NODES.of_order(self.order).end,
            Counted::EdgeOrbits => EDGES.of_order(self.order).end - FIRST_EDGE_ORBIT,
        }
    }

    pub fn rows(&self, graph: &Graph) -> usize {
        self.rows_for(graph.nodes(), graph.edges())
    }

    pub(super) fn rows_for(&self, nodes: usize, edges: usize) -> usize {
        match self.of {
            Counted::Graphlets | Counted::Orbits => nodes,
            Counted::EdgeOrbits => edges,
            Counted::Totals | Counted::Triads => 1,
        }
    }

    pub(super) fn subject(&self) -> Subject {
        if self.of == Counted::EdgeOrbits { Subject::Edges } else { Subject::Nodes }
    }

    /// As `Census::row` takes it.
    pub(super) fn induced_up_to(&self) -> usize {
        /// The order of a single edge, which is always induced.
        const NONE_INDUCED: usize = 2;
        if self.induced { self.order } else { NONE_INDUCED }
    }

    pub(super) fn depth(&self) -> Depth {
        match self.order {
            3 => Depth::Three,
            4 => Depth::Four,
            5 => Depth::Five,
            order => unreachable!("callers refuse order {order}"),
        }
    }
}

/// A table whose rows are worked out as they are asked for. Rows of nodes are in the order in which
/// the nodes were given, not in that of their ranks.
pub struct CountTable<'a> {
    graph: &'a Graph,
    options: CountOptions,
    /// `None` for the totals of order 3, which `triples` counts with less memory.
    census: Option<Census<'a>>,
    /// Only for `Counted::EdgeOrbits`.
    edges: Vec<Edge>,
    /// Only for `Counted::Totals`.
    totals: [u128; GRAPHLETS],
}

impl<'a> CountTable<'a> {
    /// Runs the passes.
    pub fn new(job: &Job, graph: &'a Graph, options: CountOptions) -> Result<Self> {
        let mut table =
            CountTable { graph, options, census: None, edges: Vec::new(), totals: [0; GRAPHLETS] };
        if options.of == Counted::Totals && options.depth() == Depth::Three {
            let triples = triples::count(job, graph)?;
            table.totals[WEDGE_COLUMN] =
                if options.induced { triples.induced_wedges() } else { triples.wedges };
            table.totals[TRIANGLE_COLUMN] = triples.triangles;
            return Ok(table);
        }
        let listed_edges = if options.of == Counted::EdgeOrbits { graph.edges() } else { 0 };
        let _list = job.holding((size_of::<Edge>() * listed_edges) as u64);
        table.census = Some(Census::take(job, graph, options.subject(), options.depth())?);
        match options.of {
            Counted::EdgeOrbits => table.edges = graph.edge_list(job)?,
            Counted::Totals => table.totals = table.sum_nodes(job)?,
            _ => {}
        }
        Ok(table)
    }

    /// The memory that it takes at most, with its graph.
    pub fn bytes(&self) -> u64 {
        let CountTable { graph, options, .. } = *self;
        let counts = match self.census {
            Some(_) => Census::memory(graph, options.subject(), options.depth()).shared,
            None => graph.bytes(),
        };
        counts + size_of_val(self.edges()) as u64
    }

    /// The ends of each row of edge orbits.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Fills `out` with whole rows, from row `first` on. Fails with an overflow where `convert` gives
    /// `None`.
    pub fn fill<T: Send>(
        &self,
        job: &Job,
        first: usize,
        out: &mut [T],
        convert: impl Fn(u128) -> Option<T> + Sync,
    ) -> Result<()> {
        let columns = self.options.columns();
        job.each(out.chunks_mut(ROWS_PER_TASK * columns).enumerate(), |(task, cells)| {
            let first_of_task = first + task * ROWS_PER_TASK;
            let rows = first_of_task..first_of_task + cells.len() / columns;
            let mut cells_by_row = cells.chunks_exact_mut(columns);
            let mut has_overflowed = false;
            self.each_row(rows.clone(), |counts| {
                let row_cells = cells_by_row.next().expect("there are cells for every row");
                for (cell, &count) in row_cells.iter_mut().zip(counts) {
                    match convert(count) {
                        Some(value) => *cell = value,
                        None => has_overflowed = true,
                    }
                }
            });
            if has_overflowed {
                return Err(Error::overflow());
            }
            job.advance(rows.len())
        })
    }

    /// Visits the counts of each of up to `ROWS_PER_TASK` rows. More counts than columns may be given.
    fn each_row(&self, rows: Range<usize>, mut visit: impl FnMut(&[u128])) {
        match self.options.of {
            Counted::Graphlets => self.each_nodes_graphlets(rows, |counts| visit(&counts)),
            Counted::Orbits => self.each_orbit_row(rows, |orbits| visit(orbits)),
            Counted::EdgeOrbits => {
                self.each_orbit_row(rows, |orbits| visit(&orbits[FIRST_EDGE_ORBIT..]));
            }
            Counted::Totals | Counted::Triads => visit(&self.totals),
        }
    }

    fn each_orbit_row(&self, rows: Range<usize>, mut visit: impl FnMut(&OrbitRow<u128>)) {
        let root_of = |row: usize| match self.options.subject() {
            Subject::Nodes => [self.graph.rank(row); 2],
            Subject::Edges => self.edges[row].map(|end| self.graph.rank(end as usize)),
        };
        let roots: Vec<[u32; 2]> = rows.map(root_of).collect();
        let census = self.census.as_ref().expect("rows come from a census");
        census.each_row(&roots, self.options.induced_up_to(), &mut visit);
    }

    fn each_nodes_graphlets(&self, rows: Range<usize>, mut visit: impl FnMut([u128; GRAPHLETS])) {
        let counted = NODES.of_order(self.options.order).end;
        self.each_orbit_row(rows, |orbits| visit(graphlets::sum_orbits(&orbits[..counted])));
    }

    /// The totals, from the nodes' counts. No sum wraps. With m < 2³¹ there are under 2¹²⁰ trees of
    /// four edges. Each spans at most C(6, 3) = 20 copies of one graphlet, which takes some of the
    /// six other pairs as edges, and a copy is counted five times.
    fn sum_nodes(&self, job: &Job) -> Result<[u128; GRAPHLETS]> {
        let add_rows = |sums: &mut [u128; GRAPHLETS], rows: Range<usize>| {
            self.each_nodes_graphlets(rows, |counts| sums.add(counts));
            Ok(())
        };
        let tasks = pieces(self.graph.nodes(), ROWS_PER_TASK);
        let mut totals = [0; GRAPHLETS];
        // A worker needs next to no memory, so only the threads limit their number.
        let most_workers = usize::MAX;
        for of_worker in job.fold(most_workers, tasks, || Ok([0; GRAPHLETS]), add_rows)? {
            totals.add(of_worker);
        }
        // Each copy has been counted at each of its nodes.
        for (column, total) in totals.iter_mut().enumerate() {
            *total /= graphlets::in_column(column).order() as u128;
        }
        Ok(totals)
    }
}
