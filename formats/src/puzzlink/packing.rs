//! The ways in which a link packs a list of values and blanks. A `?` is [`Givens::HIDDEN`].
//!
//! The last character may reach past the end of the list. Where runs of blanks have letters, data that ends early
//! leaves the rest blank, as in the player. In the other packings it is cut off.

use super::Data;
use crate::error::{Fault, Parsed};
use crate::text::number;
use gridpuzzle_families::Value;
use gridpuzzle_families::genre::Givens;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{anychar, char, satisfy};
use nom::combinator::map_opt;
use std::iter::Peekable;

/// A value for each place, or none.
pub(super) type Places = Vec<Option<Value>>;

pub(super) trait Packing {
    /// Whether every place is always written, so that data which ends early must be cut off.
    const IS_COMPLETE: bool = false;

    /// Whether it can write a value.
    fn fits(_: Value) -> bool {
        true
    }

    /// Reads the next few places.
    fn read_some(data: &mut Data, places: &mut Places) -> Parsed<()>;

    fn write(places: &[Option<Value>]) -> String;

    fn read(count: usize, data: &mut Data) -> Parsed<Places> {
        let mut places = Places::new();
        while places.len() < count && !data.is_done() {
            Self::read_some(data, &mut places)?;
        }
        // A link with no data at all is an empty grid.
        if places.len() < count && !data.is_empty {
            if Self::IS_COMPLETE {
                return Err(data.cut_off());
            }
            data.is_short = true;
        }
        places.resize(count, None);
        Ok(places)
    }

    /// Whether a token of a save file is no clue. Some genres keep the player's shading among the clues.
    fn is_blank(token: &str) -> bool {
        matches!(token, "." | "#" | "+")
    }

    /// A clue of a save file, in which `-` is a `?`.
    fn clue(token: &str) -> Parsed<Value> {
        if token == "-" {
            return Ok(Givens::HIDDEN);
        }
        let value = Some(number(token, "a number or `.`")?).filter(|&value| value != Givens::HIDDEN);
        value.ok_or_else(|| Fault::expected("a smaller number", token))
    }

    /// A place as a save file has it.
    fn token(place: Option<Value>) -> String {
        match place {
            None => ".".to_owned(),
            Some(Givens::HIDDEN) => "-".to_owned(),
            Some(value) => value.to_string(),
        }
    }
}

/// A letter from `first` to `z`, as a count from 1.
pub(super) fn run(data: &mut Data, first: char) -> Option<usize> {
    data.accept(satisfy(|ch| (first..='z').contains(&ch))).map(|letter| letter as usize - first as usize + 1)
}

/// Joins tokens, and writes each run of missing ones with the letters from `first`, for one, to `z`.
pub(super) fn with_runs(first: char, tokens: impl IntoIterator<Item = Option<String>>) -> String {
    let mut text = String::new();
    let mut run = None::<char>;
    for token in tokens {
        match (token, run.take()) {
            (Some(token), ended) => text.extend(ended.into_iter().chain(token.chars())),
            (None, Some(letter)) if letter < 'z' => run = (letter..).nth(1),
            (None, full) => {
                text.extend(full);
                run = Some(first);
            }
        }
    }
    text.extend(run);
    text
}

/// Reads a run of blanks, if one comes next.
pub(super) fn read_blanks(data: &mut Data, first: char, places: &mut Places) -> bool {
    run(data, first).map(|blanks| places.resize(places.len() + blanks, None)).is_some()
}

/// Reads a run of blanks or a `?`, if one comes next.
fn read_blanks_or_hidden(data: &mut Data, places: &mut Places) -> bool {
    read_blanks(data, 'g', places) || data.accept(char('.')).map(|_| places.push(Some(Givens::HIDDEN))).is_some()
}

