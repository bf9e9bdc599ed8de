//! The flags that every command takes.

use clap::Args;
use deepgraphlet::{Context, Options, Result};

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Threads to use [default: one for each CPU]
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    pub threads: Option<usize>,
    /// Refuse work that needs more memory than this, such as 4G or 512MiB [default: the machine's, or
    /// its container's limit]
    #[arg(long, global = true, value_name = "SIZE")]
    pub memory: Option<bytesize::ByteSize>,
    /// How to read a graph: auto (the default), csv, tsv, snap, konect, matrix, adjlist, mtx, metis, leda, graphml,
    /// gml, gexf, dot, json, pajek, sif, dimacs, gspan; edges (every line is an edge); header (the first line is
    /// not); hashtags (names may start with #); for a collection, tu or graph6
    #[arg(long, global = true, value_name = "F", value_parser = format)]
    pub format: Option<String>,
    /// An edge list's column of sources: its name, or its number from 1
    #[arg(long, global = true, value_name = "COLUMN", requires = "target")]
    pub source: Option<String>,
    /// Its column of targets
    #[arg(long, global = true, value_name = "COLUMN", requires = "source")]
    pub target: Option<String>,
    /// The two columns, or a matrix's rows and columns, are different kinds of node, named L... and R...
    #[arg(long, global = true)]
    pub two_mode: bool,
    /// Keep and use the edges' directions: for count, similar, compare, info and convert
    #[arg(long, global = true)]
    pub directed: bool,
    /// For paths and files from anyone: - is a file, pipes are refused, --patterns opens no file, --format
    /// binds, and nothing is mapped
    #[arg(long, global = true)]
    pub untrusted: bool,
    /// Print no progress, no notes and no summary; warnings are still printed
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

fn threads(text: &str) -> Result<usize, Box<dyn std::error::Error + Send + Sync>> {
    let threads = text.parse::<std::num::NonZero<usize>>()?.get();
    Context::new().threads(threads)?;
    Ok(threads)
}

fn format(name: &str) -> Result<String> {
    Options::new().format(name).map(|_| name.into())
}

impl Common {
    /// Options with these flags for reading, and the defaults otherwise.
    pub fn options(&self) -> Result<Options> {
        let mut options = Options::new();
        if let Some(format) = &self.format {
            options.format(format)?;
        }
        options.columns(self.source.as_deref().zip(self.target.as_deref()).map(Into::into));
        options.two_mode(self.two_mode).directed(self.directed);
        Ok(options)
    }
}
