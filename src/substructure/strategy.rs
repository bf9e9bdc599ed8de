//! Choosing, graph by graph, which patterns are searched for and which are counted without that.
//!
//! The *small* patterns can go to the exact counter, and the *medium* ones to a decomposition. Each of the two
//! groups does so as a whole, if that is predicted to be quicker than searching, and fits the memory budget.
//! The counts are the same either way.

use once_cell::race::OnceBox;

use super::decomposition::{self, Decomposition, Planning, Route};
use super::dictionary::Dictionary;
use super::kernels::{PatternColumns, PatternKind, PatternsByKernel};
use super::matching::Matching;
use super::pattern::Pattern;
use super::rooted::Rooted;
use super::search_cost;
use super::small::SmallPatterns;
use crate::error::{Error, Result};
use crate::graph::{Graph, Level};
use crate::graphlets::MAX_ORDER;
use crate::host::on_own_thread;
use crate::job::Job;

/// A pattern's quotients and supergraphs grow faster than exponentially with its vertices.
const LARGEST_INDUCED: usize = 7;
const LARGEST_NON_INDUCED: usize = 8;
/// A search that cannot take longer than this is not worth a prediction.
const NEGLIGIBLE_SECONDS: f64 = 1e-3;
/// Planning recurses deeper than the host's stack may allow.
const PLANNING_STACK_BYTES: usize = 1 << 20;

/// How one graph is counted.
pub struct Strategy<'a> {
    pub small: Option<&'a SmallPatterns>,
    /// With the column of each of its patterns.
    pub medium: Option<(&'a Decomposition, &'a [usize])>,
    pub route: Route,
    pub searched: &'a PatternsByKernel<'a>,
    /// For the two groups: predicted, on one core.
    pub seconds: f64,
}

/// What all graphs' strategies are made of.
pub struct Strategies<'a> {
    level: Level,
    matching: Matching,
    small: PatternGroup<'a>,
    medium: PatternGroup<'a>,
    /// These two are made when a graph first needs them.
    counter: OnceBox<SmallPatterns>,
    decomposition: OnceBox<(Decomposition, Vec<usize>)>,
    /// With all patterns, without the medium ones, without the small ones, and without both.
    searched: Vec<PatternsByKernel<'a>>,
}

#[derive(Default)]
struct PatternGroup<'a> {
    members: Vec<PatternColumns<'a>>,
    /// Those whose search has to list their copies.
    listed: Vec<&'a Pattern>,
    most_vertices: usize,
}

impl<'a> PatternGroup<'a> {
    /// It has the `candidates` that are listed, and if they `come_free` the others up to that size too.
    fn of(
        candidates: impl Iterator<Item = PatternColumns<'a>> + Clone,
        is_listed: impl Fn(&Pattern) -> bool,
        come_free: bool,
    ) -> Self {
        let listed = Vec::from_iter(
            candidates.clone().map(|entry| entry.pattern).filter(|one| is_listed(one)),
        );
        let most_vertices =
            listed.iter().map(|pattern| pattern.shape.vertices()).max().unwrap_or(0);
        let is_member = |entry: &PatternColumns| {
            is_listed(entry.pattern)
                || (come_free && entry.pattern.shape.vertices() <= most_vertices)
        };
        PatternGroup { members: candidates.filter(is_member).collect(), listed, most_vertices }
    }

    fn has(&self, entry: &PatternColumns) -> bool {
        self.members.binary_search_by_key(&entry.first_column, |member| member.first_column).is_ok()
    }

    /// Each column, with its pattern.
    fn orbits(&self, level: Level) -> impl Iterator<Item = (usize, Rooted)> {
        self.members.iter().flat_map(move |&PatternColumns { pattern, first_column }| {
            (0..pattern.orbits(level))
                .map(move |orbit| (first_column + orbit, pattern.rooted(level, orbit)))
        })
    }
}

impl<'a> Strategies<'a> {
    pub fn new(dictionary: &'a Dictionary, level: Level, matching: Matching) -> Result<Self> {
        let all = PatternColumns::all(&dictionary.patterns, level);
        let induced = matching == Matching::Induced;
        let of_sizes = |least: usize, most: usize| {
            all.iter()
                .copied()
                .filter(move |entry| (least..=most).contains(&entry.pattern.shape.vertices()))
        };
        let (small, medium) = if matching == Matching::Homomorphisms {
            if let Some(large) = of_sizes(decomposition::MOST_VERTICES + 1, usize::MAX).next() {
                return Err(too_large_for_homomorphisms(large.pattern));
            }
            (PatternGroup::default(), PatternGroup::of(all.iter().copied(), |_| true, false))
        } else {
            let largest = if induced { LARGEST_INDUCED } else { LARGEST_NON_INDUCED };
            // The search for a long cycle finds the shorter ones on its way.
            let has_long_cycle = of_sizes(largest + 1, usize::MAX)
                .any(|entry| PatternKind::of(entry.pattern) == PatternKind::Cycle);
            let is_listed = |pattern: &Pattern| match PatternKind::of(pattern) {
                PatternKind::Cycle => !has_long_cycle,
                PatternKind::Clique => false,
                PatternKind::Star => induced,
                PatternKind::Other => true,
            };
            // Induced counts need those of all denser patterns anyway.
            let medium = PatternGroup::of(of_sizes(MAX_ORDER + 1, largest), is_listed, induced);
            (PatternGroup::of(of_sizes(0, MAX_ORDER), is_listed, true), medium)
        };
        let mut searched = Vec::new();
        for without_small in [false, true] {
            for without_medium in [false, true] {
                let is_left_out = |entry: &PatternColumns| {
                    (without_small && small.has(entry)) || (without_medium && medium.has(entry))
                };
                searched.push(PatternsByKernel::of(
                    all.iter().copied().filter(|entry| !is_left_out(entry)),
                    induced,
                ));
            }
        }
        Ok(Strategies {
            level,
            matching,
            small,
            medium,
            counter: OnceBox::new(),
            decomposition: OnceBox::new(),
            searched,
        })
    }

