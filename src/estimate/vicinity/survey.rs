//! The first stage of the recipe: each node's `Cycles`, from the census as far as it has them.

use super::cycles::{CycleFinder, Cycles};
use super::effort::Effort;
use super::explorer::Vicinity;
use super::state::CycleState;
use crate::error::Result;
use crate::estimate::certainty::to_float;
use crate::estimate::survey::{Survey, Surveyor};
use crate::graphlets::node_orbit;
use crate::job::Job;
use crate::memory;
use crate::simd::vectorised;

/// The rows of one node in so many read most states, and finding out which would cost more than it saves.
const FEW_NODES_ONE_IN: usize = 16;

#[derive(Default)]
pub struct CycleSurveyor {
    finder: CycleFinder,
}

impl Surveyor for CycleSurveyor {
    type State = CycleState;

    fn survey(
        &mut self,
        job: &Job,
        survey: &Survey,
        nodes: &[u32],
        mut keep: impl FnMut(u32, CycleState),
    ) -> Result<()> {
        for &node in nodes {
            let cycles = self.cycles_of(survey, node)?;
            keep(node, CycleState::pack(&cycles, survey.stamper.short_stamp(node)));
            job.check()?;
        }
        Ok(())
    }
}

impl CycleSurveyor {
    fn cycles_of(&mut self, survey: &Survey, node: u32) -> Result<Cycles> {
        let Survey { graph, sampler, census, samples, seed, .. } = *survey;
        let exact = census.map(|census| (census.order(), census.low_orbits(node).map(to_float)));
        if let Some((4, counts)) = exact {
            return Ok(Cycles::of(&counts));
        }
        let mut cycles = vectorised(
            #[inline(always)]
            || self.finder.find(sampler, Effort::of(samples, graph.median_degree()), seed, node),
        )?;
        if let Some((_, counts)) = exact {
            cycles.triangles = counts[node_orbit::TRIANGLE];
            cycles.tails_at_root = cycles.triangles * graph.degree(node).saturating_sub(2) as f64;
        }
        Ok(cycles)
    }
}

/// By rank, whether the rows of the ranks `nodes` read the node's state. Empty where they are many.
pub fn states_read_by(
    job: &Job,
    survey: &Survey,
    nodes: impl ExactSizeIterator<Item = u32>,
) -> Result<Vec<bool>> {
    let Survey { graph, sampler, samples, seed, .. } = *survey;
    if nodes.len() > graph.nodes() / FEW_NODES_ONE_IN {
        return Ok(Vec::new());
    }
    let mut is_read: Vec<bool> = memory::zeroed(graph.nodes())?;
    let mut vicinity = Box::<Vicinity>::default();
    for root in nodes.filter(|&node| graph.degree(node) > 0) {
        vicinity.explore(sampler, Effort::of(samples, graph.median_degree()), seed, root)?;
        let outer_nodes = vicinity.second_hop.nodes().map(|outer| outer.node);
        for node in outer_nodes.chain(graph.neighbours(root).iter().copied()).chain([root]) {
            is_read[node as usize] = true;
        }
        job.check()?;
    }
    Ok(is_read)
}
