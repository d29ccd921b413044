//! The ways in which a link packs a list of values and blanks. A `?` is [`Givens::HIDDEN`].
//!
//! Data that ends early leaves the rest blank, and its last character may reach past the end of the list.

use crate::error::Parsed;
use crate::text::Scanner;
use gridpuzzle_families::Value;
use gridpuzzle_families::genre::Givens;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{anychar, char, satisfy};
use nom::combinator::map_opt;

/// A value for each place, or none.
pub(super) type Places = Vec<Option<Value>>;

pub(super) trait Packing {
    /// The highest value that it can write.
    const HIGHEST: Value;

    /// Reads the next few places.
    fn read_some(data: &mut Scanner, places: &mut Places) -> Parsed<()>;

    fn write(places: &[Option<Value>]) -> String;

    fn read(count: usize, data: &mut Scanner) -> Parsed<Places> {
        let mut places = Places::new();
        while places.len() < count && !data.is_done() {
            Self::read_some(data, &mut places)?;
        }
        places.resize(count, None);
        Ok(places)
    }
}

/// A letter from `first` to `z`, as a count from 1.
pub(super) fn run(data: &mut Scanner, first: char) -> Option<usize> {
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

/// Reads a run of blanks or a `?`, if one comes next.
fn read_blanks_or_hidden(data: &mut Scanner, places: &mut Places) -> bool {
    if let Some(blanks) = run(data, 'g') {
        places.resize(places.len() + blanks, None);
    } else if data.accept(char('.')).is_some() {
        places.push(Some(Givens::HIDDEN));
    } else {
        return false;
    }
    true
}

/// A number of exactly `width` digits, plus `base`.
fn digits(data: &mut Scanner, what: &str, width: usize, radix: u32, base: Value) -> Parsed<Value> {
    let digits = take_while_m_n(width, width, |ch: char| ch.is_digit(radix));
    let value =
        |digits| Value::from_str_radix(digits, radix).ok()?.checked_add(base).filter(|&it| it != Givens::HIDDEN);
    data.expect(what, map_opt(digits, value))
}

fn digit(value: Value) -> char {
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
    const HIGHEST: Value = Givens::HIDDEN - 1;

    fn read_some(data: &mut Scanner, places: &mut Places) -> Parsed<()> {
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
    const HIGHEST: Value = 36 * 36 - 1;

    fn read_some(data: &mut Scanner, places: &mut Places) -> Parsed<()> {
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

/// Numbers up to 4. Each takes up to two blanks after it into its own character.
pub(super) struct SmallNumbers;

impl Packing for SmallNumbers {
    const HIGHEST: Value = 4;

    fn read_some(data: &mut Scanner, places: &mut Places) -> Parsed<()> {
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
                let blanks = (0..2).take_while(|_| places.next_if_eq(&None).is_some()).count();
                digit(value + 5 * blanks as Value).into()
            }))
        });
        with_runs('g', tokens)
    }
}

/// Three places in a base-27 digit: 0 for a blank, 1 for a white circle and 2 for a black one.
pub(super) struct Circles;

const WEIGHTS: [Value; 3] = [9, 3, 1];

impl Packing for Circles {
    const HIGHEST: Value = 2;

    fn read_some(data: &mut Scanner, places: &mut Places) -> Parsed<()> {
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
