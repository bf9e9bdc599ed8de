//! What is counted of a pattern.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matching {
    /// Its copies whose nodes have no other edges among them.
    Induced,
    /// All its copies.
    NonInduced,
    /// The maps of its vertices to nodes that take edges to edges. They may use a node twice.
    Homomorphisms,
}

impl Matching {
    /// From the two options. A homomorphism is never induced.
    pub fn of(induced: bool, homomorphisms: bool) -> Matching {
        match (induced, homomorphisms) {
            (_, true) => Matching::Homomorphisms,
            (true, _) => Matching::Induced,
            (false, _) => Matching::NonInduced,
        }
    }
}
