//! One group's script against a baseline, with everything else as the challenge fixes it.

use super::findings::about_timeouts;
use super::statistics::{SIGNIFICANCE, p_value};
use super::{Comparison, Entry, Row, Variant};
use botyard_core::Scenario;
use botyard_core::api::task::Aim;
use botyard_core::base::error::{Error, Result, excerpt, suggest};
use botyard_core::base::text::label;
use botyard_core::scenario::format::{Challenge, Document, PassMark};
use botyard_core::script::{Language, Profile, Script, Starter};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::ops::RangeInclusive;

/// For a scenario that is used as a challenge without being one.
const USUAL_SEEDS: [u32; 2] = [1, 20];

/// A challenge, ready to take entries.
pub struct Contest {
    document: Document,
    challenge: Challenge,
}

/// Where a lower score is better, doing nothing would win. So this share of the runs must finish the job.
const FINISHING: f64 = 0.9;

/// What a challenge says about scoring, beside the aim itself.
pub(super) struct Marking {
    /// Whether it has chosen a score or a tie-break that is not the task's.
    pub has_own_score: bool,
    tie_break: Option<Aim>,
    pass_marks: Vec<PassMark>,
}

/// How an entry did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// What is measured.
    pub title: String,
    pub own: Entry,
    pub baseline: Entry,
    /// The title of what decides between equal scores, and the entry's mean.
    pub tie_break: Option<(String, f64)>,
    /// If the challenge has pass marks: the name of the highest that it has earned, if any.
    pub grade: Option<Grade>,
    pub beats_baseline: bool,
    /// Whether it would beat the baseline, but is no better than the starter, which does too.
    pub is_unearned: bool,
    pub verdict: String,
    pub worst_seed: u64,
    /// About scripts that were stopped.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Grade {
    /// With the name of the pass mark.
    Earned(String),
    Short,
}

impl Grade {
    pub fn name(&self) -> &str {
        match self {
            Self::Earned(name) => name,
            Self::Short => "Not yet",
        }
    }
}

/// Makes a group's present behaviour the baseline, and gives that group a starter script.
/// With no `group`, it is the leading one, or else the first.
pub fn set_challenge(
    scenario: &Scenario,
    group: Option<&str>,
    seeds: [u32; 2],
    knows_only_as_baseline: bool,
    language: Language,
) -> Result<Scenario> {
    // The seed on the teacher's screen might be one of those that will be marked.
    let practice = scenario.blank().with_seed(seeds[0].into());
    let mut document =
        Document { experiment: None, challenge: None, ..practice.document().clone() };
    let name = choose_group(&document, group)?;
    let (group, baseline) = (&document.robots[&name], document.method(&name)?);
    let knows = if knows_only_as_baseline {
        baseline.knows(&group.params)
    } else {
        document.may_know(&name)
    };
    let starter = Script::new(language, document.starter(group, &knows).source(language));
    let (baseline, params) = (group.behaviour.clone(), group.params.clone());
    let challenge = Challenge {
        group: name.clone(),
        baseline,
        params,
        seeds,
        knows: Some(knows),
        ..Challenge::default()
    };

    // This is the last chance to fit what the starter needs.
    let sensors = document.robots.get_mut(&name).and_then(|group| group.sensors.as_mut());
    if let Some(sensors) = sensors {
        for need in Profile::read(&starter.source).needs() {
            sensors.entry(need.name).or_insert(true.into());
        }
    }
    document.challenge = Some(challenge.clone());
    Contest { document, challenge }.entered(&starter)
}

/// The script that a submitted scenario enters for a group.
pub fn entry_of<'a>(submission: &'a Scenario, group: &str) -> Result<&'a Script> {
    let document = submission.document();
    let script = document.robots.get(group).and_then(|it| document.scripts.get(&it.behaviour));
    script.ok_or_else(|| Error::new(format!("it has no group {group} that runs a script")))
}

