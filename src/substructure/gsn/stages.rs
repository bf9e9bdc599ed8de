//! Running a model whose ports' names say how its stages are wired. `docs/models.md` has the names.
//!
//! Method: stage by stage and block by block. Sums between stages are taken here in 64 bits, so
//! that the order of the vertices hardly ever shows in a result. Cost: O(n + m) for each stage.

use std::borrow::Cow;
use std::ops::Range;

use ort::session::{Session, SessionInputValue};
use ort::value::{Outlet, TensorRef};

use super::encoding::{ByInput, Input};
use super::links::{Link, Links};
use crate::error::Result;
use crate::graph::{Level, Values};
use crate::job::{Job, pieces};
use crate::memory;
use crate::model::{MAX_WIDTH, ROW_MULTIPLE, Sessions, key};

pub const RESULT: &str = "result";
/// Every run also passes through the idle stages, so blocks are larger than those of one stage.
const BLOCKS_AT_ONCE: usize = 4;

#[derive(Clone, Copy)]
enum Source {
    Tokens(Input),
    /// From one of the outputs.
    Carried(Link, usize),
}

struct Port {
    name: String,
    stage: usize,
    width: usize,
}

pub struct Stages {
    /// What each one's rows are.
    levels: Vec<Level>,
    inputs: Vec<(Port, Source)>,
    outputs: Vec<Port>,
    result: usize,
}

impl Stages {
    pub fn of(sessions: &Sessions) -> Result<Stages> {
        let names = sessions.field(key::STAGES)?;
        let names: Vec<&str> = names.split(',').collect();
        let unwired = || sessions.model.fault("its inputs and outputs are not those of its stages");
        sessions.with(|session| Stages::wire(session, &names).ok_or_else(unwired))
    }

    fn wire(session: &Session, names: &[&str]) -> Option<Stages> {
        let port = |outlet: &Outlet| {
            let stage =
                names.iter().position(|&name| outlet.name().split('.').next() == Some(name))?;
            let &[_, width @ (1..)] = &outlet.dtype().tensor_shape()?[..] else { return None };
            Some(Port { name: outlet.name().into(), stage, width: width as usize })
        };
        let outputs: Vec<Port> = session.outputs().iter().map(port).collect::<Option<_>>()?;
        let output =
            |name: &str| outputs.iter().position(|port| port.name.rsplit('.').next() == Some(name));
        let (mut levels, mut inputs) = (vec![None; names.len()], Vec::new());
        for outlet in session.inputs() {
            let [_, kind, name] = outlet.name().split('.').collect::<Vec<_>>()[..] else {
                return None;
            };
            let (source, level) = match Link::ALL.into_iter().find(|link| link.name() == kind) {
                Some(link) => (Source::Carried(link, output(name)?), link.to()),
                None => {
                    let input = Input::ALL.into_iter().find(|input| input.name() == name)?;
                    (Source::Tokens(input), input.level())
                }
            };
            let port = port(outlet)?;
            (*levels[port.stage].get_or_insert(level) == level).then_some(())?;
            inputs.push((port, source));
        }
        let levels: Vec<Level> = levels.into_iter().collect::<Option<_>>()?;
        let fits = |(port, source): &(Port, Source)| match *source {
            Source::Tokens(_) => true,
            Source::Carried(link, from) => {
                let Port { stage, width, .. } = outputs[from];
                stage < port.stage && width == port.width && levels[stage] == link.from()
            }
        };
        let is_sound =
            inputs.iter().all(fits) && outputs.iter().all(|port| port.width <= MAX_WIDTH);
        let result = output(RESULT).filter(|_| is_sound)?;
        Some(Stages { levels, inputs, outputs, result })
    }

    /// The columns that the model takes of an input: 0 if it does not.
    pub fn columns_of(&self, input: Input) -> usize {
        let takes =
            |(_, source): &&(Port, Source)| matches!(source, Source::Tokens(it) if *it == input);
        self.inputs.iter().find(takes).map_or(0, |(port, _)| port.width)
    }

    /// What the result has a row for, and its columns.
    pub fn result(&self) -> (Level, usize) {
        (self.levels[self.outputs[self.result].stage], self.outputs[self.result].width)
    }

    /// An upper bound for graphs of so many vertices and edges together.
    pub fn bytes(&self, sessions: &Sessions, size: usize) -> u64 {
        let outputs: usize = self.outputs.iter().map(|port| port.width).sum();
        let inputs: usize = self.inputs.iter().map(|(port, _)| port.width).sum();
        let block = BLOCKS_AT_ONCE * sessions.device.block_rows();
        (sessions.bytes() + 8 * size * (outputs + 4) + 16 * block * (inputs + outputs)) as u64
    }

