//! The nodes that are most like some given ones.
//!
//! Method: the candidates are taken a batch at a time. Each batch gets an [index], in which
//! every query looks for matches that improve its shortlist. Queries with equal rows search once for
//! all, so a shortlist may hold the query itself, which is dropped at the end.
//!
//! Cost: counting or estimating, an index of each batch, and a search of it for each distinct query.
//! A batch grows with the number of queries, as far as the memory budget allows.

mod boxes;
mod groups;
mod index;
mod profiles;
mod shortlist;
#[cfg(test)]
mod tests;

use super::similarity::{Prepared, Similarity};
use crate::error::Result;
use crate::estimate::{EstimateOptions, Method, Plan, Quantity, affords_analysis};
use crate::exact::Depth;
use crate::graph::Graph;
use crate::graphlets::NODE_ORBITS;
use crate::job::{Job, pieces};
use crate::memory;
use crate::model::Runtime;
use groups::{Groups, Rows};
use index::{Index, IndexRoom};
use profiles::Profiles;
pub use shortlist::Match;
use shortlist::Shortlist;

/// The cells of a batch for a few queries: enough to keep all threads counting or estimating.
const USUAL_BATCH_CELLS: usize = NODE_ORBITS << 12;
/// One large batch is searched faster than several small ones. This keeps its memory in proportion to
/// that of the queries.
const CANDIDATES_PER_QUERY: usize = 4;
/// Similar queries read the same boxes, so a thread that takes several finds them in its cache.
const QUERIES_PER_TASK: usize = 16;
/// What a short list of matches may take beyond them: its least capacity, and the allocator's share.
const LIST_OVERHEAD_BYTES: usize = 64;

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

