//! What the clauses of one sentence state.
//!
//! A run of clauses has one subject. Of all the ways to cut a sentence into runs, and of all their subjects, the one
//! that leaves the fewest words over is taken.

use super::pattern::{MOST_WORDS, Match, Pattern, Words, number};
use super::topics::{TABLE, Topic};
use super::words::{self, BREAK};
use super::{Source, Statement, Subject, sentences};
use crate::drawing::{Form, palette};

/// A sentence with more clauses is unread.
const MOST_CLAUSES: usize = 20;

/// Clauses with more words left over than this only happen to hold a phrase.
const MOST_STRAYS: usize = 6;

const TWIST_COST: i32 = 100;
/// For a rule that a twist undoes, so that the twist is cut off if it can be.
const LOSS_COST: i32 = 60;
const STRAY_COST: i32 = 10;

#[derive(Clone, Default)]
pub(super) struct Reading {
    pub(super) statements: Vec<Statement>,
    /// The subjects of rules that were stated with a twist.
    pub(super) twisted: Vec<Subject>,
    /// Whether some words were given no meaning.
    pub(super) has_strays: bool,
    cost: i32,
}

/// `context` is what the text spoke of last, and `highest` the grid's highest digit.
pub(super) fn read(sentence: &str, context: Option<&Subject>, highest: &str) -> Reading {
    let whole = read_whole(sentence, context, highest);
    if !whole.has_strays || !sentence.contains('(') {
        return whole;
    }
    // An aside may part a subject from its rule. The sentence is still in doubt.
    let bare = read_whole(&sentences::without_asides(sentence), context, highest);
    if bare.claims() > whole.claims() { Reading { has_strays: true, ..bare } } else { whole }
}

fn read_whole(sentence: &str, context: Option<&Subject>, highest: &str) -> Reading {
    let words = words::of(sentence);
    let clauses: Vec<_> = words.split(|word| word == BREAK).filter(|clause| !clause.is_empty()).collect();
    if clauses.len() > MOST_CLAUSES || clauses.iter().any(|clause| clause.len() > MOST_WORDS) {
        return Reading { has_strays: true, ..Reading::default() };
    }
    // The best reading of the first so many clauses.
    let mut best = vec![Reading::default()];
    for end in 1..=clauses.len() {
        let ending_here = (0..end).filter_map(|start| {
            let run: Vec<_> = clauses[start..end].iter().copied().flatten().map(String::as_str).collect();
            let words = Words::new(&run, highest);
            let before: &Reading = &best[start];
            (run.len() <= MOST_WORDS).then(|| (start, read_run(words, before.subject().or(context))))
        });
        let cheapest = ending_here.min_by_key(|(start, run)| best[*start].cost + run.cost);
        best.extend(cheapest.map(|(start, run)| best[start].clone().followed_by(run)));
    }
    best.pop().unwrap_or_default()
}

