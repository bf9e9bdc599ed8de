//! The *third hop* of a vicinity: a weighted sample of the edges that lead on from its second hop to
//! another node outside the root's neighbours.
//!
//! Method: the second hop falls into *groups*: the shared nodes, and then each member's singles. Each
//! group gets its part of the probes, and spreads them evenly over its nodes' edges. An edge between two
//! groups counts from the earlier, which is mostly the smaller and so is sampled more densely.
//! Cost: the probes that `Effort` allows.

use super::contacts::{ContactFinder, Contacts};
use super::effort::Effort;
use super::members::{MOST_MEMBERS, MemberSet, Members, each_member};
use super::second_hop::{OuterNode, SecondHop};
use super::thin::{Allotment, ChosenArcs, Pick, Stride};
use crate::graph::Graph;
use crate::sample::{KeyedRng, Sampler};

/// An edge, known by the members that each of its ends is joined to. It stands for `weight` such edges.
#[derive(Clone, Copy)]
pub struct Link {
    pub ends: [MemberSet; 2],
    pub weight: f64,
}

/// The probes of one node's list.
#[derive(Clone, Copy)]
struct Source {
    members: MemberSet,
    probes: usize,
    weight: f64,
}

#[derive(Default)]
pub struct ThirdHop {
    /// The edges within the second hop.
    pub near: Vec<Link>,
    /// The edges from a shared node, and from a single, to a node that is joined to no member.
    pub far_from_shared: Vec<Link>,
    pub far_from_singles: Vec<Link>,
    /// The edges that a probe stands for among the shared nodes, and among each member's singles. At 1,
    /// every edge of the sampled nodes was probed.
    pub shared_step: f64,
    pub single_steps: [f64; MOST_MEMBERS],
    sources: Vec<Source>,
    chosen: ChosenArcs,
    probes: Vec<Pick>,
    contacts: Vec<Contacts>,
}

impl ThirdHop {
    #[inline(always)]
    pub fn explore(
        &mut self,
        sampler: &Sampler,
        effort: Effort,
        members: &Members,
        second_hop: &SecondHop,
        finder: &mut ContactFinder,
        rng: &mut KeyedRng,
    ) {
        let graph = sampler.graph();
        // A leaf is the tail of each of its graphlets, and states give those.
        let budget = if members.len() > 1 { effort.probes(finder.long_lists()) } else { 0 };
        self.sources.clear();
        self.probes.clear();
        self.single_steps.fill(1.0);
        self.shared_step = self.probe_group(graph, &second_hop.shared, |_| budget / 2, rng);
        let budget = budget.saturating_sub(self.chosen.len());
        let mut allotment = Allotment { budget, lists: members.len() };
        for group in second_hop.singles.chunk_by(|first, second| first.members == second.members) {
            let member = group[0].members.trailing_zeros() as usize;
            allotment.lists = members.len() - member;
            self.single_steps[member] =
                self.probe_group(graph, group, |edges| allotment.take(edges), rng);
        }
        self.chosen.read(graph.heads(), &mut self.probes);
        finder.find(sampler, &self.probes, &mut self.contacts);
        self.gather_links();
    }

    /// Appends as many probes as `allot` gives for the group's edges, and returns the step between them.
    #[inline(always)]
    fn probe_group(
        &mut self,
        graph: &Graph,
        group: &[OuterNode],
        allot: impl FnOnce(usize) -> usize,
        rng: &mut KeyedRng,
    ) -> f64 {
        let leading_on = || group.iter().filter(|outer| outer.degree > outer.members.count_ones());
        let edges_of = |outer: &OuterNode| outer.weight * f64::from(outer.degree);
        let edges: f64 = leading_on().map(edges_of).sum();
        let probes = allot(edges as usize).max(1);
        let mut stride = Stride::new((edges / probes as f64).max(1.0), rng);
        for outer in leading_on() {
            let probes = stride.count_in(edges_of(outer)).min(outer.degree as usize);
            if probes > 0 {
                let chance_of_a_probe = (edges_of(outer) / stride.step).min(1.0);
                let weight = outer.weight / chance_of_a_probe;
                self.chosen.choose(graph.heads(), graph.arcs(outer.node), probes, rng);
                self.sources.push(Source { members: outer.members, probes, weight });
            }
        }
        stride.step
    }

    #[inline(always)]
    fn gather_links(&mut self) {
        self.near.clear();
        self.far_from_shared.clear();
        self.far_from_singles.clear();
        let mut probes = self.probes.iter().zip(&self.contacts);
        for source in &self.sources {
            let mut far_edges = 0.0;
            for (probe, contacts) in probes.by_ref().take(source.probes) {
                let weight = source.weight * f64::from(probe.weight);
                let ends = [source.members, contacts.members()];
                if !contacts.is_outside() {
                    continue;
                } else if contacts.members() == 0 {
                    far_edges += weight;
                } else {
                    append(
                        &mut self.near,
                        Link { ends, weight: weight * share_of_first_end(ends) },
                    );
                }
            }
            let is_single = source.members.is_power_of_two();
            let far =
                if is_single { &mut self.far_from_singles } else { &mut self.far_from_shared };
            append(far, Link { ends: [source.members, 0], weight: far_edges });
        }
    }

    /// The members whose singles had every edge probed.
    pub fn whole_groups(&self, second_hop: &SecondHop) -> MemberSet {
        let are_probed =
            each_member(second_hop.whole_lists).filter(|&member| self.single_steps[member] == 1.0);
        are_probed.map(|member| 1 << member).sum()
    }
}

/// The part of an edge that counts when it is found from its first end.
#[inline(always)]
fn share_of_first_end(ends: [MemberSet; 2]) -> f64 {
    // The shared nodes are group 0, and a single's set ascends with its member.
    let [own, other] = ends.map(|members| if members.is_power_of_two() { members } else { 0 });
    match own.cmp(&other) {
        std::cmp::Ordering::Less => 1.0,
        std::cmp::Ordering::Equal => 0.5,
        std::cmp::Ordering::Greater => 0.0,
    }
}

/// Twins have consecutive ranks, so a link is often like the last, and joins it.
#[inline(always)]
pub fn append(links: &mut Vec<Link>, link: Link) {
    match links.last_mut() {
        Some(last) if last.ends == link.ends => last.weight += link.weight,
        _ if link.weight > 0.0 => links.push(link),
        _ => {}
    }
}
