//! From a node's induced orbit counts to the other counts that follow from them.

use super::catalogue::{CATALOGUE, DirectedOrbit, EDGE_GRAPHLETS, ORBITS};
use super::digraph::Digraph;
use super::sarajlic::SarajlicNumbers;
use crate::host::Lazy;

/// A copy of a graphlet holds every graphlet that has the same nodes and some of its arcs.
pub static TO_NON_INDUCED: Lazy<Conversion> = Lazy::new(|| {
    Conversion::of(|orbit| {
        orbit.rooted.subgraphs().filter_map(|part| CATALOGUE.orbit_of(part)).collect()
    })
});

/// Sums each graphlet's orbits, into the columns from `D1` on.
pub static TO_GRAPHLETS: Lazy<Conversion> = Lazy::new(|| {
    Conversion::of(|orbit| Vec::from_iter(orbit.graphlet.checked_sub(EDGE_GRAPHLETS)))
});

/// The 129 orbits of Sarajlić et al., who count a copy once for each way of keeping one arc of every
/// mutual pair.
pub static TO_SARAJLIC: Lazy<Conversion> = Lazy::new(|| {
    let numbers = SarajlicNumbers::new();
    Conversion::of(|orbit| {
        let edges = orbit.rooted.edges();
        let keeps_one =
            |part: &Digraph| part.code.count_ones() as usize == edges && part.edges() == edges;
        let parts = orbit.rooted.subgraphs().filter(keeps_one);
        parts.filter_map(|part| numbers.of_orbit(CATALOGUE.orbit_of(part)?)).collect()
    })
});

/// A sparse matrix, by which a row of orbits is multiplied.
pub struct Conversion {
    by_orbit: Vec<Vec<Term>>,
}

#[derive(Clone, Copy)]
struct Term {
    column: u16,
    times: u16,
}

impl Conversion {
    /// `columns` lists each column as many times as one count of the orbit adds to it.
    pub fn of(columns: impl Fn(&DirectedOrbit) -> Vec<usize>) -> Conversion {
        let terms = |mut columns: Vec<usize>| {
            columns.sort_unstable();
            let term =
                |equal: &[usize]| Term { column: equal[0] as u16, times: equal.len() as u16 };
            columns.chunk_by(usize::eq).map(term).collect()
        };
        Conversion { by_orbit: CATALOGUE.orbits.iter().map(columns).map(terms).collect() }
    }

    /// Each column that one count of the orbit adds to, and how much.
    #[inline]
    pub fn terms(&self, orbit: usize) -> impl Iterator<Item = (usize, u128)> {
        self.by_orbit[orbit].iter().map(|term| (term.column.into(), term.times.into()))
    }

    /// `orbits` may end after any order.
    pub fn apply(&self, orbits: &[u128], out: &mut [u128]) {
        out.fill(0);
        for (orbit, &count) in orbits.iter().enumerate().filter(|&(_, &count)| count != 0) {
            for (column, times) in self.terms(orbit) {
                out[column] += times * count;
            }
        }
    }
}

/// By orbit: how many orbits a node must have in order to have this one, with itself.
pub fn dependencies() -> impl ExactSizeIterator<Item = usize> {
    (0..ORBITS).map(|orbit| {
        let rooted = CATALOGUE.orbits[orbit].rooted;
        // A set of nodes is a bit for each. The odd ones from 3 on have node 0, and another.
        let sets = (3..1 << rooted.order).step_by(2);
        let nodes =
            |set: usize| Vec::from_iter((0..rooted.order).filter(|node| set >> node & 1 == 1));
        let mut held: Vec<usize> =
            sets.filter_map(|set| CATALOGUE.orbit_of(rooted.among(&nodes(set)))).collect();
        held.sort_unstable();
        held.dedup();
        held.len()
    })
}
