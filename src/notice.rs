//! Notes and warnings: what a job has to say although it succeeded.

use std::fmt;

use crate::message::Message;

/// What a [`Notice`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoticeKind {
    /// How a file was read: its format, its header, its columns. Also how names were written.
    Assumed,
    /// What the result has no place for, such as weights, directions or labels.
    Dropped,
    /// Loops and repeated edges, which a simple graph does not have.
    Simplified,
    /// An option that was set, but that this job does not use.
    UnusedOption,
    /// No ONNX Runtime was found, so the sampler ran without the model.
    NoModel,
    /// A long run keeps no checkpoint, as the disk has no room for one.
    NoCheckpoint,
    /// The run went on from the checkpoint of an earlier one.
    Resumed,
    /// Values that a model never saw in training.
    Unseen,
    /// A warning: the file may have been read as another graph than was meant, or random graphs may not
    /// be random.
    Doubtful,
    /// A warning: training did not improve on its starting weights.
    NotImproved,
    /// A warning: a table is not in the format that its file extension names.
    WrongExtension,
}

/// A *note* on what a job assumed, dropped or ignored, or a *warning* that its result may not be
/// what was meant.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    kind: NoticeKind,
    message: Message,
}

impl Notice {
    /// What it is about.
    pub fn kind(&self) -> NoticeKind {
        self.kind
    }

    /// Whether it is a warning, which a person should see even if notes are hidden.
    pub fn is_warning(&self) -> bool {
        matches!(
            self.kind,
            NoticeKind::Doubtful | NoticeKind::NotImproved | NoticeKind::WrongExtension
        )
    }

    /// What it says. A warning about a file names it.
    pub fn message(&self) -> &Message {
        &self.message
    }

    pub(crate) fn new(kind: NoticeKind, message: impl Into<Message>) -> Notice {
        Notice { kind, message: message.into() }
    }

    pub(crate) fn assumed(message: impl Into<Message>) -> Notice {
        Notice::new(NoticeKind::Assumed, message)
    }

    pub(crate) fn dropped(message: impl Into<Message>) -> Notice {
        Notice::new(NoticeKind::Dropped, message)
    }

    #[cfg(feature = "train")]
    pub(crate) fn not_improved() -> Notice {
        Notice::new(
            NoticeKind::NotImproved,
            "no step improved on the starting weights, so those are kept",
        )
    }

    /// A warning about `file`, and about one line of it if that is known.
    pub(crate) fn doubtful(
        file: &std::path::Path,
        line: Option<u64>,
        message: impl Into<Message>,
    ) -> Notice {
        let message = message.into().in_file(file);
        match line {
            Some(line) => Notice::new(NoticeKind::Doubtful, message.at_line(line)),
            None => Notice::new(NoticeKind::Doubtful, message),
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.message.fmt(out)
    }
}
