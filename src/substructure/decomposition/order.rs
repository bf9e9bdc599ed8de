//! The cheapest order in which to place one pattern's vertices.
//!
//! Method: once a vertex is placed, the others fall into connected *parts*, whose counts multiply. A part
//! that hangs on one vertex or on one edge is looked up in a table. Any other is *pulled*, as a scalar for
//! each candidate, or *pushed*, as a vector for all candidates at once, outside the loops that it does not
//! need. Every order is tried, with each `Task` solved once. Loops that turn more often than a cap are left
//! out, and the cap is raised until the best order costs less than it.
//! Cost: up to k! tasks for k vertices, but a few hundred for most patterns of six.

use std::collections::HashMap;

use super::placed::{Placed, TYPICAL_DEGREE};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::substructure::rooted::Rooted;
use crate::substructure::shape::{Set, Shape, contains, has_one_member, members};

/// The prices of starting a loop, and of looking at a neighbour, against that of a turn. Patterns share
/// their loops, and with them the looking.
const START_PRICE: f64 = 30.0;
const LOOK_PRICE: f64 = 0.25;
const CAP_GROWTH: f64 = 8.0;
/// It bounds the time and the memory of planning, for a pattern of over `ALWAYS_PLANNED` vertices.
const MOST_TASKS: usize = 1 << 19;
const ALWAYS_PLANNED: usize = 8;

/// To sum over the `free` vertices, which are connected, but keep a value for each image of the `keys`
/// among them.
#[derive(Clone, Copy)]
pub struct Task {
    pub placed: Placed,
    pub free: Set,
    pub keys: Set,
    /// If a vector's first loop could place its key, it would often be the very task that asked for it.
    key_may_lead: bool,
}

/// How a part is counted.
pub enum Way {
    /// It hangs on `joints`: one vertex, or the two of an edge.
    Table {
        part: Set,
        joints: Set,
    },
    Pull(Task),
    Push(Task),
}

/// One loop of a task.
pub struct Step {
    pub vertex: usize,
    /// With `vertex`.
    pub placed: Placed,
    /// For the parts that have no key. Without a placed neighbour, the candidates are the support of the first
    /// that is pushed.
    pub ways: Vec<Way>,
    /// The part that has the remaining keys.
    pub rest: Option<Task>,
    cost: f64,
}

pub struct OrderSearch<'a> {
    job: &'a Job<'a>,
    pub shape: &'a Shape,
    roots: Set,
    cap: f64,
    /// The cost of each task, and its best first vertex.
    solved: HashMap<(u64, Set, Set, bool), (f64, usize)>,
}

impl<'a> OrderSearch<'a> {
    /// With the task of the whole pattern, which is then solved.
    pub fn run(job: &'a Job<'a>, pattern: &'a Rooted) -> Result<(OrderSearch<'a>, Task)> {
        let shape = &pattern.shape;
        let roots = pattern.root.set();
        let whole =
            Task { placed: Placed::default(), free: shape.all(), keys: roots, key_may_lead: true };
        let mut search =
            OrderSearch { job, shape, roots, cap: TYPICAL_DEGREE, solved: HashMap::new() };
        loop {
            let (cost, _) = search.solve(whole)?;
            if cost <= search.cap * START_PRICE {
                return Ok((search, whole));
            }
            search.cap *= CAP_GROWTH;
            search.solved.clear();
        }
    }

    pub fn best_step(&mut self, task: Task) -> Result<Step> {
        let (_, vertex) = self.solve(task)?;
        Ok(self.step(task, vertex)?.expect("a task of the best plan has a step"))
    }

    /// The vertices that are adjacent to `vertex` and to all its other neighbours, roots aside. Their images
    /// differ and can be exchanged, so it is enough to place them in ascending order.
    pub fn twins(&self, vertex: usize) -> Set {
        let candidates =
            if contains(self.roots, vertex) { 0 } else { self.shape.rows[vertex] & !self.roots };
        let twins = members(candidates).filter(|&other| self.shape.are_twins(vertex, other));
        twins.fold(0, |set, twin| set | 1 << twin)
    }

