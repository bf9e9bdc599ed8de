//! Model files, and running them on ONNX Runtime. `docs/models.md` describes the file.
//!
//! A model is a list of *stages*, each with inputs and outputs of its own, its *ports*. The model
//! never sees a graph: the library runs one stage on a *block* of rows at a time, and carries rows
//! along the edges between stages. Nothing outside this module uses the `ort` crate.
//!
//! | file | job |
//! |---|---|
//! | `file`, `checksum`, `recipe`, `load` | a model's bytes, the kinds of model, and reading one from disk |
//! | `library`, `runtime` | finding ONNX Runtime, and starting it |
//! | `device`, `sessions` | a model opened on the CPU or a GPU |
//! | `cuda`, `nvidia` | what a GPU needs besides, and finding NVIDIA's libraries |
//! | `runner` | any model's ports, and one stage on one block |
//! | `frequency_ports` | what the ports of a model of graphlet frequencies mean |
//! | `engine`, `propagate` | such a model on one block, and on a whole graph |
//!
//! Models over collections use the same runner, from `substructure::gsn`.

pub mod checksum;
mod cuda;
mod device;
mod engine;
mod file;
mod frequency_ports;
mod library;
mod load;
mod nvidia;
mod propagate;
mod recipe;
mod runner;
mod runtime;
mod sessions;

pub use device::Device;
pub use engine::{Block, Engine, OrbitPrediction};
pub use file::{BUILT_IN, Model};
#[cfg(feature = "train")]
pub use file::{FORMAT, key};
pub use frequency_ports::PREDICTED_ORBITS;
pub use propagate::propagate;
pub use recipe::{GSN_RECIPE, PARTITIONER_RECIPE, Recipe};
pub use runner::{InputMatrix, MAX_WIDTH, ModelPort, StageRunner, padded_rows};
pub use runtime::Runtime;
pub use sessions::Sessions;
