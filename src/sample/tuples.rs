//! The k-tuple features of the DeepGraphlet paper: the share of random *tuples*, or connected sets
//! around a node, that induce each graphlet.
//!
//! Method: a tuple starts at the node. Each step picks a member in proportion to its degree, then
//! one of its neighbours in proportion to theirs. A neighbour that is already a member is drawn
//! again, and after `RETRIES` the tuple is given up. So a tuple is always a graphlet that is there,
//! and an order's features may sum to less than 1. The shares are biased toward hubs.
//! Cost: O(m) for the tables. A step draws in O(1), and looks for the new node's edges.

use super::alias::{AliasEntry, alias_tables};
use super::branchless::is_among;
use super::edge_filter::EdgeFilter;
use super::random::KeyedRng;
use super::table_size::TableSize;
use crate::error::Result;
use crate::graph::Graph;
use crate::graphlets::{GRAPHLETS, MAX_ORDER, NODES, node_orbit, pair_bit};
use crate::job::{Job, pieces};
use crate::simd::prefetch;

/// Tuples for each node and order, as in the paper.
pub const TUPLES: usize = 100;
/// More would give up fewer tuples, and take longer where few neighbours are new. Stored models of
/// the recipe `tuples-1` depend on it.
const RETRIES: usize = 16;
/// So many tuples grow side by side, each in a *lane*, so that their cache misses overlap. A lane's
/// number must fit a `u8`.
const LANES: usize = 128;
const TUPLES_PER_TASK: usize = 1 << 14;
/// One walk serves all orders, so its random numbers are keyed by none.
const NO_ORDER: usize = 0;

pub struct Tuples<'a> {
    graph: &'a Graph,
    /// By arc.
    aliases: Vec<AliasEntry>,
    filter: EdgeFilter,
}

#[derive(Clone, Copy)]
struct Tuple {
    /// The members, in the order in which they joined.
    nodes: [u32; MAX_ORDER],
    /// For each member, the sum of the degrees up to and including its own.
    degree_sums: [u64; MAX_ORDER],
    /// The `pair_bit`s of the edges among the members.
    mask: usize,
    /// The member from which the newest node was drawn.
    parent: usize,
}

/// An arc that leaves one of a tuple's members.
#[derive(Clone, Copy, Default)]
struct MemberArc {
    member: usize,
    arc: usize,
}

impl<'a> Tuples<'a> {
    /// The bytes that the tables take.
    pub fn memory(graph: &Graph) -> u64 {
        /// The filter's Bloom part, which is most of it.
        const FILTER_BYTES_PER_EDGE: usize = 2;
        const BYTES_PER_EDGE: usize = 2 * size_of::<AliasEntry>() + FILTER_BYTES_PER_EDGE;
        BYTES_PER_EDGE as u64 * graph.edges() as u64
    }

    pub fn new(job: &Job, graph: &'a Graph) -> Result<Self> {
        /// Building a node's alias table takes an `f64` for each neighbour, in a vector that grows.
        const WORKER_BYTES_PER_NEIGHBOUR: u64 = 32;
        let shared = graph.bytes() + Tuples::memory(graph);
        let per_worker = WORKER_BYTES_PER_NEIGHBOUR * graph.max_degree() as u64;
        let workers = job.budget("drawing tuples", shared, per_worker)?;
        job.phase(c"building tables", 0)?;
        let aliases = alias_tables(job, graph, workers)?;
        let filter = EdgeFilter::new(job, graph, TableSize::of(graph))?;
        Ok(Tuples { graph, aliases, filter })
    }

    /// Fills `out` with the features of consecutive rows, from `first_row` on.
    pub fn fill(
        &self,
        job: &Job,
        seed: u64,
        tuples: usize,
        first_row: usize,
        out: &mut [f32],
    ) -> Result<()> {
        let rows_per_task = TUPLES_PER_TASK / tuples + 1;
        let tasks = out.chunks_mut(rows_per_task * GRAPHLETS).enumerate();
        job.each(tasks, |(task, out)| {
            let rows = first_row + task * rows_per_task..;
            for (row, features) in rows.zip(out.chunks_mut(GRAPHLETS)) {
                let root = self.graph.rank(row);
                features.copy_from_slice(&self.features(job, root, seed, tuples)?);
            }
            job.advance(out.len() / GRAPHLETS)
        })
    }

