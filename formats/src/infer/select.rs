//! Which figures each statement is about.

use super::figure::Figure;
use crate::drawing::{Form, palette};
use crate::prose::{Source, Statement};
use std::collections::BTreeSet;

/// No colour that is farther from a name is called by it.
const FARTHEST: f64 = 70.0;
/// The same for a colour that the text does not name, but custom does.
const NEAR: f64 = 32.0;
/// A name suits a colour if the palette has none that is nearer by more than this.
const SLACK: f64 = 12.0;
const TIE: f64 = 2.0;

/// What a text means by a word, if the puzzle has nothing of that form. An arrow may be drawn as a line from a ring.
const STAND_INS: [(Form, Form); 5] = [
    (Form::Square, Form::Shade),
    (Form::Shade, Form::Square),
    (Form::Diamond, Form::Square),
    (Form::Thermometer, Form::Stem),
    (Form::Arrow, Form::Stem),
];

/// The order in which statements choose.
#[derive(Clone, Copy)]
enum Round {
    /// Those that name a colour.
    Named,
    /// Thermometers, and rules that have a customary colour.
    Customary,
    /// Those that say only "lines".
    Rest,
    /// Those whose colour is not there, if a single other is left.
    Miscalled,
}

pub(super) struct Selector<'a> {
    pub(super) figures: &'a [Figure],
    pub(super) statements: &'a [&'a Statement],
}

