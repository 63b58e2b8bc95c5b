//! Every combination of some settings, run on the same seeds.

use super::challenge::Marking;
use super::statistics::{SIGNIFICANCE, holm, p_value};
use super::{Interval, Launcher, Summary};
use botyard_core::api::task::Aim;
use botyard_core::base::error::{Error, Result, excerpt};
use botyard_core::base::limits;
use botyard_core::{Fault, Outcome, Scenario, Simulation, registry};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

const MOST_VARIANTS: u64 = 1_000;

pub struct Comparison {
    pub paths: Vec<String>,
    /// The last path's value changes fastest.
    pub variants: Vec<Variant>,
    pub seeds: RangeInclusive<u64>,
    /// What the first path's group is judged by.
    pub(super) aim: Aim,
    /// If it is for a challenge.
    pub(super) marking: Option<Marking>,
    launcher: Launcher,
}

pub struct Variant {
    /// One for each path.
    pub values: Vec<String>,
    pub scenario: Scenario,
}

/// One run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub variant: usize,
    pub seed: u64,
    pub outcome: Outcome,
    pub time: f64,
    /// In the order in which the task declares them.
    pub metrics: Vec<(Cow<'static, str>, Option<f64>)>,
    /// The first script to be stopped.
    pub fault: Option<Fault>,
    /// In a challenge that chooses its own score: whether the job was left undone.
    pub is_unfinished: bool,
}

/// One variant, over all the seeds.
#[derive(Debug, Serialize)]
pub struct Standing {
    pub settings: BTreeMap<String, String>,
    pub runs: usize,
    /// They count at the time limit.
    pub timeouts: usize,
    /// The variant that differs only in having the first path's first value, unless this is it.
    pub baseline: Option<usize>,
    pub time: Measure,
    pub metrics: BTreeMap<Cow<'static, str>, Measure>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Measure {
    /// How many runs have a value.
    pub runs: usize,
    #[serde(flatten)]
    pub summary: Summary,
    /// This variant less its baseline, seed by seed.
    pub paired_difference: Option<Interval>,
    /// Of that difference, with Holm's correction for the number of variants.
    pub p_value: Option<f64>,
}

impl Measure {
    /// Whether chance is an unlikely explanation of its difference.
    pub fn differs(&self) -> bool {
        self.p_value.is_some_and(|chance| chance < SIGNIFICANCE)
    }
}

impl Comparison {
    /// `fixed` edits go into every variant together with its varied ones, so that a parameter can
    /// be set on a behaviour that is being varied.
    pub fn new(
        base: &Scenario,
        fixed: &[(&str, &str)],
        varied: &[(String, Vec<String>)],
        seeds: RangeInclusive<u64>,
    ) -> Result<Self> {
        let paths: Vec<String> = varied.iter().map(|(path, _)| path.clone()).collect();
        let is_refused =
            |(index, path): &(usize, &String)| *path == "seed" || paths[..*index].contains(path);
        if let Some((_, path)) = paths.iter().enumerate().find(is_refused) {
            return Err(Error::at(
                excerpt(path),
                "is varied twice; list all its values in one place",
            ));
        }
        let variants = varied
            .iter()
            .fold(1_u64, |count, (_, values)| count.saturating_mul(values.len() as u64));
        check_size(variants, &seeds)?;

        let combinations =
            varied.iter().fold(vec![Vec::new()], |so_far: Vec<Vec<String>>, (_, values)| {
                so_far
                    .iter()
                    .flat_map(|start| {
                        values.iter().map(|value| [start, std::slice::from_ref(value)].concat())
                    })
                    .collect()
            });
        let variant = |values: Vec<String>| {
            let edits =
                paths.iter().zip(&values).map(|(path, value)| (path.as_str(), value.as_str()));
            Ok(Variant { scenario: base.with_edits(fixed.iter().copied().chain(edits))?, values })
        };
        let variants: Vec<Variant> =
            combinations.into_iter().map(variant).collect::<Result<_>>()?;
        Self::of(paths, variants, seeds)
    }

    /// It refuses a script that cannot start, since its runs would only time out.
    pub(super) fn of(
        paths: Vec<String>,
        variants: Vec<Variant>,
        seeds: RangeInclusive<u64>,
    ) -> Result<Self> {
        variants.iter().try_for_each(|variant| variant.scenario.check_scripts())?;
        let document = variants[0].scenario.document();
        let group = paths.first().and_then(|path| document.robots.get(path.split('.').nth(1)?));
        let task = registry::task("task.name", &document.task.name)?;
        let aim = (task.aim)(group.map(|group| group.role).unwrap_or_default());
        Ok(Self {
            launcher: Launcher::new(&variants[0].scenario)?,
            paths,
            variants,
            seeds,
            aim,
            marking: None,
        })
    }

    pub fn runs(&self) -> usize {
        self.variants.len() * self.seed_count()
    }

    /// Starts a variant's first run, so that one that cannot start is found before the long work.
    pub fn check(&self, variant: usize) -> Result<()> {
        self.start(variant, *self.seeds.start()).map(drop)
    }

    fn start(&self, variant: usize, seed: u64) -> Result<Simulation> {
        let Variant { scenario, values } = &self.variants[variant];
        let place = format!("{} at seed {seed}", values.join(", "));
        self.launcher.start(scenario, seed).map_err(|error| error.within(place.trim()))
    }

