//! Many small questions about one graph.

use std::fmt;
use std::sync::Arc;

use super::count_rows::{CountRows, ROWS_PER_THREAD, RowSource, columns};
use super::destination::{Destination, Target};
use super::estimate::columns_of;
use super::graph::Graph;
use super::number::{Float, Integer, Number};
use super::options::Options;
use super::summary::Summary;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::estimate::{Estimator, Method, Plan, Quantity, RowBuffers, StateWord};
use crate::exact::{Counted, RootCounter};
use crate::graph::{Chosen, Ends, Indices};
use crate::io::table::Layout;
use crate::job::Job;
use crate::memory::{self, Pages};
use crate::message::{message, setting};

const USES: &[&str] = &[
    "order",
    "induced",
    "column_major",
    "method",
    "quantity",
    "exact_up_to",
    "samples",
    "seed",
    "model",
    "device",
    "standard_errors",
];

/// Answers questions about a few nodes or pairs of one graph, from any threads at once.
///
/// Making it does all that needs the whole graph. A question then takes time and memory that follow its
/// nodes' neighbourhoods. Only where that would be more than the whole count, as for a hub at order 5, it
/// runs that count instead. The options' [`method`](Options::method) says what to prepare:
///
/// | method | exact rows | estimated rows |
/// |---|---|---|
/// | `Auto` | from the triangles on each edge, which are stored | sampled |
/// | `Exact` | the same | refused |
/// | `Sample` | slower, as each question finds its own triangles | sampled |
/// | `Model` | the same | by the model |
///
/// ```
/// use deepgraphlet::{Context, Counted, Graph, Options, Queries};
///
/// let context = Context::new();
/// let mut options = Options::new();
/// let graph = Graph::read(&context, "examples/karate.txt", &options)?;
/// let queries = Queries::new(&context, &graph, options.order(3)?)?;
///
/// let mut orbits = [0u64; 4];
/// queries.count_nodes(&context, Counted::Orbits, &[33], &mut orbits[..])?;
/// assert_eq!(orbits, [17, 18, 121, 15]);
/// // An edge between the two leaders would be in 25 paths and 4 triangles.
/// queries.count_pairs(&context, &[0], &[33], &mut orbits[..])?;
/// assert_eq!(orbits[..2], [25, 4]);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub struct Queries<'a> {
    graph: &'a Graph,
    options: &'a Options,
    counter: Arc<RootCounter<'a>>,
    /// `None` under `Method::Exact`. It is boxed, as a host's stack may be small.
    estimator: Option<Box<Estimator<'a>>>,
    states: Pages<StateWord>,
    summary: Summary,
}

impl<'a> Queries<'a> {
    /// The options hold for every question. Estimates count no order exactly, and the sampler makes 8,192
    /// draws, unless they say otherwise.
    pub fn new(context: &Context, graph: &'a Graph, options: &'a Options) -> Result<Self> {
        let job = Job::new(context);
        options.reading.refuse_directions()?;
        options.note_unused(&job, "a handle for queries", USES);
        options.check()?;
        options.refuse_order_six("queries")?;
        let method = options.estimate.method;
        let for_nodes = options.for_counting(Counted::Orbits);
        let is_for_counting = matches!(method, Method::Auto | Method::Exact);
        let counter = RootCounter::for_any_roots(&job, &graph.graph, for_nodes, is_for_counting)?;
        job.hold(counter.bytes() - graph.graph.bytes());
        // The first search for a name sorts them all.
        graph.find("")?;
        let mut queries = Queries {
            graph,
            options,
            counter: Arc::new(counter),
            estimator: None,
            states: Pages::zeroed(0)?,
            summary: Summary::of_plan(&job, &Plan::exact("this method was asked for"), None),
        };
        if method != Method::Exact {
            let estimator =
                Box::new(Estimator::for_queries(&job, &graph.graph, &options.estimate)?);
            queries.states = estimator.survey_all(&job)?;
            queries.summary = Summary::of_plan(&job, &estimator.plan, None);
            queries.estimator = Some(estimator);
        }
        Ok(queries)
    }