pub(super) fn choose_group(document: &Document, wanted: Option<&str>) -> Result<String> {
    let names = || document.robots.keys().map(String::as_str);
    let leading = || document.groups_by_importance().first().map(|&(name, _)| name.as_str());
    let name = wanted.or_else(leading).unwrap_or_default();
    if document.robots.contains_key(name) {
        return Ok(name.to_owned());
    }
    Err(Error::new(format!("there is no group \"{}\"; {}", excerpt(name), suggest(name, names()))))
}

impl Contest {
    /// A scenario that is no challenge is made into one, against its own behaviour.
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let document = scenario.blank().document().clone();
        match document.challenge.clone() {
            Some(challenge) => Ok(Self { document, challenge }),
            None => Self::new(&set_challenge(scenario, None, USUAL_SEEDS, false, Language::Rhai)?),
        }
    }

    pub fn group(&self) -> &str {
        &self.challenge.group
    }

    pub fn practice_seeds(&self) -> RangeInclusive<u64> {
        self.challenge.seeds[0].into()..=self.challenge.seeds[1].into()
    }

    /// Its variants are the baseline, the task's starter script if that can run here, and last the
    /// entry, if there is one.
    pub fn comparison(
        &self,
        entry: Option<&Script>,
        seeds: RangeInclusive<u64>,
    ) -> Result<Comparison> {
        let mut baseline = self.document.clone();
        baseline.robots.entry(self.group().into()).and_modify(|group| {
            (group.behaviour, group.params) =
                (self.challenge.baseline.clone(), self.challenge.params.clone());
        });
        // The limits on knowledge are the entry's alone.
        baseline.challenge = None;
        let variant = |name: &str, scenario| Variant { values: vec![name.to_owned()], scenario };
        let mut variants =
            vec![variant(&self.challenge.baseline, Scenario::from_value(json!(baseline))?)];
        // It does the same in either language, and this one needs no trust.
        let starter = Script::new(Language::Rhai, self.starter().rhai);
        let starter = self.entered(&starter).ok().filter(|it| it.check_scripts().is_ok());
        variants.extend(starter.map(|scenario| variant("the starter", scenario)));
        if let Some(script) = entry {
            variants.push(variant("the script", self.entered(script)?));
        }
        super::comparison::check_size(variants.len() as u64, &seeds)?;
        let paths = vec![format!("robots.{}.behaviour", self.group())];
        let mut comparison = Comparison::of(paths, variants, seeds)?;
        let (aim, tie_break) = self.document.aims(self.group());
        let has_own_score = aim != comparison.aim || self.challenge.tie_break.is_some();
        let pass_marks = self.challenge.pass_marks.clone();
        (comparison.aim, comparison.marking) =
            (aim, Some(Marking { has_own_score, tie_break, pass_marks }));
        Ok(comparison)
    }

    fn starter(&self) -> Starter {
        let (document, group) = (&self.document, self.group());
        document.starter(&document.robots[group], &document.may_know(group))
    }

    /// Whether a script is still as it was handed out.
    pub fn is_unchanged(&self, source: &str) -> bool {
        let handed_out = self.document.scripts.get(&self.document.robots[self.group()].behaviour);
        let is_same = |other: &str| other.split_whitespace().eq(source.split_whitespace());
        let Starter { rhai, python } = self.starter();
        is_same(rhai) || is_same(python) || handed_out.is_some_and(|script| is_same(&script.source))
    }

    /// The challenge with this script in its group, and that script's own default parameters.
    fn entered(&self, script: &Script) -> Result<Scenario> {
        let mut document = self.document.clone();
        let name = document.spare_script_name("entry", script.language, Some(self.group()));
        document.scripts.insert(name.clone(), script.clone());
        document.robots.entry(self.group().into()).and_modify(|group| {
            (group.behaviour, group.params) = (name, Default::default());
        });
        Scenario::from_value(json!(document))
    }
}

