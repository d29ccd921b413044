//! VSIDS: a heap of words, by how much they took part in recent conflicts.

use crate::store::{NONE, Store, Word};

/// What a bump is worth after one more conflict. It rises from the first to the last, as in Glucose, so that a short
/// search soon forgets its starting order.
const FIRST_DECAY: f64 = 0.85;
const LAST_DECAY: f64 = 0.95;
const DECAY_STEP: f64 = 1e-4;

pub struct Activity {
    activity: Vec<f64>,
    heap: Vec<Word>,
    /// Each word's place in the heap, or `NONE`.
    places: Vec<u32>,
    increment: f64,
    decay: f64,
}

impl Activity {
    /// Holds the open words. Until the first conflicts, those with the most weight for each value come first.
    pub fn new(store: &Store, weights: &[f32]) -> Self {
        let heaviest = weights.iter().copied().fold(1.0, f32::max);
        let per_value =
            |(&weight, domain): (&f32, &u64)| f64::from(weight / heaviest) / f64::from(domain.count_ones().max(1));
        let activity = weights.iter().zip(&store.domains).map(per_value).collect();
        let mut heap = Self {
            places: vec![NONE; store.domains.len()],
            activity,
            heap: Vec::new(),
            increment: 1.0,
            decay: FIRST_DECAY,
        };
        store.open_words().for_each(|word| heap.insert(word));
        heap
    }

    pub fn bump(&mut self, word: Word) {
        self.activity[word as usize] += self.increment;
        if self.places[word as usize] != NONE {
            self.sift_up(self.places[word as usize] as usize, word);
        }
    }

    /// Makes all bumps so far count for less.
    pub fn decay(&mut self) {
        self.increment /= self.decay;
        self.decay = LAST_DECAY.min(self.decay + DECAY_STEP);
        if self.increment > 1e100 {
            self.activity.iter_mut().for_each(|activity| *activity *= 1e-100);
            self.increment *= 1e-100;
        }
    }

    #[inline]
    pub fn insert(&mut self, word: Word) {
        if self.places[word as usize] == NONE {
            self.heap.push(word);
            self.sift_up(self.heap.len() - 1, word);
        }
    }

    /// The most active word that passes the test. More active ones that fail it leave the heap.
    pub fn best(&mut self, is_open: impl Fn(Word) -> bool) -> Option<Word> {
        loop {
            let top = *self.heap.first()?;
            if is_open(top) {
                return Some(top);
            }
            self.places[top as usize] = NONE;
            if let Some(last) = self.heap.pop().filter(|&last| last != top) {
                self.sift_down(last);
            }
        }
    }

    fn outranks(&self, a: Word, b: Word) -> bool {
        self.activity[a as usize] > self.activity[b as usize]
    }

    fn put(&mut self, place: usize, word: Word) {
        self.heap[place] = word;
        self.places[word as usize] = place as u32;
    }

    fn sift_up(&mut self, mut place: usize, word: Word) {
        while place > 0 && self.outranks(word, self.heap[(place - 1) / 2]) {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, word);
    }

    fn sift_down(&mut self, word: Word) {
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let go_right = self.heap.get(2 * place + 2).is_some_and(|&right| self.outranks(right, left));
            let child = 2 * place + 1 + usize::from(go_right);
            if !self.outranks(self.heap[child], word) {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, word);
    }
}
