//! Hands libFuzzer's input to the reader that `BOTYARD_FUZZ` names, in the folder of its corpus.
//! If it names none, this lists them.

#![no_main]

use botyard_fuzz::Reader;
use std::sync::LazyLock;

static READER: LazyLock<Reader> = LazyLock::new(|| {
    let Ok(name) = std::env::var("BOTYARD_FUZZ") else {
        Reader::all().iter().for_each(|reader| println!("{}", reader.name()));
        std::process::exit(0);
    };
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
