use std::mem::offset_of;

use proptest::prelude::*;

use super::header::{DggHeader, HEADER_BYTES, NAMES_INTEGERS, NAMES_RUN, NAMES_TEXT};
use super::{build, open, save};
use crate::context::Context;
use crate::error::{ErrorKind, Result};
use crate::graph::{Graph, Names, Spool, Texts, generate, windows};
use crate::io::Sizes;
use crate::io::output::Output;
use crate::job::Job;
use crate::testing::{seeded, threads};
use crate::trust::Trust;

const NAME_KINDS: [u32; 3] = [NAMES_RUN, NAMES_INTEGERS, NAMES_TEXT];
const SMALL_SCALE: u32 = 4;
const SMALL_NODES: usize = 1 << SMALL_SCALE;

fn names(kind: u32, count: usize) -> Names {
    match kind {
        NAMES_RUN => Names::Run { first: -3, count },
        NAMES_INTEGERS => {
            let ids: Vec<i64> = (0..count as i64).map(|row| row * row - 9).collect();
            Names::Integers(ids.into())
        }
        _ => {
            let texts: Vec<String> = (0..count).map(|row| format!("né {row}")).collect();
            Names::Text(Texts::of(texts.iter().map(String::as_str)).unwrap())
        }
    }
}

fn bytes_written_by(write: impl FnOnce(Output) -> Result<Sizes>) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph.dgg");
    write(Output::create(Some(&path)).unwrap()).unwrap();
    std::fs::read(path).unwrap()
}

fn saved(graph: &Graph) -> Vec<u8> {
    bytes_written_by(|output| save(&Job::new(&threads(1)), graph, output))
}

/// For each way to open a file.
fn mapping_and_copying() -> [Context; 2] {
    [threads(1), Context { trust: Trust::Untrusted, ..threads(1) }]
}

fn opened(job: &Job, bytes: &[u8]) -> Result<Graph> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    open(job, file.path(), &Default::default()).map(|reading| reading.graph)
}

fn small_file(job: &Job, name_kind: u32) -> Vec<u8> {
    let edges = generate::rmat(SMALL_SCALE, 30, 1);
    saved(&Graph::new(job, names(name_kind, SMALL_NODES), edges).unwrap())
}

proptest! {
    #![proptest_config(seeded(48))]
    #[test]
    fn a_graph_comes_back_whole(
        mut edges in prop::collection::vec([0..20u32, 0..20u32], 0..60),
        name_kind in prop::sample::select(&NAME_KINDS[..]),
        is_ascending: bool,
        is_untrusted: bool,
    ) {
        if is_ascending {
            edges.retain(|[source, target]| source < target);
            edges.sort_unstable();
            edges.dedup();
        }
        // Two nodes are sure to have no edge.
        let nodes = 22;
        let mut context = threads(2);
        context.untrusted(is_untrusted);
        let job = &Job::new(&context);
        let graph = Graph::new(job, names(name_kind, nodes), edges.clone()).unwrap();
        let bytes = saved(&graph);
        let built = bytes_written_by(|output| build(job, graph.names(), &edges.into(), false, output));
        prop_assert_eq!(&bytes, &built);

        let back = opened(job, &bytes).unwrap();
        prop_assert_eq!(back.heads(), graph.heads());
        prop_assert_eq!(back.ranks(), graph.ranks());
        prop_assert_eq!(back.edge_list(job).unwrap(), graph.edge_list(job).unwrap());
        prop_assert!(!is_ascending || back.given().is_empty());
        for row in 0..nodes {
            let name = graph.names().get(row);
            prop_assert_eq!(back.names().get(row), name);
            prop_assert_eq!(back.names().find(&name.to_string()).unwrap(), Some(row));
        }
        prop_assert_eq!(bytes, saved(&back));
    }
}

