//! From the options to what an estimate will run and hold, before any of it is done.

use super::certainty::DEGREES_ONLY;
use super::figures::Figures;
use super::options::{EstimateOptions, Method, check_quantity};
use super::plan::Plan;
use super::price::{DRAWS_PER_ROW, SECONDS_PER_DRAW, Sampling};
use super::trees::{self, State, low_order_draws};
use super::vicinity::{self, CycleState};
use crate::error::{Error, ErrorKind, Result};
use crate::exact::{Census, CensusMemory, Cost, Depth, Subject};
use crate::graph::Graph;
use crate::graphlets::GRAPHLETS;
use crate::job::Job;
use crate::memory;
use crate::message::{message, setting};
use crate::model::{BUILT_IN, Engine, Recipe, Runtime};
use crate::notice::{Notice, NoticeKind};
use crate::sample::Sampler;

/// What a plan is expected to take.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// The bytes that it needs on one thread, with the graph, as the memory budget counts them.
    pub memory: u64,
    /// The most bytes that each further thread adds.
    pub memory_per_thread: u64,
    /// Its work in seconds of one CPU core, without reading the graph. It is predicted from the
    /// degrees and a small sample of the edges, to within a factor of about three.
    pub cpu_seconds: f64,
}

pub struct Setup<'a> {
    pub plan: Plan,
    /// The plan's model, ready to run.
    pub engine: Option<Engine<'a>>,
    /// How far the exact passes go. `None`: there are none.
    pub depth: Option<Depth>,
    /// Whether the tree sampler runs.
    pub samples_trees: bool,
    pub memory: MemoryNeeds,
}

/// In bytes. Counting comes first, and its workers are gone before those of sampling start.
#[derive(Clone, Copy)]
pub struct MemoryNeeds {
    counting: CensusMemory,
    /// The runtime, the states and the sampler's tables.
    beside_counts: u64,
    pub per_worker: u64,
}

impl MemoryNeeds {
    /// What stays in use until the last row.
    pub fn held(&self) -> u64 {
        self.counting.shared + self.beside_counts
    }

    fn peak_on_one_thread(&self) -> u64 {
        (self.held() + self.per_worker).max(self.counting.shared + self.counting.per_worker)
    }
}

impl<'a> Setup<'a> {
    pub fn new(job: &Job, graph: &Graph, options: &'a EstimateOptions) -> Result<Self> {
        options.check()?;
        for &row in options.nodes.as_deref().into_iter().flatten() {
            graph.check_row(row)?;
        }
        let mut figures = Figures::of(graph);
        if Plan::depends_on_exact_seconds(&figures, options) {
            figures = Figures::with_exact_seconds(graph)?;
        }
        Setup::following(job, graph, options, Plan::choose(&figures, options))
    }

    /// The plan may still change with its model.
    pub fn following(
        job: &Job,
        graph: &Graph,
        options: &'a EstimateOptions,
        mut plan: Plan,
    ) -> Result<Self> {
        let figures = Figures::of(graph);
        let mut engine = None;
        if plan.method == Method::Model {
            engine = open_engine(job, graph, options)?;
            plan = match &engine {
                None => plan.without_model(&figures, options),
                Some(engine) => plan.for_recipe(engine.recipe, &figures, options),
            };
        }

        let recipe = engine.as_ref().map(|engine| engine.recipe);
        let refines = recipe.is_some_and(Recipe::refines);
        let samples_trees = refines || plan.method == Method::Sample;
        let depth = match plan.exact_up_to {
            DEGREES_ONLY => None,
            3 => Some(Depth::Three),
            // The model also reads the counts of order 5 that come cheaply with order 4.
            4 if refines => Some(Depth::MostOfFive),
            4 => Some(Depth::Four),
            _ => Some(Depth::Five),
        };

        let counting = match depth {
            Some(depth) => Census::memory(graph, Subject::Nodes, depth),
            None => CensusMemory { shared: graph.bytes(), per_worker: 0 },
        };
        let mut memory = MemoryNeeds { counting, beside_counts: 0, per_worker: 0 };
        if let Some(engine) = &engine {
            memory.beside_counts += Runtime::BYTES;
            memory.per_worker += engine.worker_memory();
        }
        if refines {
            // The states, and for chosen rows a `bool` for each node on whether its state is wanted.
            let marks = if options.nodes.is_some() { figures.nodes } else { 0 };
            memory.beside_counts += (state_bytes(recipe) * figures.linked_nodes + marks) as u64;
        }
        if let Some(Engine { recipe: Recipe::Vicinity, block_rows, .. }) = engine {
            memory.per_worker += vicinity::worker_memory(graph, plan.samples, block_rows);
        }
        if samples_trees {
            let draws = low_order_draws(plan.samples, graph.max_degree())
                .max(vicinity::tree_draws(plan.samples, figures.median_degree));
            // The states come later, and take the room that building the tables needed.
            let reused = if refines { state_bytes(recipe) * figures.linked_nodes } else { 0 };
            memory.beside_counts +=
                Sampler::memory(graph) - Sampler::building_memory(graph).min(reused as u64);
            memory.per_worker += Sampler::worker_memory(graph, draws);
        }
        Ok(Setup { plan, engine, depth, samples_trees, memory })
    }

