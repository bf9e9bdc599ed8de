//! Runs the directed passes once, within the memory budget, and then gives the counts of any node, or
//! the totals.

use super::formulas::{self, LowOrders};
use super::neighbourhood::{self, Neighbourhood};
use super::shapes::{Placements, SHAPES, Shape};
use super::solve::SOLVER;
use super::squares::{self, Owners, Squares, WEDGE_PAIRS};
use super::triangles::{EdgeTips, Tips};
use super::typed::TypedGraph;
use crate::error::{Error, Result};
use crate::exact::census::MAX_EDGES;
use crate::exact::cost::{Cost, CountingPass};
use crate::exact::dense_core;
use crate::exact::oriented::Oriented;
use crate::graph::Graph;
use crate::graph::kind::KINDS;
use crate::graphlets::directed::{CATALOGUE, MAX_ORDER, orbit_columns};
use crate::job::Job;
use crate::simd::vectorised;

const TASK: &str = "directed counting";
/// `Oriented`'s five numbers and its core, the edge's kind, and its tips.
const BYTES_PER_EDGE: usize =
    5 * size_of::<u32>() + dense_core::BYTES_PER_EDGE + 1 + size_of::<Tips>();
/// `Oriented`'s two numbers, and the degrees.
const BYTES_PER_NODE: usize = (2 + KINDS) * size_of::<u32>();
/// What only the rows of order 4 need.
const ROW_BYTES_PER_NODE: usize = size_of::<[u64; WEDGE_PAIRS]>() + size_of::<LowOrders>();
/// The derived tables, and a worker's rows.
const FIXED_BYTES: u64 = 1 << 20;
/// For totals, other roots of the same graphlets stand in for these.
const SHAPES_LEFT_OUT_OF_TOTALS: [Shape; 5] =
    [Shape::Path4End, Shape::ClawLeaf, Shape::PawTail, Shape::PawSide, Shape::DiamondTip];

pub struct DirectedCensus<'a> {
    graph: TypedGraph<'a>,
    order: usize,
    tips: EdgeTips,
    /// These two are empty at order 3, and the second for totals too.
    squares: Squares,
    low_orders: Vec<LowOrders>,
    /// The memory that it takes, with its graph.
    pub bytes: u64,
    /// That of a `RowWorker`.
    pub worker_bytes: u64,
}

/// What one thread needs to work rows out.
pub struct RowWorker {
    placements: Placements,
    /// Only at order 4.
    neighbourhood: Option<Neighbourhood>,
    counts: Vec<u128>,
}

impl<'a> DirectedCensus<'a> {
    /// For the counts of single nodes.
    pub fn for_rows(job: &Job, graph: &'a Graph, order: usize) -> Result<Self> {
        let mut census = DirectedCensus::take(job, graph, order, Owners::EachNode)?;
        if order == MAX_ORDER {
            census.low_orders =
                graph.map_nodes(job, |node| LowOrders::of(&census.graph, &census.tips, node))?;
            let most_links =
                census.low_orders.iter().map(|low| low.triangle_placements() / 2).max();
            census.worker_bytes =
                neighbourhood_bytes(graph, graph.max_degree(), most_links.unwrap_or(0));
            job.budget(TASK, census.bytes, census.worker_bytes)?;
        }
        Ok(census)
    }

