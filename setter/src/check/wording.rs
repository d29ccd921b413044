//! Saying what is wrong with an answer.

use super::Violation;
use gridpuzzle_families::{Cell, Flag, Grid, Key, Layer, Source};
use gridpuzzle_model::{Breach, Fault, Number, Sentence, Var};
use std::collections::BTreeMap;

/// What the messages about one answer need.
pub(super) struct Wording<'a> {
    pub grid: &'a Grid,
    pub keys: &'a [Key],
    pub values: &'a [Option<Number>],
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

impl Wording<'_> {
    /// The violations of one sentence.
    pub fn violations(&self, sentence: &Sentence, breaches: Vec<Breach>) -> Vec<Violation> {
        match sentence.clue.map(|clue| self.grid.source(clue)) {
            None | Some(Source::Mark(_)) => breaches.iter().map(|breach| self.of_genre(sentence, breach)).collect(),
            Some(Source::Given(cell)) => vec![self.of_given(sentence, cell, breaches)],
            Some(Source::Rule(index)) => self.of_rule(index, breaches),
        }
    }

    fn of_genre(&self, sentence: &Sentence, breach: &Breach) -> Violation {
        let keys = self.keys_of(&breach.culprits);
        let message = match (&sentence.subject, breach.fault) {
            (Some(subject), Fault::Repeat(number)) => format!("{subject} repeats {number} at {}", list(&keys)),
            _ => format!("{}, but {}", sentence.text.trim_end_matches('.'), self.fault(breach)),
        };
        Violation::new(sentence.name, keys, message)
    }

    /// One violation, which names the clue's own cell first.
    fn of_given(&self, sentence: &Sentence, cell: Cell, breaches: Vec<Breach>) -> Violation {
        let fault = breaches[0].fault;
        let mut culprits: Vec<Var> =
            breaches.into_iter().filter(|it| it.fault == fault).flat_map(|it| it.culprits).collect();
        culprits.sort_unstable();
        culprits.dedup();
        let mut violation = self.of_genre(sentence, &Breach { fault, culprits });
        violation.keys.retain(|&key| !key.is_segment() && key != Key::Cell(cell));
        violation.keys.insert(0, Key::Cell(cell));
        violation
    }

    /// Repeats are named one by one, and so are faults beyond the rule's own cells. The rest are one violation.
    fn of_rule(&self, index: usize, breaches: Vec<Breach>) -> Vec<Violation> {
        let clue = &self.grid.clues()[index];
        let own: Vec<Key> = clue.cells.iter().copied().filter(|cell| !cell.is_region()).map(Key::Cell).collect();
        let mut faults = Vec::new();
        for breach in &breaches {
            let keys = self.keys_of(&breach.culprits);
            let fault = match breach.fault {
                Fault::Repeat(number) => format!("repeats {number} at {}", list(&keys)),
                _ if keys.iter().all(|key| own.contains(key)) => continue,
                _ if !matches!(keys[0], Key::Cell(_) | Key::Colour(_)) || self.grid.is_layered() => {
                    format!("is broken: {}", self.fault(breach))
                }
                _ => format!("is broken by {} at {}", self.held(&keys), list(&keys)),
            };
            faults.push((keys, fault));
        }
        faults.dedup();
        if faults.is_empty() {
            let by = if own.is_empty() { String::new() } else { format!(" by {}", self.held(&own)) };
            faults.push((own, format!("is broken{by}")));
        }
        let violation = |(keys, fault)| Violation {
            clue: Some(index),
            ..Violation::new(clue.kind.name(), keys, format!("rule {} ({clue}) {fault}", index + 1))
        };
        faults.into_iter().map(violation).collect()
    }

    /// Auxiliary variables have no key.
    fn keys_of(&self, variables: &[Var]) -> Vec<Key> {
        variables.iter().filter_map(|variable| self.keys.get(variable.index()).copied()).collect()
    }

    fn number(&self, key: Key) -> Option<Number> {
        self.values[self.keys.binary_search(&key).ok()?]
    }

    fn held(&self, keys: &[Key]) -> String {
        let name = |&key: &Key| match (key, self.number(key)) {
            (_, None) => ".".to_owned(),
            (Key::Colour(_), Some(colour)) => self.grid.colours()[colour as usize - 1].clone(),
            (_, Some(number)) => self.grid.genre().look.number(number),
        };
        list(keys.iter().map(name))
    }

    fn fault(&self, breach: &Breach) -> String {
        let keys = self.keys_of(&breach.culprits);
        let places = list(&keys);
        match breach.fault {
            Fault::NoLine => "there is no line".to_owned(),
            _ if keys.is_empty() => "that cannot hold".to_owned(),
            Fault::Values => self.states(&keys),
            Fault::Repeat(number) => format!("{number} is repeated at {places}"),
            Fault::Gap(number) => format!("{number} at {} does not touch {} at {}", keys[0], number + 1, keys[1]),
            Fault::CutOff => format!("{places} {} cut off from the rest", verb(&keys, "is", "are")),
            Fault::Closed => format!("a loop closes through {}", keys[0]),
            Fault::DeadEnd => format!("the line stops at an end of {}", keys[0]),
            Fault::Branch => format!("the line branches at {places}"),
            Fault::TooLarge(size) => format!("the region of {places} is larger than {size}"),
            Fault::TooSmall(size) => format!("the region of {places} cannot reach size {size}"),
            Fault::Anchors(0) => format!("the region of {places} has none"),
            Fault::Anchors(count) => format!("the region of {places} has {count}"),
        }
    }

    /// Such as `r1c1 r1c2 are shaded and h1c1 is not drawn`.
    fn states(&self, keys: &[Key]) -> String {
        let lattice = self.grid.lattice();
        let look = self.grid.genre().look;
        // What follows "is" and what follows "are". Numbers have no such word.
        let state = |key: Key| {
            let value = usize::from(self.number(key) == Some(1));
            match lattice.layer_of(key)? {
                Layer::Shading => Some((1 - value, [look.states()[value], look.plural_states()[value]])),
                Layer::Edges | Layer::Links | Layer::Walls => Some((3 - value, [["not drawn", "drawn"][value]; 2])),
                Layer::Flags(Flag::Shaded) => Some((1 - value, [Flag::Shaded.states()[value]; 2])),
                Layer::Flags(Flag::Doubler) => {
                    Some((5 - value, [Flag::Doubler.states()[value], ["no doublers", "doublers"][value]]))
                }
                Layer::Flags(flag) => Some((7 - value, [flag.states()[value], ["no negators", "negators"][value]])),
                Layer::Numbers | Layer::Colours | Layer::Bridges | Layer::Extra => None,
            }
        };
        let subject = |key| if let Key::Flag(_, cell) = key { Key::Cell(cell) } else { key };
        let mut groups: BTreeMap<_, Vec<Key>> = BTreeMap::new();
        keys.iter().for_each(|&key| groups.entry(state(key)).or_default().push(key));
        let phrase = |(state, group): (Option<(usize, [&str; 2])>, Vec<Key>)| match state {
            Some((_, [one, _])) if group.len() == 1 => format!("{} is {one}", subject(group[0])),
            Some((_, [_, several])) => format!("{} are {several}", list(group.into_iter().map(subject))),
            None => format!("{} {} {}", list(&group), verb(&group, "holds", "hold"), self.held(&group)),
        };
        let phrases: Vec<String> = groups.into_iter().map(phrase).collect();
        phrases.join(" and ")
    }
}

fn verb<'a>(subjects: &[Key], one: &'a str, several: &'a str) -> &'a str {
    if subjects.len() == 1 { one } else { several }
}
