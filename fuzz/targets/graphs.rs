//! The readers of one graph. An input is a byte that chooses the reader, then the file.

#![no_main]

use deepgraphlet::{Context, Graph, Options, Result};
use deepgraphlet_fuzz::{checks, context, pick, scratch_file, seal};

#[derive(Clone, Copy)]
enum Reader {
    /// With the format `auto`, of a file that has this name.
    Detected(&'static str),
    Format(&'static str),
    Columns([&'static str; 2]),
    TwoMode,
    Orca,
    Dgg,
}

/// `seeds.py` offers each of its files to each of these.
const READERS: [Reader; 23] = [
    Reader::Detected("graph.txt"),
    Reader::Detected("graph.csv"),
    Reader::Format("edges"),
    Reader::Format("header"),
    Reader::Format("csv"),
    Reader::Format("mtx"),
    Reader::Format("metis"),
    Reader::Format("leda"),
    Reader::Format("graphml"),
    Reader::Format("gml"),
    Reader::Format("pajek"),
    Reader::Format("sif"),
    Reader::Format("dimacs"),
    Reader::Columns(["source", "target"]),
    Reader::Columns(["3", "1"]),
    Reader::Orca,
    Reader::Dgg,
    Reader::Detected("graph.xml"),
    Reader::Format("gexf"),
    Reader::Format("dot"),
    Reader::Format("json"),
    Reader::Format("gspan"),
    Reader::TwoMode,
];

fn read(context: &Context, reader: Reader, file: &[u8]) -> Result<Graph> {
    let mut options = Options::new();
    match reader {
        Reader::Detected(name) => Graph::from_bytes(context, file, name, &options),
        Reader::Format(format) => {
            Graph::from_bytes(context, file, "graph", options.format(format).unwrap())
        }
        Reader::Columns(columns) => {
            Graph::from_bytes(context, file, "graph", options.columns(Some(columns)))
        }
        Reader::TwoMode => Graph::from_bytes(context, file, "graph", options.two_mode(true)),
        Reader::Orca => Graph::read_orca(context, scratch_file("graph.in", file)),
        Reader::Dgg => {
            let sealed = seal::dgg(file);
            let path = scratch_file("graph.dgg", sealed.as_deref().unwrap_or(file));
            Graph::read(context, path, &options)
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, file)) = input.split_first() else { return };
    let context = context();
    match read(&context, pick(&READERS, choice), file) {
        Ok(graph) => checks::graph(&context, &graph),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
