//! Flags that several commands take.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use deepgraphlet::{Device, Method, Options};

use crate::shared::Paths;

#[derive(Args)]
pub struct Files {
    /// A graph file, plain or compressed; - for standard input
    pub graph: PathBuf,
    /// The table to write: TSV, unless it ends in .csv, .npy or .parquet [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
}

impl Files {
    pub fn paths(&self) -> Paths {
        Paths::reading([&self.graph]).writing_or_printing(self.output.as_deref())
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum MethodName {
    /// Exact where that is cheap, else the model
    Auto,
    /// The sampler, refined by a network
    Model,
    /// The unbiased sampler alone
    Sample,
    Exact,
}

#[derive(Args)]
pub struct Seed {
    /// The seed of every random choice [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub fn set(&self, options: &mut Options) {
        if let Some(seed) = self.seed {
            options.seed(seed);
        }
    }
}

#[derive(Args)]
pub struct Planning {
    #[arg(long, default_value = "auto")]
    method: MethodName,
    #[command(flatten)]
    seed: Seed,
}

impl Planning {
    pub fn set(&self, options: &mut Options) {
        self.seed.set(options);
        options.method(self.method.into());
    }
}

impl From<MethodName> for Method {
    fn from(name: MethodName) -> Method {
        match name {
            MethodName::Auto => Method::Auto,
            MethodName::Model => Method::Model,
            MethodName::Sample => Method::Sample,
            MethodName::Exact => Method::Exact,
        }
    }
}

pub fn device(text: &str) -> Result<Device, &'static str> {
    match (text, text.strip_prefix("cuda:").map(str::parse)) {
        ("cpu", _) => Ok(Device::Cpu),
        ("cuda", _) => Ok(Device::Cuda(0)),
        (_, Some(Ok(index))) => Ok(Device::Cuda(index)),
        _ => Err("one of cpu, cuda and cuda:N is needed"),
    }
}
