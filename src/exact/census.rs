//! Runs the passes once, within the memory budget, and then gives the counts of any node or edge.

use std::num::Wrapping;

use super::cost::Cost;
use super::low_orders::LOW_ORBITS;
use super::modular::{MAX_DEGREE_FOR_64_BITS, Modular, OrbitRow};
use super::oriented::Oriented;
use super::passes::PassResults;
use super::scope::{Depth, Subject};
use super::solve::{Solver, raw_counts};
use super::{footprint, node_formulas};
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::graphlets::{NODE_ORBITS, NODES};
use crate::job::Job;
use crate::simd::vectorised;

/// Arcs are numbered in 32 bits, and the bounds on the passes' sums rest on 2m < 2³².
pub const MAX_EDGES: usize = (1 << 31) - 1;
/// Enough for two vector registers of AVX2, or one of AVX-512.
const ROWS_AT_ONCE: usize = 8;

/// The results of the passes, from which a row of counts follows at the cost of a degree.
pub struct Census<'a> {
    results: PassResults<'a>,
    solver: &'static Solver,
}

/// The bytes that a census takes at its peak.
#[derive(Clone, Copy)]
pub struct CensusMemory {
    /// With the graph.
    pub shared: u64,
    pub per_worker: u64,
}

impl<'a> Census<'a> {
    pub fn memory(graph: &Graph, subject: Subject, depth: Depth) -> CensusMemory {
        let shared = footprint::shared(subject, depth).bytes_for(graph);
        let per_worker = footprint::per_worker(graph, subject, depth);
        CensusMemory { shared: graph.bytes() + shared, per_worker }
    }

    /// Runs the passes.
    pub fn take(job: &Job, graph: &'a Graph, subject: Subject, depth: Depth) -> Result<Self> {
        const ADVICE: &str = "an estimate needs far less";
        if graph.edges() > MAX_EDGES {
            return Err(Error::limit(format!(
                "exact counting takes up to {MAX_EDGES} edges; {ADVICE}"
            )));
        }
        let CensusMemory { shared, per_worker } = Census::memory(graph, subject, depth);
        let workers = job
            .budget("exact counting", shared, per_worker)
            .map_err(|refusal| refusal.with_advice(ADVICE))?;
        let solver = Solver::of(subject)?;
        // The cost serves only to report progress here.
        let cost = if job.is_watched() { Some(Cost::of(graph)?) } else { None };
        job.phase(c"counting", cost.as_ref().map_or(0, |cost| cost.of_passes(subject, depth)))?;
        let oriented = Oriented::new(job, graph, workers, cost)?;
        Ok(Census { results: PassResults::run(job, oriented, subject, depth)?, solver })
    }

    /// The highest order that is complete.
    pub fn order(&self) -> usize {
        self.results.depth.order()
    }

    /// Starts loading what `row` will read of a node.
    #[inline(always)]
    pub fn prefetch(&self, node: u32) {
        node_formulas::prefetch_node(&self.results, node);
    }

    /// A node's induced orbit counts up to order 4, in constant time.
    pub fn low_orbits(&self, node: u32) -> [u128; LOW_ORBITS] {
        let solver = self.solver;
        let mut row = self.results.low_orders[node as usize].raw::<Wrapping<u128>>();
        let (known, _) = row[..NODES.of_order(self.order().min(4)).end].as_chunks_mut::<1>();
        solver.to_non_induced(known);
        solver.to_induced(known);
        row.map(Modular::widen)
    }

    /// The counts of an edge, by the ranks of its ends, or of the node `root[0]`. Orders up to
    /// `induced_up_to` are induced, and higher ones are not. Orbits past the depth hold nothing of use.
    pub fn row(&self, root: [u32; 2], induced_up_to: usize) -> OrbitRow<u128> {
        let mut row = [0; NODE_ORBITS];
        self.solve::<1>(&[root], induced_up_to, &mut |counts| row = *counts);
        row
    }

    /// Visits the `row` of each root in turn. Each takes a fraction of the time that it takes alone.
    pub fn each_row(
        &self,
        roots: &[[u32; 2]],
        induced_up_to: usize,
        visit: &mut dyn FnMut(&OrbitRow<u128>),
    ) {
        for (index, some_roots) in roots.chunks(ROWS_AT_ONCE).enumerate() {
            if self.results.subject == Subject::Nodes {
                let next_roots = roots.iter().skip((index + 1) * ROWS_AT_ONCE).take(ROWS_AT_ONCE);
                next_roots.for_each(|&[node, _]| self.prefetch(node));
            }
            self.solve::<ROWS_AT_ONCE>(some_roots, induced_up_to, visit);
        }
    }

    /// For up to `LANES` roots.
    fn solve<const LANES: usize>(
        &self,
        roots: &[[u32; 2]],
        induced_up_to: usize,
        visit: &mut dyn FnMut(&OrbitRow<u128>),
    ) {
        if self.results.oriented.graph.max_degree() <= MAX_DEGREE_FOR_64_BITS {
            self.solve_in::<Wrapping<u64>, LANES>(roots, induced_up_to, visit);
        } else {
            // No instruction takes several of these.
            for root in roots.chunks(1) {
                self.solve_in::<Wrapping<u128>, 1>(root, induced_up_to, visit);
            }
        }
    }

    fn solve_in<C: Modular, const LANES: usize>(
        &self,
        roots: &[[u32; 2]],
        induced_up_to: usize,
        visit: &mut dyn FnMut(&OrbitRow<u128>),
    ) {
        let solver = self.solver;
        let orbits = self.results.subject.orbits();
        let counted = orbits.of_order(self.results.depth.highest_counted_order()).end;
        let induced = orbits.of_order(induced_up_to).end;
        let mut by_orbit = [[C::default(); LANES]; NODE_ORBITS];
        for (lane, &root) in roots.iter().enumerate() {
            let raw = raw_counts::<C>(&self.results, root);
            by_orbit.iter_mut().zip(&raw).for_each(|(lanes, &count)| lanes[lane] = count);
        }
        vectorised(
            #[inline(always)]
            || {
                solver.to_non_induced(&mut by_orbit[..counted]);
                solver.to_induced(&mut by_orbit[..induced]);
            },
        );
        for lane in 0..roots.len() {
            visit(&by_orbit.each_ref().map(|lanes| lanes[lane].widen()));
        }
    }
}
