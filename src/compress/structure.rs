//! The code of one graph, for encoder and decoder alike. `docs/compressing.md` has it in words.
//!
//! Method: vertices take turns in the order of their numbers. Each names the new blocks that its edges
//! lead to, and then its links to vertices that wait for their turn. Cost: O(m + n · WINDOW) decisions.
//! Every context here is part of the format.

use super::arrange::{Arranged, Opening};
use super::coder::{Code, Topic};
use super::damaged;
use super::mixer::{Contexts, hash};
use crate::error::Result;
use crate::graph::Edge;
use crate::job::Job;
use crate::memory;
use crate::substructure::shape::{Shape, members};

/// So many waiting vertices get a decision each. Links beyond them are coded by distance.
pub const WINDOW: usize = 128;
/// Rings through the search's tree are measured up to this length.
const LONGEST_RING: u32 = 9;

#[derive(Clone, Copy, Default)]
pub struct Vertex {
    /// Its atom and its place there. 0 for a single vertex.
    pub kind: u32,
    /// Among the edges that are known so far.
    degree: u32,
    /// Bit i: whether it is adjacent to the vertex that had its turn i before `stamp`.
    recent: u128,
    stamp: u32,
    block_end: u32,
    /// Of its block: the vertex that led to it, and a hash of the way there, one and two blocks long.
    parent: u32,
    way: [u32; 2],
    depth: u32,
}

impl Vertex {
    fn recent_at(&self, turn: u32) -> u128 {
        self.recent.checked_shl(turn - self.stamp).unwrap_or(0)
    }
}

/// Small counts as they are, and larger ones ever more coarsely.
fn coarse(count: u32) -> u32 {
    if count < 8 { count } else { 2 * count.ilog2() + 2 + (count >> (count.ilog2() - 1) & 1) }
}

pub struct Structure<'a> {
    job: &'a Job<'a>,
    atoms: &'a [Shape],
    /// The vertices and edges that the file may still hold.
    pub left: [usize; 2],
    /// Of the latest graph. Each edge has its lower end first.
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
    /// Hashes of all that has been said of this graph, and of the cuts of this block.
    history: u32,
    cuts: u32,
    /// Of the turn before: its children and links, and its neighbours among the recent.
    before: ([u32; 2], u128),
    links: u32,
}

/// What is yet to be encoded. A decoder's is empty.
struct Known<'a> {
    openings: &'a [Opening],
    links: &'a [Edge],
}

impl Known<'_> {
    fn opening(&mut self, parent: Option<u32>) -> Option<Opening> {
        let next = self.openings.first().filter(|next| next.parent == parent).copied();
        next.inspect(|_| self.openings = &self.openings[1..])
    }

    fn link(&self, turn: u32) -> Option<u32> {
        self.links.first().filter(|link| link[0] == turn).map(|link| link[1])
    }
}

impl<'a> Structure<'a> {
    pub fn new(job: &'a Job, atoms: &'a [Shape], left: [usize; 2]) -> Self {
        let (vertices, edges) = (Vec::new(), Vec::new());
        Structure {
            job,
            atoms,
            left,
            vertices,
            edges,
            history: 0,
            cuts: 0,
            before: ([0; 2], 0),
            links: 0,
        }
    }

    pub fn code(&mut self, coder: &mut impl Code, known: &Arranged) -> Result<()> {
        let mut known = Known { openings: &known.openings, links: &known.links };
        self.vertices.clear();
        self.edges.clear();
        (self.history, self.before, self.links) = (0, ([0; 2], 0), 0);
        let (mut turn, mut last_size) = (0u32, 0);
        for components in 0.. {
            let (size, few) = (self.vertices.len() as u32, coarse(components));
            let last = hash(&[few.min(2), last_size]);
            let contexts = [
                few.min(2),
                few,
                hash(&[few, coarse(size)]),
                size,
                last,
                self.history,
                few.min(1),
                last,
            ];
            let opening = known.opening(None);
            if !coder.decide(
                Topic::Component,
                few.min(1) as usize,
                0,
                &contexts,
                opening.is_some(),
            )? {
                break;
            }
            let atom =
                coder.number(Topic::Root, &contexts, opening.map_or(0, |root| root.atom.into()))?;
            self.open(atom, None)?;
            while (turn as usize) < self.vertices.len() {
                if turn.is_multiple_of(256) {
                    self.job.check()?;
                }
                self.take_turn(coder, &mut known, turn)?;
                turn += 1;
            }
            last_size = turn - size;
        }
        Ok(())
    }