    pub fn run(
        &self,
        job: &Job,
        sessions: &Sessions,
        links: &Links,
        tokens: &ByInput<Values<u32>>,
    ) -> Result<Vec<f32>> {
        let sized = |port: &Port| memory::zeroed(links.rows(self.levels[port.stage]) * port.width);
        let mut results: Vec<Vec<f32>> = self.outputs.iter().map(sized).collect::<Result<_>>()?;
        for (stage, &level) in self.levels.iter().enumerate() {
            for rows in pieces(links.rows(level), BLOCKS_AT_ONCE * sessions.device.block_rows()) {
                job.check()?;
                let fill = |(port, source): &(Port, Source)| {
                    let rows = if port.stage == stage { rows.clone() } else { 0..0 };
                    Cells::of(links, tokens, &results, (port.width, *source), rows)
                };
                let cells: Vec<Cells> = self.inputs.iter().map(fill).collect::<Result<_>>()?;
                sessions.with(|session| {
                    self.run_block(sessions, session, &cells, (stage, &rows), &mut results)
                })?;
            }
        }
        let result = results.swap_remove(self.result);
        if !result.iter().all(|value| value.is_finite()) {
            return Err(sessions.model.fault("it gives values that are not finite"));
        }
        Ok(result)
    }

    fn run_block(
        &self,
        sessions: &Sessions,
        session: &mut Session,
        cells: &[Cells],
        (stage, rows): (usize, &Range<usize>),
        results: &mut [Vec<f32>],
    ) -> Result<()> {
        let failed = |error| sessions.failure(error);
        let mut inputs: Vec<(Cow<str>, SessionInputValue)> = Vec::new();
        for ((Port { name, width, .. }, _), cells) in self.inputs.iter().zip(cells) {
            let value = match cells {
                Cells::Tokens(cells) => {
                    TensorRef::from_array_view(matrix(cells, *width)).map(Into::into)
                }
                Cells::Floats(cells) => {
                    TensorRef::from_array_view(matrix(cells, *width)).map(Into::into)
                }
            };
            inputs.push((name.into(), value.map_err(failed)?));
        }
        memory::check_headroom(memory::HEADROOM)?;
        let outputs = session.run(inputs).map_err(failed)?;
        for (port, result) in
            self.outputs.iter().zip(results).filter(|(port, _)| port.stage == stage)
        {
            let (_, values) = outputs[&*port.name].try_extract_tensor::<f32>().map_err(failed)?;
            if values.len() != rows.len().next_multiple_of(ROW_MULTIPLE) * port.width {
                let name = &port.name;
                return Err(sessions
                    .model
                    .fault(format_args!("its output `{name}` has the wrong shape")));
            }
            let result = &mut result[rows.start * port.width..rows.end * port.width];
            result.copy_from_slice(&values[..result.len()]);
        }
        Ok(())
    }
}

fn matrix<T>(cells: &[T], width: usize) -> ndarray::ArrayView2<'_, T> {
    ndarray::ArrayView2::from_shape((cells.len() / width, width), cells)
        .expect("the rows are whole")
}

/// One input for one block, padded with zeros.
enum Cells {
    Tokens(Vec<i64>),
    Floats(Vec<f32>),
}

impl Cells {
    fn of(
        links: &Links,
        tokens: &ByInput<Values<u32>>,
        results: &[Vec<f32>],
        (width, source): (usize, Source),
        rows: Range<usize>,
    ) -> Result<Cells> {
        let size = rows.len().next_multiple_of(ROW_MULTIPLE).saturating_mul(width);
        match source {
            Source::Tokens(input) => {
                let (mut cells, origins) =
                    (memory::zeroed::<i64>(size)?, &links.origins[input.level() as usize]);
                for (cells, row) in cells.chunks_mut(width).zip(rows) {
                    let tokens = tokens[input as usize].row(origins[row] as usize);
                    cells.iter_mut().zip(tokens).for_each(|(cell, &token)| *cell = token.into());
                }
                Ok(Cells::Tokens(cells))
            }
            Source::Carried(link, from) => {
                let (mut cells, mut sums) = (memory::zeroed::<f32>(size)?, vec![0.0; width]);
                for (cells, row) in cells.chunks_mut(width).zip(rows) {
                    sums.fill(0.0);
                    links.terms(link, row, |term, weight| {
                        let terms = sums.iter_mut().zip(&results[from][term * width..]);
                        terms.for_each(|(sum, &term)| *sum += f64::from(weight * term));
                    });
                    cells.iter_mut().zip(&sums).for_each(|(cell, &sum)| *cell = sum as f32);
                }
                Ok(Cells::Floats(cells))
            }
        }
    }
}
