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

pub fn samples() -> Vec<Vec<u8>> {
    functions::all().map(|function| program(function, arguments(function))).collect()
}

/// It makes one of each kind of value that the engine keeps, calls a function, and waits.
fn program(function: &Function, arguments: Vec<Value>) -> Vec<u8> {
    let call = |name: &str, arguments: Value| then(json!({ "call": [name, arguments] }));
    let requests = [
        call("grid", json!([0.2])),
        call("particles", json!([20])),
        call("queue", json!([])),
        call(function.name(), arguments.into()),
        then(json!({ "wait": { "seconds": 0.2, "readings": ["time"], "held": [1, 2, 3] } })),
    ];
    requests.join("\n").into_bytes()
}

fn arguments(function: &Function) -> Vec<Value> {
    let kinds = function.types.split("->").next().unwrap_or_default().split(',').map(str::trim);
    let kinds = function.receiver().into_iter().chain(kinds).filter(|kind| !kind.is_empty());
    kinds.map(value_of).collect()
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
        "grid" => json!({ "grid": 1 }),
        "particles" => json!({ "particles": 2 }),
        "queue" => json!({ "queue": 3 }),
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A fuzzer is slow to find these, since it changes the text and not the values.
    #[test]
    fn no_function_panics_on_an_extreme_value() {
        let numbers = [0.0, -1.0, 5e-324, 1e9, -1e308, 1e308].map(Value::from);
        let numbers = numbers.into_iter().chain([
            json!(i64::MIN),
            json!(i64::MAX),
            json!({ "number": "nan" }),
        ]);
        let forms = |it: Value| {
            [json!([it, it]), json!([[it, it], [0, it]]), json!({ "pose": [it, 0, it] }), it]
        };
        let extremes =
            Vec::from_iter(numbers.flat_map(forms).chain([json!([]), json!("é".repeat(5000))]));
        for function in functions::all() {
            for (index, extreme) in (0..arguments(function).len())
                .flat_map(|index| extremes.iter().map(move |it| (index, it)))
            {
                let mut changed = arguments(function);
                changed[index] = extreme.clone();
                let outcome = std::panic::catch_unwind(|| run(&program(function, changed)));
                assert!(outcome.is_ok(), "{} with {extreme}", function.usage);
            }
        }
    }
}
