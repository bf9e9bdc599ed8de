//! Running the network on a block of nodes, and making its answer agree with the facts.

use super::describe::Features;
use super::facts::Facts;
use crate::error::{Error, Result};
use crate::estimate::stamp::UNWRITTEN_STATE;
use crate::graphlets::GRAPHLETS;
use crate::memory;
use crate::model::{Block, Engine};

impl Features<'_> {
    /// The estimated counts of the ranks `nodes`. `block` and `facts` are scratch space.
    pub fn refine(
        &self,
        engine: &Engine,
        nodes: &[u32],
        block: &mut Block,
        facts: &mut Facts,
    ) -> Result<Vec<[f64; GRAPHLETS]>> {
        self.describe(nodes, block.features_mut(), facts);
        if facts.read_unwritten_state {
            return Err(Error::argument(UNWRITTEN_STATE));
        }
        // A model of this recipe has one stage, which passes nothing on.
        let only_stage = &engine.stages[0];
        let mut frequencies = memory::zeroed(nodes.len())?;
        engine.run(only_stage, block, &mut frequencies, &mut [])?;
        let mut rows = memory::collect(frequencies.iter().map(|row| row.map(f64::from)))?;
        facts.impose(self.exact_up_to, &mut rows);
        Ok(rows)
    }
}
