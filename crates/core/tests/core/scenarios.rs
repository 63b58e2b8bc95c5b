use crate::{assert_refused, preset};
use botyard_core::{Error, Scenario, Simulation};
use botyard_workbench::view;
use serde_json::{Value, json};

fn json(scenario: &Scenario) -> Value {
    serde_json::from_str(&scenario.to_json()).unwrap()
}

fn start(name: &str, path: &str, value: &str) -> Result<Simulation, Error> {
    Simulation::new(&preset(name, &[]).with_edits([(path, value)])?)
}

#[test]
fn a_short_scenario_gets_every_default_and_reads_back_the_same() {
    let scenario = Scenario::from_json(
        r#"{"format": 1, "task": {"name": "wander"}, "arena": {"floor": {"square": {}}},
            "robots": {"a": {"behaviour": "wander", "count": "3"}}}"#,
    )
    .unwrap();
    let group = &json(&scenario)["robots"]["a"];
    assert_eq!(group["count"], 3);
    assert_eq!(group["params"]["keep_off"], 0.2);
    assert_eq!(group["sensors"]["ranges"]["rays"], 8);
    assert_eq!(Scenario::from_json(&scenario.to_json()), Ok(scenario));
}

#[test]
fn a_whole_group_is_set_before_any_of_its_fields() {
    let group = ("robots.bots", r#"{"count": 2, "behaviour": "wander"}"#);
    let behaviour = ("robots.bots.behaviour", "still");
    for edits in [[group, behaviour], [behaviour, group]] {
        let scenario = Scenario::preset("wander").unwrap().with_edits(edits).unwrap();
        let bots = &scenario.document().robots["bots"];
        assert_eq!((bots.count, &*bots.behaviour), (2, "still"));
    }
}

#[test]
fn a_new_behaviour_or_model_resets_its_settings_before_other_edits() {
    let scenario = preset(
        "coverage",
        &[
            ("robots.cleaner.params.spin", "2"),
            ("robots.cleaner.sensors.lidar.rays", "90"),
            ("robots.cleaner.behaviour", "bounce"),
            ("robots.cleaner.model", "puck"),
        ],
    );
    let group = &json(&scenario)["robots"]["cleaner"];
    assert_eq!(group["params"], json!({"spin": 2.0, "shortest_spin": 1.0, "longest_spin": 3.0}));
    assert_eq!(group["body"]["radius"], 0.1);
    assert_eq!(group["sensors"]["lidar"]["rays"], 90);
    assert_eq!(group["sensors"]["compass"], Value::Null);
}

#[test]
fn every_field_of_the_form_takes_its_own_value_back() {
    for entry in view::presets() {
        let scenario = preset(&entry.name, &[]);
        let mut sections = view::form(&scenario);
        sections.extend(sections.clone().into_iter().flat_map(|section| section.folds));
        for field in sections.iter().flat_map(|section| &section.fields) {
            let edited = scenario.with_edits([(field.path.as_str(), field.value.as_str())]);
            assert_eq!(edited.as_ref(), Ok(&scenario), "{}", field.path);
        }
    }
}

#[test]
fn a_bad_value_is_refused_by_field_value_and_remedy() {
    let cases = [
        ("robots.bots.count", "1e9", "is 1000000000.0; it must be a whole number from 1 to 200000"),
        ("robots.bots.count", "2.5", "is 2.5; it must be a whole number"),
        ("robots.bots.behaviour", "wonder", "did you mean \"wander\"?"),
        ("robots.bots.params.woble", "1", "did you mean \"wobble\"?"),
        ("robots.bots.body.radius", "NaN", "is \"NaN\"; it must be a number from 0.01 to 5 m"),
        ("robots.bots.body.drive", "tank", "one of differential, holonomic"),
        ("robots.bots.sensors.ranges", "false", "is needed by \"wander\""),
        ("robots.bot.count", "5", "did you mean \"bots\"?"),
        ("robots.bots.colour", "red", "is not a known field"),
        ("tick", "1e-9", "from 0.001 to 1 s"),
        ("seed", "-1", "is -1; it must be a whole number"),
        ("format", "2", "use a newer Botyard"),
    ];
    for (path, value, words) in cases {
        let error = start("wander", path, value).unwrap_err();
        assert_eq!(error.field(), Some(path));
        assert_refused::<()>(Err(error), words);
    }
}

#[test]
fn an_impossible_arena_or_start_is_refused_with_its_cause() {
    let cases = [
        (
            "robots.cleaner.start",
            r#"{"at": [[10, 2, 0]]}"#,
            "start.at[0] is (10, 2), which is inside a wall",
        ),
        ("robots.cleaner.start", r#"{"at": [[5, 0.7, 0]]}"#, "move it at least 0.175 m"),
        (
            "robots.cleaner",
            r#"{"behaviour": "bounce", "count": 5000}"#,
            "there is room for only about",
        ),
        ("robots.cleaner.body.radius", "4", "fits nowhere"),
        ("arena.obstacles", "[[[0,0],[1,1],[1,0],[0,1]]]", "arena.obstacles[0] crosses itself"),
        ("arena.walls", "[[[1,1],[1,1]]]", "arena.walls[0] has no length"),
        ("arena.floor.outline", "[]", "has no area"),
        ("arena.floor.outline", "[[0,0],[1e300,0],[0,1]]", "keep it within"),
        ("arena.floor.outline", "[[0,0],[1e6,0],[0,1e6]]", "m across"),
        (
            "arena.floor.outline",
            "[[0,0],[5e3,0],[0,5e3]]",
            "coverage can be scored on no more than",
        ),
        ("arena.floor", r#"{"map": {"resolution": 1, "rows": ["4000000000."]}}"#, "from 1 to 8192"),
        (
            "arena.floor",
            r#"{"map": {"resolution": 1, "rows": ["3.", "2."]}}"#,
            "rows[1] has 2 cells",
        ),
        ("arena.floor", r#"{"map": {"resolution": 1, "rows": ["3?"]}}"#, "has no floor"),
    ];
    for (path, value, words) in cases {
        assert_refused(start("coverage", path, value), words);
    }
}

#[test]
fn a_scenario_as_people_save_it_is_the_same_scenario() {
    let clean = preset("coverage", &[]);
    let text = clean.to_json();
    let quoted = text.replace("\"count\": 1", "\"count\": \"1\"").replace("0.05", "\" 0.05\"");
    let saved = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        format!("// Mine, from http://example.org\n/* {{ */{text} // The end"),
        text.replace("\n}", ",\n}").replace("]]", "],]"),
        text.replace("\"lanes\"", "\"Lanes\"").replace("\"vacuum\"", "\"VACUUM\""),
        text.replace("\"robots\"", "\"Robots\"").replace("\"radius\"", "\"RADIUS\""),
        text.replace("\"format\": 1", "\"format\": \"1\""),
        quoted,
    ];
    for other in saved {
        assert_ne!(other, text);
        assert_eq!(Scenario::from_json(&other).as_ref(), Ok(&clean), "{other}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(Scenario::from_json(&botyard_core::base::text::decode(&utf16)), Ok(clean));
}

#[test]
fn a_slip_or_an_ambiguity_is_named() {
    let cases = [
        ("\"time_limit\"", "\"timelimit\"", "did you mean \"time_limit\"?"),
        ("\"behaviour\"", "\"behavior\"", "did you mean \"behaviour\"?"),
        ("\"outline\"", "\"outlin\"", "did you mean \"outline\"?"),
        ("\"differential\"", "\"diferential\"", "did you mean \"differential\"?"),
        ("\"seed\"", "\"seed\": 5, \"Seed\"", "\"seed\" is given twice"),
        ("\"seed\"", "“seed”", "curly quotes"),
        ("\"tick\": 0.05", "\"tick\": \"0,05\"", "tick is \"0,05\""),
    ];
    let text = preset("coverage", &[]).to_json();
    for (right, wrong, words) in cases {
        assert_refused(Scenario::from_json(&text.replace(right, wrong)), words);
    }
}

#[test]
fn text_that_is_no_scenario_is_refused() {
    assert_refused(Scenario::from_json("{\n\"format\": 1,"), "line 2");
    assert_refused(Scenario::from_json("[]"), "format is missing");
    assert_refused(Scenario::from_json(&"[".repeat(100_000)), "recursion limit");
    assert_refused(Scenario::from_json(&"[0,".repeat(1_000_000)), "over the limit");
    assert_refused(Scenario::from_json(&r#"{"a":0},"#.repeat(150_000)), "over the limit");
    assert_refused(Scenario::preset("covrage"), "did you mean \"coverage\"?");
}

#[test]
fn an_object_of_too_many_keys_is_refused_before_it_is_built() {
    let keys: Vec<String> = (0..=1_000).map(|key| format!("\"{key}\": 0")).collect();
    assert_refused(Scenario::from_json(&format!("{{{}}}", keys.join(","))), "over 1000 keys");
}
