use crate::{fact, preset, run_until, runs};
use botyard_core::{Outcome, Simulation};

fn particles(simulation: &Simulation) -> u32 {
    fact(simulation, 0, "Particles").split(',').next().unwrap().parse().unwrap()
}

fn error(simulation: &Simulation) -> f64 {
    fact(simulation, 0, "Error").trim_end_matches(" m").parse().unwrap()
}

#[test]
fn lidar_finds_the_robot_from_anywhere_to_within_5_cm() {
    for report in runs(&preset("localise", &[("time_limit", "30")]), 1..=10) {
        assert!(report.metrics["rms_error"] < 0.05, "{report:?}");
    }
}

#[test]
fn sonars_alone_are_enough_given_longer() {
    let reports = runs(&preset("localise", &[("robots.robot.sensors.lidar", "false")]), 1..=10);
    assert!(
        reports.iter().filter(|report| report.metrics["rms_error"] < 0.15).count() >= 8,
        "{reports:?}"
    );
}

#[test]
fn the_particles_thin_out_once_they_agree_and_recover_from_a_kidnap() {
    for seed in 1..=5 {
        let kidnap = r#"[{"tick": 200, "action": {"respawn": {"robot": 0}}}]"#;
        let mut simulation = Simulation::new(&preset(
            "localise",
            &[("inputs", kidnap), ("seed", &seed.to_string())],
        ))
        .unwrap();
        assert_eq!(particles(&simulation), 2000);
        run_until(&mut simulation, 19.9);
        assert!(particles(&simulation) < 500 && error(&simulation) < 0.05);
        run_until(&mut simulation, 20.0);
        assert!(error(&simulation) > 0.5);
        run_until(&mut simulation, 30.0);
        assert!(error(&simulation) < 0.05);
    }
}

#[test]
fn a_seeker_can_steer_by_its_own_estimate() {
    for seeker in ["rmcl", "belief"] {
        let game = |steers| {
            let edits = [
                ("robots.seeker.behaviour", seeker),
                ("robots.seeker.sensors.lidar.noise", "0.02"),
                ("robots.seeker.sensors.localiser.steers", steers),
            ];
            runs(&preset("hide-and-seek", &edits), 1..=3)
        };
        for (by_estimate, by_truth) in game("true").iter().zip(game("false")) {
            assert_eq!(by_estimate.outcome, Some(Outcome::Completed));
            assert_ne!(by_estimate.digest, by_truth.digest);
        }
    }
}
