//! `botyard compare`.

use crate::arguments::Compare;
use crate::batch::Batch;
use crate::input;
use crate::output;
use crate::output_file::OutputFile;
use anyhow::{Context, Result};
use botyard_core::experiment::{Comparison, Entry, Experiment, Findings, Row, Table, figure, span};
use botyard_core::view::experiment_of;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

const USUAL_SEEDS: RangeInclusive<u64> = 1..=20;
const MOST_CSV_BYTES: usize = 200 << 20;

pub fn compare(arguments: &Compare) -> Result<()> {
    let varied = arguments.vary.iter();
    let named = varied.flat_map(|(path, values)| values.iter().map(move |it| (&**path, &**it)));
    let base = input::with_scripts(input::unedited(&arguments.scenario)?, named)?;
    let held = experiment_of(&base).filter(|_| arguments.vary.is_empty());
    let vary = held.as_ref().map_or(&arguments.vary, |held| &held.vary);
    let seeds = arguments.seeds.clone().or(held.as_ref().map(Experiment::seed_range));
    let fixed = input::edits(&arguments.scenario);
    let mut comparison =
        Comparison::new(&base, &fixed, vary, seeds.clone().unwrap_or(USUAL_SEEDS))?;
    let csv = arguments.csv.as_deref().map(OutputFile::create).transpose()?;

    let rows = if arguments.merge.is_empty() {
        let runs = comparison.runs();
        Batch::new(arguments.jobs, runs)?.run(runs, |number| comparison.run(number))?
    } else {
        let parts = read_parts(&comparison, &arguments.merge)?;
        comparison.merge(parts, seeds)?
    };
    if let Some(mut file) = csv {
        file.write(|writer| writer.write_all(&comparison.csv(&rows)))?;
        file.finish()?;
    }
    let findings = comparison.findings(&rows);
    findings.warnings.iter().for_each(|warning| output::note("warning", warning));
    if arguments.json {
        return output::print_json(&serde_json::json!({
            "seeds": [comparison.seeds.start(), comparison.seeds.end()],
            "varied": comparison.paths,
            "variants": comparison.standings(&rows),
        }));
    }
    report(&findings, comparison.seed_count())
}

fn read_parts(comparison: &Comparison, files: &[PathBuf]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for file in files {
        let part =
            input::text_file(file, MOST_CSV_BYTES).and_then(|text| Ok(comparison.read_csv(&text)?));
        rows.extend(part.with_context(|| format!("cannot merge {}", file.display()))?);
    }
    Ok(rows)
}

fn report(findings: &Findings, seeds: usize) -> Result<()> {
    output::print(&format!("{seeds} seeds each. A run that timed out counts at the limit."))?;
    let main = &findings.tables[0];
    if main.entries.iter().any(|entry| entry.difference.is_some()) {
        let (path, first) = (&findings.paths[0], &findings.variants[0][0]);
        output::print_line(&format!(
            "Differences are seed by seed, from {path}={first}; * marks one whose interval excludes 0."
        ))?;
    }
    for grid in findings.tables.iter().map(grid).chain(findings.cross_table(main)) {
        output::print("")?;
        output::print_grid(&grid)?;
    }
    let mut verdicts = main.entries.iter().filter_map(|entry| entry.verdict.as_ref()).peekable();
    if verdicts.peek().is_some() {
        output::print("")?;
    }
    verdicts.try_for_each(|verdict| output::print_line(verdict))
}

fn grid(Table { title, entries, .. }: &Table) -> Vec<Vec<String>> {
    let headings =
        [title, "mean", "95% interval", "median", "95th", "timeouts", "difference", "95% interval"];
    let line = |Entry { name, summary, timeouts, difference, .. }: &Entry| {
        let mut line = vec![name.clone(), figure(summary.interval.mean), span(summary.interval)];
        line.extend([figure(summary.median), figure(summary.p95), timeouts.to_string()]);
        if let Some(difference) = difference {
            let star = if difference.excludes_zero() { "*" } else { " " };
            line.extend([format!("{}{star}", figure(difference.mean)), span(*difference)]);
        }
        line
    };
    [headings.map(str::to_owned).to_vec()].into_iter().chain(entries.iter().map(line)).collect()
}
