//! The command line's contract, through the real binary.

use serde_json::{Value, json};
use std::fs;
use std::process::{Command, Output};
use tempfile::TempDir;

/// A scratch folder that holds `room.map`: 6 x 3 cells, with a wall hanging from the top.
struct Shell(TempDir);

impl Shell {
    fn new() -> Self {
        let shell = Self(TempDir::new().unwrap());
        shell.write("room.map", "type octile\nheight 3\nwidth 6\nmap\n..@...\n..@...\n......\n");
        shell
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn run(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_botyard"));
        command.args(line.split_whitespace()).current_dir(&self.0).output().unwrap()
    }

    fn text(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(line)).unwrap()
    }
}

#[test]
fn run_reports_the_contract_s_fields() {
    let report =
        Shell::new().json("run wander --seed 9 --time 0.3 --set robots.bots.count=2 --json");
    let robot = |id| json!({"id": id, "group": "bots", "radius": 0.1});
    assert_eq!([&report["seed"], &report["ticks"]], [9, 3]);
    assert_eq!(report["time"], 0.3);
    assert_eq!(report["outcome"], "timeout");
    assert_eq!(report["robots"], json!([robot(0), robot(1)]));
    assert_eq!(report["digest"].as_str().unwrap().len(), 16);
    assert!(report["metrics"]["mean_speed"].is_number());
}

#[test]
fn a_preset_its_json_and_its_link_give_one_run() {
    let shell = Shell::new();
    let options = "coverage --map room.map --seed 4 --set robots.cleaner.behaviour=bounce";
    let link = shell.text(&format!("share {options} --base https://example.org/yard/"));
    shell.write("saved.json", &shell.text(&format!("show {options}")));
    shell.write("saved.txt", &link);
    assert!(link.starts_with("https://example.org/yard/#v1."));
    let expected = shell.json(&format!("run {options} --json"));
    for source in [link.as_str(), "saved.json", "saved.txt"] {
        assert_eq!(shell.json(&format!("run {source} --json")), expected);
    }
}

#[test]
fn the_trace_has_a_row_per_robot_per_tick_from_zero() {
    let shell = Shell::new();
    shell.text("run wander --time 0.2 --set robots.bots.count=2 --trace t.csv");
    let trace = String::from_utf8(shell.read("t.csv")).unwrap();
    let start = |line: &str| line.split(',').take(2).collect::<Vec<_>>().join(",");
    let starts: Vec<String> = trace.lines().skip(1).map(start).collect();
    assert!(trace.starts_with("t,id,x,y,heading\n"));
    assert_eq!(starts, ["0,0", "0,1", "0.1,0", "0.1,1", "0.2,0", "0.2,1"]);
}

#[test]
fn the_picture_is_the_right_way_up_and_shows_the_swept_floor() {
    let shell = Shell::new();
    shell.text("run coverage --map room.map --picture p.png");
    let picture = tiny_skia::Pixmap::decode_png(&shell.read("p.png")).unwrap();
    let is_blue_near = |x: u32, y: u32| {
        (y..y + 5).all(|y| picture.pixel(x, y).is_some_and(|pixel| pixel.blue() - pixel.red() > 30))
    };
    // The key and the chart are under the arena.
    let footer =
        (0..picture.height()).rev().take_while(|&y| picture.pixel(0, y).unwrap().red() == 255);
    let (wall_x, height) = (picture.width() * 5 / 12, picture.height() - footer.count() as u32);
    assert!(picture.height() - height > 300);
    assert!(!is_blue_near(wall_x, height / 5) && is_blue_near(wall_x, height * 4 / 5));
}

#[test]
fn map_counts_cells_and_probes_points() {
    let map = Shell::new().json("map room.map --resolution 2 --probe 5,5 --probe=-1,2 --json");
    let probes = [
        json!({"x": 5.0, "y": 5.0, "class": "occupied"}),
        json!({"x": -1.0, "y": 2.0, "class": "unknown"}),
    ];
    let expected = json!({
        "width": 6, "height": 3, "resolution": 2.0, "origin": [0.0, 0.0, 0.0],
        "free": 16, "occupied": 2, "unknown": 0, "partial": 0, "probes": probes,
    });
    assert_eq!(map, expected);
}

#[test]
fn path_goes_round_the_wall() {
    let path = Shell::new().json("path room.map --from 1,2 --to 4,2 --json");
    let points = path["points"].as_array().unwrap();
    assert!((path["length"].as_f64().unwrap() - (1.0 + 8.0_f64.sqrt())).abs() < 1e-3);
    assert_eq!([&points[0], &points[points.len() - 1]], [&json!([1.0, 2.0]), &json!([4.0, 2.0])]);
}