    fn solve(&mut self, task: Task) -> Result<(f64, usize)> {
        let code = (task.placed.code(), task.free, task.keys, task.key_may_lead);
        if let Some(&solution) = self.solved.get(&code) {
            return Ok(solution);
        }
        self.job.check()?;
        let size = self.shape.vertices();
        if self.solved.len() >= MOST_TASKS && size > ALWAYS_PLANNED {
            return Err(Error::limit(format!(
                "a pattern of {size} vertices is too dense to plan for"
            )));
        }
        let mut best = (f64::INFINITY, 0);
        let may_lead = if task.key_may_lead { task.free } else { task.free & !task.keys };
        for vertex in members(may_lead) {
            // An earlier twin would give the same plan.
            if self.twins(vertex) & may_lead & !task.keys & ((1 << vertex) - 1) != 0 {
                continue;
            }
            if let Some(step) = self.step(task, vertex)?.filter(|step| step.cost < best.0) {
                best = (step.cost, vertex);
            }
        }
        self.solved.insert(code, best);
        Ok(best)
    }

    /// `None` if `vertex` cannot be placed next, or not under the cap.
    fn step(&mut self, task: Task, vertex: usize) -> Result<Option<Step>> {
        let outer = task.placed;
        let placed_twins = (self.twins(vertex) & outer.set).count_ones();
        let candidates = outer.candidates(self.shape, vertex) / f64::from(1 + placed_twins);
        let placed = outer.with(vertex, candidates);
        if placed.turns() > self.cap {
            return Ok(None);
        }
        let cost = outer.turns() * (START_PRICE + LOOK_PRICE * TYPICAL_DEGREE) + placed.turns();
        let mut step = Step { vertex, placed, ways: Vec::new(), rest: None, cost };
        let mut needs_support = outer.depth > 0 && self.shape.rows[vertex] & outer.set == 0;
        let parts = self.shape.parts(task.free & !(1 << vertex));
        let can_support =
            |part: Set| part & task.keys == 0 && self.shape.neighbours_of(part) & outer.set != 0;
        if needs_support && !parts.clone().any(can_support) {
            return Ok(None);
        }
        for part in parts {
            if part & task.keys != 0 {
                let rest = Task { placed, free: part, keys: task.keys & part, key_may_lead: true };
                step.cost += self.solve(rest)?.0;
                step.rest = Some(rest);
                continue;
            }
            let must_push = needs_support && self.shape.neighbours_of(part) & outer.set != 0;
            needs_support &= !must_push;
            let Some((cost, way)) = self.way(&step, outer, part, must_push)? else {
                return Ok(None);
            };
            step.cost += cost;
            step.ways.push(way);
        }
        Ok(Some(step))
    }

    /// The cheapest way to count a `part` that `step` has cut off, and its cost.
    fn way(
        &mut self,
        step: &Step,
        outer: Placed,
        part: Set,
        must_push: bool,
    ) -> Result<Option<(f64, Way)>> {
        let vertex = step.vertex;
        let earlier_joints = self.shape.neighbours_of(part) & outer.set;
        let joints = earlier_joints | 1 << vertex;
        let hangs_on_edge =
            has_one_member(earlier_joints) && self.shape.rows[vertex] & earlier_joints != 0;
        if (earlier_joints == 0 || hangs_on_edge) && part | joints != self.shape.all() {
            return Ok(Some((0.0, Way::Table { part, joints })));
        }
        let mut best = None;
        if !must_push {
            let task = Task { placed: step.placed, free: part, keys: 0, key_may_lead: true };
            best = Some((self.solve(task)?.0, Way::Pull(task)));
        }
        // A vector would place a twin of its key before the key.
        if earlier_joints != 0 && self.twins(vertex) & part == 0 {
            let placed = outer.as_far_as(earlier_joints);
            let key_may_lead = placed.depth < outer.depth;
            let task = Task { placed, free: part | 1 << vertex, keys: 1 << vertex, key_may_lead };
            let (cost, _) = self.solve(task)?;
            if best.as_ref().is_none_or(|(of_pulling, _)| cost < *of_pulling) {
                best = Some((cost, Way::Push(task)));
            }
        }
        Ok(best)
    }
}
