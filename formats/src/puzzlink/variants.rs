//! What is particular to single types of link: their flags, and the data that may follow their clues.

use crate::error::{Fault, Parsed, quote};
use gridpuzzle_families::{Clue, ClueKind, Family};

/// The flag of a loop that must pass through every point.
pub(super) const FULL_LOOP: &str = "f";

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    FullLoop,
    /// It changes the look, or nothing.
    Harmless,
    /// A flag that stands for this, which is not supported.
    Lacking(&'static str),
    /// More data may follow the clues. It stands for this, which is not supported.
    Sequel(&'static str),
    /// The first version of its save files that lists walls. Earlier ones label the rooms.
    WallsSince(u32),
}

/// The first name of a type, a flag as a link or a save file has it, and its meaning.
const VARIANTS: [(&str, &str, Meaning); 21] = [
    ("country", "e", Meaning::Lacking("rooms that the loop may miss")),
    ("country", "country_empty", Meaning::Lacking("rooms that the loop may miss")),
    ("country", "", Meaning::WallsSince(2)),
    ("fillomino", "t", Meaning::Lacking("regions of at most three cells")),
    ("fillomino", "", Meaning::Sequel("given walls")),
    ("gokigen", "c", Meaning::Harmless),
    ("gokigen", "d", Meaning::Lacking("an early packing")),
    ("heyawake", "", Meaning::WallsSince(1)),
    ("lits", "c", Meaning::Harmless),
    ("lits", "d", Meaning::Lacking("an early packing")),
    ("lits", "", Meaning::WallsSince(1)),
    ("mashu", FULL_LOOP, Meaning::FullLoop),
    ("norinori", "", Meaning::WallsSince(1)),
    ("ripple", "", Meaning::Sequel("missing cells")),
    ("ripple", "", Meaning::WallsSince(0)),
    ("slither", FULL_LOOP, Meaning::FullLoop),
    ("suguru", "", Meaning::Sequel("missing cells")),
    ("suguru", "", Meaning::WallsSince(0)),
    ("tentaisho", "", Meaning::Sequel("missing cells")),
    ("yajilin", "b", Meaning::Harmless),
    ("yajilin", "o", Meaning::Lacking("shaded cells only outside the loop")),
];

fn meanings(family: Family, flag: &str) -> impl Iterator<Item = Meaning> {
    let name = family.genre().link.map(|link| link.names[0]);
    VARIANTS.into_iter().filter(move |variant| Some(variant.0) == name && variant.1 == flag).map(|variant| variant.2)
}

pub(super) fn has_full_loop(family: Family) -> bool {
    meanings(family, FULL_LOOP).any(|meaning| meaning == Meaning::FullLoop)
}

/// Whether a save file of this version lists the walls of its rooms.
pub(super) fn lists_walls(family: Family, version: u32) -> bool {
    meanings(family, "").any(|meaning| matches!(meaning, Meaning::WallsSince(first) if version >= first))
}

/// The rule that some flags stand for, if any.
pub(super) fn flagged_rule<'a>(family: Family, flags: impl Iterator<Item = &'a str>) -> Parsed<Option<Clue>> {
    let mut rule = None;
    for flag in flags {
        let described = match meanings(family, flag).next() {
            Some(Meaning::FullLoop) => {
                rule = Some(ClueKind::VisitsEveryPoint.into());
                continue;
            }
            Some(Meaning::Harmless) => continue,
            Some(Meaning::Lacking(what)) => format!("{} ({what})", quote(flag)),
            _ => quote(flag),
        };
        return Err(Fault::unsupported(flag, format!("the flag {described} is not supported")));
    }
    Ok(rule)
}

/// What is left of the data after any sequel to the clues. A sequel is a list of bits, and must have none set.
pub(super) fn after_sequel(family: Family, rest: &str) -> Parsed<&str> {
    for meaning in meanings(family, "") {
        let Meaning::Sequel(what) = meaning else { continue };
        if rest.bytes().all(|digit| digit == b'0') {
            return Ok(&rest[rest.len()..]);
        }
        let message =
            format!("the link goes on after its clues: it is too long, or has {what}, which are not supported");
        return Err(Fault::unsupported(rest, message));
    }
    Ok(rest)
}

pub(super) fn refuse_declared(segment: Option<&str>) -> Parsed<()> {
    let Some(segment) = segment else { return Ok(()) };
    let message = format!("the author has declared variant rules, and {} is not supported", quote(segment));
    Err(Fault::unsupported(segment, message))
}
