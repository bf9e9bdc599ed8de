//! A graph's node orbit counts, held column by column, and the correlations between the columns.

mod spearman;

use std::convert::identity;

use ndarray::Array2;

use crate::error::Result;
use crate::estimate::{Estimator, Quantity, RowBuffers, StateWord};
use crate::exact::{Census, CountOptions, CountTable, Counted, Depth, DirectedTable, Subject};
use crate::graph::Graph;
use crate::graphlets::directed::sarajlic_columns;
use crate::graphlets::{MAX_ORDER, NODE_ORBITS, NODES};
use crate::job::{Job, pieces};
use crate::memory;

/// The orbits up to order 4 that do not follow from the others, in the order in which Yaveroğlu et
/// al. draw them.
pub const NON_REDUNDANT: [usize; 11] = [0, 2, 5, 7, 8, 10, 11, 6, 9, 4, 1];
/// The rows of all orbits that are held at a time, while the wanted columns are copied out.
const ROWS_PER_STEP: usize = 1 << 12;

/// Some orbits' counts at every node, as floats, so that counts past 2^53 are rounded.
pub struct OrbitColumns {
    nodes: usize,
    /// Column after column. Each has one more cell at its end, for the dummy node of `correlations`.
    cells: Vec<f64>,
}

/// How far exact counting must go for these orbits.
pub fn depth_for(orbits: &[usize]) -> Depth {
    let needs_order_five = orbits.iter().any(|&orbit| NODES.order(orbit) == MAX_ORDER);
    if needs_order_five { Depth::Five } else { Depth::Four }
}

impl OrbitColumns {
    fn zeroed(nodes: usize, columns: usize) -> Result<Self> {
        Ok(OrbitColumns { nodes, cells: memory::zeroed(columns * (nodes + 1))? })
    }

    /// Counts exactly, and keeps a column for each of `orbits`.
    pub fn count(job: &Job, graph: &Graph, orbits: &[usize]) -> Result<Self> {
        let depth = depth_for(orbits);
        let options = CountOptions::plain(Counted::Orbits, depth.order());
        let nodes = graph.nodes();
        let row_len = options.columns();

        let census = Census::memory(graph, Subject::Nodes, depth);
        let cells = orbits.len() * nodes + row_len * nodes.min(ROWS_PER_STEP);
        let own_bytes = (size_of::<f64>() * cells) as u64;
        job.budget("counting the orbits", census.shared + own_bytes, census.per_worker)?;

        let table = CountTable::new(job, graph, options)?;
        OrbitColumns::gather(job, nodes, row_len, orbits, |first_row, counts| {
            table.fill(job, first_row, counts, |count| Some(count as f64))
        })
    }

    /// The same for all the directed orbits of Sarajlić et al. up to this order.
    pub fn count_directed(job: &Job, graph: &Graph, order: usize) -> Result<Self> {
        let orbits = Vec::from_iter(0..sarajlic_columns(order));
        let nodes = graph.nodes();
        let _columns = job
            .holding((size_of::<f64>() * orbits.len() * (nodes + nodes.min(ROWS_PER_STEP))) as u64);
        let table = DirectedTable::of_sarajlic(job, graph, order)?;
        OrbitColumns::gather(job, nodes, orbits.len(), &orbits, |first_row, counts| {
            table.fill(job, &|row| first_row + row, counts, |count| Some(count as f64))
        })
    }

    /// `fill` gives whole rows of `row_len` counts, from a first row on.
    fn gather(
        job: &Job,
        nodes: usize,
        row_len: usize,
        orbits: &[usize],
        fill: impl Fn(usize, &mut [f64]) -> Result<()>,
    ) -> Result<Self> {
        let mut columns = OrbitColumns::zeroed(nodes, orbits.len())?;
        let mut buffer = Vec::new();
        job.phase(c"gathering orbits", nodes)?;
        for rows in pieces(nodes, ROWS_PER_STEP) {
            let counts = memory::scratch(&mut buffer, rows.len() * row_len)?;
            fill(rows.start, counts)?;
            columns.copy_in(rows.start, counts.chunks(row_len), orbits);
        }
        Ok(columns)
    }

    /// The bytes that `estimate` takes beside its estimator.
    pub fn estimating_memory(nodes: usize, orbits: &[usize]) -> u64 {
        (size_of::<f64>() * (orbits.len() * nodes + NODE_ORBITS * nodes.min(ROWS_PER_STEP))) as u64
    }

