//! From counts of homomorphisms to counts of copies.
//!
//! Method: a homomorphism is one-to-one on a *quotient* of its pattern, in which the vertices with the
//! same image are merged. So hom(H) is the sum of inj(Q) over H's quotients. A one-to-one map is an
//! induced one of a *supergraph*, which has the further edges of its image. So inj(H) is the sum of ind(G)
//! over H's supergraphs (Lovász 1967). Both systems are triangular, and are solved for each row.
//! Cost: for each row, a multiplication for each pair of patterns of which the smaller count is not 0.

use std::collections::{BTreeMap, HashMap};

use super::word::Word;
use crate::error::Result;
use crate::job::Job;
use crate::substructure::rooted::Rooted;
use crate::substructure::shape::{Set, Shape, contains};

/// Says that a pattern's count includes `times` that of another.
#[derive(Clone, Copy)]
struct Inclusion {
    /// The pattern that includes the other.
    whole: u32,
    times: u32,
}

/// A triangular system of equations.
#[derive(Default)]
pub struct Identities {
    /// Each pattern with those that include it, and after all that it includes itself.
    parts: Vec<(usize, Vec<Inclusion>)>,
}

impl Identities {
    /// Takes from each count all that it includes of others.
    pub fn solve<W: Word>(&self, counts: &mut [W]) {
        for (part, inclusions) in &self.parts {
            let count = counts[*part];
            if count != W::ZERO {
                for &Inclusion { whole, times } in inclusions {
                    counts[whole as usize] -= count * W::from(u64::from(times));
                }
            }
        }
    }

    /// The same, but the counts of `finished`, which ascend, are left as they are.
    pub fn leaving(&self, finished: &[usize]) -> Identities {
        let is_open =
            |inclusion: &Inclusion| finished.binary_search(&(inclusion.whole as usize)).is_err();
        let open = |(part, inclusions): &(usize, Vec<Inclusion>)| {
            (*part, inclusions.iter().copied().filter(is_open).collect())
        };
        Identities { parts: self.parts.iter().map(open).collect() }
    }

    pub fn terms(&self) -> usize {
        self.parts.iter().map(|(_, inclusions)| inclusions.len()).sum()
    }
}

/// By pattern: how often the count at hand includes that pattern's.
type Multiples = BTreeMap<usize, u32>;

/// Numbers the patterns, and finds the identities between them.
#[derive(Default)]
pub struct PatternList {
    pub patterns: Vec<Rooted>,
    /// By any numbering of the vertices that has been met, which saves most canonical forms.
    numbers: HashMap<Rooted, usize>,
}

impl PatternList {
    /// `pattern` has its root first, but need not be canonical.
    pub fn number(&mut self, pattern: Rooted) -> usize {
        if let Some(&number) = self.numbers.get(&pattern) {
            return number;
        }
        let canonical = Rooted::at_start(&pattern.shape, pattern.root);
        let number = *self.numbers.entry(canonical.clone()).or_insert(self.patterns.len());
        if number == self.patterns.len() {
            self.patterns.push(canonical);
        }
        self.numbers.insert(pattern, number);
        number
    }

    /// Adds the supergraphs of all patterns so far. Solving turns inj into ind.
    pub fn add_supergraphs(&mut self, job: &Job) -> Result<Identities> {
        let mut with_one_more: Vec<Vec<usize>> = Vec::new();
        while let Some(pattern) = self.patterns.get(with_one_more.len()).cloned() {
            job.check()?;
            let root = pattern.root;
            let larger = with_each_missing_edge(&pattern.shape);
            with_one_more.push(larger.map(|shape| self.number(Rooted { shape, root })).collect());
        }

        let edges =
            Vec::from_iter(self.patterns.iter().map(|one| one.shape.edges().count() as u32));
        let mut densest_first = Vec::from_iter(0..self.patterns.len());
        densest_first.sort_by_key(|&pattern| std::cmp::Reverse(edges[pattern]));
        let mut supergraphs: Vec<Vec<(usize, u32)>> = vec![Vec::new(); self.patterns.len()];
        let mut ways = vec![0; self.patterns.len()];
        for &pattern in &densest_first {
            job.check()?;
            for &larger in &with_one_more[pattern] {
                ways[larger] += 1;
                supergraphs[larger].iter().for_each(|&(largest, times)| ways[largest] += times);
            }
            // A set of j further edges has been found j times, once with each as the first.
            for (largest, ways) in ways.iter_mut().enumerate().filter(|(_, ways)| **ways > 0) {
                let further_edges = edges[largest] - edges[pattern];
                supergraphs[pattern].push((largest, std::mem::take(ways) / further_edges));
            }
        }
        Ok(triangular(densest_first, supergraphs))
    }

