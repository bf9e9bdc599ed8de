//! Distances between whole graphs, from their exact or estimated counts.
//!
//! Method: each graph is reduced to a signature, and signatures are compared in pairs.
//! Cost: counting or estimating, and a sort of each orbit's column.

use super::orbits::{NON_REDUNDANT, OrbitColumns, depth_for};
use super::totals::{estimated_totals, exact_totals};
use crate::error::Result;
use crate::estimate::{EstimateOptions, Estimator, Method, Plan, Quantity, affords_analysis};
use crate::graph::Graph;
use crate::graphlets::{GRAPHLETS, NODE_ORBITS};
use crate::job::Job;
use crate::memory;

/// A distance between two graphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Distance {
    /// Graphlet correlation distance (Yaveroğlu et al. 2014) over 11 orbits. It counts to order 4 only.
    Gcd11,
    /// The same over all 73 orbits.
    Gcd73,
    /// 1 − the graphlet degree distribution agreement (Pržulj 2007), by the arithmetic mean.
    Gdda,
    /// Relative graphlet frequency distance (Pržulj, Corneil and Jurisica 2004), in natural logarithms.
    Rgfd,
    /// Directed graphlet correlation distance (Sarajlić et al. 2016) over their 13 orbits up to order 3.
    /// The graphs must keep their directions.
    Dgcd13,
    /// The same over their 129 orbits up to order 4.
    Dgcd129,
}

impl Distance {
    /// The order that it counts to, if it is directed.
    pub(crate) fn directed_order(self) -> Option<usize> {
        match self {
            Distance::Dgcd13 => Some(3),
            Distance::Dgcd129 => Some(4),
            _ => None,
        }
    }

    /// Those that it depends on.
    fn orbits(self) -> Vec<usize> {
        if self == Distance::Gcd11 { NON_REDUNDANT.into() } else { Vec::from_iter(0..NODE_ORBITS) }
    }
}

/// All that a distance reads of a graph.
pub enum Signature {
    /// Between orbits, above the diagonal.
    Correlations(Vec<f64>),
    /// For each orbit, the counts from 1 that occur, ascending.
    Distributions(Vec<Vec<CountShare>>),
    Totals(Box<[f64; GRAPHLETS]>),
}

/// How much of an orbit's distribution lies at one count.
#[derive(Clone, Copy)]
pub struct CountShare {
    count: f64,
    share: f64,
}

impl Signature {
    /// From exact counts.
    pub fn of(job: &Job, graph: &Graph, distance: Distance) -> Result<Signature> {
        if let Some(order) = distance.directed_order() {
            return Signature::of_columns(
                job,
                OrbitColumns::count_directed(job, graph, order)?,
                distance,
            );
        }
        match distance {
            Distance::Rgfd => Ok(Signature::Totals(exact_totals(job, graph)?.into())),
            _ => Signature::of_columns(
                job,
                OrbitColumns::count(job, graph, &distance.orbits())?,
                distance,
            ),
        }
    }

    /// As the options say, with the plan that it followed.
    pub fn planned(
        job: &Job,
        graph: &Graph,
        distance: Distance,
        options: &EstimateOptions,
    ) -> Result<(Signature, Plan)> {
        let orbits = distance.orbits();
        if options.method == Method::Exact {
            return Ok((
                Signature::of(job, graph, distance)?,
                Plan::exact("this method was asked for"),
            ));
        }
        if options.leaves_the_plan_open() && affords_analysis(graph, depth_for(&orbits))? {
            let plan = Plan::exact("exact counting takes under about a minute on this graph");
            return Ok((Signature::of(job, graph, distance)?, plan));
        }
        let quantity = if distance == Distance::Rgfd { Quantity::Counts } else { Quantity::Orbits };
        let options = EstimateOptions { nodes: None, quantity, errors: false, ..options.clone() };
        let held_columns = if distance == Distance::Rgfd { &[][..] } else { &orbits };
        let _columns = job.holding(OrbitColumns::estimating_memory(graph.nodes(), held_columns));
        let estimator = Estimator::new(job, graph, &options)?;
        let states = estimator.survey_all(job)?;
        let plan = estimator.plan.clone();
        if distance == Distance::Rgfd {
            return Ok((
                Signature::Totals(estimated_totals(job, &estimator, &states)?.into()),
                plan,
            ));
        }
        let columns =
            OrbitColumns::estimate(job, &estimator, &states, 0..graph.nodes() as u32, &orbits)?;
        drop((estimator, states));
        Ok((Signature::of_columns(job, columns, distance)?, plan))
    }

