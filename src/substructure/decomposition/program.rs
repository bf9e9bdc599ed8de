//! The sums of all tables, merged into one tree of loops.
//!
//! Sums whose loops have the same candidates share those loops, and equal inner sums are worked out once.
//! A loop that needs the result of another at its depth is in a later *round*. The rounds at depth 0 are
//! *passes* over all nodes.

use std::collections::BTreeMap;

use super::sum::{Candidates, Factor, Key, Sum};
use crate::substructure::shape::members;

/// A vector: the depth of the loop in each of whose turns it starts from 0, and its number there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VectorSlot {
    pub owner: usize,
    pub number: usize,
}

/// Tables that one loop writes and no loop reads lie side by side in a *block*, so that a node's values share
/// their cache lines. Any other table is a block of its own.
#[derive(Clone, Copy, Debug)]
pub struct TableSlot {
    pub block: usize,
    pub column: usize,
    /// The columns of its block.
    pub width: usize,
}

impl TableSlot {
    #[inline(always)]
    pub fn place(self, index: usize) -> usize {
        index * self.width + self.column
    }
}

#[derive(Clone, Copy)]
pub struct Block {
    pub pass: usize,
    pub width: usize,
    pub is_by_arc: bool,
}

/// Where values are kept.
#[derive(Clone, Copy, Debug)]
pub enum Store {
    Table(TableSlot),
    Vector(VectorSlot),
    /// By its number in its loop. It has a value for each candidate.
    Scalar(usize),
}

/// A value that follows the current candidate of the loop at `depth`.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub store: Store,
    pub depth: usize,
    /// Which of that loop's lists has its index: 0 for the nodes, and then those of its `arcs`.
    pub list: usize,
}

/// For each candidate of its loop, it adds a product to `target`.
#[derive(Debug)]
pub struct Term {
    pub target: Cell,
    pub multiplier: u64,
    /// The factors that follow outer loops, and those that follow this one.
    pub fixed: Vec<Cell>,
    pub varying: Vec<Cell>,
}

#[derive(Debug)]
pub struct Loop {
    pub candidates: Candidates<VectorSlot>,
    round: usize,
    /// The arcs whose index is needed for each candidate, as the depths of their ends.
    pub arcs: Vec<[usize; 2]>,
    /// Whether an inner loop asks if a node is a neighbour of the candidate.
    pub marks_neighbours: bool,
    /// The sums that start from 0 in each turn.
    pub scalars: Vec<Sum>,
    pub vectors: Vec<Sum>,
    /// They run in each turn, in this order.
    pub inner: Vec<Loop>,
    /// They are added after the last turn.
    pub terms: Vec<Term>,
}

pub struct Program {
    pub passes: Vec<Loop>,
    pub tables: Vec<TableSlot>,
    pub blocks: Vec<Block>,
    /// It runs on the graph without the nodes of lower degree.
    pub least_degree: usize,
}

impl Program {
    /// Each of `sums` is a table, and comes after those that it uses.
    pub fn of(sums: &[Sum], least_degree: usize) -> Program {
        let mut is_read = vec![false; sums.len()];
        sums.iter().for_each(|sum| sum.each_table(&mut |table| is_read[table] = true));
        let passes = passes_of(sums, &is_read);
        let (tables, blocks) = lay_out(sums, &is_read, &passes);
        let mut builder = ProgramBuilder { passes: &passes, tables: &tables, loops: Vec::new() };
        for (table, sum) in sums.iter().enumerate() {
            let pass = builder.find_or_add_loop(&[], &Candidates::AllNodes, passes[table]);
            builder.add(sum, vec![pass], Store::Table(tables[table]));
        }
        let mut passes = builder.loops;
        sort_by_round(&mut passes);
        Program { passes, tables, blocks, least_degree }
    }
}

/// A table that no other uses waits for the last pass, where it shares the most.
fn passes_of(sums: &[Sum], is_read: &[bool]) -> Vec<usize> {
    let mut passes = Vec::new();
    for sum in sums {
        passes.push(sum.round(0, &passes));
    }
    let last = passes.iter().copied().max().unwrap_or(0);
    passes
        .into_iter()
        .zip(is_read)
        .map(|(pass, &is_read)| if is_read { pass } else { last })
        .collect()
}

fn lay_out(sums: &[Sum], is_read: &[bool], passes: &[usize]) -> (Vec<TableSlot>, Vec<Block>) {
    let mut blocks: Vec<Block> = Vec::new();
    let mut tables = Vec::new();
    let mut blocks_by_loop = BTreeMap::new();
    for (table, sum) in sums.iter().enumerate() {
        let block = match is_read[table] {
            true => blocks.len(),
            false => *blocks_by_loop.entry((&sum.loops, sum.key)).or_insert(blocks.len()),
        };
        if block == blocks.len() {
            blocks.push(Block {
                pass: passes[table],
                width: 0,
                is_by_arc: matches!(sum.key, Key::Arc(_)),
            });
        }
        tables.push(TableSlot { block, column: blocks[block].width, width: 0 });
        blocks[block].width += 1;
    }
    tables.iter_mut().for_each(|table| table.width = blocks[table.block].width);
    (tables, blocks)
}