#[test]
fn many_windows_over_a_spool_on_disk_give_the_same_bytes() {
    let scale = 14;
    let nodes = 1 << scale;
    let edges = generate::rmat(scale, 400_000, 2);
    let folder = tempfile::tempdir().unwrap();
    let mut spool = Spool::on_disk(folder.path()).unwrap();
    for piece in edges.chunks(10_000) {
        spool.extend(piece).unwrap();
    }
    // The lists take 3.2 MB.
    let window_bytes = 200_000;
    let budget = spool.bytes() + windows::least_memory(nodes, edges.len()) + window_bytes;
    let tight = Context { memory_budget: Some(budget), ..threads(3) };
    let graph = Graph::new(&Job::new(&threads(1)), Names::from_zero(nodes), edges).unwrap();
    assert!(graph.dropped_repeats() > 0 && graph.dropped_loops() > 0);
    let built =
        bytes_written_by(|output| build(&Job::new(&tight), graph.names(), &spool, false, output));
    assert!(built == saved(&graph));
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    mapping_and_copying().into_iter().for_each(check_cuts_and_changes);
}

fn check_cuts_and_changes(context: Context) {
    let job = &Job::new(&context);
    let bytes = small_file(job, NAMES_TEXT);
    let refusal = |bytes: &[u8]| opened(job, bytes).err().expect("it is refused").to_string();
    for place in 0..bytes.len() {
        assert!(refusal(&bytes[..place]).contains("cut short"));

        let mut changed = bytes.clone();
        changed[place] ^= 4;
        let cause = if place < offset_of!(DggHeader, version) {
            "not a .dgg"
        } else if place < offset_of!(DggHeader, checksum) {
            "newer"
        } else {
            "corrupt"
        };
        assert!(refusal(&changed).contains(cause));
    }
    let mut too_long = bytes;
    too_long.push(0);
    assert!(refusal(&too_long).contains("corrupt"));
}

fn mend_checksums(file: &mut [u8]) {
    let (header_bytes, body) = file.split_at_mut(HEADER_BYTES);
    let mut header: DggHeader = bytemuck::pod_read_unaligned(header_bytes);
    header.body_checksum = crc32fast::hash(body);
    header.checksum = header.own_checksum();
    header_bytes.copy_from_slice(bytemuck::bytes_of(&header));
}

/// Its edges and names can be read without a panic.
fn assert_is_usable(job: &Job, graph: &Graph) {
    if let Ok(edges) = graph.edge_list(job) {
        assert_eq!(edges.len(), graph.edges());
    }
    if job.context.trust.is_untrusted() {
        let listed = graph.edge_list(job).unwrap();
        let rebuilt = Graph::new(job, Names::from_zero(SMALL_NODES), listed).unwrap();
        assert_eq!(rebuilt.heads(), graph.heads());
    }
    let names = (0..graph.nodes()).map(|row| graph.names().get(row).to_string());
    assert_eq!(Vec::from_iter(names).len(), SMALL_NODES);
}

/// As a faulty writer might leave them.
#[test]
fn wrong_contents_under_right_checksums_are_refused_or_harmless() {
    mapping_and_copying().into_iter().for_each(check_wrong_contents);
}

fn check_wrong_contents(context: Context) {
    let job = &Job::new(&context);
    for name_kind in NAME_KINDS {
        let bytes = small_file(job, name_kind);
        let sections = DggHeader::read(&bytes, bytes.len() as u64).unwrap().sections();
        let structure = [sections.heads, sections.offsets, sections.ranks];
        for place in offset_of!(DggHeader, nodes)..bytes.len() {
            for flipped_bit in [0x01, 0x80] {
                let mut changed = bytes.clone();
                changed[place] ^= flipped_bit;
                mend_checksums(&mut changed);
                match opened(job, &changed) {
                    Err(error) => assert_eq!(error.kind(), ErrorKind::Parse, "{error}"),
                    Ok(graph) => {
                        assert!(!structure.iter().any(|bytes| bytes.contains(&place)), "{place}");
                        assert_is_usable(job, &graph);
                    }
                }
            }
        }
    }
}
