//! The tables of ours that are edge lists too. Their header gives them away, so nothing is guessed,
//! and every name reads back as it was, even one that starts like a comment.

use crate::error::Result;
use crate::io::fields::{self, Row, Splitter};

/// The column names that such a table starts with. The last two are an edge's ends.
const KEYS: [&[&str]; 3] =
    [&["source", "target"], &["graph", "source", "target"], &["node", "match"]];
/// A spreadsheet may have saved a CSV table with semicolons.
const SEPARATORS: [u8; 3] = *b"\t,;";

#[derive(Clone, Copy)]
pub struct OwnTable {
    pub separator: u8,
    keys: usize,
    pub width: usize,
}

impl OwnTable {
    pub fn with_header(line: &str) -> Result<Option<OwnTable>> {
        let line = line.to_lowercase();
        let mut titles = Row::default();
        for separator in SEPARATORS.into_iter().filter(|&one| line.contains(char::from(one))) {
            Splitter::default().cells(&line, separator, &mut titles)?;
            for keys in KEYS {
                // The first column of numbers: `o0`, `similarity`, or one such as `cycle5_o0`.
                let next = titles.cell(keys.len());
                let is_ours = matches!(next, "o0" | "similarity") || next.ends_with("_o0");
                if is_ours && titles.cells().zip(keys).all(|(title, &key)| title == key) {
                    return Ok(Some(OwnTable { separator, keys: keys.len(), width: titles.len() }));
                }
            }
        }
        Ok(None)
    }

    /// The columns of an edge's ends.
    pub fn ends(self) -> [usize; 2] {
        [self.keys - 2, self.keys - 1]
    }

    /// False for any other line, such as a comment that someone has added.
    pub fn has_row(self, row: &Row) -> bool {
        row.len() == self.width && fields::is_number(row.cell(self.keys))
    }
}
