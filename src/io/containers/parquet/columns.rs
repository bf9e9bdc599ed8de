//! Choosing the two columns of a table that hold its edges.

use serde_json::Value as Json;

use super::chunk;
use super::column_type::ColumnType;
use super::table::{ParquetTable, TASK};
use crate::error::Result;
use crate::io::containers::input::Input;
use crate::io::containers::value::Value;
use crate::io::fault::quoted;
use crate::io::format::Format;
use crate::io::tabular;
use crate::memory;
use crate::message::{Message, message};
use crate::notice::Notice;

const ROWS_SAMPLED: u64 = 1000;
const COLUMNS_SAMPLED: usize = 8;
/// A longer cell is cut in the sample, where only its kind matters.
const MAX_SAMPLED_BYTES: usize = 128;
/// Parsed JSON takes at most about so many times its text.
const BYTES_PER_JSON_BYTE: usize = 128;
/// What pandas and Dask call an index that has no name.
const UNNAMED_INDEX_PREFIXES: [&str; 2] = ["__index_level_", "__null_dask_index__"];
/// A table with as many rows as columns, and this many, is a matrix whatever its titles are.
const SURE_MATRIX_SIZE: usize = 8;

/// The columns of the sources and of the targets, and what to say about them.
pub fn choose(input: Input, table: &ParquetTable) -> Result<([usize; 2], Vec<Notice>)> {
    if matches!(input.options.format, Format::Matrix | Format::AdjacencyList) {
        return Err(
            input.refusal("a Parquet file is read only as a table of edges; save this one as .csv")
        );
    }
    let index = index_columns(table)?;
    let columns = data_columns(table, &index);
    if columns.len() < 2 {
        return Err(input
            .refusal(format!("an edge needs two columns, but the table has {}", columns.len())));
    }
    let titles = Vec::from_iter(columns.iter().map(|&column| table.title(column)));
    let samples = columns.iter().take(COLUMNS_SAMPLED).map(|&column| sample(table, column));
    let samples: Vec<Vec<String>> = samples.collect::<Result<_>>()?;
    let is_guessed = input.options.columns.is_none() && input.options.format != Format::Edges;
    if is_guessed && is_matrix(table, &index, &titles, &samples)? {
        let fact = "the table looks like a matrix, which is read from .csv or .npy; if it lists edges, use ";
        return Err(input.refusal(message![fact, tabular::offer_columns([0, 1])]));
    }

    let row_of = |row: usize| Vec::from_iter(samples.iter().map(|cells| cells[row].clone()));
    let first_rows = Vec::from_iter((0..samples[0].len()).map(row_of));
    let choice = tabular::choose_columns(&titles, &first_rows, input.options);
    let choice = choice.map_err(|cause| input.refusal(cause))?;
    let chosen = choice.columns.map(|place| columns[place]);
    check_types(table, &columns, chosen).map_err(|cause| input.refusal(cause))?;

    let [source, target] = chosen.map(|column| quoted(table.title(column)));
    let mut notes = vec![Notice::assumed(format!("edges from the columns {source} and {target}"))];
    notes.extend((columns.len() > 2).then(|| Notice::dropped("weights or other columns dropped")));
    notes.extend(choice.warning.map(|doubt| Notice::doubtful(input.path, None, doubt)));
    Ok((chosen, notes))
}

/// Refuses `chosen` columns whose type is not for nodes, and offers the first two `columns` whose type is.
fn check_types(table: &ParquetTable, columns: &[usize], chosen: [usize; 2]) -> Result<(), Message> {
    let other_things = |column: usize| match ColumnType::of(&table.columns()[column]) {
        ColumnType::Time => Some("times"),
        ColumnType::Unread(what) => Some(what),
        _ => None,
    };
    for column in chosen {
        let Some(what) = other_things(column) else { continue };
        let fact = format!("the column {} holds {what}, not nodes", quoted(table.title(column)));
        let mut places = (0..columns.len()).filter(|&place| other_things(columns[place]).is_none());
        return Err(match [places.next(), places.next()] {
            [Some(source), Some(target)] => {
                message![
                    fact,
                    "; choose others, as with ",
                    tabular::offer_columns([source, target])
                ]
            }
            _ => fact.into(),
        });
    }
    Ok(())
}

