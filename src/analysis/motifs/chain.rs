//! A Markov chain over the simple graphs that have the degrees of a given one.
//!
//! Method: a *try* picks two edges and swaps two of their ends, unless that makes a self-loop or joins
//! two nodes that are already neighbours. A refused try counts as a step too, so that in the long run
//! every graph that can be reached is equally likely. With directions, single arcs are swapped only with
//! single arcs, and mutual pairs with mutual pairs (Milo et al. 2002). No swap can reverse a cycle of
//! three arcs, so a try that picks two arcs of one reverses it (Rao, Jana and Bandyopadhyay 1996).
//! Cost: a few look-ups in a hash table for each try, and `BYTES_PER_EDGE`.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::pair_set::PairSet;
use crate::error::Result;
use crate::graph::{Edge, Graph, Names, kind};
use crate::job::{Job, pieces};
use crate::memory;
use crate::simd::prefetch;

/// The list of edges, and the set of them.
pub const BYTES_PER_EDGE: u64 = size_of::<Edge>() as u64 + PairSet::BYTES_PER_PAIR;
/// The work between two checks for cancelling: nodes and arcs to copy, and swaps to try.
const COPIED_PER_STEP: usize = 1 << 15;
const TRIES_PER_STEP: usize = 1 << 14;
const TRIES_AT_ONCE: usize = 32;

/// The places of two edges in the list.
#[derive(Clone, Copy, Default)]
struct Try {
    first: usize,
    second: usize,
    /// Whether the ends of the second are exchanged first.
    turns_second: bool,
}

/// Its nodes are the ranks of the graph that it started from.
pub struct SwapChain {
    nodes: usize,
    directed: bool,
    /// First the single arcs, in ascending order of their sources, which no swap changes. Then the
    /// mutual pairs, or the edges of an undirected graph.
    edges: Vec<Edge>,
    single_arcs: usize,
    neighbours: PairSet,
    rng: Xoshiro256PlusPlus,
    /// The tries that have changed the graph.
    pub swaps: usize,
}

impl SwapChain {
    pub fn new(job: &Job, graph: &Graph, directed: bool, seed: u64) -> Result<SwapChain> {
        let kinds = if directed { Some(&graph.needed_directions()?.kinds) } else { None };
        let kind_of = |arc: usize| kinds.map_or(kind::MUTUAL, |kinds| kinds[arc].into());
        let mut chain = SwapChain {
            nodes: graph.nodes(),
            directed,
            edges: memory::with_capacity(graph.edges())?,
            single_arcs: 0,
            neighbours: PairSet::with_room_for(graph.edges())?,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            swaps: 0,
        };
        chain.add_edges(job, graph, |arc, _| kind_of(arc) == kind::OUT)?;
        chain.single_arcs = chain.edges.len();
        chain.add_edges(job, graph, |arc, [tail, head]| {
            kind_of(arc) == kind::MUTUAL && tail < head
        })?;
        Ok(chain)
    }

    fn add_edges(
        &mut self,
        job: &Job,
        graph: &Graph,
        is_wanted: impl Fn(usize, Edge) -> bool,
    ) -> Result<()> {
        for run in graph.runs(COPIED_PER_STEP) {
            job.check()?;
            for tail in run {
                for (arc, &head) in graph.arcs(tail).zip(graph.neighbours(tail)) {
                    if is_wanted(arc, [tail, head]) {
                        self.edges.push([tail, head]);
                        self.neighbours.insert([tail, head]);
                    }
                }
            }
        }
        Ok(())
    }

