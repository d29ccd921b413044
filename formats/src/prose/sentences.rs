//! Cutting a rules text into sentences, and a sentence into its heading and the rest.

/// A heading has at most this many words.
const LONGEST_HEADING: usize = 5;

/// How an illustration of the sentence before begins.
const EXAMPLE_WORDS: [&str; 14] = [
    "eg",
    "e.g",
    "e. g",
    "ex:",
    "for example",
    "for instance",
    "example",
    "so, for example",
    "in other words",
    "ie if",
    "so if",
    "i.e if",
    "i.e. if",
    "that is, if",
];

/// The lines of a text. Some links hold `\n` as two characters.
pub(super) fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split("\\n"))
}

pub(super) fn of(paragraph: &str) -> impl Iterator<Item = &str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, _) in paragraph.match_indices(['.', '!', '?']) {
        let last_word = paragraph[..at].rsplit([' ', '(']).next().unwrap_or_default().to_ascii_lowercase();
        let is_abbreviation = ["i", "e", "i.e", "e.g", "eg", "ie", "g"].contains(&last_word.as_str());
        let after = paragraph[at + 1..].trim_start_matches([')', '"', '”']);
        if after.starts_with(|ch: char| ch.is_whitespace() || ch.is_uppercase()) && !is_abbreviation {
            let end = paragraph.len() - after.len();
            sentences.push(&paragraph[start..end]);
            start = end;
        }
    }
    sentences.push(&paragraph[start..]);
    let is_bullet = |ch: char| ch.is_whitespace() || "-–•*+".contains(ch);
    let trimmed = sentences.into_iter().map(move |sentence| sentence.trim_start_matches(is_bullet).trim_end());
    // What has no letter is a rule across the page, or the number of an item.
    trimmed.filter(|sentence| sentence.contains(char::is_alphabetic))
}

/// Parts `Renban: digits ...` at the colon or the dash.
pub(super) fn heading(sentence: &str) -> Option<(&str, &str)> {
    let cuts = [":", " - ", " – ", " — "].into_iter().filter_map(|mark| sentence.split_once(mark));
    let (heading, rest) = cuts.min_by_key(|(heading, _)| heading.len())?;
    let first_word = heading.split_whitespace().next()?.to_lowercase();
    let is_condition = ["if", "in", "on", "for", "except", "when", "only", "not"].contains(&first_word.as_str());
    let is_ratio =
        heading.ends_with(|ch: char| ch.is_ascii_digit()) && rest.starts_with(|ch: char| ch.is_ascii_digit());
    (heading.split_whitespace().count() <= LONGEST_HEADING && !is_condition && !is_ratio).then_some((heading, rest))
}

pub(super) fn is_example(sentence: &str) -> bool {
    let start: String = sentence.trim_start_matches(['(', ' ']).chars().take(20).collect();
    let start = start.to_lowercase();
    let follows = |word: &&str| start.strip_prefix(*word).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    EXAMPLE_WORDS.iter().any(follows)
}

/// The sentence without an example in brackets or at its end, and with `i.e.` as one word.
pub(super) fn without_examples(sentence: &str) -> String {
    let mut kept = String::new();
    let mut rest = sentence;
    while let Some(at) = rest.find(['(', ',', ';']) {
        let (before, after) = (&rest[..at], &rest[at + 1..]);
        kept.push_str(before);
        rest = match (is_example(after), rest[at..].starts_with('(')) {
            (true, true) => after.split_once(')').map_or("", |(_, later)| later),
            (true, false) => "",
            (false, _) => {
                kept.push_str(&rest[at..=at]);
                after
            }
        };
    }
    (kept + rest).replace("i. e.", "ie").replace("i.e", "ie").replace("I.e", "ie").replace("I.E", "ie")
}

/// The sentence without what stands in brackets.
pub(super) fn without_asides(sentence: &str) -> String {
    let mut parts = sentence.split('(');
    let start = parts.next();
    start.into_iter().chain(parts.filter_map(|part| Some(part.split_once(')')?.1))).collect()
}
