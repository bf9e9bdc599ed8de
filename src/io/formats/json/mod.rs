//! The kinds of JSON that hold a graph:
//!
//! ```text
//! node-link, of NetworkX and D3   {"nodes": [{"id": "a"}], "links": [{"source": "a", "target": "b"}]}
//! NetworkX's adjacency            {"nodes": [{"id": "a"}], "adjacency": [[{"id": "b"}]]}
//! JSON Graph Format               {"graph": {"nodes": {"a": {}}, "edges": [...]}}
//! graphology                      {"nodes": [{"key": "a"}], "edges": [...]}
//! Cytoscape                       {"elements": {"nodes": [{"data": {"id": "a"}}], "edges": [...]}}
//! CX and CX2                      [{"nodes": [{"@id": 0, "n": "a"}]}, {"edges": [{"s": 0, "t": 1}]}]
//! edges alone                     [{"from": "a", "to": "b"}] or [["a", "b"]]
//! ```
//!
//! `walk` passes over the values, `document` says what each is, `item` gathers those of one node or
//! edge, and `ends` finds the nodes that the edges mean. `arrays` takes edges that are arrays as a table.

mod arrays;
mod document;
mod ends;
mod input;
mod item;
mod walk;

use super::so_far::GraphSoFar;
use crate::io::blocks::Blocks;
use crate::io::fault::Parsed;
use crate::io::format::ReadOptions;
use arrays::EdgeArrays;
use document::JsonDocument;

pub fn read(blocks: Blocks, graph: &mut GraphSoFar, options: &ReadOptions) -> Parsed {
    let mut document = JsonDocument::new(EdgeArrays::new(options)?);
    walk::walk(blocks, graph, &mut document)?;
    document.finish(graph)?;
    graph.reader_bytes = 0;
    graph.drop_labels_unless_ids_are_numbers();
    Ok(())
}
