//! From a file's bytes to its text: unpacked if it is compressed, and as UTF-8.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::rc::Rc;

use flate2::bufread::GzDecoder;

use crate::error::{Error, Result};
use crate::memory;

/// The extensions of compressed files, which say nothing of the format within.
pub const EXTENSIONS: [&str; 5] = ["gz", "bz2", "xz", "zst", "zstd"];
/// Text may be `MAX_EXPANSION` times its compressed size, and `FREE_BYTES` more.
const MAX_EXPANSION: u64 = 500;
const FREE_BYTES: u64 = 32 << 20;
/// Twice what `xz -9` needs, and zstd's own limit.
const MAX_WINDOW: u64 = 128 << 20;
/// The decoder, and the blocks of text that are allocated before it.
const BZIP2_BYTES: usize = 8 << 20;
/// Enough of a file's start to tell its kind.
const MAGIC_BYTES: u64 = 10;
/// Packed bytes that are read at a time.
const BUFFER_BYTES: usize = 1 << 16;

pub fn text<'a>(path: &Path, mut file: Box<dyn Read + 'a>) -> Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    file.by_ref().take(MAGIC_BYTES).read_to_end(&mut start).map_err(Error::io(path))?;
    let packed = Rc::new(Cell::new(0));
    let counted =
        ByteCounter { bytes: io::Cursor::new(start.clone()).chain(file), count: packed.clone() };
    let file = BufReader::with_capacity(BUFFER_BYTES, counted);
    // Each kind of file starts with magic bytes of its own.
    let bytes: Box<dyn Read + 'a> = match start[..] {
        // gzip
        [0x1f, 0x8b, ..] => Box::new(GzipMembers(Some(GzDecoder::new(file)))),
        // bzip2, with its first block or with none
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31, 0x41, 0x59, ..]
        | [b'B', b'Z', b'h', b'1'..=b'9', 0x17, 0x72, ..] => {
            // Its decoder takes a lack of memory for a fault in the file.
            memory::check_headroom(BZIP2_BYTES)?;
            Box::new(bzip2::bufread::MultiBzDecoder::new(file))
        }
        // xz
        [0xfd, b'7', b'z', b'X', b'Z', ..] => {
            let flags = liblzma::stream::CONCATENATED;
            let stream = liblzma::stream::Stream::new_stream_decoder(MAX_WINDOW, flags);
            let stream = stream.map_err(|_| memory::refused::<u8>(memory::HEADROOM))?;
            Box::new(liblzma::bufread::XzDecoder::new_stream(file, stream))
        }
        // zstd, or a frame that its decoder skips
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            Box::new(zstd::Decoder::with_buffer(file).map_err(Error::io(path))?)
        }
        _ if start.starts_with(&super::dgg::MAGIC) => {
            return Err(Error::corrupt(path, "a .dgg is mapped, so it must be given as a file"));
        }
        _ => Box::new(file),
    };
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    let limited = ExpansionLimit { bytes, packed, unpacked: 0 };
    Ok(Box::new(decoder.utf8_passthru(true).strip_bom(true).build(limited)))
}

/// Whether xz or zstd could not get its window.
pub fn lacked_memory(error: &io::Error) -> bool {
    let of_xz = error.get_ref().and_then(|error| error.downcast_ref::<liblzma::stream::Error>());
    of_xz == Some(&liblzma::stream::Error::Mem) || error.to_string().starts_with("Allocation error")
}

/// The members of a gzip file, one after the other. Tapes and some archivers pad them with zeros.
/// It is `None` after the last.
struct GzipMembers<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for GzipMembers<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = skip_zeros(member.get_mut())?;
            self.0 =
                self.0.take().filter(|_| has_more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

/// Returns whether anything follows them.
fn skip_zeros(file: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = file.fill_buf()?;
        let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!bytes.is_empty());
        }
        file.consume(zeros);
    }
}

/// Counts the bytes that pass through it.
struct ByteCounter<R> {
    bytes: R,
    count: Rc<Cell<u64>>,
}

impl<R: Read> Read for ByteCounter<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer).inspect(|&read| self.count.update(|count| count + read as u64))
    }
}

/// Fails once the unpacked bytes outgrow the packed ones by too much.
struct ExpansionLimit<R> {
    bytes: R,
    packed: Rc<Cell<u64>>,
    unpacked: u64,
}

impl<R: Read> Read for ExpansionLimit<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        self.unpacked += read as u64;
        check_expansion(self.packed.get(), self.unpacked, "unpack it first")
            .map_err(|cause| io::Error::new(io::ErrorKind::FileTooLarge, cause))?;
        Ok(read)
    }
}

/// Keeps a small file from unpacking into more than any disk or memory holds. `advice` is the way
/// out for a file that is sound.
pub fn check_expansion(packed: u64, unpacked: u64, advice: &str) -> Result<(), String> {
    if unpacked > MAX_EXPANSION.saturating_mul(packed).saturating_add(FREE_BYTES) {
        return Err(format!(
            "the file expands past the limit of {MAX_EXPANSION} times its size; if that is right, {advice}"
        ));
    }
    Ok(())
}
