//! What is said of a run, or of a comparison, must have been earned.

use crate::preset;
use botyard_core::{Outcome, Scenario, Simulation};
use botyard_experiments::{Comparison, Findings, Row};

#[test]
fn a_report_says_whether_the_job_was_done() {
    let job = |scenario: Scenario| {
        let report = Simulation::new(&scenario).unwrap().finish();
        (report.job_done, report.shortfall.unwrap_or_default())
    };
    let briefly = |name| job(preset(name, &[("time_limit", "1")]));
    assert_eq!(briefly("wander"), (None, String::new()));
    assert_eq!(briefly("hide-and-seek"), (Some(false), "0 of 2 hiders found".into()));
    assert_eq!(briefly("convoy"), (Some(false), "0 of 4 balls brought home".into()));
    assert_eq!(briefly("swarm-crossing"), (Some(false), "0 of 98 robots across".into()));
    assert_eq!(briefly("coverage").0, Some(false));
    assert_eq!(
        job(Scenario::empty("coverage").unwrap()),
        (Some(false), "there are no robots".into())
    );
    for name in ["ball-hunt", "coverage", "hide-and-seek"] {
        assert_eq!(job(preset(name, &[])), (Some(true), String::new()), "{name}");
    }
}

/// Of made-up coverage runs. `run` gives the share swept and the time, for a variant and a seed.
fn findings(variants: usize, seeds: u64, run: impl Fn(usize, u64) -> (f64, f64)) -> Findings {
    let varied = [("name".into(), (0..variants).map(|number| format!("v{number}")).collect())];
    let comparison = Comparison::new(&preset("coverage", &[]), &[], &varied, 1..=seeds).unwrap();
    let row = |variant, seed| {
        let (share, time) = run(variant, seed);
        let outcome = if time < 1000.0 { Outcome::Completed } else { Outcome::Timeout };
        let metrics = vec![("coverage".into(), Some(share))];
        Row { is_unfinished: false, variant, seed, outcome, time, metrics, fault: None }
    };
    let rows = (0..variants).flat_map(|variant| (1..=seeds).map(move |seed| row(variant, seed)));
    comparison.findings(&rows.collect::<Vec<_>>())
}

fn verdict(findings: Findings) -> String {
    findings.tables[0].entries[1].verdict.clone().unwrap()
}

#[test]
fn equal_differences_are_real_only_on_enough_seeds() {
    let said = |seeds| verdict(findings(2, seeds, |variant, _| (0.5 + variant as f64 / 4.0, 9.0)));
    assert!(said(1).starts_with("One seed"));
    assert!(said(2).ends_with("could be chance; it takes at least 6 seeds to tell."));
    assert_eq!(
        said(6),
        "Coverage is 0.250 higher for v1 than for v0, on average. \
         The difference is real: chance is an unlikely explanation."
    );
}

#[test]
fn a_difference_that_passes_alone_is_chance_among_twenty() {
    // Only v1 differs, with t = 2.6.
    let run = |variant, seed: u64| {
        let gain = if seed.is_multiple_of(2) { 0.16 } else { -0.04 };
        (if variant == 1 { 0.5 + gain } else { 0.5 }, 9.0)
    };
    assert!(verdict(findings(2, 20, run)).contains("is real"));
    assert!(verdict(findings(20, 20, run)).contains("could be chance"));
}

#[test]
fn time_leads_when_only_it_differs_and_timeouts_stand_beside_the_verdict() {
    let run = |variant, seed| {
        (0.99, if variant == 1 && seed > 7 { 1000.0 } else { 100.0 + 500.0 * variant as f64 })
    };
    let said = verdict(findings(2, 10, run));
    assert!(said.starts_with("Time is 620.0 s higher"), "{said}");
    assert!(said.contains("But 3 of the 10 runs of v1 timed out"), "{said}");
}

#[test]
fn the_commentary_says_who_is_winning() {
    let said = |name: &str, edits: &[(&str, &str)], seconds: f64| {
        let mut run = botyard_core::Simulation::new(&crate::preset(name, edits)).unwrap();
        while run.outcome().is_none() && run.time() < seconds {
            run.step();
        }
        run.commentary()
    };
    assert!(said("hide-and-seek", &[], 5.0).contains("counting to 10"));
    assert!(said("hide-and-seek", &[], 20.0).ends_with("who are winning: 0 of 2 found in 20 s."));
    assert!(said("hide-and-seek", &[], 1e4).starts_with("The seeker has won"));
    assert!(said("hide-and-seek", &[("time_limit", "20")], 1e4).starts_with("The hiders have won"));
    assert!(said("push", &[], 20.0).ends_with("(1 of 3 goals met after 20 s)."));
}
