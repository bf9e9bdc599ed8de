//! The tables that a count needs, each with its `Sum`. Patterns share those of their common parts.

use std::collections::HashMap;

use super::order::{OrderSearch, Step, Task, Way};
use super::sum::{Candidates, Factor, Key, Sum};
use crate::error::Result;
use crate::job::Job;
use crate::substructure::rooted::{Root, Rooted};
use crate::substructure::shape::{contains, members};

#[derive(Default)]
pub struct TableList {
    /// Each after those that it uses.
    pub sums: Vec<Sum>,
    numbers: HashMap<Rooted, usize>,
}

impl TableList {
    /// The table of a pattern's homomorphisms, by the image of its root: a vertex or an arc.
    pub fn number(&mut self, job: &Job, pattern: Rooted) -> Result<usize> {
        if let Some(&number) = self.numbers.get(&pattern) {
            return Ok(number);
        }
        let (mut search, whole) = OrderSearch::run(job, &pattern)?;
        let sum = self.sum(job, &mut search, whole)?;
        self.sums.push(sum);
        self.numbers.insert(pattern, self.sums.len() - 1);
        Ok(self.sums.len() - 1)
    }

    fn sum(&mut self, job: &Job, search: &mut OrderSearch, task: Task) -> Result<Sum> {
        let scope = task.placed.depth;
        let mut sum =
            Sum { scope, loops: Vec::new(), factors: Vec::new(), multiplier: 1, key: Key::None };
        let mut placed = task.placed;
        let mut next = Some(task);
        while let Some(current) = next {
            let step = search.best_step(current)?;
            let first_factor = sum.factors.len();
            for way in &step.ways {
                sum.factors.push(self.factor(job, search, &step, way)?);
            }
            sum.loops.push(candidates(search, current, &step, &sum.factors[first_factor..]));
            // A vector's key is placed again by the sum that uses it, which has the multiplier.
            if !contains(task.keys, step.vertex) {
                sum.multiplier *=
                    1 + u64::from((search.twins(step.vertex) & placed.set).count_ones());
            }
            placed = step.placed;
            next = step.rest;
        }
        // Equal sums must look the same, to be shared.
        sum.factors.sort();
        sum.key = match Vec::from_iter(members(task.keys).map(|key| placed.depth_of(key)))[..] {
            [node] => Key::Node(node),
            [tail, head] => Key::Arc([tail, head]),
            _ => Key::None,
        };
        Ok(sum)
    }

    fn factor(
        &mut self,
        job: &Job,
        search: &mut OrderSearch,
        step: &Step,
        way: &Way,
    ) -> Result<Factor> {
        let here = step.placed.depth_of(step.vertex);
        Ok(match *way {
            Way::Pull(task) => Factor::Inner(self.sum(job, search, task)?, Key::None),
            Way::Push(task) => Factor::Inner(self.sum(job, search, task)?, Key::Node(here)),
            Way::Table { part, joints } => {
                let earlier = members(joints).find(|&joint| joint != step.vertex);
                let (root, key) = match earlier {
                    Some(tail) => (Root::Arc, Key::Arc([step.placed.depth_of(tail), here])),
                    None => (Root::Vertex, Key::Node(here)),
                };
                let ends = [earlier.unwrap_or(step.vertex), step.vertex];
                let pattern = Rooted::part_of(search.shape, part | joints, root, ends);
                Factor::Table(self.number(job, pattern)?, key)
            }
        })
    }
}

/// Of the loop of `step`, whose ways have become `factors`.
fn candidates(
    search: &OrderSearch,
    task: Task,
    step: &Step,
    factors: &[Factor],
) -> Candidates<Sum> {
    let outer = task.placed;
    let joined = outer.depths_of(search.shape.rows[step.vertex]);
    if outer.depth == 0 {
        return Candidates::AllNodes;
    }
    if joined != 0 {
        return Candidates::Neighbours {
            of: joined,
            above: outer.deepest_of(search.twins(step.vertex)),
        };
    }
    let support = step.ways.iter().zip(factors).find_map(|pair| match pair {
        (Way::Push(pushed), Factor::Inner(vector, _)) => {
            let (from, steps) = outer.nearest(search.shape, step.vertex, pushed.free);
            Some(Candidates::Support { vector: vector.clone(), from, steps })
        }
        _ => None,
    });
    support.expect("a vertex without a placed neighbour has a part that is pushed")
}
