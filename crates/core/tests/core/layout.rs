//! The blocks of `lib.rs` are the architecture.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|it| !it.is_empty())
}

/// A file or a folder's code, less its comments and tests.
fn code(path: &Path) -> String {
    if let Ok(entries) = fs::read_dir(path) {
        let is_test = |path: &Path| {
            ["tests", "testing", "soak", "schema"].iter().any(|it| path.file_stem().unwrap() == *it)
        };
        let paths = entries.map(|entry| entry.unwrap().path());
        return paths.filter(|path| !is_test(path)).map(|path| code(&path)).collect();
    }
    let text = fs::read_to_string(path.with_extension("rs")).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    lines.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The first name of each path that starts from the crate's root.
fn imports(code: &str) -> impl Iterator<Item = &str> {
    code.split("crate::").skip(1).flat_map(|rest| {
        let paths = match rest.strip_prefix('{') {
            Some(list) => list.split(';').next().unwrap().split(',').collect(),
            None => vec![rest],
        };
        paths.into_iter().filter_map(|path| words(path).next())
    })
}

#[test]
fn imports_run_one_way() {
    let root = fs::read_to_string(format!("{SOURCE}/lib.rs")).unwrap();
    let (mut levels, mut homes) = (BTreeMap::new(), BTreeMap::new());
    for (level, block) in root.split("\n\n").enumerate() {
        for line in block.lines() {
            match words(line).collect::<Vec<_>>()[..] {
                ["mod", name] | ["pub", "mod", name] => drop(levels.insert(name, level)),
                ["pub", "use", home, ref names @ ..] => {
                    homes.extend(names.iter().map(|&it| (it, home)))
                }
                _ => {}
            }
        }
    }
    let mut edges = BTreeSet::new();
    for &module in levels.keys() {
        let code = code(&Path::new(SOURCE).join(module));
        let used = imports(&code).map(|name| homes.get(name).copied().unwrap_or(name));
        let used = used.filter_map(|name| Some(*levels.get_key_value(name)?.0));
        edges.extend(used.filter(|&other| other != module).map(|other| (module, other)));
    }
    let is_wrong =
        |&&(from, to): &&(&str, &str)| levels[to] > levels[from] || edges.contains(&(to, from));
    assert!(edges.contains(&("simulation", "scenario")));
    assert_eq!(edges.iter().filter(is_wrong).collect::<Vec<_>>(), [] as [&(&str, &str); 0]);
}
