//! The flags that choose patterns.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use deepgraphlet::Level;

#[derive(Clone, Copy, ValueEnum)]
enum Of {
    Vertices,
    Edges,
}

#[derive(Args)]
pub struct PatternFlags {
    /// cycles:K, cliques:K, paths:K, stars:K, trees:K or graphlets:K (all connected graphs), for 3 to K
    /// vertices; or a file of patterns. May be repeated, or be a list with commas
    #[arg(long, value_name = "PATTERNS")]
    pub patterns: Vec<PathBuf>,
    /// Whose orbits are counted
    #[arg(long, default_value = "vertices")]
    of: Of,
    /// Count every copy of a pattern, whatever other edges join its vertices
    #[arg(long)]
    pub non_induced: bool,
    /// Count homomorphisms: maps of a pattern that keep its edges, and may use a vertex twice
    #[arg(long)]
    pub homomorphisms: bool,
}

impl PatternFlags {
    /// Each may be a file: a whole value, or an item of its list.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let items =
            self.patterns.iter().flat_map(|list| list.to_str()).flat_map(|list| list.split(','));
        items.map(|item| Path::new(item.trim())).chain(self.patterns.iter().map(PathBuf::as_path))
    }

    pub fn level(&self) -> Level {
        match self.of {
            Of::Vertices => Level::Nodes,
            Of::Edges => Level::Edges,
        }
    }
}
