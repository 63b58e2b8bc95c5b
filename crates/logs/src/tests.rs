use super::*;
use botyard_core::{Map, Scenario, Simulation};
use std::path::Path;

fn mapped(log: &Log) -> Vec<(f64, Pose)> {
    let mut mapping = Mapping::new(log);
    while !mapping.is_done() {
        mapping.step().unwrap();
    }
    mapping.poses().collect()
}

fn complaint(bytes: &[u8]) -> String {
    Log::read(&[bytes], None).unwrap_err().to_string()
}

/// A bag of a preset, and where its first robot truly was at each scan.
fn recorded(preset: &str, edits: &[(&str, &str)]) -> (Vec<u8>, Vec<Pose>) {
    let scenario = Scenario::preset(preset).unwrap().with_edits(edits.iter().copied()).unwrap();
    let (mut run, mut bag, mut truth) =
        (Simulation::new(&scenario).unwrap(), Vec::new(), Vec::new());
    let map = Map::of_arena(run.arena(), None).unwrap();
    let mut recorder = Recorder::new(&mut bag, &run, &map).unwrap();
    while run.outcome().is_none() {
        recorder.record(&run).unwrap();
        truth.push(run.bodies()[0].pose);
        run.step();
    }
    recorder.finish().unwrap();
    (bag, truth)
}

