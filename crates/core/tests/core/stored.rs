//! What users have stored must open whole in every later release. Add to these files; never edit one.

use botyard_core::{Link, Scenario, Simulation};
use serde_json::Value;
use std::fs;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/stored/format-1");

/// A later release may add fields, but must keep each of these.
#[track_caller]
fn assert_holds(opened: &Value, stored: &Value, path: &str) {
    match stored {
        Value::Object(fields) => {
            for (key, field) in fields {
                assert_holds(&opened[key], field, &format!("{path}.{key}"));
            }
        }
        _ => assert_eq!(opened, stored, "{path}"),
    }
}

#[test]
fn each_file_and_link_of_format_1_opens_whole_and_runs() {
    let links = fs::read_to_string(format!("{FOLDER}/links.txt")).unwrap();
    assert!(links.lines().count() > 10);
    for (name, url) in links.lines().map(|line| line.split_once(' ').unwrap()) {
        let text = fs::read_to_string(format!("{FOLDER}/{name}.json")).unwrap();
        let scenario = Scenario::from_json(&text).unwrap();
        let [opened, stored] =
            [&scenario.to_json(), &text].map(|it| serde_json::from_str(it).unwrap());
        assert_holds(&opened, &stored, name);
        assert_eq!(Link::parse(url).unwrap().scenario, scenario);

        let mut simulation = Simulation::new(&scenario).unwrap();
        (0..20).for_each(|_| simulation.step());
        assert_eq!((simulation.ticks(), simulation.report().faults), (20, vec![]), "{name}");
    }
}