    /// Numbers a block. `way_in` is its parent, and the place where that one's edge ends.
    fn open(&mut self, atom: u64, way_in: Option<(u32, u64)>) -> Result<()> {
        let (first, (parent, entry)) =
            (self.vertices.len() as u32, way_in.unwrap_or((u32::MAX, 0)));
        let shape = self.atoms.get(atom as usize).filter(|shape| entry < shape.vertices() as u64);
        let shape = shape.ok_or_else(|| damaged("it names an atom that it does not hold"))?;
        self.spend(0, shape.vertices())?;
        let from = self.vertices.get(parent as usize).copied();
        let step = from.map_or(0, |from| hash(&[from.kind, from.degree.min(6), entry as u32]));
        let (way, depth) =
            from.map_or(([0; 2], 0), |from| ([step, hash(&[step, from.way[0]])], from.depth + 1));
        let block_end = first + shape.vertices() as u32;
        memory::reserve(&mut self.vertices, shape.vertices())?;
        self.vertices.extend((0..shape.vertices()).map(|place| {
            let (kind, degree) = ((atom as u32) << 5 | place as u32, shape.degree(place) as u32);
            Vertex { kind, degree, block_end, parent, way, depth, ..Vertex::default() }
        }));
        self.history = hash(&[self.history, atom as u32, entry as u32]);
        way_in.map_or(Ok(()), |_| self.join(parent, first + entry as u32, 1))
    }

    fn spend(&mut self, what: usize, count: usize) -> Result<()> {
        let left = self.left[what].checked_sub(count);
        self.left[what] = left.ok_or_else(|| damaged("it holds more than it declares"))?;
        Ok(())
    }

    /// `news` is 0 for an atom's own edge, which the degrees already count.
    fn join(&mut self, turn: u32, other: u32, news: u32) -> Result<()> {
        self.spend(1, 1)?;
        memory::reserve(&mut self.edges, 1)?;
        self.edges.push([turn, other]);
        self.vertices[turn as usize].degree += news;
        let other = &mut self.vertices[other as usize];
        (other.recent, other.stamp) = (other.recent_at(turn) | 1, turn);
        other.degree += news;
        Ok(())
    }

    fn take_turn(&mut self, coder: &mut impl Code, known: &mut Known, turn: u32) -> Result<()> {
        let own = self.vertices[turn as usize];
        let (place, recent) = (own.kind & 31, own.recent_at(turn));
        for other in members(self.atoms[own.kind as usize >> 5].rows[place as usize] >> place) {
            self.join(turn, turn + other as u32, 0)?;
        }
        if place == 0 {
            self.cuts = 0;
        }
        // Whether it follows a neighbour, and whether it had the same neighbours before that one.
        let likeness = (recent & 2) as u32 | u32::from(recent >> 2 == self.before.1 >> 1);
        let children = self.children(coder, known, turn, likeness)?;
        let links =
            self.near_links(coder, known, turn, likeness)? + self.far_links(coder, known, turn)?;
        self.cuts = hash(&[self.cuts, self.vertices[turn as usize].degree]);
        self.history = hash(&[self.history, children]);
        (self.before, self.links) = (([children, links], recent), self.links + links);
        Ok(())
    }

