//! One worker, which runs the loops of a pass for some nodes.
//!
//! Method: a loop first lists its candidates. In each turn it runs its inner loops. Then each of its terms
//! goes through the whole list, so that the innermost work is a plain loop over an array.
//! Cost: for each start of a loop, the degree of one node, and the candidates times the terms.

use std::ops::Range;

use super::frame::{Frame, FrameSize, MOST_NODES_PER_TASK};
use super::lists::{Lists, arc};
use super::program::{Cell, Loop, Store, Term};
use super::sum::{Candidates, MAX_DEPTH};
use super::word::Word;
use crate::error::Result;
use crate::graph::Graph;
use crate::job::Job;
use crate::memory;
use crate::substructure::shape::{Set, members};

/// The work between two checks for cancelling, in candidates and neighbours.
const WORK_PER_CHECK: usize = 1 << 16;
/// A list that is so many times as long as another is searched for the other's nodes, and not gone through.
/// The tests' graphs are small, and need a lower figure to have such lists.
const SEARCH_RATIO: usize = if cfg!(test) { 2 } else { 16 };

/// A set of depths.
type Marks = u16;
const _: () = assert!(MAX_DEPTH <= Marks::BITS as usize);

pub struct Machine<'a, W> {
    job: &'a Job<'a>,
    lists: &'a Lists<'a>,
    /// The blocks of earlier passes. Each that is read is a single table.
    tables: &'a [Vec<W>],
    /// This worker's part of the blocks of this pass. The others are empty.
    pub sums: Vec<Vec<W>>,
    frames: Vec<Frame<W>>,
    /// By node: the depths whose current candidate is its neighbour, of the loops that mark theirs.
    marks: Vec<Marks>,
    /// For each candidate, a term's product.
    products: Vec<W>,
    work_since_check: usize,
}

/// What a machine takes, without its `sums`.
pub fn bytes(pass: &Loop, graph: &Graph, word_bytes: usize) -> u64 {
    let frames: u64 =
        FrameSize::all(pass, graph).iter().map(|size| size.bytes(graph.nodes(), word_bytes)).sum();
    frames + ((size_of::<Marks>() + word_bytes) * (graph.nodes() + MOST_NODES_PER_TASK)) as u64
}

impl<'a, W: Word> Machine<'a, W> {
    pub fn new(
        job: &'a Job<'a>,
        lists: &'a Lists<'a>,
        pass: &Loop,
        tables: &'a [Vec<W>],
        sums: Vec<Vec<W>>,
    ) -> Result<Self> {
        let graph = lists.graph;
        let sizes = FrameSize::all(pass, graph);
        Ok(Machine {
            job,
            lists,
            tables,
            sums,
            frames: sizes.iter().map(|size| size.allocate(graph.nodes())).collect::<Result<_>>()?,
            marks: memory::zeroed(graph.nodes())?,
            products: memory::zeroed(graph.nodes() + MOST_NODES_PER_TASK)?,
            work_since_check: 0,
        })
    }

    /// For up to `MOST_NODES_PER_TASK` nodes.
    pub fn run_pass(&mut self, pass: &Loop, nodes: Range<usize>) -> Result<()> {
        let frame = &mut self.frames[0];
        frame.len = nodes.len();
        frame.lists.iter_mut().zip(nodes).for_each(|(slot, node)| *slot = node as u32);
        self.run(pass, 0)
    }

    /// The candidates of `this` are listed.
    fn run(&mut self, this: &Loop, depth: usize) -> Result<()> {
        let len = self.frames[depth].len;
        self.work_since_check += len * (1 + this.terms.len());
        if self.work_since_check > WORK_PER_CHECK {
            self.work_since_check = 0;
            self.job.check()?;
        }
        for (list, &ends) in (1..).zip(&this.arcs) {
            self.list_arcs(depth, list, ends);
        }
        if !this.inner.is_empty() {
            self.frames[depth].scalars[..len * this.scalars.len()].fill(W::ZERO);
            for turn in 0..len {
                self.frames[depth].turn = turn;
                self.run_turn(this, depth)?;
            }
        }
        for term in &this.terms {
            self.add(term, depth);
        }
        Ok(())
    }

