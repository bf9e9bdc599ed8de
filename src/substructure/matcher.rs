//! The general matcher.
//!
//! Method: backtracking over a pattern's steps. Each vertex of the graph carries the set of steps
//! whose vertices it touches, so one comparison tests a candidate against all of them. A step
//! returns the copies below it, which are added to its own vertex or edges once.
//! Cost: a degree for each partial copy, which is at most O(n Δ^(k−1)).

use super::pattern::Step;
use super::shape::{MAX_VERTICES, Set, members};
use super::tally::Tally;
use crate::error::Result;

pub struct Matcher<'a, 'b> {
    pub tally: &'b mut Tally<'a>,
    /// By rank, and all zero between calls.
    pub touched: &'b mut [Set],
    pub steps: &'b [Step],
    pub induced: bool,
    /// The column of the pattern's first orbit.
    pub column: usize,
    pub placed: [u32; MAX_VERTICES],
}

impl Matcher<'_, '_> {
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
        let neighbours = self.tally.graph.neighbours(vertex);
        self.placed[step] = vertex;
        neighbours.iter().for_each(|&other| self.touched[other as usize] |= 1 << step);
        self.tally.spend(neighbours.len())?;
        let copies = self.extend(step + 1)?;
        neighbours.iter().for_each(|&other| self.touched[other as usize] &= !(1 << step));
        Ok(copies)
    }

    fn extend(&mut self, at: usize) -> Result<u64> {
        let (graph, step) = (self.tally.graph, &self.steps[at]);
        // The lowest rank has the shortest list.
        let anchor = members(step.joined).min_by_key(|&step| self.placed[step]).unwrap_or(0);
        let lowest = members(step.above).map(|step| self.placed[step] + 1).max().unwrap_or(0);
        let tested = if self.induced { Set::MAX } else { step.joined };
        let (mut arcs, mut total) = (graph.arcs(self.placed[anchor]), 0);
        self.tally.spend(arcs.len())?;
        arcs.start += graph.heads()[arcs.clone()].partition_point(|&other| other < lowest);
        for arc in arcs {
            let vertex = graph.heads()[arc];
            if self.touched[vertex as usize] & tested != step.joined
                || graph.degree(vertex) < step.degree
                || self.placed[..at].contains(&vertex)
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