    fn children(
        &mut self,
        coder: &mut impl Code,
        known: &mut Known,
        turn: u32,
        likeness: u32,
    ) -> Result<u32> {
        let (mut children, mut last) = (0, 0);
        loop {
            let (own, size) = (self.vertices[turn as usize], self.vertices.len() as u32);
            let state = hash(&[coarse(children), coarse(own.degree), own.kind.min(1)]);
            let here = hash(&[state, own.kind, last]);
            let (others, density) =
                (size - own.block_end, coarse(8 * self.links.min(1 << 24) / (turn + 1)));
            let contexts: Contexts = [
                hash(&[state, own.depth.min(2), density]),
                here,
                hash(&[here, self.cuts]),
                hash(&[here, self.cuts, own.way[0]]),
                hash(&[here, self.cuts, own.way[1], others.min(2)]),
                hash(&[state, size, others.min(3), u32::from(turn + 1 == own.block_end)]),
                hash(&[
                    state,
                    likeness,
                    coarse(self.before.0[0]),
                    coarse(others),
                    coarse(own.depth),
                ]),
                self.history,
            ];
            let (opening, set) = (known.opening(Some(turn)), 2 * own.kind.min(1) + children.min(1));
            if !coder.decide(Topic::Child, set as usize, 0, &contexts, opening.is_some())? {
                return Ok(children);
            }
            let (opening, mut atom, mut entry) = (opening.unwrap_or_default(), 0, 0);
            if self.atoms.len() > 1 {
                atom = coder.number(Topic::Atom, &contexts, opening.atom.into())?;
            }
            if atom > 0 {
                let mut contexts = contexts.map(|context| hash(&[context, atom as u32]));
                contexts[0] = atom as u32;
                entry = coder.number(Topic::Entry, &contexts, opening.entry.into())?;
            }
            self.open(atom, Some((turn, entry)))?;
            (children, last) = (children + 1, atom as u32 + 1);
        }
    }

    /// The length of the ring that a link would close, in blocks.
    fn ring(&self, turn: u32, other: u32) -> u32 {
        let (mut ends, mut length) = ([turn, other].map(|end| &self.vertices[end as usize]), 1);
        while ends[0].block_end != ends[1].block_end && length < LONGEST_RING {
            let deeper = usize::from(ends[1].depth >= ends[0].depth);
            (ends[deeper], length) = (&self.vertices[ends[deeper].parent as usize], length + 1);
        }
        length
    }

