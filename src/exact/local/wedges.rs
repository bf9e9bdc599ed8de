//! The wedges of each colouring.
//!
//! Method: those whose middle is a member are products of its degrees by colour. For an outer middle,
//! walk the members' lists, and count how often each node has been met from each colour. The lists ascend,
//! so this takes one *window* of ranks at a time, and needs no table of all nodes.
//! Cost: the sum of the members' degrees.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::members::Members;
use super::node_set::NODES_PER_CHECK;
use super::root::{COLOURS, FIRST, MEMBER_COLOURS, OUTER, Root, SECOND};
use super::tuples::{ByThreeColours, ByTwoColours};
use crate::error::Result;
use crate::graph::Graph;
use crate::job::Job;
use crate::memory;

/// A window has about a rank for each entry of the lists, within these limits. The widest fits in an
/// L2 cache.
const NARROWEST_WINDOW: usize = 1 << 10;
const WIDEST_WINDOW: usize = 1 << 15;

type Degrees = [u32; COLOURS];

/// The rest of a member's list. The lowest next node sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cursor {
    next_node: Reverse<u32>,
    label: u32,
    place: u32,
}

/// One worker's scratch space.
#[derive(Default)]
pub struct WedgeCounter {
    /// For each rank of the window, the members that it has been met from.
    window: Vec<Degrees>,
    /// The arcs that have been walked in this window.
    walked: Vec<Range<usize>>,
}

/// Sums over the nodes in the members' lists.
#[derive(Default)]
struct MiddleSums {
    /// The wedges between two members, by their colours.
    between_members: ByTwoColours,
    /// By the colour of a member: the middles' degrees, for each of its edges.
    degrees: [i128; COLOURS],
}

impl WedgeCounter {
    /// With room for the vector to grow.
    pub const WINDOW_BYTES: usize = 2 * WIDEST_WINDOW * size_of::<Degrees>();

    pub fn count(
        &mut self,
        job: &Job,
        graph: &Graph,
        root: Root,
        members: &Members,
    ) -> Result<ByThreeColours> {
        let mut wedges = ByThreeColours::default();
        let mut sums = self.walk_lists(job, graph, members)?;
        let mut edges_outward = [0; COLOURS];
        // The walk met the members and the root too, which are no outer nodes.
        for (label, degrees) in members.degrees.iter().enumerate() {
            add_wedges_at(degrees, 1, &mut wedges[members.colour(label)]);
            sums.take_off(degrees, graph.degree(members.nodes[label]));
            edges_outward[members.colour(label)] += i128::from(degrees[OUTER]);
        }
        let by_colour = members.by_colour();
        for (&node, bit) in root.nodes().iter().zip([FIRST, SECOND]) {
            let joined = |colour: usize| if colour & bit == 0 { 0 } else { by_colour[colour] };
            sums.take_off(&std::array::from_fn(joined), graph.degree(node));
        }
        for start in MEMBER_COLOURS {
            let mut to_members = 0;
            for end in MEMBER_COLOURS {
                wedges[OUTER][start][end] = sums.between_members[start][end];
                to_members += sums.between_members[start][end];
            }
            // Any edge of the middle that leads neither back nor to another member.
            let to_outer = sums.degrees[start] - edges_outward[start] - to_members;
            wedges[OUTER][start][OUTER] = to_outer;
            wedges[OUTER][OUTER][start] = to_outer;
        }
        Ok(wedges)
    }

    fn walk_lists(&mut self, job: &Job, graph: &Graph, members: &Members) -> Result<MiddleSums> {
        let entries: usize = members.nodes.iter().map(|&node| graph.degree(node)).sum();
        let width = entries.clamp(NARROWEST_WINDOW, WIDEST_WINDOW);
        let window = memory::scratch(&mut self.window, width)?;
        memory::reserve(&mut self.walked, members.nodes.len())?;
        let cursor_at = |label: usize, place: usize| {
            let &node = graph.neighbours(members.nodes[label]).get(place)?;
            Some(Cursor { next_node: Reverse(node), label: label as u32, place: place as u32 })
        };
        let mut cursors = memory::with_capacity(members.nodes.len())?;
        cursors.extend((0..members.nodes.len()).filter_map(|label| cursor_at(label, 0)));
        let mut cursors = BinaryHeap::from(cursors);

        let mut sums = MiddleSums::default();
        let mut walks = 0usize;
        while let Some(&Cursor { next_node: Reverse(first_rank), .. }) = cursors.peek() {
            let is_within = |cursor: &Cursor| ((cursor.next_node.0 - first_rank) as usize) < width;
            while cursors.peek().is_some_and(is_within) {
                let Cursor { label, place, .. } = cursors.pop().expect("it was just seen");
                let label = label as usize;
                let arcs = graph.arcs(members.nodes[label]);
                let start = arcs.start + place as usize;
                let list = &graph.heads()[start..arcs.end];
                let end = start + sums.walk(graph, list, members.colour(label), first_rank, window);
                self.walked.push(start..end);
                cursors.extend(cursor_at(label, end - arcs.start));
                walks += 1;
                if walks.is_multiple_of(NODES_PER_CHECK) {
                    job.check()?;
                }
            }
            for arcs in self.walked.drain(..) {
                for &node in &graph.heads()[arcs] {
                    window[(node - first_rank) as usize] = [0; COLOURS];
                }
            }
        }
        Ok(sums)
    }
}

impl MiddleSums {
    /// Adds the nodes of a member's `list` that are within the window, and counts them.
    #[inline]
    fn walk(
        &mut self,
        graph: &Graph,
        list: &[u32],
        colour: usize,
        first_rank: u32,
        window: &mut [Degrees],
    ) -> usize {
        let mut this_member: Degrees = [0; COLOURS];
        this_member[colour] = 1;
        let mut met_before = [0u64; COLOURS];
        let mut degrees = 0;
        let mut count = 0;
        for &middle in list {
            let Some(met) = window.get_mut((middle - first_rank) as usize) else { break };
            for other in 0..COLOURS {
                met_before[other] += u64::from(met[other]);
                met[other] += this_member[other];
            }
            degrees += graph.degree(middle) as u64;
            count += 1;
        }
        for other in MEMBER_COLOURS {
            // A wedge between two members, in both directions.
            self.between_members[colour][other] += i128::from(met_before[other]);
            self.between_members[other][colour] += i128::from(met_before[other]);
        }
        self.degrees[colour] += i128::from(degrees);
        count
    }

    /// Takes off a middle of this `degree`, which is joined to so many members of each colour.
    fn take_off(&mut self, joined: &Degrees, degree: usize) {
        add_wedges_at(joined, -1, &mut self.between_members);
        for colour in MEMBER_COLOURS {
            self.degrees[colour] -= i128::from(joined[colour]) * degree as i128;
        }
    }
}

/// Adds the pairs of distinct neighbours of a node with these `degrees`, so many `times`.
#[inline(always)]
fn add_wedges_at(degrees: &Degrees, times: i128, wedges: &mut ByTwoColours) {
    for start in 0..COLOURS {
        for end in 0..COLOURS {
            let ends = degrees[end].saturating_sub(u32::from(start == end));
            wedges[start][end] += times * i128::from(u64::from(degrees[start]) * u64::from(ends));
        }
    }
}
