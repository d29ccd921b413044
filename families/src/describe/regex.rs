//! A regular expression over digits, as Glushkov's automaton: a state for each place in it that reads a digit.

use crate::{Value, ValueSet};
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind, Repetition};
use std::collections::BTreeSet;

/// The most characters of a pattern, and the most parts once its repetitions are written out.
const MOST_PARTS: usize = 1_000;
const RADIX: u32 = 36;

pub(super) struct Positions {
    digits: ValueSet,
    reads: Vec<ValueSet>,
    follows: Vec<BTreeSet<usize>>,
    last: Vec<usize>,
    parts: usize,
}

/// The positions at which a part of the pattern can start and end.
#[derive(Clone, Default)]
struct Ends {
    first: Vec<usize>,
    last: Vec<usize>,
    may_be_empty: bool,
}

impl Ends {
    fn empty() -> Self {
        Self { may_be_empty: true, ..Self::default() }
    }
}

impl Positions {
    /// The position before the first digit.
    pub(super) const START: usize = 0;

    pub(super) fn of(pattern: &str, digits: ValueSet) -> Result<Self, String> {
        if pattern.len() > MOST_PARTS {
            return Err(format!("its pattern has more than {MOST_PARTS} characters"));
        }
        if digits.max().is_some_and(|highest| u32::from(highest) >= RADIX) {
            return Err(format!("a pattern has no letter for a digit above {}", RADIX - 1));
        }
        let mut builder = ParserBuilder::new();
        builder.unicode(false).utf8(false).case_insensitive(true).ignore_whitespace(true).nest_limit(50);
        let hir = builder.build().parse(pattern).map_err(|error| match error {
            regex_syntax::Error::Parse(error) => {
                format!("at character {} of its pattern: {}", error.span().start.column, error.kind())
            }
            _ => "its pattern may name only digits and letters".to_owned(),
        })?;
        let mut positions = Self { digits, reads: Vec::new(), follows: Vec::new(), last: Vec::new(), parts: 0 };
        let start = positions.position(|_| false)?;
        let whole = positions.walk(&hir)?;
        positions.last = positions.join(start, whole).last;
        Ok(positions)
    }

    pub(super) fn after(&self, at: usize, digit: Value) -> impl Iterator<Item = usize> {
        self.follows[at].iter().copied().filter(move |&next| self.reads[next].contains(digit))
    }

    pub(super) fn is_last(&self, at: usize) -> bool {
        self.last.contains(&at)
    }

    fn count_part(&mut self) -> Result<(), String> {
        self.parts += 1;
        if self.parts > MOST_PARTS {
            return Err(format!("its pattern has more than {MOST_PARTS} parts once written out"));
        }
        Ok(())
    }

    fn position(&mut self, matches: impl Fn(char) -> bool) -> Result<Ends, String> {
        self.count_part()?;
        let at = self.reads.len();
        let is_read = |&digit: &Value| char::from_digit(digit.into(), RADIX).is_some_and(&matches);
        self.reads.push(self.digits.iter().filter(is_read).collect());
        self.follows.push(BTreeSet::new());
        Ok(Ends { first: vec![at], last: vec![at], may_be_empty: false })
    }

    fn walk(&mut self, hir: &Hir) -> Result<Ends, String> {
        self.count_part()?;
        let mut ends = Ends::empty();
        match hir.kind() {
            HirKind::Empty => {}
            HirKind::Literal(literal) => {
                for &byte in &literal.0 {
                    if !byte.is_ascii_alphanumeric() {
                        return Err(format!("its pattern names {:?}, which is no digit", char::from(byte)));
                    }
                    let next = self.position(|symbol| symbol == char::from(byte))?;
                    ends = self.join(ends, next);
                }
            }
            HirKind::Class(class) => ends = self.position(|symbol| contains(class, symbol))?,
            HirKind::Look(_) => return Err("its pattern is matched against the whole line, and takes no anchor".into()),
            HirKind::Repetition(repetition) => ends = self.repeat(repetition)?,
            HirKind::Capture(capture) => ends = self.walk(&capture.sub)?,
            HirKind::Concat(parts) => {
                for part in parts {
                    let next = self.walk(part)?;
                    ends = self.join(ends, next);
                }
            }
            HirKind::Alternation(parts) => {
                ends = Ends::default();
                for part in parts {
                    let other = self.walk(part)?;
                    ends.first.extend(other.first);
                    ends.last.extend(other.last);
                    ends.may_be_empty |= other.may_be_empty;
                }
            }
        }
        Ok(ends)
    }

    fn repeat(&mut self, repetition: &Repetition) -> Result<Ends, String> {
        let copies = repetition.max.unwrap_or(repetition.min.max(1));
        let mut ends = Ends::empty();
        for copy in 1..=copies {
            let mut next = self.walk(&repetition.sub)?;
            next.may_be_empty |= copy > repetition.min;
            if copy == copies && repetition.max.is_none() {
                self.link(&next, &next);
            }
            ends = self.join(ends, next);
        }
        Ok(ends)
    }

    fn link(&mut self, before: &Ends, after: &Ends) {
        before.last.iter().for_each(|&at| self.follows[at].extend(&after.first));
    }

    fn join(&mut self, before: Ends, after: Ends) -> Ends {
        self.link(&before, &after);
        let mut first = before.first;
        let mut last = after.last;
        if before.may_be_empty {
            first.extend(after.first);
        }
        if after.may_be_empty {
            last.extend(before.last);
        }
        Ends { first, last, may_be_empty: before.may_be_empty && after.may_be_empty }
    }
}

fn contains(class: &Class, symbol: char) -> bool {
    match class {
        Class::Bytes(bytes) => bytes.iter().any(|range| (range.start()..=range.end()).contains(&(symbol as u8))),
        Class::Unicode(chars) => chars.iter().any(|range| (range.start()..=range.end()).contains(&symbol)),
    }
}
