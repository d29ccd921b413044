//! `explain`, `hint` and `rate`: solving as a person would.

use super::{Conclusion, Failure, Request, Status};
use crate::walkthrough::section;
use crate::{
    Candidate, Explainer, Explanation, Form, Grid, Hint, Key, Position, Profile, Rating, Snapshot, Technique, Value,
};
use gridpuzzle_formats::picture::walkthrough_page;
use gridpuzzle_logic::TooLarge;

/// Which techniques may be used. The default is the set that suits the family.
#[derive(Clone, Debug, Default)]
pub struct Techniques {
    /// The set to start from.
    pub profile: Option<Profile>,
    /// Added to it.
    pub enable: Vec<Form>,
    /// Taken from it.
    pub disable: Vec<Form>,
    /// If there are any, these are used and no others.
    pub only: Vec<Form>,
    /// Whether an explanation counts the tries and the time of each technique.
    pub stats: bool,
    /// Whether an explanation keeps idle steps, and each single apart.
    pub every_step: bool,
}

/// How much help to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hints {
    /// The easiest step.
    Next,
    /// The steps up to one that places a value.
    ToPlacement,
    /// Every step that the position allows as it is.
    All,
}

impl Request<'_> {
    /// Fails, naming the limit, if the puzzle has too many candidates to have steps or a rating.
    pub fn check_explainable(&self) -> Result<(), TooLarge> {
        TooLarge::check(self.grid)
    }

    /// A whole solve.
    pub fn explain(&self, techniques: &Techniques) -> Explanation {
        self.explainer(techniques).explain(self.grid)
    }

    /// The puzzle's part of a page that steps through an explanation.
    pub fn walkthrough(&self, explanation: &Explanation) -> String {
        section(self.grid, explanation, &self.caption())
    }

    /// A page with that part alone.
    pub fn walkthrough_page(&self, explanation: &Explanation) -> String {
        walkthrough_page(&[self.walkthrough(explanation)])
    }

    /// How hard the hardest step is.
    pub fn rate(&self, techniques: &Techniques) -> Rating {
        self.explainer(techniques).rate(self.grid)
    }

    /// Help from a player's [`position`].
    pub fn hint(&self, techniques: &Techniques, position: &Snapshot, hints: Hints) -> Hint {
        let explainer = self.explainer(techniques);
        match hints {
            Hints::Next => explainer.hint(self.grid, position),
            Hints::ToPlacement => explainer.hint_to_placement(self.grid, position),
            Hints::All => explainer.all_hints(self.grid, position),
        }
    }

    fn explainer(&self, techniques: &Techniques) -> Explainer {
        let mut explainer = self.limits.explainer().stats(techniques.stats).every_step(techniques.every_step);
        explainer = techniques.profile.into_iter().fold(explainer, Explainer::profile);
        let switched = |explainer: Explainer, forms: &[Form], on: bool| {
            forms.iter().fold(explainer, |explainer, &form| explainer.switch(form, on))
        };
        if !techniques.only.is_empty() {
            return switched(Technique::all().fold(explainer, Explainer::disable), &techniques.only, true);
        }
        switched(switched(explainer, &techniques.enable, true), &techniques.disable, false)
    }
}

/// The start of a puzzle, with the progress that its input stores and then a partial answer, which may be empty.
pub fn position(grid: &Grid, stored: Option<&Position>, answer: &[Option<Value>]) -> Snapshot {
    let mut position = Snapshot::new(grid);
    if let Some(played) = stored {
        for &(cell, kept) in &played.candidates {
            let key = Key::Cell(cell);
            let rubbed_out = position.candidates(key).into_iter().filter(|&value| !kept.contains(value));
            rubbed_out.for_each(|value| position.eliminate(Candidate { key, value }));
        }
        for &(cell, value) in &played.placed {
            position.place(Candidate { key: Key::Cell(cell), value });
        }
    }
    for (key, &value) in grid.keys().into_iter().zip(answer) {
        if let Some(value) = value {
            position.place(Candidate { key, value });
        }
    }
    position
}

/// A number at an unknown that is named as in a step, such as `r1c2`, `h1c2` or `r1c2-r1c3`.
pub fn candidate_named(grid: &Grid, name: &str, number: i32) -> Result<Candidate, Failure> {
    let lattice = grid.lattice();
    let key = name.parse().ok().filter(|&key| lattice.index(key).is_some());
    let key = key.ok_or_else(|| Failure::new(format!("the puzzle has no {name:?}")))?;
    let is_in_range = lattice.layer_of(key).is_some_and(|layer| lattice.range(layer).contains(&number));
    let value = grid.value_for(key, number).filter(|_| is_in_range);
    Ok(Candidate { key, value: value.ok_or_else(|| Failure::new(format!("{key} cannot hold {number}")))? })
}

impl Conclusion for Explanation {
    fn status(&self) -> Status {
        self.outcome.into()
    }
}

impl Conclusion for Rating {
    fn status(&self) -> Status {
        self.outcome.into()
    }
}

impl Conclusion for Hint {
    fn status(&self) -> Status {
        self.outcome.into()
    }
}
