//! Whether an estimate keeps a checkpoint, and where.

use super::needs::Needs;
use crate::api::destination::{Destination, Sink, Target};
use crate::api::number::Number;
use crate::error::Result;
use crate::estimate::{EstimateOptions, Estimator, Quantity};
use crate::io::clash::{self, Sources};
use crate::io::journal::{Journal, checkpoint_path, is_another_file};
use crate::job::Job;
use crate::message::message;
use crate::notice::{Notice, NoticeKind};

/// A run of fewer draws takes some seconds, and is not worth a checkpoint.
const LONG_RUN_DRAWS: usize = 1 << 26;

/// Refuses tables that would replace an input or each other. The checkpoint is an output too.
pub fn check_outputs<T: Number>(inputs: &[&Sources], destination: &Destination<T>) -> Result<()> {
    let checkpoint = match &destination.values {
        Sink::File(table) => table.output.folder().map(|_| checkpoint_path(table.output.path())),
        _ => None,
    };
    let mut outputs = destination.files();
    outputs.extend(checkpoint.as_deref());
    clash::check(inputs, &outputs)
}

/// A journal beside the main table if that is a file, the run is long and the disk has room. Otherwise
/// one that keeps nothing.
pub fn open<T>(
    job: &Job,
    estimator: &Estimator,
    options: &EstimateOptions,
    needs: &Needs,
    targets: &[Target<T>],
) -> Result<Journal> {
    let [Target::File(table), ..] = targets else { return Ok(Journal::default()) };
    let Some(folder) = table.output.folder() else { return Ok(Journal::default()) };
    if estimator.draws() < LONG_RUN_DRAWS {
        return Ok(Journal::default());
    }
    if job.context.trust.is_untrusted() {
        let note = "no checkpoint is kept: no file beside an untrusted path is opened";
        job.notify(Notice::new(NoticeKind::NoCheckpoint, note));
        return Ok(Journal::default());
    }
    let path = checkpoint_path(table.output.path());
    if is_another_file(&path) {
        let note = format!("no checkpoint is kept: {} is another file", path.display());
        job.notify(Notice::new(NoticeKind::NoCheckpoint, note));
        return Ok(Journal::default());
    }
    let already_kept = std::fs::metadata(&path).map_or(0, |file| file.len());
    let state_bytes = estimator.state_bytes() as u64;
    let still_to_keep = (state_bytes + needs.number_bytes).saturating_sub(already_kept);
    if let Err(refusal) =
        table.output.check_room("with it, the run", still_to_keep + needs.disk_in(folder))
    {
        let note = message!["no checkpoint is kept: ", refusal.message().clone()];
        job.notify(Notice::new(NoticeKind::NoCheckpoint, note));
        return Ok(Journal::default());
    }
    let mut key = estimator.fingerprint(job)?;
    // The steps hold the tables' numbers as they are written. The fingerprint implies the usual ones.
    let usual_bytes =
        if options.quantity == Quantity::Frequencies { size_of::<f32>() } else { size_of::<f64>() };
    let usual_tables = 1 + usize::from(options.errors);
    if size_of::<T>() != usual_bytes || targets.len() != usual_tables {
        key += &format!("; {} tables of {}-byte numbers", targets.len(), size_of::<T>());
    }
    Journal::open(path, &key)
}

/// The tables are whole, so the checkpoint can go.
pub fn close(job: &Job, journal: Journal) -> Result<()> {
    if journal.replayed > 0 {
        job.notify(Notice::new(NoticeKind::Resumed, "resumed from the checkpoint"));
    }
    journal.finish()
}
