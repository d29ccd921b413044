//! Giving each statement its figures, and keeping account of what has been read.

use super::figure::Figure;
use super::meaning::{Meaning, Scene, number};
use super::select::Selector;
use super::{describe, is_about_figures, whole_grid};
use crate::drawing::{Form, palette};
use crate::prose::{self, Sentence, Source, Statement, Subject};
use gridpuzzle_families::{Clue, ClueKind, SudokuLayer};
use std::collections::{BTreeSet, HashSet};

/// Statements after so many are unread, which keeps the work small.
const MOST_STATEMENTS: usize = 120;

/// What became of a sentence.
#[derive(Clone)]
pub(super) struct Outcome {
    /// The rules that it added.
    pub(super) readings: Vec<String>,
    /// Whether each of its statements found what it speaks of.
    pub(super) is_whole: bool,
}

pub(super) struct Binding<'a> {
    scene: Scene<'a>,
    has_fog: bool,
    pub(super) rules_are_data: bool,
    /// The new clues.
    pub(super) clues: Vec<Clue>,
    pub(super) layers: Vec<SudokuLayer>,
    /// The new clues and the grid's own.
    known: HashSet<Clue>,
    /// The figures that were given their customary meaning, each with that meaning.
    pub(super) customs: Vec<String>,
    is_read: Vec<bool>,
    /// Whether a figure belongs to another, as a bulb does.
    is_part: Vec<bool>,
    may_repeat: Vec<bool>,
}

impl<'a> Binding<'a> {
    pub(super) fn new(scene: Scene<'a>, has_fog: bool) -> Self {
        let none = vec![false; scene.figures.len()];
        Self {
            scene,
            has_fog,
            rules_are_data: false,
            clues: Vec::new(),
            layers: Vec::new(),
            known: scene.grid.clues().iter().cloned().collect(),
            customs: Vec::new(),
            is_read: scene.figures.iter().map(|figure| figure.form == Form::Grid).collect(),
            is_part: none.clone(),
            may_repeat: none,
        }
    }

