//! Every combination of some settings, run on the same seeds.

use super::{Interval, Launcher, Summary};
use crate::error::{Error, Result, excerpt};
use crate::{Outcome, Scenario, limits};
use serde::Serialize;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

const MOST_VARIANTS: u64 = 1_000;

pub struct Comparison {
    pub paths: Vec<String>,
    /// The last path's value changes fastest.
    pub variants: Vec<Variant>,
    seeds: RangeInclusive<u64>,
    launcher: Launcher,
}

pub struct Variant {
    /// One for each path.
    pub values: Vec<String>,
    scenario: Scenario,
}

/// One run.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub variant: usize,
    pub seed: u64,
    pub outcome: Outcome,
    pub time: f64,
    /// In the order in which the task declares them.
    pub metrics: Vec<(&'static str, Option<f64>)>,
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
    pub metrics: BTreeMap<&'static str, Measure>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Measure {
    /// How many runs have a value.
    pub runs: usize,
    #[serde(flatten)]
    pub summary: Summary,
    /// This variant less its baseline, seed by seed.
    pub paired_difference: Option<Interval>,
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
        let runs =
            variants.saturating_mul(seeds.end().saturating_sub(*seeds.start()).saturating_add(1));
        if seeds.is_empty() || !(1..=MOST_VARIANTS).contains(&variants) || runs > limits::RUNS {
            return Err(Error::new(format!(
                "that is {variants} combinations on seeds {seeds:?}; give from 1 to {MOST_VARIANTS} \
                 combinations, and from 1 to {} runs in all",
                limits::RUNS
            )));
        }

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
        Ok(Self { launcher: Launcher::new(&variants[0].scenario)?, paths, variants, seeds })
    }

    pub fn runs(&self) -> usize {
        self.variants.len() * self.seed_count()
    }

    /// Makes one of the runs, which are numbered by variant and then by seed.
    pub fn run(&self, number: usize) -> Result<Row> {
        let (variant, seed) =
            (number / self.seed_count(), self.seeds.start() + (number % self.seed_count()) as u64);
        let Variant { scenario, values } = &self.variants[variant];
        let place = format!("{} at seed {seed}", values.join(", "));
        let mut simulation =
            self.launcher.start(scenario, seed).map_err(|error| error.within(place.trim()))?;
        let outcome = simulation.run_to_end();
        let metrics = simulation.metrics().map(|(metric, value)| (metric.name, value)).collect();
        Ok(Row { variant, seed, outcome, time: simulation.time(), metrics })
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
                Measure {
                    runs: values.len(),
                    summary: Summary::of(&values),
                    paired_difference: baseline
                        .and_then(differences)
                        .map(|each| Interval::of(&each)),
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
                    .map(|&(name, _)| (name, measure(&|row| row.metric(name))))
                    .collect(),
            }
        };
        self.variants.iter().enumerate().map(standing).collect()
    }

    fn seed_count(&self) -> usize {
        (self.seeds.end() - self.seeds.start()) as usize + 1
    }
}

impl Row {
    pub fn metric(&self, name: &str) -> Option<f64> {
        self.metrics.iter().find(|metric| metric.0 == name).and_then(|metric| metric.1)
    }
}
