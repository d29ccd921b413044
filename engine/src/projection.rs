//! Which words make up the answer, in a model with auxiliary variables.
//!
//! Two assignments are one solution if they agree on these words.

use crate::Value;
use crate::plan::Plan;
use crate::store::Word;

pub struct Projection {
    /// For each word, whether it holds a variable that is not auxiliary.
    is_answer: Vec<bool>,
    /// The words for which that is so.
    pub answer_words: Vec<Word>,
    /// For each variable, whether it is auxiliary.
    is_auxiliary: Vec<bool>,
}

impl Projection {
    /// `None` if no word is auxiliary. The variables then determine every word, and the searches need not tell them apart.
    pub fn new(plan: &Plan, auxiliary: &[Word]) -> Option<Self> {
        if auxiliary.is_empty() {
            return None;
        }
        let mut is_listed = vec![false; plan.word_count()];
        for &word in auxiliary {
            is_listed[word as usize] = true;
        }
        let mut is_answer = vec![false; plan.word_count()];
        let mut is_auxiliary = Vec::with_capacity(plan.variable_count());
        for variable in 0..plan.variable_count() {
            let listed = plan.words_of(variable).any(|(word, ..)| is_listed[word as usize]);
            is_auxiliary.push(listed);
            for (word, ..) in plan.words_of(variable) {
                is_answer[word as usize] |= !listed;
            }
        }
        let answer_words = (0..plan.word_count() as Word).filter(|&word| is_answer[word as usize]).collect();
        Some(Self { is_answer, answer_words, is_auxiliary })
    }

    #[inline]
    pub fn is_answer(&self, word: Word) -> bool {
        self.is_answer[word as usize]
    }

    pub fn is_auxiliary(&self, variable: usize) -> bool {
        self.is_auxiliary[variable]
    }

    /// The values of the variables that are not auxiliary.
    pub fn answer(&self, solution: &[Value]) -> Vec<Value> {
        let kept = solution.iter().zip(&self.is_auxiliary).filter(|&(_, &is_auxiliary)| !is_auxiliary);
        kept.map(|(&value, _)| value).collect()
    }
}
