//! The general matcher.
//!
//! Method: backtracking over a pattern's steps. Each vertex of the graph carries the set of steps
//! whose vertices it touches, so one comparison tests a candidate against all of them. A step
//! returns the copies below it, which are added to its own vertex or edges once.
//! Cost: a degree for each partial copy, which is at most O(n Δ^(k−1)).

use super::pattern::Step;
use super::shape::{MAX_VERTICES, Set, members};
use super::tally::{Count, Tally};
use crate::error::Result;

/// A vertex with so many times more neighbours than the next step has candidates is searched, not marked.
const HUB: usize = if cfg!(test) { 1 } else { 16 };

pub struct Matcher<'a, 'b, T> {
    pub tally: &'b mut Tally<'a, T>,
    /// By rank, and all zero between calls.
    pub touched: &'b mut [Set],
    pub steps: &'b [Step],
    pub induced: bool,
    /// The column of the pattern's first orbit.
    pub column: usize,
    pub placed: [u32; MAX_VERTICES],
    /// The steps that have not marked their neighbours.
    pub hubs: Set,
}

impl<T: Count> Matcher<'_, '_, T> {
    /// Counts the copies whose first step is at `root`.
    pub fn count_from(&mut self, root: u32) -> Result<()> {
        if self.tally.graph.degree(root) >= self.steps[0].degree {
            let copies = self.place(0, root)?;
            if !self.tally.of_edges {
                self.tally.add(root as usize, self.column + self.steps[0].orbit, copies);
            }
        }
        Ok(())
    }

    fn place(&mut self, step: usize, vertex: u32) -> Result<u64> {
        let graph = self.tally.graph;
        self.placed[step] = vertex;
        // The lowest rank has the shortest list.
        let anchor =
            members(self.steps[step + 1].joined).min_by_key(|&step| self.placed[step]).unwrap_or(0);
        let candidates = graph.degree(self.placed[anchor]);
        let is_hub = graph.degree(vertex) > HUB * candidates;
        let marked = if is_hub { &[] } else { graph.neighbours(vertex) };
        self.hubs |= Set::from(is_hub) << step;
        marked.iter().for_each(|&other| self.touched[other as usize] |= 1 << step);
        self.tally.spend(marked.len() + candidates)?;
        let copies = self.extend(step + 1, anchor)?;
        marked.iter().for_each(|&other| self.touched[other as usize] &= !(1 << step));
        self.hubs &= !(1 << step);
        Ok(copies)
    }

    /// The candidates for step `at` are the neighbours of step `anchor`.
    fn extend(&mut self, at: usize, anchor: usize) -> Result<u64> {
        let (graph, step) = (self.tally.graph, &self.steps[at]);
        let lowest = members(step.above).map(|step| self.placed[step] + 1).max().unwrap_or(0);
        let tested = if self.induced { Set::MAX } else { step.joined };
        let (marked, searched) = (tested & !self.hubs, tested & self.hubs & !(1 << anchor));
        let (mut arcs, mut total) = (graph.arcs(self.placed[anchor]), 0);
        arcs.start += graph.heads()[arcs.clone()].partition_point(|&other| other < lowest);
        for arc in arcs {
            let vertex = graph.heads()[arc];
            let differs = |hub: usize| {
                graph.arc_between(vertex, self.placed[hub]).is_some()
                    != (step.joined >> hub & 1 == 1)
            };
            if (self.touched[vertex as usize] ^ step.joined) & marked != 0
                || graph.degree(vertex) < step.degree
                || self.placed[..at].contains(&vertex)
                || members(searched).any(differs)
            {
                continue;
            }
            let copies = if at + 1 == self.steps.len() { 1 } else { self.place(at, vertex)? };
            total += copies;
            if !self.tally.of_edges {
                self.tally.add(vertex as usize, self.column + step.orbit, copies);
            } else if copies > 0 {
                for &(other, orbit) in &step.edges {
                    if other == anchor {
                        self.tally.add(arc, self.column + orbit, copies);
                    } else {
                        self.tally.add_between(
                            vertex,
                            self.placed[other],
                            self.column + orbit,
                            copies,
                        );
                    }
                }
            }
        }
        Ok(total)
    }
}
