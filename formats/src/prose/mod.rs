//! A puzzle's rules text, held against the rules that were read from its data.
//!
//! A sentence is accounted for only if every word of it belongs to the usual wording of a rule that the puzzle has.
//! So a twist on a known rule, which needs words of its own, is unread.

mod topics;
mod words;

use gridpuzzle_families::{Grid, Value};
use std::collections::BTreeSet;
use std::sync::LazyLock;
use topics::{HEADING_WORDS, TOPICS, Topic};

/// A longer text is unread as a whole, which keeps the work small.
const LONGEST_TEXT: usize = 20_000;
/// A sentence with more clauses is unread.
const MOST_CLAUSES: usize = 16;
/// The characters of a sentence that are shown.
const SHOWN_CHARS: usize = 300;

/// Describes each sentence that may state a rule which the grid does not have.
pub(crate) fn unread(text: &str, grid: &Grid, has_fog: bool) -> Vec<String> {
    if text.len() > LONGEST_TEXT {
        return vec![format!("a rules text of more than {LONGEST_TEXT} bytes")];
    }
    let facts = Facts::of(grid, has_fog);
    let wordings: Vec<_> = WORDINGS.iter().filter(|wording| facts.meet(wording.needs)).collect();
    let mut seen = BTreeSet::new();
    let sentences = words::sentences(text).filter(|sentence| seen.insert(*sentence));
    sentences.filter(|sentence| !is_accounted_for(sentence, &wordings, &facts)).map(describe).collect()
}

fn describe(sentence: &str) -> String {
    let shown: String = sentence.chars().take(SHOWN_CHARS).collect();
    format!("the sentence `{shown}{}`", if shown.len() < sentence.len() { "…" } else { "" })
}

/// Whether the clauses can be cut into runs that each restate one rule.
fn is_accounted_for(sentence: &str, wordings: &[&Wording], facts: &Facts) -> bool {
    let clauses = words::clauses(sentence);
    if clauses.len() > MOST_CLAUSES {
        return false;
    }
    // The numbers of clauses at which such a run can end.
    let mut cuts = vec![0];
    for end in 1..=clauses.len() {
        let restates_a_rule = |&start: &usize| {
            let run = &clauses[start..end];
            let words: Vec<_> = run.iter().flat_map(|clause| &clause.words).map(String::as_str).collect();
            let is_statement = run.iter().any(|clause| clause.is_statement);
            wordings.iter().any(|wording| wording.covers(&words, is_statement, facts))
        };
        if cuts.iter().any(restates_a_rule) {
            cuts.push(end);
        }
    }
    cuts.last() == Some(&clauses.len())
}

/// What is true of the puzzle as it was read.
struct Facts {
    /// The type of each rule, also as `type=target`, and the words `regions`, `boxes`, `irregular` and `fog`.
    names: BTreeSet<String>,
    side: String,
    /// The shape of the grid, and that of its boxes either way round, such as `2x3`.
    shapes: Vec<String>,
}

impl Facts {
    fn of(grid: &Grid, has_fog: bool) -> Self {
        let mut names = BTreeSet::new();
        for clue in grid.clues() {
            names.insert(clue.kind.name().to_owned());
            names.extend(clue.kind.target().map(|target| format!("{}={target}", clue.kind.name())));
        }
        let has_regions = !grid.regions().is_empty();
        let has_boxes = has_regions && grid.custom_regions().is_none();
        let layout = [("regions", has_regions), ("irregular", has_regions && !has_boxes), ("fog", has_fog)];
        names.extend(layout.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name.to_owned()));
        let side = grid.side();
        let mut shapes = vec![format!("{side}x{side}")];
        if has_boxes {
            let (height, width) = grid.box_shape();
            shapes.extend([format!("{height}x{width}"), format!("{width}x{height}")]);
        }
        Self { names, side: side.to_string(), shapes }
    }

    fn meet(&self, needs: &str) -> bool {
        needs.split_whitespace().all(|need| match need.strip_prefix('!') {
            Some(absent) => !self.names.contains(absent),
            None => self.names.contains(need),
        })
    }

    /// Whether a word of the text is the word of a phrase, which may be a placeholder.
    fn matches(&self, pattern: &str, word: &str, needs: &str) -> bool {
        match pattern {
            "SIDE" => word == self.side,
            "SHAPE" => self.shapes.iter().any(|shape| shape == word),
            "TARGET" => word.parse::<Value>().is_ok() && self.names.contains(&format!("{needs}={word}")),
            _ => pattern == word,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Name,
    /// A word that may stand beside a name in a heading.
    Heading,
    Subject,
    Claim,
    Other,
}

/// A [`Topic`] whose phrases are cut into words like the text, longest phrase first.
struct Wording {
    needs: &'static str,
    phrases: Vec<(Vec<String>, Role)>,
    needs_subject: bool,
}

static WORDINGS: LazyLock<Vec<Wording>> = LazyLock::new(|| TOPICS.iter().map(Wording::new).collect());

impl Wording {
    fn new(topic: &Topic) -> Self {
        let lists = [
            (topic.names, Role::Name),
            (topic.subjects, Role::Subject),
            (topic.claims, Role::Claim),
            (HEADING_WORDS, Role::Heading),
            (topic.others, Role::Other),
        ];
        let mut phrases = Vec::new();
        for (list, role) in lists {
            let cut = list.split(',').map(words::of_phrase).filter(|words| !words.is_empty());
            phrases.extend(cut.map(|words| (words, role)));
        }
        phrases.sort_by_key(|(words, _)| std::cmp::Reverse(words.len()));
        Self { needs: topic.needs, phrases, needs_subject: !topic.subjects.is_empty() }
    }

    /// Whether the words are all from these phrases, and make a heading or a statement.
    fn covers(&self, mut words: &[&str], is_statement: bool, facts: &Facts) -> bool {
        let mut roles = Vec::new();
        while !words.is_empty() {
            let begins_with = |phrase: &[String]| {
                let mut pairs = phrase.iter().zip(words);
                phrase.len() <= words.len() && pairs.all(|(pattern, word)| facts.matches(pattern, word, self.needs))
            };
            let Some((phrase, role)) = self.phrases.iter().find(|(phrase, _)| begins_with(phrase)) else {
                return false;
            };
            roles.push(*role);
            words = &words[phrase.len()..];
        }
        let is_named = roles.contains(&Role::Name);
        let is_heading = !is_statement && !roles.contains(&Role::Other);
        let has_subject = is_named || roles.contains(&Role::Subject) || !self.needs_subject;
        is_named && is_heading || has_subject && roles.contains(&Role::Claim)
    }
}
