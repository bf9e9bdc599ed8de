//! A model of graphlet frequencies, ready to run on one block of nodes at a time.

use std::ops::RangeInclusive;

use ndarray::Array2;

use super::device::Device;
use super::file::{Model, key};
use super::frequency_ports::{BlockPart, Feed, FrequencyPorts, FrequencyStage, PREDICTED_ORBITS};
use super::recipe::{Recipe, is_over_collections};
use super::runner::{InputMatrix, StageRunner, padded_rows};
use super::sessions::Sessions;
use crate::context::Context;
use crate::error::Result;
use crate::graphlets::{self, GRAPHLETS};
use crate::memory;

/// From 0 to 1, with room for rounding.
const VALID_FREQUENCIES: RangeInclusive<f32> = -0.001..=1.001;
/// For each input value of a block: the value itself, and an allowance of seven more for the
/// runtime's intermediate results.
const CPU_BYTES_PER_CELL: usize = 8 * size_of::<f32>();
/// A GPU keeps the intermediate results. The allowance here is for the outputs and the rows made of them.
const GPU_BYTES_PER_CELL: usize = 3 * size_of::<f32>();
/// Its rows are wide, and take long to make, so smaller blocks keep each worker small at no cost.
const VICINITY_BLOCK_ROWS: usize = 64;

/// A model of graphlet frequencies that is checked and ready to run.
pub struct Engine<'a> {
    runner: StageRunner<'a>,
    /// What each of the runner's inputs is given.
    feeds: Vec<Feed>,
    pub recipe: Recipe,
    pub stages: Vec<FrequencyStage>,
    /// The most nodes in one run.
    pub block_rows: usize,
}

/// A stage's inputs for one block of nodes, which the caller fills.
pub struct Block {
    pub features: Array2<f32>,
    pub state: Array2<f32>,
    pub mean: Array2<f32>,
}

/// What a network predicts of one node's orbits 1 to 72.
pub struct OrbitPrediction<'p> {
    /// ln(1 + count).
    pub log_counts: &'p [f32; PREDICTED_ORBITS],
    /// The logarithm of how far off each of those is, on average.
    pub log_spreads: &'p [f32; PREDICTED_ORBITS],
}

impl<'a> Engine<'a> {
    /// For a graph of `nodes` nodes.
    pub fn new(context: &Context, model: &'a Model, device: Device, nodes: usize) -> Result<Self> {
        Engine::with_sessions(Sessions::new(context, model, device)?, nodes)
    }

    pub(super) fn with_sessions(sessions: Sessions<'a>, nodes: usize) -> Result<Self> {
        let recipe = read_recipe(&sessions)?;
        let mut block_rows = sessions.device.block_rows(nodes);
        if recipe == Recipe::Vicinity && sessions.device == Device::Cpu {
            block_rows = VICINITY_BLOCK_ROWS;
        }
        let runner = StageRunner::new(sessions)?;
        let FrequencyPorts { stages, feeds } = FrequencyPorts::new(&runner, recipe)?;
        Ok(Engine { runner, feeds, recipe, stages, block_rows })
    }

    /// Fails unless the stages fit the recipe, whose features have `width` columns.
    pub fn check_features(&self, width: usize) -> Result<()> {
        // What a refining model knows of the neighbours is among its features, so it passes no state on.
        let has_too_many_stages = self.recipe.refines() && self.stages.len() != 1;
        let fits =
            |stage: &FrequencyStage| stage.feature_width == 0 || stage.feature_width == width;
        if has_too_many_stages || !self.stages.iter().all(fits) {
            let cause = format!("its stages do not fit the recipe `{}`", self.recipe.name());
            return Err(self.runner.model().fault(cause));
        }
        Ok(())
    }

    /// The bytes that one worker needs: a session, a `Block` and the runtime's working space.
    pub fn worker_memory(&self) -> u64 {
        let widest = self.stages.iter().map(FrequencyStage::input_width).max().unwrap_or(0);
        let bytes_per_cell = match self.runner.sessions.device {
            Device::Cpu => CPU_BYTES_PER_CELL,
            Device::Cuda(_) => GPU_BYTES_PER_CELL,
        };
        let working_bytes = bytes_per_cell * self.block_rows * widest;
        (self.runner.sessions.session_bytes() + working_bytes) as u64
    }

    /// Room for a full block of the stage's inputs.
    pub fn block(&self, stage: &FrequencyStage) -> Result<Block> {
        let rows = padded_rows(self.block_rows);
        Ok(Block {
            features: zeroed_matrix(rows, stage.feature_width)?,
            state: zeroed_matrix(rows, stage.state_width)?,
            mean: zeroed_matrix(rows, stage.state_width)?,
        })
    }

