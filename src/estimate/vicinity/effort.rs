//! The limits on the work at one node. They grow with the plan's draws, within a range.
//!
//! Where most nodes have a high degree, few of their orbits can be exact, and the nodes are few for the
//! edges. So the limits also grow with the median degree, which keeps the work on each edge bounded.
//!
//! The built-in model was trained with these, so they are part of its recipe.

use super::members::MOST_MEMBERS;

/// The range of draws over which the limits grow.
const FEWEST_DRAWS: usize = 16;
const MOST_DRAWS: usize = 512;
/// The least effort, and the fewest draws of trees, for each neighbour of the median node.
const EFFORT_PER_NEIGHBOUR: usize = 2;
const TREES_PER_NEIGHBOUR: usize = 4;

/// The trees that a node draws at each order, in a plan of `samples` draws.
pub fn tree_draws(samples: usize, median_degree: usize) -> usize {
    samples.max(TREES_PER_NEIGHBOUR * median_degree.min(MOST_DRAWS))
}

#[derive(Clone, Copy)]
pub struct Effort {
    /// The plan's draws, brought into that range.
    pub draws: usize,
    /// The entries of the members' lists that the second stage may read whole.
    pub scanned_entries: usize,
}

impl Effort {
    pub const LEAST: Effort = Effort::of(FEWEST_DRAWS, 0);
    pub const MOST: Effort = Effort::of(MOST_DRAWS, MOST_DRAWS);

    pub const fn of(samples: usize, median_degree: usize) -> Effort {
        let for_degree = clamp(EFFORT_PER_NEIGHBOUR * median_degree, FEWEST_DRAWS, MOST_DRAWS);
        let draws = clamp(samples, for_degree, MOST_DRAWS);
        // Where the degrees are even, that is every member's list.
        let for_members = clamp(median_degree, 0, MOST_MEMBERS) * for_degree;
        Effort { draws, scanned_entries: clamp(for_members, 8 * draws, usize::MAX) }
    }

    /// The neighbours whose lists the first stage reads. They grow as √degree, since all of a hub's
    /// neighbours rely on its state.
    pub fn middles(self, degree: usize) -> usize {
        (self.draws * degree / 2).isqrt().min(degree)
    }

    /// The entries that it reads of all those lists together.
    pub fn wedges(self, middles: usize) -> usize {
        (32 * middles).max(2 * self.draws)
    }

    /// The pairs of middles whose adjacency it tests.
    pub fn closings(self, middles: usize) -> usize {
        (2 * middles).max(self.draws / 2)
    }

    /// The second stage reads a member's list whole only up to this length.
    pub fn longest_scan(self) -> usize {
        self.draws
    }

    /// The nodes that it looks at in each of the second and the third hop, if each takes so many tests
    /// of adjacency.
    pub fn probes(self, tests_each: usize) -> usize {
        /// Reading a node costs about as much as this many tests.
        const TESTS_PER_READ: usize = 3;
        8 * self.draws / (TESTS_PER_READ + tests_each)
    }

    /// The members that it visits to count the graphlets on one list of links.
    pub fn counting_steps(self) -> usize {
        2 * self.draws
    }
}

/// As `Ord::clamp`, which a constant cannot call.
const fn clamp(value: usize, least: usize, most: usize) -> usize {
    if value < least {
        least
    } else if value > most {
        most
    } else {
        value
    }
}
