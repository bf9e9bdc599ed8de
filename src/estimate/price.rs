//! What sampling costs. Its unit is the time of one of the sampler's draws.

use super::figures::Figures;
use super::trees::low_order_draws;
use super::vicinity::{Effort, lowest_drawn_order, tree_draws};
use crate::graphlets::MAX_ORDER;
use crate::model::Recipe;

/// Runs that are nearly all sampling took 80 to 130 ns a draw on four of the training graphs. A graph
/// that outgrows the caches takes more.
pub const SECONDS_PER_DRAW: f64 = 100e-9;
/// Working out and writing a row costs about as much as this many draws.
pub const DRAWS_PER_ROW: usize = 4;
/// What a vicinity costs: for the network and the guess, for each draw of its effort, and for the
/// sums over each edge.
const DRAWS_PER_VICINITY: usize = 150;
const DRAWS_PER_EFFORT: usize = 4;
const DRAWS_PER_NEIGHBOUR: usize = 5;

/// The ways of sampling that differ in cost.
#[derive(Clone, Copy)]
pub enum Sampling {
    /// The same draws for each node and order.
    Plain,
    /// As the recipe `trees-1` does.
    Trees,
    Vicinities,
}

impl Sampling {
    /// Under a model of this recipe, or under none.
    pub fn of(recipe: Option<Recipe>) -> Sampling {
        match recipe {
            Some(Recipe::Trees) => Sampling::Trees,
            Some(Recipe::Vicinity) => Sampling::Vicinities,
            _ => Sampling::Plain,
        }
    }

    /// For a table of all nodes.
    pub fn draws(self, figures: &Figures, exact_up_to: usize, samples: usize) -> usize {
        let sampled_orders = MAX_ORDER - exact_up_to;
        let mean_degree = 2 * figures.edges / figures.linked_nodes.max(1);
        let per_node = match self {
            Sampling::Plain => sampled_orders * samples,
            Sampling::Trees => {
                samples + (sampled_orders - 1) * low_order_draws(samples, mean_degree)
            }
            Sampling::Vicinities => {
                let effort = Effort::of(samples, figures.median_degree);
                let draws = tree_draws(samples, figures.median_degree);
                let drawn_orders = MAX_ORDER + 1 - lowest_drawn_order(draws, exact_up_to);
                let exploring = DRAWS_PER_EFFORT * effort.draws + DRAWS_PER_NEIGHBOUR * mean_degree;
                DRAWS_PER_VICINITY + exploring + drawn_orders * draws
            }
        };
        per_node * figures.linked_nodes
    }

    pub fn seconds(self, figures: &Figures, exact_up_to: usize, samples: usize) -> f64 {
        SECONDS_PER_DRAW * self.draws(figures, exact_up_to, samples) as f64
    }
}