    /// The plan of its estimates, with the notes.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The rows that [`count`](crate::count) gives these nodes. `of` is graphlets or orbits.
    pub fn count_nodes<'n, 'd, T: Integer>(
        &self,
        context: &Context,
        of: Counted,
        nodes: impl Into<Indices<'n>>,
        destination: impl Into<Destination<'d, T>>,
    ) -> Result<()> {
        if !matches!(of, Counted::Graphlets | Counted::Orbits) {
            return Err(Error::argument(
                "a node has graphlets and orbits, but no edge orbits or totals",
            ));
        }
        self.count(context, of, Chosen::nodes(nodes.into())?, destination.into())
    }

    /// The edge orbits that each pair's edge has, or would have if it alone were added.
    pub fn count_pairs<'n, 'd, T: Integer>(
        &self,
        context: &Context,
        sources: impl Into<Indices<'n>>,
        targets: impl Into<Indices<'n>>,
        destination: impl Into<Destination<'d, T>>,
    ) -> Result<()> {
        let pairs = Chosen::pairs(Ends::new(sources.into(), targets.into())?)?;
        self.count(context, Counted::EdgeOrbits, pairs, destination.into())
    }

    fn count<T: Integer>(
        &self,
        context: &Context,
        of: Counted,
        chosen: Chosen,
        destination: Destination<T>,
    ) -> Result<()> {
        let job = Job::new(context);
        let graph = &self.graph.graph;
        chosen.check(graph.nodes())?;
        let options = self.options.for_counting(of);
        let rows = chosen.roots().len();
        let target =
            self.checked(&job, destination)?.reserve_as_it_is(&job, rows, &columns(options))?;
        let share = target.hold_share(&job, rows.min(ROWS_PER_THREAD), &columns(options));
        let for_this_question = self.counter.for_costly_nodes(&job, options, chosen.roots())?;
        let counter = for_this_question.map_or_else(|| self.counter.clone(), Arc::new);
        let source = RowSource::Chosen(counter, Arc::new(chosen));
        CountRows { graph, options, source }.deliver(&job, target, share)
    }

    /// The rows that [`estimate`](crate::estimate) gives these nodes under the plan of the
    /// [`summary`](Queries::summary). The sampler's may come [with errors](Destination::with_errors).
    pub fn estimate<'n, 'd, T: Float>(
        &self,
        context: &Context,
        quantity: Quantity,
        nodes: impl Into<Indices<'n>>,
        destination: impl Into<Destination<'d, T>>,
    ) -> Result<()> {
        let Some(estimator) = &self.estimator else {
            let cause = message!["no estimates were prepared under ", setting("method", "exact")];
            return Err(Error::argument(cause));
        };
        let job = Job::new(context);
        let graph = &self.graph.graph;
        let chosen = Chosen::nodes(nodes.into())?;
        chosen.check(graph.nodes())?;
        let node_of = |row: usize| chosen.roots()[row][0] as usize;
        let rows = chosen.roots().len();
        let columns = columns_of(quantity);
        let Destination { values, errors } = self.checked(&job, destination.into())?;
        let sinks = [values].into_iter().chain(errors);
        let targets: Vec<Target<T>> =
            sinks.map(|sink| sink.reserve(&job, rows, &columns)).collect::<Result<_>>()?;

        let cells = rows * columns.count();
        let _tables = job.holding((targets.len() * cells * size_of::<T>()) as u64);
        job.budget("the table", 0, 0)?;
        let mut tables: Vec<T> = memory::zeroed(targets.len() * cells)?;
        let (values, errors) = tables.split_at_mut(cells);
        let buffers = RowBuffers { first_row: 0, values, errors };
        job.phase(c"estimating", rows)?;
        let rank_of = |row| graph.rank(node_of(row));
        estimator.fill_by(&job, &self.states, quantity, &rank_of, buffers, T::from_estimate)?;

        let name = |row: usize, _| graph.names().get(node_of(row));
        let layout = Layout { rows, keys: &["node"], key: &name, columns: &columns };
        // The main table appears last: once it is there, so are its errors.
        for (table, target) in targets.into_iter().enumerate().rev() {
            target.copy_from(&job, &layout, &tables[table * cells..][..cells])?;
        }
        Ok(())
    }

    fn checked<'d, T: Number>(
        &self,
        job: &Job,
        destination: Destination<'d, T>,
    ) -> Result<Destination<'d, T>> {
        let inputs = [&self.graph.sources, &self.options.sources];
        destination.laid_out(job, self.options).apart_from(&inputs)
    }
}

impl fmt::Debug for Queries<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Queries({})", self.summary)
    }
}
