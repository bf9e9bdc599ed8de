//! What the readers of lists of nodes and of pairs share: a file's entries, and the node in a cell.

use std::path::Path;

use super::blocks::{self, Blocks, MAX_LINE};
use super::fields;
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::memory;
use crate::trust::Trust;

/// What a reader made of an entry.
pub enum Entry {
    Done,
    /// A quote is open, so the entry goes on in the next line.
    Unfinished,
    /// With the cause.
    Wrong(String),
}

/// Gives `read` each line with its end, or more lines while a name's quote is open.
pub fn each_entry(
    trust: Trust,
    path: &Path,
    graph: &Graph,
    mut read: impl FnMut(&str) -> Result<Entry>,
) -> Result<()> {
    // Any names may stand there, with their quotes doubled.
    let longest_entry = MAX_LINE + 2 * graph.names().bytes() as usize;
    let mut blocks = Blocks::open(trust, path)?;
    blocks.allow_lines_of(longest_entry);
    let mut entry = String::new();
    let mut first_line = 1;
    let mut next_line = 1;
    let unclosed = |line| Error::parse(path, line, fields::OPEN_QUOTE);
    loop {
        let block = blocks.next(next_line)?;
        if block.is_empty() {
            return if entry.is_empty() { Ok(()) } else { Err(unclosed(first_line)) };
        }
        for line in blocks::lines_with_ends(block) {
            next_line += 1;
            let is_still_open = !entry.is_empty() && !line.contains(&b'"');
            memory::append(&mut entry, &String::from_utf8_lossy(line))?;
            if entry.len() > longest_entry {
                return Err(unclosed(first_line));
            }
            if is_still_open {
                continue;
            }
            match read(&entry)? {
                Entry::Done => {
                    entry.clear();
                    first_line = next_line;
                }
                Entry::Unfinished => {}
                Entry::Wrong(cause) => return Err(Error::parse(path, first_line, cause)),
            }
        }
    }
}

/// The row of the node that a cell names. In a CSV table with a header, the cell may have our guard.
pub fn find_cell(graph: &Graph, cell: &str, may_be_guarded: bool) -> Result<Option<u32>> {
    let name = if may_be_guarded { fields::without_guard(cell) } else { cell };
    // The others are for a list that we did not write.
    for spelling in [name, cell, cell.trim()] {
        if let Some(row) = graph.names().find(spelling)? {
            return Ok(Some(row as u32));
        }
    }
    Ok(None)
}

pub fn no_such_node(name: &str) -> String {
    format!("the graph has no node `{name}`")
}
