//! The true frequencies to train on: counted exactly, or sampled so heavily that it hardly matters.

use crate::error::Result;
use crate::estimate::sampled::Sampled;
use crate::exact::{self, Census, Cost, Depth, Subject};
use crate::graph::Graph;
use crate::graphlets::{GRAPHLETS, frequencies, sum_orbits};
use crate::job::Job;
use crate::sample::{SampleScratch, Sampler};

/// Draws for each node. They leave a KL of about 0.00005 in a label. That noise is unbiased, so it
/// costs the model far less.
const HEAVY_DRAWS: usize = 1 << 15;
/// For one draw of each order. It only decides between counting and sampling.
const SECONDS_PER_DRAW: f64 = 300e-9;
/// A node takes milliseconds, so small tasks keep the threads even and the progress moving.
const NODES_PER_TASK: usize = 8;

/// A node's label. Each order's frequencies sum to 1, or are all zero.
pub type TrueFrequencies = [f32; GRAPHLETS];

fn label(counts: [f64; GRAPHLETS]) -> TrueFrequencies {
    frequencies(counts).map(|frequency| frequency as f32)
}

/// Counts the whole graph, however few the nodes.
pub fn exact(job: &Job, graph: &Graph, nodes: &[u32]) -> Result<Vec<TrueFrequencies>> {
    let census = Census::take(job, graph, Subject::Nodes, Depth::Five)?;
    let induced_up_to = Depth::Five.order();
    let mut labels = Vec::with_capacity(nodes.len());
    for &node in nodes {
        let by_orbit = census.row([node, node], induced_up_to);
        let by_graphlet = sum_orbits(&by_orbit);
        labels.push(label(by_graphlet.map(|count| count as f64)));
    }
    Ok(labels)
}

fn sampled(job: &Job, graph: &Graph, nodes: &[u32], seed: u64) -> Result<Vec<TrueFrequencies>> {
    let sampler = Sampler::new(job, graph)?;
    let sampled = Sampled {
        graph,
        sampler: &sampler,
        census: None,
        samples: HEAVY_DRAWS,
        seed,
        smooth: false,
    };
    let mut counts = vec![[0.0; GRAPHLETS]; nodes.len()];
    job.phase(c"labelling", nodes.len())?;
    job.fold(
        job.threads(),
        nodes.chunks(NODES_PER_TASK).zip(counts.chunks_mut(NODES_PER_TASK)),
        || Ok(SampleScratch::default()),
        |scratch, (nodes, counts)| {
            let no_standard_errors = &mut [];
            sampled.rows(job, scratch, nodes, counts, no_standard_errors)?;
            job.advance(nodes.len())
        },
    )?;
    Ok(counts.into_iter().map(label).collect())
}

/// Exact, unless heavy sampling of these nodes is cheaper.
pub fn cheapest(
    job: &Job,
    graph: &Graph,
    cost: &Cost,
    nodes: &[u32],
    seed: u64,
) -> Result<Vec<TrueFrequencies>> {
    let cost_of_sampling = SECONDS_PER_DRAW * (HEAVY_DRAWS * nodes.len()) as f64;
    if graph.edges() <= exact::MAX_EDGES && cost.seconds(Depth::Five) <= cost_of_sampling {
        exact(job, graph, nodes)
    } else {
        sampled(job, graph, nodes, seed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::generate;
    use crate::testing::{graph_of, threads};

    #[test]
    fn heavy_sampling_gives_nearly_the_exact_labels() {
        let graph = graph_of(256, generate::rmat(8, 1500, 1));
        let context = threads(2);
        let job = Job::new(&context);
        let nodes = [100, 180, 255];
        let exact = exact(&job, &graph, &nodes).unwrap().into_flattened();
        let sampled = sampled(&job, &graph, &nodes, 1).unwrap().into_flattened();
        assert!(exact.iter().zip(sampled).all(|(exact, sampled)| (exact - sampled).abs() < 0.01));
    }
}
