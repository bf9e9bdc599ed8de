//! Compressing collections.

use std::mem::MaybeUninit;

use super::collection::dg_collection;
use super::context::{dg_context, job};
use super::options::{dg_options, or_default, within};
use super::pointers::{array, buffer, required};
use super::status::{dg_error, dg_status, guard};
use crate::compress::{CompressOptions, Compressed, Partitioner, compress, decompress};

/// Ring systems and merges of blocks, kept where they shorten the code.
pub const DG_PARTITIONER_SEARCH: u32 = 0;
pub const DG_PARTITIONER_LOUVAIN: u32 = 1;
pub const DG_PARTITIONER_LABEL_PROPAGATION: u32 = 2;
pub const DG_PARTITIONER_BLOCK_MODEL: u32 = 3;
/// The options' model, which is from `deepgraphlet-train pnc`.
pub const DG_PARTITIONER_LEARNED: u32 = 4;

const PARTITIONERS: [(u32, Partitioner); 5] = [
    (DG_PARTITIONER_SEARCH, Partitioner::Search),
    (DG_PARTITIONER_LOUVAIN, Partitioner::Louvain),
    (DG_PARTITIONER_LABEL_PROPAGATION, Partitioner::LabelPropagation),
    (DG_PARTITIONER_BLOCK_MODEL, Partitioner::BlockModel),
    (DG_PARTITIONER_LEARNED, Partitioner::Learned),
];

/// The parts of a compressed collection, and their total.
pub const DG_BITS_HEADER: u32 = 0;
pub const DG_BITS_DICTIONARY: u32 = 1;
pub const DG_BITS_BLOCKS: u32 = 2;
pub const DG_BITS_CUTS: u32 = 3;
/// With the attributes.
pub const DG_BITS_LABELS: u32 = 4;
pub const DG_BITS_TOTAL: u32 = 5;
/// What three codes that learn nothing would spend on the structure.
pub const DG_BITS_UNIFORM: u32 = 6;
pub const DG_BITS_EDGE_LIST: u32 = 7;
pub const DG_BITS_ERDOS_RENYI: u32 = 8;

const PARTS: [u32; crate::compress::PARTS.len()] = [
    DG_BITS_HEADER,
    DG_BITS_DICTIONARY,
    DG_BITS_BLOCKS,
    DG_BITS_CUTS,
    DG_BITS_LABELS,
    DG_BITS_TOTAL,
    DG_BITS_UNIFORM,
    DG_BITS_EDGE_LIST,
    DG_BITS_ERDOS_RENYI,
];

/// The immutable result of dg_collection_compress().
pub struct dg_compressed {
    result: Compressed,
}

/// Compressing: one of DG_PARTITIONER_*. The default is DG_PARTITIONER_SEARCH.
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_partitioner(
    options: Option<&mut dg_options>,
    partitioner: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        required(options, "options")?.partitioner =
            PARTITIONERS[within(partitioner, 0..=PARTITIONERS.len() - 1, "partitioner")?].1;
        Ok(())
    })
}

/// Compressing: unless `structure_only` is 0, the default, drop all labels and attributes.
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_structure_only(
    options: Option<&mut dg_options>,
    structure_only: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        required(options, "options")?.structure_only = structure_only != 0;
        Ok(())
    })
}

/// Nothing is lost but the numbering of each graph's nodes, and the result has been decoded and checked.
/// So a collection that had loops, or an edge with two different values, is DG_ERROR_ARGUMENT, unless
/// only the structure is asked for. The time is about linear in the edges.
#[unsafe(no_mangle)]
pub extern "C" fn dg_collection_compress(
    context: Option<&dg_context>,
    collection: Option<&dg_collection>,
    options: Option<&dg_options>,
    compressed: Option<&mut MaybeUninit<Box<dg_compressed>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let (collection, out) =
            (&required(collection, "collection")?.collection, required(compressed, "compressed")?);
        let &dg_options { structure_only, partitioner, ref estimate, .. } = or_default(options);
        let options =
            CompressOptions { structure_only, partitioner, model: estimate.model.clone() };
        out.write(Box::new(dg_compressed {
            result: compress(&job(context), collection, &options)?,
        }));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dg_compressed_free(compressed: Option<Box<dg_compressed>>) {
    drop(compressed);
}

/// The file, as `deepgraphlet compress` writes it. `needed`, which may be NULL, receives its size even
/// where the call fails for a short or NULL `bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_compressed_bytes(
    compressed: Option<&dg_compressed>,
    bytes: *mut u8,
    length: u64,
    needed: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let file = &required(compressed, "compressed")?.result.bytes;
        needed.map(|needed| needed.write(file.len() as u64));
        // SAFETY: the header's contract.
        unsafe { buffer(bytes, length, file.len(), "bytes") }?.copy_from_slice(file);
        Ok(())
    })
}

/// `part` is one of DG_BITS_*.
#[unsafe(no_mangle)]
pub extern "C" fn dg_compressed_bits(
    compressed: Option<&dg_compressed>,
    part: u32,
    bits: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let part = within(part, 0..=PARTS.len() - 1, "part").map(|part| PARTS[part] as usize)?;
        required(bits, "bits")?.write(required(compressed, "compressed")?.result.bits[part]);
        Ok(())
    })
}

/// The dictionary's atoms, the most used first, each with its number of blocks as its label. There may
/// be none. dg_patterns_from_collection() makes patterns of them.
#[unsafe(no_mangle)]
pub extern "C" fn dg_compressed_dictionary(
    context: Option<&dg_context>,
    compressed: Option<&dg_compressed>,
    atoms: Option<&mut MaybeUninit<Box<dg_collection>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let (compressed, out) = (required(compressed, "compressed")?, required(atoms, "atoms")?);
        out.write(dg_collection::new(compressed.result.dictionary(&job(context))?, Vec::new()));
        Ok(())
    })
}

/// The same graphs in the same order, each isomorphic to its original. It needs no ONNX Runtime. Bytes
/// that are cut short or damaged are DG_ERROR_PARSE. Sizes that they could not hold are DG_ERROR_LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_collection_decompress(
    context: Option<&dg_context>,
    bytes: *const u8,
    length: u64,
    collection: Option<&mut MaybeUninit<Box<dg_collection>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let (bytes, out) =
            (unsafe { array(bytes, length, "bytes") }?, required(collection, "collection")?);
        out.write(dg_collection::new(decompress(&job(context), bytes)?, Vec::new()));
        Ok(())
    })
}
