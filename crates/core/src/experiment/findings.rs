//! A comparison's runs as tables, sentences and CSV, the same in the page and on the command line.

use super::{Comparison, Interval, Row, Standing, Summary};
use crate::registry::TASKS;
use crate::task::{Aim, Metric};
use crate::view::label;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub paths: Vec<String>,
    /// Each variant's values, one for each path.
    pub variants: Vec<Vec<String>>,
    /// The task's own measure first, and then each other one in which any two runs differ.
    pub tables: Vec<Table>,
    /// For each variant in which a script was stopped.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// See [`Row::measure`].
    pub measure: String,
    pub title: String,
    /// For each variant that has any value.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub variant: usize,
    pub name: String,
    pub summary: Summary,
    pub timeouts: usize,
    /// From its baseline, seed by seed, and what to make of that.
    pub difference: Option<Interval>,
    pub verdict: Option<String>,
}

impl Comparison {
    /// `rows` are all the runs, in order.
    pub fn findings(&self, rows: &[Row]) -> Findings {
        let standings = self.standings(rows);
        let varies =
            |name: &&str| rows.iter().any(|row| row.measure(name) != rows[0].measure(name));
        let others = [Aim::TIME].into_iter().chain(metric_names(rows));
        let others = others.filter(|name| *name != self.aim.measure()).filter(varies);
        let tables = [self.aim.measure()].into_iter().chain(others);
        let warning = |own: &[Row]| {
            let (row, fault) = own.iter().find_map(|row| Some((row, row.fault.as_ref()?)))?;
            let stopped = own.iter().filter(|row| row.fault.is_some()).count();
            Some(format!(
                "a script was stopped in {stopped} of the {} runs of {}. At seed {}: {fault}",
                own.len(),
                self.name_of(row.variant),
                row.seed
            ))
        };
        Findings {
            paths: self.paths.clone(),
            variants: self.variants.iter().map(|variant| variant.values.clone()).collect(),
            tables: tables.map(|name| self.table(name, &standings)).collect(),
            warnings: rows.chunks(self.seed_count()).filter_map(warning).collect(),
        }
    }

    pub(super) fn name_of(&self, variant: usize) -> String {
        let values = &self.variants[variant].values;
        if values.is_empty() { "the scenario".to_owned() } else { values.join(", ") }
    }

    fn table(&self, name: &str, standings: &[Standing]) -> Table {
        let entry = |(variant, standing): (usize, &Standing)| {
            let (measure, own) = (standing.measure(name)?, self.name_of(variant));
            let paired = measure.paired_difference.zip(standing.baseline);
            let verdict = paired.map(|(gap, other)| verdict(name, gap, &own, &self.name_of(other)));
            Some(Entry {
                variant,
                name: match measure.runs {
                    runs if runs < standing.runs => format!("{own} (only {runs} runs have one)"),
                    _ => own,
                },
                summary: measure.summary,
                timeouts: standing.timeouts,
                difference: measure.paired_difference,
                verdict,
            })
        };
        let entries = standings.iter().enumerate().filter_map(entry).collect();
        let title = match unit_of(name) {
            "" => label(name),
            unit => format!("{} ({unit})", label(name)),
        };
        Table { measure: name.to_owned(), title, entries }
    }
}

impl Findings {
    /// With two paths: the means, with the first path's values down the side and the second's along
    /// the top.
    pub fn cross_table(&self, table: &Table) -> Option<Vec<Vec<String>>> {
        let first = self.variants.first().filter(|values| values.len() == 2)?;
        let across = self.variants.iter().take_while(|values| values[0] == first[0]).count();
        let top = self.variants[..across].iter().map(|values| values[1].clone());
        let mean = |variant: usize| {
            let entry = table.entries.iter().find(|entry| entry.variant == variant);
            entry.map(|entry| figure(entry.summary.interval.mean)).unwrap_or_default()
        };
        let line = |start: usize| {
            [self.variants[start][0].clone()]
                .into_iter()
                .chain((start..start + across).map(mean))
                .collect()
        };
        let head = [format!("{}, mean", table.title)].into_iter().chain(top).collect();
        Some([head].into_iter().chain((0..self.variants.len()).step_by(across).map(line)).collect())
    }
}

/// Every metric of any run, in order of first appearance: the task itself may be varied.
pub(super) fn metric_names(rows: &[Row]) -> Vec<&str> {
    let mut names = Vec::new();
    for (name, _) in rows.iter().flat_map(|row| &row.metrics) {
        if !names.contains(&&**name) {
            names.push(&**name);
        }
    }
    names
}

fn unit_of(measure: &str) -> &'static str {
    let metric = TASKS.iter().flat_map(|task| task.metrics).find(|metric| metric.name == measure);
    match metric.map_or("s", |metric| metric.unit) {
        Metric::COUNT | Metric::SHARE => "",
        unit => unit,
    }
}

/// Whether a paired difference is real, in plain words.
fn verdict(measure: &str, gap: Interval, own: &str, other: &str) -> String {
    let subject = label(measure);
    let Some([low, high]) = gap.ci95 else {
        return format!("One seed cannot show whether {own} differs from {other}.");
    };
    if (low, high) == (0.0, 0.0) {
        return format!("{subject} is the same for {own} as for {other} on every seed.");
    }
    let amount = format!("{} {}", figure(gap.mean.abs()), unit_of(measure));
    let way = if gap.mean < 0.0 { "lower" } else { "higher" };
    let reading = if gap.excludes_zero() {
        "The difference is real: chance is an unlikely explanation."
    } else {
        "That could be chance; more seeds may settle it."
    };
    format!(
        "{subject} is {} {way} for {own} than for {other}, on average. {reading}",
        amount.trim_end()
    )
}

pub fn figure(value: f64) -> String {
    let decimals = if value.abs() >= 10.0 { 1 } else { 3 };
    format!("{value:.decimals$}")
}

pub fn span(interval: Interval) -> String {
    let ends = interval.ci95.map(|[low, high]| format!("{} to {}", figure(low), figure(high)));
    ends.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_is_called_real_only_when_its_interval_excludes_zero() {
        let said = |gaps: &[f64]| verdict("time", Interval::of(gaps), "b", "a");
        assert_eq!(
            said(&[-20.0, -21.0, -19.0]),
            "Time is 20.0 s lower for b than for a, on average. \
             The difference is real: chance is an unlikely explanation."
        );
        assert!(said(&[30.0, -21.0, 9.0]).ends_with("could be chance; more seeds may settle it."));
        assert!(said(&[0.0, 0.0]).contains("the same") && said(&[5.0]).starts_with("One seed"));
    }
}
