//! The graph as sorted adjacency lists, and what kernels ask of it.

use std::ops::Range;

use super::array::Array;
use super::csr;
use super::edge::{ARC_BYTES, Edge};
use super::edge_kinds::Directions;
use super::names::Names;
use super::runs::{self, WORK_PER_TASK, parts};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::memory;
use crate::message::{message, setting};
use crate::simd::prefetch;

/// A node's offset and its rank.
pub const NODE_BYTES: u64 = (size_of::<u64>() + size_of::<u32>()) as u64;

/// A simple, undirected graph, which may keep its edges' directions too. A `node` in its methods is a rank.
pub struct Graph {
    stored: GraphParts,
    isolated: usize,
    directions: Option<Directions>,
    /// For a graph from CSR, a bit for each given edge: whether its other end listed it too.
    pub(super) listed_at_both_ends: Vec<u64>,
}

/// All that a graph stores.
pub struct GraphParts {
    /// Where each rank's list starts in `heads`, and then the length of `heads`.
    pub offsets: Array<u64>,
    /// The adjacency lists, end to end, each in ascending order.
    pub heads: Array<u32>,
    /// Each row's rank.
    pub ranks: Array<u32>,
    pub names: Names,
    /// The edges between rows as they were given, with loops and repeats. It may be empty, which
    /// stands for the distinct edges in ascending order.
    pub given: Array<Edge>,
    /// The given edges that were dropped as loops.
    pub loops: usize,
    /// The given edges that were dropped as repeats.
    pub repeats: usize,
}

/// Each rank's row, from each row's rank.
pub fn rows_by_rank(ranks: &[u32]) -> Result<Vec<u32>> {
    let mut rows: Vec<u32> = memory::zeroed(ranks.len())?;
    for (row, &rank) in ranks.iter().enumerate() {
        rows[rank as usize] = row as u32;
    }
    Ok(rows)
}

/// The graph as a whole.
impl Graph {
    pub fn from_parts(stored: GraphParts) -> Graph {
        let list_ends = &stored.offsets[1..];
        let isolated = list_ends.partition_point(|&end| end == 0);
        Graph { stored, isolated, directions: None, listed_at_both_ends: Vec::new() }
    }

    #[inline]
    pub fn nodes(&self) -> usize {
        self.stored.ranks.len()
    }

    pub fn edges(&self) -> usize {
        self.stored.heads.len() / 2
    }

    /// The number of nodes without an edge. They have the lowest ranks.
    #[inline]
    pub fn isolated(&self) -> usize {
        self.isolated
    }

    /// Of the nodes that have an edge, or 0 if none has.
    pub fn median_degree(&self) -> usize {
        let middle = (self.isolated() + self.nodes()) / 2;
        if middle < self.nodes() { self.degree(middle as u32) } else { 0 }
    }

    pub fn max_degree(&self) -> usize {
        match self.nodes().checked_sub(1) {
            Some(highest_rank) => self.degree(highest_rank as u32),
            None => 0,
        }
    }

    pub fn dropped_loops(&self) -> usize {
        self.stored.loops
    }

    pub fn dropped_repeats(&self) -> usize {
        self.stored.repeats
    }

    /// As `dropped_repeats`, but with directions, the second arc of a mutual pair is no repeat.
    pub fn repeated_arcs(&self) -> usize {
        self.stored.repeats
            - self.directions.as_ref().map_or(0, |directions| directions.mutual_pairs)
    }

    pub fn names(&self) -> &Names {
        &self.stored.names
    }

    /// See [`GraphParts::offsets`].
    pub fn offsets(&self) -> &[u64] {
        &self.stored.offsets
    }

    /// All adjacency lists, end to end.
    #[inline]
    pub fn heads(&self) -> &[u32] {
        &self.stored.heads
    }

    /// Each row's rank.
    pub fn ranks(&self) -> &[u32] {
        &self.stored.ranks
    }

    /// See [`GraphParts::given`].
    pub fn given(&self) -> &[Edge] {
        &self.stored.given
    }

    /// There must be one for each node.
    pub fn set_names(&mut self, names: Names) {
        self.stored.names = names;
    }

    /// Frees 8 bytes an edge. `tabular` is then in ascending order. A graph with directions keeps them,
    /// since that is how it is saved.
    pub fn forget_edge_order(&mut self) {
        if self.directions.is_none() {
            self.stored.given = Vec::new().into();
            self.listed_at_both_ends = Vec::new();
        }
    }

    /// The memory that it takes. Mapped arrays count too, except the given edges, which are seldom
    /// read.
    pub fn bytes(&self) -> u64 {
        let lists = NODE_BYTES * self.nodes() as u64 + ARC_BYTES * self.heads().len() as u64;
        let kinds = self.directions.as_ref().map_or(0, |directions| directions.kinds.len());
        let for_directions = kinds + size_of_val(&self.listed_at_both_ends[..]);
        lists + (self.stored.given.heap_bytes() + for_directions) as u64 + self.names().bytes()
    }
}

