//! The command line's contract, through the real binary.

#[cfg(unix)]
mod files;
mod grading;
mod outputs;
mod plans;
mod rooms;
mod studies;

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

    #[track_caller]
    fn assert_refused(&self, line: &str, words: &str) {
        let output = self.run(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(words), "{line}: {message}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{line}");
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
        (y..y + 5).all(|y| picture.pixel(x, y).is_some_and(|pixel| pixel.blue() - pixel.red() > 20))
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
    cases.iter().for_each(|(line, words)| shell.assert_refused(line, words));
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
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/generated/catalogue.md");
    let preamble = "# Catalogue\n\nThis page is generated: it is what `botyard list` prints. Each setting is shown with its default.";
    let current = format!("{preamble}\n\n{}", Shell::new().text("list"));
    if std::env::var_os("BOTYARD_UPDATE").is_some() {
        fs::write(path, &current).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == current, "run BOTYARD_UPDATE=1 cargo test");
}

#[test]
fn bench_does_the_work_that_it_names() {
    let shell = Shell::new();
    let cases = shell.json(
        "bench wander-100 lidar localisation paths preset-toio --map room.map --seconds 0 --json",
    );
    let cases = cases["cases"].as_array().unwrap();
    let digest = shell.json("run toio --json")["digest"].clone();
    assert_eq!(
        Vec::from_iter(cases.iter().map(|it| &it["unit"])),
        ["robot-steps", "rays", "updates", "paths", "simulated seconds"]
    );
    assert_eq!(cases[4]["check"], format!("digest {}", digest.as_str().unwrap()));
    assert!(
        String::from_utf8(shell.run("bench lidra").stderr)
            .unwrap()
            .contains("did you mean \"lidar\"?")
    );
}
