//! Which graphlets are more or less common than in random graphs with the same degrees.
//!
//! 1. `mixing` finds how long a `chain` of edge swaps must run.
//! 2. The predicted times decide which `totals` are exact and which are `sampled`, and how many random
//!    graphs there are.
//! 3. `ensemble` makes each random graph from the graph itself, so that they are independent.
//! 4. `statistics` compares each of the graph's totals with theirs.

mod chain;
mod ensemble;
mod mixing;
mod pair_set;
mod sampled;
mod statistics;
#[cfg(test)]
mod tests;
mod totals;

use std::fmt;
use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::estimate::Method;
use crate::graph::Graph;
use crate::graphlets::{self, ORDERS, directed};
use crate::job::Job;
use crate::message::{message, setting};
use chain::SwapChain;
use ensemble::Ensemble;
use mixing::{Mixing, Verdict};
use statistics::Comparison;
use totals::{CountingSeconds, ONLY_DEGREES, Totals, TotalsPlan};

/// What a caller may ask for. A deviation needs two.
pub const RANDOM_GRAPHS: RangeInclusive<usize> = 2..=1_000_000;
const FEWEST_BY_DEFAULT: usize = 20;
const MOST_BY_DEFAULT: usize = 1000;
/// The price of a try, with its share of building the graph, while the edges fit in the CPU's cache and
/// once they do not. Both were measured on the training graphs.
const SECONDS_PER_CACHED_TRY: f64 = 80e-9;
const SECONDS_PER_UNCACHED_TRY: f64 = 150e-9;
const MOST_CACHED_EDGES: usize = 1 << 17;

/// How common one graphlet is, against random graphs with the same degrees.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motif {
    /// Its column in a table of counts, such as `G5` or `D17`.
    pub pattern: String,
    /// Such as `4-cycle`. It is empty for most directed patterns of order 4.
    pub name: &'static str,
    /// Its number of nodes.
    pub order: usize,
    /// Its induced copies in the graph.
    pub count: f64,
    /// The standard error of a sampled count, or 0.
    pub count_error: f64,
    /// The mean count in the random graphs.
    pub random_mean: f64,
    /// The standard deviation of their counts.
    pub random_sd: f64,
    /// By how many deviations the count exceeds the mean. `None` if the deviation is 0.
    pub z: Option<f64>,
    /// The two-sided empirical p-value. With N random graphs it is at least 2 / (N + 1).
    pub p: f64,
    /// z, scaled so that the squares of each order sum to 1 (Milo et al. 2004).
    pub profile: Option<f64>,
}

pub struct MotifSearch {
    pub order: usize,
    pub directed: bool,
    pub method: Method,
    /// `None`: as many as take about `seconds`.
    pub random_graphs: Option<usize>,
    /// Predicted time on one core.
    pub seconds: f64,
    pub seed: u64,
}

/// It displays as a line on the random graphs, their mixing and the plan.
pub struct Significance {
    /// By column.
    pub motifs: Vec<Motif>,
    pub random_graphs: usize,
    pub mixing: Mixing,
    pub plan: TotalsPlan,
}

impl MotifSearch {
    /// Refuses what it cannot do.
    pub fn check(&self) -> Result<()> {
        let cause = match self.method {
            Method::Model => message![
                "a model's totals are biased, so motifs do not use them; use ",
                setting("method", "sample")
            ],
            Method::Sample if self.directed => {
                message!["directed totals are not sampled; use ", setting("method", "exact")]
            }
            _ => return Ok(()),
        };
        Err(Error::argument(cause))
    }

    pub fn run(&self, job: &Job, graph: &Graph) -> Result<Significance> {
        self.check()?;
        let mut ensemble = Ensemble::new(graph, self.directed, self.seed);
        let mixing = Mixing::judge(job, &mut ensemble)?;
        let plan = self.choose_plan(graph, CountingSeconds::of(graph)?, &mixing);
        let random_graphs = self.graph_count(graph, plan, &mixing);

        // A graph's counts, their `Vec` in two lists, and two seeds.
        let bytes_per_graph =
            plan.columns() * size_of::<u128>() + 2 * size_of::<Vec<u128>>() + size_of::<[u64; 2]>();
        let _counts = job.holding((random_graphs * bytes_per_graph) as u64);
        let worker_bytes = ensemble.chain_bytes().max(plan.bytes(graph));
        // A refusal should not cost the counting of the graph itself.
        job.budget("making random graphs", graph.bytes(), worker_bytes)?;
        let own = plan.totals(job, graph, ensemble.next_seed())?;

        job.phase(c"counting random graphs", random_graphs)?;
        let count_one = |job: &Job, mut chain: SwapChain, seed| {
            if mixing.verdict != Verdict::Frozen {
                chain.run(job, mixing.tries)?;
            }
            let random = chain.graph(job)?;
            drop(chain);
            Ok(plan.totals(job, &random, seed)?.counts)
        };
        let random = ensemble.map(job, random_graphs, worker_bytes, count_one)?;
        let mut motifs =
            Vec::from_iter((0..plan.columns()).map(|column| self.motif(column, &own, &random)));
        set_profiles(&mut motifs);
        Ok(Significance { motifs, random_graphs, mixing, plan })
    }

