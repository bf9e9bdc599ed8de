//! How one pattern's homomorphisms are counted: nested loops, and a product that the innermost adds up.
//!
//! Each loop *places* one vertex of the pattern on each of its *candidates* in turn. A loop is known by
//! its *depth*, from 0 for the outermost.

use crate::substructure::shape::Set;

/// The most vertices of a pattern, and so the most loops around each other.
pub const MAX_DEPTH: usize = 12;

/// A loop's candidates.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Candidates<Vector> {
    AllNodes,
    /// The common neighbours of the nodes at these depths, with a higher rank than the node at `above`.
    Neighbours {
        of: Set,
        above: Option<usize>,
    },
    /// The nodes at which a vector is not 0. They end walks of `steps` edges from the node at `from`.
    Support {
        vector: Vector,
        from: usize,
        steps: usize,
    },
}

/// Which value of a table, a vector or a scalar is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// A scalar has only one.
    None,
    /// That for the node at this depth.
    Node(usize),
    /// That for the arc from the node at the first depth to the node at the second.
    Arc([usize; 2]),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Factor {
    /// The counts of a smaller pattern at all nodes or arcs, which an earlier pass has made.
    Table(usize, Key),
    /// A scalar, or with a key a vector. It is worked out anew for each turn of the loops around it.
    Inner(Sum, Key),
}

/// Runs its `loops`, and in the innermost adds the product of its `factors` to its value for `key`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sum {
    /// The number of loops around it, which is the depth of its own first. A table's is 0.
    pub scope: usize,
    pub loops: Vec<Candidates<Sum>>,
    pub factors: Vec<Factor>,
    /// The orders in which the twins could have been placed, where the loops take only the ascending one.
    pub multiplier: u64,
    pub key: Key,
}

impl Sum {
    /// Its loop at `depth`, or the one around it, must wait for so many loops of that depth to finish, one
    /// after another. `passes` has the rounds at depth 0 of the tables that it uses.
    pub fn round(&self, depth: usize, passes: &[usize]) -> usize {
        let waits_for = |factor: &Factor| match factor {
            Factor::Table(table, _) if depth == 0 => passes[*table] + 1,
            Factor::Inner(inner, _) if inner.scope == depth => inner.round(depth, passes) + 1,
            Factor::Inner(inner, _) if inner.scope > depth => inner.round(depth, passes),
            _ => 0,
        };
        self.factors.iter().map(waits_for).max().unwrap_or(0)
    }

    pub fn each_table(&self, visit: &mut impl FnMut(usize)) {
        for factor in &self.factors {
            match factor {
                Factor::Table(table, _) => visit(*table),
                Factor::Inner(inner, _) => inner.each_table(visit),
            }
        }
    }
}
