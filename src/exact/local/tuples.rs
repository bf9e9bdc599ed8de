//! From the nodes, edges, wedges and triangles of each colouring to orbits.
//!
//! Method: a *tuple* is up to three distinct nodes beside the root, in order. Those four kinds give the
//! tuples that have at least some edges among them. Inclusion and exclusion gives those that have exactly
//! these edges, whose orbit the catalogue knows.
//! Cost: 64 colourings of 8 sets of edges, whatever the graph.

use super::members::Members;
use super::root::{COLOURS, Colour, MOST_OTHERS, OUTER, Root};
use crate::exact::modular::OrbitRow;
use crate::graphlets::{Orbits, pair_bit};

/// The pairs of places in a tuple. A set of edges has a bit for each.
const PAIRS: [[usize; 2]; 3] = [[0, 1], [0, 2], [1, 2]];
const EDGE_SETS: usize = 1 << PAIRS.len();

pub type ByTwoColours = [[i128; COLOURS]; COLOURS];
pub type ByThreeColours = [ByTwoColours; COLOURS];

/// Tuples by their colours, whatever further edges they have. Those of outer nodes alone stay 0, as no
/// graphlet at the root needs them.
#[derive(Default)]
pub struct Tuples {
    pub nodes: [i128; COLOURS],
    pub edges: ByTwoColours,
    /// The middle comes first.
    pub wedges: ByThreeColours,
    pub triangles: ByThreeColours,
}

impl Tuples {
    /// With the nodes alone.
    pub fn new(members: &Members) -> Tuples {
        Tuples { nodes: members.by_colour().map(i128::from), ..Tuples::default() }
    }

    pub fn count_edges(&mut self, members: &Members) {
        let mut edges = [[0u64; COLOURS]; COLOURS];
        for (label, degrees) in members.degrees.iter().enumerate() {
            for (sum, &degree) in edges[members.colour(label)].iter_mut().zip(degrees) {
                *sum += u64::from(degree);
            }
        }
        self.edges = edges.map(|sums| sums.map(i128::from));
        self.edges[OUTER] = edges.map(|sums| sums[OUTER].into());
    }

    /// Adds each tuple of `size` nodes to the orbit of the graphlet that it induces with the root. So a
    /// copy is counted once for each ordering of those nodes.
    pub fn add_to_orbits(
        &self,
        root: Root,
        size: usize,
        orbits: &Orbits,
        row: &mut OrbitRow<u128>,
    ) {
        let root_size = root.nodes().len();
        let edge_sets = 1 << PAIRS.iter().filter(|&&[_, later]| later < size).count();
        let is_absent = |&colour: &Colour| colour != OUTER && self.nodes[colour] == 0;
        for colouring in 0..COLOURS.pow(size as u32) {
            // Its digits.
            let colours: [Colour; MOST_OTHERS] =
                std::array::from_fn(|place| colouring / COLOURS.pow(place as u32) % COLOURS);
            let colours = &colours[..size];
            if colours.iter().any(is_absent) {
                continue;
            }
            let at_root = mask_at_root(root, colours);
            for (edges, count) in self.with_exactly(colours, edge_sets).into_iter().enumerate() {
                if count == 0 {
                    continue;
                }
                let orbit = orbits.at_root(at_root | mask_of_edges(edges, root_size));
                // Otherwise some of the nodes are not connected to the root.
                if let Some(orbit) = orbit.filter(|&orbit| orbits.order(orbit) == root_size + size)
                {
                    row[orbit] += count as u128;
                }
            }
        }
    }

    /// For each of the first `edge_sets`, the tuples that have those edges and no others.
    fn with_exactly(&self, colours: &[Colour], edge_sets: usize) -> [i128; EDGE_SETS] {
        let mut counts = [0; EDGE_SETS];
        self.write_with_at_least(colours, &mut counts);
        for pair in 0..PAIRS.len() {
            let edge = 1 << pair;
            for edges in (0..edge_sets).filter(|edges| edges & edge == 0) {
                counts[edges] -= counts[edges | edge];
            }
        }
        counts
    }

    /// The bits of an index are the edges b–c, a–c and a–b, from the left.
    fn write_with_at_least(&self, colours: &[Colour], counts: &mut [i128; EDGE_SETS]) {
        // The nodes of a colour that are left once some have been taken.
        let left = |colour: Colour, taken: &[Colour]| {
            self.nodes[colour] - taken.iter().filter(|&&other| other == colour).count() as i128
        };
        counts[0] =
            (0..colours.len()).map(|place| left(colours[place], &colours[..place])).product();
        match *colours {
            [a, b] => counts[0b001] = self.edges[a][b],
            [a, b, c] => {
                counts[0b001] = self.edges[a][b] * left(c, &[a, b]);
                counts[0b010] = self.edges[a][c] * left(b, &[a, c]);
                counts[0b100] = self.edges[b][c] * left(a, &[b, c]);
                counts[0b011] = self.wedges[a][b][c];
                counts[0b101] = self.wedges[b][a][c];
                counts[0b110] = self.wedges[c][a][b];
                counts[0b111] = self.triangles[a][b][c];
            }
            _ => {}
        }
    }
}

/// The edges at the root's nodes, which take the first slots. A pair counts as joined.
fn mask_at_root(root: Root, colours: &[Colour]) -> usize {
    let root_size = root.nodes().len();
    let mut mask = if let Root::Pair(_) = root { pair_bit(0, 1) } else { 0 };
    for (place, colour) in colours.iter().enumerate() {
        for slot in (0..root_size).filter(|slot| colour & (1 << slot) != 0) {
            mask |= pair_bit(slot, root_size + place);
        }
    }
    mask
}

/// The edges among a tuple that starts in `first_slot`.
fn mask_of_edges(edges: usize, first_slot: usize) -> usize {
    let present = PAIRS.iter().enumerate().filter(|(pair, _)| edges & (1 << pair) != 0);
    present.map(|(_, [a, b])| pair_bit(first_slot + a, first_slot + b)).sum()
}
