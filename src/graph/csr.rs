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

const BITS_PER_WORD: usize = u64::BITS as usize;

pub struct CsrEdges {
    pub edges: Vec<Edge>,
    /// A bit for each edge: whether its other end lists it too.
    pub listed_at_both_ends: Vec<u64>,
}

pub fn has_bit(bits: &[u64], index: usize) -> bool {
    bits[index / BITS_PER_WORD] >> (index % BITS_PER_WORD) & 1 == 1
}

/// An edge that is listed at both ends is taken from the lower one, so that it is no repeat. There must
/// be an offset.
pub fn edges(job: &Job, offsets: Indices, neighbours: Indices) -> Result<CsrEdges> {
    let nodes = offsets.len() - 1;
    let offsets = &checked_offsets(offsets, neighbours.len())?;
    let mut sorted = checked_neighbours(job, offsets, neighbours)?;
    lists::sort(job, offsets, 0..nodes as u32, &mut sorted)?;
    let has_arc =
        |tail: u32, head: u32| sorted[arcs_of(offsets, tail)].binary_search(&head).is_ok();
    let mut edges = Vec::new();
    let mut listed_at_both_ends: Vec<u64> =
        memory::zeroed(neighbours.len().div_ceil(BITS_PER_WORD))?;
    for run in runs(offsets, WORK_PER_TASK) {
        job.check()?;
        for node in run {
            let arcs = arcs_of(offsets, node);
            memory::reserve(&mut edges, arcs.len())?;
            for other in arcs.filter_map(|arc| neighbours.row(arc, nodes)) {
                let has_reverse = other != node && has_arc(other, node);
                if node <= other || !has_reverse {
                    let bit = u64::from(has_reverse) << (edges.len() % BITS_PER_WORD);
                    listed_at_both_ends[edges.len() / BITS_PER_WORD] |= bit;
                    edges.push([node, other]);
                }
            }
        }
    }
    edges.shrink_to_fit();
    Ok(CsrEdges { edges, listed_at_both_ends })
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
