//! The edges among the neighbours of one node that can be chords, for `pairs`.
//!
//! A chord joins two neighbours that the node shares with a partner. So each of its ends is in a
//! triangle with the node, and is shared by some partner. Such neighbours are the *members*. They go by
//! their places in the node's list.
//!
//! Method: mark the members, and find the links among them. A member's links are kept as a row of bits.
//! At a node of high degree rows are long, and a member with few links has a list instead.
//! Cost: at most the lengths of the members' lists of upper neighbours.

use std::ops::Range;

use super::bits::{VECTOR_WORDS, count_common, each_bit, has, join_to_higher, row, set};
use super::marks::{Link, Marks};
use super::oriented::Oriented;
use super::pair_uniform::UniformChords;
use crate::error::Result;
use crate::memory;

/// How many members ahead their lists are prefetched.
const MEMBERS_AHEAD: usize = 4;
/// Looking up one bit is taken to cost as much as a popcount over this many words.
const WORDS_PER_LOOKUP: usize = 4;

/// The places that one place is linked to.
#[derive(Clone, Copy)]
pub enum Linked<'a> {
    Row(&'a [u64]),
    List(&'a [u32]),
}

impl Linked<'_> {
    /// How many of them are set in `shared`.
    #[inline(always)]
    pub fn count_within(self, shared: &[u64]) -> u64 {
        match self {
            Linked::Row(linked) => count_common(linked, shared),
            Linked::List(linked) => {
                linked.iter().map(|&place| u64::from(has(shared, place as usize))).sum()
            }
        }
    }
}

/// Where a place's links are, if rows are long.
#[derive(Clone)]
enum Storage {
    Row(usize),
    List(Range<usize>),
}

impl Storage {
    #[inline(always)]
    fn add(&mut self, place: usize, rows: &mut [u64], words: usize, lists: &mut [u32]) {
        match self {
            Storage::Row(index) => set(rows, *index, words, place),
            Storage::List(range) => {
                lists[range.end] = place as u32;
                range.end += 1;
            }
        }
    }
}

/// A link, as its lower member keeps it for the edge orbits.
#[derive(Clone, Copy)]
pub struct UpwardLink {
    pub edge: u32,
    pub place: u32,
}

/// The graph among the members.
#[derive(Default)]
pub struct ChordGraph {
    /// Their places.
    pub members: Vec<u32>,
    /// By place. Where rows are short, this is not used, and every place has a row.
    storage: Vec<Storage>,
    rows: Vec<u64>,
    lists: Vec<u32>,
    /// Grouped by their lower member, and in ascending order.
    pub upward_links: Vec<UpwardLink>,
    /// By place: its part of `upward_links`.
    upward_ranges: Vec<[usize; 2]>,
    found: Vec<Link>,
}

impl ChordGraph {
    #[inline(always)]
    pub fn linked_to(&self, place: usize, words: usize) -> Linked<'_> {
        if words <= VECTOR_WORDS {
            return Linked::Row(row(&self.rows, place, words));
        }
        match &self.storage[place] {
            Storage::Row(index) => Linked::Row(row(&self.rows, *index, words)),
            Storage::List(range) => Linked::List(&self.lists[range.clone()]),
        }
    }

    /// The numbers of a member's upward links. Only the edge orbits have them.
    #[inline(always)]
    pub fn upward_from(&self, place: usize) -> Range<usize> {
        let [start, end] = self.upward_ranges[place];
        start..end
    }

    /// Lists the members at `node`, and tells if they are all joined or none. `shared` is a row of the
    /// neighbours that any partner shares.
    #[inline(always)]
    pub fn list_members(
        &mut self,
        oriented: &Oriented,
        triangles: &[u32],
        node: u32,
        shared: &[u64],
    ) -> Result<Option<UniformChords>> {
        let edges = &oriented.edge_of[oriented.graph.arcs(node)];
        self.members.clear();
        memory::reserve(&mut self.members, edges.len())?;
        let mut are_joined_to_all = true;
        each_bit(shared, |place| {
            let tips = triangles[edges[place] as usize] as usize;
            are_joined_to_all &= tips == edges.len() - 1;
            if tips > 0 {
                self.members.push(place as u32);
            }
        });
        if self.members.len() < 2 {
            return Ok(Some(UniformChords::None));
        }
        Ok(are_joined_to_all.then_some(UniformChords::All))
    }

    /// Finds the links among the members that have been listed.
    #[inline(always)]
    pub fn link_members<const OF_EDGES: bool>(
        &mut self,
        oriented: &Oriented,
        triangles: &[u32],
        marks: &mut Marks,
        node: u32,
        words: usize,
    ) -> Result<()> {
        let neighbours = oriented.graph.neighbours(node);
        let edges = &oriented.edge_of[oriented.graph.arcs(node)];
        let triangles_at = |place: usize| triangles[edges[place] as usize] as usize;
        self.make_room(neighbours.len(), words, triangles_at)?;
        self.upward_links.clear();
        memory::scratch(&mut self.upward_ranges, if OF_EDGES { neighbours.len() } else { 0 })?;

        marks.set(self.members.iter().map(|&place| neighbours[place as usize]))?;
        let room = memory::scratch(&mut self.found, marks.room_for_links())?;
        let rows = &mut self.rows[..];
        let members = &self.members[..];
        (0..MEMBERS_AHEAD).for_each(|label| marks.prefetch_above(oriented, label));
        for (label, &place) in self.members.iter().enumerate() {
            marks.prefetch_above(oriented, label + MEMBERS_AHEAD);
            let links = marks.links_above(oriented, label, room);
            let others = links.iter().map(|link| members[link.label()] as usize);
            let place = place as usize;
            if words <= VECTOR_WORDS {
                join_to_higher(rows, words, place, others);
            } else {
                for other in others {
                    self.storage[place].add(other, rows, words, &mut self.lists);
                    self.storage[other].add(place, rows, words, &mut self.lists);
                }
            }
            if OF_EDGES {
                let start = self.upward_links.len();
                self.upward_ranges[place] = [start, start + links.len()];
                memory::reserve(&mut self.upward_links, links.len())?;
                self.upward_links.extend(links.iter().map(|link| UpwardLink {
                    edge: link.edge() as u32,
                    place: self.members[link.label()],
                }));
            }
        }
        Ok(())
    }

    /// Each of a member's links closes a triangle on its edge to the node, which bounds their number.
    #[inline(always)]
    fn make_room(
        &mut self,
        places: usize,
        words: usize,
        triangles_at: impl Fn(usize) -> usize,
    ) -> Result<()> {
        let mut row_count = places;
        if words > VECTOR_WORDS {
            row_count = 0;
            let mut list_room = 0;
            self.storage.clear();
            memory::reserve(&mut self.storage, places)?;
            self.storage.resize(places, Storage::List(0..0));
            for &place in &self.members {
                let most_links = triangles_at(place as usize);
                if most_links < words / WORDS_PER_LOOKUP {
                    self.storage[place as usize] = Storage::List(list_room..list_room);
                    list_room += most_links;
                } else {
                    self.storage[place as usize] = Storage::Row(row_count);
                    row_count += 1;
                }
            }
            memory::scratch(&mut self.lists, list_room)?;
        }
        memory::scratch(&mut self.rows, row_count * words)?.fill(0);
        Ok(())
    }
}
