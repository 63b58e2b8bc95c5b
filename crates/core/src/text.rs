//! Text files as people save them.

use crate::error::{Error, Result};
use std::borrow::Cow;

/// Reads UTF-8 or UTF-16, with or without a byte-order mark.
///
/// Stray bytes become U+FFFD, so that a Latin-1 comment does not cost the user a whole map.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units)
            .map(Cow::Owned)
            .map_err(|_| Error::new("the text is damaged; save it again as UTF-8"))
    };
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => Ok(String::from_utf8_lossy(rest)),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=127, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=127, ..] => utf16(bytes, u16::from_be_bytes),
        _ => Ok(String::from_utf8_lossy(bytes)),
    }
}