impl Comparison {
    /// For one that [`Contest::comparison`] made with an entry. `rows` are all the runs, in order.
    pub fn score(&self, rows: &[Row]) -> Result<Score> {
        let (name, by_variant) =
            (self.aim.measure(), Vec::from_iter(rows.chunks(self.seed_count())));
        let (last, standings) = (by_variant.len() - 1, self.standings(rows));
        let table = self.table(name, &standings);
        let entry = |variant: usize| {
            let entry = table.entries.iter().find(|entry| entry.variant == variant).cloned();
            entry.ok_or_else(|| Error::new(format!("the runs have no {}", label(name))))
        };
        let (baseline, own) = (entry(0)?, entry(last)?);

        let tie_break = self.marking.as_ref().and_then(|marking| marking.tie_break);
        let merit_by =
            |aim: Aim, row: &Row| row.measure(aim.measure()).map_or(f64::MIN, |it| aim.merit(it));
        let merit = |row: &Row| merit_by(self.aim, row);
        let total = |gains: &[f64]| gains.iter().sum::<f64>();
        let gains = |variant: usize, rival: usize| -> Vec<f64> {
            let by = |aim: Aim| {
                let pairs = by_variant[variant].iter().zip(by_variant[rival]);
                Vec::from_iter(pairs.map(|(own, rival)| merit_by(aim, own) - merit_by(aim, rival)))
            };
            let gains = by(self.aim);
            tie_break.filter(|_| total(&gains) == 0.0).map_or(gains, by)
        };
        let unfinished = by_variant[last].iter().filter(|row| row.is_unfinished).count();
        let shirks = matches!(self.aim, Aim::Least(measure) if measure != Aim::TIME)
            && ((self.seed_count() - unfinished) as f64) < FINISHING * self.seed_count() as f64;
        let beats = |variant: usize, rival: usize| {
            let gains = gains(variant, rival);
            total(&gains) > 0.0 && p_value(&gains) < SIGNIFICANCE
        };
        // Where the starter is ahead already, being ahead takes no work.
        let is_unearned = last > 1 && total(&gains(1, 0)) > 0.0 && !beats(last, 1);
        let rival = &baseline.name;
        let verdict = match (beats(last, 0), is_unearned) {
            _ if shirks => {
                format!("It does not count: {unfinished} of its runs leave the job undone.")
            }
            (true, false) => format!("It beats {rival}."),
            (true, true) => format!(
                "It is ahead of {rival}, but so is the starter script, and it does not beat that."
            ),
            _ if beats(0, last) => format!("It is worse than {rival}."),
            _ => format!("It is not clearly better or worse than {rival}."),
        };
        let pair = [(&*own.name, &standings[last]), (&**rival, &standings[0])];

        // Of runs that score the same, one that was stopped is the worst, and then the slowest.
        let badness = |row: &Row| (-merit(row), row.fault.is_some(), row.time);
        let worst = (by_variant[last].iter())
            .reduce(|worst, row| if badness(row) > badness(worst) { row } else { worst });
        let better = if matches!(self.aim, Aim::Most(_)) { "higher" } else { "lower" };
        Ok(Score {
            title: format!("{}; {better} is better", table.title),
            tie_break: tie_break.and_then(|aim| {
                let mean = standings[last].measure(aim.measure())?.summary.interval.mean;
                Some((self.table(aim.measure(), &standings).title, mean))
            }),
            grade: self.grade(own.summary.interval.mean, shirks),
            beats_baseline: beats(last, 0) && !is_unearned && !shirks,
            is_unearned: beats(last, 0) && is_unearned,
            verdict: if shirks { verdict } else { verdict + &about_timeouts(name, pair) },
            worst_seed: worst.map_or(*self.seeds.start(), |row| row.seed),
            warnings: [0, last].iter().filter_map(|&it| self.warning(by_variant[it])).collect(),
            own,
            baseline,
        })
    }

    fn grade(&self, mean: f64, shirks: bool) -> Option<Grade> {
        let marks = self.marking.as_ref().map(|it| &it.pass_marks).filter(|it| !it.is_empty())?;
        let merit = |mark: &&PassMark| self.aim.merit(mark.score);
        // A mean of equal scores may fall a rounding short of them.
        let earned =
            marks.iter().filter(|mark| !shirks && self.aim.merit(mean) + 1e-9 >= merit(mark));
        let best = earned.max_by(|a, b| merit(a).total_cmp(&merit(b)));
        Some(best.map_or(Grade::Short, |mark| Grade::Earned(mark.name.clone())))
    }
}
