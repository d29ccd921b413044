//! `explain`, `hint` and `rate`: solving as a person would.

pub mod explain;
pub mod hint;
pub mod rate;
pub mod text;

use crate::{Form, Profile, commands};
use clap::builder::{PossibleValuesParser, TypedValueParser};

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
    enable: Vec<Form>,
    /// Leave these techniques out, separated by commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',', long_help = names_help())]
    disable: Vec<Form>,
}

fn names_help() -> String {
    let names: Vec<_> = Form::all().map(Form::name).collect();
    format!("Leave these techniques out, separated by commas\n\nThe names: {}", names.join(", "))
}

impl Techniques {
    pub fn chosen(&self) -> commands::Techniques {
        commands::Techniques {
            profile: self.profile,
            enable: self.enable.clone(),
            disable: self.disable.clone(),
            ..Default::default()
        }
    }
}
