//! A ZIP file whose parts are compressed a piece at a time, so that threads can share a large one.

use std::io::{Error, Result, Write};

use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};
use zlib_rs::crc32::{crc32, crc32_combine};
use zlib_rs::{Deflate, DeflateFlush, compress_bound};

/// The quickest, since compressing is the slowest step of a default run.
const LEVEL: i32 = 1;
const WINDOW_BITS: u8 = 15;
/// An empty block that says that no other follows.
const LAST_BLOCK: [u8; 2] = [3, 0];

/// Compressed blocks that end on a byte, so that another piece may follow.
pub(super) struct Piece {
    blocks: Vec<u8>,
    crc: u32,
    size: u64,
}

impl Piece {
    pub fn of(text: impl AsRef<[u8]>) -> Self {
        let (text, mut deflate) = (text.as_ref(), Deflate::new(LEVEL, false, WINDOW_BITS));
        let mut blocks = vec![0; compress_bound(text.len()) + 16];
        deflate.compress(text, &mut blocks, DeflateFlush::SyncFlush).expect("there is room");
        blocks.truncate(deflate.total_out() as usize);
        blocks.shrink_to_fit();
        Self { blocks, crc: crc32(0, text), size: text.len() as u64 }
    }
}

pub(super) fn encode(parts: Vec<(String, Vec<Piece>)>) -> Result<Vec<u8>> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, pieces) in parts {
        let file = archive.new_file(&name).compression_method(CompressionMethod::DEFLATE);
        let (mut file, mut crc, mut size) = (file.start().map_err(Error::other)?.0, 0, 0);
        for piece in pieces {
            file.write_all(&piece.blocks)?;
            (crc, size) = (crc32_combine(crc, piece.crc, piece.size), size + piece.size);
        }
        file.write_all(&LAST_BLOCK)?;
        file.finish(DataDescriptorOutput::new(crc, size)).map_err(Error::other)?;
    }
    archive.finish().map_err(Error::other)
}
