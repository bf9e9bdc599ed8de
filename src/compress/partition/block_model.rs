//! A nested stochastic block model, fitted by halving.
//!
//! Method: split a group by a breadth-first search, and move single vertices while that shortens the
//! description of its edges by two blocks. The split stands if it beats the description by one, or
//! if the group is too large for an atom. Cost: O(m) for each pass at each depth.

use super::super::plain::Plain;
use crate::error::Result;
use crate::job::Job;
use crate::substructure::shape::MAX_VERTICES;

const MOST_PASSES: usize = 8;
const MOST_DEPTH: usize = 40;

/// The bits of `edges` among `pairs`, by Stirling's formula, with those of their number.
fn bits(pairs: f64, edges: f64) -> f64 {
    let term = |count: f64| if count > 0.0 { count * (pairs / count).log2() } else { 0.0 };
    term(edges) + term(pairs - edges) + 0.5 * (pairs + 1.0).log2()
}

/// `edges` are within the first side, between the two, and within the second. The order of the
/// vertices is not coded, so their sides are free.
fn description([first, second]: [f64; 2], edges: [f64; 3]) -> f64 {
    let pairs = [first * (first - 1.0) / 2.0, first * second, second * (second - 1.0) / 2.0];
    pairs.into_iter().zip(edges).map(|(pairs, edges)| bits(pairs, edges)).sum()
}

pub fn bisect(job: &Job, graph: &Plain) -> Result<Vec<u32>> {
    let (mut labels, mut sides) = (vec![0; graph.len()], vec![0; graph.len()]);
    let (mut groups, mut count) = (vec![(graph.vertices().collect::<Vec<_>>(), 0)], 0);
    while let Some((group, depth)) = groups.pop() {
        if group.len() > 2 && depth < MOST_DEPTH && split(job, graph, &labels, &group, &mut sides)?
        {
            let (first, second): (Vec<u32>, _) =
                group.iter().partition(|&&vertex| sides[vertex as usize] == 0);
            count += 1;
            second.iter().for_each(|&vertex| labels[vertex as usize] = count);
            groups.extend([(first, depth + 1), (second, depth + 1)]);
        }
    }
    Ok(labels)
}

fn split(
    job: &Job,
    graph: &Plain,
    labels: &[u32],
    group: &[u32],
    sides: &mut [usize],
) -> Result<bool> {
    let within = |vertex: u32| {
        let neighbours = graph.neighbours(vertex).iter().map(|&other| other as usize);
        neighbours.filter(move |&other| labels[other] == labels[vertex as usize])
    };
    group.iter().for_each(|&vertex| sides[vertex as usize] = 0);
    let mut sizes = [group.len() as f64, 0.0];
    let mut edges =
        [group.iter().flat_map(|&vertex| within(vertex)).count() as f64 / 2.0, 0.0, 0.0];
    let whole = description(sizes, edges);
    // The counts as they would be after a vertex has changed sides.
    let moved = |vertex: u32, sides: &[usize], mut sizes: [f64; 2], mut edges: [f64; 3]| {
        let side = sides[vertex as usize];
        (sizes[side], sizes[1 - side]) = (sizes[side] - 1.0, sizes[1 - side] + 1.0);
        for other in within(vertex) {
            edges[side + sides[other]] -= 1.0;
            edges[1 - side + sides[other]] += 1.0;
        }
        (sizes, edges)
    };
    let (mut queue, mut seeds) = (std::collections::VecDeque::new(), group.iter().rev());
    while sizes[1] + 1.0 < sizes[0]
        && let Some(vertex) = queue.pop_front().or_else(|| seeds.next().copied())
    {
        if sides[vertex as usize] == 0 {
            (sizes, edges) = moved(vertex, sides, sizes, edges);
            sides[vertex as usize] = 1;
            queue.extend(within(vertex).map(|other| other as u32));
        }
    }
    for _ in 0..MOST_PASSES {
        job.check()?;
        let before = description(sizes, edges);
        for &vertex in group {
            let after = moved(vertex, sides, sizes, edges);
            if !after.0.contains(&0.0) && description(after.0, after.1) < description(sizes, edges)
            {
                (sizes, edges) = after;
                sides[vertex as usize] ^= 1;
            }
        }
        if description(sizes, edges) == before {
            break;
        }
    }
    Ok(group.len() > MAX_VERTICES
        || description(sizes, edges) + (group.len() as f64).log2() < whole)
}
