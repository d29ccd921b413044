//! Results as JSON, or anything else that serde writes.

use crate::{Candidate, Explanation, Hint, Link, Mistake, Rating, Step, Technique, TechniqueStats};
use gridpuzzle_families::Key;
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

object!(Candidate, |it| "cell": it.key.to_string(), "value": it.value);
object!(Link, |it| "from": it.from, "to": it.to, "strong": it.strong);
object!(Step, |it|
    "technique": it.technique.name(),
    "rating": it.rating,
    "reason": it.reason,
    "placements": it.placements,
    "eliminations": it.eliminations,
    "premises": it.premises,
    "cells": it.cells.iter().map(Key::to_string).collect::<Vec<_>>(),
    "links": it.links,
    "proof": it.proof,
);
object!(Rating, |it|
    "outcome": it.outcome.name(),
    "rating": it.value,
    "hardest": it.hardest.map(Technique::name),
    "level": it.level().map(|level| level.name()),
);
object!(Explanation, |it|
    "outcome": it.outcome.name(),
    "rating": it.rating().value,
    "hardest": it.rating().hardest.map(Technique::name),
    "guesses": it.guesses(),
    "steps": it.steps,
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
