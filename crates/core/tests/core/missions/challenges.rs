use super::*;
use crate::assert_refused;
use botyard_core::Link;
use botyard_experiments::{Contest, Grading, Handout, MarkSheet};
use botyard_workbench::view::Code;

const DIRECT: &str = "fn init() { drive(2); } fn tick() {}";
const DAWDLING: &str = "fn init() { pause(3); drive(2); } fn tick() {}";
const QUITTING: &str = "fn tick() { done(); }";

fn set(handout: Handout) -> Result<Scenario, botyard_core::Error> {
    let goals = json!([{ "visit": "carpet" }, { "visit": "Kitchen" }]);
    let edits = [("seed", "777"), ("experiment", r#"{"vary": [], "seeds": [777, 796]}"#)];
    let teachers = mission(goals, "//! knows: pose\nfn tick() {} // my secret", &edits)?;
    Handout { seeds: [1, 8], ..handout }.challenge(&teachers)
}

fn grade(challenge: &Scenario, sources: &[&str]) -> MarkSheet {
    let files = sources.iter().map(|source| ("entry.rhai".to_owned(), Ok(source.to_string())));
    let grading = Grading::new(&Contest::new(challenge).unwrap(), 1..=8, files).unwrap();
    grading.marks(&Vec::from_iter((0..grading.runs()).map(|run| {
        let mut simulation = grading.begin(run).unwrap();
        simulation.finish();
        grading.row(run, &simulation).unwrap()
    })))
}

fn grades(sheet: &MarkSheet) -> Vec<&str> {
    sheet
        .marks
        .iter()
        .map(|mark| mark.score.as_ref().unwrap().grade.as_ref().unwrap().name())
        .collect()
}

#[test]
fn the_student_sees_the_terms_and_nothing_of_the_teachers() {
    let handout = Handout {
        brief: " Get to the <b>kitchen</b>. ".into(),
        pass_marks: "Pass 10, Merit=20".into(),
        knows: Some(vec!["map".into()]),
        forbids: vec!["planning".into(), "queue()".into()],
        ..Handout::default()
    };
    let challenge = Link::parse(&Link::new(set(handout).unwrap()).url("")).unwrap().scenario;
    assert!(!challenge.to_json().contains("secret") && !challenge.to_json().contains("777"));
    let terms = Code::of(&challenge).challenge.unwrap();
    assert_eq!(
        [terms.brief, terms.scoring, terms.passing, terms.knows, terms.forbids.join(", ")],
        [
            "Get to the <b>kitchen</b>.",
            "Scored on the mean, for the highest score. Equal scores go by the lowest time.",
            "Pass at 10 or more, Merit at 20 or more",
            "the map",
            "distances, go_to, path, path_length, queue",
        ]
    );
    let half = "fn init() { drive(1); } fn tick() {}";
    assert_eq!(grades(&grade(&challenge, &[DIRECT, half, QUITTING])), ["Merit", "Pass", "Not yet"]);
}

#[test]
fn a_forbidden_helper_cannot_be_called_but_can_be_written() {
    let challenge = set(Handout { forbids: vec!["go_to".into()], ..Handout::default() }).unwrap();
    let sources = [
        "fn tick() { go_to(point(2, 0)); }",
        "fn tick() { point(2, 0).go_to(); }",
        "fn go_to(a) {} fn tick() { print(`${point(2, 0).go_to()}`); }",
        "fn go_to(place) { drive(place.x); } fn init() { go_to(point(2, 0)); } fn tick() {}",
    ];
    let marks = grade(&challenge, &sources).marks;
    for mark in &marks[..3] {
        assert!(mark.problems.concat().contains("does not allow go_to"), "{mark:?}");
    }
    assert_eq!(marks[3].score.as_ref().unwrap().own.summary.interval.mean, 20.0);
}

#[test]
fn equal_scores_go_by_the_tie_break() {
    let rival = mission(json!([{ "visit": "Kitchen" }]), DAWDLING, &[]).unwrap();
    let handout =
        Handout { baseline: Some("mine.rhai".into()), seeds: [1, 8], ..Handout::default() };
    let sheet = grade(&handout.challenge(&rival).unwrap(), &[DIRECT, DAWDLING]);
    let [direct, dawdling] = [0, 1].map(|it| sheet.marks[it].score.clone().unwrap());
    assert!(direct.beats_baseline && !dawdling.beats_baseline, "{direct:?}");
    assert!((dawdling.tie_break.unwrap().1 - direct.tie_break.unwrap().1 - 3.0).abs() < 0.1);
}

#[test]
fn where_less_is_better_doing_nothing_does_not_win() {
    for (score, pass_marks) in [("time", "10"), ("bumps", "0"), ("least:travelled", "2.5")] {
        let handout = Handout {
            score: Some(score.into()),
            pass_marks: pass_marks.into(),
            ..Handout::default()
        };
        let sheet = grade(&set(handout).unwrap(), &[DIRECT, QUITTING, "fn tick() {}"]);
        assert_eq!(grades(&sheet), ["Pass", "Not yet", "Not yet"], "{score}");
        assert!(sheet.marks[1..].iter().all(|mark| !mark.score.as_ref().unwrap().beats_baseline));
    }
}

#[test]
fn terms_that_make_no_sense_are_refused() {
    let usual = Handout::default;
    assert_refused(
        set(Handout { score: Some("scor".into()), ..usual() }),
        "did you mean \"score\"",
    );
    assert_refused(
        set(Handout { forbids: vec!["goto".into()], ..usual() }),
        "did you mean \"go_to\"",
    );
    assert_refused(
        set(Handout { knows: Some(vec!["mpa".into()]), ..usual() }),
        "did you mean \"map\"",
    );
    // A decimal comma must not be read as two marks.
    assert_refused(
        set(Handout { pass_marks: "12,5".into(), ..usual() }),
        "a short name of its own",
    );
    assert_refused(
        set(Handout { pass_marks: "Merit 12,5".into(), ..usual() }),
        "a short name of its own",
    );
    let starter = Some("fn tick() { drive(1); }".into());
    assert_refused(set(Handout { starter, forbids: vec!["moves".into()], ..usual() }), "own rules");
}
