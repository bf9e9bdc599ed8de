//! Excel workbooks. `parts` checks the zip, `sheets` reads the cells with calamine, and `choice` finds
//! the sheet of edges. That sheet is then read as CSV.

mod choice;
mod parts;
mod sheets;

use std::io::{Cursor, Read, Seek};

use calamine::{Reader, Xlsx};
use zip::ZipArchive;

use super::catch;
use super::csv_text::CsvText;
use super::input::Input;
use crate::error::Result;
use crate::graph::Spool;
use crate::io::fault::quoted;
use crate::io::format::Format;
use crate::io::listing::Listing;
use parts::{checked_parts, damaged};

/// `file_bytes` is the size of `zip`. Adds the edges to the empty `edges`.
pub fn read(
    input: Input,
    zip: ZipArchive<impl Read + Seek>,
    file_bytes: u64,
    edges: Spool,
) -> Result<Listing> {
    let mut text = CsvText::new(input, file_bytes);
    let (sheet, notice) = catch::as_damage(input.path, || {
        let (parts, _room) = checked_parts(input, zip, file_bytes)?;
        let workbook = Xlsx::new(Cursor::new(&parts.bytes[..]));
        let mut workbook = workbook.map_err(|error| damaged(input, error))?;
        let (sheet, notice) = choice::choose(input, sheets::with_cells(input, &mut workbook)?)?;
        sheets::write_sheet(input, &mut workbook, &sheet, &mut text)?;
        Ok((sheet, notice))
    })?;
    let usual_format = if sheet.is_nodexl { Format::Header } else { Format::List };
    let listing = text.read(usual_format, edges);
    let mut listing = listing.map_err(|error| match error.message().line() {
        Some(_) => {
            error.with_advice(format!("the line is a row of the sheet {}", quoted(&sheet.name)))
        }
        None => error,
    })?;
    listing.notes.insert(0, notice);
    Ok(listing)
}
