//! The edges among the neighbours of one node, `low`, as rows of bits for `cliques`.
//!
//! The *members* are those neighbours that can matter, numbered with the upper ones first. Each upper
//! member has a row, with a bit for each member that it is joined to. A *link* is an edge from a member
//! to an upper member above it. Between two upper members, it stands for a triangle whose lowest node
//! is `low`.
//!
//! Method: mark the upper members, and find each member's links.
//! Cost: at most the lengths of the members' lists of upper neighbours.

use std::ops::Range;

use super::bits::{join_to_higher, row, set, words_for};
use super::marks::{Link, Marks};
use super::oriented::Oriented;
use crate::error::Result;
use crate::memory;
use crate::simd::prefetch_list;

/// How many members ahead their lists are prefetched, and how many cache lines of each.
const MEMBERS_AHEAD: usize = 4;
const LIST_LINES: usize = 3;

#[derive(Clone, Copy)]
pub struct CliqueMember {
    pub node: u32,
    /// The edge between it and `low`.
    pub edge: u32,
    /// The triangles on that edge.
    pub triangles: u32,
    pub degree: u32,
}

pub struct CliqueRows {
    pub members: Vec<CliqueMember>,
    pub upper_members: usize,
    /// Grouped by their lower member, and labelled with their higher one. Lower members keep theirs
    /// only for the edge orbits of order 5.
    links: Vec<Link>,
    /// By member, with one more at the end: where its group starts.
    first_links: Vec<usize>,
    rows: Vec<u64>,
    marks: Marks,
}

impl CliqueRows {
    pub fn new(nodes: usize) -> Result<Self> {
        Ok(CliqueRows {
            members: Vec::new(),
            upper_members: 0,
            links: Vec::new(),
            first_links: Vec::new(),
            rows: Vec::new(),
            marks: Marks::new(nodes)?,
        })
    }

    /// The words in a row.
    pub fn words(&self) -> usize {
        words_for(self.members.len())
    }

    /// The row of an upper member. `words` is passed in so that it can be a constant.
    #[inline(always)]
    pub fn row(&self, upper_member: usize, words: usize) -> &[u64] {
        row(&self.rows, upper_member, words)
    }

    /// The numbers of the links from these members.
    #[inline(always)]
    pub fn link_numbers(&self, members: Range<usize>) -> Range<usize> {
        self.first_links[members.start]..self.first_links[members.end]
    }

    /// The member's links, each after its number.
    #[inline(always)]
    pub fn links_of(&self, member: usize) -> impl ExactSizeIterator<Item = (usize, Link)> {
        let numbers = self.link_numbers(member..member + 1);
        numbers.clone().zip(self.links[numbers].iter().copied())
    }

    /// The links between upper members. They are numbered first.
    #[inline(always)]
    pub fn triangle_count(&self) -> usize {
        self.first_links[self.upper_members]
    }

    /// Fills everything for the node `low`, and returns whether it is the lowest node of a triangle.
    /// If not, the rest is of no use. `prefetch_for` sees the edge of each link between upper members.
    #[inline(always)]
    pub fn gather<const ORDER_5: bool, const OF_EDGES: bool>(
        &mut self,
        oriented: &Oriented,
        triangles: &[u32],
        low: u32,
        prefetch_for: impl Fn(usize),
    ) -> Result<bool> {
        self.members.clear();
        memory::reserve(&mut self.members, oriented.graph.degree(low))?;
        // An upper member must be in a triangle with `low`.
        self.members.extend(members_on(oriented, triangles, oriented.upper_arcs(low), 1));
        self.upper_members = self.members.len();
        if self.upper_members < 2 {
            return Ok(false);
        }
        self.marks.set(self.members.iter().map(|member| member.node))?;
        if ORDER_5 {
            // A lower one matters only as an apex. It is then in a 4-clique with `low`, and so in at
            // least two triangles.
            self.members.extend(members_on(oriented, triangles, oriented.lower_arcs(low), 2));
        }
        let cells = self.upper_members * self.words();
        memory::scratch(&mut self.rows, cells)?.fill(0);
        memory::scratch(&mut self.first_links, self.members.len() + 1)?;
        (0..MEMBERS_AHEAD).for_each(|member| self.marks.prefetch_above(oriented, member));
        for member in 0..self.upper_members {
            self.link_member(oriented, member, true, &prefetch_for)?;
        }
        if self.triangle_count() == 0 {
            return Ok(false);
        }
        for member in self.upper_members..self.members.len() {
            self.link_member(oriented, member, OF_EDGES, &prefetch_for)?;
        }
        Ok(true)
    }

    /// The member's edges to nodes above both itself and `low`.
    #[inline(always)]
    fn edges_upward(&self, oriented: &Oriented, member: usize) -> Range<usize> {
        let CliqueMember { node, edge, .. } = self.members[member];
        oriented.upper_edges_after(node, edge)
    }

    /// Finds the member's links, and sets their bits.
    #[inline(always)]
    fn link_member(
        &mut self,
        oriented: &Oriented,
        member: usize,
        keeps_links: bool,
        prefetch_for: &impl Fn(usize),
    ) -> Result<()> {
        if member + MEMBERS_AHEAD < self.members.len() {
            let edges = self.edges_upward(oriented, member + MEMBERS_AHEAD);
            prefetch_list::<LIST_LINES, _>(&oriented.higher_ends, edges);
        }
        let words = self.words();
        let is_upper = member < self.upper_members;
        let edges = self.edges_upward(oriented, member);
        let first_label = if is_upper { member + 1 } else { 0 };
        let start = self.first_links[member];
        let room = memory::scratch(&mut self.links, start + self.marks.room_for_links())?;
        let node = self.members[member].node;
        let links = self.marks.links(oriented, node, edges, first_label, &mut room[start..]);
        let rows = &mut self.rows[..];
        let labels = links.iter().map(|link| link.label());
        if is_upper {
            join_to_higher(rows, words, member, labels);
            links.iter().for_each(|link| prefetch_for(link.edge()));
        } else {
            labels.for_each(|label| set(rows, label, words, member));
        }
        self.first_links[member + 1] = start + if keeps_links { links.len() } else { 0 };
        Ok(())
    }
}

/// The neighbours at the ends of `arcs` whose edge is in at least `least_triangles` triangles.
#[inline(always)]
fn members_on(
    oriented: &Oriented,
    triangles: &[u32],
    arcs: Range<usize>,
    least_triangles: u32,
) -> impl Iterator<Item = CliqueMember> {
    arcs.filter_map(move |arc| {
        let node = oriented.graph.heads()[arc];
        let edge = oriented.edge_of[arc];
        let triangles = triangles[edge as usize];
        let degree = || oriented.graph.degree(node) as u32;
        (triangles >= least_triangles).then(|| CliqueMember {
            node,
            edge,
            triangles,
            degree: degree(),
        })
    })
}