    fn graph_count(&self, graph: &Graph, plan: TotalsPlan, mixing: &Mixing) -> usize {
        let affordable = (self.seconds / seconds_per_graph(graph, plan, mixing)) as usize;
        self.random_graphs.unwrap_or(affordable.clamp(FEWEST_BY_DEFAULT, MOST_BY_DEFAULT))
    }

    /// The most exact plan in which the fewest random graphs take no more than `seconds`, or else the
    /// quickest. The number of random graphs that was asked for plays no part.
    fn choose_plan(&self, graph: &Graph, own: CountingSeconds, mixing: &Mixing) -> TotalsPlan {
        let plan_of =
            |exact_up_to| TotalsPlan { order: self.order, directed: self.directed, exact_up_to };
        if self.method == Method::Sample {
            return plan_of(ONLY_DEGREES);
        }
        if self.method == Method::Exact || self.directed {
            return plan_of(self.order);
        }
        let seconds = |plan: &TotalsPlan| {
            let random = FEWEST_BY_DEFAULT as f64 * seconds_per_graph(graph, *plan, mixing);
            // All that fit are equally good, and `min_by` takes the first of them.
            (plan.seconds(graph, own) + random).max(self.seconds)
        };
        let most_exact_first = (ORDERS[0]..=self.order).rev().map(plan_of);
        let best = most_exact_first.min_by(|one, other| seconds(one).total_cmp(&seconds(other)));
        best.unwrap_or(plan_of(self.order))
    }

    /// Without its profile.
    fn motif(&self, column: usize, own: &Totals, random: &[Vec<u128>]) -> Motif {
        let count_error = own.errors[column];
        let random_counts = random.iter().map(|counts| counts[column]);
        let Comparison { random, z, p } =
            Comparison::of(own.counts[column], count_error, random_counts);
        let (letter, name, order) = if self.directed {
            let graphlet = &directed::CATALOGUE.graphlets[directed::EDGE_GRAPHLETS + column];
            ('D', graphlets::directed_name(column), graphlet.digraph.order)
        } else {
            ('G', graphlets::NAMES[column], graphlets::in_column(column).order())
        };
        Motif {
            pattern: format!("{letter}{}", column + 1),
            name,
            order,
            count: own.counts[column] as f64,
            count_error,
            random_mean: random.mean,
            random_sd: random.deviation,
            z,
            p,
            profile: None,
        }
    }
}

/// Predicted, on one core: to make a random graph, and to find its totals.
fn seconds_per_graph(graph: &Graph, plan: TotalsPlan, mixing: &Mixing) -> f64 {
    let is_cached = graph.edges() <= MOST_CACHED_EDGES;
    let per_try = if is_cached { SECONDS_PER_CACHED_TRY } else { SECONDS_PER_UNCACHED_TRY };
    per_try * mixing.tries as f64 + plan.seconds(graph, mixing.counting_seconds)
}

fn set_profiles(motifs: &mut [Motif]) {
    for of_order in motifs.chunk_by_mut(|one, next| one.order == next.order) {
        let length = of_order.iter().flat_map(|motif| motif.z).map(|z| z * z).sum::<f64>().sqrt();
        for motif in of_order {
            motif.profile = motif.z.map(|z| if length > 0.0 { z / length } else { 0.0 });
        }
    }
}

impl fmt::Display for Significance {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Significance { random_graphs, mixing, plan, .. } = self;
        let tries = mixing.tries;
        write!(
            out,
            "{random_graphs} random graphs, {tries} tried swaps each ({mixing}); plan: {plan}"
        )
    }
}
