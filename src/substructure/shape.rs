//! Graphs of up to 32 vertices, and their canonical forms.
//!
//! Method: refine an ordered partition by counting neighbours, single out each vertex of its first
//! cell of several in turn, and keep the greatest matrix that results. Twins, and the automorphisms
//! that equal matrices reveal, prune the search. Cost: O(k³) for each step, and few steps in practice.

use crate::graph::Edge;

pub const MAX_VERTICES: usize = 32;

/// Vertices, as bits.
pub type Set = u32;

#[inline(always)]
pub fn members(mut set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    /// Each vertex's neighbours.
    pub rows: Vec<Set>,
}

impl Shape {
    pub fn new(vertices: usize, edges: impl IntoIterator<Item = Edge>) -> Shape {
        let mut rows = vec![0; vertices];
        for [a, b] in edges {
            rows[a as usize] |= 1 << b;
            rows[b as usize] |= 1 << a;
        }
        Shape { rows }
    }

    pub fn vertices(&self) -> usize {
        self.rows.len()
    }

    pub fn degree(&self, vertex: usize) -> usize {
        self.rows[vertex].count_ones() as usize
    }

    pub fn all(&self) -> Set {
        ((1u64 << self.vertices()) - 1) as Set
    }

    /// In ascending order.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        let upper = |(&row, a): (&Set, u32)| members(row >> a << a).map(move |b| [a, b as u32]);
        self.rows.iter().zip(0..).flat_map(upper)
    }

    pub fn is_connected(&self) -> bool {
        let grow = |set: Set, _| members(set).fold(set, |set, vertex| set | self.rows[vertex]);
        (1..self.vertices()).fold(1, grow) == self.all()
    }

    /// Whether swapping the two leaves the graph as it is.
    pub fn are_twins(&self, a: usize, b: usize) -> bool {
        (self.rows[a] ^ self.rows[b]) & !(1 << a | 1 << b) == 0
    }

    /// With `order[i]` as its vertex i.
    pub fn renumbered(&self, order: &[u8]) -> Shape {
        let mut places = [0; MAX_VERTICES];
        order.iter().enumerate().for_each(|(place, &vertex)| places[usize::from(vertex)] = place);
        let row = |&vertex: &u8| {
            members(self.rows[usize::from(vertex)]).fold(0, |row, other| row | 1 << places[other])
        };
        Shape { rows: order.iter().map(row).collect() }
    }

    /// The same for two graphs exactly when an isomorphism takes each of one's `marked` sets to the
    /// other's. Also gives the order of the vertices in it.
    pub fn canonical(&self, marked: &[Set]) -> (Shape, Vec<u8>) {
        let mut search = Search { shape: self, leaves: Vec::new(), automorphisms: Vec::new() };
        search.descend(self.cells(marked), &mut Vec::new());
        let best = search.leaves.pop().expect("every search reaches a leaf");
        (best.image, best.order)
    }

    /// The vertices that the automorphisms which fix each of `fixed` can take `vertex` to.
    pub fn orbit(&self, vertex: usize, fixed: &[usize]) -> Set {
        let mut marked: Vec<Set> = fixed.iter().map(|&vertex| 1 << vertex).collect();
        let mut cells = self.cells(&marked);
        self.refine(&mut cells);
        let cell = cells.into_iter().find(|cell| cell >> vertex & 1 == 1).unwrap_or_default();
        marked.push(0);
        let mut form = |vertex: usize| {
            marked[fixed.len()] = 1 << vertex;
            self.canonical(&marked).0
        };
        let mut own = None;
        let is_alike = |&other: &usize| {
            self.are_twins(vertex, other) || form(other) == *own.get_or_insert_with(|| form(vertex))
        };
        members(cell).filter(is_alike).fold(0, |orbit, other| orbit | 1 << other)
    }

    fn cells(&self, marked: &[Set]) -> Vec<Set> {
        let rest = marked.iter().fold(self.all(), |rest, set| rest & !set);
        marked.iter().copied().chain([rest]).filter(|&cell| cell != 0).collect()
    }

    /// Splits cells until the vertices of each have equally many neighbours in every cell.
    fn refine(&self, cells: &mut Vec<Set>) {
        let mut before = 0;
        while before < cells.len() && cells.len() < self.vertices() {
            before = cells.len();
            for splitter in cells.clone() {
                for place in (0..cells.len()).rev() {
                    if cells[place].is_power_of_two() {
                        continue;
                    }
                    let (mut by_count, mut counts) = ([0; MAX_VERTICES], 0);
                    for vertex in members(cells[place]) {
                        let count = (self.rows[vertex] & splitter).count_ones();
                        by_count[count as usize] |= 1 << vertex;
                        counts |= 1 << count;
                    }
                    if !Set::is_power_of_two(counts) {
                        cells.splice(place..=place, members(counts).map(|count| by_count[count]));
                    }
                }
            }
        }
    }
}

struct Leaf {
    image: Shape,
    order: Vec<u8>,
    path: Vec<usize>,
}

struct Search<'a> {
    shape: &'a Shape,
    /// The first, and the best if that is another.
    leaves: Vec<Leaf>,
    automorphisms: Vec<[u8; MAX_VERTICES]>,
}

impl Search<'_> {
    /// `path` has the vertices that were singled out. Returns the depth at which to go on.
    fn descend(&mut self, mut cells: Vec<Set>, path: &mut Vec<usize>) -> usize {
        self.shape.refine(&mut cells);
        let Some(place) = cells.iter().position(|cell| !cell.is_power_of_two()) else {
            return self.reach_leaf(&cells, path);
        };
        let mut tried = 0;
        for vertex in members(cells[place]) {
            let mut alike = members(self.images(tried, path));
            if alike.any(|other| self.shape.are_twins(vertex, other)) {
                continue;
            }
            tried |= 1 << vertex;
            let mut split = cells.clone();
            split.splice(place..=place, [1 << vertex, cells[place] & !(1 << vertex)]);
            path.push(vertex);
            let depth = self.descend(split, path);
            path.pop();
            if depth < path.len() {
                return depth;
            }
        }
        path.len()
    }

    /// Where the known automorphisms that fix `path` can take `set`.
    fn images(&self, mut set: Set, path: &[usize]) -> Set {
        let fixes_path = |map: &&[u8; MAX_VERTICES]| path.iter().all(|&at| map[at] == at as u8);
        let mut before = 0;
        while set != before {
            before = set;
            for map in self.automorphisms.iter().filter(fixes_path) {
                set = members(set).fold(set, |set, vertex| set | 1 << map[vertex]);
            }
        }
        set
    }

    fn reach_leaf(&mut self, cells: &[Set], path: &[usize]) -> usize {
        let order: Vec<u8> = cells.iter().map(|cell| cell.trailing_zeros() as u8).collect();
        let image = self.shape.renumbered(&order);
        if let Some(known) = self.leaves.iter().find(|known| known.image == image) {
            let mut map = [0; MAX_VERTICES];
            known.order.iter().zip(order).for_each(|(&from, to)| map[usize::from(from)] = to);
            self.automorphisms.push(map);
            // All below the fork is an image of what has been searched.
            return known.path.iter().zip(path).take_while(|(a, b)| a == b).count();
        }
        if self.leaves.last().is_none_or(|best| image > best.image) {
            self.leaves.truncate(1);
            self.leaves.push(Leaf { image, order, path: path.to_vec() });
        }
        path.len()
    }
}
