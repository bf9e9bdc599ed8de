//! What each column of a table of directed counts stands for.

use super::options::TRIAD_ORDER;
use crate::error::{Error, Result};
use crate::exact::Counted;
use crate::graphlets::directed::{
    CATALOGUE, CENSUS_ORDER, Digraph, EDGE_GRAPHLETS, SarajlicNumbers, TRIAD_NAMES,
};
use crate::io::table::Columns;

/// One column of directed counts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LegendEntry {
    /// Such as `D5`, `DO14` or `030T`.
    pub column: String,
    /// The pattern's nodes, which are numbered from 0.
    pub order: usize,
    /// Its arcs, such as `0>1 1>2`.
    pub arcs: String,
    /// For an orbit: one of the nodes that have it.
    pub node: Option<usize>,
    /// At order 3: the pattern's name in the triad census.
    pub triad: Option<&'static str>,
    /// At orders 3 and 4: igraph's number for the pattern, among those of its order.
    pub isoclass: Option<usize>,
    /// The graphlet's or the orbit's number in Sarajlić et al. 2016, unless it has a mutual pair.
    pub sarajlic: Option<usize>,
}

/// The columns that [`count`](crate::count) gives with [`Options::directed`](crate::Options::directed),
/// at order 4. A table of order 3 has the first of them.
///
/// ```
/// use deepgraphlet::{Counted, directed_legend};
///
/// let feed_forward_loop = &directed_legend(Counted::Graphlets)?[4];
/// assert_eq!(feed_forward_loop.column, "D5");
/// assert_eq!(feed_forward_loop.arcs, "1>0 2>0 2>1");
/// assert_eq!(feed_forward_loop.triad, Some("030T"));
/// # Ok::<(), deepgraphlet::Error>(())
/// ```
pub fn directed_legend(of: Counted) -> Result<Vec<LegendEntry>> {
    let numbers = SarajlicNumbers::new();
    let of_graphlet = |place: usize| {
        let graphlet = &CATALOGUE.graphlets[place];
        LegendEntry {
            sarajlic: numbers.of_graphlet(place),
            ..entry(graphlet.digraph, graphlet.isoclass)
        }
    };
    let of_orbit = |orbit: usize| LegendEntry {
        node: Some(CATALOGUE.orbits[orbit].node),
        sarajlic: numbers.of_orbit(orbit),
        ..of_graphlet(CATALOGUE.orbits[orbit].graphlet)
    };
    let of_triad = |isoclass: usize| match CATALOGUE.orbit_of(CATALOGUE.triads[isoclass]) {
        Some(orbit) => of_graphlet(CATALOGUE.orbits[orbit].graphlet),
        None => entry(CATALOGUE.triads[isoclass], isoclass),
    };
    let mut entries: Vec<LegendEntry> = match of {
        Counted::Graphlets | Counted::Totals => {
            (EDGE_GRAPHLETS..CATALOGUE.graphlets.len()).map(of_graphlet).collect()
        }
        Counted::Orbits => (0..CATALOGUE.orbits.len()).map(of_orbit).collect(),
        Counted::Triads => CENSUS_ORDER.map(of_triad).into(),
        Counted::EdgeOrbits => return Err(Error::argument("there are no directed edge orbits")),
    };
    let names = directed_columns(of, entries.len());
    entries.iter_mut().zip(names.names()).for_each(|(entry, name)| entry.column = name);
    Ok(entries)
}

/// The first so many.
pub(super) fn directed_columns(of: Counted, count: usize) -> Columns {
    match of {
        Counted::Orbits | Counted::EdgeOrbits => Columns::DirectedOrbits(count),
        Counted::Graphlets | Counted::Totals => Columns::DirectedGraphlets(count),
        Counted::Triads => {
            Columns::Named(CENSUS_ORDER.map(|isoclass| TRIAD_NAMES[isoclass].into()).into())
        }
    }
}

fn entry(digraph: Digraph, isoclass: usize) -> LegendEntry {
    LegendEntry {
        column: String::new(),
        order: digraph.order,
        arcs: digraph.to_string(),
        node: None,
        triad: (digraph.order == TRIAD_ORDER).then(|| TRIAD_NAMES[isoclass]),
        isoclass: (digraph.order >= TRIAD_ORDER).then_some(isoclass),
        sarajlic: None,
    }
}