/// Its directions.
impl Graph {
    /// From now on, each given edge leads from its first end to its second.
    pub fn keep_directions(&mut self, job: &Job) -> Result<()> {
        if self.directions.is_some() {
            return Ok(());
        }
        let reverses: usize =
            self.listed_at_both_ends.iter().map(|bits| bits.count_ones() as usize).sum();
        if reverses > 0 {
            let arcs = self.given().len() + reverses;
            job.budget(
                "keeping the directions",
                self.bytes() + (size_of::<Edge>() * arcs) as u64,
                0,
            )?;
            let mut given = memory::with_capacity(arcs)?;
            given.extend_from_slice(self.given());
            let is_mutual = |edge: usize| csr::has_bit(&self.listed_at_both_ends, edge);
            let mutual = self.given().iter().enumerate().filter(|&(edge, _)| is_mutual(edge));
            given.extend(mutual.map(|(_, &[source, target])| [target, source]));
            self.stored.given = given.into();
            self.stored.repeats += reverses;
            self.listed_at_both_ends = Vec::new();
        }
        self.directions = Some(Directions::of_given_edges(job, self)?);
        Ok(())
    }

    pub fn directions(&self) -> Option<&Directions> {
        self.directions.as_ref()
    }

    /// For a job that cannot do without.
    pub fn needed_directions(&self) -> Result<&Directions> {
        let cause = || {
            message![
                "the graph keeps no directions; read or build it with ",
                setting("directed", true)
            ]
        };
        self.directions().ok_or_else(|| Error::argument(cause()))
    }
}

/// One node.
impl Graph {
    #[inline]
    pub fn rank(&self, row: usize) -> u32 {
        self.stored.ranks[row]
    }

    /// Refuses a row that the graph does not have.
    pub fn check_row(&self, row: u32) -> Result<()> {
        let nodes = self.nodes();
        if row as usize >= nodes {
            let cause = format!("node {row} is out of range for a graph of {nodes} nodes");
            return Err(Error::argument(cause));
        }
        Ok(())
    }

    /// Where the node's list lies in `heads`. Arcs are numbered by these places.
    #[inline]
    pub fn arcs(&self, node: u32) -> Range<usize> {
        runs::arcs_of(&self.stored.offsets, node)
    }

    /// Starts loading what `arcs` and `degree` read.
    #[inline(always)]
    pub fn prefetch(&self, node: u32) {
        prefetch(&self.stored.offsets, node as usize);
    }

    /// In ascending order.
    #[inline]
    pub fn neighbours(&self, node: u32) -> &[u32] {
        &self.stored.heads[self.arcs(node)]
    }

    #[inline]
    pub fn degree(&self, node: u32) -> usize {
        let offsets = &self.stored.offsets;
        (offsets[node as usize + 1] - offsets[node as usize]) as usize
    }

    /// The lowest rank of at least this degree, or the number of nodes if there is none.
    pub fn first_of_degree(&self, degree: usize) -> u32 {
        let mut low = 0u32;
        let mut high = self.nodes() as u32;
        while low < high {
            let middle = low.midpoint(high);
            if self.degree(middle) < degree { low = middle + 1 } else { high = middle }
        }
        low
    }

    /// The neighbours of higher rank.
    #[inline]
    pub fn upper(&self, node: u32) -> &[u32] {
        let neighbours = self.neighbours(node);
        let lower = neighbours.partition_point(|&other| other < node);
        &neighbours[lower..]
    }

    /// The arc from the lower-ranked of the two to the other, if they are adjacent.
    #[inline]
    pub fn arc_between(&self, node: u32, other: u32) -> Option<usize> {
        let low = node.min(other);
        let high = node.max(other);
        let place = self.neighbours(low).binary_search(&high).ok()?;
        Some(self.arcs(low).start + place)
    }
}

/// Parallel passes over the nodes.
impl Graph {
    /// All ranks in ascending runs of about `size` arcs and nodes: the tasks of a parallel pass.
    pub fn runs(&self, size: usize) -> impl DoubleEndedIterator<Item = Range<u32>> + Send + '_ {
        runs::runs(self.offsets(), size)
    }

    /// As `runs`, of some ranks, where a node is as much work as `per_node` arcs.
    pub fn split(
        &self,
        ranks: Range<u32>,
        per_node: usize,
        size: usize,
    ) -> impl Iterator<Item = Range<u32>> + Send + '_ {
        runs::split(self.offsets(), ranks, per_node, size)
    }

    /// What `split` divides: the arcs of these ranks, and `per_node` for each.
    pub fn work(&self, ranks: Range<u32>, per_node: usize) -> usize {
        runs::work(self.offsets(), ranks, per_node)
    }

    /// A value for each rank, in parallel. `value` may cost as much as the node's degree.
    pub fn map_nodes<T: bytemuck::Zeroable + Send>(
        &self,
        job: &Job,
        value: impl Fn(u32) -> T + Sync,
    ) -> Result<Vec<T>> {
        let mut values = memory::zeroed(self.nodes())?;
        let lengths = self.runs(WORK_PER_TASK).map(|run| (run.clone(), run.len()));
        job.each(parts(&mut values, lengths), |(run, values)| {
            for (slot, node) in values.iter_mut().zip(run) {
                *slot = value(node);
            }
            Ok(())
        })?;
        Ok(values)
    }
}
