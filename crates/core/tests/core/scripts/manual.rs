//! The manual's scripts work as it says, and its reference is the library's own.

use super::*;
use botyard_core::script::{Language, manual};
use std::fs;

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/");
const FUNCTIONS: &str = "generated/functions.md";
const PREAMBLE: &str = "# Functions

These are what a robot's program can call, in [Rhai](../learn/rhai.md) and, as `robot.name`, in [Python](../learn/python.md).
In Rhai, any function can also be called on its first argument: `abs(x)` is `x.abs()`.
This page is generated from their declarations.
";

fn page(name: &str) -> String {
    fs::read_to_string(format!("{DOCS}{name}")).unwrap()
}

fn examples(name: &str) -> Vec<String> {
    page(name)
        .split("```rhai\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

#[test]
fn the_reference_s_examples_print_what_their_comments_say() {
    let examples = examples("learn/rhai.md");
    assert!(examples.len() >= 5);
    for source in examples {
        let run = alone(&source, "20");
        let said: Vec<&str> =
            source.lines().filter_map(|line| Some(line.split_once("// prints ")?.1)).collect();
        assert_eq!(printed(&run), said, "{source}\n{:?}", run.report().faults);
        assert!(!said.is_empty() && run.report().faults.is_empty());
    }
}

#[test]
fn the_reference_is_current() {
    let mut current = PREAMBLE.to_owned();
    for chapter in manual(Language::Rhai) {
        let rows =
            chapter.functions.iter().map(|(usage, summary)| format!("| `{usage}` | {summary} |\n"));
        let (title, introduction, rows) =
            (chapter.title, chapter.introduction, String::from_iter(rows));
        current.push_str(&format!(
            "\n## {title}\n\n{introduction}\n\n| Function | |\n|---|---|\n{rows}"
        ));
    }
    if std::env::var_os("BOTYARD_UPDATE").is_some() {
        fs::write(format!("{DOCS}{FUNCTIONS}"), &current).unwrap();
    }
    assert!(page(FUNCTIONS) == current, "run BOTYARD_UPDATE=1 cargo test");
}
