//! Measuring an estimate against the truth.

use std::path::Path;
use std::slice::ChunksExact;

use crate::analysis::{self, CountScore};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::graphlets::{GRAPHLETS, NODE_ORBITS, sum_orbits};
use crate::io::{Interner, table};
use crate::job::Job;
use crate::memory;
use crate::notice::Notice;

/// The error of an estimate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Score {
    /// For orders 3, 4 and 5: the mean KL(true ‖ estimate) in nats, over the nodes that are in a
    /// graphlet of that order.
    pub by_order: [f64; 3],
    /// The miss rate and the log error: of the orbits if both tables have them, and otherwise of the
    /// graphlets. `None` if a table holds frequencies.
    pub counts: Option<CountScore>,
    /// The job's notes.
    pub notices: Vec<Notice>,
}

/// Measures `estimate` against `truth`. Each holds the same rows of [`GRAPHLETS`](crate::GRAPHLETS)
/// frequencies or counts.
///
/// ```
/// let mut estimate = [0.0; deepgraphlet::GRAPHLETS];
/// let mut truth = [0.0; deepgraphlet::GRAPHLETS];
/// estimate[..2].copy_from_slice(&[0.5, 0.5]);
/// truth[0] = 3.0;
/// assert_eq!(deepgraphlet::score(&estimate, &truth)?.by_order, [2f64.ln(), 0.0, 0.0]);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub fn score(estimate: &[f64], truth: &[f64]) -> Result<Score> {
    if estimate.len() != truth.len() || !truth.len().is_multiple_of(GRAPHLETS) {
        return Err(Error::argument(format!(
            "{} and {} values are not the same number of rows of {GRAPHLETS}",
            estimate.len(),
            truth.len()
        )));
    }
    let [estimate_rows, true_rows] = [estimate, truth].map(|cells| cells.as_chunks().0);
    let by_order = analysis::score(estimate_rows, true_rows)?;
    let are_counts =
        !analysis::holds_frequencies(estimate_rows) && !analysis::holds_frequencies(true_rows);
    let counts = are_counts.then(|| analysis::score_counts(estimate, truth)).transpose()?;
    Ok(Score { by_order, counts, notices: Vec::new() })
}

/// The miss rate and the log error of `estimate`. It and `truth` are the cells of two tables of counts
/// of one shape, such as of orbits.
///
/// ```
/// assert_eq!(deepgraphlet::score_counts(&[10.0, 0.0], &[12.0, 5.0])?.miss_rate, 0.5);
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub fn score_counts(estimate: &[f64], truth: &[f64]) -> Result<CountScore> {
    if estimate.len() != truth.len() {
        let cause = format!(
            "the estimate has {} values, but the truth has {}",
            estimate.len(),
            truth.len()
        );
        return Err(Error::argument(cause));
    }
    analysis::score_counts(estimate, truth)
}

/// [`score`] for two files of graphlets or orbits, as jobs write them. Where both name their nodes,
/// rows are matched by name, and `truth` may have more of them.
///
/// ```
/// use deepgraphlet::{Context, Counted, Graph, Options, Output};
///
/// let context = Context::new();
/// let options = Options::new();
/// let graph = Graph::read(&context, "examples/karate.txt", &options)?;
/// let folder = tempfile::tempdir()?;
/// let estimate = folder.path().join("estimate.tsv");
/// let truth = folder.path().join("truth.tsv");
/// deepgraphlet::estimate::<f32>(&context, &graph, &options, Output::file(&estimate)?)?;
/// deepgraphlet::count::<u128>(&context, &graph, Counted::Orbits, &options, Output::file(&truth)?)?;
///
/// let score = deepgraphlet::score_files(&context, estimate, truth)?;
/// assert!(score.by_order.iter().sum::<f64>() < 1e-6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn score_files(
    context: &Context,
    estimate: impl AsRef<Path>,
    truth: impl AsRef<Path>,
) -> Result<Score> {
    let job = Job::new(context);
    let mut names = Interner::default();
    let mut estimate = ScoredTable::read(&job, estimate.as_ref(), &mut names)?;
    let truth = ScoredTable::read(&job, truth.as_ref(), &mut names)?;
    let mut truth = truth.for_the_nodes_of(&job, &estimate, &names)?;
    job.check()?;
    let are_orbits = estimate.columns == NODE_ORBITS && truth.columns == NODE_ORBITS;
    let of_orbits = are_orbits.then(|| score_counts(&estimate.cells, &truth.cells));
    estimate.sum_orbits();
    truth.sum_orbits();
    let of_graphlets = score(&estimate.cells, &truth.cells)?;
    let counts = of_orbits.transpose()?.or(of_graphlets.counts);
    Ok(Score { counts, notices: job.notices(), ..of_graphlets })
}

