//! The rank of a line among its rivals, when lines are read as numbers.

use crate::bits::{self, Mask};
use crate::filter::{Cost, Filter, restrict};
use crate::{Model, Rule, Value, Var};
use smallvec::SmallVec;
use std::cmp::Ordering;

/// In each of some groups of lines, exactly one begins as a given line does. So many of those rivals come before it in
/// lexicographic order, and the rest after it.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Rank {
    variables: Vec<Var>,
    /// Places in `variables`, as for the groups.
    line: Vec<u16>,
    /// Each has its lines end to end.
    groups: Vec<Vec<u16>>,
    lower: usize,
    may_tie: bool,
}

impl Rank {
    /// The lines are all as long as `line`, which is not empty. With `may_tie`, an equal rival counts as a later one.
    pub fn new(
        variables: impl IntoIterator<Item = Var>,
        line: Vec<u16>,
        groups: Vec<Vec<u16>>,
        lower: usize,
        may_tie: bool,
    ) -> Self {
        Self { variables: variables.into_iter().collect(), line, groups, lower, may_tie }
    }
}

impl Rule for Rank {
    fn scope(&self) -> &[Var] {
        &self.variables
    }

    fn holds(&self, values: &[Value]) -> bool {
        let read = |line: &[u16]| -> Vec<Value> { line.iter().map(|&place| values[usize::from(place)]).collect() };
        let own = read(&self.line);
        let mut lower = 0;
        for group in &self.groups {
            let rivals: Vec<_> = group.chunks(own.len()).map(read).filter(|rival| rival[0] == own[0]).collect();
            match &rivals[..] {
                [rival] if *rival < own => lower += 1,
                [rival] if *rival > own || self.may_tie => {}
                _ => return false,
            }
        }
        lower == self.lower
    }

    fn into_filter(self: Box<Self>, _: &Model) -> Box<dyn Filter> {
        self
    }
}

/// On which sides of the line something can lie.
#[derive(Clone, Copy, Default)]
struct Sides {
    before: bool,
    after: bool,
}

impl Rank {
    /// Where a rival could lie if it began as the line does.
    fn sides(&self, rival: &[u16], domains: &[Mask]) -> Sides {
        let mut sides = Sides::default();
        for (&a, &b) in rival.iter().zip(&self.line).skip(1).filter(|(a, b)| a != b) {
            let [theirs, own] = [a, b].map(|place| domains[usize::from(place)]);
            sides.before |= bits::first(theirs) < bits::last(own);
            sides.after |= bits::last(theirs) > bits::first(own);
            if theirs & own == 0 || sides.before && sides.after {
                return sides;
            }
        }
        Sides { after: sides.after || self.may_tie, ..sides }
    }

    /// Drops the rivals that cannot lie on an allowed side, and returns the sides that are left.
    fn narrow_group(&self, group: &[u16], first: Mask, allowed: Sides, domains: &mut [Mask]) -> Option<Sides> {
        let mut possible = Sides::default();
        let mut candidates = SmallVec::<[&[u16]; 16]>::new();
        for rival in group.chunks(self.line.len()) {
            if domains[usize::from(rival[0])] & first == 0 {
                continue;
            }
            let sides = self.sides(rival, domains);
            if sides.before && allowed.before || sides.after && allowed.after {
                possible.before |= sides.before;
                possible.after |= sides.after;
                candidates.push(rival);
            } else {
                restrict(&mut domains[usize::from(rival[0])], !first)?;
            }
        }
        let certain = candidates.iter().filter(|rival| domains[usize::from(rival[0])] == first).count();
        if certain > 1 {
            return None;
        }
        if let Some(&second) = self.line.get(1).filter(|_| allowed.before != allowed.after) {
            let theirs = candidates.iter().fold(0, |values, rival| values | domains[usize::from(rival[1])]);
            let kept =
                if allowed.before { bits::span(bits::first(theirs), 63) } else { bits::up_to(bits::last(theirs)) };
            restrict(&mut domains[usize::from(second)], kept)?;
        }
        if let [only] = candidates[..] {
            restrict(&mut domains[usize::from(only[0])], first)?;
            match (allowed.before, allowed.after) {
                (true, false) => order(only, &self.line, domains)?,
                (false, true) => order(&self.line, only, domains)?,
                _ => {}
            }
        }
        (!candidates.is_empty()).then_some(possible)
    }
}

/// Up to where two lines may first differ, keeps the earlier from being the greater.
fn order(earlier: &[u16], later: &[u16], domains: &mut [Mask]) -> Option<()> {
    for (&low, &high) in earlier.iter().zip(later).skip(1).filter(|(low, high)| low != high) {
        let [low, high] = [low, high].map(usize::from);
        let ceiling = bits::up_to(bits::last(domains[high]));
        restrict(&mut domains[low], ceiling)?;
        let floor = bits::span(bits::first(domains[low]), 63);
        restrict(&mut domains[high], floor)?;
        if !bits::is_fixed(domains[low] | domains[high]) {
            break;
        }
    }
    Some(())
}

impl Filter for Rank {
    fn narrow(&self, domains: &mut [Mask], _: &mut [Mask]) -> Option<Mask> {
        let first = domains[usize::from(self.line[0])];
        if !bits::is_fixed(first) {
            return Some(0);
        }
        let either = Sides { before: true, after: true };
        let mut groups = SmallVec::<[Sides; 4]>::new();
        for group in &self.groups {
            groups.push(self.narrow_group(group, first, either, domains)?);
        }
        let least = groups.iter().filter(|sides| !sides.after).count();
        let most = groups.iter().filter(|sides| sides.before).count();
        let open = match (least.cmp(&self.lower), most.cmp(&self.lower)) {
            (Ordering::Greater, _) | (_, Ordering::Less) => return None,
            (least, most) => Sides { before: least.is_lt(), after: most.is_gt() },
        };
        for (group, sides) in self.groups.iter().zip(groups) {
            let allowed = if sides.before && sides.after { open } else { sides };
            if allowed.before != allowed.after {
                self.narrow_group(group, first, allowed, domains)?;
            }
        }
        Some(0)
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
