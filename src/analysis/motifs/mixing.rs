//! How many swaps a random graph must try before it has forgotten the graph that it started from.
//!
//! Method: a few pilot chains are measured halfway and at the end, by the edges that they still share
//! with the graph and by their triangles. They have *mixed* if neither measure has moved further than
//! chance allows, and if enough of the tries succeeded. Otherwise new ones run twice as long.
//! Cost: at most that of making 2 × `PILOT_CHAINS` random graphs.

use std::fmt;

use super::chain::SwapChain;
use super::ensemble::Ensemble;
use super::statistics::Spread;
use super::totals::CountingSeconds;
use crate::error::Result;
use crate::exact::{CountOptions, CountTable, Counted};
use crate::graph::Graph;
use crate::job::Job;
use crate::notice::{Notice, NoticeKind};

const PILOT_CHAINS: usize = 8;
const FIRST_TRIES_PER_EDGE: usize = 10;
/// A graph with fewer edges is given the tries of one that has this many. They take no time.
const FEWEST_EDGES: usize = 100;
/// So the most is 640 tries per edge.
const MOST_DOUBLINGS: u32 = 6;
/// Each swap moves two edges, so an edge stays where it is with a chance of about e^−10.
const LEAST_SWAPS_PER_EDGE: usize = 5;
/// Of chains that have mixed, about one set in a hundred differs by more in a measure.
const MOST_STANDARD_ERRORS: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Mixed,
    /// No try succeeded: the degrees allow no other graph, or next to none.
    Frozen,
    /// The longest chains still drifted, or had too few swaps.
    NotMixed,
}

/// What the pilot chains showed.
#[derive(Clone, Debug)]
pub struct Mixing {
    pub verdict: Verdict,
    /// For each random graph.
    pub tries: usize,
    edges: usize,
    /// The means over the chains, halfway and at the end.
    kept_edges: [f64; 2],
    triangles: [f64; 2],
    /// For a random graph, which may cost far more or far less to count than the graph itself.
    pub(super) counting_seconds: CountingSeconds,
}

/// One chain's measures, halfway and at the end.
struct Pilot {
    kept_edges: [f64; 2],
    triangles: [f64; 2],
    swaps: usize,
    counting_seconds: CountingSeconds,
}

impl Mixing {
    pub fn judge(job: &Job, ensemble: &mut Ensemble) -> Result<Mixing> {
        let first_tries = FIRST_TRIES_PER_EDGE * ensemble.graph.edges().max(FEWEST_EDGES);
        let mut mixing = Mixing::after(job, ensemble, first_tries)?;
        for _ in 0..MOST_DOUBLINGS {
            if mixing.verdict == Verdict::NotMixed {
                mixing = Mixing::after(job, ensemble, 2 * mixing.tries)?;
            }
        }
        Ok(mixing)
    }

    fn after(job: &Job, ensemble: &mut Ensemble, tries: usize) -> Result<Mixing> {
        let graph = ensemble.graph;
        job.phase(c"finding how many swaps mix the graph", PILOT_CHAINS)?;
        let run_pilot = |job: &Job, chain, _| Pilot::run(job, graph, chain, tries);
        let pilots = ensemble.map(job, PILOT_CHAINS, ensemble.chain_bytes(), run_pilot)?;

        let spreads = |measure: fn(&Pilot) -> [f64; 2]| {
            [0, 1].map(|time| Spread::of(pilots.iter().map(|pilot| measure(pilot)[time])))
        };
        let kept_edges = spreads(|pilot| pilot.kept_edges);
        let triangles = spreads(|pilot| pilot.triangles);
        let swaps: usize = pilots.iter().map(|pilot| pilot.swaps).sum();
        let has_enough_swaps = swaps >= LEAST_SWAPS_PER_EDGE * graph.edges() * PILOT_CHAINS;
        let verdict = if swaps == 0 {
            Verdict::Frozen
        } else if has_enough_swaps && has_settled(kept_edges) && has_settled(triangles) {
            Verdict::Mixed
        } else {
            Verdict::NotMixed
        };
        Ok(Mixing {
            verdict,
            tries,
            edges: graph.edges(),
            kept_edges: kept_edges.map(|spread| spread.mean),
            triangles: triangles.map(|spread| spread.mean),
            counting_seconds: pilots[0].counting_seconds,
        })
    }

    /// `None` if the chains have mixed.
    pub fn warning(&self) -> Option<Notice> {
        let warning = match self.verdict {
            Verdict::Mixed => return None,
            Verdict::Frozen => {
                "no two edges could be swapped, so every random graph is the graph itself".into()
            }
            Verdict::NotMixed => format!(
                "the random graphs may still resemble the graph after {} tried swaps per edge, \
                 so a motif may be missed",
                self.tries_per_edge()
            ),
        };
        Some(Notice::new(NoticeKind::Doubtful, warning))
    }

    pub fn tries_per_edge(&self) -> usize {
        self.tries / self.edges.max(1)
    }
}

fn has_settled([halfway, at_end]: [Spread; 2]) -> bool {
    // Of the difference between the two means.
    let standard_error = halfway.deviation.hypot(at_end.deviation) / (PILOT_CHAINS as f64).sqrt();
    (halfway.mean - at_end.mean).abs() <= MOST_STANDARD_ERRORS * standard_error
}

impl Pilot {
    fn run(job: &Job, start: &Graph, mut chain: SwapChain, tries: usize) -> Result<Pilot> {
        let mut kept_edges = [0.0; 2];
        let mut triangles = [0.0; 2];
        let mut counting_seconds = CountingSeconds::default();
        for half in 0..2 {
            chain.run(job, tries / 2)?;
            let reached = chain.graph(job)?;
            kept_edges[half] = chain.kept_edges(job, start)? as f64;
            triangles[half] = count_triangles(job, &reached)?;
            counting_seconds = CountingSeconds::of(&reached)?;
        }
        Ok(Pilot { kept_edges, triangles, swaps: chain.swaps, counting_seconds })
    }
}

fn count_triangles(job: &Job, graph: &Graph) -> Result<f64> {
    let mut wedges_and_triangles = [0.0; 2];
    let table = CountTable::new(job, graph, CountOptions::plain(Counted::Totals, 3))?;
    table.fill(job, 0, &mut wedges_and_triangles, |count| Some(count as f64))?;
    let [_, triangles] = wedges_and_triangles;
    Ok(triangles)
}

/// Such as `mixed: halfway and at the end, 5.1% and 5.0% of the edges are kept, with 812 and 809 triangles`.
impl fmt::Display for Mixing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let verdict = match self.verdict {
            Verdict::Mixed => "mixed",
            Verdict::NotMixed => "not mixed",
            Verdict::Frozen => return out.write_str("no swap succeeded"),
        };
        let [kept_halfway, kept] = self.kept_edges.map(|kept| 100.0 * kept / self.edges as f64);
        let [triangles_halfway, triangles] = self.triangles;
        write!(
            out,
            "{verdict}: halfway and at the end, {kept_halfway:.1}% and {kept:.1}% of the edges are kept, \
             with {triangles_halfway:.0} and {triangles:.0} triangles"
        )
    }
}