    /// Starts one of the runs, for the caller to step. They are numbered by variant and then by seed.
    pub fn begin(&self, number: usize) -> Result<Simulation> {
        let (variant, seed) = self.variant_and_seed(number);
        self.start(variant, seed)
    }

    fn variant_and_seed(&self, number: usize) -> (usize, u64) {
        (number / self.seed_count(), self.seeds.start() + (number % self.seed_count()) as u64)
    }

    /// What that run came to, once it is over.
    pub fn row(&self, number: usize, simulation: &Simulation) -> Row {
        let (variant, seed) = self.variant_and_seed(number);
        let outcome = simulation.outcome().unwrap_or(Outcome::Timeout);
        let metrics = simulation.metrics().map(|(metric, value)| (metric.name.into(), value));
        let fault = simulation.faults().next();
        let has_own_score = self.marking.as_ref().is_some_and(|marking| marking.has_own_score);
        let is_unfinished = has_own_score && simulation.shortfall().is_some();
        // Giving up must not pass for being quick.
        let (outcome, time) = match outcome == Outcome::Stopped || is_unfinished {
            true => (Outcome::Timeout, simulation.scenario().time_limit()),
            false => (outcome, simulation.time()),
        };
        Row { variant, seed, outcome, time, is_unfinished, metrics: metrics.collect(), fault }
    }

    /// `rows` are all the runs, in order.
    pub fn standings(&self, rows: &[Row]) -> Vec<Standing> {
        let by_variant: Vec<&[Row]> = rows.chunks(self.seed_count()).collect();
        let standing = |(index, variant): (usize, &Variant)| {
            let is_baseline =
                |other: &Variant| other.values.iter().skip(1).eq(variant.values.iter().skip(1));
            let baseline =
                self.variants.iter().position(is_baseline).filter(|&first| first != index);
            let own = by_variant[index];
            let measure = |value: &dyn Fn(&Row) -> Option<f64>| {
                let differences = |baseline: usize| -> Option<Vec<f64>> {
                    own.iter()
                        .zip(by_variant[baseline])
                        .map(|(a, b)| Some(value(a)? - value(b)?))
                        .collect()
                };
                let values: Vec<f64> = own.iter().filter_map(value).collect();
                let differences = baseline.and_then(differences);
                Measure {
                    runs: values.len(),
                    summary: Summary::of(&values),
                    paired_difference: differences.as_deref().map(Interval::of),
                    p_value: differences.as_deref().map(p_value),
                }
            };
            Standing {
                settings: self.paths.iter().cloned().zip(variant.values.iter().cloned()).collect(),
                runs: own.len(),
                timeouts: own.iter().filter(|row| row.outcome == Outcome::Timeout).count(),
                baseline,
                time: measure(&|row| Some(row.time)),
                metrics: own[0]
                    .metrics
                    .iter()
                    .filter(|(name, _)| own.iter().any(|row| row.metric(name).is_some()))
                    .map(|(name, _)| (name.clone(), measure(&|row| row.metric(name))))
                    .collect(),
            }
        };
        let mut standings: Vec<_> = self.variants.iter().enumerate().map(standing).collect();
        let mut families: BTreeMap<&str, Vec<&mut f64>> = BTreeMap::new();
        for Standing { time, metrics, .. } in &mut standings {
            let metrics = metrics.iter_mut().map(|(name, measure)| (&**name, measure));
            for (name, measure) in metrics.chain([(Aim::TIME, time)]) {
                families.entry(name).or_default().extend(&mut measure.p_value);
            }
        }
        families.into_values().for_each(holm);
        standings
    }

    pub fn seed_count(&self) -> usize {
        (self.seeds.end() - self.seeds.start()) as usize + 1
    }
}

impl Row {
    /// A metric, or the time.
    pub fn measure(&self, name: &str) -> Option<f64> {
        if name == Aim::TIME { Some(self.time) } else { self.metric(name) }
    }

    pub fn metric(&self, name: &str) -> Option<f64> {
        self.metrics.iter().find(|metric| metric.0 == name).and_then(|metric| metric.1)
    }
}

impl Standing {
    /// A metric, or the time.
    pub fn measure(&self, name: &str) -> Option<Measure> {
        if name == Aim::TIME { Some(self.time) } else { self.metrics.get(name).copied() }
    }
}

/// A list as people type it. Commas inside brackets belong to a JSON value.
pub fn split_values(list: &str) -> Vec<String> {
    let mut depth = 0;
    let values = list.split(|letter| {
        depth += i32::from("[{".contains(letter)) - i32::from("]}".contains(letter));
        letter == ',' && depth == 0
    });
    values.map(|value| value.trim().to_owned()).collect()
}

pub(super) fn check_size(variants: u64, seeds: &RangeInclusive<u64>) -> Result<()> {
    let runs =
        variants.saturating_mul(seeds.end().saturating_sub(*seeds.start()).saturating_add(1));
    if seeds.is_empty() || !(1..=MOST_VARIANTS).contains(&variants) || runs > limits::RUNS {
        return Err(Error::new(format!(
            "that is {variants} combinations on seeds {seeds:?}; give from 1 to {MOST_VARIANTS} \
                 combinations, and from 1 to {} runs in all",
            limits::RUNS
        )));
    }
    Ok(())
}
