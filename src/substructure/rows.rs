//! The table of one graph, as the methods of counting see it.

use crate::graph::{Edge, Graph};

pub struct Rows<'a, T> {
    pub graph: &'a Graph,
    /// The ends of each row, in a table of edges.
    pub edges: Option<&'a [Edge]>,
    /// Row after row.
    pub cells: &'a mut [T],
    pub width: usize,
}

impl<'a, T> Rows<'a, T> {
    pub fn count(&self) -> usize {
        self.edges.map_or(self.graph.nodes(), <[Edge]>::len)
    }

    /// Gives the ranks of a row's edge, or that of its vertex twice.
    pub fn roots(&self) -> impl Fn(usize) -> Edge + Sync + use<'a, T> {
        let Rows { graph, edges, .. } = *self;
        move |row| {
            edges.map_or([row as u32; 2], |edges| edges[row]).map(|end| graph.rank(end as usize))
        }
    }
}
