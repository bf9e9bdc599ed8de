//! Cycles of all lengths at once.
//!
//! Method: from each root, follow the paths through lower ranks, while the distance back still
//! allows a cycle. Cost: a degree for each such path, which is at most O(n Δ^(k−1)).

use super::shape::MAX_VERTICES;
use super::tally::{Count, Tally};
use super::{BySize, largest};
use crate::error::Result;
use crate::memory;

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Mark {
    /// From the root. 0 is the root itself, or too far.
    distance: u8,
    /// Neighbours on the path, the root aside.
    touches: u8,
    is_on_path: bool,
}

pub struct Cycles {
    columns: BySize,
    longest: usize,
    induced: bool,
    marks: Vec<Mark>,
    near: Vec<u32>,
    path: [u32; MAX_VERTICES],
    /// The arc into each vertex of the path, the root aside.
    arcs: [usize; MAX_VERTICES],
}

impl Cycles {
    pub fn new(columns: BySize, induced: bool, vertices: usize) -> Result<Cycles> {
        let mut near = Vec::new();
        memory::reserve(&mut near, vertices)?;
        let (path, arcs) = ([0; MAX_VERTICES], [0; MAX_VERTICES]);
        let marks = memory::zeroed(vertices)?;
        Ok(Cycles { columns, longest: largest(&columns), induced, marks, near, path, arcs })
    }

    /// Counts the cycles whose highest rank is `root`.
    pub fn count_from(&mut self, tally: &mut Tally<impl Count>, root: u32) -> Result<()> {
        let graph = tally.graph;
        if graph.neighbours(root).get(1).is_none_or(|&second| second > root) {
            return Ok(());
        }
        self.near.push(root);
        let mut next = 0;
        while let Some(&vertex) = self.near.get(next) {
            let distance = self.marks[vertex as usize].distance + 1;
            if usize::from(distance) > self.longest / 2 {
                break;
            }
            tally.spend(graph.degree(vertex))?;
            for &other in graph.neighbours(vertex).iter().take_while(|&&other| other < root) {
                if self.marks[other as usize].distance == 0 && graph.degree(other) > 1 {
                    self.marks[other as usize].distance = distance;
                    self.near.push(other);
                }
            }
            next += 1;
        }
        self.path[0] = root;
        // A cycle is followed from the lower of the root's two neighbours, so never from the last.
        let lower = graph.neighbours(root).partition_point(|&other| other < root);
        for arc in graph.arcs(root).take(lower - 1) {
            self.enter(tally, 1, arc)?;
        }
        self.near.drain(..).for_each(|vertex| self.marks[vertex as usize].distance = 0);
        Ok(())
    }

    /// Makes the head of `arc` the path's vertex `at`, and counts the cycles that go on from there.
    fn enter(&mut self, tally: &mut Tally<impl Count>, at: usize, arc: usize) -> Result<()> {
        let (graph, root, column) = (tally.graph, self.path[0], self.columns[at + 2]);
        let vertex = graph.heads()[arc];
        (self.path[at], self.arcs[at]) = (vertex, arc);
        let neighbours = graph.neighbours(vertex);
        tally.spend(neighbours.len())?;
        // From here on, being a neighbour of this vertex would be a chord.
        let bars_neighbours = self.induced && at + 2 < self.longest;
        if bars_neighbours {
            neighbours.iter().for_each(|&other| self.marks[other as usize].touches += 1);
        }
        self.marks[vertex as usize].is_on_path = true;
        let mut closed = 0u64;
        for (&other, arc) in neighbours.iter().zip(graph.arcs(vertex)) {
            let Mark { distance, touches, is_on_path } = self.marks[other as usize];
            if distance == 0 || is_on_path || touches > u8::from(bars_neighbours) {
                continue;
            }
            if let Some(column) = column.filter(|_| distance == 1 && other > self.path[1]) {
                closed += 1;
                if tally.of_edges {
                    tally.add(arc, column, 1u64);
                    tally.add_between(other, root, column, 1u64);
                } else {
                    tally.add(other as usize, column, 1u64);
                }
            }
            let may_pass = distance > 1 || !self.induced;
            if may_pass && at + 1 + usize::from(distance.max(2)) <= self.longest {
                self.enter(tally, at + 1, arc)?;
            }
        }
        self.marks[vertex as usize].is_on_path = false;
        if bars_neighbours {
            neighbours.iter().for_each(|&other| self.marks[other as usize].touches -= 1);
        }
        match column.filter(|_| closed > 0) {
            Some(column) if tally.of_edges => {
                self.arcs[1..=at].iter().for_each(|&arc| tally.add(arc, column, closed));
            }
            Some(column) => {
                self.path[..=at].iter().for_each(|&rank| tally.add(rank as usize, column, closed));
            }
            None => {}
        }
        Ok(())
    }
}
