//! Directed graphlets of up to four nodes, and the tables derived from them.
//!
//! Here an *arc* goes from its tail to its head only, and two nodes with an arc each way are a
//! *mutual pair*. A directed graphlet is connected if the directions are ignored.

mod catalogue;
mod conversion;
mod digraph;
mod sarajlic;
mod triads;

pub use catalogue::{
    CATALOGUE, EDGE_GRAPHLETS, MAX_ORDER, ORBITS, graphlet_columns, orbit_columns,
};
pub use conversion::{Conversion, TO_GRAPHLETS, TO_NON_INDUCED, TO_SARAJLIC, dependencies};
pub use digraph::Digraph;
pub use sarajlic::{SarajlicNumbers, sarajlic_columns};
pub use triads::{CENSUS_ORDER, TRIAD_NAMES, TRIADS, triad_census};
