//! Comments that may be edges from a name such as `#tag`.

use std::path::Path;

use super::dialect::{RowReader, starts_with_hashtag};
use crate::error::{Error, Result};
use crate::io::collector::EdgeCollector;
use crate::io::fault::{as_format, quoted};
use crate::io::fields::BLANK;
use crate::message::{Message, message};
use crate::notice::Notice;

/// The first few tell enough.
const MAX_KEPT: usize = 32;

#[derive(Default)]
pub struct Hashtags(Vec<HashtagLine>);

struct HashtagLine {
    line: u64,
    /// What would be the edge's target.
    target: String,
    /// Whether it stands among the rows, and has their separator, which prose would not.
    is_like_row: bool,
}

impl Hashtags {
    pub fn take(&mut self, reader: &RowReader, comment: &[u8], is_below_top: bool) {
        if self.0.len() < MAX_KEPT && starts_with_hashtag(comment) {
            let separator = reader.dialect.separator;
            let target = comment.split(|&byte| byte == separator).nth(1).unwrap_or_default();
            self.0.push(HashtagLine {
                line: reader.line,
                target: String::from_utf8_lossy(target).trim().into(),
                is_like_row: is_below_top && separator != BLANK && !target.is_empty(),
            });
        }
    }

    /// Refuses a file that has such names elsewhere.
    pub fn refuse_if_names(
        &self,
        path: &Path,
        graph: &EdgeCollector,
        advice: impl Into<Message>,
    ) -> Result<()> {
        let mut names = graph.names.iter().flat_map(|names| names.iter());
        if let Some(first) = self.0.first()
            && let Some(name) = names.find(|name| name.starts_with(['#', '%']))
        {
            let cause =
                format!("the line may be a comment, or an edge from a name like {}", quoted(name));
            return Err(Error::parse(path, first.line, message![cause, advice]));
        }
        Ok(())
    }

    /// For an edge list: also warns of one that may have such names.
    pub fn judge(&self, path: &Path, graph: &EdgeCollector) -> Result<Option<Notice>> {
        let advice = message!["; if names start so, use ", as_format("hashtags")];
        self.refuse_if_names(path, graph, advice.clone())?;
        let may_be_edge = |tag: &&HashtagLine| {
            let has_node = graph.names.as_ref().is_some_and(|names| names.contains(&tag.target));
            tag.is_like_row || has_node || (graph.edges.len() == 0 && !tag.target.is_empty())
        };
        let doubt = message!["the line is read as a comment", advice];
        Ok(self.0.iter().find(may_be_edge).map(|tag| Notice::doubtful(path, Some(tag.line), doubt)))
    }
}
