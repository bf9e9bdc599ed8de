//! Every reader, on seeded changes to a good file: it gives a graph or a message, and never panics.
//! `FUZZ_CASES` sets how many.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{ReadOptions, read_graph, read_graph_from_bytes};
use crate::context::Context;
use crate::error::{ErrorKind, Result};
use crate::graph::Graph;
use crate::job::Job;
use crate::testing::{seeded, threads};

/// A triangle with a tail, and a node alone where the format can say so.
#[derive(Clone, Copy, Debug)]
struct SampleFile {
    format: &'static str,
    nodes: usize,
    text: &'static str,
}

const SAMPLE_EDGES: usize = 4;

const SAMPLES: &[SampleFile] = &[
    SampleFile {
        format: "snap",
        nodes: 4,
        text: "# Directed graph\n# Nodes: 4 Edges: 4\n1\t2\n2\t3\n3\t1\n3\t4\n",
    },
    SampleFile {
        format: "konect",
        nodes: 5,
        text: "% sym unweighted\n% 4 5 5\n1 2\n2 3\n3 1\n3 4\n",
    },
    SampleFile {
        format: "csv",
        nodes: 4,
        text: "Title\nid,Source,Target,note\n1,a,\"b, c\",\"x\ny\"\n2,\"b, c\",d,\n3,d,a,\n4,d,é,\n",
    },
    SampleFile {
        format: "mtx",
        nodes: 5,
        text: "%%MatrixMarket matrix coordinate real symmetric\n% c\n\
               5 5 4\n2 1 1\n3 2 1\n3 1 .5\n4 3 1\n",
    },
    SampleFile {
        format: "mtx",
        nodes: 4,
        text: "%%MatrixMarket matrix array integer skew-symmetric\n4 4\n1\n1\n0\n1\n0\n1\n",
    },
    SampleFile {
        format: "metis",
        nodes: 5,
        text: "% c\n5 4 11 1\n7 2 1 3 1\n7 1 1 3 1\n7 1 1 2 1 4 1\n7 3 1\n7\n",
    },
    SampleFile {
        format: "dimacs",
        nodes: 5,
        text: "c c\np edge 5 4\nn 1 9\ne 1 2\ne 2 3\ne 3 1\ne 3 4\n",
    },
    SampleFile {
        format: "leda",
        nodes: 5,
        text: "LEDA.GRAPH\nstring\nint\n-2\n\
               5\n|{a}|\n|{b}|\n|{c}|\n|{}|\n|{e}|\n\
               4\n1 2 0 |{}|\n2 3 0 |{}|\n3 1 0 |{}|\n3 4 0 |{}|\n",
    },
    SampleFile {
        format: "pajek",
        nodes: 5,
        text: "*Network n\n*Vertices 5\n1 \"a b\" 0.1\n2 b\n\
               *Arcs\n1 2 1\n*Edgeslist\n3 1 2 4\n\
               *Partition p\n*Vertices 5\n1\n",
    },
    SampleFile {
        format: "pajek",
        nodes: 4,
        text: "*Vertices 4\n*Matrix\n0 1 1 0\n0 0 1 0\n0 0 0 1\n0 0 0 0\n",
    },
    SampleFile { format: "sif", nodes: 5, text: "a\tpp\tb\tc d\nb\tpp\tc d\nc d\tpd\te\nf\n" },
    SampleFile {
        format: "gml",
        nodes: 5,
        text: "Creator \"x\" graph [ directed 1 # c\n\
               node [ id 1 label \"a&amp;\" graphics [ x 1 ] ] node [ id 2 ] node [ id 3 ]\n\
               node [ id 4 ] node [ id 5 ] edge [ source 1 target 2 ] edge [ source 2 target 3 ]\n\
               edge [ source 3 target 1 ] edge [ source 3 target 4 weight 2 ] ]",
    },
    SampleFile {
        format: "graphml",
        nodes: 5,
        text: "<?xml version='1.0'?><!DOCTYPE g><graphml>\
               <key id='k' for='node' attr.name='name'/><graph>\n\
               <node id='1'><data key='k'>a&lt;<![CDATA[b]]></data></node>\
               <node id='2'/><node id='3'/><node id='4'/><node id='5'/><!-- c -->\n\
               <edge source='1' target='2'/><edge source='2' target='3'/>\
               <edge source='3' target='1'/><edge source='3' target='4'/></graph></graphml>",
    },
    SampleFile {
        format: "graphml",
        nodes: 5,
        text: "<?xml version='1.0' encoding='Shift_JIS'?><graphml><graph>\
               <node id='g' yfiles.foldertype='group'><graph><node id='1'/></graph></node>\n\
               <node id='2'/><node id='3'/><node id='4'/><edge source='1' target='2'>\
               <graph><node id='5'/><edge source='2' target='3'/></graph></edge>\n\
               <edge source='3' target='1'/><edge source='3' target='4'/></graph></graphml>",
    },
    SampleFile {
        format: "gexf",
        nodes: 5,
        text: "<?xml version='1.0'?><gexf><graph defaultedgetype='directed'><nodes>\n\
               <node id='1' label='a&lt;'><nodes><node id='2'/></nodes></node>\
               <node id='3'/><node id='4'/><node id='5'/></nodes><edges>\n\
               <edge source='1' target='2' weight='2'/><edge source='2' target='3'/>\
               <edge source='3' target='1'/><edge source='3' target='4'/></edges></graph></gexf>",
    },
    SampleFile {
        format: "dot",
        nodes: 5,
        text: "strict digraph \"g\" { // c\nnode [shape=box]; rank=same /* c */\n\
               a:p:n->b [weight=-1.5, label=<<b>x</b>>]\n\
               subgraph s { a, b } -> \"c\" + \"\\\"\" -> { 4 }; e [label=\"x\"] }",
    },
    SampleFile {
        format: "json",
        nodes: 5,
        text: r#"{"directed": true, "links": [{"source": 0, "target": 1, "value": NaN},
                  {"source": 1, "target": 2}, {"from": 2, "to": 0}, [2, 3, 1.5]],
                  "nodes": [{"name": "a\u00e9"}, {"name": "b", "x": [{}, null]}, {}, {}, {}]}"#,
    },
    SampleFile {
        format: "json",
        nodes: 5,
        text: r#"{"nodes": [{"id": [0, "a"]}, {"id": 2}, {"id": "c"}, {"id": 4}, {"id": 5.0}],
                  "adjacency": [[{"id": 2}], [{"id": "c"}], [{"id": [0, "a"]}, {"id": 4}]]}"#,
    },
    SampleFile {
        format: "json",
        nodes: 5,
        text: r#"[{"CXVersion": "2.0"}, {"nodes": [{"id": 1, "v": {"name": "a"}}, {"id": 2}]},
                  {"edges": [{"s": 1, "t": 2}, {"s": 2, "t": 3}, {"s": 3, "t": 1}, {"s": 3, "t": 4}]},
                  {"nodes": [{"id": 3}, {"id": 4}, {"id": 5}]}, {"status": [{"success": true}]}]"#,
    },
    SampleFile {
        format: "gspan",
        nodes: 5,
        text: "t 5 4\nv 0 1 2\nv 1 1 2\nv 2 0 3\nv 3 0 1\nv 4 0 0\ne 0 1\ne 1 2\ne 2 0\ne 2 3\n",
    },
    SampleFile {
        format: "konect",
        nodes: 5,
        text: "% sym dynamic\n% 6 5 5\n1 2 +1 1\n2 3 +1 2\n4 5 +1 3\n3 1 +1 4\n5 4 -1 5\n3 4 +1 6\n",
    },
];