impl Selector<'_> {
    /// The places of the figures, for each statement.
    pub(super) fn select(&self) -> Vec<Vec<usize>> {
        let mut chosen = vec![Vec::new(); self.statements.len()];
        let mut is_taken = vec![false; self.figures.len()];
        for round in [Round::Named, Round::Customary, Round::Rest, Round::Miscalled] {
            for (statement, chosen) in self.statements.iter().zip(&mut chosen).filter(|(_, it)| it.is_empty()) {
                *chosen = self.choose(statement, round, &is_taken);
            }
            let rules = self.statements.iter().zip(&chosen).filter(|(statement, _)| !statement.topic.is_remark());
            rules.flat_map(|(_, chosen)| chosen).for_each(|&place| is_taken[place] = true);
        }
        chosen
    }

    fn choose(&self, statement: &Statement, round: Round, is_taken: &[bool]) -> Vec<usize> {
        let all = self.of_its_form(statement);
        let free: Vec<_> = all.iter().copied().filter(|&place| !is_taken[place]).collect();
        let looks = &statement.subject.looks;
        let is_thermometer = statement.forms() == [Form::Thermometer];
        let is_dot = statement.forms() == [Form::Dot];
        let have_one_colour = free.iter().all(|&place| self.figures[place].colour == self.figures[free[0]].colour);
        match (round, statement.topic.colour) {
            (Round::Named, _) if !looks.is_empty() => {
                self.without_bulbs(statement, self.with_looks(looks, statement, all))
            }
            (Round::Customary, _) if is_thermometer && free.is_empty() => all,
            (Round::Customary, _) if is_thermometer => free,
            (Round::Customary, Some(colour)) if looks.is_empty() && self.has_rivals(statement) => {
                self.without_bulbs(statement, self.with_looks(&[colour], statement, free))
            }
            (Round::Rest, Some(_)) if is_dot && statement.source != Source::Claim => Vec::new(),
            (Round::Rest, None) if looks.is_empty() && free.is_empty() => all,
            (Round::Rest, _) if looks.is_empty() => free,
            (Round::Miscalled, _) if have_one_colour && !is_dot && statement.source == Source::Claim => free,
            _ => Vec::new(),
        }
    }

    /// "Grey lines" are not the grey thermometers, unless there are no others.
    fn without_bulbs(&self, statement: &Statement, mut places: Vec<usize>) -> Vec<usize> {
        let is_plain = |place: &usize| !self.figures[*place].is(Form::Thermometer);
        let has_thermometers = self.statements.iter().any(|other| other.forms() == [Form::Thermometer]);
        if has_thermometers && statement.forms() == [Form::Line] && places.iter().any(is_plain) {
            places.retain(is_plain);
        }
        places
    }

    fn of_its_form(&self, statement: &Statement) -> Vec<usize> {
        let of = |forms: &[Form]| {
            let has_a_form = |&place: &usize| forms.iter().any(|&form| self.figures[place].is(form));
            (0..self.figures.len()).filter(has_a_form).collect::<Vec<_>>()
        };
        let own = of(statement.forms());
        match STAND_INS.iter().find(|(form, _)| statement.forms() == [*form]) {
            Some(&(_, stand_in)) if own.is_empty() => of(&[stand_in]),
            _ => own,
        }
    }

    /// Whether colour is needed to tell its figures from others. That of a dot always is.
    fn has_rivals(&self, statement: &Statement) -> bool {
        let is_other = |other: &&&Statement| !std::ptr::eq(**other, statement) && !other.topic.is_remark();
        statement.forms() != [Form::Line]
            || self.statements.iter().filter(is_other).any(|it| it.forms() == [Form::Line])
    }

    fn with_looks(&self, looks: &[&str], statement: &Statement, places: Vec<usize>) -> Vec<usize> {
        let colours: Vec<_> = looks.iter().copied().filter(|look| palette::is_colour(look)).collect();
        let mut places = match colours[..] {
            [] => places,
            _ => colours.iter().flat_map(|colour| self.of_colour(colour, statement, &places)).collect(),
        };
        places.sort_unstable();
        places.dedup();
        for look in looks {
            match *look {
                "shaded" => places.retain(|&place| !self.figures[place].colour.is_white()),
                "light" => self.keep_half(&mut places, |figure| figure.colour.lightness()),
                "dark" => self.keep_half(&mut places, |figure| -figure.colour.lightness()),
                "thick" => self.keep_half(&mut places, |figure| figure.size / 20.0),
                "thin" => self.keep_half(&mut places, |figure| -figure.size / 20.0),
                _ => {}
            }
        }
        places
    }

    /// A name takes the colour that suits it best, and any other that it suits and no rival has as its best.
    fn of_colour(&self, name: &str, statement: &Statement, places: &[usize]) -> Vec<usize> {
        let is_named = statement.subject.looks.contains(&name);
        let farthest = if is_named { FARTHEST } else { NEAR };
        let from = |name: &str, place: usize| distance(name, &self.figures[place]);
        let best = |name: &str, places: &[usize]| places.iter().map(|&it| from(name, it)).fold(f64::INFINITY, f64::min);
        let rivals: Vec<_> = self.rivals(name, statement).map(|rival| (rival, best(rival, places))).collect();
        let best_of_rival = |place: usize| {
            let distances = rivals.iter().map(|&(rival, best)| (from(rival, place), best));
            distances.filter(|&(own, best)| own <= best + TIE).map(|(own, _)| own).fold(f64::INFINITY, f64::min)
        };
        let mut free: Vec<_> = places.iter().copied().filter(|&it| from(name, it) <= best_of_rival(it)).collect();
        let own_best = best(name, &free);
        free.retain(|&place| {
            let colour = self.figures[place].colour;
            let usual = palette::distance(palette::name(colour), colour).unwrap_or_default();
            let suits = from(name, place) <= usual + SLACK && best_of_rival(place) > NEAR;
            from(name, place) <= farthest && (from(name, place) <= own_best + TIE || suits)
        });
        // A text may have two names for one colour.
        if free.is_empty() && is_named {
            free.extend(places.iter().filter(|&&place| from(name, place) <= NEAR));
        }
        free
    }

    /// The other colours that the text gives, or custom would give, to figures of this form.
    fn rivals(&self, name: &str, statement: &Statement) -> impl Iterator<Item = &'static str> {
        let mut rivals = BTreeSet::new();
        for other in self.statements.iter().filter(|other| other.forms() == statement.forms()) {
            rivals.extend(&other.subject.looks);
            rivals.extend(
                other.topic.colour.filter(|_| other.subject.looks.is_empty() && statement.subject.looks.is_empty()),
            );
        }
        if statement.forms() == [Form::Dot] {
            rivals.extend(["white", "black"]);
        }
        rivals.retain(|rival| *rival != name && palette::is_colour(rival));
        rivals.into_iter()
    }

    /// Keeps the figures that measure more, if they differ at all.
    fn keep_half(&self, places: &mut Vec<usize>, measure: fn(&Figure) -> f64) {
        let measures = || places.iter().map(|&place| measure(&self.figures[place]));
        let low = measures().fold(f64::INFINITY, f64::min);
        let high = measures().fold(f64::NEG_INFINITY, f64::max);
        places.retain(|&place| high - low < 0.05 || measure(&self.figures[place]) > (low + high) / 2.0);
    }
}

/// A white shape with a coloured outline goes by either colour.
fn distance(name: &str, figure: &Figure) -> f64 {
    let outline = figure.border.filter(|border| figure.colour.is_white() && border.hue().is_some());
    let colours = [Some(figure.colour), outline].into_iter().flatten();
    colours.filter_map(|colour| palette::distance(name, colour)).fold(f64::INFINITY, f64::min)
}