    /// Adds the quotients of all patterns so far. Solving turns hom into inj.
    pub fn add_quotients(&mut self, job: &Job) -> Result<Identities> {
        let mut quotients: Vec<Vec<(usize, u32)>> = Vec::new();
        while let Some(pattern) = self.patterns.get(quotients.len()).cloned() {
            job.check()?;
            let mut multiples = Multiples::new();
            each_partition(&pattern.shape, 0, &mut Vec::new(), &mut |blocks| {
                if blocks.len() < pattern.shape.vertices() {
                    let shape = merged(&pattern.shape, blocks);
                    *multiples
                        .entry(self.number(Rooted { shape, root: pattern.root }))
                        .or_default() += 1;
                }
            });
            quotients.push(multiples.into_iter().collect());
        }
        let mut smallest_first = Vec::from_iter(0..self.patterns.len());
        smallest_first.sort_by_key(|&pattern| self.patterns[pattern].shape.vertices());
        Ok(triangular(smallest_first, quotients))
    }
}

/// `included` has, by pattern, the others that it includes and how often. Those come earlier in `order`.
fn triangular(order: Vec<usize>, included: Vec<Vec<(usize, u32)>>) -> Identities {
    let mut inclusions = vec![Vec::new(); order.len()];
    for (whole, parts) in included.into_iter().enumerate() {
        for (part, times) in parts {
            inclusions[part].push(Inclusion { whole: whole as u32, times });
        }
    }
    let parts = order.into_iter().map(|part| (part, std::mem::take(&mut inclusions[part])));
    Identities { parts: parts.filter(|(_, inclusions)| !inclusions.is_empty()).collect() }
}

fn with_each_missing_edge(shape: &Shape) -> impl Iterator<Item = Shape> + '_ {
    let pairs = (0..shape.vertices()).flat_map(|high| (0..high).map(move |low| [low, high]));
    pairs.filter(|&[low, high]| !contains(shape.rows[low], high)).map(|[low, high]| {
        let mut larger = shape.clone();
        larger.rows[low] |= 1 << high;
        larger.rows[high] |= 1 << low;
        larger
    })
}

/// Visits each way to put the vertices from `vertex` on into `blocks`, or into new ones, with no edge
/// inside a block. Blocks ascend by their first vertices, so the root stays first.
fn each_partition(
    shape: &Shape,
    vertex: usize,
    blocks: &mut Vec<Set>,
    visit: &mut dyn FnMut(&[Set]),
) {
    if vertex == shape.vertices() {
        return visit(blocks);
    }
    for block in 0..blocks.len() {
        if blocks[block] & shape.rows[vertex] == 0 {
            blocks[block] ^= 1 << vertex;
            each_partition(shape, vertex + 1, blocks, visit);
            blocks[block] ^= 1 << vertex;
        }
    }
    blocks.push(1 << vertex);
    each_partition(shape, vertex + 1, blocks, visit);
    blocks.pop();
}

/// With a vertex for each of `blocks`.
fn merged(shape: &Shape, blocks: &[Set]) -> Shape {
    let block_of = |vertex: u32| {
        let block = blocks.iter().position(|&block| contains(block, vertex as usize));
        block.expect("every vertex is in a block") as u32
    };
    Shape::new(blocks.len(), shape.edges().map(|edge| edge.map(block_of)))
}
