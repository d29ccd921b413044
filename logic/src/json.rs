//! Results as JSON, or anything else that serde writes.

use crate::{Candidate, Explanation, FogReport, Hint, Link, Mistake, Rating, Step, Technique, TechniqueStats};
use gridpuzzle_families::Key;
use gridpuzzle_model::Number;
use serde::ser::{Serialize, SerializeMap, Serializer};

/// Writes a type as an object with the listed keys.
macro_rules! object {
    ($type:ty, |$it:ident| $($key:literal: $value:expr),+ $(,)?) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let ($it, mut map) = (self, serializer.serialize_map(None)?);
                $(map.serialize_entry($key, &$value)?;)+
                map.end()
            }
        }
    };
}

/// A candidate or a link, with what is added to the values of its cells to give their numbers.
struct Numbered<'a, T>(&'a T, Number);

fn numbered<T>(items: &[T], offset: Number) -> Vec<Numbered<'_, T>> {
    items.iter().map(|item| Numbered(item, offset)).collect()
}

/// Outside a step, values are written as they are.
macro_rules! unnumbered {
    ($type:ty) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Numbered(self, 0).serialize(serializer)
            }
        }
    };
}

unnumbered!(Candidate);
unnumbered!(Link);
object!(Numbered<'_, Candidate>, |it|
    "cell": it.0.key.to_string(),
    "value": Number::from(it.0.value) + if matches!(it.0.key, Key::Cell(_)) { it.1 } else { 0 },
);
object!(Numbered<'_, Link>, |it|
    "from": numbered(&it.0.from, it.1),
    "to": numbered(&it.0.to, it.1),
    "strong": it.0.strong,
    "from_holds": it.0.from_holds,
    "line": it.0.line,
);
object!(Step, |it|
    "technique": it.technique.name(),
    "rating": it.rating,
    "reason": it.reason,
    "placements": numbered(&it.placements, it.offset),
    "eliminations": numbered(&it.eliminations, it.offset),
    "premises": numbered(&it.premises, it.offset),
    "cells": it.cells.iter().map(Key::to_string).collect::<Vec<_>>(),
    "links": numbered(&it.links, it.offset),
    "proof": it.proof,
);
object!(Rating, |it|
    "outcome": it.outcome.name(),
    "rating": it.value,
    "hardest": it.hardest.map(Technique::name),
    "level": it.level().map(|level| level.name()),
);
impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("outcome", self.outcome.name())?;
        map.serialize_entry("rating", &self.rating().value)?;
        map.serialize_entry("hardest", &self.rating().hardest.map(Technique::name))?;
        map.serialize_entry("guesses", &self.guesses())?;
        self.fog.iter().try_for_each(|fog| map.serialize_entry("fog", fog))?;
        map.serialize_entry("steps", &self.steps)?;
        map.end()
    }
}

object!(FogReport, |it|
    "solvable": it.is_solvable,
    "covered": it.covered.iter().map(ToString::to_string).collect::<Vec<_>>(),
);
object!(Hint, |it| "outcome": it.outcome.name(), "mistakes": it.mistakes, "steps": it.steps);
object!(Mistake, |it|
    "kind": match it {
        Mistake::WrongValue(_) => "wrong-value",
        Mistake::MissingCandidate(_) => "missing-candidate",
        Mistake::Incompatible => "incompatible",
        Mistake::Unsolvable => "unsolvable",
        Mistake::Suspect(_) => "suspect",
    },
    "cell": match it {
        Mistake::WrongValue(key) | Mistake::MissingCandidate(key) | Mistake::Suspect(key) => Some(key.to_string()),
        Mistake::Incompatible | Mistake::Unsolvable => None,
    },
    "message": it.to_string(),
);
object!(TechniqueStats, |it|
    "technique": it.technique.name(),
    "tries": it.tries,
    "hits": it.hits,
    "placements": it.placements,
    "eliminations": it.eliminations,
    "seconds": it.time.as_secs_f64(),
);
