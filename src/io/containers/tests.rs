//! Damaged containers: each gives a graph or a message, and no parser panics.

use std::io::{Cursor, Write};
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::Index;
use zip::write::SimpleFileOptions;

use crate::context::Context;
use crate::error::{ErrorKind, Result};
use crate::graph::Graph;
use crate::io::{ReadOptions, read_graph_from_bytes};
use crate::job::Job;
use crate::testing::{seeded, threads};

/// Every sample is a cycle of this length.
const NODES: i32 = 40;

/// A file, or the entries of a zip. Those are changed before they get their checksums.
#[derive(Clone, Debug)]
enum Sample {
    Plain(Vec<u8>),
    Zip(Vec<(&'static str, Vec<u8>)>),
}

impl Sample {
    fn bytes(&self) -> Vec<u8> {
        let entries = match self {
            Sample::Plain(bytes) => return bytes.clone(),
            Sample::Zip(entries) => entries,
        };
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        for (name, bytes) in entries {
            zip.start_file(*name, stored).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }
}

fn sources() -> impl Iterator<Item = i32> {
    0..NODES
}

fn targets() -> impl Iterator<Item = i32> {
    sources().map(|node| (node + 1) % NODES)
}

fn npy(shape: &str, cells: impl Iterator<Item = i32>) -> Vec<u8> {
    let fields = format!("{{'descr': '<i4', 'fortran_order': False, 'shape': {shape}, }}\n");
    let length = (fields.len() as u16).to_le_bytes();
    let header = [b"\x93NUMPY\x01\x00", &length[..], fields.as_bytes()].concat();
    header.into_iter().chain(cells.flat_map(i32::to_le_bytes)).collect()
}

fn numpy_samples() -> Vec<Sample> {
    let edge_index = npy(&format!("(2, {NODES})"), sources().chain(targets()));
    let shape = ("shape.npy", npy("(2,)", [NODES, NODES].into_iter()));
    let vector = format!("({NODES},)");
    vec![
        Sample::Plain(edge_index.clone()),
        Sample::Zip(vec![("edge_index.npy", edge_index)]),
        Sample::Zip(vec![
            ("indptr.npy", npy(&format!("({},)", NODES + 1), 0..=NODES)),
            ("indices.npy", npy(&vector, targets())),
            ("data.npy", npy(&vector, 1..=NODES)),
            shape.clone(),
        ]),
        Sample::Zip(vec![
            ("row.npy", npy(&vector, sources())),
            ("col.npy", npy(&vector, targets())),
            shape,
        ]),
    ]
}

#[cfg(feature = "parquet-xlsx")]
mod of_the_feature {
    use std::sync::Arc;

    use parquet::basic::{Compression, Encoding};
    use parquet::column::writer::ColumnWriter;
    use parquet::data_type::ByteArray;
    use parquet::file::properties::{WriterProperties, WriterVersion};
    use parquet::file::writer::SerializedFileWriter;

    use super::*;

    pub fn samples() -> Vec<Sample> {
        use Encoding::*;
        let types_and_encodings: [(&str, &[Encoding]); 4] = [
            ("int64", &[PLAIN, RLE_DICTIONARY, DELTA_BINARY_PACKED, BYTE_STREAM_SPLIT]),
            ("float", &[PLAIN, BYTE_STREAM_SPLIT]),
            ("binary", &[PLAIN, RLE_DICTIONARY, DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY]),
            (
                "fixed_len_byte_array(3)",
                &[PLAIN, RLE_DICTIONARY, DELTA_BYTE_ARRAY, BYTE_STREAM_SPLIT],
            ),
        ];
        let mut samples = vec![xlsx()];
        for (cell_type, encodings) in types_and_encodings {
            for &encoding in encodings {
                samples.push(parquet(
                    cell_type,
                    encoding,
                    WriterVersion::PARQUET_1_0,
                    Compression::UNCOMPRESSED,
                ));
                samples.push(parquet(
                    cell_type,
                    encoding,
                    WriterVersion::PARQUET_2_0,
                    Compression::SNAPPY,
                ));
            }
        }
        samples
    }

    fn parquet(
        cell_type: &str,
        encoding: Encoding,
        version: WriterVersion,
        codec: Compression,
    ) -> Sample {
        let schema =
            format!("message m {{ optional {cell_type} source; required {cell_type} target; }}");
        let schema = parquet::schema::parser::parse_message_type(&schema).unwrap();
        let properties =
            WriterProperties::builder().set_writer_version(version).set_compression(codec);
        let properties = match encoding {
            Encoding::RLE_DICTIONARY => properties,
            _ => properties.set_dictionary_enabled(false).set_encoding(encoding),
        };
        let properties = Arc::new(properties.set_offset_index_disabled(true).build());
        let mut file = SerializedFileWriter::new(Vec::new(), Arc::new(schema), properties).unwrap();
        let mut group = file.next_row_group().unwrap();
        let levels = [1; NODES as usize];
        for (ids, levels) in
            [(Vec::from_iter(sources()), Some(&levels[..])), (Vec::from_iter(targets()), None)]
        {
            let ids = ids.into_iter();
            let name = |id: i32| ByteArray::from(format!("n{id:02}").as_str());
            let mut column = group.next_column().unwrap().unwrap();
            let written = match column.untyped() {
                ColumnWriter::Int64ColumnWriter(column) => {
                    column.write_batch(&Vec::from_iter(ids.map(i64::from)), levels, None)
                }
                ColumnWriter::FloatColumnWriter(column) => {
                    column.write_batch(&Vec::from_iter(ids.map(|id| id as f32)), levels, None)
                }
                ColumnWriter::ByteArrayColumnWriter(column) => {
                    column.write_batch(&Vec::from_iter(ids.map(name)), levels, None)
                }
                ColumnWriter::FixedLenByteArrayColumnWriter(column) => {
                    column.write_batch(&Vec::from_iter(ids.map(|id| name(id).into())), levels, None)
                }
                _ => unreachable!(),
            };
            written.unwrap();
            column.close().unwrap();
        }
        group.close().unwrap();
        Sample::Plain(file.into_inner().unwrap())
    }

    fn xlsx() -> Sample {
        let relation = |kind: &str, target: &str| {
            let kind = format!(
                "http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}"
            );
            format!(
                "<Relationships><Relationship Id='r' Type='{kind}' Target='{target}'/></Relationships>"
            )
        };
        let workbook =
            "<workbook><sheets><sheet name='S' sheetId='1' r:id='r'/></sheets></workbook>";
        let header = "<row r='1'><c r='A1' t='s'><v>0</v></c><c r='B1' t='inlineStr'><is><t>target</t></is></c></row>";
        let row =
            |(source, target)| format!("<row><c><v>{source}</v></c><c><v>{target}</v></c></row>");
        let rows = String::from_iter(sources().zip(targets()).map(row));
        let sheet = format!(
            "<worksheet><dimension ref='A1:B9'/><sheetData>{header}{rows}</sheetData></worksheet>"
        );
        Sample::Zip(vec![
            ("_rels/.rels", relation("officeDocument", "xl/workbook.xml").into()),
            ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml").into()),
            ("xl/workbook.xml", workbook.into()),
            ("xl/sharedStrings.xml", "<sst uniqueCount='1'><si><t>source</t></si></sst>".into()),
            ("xl/worksheets/sheet1.xml", sheet.into()),
        ])
    }
}

fn samples() -> Vec<Sample> {
    let samples = numpy_samples().into_iter();
    #[cfg(feature = "parquet-xlsx")]
    let samples = samples.chain(of_the_feature::samples());
    samples.collect()
}

fn read(bytes: &[u8]) -> Result<Graph> {
    // A change may declare millions of nodes.
    let context = Context { memory_budget: Some(8 << 20), ..threads(1) };
    let reading =
        read_graph_from_bytes(&Job::new(&context), bytes, Path::new("x"), &ReadOptions::default());
    Ok(reading?.graph)
}

#[test]
fn each_sample_is_the_cycle_and_no_cut_of_it_is_read() {
    for sample in samples() {
        let bytes = sample.bytes();
        let graph = read(&bytes).unwrap();
        assert_eq!([graph.nodes(), graph.edges()], [NODES as usize; 2]);
        assert_eq!(graph.max_degree(), 2);
        for end in (super::kind::START_BYTES..bytes.len()).step_by(7) {
            let error = read(&bytes[..end]).err().expect("a cut file is refused");
            assert!(error.to_string().contains("cut short"), "{error}");
        }
    }
}

/// Bytes that overwrite others: any one, or what makes a count or a length large or zero.
fn any_bytes() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        4 => any::<u8>().prop_map(|byte| vec![byte]),
        2 => (0..20u8).prop_map(|byte| vec![byte]),
        1 => Just(vec![0xff, 0xff, 0xff, 0x7f]),
        1 => Just(vec![0xfe, 0xff, 0xff, 0xff, 0x07]),
        1 => Just(b"999999999999".to_vec()),
    ]
}

proptest! {
    #![proptest_config(seeded(std::env::var("FUZZ_CASES").map_or(5000, |cases| cases.parse().unwrap())))]
    #[test]
    fn a_changed_container_gives_a_graph_or_a_message(
        mut sample in prop::sample::select(samples()),
        is_checksum_kept: bool,
        changes in prop::collection::vec((any::<Index>(), any::<Index>(), any_bytes()), 1..4),
    ) {
        if is_checksum_kept {
            sample = Sample::Plain(sample.bytes());
        }
        for (entry, start, new_bytes) in changes {
            let bytes = match &mut sample {
                Sample::Plain(bytes) => bytes,
                Sample::Zip(entries) => &mut entry.get_mut(entries).1,
            };
            let start = start.index(bytes.len());
            bytes[start..].iter_mut().zip(new_bytes).for_each(|(old, new)| *old = new);
        }
        if let Err(error) = read(&sample.bytes()) {
            prop_assert_ne!(error.kind(), ErrorKind::Io, "{}", error);
            prop_assert!(!error.to_string().contains("its parser failed"), "a parser panicked");
            prop_assert!(error.to_string().len() < 1000, "the message quotes too much");
        }
    }
}
