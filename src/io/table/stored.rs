//! What the readers of our tables share: the result, and finding the columns by their titles.

use super::layout::Columns;
use crate::io::fault::quoted;

pub const TASK: &str = "reading the table";

pub struct StoredTable {
    /// Each row's place among the names. `None` for `.npy`, which has none.
    pub names: Option<Vec<u32>>,
    pub columns: usize,
    pub cells: Vec<f64>,
}

/// The column of the nodes' names; and those of `G1`, `G2` and so on, or else of `O0`, `O1` and so on.
pub fn find_columns(titles: &[impl AsRef<str>]) -> Result<(usize, Vec<usize>), &'static str> {
    let find =
        |wanted: &str| titles.iter().position(|title| title.as_ref().eq_ignore_ascii_case(wanted));
    let find_all = |columns: Columns| Vec::from_iter(columns.names().map_while(|name| find(&name)));
    let name_column = find("node").unwrap_or(0);
    let graphlets = find_all(Columns::Graphlets(titles.len()));
    let numbers =
        if graphlets.is_empty() { find_all(Columns::Orbits(titles.len())) } else { graphlets };
    if numbers.is_empty() || numbers.contains(&name_column) {
        return Err("the header must be `node`, then `G1`, `G2`, ... or `O0`, `O1`, ...");
    }
    Ok((name_column, numbers))
}

pub fn not_a_count(cell: &str) -> String {
    format!("{} is not a count or a frequency", quoted(cell))
}