fn sort_by_round(loops: &mut [Loop]) {
    loops.sort_by_key(|one| one.round);
    loops.iter_mut().for_each(|one| sort_by_round(&mut one.inner));
}

/// A *path* has, for each depth, the place of a loop among those in the loop before it.
struct ProgramBuilder<'a> {
    /// By table.
    passes: &'a [usize],
    tables: &'a [TableSlot],
    loops: Vec<Loop>,
}

impl ProgramBuilder<'_> {
    fn loop_at(&mut self, path: &[usize]) -> &mut Loop {
        path[1..].iter().fold(&mut self.loops[path[0]], |outer, &place| &mut outer.inner[place])
    }

    /// Adds the term of `sum`, and those of its loops that lie inside `path`.
    fn add(&mut self, sum: &Sum, mut path: Vec<usize>, store: Store) {
        for candidates in &sum.loops[path.len() - sum.scope..] {
            let round = sum.round(path.len(), self.passes);
            let place = self.find_or_add_loop(&path, candidates, round);
            path.push(place);
        }
        let cell_of = |factor: &Factor| match factor {
            Factor::Table(table, key) => {
                self.cell(&path, Store::Table(self.tables[*table]), *key, 0)
            }
            Factor::Inner(inner, key) => {
                let store = self.find_or_add_sum(&path, inner);
                self.cell(&path, store, *key, inner.scope)
            }
        };
        let (varying, fixed) =
            sum.factors.iter().map(cell_of).partition(|cell| cell.depth + 1 == path.len());
        let target = self.cell(&path, store, sum.key, sum.scope);
        self.loop_at(&path).terms.push(Term { target, multiplier: sum.multiplier, fixed, varying });
    }

    /// Returns its place among the loops inside `path`.
    fn find_or_add_loop(
        &mut self,
        path: &[usize],
        candidates: &Candidates<Sum>,
        round: usize,
    ) -> usize {
        let candidates = match *candidates {
            Candidates::AllNodes => Candidates::AllNodes,
            Candidates::Neighbours { of, above } => {
                // The neighbours of the deepest are gone through, and need no marks.
                for depth in members(of).filter(|&depth| depth < of.ilog2() as usize) {
                    self.loop_at(&path[..=depth]).marks_neighbours = true;
                }
                Candidates::Neighbours { of, above }
            }
            Candidates::Support { ref vector, from, steps } => {
                let Store::Vector(vector) = self.find_or_add_sum(path, vector) else {
                    unreachable!("a sum with a key is a vector")
                };
                Candidates::Support { vector, from, steps }
            }
        };
        let loops = if path.is_empty() { &mut self.loops } else { &mut self.loop_at(path).inner };
        let known = loops.iter().position(|one| one.candidates == candidates && one.round == round);
        known.unwrap_or_else(|| {
            loops.push(Loop {
                candidates,
                round,
                arcs: Vec::new(),
                marks_neighbours: false,
                scalars: Vec::new(),
                vectors: Vec::new(),
                inner: Vec::new(),
                terms: Vec::new(),
            });
            loops.len() - 1
        })
    }

    fn find_or_add_sum(&mut self, path: &[usize], sum: &Sum) -> Store {
        let around = &path[..sum.scope];
        let owner = self.loop_at(around);
        let is_scalar = sum.key == Key::None;
        let sums = if is_scalar { &mut owner.scalars } else { &mut owner.vectors };
        let known = sums.iter().position(|other| other == sum);
        let number = known.unwrap_or(sums.len());
        let store = match is_scalar {
            true => Store::Scalar(number),
            false => Store::Vector(VectorSlot { owner: sum.scope - 1, number }),
        };
        if known.is_none() {
            sums.push(sum.clone());
            self.add(sum, around.to_vec(), store);
        }
        store
    }

    /// `scope` matters only for a scalar.
    fn cell(&mut self, path: &[usize], store: Store, key: Key, scope: usize) -> Cell {
        match key {
            Key::None => Cell { store, depth: scope - 1, list: 0 },
            Key::Node(depth) => Cell { store, depth, list: 0 },
            Key::Arc(ends @ [tail, head]) => {
                let depth = tail.max(head);
                let arcs = &mut self.loop_at(&path[..=depth]).arcs;
                let known = arcs.iter().position(|&other| other == ends);
                let list = 1 + known.unwrap_or(arcs.len());
                arcs.extend(known.is_none().then_some(ends));
                Cell { store, depth, list }
            }
        }
    }
}
