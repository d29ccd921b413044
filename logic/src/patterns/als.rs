//! Almost locked sets: different cells with one digit more than cells. Without any one digit, they use all the rest.
//!
//! A digit is *restricted* between two sets if all its cells in one see all its cells in the other, so that at most one
//! of the sets holds it.

use super::choose;
use crate::rating::Tenths;
use crate::search::{Flow, GO_ON, Search, Story, Tie, View};
use crate::snapshot::{Mark, Var, bits};
use crate::words;

/// Pairs of sets grow with the square of this, so larger sets are left out once there are this many.
const MOST_SETS: usize = 2_000;

struct Set {
    cells: Vec<Var>,
    digits: u64,
}

/// The almost locked sets of a position, smallest first. A puzzle of thousands of cells gets none.
pub(crate) struct AlmostLockedSets {
    sets: Vec<Set>,
    width: usize,
    /// The words in a set of cells.
    stride: usize,
    /// For each set and digit, the cells with that candidate that see all of the set's cells with it.
    watching: Vec<u64>,
    /// For each set and digit, its own cells with that candidate.
    holding: Vec<u64>,
    /// For each set, the digits that any cell is watching.
    watched: Vec<u64>,
}

impl AlmostLockedSets {
    fn of<'a>(view: &'a View) -> &'a Self {
        view.sets.get_or_init(|| match &view.model.sight {
            Some(sight) => Self::tabulate(view, sight, gather(view)),
            None => Self::tabulate(view, &[], Vec::new()),
        })
    }

    fn tabulate(view: &View, sight: &[u64], sets: Vec<Set>) -> Self {
        let (width, stride) = (view.board.width(), view.model.stride());
        let table = vec![0; sets.len() * width * stride];
        let (mut watching, mut holding, mut watched) = (table.clone(), table, vec![0; sets.len()]);
        for (id, set) in sets.iter().enumerate() {
            for bit in bits(set.digits) {
                let at = (id * width + bit) * stride;
                let holders = set.cells.iter().copied().filter(|&var| view.board.offers(var, bit));
                holders.clone().for_each(|var| holding[at + var / 64] |= 1 << (var % 64));
                let row = &mut watching[at..][..stride];
                row.copy_from_slice(view.holders(bit));
                for var in holders {
                    row.iter_mut().zip(&sight[var * stride..]).for_each(|(word, seen)| *word &= seen);
                }
                watched[id] |= u64::from(row.iter().any(|&word| word != 0)) << bit;
            }
        }
        Self { sets, width, stride, watching, holding, watched }
    }

    fn row<'a>(&self, table: &'a [u64], set: usize, bit: usize) -> &'a [u64] {
        &table[(set * self.width + bit) * self.stride..][..self.stride]
    }

    fn restricted(&self, a: usize, b: usize) -> u64 {
        let covers = |&bit: &usize| {
            let (watching, holding) = (self.row(&self.watching, a, bit), self.row(&self.holding, b, bit));
            watching.iter().zip(holding).all(|(watching, holding)| holding & !watching == 0)
        };
        bits(self.watched[a] & self.watched[b]).filter(covers).fold(0, |digits, bit| digits | 1 << bit)
    }

    /// The candidates among some digits that see all of that digit in both sets.
    fn watching_both(&self, a: usize, b: usize, digits: u64) -> Vec<Mark> {
        let mut marks = Vec::new();
        for bit in bits(digits & self.watched[a] & self.watched[b]) {
            let words = self.row(&self.watching, a, bit).iter().zip(self.row(&self.watching, b, bit));
            for (word, (a, b)) in words.enumerate() {
                marks.extend(bits(a & b).map(|place| Mark { var: word * 64 + place, bit }));
            }
        }
        marks
    }

    /// `chain` lists the sets, and `joints` the restricted digits between neighbours.
    fn story(&self, view: &View, chain: &[usize], joints: &[u64], upshot: &str) -> Story {
        let (model, sets) = (view.model, chain.iter().map(|&id| &self.sets[id]));
        let name = |(set, letter): (&Set, char)| {
            format!("{letter} = {} {}", model.cells_text(&set.cells), model.digits_text(set.digits))
        };
        let names = words::all_of(sets.clone().zip('A'..).map(name));
        let apart = |(&joint, pair): (&u64, &str)| {
            format!("{pair} cannot both hold {}", words::list(bits(joint).map(|bit| model.number(bit)), " or "))
        };
        let apart = words::list(joints.iter().zip(["A and B", "B and C"]).map(apart), ", and ");
        let text = format!("{names} each have one digit more than cells; {apart}; hence {upshot}");
        let mut story = Story::new(text, sets.flat_map(|set| view.marks(&set.cells, !0)).collect());
        for (two, &joint) in chain.windows(2).zip(joints) {
            let end = |id: usize, bit: usize| view.marks(&self.sets[id].cells, 1 << bit);
            story.links.extend(bits(joint).map(|bit| Tie::of_chain(end(two[0], bit), end(two[1], bit), false, 0)));
        }
        story
    }

    /// With one restricted digit, one set is locked. With two, both are, and each holds one of the two.
    fn offer_pair(&self, search: &mut Search, a: usize, b: usize, rating: Tenths) -> Flow {
        if (self.watched[a] & self.watched[b]).count_ones() < 2 {
            return GO_ON;
        }
        let (view, joint) = (search.view, self.restricted(a, b));
        let (removed, upshot) = match joint.count_ones() {
            0 => return GO_ON,
            1 => (self.watching_both(a, b, !joint), "A or B holds all its other digits"),
            _ => {
                let parts = [
                    self.watching_both(a, b, joint),
                    self.watching_both(a, a, !joint),
                    self.watching_both(b, b, !joint),
                ];
                (parts.concat(), "between them they hold all their digits")
            }
        };
        search.eliminate(rating, removed, || self.story(view, &[a, b], &[joint], upshot))
    }
}

