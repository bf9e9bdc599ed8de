//! The first stage: estimating a node's triangles and 4-cycles, which its neighbours' rows build on.
//!
//! Method: follow a sample of the *wedges* from the root, through a *middle* to an *end*. A wedge that
//! ends at a neighbour is a triangle. Two wedges with the same end are a 4-cycle, whose orbit depends
//! on whether that end is a neighbour and whether the two middles are joined.
//! Cost: the degree, and the wedges that `Effort` allows: O(√degree).

use super::effort::Effort;
use super::node_table::NodeTable;
use super::stream;
use super::thin::{Allotment, ChosenArcs, Pick, Stride, thin};
use crate::error::Result;
use crate::graph::Graph;
use crate::graphlets::node_orbit as orbit;
use crate::sample::{KeyedRng, PairTest, Sampler};

/// A node's counts of the orbits up to order 4 that are on a cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cycles {
    pub triangles: f64,
    /// The non-induced counts of `PAW_CENTRE` and `PAW_SIDE`: a triangle with a tail at the node, or
    /// at another corner. They are estimated far better than the induced ones.
    pub tails_at_root: f64,
    pub tails_beside: f64,
    pub squares: f64,
    pub diamond_tips: f64,
    pub diamond_chords: f64,
    pub cliques: f64,
}

impl Cycles {
    /// From induced counts up to order 4.
    #[inline(always)]
    pub fn of(counts: &[f64]) -> Cycles {
        let diamonds = counts[orbit::DIAMOND_TIP] + counts[orbit::DIAMOND_CHORD];
        Cycles {
            triangles: counts[orbit::TRIANGLE],
            tails_at_root: counts[orbit::TRIANGLE] * (counts[orbit::DEGREE] - 2.0).max(0.0),
            // A node of a diamond is the side of two paws within it, and one of a 4-clique of six.
            tails_beside: counts[orbit::PAW_SIDE] + 2.0 * diamonds + 6.0 * counts[orbit::CLIQUE4],
            squares: counts[orbit::SQUARE],
            diamond_tips: counts[orbit::DIAMOND_TIP],
            diamond_chords: counts[orbit::DIAMOND_CHORD],
            cliques: counts[orbit::CLIQUE4],
        }
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Cycles) {
        self.triangles += other.triangles;
        self.tails_at_root += other.tails_at_root;
        self.tails_beside += other.tails_beside;
        self.squares += other.squares;
        self.diamond_tips += other.diamond_tips;
        self.diamond_chords += other.diamond_chords;
        self.cliques += other.cliques;
    }
}

/// What is known of one end so far.
#[derive(Clone, Copy, Default)]
struct End {
    /// The weight of the wedges that reached it.
    wedges: f32,
    /// The middle of a random one of those.
    middle: u32,
    is_neighbour: bool,
}

/// The 4-cycles that one wedge closed with the earlier ones to its end.
#[derive(Clone, Copy)]
struct Closing {
    middles: [u32; 2],
    cycles: f32,
    ends_at_neighbour: bool,
}

/// One worker's scratch space.
#[derive(Default)]
pub struct CycleFinder {
    middles: Vec<Pick>,
    chosen: ChosenArcs,
    /// The sampled lists of the middles, end to end, and the length of each.
    ends: Vec<Pick>,
    lengths: Vec<usize>,
    table: NodeTable<End>,
    closings: Vec<Closing>,
    tests: Vec<PairTest>,
}

impl CycleFinder {
    /// The most bytes that it grows to.
    pub fn memory(graph: &Graph, effort: Effort) -> u64 {
        /// A chosen arc, a `Pick`, a `Closing` and a `PairTest`, in vectors that may be twice as long as they need.
        const BYTES_PER_WEDGE: u64 = 112;
        let wedges = effort.wedges(effort.middles(graph.max_degree()));
        NodeTable::<End>::bytes_for(graph.max_degree() + wedges) + BYTES_PER_WEDGE * wedges as u64
    }

    #[inline(always)]
    pub fn find(
        &mut self,
        sampler: &Sampler,
        effort: Effort,
        seed: u64,
        root: u32,
    ) -> Result<Cycles> {
        let graph = sampler.graph();
        let mut cycles = Cycles::default();
        if graph.degree(root) < 2 {
            return Ok(cycles);
        }
        let rng = &mut KeyedRng::new(seed, root, stream::CYCLES);
        self.sample_wedges(graph, effort, root, rng);
        self.follow_wedges(graph, root, rng, &mut cycles)?;
        cycles.tails_at_root = cycles.triangles * (graph.degree(root) - 2) as f64;
        self.thin_closings(effort.closings(self.middles.len()), rng);
        self.classify_closings(sampler, &mut cycles);
        Ok(cycles)
    }

