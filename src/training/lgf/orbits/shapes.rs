//! Seeded random graphs that only training needs, as edge lists that may hold loops and repeats.
//! `graph::generate` has those that tests share.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::graph::Edge;

/// Blocks of up to `largest` nodes, with one density within blocks and one between them, or with one for
/// each pair. Multipartite graphs and planted communities are among them.
pub fn blocks(count: u32, largest: u32, seed: u64) -> Vec<Edge> {
    /// A density is a uniform number to one of these powers: 1, of any size, small, or 0.
    const POWERS: [f64; 5] = [0.0, 1.0, 1.0, 6.0, f64::INFINITY];
    const MOST_NODES: u32 = 2500;
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let density = |rng: &mut Xoshiro256PlusPlus| {
        rng.random::<f64>().powf(POWERS[rng.random_range(0..POWERS.len())])
    };
    let within = density(rng);
    let between = density(rng);
    let has_two_densities: bool = rng.random();
    let largest = largest.min(MOST_NODES / count);
    let smallest = rng.random_range(1..=largest);

    let mut edges = Vec::new();
    let mut blocks = Vec::new();
    let mut nodes = 0;
    for _ in 0..count {
        let block = nodes..nodes + rng.random_range(smallest..=largest);
        nodes = block.end;
        blocks.push(block.clone());
        for other in &blocks {
            let usual = if *other == block { within } else { between };
            let density = if has_two_densities { usual } else { density(rng) };
            let pairs = block
                .clone()
                .flat_map(|high| (other.start..other.end.min(high)).map(move |low| [low, high]));
            edges.extend(pairs.filter(|_| rng.random_bool(density)));
        }
    }
    edges
}

/// Turns each node into up to `most_twins` nodes with the same neighbours, which may be a clique.
pub fn with_twins(edges: &[Edge], most_twins: u32, seed: u64) -> Vec<Edge> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let nodes = 1 + edges.as_flattened().iter().max().unwrap_or(&0);
    let fewest_twins = rng.random_range(1..=most_twins).min(rng.random_range(1..=most_twins));
    let mut twins = Vec::new();
    let mut end = 0;
    for _ in 0..nodes {
        let start = end;
        end += rng.random_range(fewest_twins..=most_twins);
        twins.push(start..end);
    }
    let clique_chance = rng.random_range(-0.5..1.5f64).clamp(0.0, 1.0);
    // A loop becomes a clique.
    let loops = (0..nodes).filter(|_| rng.random_bool(clique_chance)).map(|node| [node, node]);
    let mut blown_up = Vec::new();
    for [first, second] in
        edges.iter().copied().filter(|[first, second]| first != second).chain(loops)
    {
        for twin in twins[first as usize].clone() {
            blown_up.extend(twins[second as usize].clone().map(|other| [twin, other]));
        }
    }
    blown_up
}

/// Preferential attachment with triangles (Holme and Kim, 2002). Each new node has up to `links` edges,
/// and each goes to a neighbour of its last target with the chance `closing`.
pub fn triadic(nodes: u32, links: u32, closing: f64, seed: u64) -> Vec<Edge> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut edges = vec![[0, 1]];
    let mut neighbours = vec![vec![1], vec![0]];
    for node in 2..nodes {
        let mut targets: Vec<u32> = Vec::new();
        for _ in 0..rng.random_range(1..=links) {
            let choices = match targets.last() {
                Some(&last) if rng.random_bool(closing) => &neighbours[last as usize][..],
                // An end of a random edge is a node in proportion to its degree.
                _ => edges.as_flattened(),
            };
            targets.extend(choices.choose(rng));
        }
        for &target in &targets {
            edges.push([target, node]);
            neighbours[target as usize].push(node);
        }
        neighbours.push(targets);
    }
    edges
}

/// Duplication and divergence: each new node copies the share `kept` of a random node's edges, and is
/// joined to that node with the chance `joined`, or if it would have no edge.
pub fn copying(nodes: u32, kept: f64, joined: f64, seed: u64) -> Vec<Edge> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut edges = Vec::new();
    let mut neighbours: Vec<Vec<u32>> = vec![Vec::new()];
    for node in 1..nodes {
        let original = rng.random_range(0..node);
        let mut targets = neighbours[original as usize].clone();
        targets.retain(|_| rng.random_bool(kept));
        if targets.is_empty() || rng.random_bool(joined) {
            targets.push(original);
        }
        for &target in &targets {
            edges.push([target, node]);
            neighbours[target as usize].push(node);
        }
        neighbours.push(targets);
    }
    edges
}