    pub fn run(&mut self, job: &Job, tries: usize) -> Result<()> {
        let tries = if self.edges.is_empty() { 0 } else { tries };
        let mut drawn = [Try::default(); TRIES_AT_ONCE];
        for step in pieces(tries, TRIES_AT_ONCE) {
            if step.start.is_multiple_of(TRIES_PER_STEP) {
                job.check()?;
            }
            // Most of a try is waiting for memory, so many start loading before the first is made.
            let drawn = &mut drawn[..step.len()];
            drawn.fill_with(|| self.draw());
            for &one in drawn.iter() {
                let [[a, b], [c, d]] = self.edges_of(one);
                [[a, b], [c, d], [a, d], [c, b]]
                    .into_iter()
                    .for_each(|pair| self.neighbours.prefetch(pair));
            }
            for &one in drawn.iter() {
                self.swaps += usize::from(self.try_swap(one));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn draw(&mut self) -> Try {
        let first = self.rng.random_range(0..self.edges.len());
        let is_single_arc = first < self.single_arcs;
        let of_same_kind =
            if is_single_arc { 0..self.single_arcs } else { self.single_arcs..self.edges.len() };
        let second = self.rng.random_range(of_same_kind);
        prefetch(&self.edges, first);
        prefetch(&self.edges, second);
        Try { first, second, turns_second: !is_single_arc & self.rng.random::<bool>() }
    }

    #[inline(always)]
    fn edges_of(&self, one: Try) -> [Edge; 2] {
        let second = self.edges[one.second];
        let start = usize::from(one.turns_second);
        [self.edges[one.first], [second[start], second[1 - start]]]
    }

    /// Turns the edges a-b and c-d into a-d and c-b. Returns whether the graph changed.
    #[inline(always)]
    fn try_swap(&mut self, one: Try) -> bool {
        let Try { first, second, .. } = one;
        let [[a, b], [c, d]] = self.edges_of(one);
        if b == c && first < self.single_arcs {
            return self.try_reversing_cycle(first, second);
        }
        let makes_self_loop = a == d || c == b;
        if makes_self_loop || self.neighbours.has([a, d]) || self.neighbours.has([c, b]) {
            return false;
        }
        self.replace(first, [a, d]);
        self.replace(second, [c, b]);
        true
    }

    /// The arcs at these two places are a>b and b>c. If c>a is a single arc too, all three turn round.
    fn try_reversing_cycle(&mut self, first: usize, second: usize) -> bool {
        let [a, b] = self.edges[first];
        let [_, c] = self.edges[second];
        let arcs = &mut self.edges[..self.single_arcs];
        let start = arcs.partition_point(|&[source, _]| source < c);
        let mut from_c = arcs[start..].iter().take_while(|&&[source, _]| source == c);
        let Some(offset) = from_c.position(|&[_, target]| target == a) else { return false };
        arcs[first] = [a, c];
        arcs[second] = [b, a];
        arcs[start + offset] = [c, b];
        true
    }

    fn replace(&mut self, place: usize, edge: Edge) {
        self.neighbours.remove(self.edges[place]);
        self.neighbours.insert(edge);
        self.edges[place] = edge;
    }

    /// The edges that join two nodes which are neighbours in `start`, the graph that it started from.
    pub fn kept_edges(&self, job: &Job, start: &Graph) -> Result<usize> {
        let mut kept = 0;
        for edges in self.edges.chunks(COPIED_PER_STEP) {
            job.check()?;
            kept += edges.iter().filter(|&&[a, b]| start.arc_between(a, b).is_some()).count();
        }
        Ok(kept)
    }

    /// The graph that it has reached.
    pub fn graph(&self, job: &Job) -> Result<Graph> {
        let mutual_pairs = if self.directed { &self.edges[self.single_arcs..] } else { &[] };
        let mut arcs = memory::with_capacity(self.edges.len() + mutual_pairs.len())?;
        arcs.extend_from_slice(&self.edges);
        arcs.extend(mutual_pairs.iter().map(|&[a, b]| [b, a]));
        let mut graph = Graph::new(job, Names::from_zero(self.nodes), arcs)?;
        if self.directed {
            graph.keep_directions(job)?;
        }
        graph.forget_edge_order();
        Ok(graph)
    }
}
