//! `botyard compare`.

use crate::arguments::Compare;
use crate::batch::Batch;
use crate::input;
use crate::output::{self, OutputFile};
use anyhow::Result;
use botyard_core::experiment::{Comparison, Interval, Measure, Row, Standing};
use botyard_core::view::label;
use std::io::{self, Write};

pub fn compare(arguments: &Compare) -> Result<()> {
    let base = input::unedited(&arguments.scenario)?;
    let fixed = input::edits(&arguments.scenario);
    let comparison = Comparison::new(&base, &fixed, &arguments.vary, arguments.seeds.clone())?;
    let csv = arguments.csv.as_deref().map(OutputFile::create).transpose()?;

    let rows = Batch::new(arguments.jobs, comparison.runs())?
        .run(comparison.runs(), |number| comparison.run(number))?;
    if let Some(mut file) = csv {
        file.write(|writer| write_csv(writer, &comparison, &rows))?;
        file.finish()?;
    }
    let standings = comparison.standings(&rows);
    if arguments.json {
        let seeds = [arguments.seeds.start(), arguments.seeds.end()];
        return output::print_json(
            &serde_json::json!({"seeds": seeds, "varied": comparison.paths, "variants": standings}),
        );
    }
    report(&comparison, &standings, &rows)
}

/// Every metric of any run, in order of first appearance: the task itself may be varied.
fn metric_names(rows: &[Row]) -> Vec<&'static str> {
    let mut names = Vec::new();
    for &(name, _) in rows.iter().flat_map(|row| &row.metrics) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn write_csv(writer: impl Write, comparison: &Comparison, rows: &[Row]) -> io::Result<()> {
    let (mut csv, metrics) = (csv::Writer::from_writer(writer), metric_names(rows));
    let paths = comparison.paths.iter().map(|path| inert(path));
    csv.write_record(
        paths
            .chain(["seed", "outcome", "time"].iter().chain(&metrics).map(|&name| name.to_owned())),
    )?;
    for row in rows {
        let mut record: Vec<String> =
            comparison.variants[row.variant].values.iter().map(|value| inert(value)).collect();
        record.extend([row.seed.to_string(), row.outcome.name().to_owned(), row.time.to_string()]);
        record.extend(
            metrics
                .iter()
                .map(|name| row.metric(name).map(|value| value.to_string()).unwrap_or_default()),
        );
        csv.write_record(record)?;
    }
    csv.flush()
}

/// Keeps a spreadsheet from taking text for a formula.
fn inert(text: &str) -> String {
    let looks_like_formula = text.starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    if looks_like_formula { format!("'{text}") } else { text.to_owned() }
}

/// A table for the time and for each metric, leaving out those in which no two runs differ.
fn report(comparison: &Comparison, standings: &[Standing], rows: &[Row]) -> Result<()> {
    let varies =
        |value: &dyn Fn(&Row) -> Option<f64>| rows.iter().any(|row| value(row) != value(&rows[0]));
    let mut tables: Vec<(String, Vec<Option<Measure>>)> = Vec::new();
    for name in metric_names(rows).into_iter().filter(|name| varies(&|row| row.metric(name))) {
        tables.push((
            label(name),
            standings.iter().map(|standing| standing.metrics.get(name).copied()).collect(),
        ));
    }
    if tables.is_empty() || varies(&|row| Some(row.time)) {
        tables.insert(
            0,
            ("Time (s)".into(), standings.iter().map(|standing| Some(standing.time)).collect()),
        );
    }

    output::print(&format!(
        "{} seeds each. A run that timed out counts at the limit.",
        standings[0].runs
    ))?;
    if standings.iter().any(|standing| standing.baseline.is_some()) {
        let (path, first) = (&comparison.paths[0], &comparison.variants[0].values[0]);
        output::print(&format!(
            "Differences are seed by seed, from {path}={first}; * marks one whose interval excludes 0."
        ))?;
    }
    for (title, measures) in &tables {
        output::print("")?;
        output::print_grid(&table(title, comparison, standings, measures))?;
    }
    if comparison.paths.len() == 2 {
        output::print("")?;
        output::print_grid(&cross_table(&tables[0].0, comparison, &tables[0].1))?;
    }
    Ok(())
}

fn table(
    title: &str,
    comparison: &Comparison,
    standings: &[Standing],
    measures: &[Option<Measure>],
) -> Vec<Vec<String>> {
    let headings =
        [title, "mean", "95% interval", "median", "95th", "timeouts", "difference", "95% interval"];
    let mut lines = vec![headings.map(str::to_owned).to_vec()];
    for ((variant, standing), measure) in comparison.variants.iter().zip(standings).zip(measures) {
        let Some(Measure { runs, summary, paired_difference }) = measure else {
            continue;
        };
        let mut name = variant.values.join(", ");
        if *runs < standing.runs {
            name += &format!(" (only {runs} runs have one)");
        }
        let mut line = vec![name, figure(summary.interval.mean), span(summary.interval)];
        line.extend([figure(summary.median), figure(summary.p95), standing.timeouts.to_string()]);
        if let Some(difference) = paired_difference {
            let star = if difference.excludes_zero() { "*" } else { " " };
            line.extend([format!("{}{star}", figure(difference.mean)), span(*difference)]);
        }
        lines.push(line);
    }
    lines
}

/// The first path's values down the side, and the second's along the top.
fn cross_table(
    title: &str,
    comparison: &Comparison,
    measures: &[Option<Measure>],
) -> Vec<Vec<String>> {
    let variants = &comparison.variants;
    let across =
        variants.iter().take_while(|variant| variant.values[0] == variants[0].values[0]).count();
    let top = variants[..across].iter().map(|variant| variant.values[1].clone());
    let mut lines = vec![[format!("{title}, mean")].into_iter().chain(top).collect()];
    for (row, measures) in variants.chunks(across).zip(measures.chunks(across)) {
        let means = measures
            .iter()
            .map(|measure| measure.map(|m| figure(m.summary.interval.mean)).unwrap_or_default());
        lines.push([row[0].values[0].clone()].into_iter().chain(means).collect());
    }
    lines
}

fn figure(value: f64) -> String {
    let decimals = if value.abs() >= 10.0 { 1 } else { 3 };
    format!("{value:.decimals$}")
}

fn span(interval: Interval) -> String {
    interval
        .ci95
        .map(|[low, high]| format!("{} to {}", figure(low), figure(high)))
        .unwrap_or_default()
}