    /// The share of `tuples` tuples that induce each graphlet. A tuple of five nodes was one of
    /// three and of four on the way, so one walk serves all orders.
    pub fn features(
        &self,
        job: &Job,
        root: u32,
        seed: u64,
        tuples: usize,
    ) -> Result<[f32; GRAPHLETS]> {
        let mut counts = [0u32; GRAPHLETS];
        let mut rng = KeyedRng::new(seed, root, NO_ORDER);
        let root_alone = Tuple {
            nodes: [root; MAX_ORDER],
            degree_sums: [self.graph.degree(root) as u64; MAX_ORDER],
            mask: 0,
            parent: 0,
        };
        for lanes in pieces(tuples, LANES) {
            if lanes.start > 0 {
                job.check()?;
            }
            let mut alive = &mut [root_alone; LANES][..lanes.len()];
            for size in 1..self.graph.reach(root) {
                alive = self.draw_next_nodes(alive, size, &mut rng);
                for tuple in &mut *alive {
                    self.admit_newest(tuple, size);
                }
                for tuple in &*alive {
                    match NODES.at_root(tuple.mask) {
                        // A tuple of two nodes is an edge, which has no feature.
                        None | Some(node_orbit::DEGREE) => {}
                        Some(orbit) => counts[NODES.column(orbit)] += 1,
                    }
                }
            }
        }
        Ok(counts.map(|count| count as f32 / tuples as f32))
    }