    /// For a table of so many rows.
    pub fn choose(&self, job: &Job, graph: &Graph, rows: usize) -> Result<Strategy<'_>> {
        let mut small_seconds = self.search_seconds(&self.small, graph, NEGLIGIBLE_SECONDS);
        let mut counts_small = false;
        if small_seconds > NEGLIGIBLE_SECONDS {
            let seconds = self.counter().seconds(job, graph)?;
            counts_small = seconds < small_seconds;
            small_seconds = small_seconds.min(seconds);
        }

        let planning = self.planning();
        let is_planned = self.decomposition.get().is_some();
        let worth_planning = if is_planned { NEGLIGIBLE_SECONDS } else { planning.seconds };
        let mut medium_seconds = self.search_seconds(&self.medium, graph, worth_planning);
        let mut route = Route::default();
        let mut decomposes = self.matching == Matching::Homomorphisms;
        if !decomposes
            && medium_seconds > worth_planning
            && job.budget("planning", planning.bytes, 0).is_ok()
        {
            let (decomposition, _) = self.decomposition(job)?;
            route = decomposition.route(graph, rows);
            decomposes = route.seconds < medium_seconds
                && decomposition.check_room(job, graph, rows, route).is_ok();
            medium_seconds = if decomposes { route.seconds } else { medium_seconds };
        }
        let strategy = self.with(job, counts_small, decomposes)?;
        Ok(Strategy { route, seconds: small_seconds + medium_seconds, ..strategy })
    }

    /// Whatever it may cost.
    pub fn with(&self, job: &Job, counts_small: bool, decomposes: bool) -> Result<Strategy<'_>> {
        let medium =
            (decomposes && !self.medium.members.is_empty()).then(|| self.decomposition(job));
        Ok(Strategy {
            small: (counts_small && !self.small.members.is_empty()).then(|| self.counter()),
            medium: medium
                .transpose()?
                .map(|(decomposition, columns)| (decomposition, &columns[..])),
            searched: &self.searched[2 * usize::from(counts_small) + usize::from(decomposes)],
            route: Route::default(),
            seconds: 0.0,
        })
    }

    /// Only a bound, if that is below `negligible`. Homomorphisms are never searched for.
    fn search_seconds(&self, group: &PatternGroup, graph: &Graph, negligible: f64) -> f64 {
        let most = search_cost::most_seconds(&group.listed, graph);
        if most <= negligible || self.matching == Matching::Homomorphisms {
            return most;
        }
        search_cost::seconds(&group.listed, graph, self.matching == Matching::Induced)
    }

    fn planning(&self) -> Planning {
        let orbits =
            self.medium.members.iter().map(|member| member.pattern.orbits(self.level)).sum();
        Decomposition::planning(self.medium.most_vertices, orbits, self.matching)
    }

    fn counter(&self) -> &SmallPatterns {
        self.counter.get_or_init(|| {
            let orbits = Vec::from_iter(self.small.orbits(self.level));
            Box::new(SmallPatterns::new(&orbits, self.level, self.matching))
        })
    }

    fn decomposition(&self, job: &Job) -> Result<&(Decomposition, Vec<usize>)> {
        self.decomposition.get_or_try_init(|| {
            // A plan is made of many small allocations, which cannot fail cleanly.
            job.make_sure_of(self.planning().bytes)?;
            let (columns, patterns): (Vec<usize>, Vec<Rooted>) =
                self.medium.orbits(self.level).unzip();
            let plan = || Decomposition::plan(job, &patterns, self.matching);
            Ok(Box::new((on_own_thread(PLANNING_STACK_BYTES, plan)?, columns)))
        })
    }
}

fn too_large_for_homomorphisms(pattern: &Pattern) -> Error {
    Error::limit(format!(
        "{} has {} vertices, but homomorphisms are counted for up to {}",
        pattern.name,
        pattern.shape.vertices(),
        decomposition::MOST_VERTICES
    ))
}
