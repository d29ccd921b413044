//! Cutting English into the words that carry its meaning.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Stands where punctuation or `and` ends a clause.
pub(super) const BREAK: &str = ",";

/// The most words in a phrase of `words.txt`.
const LONGEST_SYNONYM: usize = 4;

/// Each phrase of `words.txt`, with the words that replace it.
static SYNONYMS: LazyLock<HashMap<String, Vec<&str>>> = LazyLock::new(|| {
    let lines = include_str!("words.txt").lines().filter(|line| !line.starts_with('#'));
    let mut synonyms = HashMap::new();
    for (usual, others) in lines.filter_map(|line| line.split_once(':')) {
        for other in others.split(',') {
            let words: Vec<_> = other.split_whitespace().map(singular).collect();
            synonyms.insert(words.join(" "), usual.split_whitespace().collect());
        }
    }
    synonyms
});

/// The usual form of each word, without filler, and with a [`BREAK`] between clauses.
pub(super) fn of(text: &str) -> Vec<String> {
    let written = as_written(text);
    let mut words = Vec::new();
    let mut rest = &written[..];
    while let Some(first) = rest.first() {
        let replace = |length: usize| Some((length, SYNONYMS.get(&rest.get(..length)?.join(" "))?));
        let (length, usual) = match (1..=LONGEST_SYNONYM).rev().find_map(replace) {
            _ if ["and", "while", "whereas", "ie"].contains(&first.as_str()) => (1, vec![BREAK]),
            Some((length, usual)) => (length, usual.clone()),
            None => (1, vec![first.as_str()]),
        };
        words.extend(usual.into_iter().map(str::to_owned));
        rest = &rest[length..];
    }
    words
}

/// Whether a word is a set of digits, such as `147`, and not a number.
pub(super) fn is_set(word: &str) -> bool {
    word.starts_with('{') || ["123", "456", "789", "147", "258", "369"].contains(&word)
}

fn as_written(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut depth = 0;
    let text: String = text.chars().filter(|ch| !"'’‘`".contains(*ch)).map(plain_letter).collect();
    let mut rest = text.as_str();
    while let Some(next) = rest.chars().next() {
        let mut length = next.len_utf8();
        if next.is_alphanumeric() {
            length = rest.find(|ch: char| !ch.is_alphanumeric()).unwrap_or(rest.len());
            let is_list_marker = depth == 0 && length <= 2 && rest[length..].starts_with(')');
            let is_ratio = next.is_ascii_digit() && starts_with_ratio_sign(&rest[length..]);
            words.extend((!is_list_marker).then(|| word(&rest[..length])));
            length += usize::from(is_ratio);
        } else if let Some((inside, after)) = bracketed(rest).filter(|(inside, _)| is_one_word(inside)) {
            words.extend(digit_set(inside));
            length = rest.len() - after.len();
        } else {
            depth = (depth + i32::from(next == '(') - i32::from(next == ')')).max(0);
            // A sign can make a rule by itself.
            let sign = [(",;:()–—", BREAK), ("<≤", "less"), (">≥", "greater"), ("+", "plus")];
            words.extend(sign.iter().find(|(signs, _)| signs.contains(next)).map(|(_, word)| (*word).to_owned()));
        }
        rest = &rest[length..];
    }
    words
}

fn starts_with_ratio_sign(text: &str) -> bool {
    text.strip_prefix(':').is_some_and(|rest| rest.starts_with(|ch: char| ch.is_ascii_digit()))
}

fn word(written: &str) -> String {
    let word = written.to_lowercase();
    let are_numbers = |(one, two): (&str, &str)| one.parse::<u8>().is_ok() && two.parse::<u8>().is_ok();
    if word != "2x2" && word.split_once('x').is_some_and(are_numbers) {
        "3x3".to_owned()
    } else if word.strip_prefix('r').and_then(|rest| rest.split_once('c')).is_some_and(are_numbers) {
        "r1c1".to_owned()
    } else {
        singular(&word).to_owned()
    }
}

/// What stands in the short brackets that the text begins with, and what follows them.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix(['(', '[', '{'])?;
    let (end, _) = rest.char_indices().take(24).find(|(_, ch)| ")]}".contains(*ch))?;
    Some((&rest[..end], &rest[end + 1..]))
}

/// A set of digits, an abbreviation such as `GW`, or a plural `s`.
fn is_one_word(inside: &str) -> bool {
    let is_abbreviation = inside.len() <= 2 && inside.chars().all(|ch| ch.is_ascii_alphabetic());
    is_abbreviation || digit_set(inside).is_some()
}

/// `1, 2 or 3` as `123` if that is a customary set, and otherwise as `{124`.
fn digit_set(inside: &str) -> Option<String> {
    let listed = inside.replace("or", "").replace([' ', ',', '/'], "");
    let digits = match listed.as_bytes() {
        &[low, b'-', high] if high == low.saturating_add(2) => (low..=high).map(char::from).collect(),
        _ => listed,
    };
    let is_list = digits.len() > 1 && digits.chars().all(|ch| ch.is_ascii_digit());
    is_list.then(|| if is_set(&digits) { digits } else { format!("{{{digits}") })
}

/// Setters write bold and italic with Unicode's mathematical letters.
pub(super) fn plain_letter(ch: char) -> char {
    match u32::from(ch) {
        code @ 0x1d400..=0x1d6a3 => match ((code - 0x1d400) % 52) as u8 {
            place @ 0..26 => char::from(b'A' + place),
            place => char::from(b'a' + place - 26),
        },
        0xd7 => 'x',
        0x2013 | 0x2212 => '-',
        _ => ch,
    }
}

/// Cuts off a plural or a third person, closely enough for words that are only compared with each other.
fn singular(word: &str) -> &str {
    let keeps_its_s =
        word.ends_with("ss") || matches!(word, "as" | "is" | "has" | "this" | "its" | "s" | "plus" | "minus");
    if keeps_its_s { word } else { word.strip_suffix('s').unwrap_or(word) }
}
