//! The numbers that Sarajlić, Malod-Dognin, Yaveroğlu and Pržulj (Scientific Reports 2016) give to the
//! 40 graphlets without a mutual pair, and to their 129 orbits.

use super::catalogue::{CATALOGUE, MAX_ORDER, ORBITS};

/// By order: their orbits up to it.
const ORBITS_UP_TO: [usize; MAX_ORDER + 1] = [0, 0, 2, 13, 129];

/// For their G0 to G39: its isoclass, and their orbit for each node of ours.
#[rustfmt::skip]
const GRAPHLETS: [(usize, &[u8]); 40] = [
    (1, &[0, 1]),
    (4, &[3, 4, 2]), (6, &[5, 5, 6]), (2, &[8, 7, 7]), (11, &[9, 9, 9]), (7, &[10, 12, 11]),
    (29, &[14, 16, 15, 13]), (12, &[19, 18, 17, 20]), (13, &[22, 24, 23, 21]), (41, &[26, 28, 25, 27]),
    (3, &[30, 29, 29, 29]), (76, &[31, 31, 31, 32]), (24, &[34, 35, 35, 33]), (7, &[37, 36, 38, 38]),
    (128, &[39, 39, 39, 39]), (52, &[40, 43, 41, 42]), (19, &[44, 44, 45, 45]), (66, &[46, 46, 47, 48]),
    (95, &[51, 50, 49, 52]), (30, &[55, 54, 53, 56]), (42, &[59, 58, 60, 57]), (14, &[63, 62, 61, 64]),
    (77, &[66, 65, 68, 67]), (35, &[71, 70, 69, 72]), (47, &[75, 74, 76, 73]), (17, &[79, 78, 77, 80]),
    (129, &[81, 84, 82, 83]), (78, &[85, 86, 86, 87]), (109, &[90, 88, 89, 89]), (20, &[91, 93, 92, 92]),
    (82, &[95, 95, 94, 96]), (80, &[97, 99, 98, 100]), (143, &[104, 101, 103, 102]),
    (58, &[108, 105, 106, 107]), (53, &[112, 109, 110, 111]), (67, &[116, 114, 115, 113]),
    (171, &[117, 118, 117, 117]), (87, &[119, 119, 119, 120]), (168, &[122, 123, 124, 121]),
    (83, &[125, 127, 126, 128]),
];

/// Their orbits up to this order.
pub fn sarajlic_columns(order: usize) -> usize {
    ORBITS_UP_TO[order]
}

/// Their numbers, by ours.
pub struct SarajlicNumbers {
    by_graphlet: Vec<Option<usize>>,
    by_orbit: Vec<Option<usize>>,
}

impl SarajlicNumbers {
    pub fn new() -> SarajlicNumbers {
        let mut by_graphlet = Vec::new();
        let mut by_orbit = vec![None; ORBITS];
        for graphlet in &CATALOGUE.graphlets {
            let is_same = |&(isoclass, orbits): &(usize, &[u8])| {
                isoclass == graphlet.isoclass && orbits.len() == graphlet.digraph.order
            };
            let theirs = GRAPHLETS.iter().position(is_same);
            by_graphlet.push(theirs);
            for orbit in graphlet.orbits.clone() {
                let node = CATALOGUE.orbits[orbit].node;
                by_orbit[orbit] = theirs.map(|theirs| GRAPHLETS[theirs].1[node].into());
            }
        }
        SarajlicNumbers { by_graphlet, by_orbit }
    }

    /// `graphlet` is its place in the catalogue.
    pub fn of_graphlet(&self, graphlet: usize) -> Option<usize> {
        self.by_graphlet[graphlet]
    }

    pub fn of_orbit(&self, orbit: usize) -> Option<usize> {
        self.by_orbit[orbit]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_orbit_without_a_mutual_pair_has_a_number_of_its_own() {
        let numbers = SarajlicNumbers::new();
        let plain = (0..ORBITS).filter(|&orbit| CATALOGUE.orbits[orbit].rooted.mutual_pairs() == 0);
        let mut found: Vec<usize> = plain.map(|orbit| numbers.of_orbit(orbit).unwrap()).collect();
        found.sort_unstable();
        assert!(found.into_iter().eq(0..sarajlic_columns(MAX_ORDER)));
    }
}
