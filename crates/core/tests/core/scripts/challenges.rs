use super::*;
use crate::assert_refused;
use botyard_core::script::{Language::Rhai, Script};
use botyard_experiments::{Contest, Handout, Row, Score, entry_of, set_challenge};
use botyard_workbench::view::{Code, presets};

fn score(challenge: &Scenario, source: &str) -> Result<(Score, Vec<Row>), botyard_core::Error> {
    let contest = Contest::new(challenge)?;
    let comparison =
        contest.comparison(Some(&Script::new(Rhai, source)), contest.practice_seeds())?;
    let rows = super::rows_of(&comparison)?;
    Ok((comparison.score(&rows)?, rows))
}

#[test]
fn every_preset_makes_a_challenge_whose_starter_runs() {
    for entry in presets() {
        for is_strict in [false, true] {
            let scenario = preset(&entry.name, &[("time_limit", "1")]);
            let challenge = set_challenge(&scenario, None, [1, 1], is_strict, Rhai).unwrap();
            let starter =
                &entry_of(&challenge, Contest::new(&challenge).unwrap().group()).unwrap().source;
            assert_eq!(score(&challenge, starter).unwrap().0.warnings, [""; 0], "{}", entry.name);
        }
    }
}

#[test]
fn the_baseline_is_the_scenario_as_it_was_and_the_worst_run_replays() {
    let scenario = preset("hide-and-seek", &[("robots.seeker.params.moves", "4")]);
    let challenge = set_challenge(&scenario, None, [3, 6], false, Rhai).unwrap();
    let (score, rows) = score(&challenge, SEEKER).unwrap();
    let time_of = |scenario: &Scenario, seed: u64| crate::runs(scenario, seed..=seed)[0].time;
    assert_eq!(rows[0].time, time_of(&scenario, 3));
    let slowest = rows[rows.len() - 4..].iter().map(|row| row.time).fold(0.0, f64::max);
    assert_eq!(
        time_of(&challenge.with_script("entry.rhai", SEEKER).unwrap(), score.worst_seed),
        slowest
    );
}

#[test]
fn a_hider_is_judged_by_how_long_it_lasts() {
    let scenario =
        preset("hide-and-seek", &[("robots.hider.behaviour", "still"), ("time_limit", "30")]);
    let (score, _) = score(
        &set_challenge(&scenario, Some("hider"), [1, 3], false, Rhai).unwrap(),
        "fn tick() {}",
    )
    .unwrap();
    assert_eq!(score.title, "Time hidden (s); higher is better");
    assert_eq!((score.beats_baseline, score.own.difference.unwrap().mean), (false, 0.0));
}

#[test]
fn an_entry_gets_no_more_sensors_or_knowledge_than_the_challenge_gives() {
    let blind = preset("coverage", &[("robots.cleaner.behaviour", "bounce")]);
    let challenge = set_challenge(&blind, None, [1, 1], true, Rhai).unwrap();
    assert_refused(
        score(&challenge, "//! knows: map\nfn tick() {}"),
        "line 1: it may not know the map",
    );
    let greedy = "//! needs: lidar\nfn tick() {}";
    assert_refused(score(&challenge, greedy), "no sensor \"lidar\"");
    assert!(
        !challenge.with_script("entry.rhai", greedy).unwrap().to_json().contains("\"lidar\": {")
    );
    assert_refused(challenge.with_edits([("challenge.seeds", "[5, 1]")]), "challenge.seeds");
    assert_refused(challenge.with_edits([("challenge.group", "claener")]), "did you mean");
}

#[test]
fn an_entry_cannot_replace_a_baseline_that_is_a_script() {
    let scenario = preset("hide-and-seek", &[("time_limit", "400")])
        .with_script("entry.rhai", SEEKER)
        .unwrap();
    let scenario = scenario.with_edits([("robots.seeker.behaviour", "entry.rhai")]).unwrap();
    let (score, _) =
        score(&set_challenge(&scenario, None, [1, 8], false, Rhai).unwrap(), "fn tick() {}")
            .unwrap();
    assert!(
        score.verdict.starts_with("It is worse than entry.rhai. But 8 of the 8 runs"),
        "{score:?}"
    );
}

fn challenge(name: &str, edits: &[(&str, &str)]) -> (Scenario, String) {
    let challenge = set_challenge(&preset(name, edits), None, [1, 8], false, Rhai).unwrap();
    let starter =
        entry_of(&challenge, Contest::new(&challenge).unwrap().group()).unwrap().source.clone();
    (challenge, starter)
}

#[test]
fn the_starter_earns_nothing_even_where_it_is_ahead_of_the_baseline() {
    let (swarm, starter) = challenge(
        "swarm-door",
        &[("robots.swarm.count", "8"), ("robots.swarm.start", "right"), ("time_limit", "40")],
    );
    let (score, _) = score(&swarm, &format!("{starter}\n// All my own work.")).unwrap();
    assert!(score.own.difference.unwrap().mean < 0.0 && !score.beats_baseline, "{score:?}");
    assert!(score.verdict.contains("so is the starter"));
}

#[test]
fn a_quicker_hunt_is_a_better_hunt() {
    let (hunt, starter) = challenge("ball-hunt", &[("robots.hunter.behaviour", "fan-search")]);
    assert!(score(&hunt, &starter).unwrap().0.verdict.starts_with("It is worse"));
    let (quitter, _) = score(&hunt, "fn tick() { done(); }").unwrap();
    assert_eq!(quitter.own.summary.interval.mean, 1200.0);
}