    fn take(job: &Job, graph: &'a Graph, order: usize, owners: Owners) -> Result<Self> {
        let kinds = &graph.needed_directions()?.kinds;
        if graph.edges() > MAX_EDGES {
            return Err(Error::limit(format!("directed counting takes up to {MAX_EDGES} edges")));
        }
        let has_squares = order == MAX_ORDER;
        let keeps_rows = has_squares && owners == Owners::EachNode;
        let per_node = BYTES_PER_NODE + if keeps_rows { ROW_BYTES_PER_NODE } else { 0 };
        let bytes = graph.bytes()
            + FIXED_BYTES
            + (BYTES_PER_EDGE * graph.edges() + per_node * graph.nodes()) as u64;
        let per_worker = if has_squares {
            squares::WORKER_BYTES_PER_NODE
        } else {
            neighbourhood::BYTES_PER_NODE
        };
        let workers = job.budget(TASK, bytes, (per_worker * graph.nodes()) as u64)?;

        // The undirected passes' costs serve to report progress.
        let cost = if job.is_watched() { Some(Cost::of(graph)?) } else { None };
        let passes = [
            Some(CountingPass::Triangles),
            has_squares.then_some(CountingPass::Squares),
            (owners == Owners::EachWorker).then_some(CountingPass::FourCliques),
        ];
        let cost_of =
            |pass| cost.as_ref().map_or(0, |cost| cost.of_nodes(pass, 0..graph.nodes() as u32));
        job.phase(c"counting", passes.into_iter().flatten().map(cost_of).sum())?;
        let graph = TypedGraph::new(job, Oriented::new(job, graph, workers, cost)?, kinds)?;
        let tips = EdgeTips::count(job, &graph)?;
        let squares =
            if has_squares { Squares::count(job, &graph, owners)? } else { Squares::default() };
        Ok(DirectedCensus {
            graph,
            order,
            tips,
            squares,
            low_orders: Vec::new(),
            bytes,
            worker_bytes: 0,
        })
    }

    pub fn new_worker(&self) -> Result<RowWorker> {
        let nodes = self.graph.oriented.graph.nodes();
        Ok(RowWorker {
            placements: Placements::default(),
            neighbourhood: (self.order == MAX_ORDER)
                .then(|| Neighbourhood::new(nodes))
                .transpose()?,
            counts: vec![0; orbit_columns(self.order)],
        })
    }

