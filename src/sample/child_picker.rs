//! Choosing a neighbour in proportion to its *weight*: the ways in which it can carry a load.
//!
//! Method: lay a list's weights end to end, and find the neighbour that covers a random point. The
//! running sum is stored at every eighth arc, a *mark*. A choice searches the marks, and then adds up
//! at most seven weights. Lean tables have fewer marks, and choose the same neighbours more slowly. All
//! of it is in integers, so the probabilities are exact.
//! Cost: O(m) to build, O(log degree) a choice, and tables of `BYTES_PER_NODE` and `bits_per_edge`.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::branchless::small_to_float;
use super::lockstep::{SearchRange, lower_bounds};
use super::random::scale_word;
use super::shapes::{LOADS, Load, LoadWeights};
use super::table_size::TableSize;
use crate::error::Result;
use crate::graph::Graph;
use crate::job::Job;
use crate::memory;
use crate::simd::{prefetch, prefetch_all};

/// More would take less memory, and a longer scan for each choice.
const ARCS_PER_MARK: usize = 8;
const LEAN_ARCS_PER_MARK: usize = 64;
/// The nodes and arcs in one task of building the tables.
const WORK_PER_TASK: usize = 1 << 15;

// The *small* loads are those that a node other than the first child can have. Only they have tables.
const LEAF: usize = Load::Leaf as usize;
const PATH2: usize = Load::Path2 as usize;
const LEAVES2: usize = Load::Leaves2 as usize;
const SMALL_LOADS: usize = 3;

/// What is needed only while the tables are built.
pub const BUILDING_BYTES_PER_NODE: usize = size_of::<OnwardWays>();
/// With that.
pub const BYTES_PER_NODE: usize =
    size_of::<u32>() + size_of::<[u64; SMALL_LOADS]>() + BUILDING_BYTES_PER_NODE;

pub fn bits_per_edge(size: TableSize) -> usize {
    // An edge is two arcs.
    2 * SMALL_LOADS * u64::BITS as usize / arcs_per_mark(size)
}

#[inline(always)]
fn arcs_per_mark(size: TableSize) -> usize {
    match size {
        TableSize::Roomy => ARCS_PER_MARK,
        TableSize::Lean => LEAN_ARCS_PER_MARK,
    }
}

pub struct ChildPicker<'a> {
    graph: &'a Graph,
    size: TableSize,
    /// By node, degree − 1: the edges that lead on from it, once the way in is barred.
    onward: Vec<u32>,
    /// By node and then by small load, the total weight of its neighbours.
    totals: Vec<[u64; SMALL_LOADS]>,
    /// By small load and then by mark, the weight that comes before the mark's arc in its list.
    before_mark: [Vec<u64>; SMALL_LOADS],
}

/// Asks for a random neighbour of `parent`, other than its neighbour `barred`.
#[derive(Clone, Copy, Default)]
pub struct ChildRequest {
    pub parent: u32,
    pub barred: u32,
    pub random_word: u64,
}

/// The neighbour whose weight covers a point.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Covering {
    child: u32,
    /// How far into its weight the point lies.
    offset: u64,
}

/// What building the tables reads of each neighbour. Side by side, both cost one cache miss.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct OnwardWays {
    /// Its degree − 1.
    own: u64,
    /// The sum of that over its neighbours.
    of_neighbours: u64,
}

/// The parts of the tables that one task fills.
struct TablePart<'t> {
    nodes: Range<u32>,
    totals: &'t mut [[u64; SMALL_LOADS]],
    before_mark: [&'t mut [u64]; SMALL_LOADS],
}

impl<'a> ChildPicker<'a> {
    pub fn new(job: &Job, graph: &'a Graph, size: TableSize) -> Result<Self> {
        let onward = graph.map_nodes(job, |node| graph.degree(node).saturating_sub(1) as u32)?;
        let onward_of = |node: u32| u64::from(onward[node as usize]);
        let ways = graph.map_nodes(job, |node| OnwardWays {
            own: onward_of(node),
            of_neighbours: graph.neighbours(node).iter().map(|&other| onward_of(other)).sum(),
        })?;

        let mut totals: Vec<[u64; SMALL_LOADS]> = memory::zeroed(graph.nodes())?;
        let mark_table =
            || memory::zeroed::<u64>(graph.heads().len().div_ceil(arcs_per_mark(size)));
        let mut before_mark = [mark_table()?, mark_table()?, mark_table()?];

        let mut totals_left = totals.as_mut_slice();
        let mut marks_left = before_mark.each_mut().map(Vec::as_mut_slice);
        let runs = graph.runs(WORK_PER_TASK).filter(|run| !run.is_empty());
        let tasks = runs.map(move |nodes| {
            let arcs = graph.arcs(nodes.start).start..graph.arcs(nodes.end - 1).end;
            let marks = marks_within(size, arcs).len;
            TablePart {
                totals: take_front(&mut totals_left, nodes.len()),
                before_mark: marks_left.each_mut().map(|left| take_front(left, marks)),
                nodes,
            }
        });
        job.each(tasks, |part| {
            part.fill(graph, size, &ways);
            Ok(())
        })?;
        Ok(ChildPicker { graph, size, onward, totals, before_mark })
    }

