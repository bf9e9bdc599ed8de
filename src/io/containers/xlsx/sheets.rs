//! The cells of a workbook's sheets.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::parts::damaged;
use crate::error::Result;
use crate::io::containers::csv_text::CsvText;
use crate::io::containers::input::Input;

/// Excel's own limits.
const MAX_ROWS: u32 = 1 << 20;
const MAX_COLUMNS: u32 = 1 << 14;
const CELLS_PER_CHECK: usize = 1 << 12;
/// NodeXL has this in A2, below a row that only groups the columns.
const NODEXL_FIRST_TITLE: &str = "Vertex 1";
const NODEXL_HEADER_ROW: u32 = 1;

pub type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// A sheet that has cells. Rows and columns count from 0.
pub struct Sheet {
    pub name: String,
    pub is_visible: bool,
    first_column: u32,
    last_column: u32,
    pub is_nodexl: bool,
}

pub fn with_cells(input: Input, workbook: &mut Workbook) -> Result<Vec<Sheet>> {
    let mut sheets = Vec::new();
    for listed in workbook.sheets_metadata().to_vec() {
        if listed.typ == SheetType::WorkSheet {
            sheets.extend(survey(input, workbook, listed)?);
        }
    }
    Ok(sheets)
}

/// `None` if the sheet has no cells.
fn survey(input: Input, workbook: &mut Workbook, listed: calamine::Sheet) -> Result<Option<Sheet>> {
    let mut sheet = Sheet {
        name: listed.name.clone(),
        is_visible: listed.visible == SheetVisible::Visible,
        first_column: MAX_COLUMNS,
        last_column: 0,
        is_nodexl: false,
    };
    each_cell(input, workbook, &listed.name, |row, column, text| {
        sheet.first_column = sheet.first_column.min(column);
        sheet.last_column = sheet.last_column.max(column);
        sheet.is_nodexl |= row == NODEXL_HEADER_ROW && column == 0 && text == NODEXL_FIRST_TITLE;
        Ok(())
    })?;
    Ok((sheet.first_column <= sheet.last_column).then_some(sheet))
}

/// Every row that has a cell gets all columns, as when Excel saves CSV.
pub fn write_sheet(
    input: Input,
    workbook: &mut Workbook,
    sheet: &Sheet,
    text: &mut CsvText,
) -> Result<()> {
    let end_row = |text: &mut CsvText, next_column: u32| {
        if next_column > sheet.first_column {
            (next_column..=sheet.last_column).try_for_each(|_| text.add_cell(""))?;
        }
        text.end_row()
    };
    let mut open_row = 0;
    let mut next_column = sheet.first_column;
    each_cell(input, workbook, &sheet.name, |row, column, cell| {
        if sheet.is_nodexl && row < NODEXL_HEADER_ROW {
            return Ok(());
        }
        if (row, column) < (open_row, next_column) {
            return Err(input.refusal("the workbook is damaged: its cells are out of order"));
        }
        while open_row < row {
            end_row(text, next_column)?;
            open_row += 1;
            next_column = sheet.first_column;
        }
        (next_column..column).try_for_each(|_| text.add_cell(""))?;
        next_column = column + 1;
        text.add_cell(cell)
    })?;
    end_row(text, next_column)
}

/// Gives `visit` the row, the column and the text of each cell that is not blank. A formula gives its
/// stored result, and a date its number of days.
fn each_cell(
    input: Input,
    workbook: &mut Workbook,
    sheet: &str,
    mut visit: impl FnMut(u32, u32, &str) -> Result<()>,
) -> Result<()> {
    let mut cells =
        workbook.worksheet_cells_reader(sheet).map_err(|error| damaged(input, error))?;
    let mut count: usize = 0;
    while let Some(cell) = cells.next_cell().map_err(|error| damaged(input, error))? {
        if count.is_multiple_of(CELLS_PER_CHECK) {
            input.job.check()?;
        }
        count += 1;
        let (row, column) = cell.get_position();
        if row >= MAX_ROWS || column >= MAX_COLUMNS {
            return Err(input.refusal("the workbook is damaged: a cell lies outside its sheet"));
        }
        let text: &str = match cell.get_value() {
            DataRef::Empty => "",
            DataRef::SharedString(text) => text,
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
            DataRef::Int(number) => &number.to_string(),
            DataRef::Float(number) => &number.to_string(),
            DataRef::DateTime(date) => &date.as_f64().to_string(),
            // So that a matrix of them reads as one.
            DataRef::Bool(is_true) => {
                if *is_true {
                    "1"
                } else {
                    "0"
                }
            }
            DataRef::Error(error) => &error.to_string(),
        };
        if !text.trim_ascii().is_empty() {
            visit(row, column, text)?;
        }
    }
    Ok(())
}