    #[inline(always)]
    fn run_turn(&mut self, this: &Loop, depth: usize) -> Result<()> {
        let neighbours = self.lists.neighbours(self.frames[depth].current(0));
        let marked = if this.marks_neighbours { neighbours } else { &[] };
        self.work_since_check += neighbours.len();
        self.flip_marks(marked, depth);
        for inner in &this.inner {
            self.list_candidates(inner, depth + 1);
            if self.frames[depth + 1].len > 0 {
                self.run(inner, depth + 1)?;
            }
        }
        self.flip_marks(marked, depth);
        self.frames[depth].vectors[..this.vectors.len()]
            .iter_mut()
            .for_each(|vector| vector.clear());
        Ok(())
    }

    #[inline(always)]
    fn flip_marks(&mut self, nodes: &[u32], depth: usize) {
        let marks = &mut self.marks[..];
        for &node in nodes {
            marks[node as usize] ^= 1 << depth;
        }
    }

    #[inline(always)]
    fn list_candidates(&mut self, this: &Loop, depth: usize) {
        let (outer, inner) = self.frames.split_at_mut(depth);
        let frame = &mut inner[0];
        frame.len = match this.candidates {
            Candidates::AllNodes => unreachable!("only a pass goes through all nodes"),
            Candidates::Support { vector, .. } => {
                copy(outer[vector.owner].vectors[vector.number].support(), &mut frame.lists)
            }
            Candidates::Neighbours { of, above } => {
                let neighbours_at = |depth: usize| {
                    let all = self.lists.neighbours(outer[depth].current(0));
                    let Some(above) = above else { return all };
                    let lowest = outer[above].current(0);
                    &all[all.partition_point(|&node| node <= lowest)..]
                };
                common_neighbours(of, neighbours_at, &self.marks, &mut frame.lists)
            }
        };
    }

    /// For each candidate at `depth`, the index of the arc between the nodes at the depths `ends`.
    fn list_arcs(&mut self, depth: usize, list: usize, [tail, head]: [usize; 2]) {
        let lists = self.lists;
        let other = self.frames[tail.min(head)].current(0);
        let frame = &mut self.frames[depth];
        let (candidates, arcs) = frame.lists.split_at_mut(list * frame.len);
        let pairs = candidates[..frame.len].iter().zip(arcs);
        let arc = |tail, head| arc(lists.graph, tail, head) as u32;
        if tail == depth {
            pairs.for_each(|(&candidate, slot)| *slot = arc(candidate, other));
        } else if frame.len == lists.neighbours(other).len() {
            // The candidates are all its neighbours.
            pairs.zip(lists.first_arc(other)..).for_each(|((_, slot), arc)| *slot = arc as u32);
        } else {
            pairs.for_each(|(&candidate, slot)| *slot = arc(other, candidate));
        }
    }

    #[inline(always)]
    fn add(&mut self, term: &Term, depth: usize) {
        let mut coefficient = W::from(term.multiplier);
        for cell in &term.fixed {
            coefficient *= fixed_value(self.tables, &self.frames, cell);
        }
        if coefficient == W::ZERO {
            return;
        }
        let (outer, inner) = self.frames.split_at_mut(depth);
        let frame = &inner[0];
        let Some((first, others)) = term.varying.split_first() else {
            let products = std::iter::repeat_n(coefficient, frame.len);
            return add_products(&mut self.sums, outer, frame, &term.target, products);
        };
        let products = &mut self.products[..frame.len];
        multiply(self.tables, outer, frame, first, products, |_| coefficient);
        for cell in others {
            multiply(self.tables, outer, frame, cell, products, |product| product);
        }
        add_products(&mut self.sums, outer, frame, &term.target, products.iter().copied());
    }
}

#[inline(always)]
fn copy(nodes: &[u32], out: &mut [u32]) -> usize {
    out[..nodes.len()].copy_from_slice(nodes);
    nodes.len()
}

