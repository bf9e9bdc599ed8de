//! The generated graphs that a network for orbits trains on. Real collections have few kinds of graph,
//! and a network that knew only those would trust its habits above what it is shown.
//!
//! The numbers here only spread each family over its range. Any change changes what `make model` writes.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::constructions::{Factor, PRODUCTS, by_rule, line_graph, product};
use super::shapes::{blocks, copying, triadic, with_twins};
use crate::error::Result;
use crate::exact::{Cost, Depth};
use crate::graph::generate::{bipartite, groups, lattice, rings, rmat, sites, uniform};
use crate::graph::{Edge, Graph};
use crate::job::Job;
use crate::training::lgf::corpus::check_usable;
pub use crate::training::lgf::generated::graph_of_edges;

type Rng = Xoshiro256PlusPlus;

pub const SMALL_GRAPHS: usize = 4000;
/// A small graph is drawn again if it has more edges, or would take more seconds to count.
const MOST_SMALL_EDGES: usize = 120_000;
const MOST_SMALL_SECONDS: f64 = 0.7;
/// A larger graph has no variants.
const MOST_VARIED_EDGES: usize = 1_000_000;

/// Without large graphs, the network is biased beside hubs of 100,000 neighbours. The last argument of
/// each generator is its seed.
pub const LARGE: [fn() -> Vec<Edge>; 8] = [
    || rmat(16, 500_000, 1),
    || rmat(13, 400_000, 2),
    || sites(200_000, 3),
    || triadic(300_000, 12, 0.7, 4),
    || rmat(19, 8_000_000, 5),
    || rmat(22, 70_000_000, 6),
    || bipartite(50_000, 2_000_000, 8_000_000, 5.0, 7),
    || [groups(1_000_000, 400_000, 100, 8), rmat(20, 6_000_000, 9)].concat(),
];

/// A real graph with a random part of its edges, and with only its nodes of high degree.
pub fn variants_of(job: &Job, graph: &Graph, seed: u64) -> Result<Vec<Graph>> {
    if graph.edges() > MOST_VARIED_EDGES {
        return Ok(Vec::new());
    }
    let rng = &mut Rng::seed_from_u64(seed);
    let edges_from = |lowest: usize| {
        let edges_of = |node: u32| graph.upper(node).iter().map(move |&higher| [node, higher]);
        Vec::from_iter((lowest as u32..graph.nodes() as u32).flat_map(edges_of))
    };
    let thinned = thinned(edges_from(0), rng.random_range(0.3..0.7), rng);
    let core = edges_from((rng.random_range(0.6..0.9) * graph.nodes() as f64) as usize);
    [thinned, core].into_iter().map(|edges| graph_of_edges(job, edges)).collect()
}

/// A graph of a random family and size, perhaps mixed with another or disturbed.
pub fn small_graph(job: &Job, seed: u64) -> Result<Graph> {
    let rng = &mut Rng::seed_from_u64(seed);
    let family = FAMILIES[rng.random_range(0..FAMILIES.len())];
    loop {
        let mut edges = disturbed(family(rng), rng);
        if rng.random() {
            edges = renumbered(edges, rng);
        }
        if edges.len() <= MOST_SMALL_EDGES {
            let graph = graph_of_edges(job, edges)?;
            let is_cheap = Cost::of(&graph)?.seconds(Depth::Five) <= MOST_SMALL_SECONDS;
            if is_cheap && check_usable(&graph, "it").is_ok() {
                return Ok(graph);
            }
        }
    }
}

