//! The check of reasons during search must itself catch a wrong one, in each form of rule that gives its own.

use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, Global, Run};
use crate::model::Kind;
use crate::reason::Past;
use crate::store::{Cause, Conflict, Removal, Store, Word};
use crate::{Config, Heuristic, Model, Search};

const WORDS: Word = 4;

/// How a rule's reasons go wrong.
#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    LeavesOneOut,
    NamesWhatIsLeft,
}

/// An odd number of four yes-or-no words take bit 1. It waits until all are fixed, so that searches meet conflicts.
struct Odd(Flaw);

fn is_broken(domains: &[Mask]) -> bool {
    let ones = domains.iter().filter(|&&domain| domain == 0b10).count();
    domains.iter().all(|&domain| bits::is_fixed(domain)) && ones.is_multiple_of(2)
}

impl Filter for Odd {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        (!is_broken(domains)).then_some(0)
    }

    fn relax(&self, domains: &mut [Mask], widest: &[Mask], _: &mut [Mask]) {
        if self.0 == Flaw::LeavesOneOut {
            domains[0] = widest[0];
        }
    }
}

impl Global for Odd {
    fn propagate(&self, run: Run<'_>, store: &mut Store) -> Result<(), Conflict> {
        if is_broken(&store.domains) { Err(store.fail(Cause { source: run.id, tag: 0 })) } else { Ok(()) }
    }

    fn explain(&self, _: Word, _: Mask, _: u32, past: &Past<'_>, reason: &mut Vec<Removal>) {
        let first = Word::from(self.0 == Flaw::LeavesOneOut);
        for word in first..WORDS {
            let values = if self.0 == Flaw::NamesWhatIsLeft { past.domain(word) } else { !past.domain(word) };
            reason.push(Removal { word, values });
        }
    }

    fn scratch_len(&self) -> usize {
        0
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }
}

fn count(kind: Kind, config: Config) -> u64 {
    let mut model = Model::new(0);
    for _ in 0..WORDS {
        model.variable(0..=1);
    }
    model.post_kind(0..WORDS, kind);
    Search::new().config(config.without(Heuristic::DepthFirst)).count(model).unwrap().count
}

#[test]
fn right_reasons_pass() {
    assert_eq!(count(Kind::Filter(Box::new(Odd(Flaw::None))), Config::default().verify_reasons()), 8);
    assert_eq!(count(Kind::Global(Box::new(Odd(Flaw::None))), Config::default().verify_reasons()), 8);
}

#[test]
fn unchecked_a_wrong_reason_loses_solutions_silently() {
    assert!(count(Kind::Global(Box::new(Odd(Flaw::LeavesOneOut))), Config::default()) < 8);
}

#[test]
#[should_panic(expected = "does not rule out")]
fn a_global_reason_that_is_too_short_is_caught() {
    count(Kind::Global(Box::new(Odd(Flaw::LeavesOneOut))), Config::default().verify_reasons());
}

#[test]
#[should_panic(expected = "does not rule out")]
fn a_filter_that_relaxes_too_far_is_caught() {
    count(Kind::Filter(Box::new(Odd(Flaw::LeavesOneOut))), Config::default().verify_reasons());
}

#[test]
#[should_panic(expected = "had not happened")]
fn a_reason_that_names_a_value_still_there_is_caught() {
    count(Kind::Global(Box::new(Odd(Flaw::NamesWhatIsLeft))), Config::default().verify_reasons());
}
