//! What a Python program sends the simulator: a request on each line. A stranger's program can take
//! over its sandbox, and may then send anything.

use botyard_core::api::functions::{self, Function};
use botyard_core::script::{Exchange, Interpreter};
use botyard_core::{Scenario, Simulation};
use serde_json::{Value, json};
use std::sync::LazyLock;
use std::task::Poll;

const TICKS: u32 = 10;
const DECLARATIONS: &str = "#! knows: map, pose, starts, positions, layout
#! needs: ranges, lidar, odometry, bumper, compass, radio, camera, neighbours, gps, slam";

static START: LazyLock<Option<Simulation>> = LazyLock::new(|| {
    let scenario = Scenario::preset("wander").ok()?.with_script("a.py", DECLARATIONS).ok()?;
    let edits = [("robots.bots.behaviour", "a.py"), ("robots.bots.count", "2")];
    Simulation::new(&scenario.with_edits(edits).ok()?).ok()
});

struct Recorded<'a>(Vec<&'a str>);

impl Interpreter for Recorded<'_> {
    fn exchange(&mut self, exchange: &Exchange) -> Poll<Result<String, String>> {
        let request = self.0.get(exchange.number as usize).copied();
        Poll::Ready(Ok(request.map_or_else(|| then(json!("end")), str::to_owned)))
    }
}

/// For each function, a program that makes one of each kind of value, calls it, and waits.
pub fn samples() -> Vec<Vec<u8>> {
    let call = |name: &str, arguments: Value| then(json!({ "call": [name, arguments] }));
    let program = |function: &Function| {
        let kinds = function.types.split("->").next().unwrap_or_default().split(',').map(str::trim);
        let kinds = function.receiver().into_iter().chain(kinds).filter(|kind| !kind.is_empty());
        let requests = [
            call("grid", json!([0.2])),
            call("particles", json!([20])),
            call("queue", json!([])),
            call(function.name(), kinds.map(value_of).collect()),
            then(json!({ "wait": { "seconds": 0.2, "readings": ["time"], "held": [0, 1, 2] } })),
        ];
        requests.join("\n").into_bytes()
    };
    functions::all().map(program).collect()
}

/// `None` if the program was stopped.
pub fn run(bytes: &[u8]) -> Option<()> {
    let (text, mut run) = (String::from_utf8_lossy(bytes), START.clone()?);
    let mut program = Recorded(text.lines().collect());
    for _ in 0..TICKS {
        assert!(run.step_with_python(&mut program).is_ready());
        assert!(run.poses().flatten().all(f64::is_finite));
    }
    let view = botyard_workbench::view::View(&run);
    view.sketch(&Default::default());
    view.transcript().faults.is_empty().then_some(())
}

fn then(then: Value) -> String {
    json!({ "line": 1, "calls": [], "then": then }).to_string()
}

fn value_of(kind: &str) -> Value {
    match kind.split('|').next().unwrap_or_default().trim() {
        "grid" => json!({ "grid": 0 }),
        "particles" => json!({ "particles": 1 }),
        "queue" => json!({ "queue": 2 }),
        "point" => json!({ "point": [0.5, 0.5] }),
        "pose" => json!({ "pose": [0.5, 0.5, 1] }),
        "text" => json!("path"),
        "switch" => json!(true),
        "whole" => json!(1),
        list if list.starts_with('[') => json!([
            value_of(list.trim_matches(['[', ']'])),
            value_of(list.trim_matches(['[', ']']))
        ]),
        _ => json!(0.25),
    }
}
