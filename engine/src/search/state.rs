//! What depth-first search needs of the domains, whether they are undone by a trail or restored from a copy.

use crate::bits::{self, Mask};
use crate::plan::Plan;
use crate::store::{Cause, Conflict, Literal, NONE, Store, Word};

/// The sizes of small domains, since a portable build has no instruction that counts bits.
static SIZES: [u8; 512] = {
    let mut sizes = [0; 512];
    let mut domain = 0usize;
    while domain < sizes.len() {
        sizes[domain] = domain.count_ones() as u8;
        domain += 1;
    }
    sizes
};

/// How words are ranked for a guess: by their weight over the size of their domain.
pub struct Ratios<'a> {
    pub weights: &'a [f32],
    /// A word that has this value weighs `bonus` more.
    pub value: Mask,
    pub bonus: f32,
}

impl Ratios<'_> {
    /// The number of weights is a multiple of this.
    pub const LANES: usize = 8;
}

pub trait State {
    fn domain(&self, word: Word) -> Mask;

    fn domains(&mut self) -> &[Mask];

    /// The work done so far.
    fn ticks(&mut self) -> &mut u64;

    fn level(&self) -> u32;

    /// Opens a decision level at a fixpoint.
    fn push_level(&mut self);

    /// Undoes every level above `level`.
    fn backtrack(&mut self, level: u32);

    /// Makes the literals true, and goes on to the fixpoint.
    fn assume(&mut self, plan: &Plan, literals: &[Literal]) -> Result<(), Conflict>;

    /// Moves the open words to the front. Returns a number of words that has them all.
    fn keep_open(&mut self, words: &mut [Word]) -> usize;

    /// The open word with the highest ratio among those that [`Self::keep_open`] left, and that ratio.
    fn highest_ratio(&self, open: &[Word], ratios: Ratios<'_>) -> Option<(Word, f32)>;

    /// Among those words, the heaviest above `bar` that is one of just two places for a value in a house.
    fn heaviest_place(&self, plan: &Plan, open: &[Word], weights: &[f32], bar: f32) -> Option<Literal>;

    /// Writes the words that the last assumption fixed, latest first, in all but the last place. Returns how many.
    fn latest_fixed(&self, fixed: &mut [Word]) -> usize;

    /// After a conflict, the word that was emptied, or those of the rule that failed.
    fn failed_words<'a>(&'a self, plan: &'a Plan) -> &'a [Word];
}

impl State for Store {
    #[inline(always)]
    fn domain(&self, word: Word) -> Mask {
        self.domain(word)
    }

    fn domains(&mut self) -> &[Mask] {
        &self.domains
    }

    fn ticks(&mut self) -> &mut u64 {
        &mut self.ticks
    }

    fn level(&self) -> u32 {
        self.level()
    }

    fn push_level(&mut self) {
        self.push_level();
    }

    fn backtrack(&mut self, level: u32) {
        self.backtrack(level);
    }

    fn assume(&mut self, plan: &Plan, literals: &[Literal]) -> Result<(), Conflict> {
        literals.iter().try_for_each(|literal| self.keep(literal.word, literal.values, Cause::DECISION))?;
        self.propagate(plan, &mut ())
    }

    fn keep_open(&mut self, words: &mut [Word]) -> usize {
        self.ticks += words.len() as u64 / 8;
        move_to_front(words, |word| !bits::is_fixed(self.domain(word)))
    }

    fn highest_ratio(&self, open: &[Word], ratios: Ratios<'_>) -> Option<(Word, f32)> {
        // The ratio goes in the high half and the word in the low. Ratios are positive, so their bits sort as they do,
        // and comparing integers needs no branch.
        let rank = |&word: &Word| {
            let domain = self.domain(word);
            let weight = ratios.weights[word as usize] + ratios.bonus * f32::from(domain & ratios.value != 0);
            let size = SIZES.get(domain as usize).map_or_else(|| domain.count_ones(), |&size| size.into());
            u64::from((weight / size as f32).to_bits()) << 32 | u64::from(!word)
        };
        let highest = open.iter().map(rank).max()?;
        Some((!highest as Word, f32::from_bits((highest >> 32) as u32)))
    }

    fn heaviest_place(&self, plan: &Plan, open: &[Word], weights: &[f32], mut bar: f32) -> Option<Literal> {
        let mut heaviest = None;
        for &word in open {
            if weights[word as usize] <= bar {
                continue;
            }
            let mut with_two_places = 0;
            for &house in &plan.houses()[word] {
                let others = plan.scopes[house].iter().map(|&other| if other == word { 0 } else { self.domain(other) });
                let (_, twice_elsewhere) = bits::once_and_twice(others);
                with_two_places |= self.domain(word) & !twice_elsewhere;
            }
            if with_two_places != 0 {
                bar = weights[word as usize];
                heaviest = Some(Literal { word, values: bits::lowest(with_two_places) });
            }
        }
        heaviest
    }

    fn latest_fixed(&self, fixed: &mut [Word]) -> usize {
        let mut count = 0;
        for (position, entry) in self.trail.iter().enumerate().rev() {
            if entry.cause.is_decision() || count + 1 == fixed.len() {
                break;
            }
            // Written always and kept by counting, which needs no branch.
            fixed[count] = entry.word;
            let is_latest = self.latest[entry.word as usize] as usize == position;
            count += usize::from(is_latest & bits::is_fixed(self.domain(entry.word)));
        }
        count
    }

    fn failed_words<'a>(&'a self, plan: &'a Plan) -> &'a [Word] {
        match (self.failure.word, plan.propagators.get(self.failure.cause.source as usize)) {
            (NONE, Some(propagator)) => &plan.scopes[propagator.scope],
            (NONE, None) => &[],
            _ => std::slice::from_ref(&self.failure.word),
        }
    }
}

/// Moves the words that pass the test to the front, in their order and without branching. Returns how many there are.
#[inline(always)]
pub fn move_to_front(words: &mut [Word], test: impl Fn(Word) -> bool) -> usize {
    let mut passed = 0;
    for place in 0..words.len() {
        words.swap(place, passed);
        passed += usize::from(test(words[passed]));
    }
    passed
}
