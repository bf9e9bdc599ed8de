//! The tables of `count` at order 6, from the node orbits of a dictionary of all graphlets.

use std::ops::Range;

use super::count::Count;
use super::counter::PatternCounter;
use super::dictionary::Dictionary;
use super::families::{NamedShape, catalogue};
use super::matching::Matching;
use super::shape::Shape;
use super::strategy::Strategy;
use crate::error::{Error, ErrorKind, Result};
use crate::exact::{CountOptions, Counted};
use crate::graph::{Graph, Level};
use crate::graphlets::order_six;
use crate::job::Job;
use crate::memory;

/// Enough rows to outweigh the cost of handing a task out.
const ROWS_PER_TASK: usize = 128;

/// G0 to G141, whose columns are the orbits 0 to 479.
pub struct OrderSix {
    pub(super) dictionary: Dictionary,
}

/// Makes the table of any graph.
pub struct OrderSixCounter<'a> {
    counter: PatternCounter<'a>,
    of: Counted,
    /// From G1 on: each graphlet's orbits, and its order.
    graphlets: Vec<(Range<usize>, usize)>,
}

pub struct OrderSixTable {
    /// By row of the graph. They are kept in 64 bits if they all fit.
    orbits: OrbitCells,
    of: Counted,
    graphlets: Vec<(Range<usize>, usize)>,
}

enum OrbitCells {
    Narrow(Vec<u64>),
    Wide(Vec<u128>),
}

impl OrderSix {
    pub fn new(job: &Job) -> Result<OrderSix> {
        let mut shapes = Vec::from_iter(catalogue());
        for edges in order_six::edges() {
            let name = format!("G{}", shapes.len());
            shapes.push(NamedShape { name, shape: Shape::new(order_six::ORDER, edges) });
        }
        Ok(OrderSix { dictionary: Dictionary::of_shapes(job, shapes)? })
    }

    pub fn counter(&self, options: CountOptions) -> Result<OrderSixCounter<'_>> {
        let mut end = 0;
        let graphlets = self.dictionary.patterns.iter().map(|pattern| {
            let start = end;
            end += pattern.orbits(Level::Nodes);
            (start..end, pattern.shape.vertices())
        });
        let graphlets = graphlets.skip(1).collect();
        let counter = PatternCounter::new(
            &self.dictionary,
            Level::Nodes,
            Matching::of(options.induced, false),
        )?;
        Ok(OrderSixCounter { counter, of: options.of, graphlets })
    }
}

impl OrderSixCounter<'_> {
    /// `announce` is first told the predicted time on one core.
    pub fn table(
        &self,
        job: &Job,
        graph: &Graph,
        announce: impl FnOnce(f64),
    ) -> Result<OrderSixTable> {
        let narrow_bytes = check_room::<u64>(job, graph)?;
        let strategy = self.counter.strategy(job, graph, graph.nodes(), narrow_bytes)?;
        announce(strategy.seconds);
        let orbits = match self.orbits(job, &strategy, graph) {
            Err(error) if error.kind() == ErrorKind::Overflow => {
                check_room::<u128>(job, graph)?;
                OrbitCells::Wide(self.orbits(job, &strategy, graph)?)
            }
            narrow => OrbitCells::Narrow(narrow?),
        };
        Ok(OrderSixTable { orbits, of: self.of, graphlets: self.graphlets.clone() })
    }

    fn orbits<T: Count>(&self, job: &Job, strategy: &Strategy, graph: &Graph) -> Result<Vec<T>> {
        let mut orbits = memory::zeroed(order_six::ORBITS * graph.nodes())?;
        job.phase(c"counting", graph.nodes())?;
        self.counter.count_by(job, strategy, graph, &[], &mut orbits)?;
        Ok(orbits)
    }
}

/// Fails unless all nodes' orbits fit the budget. Returns their bytes.
fn check_room<T>(job: &Job, graph: &Graph) -> Result<u64> {
    let bytes = (size_of::<T>() * order_six::ORBITS * graph.nodes()) as u64;
    job.budget("the orbits of order 6", graph.bytes() + bytes, 0)?;
    Ok(bytes)
}

impl OrderSixTable {
    /// Without the graph.
    pub fn bytes(&self) -> u64 {
        match &self.orbits {
            OrbitCells::Narrow(cells) => size_of_val(&cells[..]) as u64,
            OrbitCells::Wide(cells) => size_of_val(&cells[..]) as u64,
        }
    }

    /// Fills `out` with whole rows. `node_of` gives each one's row of the graph. Fails with an overflow
    /// where `convert` gives `None`.
    pub fn fill<T: Send>(
        &self,
        job: &Job,
        node_of: &(dyn Fn(usize) -> usize + Sync),
        out: &mut [T],
        convert: impl Fn(u128) -> Option<T> + Sync,
    ) -> Result<()> {
        let width =
            if self.of == Counted::Orbits { order_six::ORBITS } else { order_six::GRAPHLETS };
        job.each(out.chunks_mut(ROWS_PER_TASK * width).enumerate(), |(task, cells)| {
            for (row, cells) in (task * ROWS_PER_TASK..).zip(cells.chunks_mut(width)) {
                for (column, cell) in cells.iter_mut().enumerate() {
                    let count = match self.of {
                        Counted::Orbits => self.orbit(node_of(row), column),
                        Counted::Graphlets => self.graphlet(node_of(row), column)?,
                        _ => self.total(job, column)?,
                    };
                    *cell = convert(count).ok_or_else(Error::overflow)?;
                }
            }
            job.advance(cells.len() / width)
        })
    }

    fn nodes(&self) -> usize {
        match &self.orbits {
            OrbitCells::Narrow(cells) => cells.len() / order_six::ORBITS,
            OrbitCells::Wide(cells) => cells.len() / order_six::ORBITS,
        }
    }

    fn orbit(&self, node: usize, orbit: usize) -> u128 {
        match &self.orbits {
            OrbitCells::Narrow(cells) => cells[node * order_six::ORBITS + orbit].into(),
            OrbitCells::Wide(cells) => cells[node * order_six::ORBITS + orbit],
        }
    }

    fn graphlet(&self, node: usize, column: usize) -> Result<u128> {
        let (orbits, _) = &self.graphlets[column];
        orbits.clone().try_fold(0, |sum, orbit| add(sum, self.orbit(node, orbit)))
    }

    fn total(&self, job: &Job, column: usize) -> Result<u128> {
        job.check()?;
        let at_all_nodes =
            (0..self.nodes()).try_fold(0, |sum, node| add(sum, self.graphlet(node, column)?))?;
        // Each copy has been counted at each of its nodes.
        let (_, order) = self.graphlets[column];
        Ok(at_all_nodes / order as u128)
    }
}

fn add(one: u128, other: u128) -> Result<u128> {
    one.checked_add(other).ok_or_else(|| Error::limit("a count is past 2^128: use a lower order"))
}