    /// Starts loading the node's totals.
    #[inline(always)]
    pub fn prefetch(&self, node: u32) {
        prefetch(&self.totals, node as usize);
    }

    /// Starts loading what `first_child_weights` reads of the child.
    #[inline(always)]
    pub fn prefetch_first_child(&self, child: u32) {
        prefetch_all(&self.totals, child as usize);
        prefetch(&self.onward, child as usize);
    }

    /// The ways in which `child`, as the first child of `root`, can carry each load.
    #[inline(always)]
    pub fn first_child_weights(&self, root: u32, child: u32) -> LoadWeights {
        let child_onward = u64::from(self.onward[child as usize]);
        let root_onward = u64::from(self.onward[root as usize]);
        // These sum over all the child's neighbours, so the root's own term is taken off each.
        let below_child = self.totals[child as usize];
        // The ways to choose another child of the root, with a leaf on it.
        let sibling_with_leaf = self.totals[root as usize][LEAF] - child_onward;

        let leaf = small_to_float(child_onward);
        let two_leaves = small_to_float(pairs(child_onward));
        // A grandchild with a leaf.
        let path = small_to_float(below_child[LEAF] - root_onward);

        let mut weights = [0.0; LOADS];
        weights[Load::Leaf as usize] = leaf;
        weights[Load::Path2 as usize] = path;
        weights[Load::Leaves2 as usize] = two_leaves;
        // A grandchild with a path of two nodes.
        weights[Load::Path3 as usize] = small_to_float(below_child[PATH2] - sibling_with_leaf);
        // A grandchild with two leaves.
        weights[Load::Fork as usize] = small_to_float(below_child[LEAVES2] - pairs(root_onward));
        // The path takes one onward edge, and the leaf any other.
        weights[Load::LeafAndPath as usize] = path * small_to_float(child_onward.saturating_sub(1));
        // C(n, 3) = C(n, 2) × (n − 2) / 3.
        weights[Load::Leaves3 as usize] =
            two_leaves * small_to_float(child_onward.saturating_sub(2)) * (1.0 / 3.0);
        // A leaf on this child, and one on a sibling.
        weights[Load::LeafAndCousin as usize] = leaf * small_to_float(sibling_with_leaf);
        weights
    }

    /// Answers at most `MAX_REQUESTS` requests, in `children`. The load is a small one.
    ///
    /// The point is drawn from a range that is shorter by the barred neighbour's weight. The points
    /// that this cuts off the end then stand in for those of the barred neighbour.
    #[inline(always)]
    pub fn pick<const MAX_REQUESTS: usize>(
        &self,
        load: Load,
        requests: &[ChildRequest],
        children: &mut [u32],
    ) {
        let total_of = |parent: u32| self.totals[parent as usize][load as usize];
        let mut points = [0; MAX_REQUESTS];
        let mut searches = [SearchRange::default(); MAX_REQUESTS];
        for (index, request) in requests.iter().enumerate() {
            let total = total_of(request.parent);
            let barred_weight = self.weight(load, request.parent, request.barred);
            points[index] = scale_word(request.random_word, total - barred_weight);
            searches[index] = marks_within(self.size, self.graph.arcs(request.parent));
        }

        // Each search ends at the first mark beyond its point.
        let searches = &mut searches[..requests.len()];
        lower_bounds(&self.before_mark[load as usize], searches, |index| points[index] + 1);
        for (search, request) in searches.iter().zip(requests) {
            let list_end = self.graph.arcs(request.parent).end;
            let end = (search.start * arcs_per_mark(self.size)).min(list_end);
            prefetch(self.graph.heads(), end.wrapping_sub(1));
        }

        for (index, request) in requests.iter().enumerate() {
            let found = self.scan(load, request.parent, searches[index].start, points[index]);
            children[index] = if found.child == request.barred {
                let stand_in = total_of(request.parent) - 1 - found.offset;
                self.locate(load, request.parent, stand_in).child
            } else {
                found.child
            };
        }
    }

    /// The ways in which `child` can carry a small load without stepping back to `parent`.
    #[inline(always)]
    fn weight(&self, load: Load, parent: u32, child: u32) -> u64 {
        match load {
            Load::Leaf => self.onward[child as usize].into(),
            Load::Leaves2 => pairs(self.onward[child as usize].into()),
            // `Path2`: any neighbour but the parent, with a leaf.
            _ => {
                let through_parent = u64::from(self.onward[parent as usize]);
                self.totals[child as usize][LEAF].saturating_sub(through_parent)
            }
        }
    }

    /// Finds a single point among the weights of `parent`'s neighbours.
    fn locate(&self, load: Load, parent: u32, point: u64) -> Covering {
        let marks = marks_within(self.size, self.graph.arcs(parent));
        let before_mark = &self.before_mark[load as usize][marks.start..][..marks.len];
        let marks_passed = before_mark.partition_point(|&before| before <= point);
        self.scan(load, parent, marks.start + marks_passed, point)
    }

