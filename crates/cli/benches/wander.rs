//! The cost of a robot-step at each size of `wander`, beside the bare loop if `BARE_LOOP` names
//! its binary. `scripts/bench` builds that and runs this.

use botyard_core::{Scenario, Simulation};
use std::process::Command;
use std::time::Instant;

const SIZES: [u32; 4] = [100, 1_000, 10_000, 100_000];
/// As many as the bare loop takes.
const ROBOT_STEPS: u32 = 10_000_000;
/// The two take turns, and each keeps its best, since a shared machine's load comes and goes.
const ROUNDS: usize = 3;

fn main() -> anyhow::Result<()> {
    println!("Millions of robot-steps a second, on one core, set-up excluded");
    println!("{:>8} {:>8} {:>10} {:>6}", "robots", "botyard", "bare loop", "ratio");
    for robots in SIZES {
        let (mut ours, mut bare) = (f64::NAN, f64::NAN);
        for _ in 0..ROUNDS {
            ours = ours.max(engine_rate(robots)?);
            bare = bare.max(bare_loop_rate(robots).unwrap_or(f64::NAN));
        }
        println!("{robots:>8} {ours:>8.2} {bare:>10.2} {:>6.2}", ours / bare);
    }
    Ok(())
}

fn engine_rate(robots: u32) -> anyhow::Result<f64> {
    let count = robots.to_string();
    let edits = [("robots.bots.count", count.as_str()), ("time_limit", "1e6")];
    let mut simulation = Simulation::new(&Scenario::preset("wander")?.with_edits(edits)?)?;
    let started = Instant::now();
    (0..ROBOT_STEPS / robots).for_each(|_| simulation.step());
    Ok(f64::from(ROBOT_STEPS) / 1e6 / started.elapsed().as_secs_f64())
}

/// It prints "N=100 6.4 M robot-steps/s, ..".
fn bare_loop_rate(robots: u32) -> Option<f64> {
    let output =
        Command::new(std::env::var_os("BARE_LOOP")?).arg(robots.to_string()).output().ok()?;
    String::from_utf8(output.stdout).ok()?.split_whitespace().nth(1)?.parse().ok()
}
