//! What the reader of a link finds beside the clues.

use crate::presentation::Presentation;
use crate::{Entry, prose};

/// The most drawings and values that are listed as unread. One is enough to put the verdict in doubt.
const MOST_UNREAD: usize = 20;

#[derive(Default)]
pub(crate) struct Findings {
    warnings: Vec<String>,
    pub(crate) inferred: Vec<String>,
    unread: Vec<String>,
    pub(crate) presentation: Presentation,
}

impl Findings {
    pub(crate) fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(crate) fn note_unread(&mut self, what: String) {
        if self.unread.len() < MOST_UNREAD && !self.unread.contains(&what) {
            self.unread.push(what);
        }
    }

    /// Adds the findings to the entry, and with them each sentence that its rules do not account for.
    pub(crate) fn add_to(self, entry: &mut Entry) {
        if let Some(text) = &self.presentation.rules_text {
            let sentences = prose::unread(text, entry.grid(), self.presentation.fog.is_some());
            sentences.into_iter().for_each(|sentence| entry.note_unread(sentence));
        }
        self.unread.into_iter().for_each(|what| entry.note_unread(what));
        self.inferred.into_iter().for_each(|reading| entry.note_inferred(reading));
        self.warnings.into_iter().for_each(|warning| entry.warn(warning));
        entry.set_presentation(self.presentation);
    }
}
