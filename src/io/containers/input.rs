//! What every reader of a container works from.

use std::path::Path;

use crate::error::Error;
use crate::io::format::ReadOptions;
use crate::job::Job;
use crate::message::Message;

#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub job: &'a Job<'a>,
    /// What messages call the file.
    pub path: &'a Path,
    pub options: &'a ReadOptions,
}

impl Input<'_> {
    pub fn refusal(self, cause: impl Into<Message>) -> Error {
        Error::corrupt(self.path, cause)
    }
}