impl NodeSearch<'_> {
    pub fn run(&self, job: &Job, options: &EstimateOptions) -> Result<Findings> {
        self.queries.iter().try_for_each(|&row| self.graph.check_row(row))?;
        let quantity = Quantity::Frequencies;
        let options = EstimateOptions { nodes: None, quantity, errors: false, ..options.clone() };
        options.check()?;
        let similarity = self.choose_similarity(job, &options)?;
        let width = similarity.width();
        let bytes_per_query = size_of::<Prepared>() * width + Groups::BYTES_PER_ROW;
        job.hold((self.queries.len() * bytes_per_query) as u64);
        job.hold((self.least_batch_rows(similarity) * bytes_per_candidate(similarity)) as u64);
        job.hold(self.result_bytes());

        let waiting_graph = job.holding(self.other.map_or(0, Graph::bytes));
        let mut profiles = Profiles::of(job, self.graph, similarity, &options)?;
        let mut query_rows: Vec<Prepared> = memory::zeroed(self.queries.len() * width)?;
        job.phase(c"describing the queries", self.queries.len())?;
        profiles.fill(job, similarity, self.queries, &mut query_rows)?;
        let plan_of_queries = profiles.plan(similarity);
        if let Some(other) = self.other {
            drop((profiles, waiting_graph));
            job.hold(self.graph.bytes());
            profiles = Profiles::of(job, other, similarity, &options)?;
        }
        let query_rows = Rows { cells: &query_rows, measure: similarity };
        let matches = self.search(job, &profiles, query_rows)?;
        let plan = profiles.plan(similarity).or(plan_of_queries);
        // On a very large and sparse graph, the plan itself may have chosen to count.
        let similarity =
            if plan.is_none() && !self.directed { Similarity::Orbits } else { similarity };
        Ok(Findings { matches, similarity, plan })
    }

    /// The queries, and a list of matches for each.
    pub fn result_bytes(&self) -> u64 {
        let headers = size_of::<Shortlist>() + size_of::<Vec<Match>>() + LIST_OVERHEAD_BYTES;
        let list = headers + size_of::<Match>() * self.shortlist_len();
        (size_of_val(self.queries) + self.queries.len() * list) as u64
    }

    fn searched(&self) -> &Graph {
        self.other.unwrap_or(self.graph)
    }

    /// The matches of a query, and the query itself if it is among the candidates.
    fn shortlist_len(&self) -> usize {
        self.top.saturating_add(usize::from(self.other.is_none())).min(self.searched().nodes())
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

    /// Under the tightest budget. With their index, these rows take up to about 4 MiB.
    fn least_batch_rows(&self, measure: Similarity) -> usize {
        let usual = self.searched().nodes().min(USUAL_BATCH_CELLS / measure.width());
        (usual / 2).max(1)
    }

    fn batch_rows(&self, job: &Job, profiles: &Profiles, measure: Similarity) -> usize {
        let usual = USUAL_BATCH_CELLS / measure.width();
        let wanted = usual.max(CANDIDATES_PER_QUERY * self.queries.len());
        // The other half is for the workers that count or estimate the rows.
        let spare_bytes = job.spare(profiles.bytes()) / 2;
        let spare_rows = spare_bytes as usize / bytes_per_candidate(measure);
        let affordable = self.least_batch_rows(measure) + spare_rows;
        wanted.min(affordable).min(self.searched().nodes()).max(1)
    }

    fn search(&self, job: &Job, profiles: &Profiles, query_rows: Rows) -> Result<Vec<Vec<Match>>> {
        let measure = query_rows.measure;
        let candidates = self.searched().nodes();
        let queries = Groups::of(job, query_rows, QUERIES_PER_TASK)?;
        let batch_rows = self.batch_rows(job, profiles, measure);
        let added_rows = batch_rows - self.least_batch_rows(measure);
        let _batch = job.holding((added_rows * bytes_per_candidate(measure)) as u64);
        let mut cells: Vec<Prepared> = memory::zeroed(batch_rows * measure.width())?;
        let mut room = IndexRoom::new(measure, batch_rows)?;
        let mut shortlists = memory::with_capacity(queries.len())?;
        for _ in 0..queries.len() {
            shortlists.push(Shortlist::with_room(self.shortlist_len())?);
        }

        // Few queries make smaller tasks, so that every thread gets some.
        let per_task = queries.len().div_ceil(job.threads()).clamp(1, QUERIES_PER_TASK);
        // A unit for each row of a candidate, and for each search.
        let searches = candidates.div_ceil(batch_rows) * queries.len();
        job.phase(c"comparing", candidates + searches)?;
        for batch in pieces(candidates, batch_rows) {
            let nodes = memory::collect(batch.map(|node| node as u32))?;
            let cells = &mut cells[..nodes.len() * measure.width()];
            profiles.fill(job, measure, &nodes, cells)?;
            let index = Index::new(job, Rows { cells, measure }, &nodes, &mut room)?;
            let tasks = shortlists.chunks_mut(per_task).zip(pieces(queries.len(), per_task));
            job.each(tasks, |(shortlists, groups)| {
                for (shortlist, group) in shortlists.iter_mut().zip(groups) {
                    index.search(job, queries.cells(group), shortlist)?;
                    job.advance(1)?;
                }
                Ok(())
            })?;
        }
        self.hand_out(job, &queries, shortlists)
    }

    /// Gives each query the matches of its group, without itself.
    fn hand_out(
        &self,
        job: &Job,
        queries: &Groups,
        shortlists: Vec<Shortlist>,
    ) -> Result<Vec<Vec<Match>>> {
        let mut by_group = memory::collect(shortlists.iter().map(|_| Vec::new()))?;
        job.each(by_group.iter_mut().zip(shortlists), |(best_first, shortlist)| {
            *best_first = shortlist.into_best_first();
            Ok(())
        })?;
        let mut matches = memory::collect(self.queries.iter().map(|_| Vec::new()))?;
        for (group, best_first) in by_group.into_iter().enumerate() {
            for query in queries.rows(group) {
                let itself = self.other.is_none().then_some(self.queries[query]);
                let others = best_first.iter().filter(|found| Some(found.node) != itself);
                memory::reserve(&mut matches[query], best_first.len())?;
                matches[query].extend(others.take(self.top));
                job.check()?;
            }
        }
        Ok(matches)
    }
}

/// A candidate's number, its row, and its share of the index.
fn bytes_per_candidate(measure: Similarity) -> usize {
    size_of::<u32>() + size_of::<Prepared>() * measure.width() + Index::bytes_per_row(measure)
}
