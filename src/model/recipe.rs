//! The kinds of model. A model's *recipe* names the inputs that it was trained on.
//!
//! A name stands for its inputs for good: changed inputs get a new name.

/// A Graph Substructure Network, which predicts a class or values for each graph of a collection.
pub const GSN_RECIPE: &str = "gsn-1";
/// A network that scores vertices, by which `compress` cuts a graph into parts.
pub const PARTITIONER_RECIPE: &str = "partitioner-1";

/// Whether `recipe` is that of a model over collections, which `substructure::gsn` runs.
pub(super) fn is_over_collections(recipe: &str) -> bool {
    recipe == GSN_RECIPE || recipe == PARTITIONER_RECIPE
}

/// The inputs of a model of graphlet frequencies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recipe {
    /// The k-tuple features of the DeepGraphlet paper.
    Tuples,
    /// A single 1: the paper's ablation without features.
    Constant,
    /// The tree sampler's results, and the counts that are known exactly.
    Trees,
    /// The orbits in a bounded sample of each node's surroundings. Only such a model gives orbits.
    Vicinity,
}

impl Recipe {
    const ALL: [Recipe; 4] = [Recipe::Tuples, Recipe::Constant, Recipe::Trees, Recipe::Vicinity];

    /// Its name in a model's metadata.
    pub const fn name(self) -> &'static str {
        match self {
            Recipe::Tuples => "tuples-1",
            Recipe::Constant => "constant-1",
            Recipe::Trees => "trees-1",
            Recipe::Vicinity => "vicinity-1",
        }
    }

    /// Whether the model refines what sampling found, one node at a time. The others pass messages
    /// over the whole graph.
    pub fn refines(self) -> bool {
        matches!(self, Recipe::Trees | Recipe::Vicinity)
    }

    pub fn named(name: &str) -> Option<Recipe> {
        Recipe::ALL.into_iter().find(|recipe| recipe.name() == name)
    }
}
