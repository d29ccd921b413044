//! Nets so short that a person sees them at a glance. They stand in for the patterns that a genre's players know by
//! heart, such as a cell between two equal numbers, which no list could hold for a genre that a user invents.

use super::trial::{Detail, Trial};
use crate::model::Model;
use crate::rating::Tenths;
use crate::rules::Role;
use crate::search::{Flow, GO_ON, Search};
use crate::snapshot::{Mark, Snapshot, Var};
use fixedbitset::FixedBitSet;

/// The rating of a what-if by its moves: the uses of a rule, of which the last is the one that breaks.
const RATINGS: [Tenths; 9] = [20, 20, 20, 22, 30, 35, 40, 42, 44];

/// How far a what-if looks.
#[derive(Clone, Copy)]
pub(crate) struct Horizon {
    /// Its place in [`Notes`].
    index: usize,
    pub(super) moves: usize,
    /// The longest sequence of moves of which each needs the one before.
    pub(super) depth: usize,
    /// Whether it uses the rules that read the whole grid.
    pub(super) is_global: bool,
}

pub(crate) const NEAR: Horizon = Horizon { index: 0, moves: 3, depth: 3, is_global: false };
pub(crate) const FAR: Horizon = Horizon { index: 1, moves: RATINGS.len() - 1, depth: 5, is_global: true };
pub(crate) const THOROUGH: Horizon = Horizon { index: 2, ..FAR };

/// From this rating on, what-ifs and nets also assume the less likely numbers of a cell that has very many.
pub(crate) const THOROUGH_FLOOR: Tenths = 36;

/// What the last look at each horizon found.
#[derive(Default)]
pub(super) struct Notes([Option<Survey>; 3]);

struct Survey {
    board: Snapshot,
    /// For each unknown; `None` where it is not known.
    probes: Vec<Option<Probe>>,
}

/// What came of assuming each candidate of an unknown.
struct Probe {
    /// The unknowns that the assumptions changed.
    touched: Vec<Var>,
    /// The easiest candidate to refute, after its rating.
    best: Option<(Tenths, Mark)>,
}

impl Survey {
    /// Forgets the probes that came near anything that has changed since.
    fn update(&mut self, model: &Model, board: &Snapshot) {
        let mut near = FixedBitSet::with_capacity(board.vars().len());
        for var in board.vars().filter(|&var| board.row(var) != self.board.row(var)) {
            let rules = model.watchers[var].iter().map(|&id| &model.rules[id]);
            near.extend(rules.filter(|rule| rule.role() == Role::Local).flat_map(|rule| rule.scope()).copied());
            near.extend(model.peers[var].iter().copied());
            near.extend(model.regions.iter().flat_map(|map| &map.neighbours[var]).copied());
            near.insert(var);
        }
        for probe in &mut self.probes {
            probe.take_if(|probe| probe.touched.iter().any(|&var| near.contains(var)));
        }
        self.board.clone_from(board);
    }
}

pub(crate) fn find(search: &mut Search, horizon: Horizon) -> Flow {
    let (model, board) = (search.view.model, search.view.board);
    let mut trial = Trial::new(search);
    trial.horizon = Some(horizon);
    if search.all {
        let suspects: Vec<Mark> = super::suspects(search).collect();
        return suspects.into_iter().try_for_each(|mark| offer(search, &mut trial, mark).map_continue(drop));
    }
    let kept = search.memory.nets.what_if.0[horizon.index].take();
    // A rule about the whole grid, a line or a region may notice a change anywhere.
    let may_be_stale = kept.is_some() && horizon.is_global;
    let blank = || Survey { board: board.clone(), probes: board.vars().map(|_| None).collect() };
    let mut survey = kept.unwrap_or_else(blank);
    survey.update(model, board);
    let mut outcome = offer_easiest(search, &mut trial, &mut survey);
    if may_be_stale && outcome == std::ops::ControlFlow::Continue(false) {
        survey = blank();
        outcome = offer_easiest(search, &mut trial, &mut survey);
    }
    search.memory.nets.what_if.0[horizon.index] = Some(survey);
    outcome.map_continue(drop)
}

/// Offers the easiest what-if, or the first that is no harder than an earlier step, and says whether there is one.
fn offer_easiest(search: &mut Search, trial: &mut Trial, survey: &mut Survey) -> std::ops::ControlFlow<(), bool> {
    let easy_enough = search.floor.max(search.memory.hardest.min(search.floor + 4));
    let mut refuted = Vec::new();
    for var in search.view.board.open_vars() {
        if survey.probes[var].is_none() {
            search.tick()?;
        }
        let best = survey.probes[var].get_or_insert_with(|| probe(search, trial, var)).best;
        refuted.extend(best);
        if best.is_some_and(|(rating, _)| rating <= easy_enough) {
            break;
        }
    }
    refuted.sort_unstable();
    for (_, mark) in refuted {
        if offer(search, trial, mark)? {
            return std::ops::ControlFlow::Continue(true);
        }
        survey.probes[mark.var] = None;
    }
    std::ops::ControlFlow::Continue(false)
}

fn probe(search: &Search, trial: &mut Trial, var: Var) -> Probe {
    let mut probe = Probe { touched: vec![var], best: None };
    for mark in search.view.board.marks(var).filter(|&mark| super::is_suspect(search, mark)) {
        let proof = trial.refute_briefly(mark, Detail::Cut, &mut probe.touched);
        let found = proof.map(|proof| (search.floor.max(RATINGS[proof.moves]), mark));
        probe.best = probe.best.into_iter().chain(found).min();
    }
    probe.touched.sort_unstable();
    probe.touched.dedup();
    probe
}

/// Says whether a what-if refutes the candidate.
fn offer(search: &mut Search, trial: &mut Trial, mark: Mark) -> std::ops::ControlFlow<(), bool> {
    search.tick()?;
    let model = search.view.model;
    let Some(proof) = trial.refute_briefly(mark, Detail::finished(search), &mut Vec::new()) else {
        return GO_ON.map_continue(|()| false);
    };
    let rating = search.floor.max(RATINGS[proof.moves]);
    search.eliminate(rating, vec![mark], || proof.story(model)).map_continue(|()| true)
}
