//! The nodes on the report's page: those that were asked for, the most unusual ones, and as many
//! others as keep the page small.

use serde_json::{Value, json};

use super::digits::{self, BITS_PER_DIGIT, DIGITS, DIGITS_PER_SHARE};
use super::frequencies::{self, Frequencies};
use super::names;
use super::neighbourhoods::Neighbourhoods;
use super::peers::Peers;
use super::unusual::{self, most_unusual};
use crate::error::Result;
use crate::graph::Graph;
use crate::job::Job;
use crate::memory;

/// The page holds so many nodes of the highest degrees. More would make the file larger.
const MAX_NODES: usize = 25_000;
/// So many of the unusual and wanted nodes bring their drawn neighbours onto the page, to have names.
const MOST_WITH_NEIGHBOURS: usize = 250;

pub struct PageNodes<'a> {
    graph: &'a Graph,
    wanted: &'a [u32],
    neighbourhoods: Neighbourhoods<'a>,
    frequencies_per_node: usize,
    /// Ascending.
    pub rows: Vec<u32>,
    /// The bytes that the job holds for them.
    held: u64,
}

impl<'a> PageNodes<'a> {
    /// Chooses all but the few unusual nodes, and sets their memory aside.
    pub fn new(job: &Job, graph: &'a Graph, wanted: &'a [u32], directed: bool) -> Result<Self> {
        for &row in wanted {
            graph.check_row(row)?;
        }
        let mut nodes = PageNodes {
            graph,
            wanted,
            neighbourhoods: Neighbourhoods::new(graph, directed)?,
            frequencies_per_node: frequencies::width(directed),
            rows: Vec::new(),
            held: 0,
        };
        job.hold(size_of_val(wanted) as u64 + unusual::memory(graph));
        nodes.choose(job, &[])?;
        Ok(nodes)
    }

    /// The bytes that the nodes take until the page is whole, without their names.
    pub fn memory(&self) -> u64 {
        /// An allowance for a node's row, its place, and its degree as a JSON value and as text.
        const BYTES_PER_NODE: usize = 140;
        /// The digits are in JSON values, then in JSON text and in the page, both of which grow by doubling.
        const COPIES_OF_DIGITS: usize = 8;
        let shares = self.rows.len() * self.frequencies_per_node * DIGITS_PER_SHARE;
        let digits = shares + self.neighbourhoods.text_bytes(&self.rows);
        (BYTES_PER_NODE * self.rows.len() + COPIES_OF_DIGITS * digits) as u64
    }

    /// Adds the unusual nodes, and gives the page's data about nodes, with no names yet.
    pub fn describe(&mut self, job: &Job, frequencies: &Frequencies) -> Result<Value> {
        let graph = self.graph;
        job.phase(c"choosing nodes", 0)?;
        let peers = Peers::new(job, graph, frequencies)?;
        let unusual = most_unusual(job, graph, frequencies, &peers)?;
        self.choose(job, &Vec::from_iter(unusual.iter().map(|node| node.row)))?;

        // The JSON is made of many small allocations, which cannot fail cleanly.
        job.make_sure_of(self.memory())?;
        let mut degrees = Vec::with_capacity(self.rows.len());
        let mut shares = String::new();
        for &row in &self.rows {
            job.check()?;
            degrees.push(graph.degree(graph.rank(row as usize)));
            for &share in frequencies.of(row as usize) {
                digits::push_share(&mut shares, share);
            }
        }
        let unusual = unusual.iter().map(|node| {
            let place = self.rows.partition_point(|&row| row < node.row);
            json!({"node": place, "distance": node.distance})
        });
        Ok(json!({
            "names": [],
            "degrees": degrees,
            "digits": DIGITS,
            "bitsPerDigit": BITS_PER_DIGIT,
            "digitsPerShare": DIGITS_PER_SHARE,
            "digitsPerPlace": digits::width_for(self.rows.len()),
            "sharesPerNode": self.frequencies_per_node,
            "shares": shares,
            "mostDrawn": self.neighbourhoods.most_drawn,
            "neighbourhoods": self.neighbourhoods.encode(job, &self.rows)?,
            "peerGroups": peers.to_json(),
            "unusual": Vec::from_iter(unusual),
        }))
    }

    /// Sets `rows`, and holds their memory in place of what was held before.
    fn choose(&mut self, job: &Job, unusual: &[u32]) -> Result<()> {
        let graph = self.graph;
        // By rank, so the highest degrees are last.
        let mut is_on_page: Vec<bool> = memory::zeroed(graph.nodes())?;
        is_on_page[graph.nodes().saturating_sub(MAX_NODES)..].fill(true);
        for (index, &row) in unusual.iter().chain(self.wanted).enumerate() {
            is_on_page[graph.rank(row as usize) as usize] = true;
            if index < MOST_WITH_NEIGHBOURS {
                for &neighbour in self.neighbourhoods.drawn(row) {
                    is_on_page[neighbour as usize] = true;
                }
            }
        }
        self.rows = memory::with_capacity(is_on_page.iter().filter(|&&is_on| is_on).count())?;
        let rows = (0..graph.nodes()).filter(|&row| is_on_page[graph.rank(row) as usize]);
        self.rows.extend(rows.map(|row| row as u32));

        job.release(self.held);
        self.held = self.memory() + names::bytes(graph, &self.rows);
        job.hold(self.held);
        Ok(())
    }
}