#[test]
fn bad_input_exits_2_with_its_cause_and_spares_existing_files() {
    let shell = Shell::new();
    let link = shell.text("share wander");
    shell.write("keep.csv", "precious");
    shell.write(
        "lost.yaml",
        "image: lost.pgm\nresolution: 1\norigin: [0,0,0]\nnegate: 0\n\
         occupied_thresh: 0.6\nfree_thresh: 0.2",
    );
    let cases = [
        (&format!("run {}", &link[..200])[..], "cut short"),
        ("run wonder", "did you mean \"wander\"?"),
        ("run missing.json", "cannot read the scenario missing.json"),
        ("compare wander --seeds 9..1", "lowest first"),
        ("compare wander --seeds 1..99999999", "1000000 runs"),
        (
            "compare wander --vary robots.bots.behaviour=wander,wonder --csv keep.csv",
            "did you mean",
        ),
        ("compare coverage --vary robots.cleaner.body.radius=4 --csv keep.csv", "4 at seed 1"),
        ("evolve hide-and-seek", "no group can be trained"),
        ("run wander --time -1", "time_limit is -1"),
        ("run wander --set robots.bots.count", "PATH=VALUE"),
        ("run wander --resolution 1", "add --map"),
        ("run coverage --map lost.yaml", "\"lost.pgm\" was not found"),
        ("run wander --trace keep.csv --picture no/folder.png", "cannot create no/folder.png"),
        ("share coverage --set robots.cleaner.start={\"at\":[[10,2,0]]}", "inside a wall"),
        ("path room.map --from 1,2 --to 4,2 --radius 0.6", "there is no path"),
    ];
    for (line, words) in cases {
        let output = shell.run(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(words), "{line}: {message}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{line}");
    }
    assert_eq!(shell.read("keep.csv"), b"precious");
}

#[test]
fn list_gives_each_parameter_s_unit_range_and_default() {
    let list = Shell::new().json("list --json");
    let wobble = &list["behaviours"][0]["parameters"][1];
    assert_eq!([&wobble["name"], &wobble["unit"]], ["wobble", "rad/s"]);
    assert_eq!([&wobble["min"], &wobble["default"], &wobble["max"]], [0.0, 0.5, 100.0]);
}

#[test]
fn the_manual_s_reference_is_what_list_prints() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference.md");
    let preamble = "# Reference\n\nThis is what `botyard list` prints. Each setting is shown with its default.";
    let current = format!("{preamble}\n\n{}", Shell::new().text("list"));
    if std::env::var_os("BOTYARD_UPDATE").is_some() {
        fs::write(path, &current).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == current, "run BOTYARD_UPDATE=1 cargo test");
}

const TABLE: &str = "compare hide-and-seek --time 40 --seeds 3..6 \
                     --vary robots.seeker.behaviour=rmcl,belief --vary robots.hider.behaviour=still,wander";

#[test]
fn compare_gives_the_same_output_on_any_number_of_threads() {
    let shell = Shell::new();
    let [one, three] =
        [1, 3].map(|jobs| shell.text(&format!("{TABLE} --jobs {jobs} --csv {jobs}.csv")));
    assert_eq!((&one, shell.read("1.csv")), (&three, shell.read("3.csv")));
    assert!(
        one.contains("Time (s), mean  still  wander") || one.contains(", mean  still  wander"),
        "{one}"
    );
}

#[test]
fn compare_s_rows_are_plain_runs_and_its_figures_count_timeouts_at_the_limit() {
    let shell = Shell::new();
    let summary = shell.json(&format!("{TABLE} --csv runs.csv --json"));
    let csv = String::from_utf8(shell.read("runs.csv")).unwrap();
    let rows: Vec<Vec<&str>> = csv.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert!(csv.starts_with(
        "robots.seeker.behaviour,robots.hider.behaviour,seed,outcome,time,found,time_hidden\n"
    ));
    assert_eq!((rows.len(), &rows[15][..3]), (16, &["belief", "wander", "6"][..]));
    let alone = shell
        .json("run hide-and-seek --time 40 --seed 6 --set robots.seeker.behaviour=belief --json");
    assert_eq!(rows[15][6].parse().ok(), alone["metrics"]["time_hidden"].as_f64());

    let mean = |variant: usize| {
        rows[4 * variant..][..4].iter().map(|row| row[4].parse::<f64>().unwrap()).sum::<f64>() / 4.0
    };
    let timeouts = rows[12..].iter().filter(|row| row[3..5] == ["timeout", "40"]).count();
    let last = &summary["variants"][3];
    assert!(timeouts > 0);
    assert_eq!([&last["timeouts"], &last["baseline"]], [timeouts, 1]);
    assert_eq!(last["time"]["mean"], mean(3));
    assert!(
        (last["time"]["paired_difference"]["mean"].as_f64().unwrap() - (mean(3) - mean(1))).abs()
            < 1e-9
    );
}

#[test]
fn evolve_is_repeatable_and_writes_a_scenario_that_runs() {
    let shell = Shell::new();
    let options = "hide-and-seek --time 60 --set robots.seeker.behaviour=evolved-seeker";
    let evolve = format!("evolve {options} --generations 2 --population 6 --games 2");
    shell.text(&format!("{evolve} --jobs 1 --out best.json"));
    assert_eq!(shell.text(&format!("{evolve} --jobs 3")).as_bytes(), shell.read("best.json"));
    assert_ne!(
        shell.json("run best.json --json")["digest"],
        shell.json(&format!("run {options} --json"))["digest"]
    );
}

