//! What a rules text states, by the phrases of `phrases.txt`.
//!
//! A sentence is understood only if every word of it belongs to the usual wording of a rule. With a few words left
//! over, its rule is still stated but the sentence is in doubt. With a word left over that changes rules, such as
//! `not` or a number, it states nothing.

mod clauses;
mod pattern;
mod sentences;
mod topics;
mod words;

pub(crate) use topics::{Topic, topics};

use crate::drawing::Form;
use gridpuzzle_families::{Value, ValueSet};

/// Fewer words that state nothing are a heading or a greeting.
const SHORTEST_RULE: usize = 5;

/// What a statement is about, such as thin blue lines.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Subject {
    pub(crate) form: Form,
    /// Words of the palette.
    pub(crate) looks: Vec<&'static str>,
}

/// How firmly the text states a rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    /// It spells the rule out.
    Claim,
    /// It calls something by the rule's name.
    Name,
    /// The name is a title or a mere noun, so what follows may define it otherwise.
    Heading,
    /// It is silent, and the drawing has a customary meaning.
    Custom,
}

#[derive(Clone)]
pub(crate) struct Statement {
    pub(crate) topic: &'static Topic,
    pub(crate) subject: Subject,
    pub(crate) source: Source,
    pub(crate) numbers: Vec<u64>,
    pub(crate) sets: Vec<ValueSet>,
}

impl Statement {
    pub(crate) fn new(topic: &'static Topic, subject: Subject, source: Source) -> Self {
        Self { topic, subject, source, numbers: Vec::new(), sets: Vec::new() }
    }

    /// The forms that carry the rule.
    pub(crate) fn forms(&self) -> &[Form] {
        if self.topic.on.is_empty() { std::slice::from_ref(&self.subject.form) } else { &self.topic.on }
    }

    /// The rule that a name would call this one. Any line of groups defines what an entropic or a modular line is.
    fn named_rule(&self) -> &'static str {
        match self.topic.rule {
            "entropic" | "modular" => "group-line",
            "slow-thermometer" => "thermometer",
            rule => rule,
        }
    }
}

pub(crate) struct Sentence<'a> {
    pub(crate) text: &'a str,
    pub(crate) statements: Vec<Statement>,
    /// What it gives a rule that is not the usual one.
    pub(crate) twisted: Vec<Subject>,
    /// Whether every word was given a meaning.
    pub(crate) is_understood: bool,
    paragraph: usize,
}

/// Reads the sentences that are not to be skipped. `highest` is the grid's highest digit.
pub(crate) fn read<'a>(text: &'a str, highest: Value, mut skip: impl FnMut(&str) -> bool) -> Vec<Sentence<'a>> {
    let highest = highest.to_string();
    let mut read: Vec<Sentence> = Vec::new();
    let mut context = None;
    let mut paragraph = 0;
    for line in sentences::paragraphs(text) {
        // A title on a line of its own belongs to the next.
        if !read.last().is_some_and(Sentence::is_title) {
            paragraph += 1;
            context = None;
        }
        for text in sentences::of(line).filter(|text| !skip(text)) {
            let mut sentence =
                Sentence { text, statements: Vec::new(), twisted: Vec::new(), is_understood: true, paragraph };
            if sentences::is_example(text) {
                sentence.is_understood = read.last().is_some_and(|before| before.is_understood);
            } else {
                sentence.read(&mut context, &highest);
            }
            read.push(sentence);
        }
    }
    settle_names(&mut read);
    read
}

impl Sentence<'_> {
    fn is_title(&self) -> bool {
        let is_spelt_out = self.statements.iter().any(|statement| statement.source == Source::Claim);
        self.text.ends_with(':') || !is_spelt_out && self.is_understood && self.text.split_whitespace().count() <= 3
    }

    fn read(&mut self, context: &mut Option<Subject>, highest: &str) {
        let text = sentences::without_examples(self.text);
        let mut body = text.as_str();
        let mut titled = None;
        while let Some((heading, rest)) = sentences::heading(body) {
            let (named, subject) = clauses::read_heading(heading);
            self.statements.extend(named);
            titled = subject;
            context.clone_from(&titled);
            body = rest;
        }
        let mut reading = clauses::read(body, context.as_ref(), highest);
        for subject in reading.statements.iter_mut().map(|statement| &mut statement.subject) {
            if let Some(titled) =
                titled.as_ref().filter(|titled| titled.form == subject.form && subject.looks.is_empty())
            {
                subject.clone_from(titled);
            }
        }
        self.statements.retain(|named| reading.twisted.iter().all(|twisted| twisted.form != named.subject.form));
        if !reading.statements.is_empty() || reading.has_strays {
            *context = reading.subject().cloned();
        }
        // Filler alone can make a rule: "Every digit must appear in the grid."
        let is_only_filler = reading.statements.is_empty() && body.split_whitespace().count() >= SHORTEST_RULE;
        self.is_understood = !reading.has_strays && !is_only_filler;
        self.twisted = reading.twisted;
        self.statements.append(&mut reading.statements);
    }
}

/// Where the text spells out a rule that it also names, the name only lends its colour.
fn settle_names(sentences: &mut [Sentence]) {
    for at in 0..sentences.len() {
        for place in (0..sentences[at].statements.len()).rev() {
            let name = sentences[at].statements[place].clone();
            if name.source != Source::Claim && is_defined(&name, at, sentences) {
                sentences[at].statements.remove(place);
            }
        }
    }
}

fn is_defined(name: &Statement, at: usize, sentences: &mut [Sentence]) -> bool {
    let paragraph = sentences[at].paragraph;
    let nearest_first = (at..sentences.len()).chain(0..at);
    for other in nearest_first {
        let is_near = sentences[other].paragraph == paragraph && (at..=at + 1).contains(&other);
        let claims = sentences[other].statements.iter_mut().filter(|claim| claim.source == Source::Claim);
        for claim in claims.filter(|claim| claim.forms() == name.forms() && !claim.topic.is_remark()) {
            let (looks, named_looks) = (&mut claim.subject.looks, &name.subject.looks);
            if !looks.is_empty() && !named_looks.is_empty() && looks != named_looks {
                continue;
            }
            let has_same_number = claim.numbers.first().is_none_or(|&number| name.topic.number == Some(number));
            let is_same_rule = claim.named_rule() == name.named_rule();
            if is_same_rule
                && (is_near || has_same_number && claim.sets.is_empty() && claim.topic.rule == name.topic.rule)
            {
                if claim.subject.looks.is_empty() {
                    claim.subject.looks.clone_from(named_looks);
                }
                return true;
            }
            let is_overruled = name.source == Source::Heading && ![Form::Grid, Form::Cage].contains(&name.subject.form);
            if is_near && is_overruled {
                return true;
            }
        }
    }
    false
}
