//! Edges that are arrays, such as `[1, 2, 0.5]`. They are the rows of a table, so the caller may choose
//! the columns of their ends, and the first rows are judged as those of an edge list are.

use super::item::{Field, JsonItem, Scalar};
use crate::io::fault::{Parsed, fault};
use crate::io::fields::Row;
use crate::io::format::ReadOptions;
use crate::io::formats::so_far::GraphSoFar;
use crate::io::tabular::{self, Doubt, numbered_column};
use crate::message::{message, option};

/// Two ends, and perhaps a weight or its attributes.
const MAX_ELEMENTS: usize = 3;

/// What an element of such an array is.
pub enum Element {
    End(Field),
    /// A weight, or an object of attributes.
    Third,
    Unchosen,
}

#[derive(Default)]
pub struct EdgeArrays {
    /// Those that the caller chose for the source and the target, from 0.
    columns: Option<[usize; 2]>,
    /// The current array's third element, if that is a number.
    third: String,
    has_third_value: bool,
    /// Beside those that the caller chose.
    has_other_columns: bool,
    first_rows: Vec<Row>,
    first_rows_bytes: usize,
    count: usize,
}

pub fn not_two_ends<T>() -> Parsed<T> {
    let rule = "an edge that is an array must have two ends, and at most a weight, unless ";
    fault(message![rule, option("columns"), " give the numbers of its ends"])
}

impl EdgeArrays {
    pub fn new(options: &ReadOptions) -> Parsed<EdgeArrays> {
        let chosen = options.columns.as_ref();
        let columns = chosen.and_then(|[source, target]| {
            Some([numbered_column(source)?, numbered_column(target)?])
        });
        if columns.is_some_and(|[source, target]| source == target) {
            return fault("the source and the target are the same column");
        }
        Ok(EdgeArrays { columns, ..EdgeArrays::default() })
    }

    pub fn element(&mut self, index: usize) -> Parsed<Element> {
        let [source, target] = self.columns.unwrap_or([0, 1]);
        Ok(match index {
            _ if index == source => Element::End(Field::SOURCE),
            _ if index == target => Element::End(Field::TARGET),
            _ if self.columns.is_some() => {
                self.has_other_columns = true;
                Element::Unchosen
            }
            MAX_ELEMENTS.. => return not_two_ends(),
            _ => Element::Third,
        })
    }

    pub fn take_third(&mut self, value: Scalar) -> Parsed {
        self.has_third_value = true;
        match value {
            // It may be the target of a triple such as `["a", "knows", "b"]`.
            Scalar::Text(_) => return not_two_ends(),
            Scalar::Integer(digits) => self.third.push_str(digits),
            Scalar::Float(number) => self.third.push_str(ryu::Buffer::new().format(number)),
            Scalar::Null | Scalar::Bool(_) => {}
        }
        Ok(())
    }

    /// After an array, whose ends are in `item`.
    pub fn end_array(&mut self, item: &JsonItem) -> Parsed {
        if !tabular::are_enough_rows(self.first_rows.len(), self.first_rows_bytes)
            && let Some([source, target]) = item.ends()
        {
            let mut row = Row::of([source.id()?, target.id()?, &self.third], 0)?;
            row.drop_empty_cells_at_end();
            self.first_rows_bytes += row.bytes() as usize;
            self.first_rows.push(row);
        }
        self.third.clear();
        self.count += 1;
        Ok(())
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> u64 {
        self.first_rows_bytes as u64
    }

    /// After the last value. Refuses or warns where the arrays may not be what they were read as.
    pub fn finish(self, graph: &mut GraphSoFar) -> Parsed {
        let are_chosen = self.columns.is_some();
        graph.has_used_columns = are_chosen && self.count > 0;
        graph.is_weighted |= self.has_other_columns;
        if self.has_third_value && graph.edge_count() <= MAX_ELEMENTS as u64 {
            graph.warn("each array is read as two ends and a weight, but they may be a matrix");
        }
        // An end that is no node is refused anyway, where the file lists its nodes.
        if graph.nodes.ids.len() > 0 {
            return Ok(());
        }
        if tabular::starts_with_titles(&self.first_rows) {
            graph.line = 1;
            return fault("the first array seems to name the columns; remove it, or save as CSV");
        }
        if are_chosen {
            return Ok(());
        }
        let is_whole = self.first_rows.len() == self.count;
        match tabular::doubt_about_rows(&self.first_rows, is_whole) {
            Some(Doubt::Refusal(cause)) => {
                graph.line = 1;
                return fault(cause);
            }
            Some(Doubt::Warning(doubt)) => graph.warn(doubt),
            None => {}
        }
        Ok(())
    }
}