const FAMILIES: [fn(&mut Rng) -> Vec<Edge>; 21] = [
    multipartite,
    caves,
    products,
    products,
    overlapping_sets,
    geometric,
    circulant,
    nested,
    |rng| {
        let nodes = whole(rng, 10, 1000);
        let mut edges = match rng.random_range(0..3) {
            0 => triadic(nodes, whole(rng, 1, 10), rng.random(), rng.random()),
            1 => bipartite(
                whole(rng, 3, 200),
                nodes,
                4 * nodes as usize,
                rng.random_range(1.0..3.0),
                rng.random(),
            ),
            _ => uniform(nodes, (spread(rng, 3.0, 50.0) / f64::from(nodes)).min(1.0), rng.random()),
        };
        edges.sort_unstable();
        edges.dedup();
        edges.truncate(3000);
        line_graph(&edges)
    },
    |rng| uniform(whole(rng, 15, 400), rng.random_range(0.05..1.0), rng.random()),
    |rng| {
        let nodes = whole(rng, 100, 3000);
        uniform(nodes, (spread(rng, 2.0, 80.0) / f64::from(nodes)).min(1.0), rng.random())
    },
    |rng| blocks(whole(rng, 2, 8), whole(rng, 6, 200), rng.random()),
    |rng| blocks(whole(rng, 2, 40), whole(rng, 10, 300), rng.random()),
    |rng| {
        let scale = rng.random_range(3..9);
        let edges = rmat(scale, (whole(rng, 1, 6) << scale) as usize, rng.random());
        with_twins(&edges, whole(rng, 2, 40), rng.random())
    },
    |rng| {
        let right = whole(rng, 50, 10_000);
        let edges = (spread(rng, 1.5, 80.0) * f64::from(right)) as usize;
        bipartite(whole(rng, 5, 3000), right, edges, rng.random_range(1.0..5.0), rng.random())
    },
    |rng| {
        let nodes = whole(rng, 200, 8000);
        let count = (spread(rng, 0.1, 3.0) * f64::from(nodes)) as usize;
        groups(nodes, count, whole(rng, 5, 150), rng.random())
    },
    |rng| {
        let scale = rng.random_range(7..14);
        rmat(scale, (whole(rng, 2, 60) << scale) as usize, rng.random())
    },
    |rng| match rng.random_bool(0.7) {
        true => sites(whole(rng, 500, 20_000), rng.random()),
        false => rings(whole(rng, 500, 3000), whole(rng, 8, 100), rng.random()),
    },
    |rng| {
        lattice(
            whole(rng, 12, 50),
            spread(rng, 1.0, 7.0),
            rng.random_range(0.3..1.3f64).min(1.0),
            rng.random(),
        )
    },
    |rng| triadic(whole(rng, 200, 8000), whole(rng, 2, 40), rng.random(), rng.random()),
    |rng| copying(whole(rng, 200, 6000), rng.random_range(0.2..0.65), rng.random(), rng.random()),
];

/// Parts of any sizes with no edge inside, or cliques around a common core.
fn multipartite(rng: &mut Rng) -> Vec<Edge> {
    let nodes = whole(rng, 40, 500);
    let parts = whole(rng, 2, 12);
    let skew = rng.random_range(0.5..3.0f64).max(1.0);
    let mut part_of = Vec::from_iter(
        (0..nodes).map(|_| (rng.random::<f64>().powf(skew) * f64::from(parts)) as u32),
    );
    part_of.sort_unstable();
    let density = mostly_one(rng);
    let has_core = rng.random_bool(0.25);
    by_rule(nodes, |low, high| {
        let is_inside = part_of[low] == part_of[high];
        let may_join = if has_core { is_inside || part_of[high] == parts - 1 } else { !is_inside };
        may_join && rng.random_bool(density)
    })
}

/// Dense communities with few edges between them.
fn caves(rng: &mut Rng) -> Vec<Edge> {
    let size = whole(rng, 8, 150);
    let nodes = size * whole(rng, 2, 1500 / size);
    let inside = 1.0 - spread(rng, 0.005, 0.8) * f64::from(rng.random_bool(0.8));
    let between = (spread(rng, 0.003, 0.7) * f64::from(size) / f64::from(nodes)).min(1.0);
    let size = size as usize;
    by_rule(nodes, |low, high| {
        rng.random_bool(if low / size == high / size { inside } else { between })
    })
}

fn products(rng: &mut Rng) -> Vec<Edge> {
    let factor = |rng: &mut Rng| {
        let nodes = whole(rng, 3, 50);
        let edges = match rng.random_range(0..6) {
            0 | 1 => by_rule(nodes, |_, _| true),
            2 => by_rule(nodes, |low, high| high == low + 1),
            3 => triadic(nodes, whole(rng, 1, 4), rng.random(), rng.random()),
            _ => uniform(nodes, spread(rng, 0.05, 1.0), rng.random()),
        };
        Factor::new(nodes, &edges)
    };
    product(rng.random_range(0..PRODUCTS), &factor(rng), &factor(rng))
}

