//! One group's script against a baseline, with everything else as the challenge fixes it.

use super::{Comparison, Entry, Row, Variant};
use crate::Scenario;
use crate::error::{Error, Result, excerpt, suggest};
use crate::scenario::format::{Challenge, Document};
use crate::script::{Profile, Script, starters};
use crate::task::Aim;
use crate::view::label;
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

/// How an entry did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// What is measured.
    pub title: String,
    pub own: Entry,
    pub baseline: Entry,
    pub beats_baseline: bool,
    pub verdict: String,
    pub worst_seed: u64,
    /// About scripts that were stopped.
    pub warnings: Vec<String>,
}

/// Makes a group's present behaviour the baseline, and gives that group a starter script.
/// With no `group`, it is the seekers, or else the first.
pub fn set_challenge(
    scenario: &Scenario,
    group: Option<&str>,
    seeds: [u32; 2],
    knows_only_as_baseline: bool,
) -> Result<Scenario> {
    let mut document =
        Document { experiment: None, challenge: None, ..scenario.blank().document().clone() };
    let name = choose_group(&document, group)?;
    let (group, baseline) = (&document.robots[&name], document.method(&name)?);
    let knows = if knows_only_as_baseline { baseline.knows() } else { document.may_know(&name) };
    let starter = starters::starter(&document.task.name, group.role, &knows);
    let (baseline, params) = (group.behaviour.clone(), group.params.clone());
    let challenge = Challenge { group: name.clone(), baseline, params, seeds, knows: Some(knows) };

    // This is the last chance to fit what the starter needs.
    let sensors = document.robots.get_mut(&name).and_then(|group| group.sensors.as_mut());
    if let Some(sensors) = sensors {
        for need in Profile::read(starter).needs() {
            sensors.entry(need.name).or_insert(true.into());
        }
    }
    document.challenge = Some(challenge.clone());
    Contest { document, challenge }.entered(starter)
}

/// The script that a submitted scenario enters for a group.
pub fn entry_of<'a>(submission: &'a Scenario, group: &str) -> Result<&'a str> {
    let document = submission.document();
    let script = document.robots.get(group).and_then(|it| document.scripts.get(&it.behaviour));
    let script =
        script.ok_or_else(|| Error::new(format!("it has no group {group} that runs a script")))?;
    Ok(&script.source)
}

fn choose_group(document: &Document, wanted: Option<&str>) -> Result<String> {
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
            None => Self::new(&set_challenge(scenario, None, USUAL_SEEDS, false)?),
        }
    }

    pub fn group(&self) -> &str {
        &self.challenge.group
    }

    pub fn practice_seeds(&self) -> RangeInclusive<u64> {
        self.challenge.seeds[0].into()..=self.challenge.seeds[1].into()
    }

    /// Its first variant is the baseline. Its second is the entry, if there is one.
    pub fn comparison(
        &self,
        entry: Option<&str>,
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
        if let Some(source) = entry {
            variants.push(variant("the script", self.entered(source)?));
        }
        super::comparison::check_size(variants.len() as u64, &seeds)?;
        Comparison::of(vec![format!("robots.{}.behaviour", self.group())], variants, seeds)
    }

    /// The challenge with this script in its group, and that script's own default parameters.
    fn entered(&self, source: &str) -> Result<Scenario> {
        let mut document = self.document.clone();
        let name = document.spare_script_name("entry", self.group());
        document.scripts.insert(name.clone(), Script::new(source));
        document.robots.entry(self.group().into()).and_modify(|group| {
            (group.behaviour, group.params) = (name, Default::default());
        });
        Scenario::from_value(json!(document))
    }
}

impl Comparison {
    /// For one that [`Contest::comparison`] made with an entry. `rows` are all the runs, in order.
    pub fn score(&self, rows: &[Row]) -> Result<Score> {
        let mut findings = self.findings(rows);
        let table = findings.tables.swap_remove(0);
        let [baseline, own]: [Entry; 2] = (table.entries.try_into())
            .map_err(|_| Error::new(format!("the runs have no {}", label(&table.measure))))?;
        // Of runs that score the same, one that was stopped is the worst, and then the slowest.
        let badness = |row: &Row| {
            let merit = row.measure(&table.measure).map_or(f64::MIN, |it| self.aim.merit(it));
            (-merit, row.fault.is_some(), row.time)
        };
        let runs = rows[self.seed_count()..].iter();
        let worst =
            runs.reduce(|worst, row| if badness(row) > badness(worst) { row } else { worst });
        let real_gain =
            own.difference.filter(|gap| gap.excludes_zero()).map(|gap| self.aim.merit(gap.mean));
        let better = if matches!(self.aim, Aim::Most(_)) { "higher" } else { "lower" };
        Ok(Score {
            title: format!("{}; {better} is better", table.title),
            beats_baseline: real_gain.is_some_and(|gain| gain > 0.0),
            verdict: match real_gain {
                Some(gain) if gain > 0.0 => format!("It beats {}.", baseline.name),
                Some(_) => format!("It is worse than {}.", baseline.name),
                None => format!("It is not clearly better or worse than {}.", baseline.name),
            },
            worst_seed: worst.map_or(*self.seeds.start(), |row| row.seed),
            warnings: findings.warnings,
            own,
            baseline,
        })
    }
}
