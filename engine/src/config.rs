//! Every heuristic of the engine, and the thresholds at which the searches change course.

/// Declares [`Heuristic`] together with its list, so that tests cannot miss a new one.
macro_rules! heuristics {
    ($($(#[$doc:meta])+ $name:ident,)+) => {
        /// A part of the engine that only saves time. Switching it off with [`Config::without`] may change the order
        /// of the solutions, but never which there are.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Heuristic {
            $($(#[$doc])+ $name,)+
        }

        impl Heuristic {
            /// Every heuristic.
            pub const ALL: &[Self] = &[$(Self::$name),+];
        }
    };
}

heuristics! {
    /// Singles over whole all-different groups, before any table is built.
    Presolve,
    /// An all-different group with no value to spare must hold them all.
    HiddenSingles,
    /// Régin's filter on large all-different groups.
    Matching,
    /// A value that a house has only where it crosses another leaves the rest of that other.
    LockedCandidates,
    /// A value that a rule needs leaves every variable that differs from all of its places.
    RequiredValues,
    /// A costly implied propagator is skipped for longer each time that it finds nothing.
    Backoff,
    /// Depth-first search. Without it, CDCL runs alone.
    DepthFirst,
    /// Weighting variables and values by their part in dead ends (dom/wdeg), in depth-first search.
    ConflictWeights,
    /// Branching on the two places that a value has left in a house, in depth-first search.
    PlaceBranching,
    /// CDCL. Without it, depth-first search runs alone wherever there is a choice, even if that is off too.
    Learning,
    /// Restarts, in both searches.
    Restarts,
    /// Cycling through the focused, stable and guided modes. Without it, CDCL stays in the focused mode.
    ModeSwitching,
    /// Branching on the variables of recent conflicts (VSIDS).
    Activity,
    /// Trying first the value that a variable last had.
    PhaseSaving,
    /// Heading back to the deepest assignment so far, in the stable mode.
    TargetPhases,
    /// Starting the stable mode afresh now and then, from a local search's best assignment if there is one.
    Rephasing,
    /// Raising the activity of the variables whose values took those of a learnt clause away.
    ReasonBumping,
    /// On a long search, several differing runs of CDCL that share their clauses. Only then can it use threads.
    Team,
    /// Dropping the literals of a learnt clause that its others imply.
    ClauseMinimisation,
    /// Deleting idle learnt clauses. Without it, memory grows for as long as a search runs.
    ClauseDeletion,
    /// Failed-literal probing of yes-or-no variables before CDCL's first decision.
    Probing,
    /// A quicker probing before that, which looks only at clauses and counts.
    Lookahead,
    /// Decisions guided by belief propagation, when every rule is a house.
    HouseBeliefs,
    /// Local search by prices on the values of houses, when every rule is a house.
    HouseLocalSearch,
    /// Decisions guided by Warnsdorff's rule, on a numbered path with hardly any givens.
    PathWarnsdorff,
    /// Local search by rerouting parts of a numbered path.
    PathLocalSearch,
    /// Local search by rewiring a whole numbered path, in its place when the givens are few.
    PathRewiring,
    /// Depth-first search holds a small model in vectors, and copies them at each guess in place of keeping a trail.
    Copying,
}

/// Which heuristics a search uses. By default it uses all.
///
/// ```
/// use gridpuzzle_engine::{Config, Heuristic, Search};
///
/// let config = Config::default().without(Heuristic::Restarts);
/// assert!(!config.uses(Heuristic::Restarts) && config.uses(Heuristic::Learning));
/// let search = Search::new().config(config);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Config {
    /// A bit for each heuristic that is off.
    disabled: u64,
    pub(crate) verifies_reasons: bool,
    pub(crate) thresholds: Thresholds,
}

impl Config {
    /// Switches a heuristic off.
    pub fn without(self, heuristic: Heuristic) -> Self {
        Self { disabled: self.disabled | 1 << heuristic as u32, ..self }
    }

    /// Whether a heuristic is on.
    #[inline]
    pub fn uses(&self, heuristic: Heuristic) -> bool {
        self.disabled & 1 << heuristic as u32 == 0
    }

    /// Checks every reason that conflict analysis uses, and panics at a wrong one. It is many times slower.
    #[doc(hidden)]
    pub fn verify_reasons(self) -> Self {
        Self { verifies_reasons: true, ..self }
    }

    /// Verifies reasons, and has thresholds so low that small problems reach every stage of a long search.
    #[doc(hidden)]
    pub fn for_tests() -> Self {
        Self { disabled: 0, verifies_reasons: true, thresholds: Thresholds::TINY }
    }
}

/// The sizes at which a search changes course. A tick is some 15 nanoseconds of work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Thresholds {
    /// Smaller groups get no matching: on nine variables it saves dead ends, but doubles the cost of each.
    pub smallest_matched_group: usize,
    /// The most leaves in one task of depth-first search: a few milliseconds of work.
    pub task_leaves: u64,
    /// The conflicts without a solution after which depth-first search has stalled, unless the model prefers learning.
    pub stall_conflicts: u64,
    /// The fewest ticks for which CDCL interrupts depth-first search, unless the model prefers learning.
    pub shortest_turn: u64,
    /// After this many solutions the weights of depth-first search have little left to learn.
    pub settling_solutions: usize,
    /// Once this many solutions are known, the search that found fewer retires, so that they need not be remembered.
    pub remembered_solutions: usize,
    /// For its candidates, a model with fewer solutions than this is simply enumerated.
    pub few_solutions: u64,
    /// CDCL rules out this many solutions by clauses, which leaves restarts free. Later ones flip the last decision
    /// instead, which needs no memory.
    pub blocked_solutions: u32,
    /// The ticks that each mode of CDCL lasts in the first cycle: some milliseconds.
    pub mode_ticks: u64,
    /// A mode also lasts this many conflicts, so that a long descent that is going well is not cut short.
    pub mode_conflicts: u64,
    /// The stable mode restarts after this many conflicts times the next Luby number.
    pub luby_unit: u64,
    /// The other modes let this many conflicts pass between restarts.
    pub shortest_run: u64,
    /// The conflicts between two rephasings of the stable mode.
    pub rephasing_conflicts: u64,
    /// The conflicts before learnt clauses are first deleted.
    pub first_reduction: u64,
    /// Minimisation follows reasons a step further after each so many clauses. A short search gains little from it.
    pub clauses_a_proof_step: u32,
    /// The ticks of one turn of a local search: about a quarter of a millisecond.
    pub local_search_turn: u64,
    /// The ticks for each word that CDCL has before depth-first search starts, on a model that prefers learning.
    pub head_start_ticks: u64,
    /// The ticks for each word that a few descents of CDCL take.
    pub descent_ticks: u64,
    /// When every rule is a house CDCL is mostly the quicker, so local search waits this many ticks: some 20 ms.
    pub house_local_search_wait: u64,
    /// After this many ticks (about a tenth of a second), either search splits so that threads can share it.
    pub sharing_ticks: u64,
    /// The ticks that each part then does between meetings: a few milliseconds.
    pub sharing_turn: u64,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self {
            smallest_matched_group: 10,
            task_leaves: 8192,
            stall_conflicts: 100,
            shortest_turn: 1 << 13,
            settling_solutions: 512,
            remembered_solutions: 1024,
            few_solutions: 16,
            blocked_solutions: 500,
            mode_ticks: 1 << 20,
            mode_conflicts: 100,
            luby_unit: 64,
            shortest_run: 16,
            rephasing_conflicts: 300,
            first_reduction: 2000,
            clauses_a_proof_step: 64,
            local_search_turn: 1 << 14,
            head_start_ticks: 1024,
            descent_ticks: 64,
            house_local_search_wait: 1 << 20,
            sharing_ticks: 1 << 22,
            sharing_turn: 1 << 18,
        }
    }
}

impl Thresholds {
    const TINY: Self = Self {
        smallest_matched_group: 10,
        task_leaves: 8,
        stall_conflicts: 8,
        shortest_turn: 1,
        settling_solutions: 6,
        remembered_solutions: 12,
        few_solutions: 2,
        blocked_solutions: 3,
        mode_ticks: 50,
        mode_conflicts: 2,
        luby_unit: 2,
        shortest_run: 2,
        rephasing_conflicts: 3,
        first_reduction: 20,
        clauses_a_proof_step: 1,
        local_search_turn: 100,
        head_start_ticks: 1,
        descent_ticks: 2,
        house_local_search_wait: 50,
        sharing_ticks: 100,
        sharing_turn: 60,
    };
}
