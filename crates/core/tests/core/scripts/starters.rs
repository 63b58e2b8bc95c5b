use super::*;
use crate::runs;
use botyard_experiments::Comparison;
use botyard_workbench::view::Code;

#[test]
fn every_task_s_starter_does_its_job() {
    type Test = fn(f64) -> bool;
    let cases: [(&str, &str, &str, &str, Test); 9] = [
        ("wander", "bots", "10", "mean_speed", |speed| speed > 0.2),
        ("hide-and-seek", "seeker", "2400", "found", |found| found == 2.0),
        ("hide-and-seek", "hider", "2400", "time_hidden", |seconds| seconds > 30.0),
        ("coverage", "cleaner", "600", "coverage", |share| share > 0.3),
        ("localise", "robot", "40", "rms_error", |error| error < 0.3),
        ("mapping", "robot", "400", "map_error", |error| error < 0.9),
        ("ball-hunt", "hunter", "1200", "balls_home", |balls| balls == 1.0),
        ("convoy", "convoy", "4800", "balls_home", |balls| balls >= 3.0),
        ("swarm-door", "swarm", "60", "through", |robots| robots == 50.0),
    ];
    for (name, group, seconds, metric, is_good) in cases {
        let scenario = preset(name, &[("time_limit", seconds)]);
        let start = Code::of(&scenario).starters.into_iter().rfind(|it| it.group == group).unwrap();
        let scenario = start.apply(&scenario).unwrap();
        let reports = runs(&scenario, 1..=3);
        let mean = reports.iter().map(|report| report.metrics[metric]).sum::<f64>() / 3.0;
        assert!(is_good(mean) && reports.iter().all(|it| it.faults.is_empty()), "{name}: {mean}");
    }
}

#[test]
fn the_example_seeker_is_short_and_beats_rmcl() {
    let base = preset("hide-and-seek", &[]).with_script("seeker.rhai", SEEKER).unwrap();
    let varied = [("robots.seeker.behaviour".into(), vec!["rmcl".into(), "seeker.rhai".into()])];
    let comparison = Comparison::new(&base, &[], &varied, 1..=200).unwrap();
    let rows = super::rows_of(&comparison).unwrap();
    let [_, high] = comparison.standings(&rows)[1].time.paired_difference.unwrap().ci95.unwrap();
    assert!(high < 0.0 && SEEKER.lines().count() < 100, "{high}");
}
