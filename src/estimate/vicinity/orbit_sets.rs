//! Sets of orbits, and those that follow from the orbits' shapes.

use crate::exact::HARD_GRAPHLETS;
use crate::graphlets::{MAX_ORDER, NODE_ORBITS, NODES, pair_bit};
use crate::host::Lazy;

/// Bit k stands for orbit k.
pub type OrbitSet = u128;

pub const ALL_ORBITS: OrbitSet = first_orbits(NODE_ORBITS);

#[inline(always)]
pub const fn first_orbits(count: usize) -> OrbitSet {
    (1 << count) - 1
}

pub const fn set_of(mut orbits: &[usize]) -> OrbitSet {
    let mut set = 0;
    while let [orbit, rest @ ..] = orbits {
        set |= 1 << *orbit;
        orbits = rest;
    }
    set
}

#[inline(always)]
pub const fn has(set: OrbitSet, orbit: usize) -> bool {
    set >> orbit & 1 == 1
}

#[inline(always)]
pub const fn of_order(order: usize) -> OrbitSet {
    let orbits = NODES.of_order(order);
    first_orbits(orbits.end) - first_orbits(orbits.start)
}

/// In ascending order.
#[inline(always)]
pub fn each_orbit(mut set: OrbitSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let orbit = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(orbit)
    })
}

/// The orbits of order 5 whose non-induced counts come with order 4.
pub const COUNTED_WITH_ORDER_4: OrbitSet = {
    let mut set = of_order(5);
    let mut orbit = NODES.of_order(5).start;
    while orbit < NODE_ORBITS {
        let mut hard = 0;
        while hard < HARD_GRAPHLETS.len() {
            if NODES.column(orbit) == HARD_GRAPHLETS[hard] {
                set &= !(1 << orbit);
            }
            hard += 1;
        }
        orbit += 1;
    }
    set
};

/// By a number of edges, the orbits in which the root has that many.
pub static WITH_ROOT_DEGREE: Lazy<[OrbitSet; MAX_ORDER]> = Lazy::new(|| {
    let mut sets = [0; MAX_ORDER];
    for orbit in 0..NODE_ORBITS {
        sets[NODES.root_degree(orbit)] |= 1 << orbit;
    }
    sets
});

/// By orbit, those whose root is also in it, within a subset of their nodes.
pub static CONTAINING: Lazy<[OrbitSet; NODE_ORBITS]> = Lazy::new(|| {
    let mut sets = [0; NODE_ORBITS];
    for orbit in 0..NODE_ORBITS {
        for slots in 0..1 << MAX_ORDER {
            if let Some(inner) = NODES.at_root(NODES.mask(orbit) & pairs_within(slots)) {
                sets[inner] |= 1 << orbit;
            }
        }
    }
    sets
});

/// The mask of all pairs of the slots whose bits are set.
fn pairs_within(slots: usize) -> usize {
    let chosen = || (0..MAX_ORDER).filter(move |slot| slots >> slot & 1 == 1);
    let pairs_up_to = |later| {
        chosen().take_while(move |&slot| slot < later).map(move |slot| pair_bit(slot, later))
    };
    chosen().flat_map(pairs_up_to).sum()
}
