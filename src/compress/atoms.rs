//! The dictionary, as the encoder uses it: which forms are atoms, and how a block is laid on its atom.

use std::cmp::Reverse;

use super::arrange::Arranged;
use super::blocks::{Blocks, Forms};
use super::plain::Plain;
use crate::substructure::shape::{Set, Shape};

/// The single vertex aside. They fit a file of patterns.
pub const MAX_ATOMS: usize = 10_000;
/// The search for an atom's symmetries stops at these. Missing some only costs bits.
const MOST_SYMMETRIES: usize = 48;
const MOST_STEPS: usize = 5000;

pub struct Atom {
    /// Numbered as the decoder will have it.
    pub shape: Shape,
    pub arranged: Arranged,
    pub uses: usize,
    /// Each takes a place in the atom to a vertex of the form. Twins are kept in order.
    layings: Vec<Vec<u8>>,
    /// The places of each class of twins.
    twins: Vec<Vec<usize>>,
}

impl Atom {
    fn new(form: &Shape, uses: usize) -> Atom {
        let graph = Plain::new(form.vertices(), &form.edges().collect::<Vec<_>>());
        let arranged = Arranged::new(&graph, &[], &Atoms::default());
        let order: Vec<u8> =
            arranged.order.iter().map(|&vertex| graph.origins[vertex as usize] as u8).collect();
        let (shape, mut twins) = (form.renumbered(&order), Vec::<Vec<usize>>::new());
        for place in 0..shape.vertices() {
            match twins.iter_mut().find(|class| shape.are_twins(class[0], place)) {
                Some(class) => class.push(place),
                None => twins.push(vec![place]),
            }
        }
        twins.retain(|class| class.len() > 1);
        let (mut layings, mut steps) = (vec![(0..order.len() as u8).collect()], MOST_STEPS);
        find_symmetries(&shape, &mut Vec::new(), &mut layings, &mut steps);
        layings.iter_mut().flatten().for_each(|place| *place = order[usize::from(*place)]);
        Atom { shape, arranged, uses, layings, twins }
    }

    /// A block's members in the atom's order. Of the ways that symmetry allows, it takes the one that
    /// puts the highest `weight` first, so that the cuts of like blocks fall alike.
    pub fn lay<W: Ord>(&self, members: &[u32], weight: impl Fn(u32) -> W) -> Vec<u32> {
        let laid = |laying: &Vec<u8>| {
            let mut laid: Vec<u32> =
                laying.iter().map(|&vertex| members[usize::from(vertex)]).collect();
            for class in &self.twins {
                let mut twins: Vec<u32> = class.iter().map(|&place| laid[place]).collect();
                twins.sort_unstable_by_key(|&vertex| (Reverse(weight(vertex)), vertex));
                class.iter().zip(twins).for_each(|(&place, vertex)| laid[place] = vertex);
            }
            laid
        };
        let weigh = |&vertex: &u32| weight(vertex);
        let better = |a: &Vec<u32>, b: &Vec<u32>| {
            b.iter().map(weigh).cmp(a.iter().map(weigh)).then(a.cmp(b))
        };
        self.layings.iter().map(laid).min_by(better).unwrap_or_default()
    }
}

fn find_symmetries(shape: &Shape, map: &mut Vec<u8>, found: &mut Vec<Vec<u8>>, steps: &mut usize) {
    let next = map.len();
    if next == shape.vertices() {
        return found.extend((*map != found[0]).then(|| map.clone()));
    }
    let images = |set: Set| (0..next).map(|at| (set >> at & 1) << map[at]).sum::<Set>();
    let (taken, joined, mut tried) = (images(Set::MAX), images(shape.rows[next]), Vec::new());
    for image in (0..shape.vertices()).filter(|image| taken >> image & 1 == 0) {
        let fits = shape.rows[image] & taken == joined && shape.degree(image) == shape.degree(next);
        if fits
            && *steps > 0
            && found.len() < MOST_SYMMETRIES
            && !tried.iter().any(|&other| shape.are_twins(image, other))
        {
            *steps -= 1;
            tried.push(image);
            map.push(image as u8);
            find_symmetries(shape, map, found, steps);
            map.pop();
        }
    }
}

/// The most used first. In a file they count from 1, as 0 is the single vertex.
#[derive(Default)]
pub struct Atoms {
    pub list: Vec<Atom>,
    /// By form.
    numbers: Vec<u32>,
}

impl Atoms {
    /// The forms of at least `least_uses` blocks.
    pub fn choose(forms: &Forms, cuts: &[Blocks], least_uses: usize) -> Atoms {
        let mut uses = vec![0; forms.shapes.len()];
        cuts.iter().flatten().for_each(|block| uses[block.form as usize] += 1);
        let mut chosen: Vec<usize> =
            (0..uses.len()).filter(|&form| uses[form] >= least_uses).collect();
        chosen.sort_unstable_by_key(|&form| (Reverse(uses[form]), &forms.shapes[form]));
        chosen.truncate(MAX_ATOMS);
        let mut numbers = vec![0; uses.len()];
        chosen.iter().zip(1..).for_each(|(&form, number)| numbers[form] = number);
        let list =
            chosen.into_iter().map(|form| Atom::new(&forms.shapes[form], uses[form])).collect();
        Atoms { list, numbers }
    }

    /// 0 for a form that is no atom. Its blocks fall apart into single vertices.
    pub fn number_of(&self, form: u32) -> u32 {
        self.numbers.get(form as usize).copied().unwrap_or(0)
    }

    /// As the decoder has them, from the single vertex on.
    pub fn shapes(&self) -> Vec<Shape> {
        [Shape::new(1, [])]
            .into_iter()
            .chain(self.list.iter().map(|atom| atom.shape.clone()))
            .collect()
    }
}