    /// Draws a new node for each tuple of `size` members. Returns the tuples that found one.
    fn draw_next_nodes<'t>(
        &self,
        tuples: &'t mut [Tuple],
        size: usize,
        rng: &mut KeyedRng,
    ) -> &'t mut [Tuple] {
        // The first `waiting_count` of these are the tuples that still need a node, ascending.
        let mut waiting: [u8; LANES] = std::array::from_fn(|lane| lane as u8);
        let mut waiting_count = tuples.len();
        let mut tries = [MemberArc::default(); LANES];
        for _ in 0..=RETRIES {
            for (&lane, tried) in waiting[..waiting_count].iter().zip(&mut tries) {
                *tried = self.random_arc(&tuples[usize::from(lane)], size, rng);
                prefetch(&self.aliases, tried.arc);
            }
            let tried_count = waiting_count;
            waiting_count = 0;
            for (index, tried) in tries[..tried_count].iter().enumerate() {
                let lane = waiting[index];
                let node = self.aliases[tried.arc].choose(rng);
                let tuple = &mut tuples[usize::from(lane)];
                let is_member = is_among(node, &tuple.nodes[..size]);
                tuple.nodes[size] = node;
                tuple.parent = tried.member;
                // It waits on only if the node is a member, but writing it anyway needs no branch.
                waiting[waiting_count] = lane;
                waiting_count += usize::from(is_member);
            }
        }
        // Give up those that still wait, by moving them to the end.
        let mut alive = tuples.len();
        for &lane in waiting[..waiting_count].iter().rev() {
            alive -= 1;
            tuples.swap(lane.into(), alive);
        }
        &mut tuples[..alive]
    }

    /// One point among all the members' arcs picks both a member, by degree, and an arc of its.
    #[inline(always)]
    fn random_arc(&self, tuple: &Tuple, size: usize, rng: &mut KeyedRng) -> MemberArc {
        let point = rng.below(tuple.degree_sums[size - 1]);
        let member = tuple.degree_sums[..size].iter().filter(|&&sum| sum <= point).count();
        let from_end = (tuple.degree_sums[member] - point) as usize;
        MemberArc { member, arc: self.graph.arcs(tuple.nodes[member]).end - from_end }
    }

    /// Records the degree and the edges of the node that was drawn for a tuple of `size` members.
    #[inline(always)]
    fn admit_newest(&self, tuple: &mut Tuple, size: usize) {
        let newest = tuple.nodes[size];
        let parent = tuple.parent;
        tuple.degree_sums[size] = tuple.degree_sums[size - 1] + self.graph.degree(newest) as u64;
        tuple.mask |= pair_bit(parent, size);
        for index in 0..size - 1 {
            // Every member but the parent.
            let member = index + usize::from(index >= parent);
            if self.are_adjacent(newest, tuple.nodes[member]) {
                tuple.mask |= pair_bit(member, size);
            }
        }
    }

    #[inline(always)]
    fn are_adjacent(&self, node: u32, other: u32) -> bool {
        let probe = self.filter.probe(node.min(other), node.max(other));
        self.filter.may_be_edge(probe) && self.graph.arc_between(node, other).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::twin;
    use crate::sample::shapes::MIN_ORDER;
    use crate::testing::threads;

    fn graphlet_of(graph: &Graph, members: &[u32]) -> usize {
        let mut mask = 0;
        for later in 0..members.len() {
            for earlier in 0..later {
                if graph.arc_between(members[earlier], members[later]).is_some() {
                    mask |= pair_bit(earlier, later);
                }
            }
        }
        NODES.column(NODES.at_root(mask).unwrap())
    }

    /// By node, the chance that one try draws it. Members get 0.
    fn chances_of_one_try(graph: &Graph, members: &[u32]) -> Vec<f64> {
        let degree = |node: u32| graph.degree(node) as f64;
        let degree_sum = |nodes: &[u32]| nodes.iter().map(|&node| degree(node)).sum::<f64>();
        let mut chances = vec![0.0; graph.nodes()];
        for &member in members {
            let of_member = degree(member) / degree_sum(members);
            let neighbours = graph.neighbours(member);
            for &next in neighbours.iter().filter(|next| !members.contains(next)) {
                chances[next as usize] += of_member * degree(next) / degree_sum(neighbours);
            }
        }
        chances
    }

    /// Follows every way of growing `members`, which a walk reaches with the given `chance`.
    fn add_expected(graph: &Graph, members: &[u32], chance: f64, shares: &mut [f64; GRAPHLETS]) {
        if members.len() >= MIN_ORDER {
            shares[graphlet_of(graph, members)] += chance;
        }
        if members.len() == MAX_ORDER {
            return;
        }
        let chances = chances_of_one_try(graph, members);
        let of_any_new_node: f64 = chances.iter().sum();
        let of_giving_up = (1.0 - of_any_new_node).powi(RETRIES as i32 + 1);
        for (next, of_next) in (0..).zip(chances) {
            if of_next > 0.0 {
                let grown = [members, &[next]].concat();
                let of_step = (1.0 - of_giving_up) * of_next / of_any_new_node;
                add_expected(graph, &grown, chance * of_step, shares);
            }
        }
    }

    #[test]
    fn features_follow_the_chances_of_the_walk() {
        const DRAWS: usize = 20_000;
        let context = threads(1);
        let job = Job::new(&context);
        for graph in twin::graphs().step_by(3) {
            let tuples = Tuples::new(&job, &graph).unwrap();
            for root in (0..graph.nodes() as u32).step_by(3) {
                let mut shares = [0.0; GRAPHLETS];
                add_expected(&graph, &[root], 1.0, &mut shares);
                let features = tuples.features(&job, root, 1, DRAWS).unwrap();
                for (found, share) in features.into_iter().zip(shares) {
                    let deviation = (share / DRAWS as f64).sqrt();
                    // A very rare graphlet may still get a hit or two.
                    let stray_hits = if share > 0.0 { 2.0 / DRAWS as f64 } else { 0.0 };
                    let is_near = (f64::from(found) - share).abs() <= 5.0 * deviation + stray_hits;
                    assert!(is_near, "{found} for {share}");
                }
            }
        }
    }
}