/// Text that means something to some reader, and numbers at the limits of 32 and 64 bits.
#[rustfmt::skip]
const TRICKY_TEXTS: &[&str] = &[
    "", " ", "\n", "\r", "\t", ",", "\"", "\0",
    "0", "-1", "9", "4294967295", "4294967296", "18446744073709551615", "1e+30",
    "[", "]", "<", "&", "*", "|{", "}|", "#", "% bip\n",
    "{", "}", ":", "\\", "--", "/*", "null",
];

fn read(format: &str, columns: Option<[&str; 2]>, bytes: &[u8]) -> Result<Graph> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let columns = columns.map(|names| names.map(String::from));
    let options =
        ReadOptions { format: format.parse()?, columns, two_mode: false, directed: false };
    // A change may declare millions of nodes.
    let context = Context { memory_budget: Some(1 << 20), ..threads(1) };
    let reading = read_graph(&Job::new(&context), file.path(), &options)?;
    Ok(reading.graph)
}

#[test]
fn each_sample_is_the_same_graph() {
    for &SampleFile { format, nodes, text } in SAMPLES {
        let graph = read(format, None, text.as_bytes()).unwrap();
        assert_eq!(graph.nodes(), nodes, "{text}");
        assert_eq!(graph.edges(), SAMPLE_EDGES, "{text}");
        assert_eq!(graph.max_degree(), 3, "{text}");
    }
}

