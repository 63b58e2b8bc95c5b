//! Whole behaviours, unchanged, through the real bytes. Each claim is about where the emulated
//! robot truly went, and not only about its twin.

use super::*;
use botyard_core::Outcome;

fn preset(name: &str, edits: &[(&str, &str)]) -> Scenario {
    Scenario::preset(name).unwrap().with_edits(edits.iter().copied()).unwrap()
}

fn finished(make: Make, seed: u32, cap: f64) -> Bench {
    let mut bench = Bench::of(make, &[("seed", &seed.to_string())]);
    bench.fleet.set_cap(cap);
    bench.member().driver.allow_hurry(true);
    bench.finish();
    bench
}

/// Whether the emulated robot has stopped at its start with a ball under its closed hatch.
fn has_ball_home(bench: &Bench) -> bool {
    let (world, pose) = (bench.robots[0].world(), bench.truth());
    let is_held = |ball: &botyard_core::world::object::Object| {
        pose.point_to_local(ball.position).abs_diff_eq([0.17, 0.0].into(), 0.01)
    };
    world.report().metrics["home_error"] < 0.1 && world.task().objects().iter().any(is_held)
}

fn true_coverage(bench: &Bench) -> f64 {
    bench.robots[0].world().report().metrics["coverage"]
}

/// Whether it has found both hiders, from where its twin was.
fn has_found_hiders(bench: &Bench) -> bool {
    let twin = bench.simulation.bodies()[2].pose.position;
    bench.simulation.report().metrics["found"] == 2.0
        && twin.distance(bench.truth().position) < 0.01
}

#[test]
fn an_nxt_brings_a_ball_home() {
    for cap in [0.5, 1.0] {
        assert!((1..=4).all(|seed| has_ball_home(&finished(NXT, seed, cap))));
    }
}

#[test]
fn a_roomba_cleans_a_room_with_its_brushes_on() {
    for seed in 1..=2 {
        let bench = finished(ROOMBA, seed, 0.5);
        assert!(true_coverage(&bench) > 0.9, "{}", true_coverage(&bench));
        let brushes = bench.written_since(0.0).into_iter().filter(|bytes| bytes[0] == 138);
        assert!(brushes.eq([[138, 7], [138, 0]]));
    }
}

#[test]
fn a_toio_finds_simulated_hiders() {
    assert!((1..=6).all(|seed| has_found_hiders(&finished(TOIO, seed, 0.5))));
}

#[test]
fn a_create_3_sweeps_lanes_in_steps_that_end_by_themselves() {
    let bench = finished(CREATE_3, 1, 0.5);
    assert_eq!(bench.simulation.outcome(), Some(Outcome::Completed));
    assert!(true_coverage(&bench) > 0.85);
    let mut speeds = bench.written_since(0.0).into_iter().filter(|bytes| bytes[..2] == [1, 4]);
    assert!(speeds.all(|bytes| bytes[3..11] == [0; 8]));
}

/// The manual's figures: `cargo test -p botyard-hardware --release figures -- --ignored --nocapture`
#[test]
#[ignore = "takes minutes"]
fn figures() {
    type Success = fn(&Bench) -> bool;
    let claims: [(Make, Success); 3] = [
        (NXT, has_ball_home),
        (ROOMBA, |bench| true_coverage(bench) > 0.9),
        (TOIO, has_found_hiders),
    ];
    let median = |mut times: Vec<f64>| *times.select_nth_unstable_by(25, f64::total_cmp).1;
    for (make, succeeds) in claims {
        let alone = |seed: u32| preset(make.model, &[("seed", &seed.to_string())]);
        let simulated = (1..=50).map(|seed| Simulation::new(&alone(seed)).unwrap().finish().time);
        println!("{make:?} simulated: {} s", median(simulated.collect()));
        for cap in [0.5, 1.0] {
            let runs = (1..=50).map(|seed| finished(make, seed, cap));
            let (wins, times): (Vec<bool>, _) =
                runs.map(|it| (succeeds(&it), it.simulation.time())).unzip();
            let wins = wins.into_iter().filter(|&won| won).count();
            println!("{make:?} at {cap}: {wins} of 50, {} s", median(times));
            assert!(wins > 25);
        }
    }
}

#[test]
fn a_convoy_of_two_makes_and_a_simulated_robot_passes_its_messages_on() {
    let scenario = preset("convoy", &[("robots.convoy.count", "3"), ("time_limit", "40")]);
    let mut bench = Bench::new(scenario, &[(NXT, 0), (POWERED_UP, 1)]);
    bench.finish();
    let groups: Vec<_> = bench.simulation.report().robots.into_iter().map(|it| it.group).collect();
    assert_eq!(groups, ["convoy", "convoy-1", "convoy-2"]);
    // A follower moves only on word from the robot ahead of it.
    let follower = bench.robots[1].emulator.machine.body().unwrap();
    assert!(follower.travelled > 0.5 && bench.simulation.bodies()[2].travelled > 0.3);
}

