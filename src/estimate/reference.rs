//! A *reference*: bounds on a few nodes' orbit counts, where counting the whole graph costs too much.
//! The audit measures against it, and training takes it for labels.
//!
//! Method: a count is certain, or it comes from whichever of two unbiased estimates is the narrower:
//! many draws, which see the common orbits, or several vicinities at the most effort, which see rare
//! ones too. No model has a part in it.
//! Cost: the draws and the vicinities, some milliseconds for each node.

use std::iter::Sum;

use super::vicinity::orbit_sets::{ALL_ORBITS, OrbitSet, each_orbit, of_order};
use super::vicinity::{Effort, OrbitCounts, Vicinity, VicinityCounts, certain_counts};
use crate::error::Result;
use crate::exact::Census;
use crate::graphlets::{NODE_ORBITS, ORDERS};
use crate::hash::mix;
use crate::job::Job;
use crate::sample::{DrawSettings, Hits, Quota, SampleScratch, Sampler, TreeCounts};

/// The independent vicinities of each node.
const VICINITIES: usize = 8;
/// Their mean is within so many standard errors 99 times in 100 (Student's t).
const VICINITY_ERRORS: f64 = 3.5;
/// A number of hits is within so many of its standard deviations,
const HIT_DEVIATIONS: f64 = 3.0;
/// and where this many hits are expected, none occur less than once in 100 times.
const UNSEEN_HITS: f64 = 5.0;
/// Bounds that are at most this factor apart, with 1 added to each, can judge an estimate.
const WIDEST_JUDGING_RATIO: f64 = 2.0;

/// What is known of one count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounded {
    pub low: f64,
    pub value: f64,
    pub high: f64,
}

impl Bounded {
    pub fn exactly(value: f64) -> Bounded {
        Bounded { low: value, value, high: value }
    }

    pub fn can_judge(self) -> bool {
        self.ratio() <= WIDEST_JUDGING_RATIO
    }

    fn ratio(self) -> f64 {
        (1.0 + self.high) / (1.0 + self.low)
    }

    fn of_hits(hits: f64, count_per_hit: f64) -> Bounded {
        let margin = HIT_DEVIATIONS * hits.sqrt();
        // With one hit, the graphlet is there.
        let low = ((hits - margin) * count_per_hit).max(hits.min(1.0));
        let high = ((hits + margin + UNSEEN_HITS) * count_per_hit).max(low);
        Bounded { low, value: (hits * count_per_hit).max(low), high }
    }

    /// `None` unless every vicinity found the orbit: the others' spread then says too little.
    fn of_vicinities(counts: [f64; VICINITIES]) -> Option<Bounded> {
        let number = VICINITIES as f64;
        let mean = counts.iter().sum::<f64>() / number;
        let squares: f64 = counts.iter().map(|count| (count - mean).powi(2)).sum();
        let margin = VICINITY_ERRORS * (squares / (number - 1.0) / number).sqrt();
        let bounds = Bounded { low: (mean - margin).max(0.0), value: mean, high: mean + margin };
        counts.iter().all(|&count| count >= 1.0).then_some(bounds)
    }
}

impl Sum for Bounded {
    fn sum<I: Iterator<Item = Bounded>>(parts: I) -> Bounded {
        parts.fold(Bounded::default(), |sum, part| Bounded {
            low: sum.low + part.low,
            value: sum.value + part.value,
            high: sum.high + part.high,
        })
    }
}

/// One node's reference.
pub struct ReferenceRow {
    pub orbits: [Bounded; NODE_ORBITS],
    /// Two independent estimates, each from half of the draws.
    pub halves: [OrbitCounts; 2],
}

impl ReferenceRow {
    #[inline(never)]
    pub fn exactly(counts: &OrbitCounts) -> Box<ReferenceRow> {
        Box::new(ReferenceRow { orbits: counts.map(Bounded::exactly), halves: [*counts; 2] })
    }

    fn set_from_draws(&mut self, orbits: OrbitSet, halves: &[Hits]) {
        for orbit in each_orbit(orbits) {
            let hits = halves.iter().map(|half| half.of_orbit(orbit)).sum();
            self.orbits[orbit] = Bounded::of_hits(hits, halves[0].count_per_hit(orbit) / 2.0);
            for (counts, half) in self.halves.iter_mut().zip(halves) {
                counts[orbit] = half.orbit_count(orbit);
            }
        }
    }
}

pub struct Reference<'s> {
    pub sampler: &'s Sampler<'s>,
    /// Any exact low orders.
    pub census: Option<&'s Census<'s>>,
    /// For each order and half.
    pub draws: usize,
    /// An estimate with the same seed shares no random number with it.
    pub seed: u64,
}