/// Writes the nodes that are among the `neighbours_at` each of the `depths`, and returns their number. All but
/// the deepest have marked theirs.
#[inline(always)]
fn common_neighbours<'a>(
    depths: Set,
    neighbours_at: impl Fn(usize) -> &'a [u32],
    marks: &[Marks],
    out: &mut [u32],
) -> usize {
    let deepest = depths.ilog2() as usize;
    let others = depths & !(1 << deepest);
    let unmarked = neighbours_at(deepest);
    if others == 0 {
        return copy(unmarked, out);
    }
    let is_marked = |node: u32| Set::from(marks[node as usize]) & others == others;
    if unmarked.len() > SEARCH_RATIO
        && let Some(shortest) = members(others).map(&neighbours_at).min_by_key(|list| list.len())
        && unmarked.len() > SEARCH_RATIO * shortest.len()
    {
        return filter(
            shortest,
            |node| is_marked(node) && unmarked.binary_search(&node).is_ok(),
            out,
        );
    }
    filter(unmarked, is_marked, out)
}

/// Writes the `nodes` that are wanted, and returns their number. Testing a run of them first, without a branch
/// or a write, is several times as fast as doing one after the other.
#[inline(always)]
fn filter(nodes: &[u32], is_wanted: impl Fn(u32) -> bool, out: &mut [u32]) -> usize {
    let mut len = 0;
    for run in nodes.chunks(u64::BITS as usize) {
        let mut wanted =
            run.iter().rfold(0u64, |bits, &node| bits << 1 | u64::from(is_wanted(node)));
        while wanted != 0 {
            out[len] = run[wanted.trailing_zeros() as usize];
            len += 1;
            wanted &= wanted - 1;
        }
    }
    len
}

/// The value of a factor for the current candidate of an outer loop.
#[inline(always)]
fn fixed_value<W: Word>(tables: &[Vec<W>], frames: &[Frame<W>], cell: &Cell) -> W {
    let frame = &frames[cell.depth];
    match cell.store {
        Store::Table(table) => tables[table.block][frame.current(cell.list) as usize],
        Store::Vector(slot) => {
            frames[slot.owner].vectors[slot.number].values[frame.current(0) as usize]
        }
        Store::Scalar(number) => frame.scalars[number * frame.len + frame.turn],
    }
}

/// Sets each candidate's product to what it was `so_far`, times its value of a factor.
#[inline(always)]
fn multiply<W: Word>(
    tables: &[Vec<W>],
    outer: &[Frame<W>],
    frame: &Frame<W>,
    cell: &Cell,
    products: &mut [W],
    so_far: impl Fn(W) -> W,
) {
    let values = match cell.store {
        Store::Table(table) => &tables[table.block],
        Store::Vector(slot) => &outer[slot.owner].vectors[slot.number].values,
        Store::Scalar(number) => {
            let pairs = products.iter_mut().zip(&frame.scalars[number * frame.len..]);
            return pairs.for_each(|(product, &value)| *product = so_far(*product) * value);
        }
    };
    let pairs = products.iter_mut().zip(frame.list(cell.list));
    pairs.for_each(|(product, &index)| *product = so_far(*product) * values[index as usize]);
}

/// Adds a product for each candidate of `frame` to the target.
#[inline(always)]
fn add_products<W: Word>(
    sums: &mut [Vec<W>],
    outer: &mut [Frame<W>],
    frame: &Frame<W>,
    target: &Cell,
    products: impl Iterator<Item = W>,
) {
    let Some(of_target) = outer.get_mut(target.depth) else {
        let terms = frame.list(target.list).iter().copied().zip(products);
        return add_each(sums, outer, target.store, terms);
    };
    // The target follows an outer loop, so all products go to one value.
    let total = products.fold(W::ZERO, |total, product| total + product);
    if let Store::Scalar(number) = target.store {
        of_target.scalars[number * of_target.len + of_target.turn] += total;
    } else {
        let term = (of_target.current(target.list), total);
        add_each(sums, outer, target.store, [term].into_iter());
    }
}

/// Each of `terms` is an index, and what to add there.
#[inline(always)]
fn add_each<W: Word>(
    sums: &mut [Vec<W>],
    outer: &mut [Frame<W>],
    store: Store,
    terms: impl Iterator<Item = (u32, W)>,
) {
    match store {
        Store::Table(table) => {
            let sums = &mut sums[table.block][..];
            terms.for_each(|(index, term)| sums[table.place(index as usize)] += term);
        }
        Store::Vector(slot) => outer[slot.owner].vectors[slot.number].add_all(terms),
        Store::Scalar(_) => unreachable!("a scalar belongs to a loop around its own"),
    }
}
