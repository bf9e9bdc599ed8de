//! Cliques of all sizes at once, without listing them.
//!
//! Method: pivoting (Jain and Seshadhri 2020) among each root's neighbours of higher rank. A leaf of
//! the search has vertices that every clique there holds, and pivots of which it holds any, so
//! binomials give the counts. Cost: O(n d² 3^(d/3)) at worst for d such neighbours, and never more
//! leaves than cliques; a complete graph has one for each root.

use super::tally::{Count, Tally, binomial};
use super::{BySize, largest};
use crate::error::Result;
use crate::memory;

/// The search keeps its own stack, as it may be as deep as a clique is large.
struct Frame {
    pivot: usize,
    /// The vertex that the frame above has added, once there is one.
    chosen: Option<usize>,
}

pub struct Cliques {
    columns: BySize,
    largest: usize,
    /// By rank, one more than the place among the root's neighbours.
    places: Vec<u32>,
    /// Their matrix, and each frame's candidates, as bits.
    matrix: Vec<u64>,
    candidates: Vec<u64>,
    frames: Vec<Frame>,
    held: Vec<u32>,
    pivots: Vec<u32>,
}

fn ones(set: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    set.enumerate().flat_map(|(word, mut bits)| {
        std::iter::from_fn(move || {
            let first = (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(first)
        })
    })
}

impl Cliques {
    pub fn new(columns: BySize, vertices: usize) -> Result<Cliques> {
        Ok(Cliques {
            columns,
            largest: largest(&columns),
            places: memory::zeroed(vertices)?,
            matrix: Vec::new(),
            candidates: Vec::new(),
            frames: Vec::new(),
            held: Vec::new(),
            pivots: Vec::new(),
        })
    }

    /// Counts the cliques whose lowest rank is `root`.
    pub fn count_from(&mut self, tally: &mut Tally<impl Count>, root: u32) -> Result<()> {
        let around = tally.graph.upper(root);
        if around.len() < 2 {
            return Ok(());
        }
        let words = self.load(tally, around)?;
        self.held.clear();
        self.held.push(root);
        self.open(tally, words)?;
        while let Some(depth) = self.frames.len().checked_sub(1) {
            let Frame { pivot, chosen } = self.frames[depth];
            let (own, next) = self.candidates[depth * words..].split_at_mut(words);
            let row = |vertex: usize| &self.matrix[vertex * words..][..words];
            if let Some(done) = chosen {
                own[done / 64] &= !(1 << (done % 64));
                if done == pivot {
                    self.pivots.pop()
                } else {
                    self.held.pop()
                };
            }
            let apart = || ones(own.iter().zip(row(pivot)).map(|(own, row)| own & !row)).next();
            let Some(vertex) = chosen.map_or(Some(pivot), |_| apart()) else {
                self.frames.pop();
                continue;
            };
            self.frames[depth].chosen = Some(vertex);
            if vertex == pivot { &mut self.pivots } else { &mut self.held }.push(around[vertex]);
            for ((next, own), row) in next.iter_mut().zip(&*own).zip(row(vertex)) {
                *next = own & row;
            }
            self.open(tally, words)?;
        }
        Ok(())
    }

    /// Fills the matrix and the first candidates. Returns the words in a row.
    fn load(&mut self, tally: &mut Tally<impl Count>, around: &[u32]) -> Result<usize> {
        let (size, words) = (around.len(), around.len().div_ceil(64));
        let matrix = memory::scratch(&mut self.matrix, size * words)?;
        let first = &mut memory::scratch(&mut self.candidates, (size + 2) * words)?[..words];
        matrix.fill(0);
        first.fill(0);
        around.iter().zip(1..).for_each(|(&vertex, place)| self.places[vertex as usize] = place);
        for (a, &vertex) in around.iter().enumerate() {
            first[a / 64] |= 1 << (a % 64);
            let upper = tally.graph.upper(vertex);
            tally.spend(upper.len())?;
            for b in upper.iter().filter_map(|&b| (self.places[b as usize] as usize).checked_sub(1))
            {
                matrix[a * words + b / 64] |= 1 << (b % 64);
                matrix[b * words + a / 64] |= 1 << (a % 64);
            }
        }
        around.iter().for_each(|&vertex| self.places[vertex as usize] = 0);
        Ok(words)
    }

    /// Starts a frame on the next candidates, or counts a leaf.
    fn open(&mut self, tally: &mut Tally<impl Count>, words: usize) -> Result<()> {
        let set = &self.candidates[self.frames.len() * words..][..words];
        let (mut best, mut size) = (None, 0);
        if self.held.len() < self.largest {
            for vertex in ones(set.iter().copied()) {
                let row = &self.matrix[vertex * words..];
                let reach: u32 = set.iter().zip(row).map(|(a, b)| (a & b).count_ones()).sum();
                best = best.max(Some((reach, vertex)));
                size += 1;
            }
        }
        match best {
            Some((_, pivot)) => self.frames.push(Frame { pivot, chosen: None }),
            None => size = self.count_leaf(tally),
        }
        tally.spend(size * words)
    }

    /// Returns the work that it took.
    fn count_leaf(&self, tally: &mut Tally<impl Count>) -> usize {
        let (held, mut work) = (&self.held[..], 0);
        for size in held.len()..=self.largest.min(held.len() + self.pivots.len()) {
            let Some(column) = self.columns[size] else { continue };
            // The cliques that hold none, one and two given pivots.
            let [none, one, two] = [0, 1, 2].map(|given| {
                let free = (size - held.len()).checked_sub(given);
                free.map_or(0, |free| binomial(self.pivots.len() - given, free))
            });
            let pivots = if one > 0 { &self.pivots[..] } else { &[] };
            work += (held.len() + pivots.len()).pow(1 + u32::from(tally.of_edges));
            if !tally.of_edges {
                held.iter().for_each(|&vertex| tally.add(vertex as usize, column, none));
                pivots.iter().for_each(|&vertex| tally.add(vertex as usize, column, one));
                continue;
            }
            for (place, &a) in held.iter().enumerate() {
                held[..place].iter().for_each(|&b| tally.add_between(a, b, column, none));
                pivots.iter().for_each(|&b| tally.add_between(a, b, column, one));
            }
            for (place, &a) in pivots.iter().enumerate().filter(|_| two > 0) {
                pivots[..place].iter().for_each(|&b| tally.add_between(a, b, column, two));
            }
        }
        work
    }
}
