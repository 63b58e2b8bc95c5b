//! Hands libFuzzer's input to the reader that `BOTYARD_FUZZ` names, in the folder of its corpus.

#![no_main]

use botyard_fuzz::Reader;
use std::sync::LazyLock;

static READER: LazyLock<Reader> = LazyLock::new(|| {
    let name = std::env::var("BOTYARD_FUZZ").unwrap_or_default();
    Reader::all().into_iter().find(|reader| reader.name() == name).expect("no such reader")
});

fn write_samples() {
    for (number, sample) in READER.samples().iter().enumerate() {
        std::fs::write(format!("sample-{number}"), sample).expect("cannot write a sample");
    }
}

libfuzzer_sys::fuzz_target!(init: write_samples(), |bytes: &[u8]| {
    READER.read(bytes);
});
