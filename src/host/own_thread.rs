//! Work that must not run on the host's thread.

use std::panic;
use std::thread;

use crate::error::{Error, Result};

/// Runs `work` on a thread that is started for it, and waits. That costs some tens of microseconds.
pub fn on_own_thread<T: Send>(
    stack_bytes: usize,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("deepgraphlet".into()).stack_size(stack_bytes);
        let thread = builder
            .spawn_scoped(scope, work)
            .map_err(|error| Error::memory(format!("the system refused a thread: {error}")))?;
        thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
