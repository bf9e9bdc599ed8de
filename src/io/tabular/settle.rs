//! After an edge list's last line: what only the whole file can tell.

use super::edges::EdgeParser;
use super::header::HeaderKind;
use super::parser::Lines;
use super::remarks::Remarks;
use super::{odd_names, sizes_line};
use crate::error::{Error, Result};
use crate::graph::Names;
use crate::io::fault::quoted;
use crate::io::listing::{Listing, dropped};
use crate::io::rows::Origin;
use crate::io::{Format, ReadOptions, fields, two_mode};
use crate::notice::Notice;

impl EdgeParser<'_> {
    pub fn finish(
        mut self,
        lines: &Lines,
        remarks: &Remarks,
        options: &ReadOptions,
    ) -> Result<Listing> {
        let Lines { job, path, .. } = *lines;
        if let Some(line) = self.seen.short_last_line.filter(|_| lines.is_open_ended) {
            let cause = "the file is cut short: its last line has fewer fields than any other, and no line end";
            return Err(Error::parse(path, line, cause));
        }
        let mut notes = Vec::new();
        let mut declared = self.settle_header(lines, options.format, &mut notes)?;
        let has_ids = self.collector.names.is_none();
        let mut sides = None;
        if declared.is_none() && has_ids && options.format != Format::Edges {
            sides = remarks.check(job, path, &self.collector.edges, &mut notes)?;
            declared =
                sides.map(|[left, right]| Names::Run { first: 1, count: left.max(right) as usize });
        }
        notes.extend(self.seen.hashtags.judge(path, &self.collector)?);
        let may_have_header = self.header.titles.is_empty()
            && !matches!(options.format, Format::Edges | Format::Header);
        let doubt = odd_names::doubt(job, &self.collector, may_have_header)?;
        notes.extend(doubt.map(|doubt| Notice::doubtful(path, None, doubt)));
        let long_row =
            |line| Notice::doubtful(path, Some(line), "the line has a quoted cell that runs on");
        notes.extend(self.seen.long_row_line.map(long_row));
        notes.extend(dropped(
            (remarks.is_directed || self.seen.has_directed_row) && !options.directed,
            false,
        ));
        if self.seen.has_extra_cells {
            notes.extend(self.note_on_columns());
            notes.push(Notice::dropped("weights or other columns dropped"));
        }
        let (mut names, mut edges) = match declared {
            Some(names @ Names::Run { first, .. }) => {
                if first != 0 {
                    self.collector.edges.renumber(job, |id| id - first as u32)?;
                }
                (names, self.collector.edges)
            }
            // Only others write an integer as `7.0`.
            _ if lines.reader.dialect.own_table.is_some() => {
                self.collector.finish(Origin::Nodes)?
            }
            _ => self.collector.finish(Origin::Edges)?,
        };
        if options.two_mode || (remarks.is_bipartite && has_ids) {
            let numbers = |count: u64| (0..count as usize).map(|index| index + 1);
            names = match sides {
                Some([left, right]) => {
                    two_mode::of_matrix(job, numbers(left), numbers(right), &mut edges)?
                }
                None => two_mode::of_edges(job, &names, &mut edges)?,
            };
            notes.push(two_mode::note());
        }
        if options.directed {
            self.seen.undirected.add_reverses(
                job,
                &mut edges,
                remarks.is_undirected,
                names.bytes(),
            )?;
        }
        Ok(Listing { names, edges, notes })
    }

    fn note_on_columns(&self) -> Option<Notice> {
        let title =
            |column: usize| self.header.titles.get(column).filter(|title| !title.is_empty());
        let [source, target] = self.header.columns.map(title);
        Some(Notice::assumed(match self.header.has_joined_ends {
            true => format!("edges from Cytoscape's column {}", quoted(source?)),
            false => format!("edges from the columns {} and {}", quoted(source?), quoted(target?)),
        }))
    }

    /// Decides what the held rows were. Returns the nodes, if they declare them.
    fn settle_header(
        &mut self,
        lines: &Lines,
        format: Format,
        notes: &mut Vec<Notice>,
    ) -> Result<Option<Names>> {
        let held = std::mem::take(&mut self.held);
        let Some(last) = held.last() else { return Ok(None) };
        let names = self.collector.names.as_ref();
        let is_header = match self.header.kind {
            HeaderKind::Certain => true,
            HeaderKind::Titles { unless_nodes } => {
                let is_node = |&&column: &&usize| {
                    names.is_some_and(|names| names.contains(last.cell(column)))
                };
                self.header.columns.iter().filter(is_node).count() < unless_nodes
            }
            HeaderKind::Words => names.is_none_or(|names| names.iter().all(fields::is_id)),
            HeaderKind::Sizes(sizes) => {
                match sizes_line::judge(lines, last.line, sizes, &self.collector, format, notes)? {
                    Some(nodes) => return Ok(Some(nodes)),
                    None => false,
                }
            }
        };
        if is_header || format == Format::Header {
            notes.push(Notice::assumed(match held.len() {
                1 => format!("line {} is a header", last.line),
                _ => format!("lines up to {} are a header", last.line),
            }));
            return Ok(None);
        }
        self.header.titles.clear();
        for row in held.iter().rev() {
            self.add(&lines.reader, row).map_err(|fault| lines.error(row.line, fault))?;
            self.collector.edges.rotate();
        }
        Ok(None)
    }
}
