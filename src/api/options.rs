//! The options of all jobs, and the notes on those that a job does not use.
//!
//! To add one: a field, its setter, a line in `changed`, and its name in the job's `USES`.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::model::Model;
use crate::analysis::motifs::RANDOM_GRAPHS;
use crate::compress::Partitioner;
use crate::error::{Error, Result};
use crate::estimate::{DEFAULT_SEED, EstimateOptions, Method, Quantity};
use crate::exact::{CountOptions, Counted};
use crate::graph::{Chosen, Ends, Indices};
use crate::graphlets::directed::MAX_ORDER as DIRECTED_ORDER;
use crate::io::ReadOptions;
use crate::io::clash::Sources;
use crate::job::Job;
use crate::memory;
use crate::message::{message, option, setting};
use crate::model::Device;
use crate::notice::{Notice, NoticeKind};
use crate::sample::MAX_DRAWS;

const DEFAULT_ORDER: usize = 5;
/// The order of a triad.
pub(super) const TRIAD_ORDER: usize = 3;

/// Settings for reading, counting, estimating and compressing.
///
/// Each job uses those that concern it, and gives a note for any other that was changed from its
/// default. Reading and the other jobs say nothing of each other's options, so one value can serve both.
///
/// ```
/// use deepgraphlet::{Method, Options};
///
/// let mut options = Options::new();
/// options.method(Method::Sample).samples(Some(100))?.seed(7);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
#[derive(Clone)]
pub struct Options {
    pub(super) reading: ReadOptions,
    pub(super) estimate: EstimateOptions,
    /// The file of the model.
    pub(super) sources: Sources,
    pub(super) audit: bool,
    pub(super) explain: bool,
    pub(super) compare_estimates: bool,
    pub(super) random_graphs: Option<usize>,
    pub(super) order: Option<usize>,
    pub(super) induced: bool,
    pub(super) count_nodes: Option<Arc<Chosen>>,
    pub(super) pairs: Option<Arc<Chosen>>,
    pub(super) column_major: bool,
    pub(super) partitioner: Partitioner,
    pub(super) structure_only: bool,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            reading: ReadOptions::default(),
            estimate: EstimateOptions::default(),
            sources: Sources::default(),
            audit: false,
            explain: false,
            compare_estimates: false,
            random_graphs: None,
            order: None,
            induced: true,
            count_nodes: None,
            pairs: None,
            column_major: false,
            partitioner: Partitioner::default(),
            structure_only: false,
        }
    }
}

impl Options {
    /// The defaults.
    pub fn new() -> Options {
        Options::default()
    }

    /// Reading: the file's format. The default, `auto`, goes by the file's start and extension.
    ///
    /// The other names, such as `edges`, `matrix` and `graphml`, are in `docs/formats.md`. The error
    /// for an unknown name lists them.
    pub fn format(&mut self, name: &str) -> Result<&mut Options> {
        self.reading.format = name.parse()?;
        Ok(self)
    }

    /// Reading: the source and target columns of an edge list, by name or by number from 1. The
    /// default, `None`, finds well-known column names, or else takes the first two columns.
    pub fn columns(&mut self, columns: Option<[&str; 2]>) -> &mut Options {
        self.reading.columns = columns.map(|columns| columns.map(String::from));
        self
    }

    /// Reading: with `true`, a table's two columns, or a matrix's rows and columns, are different
    /// kinds of node, which are kept apart as `L…` and `R…`. The default is `false`.
    pub fn two_mode(&mut self, two_mode: bool) -> &mut Options {
        self.reading.two_mode = two_mode;
        self
    }

    /// Reading: with `true`, the graph keeps its directions, and an undirected edge is a mutual pair.
    /// Counting, motifs, similar nodes, comparing and the report: use them. Any other job refuses it. The
    /// default is `false`.
    pub fn directed(&mut self, directed: bool) -> &mut Options {
        self.reading.directed = directed;
        self
    }

    /// Counting and motifs: the most nodes in a graphlet: 3, 4 or 5. The default is 5, or 4 for motifs
    /// and with [directions](Options::directed).
    pub fn order(&mut self, order: usize) -> Result<&mut Options> {
        self.order = Some(within("order", order, 3..=5)?);
        Ok(self)
    }

    /// Counting and substructures: with `false`, every copy of a pattern counts, whatever other
    /// edges join its nodes. The default is `true`.
    pub fn induced(&mut self, induced: bool) -> &mut Options {
        self.induced = induced;
        self
    }

    /// Counting: give one row of graphlets or orbits for each of these nodes, in this order. The default,
    /// `None`, is all nodes. The list is copied.
    pub fn count_nodes(&mut self, nodes: Option<Indices>) -> Result<&mut Options> {
        self.count_nodes = nodes.map(Chosen::nodes).transpose()?.map(Arc::new);
        Ok(self)
    }

