//! Unknowns that are no part of the answer, such as which rectangle a number takes. A solve keeps candidates for them
//! as it does for the others. A deduction about them alone is a note, which a later step shows as its working.

use crate::Technique;
use crate::model::Model;
use crate::rating::Tenths;
use crate::search::Finding;
use crate::snapshot::Var;
use gridpuzzle_model::{Number, Primitive, Spec};
use std::collections::BTreeSet;

/// An auxiliary variable of the description.
pub(crate) struct Hidden {
    /// A noun phrase.
    pub name: String,
    /// The words for its values, if it has any.
    pub values: &'static [&'static str],
    /// The number that its bit 0 stands for.
    pub low: Number,
    /// Its candidates at the start.
    pub mask: u64,
    /// Whether it is a term of a sum, and so a number even if it can only be 0 or 1.
    is_summed: bool,
}

impl Hidden {
    /// All the auxiliary variables, or none if one has more values than a word has bits.
    pub fn all_of(spec: &Spec, answers: usize) -> Vec<Self> {
        if spec.variables().len() == answers {
            return Vec::new();
        }
        let mut labels = spec.labels().iter().peekable();
        let mut is_summed = vec![false; spec.variables().len()];
        for statement in spec.statements().iter().filter(|it| matches!(it.primitive, Primitive::Linear { .. })) {
            statement.primitive.for_each_variable(&mut |variable| is_summed[variable.index()] = true);
        }
        let hidden = spec.variables().iter().enumerate().skip(answers).map(|(index, variable)| {
            let label = labels.next_if(|(labelled, _)| labelled.index() == index).map(|(_, label)| label);
            let spread = i64::from(variable.high) - i64::from(variable.low);
            Some(Self {
                name: label.map_or_else(|| format!("auxiliary variable {}", index - answers + 1), |it| it.text.clone()),
                values: label.map_or(&[], |label| label.values),
                low: variable.low,
                is_summed: is_summed[index],
                mask: (0..64).contains(&spread).then(|| u64::MAX >> (63 - spread))?,
            })
        });
        hidden.collect::<Option<_>>().unwrap_or_default()
    }

    /// Whether it is a choice that is either made or not.
    pub fn is_choice(&self) -> bool {
        self.low == 0 && self.mask == 0b11 && self.values.is_empty() && !self.is_summed
    }
}

/// A deduction that changed a hidden unknown.
struct Note {
    rating: Tenths,
    /// The sentence of the description that it quotes.
    sentence: Option<usize>,
    premises: Vec<Var>,
    /// Its sentence and its working. Empty once a step has shown them.
    lines: Vec<String>,
}

/// The notes of one solve.
#[derive(Default)]
pub(crate) struct Notebook {
    /// Kept only if the steps are worded.
    notes: Vec<Note>,
    /// For each hidden unknown, the notes that changed it.
    about: Vec<Vec<usize>>,
    /// The first note since the last step.
    fresh: usize,
    /// The hardest note since the last step.
    hardest: Option<(Tenths, Technique)>,
}

impl Notebook {
    pub fn new(model: &Model) -> Self {
        Self { about: vec![Vec::new(); model.hidden.len()], ..Self::default() }
    }

    /// Takes in a deduction that is being made, whether it is a step or a note.
    pub fn record(&mut self, model: &Model, finding: &Finding) {
        let is_step = finding.effect.is_visible(model);
        if !is_step && self.hardest.is_none_or(|(rating, _)| rating < finding.rating) {
            self.hardest = Some((finding.rating, finding.technique));
        }
        let changed: BTreeSet<usize> = finding.effect.marks().filter_map(|mark| model.hidden_index(mark.var)).collect();
        if let Some(story) = finding.story.as_ref().filter(|_| !changed.is_empty()) {
            changed.into_iter().for_each(|hidden| self.about[hidden].push(self.notes.len()));
            let mut lines = Vec::new();
            if !is_step {
                lines.push(format!("{}{}.", story.text, finding.effect.conclusion(model)));
                lines.extend(story.proof.iter().map(|line| format!("  {line}")));
            }
            let mut premises: Vec<Var> = story.premises.iter().map(|mark| mark.var).collect();
            premises.dedup();
            self.notes.push(Note { rating: finding.rating, sentence: story.sentence, premises, lines });
        }
        if is_step {
            self.fresh = self.notes.len();
            self.hardest = None;
        }
    }

    fn notes_about(&self, model: &Model, var: Var) -> &[usize] {
        model.hidden_index(var).map_or(&[], |hidden| &self.about[hidden])
    }

    /// What a step that quotes a sentence should name in place of an unknown: itself, unless it is hidden and that
    /// same sentence said all that is known of it.
    pub fn sources(&self, model: &Model, var: Var, sentence: usize) -> Vec<Var> {
        let notes = self.notes_about(model, var).iter().map(|&note| &self.notes[note]);
        if notes.len() == 0 || notes.clone().any(|note| note.sentence != Some(sentence)) {
            return vec![var];
        }
        notes.flat_map(|note| &note.premises).copied().collect()
    }

    /// Makes a step as hard as the notes that came before it. Its working gains those that are harder than itself, and
    /// those that it rests on and that no step has shown.
    pub fn credit(&mut self, model: &Model, step: &mut Finding) {
        let own_rating = step.rating;
        if let Some((rating, technique)) = self.hardest.filter(|&(rating, _)| rating > own_rating) {
            step.rating = rating;
            step.technique = technique;
        }
        let Some(story) = &mut step.story else { return };
        let harder = (self.fresh..self.notes.len()).filter(|&note| self.notes[note].rating > own_rating);
        let cited = story.premises.iter().flat_map(|mark| self.notes_about(model, mark.var)).copied();
        let mut wanted: Vec<usize> = harder.chain(cited).collect();
        let mut shown = BTreeSet::new();
        while let Some(note) = wanted.pop() {
            if !self.notes[note].lines.is_empty() && shown.insert(note) {
                let cited = self.notes[note].premises.iter().flat_map(|&var| self.notes_about(model, var));
                wanted.extend(cited.filter(|&&earlier| earlier < note));
            }
        }
        let lines = shown.into_iter().flat_map(|note| std::mem::take(&mut self.notes[note].lines));
        let own_lines = story.proof.len();
        story.proof.splice(0..0, lines);
        let added = story.proof.len() - own_lines;
        story.links.iter_mut().for_each(|tie| tie.line += added);
    }
}