/// The rules that a heading names, and what it is about. Its other words are only a title.
pub(super) fn read_heading(heading: &str) -> (Vec<Statement>, Option<Subject>) {
    let words = words::of(heading);
    let words: Vec<_> = words.iter().map(String::as_str).filter(|&word| word != BREAK).take(MOST_WORDS).collect();
    let run = Run::new(Words::new(&words, ""));
    let subject = run.forms().first().map(|&form| run.subject(form));
    let named = |&(topic, _): &(&'static Topic, _)| Statement::new(topic, run.subject(topic.about[0]), Source::Heading);
    (run.names.iter().map(named).collect(), subject)
}

impl Reading {
    fn claims(&self) -> usize {
        self.statements.iter().filter(|it| it.source == Source::Claim && !it.topic.is_remark()).count()
    }

    pub(super) fn subject(&self) -> Option<&Subject> {
        self.statements.iter().rev().map(|statement| &statement.subject).find(|subject| subject.form != Form::Grid)
    }

    fn followed_by(mut self, mut run: Self) -> Self {
        for statement in &mut run.statements {
            let earlier = self.subject().filter(|earlier| earlier.form == statement.subject.form);
            if let Some(earlier) = earlier.filter(|_| statement.subject.looks.is_empty()) {
                statement.subject = earlier.clone();
            }
        }
        self.statements.append(&mut run.statements);
        self.twisted.append(&mut run.twisted);
        Self { has_strays: self.has_strays || run.has_strays, cost: self.cost + run.cost, ..self }
    }
}

fn read_run(words: Words, context: Option<&Subject>) -> Reading {
    let run = Run::new(words);
    let forms = run.forms();
    // Clauses that have subjects of their own are better read apart, and the grid is the subject of last resort.
    let own = forms.iter().map(|&form| (run.subject(form), -1));
    let inherited = context.filter(|context| !forms.contains(&context.form)).map(|context| {
        let own = run.subject(context.form);
        (if own.looks.is_empty() { context.clone() } else { own }, 1)
    });
    let grid = (run.subject(Form::Grid), 2);
    let readings = own.chain(inherited).chain([grid]).map(|(subject, cost)| run.read_about(subject, cost));
    let best = readings.min_by_key(|reading| reading.cost).unwrap_or_default();
    let loses_a_rule = best.statements.is_empty() && !best.twisted.is_empty();
    Reading { cost: best.cost + if loses_a_rule { LOSS_COST } else { 0 }, ..best }
}

/// Some clauses, in which the names of rules have been found.
struct Run<'a> {
    words: Words<'a>,
    /// Each with the places of its words.
    names: Vec<(&'static Topic, u64)>,
    /// What is spoken of at each place.
    nouns: Vec<Option<Form>>,
}

impl<'a> Run<'a> {
    fn new(mut words: Words<'a>) -> Self {
        let mut names: Vec<(&'static Topic, u64)> = Vec::new();
        let mut nouns: Vec<_> = words.words.iter().map(|word| Form::spoken_of(word)).collect();
        for (name, topic) in &TABLE.names {
            let topic = &TABLE.topics[*topic];
            for (start, _) in words.words.windows(name.len()).enumerate().filter(|(_, window)| window == name) {
                let places = ((1 << name.len()) - 1) << start;
                // In `an X sums to 10`, no X-sum is meant.
                let is_verb = words.words.get(start + name.len()).is_some_and(|next| number(next).is_some());
                if !(is_verb && name.ends_with(&["sum".to_owned()]))
                    && names.iter().all(|&(_, taken)| taken == places || taken & places == 0)
                {
                    names.push((topic, places));
                    // A name that is a noun, or several, still takes part in the phrases.
                    if nouns[start..start + name.len()].contains(&None) || words.used & places != 0 {
                        words.used |= places;
                        nouns[start..start + name.len()].fill(Some(topic.about[0]));
                    }
                }
            }
        }
        Self { words, names, nouns }
    }

    /// What it may be about, in order. A colour alone speaks of cells, or of a line or a dot under a fancy name.
    fn forms(&self) -> Vec<Form> {
        let mut forms = Vec::new();
        let has_only_a_colour =
            (0..self.nouns.len()).any(|at| self.is_look(at) && self.nouns[at..].iter().take(4).all(Option::is_none));
        let guess = if self.words.words.contains(&"separated") { Form::Dot } else { Form::Line };
        let coloured = [Form::Shade, guess].into_iter().filter(|_| has_only_a_colour);
        for form in self.nouns.iter().flatten().copied().chain(coloured) {
            if !forms.contains(&form) && form != Form::Grid {
                forms.push(form);
            }
        }
        forms
    }

    fn is_look(&self, place: usize) -> bool {
        !self.words.is_used(place) && palette::look(self.words.words[place]).is_some()
    }

    /// A colour belongs to the noun that soon follows it, and else to the subject.
    fn subject(&self, form: Form) -> Subject {
        let describes_it = |&place: &usize| {
            let noun = self.nouns[place..].iter().take(4).flatten().next();
            let is_other_cell = form == Form::Shade && self.words.words[place] == "white";
            self.is_look(place) && noun.is_none_or(|&noun| noun == form) && !is_other_cell
        };
        let places = (0..self.nouns.len()).filter(describes_it);
        let mut looks: Vec<_> = places.filter_map(|place| palette::look(self.words.words[place])).collect();
        looks.dedup();
        Subject { form, looks }
    }

    fn read_about(&self, subject: Subject, cost: i32) -> Reading {
        let mut words = self.words.clone();
        let mut statements = Vec::new();
        let mut forms = vec![subject.form];
        for topic in TABLE.topics.iter().filter(|topic| topic.about.contains(&subject.form)) {
            let Some(found) = topic.says.iter().find_map(|pattern| pattern.find(&words)) else { continue };
            words.used |= found.places;
            use_all(&topic.may, &mut words);
            for form in self.listed_with(subject.form).filter(|form| topic.about.contains(form)) {
                let subject = if form == subject.form { subject.clone() } else { self.subject(form) };
                statements.push(claim(topic, subject, found.clone()));
                forms.push(form);
            }
        }
        let has_claim = !statements.is_empty();
        for &(topic, places) in &self.names {
            let is_noun = self.words.used & places == 0;
            let is_shared = self.names.iter().filter(|(_, others)| *others == places).count() > 1;
            let form = if topic.about.contains(&subject.form) { subject.form } else { topic.about[0] };
            if !(is_noun && has_claim) {
                let source = if is_noun || is_shared { Source::Heading } else { Source::Name };
                let subject = if form == subject.form { subject.clone() } else { self.subject(form) };
                let is_other_dot =
                    |colour| form == Form::Dot && !subject.looks.is_empty() && !subject.looks.contains(&colour);
                if !topic.colour.is_some_and(is_other_dot) {
                    statements.push(Statement::new(topic, subject, source));
                }
                forms.push(form);
                words.used |= places;
                use_all(if topic.is_remark() || self.names.len() == 1 { &topic.may } else { &[] }, &mut words);
            }
        }
        use_all(&TABLE.harmless, &mut words);
        for place in (0..self.nouns.len()).filter(|_| !statements.is_empty()) {
            let is_subject = self.nouns[place].is_some_and(|noun| forms.contains(&noun));
            let is_choice = words.words[place] == "or" && place > 0 && self.is_look(place - 1);
            let is_look = (self.is_look(place) || is_choice) && forms != [Form::Grid; 2];
            words.used |= u64::from(is_subject || is_look || words.words[place] == "3x3") << place;
        }
        weigh(words, statements, subject, cost)
    }

    /// The form, and those that stand next to it, as in `all X and V`.
    fn listed_with(&self, form: Form) -> impl Iterator<Item = Form> {
        let start = self.nouns.iter().position(|&noun| noun == Some(form)).unwrap_or(self.nouns.len());
        let in_list =
            |&place: &usize| self.nouns[place].is_some() || self.is_look(place) || self.words.words[place] == "or";
        let mut forms = vec![form];
        for noun in (start..self.nouns.len()).take_while(in_list).filter_map(|place| self.nouns[place]) {
            if !forms.contains(&noun) {
                forms.push(noun);
            }
        }
        forms.into_iter()
    }
}

fn claim(topic: &'static Topic, subject: Subject, found: Match) -> Statement {
    let digits = |set: &String| set.chars().filter_map(|digit| digit.to_digit(10)).map(|digit| digit as _).collect();
    let sets = found.sets.iter().map(digits).collect();
    Statement { numbers: found.numbers, sets, ..Statement::new(topic, subject, Source::Claim) }
}

fn use_all(patterns: &[Pattern], words: &mut Words) {
    for pattern in patterns {
        while let Some(found) = pattern.find(words).filter(|found| found.places != 0) {
            words.used |= found.places;
        }
    }
}

/// Counts the words that are left over. A twist among them undoes the statements.
fn weigh(mut words: Words, mut statements: Vec<Statement>, subject: Subject, cost: i32) -> Reading {
    let left = |words: &Words| (0..words.words.len()).filter(|&place| !words.is_used(place)).collect::<Vec<_>>();
    let strays = left(&words);
    let is_number = |word: &str| number(word).is_some_and(|number| number != 2) || words::is_set(word);
    let numbers = strays.iter().filter(|&&place| is_number(words.words[place])).count();
    use_all(&TABLE.twists, &mut words);
    let twists = strays.len() - left(&words).len() + numbers;
    let cost =
        if statements.is_empty() { 3 } else { cost } + TWIST_COST * twists as i32 + STRAY_COST * strays.len() as i32;
    let has_strays = !strays.is_empty();
    let states_a_rule = statements.iter().any(|it| it.source == Source::Claim && !it.topic.is_remark());
    // Circles and squares are put to so many uses that custom is no guide once the text speaks of them.
    let is_mark = [Form::Circle, Form::Square].contains(&subject.form) && has_strays;
    let twisted = Vec::from_iter((states_a_rule && twists > 0 || is_mark).then_some(subject));
    let needs_every_word = |it: &Statement| it.topic.is_exact || it.source == Source::Heading;
    statements.retain(|it| twists == 0 && strays.len() <= MOST_STRAYS && !(has_strays && needs_every_word(it)));
    Reading { statements, twisted, has_strays, cost }
}
