//! Counts and times by family, in constant memory.

use crate::{Case, Verdict};
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// Times are counted in buckets this fine, so the median is within half a percent.
const BUCKETS_PER_E: f64 = 200.0;

/// The totals of a run.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Summary {
    /// By family. Cases that could not be read are under `unknown`.
    pub families: BTreeMap<String, Totals>,
    /// Over all families.
    pub all: Totals,
}

impl Summary {
    pub(crate) fn add(&mut self, case: &Case) {
        let family = case.family.as_deref().unwrap_or("unknown");
        match self.families.get_mut(family) {
            Some(totals) => totals.add(case),
            None => self.families.entry(family.to_owned()).or_default().add(case),
        }
        self.all.add(case);
    }
}

/// The totals of some cases. Times leave out the cases that could not be read.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Totals {
    /// How many there are.
    pub cases: u64,
    outcomes: BTreeMap<Verdict, u64>,
    /// The sum of their times.
    pub seconds: f64,
    #[serde(rename = "median_seconds", serialize_with = "serialize_median")]
    times: Histogram,
    /// The one that took longest.
    pub slowest: Option<Case>,
}

impl Totals {
    /// How many cases ended so.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.outcomes.get(&verdict).copied().unwrap_or(0)
    }

    /// The middle time; the lower of two.
    pub fn median_seconds(&self) -> Option<f64> {
        self.times.median()
    }

    fn add(&mut self, case: &Case) {
        self.cases += 1;
        *self.outcomes.entry(case.finding.outcome).or_default() += 1;
        if case.family.is_some() {
            let seconds = case.finding.seconds;
            self.seconds += seconds;
            self.times.add(seconds);
            if self.slowest.as_ref().is_none_or(|slowest| seconds > slowest.finding.seconds) {
                self.slowest = Some(case.clone());
            }
        }
    }
}

/// For each bucket, how many times fell into it and the first that did.
#[derive(Clone, Debug, Default)]
struct Histogram(BTreeMap<i32, (u64, f64)>);

impl Histogram {
    fn add(&mut self, seconds: f64) {
        self.0.entry((seconds.ln() * BUCKETS_PER_E).floor() as i32).or_insert((0, seconds)).0 += 1;
    }

    fn median(&self) -> Option<f64> {
        let middle = self.0.values().map(|&(count, _)| count).sum::<u64>().div_ceil(2);
        let mut seen = 0;
        self.0.values().find_map(|&(count, seconds)| {
            seen += count;
            (seen >= middle).then_some(seconds)
        })
    }
}

fn serialize_median<S: Serializer>(times: &Histogram, serializer: S) -> Result<S::Ok, S::Error> {
    times.median().serialize(serializer)
}

#[test]
fn the_median_is_within_half_a_percent_and_needs_few_buckets() {
    let mut times = Histogram::default();
    (0..100_001_u64).for_each(|step| times.add((step * 7_919 % 100_001) as f64 * 1e-5));
    assert!((times.median().unwrap() / 0.5 - 1.0).abs() < 0.005);
    assert!(times.0.len() < 2_000);
}
