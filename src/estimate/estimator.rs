//! An estimate in progress. It holds what needs the whole graph: the exact orders and the sampler's
//! tables.
//!
//! Two stages follow, each in any ranges: the *states*, where the plan has any, and from all of
//! those, the rows. No value depends on the range that it is in.

use std::ops::Range;

use super::options::{EstimateOptions, Method};
use super::plan::Plan;
use super::setup::{MemoryNeeds, Setup, state_bytes, work_in_draws};
use super::stamp::Stamper;
use super::survey::{StateWord, Survey};
use super::trees::{self, TreeSurveyor};
use super::vicinity::{self, CycleSurveyor};
use crate::error::Result;
use crate::exact::{Census, Subject};
use crate::graph::Graph;
use crate::graphlets::GRAPHLETS;
use crate::job::Job;
use crate::memory::Pages;
use crate::model::{Engine, Recipe, propagate};
use crate::sample::{Sampler, Tuples};

const ROWS_PER_TASK: usize = 256;
/// A task of the sampler takes fewer rows where they would pass this many draws: some milliseconds.
const DRAWS_PER_TASK: usize = 1 << 17;
/// A step is the rows that are made, checkpointed and written together. Its size does not depend on
/// the threads, so that any run can resume any other.
const TASKS_PER_STEP: usize = 256;
const MOST_ROWS_PER_STEP: usize = 1 << 15;
/// A GPU's tasks are large. Its steps grow past that limit, so that every core has a task.
const FEWEST_TASKS_PER_STEP: usize = 64;

pub struct Estimator<'a> {
    pub(super) graph: &'a Graph,
    pub(super) options: &'a EstimateOptions,
    pub plan: Plan,
    pub(super) census: Option<Census<'a>>,
    pub(super) sampler: Option<Sampler<'a>>,
    pub(super) model: ModelUse<'a>,
    /// That of the model, if the plan has one.
    pub(super) recipe: Option<Recipe>,
    /// By rank, the states that the rows read. Empty where all are.
    wanted: Vec<bool>,
    pub(super) stamper: Stamper,
    pub(super) memory: MemoryNeeds,
}

pub(super) enum ModelUse<'a> {
    None,
    /// It refines what sampling found, on each block of rows as it is asked for.
    Refining(Engine<'a>),
    /// The DeepGraphlet paper's network has run on the whole graph, and gave these frequencies, by rank.
    Propagated(Vec<[f32; GRAPHLETS]>),
}

impl<'a> Estimator<'a> {
    pub fn new(job: &Job, graph: &'a Graph, options: &'a EstimateOptions) -> Result<Self> {
        let mut estimator =
            Estimator::set_up(job, graph, options, Setup::new(job, graph, options)?)?;
        estimator.wanted = estimator.wanted_states(job)?;
        Ok(estimator)
    }

    /// For a few nodes at a time, which are not known yet.
    pub fn for_queries(job: &Job, graph: &'a Graph, options: &'a EstimateOptions) -> Result<Self> {
        let setup = Setup::following(job, graph, options, Plan::for_queries(options))?;
        Estimator::set_up(job, graph, options, setup)
    }

    fn set_up(
        job: &Job,
        graph: &'a Graph,
        options: &'a EstimateOptions,
        setup: Setup<'a>,
    ) -> Result<Self> {
        setup.check_memory(job, graph)?;
        let Setup { plan, engine, depth, samples_trees, memory } = setup;
        if engine.as_ref().is_some_and(|engine| engine.recipe == Recipe::Vicinity) {
            vicinity::prepare()?;
        }
        let census =
            depth.map(|depth| Census::take(job, graph, Subject::Nodes, depth)).transpose()?;
        let sampler = samples_trees.then(|| Sampler::new(job, graph)).transpose()?;
        let wanted = Vec::new();
        let model = ModelUse::None;
        let stamper = Stamper::default();
        let recipe = engine.as_ref().map(|engine| engine.recipe);
        let mut estimator = Estimator {
            graph,
            options,
            plan,
            census,
            sampler,
            model,
            recipe,
            wanted,
            stamper,
            memory,
        };
        match engine {
            None => {}
            Some(engine) if engine.recipe.refines() => estimator.model = ModelUse::Refining(engine),
            Some(engine) => {
                estimator.model = ModelUse::Propagated(estimator.propagate(job, &engine)?)
            }
        }
        Ok(estimator)
    }

    fn wanted_states(&self, job: &Job) -> Result<Vec<bool>> {
        let (Some(rows), Some(survey)) = (&self.options.nodes, self.as_survey()) else {
            return Ok(Vec::new());
        };
        let nodes = rows.iter().map(|&row| self.graph.rank(row as usize));
        match self.recipe {
            Some(Recipe::Trees) => trees::around(self.graph, nodes),
            _ => vicinity::states_read_by(job, &survey, nodes),
        }
    }