/// A number of exactly `width` digits, plus `base`.
pub(super) fn digits(data: &mut Data, what: &str, width: usize, radix: u32, base: Value) -> Parsed<Value> {
    if data.rest.len() < width && data.rest.chars().all(|ch| ch.is_digit(radix)) {
        return Err(data.cut_off());
    }
    let digits = take_while_m_n(width, width, |ch: char| ch.is_digit(radix));
    let value =
        |digits| Value::from_str_radix(digits, radix).ok()?.checked_add(base).filter(|&it| it != Givens::HIDDEN);
    data.expect(what, map_opt(digits, value))
}

pub(super) fn digit(value: Value) -> char {
    char::from_digit(value.into(), 36).unwrap_or('0')
}

/// Hexadecimal numbers, with `g` to `z` for runs of blanks.
pub(super) struct Hexadecimal;

/// The forms of a number: its prefix, its digits, what is added to them, and the first number that it is used for.
const FORMS: [(&str, usize, Value, Value); 6] = [
    ("*", 4, 12240, 12240),
    ("@", 3, 8192, 8192),
    ("=", 3, 4096, 4096),
    ("+", 3, 0, 256),
    ("-", 2, 0, 16),
    ("", 1, 0, 0),
];

impl Packing for Hexadecimal {
    fn read_some(data: &mut Data, places: &mut Places) -> Parsed<()> {
        if read_blanks_or_hidden(data, places) {
            return Ok(());
        }
        let form = FORMS.into_iter().find(|&(prefix, ..)| data.accept(tag(prefix)).is_some());
        let (_, width, base, _) = form.expect("the last form has no prefix");
        places.push(Some(digits(data, "a hexadecimal value, or blanks", width, 16, base)?));
        Ok(())
    }

    fn write(places: &[Option<Value>]) -> String {
        let token = |value: Value| {
            let form = FORMS.into_iter().find(|&(.., first)| value >= first).filter(|_| value != Givens::HIDDEN);
            form.map_or(".".to_owned(), |(prefix, width, base, _)| format!("{prefix}{:0width$x}", value - base))
        };
        with_runs('g', places.iter().map(|place| place.map(token)))
    }
}

/// A base-36 digit for each place, or `-` and two. `.` is a blank, and `@` a `?`, which older links write as `%`.
pub(super) struct Base36;

impl Packing for Base36 {
    const IS_COMPLETE: bool = true;

    fn fits(value: Value) -> bool {
        value < 36 * 36 || value == Givens::HIDDEN
    }

    fn read_some(data: &mut Data, places: &mut Places) -> Parsed<()> {
        places.push(if data.accept(char('.')).is_some() {
            None
        } else if data.accept(alt((tag("@"), tag("%40"), tag("%")))).is_some() {
            Some(Givens::HIDDEN)
        } else {
            let width = if data.accept(char('-')).is_some() { 2 } else { 1 };
            Some(digits(data, "a base-36 value or `.`", width, 36, 0)?)
        });
        Ok(())
    }

    fn write(places: &[Option<Value>]) -> String {
        let token = |place: &Option<Value>| match *place {
            None => ".".to_owned(),
            Some(Givens::HIDDEN) => "@".to_owned(),
            Some(value @ ..36) => digit(value).into(),
            Some(value) => format!("-{}{}", digit(value / 36), digit(value % 36)),
        };
        places.iter().map(token).collect()
    }
}

/// Takes up to `most` blanks. The player counts the places past the end as blanks.
fn take_blanks(places: &mut Peekable<impl Iterator<Item = Option<Value>>>, most: Value) -> Value {
    (0..most).take_while(|_| places.next_if_eq(&None).is_some() || places.peek().is_none()).count() as Value
}

/// Numbers up to 4. Each takes up to two blanks after it into its own character.
pub(super) struct SmallNumbers;

impl Packing for SmallNumbers {
    fn read_some(data: &mut Data, places: &mut Places) -> Parsed<()> {
        if !read_blanks_or_hidden(data, places) {
            let code = digits(data, "a clue from `0` to `e`, or blanks", 1, 15, 0)?;
            places.push(Some(code % 5));
            places.resize(places.len() + usize::from(code / 5), None);
        }
        Ok(())
    }

