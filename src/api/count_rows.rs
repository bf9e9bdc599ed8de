//! The rows of an exact count: all that the graph has, or those of chosen nodes or pairs.

use std::ffi::CStr;
use std::sync::Arc;

use super::destination::{BatchShare, Target};
use super::legend::directed_columns;
use super::number::Integer;
use super::options::Options;
use super::uninit;
use crate::error::{Error, Result};
use crate::exact::{CountOptions, CountTable, Counted, DirectedTable, RootCounter};
use crate::graph::{Chosen, Graph};
use crate::graphlets::order_six;
use crate::io::table::{Columns, Layout};
use crate::job::Job;
use crate::message::{message, option};
use crate::notice::Notice;
use crate::substructure::{OrderSix, OrderSixTable};

/// Rows of a batch for each thread: at most 5 MB of 128-bit orbits.
pub const ROWS_PER_THREAD: usize = 4096;
/// The same for directed counts and for order 6, which have up to ten times the columns.
pub const WIDE_ROWS_PER_THREAD: usize = 512;

/// What the options ask for, before any work.
pub struct WantedRows {
    pub options: CountOptions,
    pub count: usize,
    chosen: Option<Arc<Chosen>>,
}

impl WantedRows {
    /// The job `also_uses` some options beside those of counting.
    pub fn of(
        job: &Job,
        graph: &Graph,
        of: Counted,
        options: &Options,
        also_uses: &[&str],
    ) -> Result<WantedRows> {
        options.check_count(of)?;
        let (name, chosen) = match of {
            Counted::Graphlets | Counted::Orbits => ("count_nodes", options.count_nodes.clone()),
            Counted::EdgeOrbits => ("pairs", options.pairs.clone()),
            Counted::Totals | Counted::Triads => ("", None),
        };
        if chosen.is_none() && options.count_nodes.is_some() {
            let cause = " chooses rows of graphlets or orbits, and not of edge orbits or totals";
            return Err(Error::argument(message![option("count_nodes"), cause]));
        }
        if chosen.is_none() && options.pairs.is_some() {
            return Err(Error::argument(message![
                option("pairs"),
                " chooses rows of edge orbits only"
            ]));
        }
        options.note_unused(job, "counting", &[&["order", "induced", name], also_uses].concat());
        let options = options.for_counting(of);
        if options.directed {
            graph.needed_directions()?;
        }
        let count = match &chosen {
            Some(chosen) => {
                chosen.check(graph.nodes())?;
                chosen.roots().len()
            }
            None => options.rows(graph),
        };
        Ok(WantedRows { options, count, chosen })
    }

    /// Runs any passes over the whole graph.
    pub fn prepare<'a>(self, job: &Job, graph: &'a Graph) -> Result<CountRows<'a>> {
        let WantedRows { options, chosen, .. } = self;
        let source = match chosen {
            _ if options.directed => {
                RowSource::Directed(DirectedTable::new(job, graph, options)?, chosen)
            }
            _ if options.order == order_six::ORDER => {
                let graphlets = OrderSix::new(job)?;
                let announce = |seconds| job.notify(Notice::forecast(seconds));
                RowSource::OrderSix(
                    graphlets.counter(options)?.table(job, graph, announce)?,
                    chosen,
                )
            }
            Some(chosen) => {
                let counter = RootCounter::for_roots(job, graph, options, chosen.roots())?;
                RowSource::Chosen(Arc::new(counter), chosen)
            }
            None => RowSource::Whole(Box::new(CountTable::new(job, graph, options)?)),
        };
        Ok(CountRows { graph, options, source })
    }
}

pub struct CountRows<'a> {
    pub graph: &'a Graph,
    pub options: CountOptions,
    pub source: RowSource<'a>,
}

pub enum RowSource<'a> {
    Whole(Box<CountTable<'a>>),
    Chosen(Arc<RootCounter<'a>>, Arc<Chosen>),
    Directed(DirectedTable<'a>, Option<Arc<Chosen>>),
    OrderSix(OrderSixTable, Option<Arc<Chosen>>),
}

impl CountRows<'_> {
    /// What `fill` does, for the progress.
    pub fn phase(&self) -> &'static CStr {
        match self.source {
            RowSource::Whole(_) | RowSource::OrderSix(..) => c"writing",
            RowSource::Chosen(..) | RowSource::Directed(..) => c"counting",
        }
    }

    /// Fills `cells` with whole rows, from `first_row` on.
    pub fn fill<T: Send>(
        &self,
        job: &Job,
        first_row: usize,
        cells: &mut [T],
        convert: impl Fn(u128) -> Option<T> + Sync,
    ) -> Result<()> {
        match &self.source {
            RowSource::Whole(table) => table.fill(job, first_row, cells, convert),
            RowSource::Chosen(counter, chosen) => {
                let roots = &chosen.roots()[first_row..][..cells.len() / self.options.columns()];
                counter.fill(job, self.options, roots, cells, convert)
            }
            RowSource::Directed(table, chosen) => {
                table.fill(job, &node_of(chosen, first_row), cells, convert)
            }
            RowSource::OrderSix(table, chosen) => {
                table.fill(job, &node_of(chosen, first_row), cells, convert)
            }
        }
    }

    /// Gives `target` all rows.
    pub fn deliver<T: Integer>(
        &self,
        job: &Job,
        target: Target<T>,
        share: BatchShare,
    ) -> Result<()> {
        let CountRows { graph, options, .. } = *self;
        let (chosen, held) = match &self.source {
            RowSource::Whole(table) => (None, table.bytes()),
            RowSource::Chosen(counter, chosen) => (Some(chosen), counter.bytes()),
            RowSource::Directed(table, chosen) => (chosen.as_ref(), table.bytes()),
            RowSource::OrderSix(table, chosen) => (chosen.as_ref(), graph.bytes() + table.bytes()),
        };
        let rows = chosen.map_or(options.rows(graph), |chosen| chosen.roots().len());
        // The nodes that name each row, unless those are the rows themselves.
        let ends = match &self.source {
            RowSource::Whole(table) => table.edges(),
            _ => chosen.map_or(&[][..], |chosen| chosen.roots()),
        };
        job.phase(self.phase(), rows)?;
        if let Target::Uninit(cells) = target {
            return self.fill(job, 0, cells, uninit::from_count);
        }
        let keys: &[&str] = match options.of {
            Counted::Graphlets | Counted::Orbits => &["node"],
            Counted::EdgeOrbits => &["source", "target"],
            Counted::Totals | Counted::Triads => &[],
        };
        let key = |row: usize, end: usize| {
            graph.names().get(ends.get(row).map_or(row, |ends| ends[end] as usize))
        };
        let layout = Layout { rows, keys, key: &key, columns: &columns(options) };
        target.fill(job, &layout, share, held, |first_row, cells| {
            self.fill(job, first_row, cells, T::from_count)
        })
    }
}

/// Gives the node of each row from `first_row` on.
fn node_of(chosen: &Option<Arc<Chosen>>, first_row: usize) -> impl Fn(usize) -> usize + Sync {
    move |row| {
        chosen
            .as_ref()
            .map_or(first_row + row, |chosen| chosen.roots()[first_row + row][0] as usize)
    }
}

pub fn columns(options: CountOptions) -> Columns {
    match options.of {
        of if options.directed => directed_columns(of, options.columns()),
        Counted::Orbits | Counted::EdgeOrbits => Columns::Orbits(options.columns()),
        _ => Columns::Graphlets(options.columns()),
    }
}
