//! The nodes that are most like some given ones.
//!
//! Method: every candidate's row is compared with every query's, a batch of rows at a time, and each
//! query keeps its best. Cost: counting or estimating, and a row's width for each such pair.

use std::cmp::Ordering;

use super::similarity::{Prepared, Similarity};
use crate::error::Result;
use crate::estimate::{
    EstimateOptions, Estimator, Method, Plan, Quantity, RowBuffers, StateWord, affords_analysis,
};
use crate::exact::{CountOptions, CountTable, Counted, Depth, DirectedTable};
use crate::graph::Graph;
use crate::graphlets::{MAX_ORDER, NODE_ORBITS, directed};
use crate::job::{Job, pieces};
use crate::memory::{self, Pages};
use crate::model::Runtime;

/// The cells of the candidates whose rows are held at a time: a few megabytes.
const CELLS_PER_STEP: usize = NODE_ORBITS << 12;
/// Room beyond twice `top`, so that a small `top` does not select after every few candidates.
const SHORTLIST_SLACK: usize = 64;

/// A node that was found, and how like the query it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match {
    /// Its number in the graph that was searched.
    pub node: u32,
    /// From 0 to 1.
    pub similarity: f64,
}

fn best_first(first: &Match, second: &Match) -> Ordering {
    second.similarity.total_cmp(&first.similarity).then(first.node.cmp(&second.node))
}

pub struct NodeSearch<'a> {
    pub graph: &'a Graph,
    /// Rows of `graph`.
    pub queries: &'a [u32],
    /// Where to look. `None`: in `graph`, at all but the query itself.
    pub other: Option<&'a Graph>,
    /// The matches for each query, if there are so many candidates.
    pub top: usize,
    pub directed: bool,
}

pub struct Findings {
    /// For each query: the best first, and of equals the first row.
    pub matches: Vec<Vec<Match>>,
    pub similarity: Similarity,
    /// For the graph that was searched, or else for the other. `None` if exact orbits were compared.
    pub plan: Option<Plan>,
}

