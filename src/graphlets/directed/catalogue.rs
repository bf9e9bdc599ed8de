//! The numbering of directed graphlets and their orbits.
//!
//! Graphlets go by order, and then by igraph's *isoclass*: the place of their lowest code among those of
//! all digraphs of that order. Orbits go by graphlet, and then by their first node under that code.

use std::ops::Range;

use super::digraph::Digraph;
use crate::host::Lazy;

/// The most nodes in a directed graphlet.
pub const MAX_ORDER: usize = 4;
/// By order: the graphlets and the orbits that there are up to it.
const GRAPHLETS_UP_TO: [usize; MAX_ORDER + 1] = [0, 0, 2, 15, 214];
const ORBITS_UP_TO: [usize; MAX_ORDER + 1] = [0, 0, 3, 33, 730];
pub const ORBITS: usize = ORBITS_UP_TO[MAX_ORDER];
/// The arc and the mutual pair come first. They have orbits, but no column of graphlets.
pub const EDGE_GRAPHLETS: usize = GRAPHLETS_UP_TO[2];

pub static CATALOGUE: Lazy<Catalogue> = Lazy::new(Catalogue::derive);

/// Those of a table up to this order: from `D1` on.
pub fn graphlet_columns(order: usize) -> usize {
    GRAPHLETS_UP_TO[order] - EDGE_GRAPHLETS
}

/// From `DO0` on.
pub fn orbit_columns(order: usize) -> usize {
    ORBITS_UP_TO[order]
}

pub struct DirectedGraphlet {
    pub digraph: Digraph,
    pub isoclass: usize,
    pub orbits: Range<usize>,
}

pub struct DirectedOrbit {
    /// Its place in `Catalogue::graphlets`.
    pub graphlet: usize,
    /// Its first node there.
    pub node: usize,
    /// How many of its nodes have this orbit.
    pub nodes: usize,
    /// The graphlet, renumbered so that this node is 0.
    pub rooted: Digraph,
}

#[derive(Default)]
pub struct Catalogue {
    pub graphlets: Vec<DirectedGraphlet>,
    pub orbits: Vec<DirectedOrbit>,
    /// The 16 digraphs of three nodes, connected or not, by isoclass.
    pub triads: Vec<Digraph>,
    /// By order and code: the orbit of node 0.
    orbit_by_code: [Vec<Option<u16>>; MAX_ORDER + 1],
}

impl Catalogue {
    /// The orbit of node 0, if the digraph is connected.
    pub fn orbit_of(&self, digraph: Digraph) -> Option<usize> {
        self.orbit_by_code[digraph.order][digraph.code].map(usize::from)
    }

    fn derive() -> Catalogue {
        let mut catalogue = Catalogue::default();
        for order in 2..=MAX_ORDER {
            let mut is_seen = vec![false; Digraph::all(order).len()];
            catalogue.orbit_by_code[order] = vec![None; is_seen.len()];
            let mut isoclass = 0;
            for digraph in Digraph::all(order) {
                if is_seen[digraph.code] {
                    continue;
                }
                digraph.renumberings().iter().for_each(|(_, same)| is_seen[same.code] = true);
                if order == 3 {
                    catalogue.triads.push(digraph);
                }
                if digraph.is_connected() {
                    // Orbit 0 is the out-degree, so the single arc starts at node 0.
                    let digraph = if order == 2 { digraph.among(&[1, 0]) } else { digraph };
                    catalogue.add(digraph, isoclass);
                }
                isoclass += 1;
            }
        }
        catalogue
    }

    fn add(&mut self, digraph: Digraph, isoclass: usize) {
        let first_orbit = self.orbits.len();
        let renumberings = digraph.renumberings();
        for with_one_root in renumberings.chunk_by(|one, next| one.0 == next.0) {
            let (node, rooted) = with_one_root[0];
            if let Some(orbit) = self.orbit_of(rooted) {
                self.orbits[orbit].nodes += 1;
                continue;
            }
            for (_, same) in with_one_root {
                self.orbit_by_code[digraph.order][same.code] = Some(self.orbits.len() as u16);
            }
            self.orbits.push(DirectedOrbit {
                graphlet: self.graphlets.len(),
                node,
                nodes: 1,
                rooted,
            });
        }
        self.graphlets.push(DirectedGraphlet {
            digraph,
            isoclass,
            orbits: first_orbit..self.orbits.len(),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_as_many_as_stated() {
        for order in 2..=MAX_ORDER {
            let graphlets = CATALOGUE.graphlets.iter().filter(|one| one.digraph.order <= order);
            let orbits = CATALOGUE.orbits.iter().filter(|one| one.rooted.order <= order);
            assert_eq!(graphlets.count(), GRAPHLETS_UP_TO[order]);
            assert_eq!(orbits.count(), ORBITS_UP_TO[order]);
        }
    }
}