/// Random sets, joined if they share a certain number of elements, or at least so many.
fn overlapping_sets(rng: &mut Rng) -> Vec<Edge> {
    let nodes = whole(rng, 50, 1200);
    let elements = whole(rng, 6, u128::BITS - 1);
    let size = whole(rng, 2, 8);
    let mut random_set =
        |_| (0..size).fold(0u128, |set, _| set | 1 << rng.random_range(0..elements));
    let sets = Vec::from_iter((0..nodes).map(&mut random_set));
    let least = rng.random_range(0..size.min(4));
    let most = if least == 0 || rng.random() { least } else { size };
    by_rule(nodes, |low, high| (least..=most).contains(&(sets[low] & sets[high]).count_ones()))
}

/// Random points in a cube, joined if they are near.
fn geometric(rng: &mut Rng) -> Vec<Edge> {
    let nodes = whole(rng, 100, 2500);
    let dimensions = whole(rng, 1, 8) as usize;
    let places = Vec::from_iter((0..nodes as usize * dimensions).map(|_| rng.random::<f64>()));
    let radius = (spread(rng, 5.0, 200.0) / f64::from(nodes)).powf(1.0 / dimensions as f64) / 1.7;
    let density = mostly_one(rng);
    by_rule(nodes, |low, high| {
        let gap = |axis| places[low * dimensions + axis] - places[high * dimensions + axis];
        (0..dimensions).map(|axis| gap(axis).powi(2)).sum::<f64>() < radius * radius
            && rng.random_bool(density)
    })
}

/// A ring whose nodes are joined at some random distances.
fn circulant(rng: &mut Rng) -> Vec<Edge> {
    let nodes = whole(rng, 50, 1500);
    let longest = whole(rng, 10, nodes / 2);
    let steps = Vec::from_iter((0..whole(rng, 2, 100)).map(|_| rng.random_range(1..=longest)));
    (0..nodes)
        .flat_map(|node| steps.iter().map(move |step| [node, (node + step) % nodes]))
        .collect()
}

/// A core and a periphery: two nodes are joined if the product of their numbers is small.
fn nested(rng: &mut Rng) -> Vec<Edge> {
    let nodes = whole(rng, 100, 3000);
    let limit = spread(rng, 1.0, 15.0) * f64::from(nodes);
    let noise = spread(rng, 0.01, 2.0);
    by_rule(nodes, |low, high| {
        ((low + 1) * (high + 1)) as f64 * rng.random::<f64>().powf(noise) < limit
    })
}

fn mostly_one(rng: &mut Rng) -> f64 {
    rng.random_range(0.3..2.0f64).min(1.0)
}

fn disturbed(mut edges: Vec<Edge>, rng: &mut Rng) -> Vec<Edge> {
    let nodes = 1 + edges.as_flattened().iter().max().unwrap_or(&0);
    if rng.random_bool(0.1) {
        // Another family, on the same nodes.
        edges.extend(FAMILIES[rng.random_range(0..FAMILIES.len())](rng));
    }
    if rng.random_bool(0.1) {
        edges = thinned(edges, rng.random_range(0.5..1.0), rng);
    }
    if rng.random_bool(0.2) {
        let strays = spread(rng, 0.001, 0.3) * edges.len() as f64;
        edges.extend(
            (0..strays as usize).map(|_| [rng.random_range(0..nodes), rng.random_range(0..nodes)]),
        );
    }
    if rng.random_bool(0.1) {
        for hub in nodes..nodes + whole(rng, 1, 10) {
            let spokes = Vec::from_iter((0..nodes).map(|node| [node, hub]));
            edges.extend(thinned(spokes, spread(rng, 0.05, 2.0).min(1.0), rng));
        }
    }
    edges
}

/// Nodes of equal degree are ranked by their numbers, and a file may have them in any order.
fn renumbered(edges: Vec<Edge>, rng: &mut Rng) -> Vec<Edge> {
    let mut numbers = Vec::from_iter(0..=*edges.as_flattened().iter().max().unwrap_or(&0));
    numbers.shuffle(rng);
    edges.into_iter().map(|edge| edge.map(|node| numbers[node as usize])).collect()
}

fn thinned(mut edges: Vec<Edge>, kept_share: f64, rng: &mut Rng) -> Vec<Edge> {
    edges.retain(|_| rng.random_bool(kept_share));
    edges
}

/// A number whose logarithm is uniform, so that small and large ones are equally common.
fn spread(rng: &mut Rng, least: f64, most: f64) -> f64 {
    least * (most / least).powf(rng.random())
}

fn whole(rng: &mut Rng, least: u32, most: u32) -> u32 {
    spread(rng, least.into(), (most + 1).into()) as u32
}
