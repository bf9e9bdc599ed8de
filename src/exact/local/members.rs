//! A root's members, their colours, and the links among them.
//!
//! Method: merge the lists of the root's nodes, and find the links by `node_set`.
//! Cost: the members, and their upper neighbours.

use super::node_set::{Link, NodeSet};
use super::root::{COLOURS, Colour, FIRST, OUTER, Root, SECOND};
use crate::error::Result;
use crate::graph::{Graph, span};
use crate::job::Job;
use crate::memory;

/// One worker's scratch space. Its vectors go by label, in ascending order of rank.
#[derive(Default)]
pub struct Members {
    pub nodes: Vec<u32>,
    colours: Vec<u8>,
    /// Each member's neighbours of each colour. The root's nodes have none.
    pub degrees: Vec<[u32; COLOURS]>,
    /// The links of all members end to end, and where those of each end.
    links: Vec<Link>,
    link_ends: Vec<u64>,
    set: NodeSet,
}

/// Whether `Members::find_links` keeps the links, or only counts them.
#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    Kept,
    Counted,
}

impl Members {
    pub fn gather(&mut self, graph: &Graph, root: Root) -> Result<()> {
        let (first_list, second_list) = match root {
            Root::Node(node) => (graph.neighbours(node), &[][..]),
            Root::Pair([first, second]) => (graph.neighbours(first), graph.neighbours(second)),
        };
        self.nodes.clear();
        self.colours.clear();
        memory::reserve(&mut self.nodes, root.degrees(graph))?;
        memory::reserve(&mut self.colours, root.degrees(graph))?;
        let mut first_place = 0;
        let mut second_place = 0;
        while first_place < first_list.len() || second_place < second_list.len() {
            // No node has the highest number.
            let of_first = first_list.get(first_place).copied().unwrap_or(u32::MAX);
            let of_second = second_list.get(second_place).copied().unwrap_or(u32::MAX);
            let node = of_first.min(of_second);
            let in_first = usize::from(of_first == node);
            let in_second = usize::from(of_second == node);
            first_place += in_first;
            second_place += in_second;
            if !root.nodes().contains(&node) {
                self.nodes.push(node);
                self.colours.push((FIRST * in_first + SECOND * in_second) as u8);
            }
        }
        Ok(())
    }

    /// Fills `degrees`.
    pub fn find_links(&mut self, job: &Job, graph: &Graph, keep: Links) -> Result<()> {
        let Members { nodes, colours, degrees, links, link_ends, set } = self;
        degrees.clear();
        links.clear();
        link_ends.clear();
        memory::scratch(degrees, nodes.len())?;
        memory::reserve(link_ends, nodes.len())?;
        set.each_nodes_links(job, graph, nodes, |lower, found| {
            let colour = usize::from(colours[lower]);
            for link in found {
                let higher = link.label as usize;
                degrees[lower][usize::from(colours[higher])] += 1;
                degrees[higher][colour] += 1;
            }
            // The links from lower members have all been found by now.
            let not_outer = degrees[lower].iter().sum::<u32>() + colour.count_ones();
            degrees[lower][OUTER] = graph.degree(nodes[lower]) as u32 - not_outer;
            if keep == Links::Kept {
                memory::reserve(links, found.len())?;
                links.extend_from_slice(found);
                link_ends.push(links.len() as u64);
            }
            Ok(())
        })
    }

    #[inline(always)]
    pub fn colour(&self, label: usize) -> Colour {
        self.colours[label].into()
    }

    /// The member's links to higher ones, if they were kept.
    #[inline(always)]
    pub fn links_above(&self, label: usize) -> &[Link] {
        &self.links[span(&self.link_ends, label..label + 1)]
    }

    /// How many there are of each colour. The outer nodes are not counted.
    pub fn by_colour(&self) -> [u32; COLOURS] {
        let mut counts = [0; COLOURS];
        for &colour in &self.colours {
            counts[usize::from(colour)] += 1;
        }
        counts
    }
}