    /// Runs the paper's network on every node's k-tuple features, or on a constant.
    fn propagate(&self, job: &Job, engine: &Engine) -> Result<Vec<[f32; GRAPHLETS]>> {
        let graph = self.graph;
        let tuples =
            (engine.recipe == Recipe::Tuples).then(|| Tuples::new(job, graph)).transpose()?;
        let seed = self.options.seed;
        let samples = self.plan.samples;
        let held = self.memory.held() + Tuples::memory(graph);
        propagate(job, graph, engine, held, |node, features| {
            match &tuples {
                Some(tuples) => {
                    features.copy_from_slice(&tuples.features(job, node, seed, samples)?)
                }
                None => features.fill(1.0),
            }
            Ok(())
        })
    }

    /// The first stage, if the plan has one.
    pub(super) fn as_survey(&self) -> Option<Survey<'_, 'a>> {
        let ModelUse::Refining(_) = self.model else { return None };
        Some(Survey {
            graph: self.graph,
            sampler: self.sampler.as_ref()?,
            census: self.census.as_ref(),
            samples: self.plan.samples,
            seed: self.options.seed,
            wanted: &self.wanted,
            stamper: self.stamper,
        })
    }

    /// How many states the first stage makes.
    pub fn states(&self) -> usize {
        self.as_survey().map_or(0, |_| self.graph.nodes() - self.graph.isolated())
    }

    /// The words that each of them takes.
    pub fn words_per_state(&self) -> usize {
        state_bytes(self.recipe) / size_of::<StateWord>()
    }

    /// The size of all of them.
    pub fn state_bytes(&self) -> usize {
        self.states() * state_bytes(self.recipe)
    }

    /// The units of progress that these states take.
    pub fn work(&self, states: Range<usize>) -> usize {
        self.as_survey().map_or(0, |survey| survey.work(states))
    }

    /// The states in at most `parts` ranges of about equal work.
    pub fn split(&self, parts: usize) -> impl Iterator<Item = Range<usize>> {
        let work_per_part = self.work(0..self.states()).div_ceil(parts.max(1)).max(1);
        let ranges = self.as_survey().map(|survey| survey.split(work_per_part));
        ranges.into_iter().flatten().filter(|range| !range.is_empty())
    }

    /// Fills `states`, which start at number `first`.
    pub fn survey(&self, job: &Job, first: usize, states: &mut [StateWord]) -> Result<()> {
        let workers = self.workers(job)?;
        let Some(survey) = self.as_survey() else { return Ok(()) };
        match self.recipe {
            Some(Recipe::Trees) => {
                survey.take::<TreeSurveyor>(job, workers, first, bytemuck::cast_slice_mut(states))
            }
            _ => {
                survey.take::<CycleSurveyor>(job, workers, first, bytemuck::cast_slice_mut(states))
            }
        }
    }

    /// The whole first stage.
    pub fn survey_all(&self, job: &Job) -> Result<Pages<StateWord>> {
        let mut states = Pages::zeroed(self.states() * self.words_per_state())?;
        if !states.is_empty() {
            job.phase(c"sampling", self.work(0..self.states()))?;
            self.survey(job, 0, &mut states)?;
        }
        Ok(states)
    }

    /// Whether `survey` leaves some states as they are, because no row reads them.
    pub fn skips_states(&self) -> bool {
        !self.wanted.is_empty()
    }

    /// How many rows the table has.
    pub fn rows(&self) -> usize {
        self.options.rows(self.graph)
    }

    /// About what both stages cost, in draws.
    pub fn draws(&self) -> usize {
        work_in_draws(self.graph, self.options, &self.plan, self.recipe)
    }

    pub fn rows_per_step(&self) -> usize {
        rows_per_step(self.rows_per_task())
    }

    /// The memory that its rows take, with its graph, the states and one worker.
    pub fn bytes(&self) -> u64 {
        self.memory.held() + self.memory.per_worker
    }

    /// How many workers the budget allows.
    pub(super) fn workers(&self, job: &Job) -> Result<usize> {
        job.budget("estimating", self.memory.held(), self.memory.per_worker)
    }

    /// The rank of the node in a row of the table.
    pub fn rank_of(&self, row: usize) -> u32 {
        self.graph.rank(self.options.node_of(row))
    }

    /// How many rows a worker takes at a time.
    pub(super) fn rows_per_task(&self) -> usize {
        match &self.model {
            ModelUse::Refining(engine) => engine.block_rows,
            _ if self.plan.method == Method::Sample => {
                (DRAWS_PER_TASK / self.plan.samples).clamp(1, ROWS_PER_TASK)
            }
            _ => ROWS_PER_TASK,
        }
    }
}

/// The most that `Estimator::rows_per_step` can be, before there is a plan.
pub fn most_rows_per_step(options: &EstimateOptions) -> usize {
    rows_per_step(ROWS_PER_TASK.max(options.device.block_rows(usize::MAX)))
}

fn rows_per_step(rows_per_task: usize) -> usize {
    let usual = (TASKS_PER_STEP * rows_per_task).min(MOST_ROWS_PER_STEP);
    usual.max(FEWEST_TASKS_PER_STEP * rows_per_task)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Device;

    #[test]
    fn a_gpus_step_has_a_task_for_each_of_many_cores() {
        for nodes in [100_000, 1_000_000, 1_000_000_000] {
            let rows_per_task = Device::Cuda(0).block_rows(nodes);
            assert!(rows_per_step(rows_per_task) / rows_per_task >= 64);
        }
    }
}
