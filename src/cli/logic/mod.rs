//! `explain`, `hint` and `rate`: solving as a person would.

pub mod explain;
pub mod hint;
pub mod rate;
pub mod text;

use super::plumbing::{Job, Out, Session};
use crate::{Explainer, Profile, Technique};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;

/// The options that choose the techniques.
#[derive(clap::Args)]
#[command(next_help_heading = "Techniques")]
pub struct Techniques {
    /// The set of techniques [default: the one that suits the family]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Profile::all().map(Profile::name)).try_map(|name| name.parse::<Profile>()))]
    profile: Option<Profile>,
    /// Use these techniques too, separated by commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    enable: Vec<Technique>,
    /// Leave these techniques out, separated by commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',', long_help = names_help())]
    disable: Vec<Technique>,
}

fn names_help() -> String {
    let names: Vec<_> = Technique::all().map(Technique::name).collect();
    format!("Leave these techniques out, separated by commas\n\nThe names: {}", names.join(", "))
}

impl Techniques {
    pub fn explainer(&self, session: &Session) -> Explainer {
        let explainer = self.profile.into_iter().fold(explainer(session), Explainer::profile);
        let explainer = self.enable.iter().copied().fold(explainer, Explainer::enable);
        self.disable.iter().copied().fold(explainer, Explainer::disable)
    }
}

/// An explainer that honours `--timeout` and Ctrl-C.
pub fn explainer(session: &Session) -> Explainer {
    Explainer::new().timeout(session.timeout).cancel(session.cancel.clone())
}

/// Writes a puzzle's line of JSON: its family and name, then the keys of the result.
pub(super) fn record(job: &Job, result: &impl Serialize, out: &mut Out) {
    #[derive(Serialize)]
    struct Record<'a, T> {
        family: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<&'a str>,
        #[serde(flatten)]
        result: &'a T,
    }
    out.json_line(&Record { family: job.grid().family().name(), name: job.grid().name(), result });
}
