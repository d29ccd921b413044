//! Results as JSON, or anything else that serde writes.

use crate::{Checked, Diagnosis, Difference, Minimised, Part, Verdict, Violation};
use serde::{Serialize, Serializer};

/// Writes a type as an object with the listed fields.
macro_rules! serialize_as {
    ($type:ty, |$it:ident| { $($(#[$attribute:meta])* $field:ident: $form:ty = $value:expr,)+ }) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                #[derive(Serialize)]
                struct Object<'a> {
                    $($(#[$attribute])* $field: $form,)+
                    #[serde(skip)]
                    source: std::marker::PhantomData<&'a ()>,
                }
                let $it = self;
                Object { $($field: $value,)+ source: std::marker::PhantomData }.serialize(serializer)
            }
        }
    };
}

fn names(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

/// A given as JSON writes it.
#[derive(Serialize)]
#[serde(untagged)]
enum Printed<'a> {
    Number(i64),
    Symbol(&'a str),
}

serialize_as!(Part, |part| {
    r#type: &'a str = match part {
        Part::Given(..) | Part::Symbol(..) => "given",
        Part::Colour(..) => "colour",
        Part::Rule(_, clue) => clue.kind.name(),
        Part::Statement(..) => "statement",
        Part::Mark(..) => "mark",
    },
    cells: Vec<String> = match part {
        Part::Given(cell, _) | Part::Colour(cell, _) | Part::Symbol(cell, ..) => names(&[cell]),
        Part::Rule(_, clue) => names(&clue.cells),
        Part::Statement(..) => Vec::new(),
        Part::Mark(spot, ..) => names(&[spot]),
    },
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Printed<'a>> = match part {
        Part::Given(_, value) => Some(Printed::Number((*value).into())),
        Part::Symbol(_, _, name) | Part::Mark(_, _, name) => Some(name.parse().map_or(Printed::Symbol(name), Printed::Number)),
        Part::Colour(..) | Part::Rule(..) | Part::Statement(..) => None,
    },
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<&'a String> = if let Part::Colour(_, name) = part { Some(name) } else { None },
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<u64> = if let Part::Rule(_, clue) = part { clue.kind.target() } else { None },
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<usize> = match part {
        Part::Rule(index, _) | Part::Statement(index, _) => Some(index + 1),
        Part::Given(..) | Part::Colour(..) | Part::Symbol(..) | Part::Mark(..) => None,
    },
    text: String = part.to_string(),
});

serialize_as!(Violation, |violation| {
    rule: &'a str = violation.rule,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<usize> = violation.clue.map(|index| index + 1),
    cells: Vec<String> = names(&violation.keys),
    message: &'a str = &violation.message,
});

serialize_as!(Checked, |checked| {
    verdict: &'a str = checked.verdict.name(),
    correct: bool = checked.verdict == Verdict::Correct,
    blanks: usize = checked.blanks,
    violations: &'a [Violation] = &checked.violations,
});

serialize_as!(Difference, |difference| {
    cell: String = difference.key.to_string(),
    values: [i32; 2] = difference.numbers,
});

serialize_as!(Diagnosis, |diagnosis| {
    outcome: &'a str = diagnosis.outcome.name(),
    complete: bool = diagnosis.complete,
    clash: &'a [Part] = &diagnosis.clash,
    differences: &'a [Difference] = &diagnosis.differences,
    fixes: &'a [Part] = &diagnosis.fixes,
});

serialize_as!(Minimised, |minimised| {
    outcome: &'a str = minimised.outcome.name(),
    complete: bool = minimised.complete,
    redundant: &'a [Part] = &minimised.redundant,
    removed: &'a [Part] = &minimised.removed,
});
