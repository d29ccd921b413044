//! The table of phrases, `phrases.txt`, as it is loaded.

use super::pattern::Pattern;
use super::words::{self, BREAK};
use crate::drawing::Form;
use std::sync::LazyLock;

/// One section of the table: a way to state a rule.
#[derive(Default)]
pub(crate) struct Topic {
    /// The `type` of a rule in JSON, or the name of a meaning that `infer` composes.
    pub(crate) rule: &'static str,
    /// The rule's number, unless the sentence or the drawing has one.
    pub(crate) number: Option<u64>,
    /// What the sentence may be about. A name alone is about the first.
    pub(crate) about: Vec<Form>,
    /// What carries the rule, if that is not what the sentence calls it.
    pub(crate) on: Vec<Form>,
    /// The customary colour.
    pub(crate) colour: Option<&'static str>,
    /// Whether the drawing means this even if the text is silent.
    pub(crate) is_custom: bool,
    /// Whether its phrases are so plain that they count only if no word is left over.
    pub(super) is_exact: bool,
    pub(super) says: Vec<Pattern>,
    pub(super) may: Vec<Pattern>,
}

#[derive(Default)]
pub(super) struct Table {
    pub(super) topics: Vec<Topic>,
    /// The words of each name with its topic's place, longest first.
    pub(super) names: Vec<(Vec<String>, usize)>,
    /// What any sentence may contain.
    pub(super) harmless: Vec<Pattern>,
    pub(super) twists: Vec<Pattern>,
}

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(|| Table::parse(include_str!("phrases.txt")));

pub(crate) fn topics() -> &'static [Topic] {
    &TABLE.topics
}

impl Table {
    fn parse(text: &'static str) -> Self {
        let mut table = Self::default();
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
                Some(head) => table.topics.push(Topic::new(head)),
                None => table.add(line).unwrap_or_else(|| panic!("phrases.txt has a bad line: {line}")),
            }
        }
        for topic in &mut table.topics {
            topic.may.sort_by_key(|pattern| std::cmp::Reverse(pattern.len()));
        }
        let mut take = |name: &str| {
            let topic = table.topics.iter_mut().find(|topic| topic.rule == name);
            topic.map(|topic| std::mem::take(&mut topic.may)).unwrap_or_default()
        };
        table.harmless = take("any");
        table.twists = take("twist");
        table.names.sort_by_key(|(words, _)| std::cmp::Reverse(words.len()));
        table
    }

    fn add(&mut self, line: &'static str) -> Option<()> {
        let place = self.topics.len().checked_sub(1)?;
        let topic = &mut self.topics[place];
        let (key, value) = line.split_once(": ")?;
        let items = value.split(", ");
        let patterns = items.clone().map(Pattern::parse).filter(|pattern| !pattern.is_empty());
        match key {
            "about" => topic.about = items.map(Form::named).collect::<Option<_>>()?,
            "on" => topic.on = items.map(Form::named).collect::<Option<_>>()?,
            "colour" => topic.colour = Some(value),
            "custom" => topic.is_custom = value == "yes",
            "exact" => topic.is_exact = value == "yes",
            "says" => topic.says.extend(patterns),
            "may" => topic.may.extend(patterns),
            "called" => {
                let cut = |name| words::of(name).into_iter().filter(|word| word != BREAK).collect();
                self.names.extend(items.map(|name| (cut(name), place)));
            }
            _ => return None,
        }
        Some(())
    }
}

impl Topic {
    fn new(head: &'static str) -> Self {
        let (rule, number) = head.split_once(' ').unwrap_or((head, ""));
        Self { rule, number: number.parse().ok(), ..Self::default() }
    }

    /// Whether it adds no clue of its own to what it is about.
    pub(crate) fn is_remark(&self) -> bool {
        ["nothing", "fog", "regions", "may-repeat", "both-diagonals"].contains(&self.rule)
    }
}
