//! Counting the orbits of order 5 in which the root has two neighbours or more, from a vicinity's edges.
//!
//! Method: such a graphlet is the root, two members, and two more nodes. Where those two are joined,
//! they are a *link*. A link sorts the other members into four *classes*, by which of its ends they are
//! joined to. A pair's orbit follows from its two classes and from whether it is joined, so popcounts
//! count all pairs at once. `pair_counts` has the orbits without a link.
//! Cost: four popcounts for each member that touches a link. Where a list of links would take more
//! steps than `Effort` allows, only some of them are used.

use super::OrbitCounts;
use super::effort::Effort;
use super::members::{MemberSet, Members, after, each_member};
use super::second_hop::SecondHop;
use super::thin::Stride;
use super::third_hop::{Link, ThirdHop};
use crate::graphlets::{MAX_ORDER, NODES, pair_bit};
use crate::host::Lazy;
use crate::sample::KeyedRng;

/// Bit 0 of a class is set for the members that are joined to the first end, and bit 1 for the second.
const CLASSES: usize = 4;
/// What a link costs beside the members that touch it.
const STEPS_PER_LINK: u32 = 2;

/// By the classes of two members, a number of ordered pairs.
type ByClasses = [[f64; CLASSES]; CLASSES];

/// Which ends of a link are members. The number is how many.
#[derive(Clone, Copy)]
enum LinkKind {
    Outer = 0,
    /// The first end is.
    Spoke = 1,
    Inner = 2,
}

/// The links that each one in use stood for. At 1, all were used.
#[derive(Clone, Copy, Default)]
pub struct LinkSteps {
    pub inner: f64,
    pub spokes: f64,
    pub outer: f64,
}

/// The pairs of members, summed over the links of one kind.
#[derive(Default)]
struct PairSums {
    all: ByClasses,
    joined: ByClasses,
}

pub struct LinkCounter<'v> {
    members: &'v Members,
    most_steps: f64,
    /// The weight of all ordered pairs of joined members, and of each member paired with itself.
    joined_pairs: f64,
    self_pairs: f64,
    sums: PairSums,
}

impl<'v> LinkCounter<'v> {
    #[inline(always)]
    pub fn new(members: &'v Members, effort: Effort) -> Self {
        let mut joined_pairs = 0.0;
        let mut self_pairs = 0.0;
        for member in 0..members.len() {
            joined_pairs += members.weight(member) * members.weight_of(members.joined[member]);
            self_pairs += members.weight(member) * members.weight(member);
        }
        let most_steps = effort.counting_steps() as f64;
        LinkCounter { members, most_steps, joined_pairs, self_pairs, sums: PairSums::default() }
    }

    /// Adds to `counts`.
    #[inline(always)]
    pub fn count(
        mut self,
        second_hop: &SecondHop,
        third_hop: &ThirdHop,
        rng: &mut KeyedRng,
        counts: &mut OrbitCounts,
    ) -> LinkSteps {
        let mut steps = LinkSteps { inner: 1.0, spokes: 1.0, outer: 1.0 };
        // A kind of link needs its own members, and two more.
        let has_room_for = |kind: LinkKind| self.members.len() >= kind as usize + 2;
        let [has_inner, has_spokes, has_outer] =
            [LinkKind::Inner, LinkKind::Spoke, LinkKind::Outer].map(has_room_for);
        if has_inner {
            steps.inner = self.add_inner_links(rng);
            self.credit(LinkKind::Inner, counts);
        }
        if has_spokes {
            self.add_spokes_to_singles(second_hop);
            steps.spokes = self.add_spokes_to_shared(second_hop, rng);
            self.credit(LinkKind::Spoke, counts);
        }
        if has_outer {
            for links in [&third_hop.near, &third_hop.far_from_shared, &third_hop.far_from_singles]
            {
                steps.outer = steps.outer.max(self.add_outer_links(links, rng));
            }
            self.credit(LinkKind::Outer, counts);
        }
        steps
    }