    pub(super) fn unread_figures(&self) -> impl Iterator<Item = &'a Figure> {
        let is_unread = |&(place, _): &(usize, &Figure)| !self.is_read[place] && !self.is_part[place];
        self.scene.figures.iter().enumerate().filter(is_unread).map(|(_, figure)| figure)
    }

    /// Lines and arrows come first, since they take their circles with them. Rules about other rules come last.
    pub(super) fn bind(&mut self, sentences: &[Sentence], is_ignored: impl Fn(&Figure) -> bool) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome { readings: Vec::new(), is_whole: true }; sentences.len()];
        let numbered = sentences.iter().enumerate().flat_map(|(at, it)| it.statements.iter().map(move |it| (at, it)));
        let (mut owners, mut statements): (Vec<_>, Vec<_>) = numbered.unzip();
        for owner in owners.drain(owners.len().min(MOST_STATEMENTS)..) {
            outcomes[owner].is_whole = false;
        }
        statements.truncate(MOST_STATEMENTS);
        let twisted: Vec<_> = sentences.iter().flat_map(|sentence| &sentence.twisted).take(MOST_STATEMENTS).collect();
        let chosen = Selector { figures: self.scene.figures, statements: &statements }.select();
        for (_, chosen) in statements.iter().zip(&chosen).filter(|(it, _)| it.topic.rule == "may-repeat") {
            chosen.iter().for_each(|&place| self.may_repeat[place] = true);
        }
        for stage in [Stage::Strokes, Stage::Marks, Stage::Grid] {
            for (at, statement) in statements.iter().enumerate().filter(|(_, it)| Stage::of(it) == stage) {
                let outcome = &mut outcomes[owners[at]];
                match self.apply(statement, &chosen[at]) {
                    Some(reading) => outcome.readings.extend(reading),
                    // A list of names may have some that the puzzle does not use.
                    None => outcome.is_whole &= statement.source != Source::Claim && statement.topic.is_custom,
                }
            }
            if !self.rules_are_data {
                self.follow_custom(stage, &twisted, &is_ignored);
            }
        }
        outcomes
    }

    /// Adds the statement's clues, and says what they are if any are new. It is `None` if the statement fits nothing.
    fn apply(&mut self, statement: &Statement, chosen: &[usize]) -> Option<Option<String>> {
        let grid = self.scene.grid;
        let holds = |holds: bool| holds.then_some(None);
        match statement.topic.rule {
            "nothing" | "may-repeat" => return holds(!self.contradicts_known(statement)),
            "doublers" | "negators" => {
                let layer =
                    if statement.topic.rule == "doublers" { SudokuLayer::Doublers } else { SudokuLayer::Negators };
                let is_new = !grid.layers().contains(&layer) && !self.layers.contains(&layer);
                self.layers.extend(is_new.then_some(layer));
                return Some(is_new.then(|| statement.topic.rule.to_owned()));
            }
            "both-diagonals" => {
                let is_known = |kind: ClueKind| self.known.contains(&kind.into());
                return holds(is_known(ClueKind::Diagonal) && is_known(ClueKind::AntiDiagonal));
            }
            "fog" => return holds(self.has_fog),
            "regions" => return holds(!grid.regions().is_empty() || grid.digits().len() > grid.side()),
            "digits" => return holds(whole_grid::digits(statement, grid.side()) == Some(grid.digits())),
            _ => {}
        }
        // It then speaks of the data, whatever else is drawn. Cells are often coloured just for show.
        let names_no_colour = statement.forms() == [Form::Shade] && statement.subject.looks.is_empty();
        if (self.rules_are_data || names_no_colour) && grid.clues().iter().any(|clue| restates(statement, clue)) {
            return holds(true);
        }
        let meaning = if is_about_figures(statement) {
            self.meaning(statement, chosen)
        } else {
            let others = [grid.clues(), &self.clues].concat();
            Meaning {
                clues: whole_grid::clues(self.scene, statement, &others).unwrap_or_default(),
                ..Meaning::default()
            }
        };
        let is_switch = self.rules_are_data && statement.topic.rule == "all-given";
        if is_switch && meaning.clues.iter().any(|clue| !self.known.contains(clue)) {
            return None;
        }
        if meaning.clues.is_empty() && meaning.figures.is_empty() {
            // A text often explains both X and V when the puzzle has only one.
            let is_idle = statement.topic.rule == "xv" && [Form::X, Form::V].contains(&statement.subject.form);
            let is_usual = is_idle && number(statement) == Some(if statement.subject.form == Form::X { 10 } else { 5 });
            return holds(is_usual || self.known.iter().any(|clue| restates(statement, clue)));
        }
        Some(self.accept(statement.topic.rule, meaning))
    }

    fn meaning(&self, statement: &Statement, chosen: &[usize]) -> Meaning {
        let figures = self.scene.figures;
        let is_distinct = statement.topic.rule == "all-different";
        let applies = |&place: &usize| {
            let figure = &figures[place];
            let is_counted = (statement.topic.rule == "counting-circles" || is_distinct) && figure.colour.is_white();
            let may_repeat = self.may_repeat[place] || figure.is_unique == Some(false);
            (!self.is_part[place] || is_counted) && !(is_distinct && may_repeat && statement.source != Source::Claim)
        };
        let chosen: Vec<_> = chosen.iter().copied().filter(applies).collect();
        let mut meaning = self.scene.meaning(statement, &chosen);
        if is_distinct && statement.forms() == [Form::Cage] {
            meaning.clues.iter_mut().for_each(|clue| clue.kind = ClueKind::Cage(None));
        }
        // A cage's total is not read until some rule uses it.
        if is_distinct {
            meaning.figures.retain(|&place| figures[place].label.is_empty());
        }
        meaning
    }

    fn accept(&mut self, rule: &str, meaning: Meaning) -> Option<String> {
        meaning.figures.iter().for_each(|&place| self.is_read[place] = true);
        meaning.parts.iter().for_each(|&place| self.is_part[place] = true);
        let new: Vec<_> = meaning.clues.into_iter().filter(|clue| self.known.insert(clue.clone())).collect();
        let has_one_number = new.iter().all(|clue| clue.kind.target() == new[0].kind.target());
        let name = |clue: &Clue| match clue.kind.target() {
            _ if clue.kind == ClueKind::Cage(None) => ClueKind::AllDifferent.name().to_owned(),
            _ if matches!(clue.kind, ClueKind::Not(_) | ClueKind::AnyOf(_)) => rule.to_owned(),
            Some(number) if has_one_number => format!("{} {number}", clue.kind.name()),
            _ => clue.kind.name().to_owned(),
        };
        let names = Vec::from_iter(new.iter().map(name).collect::<BTreeSet<_>>()).join(", ");
        let figures: Vec<_> = meaning.figures.iter().map(|&place| &self.scene.figures[place]).collect();
        let reading = match describe(&figures).join(" and ") {
            figures if figures.is_empty() => names,
            figures => format!("{names} on {figures}"),
        };
        let has_new = !new.is_empty();
        self.clues.extend(new);
        has_new.then_some(reading)
    }

    fn contradicts_known(&self, statement: &Statement) -> bool {
        let has_cages = self.scene.grid.clues().iter().any(|clue| matches!(clue.kind, ClueKind::Cage(_)));
        statement.topic.rule == "may-repeat" && statement.subject.form == Form::Cage && has_cages
    }

    /// Gives their customary meaning to the figures that the text has said nothing of.
    fn follow_custom(&mut self, stage: Stage, twisted: &[&Subject], is_ignored: impl Fn(&Figure) -> bool) {
        let figures = self.scene.figures;
        let was_read = self.is_read.clone();
        for topic in prose::topics().iter().filter(|topic| topic.is_custom) {
            let subject = Subject { form: topic.about[0], looks: Vec::from_iter(topic.colour) };
            let is_twisted = twisted.iter().any(|it| {
                let has_its_colour =
                    it.looks.is_empty() || topic.colour.is_none_or(|colour| it.looks.contains(&colour));
                it.form == subject.form && has_its_colour
            });
            let statement = Statement::new(topic, subject, Source::Custom);
            if Stage::of(&statement) != stage {
                continue;
            }
            let has_its_look = |figure: &Figure| {
                let has_its_colour = topic.colour.is_none_or(|colour| palette::name(figure.colour) == colour);
                has_its_colour
                    && statement
                        .forms()
                        .iter()
                        .any(|&form| figure.is(form) && (form != Form::Diagonal || !figure.spans_grid))
            };
            let mut chosen: Vec<_> = (0..figures.len()).filter(|&place| has_its_look(&figures[place])).collect();
            chosen.retain(|&place| {
                let figure = &figures[place];
                let is_in_data = topic.rule == "all-different" && figure.is_unique == Some(true);
                let lacks_total = topic.rule == "sum" && figure.label.is_empty();
                (is_in_data || !was_read[place] && !is_twisted) && !lacks_total && !is_ignored(figure)
            });
            let reading = self.accept(topic.rule, self.meaning(&statement, &chosen));
            self.customs.extend(reading.map(|reading| format!("by custom: {reading}")));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Strokes,
    Marks,
    Grid,
}

impl Stage {
    fn of(statement: &Statement) -> Self {
        match statement.forms() {
            _ if !is_about_figures(statement) => Self::Grid,
            [Form::Line | Form::Thermometer | Form::Arrow] => Self::Strokes,
            _ => Self::Marks,
        }
    }
}

/// Whether the statement says what a clue from the puzzle's data says.
fn restates(statement: &Statement, clue: &Clue) -> bool {
    use ClueKind::*;
    let (rule, form) = (statement.topic.rule, statement.subject.form);
    let looks = &statement.subject.looks;
    let has_its_number = statement.numbers.is_empty() || clue.kind.target() == number(statement);
    match clue.kind {
        Cage(_) => form == Form::Cage && ["sum", "all-different"].contains(&rule) && has_its_number,
        Renban | Nabner if rule == "all-different" => form == Form::Line,
        Diagonal | AntiDiagonal => form == Form::Diagonal && rule == "all-different",
        Entropic | Modular(3) if rule == "group-line" => super::lines::group_line(statement) == clue.kind,
        WhiteDot(_) if looks.contains(&"black") => false,
        BlackDot(_) if looks.contains(&"white") => false,
        Xv(sum) => rule == "xv" && number(statement) == Some(sum.into()) && (form == Form::X) == (sum == 10),
        Odd | Even if form == Form::Line => false,
        _ => clue.kind.name() == rule && (has_its_number || matches!(clue.kind, Entropic)),
    }
}