const SEEKER: &str = include_str!("../../../examples/seeker.rhai");

#[test]
fn a_script_file_is_taken_into_the_scenario_and_its_mistakes_are_reported() {
    let shell = Shell::new();
    let options =
        "wander --time 0.2 --set robots.bots.count=1 --set robots.bots.behaviour=my.v2.rhai";
    let errors = |line: &str| {
        let output = shell.run(line);
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    assert!(errors(&format!("run {options}")).1.contains("cannot read the script my.v2.rhai"));
    shell.write("my.v2.rhai", "\u{feff}fn tick() {\r\n  stear(1, 0);\r\n}");
    let (code, text) = errors(&format!("run {options}"));
    assert!(code == 2 && text.contains("my.v2.rhai, line 2: there is no function stear"), "{text}");

    shell.write("my.v2.rhai", "fn tick() {\n  print(\"hi\");\n  loop {}\n}");
    let link = shell.text(&format!("share {options}"));
    let by_file = shell.json(&format!("show {options}"));
    let mut bare = by_file.clone();
    bare["scripts"] = json!({});
    shell.write("bare.json", &bare.to_string());
    assert_eq!(shell.json("show bare.json"), by_file);

    fs::remove_file(shell.0.path().join("my.v2.rhai")).unwrap();
    let (code, text) = errors(&format!("run {link}"));
    assert!(
        code == 0 && text.starts_with("robot 0 at 0 s: hi\nwarning: my.v2.rhai, line 3"),
        "{text}"
    );
    assert_eq!(shell.json(&format!("run {link} --json"))["faults"][0]["line"], 3);
}

#[test]
fn grade_takes_only_the_script_and_goes_on_past_what_is_broken() {
    let shell = Shell::new();
    shell.write("seeker.rhai", SEEKER);
    shell.write("challenge.txt", &shell.text("challenge hide-and-seek --time 400 --seeds 1..9"));
    let entry = "share challenge.txt --set robots.seeker.behaviour=seeker.rhai";
    let honest = shell.text(entry);
    let rigged =
        shell.text(&format!("{entry} --set robots.seeker.body.speed=9 --set robots.hider.count=1"));
    let mut older = botyard_core::Link::parse(&honest).unwrap();
    older.engine = 0;
    let (head, tail) = honest.split_at(100);

    fs::create_dir_all(shell.0.path().join("class/folder")).unwrap();
    for (name, text) in [
        ("=formula.rhai", SEEKER),
        ("cut.txt", head),
        ("empty.txt", ""),
        (
            "folder/mail.html",
            &format!("<p>Here it is: <a href=\"{head}\r\n{}\">mine</a>. Thanks</p>", tail.trim()),
        ),
        ("loop.rhai", "fn tick() { loop {} }"),
        ("older.txt", &older.url("")),
        ("rigged.txt", &rigged),
        ("syntax.rhai", "fn tick( {"),
        ("unscripted.txt", &shell.text("share hide-and-seek")),
        (".DS_Store", "junk"),
    ] {
        shell.write(&format!("class/{name}"), text);
    }
    let output = shell.run("grade challenge.txt class --seeds 11..14 --csv marks.csv");
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success()
            && warnings.contains("older.txt: this link was made with engine version 0")
    );

    let marks = shell.read("marks.csv");
    let rows: Vec<_> =
        csv::Reader::from_reader(&marks[..]).into_records().map(Result::unwrap).collect();
    let compared = shell.json("compare hide-and-seek --time 400 --vary robots.seeker.behaviour=rmcl,seeker.rhai --seeds 11..14 --json");
    let score = compared["variants"][1]["time"]["mean"].as_f64().unwrap().to_string();
    let expected = [
        ("'=formula.rhai", &*score, ""),
        ("cut.txt", "", "cut short"),
        ("empty.txt", "", "neither a link nor a script"),
        ("folder/mail.html", &score, ""),
        ("loop.rhai", "400", "stopped in 4 of the 4 runs"),
        ("older.txt", &score, "engine version 0"),
        ("rigged.txt", &score, ""),
        ("syntax.rhai", "", "line 1"),
        ("unscripted.txt", "", "no group seeker that runs a script"),
    ];
    assert_eq!(rows.len(), expected.len());
    for (row, (name, score, problem)) in rows.iter().zip(expected) {
        assert_eq!((&row[0], &row[1], row[14].is_empty()), (name, score, problem.is_empty()));
        assert!(row[14].contains(problem), "{row:?}");
    }
    let hurried = shell.run("grade challenge.txt class --seeds 1 --patience 0");
    assert!(String::from_utf8(hurried.stderr).unwrap().contains("rigged.txt: it took too long"));
}
