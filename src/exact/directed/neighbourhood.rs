//! The edges among some of a node's neighbours, and the two shapes that need them.
//!
//! Method: those neighbours are the *members*, and an edge between two is a *link*, from the lower one.
//! A link is a triangle at the node, and three members that are all linked make a 4-clique with it.
//! Cost: the members' upper neighbours, and then the paths of two links.

use std::ops::Range;

use super::shapes::{Placements, Shape};
use super::triangles::EdgeTips;
use super::typed::{THREE_KINDS, TWO_KINDS, TypedGraph, add_multiples, two_kinds};
use crate::error::Result;
use crate::exact::marks::{Link, Marks};
use crate::graph::kind::KINDS;
use crate::job::Job;
use crate::memory;

/// What a worker holds for each node of the graph, for each member, and for each link. Lists that
/// grow take up to twice their size.
pub const BYTES_PER_NODE: usize = size_of::<u32>();
pub const BYTES_PER_MEMBER: usize =
    2 * (size_of::<Link>() + size_of::<usize>() + 2 * size_of::<u32>());
pub const BYTES_PER_LINK: usize = 2 * size_of::<MemberLink>();

/// The mark of a member that is no third one of a clique. Its cells come after those of all typings.
const UNMARKED: u8 = THREE_KINDS as u8;
/// A power of two, so that masking an index spares checking it.
const CELLS: usize = (THREE_KINDS + KINDS).next_power_of_two();
/// From so many links on, a member may take long enough to deserve its own check for cancellation.
const LINKS_FOR_OWN_CHECK: usize = 64;

#[derive(Clone, Copy)]
struct MemberLink {
    higher: u32,
    kind: u8,
}

pub struct Neighbourhood {
    marks: Marks,
    found: Vec<Link>,
    /// The arcs from the node to the members.
    arcs: Range<usize>,
    /// Grouped by their lower member.
    links: Vec<MemberLink>,
    /// By member, with one more at the end: where its group starts.
    first_links: Vec<usize>,
    /// By member: the kinds of its edges from the node and from a clique's first member, or `UNMARKED`.
    thirds: Vec<u8>,
    /// By the kinds of a clique's first three edges, and then of its last three.
    cliques: Vec<[u64; CELLS]>,
}

impl Neighbourhood {
    pub fn new(nodes: usize) -> Result<Neighbourhood> {
        Ok(Neighbourhood {
            marks: Marks::new(nodes)?,
            found: Vec::new(),
            arcs: 0..0,
            links: Vec::new(),
            first_links: Vec::new(),
            thirds: Vec::new(),
            cliques: vec![[0; CELLS]; THREE_KINDS],
        })
    }

    /// Takes the heads of `arcs` as members. `visit` sees each link's edge, with the typing of its
    /// triangle.
    #[inline(always)]
    fn gather(
        &mut self,
        graph: &TypedGraph,
        arcs: Range<usize>,
        mut visit: impl FnMut(usize, usize),
    ) -> Result<()> {
        let oriented = &graph.oriented;
        self.marks.set(oriented.graph.heads()[arcs.clone()].iter().copied())?;
        let room = memory::scratch(&mut self.found, self.marks.room_for_links())?;
        let first_links = memory::scratch(&mut self.first_links, arcs.len() + 1)?;
        self.links.clear();
        for (member, arc) in arcs.clone().enumerate() {
            self.marks.prefetch_above(oriented, member + 2);
            let found = self.marks.links_above(oriented, member, room);
            memory::reserve(&mut self.links, found.len())?;
            for link in found {
                let kind = graph.upward[link.edge()];
                let from_node = two_kinds(graph.kind(arc), graph.kind(arcs.start + link.label()));
                visit(link.edge(), two_kinds(from_node, kind.into()));
                self.links.push(MemberLink { higher: link.label() as u32, kind });
            }
            first_links[member + 1] = self.links.len();
        }
        self.arcs = arcs;
        Ok(())
    }

    /// The diamonds that have the node as a tip, and all its 4-cliques.
    #[inline(always)]
    pub fn add_all(
        &mut self,
        job: &Job,
        placements: &mut Placements,
        graph: &TypedGraph,
        tips: &EdgeTips,
        node: u32,
    ) -> Result<()> {
        let diamonds = &mut placements[Shape::DiamondTip];
        // A triangle, and any tip on its far edge.
        self.gather(graph, graph.oriented.graph.arcs(node), |edge, triangle| {
            add_multiples(&mut diamonds[TWO_KINDS * triangle..], 1, &tips.by_edge[edge]);
        })?;
        self.add_cliques(job, placements, graph)
    }

    /// Only the 4-cliques whose lowest node it is.
    #[inline(always)]
    pub fn add_upper_cliques(
        &mut self,
        job: &Job,
        placements: &mut Placements,
        graph: &TypedGraph,
        node: u32,
    ) -> Result<()> {
        self.gather(graph, graph.oriented.upper_arcs(node), |_, _| {})?;
        self.add_cliques(job, placements, graph)
    }

    #[inline(always)]
    fn add_cliques(
        &mut self,
        job: &Job,
        placements: &mut Placements,
        graph: &TypedGraph,
    ) -> Result<()> {
        if self.links.len() < Shape::Triangle.edges().len() {
            return Ok(());
        }
        let thirds = memory::scratch(&mut self.thirds, self.arcs.len())?;
        thirds.fill(UNMARKED);
        let links_of =
            |member: usize| &self.links[self.first_links[member]..self.first_links[member + 1]];
        let from_node = |member: u32| graph.kind(self.arcs.start + member as usize);
        for first in 0..self.arcs.len() {
            let links = links_of(first);
            if links.len() >= LINKS_FOR_OWN_CHECK {
                job.check()?;
            }
            for link in links {
                thirds[link.higher as usize] =
                    (KINDS * two_kinds(from_node(link.higher), link.kind.into())) as u8;
            }
            // The highest has no marked member above it.
            for second in &links[..links.len().saturating_sub(1)] {
                let from_node = two_kinds(from_node(first as u32), from_node(second.higher));
                let cliques = &mut self.cliques[two_kinds(from_node, second.kind.into())];
                for third in links_of(second.higher as usize) {
                    cliques[usize::from(thirds[third.higher as usize] + third.kind) % CELLS] += 1;
                }
            }
            links.iter().for_each(|link| thirds[link.higher as usize] = UNMARKED);
        }
        for (sums, cliques) in
            placements[Shape::Clique4].chunks_mut(THREE_KINDS).zip(&mut self.cliques)
        {
            sums.iter_mut().zip(std::mem::take(cliques)).for_each(|(sum, cliques)| *sum += cliques);
        }
        Ok(())
    }
}