    fn near_links(
        &mut self,
        coder: &mut impl Code,
        known: &mut Known,
        turn: u32,
        likeness: u32,
    ) -> Result<u32> {
        let own = self.vertices[turn as usize];
        let (recent, end) =
            (own.recent_at(turn), self.vertices.len().min(own.block_end as usize + WINDOW));
        let (mut candidates, mut count) = ([(0, 0); WINDOW], 0);
        let (mut rings, mut most_common, mut twins, mut echoes) = (0, 0, 0, 0);
        for other in own.block_end..end as u32 {
            let theirs = self.vertices[other as usize].recent_at(turn);
            if theirs & 1 == 0 {
                candidates[count] = (other, self.ring(turn, other));
                rings |= 1 << candidates[count].1;
                most_common = most_common.max((theirs & recent).count_ones());
                (twins, echoes) =
                    (twins + u32::from(theirs == recent), echoes + (theirs >> 1 & 1) as u32);
                count += 1;
            }
        }
        if count == 0 {
            return Ok(0);
        }
        let (degree, earlier) = (coarse(own.degree), coarse(recent.count_ones()));
        let density = coarse(8 * self.links.min(1 << 24) / (turn + 1));
        let contexts = [
            hash(&[degree, own.kind.min(1), density]),
            hash(&[degree, own.kind, self.cuts]),
            hash(&[degree, own.kind.min(1), rings]),
            hash(&[degree, own.kind, rings, own.way[0]]),
            hash(&[earlier, coarse(most_common), twins.min(2), density / 2]),
            hash(&[likeness, echoes.min(3), twins.min(2), earlier.min(3)]),
            hash(&[degree, coarse(count as u32), own.depth.min(3), self.before.0[1].min(3)]),
            hash(&[self.history, own.degree]),
        ];
        let any = known.link(turn).is_some_and(|other| (other as usize) < end);
        if !coder.decide(Topic::AnyLink, own.kind.min(1) as usize, 0, &contexts, any)? {
            return Ok(0);
        }
        // Of the candidate before: its neighbours among the recent, and the outcomes up to it.
        let (mut links, mut last, mut outcomes) = (0u32, 0, 0u32);
        for (place, &(number, ring)) in candidates[..count].iter().enumerate() {
            let (other, left) = (self.vertices[number as usize], (count - place) as u32);
            let theirs = other.recent_at(turn);
            let [common, ours_only, theirs_only] =
                [theirs & recent, recent & !theirs, theirs & !recent]
                    .map(|set| coarse(set.count_ones()));
            let run = 2 * u32::from(theirs == last) + (outcomes & 1);
            let (echo, found) = (hash(&[likeness, (theirs >> 1 & 1) as u32]), links.min(2));
            let degrees =
                hash(&[coarse(self.vertices[turn as usize].degree), coarse(other.degree)]);
            let contexts = [
                hash(&[run, echo, found, left.min(2)]),
                hash(&[common, ours_only, theirs_only, run]),
                hash(&[ring, degrees, found]),
                hash(&[
                    common.min(3),
                    ours_only.min(2),
                    theirs_only.min(2),
                    run,
                    echo,
                    found.min(1),
                ]),
                hash(&[ring, own.kind, other.kind, coarse(number - turn), found]),
                hash(&[run, coarse(links), coarse(left), common.min(2)]),
                hash(&[outcomes & 7, ring.min(5), degrees, density / 2, common.min(2)]),
                hash(&[self.history, number]),
            ];
            // There is a link, so the last candidate needs no decision if none was found.
            let is_linked = (links == 0 && left == 1)
                || coder.decide(
                    Topic::Link,
                    run as usize,
                    0,
                    &contexts,
                    known.link(turn) == Some(number),
                )?;
            if is_linked {
                self.link(known, turn, number)?;
            }
            (links, last, outcomes) =
                (links + u32::from(is_linked), theirs, outcomes << 1 | u32::from(is_linked));
        }
        Ok(links)
    }

    fn far_links(&mut self, coder: &mut impl Code, known: &mut Known, turn: u32) -> Result<u32> {
        let (own, size) = (self.vertices[turn as usize], self.vertices.len() as u64);
        let (mut next, mut links, mut gaps) = (u64::from(own.block_end) + WINDOW as u64, 0, [0; 2]);
        while next < size {
            let (left, degree) =
                (coarse((size - next) as u32), coarse(self.vertices[turn as usize].degree));
            let (last, before) = (coarse(gaps[0]), coarse(self.before.0[1]));
            let pairs = [
                [left, 0],
                [left, last],
                [degree, 0],
                [degree, left],
                [gaps[0], gaps[1]],
                [coarse(links), before],
                [links.min(1), last],
                [degree, last],
            ];
            let gap = known.link(turn).map_or(0, |other| u64::from(other) - next + 1);
            let gap = coder.number(Topic::FarLink, &pairs.map(|pair| hash(&pair)), gap)?;
            if gap == 0 {
                break;
            } else if gap > size - next {
                return Err(damaged("a link leads out of its graph"));
            }
            next += gap;
            self.link(known, turn, next as u32 - 1)?;
            (links, gaps) = (links + 1, [gap as u32, gaps[0]]);
        }
        Ok(links)
    }

    fn link(&mut self, known: &mut Known, turn: u32, other: u32) -> Result<()> {
        known.links = known.links.get(1..).unwrap_or_default();
        self.history = hash(&[self.history, turn, other]);
        self.join(turn, other, 1)
    }
}