    #[inline(always)]
    fn sample_wedges(&mut self, graph: &Graph, effort: Effort, root: u32, rng: &mut KeyedRng) {
        self.middles.clear();
        self.ends.clear();
        self.lengths.clear();
        thin(graph.neighbours(root), effort.middles(graph.degree(root)), rng, &mut self.middles);
        self.middles.iter().for_each(|middle| graph.prefetch(middle.node));
        let lists = self.middles.len();
        let mut allotment = Allotment { budget: effort.wedges(lists), lists };
        for middle in &self.middles {
            let arcs = graph.arcs(middle.node);
            let length = allotment.take(arcs.len());
            self.chosen.choose(graph.heads(), arcs, length, rng);
            self.lengths.push(length);
        }
        self.chosen.read(graph.heads(), &mut self.ends);
    }

    /// Counts the triangles, and lists the closings.
    #[inline(always)]
    fn follow_wedges(
        &mut self,
        graph: &Graph,
        root: u32,
        rng: &mut KeyedRng,
        cycles: &mut Cycles,
    ) -> Result<()> {
        self.closings.clear();
        self.table.reset(graph.degree(root) + self.ends.len())?;
        for &neighbour in graph.neighbours(root) {
            self.table.entry(neighbour).is_neighbour = true;
        }
        let mut ends = self.ends.iter();
        for (middle, &length) in self.middles.iter().zip(&self.lengths) {
            let chance = rng.fraction() as f32;
            for end in ends.by_ref().take(length).filter(|end| end.node != root) {
                let wedges = middle.weight as f32 * end.weight as f32;
                let known = self.table.entry(end.node);
                // From its lower neighbour, whose list is the shorter and is sampled more densely.
                if known.is_neighbour & (end.node > middle.node) {
                    // Each of the two has two edges in the triangle, and any other is a tail.
                    let tails = graph.degree(middle.node) - 2 + graph.degree(end.node) - 2;
                    cycles.triangles += f64::from(wedges);
                    cycles.tails_beside += f64::from(wedges) * tails as f64;
                }
                if known.wedges > 0.0 {
                    self.closings.push(Closing {
                        middles: [known.middle, middle.node],
                        cycles: wedges * known.wedges,
                        ends_at_neighbour: known.is_neighbour,
                    });
                }
                known.wedges += wedges;
                known.middle =
                    if chance * known.wedges <= wedges { middle.node } else { known.middle };
            }
        }
        Ok(())
    }

    /// Keeps about `size` closings, each with a chance in proportion to its cycles. Those that end at
    /// a neighbour are rarer than the others, and get as many places.
    #[inline(always)]
    fn thin_closings(&mut self, size: usize, rng: &mut KeyedRng) {
        if self.closings.len() <= size {
            return;
        }
        let mut cycles_by_kind = [0.0; 2];
        for closing in &self.closings {
            cycles_by_kind[usize::from(closing.ends_at_neighbour)] += f64::from(closing.cycles);
        }
        let places_per_kind = (size / 2) as f64;
        let mut strides = cycles_by_kind.map(|cycles| Stride::new(cycles / places_per_kind, rng));
        self.closings.retain_mut(|closing| {
            let stride = &mut strides[usize::from(closing.ends_at_neighbour)];
            let places = stride.count_in(closing.cycles.into());
            closing.cycles = places as f32 * stride.step as f32;
            places > 0
        });
    }

    #[inline(always)]
    fn classify_closings(&mut self, sampler: &Sampler, cycles: &mut Cycles) {
        self.tests.clear();
        let test_of = |(closing, tag): (&Closing, u32)| PairTest::new(closing.middles, tag);
        self.tests.extend(self.closings.iter().zip(0..).map(test_of));
        sampler.each_edge(&mut self.tests, |tag| {
            let closing = &mut self.closings[tag as usize];
            let found = f64::from(std::mem::take(&mut closing.cycles));
            match closing.ends_at_neighbour {
                // Any of a 4-clique's three other nodes can be the end.
                true => cycles.cliques += found / 3.0,
                false => cycles.diamond_tips += found,
            }
        });
        // What is left has middles that are not joined.
        for closing in &self.closings {
            match closing.ends_at_neighbour {
                true => cycles.diamond_chords += f64::from(closing.cycles),
                false => cycles.squares += f64::from(closing.cycles),
            }
        }
    }
}
