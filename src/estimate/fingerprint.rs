//! Telling whether two runs of an estimate give the same bytes, so that one may resume the other
//! or take its states.

use super::estimator::Estimator;
use super::options::EstimateOptions;
use super::stamp::Stamper;
use crate::error::Result;
use crate::job::Job;
use crate::model::BUILT_IN;

/// Bytes that are hashed between checks for cancellation: a few milliseconds.
const BYTES_PER_CHECK: usize = 1 << 24;

impl Estimator<'_> {
    /// All that the states and the rows depend on, in one line.
    pub fn fingerprint(&self, job: &Job) -> Result<String> {
        let EstimateOptions { seed, quantity, errors, nodes, model, .. } = self.options;
        let inputs: [&[u8]; _] = [
            bytemuck::cast_slice(self.graph.heads()),
            bytemuck::cast_slice(self.graph.offsets()),
            bytemuck::cast_slice(self.graph.ranks()),
            nodes.as_ref().map_or(&[], |rows| bytemuck::cast_slice(rows)),
            model.as_deref().unwrap_or(&BUILT_IN).bytes(),
        ];
        let mut line = format!(
            "release {}; {}; seed {seed}, {quantity:?}, errors {errors}; inputs",
            env!("CARGO_PKG_VERSION"),
            self.plan,
        );
        for bytes in inputs {
            line += &format!(" {}:{:08x}", bytes.len(), checksum(job, &[bytes])?);
        }
        Ok(line)
    }

    /// For states that the caller keeps: stamps those that it makes, and checks those that it reads.
    /// The chosen rows and the device are left out, so that estimators may differ in them.
    pub fn use_stamps(&mut self, job: &Job) -> Result<()> {
        if self.states() == 0 {
            return Ok(());
        }
        let settings = [self.options.seed, self.plan.exact_up_to as u64, self.plan.samples as u64];
        let inputs: [&[u8]; _] = [
            bytemuck::cast_slice(&settings),
            bytemuck::cast_slice(self.graph.heads()),
            bytemuck::cast_slice(self.graph.offsets()),
            bytemuck::cast_slice(self.graph.ranks()),
            self.options.model.as_deref().unwrap_or(&BUILT_IN).bytes(),
        ];
        self.stamper = Stamper::with_key(checksum(job, &inputs)?);
        Ok(())
    }
}

/// Of the inputs end to end.
fn checksum(job: &Job, inputs: &[&[u8]]) -> Result<u32> {
    let mut checksum = crc32fast::Hasher::new();
    for piece in inputs.iter().flat_map(|bytes| bytes.chunks(BYTES_PER_CHECK)) {
        job.check()?;
        checksum.update(piece);
    }
    Ok(checksum.finalize())
}