    fn write(places: &[Option<Value>]) -> String {
        let mut places = places.iter().copied().peekable();
        let tokens = std::iter::from_fn(|| {
            Some(places.next()?.map(|value| {
                if value == Givens::HIDDEN {
                    return ".".to_owned();
                }
                digit(value + 5 * take_blanks(&mut places, 2)).into()
            }))
        });
        with_runs('g', tokens)
    }
}

/// Three places in a base-27 digit: 0 for a blank, 1 for a white circle and 2 for a black one.
pub(super) struct Circles;

const WEIGHTS: [Value; 3] = [9, 3, 1];

impl Packing for Circles {
    const IS_COMPLETE: bool = true;

    fn read_some(data: &mut Data, places: &mut Places) -> Parsed<()> {
        let code = data.expect("three cells, from `0` to `q`", map_opt(anychar, |ch| ch.to_digit(27)))? as Value;
        places.extend(WEIGHTS.map(|weight| Some(code / weight % 3).filter(|&circle| circle > 0)));
        Ok(())
    }

    fn write(places: &[Option<Value>]) -> String {
        let code = |three: &[Option<Value>]| {
            three.iter().zip(WEIGHTS).map(|(place, weight)| place.unwrap_or(0) * weight).sum()
        };
        places.chunks(3).map(code).map(digit).collect()
    }
}

/// Five places in a base-32 digit. A set bit is the value 1, which a save file writes as `*`.
pub(super) struct Bits;

const BITS: [Value; 5] = [16, 8, 4, 2, 1];

impl Packing for Bits {
    const IS_COMPLETE: bool = true;

    fn read_some(data: &mut Data, places: &mut Places) -> Parsed<()> {
        let code = digits(data, "five bits, from `0` to `v`", 1, 32, 0)?;
        places.extend(BITS.map(|bit| (code & bit > 0).then_some(1)));
        Ok(())
    }

    fn write(places: &[Option<Value>]) -> String {
        let code = |five: &[Option<Value>]| five.iter().zip(BITS).filter_map(|(place, bit)| place.map(|_| bit)).sum();
        places.chunks(5).map(code).map(digit).collect()
    }

    fn clue(token: &str) -> Parsed<Value> {
        if token == "*" { Ok(1) } else { Err(Fault::expected("`*` or `.`", token)) }
    }

    fn token(place: Option<Value>) -> String {
        place.map_or(".", |_| "*").to_owned()
    }
}

/// A base-36 digit for one place and the blanks after it. Below 18 that place holds a 1, and from there on a blank.
pub(super) struct Gaps;

const GAP_CODES: Value = 18;

impl Packing for Gaps {
    fn read_some(data: &mut Data, places: &mut Places) -> Parsed<()> {
        let code = digits(data, "the length of a gap", 1, 36, 0)?;
        places.push((code < GAP_CODES).then_some(1));
        places.resize(places.len() + usize::from(code % GAP_CODES), None);
        Ok(())
    }

    fn write(places: &[Option<Value>]) -> String {
        let mut places = places.iter().peekable();
        let codes = std::iter::from_fn(|| {
            let base = if places.next()?.is_some() { 0 } else { GAP_CODES };
            let blanks = (1..GAP_CODES).take_while(|_| places.next_if(|place| place.is_none()).is_some()).count();
            Some(digit(base + blanks as Value))
        });
        codes.collect()
    }
}

/// A hexadecimal digit for a dot: its colour, plus twice the blanks after it. `g` to `z` are further blanks.
pub(super) struct Dotted;

impl Packing for Dotted {
    fn read_some(data: &mut Data, places: &mut Places) -> Parsed<()> {
        if !read_blanks(data, 'g', places) {
            let code = digits(data, "a dot from `0` to `f`, or blanks", 1, 16, 0)?;
            places.push(Some(1));
            places.resize(places.len() + usize::from(code / 2), None);
        }
        Ok(())
    }

    fn write(places: &[Option<Value>]) -> String {
        let mut places = places.iter().copied().peekable();
        let tokens = std::iter::from_fn(|| Some(places.next()?.map(|_| digit(2 * take_blanks(&mut places, 7)).into())));
        with_runs('g', tokens)
    }
}
