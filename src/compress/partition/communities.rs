//! Louvain (Blondel et al. 2008) and label propagation (Raghavan et al. 2007).
//!
//! Method: each vertex in turn joins the best group among its neighbours', until none moves. Louvain
//! judges by modularity, and then does the same with the groups as vertices. The graph's own order
//! stands in for a random one, so that like graphs get like blocks. Cost: O(m log m) for each pass.

use super::super::plain::Plain;
use crate::error::Result;
use crate::job::Job;

const MOST_PASSES: usize = 20;

/// Each vertex's neighbours, with the edges to each. A group's inner edges count twice, as loops.
type Weighted = Vec<Vec<(u32, u32)>>;

fn weighted(graph: &Plain) -> Weighted {
    graph
        .vertices()
        .map(|vertex| graph.neighbours(vertex).iter().map(|&other| (other, 1)).collect())
        .collect()
}

fn add_up(list: &mut Vec<(u32, u32)>) {
    list.sort_unstable();
    list.dedup_by(|next, kept| (next.0 == kept.0).then(|| kept.1 += next.1).is_some());
}

/// `resists` is whether a group's size counts against joining it.
fn settle(job: &Job, graph: &Weighted, resists: bool) -> Result<Vec<u32>> {
    let degrees: Vec<i128> =
        graph.iter().map(|list| list.iter().map(|arc| i128::from(arc.1)).sum()).collect();
    let (total, mut volumes) = (degrees.iter().sum::<i128>(), degrees.clone());
    let (mut groups, mut ties): (Vec<u32>, _) = ((0..graph.len() as u32).collect(), Vec::new());
    for _ in 0..MOST_PASSES {
        let mut has_moved = false;
        for vertex in (0..graph.len()).rev() {
            if vertex.is_multiple_of(4096) {
                job.check()?;
            }
            let (own, degree) = (groups[vertex], degrees[vertex]);
            let others = graph[vertex].iter().filter(|arc| arc.0 as usize != vertex);
            ties.clear();
            ties.extend(
                others.map(|&(other, edges)| (groups[other as usize], edges)).chain([(own, 0)]),
            );
            add_up(&mut ties);
            volumes[own as usize] -= degree;
            let gain = |&&(group, edges): &&(u32, u32)| {
                (
                    total * i128::from(edges)
                        - i128::from(resists) * degree * volumes[group as usize],
                    group == own,
                )
            };
            groups[vertex] = ties.iter().max_by_key(gain).map_or(own, |best| best.0);
            volumes[groups[vertex] as usize] += degree;
            has_moved |= groups[vertex] != own;
        }
        if !has_moved {
            break;
        }
    }
    Ok(groups)
}

pub fn propagate(job: &Job, graph: &Plain) -> Result<Vec<u32>> {
    settle(job, &weighted(graph), false)
}

pub fn louvain(job: &Job, graph: &Plain) -> Result<Vec<u32>> {
    let (mut level, mut labels): (_, Vec<u32>) = (weighted(graph), graph.vertices().collect());
    loop {
        let groups = settle(job, &level, true)?;
        let mut names = groups.clone();
        names.sort_unstable();
        names.dedup();
        if names.len() == level.len() {
            return Ok(labels);
        }
        let group =
            |vertex: u32| names.partition_point(|&name| name < groups[vertex as usize]) as u32;
        labels.iter_mut().for_each(|label| *label = group(*label));
        let mut merged: Weighted = vec![Vec::new(); names.len()];
        for (list, vertex) in level.into_iter().zip(0..) {
            merged[group(vertex) as usize]
                .extend(list.into_iter().map(|(other, edges)| (group(other), edges)));
        }
        merged.iter_mut().for_each(add_up);
        level = merged;
    }
}