fn gather(view: &View) -> Vec<Set> {
    let (groups, board) = (&view.model.groups, view.board);
    let pairs = board.open_vars().filter(|&var| board.count(var) == 2).take(MOST_SETS);
    let mut sets: Vec<Set> = pairs.map(|var| Set { cells: vec![var], digits: board.mask(var) }).collect();
    let masks_of = |vars: &[Var]| vars.iter().map(|&var| board.open_mask(var)).collect::<Vec<_>>();
    let masks: Vec<_> = groups.iter().map(|group| masks_of(&group.vars)).collect();
    let largest = if board.width() <= 9 { 8 } else { 4 };
    let _ = (2..=largest).flat_map(|size| (0..groups.len()).map(move |id| (size, id))).try_for_each(|(size, id)| {
        choose(&masks[id], size, size + 1, &mut |places, digits| {
            let is_known = groups[id].crossings.iter().any(|&(other, shared)| other < id && places & !shared == 0);
            if digits.count_ones() as usize == size + 1 && !is_known {
                sets.push(Set { cells: view.cells_at(id, places), digits });
            }
            if sets.len() < MOST_SETS { GO_ON } else { Flow::Break(()) }
        })
    });
    sets
}

/// The most cells in the larger set of a wing.
const WING: usize = 5;

/// ALS-XZ where one set is a single cell: the WXYZ-wing and its larger kin.
pub(crate) fn wing(search: &mut Search) -> Flow {
    let als = AlmostLockedSets::of(search.view);
    let singles = als.sets.partition_point(|set| set.cells.len() == 1);
    for (b, set) in als.sets.iter().enumerate().take_while(|(_, set)| set.cells.len() <= WING) {
        let rating = search.floor + [0, 0, 0, 0, 8, 11][set.cells.len()];
        if rating < search.limit {
            (0..singles.min(b)).try_for_each(|a| als.offer_pair(search, a, b, rating))?;
        }
    }
    GO_ON
}

pub(crate) fn xz(search: &mut Search) -> Flow {
    let als = AlmostLockedSets::of(search.view);
    for b in 0..als.sets.len() {
        search.tick()?;
        (0..b).try_for_each(|a| als.offer_pair(search, a, b, search.floor))?;
    }
    GO_ON
}

/// The middle set holds at least one of two digits, and so locks the set at that end.
pub(crate) fn xy_wing(search: &mut Search) -> Flow {
    let (view, als) = (search.view, AlmostLockedSets::of(search.view));
    for middle in 0..als.sets.len() {
        search.tick()?;
        let arms =
            (0..als.sets.len()).flat_map(|end| bits(als.restricted(middle, end)).map(move |bit| (end, 1 << bit)));
        let arms: Vec<(usize, u64)> = arms.collect();
        for (at, &(a, x)) in arms.iter().enumerate() {
            for &(b, y) in arms[..at].iter().filter(|&&(b, y)| b != a && y != x) {
                search.eliminate(search.floor, als.watching_both(a, b, !(x | y)), || {
                    als.story(view, &[a, middle, b], &[x, y], "A or C holds all its other digits")
                })?;
            }
        }
    }
    GO_ON
}