#[test]
fn shaking_circling_or_one_dash_earns_no_wander_mark() {
    let (wander, _) = challenge("wander", &[("robots.bots.count", "20"), ("time_limit", "60")]);
    for cheat in [
        "fn init() { this.way = 9; } fn tick() { this.way = -this.way; steer(this.way, 0); }",
        "fn tick() { steer(9, 9); }",
        "fn tick() { steer(9, 0); if time() > 4 { done(); } }",
    ] {
        let (score, _) = score(&wander, cheat).unwrap();
        let [own, baseline] = [score.own, score.baseline].map(|it| it.summary.interval.mean);
        assert!(own < baseline / 4.0, "{cheat}: {own} against {baseline}");
    }
}

#[test]
fn a_localise_entry_is_scored_on_its_own_guess_alone() {
    let (localise, starter) = challenge(
        "localise",
        &[("time_limit", "20"), ("robots.robot.start", r#"{"at": [[3, 2.5, 0]]}"#)],
    );
    let error = |source: &str| {
        let entry = localise.with_script("entry.rhai", source).unwrap();
        Simulation::new(&entry).unwrap().finish().metrics["rms_error"]
    };
    for borrower in ["", "guess(estimate() ?? point(0, 0));", "guess(here());"] {
        let source = format!(
            "//! knows: map\n//! needs: localiser\nfn tick() {{ steer(0.1, 1); {borrower} }}"
        );
        assert!(error(&source) > 2.0, "{borrower}");
    }
    let own_filter = scripted(
        "localise",
        "robot",
        &starter,
        &[("robots.robot.sensors.localiser", "false"), ("time_limit", "40")],
    );
    assert!(!own_filter.to_json().contains("\"localiser\": {"));
    assert!(Simulation::new(&own_filter).unwrap().finish().metrics["rms_error"] < 0.5);
}

#[test]
fn a_handout_holds_no_script_of_the_teachers_that_was_not_chosen() {
    let mut scenario = preset("hide-and-seek", &[]);
    for name in ["answer", "notes", "rival"] {
        let source = format!("//! needs: lidar\nfn tick() {{}} // my {name}");
        scenario = scenario.with_script(&format!("{name}.rhai"), &source).unwrap();
    }
    let roles =
        [("robots.seeker.behaviour", "answer.rhai"), ("robots.hider.behaviour", "rival.rhai")];
    let scenario = scenario.with_edits(roles).unwrap();
    let usual = Handout { seeds: [1, 2], ..Handout::default() };
    let held = |handout: &Handout| {
        let challenge = handout.challenge(&scenario).unwrap();
        let texts =
            ["my answer", "my notes", "my rival"].map(|it| challenge.to_json().contains(it));
        (Code::of(&challenge).challenge.unwrap().baseline, texts)
    };
    assert_eq!(held(&usual), ("rmcl".into(), [false, false, true]));
    let against_mine = Handout { baseline: Some("answer.rhai".into()), ..usual.clone() };
    assert_eq!(held(&against_mine), ("answer.rhai".into(), [true, false, true]));

    let starter = "//! needs: compass\nfn tick() {}";
    let challenge =
        Handout { starter: Some(starter.into()), ..usual }.challenge(&scenario).unwrap();
    assert_eq!(entry_of(&challenge, "seeker").unwrap().source, starter);
    let contest = Contest::new(&challenge).unwrap();
    let comparison = contest
        .comparison(Some(&Script::new(Rhai, "//! needs: compass, lidar\nfn tick() {}")), 1..=1);
    assert_eq!(comparison.unwrap().runs(), 3);
}

#[test]
fn a_challenge_is_known_again_whatever_its_entry() {
    let id = |challenge: &Scenario| Code::of(challenge).challenge.unwrap().id;
    let set =
        |seeds| set_challenge(&preset("hide-and-seek", &[]), None, seeds, false, Rhai).unwrap();
    let entered = set([1, 2]).with_script("entry.rhai", SEEKER).unwrap();
    assert_eq!(id(&entered), id(&set([1, 2])));
    assert_ne!(id(&entered), id(&set([1, 3])));
}

#[test]
fn knowing_too_much_is_refused_with_a_remedy() {
    let challenge = set_challenge(&preset("hide-and-seek", &[]), None, [1, 1], true, Rhai).unwrap();
    assert_refused(
        score(&challenge, "//! knows: positions\nfn tick() {}"),
        "at the last tick, so take \"positions\" out of this line. Here it may know the map",
    );
}

#[test]
fn a_file_goes_to_one_group() {
    let mut scenario = preset("hide-and-seek", &[]);
    let mut open = |file: &str, shown: &str| {
        let (_, edits) = Code::of(&scenario).place(file, "fn tick() {}", shown).unwrap();
        scenario = scenario.with_edits(edits.iter().map(|(a, b)| (&**a, &**b))).unwrap();
        let run = Code::of(&scenario).scripts.into_iter().filter(|it| !it.groups.is_empty());
        Vec::from_iter(run.map(|script| format!("{} {}", script.groups.join("+"), script.name)))
    };
    assert_eq!(open("hider.rhai", ""), ["hider hider.rhai"]);
    for _ in 0..2 {
        assert_eq!(open("seeker.rhai", "hider.rhai"), ["hider hider.rhai", "seeker seeker.rhai"]);
    }
    assert_eq!(open("new.rhai", "seeker.rhai"), ["hider hider.rhai", "seeker new.rhai"]);
}