    /// As `count`, from the estimates of the ranks `nodes`. They are rounded, so that counts tie as
    /// true ones do.
    pub fn estimate(
        job: &Job,
        estimator: &Estimator,
        states: &[StateWord],
        mut nodes: impl ExactSizeIterator<Item = u32>,
        orbits: &[usize],
    ) -> Result<Self> {
        let mut columns = OrbitColumns::zeroed(nodes.len(), orbits.len())?;
        let mut buffer: Vec<[f64; NODE_ORBITS]> = Vec::new();
        job.phase(c"estimating", columns.nodes)?;
        for rows in pieces(columns.nodes, ROWS_PER_STEP) {
            let ranks = Vec::from_iter(nodes.by_ref().take(rows.len()));
            let counts = memory::scratch(&mut buffer, rows.len())?;
            let values = counts.as_flattened_mut();
            let buffers = RowBuffers { first_row: 0, values, errors: &mut [] };
            estimator.fill_by(
                job,
                states,
                Quantity::Orbits,
                &|row| ranks[row],
                buffers,
                identity,
            )?;
            columns.copy_in(rows.start, counts.iter().map(|row| &row[..]), orbits);
        }
        Ok(columns)
    }

    fn copy_in<'r>(
        &mut self,
        first_row: usize,
        rows: impl Iterator<Item = &'r [f64]> + Clone,
        orbits: &[usize],
    ) {
        for (column, &orbit) in self.each().zip(orbits) {
            for (cell, row) in column[first_row..].iter_mut().zip(rows.clone()) {
                *cell = row[orbit].round();
            }
        }
    }

    /// The columns, each with a count for each node.
    pub fn each(&mut self) -> impl Iterator<Item = &mut [f64]> {
        let nodes = self.nodes;
        self.cells.chunks_mut(nodes + 1).map(move |column| &mut column[..nodes])
    }

    /// Spearman's coefficient for each pair of columns. As in the paper of Yaveroğlu et al., a dummy
    /// node has a 1 in every column, so that an orbit that no node has is not constant.
    pub fn correlations(mut self, job: &Job) -> Result<Array2<f64>> {
        let column_len = self.nodes + 1;
        for column in self.cells.chunks_mut(column_len) {
            column[self.nodes] = 1.0;
        }
        spearman::correlations(job, &mut self.cells, column_len)
    }

    /// As `correlations`, over the real nodes alone: the dummy node would make any two rare orbits
    /// seem to go together. A constant column has no coefficient.
    pub fn plain_correlations(mut self, job: &Job) -> Result<Array2<Option<f64>>> {
        let nodes = self.nodes;
        let varies = |column: &mut [f64]| column.iter().any(|&count| count != column[0]);
        let is_varying = Vec::from_iter(self.each().map(varies));
        let columns = is_varying.len();
        if nodes == 0 {
            return Ok(Array2::default((columns, columns)));
        }
        // Close the gaps that the dummy node's cells leave.
        for column in 0..columns {
            let start = column * (nodes + 1);
            self.cells.copy_within(start..start + nodes, column * nodes);
        }
        let all = spearman::correlations(job, &mut self.cells[..columns * nodes], nodes)?;
        let defined = |(row, column): (usize, usize)| {
            (is_varying[row] && is_varying[column]).then(|| all[[row, column]])
        };
        Ok(Array2::from_shape_fn(all.dim(), defined))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, threads};

    /// With the dummy node. Tied values get the mean of their ranks.
    fn centred_ranks(column: &[f64]) -> Vec<f64> {
        let values = [column, &[1.0]].concat();
        let mut ranks = Vec::new();
        for value in &values {
            let below = values.iter().filter(|&other| other < value).count() as f64;
            let tied = values.iter().filter(|&other| other == value).count() as f64;
            ranks.push(below + tied / 2.0 - values.len() as f64 / 2.0);
        }
        ranks
    }

    fn dot(left: &[f64], right: &[f64]) -> f64 {
        left.iter().zip(right).map(|(left, right)| left * right).sum()
    }

    fn plain_spearman(left: &[f64], right: &[f64]) -> f64 {
        let left = centred_ranks(left);
        let right = centred_ranks(right);
        let lengths = (dot(&left, &left) * dot(&right, &right)).sqrt();
        if lengths == 0.0 { 0.0 } else { dot(&left, &right) / lengths }
    }

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn correlations_match_the_twin(rows in prop::collection::vec([0..3u8, 0..30u8], 0..12)) {
            let many_ties = Vec::from_iter(rows.iter().map(|row| f64::from(row[0])));
            let few_ties = Vec::from_iter(rows.iter().map(|row| f64::from(row[1])));
            let mut columns = OrbitColumns::zeroed(rows.len(), 2).unwrap();
            for (column, values) in columns.each().zip([&many_ties, &few_ties]) {
                column.copy_from_slice(values);
            }
            let found = columns.correlations(&Job::new(&threads(1))).unwrap();
            prop_assert!((found[[0, 1]] - plain_spearman(&many_ties, &few_ties)).abs() < 1e-12);
        }
    }
}
