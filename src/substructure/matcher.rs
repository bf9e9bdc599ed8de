//! The general matcher, which counts any pattern.
//!
//! Method: backtracking. Each of the pattern's steps places one of its vertices on a vertex of the
//! graph, which then marks its neighbours with the step's bit. So one comparison tests a candidate's
//! adjacency to all earlier steps. A step returns the number of copies that complete it, which is
//! added to its own vertex or edges once, and not once for each copy.
//! Cost: a degree for each partial copy. That is at most O(n Δ^(k−1)), for a pattern of k vertices
//! in a graph of n vertices whose highest degree is Δ.

use super::count::Count;
use super::pattern::MatchStep;
use super::shape::{MAX_VERTICES, Set, contains, members};
use super::table::WorkerTable;
use crate::error::Result;

/// A placed vertex is a *hub* if it has more than so many neighbours for each candidate of the next
/// step. Marking them all would cost more than a binary search for each candidate, so it marks none.
/// The tests' graphs are small, and need a lower figure to have hubs.
const HUB_RATIO: usize = if cfg!(test) { 1 } else { 16 };

/// Marks a vertex on which a step is placed. It is the bit of a last step, which marks no neighbours.
const TAKEN: Set = 1 << (MAX_VERTICES - 1);

/// The search for one pattern from one root. Each `Set` here holds indices into `steps`.
pub struct Matcher<'a, 'b, T> {
    pub table: &'b mut WorkerTable<'a, T>,
    /// By rank, the steps that are placed on its neighbours, hubs aside, and `TAKEN`. All empty
    /// between searches.
    pub adjacent_steps: &'b mut [Set],
    pub steps: &'b [MatchStep],
    pub induced: bool,
    /// The column of the pattern's first orbit.
    pub first_column: usize,
    /// The rank on which each step so far is placed.
    pub placed: [u32; MAX_VERTICES],
    /// The steps that are placed on hubs.
    pub hubs: Set,
}

impl<T: Count> Matcher<'_, '_, T> {
    /// Counts the copies whose first step is placed on `root`.
    pub fn count_from(mut self, root: u32) -> Result<()> {
        let first_step = &self.steps[0];
        if self.table.graph.degree(root) < first_step.degree {
            return Ok(());
        }
        let copies = self.place(0, root)?;
        if !self.table.of_edges && copies > 0 {
            self.table.add_to_vertex(root, self.first_column + first_step.orbit, copies);
        }
        Ok(())
    }

    /// Places the step `index`, which is not the last, on `vertex`. Returns the copies that complete it.
    fn place(&mut self, index: usize, vertex: u32) -> Result<u64> {
        let graph = self.table.graph;
        self.placed[index] = vertex;

        // The next vertex must be a neighbour of each of these. Its candidates are the neighbours of
        // the *anchor*, the one of lowest rank, which has the fewest.
        let joined = members(self.steps[index + 1].joined);
        let anchor = joined.min_by_key(|&earlier| self.placed[earlier]).unwrap_or(0);
        let candidate_count = graph.degree(self.placed[anchor]);

        let is_hub = graph.degree(vertex) > HUB_RATIO * candidate_count;
        let marked = if is_hub { &[] } else { graph.neighbours(vertex) };
        self.hubs |= Set::from(is_hub) << index;
        for &neighbour in marked {
            self.adjacent_steps[neighbour as usize] |= 1 << index;
        }
        self.adjacent_steps[vertex as usize] |= TAKEN;
        self.table.spend(marked.len() + candidate_count)?;

        let copies = self.try_candidates(index + 1, anchor)?;

        for &neighbour in marked {
            self.adjacent_steps[neighbour as usize] &= !(1 << index);
        }
        self.adjacent_steps[vertex as usize] &= !TAKEN;
        self.hubs &= !(1 << index);
        Ok(copies)
    }

    /// Tries the step `index` on each neighbour of the earlier step `anchor`. Returns the copies.
    fn try_candidates(&mut self, index: usize, anchor: usize) -> Result<u64> {
        let graph = self.table.graph;
        let step = &self.steps[index];
        let is_last = index + 1 == self.steps.len();

        // An induced copy must also lack the edges that the pattern lacks.
        let tested = if self.induced { Set::MAX } else { step.joined };
        let tested_by_marks = (tested & !self.hubs) | TAKEN;
        let tested_by_search = tested & self.hubs & !(1 << anchor);

        let mut arcs = graph.arcs(self.placed[anchor]);
        if step.outranks != 0 {
            let lowest_rank = self.lowest_rank_for(step);
            arcs.start += graph.heads()[arcs.clone()].partition_point(|&rank| rank < lowest_rank);
        }

        let mut total = 0;
        for arc in arcs {
            let vertex = graph.heads()[arc];
            let wrong_edges = self.adjacent_steps[vertex as usize] ^ step.joined;
            if wrong_edges & tested_by_marks != 0
                || graph.degree(vertex) < step.degree
                || !self.fits_hubs(step, vertex, tested_by_search)
            {
                continue;
            }
            let copies = if is_last { 1 } else { self.place(index, vertex)? };
            if copies == 0 {
                continue;
            }
            total += copies;
            if !self.table.of_edges {
                self.table.add_to_vertex(vertex, self.first_column + step.orbit, copies);
            } else {
                for edge in &step.edges {
                    let column = self.first_column + edge.orbit;
                    if edge.to_step == anchor {
                        self.table.add_to_arc(arc, column, copies);
                    } else {
                        self.table.add_between(vertex, self.placed[edge.to_step], column, copies);
                    }
                }
            }
        }
        Ok(total)
    }

    /// The lowest rank that `step` may take: one above all the steps that it must outrank.
    #[inline(always)]
    fn lowest_rank_for(&self, step: &MatchStep) -> u32 {
        let mut lowest = 0;
        for earlier in members(step.outranks) {
            lowest = lowest.max(self.placed[earlier] + 1);
        }
        lowest
    }

    /// Whether `vertex` is adjacent to exactly those of `hubs` that `step` is joined to.
    #[inline(always)]
    fn fits_hubs(&self, step: &MatchStep, vertex: u32, hubs: Set) -> bool {
        for hub in members(hubs) {
            let is_adjacent = self.table.graph.arc_between(vertex, self.placed[hub]).is_some();
            if is_adjacent != contains(step.joined, hub) {
                return false;
            }
        }
        true
    }
}
