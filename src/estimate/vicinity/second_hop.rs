//! The *second hop* of a vicinity: a weighted sample of the nodes that are joined to a member, and not
//! to the root. A node that is joined to several members is *shared*, and to one a *single*.
//!
//! Method: shared nodes decide the rare orbits, so those that the scanned lists show are sampled apart.
//! Any other node is sampled from the list of its first member, which is the shortest that has it. Of a
//! scanned list only those other nodes are sampled, so the few edges that leave a clique are found.
//! Cost: the probes that `Effort` allows.

use super::contacts::{ContactFinder, Contacts};
use super::effort::Effort;
use super::members::{MOST_MEMBERS, MemberSet, Members, each_member};
use super::thin::{Allotment, ChosenArcs, Pick, thin, thin_evenly};
use crate::graph::Graph;
use crate::sample::{KeyedRng, Sampler};

/// The last member's list is sampled for its singles alone, which need fewer probes.
const MOST_PROBES_OF_LAST: usize = 32;

#[derive(Clone, Copy)]
pub struct OuterNode {
    pub node: u32,
    pub members: MemberSet,
    pub degree: u32,
    pub weight: f64,
}

#[derive(Default)]
pub struct SecondHop {
    pub shared: Vec<OuterNode>,
    /// In the order of their members.
    pub singles: Vec<OuterNode>,
    /// By member, the number of its singles.
    pub single_counts: [f64; MOST_MEMBERS],
    /// Whether `shared` has all such nodes.
    pub has_all_shared: bool,
    /// The members that have all their singles in `singles`.
    pub whole_lists: MemberSet,
    /// The most nodes that a probe stood for, on average over a list other than the last.
    pub list_step: f64,
    unshared: Vec<u32>,
    chosen: ChosenArcs,
    probes: Vec<Pick>,
    contacts: Vec<Contacts>,
}

impl SecondHop {
    /// The shared nodes, and then the singles.
    #[inline(always)]
    pub fn nodes(&self) -> impl Iterator<Item = &OuterNode> {
        self.shared.iter().chain(&self.singles)
    }

    #[inline(always)]
    pub fn explore(
        &mut self,
        sampler: &Sampler,
        effort: Effort,
        members: &Members,
        finder: &mut ContactFinder,
        rng: &mut KeyedRng,
    ) {
        let graph = sampler.graph();
        let budget = effort.probes(finder.long_lists());
        self.probes.clear();
        thin_evenly(&finder.scanned_twice, budget / 2, rng, &mut self.probes);
        let scanned_twice = self.probes.len();
        let list_ends = self.probe_lists(graph, members, finder, budget - scanned_twice, rng);
        self.probes.iter().for_each(|probe| graph.prefetch(probe.node));
        finder.find(sampler, &self.probes, &mut self.contacts);

        self.shared.clear();
        self.singles.clear();
        (0..scanned_twice).for_each(|probe| self.keep(graph, probe));
        let mut start = scanned_twice;
        for (member, &end) in list_ends[..members.len()].iter().enumerate() {
            for probe in start..end {
                let joined = self.contacts[probe].members();
                let is_first_member = joined.trailing_zeros() as usize == member;
                if is_first_member & ((joined & finder.scanned).count_ones() < 2) {
                    self.keep(graph, probe);
                }
            }
            start = end;
        }

        let all_but_last = members.all() >> 1;
        let lists_show_all =
            finder.scanned == members.all() || all_but_last & !self.whole_lists == 0;
        self.has_all_shared = scanned_twice == finder.scanned_twice.len() && lists_show_all;
        self.count_singles(graph, members);
    }

    /// Appends probes from each member's list, and says where those of each end.
    #[inline(always)]
    fn probe_lists(
        &mut self,
        graph: &Graph,
        members: &Members,
        finder: &ContactFinder,
        budget: usize,
        rng: &mut KeyedRng,
    ) -> [usize; MOST_MEMBERS] {
        let mut list_ends = [0; MOST_MEMBERS];
        let mut allotment = Allotment { budget, lists: members.len() - 1 };
        self.whole_lists = 0;
        self.list_step = 1.0;
        for (member, pick) in members.picks.iter().enumerate() {
            let is_scanned = finder.scanned >> member & 1 == 1;
            let mut length = graph.degree(pick.node);
            if is_scanned {
                self.unshared.clear();
                self.unshared.extend(finder.seen_once(member));
                length = self.unshared.len();
            }
            let size = match allotment.lists {
                0 => (budget / members.len()).clamp(1, MOST_PROBES_OF_LAST),
                _ => {
                    let size = allotment.take(length);
                    self.list_step = self.list_step.max(length as f64 / size.max(1) as f64);
                    size
                }
            };
            self.whole_lists |= MemberSet::from(size >= length) << member;
            // The scanned members come first, so the probes stay in the order of their members.
            if is_scanned {
                thin(&self.unshared, size, rng, &mut self.probes);
            } else {
                self.chosen.choose(graph.heads(), graph.arcs(pick.node), size, rng);
            }
            list_ends[member] = self.probes.len() + self.chosen.len();
        }
        self.chosen.read(graph.heads(), &mut self.probes);
        list_ends
    }

    #[inline(always)]
    fn keep(&mut self, graph: &Graph, probe: usize) {
        let Pick { node, weight } = self.probes[probe];
        let contacts = self.contacts[probe];
        if contacts.is_outside() {
            let members = contacts.members();
            let degree = graph.degree(node) as u32;
            let list = if members.is_power_of_two() { &mut self.singles } else { &mut self.shared };
            list.push(OuterNode { node, members, degree, weight: weight.into() });
        }
    }

    #[inline(always)]
    fn count_singles(&mut self, graph: &Graph, members: &Members) {
        self.single_counts.fill(0.0);
        if !(self.has_all_shared && members.are_all_neighbours()) {
            for single in &self.singles {
                self.single_counts[single.members.trailing_zeros() as usize] += single.weight;
            }
            return;
        }
        // They are all of a member's neighbours but the root, other members and shared nodes.
        for (member, pick) in members.picks.iter().enumerate() {
            let inner_edges = 1 + members.joined[member].count_ones() as usize;
            self.single_counts[member] = (graph.degree(pick.node) - inner_edges) as f64;
        }
        for shared in &self.shared {
            each_member(shared.members).for_each(|member| self.single_counts[member] -= 1.0);
        }
    }
}
