//! Text as people save it, and as they should read it.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// Reads UTF-8, or UTF-16 that begins with a byte-order mark.
///
/// Stray bytes become U+FFFD, so that a Latin-1 comment does not cost the user a whole map.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Makes plain the no-break and other spaces that mail and word processors put in, and drops the
/// marks that cannot be seen. Lines stay as they are.
pub fn with_plain_spaces(text: &str) -> String {
    let is_visible = |letter: &char| !"\u{ad}\u{200b}\u{2060}\u{feff}".contains(*letter);
    let plain =
        |letter: char| if letter.is_whitespace() && !letter.is_ascii() { ' ' } else { letter };
    text.chars().filter(is_visible).map(plain).collect()
}

/// `time_limit` as "Time limit".
pub fn label(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    let words = first
        .chain(letters)
        .collect::<String>()
        .replace('_', " ")
        .replace("Rms", "RMS")
        .replace("Gps", "GPS");
    // "Time to 90" is of a percentage.
    if words.starts_with("Time to 9") { words + "%" } else { words }
}

/// A labelled value, to be shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    pub label: String,
    pub value: String,
    /// May be empty.
    pub help: String,
}

impl Fact {
    pub fn new(label: &str, value: impl Into<String>) -> Self {
        Self { label: label.to_owned(), value: value.into(), help: String::new() }
    }
}

/// FNV-1a, a letter at a time. It tells texts apart, and keeps no secret.
pub fn fnv_hash(text: &str) -> u32 {
    text.chars().fold(0x811c_9dc5, |hash, it| (hash ^ u32::from(it)).wrapping_mul(0x0100_0193))
}