/// The source of the rows that are compared.
enum Profiles<'a> {
    Counted(Box<CountTable<'a>>),
    Directed(DirectedTable<'a>),
    Estimated(Box<Estimator<'a>>, Pages<StateWord>),
}

impl<'a> Profiles<'a> {
    fn of(
        job: &Job,
        graph: &'a Graph,
        similarity: Similarity,
        options: &'a EstimateOptions,
    ) -> Result<Self> {
        if similarity == Similarity::DirectedOrbits {
            let all_orbits = CountOptions {
                directed: true,
                ..CountOptions::plain(Counted::Orbits, directed::MAX_ORDER)
            };
            return Ok(Profiles::Directed(DirectedTable::new(job, graph, all_orbits)?));
        }
        if similarity == Similarity::Orbits {
            let all_orbits = CountOptions::plain(Counted::Orbits, MAX_ORDER);
            return Ok(Profiles::Counted(CountTable::new(job, graph, all_orbits)?.into()));
        }
        let estimator = Estimator::new(job, graph, options)?;
        let states = estimator.survey_all(job)?;
        Ok(Profiles::Estimated(estimator.into(), states))
    }

    fn fill(
        &self,
        job: &Job,
        similarity: Similarity,
        first_row: usize,
        values: &mut [Prepared],
    ) -> Result<()> {
        match self {
            Profiles::Counted(table) => {
                table.fill(job, first_row, values, |count| Some(Prepared::of_count(count)))
            }
            Profiles::Directed(table) => table
                .fill(job, &|row| first_row + row, values, |count| Some(Prepared::of_count(count))),
            Profiles::Estimated(estimator, states) => {
                let (quantity, prepare): (_, fn(f64) -> Prepared) = match similarity {
                    Similarity::Frequencies => (Quantity::Frequencies, Prepared::of_frequency),
                    _ => (Quantity::Orbits, Prepared::of_estimate),
                };
                let buffers = RowBuffers { first_row, values, errors: &mut [] };
                estimator.fill(job, states, quantity, buffers, prepare)
            }
        }
    }

    /// `None` if the rows are exact orbits.
    fn plan(&self, similarity: Similarity) -> Option<Plan> {
        let Profiles::Estimated(estimator, _) = self else { return None };
        let has_exact_orbits =
            similarity != Similarity::Frequencies && estimator.plan.method == Method::Exact;
        (!has_exact_orbits).then(|| estimator.plan.clone())
    }
}

impl NodeSearch<'_> {
    pub fn run(&self, job: &Job, options: &EstimateOptions) -> Result<Findings> {
        self.queries.iter().try_for_each(|&row| self.graph.check_row(row))?;
        let quantity = Quantity::Frequencies;
        let options = EstimateOptions { nodes: None, quantity, errors: false, ..options.clone() };
        options.check()?;
        let similarity = self.choose_similarity(job, &options)?;
        let width = similarity.width();
        let rows_held = self.queries.len() + self.searched().nodes().min(CELLS_PER_STEP / width);
        job.hold((size_of::<Prepared>() * rows_held * width) as u64);
        job.hold(self.result_bytes());

        let waiting_graph = job.holding(self.other.map_or(0, Graph::bytes));
        let mut profiles = Profiles::of(job, self.graph, similarity, &options)?;
        let mut query_rows: Vec<Prepared> = memory::zeroed(self.queries.len() * width)?;
        job.phase(c"describing the queries", self.queries.len())?;
        for (&row, cells) in self.queries.iter().zip(query_rows.chunks_mut(width)) {
            profiles.fill(job, similarity, row as usize, cells)?;
        }
        let plan_of_queries = profiles.plan(similarity);
        if let Some(other) = self.other {
            drop((profiles, waiting_graph));
            job.hold(self.graph.bytes());
            profiles = Profiles::of(job, other, similarity, &options)?;
        }
        let matches = self.scan(job, &profiles, &query_rows, similarity)?;
        let plan = profiles.plan(similarity).or(plan_of_queries);
        // On a very large and sparse graph, the plan itself may have chosen to count.
        let similarity =
            if plan.is_none() && !self.directed { Similarity::Orbits } else { similarity };
        Ok(Findings { matches, similarity, plan })
    }

    /// The queries, and a shortlist for each.
    pub fn result_bytes(&self) -> u64 {
        let shortlist = size_of::<Vec<Match>>() + size_of::<Match>() * self.shortlist_len();
        (size_of_val(self.queries) + self.queries.len() * shortlist) as u64
    }

    fn searched(&self) -> &Graph {
        self.other.unwrap_or(self.graph)
    }

    /// The matches that a query gathers before all but its `top` are dropped.
    fn shortlist_len(&self) -> usize {
        let roomy = self.top.saturating_mul(2).saturating_add(SHORTLIST_SLACK);
        roomy.min(self.searched().nodes())
    }

    fn choose_similarity(&self, job: &Job, options: &EstimateOptions) -> Result<Similarity> {
        let affords = |graph| affords_analysis(graph, Depth::Five);
        Ok(if self.directed {
            self.searched().needed_directions()?;
            Similarity::DirectedOrbits
        } else if options.method == Method::Exact {
            Similarity::Orbits
        } else if !options.leaves_the_plan_open() {
            Similarity::Frequencies
        } else if affords(self.graph)? && self.other.map_or(Ok(true), affords)? {
            Similarity::Orbits
        } else if Runtime::get(job.context).is_ok() {
            Similarity::EstimatedOrbits
        } else {
            // The sampler's own orbits lack most of the rare ones.
            Similarity::Frequencies
        })
    }

    fn scan(
        &self,
        job: &Job,
        profiles: &Profiles,
        query_rows: &[Prepared],
        measure: Similarity,
    ) -> Result<Vec<Vec<Match>>> {
        let width = measure.width();
        let nodes = self.searched().nodes();
        let shortlist_len = self.shortlist_len();
        let mut buffer = Vec::new();
        let mut best: Vec<Vec<Match>> = memory::collect(self.queries.iter().map(|_| Vec::new()))?;
        job.phase(c"comparing", nodes)?;
        for rows in pieces(nodes, CELLS_PER_STEP / width) {
            let candidates = memory::scratch(&mut buffer, rows.len() * width)?;
            profiles.fill(job, measure, rows.start, candidates)?;
            let tasks = best.iter_mut().zip(query_rows.chunks(width)).zip(self.queries);
            job.each(tasks, |((best, query_row), &query)| {
                memory::reserve(best, shortlist_len - best.len())?;
                for (node, row) in (rows.start as u32..).zip(candidates.chunks(width)) {
                    // A shortlist of `top` or fewer has room for every node, and is never full here.
                    if best.len() == shortlist_len {
                        best.select_nth_unstable_by(self.top, best_first);
                        best.truncate(self.top);
                    }
                    if self.other.is_some() || node != query {
                        best.push(Match { node, similarity: measure.between(query_row, row) });
                    }
                }
                if rows.end == nodes {
                    best.sort_unstable_by(best_first);
                    best.truncate(self.top);
                }
                job.check()
            })?;
        }
        Ok(best)
    }
}