/// One worker's scratch space.
#[derive(Default)]
pub struct ReferenceScratch {
    sample: SampleScratch,
    vicinity: Box<Vicinity>,
}

impl Reference<'_> {
    /// Of a rank that has an edge. Its steps are apart, so that they fit a small stack.
    pub fn row(
        &self,
        job: &Job,
        scratch: &mut ReferenceScratch,
        root: u32,
    ) -> Result<Box<ReferenceRow>> {
        let (mut row, certain) = self.certain_row(scratch, root)?;
        for order in ORDERS {
            let open = of_order(order) & !certain;
            if open != 0 {
                let mut halves = Vec::new();
                self.draw(job, scratch, root, order, &mut halves)?;
                row.set_from_draws(open, &halves);
            }
        }
        self.narrow_by_vicinities(scratch, root, ALL_ORBITS & !certain, &mut row)?;
        Ok(row)
    }

    /// With the orbits that are certain. The others are still to be set.
    #[inline(never)]
    fn certain_row(
        &self,
        scratch: &mut ReferenceScratch,
        root: u32,
    ) -> Result<(Box<ReferenceRow>, OrbitSet)> {
        let found = self.explore(scratch, root, 0)?;
        let trees = self.sampler.count_trees(&mut scratch.sample, root)?;
        let (certain, counts) =
            certain_counts(self.sampler.graph(), self.census, root, &trees, &found)?;
        Ok((ReferenceRow::exactly(&counts), certain))
    }

    #[inline(never)]
    fn narrow_by_vicinities(
        &self,
        scratch: &mut ReferenceScratch,
        root: u32,
        open: OrbitSet,
        row: &mut ReferenceRow,
    ) -> Result<()> {
        if open == 0 {
            return Ok(());
        }
        let mut explored = Vec::new();
        for run in 0..VICINITIES {
            explored.push(self.explore(scratch, root, run)?);
        }
        for orbit in each_orbit(open & explored[0].counted) {
            let drawn = row.orbits[orbit];
            let counts = std::array::from_fn(|run| explored[run].counts[orbit]);
            if let Some(bounds) = Bounded::of_vicinities(counts)
                && bounds.ratio() < drawn.ratio()
                && (drawn.low..=drawn.high).contains(&bounds.value)
            {
                row.orbits[orbit] = bounds;
            }
        }
        Ok(())
    }

    fn explore(
        &self,
        scratch: &mut ReferenceScratch,
        root: u32,
        run: usize,
    ) -> Result<VicinityCounts> {
        scratch.vicinity.explore(self.sampler, Effort::MOST, self.seed_of(run), root)
    }

    /// Appends the hits of both halves.
    fn draw(
        &self,
        job: &Job,
        scratch: &mut ReferenceScratch,
        root: u32,
        order: usize,
        halves: &mut Vec<Hits>,
    ) -> Result<()> {
        for half in 0..2 {
            let settings = DrawSettings { seed: self.seed_of(half), order };
            let quota = Quota { root, draws: self.draws };
            let keep =
                |_, trees: &TreeCounts, orbits: &[u8]| halves.push(Hits::of(trees, order, orbits));
            self.sampler.draw(job, &mut scratch.sample, settings, [quota].into_iter(), keep)?;
        }
        Ok(())
    }

    fn seed_of(&self, run: usize) -> u64 {
        mix(!self.seed).wrapping_add(run as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::estimate::vicinity::census_row;
    use crate::exact::{Depth, Subject};
    use crate::graph::generate;
    use crate::testing::{graph_of, threads};

    #[test]
    fn the_bounds_hold_the_true_counts_and_judge_most_of_them() {
        let graph = graph_of(4096, generate::rmat(12, 30_000, 1));
        let context = threads(2);
        let job = Job::new(&context);
        let census = Census::take(&job, &graph, Subject::Nodes, Depth::Five).unwrap();
        let sampler = Sampler::new(&job, &graph).unwrap();
        let reference = Reference { sampler: &sampler, census: None, draws: 2048, seed: 1 };
        let mut cells = Vec::new();
        for root in (graph.isolated() as u32..4096).step_by(40) {
            let row = reference.row(&job, &mut ReferenceScratch::default(), root).unwrap();
            cells.extend(row.orbits.into_iter().zip(census_row(&census, root)));
        }
        let held =
            cells.iter().filter(|(bounds, truth)| (bounds.low..=bounds.high).contains(truth));
        assert!(held.count() * 100 > cells.len() * 98);
        assert!(
            cells.iter().filter(|(bounds, _)| bounds.can_judge()).count() * 100 > cells.len() * 75
        );
    }
}
