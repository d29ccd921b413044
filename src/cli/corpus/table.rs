//! The summary by family, as a table.

use crate::cli::plumbing::{Out, printable};
use gridpuzzle_corpus::{Summary, Totals, Verdict};

pub fn write(summary: &Summary, out: &mut Out) {
    let headings = ["family", "cases"].into_iter().chain(Verdict::ALL.map(Verdict::name));
    let mut rows = vec![headings.chain(["median", "slowest", ""]).map(String::from).collect()];
    rows.extend(summary.families.iter().map(|(family, totals)| row(family, totals)));
    if summary.families.len() != 1 {
        rows.push(row("all", &summary.all));
    }
    let width = |column: usize| rows.iter().map(|row: &Vec<String>| row[column].chars().count()).max().unwrap_or(0);
    for row in &rows {
        let last = row.len() - 1;
        let aligned = row.iter().enumerate().map(|(column, text)| match column == 0 || column == last {
            true => format!("{text:<0$}", width(column)),
            false => format!("{text:>0$}", width(column)),
        });
        writeln!(out, "{}", aligned.collect::<Vec<_>>().join("  ").trim_end());
    }
}

fn row(family: &str, totals: &Totals) -> Vec<String> {
    let slowest = totals.slowest.as_ref();
    let mut row = vec![printable(family), totals.cases.to_string()];
    row.extend(Verdict::ALL.map(|verdict| totals.count(verdict).to_string()));
    let times = [totals.median_seconds(), slowest.map(|case| case.finding.seconds)];
    row.extend(times.map(|seconds| seconds.map_or("-".into(), duration)));
    row.push(slowest.map(|case| printable(&case.place())).unwrap_or_default());
    row
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.1} us", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}
