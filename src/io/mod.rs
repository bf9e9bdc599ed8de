//! Reading and writing graphs and tables.
//!
//! Start with `read`. A text file goes through `unpack` and `blocks`, and `format` chooses its
//! reader: `tabular`, or one in `formats`. Each reader gives a `Listing`. `collection` reads files
//! of many graphs, `store` writes graphs, and `table` writes results, both through `output`.

mod blocks;
pub mod clash;
pub mod collection;
mod collector;
mod containers;
mod dgg;
mod draft;
mod fault;
mod fields;
mod foreign;
mod format;
mod formats;
mod identity;
mod interner;
pub mod journal;
mod listing;
mod mutual;
mod name_lines;
mod named;
mod node_list;
pub mod orca;
pub mod output;
mod pair_list;
mod read;
mod rows;
mod sizes;
pub mod store;
pub mod table;
mod tabular;
#[cfg(test)]
mod tests;
mod two_mode;
mod unpack;

pub use format::{Format, ReadOptions};
pub use interner::Interner;
pub use listing::Reading;
pub use named::{distinct_names, graph_of_names};
pub use node_list::read_nodes;
pub use pair_list::read_pairs;
pub use read::{read_graph, read_graph_from_bytes};
pub use sizes::Sizes;