    /// The induced orbits of the node of this rank.
    pub fn row<'w>(&self, job: &Job, worker: &'w mut RowWorker, node: u32) -> Result<&'w [u128]> {
        worker.counts.fill(0);
        if self.graph.oriented.graph.degree(node) == 0 {
            return Ok(&worker.counts);
        }
        vectorised(
            #[inline(always)]
            || {
                let has_triangle = self.add_own_shapes(worker, node);
                let RowWorker { placements, neighbourhood: Some(neighbourhood), .. } = worker
                else {
                    return Ok(());
                };
                self.squares.add_to(placements, node as usize);
                formulas::add_beyond_neighbours(
                    placements,
                    &self.graph,
                    &self.tips,
                    &self.low_orders,
                    node,
                );
                if has_triangle {
                    neighbourhood.add_all(job, placements, &self.graph, &self.tips, node)?;
                }
                Ok::<_, Error>(())
            },
        )?;
        self.take_placements(worker);
        SOLVER.solve(&mut worker.counts);
        Ok(&worker.counts)
    }

    /// Each orbit's induced counts, summed over all nodes. None wraps: three edges fix a placement.
    pub fn sums(job: &Job, graph: &Graph, order: usize) -> Result<Vec<u128>> {
        let mut census = DirectedCensus::take(job, graph, order, Owners::EachWorker)?;
        let oriented = &mut census.graph.oriented;
        let members =
            (0..graph.nodes() as u32).map(|node| oriented.upper(node).len()).max().unwrap_or(0);
        let most_links = graph.edges().min(members * members / 2) as u64;
        let affordable =
            job.budget(TASK, census.bytes, neighbourhood_bytes(graph, members, most_links))?;
        oriented.workers = oriented.workers.min(affordable);

        let visit = |worker: &mut RowWorker, node| {
            vectorised(
                #[inline(always)]
                || census.add_to_sums(job, worker, node),
            )
        };
        let workers = census.graph.oriented.sweep(
            job,
            CountingPass::FourCliques,
            || census.new_worker(),
            visit,
        )?;
        let mut total = census.new_worker()?;
        for owner in 0..census.squares.owners() {
            census.squares.add_to(&mut total.placements, owner);
            SOLVER.take(&mut total.placements, Shape::Square, &mut total.counts);
        }
        for worker in workers {
            total.counts.iter_mut().zip(worker.counts).for_each(|(sum, term)| *sum += term);
        }
        SOLVER.complete_sums(&mut total.counts, &SHAPES_LEFT_OUT_OF_TOTALS);
        share_cliques_among_their_nodes(&mut total.counts);
        SOLVER.solve(&mut total.counts);
        Ok(total.counts)
    }

    #[inline(always)]
    fn add_to_sums(&self, job: &Job, worker: &mut RowWorker, node: u32) -> Result<()> {
        if self.graph.oriented.graph.degree(node) == 0 {
            return Ok(());
        }
        let has_triangle = self.add_own_shapes(worker, node);
        if let Some(neighbourhood) = worker.neighbourhood.as_mut().filter(|_| has_triangle) {
            neighbourhood.add_upper_cliques(job, &mut worker.placements, &self.graph, node)?;
        }
        self.take_placements(worker);
        Ok(())
    }

    /// Those that need only the node's own edges, and their tips. Returns whether it has a triangle.
    #[inline(always)]
    fn add_own_shapes(&self, worker: &mut RowWorker, node: u32) -> bool {
        let degrees = &self.graph.degrees[node as usize];
        let stored = self.low_orders.get(node as usize).copied();
        let low_orders = stored.unwrap_or_else(|| LowOrders::of(&self.graph, &self.tips, node));
        let has_triangle = low_orders.triangle_placements() > 0;
        low_orders.add_to(&mut worker.placements, degrees);
        if self.order == MAX_ORDER {
            low_orders.add_with_an_edge(&mut worker.placements, degrees);
            formulas::add_claw_centres(&mut worker.counts, degrees);
            if has_triangle {
                formulas::add_diamond_spines(&mut worker.placements, &self.graph, &self.tips, node);
            }
        }
        has_triangle
    }

    /// Adds the worker's placements to its raw counts.
    fn take_placements(&self, worker: &mut RowWorker) {
        let has_triangle = worker.placements[Shape::Triangle].iter().any(|&count| count > 0);
        // Most typings are of the shapes that need a triangle, which most nodes of a sparse graph lack.
        let last = match self.order {
            MAX_ORDER if has_triangle => Shape::Clique4,
            MAX_ORDER => Shape::PawTail,
            _ => Shape::Triangle,
        };
        for &shape in &SHAPES[..=last as usize] {
            SOLVER.take(&mut worker.placements, shape, &mut worker.counts);
        }
    }
}

/// For any graph of this size, on one thread, without the graph itself.
pub fn most_bytes(nodes: u64, edges: u64) -> u64 {
    let for_worker = squares::WORKER_BYTES_PER_NODE + neighbourhood::BYTES_PER_MEMBER;
    let per_node = BYTES_PER_NODE + ROW_BYTES_PER_NODE + for_worker;
    FIXED_BYTES
        + per_node as u64 * nodes
        + (BYTES_PER_EDGE + neighbourhood::BYTES_PER_LINK) as u64 * edges
}

fn neighbourhood_bytes(graph: &Graph, members: usize, links: u64) -> u64 {
    let by_node =
        neighbourhood::BYTES_PER_NODE * graph.nodes() + neighbourhood::BYTES_PER_MEMBER * members;
    by_node as u64 + neighbourhood::BYTES_PER_LINK as u64 * links
}

/// Each 4-clique was counted at its lowest node only, in whichever orbit that has.
fn share_cliques_among_their_nodes(raw: &mut [u128]) {
    let is_clique = |edges: usize| edges == Shape::Clique4.edges().len();
    for graphlet in CATALOGUE.graphlets.iter().filter(|one| is_clique(one.digraph.edges())) {
        let orbits = graphlet.orbits.clone();
        let Some(counts) = raw.get_mut(orbits.clone()) else { return };
        let once: u128 = counts.iter().sum();
        for (count, orbit) in counts.iter_mut().zip(orbits) {
            *count = once * CATALOGUE.orbits[orbit].nodes as u128;
        }
    }
}
