//! The factors by which each orbit counts in each of a node's totals.
//!
//! Method: those of the formulas are not written down. They are measured at first use, by running
//! the formulas on the specimens, each of which holds its own orbit once and otherwise smaller ones.
//! Cost: about a millisecond, once.

use once_cell::race::OnceBox;

use super::cycles::Cycles;
use super::effort::Effort;
use super::explorer::Vicinity;
use super::formulas::formulas;
use super::orbit_sets::{COUNTED_WITH_ORDER_4, OrbitSet, each_orbit, has};
use super::state::CycleState;
use super::surroundings::CycleStates;
use super::{OrbitCounts, census_row};
use crate::context::Context;
use crate::error::Result;
use crate::estimate::stamp::Stamper;
use crate::exact::{Census, Depth, Subject};
use crate::graph::{Graph, Names};
use crate::graphlets::{MAX_ORDER, NODE_ORBITS, NODES, specimen_edges, specimen_node};
use crate::host::Lazy;
use crate::job::Job;
use crate::memory;
use crate::sample::{SampleScratch, Sampler};

/// Sums are taken in so many parts side by side, so that they vectorise.
const LANES: usize = 8;

pub struct Terms {
    /// The orbits that lead a total.
    pub leading: OrbitSet,
    /// By leading orbit, the factor of each orbit. Its own is 1.
    pub factors: Vec<OrbitCounts>,
    /// By leading orbit, the orbits whose factor is not 0.
    pub orbits: [OrbitSet; NODE_ORBITS],
    /// By orbit, 1 / how often its formula counts each copy, or 0 if it leads no total.
    per_copy: OrbitCounts,
}

impl Terms {
    /// For non-induced counts.
    pub fn of_census() -> &'static Terms {
        static TERMS: Lazy<Terms> = Lazy::new(|| {
            let mut factors = vec![[0.0; NODE_ORBITS]; NODE_ORBITS];
            for denser in NODES.of_order(MAX_ORDER) {
                let copies = NODES.copies_in(denser);
                each_orbit(COUNTED_WITH_ORDER_4)
                    .for_each(|orbit| factors[orbit][denser] = copies[orbit].into());
            }
            Terms::new(factors)
        });
        &TERMS
    }

    /// For `formulas`. The first call counts a small graph, for which the system may refuse memory.
    pub fn of_formulas() -> Result<&'static Terms> {
        static TERMS: OnceBox<Terms> = OnceBox::new();
        TERMS.get_or_try_init(|| Ok(Box::new(Terms::new(measure_factors()?))))
    }

    fn new(mut factors: Vec<OrbitCounts>) -> Terms {
        let mut leading = 0;
        let mut orbits = [0; NODE_ORBITS];
        let mut per_copy = [0.0; NODE_ORBITS];
        for (orbit, factors) in factors.iter_mut().enumerate() {
            if factors[orbit] > 0.0 {
                leading |= 1 << orbit;
                per_copy[orbit] = 1.0 / factors[orbit];
                *factors = factors.map(|factor| factor * per_copy[orbit]);
                orbits[orbit] = (0..NODE_ORBITS)
                    .filter(|&term| factors[term] != 0.0)
                    .map(|term| 1 << term)
                    .sum();
            }
        }
        Terms { leading, factors, orbits, per_copy }
    }

    #[inline(always)]
    pub fn leads(&self, orbit: usize) -> bool {
        has(self.leading, orbit)
    }

    /// Totals in units of their leading orbits.
    #[inline(always)]
    pub fn to_units(&self, totals: &OrbitCounts) -> OrbitCounts {
        std::array::from_fn(|orbit| totals[orbit] * self.per_copy[orbit])
    }

    /// What these counts make of the total that `orbit` leads.
    #[inline(always)]
    pub fn total_of(&self, orbit: usize, counts: &OrbitCounts) -> f64 {
        sum_of_products(&self.factors[orbit], counts)
    }
}

/// Without orbit 0, which is in no total, and which leaves a whole number of lanes.
#[inline(always)]
pub fn sum_of_products(first: &OrbitCounts, second: &OrbitCounts) -> f64 {
    let mut sums = [0.0; LANES];
    for start in (1..NODE_ORBITS).step_by(LANES) {
        for lane in 0..LANES {
            sums[lane] += first[start + lane] * second[start + lane];
        }
    }
    let [a, b, c, d, e, f, g, h] = sums;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

#[inline(never)]
fn measure_factors() -> Result<Vec<OrbitCounts>> {
    memory::check_headroom(memory::HEADROOM)?;
    let context = Context::default();
    let job = Job::new(&context);
    let job = job.inner();
    let graph =
        Graph::new(&job, Names::from_zero(MAX_ORDER * NODE_ORBITS), specimen_edges(&NODES))?;
    let census = Census::take(&job, &graph, Subject::Nodes, Depth::Five)?;
    let sampler = Sampler::new(&job, &graph)?;
    let stamper = Stamper::default();
    let state_of =
        |node| CycleState::pack(&Cycles::of(&census_row(&census, node)), stamper.short_stamp(node));
    let states = Vec::from_iter((graph.isolated() as u32..graph.nodes() as u32).map(state_of));
    let states = CycleStates { graph: &graph, states: &states, stamper };

    let mut factors = vec![[0.0; NODE_ORBITS]; NODE_ORBITS];
    let mut vicinity = Box::<Vicinity>::default();
    let mut scratch = SampleScratch::default();
    // Even the least effort explores a specimen whole.
    let any_seed = 0;
    for specimen in 1..NODE_ORBITS {
        let root = graph.rank(specimen_node(specimen, 0));
        let found = vicinity.explore(&sampler, Effort::LEAST, any_seed, root)?;
        let around = states.around(root, &vicinity, &found)?;
        let totals =
            formulas(graph.degree(root), &sampler.count_trees(&mut scratch, root)?, &around);
        let counts = census_row(&census, root);
        for (factors, total) in factors.iter_mut().zip(totals) {
            // What the smaller orbits, which came earlier, leave of the total. Trees are within rounding.
            factors[specimen] = (total - sum_of_products(factors, &counts)).round();
        }
    }
    Ok(factors)
}