struct ScoredTable<'a> {
    path: &'a Path,
    /// Each row's place among the names of both tables. `None` for `.npy`.
    names: Option<Vec<u32>>,
    columns: usize,
    cells: Vec<f64>,
}

impl<'a> ScoredTable<'a> {
    fn read(job: &Job, path: &'a Path, names: &mut Interner) -> Result<Self> {
        let table = table::read(job, path, names)?;
        let columns = table.columns;
        if columns != GRAPHLETS && columns != NODE_ORBITS {
            return Err(Error::argument(format!(
                "{} has {columns} columns of numbers, not the {GRAPHLETS} graphlets or the {NODE_ORBITS} orbits",
                path.display()
            )));
        }
        Ok(ScoredTable { path, names: table.names, columns, cells: table.cells })
    }

    fn rows(&self) -> ChunksExact<'_, f64> {
        self.cells.chunks_exact(self.columns)
    }

    /// Turns any rows of orbits into rows of graphlets, which are shorter.
    fn sum_orbits(&mut self) {
        if self.columns == GRAPHLETS {
            return;
        }
        let rows = self.rows().len();
        for row in 0..rows {
            let graphlets = sum_orbits(&self.cells[row * NODE_ORBITS..][..NODE_ORBITS]);
            self.cells[row * GRAPHLETS..][..GRAPHLETS].copy_from_slice(&graphlets);
        }
        self.cells.truncate(rows * GRAPHLETS);
        self.columns = GRAPHLETS;
    }

    /// Its rows for the nodes of `estimate`, in that order.
    fn for_the_nodes_of(self, job: &Job, estimate: &ScoredTable, names: &Interner) -> Result<Self> {
        let own_path = self.path.display();
        let estimate_path = estimate.path.display();
        let (Some(own_names), Some(wanted)) = (&self.names, &estimate.names) else {
            if self.rows().len() != estimate.rows().len() {
                return Err(Error::argument(format!(
                    "{estimate_path} has {} rows, but {own_path} has {}",
                    estimate.rows().len(),
                    self.rows().len()
                )));
            }
            return Ok(self);
        };
        let index_bytes = size_of::<Option<&[f64]>>() * names.len();
        let wanted_cells = wanted.len() * self.columns;
        let own_bytes = index_bytes + size_of::<f64>() * wanted_cells;
        job.budget("matching the rows", names.bytes() + own_bytes as u64, 0)?;
        let mut by_name: Vec<Option<&[f64]>> = memory::collect((0..names.len()).map(|_| None))?;
        for (&name, row) in own_names.iter().zip(self.rows()) {
            by_name[name as usize] = Some(row);
        }
        let mut cells = memory::with_capacity(wanted_cells)?;
        for &name in wanted {
            let Some(row) = by_name[name as usize] else {
                let name = &names[name as usize];
                let cause =
                    format!("{estimate_path} has the node `{name}`, but {own_path} does not");
                return Err(Error::argument(cause));
            };
            cells.extend(row);
        }
        // The estimate has added no name of its own.
        if wanted.len() < names.len() {
            let note = format!(
                "scoring the {} nodes of {estimate_path}, out of {}",
                wanted.len(),
                names.len()
            );
            job.notify(Notice::dropped(note));
        }
        Ok(ScoredTable { cells, ..self })
    }
}
