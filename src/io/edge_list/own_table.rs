//! The tables of ours that are edge lists too. Their header gives them away, so nothing is guessed,
//! and every name reads back as it was, even one that starts like a comment.

use super::preamble::{Kind, Preamble};
use crate::io::fields::{self, Fields};

/// The titles that such a table starts with. The last two are an edge's ends.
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
    pub fn with_header(line: &str) -> Option<OwnTable> {
        SEPARATORS.into_iter().find_map(|separator| {
            let line = line.to_lowercase();
            let titles = fields::cells(&line, separator).ok()?;
            let starts_with = |keys: &&[&str]| titles.iter().take(keys.len()).eq(keys.iter());
            let keys = KEYS.into_iter().find(starts_with)?.len();
            let is_ours = is_our_title(titles.get(keys)?);
            is_ours.then_some(OwnTable { separator, keys, width: titles.len() })
        })
    }

    /// The columns of an edge's ends.
    pub fn ends(self) -> [usize; 2] {
        [self.keys - 2, self.keys - 1]
    }

    pub(super) fn preamble(self) -> Preamble {
        Preamble { lines: 1, kind: Kind::Titles, columns: self.ends() }
    }

    /// The cells of a whole row. `None` for any other line, such as a comment that someone has added.
    pub fn row(self, text: &str) -> Result<Option<Fields<'_>>, &'static str> {
        let mut cells = fields::cells(text, self.separator)?;
        if cells.len() != self.width || !fields::is_number(&cells[self.keys]) {
            return Ok(None);
        }
        if self.separator != b'\t' {
            for cell in &mut cells[..self.keys] {
                let name = fields::without_guard(cell);
                if name.len() < cell.len() {
                    *cell = name.to_owned().into();
                }
            }
        }
        Ok(Some(cells))
    }
}

/// The first title after the keys, in lower case: `o0`, `similarity`, or one such as `cycle5_o0`.
fn is_our_title(title: &str) -> bool {
    matches!(title, "o0" | "similarity") || title.ends_with("_o0")
}
