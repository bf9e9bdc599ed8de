//! The triangles of each colouring.
//!
//! Method: those of three members are listed along the links. What is left of the triangles on a link
//! has an outer tip. What is left of those on a member's edges to outer nodes has two outer corners.
//! Cost: the sum of the members' degrees, the paths of two links upward, and `arc_triangles`.

use super::arc_triangles::TriangleFinder;
use super::members::Members;
use super::node_set::NODES_PER_CHECK;
use super::root::{COLOURS, Colour, MEMBER_COLOURS, OUTER, Root};
use super::tuples::{ByThreeColours, ByTwoColours};
use crate::error::Result;
use crate::graph::Graph;
use crate::job::Job;
use crate::memory;

/// A word holds a count for each colour of member, so that one addition serves all three. No node has
/// 2²¹ upper neighbours in a graph of under 2⁴¹ edges.
const BITS_PER_COLOUR: usize = 21;

/// One worker's scratch space.
#[derive(Default)]
pub struct TriangleCounter {
    finder: TriangleFinder,
    /// By label: `one_of` its colour if the current member links to it, and else 0.
    marks: Vec<u64>,
}

/// What the counts need beside the members.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub graph: &'a Graph,
    /// The triangles on each arc, if they are stored.
    pub arc_triangles: Option<&'a [u32]>,
}

impl TriangleCounter {
    /// `edges` are those of `Tuples`.
    pub fn count(
        &mut self,
        job: &Job,
        surroundings: Surroundings,
        root: Root,
        members: &Members,
        edges: &ByTwoColours,
    ) -> Result<ByThreeColours> {
        let mut triangles = self.among_members(job, members)?;
        let on_edges = self.on_edges(job, surroundings, root, members)?;
        for a in MEMBER_COLOURS {
            let mut with_outer_and_member = 0;
            for b in MEMBER_COLOURS {
                let tips_in_root = edges[a][b] * i128::from((a & b).count_ones());
                let member_tips: i128 = MEMBER_COLOURS.iter().map(|&c| triangles[a][b][c]).sum();
                let outer_tips = on_edges[a][b] - tips_in_root - member_tips;
                triangles[a][b][OUTER] = outer_tips;
                triangles[a][OUTER][b] = outer_tips;
                triangles[OUTER][a][b] = outer_tips;
                with_outer_and_member += outer_tips;
            }
            let with_two_outer = on_edges[a][OUTER] - with_outer_and_member;
            triangles[a][OUTER][OUTER] = with_two_outer;
            triangles[OUTER][a][OUTER] = with_two_outer;
            triangles[OUTER][OUTER][a] = with_two_outer;
        }
        Ok(triangles)
    }

    fn among_members(&mut self, job: &Job, members: &Members) -> Result<ByThreeColours> {
        let marks = memory::scratch(&mut self.marks, members.nodes.len())?;
        // By the colours of the low, the middle and the high corner.
        let mut listed = [[[0u64; COLOURS]; COLOURS]; COLOURS];
        for low in 0..members.nodes.len() {
            if (low + 1).is_multiple_of(NODES_PER_CHECK) {
                job.check()?;
            }
            let middles = members.links_above(low).iter().map(|link| link.label as usize);
            for middle in middles.clone() {
                marks[middle] = one_of(members.colour(middle));
            }
            for middle in middles.clone() {
                let highs = members.links_above(middle).iter();
                let word: u64 = highs.map(|high| marks[high.label as usize]).sum();
                let by_high = &mut listed[members.colour(low)][members.colour(middle)];
                for colour in MEMBER_COLOURS {
                    by_high[colour] += word / one_of(colour) % (1 << BITS_PER_COLOUR);
                }
            }
            for middle in middles {
                marks[middle] = 0;
            }
        }
        let in_any_order = |a: Colour, b: Colour, c: Colour| {
            let orders = [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]];
            orders.iter().map(|&[low, middle, high]| i128::from(listed[low][middle][high])).sum()
        };
        use std::array::from_fn;
        Ok(from_fn(|a| from_fn(|b| from_fn(|c| in_any_order(a, b, c)))))
    }

    /// By the colours of a member and a neighbour: the triangles on such edges, whatever their tips.
    fn on_edges(
        &mut self,
        job: &Job,
        surroundings: Surroundings,
        root: Root,
        members: &Members,
    ) -> Result<ByTwoColours> {
        let Surroundings { graph, arc_triangles } = surroundings;
        let mut sums = ByTwoColours::default();
        for (label, &node) in members.nodes.iter().enumerate() {
            if (label + 1).is_multiple_of(NODES_PER_CHECK) {
                job.check()?;
            }
            let colour = members.colour(label);
            let on_arcs = self.finder.on_arcs(job, graph, arc_triangles, node)?;
            // All edges count as outward at first.
            let mut outward: u64 = on_arcs.iter().map(|&count| u64::from(count)).sum();
            for root_node in root.nodes() {
                if let Ok(place) = graph.neighbours(node).binary_search(root_node) {
                    outward -= u64::from(on_arcs[place]);
                }
            }
            sums[colour][OUTER] += i128::from(outward);
            let mut on_links = [0u64; COLOURS];
            for link in members.links_above(label) {
                on_links[members.colour(link.label as usize)] +=
                    u64::from(on_arcs[link.place as usize]);
            }
            for other in MEMBER_COLOURS {
                for [from, to] in [[colour, other], [other, colour]] {
                    sums[from][to] += i128::from(on_links[other]);
                    sums[from][OUTER] -= i128::from(on_links[other]);
                }
            }
        }
        Ok(sums)
    }
}

#[inline(always)]
fn one_of(colour: Colour) -> u64 {
    1 << (BITS_PER_COLOUR * (colour - 1))
}
