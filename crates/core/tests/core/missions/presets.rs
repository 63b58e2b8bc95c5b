use crate::{preset, runs};
use botyard_core::{Outcome, Report, Scenario};
use botyard_workbench::view::Code;

const PRESETS: [&str; 3] = ["goal", "line", "push"];

fn completed(reports: &[Report]) -> usize {
    reports.iter().filter(|report| report.outcome == Some(Outcome::Completed)).count()
}

fn with_source(name: &str, source: &str) -> Scenario {
    let scenario = preset(name, &[]).with_script("mine.rhai", source).unwrap();
    scenario.with_edits([("robots.robot.behaviour", "mine.rhai")]).unwrap()
}

#[test]
fn each_built_in_behaviour_completes_190_of_200_seeds_on_the_rovers_own_senses() {
    for name in PRESETS {
        let scenario = preset(name, &[]);
        let group = &scenario.document().robots["robot"];
        let extras = group.sensors.iter().flatten().map(|(sensor, _)| sensor).skip(5);
        assert_eq!(Vec::from_iter(extras), if name == "goal" { vec!["goal"] } else { vec![] });
        assert_eq!(scenario.document().method("robot").unwrap().knows(&group.params), []);
        let done = completed(&runs(&scenario, 1..=200));
        assert!(done >= 190, "{name} completed {done}");
    }
}

#[test]
fn doing_nothing_scores_nothing() {
    for name in PRESETS {
        for source in ["fn tick() {}", "fn tick() { done(); }"] {
            for report in runs(&with_source(name, source), 1..=20) {
                assert_eq!((report.metrics["score"], report.job_done), (0.0, Some(false)));
                assert_ne!(report.outcome, Some(Outcome::Completed));
            }
        }
    }
}

#[test]
fn each_starter_earns_something_and_leaves_much_to_gain() {
    for name in PRESETS {
        let scenario = preset(name, &[]);
        let started = Code::of(&scenario).starters.pop().unwrap().apply(&scenario).unwrap();
        let [own, built_in] = [&started, &scenario].map(|it| runs(it, 1..=20));
        let [score, best] =
            [&own, &built_in].map(|all| all.iter().map(|it| it.metrics["score"]).sum::<f64>());
        assert!(own.iter().all(|report| report.faults.is_empty()));
        assert!(
            score > 0.0 && score < 0.7 * best && completed(&own) <= 12,
            "{name}: {score} of {best}"
        );
    }
}
