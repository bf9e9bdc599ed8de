//! Files that are no graph files, but that people take for one: what each is, and the way out.

use super::format::Format;

/// Where a tar archive's first header says `ustar`.
const TAR_MAGIC: std::ops::Range<usize> = 257..263;

/// Why a file that starts so is not read. `start` is unpacked already.
pub fn refusal(start: &[u8], _format: Format) -> Option<String> {
    is_tar(start).then(|| "this is a tar archive; take the graph out of it".into())
}

/// Text could have `ustar` in that place too, but would have no NUL.
fn is_tar(start: &[u8]) -> bool {
    matches!(start.get(TAR_MAGIC), Some(b"ustar\0" | b"ustar ")) && start.contains(&0)
}
