//! Squares, and the two graphlets of order 5 that are built on one: the banner, which adds a tail,
//! and the house, which adds a triangle.
//!
//! Method: as in `squares`, a square is two wedges from a *start* to its highest node, the *top*.
//! A wedge's *first* edge is at the start, and its *second* edge at the top:
//!
//! ```text
//!              top
//!    second   /   \   other second
//!        middle   other middle
//!     first   \   /   other first
//!             start
//! ```
//!
//! Each top gathers sums over the wedges into it. Taking one wedge's own terms off those sums leaves
//! the sums over the other halves of all its squares.
//! Cost: the sum, over the nodes, of the degree times the number of upper neighbours.

use super::cost::CountingPass;
use super::node_sums::{NodeAdder, NodeSums};
use super::oriented::Oriented;
use super::shared_sums::{SharedSums, SumsKey};
use super::square_wedges::{FirstEdge, WedgeSums, WedgesIntoTops};
use super::sums::{pairs_of, summable};
use crate::error::Result;
use crate::job::{Job, Summable};
use crate::memory;

/// How many tops ahead their sums are prefetched.
const TOPS_AHEAD: usize = 8;

summable! {
    /// A node's raw counts, each named after its orbit. Each is a sum over the node's squares.
    pub struct SquareNodeSums {
        /// The degree of the opposite node, where the tail is. This sum can pass 2⁶⁴.
        pub banner_far: u128,
        /// The triangles on the two edges that do not touch the node. Either can be the ceiling.
        pub house_floor: u128,
    }
}

summable! {
    /// An edge's raw counts, each named after its orbit. Each is a sum over the edge's squares.
    pub struct SquareEdgeSums {
        /// The degrees of the opposite edge's two ends. The tail can be at either.
        pub banner_far: u64,
        /// The triangles on the opposite edge, which is then the ceiling.
        pub house_floor: u64,
        /// The triangles on the two edges that touch the edge. Either can be the ceiling.
        pub house_wall: u64,
    }
}

/// Only the table for the subject is filled.
#[derive(Default)]
pub struct SquareSums {
    pub by_node: Vec<SquareNodeSums>,
    pub by_edge: Vec<SquareEdgeSums>,
}

/// The number of squares on each edge, and the sums. `triangles` has the triangles on each edge.
pub fn count<const OF_EDGES: bool>(
    job: &Job,
    oriented: &Oriented,
    triangles: &[u32],
) -> Result<(Vec<u32>, SquareSums)> {
    let squares = SharedSums::by_edge(oriented, true)?;
    let by_node = NodeSums::new(oriented, !OF_EDGES)?;
    let by_edge = SharedSums::by_edge(oriented, OF_EDGES)?;
    let new_worker = || {
        Ok(SquareSumWorker {
            oriented,
            triangles,
            wedges: WedgesIntoTops::new(oriented.graph.nodes())?,
            squares: squares.key(),
            by_node: by_node.adder()?,
            by_edge: by_edge.key(),
            upper_squares: Vec::new(),
            upper_sums: Vec::new(),
        })
    };
    let visit = SquareSumWorker::visit::<OF_EDGES>;
    let workers = oriented.sweep(job, CountingPass::SquareSums, new_worker, visit)?;
    let hot_sums = workers.into_iter().map(|worker| worker.by_node.finish()).collect();
    let by_node = by_node.into_table(job, hot_sums)?;
    Ok((squares.into_table(), SquareSums { by_node, by_edge: by_edge.into_table() }))
}

struct SquareSumWorker<'a> {
    oriented: &'a Oriented<'a>,
    triangles: &'a [u32],
    wedges: WedgesIntoTops,
    squares: SumsKey<'a, u32>,
    by_node: NodeAdder<'a, SquareNodeSums>,
    by_edge: SumsKey<'a, SquareEdgeSums>,
    /// What one visit adds to the start's upper edges.
    upper_squares: Vec<u32>,
    upper_sums: Vec<SquareEdgeSums>,
}

