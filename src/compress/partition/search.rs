//! Partitions that are searched for directly, by the length of their real code.
//!
//! Method: on a sample, start from single vertices or from the ring systems, whichever codes shorter.
//! Then try, in turn, to merge the adjacent blocks that most often make one form, and keep each rule
//! that saves bits. Cost: a fixed number of codings of the sample, and O(m) for each rule that is kept.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::super::blocks::{Block, Blocks, Forms};
use super::super::plain::Plain;
use super::{best_dictionary, best_of, cut_all};
use crate::error::Result;
use crate::job::Job;
use crate::substructure::shape::MAX_VERTICES;

/// Of vertices and edges.
const SAMPLE: usize = 120_000;
const ROUNDS: usize = 6;
const RULES_PER_ROUND: usize = 2;

pub fn search(job: &Job, graphs: &[Plain], forms: &mut Forms) -> Result<Vec<Blocks>> {
    let size = |graph: &Plain| 1 + graph.len() + graph.edges();
    let stride = graphs.iter().map(size).sum::<usize>().div_ceil(SAMPLE).max(1);
    let sample: Vec<Plain> =
        graphs.iter().step_by(stride).filter(|graph| size(graph) <= SAMPLE).cloned().collect();
    let (singles, rings) =
        (vec![Blocks::new(); sample.len()], cut_all(job, &sample, forms, ring_systems)?);
    let (of_rings, least_uses) = best_dictionary(job, &sample, &rings, forms)?;
    let (of_singles, _) = best_dictionary(job, &sample, &singles, forms)?;
    let has_rings = of_rings < of_singles;
    let (mut cuts, mut bits) = if has_rings { (rings, of_rings) } else { (singles, of_singles) };
    let (mut rules, mut failed) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let mut uses = BTreeMap::<u32, usize>::new();
        let unions: Vec<_> = sample
            .iter()
            .zip(&cuts)
            .map(|(graph, blocks)| unions(job, graph, blocks, forms))
            .collect::<Result<_>>()?;
        unions.iter().flatten().for_each(|union| *uses.entry(union.block.form).or_default() += 1);
        let mut tried: Vec<u32> =
            uses.keys().copied().filter(|form| !failed.contains(form)).collect();
        tried.sort_by_key(|form| Reverse(uses[form]));
        tried.truncate(RULES_PER_ROUND);
        let apply = |&form: &u32| {
            cuts.iter().zip(&unions).map(|(blocks, unions)| merged(blocks, unions, form)).collect()
        };
        let mut results: Vec<Vec<Blocks>> = tried.iter().map(apply).collect();
        let trials: Vec<_> = results.iter().map(|cuts| (&cuts[..], least_uses)).collect();
        match best_of(job, &sample, forms, &trials)? {
            (fewer, best) if fewer < bits => {
                (bits, cuts) = (fewer, results.swap_remove(best));
                rules.push(tried[best]);
            }
            _ => failed.append(&mut tried),
        }
    }
    let mut cuts = if has_rings {
        cut_all(job, graphs, forms, ring_systems)?
    } else {
        vec![Blocks::new(); graphs.len()]
    };
    for form in rules {
        for (graph, blocks) in graphs.iter().zip(&mut cuts) {
            *blocks = merged(blocks, &unions(job, graph, blocks, forms)?, form);
        }
    }
    Ok(cuts)
}

/// Two adjacent blocks as one. A part is a place among the blocks, or past them a single vertex.
struct Union {
    parts: [usize; 2],
    block: Block,
}

fn unions(job: &Job, graph: &Plain, blocks: &Blocks, forms: &mut Forms) -> Result<Vec<Union>> {
    let mut parts: Vec<usize> = (blocks.len()..).take(graph.len()).collect();
    for (place, block) in blocks.iter().enumerate() {
        block.members.iter().for_each(|&vertex| parts[vertex as usize] = place);
    }
    let mut unions = Vec::new();
    // From the outside in, and a few edges at each vertex, so that dense graphs stay cheap.
    for vertex in graph.vertices().rev() {
        job.check()?;
        for &other in graph.neighbours(vertex).iter().filter(|&&other| other < vertex).take(3) {
            let parts = [vertex, other].map(|end| parts[end as usize]);
            let members = |part: usize| {
                blocks.get(part).map_or_else(
                    || vec![(part - blocks.len()) as u32],
                    |block| block.members.clone(),
                )
            };
            let mut members = parts.map(members).concat();
            if parts[0] != parts[1] && members.len() <= MAX_VERTICES {
                members.sort_unstable();
                unions.push(Union {
                    parts,
                    block: Block { form: forms.identify(graph, &mut members), members },
                });
            }
        }
    }
    Ok(unions)
}

/// With as many of the unions of `form` as do not overlap.
fn merged(blocks: &Blocks, unions: &[Union], form: u32) -> Blocks {
    let (mut taken, mut merged) = (std::collections::HashSet::new(), Blocks::new());
    for union in unions.iter().filter(|union| union.block.form == form) {
        if !union.parts.iter().any(|part| taken.contains(part)) {
            taken.extend(union.parts);
            merged.push(union.block.clone());
        }
    }
    merged.extend(
        blocks
            .iter()
            .enumerate()
            .filter(|(place, _)| !taken.contains(place))
            .map(|(_, block)| block.clone()),
    );
    merged
}

/// What is left when the bridges are taken out. Each edge outside a spanning tree joins its ring.
fn ring_systems(job: &Job, graph: &Plain) -> Result<Vec<u32>> {
    let (mut parents, mut depths) =
        (graph.vertices().collect::<Vec<_>>(), vec![u32::MAX; graph.len()]);
    // Each vertex leads to one of its system that is nearer the root.
    let mut leaders = parents.clone();
    let top = |leaders: &mut [u32], mut vertex: u32| {
        while leaders[vertex as usize] != vertex {
            leaders[vertex as usize] = leaders[leaders[vertex as usize] as usize];
            vertex = leaders[vertex as usize];
        }
        vertex
    };
    let mut queue = std::collections::VecDeque::new();
    for root in graph.vertices() {
        if depths[root as usize] == u32::MAX {
            depths[root as usize] = 0;
            queue.push_back(root);
        }
        while let Some(vertex) = queue.pop_front() {
            job.check()?;
            for &other in graph.neighbours(vertex) {
                if depths[other as usize] == u32::MAX {
                    (parents[other as usize], depths[other as usize]) =
                        (vertex, depths[vertex as usize] + 1);
                    queue.push_back(other);
                } else if other != parents[vertex as usize] {
                    let mut ends = [vertex, other].map(|end| top(&mut leaders, end));
                    while ends[0] != ends[1] {
                        ends.sort_unstable_by_key(|&end| depths[end as usize]);
                        leaders[ends[1] as usize] = parents[ends[1] as usize];
                        ends[1] = top(&mut leaders, ends[1]);
                    }
                }
            }
        }
    }
    Ok(graph.vertices().map(|vertex| top(&mut leaders, vertex)).collect())
}
