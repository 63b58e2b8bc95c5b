//! Gives the page and its workers one id, a hash of all that they are built from.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

const SOURCES: &[&str] = &[
    "src",
    "../core/src",
    "../experiments/src",
    "../hardware/src",
    "../logs/src",
    "../python/botyard",
    "../workbench/src",
    "../../static/blocks",
    "../../static/editor",
    "../../static/python",
    "../../static/worker.js",
    "../../Cargo.lock",
];

fn main() -> io::Result<()> {
    // Without this check, the compiler would list dozens of missing types and not the cause.
    if env::var_os("CARGO_CFG_WEB_SYS_UNSTABLE_APIS").is_none() {
        println!(
            "cargo::error=add --cfg=web_sys_unstable_apis to RUSTFLAGS, or unset RUSTFLAGS so that \
             .cargo/config.toml applies"
        );
    }
    let mut hasher = DefaultHasher::new();
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
        hash(Path::new(source), &mut hasher)?;
    }
    println!("cargo::rustc-env=BUILD_ID={:016x}", hasher.finish());
    Ok(())
}

fn hash(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let mut entries =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| hash(entry, hasher))
}
