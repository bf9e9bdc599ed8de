//! The edges of a caller's compressed sparse rows (CSR), which may hold one triangle of the matrix or both.
//!
//! Method: sort a copy of the lists, and look each arc's reverse up in it.
//! Cost: O(m log Δ) for m edges and a largest degree Δ, with 4 bytes an arc and 8 a node.

use super::edge::Edge;
use super::indices::{Indices, counting_from};
use super::lists;
use super::runs::{WORK_PER_TASK, arcs_of, runs};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::memory;

/// An edge that is listed at both ends is taken from the lower one, so that it is no repeat. There must
/// be an offset.
pub fn edges(job: &Job, offsets: Indices, neighbours: Indices) -> Result<Vec<Edge>> {
    let nodes = offsets.len() - 1;
    let offsets = &checked_offsets(offsets, neighbours.len())?;
    let mut sorted = checked_neighbours(job, offsets, neighbours)?;
    lists::sort(job, offsets, 0..nodes as u32, &mut sorted)?;
    let has_arc =
        |tail: u32, head: u32| sorted[arcs_of(offsets, tail)].binary_search(&head).is_ok();
    let mut edges = Vec::new();
    for run in runs(offsets, WORK_PER_TASK) {
        job.check()?;
        for node in run {
            let arcs = arcs_of(offsets, node);
            memory::reserve(&mut edges, arcs.len())?;
            for other in arcs.filter_map(|arc| neighbours.row(arc, nodes)) {
                let is_taken = other < node && has_arc(other, node);
                if !is_taken {
                    edges.push([node, other]);
                }
            }
        }
    }
    Ok(edges)
}

/// They count from 0.
fn checked_offsets(offsets: Indices, arcs: usize) -> Result<Vec<u64>> {
    let base = offsets.base();
    let counting = counting_from(base);
    let last = offsets.len() - 1;
    if let Some(node) = (0..last).find(|&node| offsets.get(node) > offsets.get(node + 1)) {
        return Err(Error::argument(format!(
            "the offsets decrease after node {}: position {} has {}, and the one before it {}{counting}",
            node + base,
            node + 1 + base,
            offsets.get(node + 1),
            offsets.get(node),
        )));
    }
    let end = arcs + base;
    for (position, expected) in [(0, base), (last, end)] {
        if offsets.get(position) != expected as i128 {
            return Err(Error::argument(format!(
                "position {} of the offsets has {}, but for {arcs} neighbours they must run from {base} to {end}{counting}",
                position + base,
                offsets.get(position),
            )));
        }
    }
    memory::collect((0..offsets.len()).map(|node| (offsets.get(node) - base as i128) as u64))
}

/// As rows.
fn checked_neighbours(job: &Job, offsets: &[u64], neighbours: Indices) -> Result<Vec<u32>> {
    let nodes = offsets.len() - 1;
    let base = neighbours.base();
    let mut rows = memory::with_capacity(neighbours.len())?;
    for run in runs(offsets, WORK_PER_TASK) {
        job.check()?;
        for node in run {
            for arc in arcs_of(offsets, node) {
                let Some(row) = neighbours.row(arc, nodes) else {
                    let list = format!("the list of node {}", node as usize + base);
                    let place = format!("position {} of the neighbours, in {list},", arc + base);
                    return Err(neighbours.out_of_range(place, arc, nodes));
                };
                rows.push(row);
            }
        }
    }
    Ok(rows)
}
