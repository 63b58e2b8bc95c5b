//! Walks through the records of an MCAP file, as far as they go.
//!
//! A recording that was killed has no index, and ends in the middle of a chunk. The library's readers
//! would lose that chunk, so the framing is followed here.

use botyard_core::base::error::{Error, Result, excerpt};
use botyard_core::base::limits;
use mcap::records::{Record, op};
use std::io::{self, Read};

/// Before a chunk's compression come two times, its size and its checksum.
const CHUNK_HEAD: usize = 28;

pub struct Walk<F> {
    /// It is given each schema, channel and message.
    pub visit: F,
    /// Bytes that have been unpacked so far.
    pub unpacked: u64,
}

impl<F: FnMut(Record) -> Result<()>> Walk<F> {
    /// Gives whether the file is whole.
    pub fn file(&mut self, bytes: &[u8]) -> Result<bool> {
        let mut is_whole = bytes.len() > mcap::MAGIC.len() && bytes.ends_with(mcap::MAGIC);
        for (opcode, body) in records(bytes.strip_prefix(mcap::MAGIC).unwrap_or_default()) {
            match opcode {
                op::DATA_END => break,
                op::CHUNK => is_whole &= self.chunk(body)?,
                _ => is_whole &= self.record(opcode, body)?,
            }
        }
        Ok(is_whole)
    }

    fn chunk(&mut self, body: &[u8]) -> Result<bool> {
        let Some((compression, packed)) = chunk_parts(body) else {
            return Ok(false);
        };
        let mut unpacked = Vec::new();
        let room =
            limits::UNPACKED_LOG_BYTES.saturating_sub(self.unpacked).min(limits::LOG_CHUNK_BYTES);
        let mut unpack = |reader: &mut dyn Read| reader.take(room + 1).read_to_end(&mut unpacked);
        let outcome = match compression {
            b"" => Ok(0),
            b"lz4" => unpack(&mut lz4_flex::frame::FrameDecoder::new(packed)),
            b"zstd" => ruzstd::decoding::StreamingDecoder::new(packed)
                .map_err(io::Error::other)
                .and_then(|mut decoder| unpack(&mut decoder)),
            other => {
                let name = excerpt(other.escape_ascii());
                return Err(Error::new(format!(
                    "it is compressed with \"{name}\"; use zstd, lz4 or none"
                )));
            }
        };
        if unpacked.len() as u64 > room {
            return Err(Error::new(
                "it is too large once unpacked; keep only the scans, odometry and tf",
            ));
        }
        self.unpacked += unpacked.len() as u64;
        let mut is_whole = outcome.is_ok();
        for (opcode, body) in records(if compression.is_empty() { packed } else { &unpacked }) {
            is_whole &= self.record(opcode, body)?;
        }
        Ok(is_whole)
    }

    fn record(&mut self, opcode: u8, body: &[u8]) -> Result<bool> {
        if ![op::SCHEMA, op::CHANNEL, op::MESSAGE].contains(&opcode) {
            return Ok(true);
        }
        mcap::parse_record(opcode, body).map_or(Ok(false), |it| (self.visit)(it).map(|()| true))
    }
}

/// Each opcode with its body. The last body may be cut short.
fn records(mut bytes: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    std::iter::from_fn(move || {
        let (&opcode, rest) = bytes.split_first()?;
        let (length, rest) = rest.split_first_chunk()?;
        let body;
        (body, bytes) = rest.split_at(u64::from_le_bytes(*length).min(rest.len() as u64) as usize);
        Some((opcode, body))
    })
}

/// The name of its compression, and its records.
fn chunk_parts(body: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = body.get(CHUNK_HEAD..)?.split_first_chunk()?;
    let (compression, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    Some((compression, rest.get(size_of::<u64>()..)?))
}