    /// Runs `stage` on the block's first rows, one for each row of `frequencies`. Writes the orders
    /// that the stage predicts there, and the states that it passes on in `next_states`.
    pub fn run(
        &self,
        stage: &FrequencyStage,
        block: &Block,
        frequencies: &mut [[f32; GRAPHLETS]],
        next_states: &mut [f32],
    ) -> Result<()> {
        let matrix_of = |input| self.input(block, input);
        self.runner.run(stage.index, frequencies.len(), matrix_of, |outputs| {
            for head in &stage.heads {
                self.store_order(head.order, outputs.padded(head.output)?, frequencies)?;
            }
            if let Some(output) = stage.next_output {
                outputs.copy(output, next_states)?;
            }
            Ok(())
        })
    }

    /// Runs a model of `Recipe::Vicinity` on the block's first `rows` rows, and visits each in turn.
    pub fn predict_orbits(
        &self,
        block: &Block,
        rows: usize,
        mut visit: impl FnMut(usize, OrbitPrediction) + Send,
    ) -> Result<()> {
        let only_stage = &self.stages[0];
        let head = only_stage.orbit_head.expect("the ports were checked against the recipe");
        let matrix_of = |input| self.input(block, input);
        self.runner.run(only_stage.index, rows, matrix_of, |outputs| {
            let log_counts = &outputs.padded(head.log_counts)?.as_chunks().0[..rows];
            let log_spreads = &outputs.padded(head.log_spreads)?.as_chunks().0[..rows];
            if !are_finite(log_counts.as_flattened()) || !are_finite(log_spreads.as_flattened()) {
                return Err(self.runner.model().fault("it gives values that are not finite"));
            }
            for (row, (log_counts, log_spreads)) in log_counts.iter().zip(log_spreads).enumerate() {
                visit(row, OrbitPrediction { log_counts, log_spreads });
            }
            Ok(())
        })
    }

    fn input<'b>(&self, block: &'b Block, index: usize) -> InputMatrix<'b> {
        let Feed { part, width } = self.feeds[index];
        InputMatrix::Floats { cells: block.cells(part), width }
    }

    /// Checks one order's `predicted` rows, and copies them into its columns of `frequencies`.
    fn store_order(
        &self,
        order: usize,
        predicted: &[f32],
        frequencies: &mut [[f32; GRAPHLETS]],
    ) -> Result<()> {
        // With no early exit, this loop can use vector instructions.
        let mut are_valid = true;
        for value in predicted {
            are_valid &= VALID_FREQUENCIES.contains(value);
        }
        if !are_valid {
            return Err(self.runner.model().fault("it gives values that are not frequencies"));
        }
        let columns = graphlets::columns(order);
        for (row, predicted_row) in frequencies.iter_mut().zip(predicted.chunks(columns.len())) {
            row[columns.clone()].copy_from_slice(predicted_row);
        }
        Ok(())
    }
}

/// With no early exit, this can use vector instructions.
fn are_finite(values: &[f32]) -> bool {
    values.iter().fold(true, |so_far, value| so_far & value.is_finite())
}

impl Block {
    /// Row after row.
    pub fn features_mut(&mut self) -> &mut [f32] {
        self.features.as_slice_mut().expect("a block is contiguous")
    }

    pub fn features_of(&self, row: usize) -> &[f32] {
        self.features.row(row).to_slice().expect("a block is contiguous")
    }

    fn cells(&self, part: BlockPart) -> &[f32] {
        let matrix = match part {
            BlockPart::Features => &self.features,
            BlockPart::State => &self.state,
            BlockPart::Mean => &self.mean,
        };
        matrix.as_slice().expect("a block is contiguous")
    }
}

pub(super) fn zeroed_matrix(rows: usize, width: usize) -> Result<Array2<f32>> {
    let cells = memory::zeroed(rows * width)?;
    Ok(Array2::from_shape_vec((rows, width), cells).expect("sized for this shape"))
}

fn read_recipe(sessions: &Sessions) -> Result<Recipe> {
    let name = sessions.metadata(key::RECIPE)?;
    if let Some(recipe) = Recipe::named(&name) {
        return Ok(recipe);
    }
    let cause = if is_over_collections(&name) {
        format!("its recipe `{name}` gives no graphlet frequencies")
    } else {
        format!("this release does not know its recipe `{name}`")
    };
    Err(sessions.model.fault(cause))
}