    /// Refuses a plan that does not fit the budget, and says what would.
    pub fn check_memory(&self, job: &Job, graph: &Graph) -> Result<()> {
        let Err(refusal) = job.budget("estimating", self.memory.peak_on_one_thread(), 0) else {
            return Ok(());
        };
        Err(self.advise(job, graph, refusal))
    }

    /// Adds to the refusal that a plan without exact counts needs less, if this plan has any.
    fn advise(&self, job: &Job, graph: &Graph, refusal: Error) -> Error {
        let without_counting = setting("exact_up_to", DEGREES_ONLY);
        if self.depth.is_none() {
            refusal
        } else if self.samples_trees {
            let least =
                job.held() + graph.bytes() + self.memory.beside_counts + self.memory.per_worker;
            refusal.with_advice(message![
                "with ",
                without_counting,
                " it needs ",
                memory::at_least(least)
            ])
        } else {
            refusal.with_advice(message![without_counting, " needs the least"])
        }
    }
}

/// Opens the model of the options. `None` where there is no ONNX Runtime, and neither a runtime nor
/// a model was asked for.
fn open_engine<'a>(
    job: &Job,
    graph: &Graph,
    options: &'a EstimateOptions,
) -> Result<Option<Engine<'a>>> {
    let model = options.model.as_deref().unwrap_or(&BUILT_IN);
    let is_optional = || !options.asks_for_model() && Runtime::is_unnamed(job.context);
    let engine = match Engine::new(job.context, model, options.device, graph.nodes()) {
        Ok(engine) => engine,
        Err(error) if error.kind() == ErrorKind::Runtime && is_optional() => {
            let note = message!["no model, because ", error.message().clone()];
            job.notify(Notice::new(NoticeKind::NoModel, note));
            return Ok(None);
        }
        Err(error) => return Err(error),
    };
    engine.check_features(match engine.recipe {
        Recipe::Trees => trees::features::FEATURES,
        Recipe::Vicinity => vicinity::layout::FEATURES,
        Recipe::Tuples => GRAPHLETS,
        Recipe::Constant => 1,
    })?;
    check_quantity(engine.recipe, options.quantity)?;
    Ok(Some(engine))
}

/// The size of one state, under a model of this recipe.
pub fn state_bytes(recipe: Option<Recipe>) -> usize {
    if recipe == Some(Recipe::Trees) { size_of::<State>() } else { size_of::<CycleState>() }
}

/// About what sampling and the rows cost, in draws.
pub fn work_in_draws(
    graph: &Graph,
    options: &EstimateOptions,
    plan: &Plan,
    recipe: Option<Recipe>,
) -> usize {
    let sampling = Sampling::of(recipe).draws(&Figures::of(graph), plan.exact_up_to, plan.samples);
    let for_all_nodes = sampling + DRAWS_PER_ROW * graph.nodes();
    let share_of_nodes = options.rows(graph) as f64 / graph.nodes().max(1) as f64;
    (share_of_nodes * for_all_nodes as f64) as usize
}

/// The plan that an estimate would run, and what it would take, whether or not that fits the budget.
pub fn explain(job: &Job, graph: &Graph, options: &EstimateOptions) -> Result<(Plan, Forecast)> {
    let Setup { plan, engine, depth, memory, .. } = Setup::new(job, graph, options)?;
    let counting_seconds = match depth {
        Some(depth) => Cost::of(graph)?.seconds(depth),
        None => 0.0,
    };
    let draws = work_in_draws(graph, options, &plan, engine.map(|engine| engine.recipe)) as f64;
    let forecast = Forecast {
        memory: job.held() + memory.peak_on_one_thread(),
        memory_per_thread: memory.per_worker.max(memory.counting.per_worker),
        cpu_seconds: counting_seconds + SECONDS_PER_DRAW * draws,
    };
    Ok((plan, forecast))
}
