//! The numbering under which a graph is coded. Since it follows from the graph, hardly a bit is spent
//! on the order of the vertices.
//!
//! Method: breadth first, a block at a time. Single vertices that the edges so far do not tell apart
//! are reordered as each vertex takes its turn, its neighbours first. Cost: O(m log n).

use super::atoms::Atoms;
use super::blocks::Block;
use super::plain::Plain;
use super::structure::WINDOW;

const UNNUMBERED: u32 = u32::MAX;
const SINGLE: u32 = u32::MAX;

/// A block, at the moment when it gets its numbers.
#[derive(Clone, Copy, Default)]
pub struct Opening {
    /// The vertex whose edge leads to it. `None` for the first of a component.
    pub parent: Option<u32>,
    pub atom: u32,
    /// The place in the atom where that edge ends.
    pub entry: u32,
}

#[derive(Default)]
pub struct Arranged {
    /// The graph's vertex with each number.
    pub order: Vec<u32>,
    pub openings: Vec<Opening>,
    /// The other edges between blocks, by number and in ascending order.
    pub links: Vec<[u32; 2]>,
}

struct Walk<'a> {
    graph: &'a Plain,
    blocks: &'a [Block],
    atoms: &'a Atoms,
    /// By vertex.
    block_of: Vec<u32>,
    numbers: Vec<u32>,
    parents: Vec<u32>,
    /// By number: whether it can be told from the one before.
    starts_class: Vec<bool>,
    arranged: Arranged,
}

impl Arranged {
    pub fn new(graph: &Plain, blocks: &[Block], atoms: &Atoms) -> Arranged {
        let mut block_of = vec![SINGLE; graph.len()];
        for (block, place) in
            blocks.iter().zip(0..).filter(|(block, _)| atoms.number_of(block.form) > 0)
        {
            block.members.iter().for_each(|&vertex| block_of[vertex as usize] = place);
        }
        let (numbers, parents) = (vec![UNNUMBERED; graph.len()], vec![UNNUMBERED; graph.len()]);
        let (starts_class, arranged) = (Vec::new(), Arranged::default());
        let mut walk =
            Walk { graph, blocks, atoms, block_of, numbers, parents, starts_class, arranged };
        let (mut roots, mut turn): (Vec<u32>, _) = (graph.vertices().collect(), 0);
        // The rarest atom says the most about the rest.
        roots.sort_by_key(|&vertex| std::cmp::Reverse(walk.atom_at(vertex)));
        for root in roots {
            walk.open(root, None, true);
            while turn < walk.arranged.order.len() {
                walk.take_turn(turn);
                turn += 1;
            }
        }
        walk.finish()
    }
}

impl Walk<'_> {
    fn atom_at(&self, vertex: u32) -> u32 {
        self.blocks
            .get(self.block_of[vertex as usize] as usize)
            .map_or(0, |block| self.atoms.number_of(block.form))
    }

    /// Numbers the block of `entry`, unless that has been done.
    fn open(&mut self, entry: u32, parent: Option<u32>, starts_class: bool) {
        if self.numbers[entry as usize] != UNNUMBERED {
            return;
        }
        let (atom, first) = (self.atom_at(entry), self.arranged.order.len());
        let order = &mut self.arranged.order;
        match atom.checked_sub(1) {
            None => order.push(entry),
            Some(place) => {
                let members = &self.blocks[self.block_of[entry as usize] as usize].members;
                let weight = |vertex| {
                    (vertex == entry && parent.is_some(), self.graph.neighbours(vertex).len())
                };
                order.extend(self.atoms.list[place as usize].lay(members, weight));
            }
        }
        (first..order.len())
            .for_each(|number| self.numbers[order[number] as usize] = number as u32);
        self.starts_class
            .resize(order.len(), starts_class || atom > 0 || first.is_multiple_of(WINDOW));
        self.parents[entry as usize] = parent.unwrap_or(UNNUMBERED);
        self.arranged.openings.push(Opening {
            parent,
            atom,
            entry: self.numbers[entry as usize] - first as u32,
        });
    }

    fn take_turn(&mut self, turn: usize) {
        let neighbours = self.graph.neighbours(self.arranged.order[turn]);
        let mut later: Vec<usize> =
            neighbours.iter().map(|&other| self.numbers[other as usize] as usize).collect();
        later.retain(|&number| number > turn && number != UNNUMBERED as usize);
        later.sort_unstable();
        if let Some(next) = self.starts_class.get_mut(turn + 1) {
            *next = true;
        }
        let mut rest = &later[..];
        while let Some(&first) = rest.first() {
            let start = self.starts_class[..=first].iter().rposition(|&starts| starts).unwrap_or(0);
            let end = first
                + 1
                + self.starts_class[first + 1..].iter().take_while(|&&starts| !starts).count();
            let within;
            (within, rest) = rest.split_at(rest.partition_point(|&number| number < end));
            self.split(start..end, within);
        }
        let mut children = neighbours.to_vec();
        children.retain(|&other| self.numbers[other as usize] == UNNUMBERED);
        children.sort_by_key(|&child| self.atom_at(child));
        for (place, child) in children.into_iter().enumerate() {
            self.open(child, Some(turn as u32), place == 0);
        }
    }

    /// Moves the numbers `ahead` to the front of their class, as a class of their own.
    fn split(&mut self, class: std::ops::Range<usize>, ahead: &[usize]) {
        if ahead.len() == class.len() {
            return;
        }
        let order = &mut self.arranged.order;
        ahead.iter().zip(class.start..).for_each(|(&from, to)| order[to..=from].rotate_right(1));
        self.starts_class[class.start + ahead.len()] = true;
        class.for_each(|number| self.numbers[order[number] as usize] = number as u32);
    }

    fn finish(mut self) -> Arranged {
        for (&vertex, number) in self.arranged.order.iter().zip(0..) {
            let (first, block) = (self.arranged.links.len(), self.block_of[vertex as usize]);
            for other in self.graph.neighbours(vertex).iter().map(|&other| other as usize) {
                let is_inner = block != SINGLE && self.block_of[other] == block;
                if self.numbers[other] > number && self.parents[other] != number && !is_inner {
                    self.arranged.links.push([number, self.numbers[other]]);
                }
            }
            self.arranged.links[first..].sort_unstable();
        }
        self.arranged
    }
}
