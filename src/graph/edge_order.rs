//! A graph's edges in the caller's order, which is the order of every table with a row for each edge.

use super::adjacency::{Graph, rows_by_rank};
use super::edge::{Edge, is_loop};
use super::edge_kinds::kind;
use crate::error::{Error, Result};
use crate::job::{Job, pieces};
use crate::memory;

/// Edges between two checks for cancellation.
const EDGES_PER_CHECK: usize = 1 << 16;

impl Graph {
    /// The edges between rows, in the order and direction in which each was first given.
    pub fn edge_list(&self, job: &Job) -> Result<Vec<Edge>> {
        let mut edges = Vec::new();
        memory::reserve(&mut edges, self.edges())?;
        if self.given().is_empty() {
            self.list_ascending(job, &mut edges)?;
        } else {
            self.list_as_given(job, &mut edges)?;
        }
        // Opening a .dgg does not compare its given edges with its lists.
        if edges.len() != self.edges() {
            return Err(Error::argument("the graph's file lists other edges than it holds"));
        }
        Ok(edges)
    }

    /// For a graph with directions: one arc for each edge, as in `tabular`, and then the second of each
    /// mutual pair.
    pub fn arc_list(&self, job: &Job) -> Result<Vec<Edge>> {
        let directions = self.needed_directions()?;
        let mut arcs = self.edge_list(job)?;
        memory::reserve(&mut arcs, directions.mutual_pairs)?;
        for edges in pieces(self.edges(), EDGES_PER_CHECK) {
            job.check()?;
            for edge in edges {
                let [source, target] = arcs[edge];
                let arc = self.arc_between(self.rank(source as usize), self.rank(target as usize));
                if arc.is_some_and(|arc| usize::from(directions.kinds[arc]) == kind::MUTUAL) {
                    arcs.push([target, source]);
                }
            }
        }
        Ok(arcs)
    }

    /// Adds each edge from its lower row, in ascending order.
    fn list_ascending(&self, job: &Job, edges: &mut Vec<Edge>) -> Result<()> {
        let rows = rows_by_rank(self.ranks())?;
        for (&rank, row) in self.ranks().iter().zip(0..) {
            job.check()?;
            let first_of_row = edges.len();
            for &neighbour in self.neighbours(rank) {
                let other_row = rows[neighbour as usize];
                if row < other_row {
                    edges.push([row, other_row]);
                }
            }
            edges[first_of_row..].sort_unstable();
        }
        Ok(())
    }

    /// Adds the given edges, without loops and repeats.
    fn list_as_given(&self, job: &Job, edges: &mut Vec<Edge>) -> Result<()> {
        let has_repeats = self.dropped_repeats() > 0;
        let tracked_arcs = if has_repeats { self.heads().len() } else { 0 };
        let mut is_listed: Vec<bool> = memory::zeroed(tracked_arcs)?;
        for piece in self.given().chunks(EDGES_PER_CHECK) {
            job.check()?;
            for &edge in piece {
                if !is_loop(edge) && (!has_repeats || self.mark_if_new(edge, &mut is_listed)) {
                    edges.push(edge);
                }
            }
        }
        Ok(())
    }

    /// Marks the arc of an edge between rows. Returns whether there is one, and it was not marked.
    #[inline]
    fn mark_if_new(&self, [source, target]: Edge, is_marked: &mut [bool]) -> bool {
        match self.arc_between(self.rank(source as usize), self.rank(target as usize)) {
            Some(arc) => !std::mem::replace(&mut is_marked[arc], true),
            None => false,
        }
    }
}
