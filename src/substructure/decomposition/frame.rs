//! What a worker keeps for the loop that is running at one depth.

use super::program::Loop;
use super::sum::{Candidates, MAX_DEPTH};
use super::word::Word;
use crate::error::Result;
use crate::graph::Graph;
use crate::memory;

/// The most candidates that a loop over all nodes is given at once.
pub const MOST_NODES_PER_TASK: usize = 64;

/// A count for each node, with a list of those that are not 0.
pub struct SparseVector<W> {
    pub values: Vec<W>,
    nodes: Vec<u32>,
    len: usize,
}

impl<W: Word> SparseVector<W> {
    pub fn support(&self) -> &[u32] {
        &self.nodes[..self.len]
    }

    #[inline(always)]
    pub fn add_all(&mut self, terms: impl Iterator<Item = (u32, W)>) {
        let values = &mut self.values[..];
        let nodes = &mut self.nodes[..];
        let mut len = self.len;
        for (node, term) in terms {
            let value = &mut values[node as usize];
            if *value == W::ZERO && term != W::ZERO {
                nodes[len] = node;
                len += 1;
            }
            *value += term;
        }
        self.len = len;
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        for &node in &self.nodes[..self.len] {
            self.values[node as usize] = W::ZERO;
        }
        self.len = 0;
    }
}

pub struct Frame<W> {
    /// The number of candidates, and the place of the current one.
    pub len: usize,
    pub turn: usize,
    /// Lists of `len` each: the candidates, and then each of the loop's arcs for every candidate.
    pub lists: Vec<u32>,
    /// Lists of `len` each, one for each scalar.
    pub scalars: Vec<W>,
    pub vectors: Vec<SparseVector<W>>,
}

impl<W> Frame<W> {
    #[inline(always)]
    pub fn list(&self, list: usize) -> &[u32] {
        &self.lists[list * self.len..][..self.len]
    }

    #[inline(always)]
    pub fn current(&self, list: usize) -> u32 {
        self.lists[list * self.len + self.turn]
    }
}

/// The lengths that suffice for every loop of a pass at one depth.
#[derive(Clone, Copy, Default)]
pub struct FrameSize {
    lists: usize,
    scalars: usize,
    vectors: usize,
}

impl FrameSize {
    /// By depth.
    pub fn all(pass: &Loop, graph: &Graph) -> [FrameSize; MAX_DEPTH] {
        let mut sizes = [FrameSize::default(); MAX_DEPTH];
        let mut waiting = vec![(pass, 0)];
        while let Some((one, depth)) = waiting.pop() {
            let most_candidates = match one.candidates {
                Candidates::AllNodes => MOST_NODES_PER_TASK,
                Candidates::Neighbours { .. } => graph.max_degree(),
                Candidates::Support { .. } => graph.nodes(),
            };
            let size = &mut sizes[depth];
            size.lists = size.lists.max((1 + one.arcs.len()) * most_candidates);
            size.scalars = size.scalars.max(one.scalars.len() * most_candidates);
            size.vectors = size.vectors.max(one.vectors.len());
            waiting.extend(one.inner.iter().map(|inner| (inner, depth + 1)));
        }
        sizes
    }

    pub fn bytes(&self, nodes: usize, word_bytes: usize) -> u64 {
        let per_vector = (word_bytes + size_of::<u32>()) * nodes;
        (size_of::<u32>() * self.lists + word_bytes * self.scalars + per_vector * self.vectors)
            as u64
    }

    pub fn allocate<W: Word>(&self, nodes: usize) -> Result<Frame<W>> {
        let vector = |_| {
            Ok(SparseVector {
                values: memory::zeroed(nodes)?,
                nodes: memory::zeroed(nodes)?,
                len: 0,
            })
        };
        Ok(Frame {
            len: 0,
            turn: 0,
            lists: memory::zeroed(self.lists)?,
            scalars: memory::zeroed(self.scalars)?,
            vectors: (0..self.vectors).map(vector).collect::<Result<_>>()?,
        })
    }
}