impl SquareSumWorker<'_> {
    /// Adds the squares whose highest node is opposite `start`.
    fn visit<const OF_EDGES: bool>(&mut self, start: u32) -> Result<()> {
        let oriented = self.oriented;
        if oriented.graph.degree(start) < 2 {
            return Ok(());
        }
        let has_squares = self.wedges.spread(oriented, self.triangles, start);
        if has_squares {
            let upper_degree = oriented.upper_edges(start).len();
            memory::scratch(&mut self.upper_squares, upper_degree)?;
            memory::scratch(&mut self.upper_sums, if OF_EDGES { upper_degree } else { 0 })?;
            for arc in oriented.graph.arcs(start) {
                self.hand_back::<OF_EDGES>(start, arc);
            }
            self.squares.open(start).take_from(&mut self.upper_squares);
            if OF_EDGES {
                self.by_edge.open(start).take_from(&mut self.upper_sums);
            } else {
                self.add_to_start_and_tops(start);
            }
        }
        self.wedges.clear();
        Ok(())
    }

    /// Adds the squares of the wedges that begin with `arc`: to their edges, or to their middle.
    #[inline(always)]
    fn hand_back<const OF_EDGES: bool>(&mut self, start: u32, arc: usize) {
        let oriented = self.oriented;
        let onward = oriented.onward_edges(arc);
        self.squares.prefetch_onward(oriented, arc);
        if onward.is_empty() {
            return;
        }
        let middle = oriented.graph.heads()[arc];
        let first = FirstEdge::of(oriented, self.triangles, arc);
        self.by_node.prefetch(middle);
        // The first edge belongs to its lower end.
        let upper_place = arc.checked_sub(oriented.upper_arcs(start).start);

        let mut squares = self.squares.open(middle);
        let tops = &oriented.higher_ends[onward.clone()];
        let second_triangles = &self.triangles[onward.clone()];
        let others = self.wedges.collect(first, tops, second_triangles, squares.within(onward));
        match upper_place {
            Some(place) => self.upper_squares[place] = others.wedges as u32,
            None => *squares.at(oriented.edge_of[arc] as usize) += others.wedges as u32,
        }
        drop(squares);

        if OF_EDGES {
            self.add_to_edges(start, arc, others, upper_place);
        } else {
            // Opposite the middle is the other middle, and the other wedge's edges do not touch it.
            let house_floor = (others.first_triangles + others.second_triangles).into();
            let banner_far = others.middle_degrees.into();
            self.by_node.add(middle, SquareNodeSums { banner_far, house_floor });
        }
    }

    /// Adds to both edges of the wedges that begin with `arc`. `others` are the sums over the other
    /// halves of all their squares.
    #[inline(always)]
    fn add_to_edges(
        &mut self,
        start: u32,
        arc: usize,
        others: WedgeSums<u64>,
        upper_place: Option<usize>,
    ) {
        let oriented = self.oriented;
        let graph = oriented.graph;
        let first = FirstEdge::of(oriented, self.triangles, arc);
        let start_degree = graph.degree(start) as u64;
        let first_triangles = u64::from(first.triangles);
        // Opposite the first edge is the other second edge, which joins the other middle to the top.
        // The other first edge and the own second edge touch it. The loop adds the rest.
        let mut on_first_edge = SquareEdgeSums {
            banner_far: others.middle_degrees,
            house_floor: others.second_triangles,
            house_wall: others.first_triangles,
        };
        let mut at_middle = self.by_edge.open(graph.heads()[arc]);
        for edge in oriented.onward_edges(arc) {
            let top = oriented.higher_ends[edge];
            let all = self.wedges.sums_at(top);
            let second_triangles = u64::from(self.triangles[edge]);
            let squares = u64::from(all.wedges) - 1;
            on_first_edge.banner_far += squares * graph.degree(top) as u64;
            on_first_edge.house_wall += squares * second_triangles;
            // Opposite the second edge is the other first edge, which joins the other middle to the
            // start. The other second edge and the own first edge touch it.
            let other_middle_degrees = u64::from(all.middle_degrees - first.middle_degree);
            let other_second_triangles = u64::from(all.second_triangles) - second_triangles;
            at_middle.at(edge).add(SquareEdgeSums {
                banner_far: other_middle_degrees + squares * start_degree,
                house_floor: u64::from(all.first_triangles) - first_triangles,
                house_wall: other_second_triangles + squares * first_triangles,
            });
        }
        match upper_place {
            Some(place) => self.upper_sums[place] = on_first_edge,
            None => at_middle.at(oriented.edge_of[arc] as usize).add(on_first_edge),
        }
    }

    /// The start and a top are opposite each other in the square of any two wedges between them.
    #[inline(always)]
    fn add_to_start_and_tops(&mut self, start: u32) {
        let graph = self.oriented.graph;
        let start_degree = graph.degree(start) as u128;
        let mut at_start = SquareNodeSums::default();
        self.wedges.keep_closed_tops();
        let tops = self.wedges.tops();
        for (index, &top) in tops.iter().enumerate() {
            self.by_node.prefetch(tops[(index + TOPS_AHEAD).min(tops.len() - 1)]);
            let all = self.wedges.sums_at(top);
            let squares = u128::from(pairs_of(all.wedges.into()));
            let squares_per_wedge = u64::from(all.wedges) - 1;
            // The second edges do not touch the start, and the first edges do not touch the top.
            at_start.add(SquareNodeSums {
                banner_far: squares * graph.degree(top) as u128,
                house_floor: (squares_per_wedge * u64::from(all.second_triangles)).into(),
            });
            let house_floor = (squares_per_wedge * u64::from(all.first_triangles)).into();
            self.by_node
                .add(top, SquareNodeSums { banner_far: squares * start_degree, house_floor });
        }
        self.by_node.add(start, at_start);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::scope::{FOR_EDGES, FOR_NODES};
    use crate::exact::{triangles, twin};
    use crate::graphlets::{edge_orbit, node_orbit};

    // In the raw counts, a tail's end or a house's peak may fall on a node of the square. The tail
    // is then an edge of the square or a diagonal. Such a peak always needs a diagonal. A square
    // with a diagonal is a diamond.

    #[test]
    fn the_sums_of_nodes_match_the_twin() {
        twin::check_pass(|job, oriented, truth| {
            let triangles = triangles::per_edge(job, oriented).unwrap();
            let (squares, sums) = count::<FOR_NODES>(job, oriented, &triangles).unwrap();
            truth.assert_edges(edge_orbit::SQUARE, |edge| squares[edge].into());
            truth.assert_nodes(node_orbit::BANNER_FAR, |node| {
                let counts = &truth.nodes[node];
                let overlaps = 2 * counts[node_orbit::SQUARE] + counts[node_orbit::DIAMOND_CHORD];
                sums.by_node[node].banner_far - overlaps
            });
            truth.assert_nodes(node_orbit::HOUSE_FLOOR, |node| {
                let counts = &truth.nodes[node];
                let diamonds = counts[node_orbit::DIAMOND_TIP] + counts[node_orbit::DIAMOND_CHORD];
                sums.by_node[node].house_floor - 2 * diamonds
            });
        });
    }

    #[test]
    fn the_sums_of_edges_match_the_twin() {
        twin::check_pass(|job, oriented, truth| {
            let triangles = triangles::per_edge(job, oriented).unwrap();
            let (squares, sums) = count::<FOR_EDGES>(job, oriented, &triangles).unwrap();
            truth.assert_edges(edge_orbit::SQUARE, |edge| squares[edge].into());
            let diamonds = |edge: usize| truth.edges[edge][edge_orbit::DIAMOND_SIDE];
            truth.assert_edges(edge_orbit::BANNER_FAR, |edge| {
                let overlaps = 4 * u128::from(squares[edge]) + diamonds(edge);
                u128::from(sums.by_edge[edge].banner_far) - overlaps
            });
            truth.assert_edges(edge_orbit::HOUSE_FLOOR, |edge| {
                u128::from(sums.by_edge[edge].house_floor) - diamonds(edge)
            });
            truth.assert_edges(edge_orbit::HOUSE_WALL, |edge| {
                u128::from(sums.by_edge[edge].house_wall) - 2 * diamonds(edge)
            });
        });
    }
}