    /// Counting: give one row of edge orbits for each pair of these sources and targets: those that their
    /// edge has, or would have if it alone were added. The default, `None`, is the graph's edges. The lists
    /// are copied.
    pub fn pairs(&mut self, ends: Option<[Indices; 2]>) -> Result<&mut Options> {
        let pairs = ends.map(|[sources, targets]| Chosen::pairs(Ends::new(sources, targets)?));
        self.pairs = pairs.transpose()?.map(Arc::new);
        Ok(self)
    }

    /// A table that goes to a slice is laid out column after column. The default is `false`: row after
    /// row, as every other destination and every range of rows always is.
    pub fn column_major(&mut self, column_major: bool) -> &mut Options {
        self.column_major = column_major;
        self
    }

    /// Estimating: the method. The default is [`Method::Auto`].
    pub fn method(&mut self, method: Method) -> &mut Options {
        self.estimate.method = method;
        self
    }

    /// Estimating: frequencies, the default, or the counts of graphlets or of orbits.
    pub fn quantity(&mut self, quantity: Quantity) -> &mut Options {
        self.estimate.quantity = quantity;
        self
    }

    /// Estimating: count exactly up to order 2 (the degrees alone), 3 or 4. The default, `None`,
    /// leaves it to the plan.
    pub fn exact_up_to(&mut self, order: Option<usize>) -> Result<&mut Options> {
        self.estimate.exact_up_to =
            order.map(|order| within("exact_up_to", order, 2..=4)).transpose()?;
        Ok(self)
    }

    /// Estimating and tuples: the draws for each node and order, from 1 to 2²⁴. The default, `None`,
    /// leaves it to the plan, and is 100 for tuples.
    pub fn samples(&mut self, samples: Option<usize>) -> Result<&mut Options> {
        let check = |samples| within("samples", samples, 1..=MAX_DRAWS);
        self.estimate.samples = samples.map(check).transpose()?;
        Ok(self)
    }

    /// The seed of every random choice. The default is 1.
    pub fn seed(&mut self, seed: u64) -> &mut Options {
        self.estimate.seed = seed;
        self
    }

    /// Estimating: the model to run. The default, `None`, is the built-in one. Compressing: the
    /// model of [`Partitioner::Learned`].
    pub fn model(&mut self, model: Option<&Model>) -> &mut Options {
        self.estimate.model = model.map(|model| model.model.clone());
        self.sources = model.map(|model| model.sources.clone()).unwrap_or_default();
        self
    }

    /// Estimating and predicting: where the model runs. The default is the CPU.
    pub fn device(&mut self, device: Device) -> &mut Options {
        self.estimate.device = device;
        self
    }

    /// Estimating: give one row for each of these nodes, in this order. The default, `None`, is all
    /// nodes. The report: nodes that the page must hold. The list is copied.
    pub fn nodes(&mut self, nodes: Option<&[u32]>) -> Result<&mut Options> {
        let copy = |nodes: &[u32]| memory::collect(nodes.iter().copied()).map(Arc::new);
        self.estimate.nodes = nodes.map(copy).transpose()?;
        Ok(self)
    }

    /// Estimating: choose a plan that gives standard errors, which models do not.
    /// [`Destination::with_errors`](crate::Destination::with_errors) implies it.
    pub fn standard_errors(&mut self, standard_errors: bool) -> &mut Options {
        self.estimate.errors = standard_errors;
        self
    }

    /// Estimating: measure the error, for [`Summary::audit`](crate::Summary::audit).
    pub fn audit(&mut self, audit: bool) -> &mut Options {
        self.audit = audit;
        self
    }

    /// Estimating: only choose the plan, and say what it would take in
    /// [`Summary::forecast`](crate::Summary::forecast). The destination is left as it is.
    pub fn explain(&mut self, explain: bool) -> &mut Options {
        self.explain = explain;
        self
    }

    /// Comparing: follow the options of estimating, where the default, `false`, counts exactly.
    /// [`Method::Auto`] then estimates only a graph that would take over about a minute to count.
    pub fn compare_estimates(&mut self, compare_estimates: bool) -> &mut Options {
        self.compare_estimates = compare_estimates;
        self
    }

    /// Motifs and the report: the number of random graphs, from 2 to 1,000,000. The default, `None`, is
    /// 1,000, or as few as 20 on a large graph.
    pub fn random_graphs(&mut self, random_graphs: Option<usize>) -> Result<&mut Options> {
        let check = |count| within("random_graphs", count, RANDOM_GRAPHS);
        self.random_graphs = random_graphs.map(check).transpose()?;
        Ok(self)
    }

    /// Compressing: how graphs are cut into blocks. The default is [`Partitioner::Search`].
    pub fn partitioner(&mut self, partitioner: Partitioner) -> &mut Options {
        self.partitioner = partitioner;
        self
    }