    #[inline(always)]
    fn stride_for(&self, steps: u32, rng: &mut KeyedRng) -> Stride {
        Stride::new((f64::from(steps) / self.most_steps).max(1.0), rng)
    }

    #[inline(always)]
    fn add_inner_links(&mut self, rng: &mut KeyedRng) -> f64 {
        let members = self.members;
        let joined = &members.joined[..members.len()];
        // A link takes up to the steps of both its ends, and a member is the end of each of its links.
        let steps = joined.iter().map(|set| set.count_ones().pow(2)).sum::<u32>() / 2;
        let mut stride = self.stride_for(steps, rng);
        let step = stride.step;
        for (first, &joined_to_first) in joined.iter().enumerate() {
            let later = joined_to_first & after(first);
            stride.pass(later.count_ones().into(), |place| {
                let second = nth_member(later, place);
                let weight = step * members.weight(first) * members.weight(second);
                let link = Link { ends: [joined_to_first, joined[second]], weight };
                self.add_link(link, 1 << first | 1 << second);
            });
        }
        step
    }

    #[inline(always)]
    fn add_spokes_to_singles(&mut self, second_hop: &SecondHop) {
        for member in 0..self.members.len() {
            let weight = self.members.weight(member) * second_hop.single_counts[member];
            self.add_link(Link { ends: [self.members.joined[member], 0], weight }, 1 << member);
        }
    }

    #[inline(always)]
    fn add_spokes_to_shared(&mut self, second_hop: &SecondHop, rng: &mut KeyedRng) -> f64 {
        let members = self.members;
        let twins = || second_hop.shared.chunk_by(|first, second| first.members == second.members);
        let steps_of = |set: MemberSet| {
            let at_first_member = members.joined[set.trailing_zeros() as usize] | set;
            set.count_ones() * (STEPS_PER_LINK + at_first_member.count_ones())
        };
        let mut stride =
            self.stride_for(twins().map(|twins| steps_of(twins[0].members)).sum(), rng);
        let step = stride.step;
        for twins in twins() {
            let set = twins[0].members;
            let nodes: f64 = twins.iter().map(|outer| outer.weight).sum();
            stride.pass(set.count_ones().into(), |place| {
                let member = nth_member(set, place);
                let weight = step * nodes * members.weight(member);
                self.add_link(Link { ends: [members.joined[member], set], weight }, 1 << member);
            });
        }
        step
    }

    #[inline(always)]
    fn add_outer_links(&mut self, links: &[Link], rng: &mut KeyedRng) -> f64 {
        let steps_of = |link: &Link| STEPS_PER_LINK + (link.ends[0] | link.ends[1]).count_ones();
        let mut stride = self.stride_for(links.iter().map(steps_of).sum(), rng);
        let step = stride.step;
        for link in links {
            stride.pass(1.0, |_| self.add_link(Link { weight: step * link.weight, ..*link }, 0));
        }
        step
    }

    /// `own_members` are those of the link's ends that are members.
    #[inline(always)]
    fn add_link(&mut self, link: Link, own_members: MemberSet) {
        let members = self.members;
        let others = members.all() & !own_members;
        let [first, second] = link.ends;
        let classes = [!first & !second, first & !second, !first & second, first & second];
        let classes = classes.map(|class| class & others);
        let sizes = classes.map(|class| members.weight_of(class));

        // Class 0 is mostly the largest, so it gets what the other members leave of the totals.
        let mut joined = ByClasses::default();
        let mut self_pairs = [self.self_pairs, 0.0, 0.0, 0.0];
        let mut joined_in_class_0 = self.joined_pairs;
        for member in each_member(own_members) {
            let weight = members.weight(member);
            let partners = members.joined[member];
            joined_in_class_0 -=
                weight * (members.weight_of(partners) + members.weight_of(partners & others));
            self_pairs[0] -= weight * weight;
        }
        for class in 1..CLASSES {
            for member in each_member(classes[class]) {
                let weight = members.weight(member);
                for other in 0..CLASSES {
                    joined[class][other] +=
                        weight * members.weight_of(members.joined[member] & classes[other]);
                }
                self_pairs[class] += weight * weight;
            }
            self_pairs[0] -= self_pairs[class];
            joined[0][class] = joined[class][0];
            joined_in_class_0 -= joined[class].iter().sum::<f64>() + joined[class][0];
        }
        joined[0][0] = joined_in_class_0;

        for class in 0..CLASSES {
            let mut pairs = sizes.map(|size| size * sizes[class]);
            pairs[class] -= self_pairs[class];
            for other in 0..CLASSES {
                self.sums.all[class][other] += link.weight * pairs[other];
                self.sums.joined[class][other] += link.weight * joined[class][other];
            }
        }
    }