#[test]
fn a_damaged_recording_is_refused_and_a_wild_one_keeps_its_robot_on_the_floor() {
    let with = |robot: u32, ticks: Vec<String>| {
        let recordings = serde_json::json!([{ "robot": robot, "ticks": ticks }]).to_string();
        Scenario::preset("toio")
            .unwrap()
            .with_edits([("recordings", &*recordings), ("time_limit", "30")])
    };
    assert!(with(0, vec!["1 2 3".into()]).unwrap_err().to_string().contains("at tick 0"));
    assert!(with(9, Vec::new()).unwrap_err().to_string().contains("is no robot"));

    let mut rng = botyard_core::base::random::Seed::new(1).stream(0);
    let mut number =
        || [0, 0, 1, 100, -700, 1500, i32::MAX, i32::MIN][(rng.unit() * 8.0) as usize].to_string();
    let columns = botyard_core::robot::telemetry::COLUMNS.len() + 3;
    let ticks = (0..500).map(|_| (0..columns).map(|_| number()).collect::<Vec<_>>().join(" "));
    let mut simulation = Simulation::new(&with(2, ticks.collect()).unwrap()).unwrap();
    while simulation.outcome().is_none() {
        simulation.step();
        let twin = simulation.bodies()[2];
        assert!(simulation.arena().fits(twin.pose.position, 0.999 * twin.radius));
    }
}

#[test]
fn what_a_robot_lacks_is_marked_virtual() {
    let bench = Bench::of(TOIO, &[]);
    let inspection = botyard_workbench::view::View(&bench.simulation).inspect(2).unwrap();
    let senses =
        inspection.parts[1].1.iter().map(|it| (&*it.label, it.value.ends_with("(virtual)")));
    assert!(senses.eq([("Bumper", false), ("Camera", true)]));
}

#[test]
fn a_robot_takes_one_place_or_joins_and_hears_what_it_cannot_run() {
    let robots = [
        crate::SeatRequest::new(TOIO, Place::Any),
        crate::SeatRequest::new(ROOT, Place::Of(1)),
        crate::SeatRequest::new(CREATE_3, Place::New),
    ];
    let (simulation, seats) = open(&preset("hide-and-seek", &[]), &robots).unwrap();
    let groups = &simulation.scenario().document().robots;
    let models: Vec<_> = groups.iter().map(|(name, group)| (&**name, &*group.model)).collect();
    assert_eq!(
        models,
        [("create3", "create3"), ("hider", "scout"), ("hider-1", "root"), ("seeker", "toio")]
    );
    assert_eq!(seats, [Some(3), Some(2), Some(0)]);

    let (swarm, _) =
        open(&preset("swarm-door", &[]), &[crate::SeatRequest::new(TOIO, Place::Any)]).unwrap();
    assert!(
        super::seats(&swarm)[0].incompatibility.as_ref().unwrap().contains("pso moves sideways")
    );
    assert!(swarm.warnings()[0].contains("pso moves sideways"));
    let refusal =
        open(&preset("toio", &[]), &[crate::SeatRequest::new(ROOMBA, Place::Any)]).unwrap_err();
    assert!(refusal.to_string().starts_with("the Roomba cannot join"));
}

#[test]
fn a_toio_that_is_picked_up_takes_its_twin_with_it() {
    let mut bench = Bench::of(TOIO, &[]);
    bench.arm(Some([0.0; 2]));
    let elsewhere = Pose::new([0.33, 0.05].into(), 2.0);
    bench.robots[0].emulator.machine.world.as_mut().unwrap().0.put_robot(2, elsewhere);
    bench.wait(1.0);
    assert!(bench.simulation.bodies()[2].pose.position.distance(elsewhere.position) < 0.002);
}

#[test]
fn a_script_drives_a_real_robot_round_a_corner() {
    let source = "//! needs: odometry\nfn init() { drive(0.3); turn(PI / 2); drive(0.2); }\n\
                  fn tick() { if !busy() { done() } }";
    for make in [ROOT, CREATE_3, ROOMBA, POWERED_UP, SPIKE_PRIME, PYBRICKS, HOME_BUILT] {
        let robots = format!(
            r#"{{"it": {{"behaviour": "a.rhai", "model": "{}", "start": {{"at": [[1, 1, 0]]}}}}}}"#,
            make.model
        );
        let scenario = Scenario::empty("wander").unwrap().with_script("a.rhai", source).unwrap();
        let mut bench =
            Bench::new(scenario.with_edits([("robots", &*robots)]).unwrap(), &[(make, 0)]);
        bench.finish();
        assert!(bench.truth().position.distance([1.3, 1.2].into()) < 0.05, "{:?}", bench.truth());
    }
}