/// Where a format has a count or a closing mark, no cut gives a smaller graph.
#[test]
fn a_cut_file_is_refused_or_whole() {
    let cannot_tell = ["csv", "sif", "pajek", "snap", "konect"];
    // A shorter start may be refused as another format.
    let recognisable_bytes = 20;
    for &SampleFile { format, nodes, text } in SAMPLES {
        if cannot_tell.contains(&format) {
            continue;
        }
        for end in 0..text.len() {
            let start = &text[..end];
            match read(format, None, start.as_bytes()) {
                Ok(graph) => {
                    assert_eq!(graph.nodes(), nodes, "{start}");
                    assert_eq!(graph.edges(), SAMPLE_EDGES, "{start}");
                }
                Err(error) => {
                    let names_the_cut = error.to_string().contains("cut short");
                    assert!(names_the_cut || end < recognisable_bytes, "{error}");
                }
            }
        }
    }
}

#[test]
fn the_name_of_bytes_opens_no_file_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("edge.csv");
    let text = b"0,1\n0,1\n";
    std::fs::write(&path, text).unwrap();
    std::fs::write(path.with_file_name("num-node-list.csv"), "2\n2\n").unwrap();
    std::fs::write(path.with_file_name("num-edge-list.csv"), "1\n1\n").unwrap();
    let context = threads(1);
    let job = Job::new(&context);
    let options = ReadOptions::default();
    assert_eq!(read_graph(&job, &path, &options).unwrap().graph.nodes(), 4);
    assert_eq!(read_graph_from_bytes(&job, text, &path, &options).unwrap().graph.nodes(), 2);
}

/// Replaces some bytes of a file.
#[derive(Clone, Debug)]
struct FileChange {
    start: Index,
    removed: usize,
    inserted: Insertion,
}

#[derive(Clone, Debug)]
enum Insertion {
    /// A part of the file as it was.
    Copy {
        start: Index,
        length: usize,
    },
    Byte(u8),
    Text(&'static str),
}

impl FileChange {
    fn any() -> impl Strategy<Value = FileChange> {
        let removed = prop_oneof![7 => 0..3usize, 1 => 0..40usize];
        let inserted = prop_oneof![
            1 => (any::<Index>(), 0..32usize)
                .prop_map(|(start, length)| Insertion::Copy { start, length }),
            1 => any::<u8>().prop_map(Insertion::Byte),
            2 => select(TRICKY_TEXTS).prop_map(Insertion::Text),
        ];
        (any::<Index>(), removed, inserted).prop_map(|(start, removed, inserted)| FileChange {
            start,
            removed,
            inserted,
        })
    }

    fn apply(&self, original: &[u8], bytes: &mut Vec<u8>) {
        let inserted = match &self.inserted {
            Insertion::Copy { start, length } => {
                let rest = &original[start.index(original.len())..];
                &rest[..rest.len().min(*length)]
            }
            Insertion::Byte(byte) => std::slice::from_ref(byte),
            Insertion::Text(text) => text.as_bytes(),
        };
        let start = self.start.index(bytes.len() + 1);
        let end = bytes.len().min(start + self.removed);
        bytes.splice(start..end, inserted.iter().copied());
    }
}

fn any_columns() -> impl Strategy<Value = Option<[&'static str; 2]>> {
    prop_oneof![6 => Just(None), 1 => Just(Some(["2", "3"])), 1 => Just(Some(["source", "target"]))]
}

fn cases() -> u32 {
    std::env::var("FUZZ_CASES").map_or(5000, |cases| cases.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(cases()))]
    #[test]
    fn a_changed_file_gives_a_graph_or_a_message(
        sample in select(SAMPLES),
        is_format_given: bool,
        columns in any_columns(),
        changes in prop::collection::vec(FileChange::any(), 1..5),
    ) {
        let original = sample.text.as_bytes();
        let mut bytes = original.to_vec();
        for change in changes {
            change.apply(original, &mut bytes);
        }
        let format = if is_format_given { sample.format } else { "auto" };
        match read(format, columns, &bytes) {
            Ok(graph) => {
                // Each name finds its own node, so the names are distinct.
                for row in 0..graph.nodes().min(20) {
                    let name = graph.names().get(row).to_string();
                    prop_assert_eq!(graph.names().find(&name).unwrap(), Some(row));
                }
            }
            Err(error) => {
                prop_assert_ne!(error.kind(), ErrorKind::Io, "{}", error);
                prop_assert!(error.to_string().len() < 1000, "the message quotes too much");
            }
        }
    }
}