    fn of_columns(job: &Job, mut columns: OrbitColumns, distance: Distance) -> Result<Signature> {
        if distance == Distance::Gdda {
            job.phase(c"ranking", NODE_ORBITS)?;
            let distributions = columns.each().map(|column| distribution(job, column));
            return Ok(Signature::Distributions(distributions.collect::<Result<_>>()?));
        }
        let matrix = columns.correlations(job)?;
        let above_diagonal = matrix.indexed_iter().filter(|&((row, column), _)| row < column);
        Ok(Signature::Correlations(above_diagonal.map(|(_, &value)| value).collect()))
    }

    fn distance_to(&self, other: &Signature) -> f64 {
        match (self, other) {
            (Signature::Correlations(first), Signature::Correlations(second)) => {
                first.iter().zip(second).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
            }
            (Signature::Distributions(first), Signature::Distributions(second)) => {
                // Two distributions are at most √2 apart, so each orbit's distance is at most 1.
                let by_orbit =
                    first.iter().zip(second).map(|(a, b)| (squared_gap(a, b) / 2.0).sqrt());
                by_orbit.sum::<f64>() / first.len() as f64
            }
            (Signature::Totals(first), Signature::Totals(second)) => log_share_gaps(first, second),
            _ => unreachable!("signatures are of one kind"),
        }
    }
}

/// The nodes with each count k, divided by k, and then by their sum.
fn distribution(job: &Job, column: &mut [f64]) -> Result<Vec<CountShare>> {
    // The bits of floats that are not negative sort as the floats do.
    job.sort(column, |count| count.to_bits())?;
    let groups = column.chunk_by(|a, b| a == b).filter(|equal_counts| equal_counts[0] > 0.0);
    let mut shares = Vec::new();
    memory::reserve(&mut shares, groups.clone().count())?;
    for equal_counts in groups {
        let count = equal_counts[0];
        shares.push(CountShare { count, share: equal_counts.len() as f64 / count });
    }
    let sum: f64 = shares.iter().map(|at| at.share).sum();
    shares.iter_mut().for_each(|at| at.share /= sum);
    job.hold(size_of_val(&shares[..]) as u64);
    job.advance(1)?;
    Ok(shares)
}

/// The squared Euclidean distance of two distributions, by merging their ascending counts.
fn squared_gap(first: &[CountShare], second: &[CountShare]) -> f64 {
    let mut first = first.iter().peekable();
    let mut second = second.iter().peekable();
    let mut sum = 0.0;
    loop {
        let next_counts = [first.peek(), second.peek()].into_iter().flatten().map(|at| at.count);
        let Some(count) = next_counts.reduce(f64::min) else { return sum };
        let in_first = first.next_if(|at| at.count == count).map_or(0.0, |at| at.share);
        let in_second = second.next_if(|at| at.count == count).map_or(0.0, |at| at.share);
        sum += (in_first - in_second).powi(2);
    }
}

/// The sum, over the graphlets that either graph has, of the gap between the logarithms of their
/// shares. The paper leaves ln 0 open: a graphlet that one graph lacks counts as one copy there.
fn log_share_gaps(first: &[f64; GRAPHLETS], second: &[f64; GRAPHLETS]) -> f64 {
    let all_of_first = first.iter().sum::<f64>().max(1.0);
    let all_of_second = second.iter().sum::<f64>().max(1.0);
    let mut sum = 0.0;
    for (in_first, in_second) in first.iter().zip(second) {
        if in_first + in_second > 0.0 {
            let first_share = in_first.max(1.0) / all_of_first;
            let second_share = in_second.max(1.0) / all_of_second;
            sum += (first_share.ln() - second_share.ln()).abs();
        }
    }
    sum
}

/// Fills the square matrix `out`, for signatures of one kind.
pub fn distances(job: &Job, signatures: &[Signature], out: &mut [f64]) -> Result<()> {
    job.phase(c"comparing", out.len())?;
    job.each(out.chunks_mut(signatures.len().max(1)).zip(signatures), |(row, own)| {
        for (slot, other) in row.iter_mut().zip(signatures) {
            *slot = own.distance_to(other);
            job.advance(1)?;
        }
        Ok(())
    })
}