fn exploring(seconds: &str) -> (Vec<u8>, Vec<Pose>) {
    let edits = [
        ("robots.cleaner.behaviour", "explore"),
        ("robots.cleaner.sensors.odometry", r#"{"noise": 0.1, "bias": 0.05}"#),
        ("time_limit", seconds),
    ];
    recorded("coverage", &edits)
}

fn worst_error(poses: impl IntoIterator<Item = Pose>, truth: &[Pose]) -> f64 {
    let error = |(pose, real): (Pose, &Pose)| truth[0].then(pose).position.distance(real.position);
    poses.into_iter().zip(truth).map(error).fold(0.0, f64::max)
}

#[test]
fn the_intel_log_is_mapped_better_than_gmapping_did() {
    let folder = std::env::var("BOTYARD_TEST_DATA").unwrap_or_default();
    let read = |name: &str| std::fs::read_to_string(Path::new(&folder).join("laser").join(name));
    let (Ok(log), Ok(relations)) = (read("intel.clf"), read("intel.relations")) else {
        let note = b"skipped a test: BOTYARD_TEST_DATA names no folder with laser/intel.clf\n";
        return std::io::Write::write_all(&mut std::io::stderr(), note).unwrap();
    };
    let poses = mapped(&Log::read(&[log.as_bytes()], None).unwrap());
    let at = |stamp: f64| {
        let nearest =
            poses.iter().min_by(|a, b| (a.0 - stamp).abs().total_cmp(&(b.0 - stamp).abs()));
        nearest.unwrap().1
    };
    let errors = relations.lines().map(|line| {
        let n = Vec::from_iter(line.split_whitespace().map(|word| word.parse::<f64>().unwrap()));
        let error = Pose::new(Vec2::new(n[2], n[3]), n[7]).seeing(at(n[0]).seeing(at(n[1])));
        Vec2::new(error.position.length(), error.heading().abs().to_degrees())
    });
    let mean = errors.sum::<Vec2>() / relations.lines().count() as f64;
    println!("{} m, {} degrees", mean.x, mean.y);
    assert!(poses.len() == 910 && mean.x < 0.035 && mean.y < 0.5);
}

#[test]
fn a_run_s_own_bag_is_mapped_with_its_poor_odometry_or_with_none() {
    let (bag, truth) = exploring("40");
    let mut log = Log::read(&[&bag], None).unwrap();
    assert_eq!((log.sweeps.len(), log.warnings.len()), (truth.len(), 0));
    assert!(worst_error(log.sweeps.iter().flat_map(|it| it.odometry), &truth) > 0.3);
    assert!(worst_error(mapped(&log).into_iter().map(|it| it.1), &truth) < 0.05);
    log.sweeps.iter_mut().for_each(|sweep| sweep.odometry = None);
    assert!(worst_error(mapped(&log).into_iter().map(|it| it.1), &truth) < 0.05);
}

#[test]
fn a_bag_that_is_cut_anywhere_gives_the_scans_before_the_cut() {
    let (bag, _) = exploring("1");
    let whole = Log::read(&[&bag], None).unwrap();
    let mut counts = Vec::new();
    for end in (bag.len() - 60_000..bag.len()).step_by(499) {
        if let Ok(log) = Log::read(&[&bag[..end]], None) {
            assert!(log.warnings[0].contains("cut short"));
            assert!(log.sweeps.iter().zip(&whole.sweeps).all(|(a, b)| a.ranges == b.ranges));
            counts.push(log.sweeps.len());
        }
    }
    counts.dedup();
    assert_eq!(counts, Vec::from_iter(1..=whole.sweeps.len()));
}

#[test]
fn a_bag_says_which_topics_it_has_and_one_laser_can_be_chosen() {
    let (blind, _) = recorded("goal", &[("time_limit", "0.2")]);
    assert!(complaint(&blind).contains("/odom (nav_msgs/msg/Odometry), /cmd_vel"));

    let (bag, _) = recorded("wander", &[("time_limit", "0.5"), ("robots.bots.count", "2")]);
    let [any, first, second] = [None, Some("/robot_0/scan"), Some("robot_1/scan")]
        .map(|it| Log::read(&[&bag], it).unwrap());
    assert!(any.warnings[0].contains("only /robot_0/scan is used") && any.sweeps == first.sweeps);
    assert!(second.warnings.is_empty() && second.sweeps != first.sweeps);
    assert!(
        Log::read(&[&bag], Some("/scan"))
            .unwrap_err()
            .to_string()
            .contains("choose from: /robot_0")
    );
}

const FLASER: &str = "FLASER 3 1.5 81.83 2 1 2 0.5 0 0 0 10.25 host 0.1";

#[test]
fn both_kinds_of_carmen_line_read_alike_however_the_file_was_saved() {
    let clean = Log::read(&[FLASER.as_bytes()], None).unwrap();
    let sweep = &clean.sweeps[0];
    assert_eq!((sweep.stamp, &sweep.ranges[..]), (10.25, &[1.5, f32::INFINITY, 2.0][..]));
    assert_eq!(sweep.odometry, Some(Pose::new(Vec2::new(1.0, 2.0), 0.5)));

    let (first, step) = (sweep.first, sweep.step);
    let stated = format!(
        "ROBOTLASER1 0 {first} 3.1 {step} 81.83 0.01 0 3 1.5 81.83 2 1 7 1 2 0.5 0 0 0 0 0 1 1 0 10.25 host 0.1"
    );
    let untidy = format!(
        "\u{feff}# a log\r\nPARAM a b\r\n\r\n  {}\t\r\nODOM 1 2 3\r\n",
        FLASER.replace(' ', "\t")
    );
    let old_mac = untidy.replace("\r\n", "\r");
    assert_eq!(Log::read(&[old_mac.as_bytes()], None).as_ref(), Ok(&clean));
    let wide = Vec::from_iter(untidy.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in
        [stated.as_bytes(), format!("{FLASER}\n{stated}").as_bytes(), untidy.as_bytes(), &wide]
    {
        assert_eq!(Log::read(&[bytes], None).as_ref(), Ok(&clean));
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    let cut = format!("{FLASER}\n{}", &FLASER[..FLASER.len() - 10]);
    assert!(Log::read(&[cut.as_bytes()], None).unwrap().warnings[0].ends_with("1, from line 2"));
    assert!(complaint(FLASER.replace('.', ",").as_bytes()).contains("a number such as 1.5"));
    assert!(complaint(b"PARAM a b\nODOM 1 2 3\nODOM 1 2 4").ends_with("It has: ODOM, PARAM"));
    assert!(complaint(b"#ROSBAG V2.0\n").contains("ROS 1") && complaint(b"").contains("neither"));
}

#[test]
fn wild_odometry_is_survived() {
    let line = |step: u32| {
        let far = f64::from(step % 3) * 4e6;
        format!("FLASER 5 1 2 3 2 9 {far} {} {step} 0 0 0 {step} host 0\n", -far)
    };
    let log = Log::read(&[String::from_iter((0..40).map(line)).as_bytes()], None).unwrap();
    assert!(mapped(&log).iter().all(|it| it.1.position.is_finite()));
}
