//! `generate`: new puzzles, with the extras that were asked for.

use super::{Failure, Limits, Status, json};
use crate::{
    Difficulty, Explanation, Family, Form, Generated, Generator, Grid, Rating, Step, Symmetry, Target, Technique,
    solution_json, write,
};
use serde::Serialize;

/// What to generate. The fields are the options of [`Generator`].
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each is documented on the generator")]
pub struct Recipe {
    /// Ignored if there is a layout.
    pub family: Family,
    pub layout: Option<Grid>,
    /// Whether the layout loses its givens.
    pub like: bool,
    pub size: Option<(usize, usize)>,
    pub seed: u64,
    pub difficulty: Option<Difficulty>,
    pub technique: Option<Form>,
    pub symmetry: Option<Symmetry>,
    pub jigsaw: bool,
    pub diagonal: bool,
    pub effort: u32,
    pub clues: Option<(usize, usize)>,
    pub shard: (u64, u64),
}

impl Recipe {
    /// A family's usual puzzles.
    pub fn new(family: Family) -> Self {
        Self {
            family,
            layout: None,
            like: false,
            size: None,
            seed: 0,
            difficulty: None,
            technique: None,
            symmetry: None,
            jigsaw: false,
            diagonal: false,
            effort: 1,
            clues: None,
            shard: (0, 1),
        }
    }

    /// A generator that follows the recipe and keeps to the limits.
    pub fn generator(self, limits: &Limits) -> Generator {
        let mut generator = match self.layout {
            Some(grid) if self.like => Generator::like(&grid),
            Some(layout) => Generator::for_layout(layout),
            None => Generator::new(self.family),
        };
        if let Some((rows, columns)) = self.size {
            generator = generator.size(rows, columns);
        }
        generator = self.symmetry.into_iter().fold(generator, Generator::symmetry);
        generator = self.difficulty.into_iter().fold(generator, Generator::difficulty);
        generator = self.technique.into_iter().fold(generator, Generator::form);
        generator = self.clues.into_iter().fold(generator, |generator, (least, most)| generator.clues(least..=most));
        generator = generator.shard(self.shard.0, self.shard.1);
        generator = generator.seed(self.seed).jigsaw(self.jigsaw).diagonal(self.diagonal).effort(self.effort);
        generator.processes(limits.threads).timeout(limits.timeout).cancel(limits.cancel.clone())
    }
}

/// What to give with each puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// Its solution.
    pub solution: bool,
    /// Its rating and hardest technique.
    pub rating: bool,
    /// The steps of a solve.
    pub steps: bool,
    /// The names of its techniques.
    pub techniques: bool,
}

/// A new puzzle with its extras.
pub struct Made {
    /// The puzzle and its solution.
    pub puzzle: Generated,
    /// If it was asked for.
    pub rating: Option<Rating>,
    /// If the steps were asked for.
    pub explanation: Option<Explanation>,
    /// If they were asked for: those of the solve, the easiest first.
    pub techniques: Option<Vec<&'static str>>,
    shows_solution: bool,
}

#[derive(Serialize)]
struct ExtraKeys<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<serde_json::Value>,
    #[serde(flatten)]
    rating: Option<RatingKeys>,
    #[serde(skip_serializing_if = "Option::is_none")]
    techniques: Option<&'a [&'static str]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<&'a [Step]>,
}

#[derive(Serialize)]
struct RatingKeys {
    rating: Option<f64>,
    hardest: Option<&'static str>,
}

fn techniques_of(explanation: &Explanation) -> Vec<&'static str> {
    let mut steps: Vec<&Step> = explanation.steps.iter().collect();
    steps.sort_by(|a, b| a.rating.total_cmp(&b.rating));
    let mut seen = std::collections::HashSet::new();
    steps.into_iter().map(|step| step.technique.name()).filter(|&name| seen.insert(name)).collect()
}

impl Made {
    /// Works out the extras.
    pub fn new(puzzle: Generated, extras: Extras, limits: &Limits) -> Self {
        let whole = extras.techniques.then(|| limits.explainer().every_step(true).explain(&puzzle.grid));
        let rate = || whole.as_ref().map_or_else(|| limits.explainer().rate(&puzzle.grid), Explanation::rating);
        Self {
            rating: (extras.rating || extras.techniques).then(rate),
            techniques: whole.as_ref().map(techniques_of),
            explanation: extras.steps.then(|| limits.explainer().explain(&puzzle.grid)),
            shows_solution: extras.solution,
            puzzle,
        }
    }

    /// A timeout if an extra ran out of time.
    pub fn status(&self) -> Status {
        let rated = self.rating.as_ref().map(|rating| rating.outcome);
        let explained = self.explanation.as_ref().map(|explanation| explanation.outcome);
        rated.into_iter().chain(explained).map(Status::from).max().unwrap_or_default()
    }

    /// The extras are further keys of the puzzle's own object, so the line still reads as a puzzle.
    pub fn json(&self) -> Result<String, Failure> {
        let Generated { grid, solution, .. } = &self.puzzle;
        let rating_keys = |it: &Rating| RatingKeys { rating: it.value, hardest: it.hardest.map(Technique::name) };
        let extras = json::to_string(&ExtraKeys {
            solution: self.shows_solution.then(|| solution_json(grid, solution)),
            rating: self.rating.as_ref().map(rating_keys),
            techniques: self.techniques.as_deref(),
            steps: self.explanation.as_ref().map(|explanation| &explanation.steps[..]),
        });
        let mut line = json::escaped(write(grid, Target::Json).map_err(Failure::new)?.trim_end()).into_owned();
        if extras != "{}" {
            line.pop();
            line.push(',');
            line.push_str(&extras[1..]);
        }
        Ok(line)
    }
}