/// A column that holds the index of a pandas frame.
struct IndexColumn {
    column: usize,
    has_name: bool,
}

fn index_columns(table: &ParquetTable) -> Result<Vec<IndexColumn>> {
    let mut entries = table.metadata.file_metadata().key_value_metadata().into_iter().flatten();
    let text = entries.find(|entry| entry.key == "pandas").and_then(|entry| entry.value.as_deref());
    let text = text.unwrap_or_default();
    table.job.budget(TASK, (BYTES_PER_JSON_BYTE * text.len()) as u64, 0)?;
    memory::check_headroom(BYTES_PER_JSON_BYTE * text.len() + memory::HEADROOM)?;
    let pandas: Json = serde_json::from_str(text).unwrap_or_default();
    let listed = pandas["index_columns"].as_array().map_or(&[][..], Vec::as_slice);
    let listed = &listed[..listed.len().min(COLUMNS_SAMPLED)];
    let index_column = |column: usize| {
        let title = table.title(column);
        let has_name = !UNNAMED_INDEX_PREFIXES.iter().any(|prefix| title.starts_with(prefix));
        // fastparquet calls an unnamed index `index`.
        let index = IndexColumn { column, has_name: has_name && title != "index" };
        (!has_name || listed.iter().any(|name| *name == *title)).then_some(index)
    };
    Ok(Vec::from_iter((0..table.columns().len()).filter_map(index_column).take(COLUMNS_SAMPLED)))
}

/// The columns in the order in which they are numbered. pandas stores an index last. One level of it
/// labels the rows, and is left out if it has no name. It comes first if it may hold the edges: if it
/// has several levels, or there is only one other column.
fn data_columns(table: &ParquetTable, index: &[IndexColumn]) -> Vec<usize> {
    let in_index = Vec::from_iter(index.iter().map(|level| level.column));
    let others =
        Vec::from_iter((0..table.columns().len()).filter(|column| !in_index.contains(column)));
    match index {
        [IndexColumn { has_name: false, .. }] => others,
        [_] if others.len() >= 2 => [others, in_index].concat(),
        // As `pandas.concat` leaves it when it is given keys.
        _ if others.len() >= 2 && index.iter().all(|level| !level.has_name) => others,
        _ => [in_index, others].concat(),
    }
}

/// The first cells as text. They are empty for a type that is not read.
fn sample(table: &ParquetTable, column: usize) -> Result<Vec<String>> {
    let rows = table.rows.min(ROWS_SAMPLED);
    let mut cells = Vec::new();
    if !matches!(ColumnType::of(&table.columns()[column]), ColumnType::Unread(_)) {
        memory::check_headroom(memory::HEADROOM)?;
        chunk::scan(table, column, rows, |value| {
            cells.push(match value {
                Value::Text(bytes) => {
                    Value::Text(&bytes[..bytes.len().min(MAX_SAMPLED_BYTES)]).to_string()
                }
                value => value.to_string(),
            });
            Ok(())
        })?;
    }
    cells.resize(rows as usize, String::new());
    Ok(cells)
}

/// Whether the table is an adjacency or incidence matrix, whose first two columns would pass for edges.
fn is_matrix(
    table: &ParquetTable,
    index: &[IndexColumn],
    titles: &[String],
    samples: &[Vec<String>],
) -> Result<bool> {
    let rows = table.rows as usize;
    if titles.len() <= 2 || rows <= 2 {
        return Ok(false);
    }
    // The first column may name the rows.
    let mut cells = samples[1..].iter().flatten();
    if titles.len() > COLUMNS_SAMPLED && cells.all(|cell| cell == "0" || cell == "1") {
        return Ok(true);
    }
    if !(rows..=rows + 1).contains(&titles.len()) {
        return Ok(false);
    }
    let labels = match index {
        [level] => sample(table, level.column)?,
        _ => samples[0].clone(),
    };
    let are_titles_numbers = titles.iter().skip(1).all(|title| title.parse::<u64>().is_ok());
    let are_cells_numbers = samples[1..].iter().flatten().all(|cell| cell.parse::<f64>().is_ok());
    let is_large = rows >= SURE_MATRIX_SIZE;
    Ok(are_cells_numbers
        && (is_large || are_titles_numbers || labels.iter().all(|label| titles.contains(label))))
}
