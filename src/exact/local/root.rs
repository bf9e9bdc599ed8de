//! The node or pair that a row is for, and the colours that it gives to other nodes.

use crate::graph::Graph;

/// Bit i is set if a node is joined to the root's node i.
pub type Colour = usize;
pub const OUTER: Colour = 0;
pub const FIRST: Colour = 0b01;
pub const SECOND: Colour = 0b10;
pub const COLOURS: usize = 4;
pub const MEMBER_COLOURS: [Colour; 3] = [FIRST, SECOND, FIRST | SECOND];

/// The most nodes beside the root whose colourings are counted.
pub const MOST_OTHERS: usize = 3;

/// By ranks.
#[derive(Clone, Copy)]
pub enum Root {
    Node(u32),
    Pair([u32; 2]),
}

impl Root {
    /// From the rows of a pair, or the row of a node twice.
    pub fn of(graph: &Graph, rows: [u32; 2]) -> Root {
        let [first, second] = rows.map(|row| graph.rank(row as usize));
        if first == second { Root::Node(first) } else { Root::Pair([first, second]) }
    }

    pub fn nodes(&self) -> &[u32] {
        match self {
            Root::Node(node) => std::slice::from_ref(node),
            Root::Pair(ends) => ends,
        }
    }

    /// The nodes beside it in a graphlet of this order.
    pub fn others(&self, order: usize) -> usize {
        order - self.nodes().len()
    }

    /// It has at most so many members.
    pub fn degrees(&self, graph: &Graph) -> usize {
        self.nodes().iter().map(|&node| graph.degree(node)).sum()
    }

    /// Its ranks as a `Census` takes them, unless it is a pair that is no edge.
    pub fn in_census(self, graph: &Graph) -> Option<[u32; 2]> {
        match self {
            Root::Node(node) => Some([node; 2]),
            Root::Pair([first, second]) => {
                graph.arc_between(first, second).map(|_| [first, second])
            }
        }
    }
}
