//! Which graphlets are more common, or rarer, than chance would make them.

use super::destination::Target;
use super::graph::Graph;
use super::options::Options;
use super::output::Output;
use super::summary::Summary;
use crate::analysis::motifs::{Motif, MotifSearch};
use crate::context::Context;
use crate::error::Result;
use crate::exact::Counted;
use crate::graph::Name;
use crate::io::clash::{self, Sources};
use crate::io::table::{Columns, Layout};
use crate::job::Job;

const USES: &[&str] = &["order", "method", "seed", "random_graphs"];
const DEFAULT_ORDER: usize = 4;
/// What the default number of random graphs may take: predicted time on one core.
const DEFAULT_SECONDS: f64 = 60.0;

/// Compares each graphlet's copies in the graph with those in random graphs that have the same degrees.
///
/// It covers orders 3 up to [`Options::order`], or 4 by default. With [`Options::directed`] the random
/// graphs keep every in-, out- and mutual degree. By default there are 1,000 of them where that takes
/// about a minute, and as few as 20 where it does not. Totals that cost too much to count are sampled,
/// unless [`Options::method`] says otherwise.
///
/// ```
/// use deepgraphlet::{Context, Graph, Options};
///
/// let context = Context::new();
/// let mut options = Options::new();
/// options.random_graphs(Some(50))?;
/// let graph = Graph::read(&context, "examples/lesmis.txt", &options)?;
/// let motifs = deepgraphlet::motifs(&context, &graph, &options)?;
/// let triangle = &motifs.rows()[1];
/// assert_eq!((triangle.name, triangle.count), ("triangle", 467.0));
/// assert!(triangle.z > Some(10.0));
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub fn motifs(context: &Context, graph: &Graph, options: &Options) -> Result<Motifs> {
    let job = Job::new(context);
    options.check_motifs()?;
    options.note_unused(&job, "finding motifs", USES);
    let found = options.for_motifs().run(&job, &graph.graph)?;
    if let Some(warning) = found.mixing.warning() {
        job.notify(warning);
    }
    Ok(Motifs {
        summary: Summary::new(&job, found.to_string()),
        rows: found.motifs,
        random_graphs: found.random_graphs,
        sources: graph.sources.clone(),
    })
}

impl Options {
    /// Refuses what [`motifs`] cannot give with these options. The job does so too: this lets a program
    /// find out before it reads a large graph.
    pub fn check_motifs(&self) -> Result<()> {
        self.check_count(Counted::Totals)?;
        self.refuse_order_six("motifs")?;
        self.for_motifs().check()
    }

    fn for_motifs(&self) -> MotifSearch {
        MotifSearch {
            order: self.order.unwrap_or(DEFAULT_ORDER),
            directed: self.reading.directed,
            method: self.estimate.method,
            random_graphs: self.random_graphs,
            seconds: DEFAULT_SECONDS,
            seed: self.estimate.seed,
        }
    }
}

/// The result of [`motifs`].
#[derive(Clone)]
pub struct Motifs {
    rows: Vec<Motif>,
    random_graphs: usize,
    summary: Summary,
    sources: Sources,
}

impl Motifs {
    /// One for each graphlet, in the order of the columns of [`count`](crate::count).
    pub fn rows(&self) -> &[Motif] {
        &self.rows
    }

    /// How many there were.
    pub fn random_graphs(&self) -> usize {
        self.random_graphs
    }

    /// How the random graphs were made and counted, with the notes and warnings.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Writes a table with the columns `pattern`, `name`, `count`, `random_mean`, `random_sd`, `z`, `p` and
    /// `profile`. A missing value is empty in text, and NaN otherwise.
    pub fn write(&self, context: &Context, output: Output) -> Result<()> {
        const PATTERN_KEY: usize = 0;
        const NUMBERS: [&str; 6] = ["count", "random_mean", "random_sd", "z", "p", "profile"];
        clash::check(&[&self.sources], &[output.output.location()])?;
        let key = |row: usize, key: usize| match key {
            PATTERN_KEY => Name::Text(&self.rows[row].pattern),
            _ => Name::Text(self.rows[row].name),
        };
        let layout = Layout {
            rows: self.rows.len(),
            keys: &["pattern", "name"],
            key: &key,
            columns: &Columns::Named(NUMBERS.map(String::from).into()),
        };
        let numbers = |row: &Motif| {
            let [z, profile] = [row.z, row.profile].map(|value| value.unwrap_or(f64::NAN));
            [row.count, row.random_mean, row.random_sd, z, row.p, profile]
        };
        let cells = Vec::from_iter(self.rows.iter().flat_map(numbers));
        Target::File(output).copy_from(&Job::new(context), &layout, &cells)
    }
}

impl std::fmt::Debug for Motifs {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_tuple("Motifs").field(&self.rows).finish()
    }
}
