//! A directed graph of two to four nodes, as a number.

use std::fmt;

/// Its `code` has a bit for each possible arc, in igraph's order: by head, and then by tail.
#[derive(Clone, Copy, PartialEq)]
pub struct Digraph {
    pub order: usize,
    pub code: usize,
}

impl Digraph {
    /// Every digraph on these numbered nodes, in ascending order of code.
    pub fn all(order: usize) -> impl ExactSizeIterator<Item = Digraph> {
        (0..1 << (order * (order - 1))).map(move |code| Digraph { order, code })
    }

    pub fn of(order: usize, arcs: impl IntoIterator<Item = [usize; 2]>) -> Digraph {
        let code = arcs.into_iter().fold(0, |code, arc| code | bit(order, arc));
        Digraph { order, code }
    }

    pub fn has(self, [tail, head]: [usize; 2]) -> bool {
        tail != head && self.code & bit(self.order, [tail, head]) != 0
    }

    /// Each as its tail and its head, in ascending order.
    pub fn arcs(self) -> impl Iterator<Item = [usize; 2]> {
        let pairs =
            (0..self.order).flat_map(move |tail| (0..self.order).map(move |head| [tail, head]));
        pairs.filter(move |&arc| self.has(arc))
    }

    pub fn mutual_pairs(self) -> usize {
        self.arcs().filter(|&[tail, head]| tail < head && self.has([head, tail])).count()
    }

    /// The pairs of nodes that have an arc either way.
    pub fn edges(self) -> usize {
        self.code.count_ones() as usize - self.mutual_pairs()
    }

    /// The arcs among `nodes`, of which the first becomes node 0, and so on.
    pub fn among(self, nodes: &[usize]) -> Digraph {
        let place = |node: usize| nodes.iter().position(|&other| other == node);
        let arcs = self.arcs().filter_map(|[tail, head]| Some([place(tail)?, place(head)?]));
        Digraph::of(nodes.len(), arcs)
    }

    /// The digraphs on the same nodes that have some of its arcs, or all.
    pub fn subgraphs(self) -> impl Iterator<Item = Digraph> {
        // Subtracting 1 and masking steps down through the subsets of the bits.
        let next = move |&code: &usize| Some(code.checked_sub(1)? & self.code);
        std::iter::successors(Some(self.code), next).map(move |code| Digraph { code, ..self })
    }

    pub fn is_connected(self) -> bool {
        let mut reached = 1u32;
        for _step in 1..self.order {
            for [tail, head] in self.arcs() {
                let ends = 1 << tail | 1 << head;
                reached |= if reached & ends != 0 { ends } else { 0 };
            }
        }
        reached.count_ones() as usize == self.order
    }

    /// Every numbering of its nodes, each with the node that becomes 0.
    pub fn renumberings(self) -> Vec<(usize, Digraph)> {
        let mut orders: Vec<Vec<usize>> = vec![Vec::new()];
        for _place in 0..self.order {
            let longer = |start: &Vec<usize>| {
                let unused = (0..self.order).filter(|node| !start.contains(node));
                Vec::from_iter(unused.map(|node| [start, &[node][..]].concat()))
            };
            orders = orders.iter().flat_map(longer).collect();
        }
        orders.iter().map(|nodes| (nodes[0], self.among(nodes))).collect()
    }
}

fn bit(order: usize, [tail, head]: [usize; 2]) -> usize {
    1 << (head * (order - 1) + tail - usize::from(tail > head))
}

/// Such as `0>1 1>2`.
impl fmt::Display for Digraph {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let arcs = Vec::from_iter(self.arcs().map(|[tail, head]| format!("{tail}>{head}")));
        out.write_str(&arcs.join(" "))
    }
}
