//! A graph cut into blocks, each known by its canonical form.

use std::collections::HashMap;

use super::plain::Plain;
use crate::substructure::shape::{MAX_VERTICES, Shape};

/// The forms that have been met, numbered in that order.
#[derive(Default)]
pub struct Forms {
    pub shapes: Vec<Shape>,
    numbers: HashMap<Shape, u32>,
    /// Blocks as they were found, with their form and their order in it.
    found: HashMap<Shape, (u32, Vec<u8>)>,
}

impl Forms {
    /// `members` must ascend. They are put in the order of the form, whose number is returned.
    pub fn identify(&mut self, graph: &Plain, members: &mut [u32]) -> u32 {
        let row = |&vertex: &u32| {
            let neighbours = graph.neighbours(vertex);
            let joins = |(_, other): &(usize, &u32)| neighbours.binary_search(other).is_ok();
            members.iter().enumerate().filter(joins).map(|(place, _)| 1 << place).sum()
        };
        let shape = Shape { rows: members.iter().map(row).collect() };
        let (form, order) = self.found.entry(shape).or_insert_with_key(|shape| {
            let (form, order) = shape.canonical(&[]);
            let number = self.numbers.entry(form).or_insert_with_key(|form| {
                self.shapes.push(form.clone());
                self.shapes.len() as u32 - 1
            });
            (*number, order)
        });
        let ordered: Vec<u32> = order.iter().map(|&place| members[usize::from(place)]).collect();
        members.copy_from_slice(&ordered);
        *form
    }
}

#[derive(Clone)]
pub struct Block {
    pub form: u32,
    pub members: Vec<u32>,
}

/// A graph's blocks of 2 to 32 vertices. Every other vertex is a block of its own.
pub type Blocks = Vec<Block>;

/// The connected pieces of the groups that `labels` puts the vertices in.
pub fn cut(graph: &Plain, labels: &[u32], forms: &mut Forms) -> Blocks {
    let (mut blocks, mut is_taken, mut members) =
        (Blocks::new(), vec![false; graph.len()], Vec::new());
    for first in graph.vertices() {
        members.clear();
        members.extend((!std::mem::replace(&mut is_taken[first as usize], true)).then_some(first));
        let mut next = 0;
        while let Some(&vertex) = members.get(next) {
            let alike = graph
                .neighbours(vertex)
                .iter()
                .filter(|&&other| labels[other as usize] == labels[first as usize]);
            members.extend(
                alike.filter(|&&other| !std::mem::replace(&mut is_taken[other as usize], true)),
            );
            next += 1;
        }
        if (2..=MAX_VERTICES).contains(&members.len()) {
            members.sort_unstable();
            blocks.push(Block {
                form: forms.identify(graph, &mut members),
                members: members.clone(),
            });
        }
    }
    blocks
}
