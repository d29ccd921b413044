//! The notation of `phrases.txt`: `differ .. least N & line/dot`.

use super::words::{self, BREAK};

enum Item {
    /// One of these words.
    Word(Vec<String>),
    Optional(String),
    /// `N`: any number, which is kept.
    Number,
    /// `HIGH`: the grid's highest digit.
    Highest,
    /// `SETS`: every set of digits in the clause, if there are several.
    Sets,
    /// `..`: any words, which stay unused.
    Gap,
}

pub(super) struct Pattern {
    /// They must all occur, in any order.
    runs: Vec<Vec<Item>>,
    /// The [`signature`] of each choice of words that it cannot do without.
    needs: Vec<u128>,
}

/// The words of a clause, and which of them a phrase has used.
#[derive(Clone)]
pub(super) struct Words<'a> {
    pub(super) words: &'a [&'a str],
    pub(super) used: u64,
    highest: &'a str,
    signature: u128,
}

/// `used` has a bit for each word.
pub(super) const MOST_WORDS: usize = 64;

/// What a pattern found.
#[derive(Clone, Default)]
pub(super) struct Match {
    pub(super) places: u64,
    pub(super) numbers: Vec<u64>,
    pub(super) sets: Vec<String>,
}

impl Pattern {
    pub(super) fn parse(text: &str) -> Self {
        let runs: Vec<_> = text.split('&').map(items).filter(|items| !items.is_empty()).collect();
        let needs = runs.iter().flatten().filter_map(|item| match item {
            Item::Word(choice) => Some(signature(choice)),
            _ => None,
        });
        Self { needs: needs.collect(), runs }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub(super) fn len(&self) -> usize {
        self.runs.iter().map(Vec::len).sum()
    }

    /// The first place where it occurs among the unused words.
    pub(super) fn find(&self, words: &Words) -> Option<Match> {
        if self.needs.iter().any(|needed| needed & words.signature == 0) {
            return None;
        }
        let mut found = Match::default();
        for run in &self.runs {
            if !(0..words.words.len()).any(|start| words.matches(run, start, &mut found)) {
                return None;
            }
        }
        Some(found)
    }
}

/// A bit for each word, by its hash. Most patterns are ruled out by this alone.
fn signature(words: &[impl AsRef<str>]) -> u128 {
    let hash = |word: &str| word.bytes().fold(0, |hash: u32, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    words.iter().fold(0, |bits, word| bits | 1 << (hash(word.as_ref()) % u128::BITS))
}

fn items(text: &str) -> Vec<Item> {
    let mut items = Vec::new();
    let mut plain = String::new();
    let usual = |text: &str| words::of(text).into_iter().filter(|word| word != BREAK);
    // The end is marked like a gap, so that the last plain words are taken too.
    for written in text.split_whitespace().chain([".."]) {
        let special = match written {
            ".." => Some(Item::Gap),
            "N" => Some(Item::Number),
            "HIGH" => Some(Item::Highest),
            "SETS" => Some(Item::Sets),
            _ if written.contains('/') => Some(Item::Word(written.split('/').flat_map(usual).collect())),
            _ if written.ends_with('?') => usual(written).next().map(Item::Optional),
            _ => {
                plain.extend([written, " "]);
                continue;
            }
        };
        items.extend(usual(&std::mem::take(&mut plain)).map(|word| Item::Word(vec![word])));
        items.extend(special);
    }
    items.pop();
    items
}

pub(super) fn number(word: &str) -> Option<u64> {
    match word {
        "one" => Some(1),
        "two" => Some(2),
        _ => word.parse().ok().filter(|_| !words::is_set(word)),
    }
}

impl<'a> Words<'a> {
    pub(super) fn new(words: &'a [&'a str], highest: &'a str) -> Self {
        Self { words, used: 0, highest, signature: signature(words) }
    }

    pub(super) fn is_used(&self, place: usize) -> bool {
        self.used >> place & 1 == 1
    }

    /// Whether the items begin at a place. Only then do they add to `found`.
    fn matches(&self, items: &[Item], place: usize, found: &mut Match) -> bool {
        let Some((item, rest)) = items.split_first() else { return true };
        let is_free = |place: usize| (self.used | found.places) >> place & 1 == 0;
        let word = self.words.get(place).copied().filter(|_| is_free(place));
        let fits = match item {
            Item::Gap => return (place..self.words.len()).any(|later| self.matches(rest, later, found)),
            Item::Optional(wanted) if word != Some(wanted) => return self.matches(rest, place, found),
            Item::Optional(_) => true,
            Item::Word(wanted) => word.is_some_and(|word| wanted.iter().any(|wanted| wanted == word)),
            Item::Number => word.and_then(number).is_some(),
            Item::Highest => word == Some(self.highest),
            Item::Sets => return word.is_some_and(words::is_set) && self.take_sets(found),
        };
        if !fits || !self.matches(rest, place + 1, found) {
            return false;
        }
        found.places |= 1 << place;
        if let Item::Number = item {
            found.numbers.splice(..0, word.and_then(number));
        }
        true
    }

    fn take_sets(&self, found: &mut Match) -> bool {
        let is_free_set = |&place: &usize| !self.is_used(place) && words::is_set(self.words[place]);
        let places: Vec<_> = (0..self.words.len()).filter(is_free_set).collect();
        for &place in places.iter().filter(|_| places.len() > 1) {
            found.places |= 1 << place;
            found.sets.push(self.words[place].to_owned());
        }
        places.len() > 1
    }
}
