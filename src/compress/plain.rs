//! A graph as the encoder holds it: renumbered by what its vertices look like, so that isomorphic
//! graphs, and like parts of different ones, are nearly always cut and coded alike.
//!
//! Method: rank by degree, then by short walks, then by colour refinement. Cost: O(m log n).

use std::cmp::Reverse;

use super::mixer::hash;
use crate::graph::Edge;

const REFINEMENTS: usize = 8;

#[derive(Clone)]
pub struct Plain {
    starts: Vec<u32>,
    /// In ascending order for each vertex.
    heads: Vec<u32>,
    /// Each vertex's number as it was given.
    pub origins: Vec<u32>,
}

impl Plain {
    pub fn new(vertices: usize, edges: &[Edge]) -> Plain {
        let given = Plain::numbered((0..vertices as u32).collect(), edges);
        let step = |values: &[u32], term: fn(u32) -> u32| -> Vec<u32> {
            let around =
                |vertex| given.neighbours(vertex).iter().map(|&other| term(values[other as usize]));
            let sum = |vertex| around(vertex).fold(values[vertex as usize], u32::wrapping_add);
            given.vertices().map(sum).collect()
        };
        let degrees: Vec<u32> =
            given.vertices().map(|vertex| given.neighbours(vertex).len() as u32).collect();
        let near = step(&degrees, |walks| walks);
        let far = step(&step(&near, |walks| walks), |walks| walks);
        let colours = (0..REFINEMENTS)
            .fold(degrees.clone(), |colours, _| step(&colours, |colour| hash(&[colour])));
        let mut order = given.origins;
        order.sort_by_key(|&vertex| {
            Reverse([&degrees, &near, &far, &colours].map(|key| key[vertex as usize]))
        });
        Plain::numbered(order, edges)
    }

    fn numbered(origins: Vec<u32>, edges: &[Edge]) -> Plain {
        let (numbers, mut starts) = (inverse(&origins), vec![0; origins.len() + 2]);
        edges
            .as_flattened()
            .iter()
            .for_each(|&end| starts[numbers[end as usize] as usize + 2] += 1);
        (2..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let mut heads = vec![0; 2 * edges.len()];
        for [a, b] in edges.iter().map(|edge| edge.map(|end| numbers[end as usize])) {
            for (tail, head) in [(a, b), (b, a)] {
                heads[starts[tail as usize + 1] as usize] = head;
                starts[tail as usize + 1] += 1;
            }
        }
        starts
            .windows(2)
            .for_each(|list| heads[list[0] as usize..list[1] as usize].sort_unstable());
        Plain { starts, heads, origins }
    }

    pub fn len(&self) -> usize {
        self.origins.len()
    }

    pub fn edges(&self) -> usize {
        self.heads.len() / 2
    }

    pub fn vertices(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    #[inline]
    pub fn neighbours(&self, vertex: u32) -> &[u32] {
        &self.heads
            [self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }
}

pub fn inverse(order: &[u32]) -> Vec<u32> {
    let mut places = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&item, place)| places[item as usize] = place);
    places
}
