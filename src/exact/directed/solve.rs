//! From placements to induced orbit counts.
//!
//! An orbit's *raw count* is the number of placements of all its typings. The nodes of a placement
//! induce some orbit: that one, or one with more edges, or one with fewer nodes. So the raw counts are
//! a triangular matrix times the induced ones. It is derived here, by placing each shape on each orbit.
//! Cost: at most some 9,000 multiplications a row, and none for an orbit that the node does not have.

use std::cmp::Reverse;

use super::shapes::{Placements, SHAPES, Shape, TYPINGS};
use crate::graph::kind::{IN, KINDS, MUTUAL, OUT};
use crate::graphlets::directed::{CATALOGUE, Conversion, Digraph, MAX_ORDER, ORBITS};
use crate::host::Lazy;

pub static SOLVER: Lazy<Solver> = Lazy::new(Solver::derive);

pub struct Solver {
    by_typing: Vec<u16>,
    /// By orbit.
    shapes: Vec<Shape>,
    typings: Vec<u128>,
    /// What one induced copy adds to each raw count.
    to_raw: Conversion,
    /// Each orbit, after all that add to its raw count, with what it adds to that itself.
    steps: Vec<(usize, u128)>,
}

impl Solver {
    /// The orbit that a typing of a shape is.
    #[inline(always)]
    pub fn orbit(&self, shape: Shape, typing: usize) -> usize {
        self.by_typing[shape.typings().start + typing].into()
    }

    /// Adds a shape's placements to the raw counts, and leaves zeros in their place.
    #[inline]
    pub fn take(&self, placements: &mut Placements, shape: Shape, raw: &mut [u128]) {
        for (finds, &orbit) in placements[shape].iter_mut().zip(&self.by_typing[shape.typings()]) {
            raw[usize::from(orbit)] +=
                shape.placements_per_find() * u128::from(std::mem::take(finds));
        }
    }

    /// Turns raw counts into induced ones. They may end after any order, and may be sums over nodes.
    pub fn solve(&self, counts: &mut [u128]) {
        let known = counts.len();
        for &(orbit, own_share) in self.steps.iter().filter(|&&(orbit, _)| orbit < known) {
            if counts[orbit] == 0 {
                continue;
            }
            let induced = if own_share == 1 { counts[orbit] } else { counts[orbit] / own_share };
            for (raw, times) in self.to_raw.terms(orbit).take_while(|&(raw, _)| raw < known) {
                counts[raw] -= times * induced;
            }
            counts[orbit] = induced;
        }
    }

    /// For raw counts that are summed over all nodes: fills in the orbits of the `missing` shapes. A
    /// typed graphlet has as many placements in the whole graph, whichever node is its root.
    pub fn complete_sums(&self, raw: &mut [u128], missing: &[Shape]) {
        let is_missing = |orbit: usize| missing.contains(&self.shapes[orbit]);
        for orbit in (0..raw.len()).filter(|&orbit| is_missing(orbit)) {
            let mut siblings = CATALOGUE.graphlets[CATALOGUE.orbits[orbit].graphlet].orbits.clone();
            let known = siblings.find(|&other| !is_missing(other)).expect("one root was counted");
            raw[orbit] = raw[known] / self.typings[known] * self.typings[orbit];
        }
    }

    fn derive() -> Solver {
        let mut by_typing = Vec::with_capacity(TYPINGS);
        let mut shapes = vec![Shape::Edge; ORBITS];
        let mut typings = vec![0; ORBITS];
        for shape in SHAPES {
            for typing in 0..shape.typings().len() {
                let orbit = CATALOGUE.orbit_of(typed(shape, typing)).expect("a shape is connected");
                by_typing.push(orbit as u16);
                shapes[orbit] = shape;
                typings[orbit] += 1;
            }
        }
        let onto = [2, 3, MAX_ORDER].map(maps_onto);
        let to_raw = Conversion::of(|orbit| {
            let placed = |(shape, map): &(Shape, NodeMap)| {
                let typing = typing_on(orbit.rooted, *shape, map)?;
                Some(usize::from(by_typing[shape.typings().start + typing]))
            };
            onto[orbit.rooted.order - 2].iter().filter_map(placed).collect()
        });
        let own_share = |orbit: usize| to_raw.terms(orbit).find(|&(raw, _)| raw == orbit);
        let mut steps: Vec<(usize, u128)> = (0..ORBITS).filter_map(own_share).collect();
        steps.sort_by_key(|&(orbit, _)| {
            (shapes[orbit].order(), Reverse(shapes[orbit].edges().len()))
        });
        Solver { by_typing, shapes, typings, to_raw, steps }
    }
}

/// Where each node of a shape goes.
type NodeMap = [usize; MAX_ORDER];

/// Each shape with each map of its nodes onto all of so many, which keeps the root.
fn maps_onto(order: usize) -> Vec<(Shape, NodeMap)> {
    let mut maps = Vec::new();
    for shape in SHAPES {
        // The pass of the squares lets no nodes coincide.
        if shape == Shape::Square && order < MAX_ORDER {
            continue;
        }
        for digits in (0..order.pow(shape.order() as u32)).step_by(order) {
            let map: NodeMap = std::array::from_fn(|node| digits / order.pow(node as u32) % order);
            if (0..order).all(|node| map.contains(&node)) {
                maps.push((shape, map));
            }
        }
    }
    maps
}

/// `None` unless each of the shape's edges falls on an edge.
fn typing_on(digraph: Digraph, shape: Shape, map: &NodeMap) -> Option<usize> {
    shape.edges().iter().try_fold(0, |typing, edge| {
        let [near, far] = edge.map(|node| map[node]);
        let kind = match (digraph.has([near, far]), digraph.has([far, near])) {
            (true, false) => OUT,
            (false, true) => IN,
            (true, true) => MUTUAL,
            (false, false) => return None,
        };
        Some(KINDS * typing + kind)
    })
}

fn typed(shape: Shape, mut typing: usize) -> Digraph {
    let mut arcs = Vec::new();
    for &[near, far] in shape.edges().iter().rev() {
        let kind = typing % KINDS;
        typing /= KINDS;
        arcs.extend((kind != IN).then_some([near, far]));
        arcs.extend((kind != OUT).then_some([far, near]));
    }
    Digraph::of(shape.order(), arcs)
}