    /// Moves the sums into `counts`.
    #[inline(always)]
    fn credit(&mut self, kind: LinkKind, counts: &mut OrbitCounts) {
        let PairSums { all, joined } = std::mem::take(&mut self.sums);
        for credit in &CREDITS[kind as usize] {
            let [class, other] = credit.classes;
            let joined = joined[class][other];
            let pairs = if credit.is_joined { joined } else { all[class][other] - joined };
            counts[credit.orbit] += pairs / credit.pairs_per_copy;
        }
    }
}

#[inline(always)]
fn nth_member(set: MemberSet, place: f64) -> usize {
    each_member(set).nth(place as usize).expect("the place is below the set's size")
}

/// The orbit that one sort of pair makes with one kind of link.
struct Credit {
    classes: [usize; 2],
    is_joined: bool,
    orbit: usize,
    /// A copy is found from each of its links of this kind, and in both orders of the pair.
    pairs_per_copy: f64,
}

/// By kind of link.
static CREDITS: Lazy<[Vec<Credit>; 3]> =
    Lazy::new(|| [LinkKind::Outer, LinkKind::Spoke, LinkKind::Inner].map(credits_of));

const ROOT_SLOT: usize = 0;
const END_SLOTS: [usize; 2] = [1, 2];
const PAIR_SLOTS: [usize; 2] = [3, 4];

fn credits_of(kind: LinkKind) -> Vec<Credit> {
    let member_slots =
        Vec::from_iter(END_SLOTS[..kind as usize].iter().chain(&PAIR_SLOTS).copied());
    let spokes: usize = member_slots.iter().map(|&slot| pair_bit(ROOT_SLOT, slot)).sum();
    let edges_to_ends = |slot: usize, class: usize| -> usize {
        (0..2).filter(|end| class >> end & 1 == 1).map(|end| pair_bit(slot, END_SLOTS[end])).sum()
    };
    let mut credits = Vec::new();
    for classes in (0..CLASSES).flat_map(|class| (0..CLASSES).map(move |other| [class, other])) {
        for is_joined in [false, true] {
            let mut mask = spokes | pair_bit(END_SLOTS[0], END_SLOTS[1]);
            mask |=
                edges_to_ends(PAIR_SLOTS[0], classes[0]) | edges_to_ends(PAIR_SLOTS[1], classes[1]);
            mask |= usize::from(is_joined) * pair_bit(PAIR_SLOTS[0], PAIR_SLOTS[1]);
            if let Some(orbit) = NODES.at_root(mask) {
                let pairs_per_copy = (2 * links_in(mask, kind, &member_slots)) as f64;
                credits.push(Credit { classes, is_joined, orbit, pairs_per_copy });
            }
        }
    }
    credits
}

fn links_in(mask: usize, kind: LinkKind, member_slots: &[usize]) -> usize {
    let pairs = (1..MAX_ORDER).flat_map(|later| (1..later).map(move |earlier| [earlier, later]));
    let edges = pairs.filter(|&[earlier, later]| mask & pair_bit(earlier, later) != 0);
    let member_ends =
        |edge: &[usize; 2]| edge.iter().filter(|slot| member_slots.contains(slot)).count();
    edges.filter(|edge| member_ends(edge) == kind as usize).count()
}