    /// As `locate`, given the first mark beyond the point.
    #[inline(always)]
    fn scan(&self, load: Load, parent: u32, mark_beyond: usize, point: u64) -> Covering {
        match self.size {
            TableSize::Roomy => self.scan_up(load, parent, mark_beyond, point),
            TableSize::Lean => self.scan_down(load, parent, mark_beyond, point),
        }
    }

    /// A list's last neighbours have most of its weight, so this mostly ends after a few steps.
    #[inline(always)]
    fn scan_down(&self, load: Load, parent: u32, mark_beyond: usize, point: u64) -> Covering {
        let list_end = self.graph.arcs(parent).end;
        let mut arc = (mark_beyond * LEAN_ARCS_PER_MARK).min(list_end);
        let mut before_arc = if arc < list_end {
            self.before_mark[load as usize][mark_beyond]
        } else {
            self.totals[parent as usize][load as usize]
        };
        while before_arc > point {
            arc -= 1;
            before_arc -= self.weight(load, parent, self.graph.heads()[arc]);
        }
        Covering { child: self.graph.heads()[arc], offset: point - before_arc }
    }

    #[inline(always)]
    fn scan_up(&self, load: Load, parent: u32, mark_beyond: usize, point: u64) -> Covering {
        let arcs = self.graph.arcs(parent);
        let heads = self.graph.heads();
        // Start at the mark before, or at the list's start if that mark is in an earlier list.
        let mark = mark_beyond.saturating_sub(1);
        let is_mark_in_list = mark * ARCS_PER_MARK >= arcs.start;
        let start = (mark * ARCS_PER_MARK).max(arcs.start);
        let mut sum =
            select_unpredictable(is_mark_in_list, self.before_mark[load as usize][mark], 0);

        // A fixed number of steps has no branch to mispredict. By the list's end the sum is beyond
        // the point, so the steps that repeat the last arc change nothing.
        let mut arc = start;
        let mut before_arc = sum;
        for step in 0..ARCS_PER_MARK - 1 {
            sum += self.weight(load, parent, heads[(start + step).min(arcs.end - 1)]);
            let is_passed = sum <= point;
            arc += usize::from(is_passed);
            before_arc = select_unpredictable(is_passed, sum, before_arc);
        }
        Covering { child: heads[arc], offset: point - before_arc }
    }
}

impl TablePart<'_> {
    /// Sums the weights that `ChildPicker::weight` gives, along each node's list.
    fn fill(self, graph: &Graph, size: TableSize, ways: &[OnwardWays]) {
        let mut mark = 0;
        for (node, sums) in self.nodes.zip(self.totals) {
            let through_node = ways[node as usize].own;
            for (arc, &child) in graph.arcs(node).zip(graph.neighbours(node)) {
                if arc & (arcs_per_mark(size) - 1) == 0 {
                    self.before_mark[LEAF][mark] = sums[LEAF];
                    self.before_mark[PATH2][mark] = sums[PATH2];
                    self.before_mark[LEAVES2][mark] = sums[LEAVES2];
                    mark += 1;
                }
                let child_ways = ways[child as usize];
                sums[LEAF] += child_ways.own;
                sums[PATH2] += child_ways.of_neighbours - through_node;
                sums[LEAVES2] += pairs(child_ways.own);
            }
        }
    }
}

/// The marks whose arcs are among these.
#[inline(always)]
fn marks_within(size: TableSize, arcs: Range<usize>) -> SearchRange {
    // A shift, since a division by a number that is not constant is slow.
    let marks_before = |arc: usize| (arc + arcs_per_mark(size) - 1) >> arcs_per_mark(size).ilog2();
    let start = marks_before(arcs.start);
    SearchRange { start, len: marks_before(arcs.end) - start }
}

/// The ways to choose two of `count` things.
#[inline(always)]
fn pairs(count: u64) -> u64 {
    count * count.saturating_sub(1) / 2
}

fn take_front<'t, T>(values: &mut &'t mut [T], len: usize) -> &'t mut [T] {
    values.split_off_mut(..len).expect("the tasks' parts add up to the table")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::generate;
    use crate::testing::{graph_of, threads};

    #[test]
    fn every_point_finds_the_neighbour_that_a_plain_scan_finds() {
        let mut edges = generate::rmat(6, 300, 1);
        edges.extend((0..200).map(|node| [63, node]));
        let graph = graph_of(200, edges);
        let loads = [Load::Leaf, Load::Path2, Load::Leaves2];
        let cases = loads.map(|load| [(load, TableSize::Roomy), (load, TableSize::Lean)]);
        for (load, size) in cases.into_iter().flatten() {
            let picker = ChildPicker::new(&Job::new(&threads(1)), &graph, size).unwrap();
            for parent in 0..graph.nodes() as u32 {
                let mut point = 0;
                for &child in graph.neighbours(parent) {
                    for offset in 0..picker.weight(load, parent, child) {
                        assert_eq!(picker.locate(load, parent, point), Covering { child, offset });
                        point += 1;
                    }
                }
                assert_eq!(point, picker.totals[parent as usize][load as usize]);
            }
        }
    }
}