    /// Compressing: drop all labels and attributes. The default is `false`.
    pub fn structure_only(&mut self, structure_only: bool) -> &mut Options {
        self.structure_only = structure_only;
        self
    }

    /// Refuses options of an estimate that contradict each other. The job does so too: this lets a
    /// program find out before it reads a large graph.
    pub fn check(&self) -> Result<()> {
        self.reading.refuse_directions()?;
        self.estimate.check()
    }

    pub(super) fn for_counting(&self, of: Counted) -> CountOptions {
        let directed = self.reading.directed;
        let order = match of {
            Counted::Triads => TRIAD_ORDER,
            _ if directed => self.order.unwrap_or(DIRECTED_ORDER).min(DIRECTED_ORDER),
            _ => self.order.unwrap_or(DEFAULT_ORDER),
        };
        CountOptions { of, order, induced: self.induced, directed }
    }

    /// For a job on directions, which only counts.
    pub(super) fn refuse_estimating_directions(&self) -> Result<()> {
        if matches!(self.estimate.method, Method::Model | Method::Sample) {
            return Err(Error::argument(message![
                "directed orbits are not estimated; use ",
                setting("method", "exact")
            ]));
        }
        Ok(())
    }

    /// Refuses what [`count`](crate::count) cannot give with these options. The job does so too: this lets
    /// a program find out before it reads a large graph.
    pub fn check_count(&self, of: Counted) -> Result<()> {
        let directed = setting("directed", true);
        let cause = match of {
            Counted::Triads if !self.reading.directed => {
                message!["the triad census needs ", directed]
            }
            Counted::Triads if !self.induced => {
                message!["the triad census is induced, so leave out ", option("induced")]
            }
            _ if !self.reading.directed => return Ok(()),
            Counted::EdgeOrbits => message![
                directed,
                " counts graphlets, orbits, totals and triads, but no edge orbits"
            ],
            _ if self.order > Some(DIRECTED_ORDER) => {
                message![directed, " counts up to order 4; use ", setting("order", DIRECTED_ORDER)]
            }
            _ => return Ok(()),
        };
        Err(Error::argument(cause))
    }

    /// The names of those that differ from their defaults, apart from those of reading.
    fn changed(&self) -> impl Iterator<Item = &'static str> {
        let estimate = &self.estimate;
        let options = [
            ("order", self.order.is_some_and(|order| order != DEFAULT_ORDER)),
            ("induced", !self.induced),
            ("count_nodes", self.count_nodes.is_some()),
            ("pairs", self.pairs.is_some()),
            ("column_major", self.column_major),
            ("method", estimate.method != Method::default()),
            ("quantity", estimate.quantity != Quantity::default()),
            ("exact_up_to", estimate.exact_up_to.is_some()),
            ("samples", estimate.samples.is_some()),
            ("seed", estimate.seed != DEFAULT_SEED),
            ("model", estimate.model.is_some()),
            ("device", estimate.device != Device::default()),
            ("nodes", estimate.nodes.is_some()),
            ("standard_errors", estimate.errors),
            ("audit", self.audit),
            ("explain", self.explain),
            ("compare_estimates", self.compare_estimates),
            ("random_graphs", self.random_graphs.is_some()),
            ("partitioner", self.partitioner != Partitioner::default()),
            ("structure_only", self.structure_only),
        ];
        options.into_iter().filter_map(|(name, is_changed)| is_changed.then_some(name))
    }

    /// Gives a note for each changed option that is not among those that `user` `uses`.
    pub(super) fn note_unused(&self, job: &Job, user: &str, uses: &[&str]) {
        for name in self.changed().filter(|name| !uses.contains(name)) {
            note_ignored(job, name, user);
        }
    }

    /// The same for the options of sampling, once it is known that everything was counted.
    pub(super) fn note_unused_by_exact_plan(&self, job: &Job) {
        for name in self.changed().filter(|name| ["exact_up_to", "samples"].contains(name)) {
            note_ignored(job, name, "an exact plan");
        }
    }
}

pub(super) fn note_ignored(job: &Job, name: &'static str, user: &str) {
    let note = message![option(name), " ignored: ", user, " does not use it"];
    job.notify(Notice::new(NoticeKind::UnusedOption, note));
}

fn within(name: &'static str, value: usize, range: RangeInclusive<usize>) -> Result<usize> {
    if !range.contains(&value) {
        let rule = format!(" must be from {} to {}, not {value}", range.start(), range.end());
        return Err(Error::argument(message![option(name), rule]));
    }
    Ok(value)
}

impl fmt::Debug for Options {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Options")
            .field("reading", &self.reading)
            .field("changed", &Vec::from_iter(self.changed()))
            .finish()
    }
}
