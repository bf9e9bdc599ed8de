//! Choosing the sheet of edges by its name.

use super::sheets::Sheet;
use crate::error::Result;
use crate::io::containers::input::Input;
use crate::io::fault::quoted;
use crate::notice::Notice;

/// What people and programs call the sheet of edges, in lower case and in the singular.
const EDGE_WORDS: [&str; 8] = [
    "edge",
    "edgelist",
    "edgetable",
    "link",
    "connection",
    "interaction",
    "relation",
    "relationship",
];
/// And the sheets that are beside it.
const OTHER_WORDS: [&str; 8] =
    ["node", "nodelist", "vertice", "element", "readme", "legend", "note", "about"];
/// In a warning.
const MOST_SHEETS_NAMED: usize = 8;

/// What a sheet's name says, the most promising first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    /// Such as `Edges` or `edge list`.
    IsEdges,
    /// Such as `Group edges`.
    MentionsEdges,
    Nothing,
    OtherThings,
}

impl Promise {
    fn of(sheet: &Sheet) -> Promise {
        let name = sheet.name.to_lowercase();
        let words = || name.split([' ', '_', '-']);
        let is_among = |known: &[&str], word: &str| known.contains(&word.trim_end_matches('s'));
        if is_among(&EDGE_WORDS, &String::from_iter(words())) {
            Promise::IsEdges
        } else if words().any(|word| is_among(&EDGE_WORDS, word)) {
            Promise::MentionsEdges
        } else if words().any(|word| is_among(&OTHER_WORDS, word)) {
            Promise::OtherThings
        } else {
            Promise::Nothing
        }
    }
}

/// Also gives the note that names the sheet, or the warning if it is a guess.
pub fn choose(input: Input, mut sheets: Vec<Sheet>) -> Result<(Sheet, Notice)> {
    let is_edges = |sheet: &Sheet| Promise::of(sheet) == Promise::IsEdges;
    if sheets.iter().any(is_edges) {
        sheets.retain(is_edges);
    }
    if sheets.iter().any(|sheet| sheet.is_visible) {
        sheets.retain(|sheet| sheet.is_visible);
    }
    let names = sheets.iter().take(MOST_SHEETS_NAMED).map(|sheet| quoted(&sheet.name));
    let names = Vec::from_iter(names);
    let Some(sheet) = sheets.into_iter().min_by_key(Promise::of) else {
        return Err(input.refusal("the workbook has no cells"));
    };
    let note = format!("edges from the sheet {}", quoted(&sheet.name));
    if names.len() == 1 {
        return Ok((sheet, Notice::assumed(note)));
    }
    let names = names.join(", ");
    let doubt =
        format!("{note}, which is a guess among {names}; to choose, name only one sheet `edges`");
    Ok((sheet, Notice::doubtful(input.path, None, doubt)))
}
