//! What the reader of a link finds beside the clues.

use crate::drawing::Drawing;
use crate::error::{Fault, Parsed};
use crate::fpuzzles::cosmetics;
use crate::infer::{self, Page};
use crate::limits::DRAWINGS;
use crate::presentation::Presentation;
use crate::{Entry, ReadOptions};
use std::collections::BTreeSet;

/// The most drawings and values that are listed as unread. One is enough to put the verdict in doubt.
const MOST_UNREAD: usize = 20;

#[derive(Default)]
pub(crate) struct Findings {
    warnings: Vec<String>,
    pub(crate) inferred: Vec<String>,
    unread: Vec<String>,
    pub(crate) presentation: Presentation,
    /// See [`Page::rules_are_data`].
    pub(crate) rules_are_data: bool,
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

    /// Adds the findings to the entry, and with them the rules that its rules text and its drawings stand for.
    /// The presentation keeps only the drawings that were given no meaning.
    pub(crate) fn add_to(mut self, entry: &mut Entry, options: &ReadOptions, place: &str) -> Parsed<()> {
        let (drawings, owners) = self.drawings();
        if drawings.len() > DRAWINGS {
            return Err(Fault::new(place, format!("there are more drawings than the limit of {DRAWINGS}")));
        }
        let page = Page {
            grid: entry.grid(),
            rules_text: self.presentation.rules_text.as_deref().unwrap_or_default(),
            drawings: &drawings,
            rules_are_data: self.rules_are_data,
            has_fog: self.presentation.fog.is_some(),
        };
        let inference = infer::read(&page, options, place)?;
        if let Some(grid) = inference.grid {
            entry.set_grid(grid);
        }
        let unread: BTreeSet<_> = inference.unread_drawings.iter().map(|&drawing| owners[drawing]).collect();
        let mut is_unread = (0..).map(|owner| unread.contains(&owner));
        self.presentation.unread_drawings.retain(|_| is_unread.next() == Some(true));
        self.presentation.drawings.retain(|_| is_unread.next() == Some(true));
        self.presentation.cell_colours.retain(|_| is_unread.next() == Some(true));
        inference.unread.into_iter().chain(self.unread).for_each(|what| entry.note_unread(what));
        self.inferred.into_iter().chain(inference.inferred).for_each(|reading| entry.note_inferred(reading));
        self.warnings.into_iter().for_each(|warning| entry.warn(warning));
        entry.set_presentation(self.presentation);
        entry.finish_reading(options);
        Ok(())
    }

    /// All that is drawn, in one notation. With each goes the place of its entry in the presentation's three lists.
    fn drawings(&self) -> (Vec<Drawing>, Vec<usize>) {
        let Presentation { unread_drawings, drawings, cell_colours, .. } = &self.presentation;
        let own = unread_drawings.iter().map(|drawing| vec![drawing.clone()]);
        let entries = drawings.iter().map(|(key, entry)| cosmetics::of_entry(key, entry));
        let colours = cell_colours.iter().map(|(cell, _, colour)| vec![cosmetics::of_colour(*cell, colour)]);
        let numbered = own.chain(entries).chain(colours).enumerate();
        numbered.flat_map(|(owner, drawings)| drawings.into_iter().map(move |drawing| (drawing, owner))).unzip()
    }
}

/// Applies the user's sentences to a puzzle in a format that has no rules text to read.
pub(crate) fn finish(mut entry: Entry, options: &ReadOptions, place: &str) -> Parsed<Entry> {
    if options.finishes_readings() && !entry.is_finished() {
        Findings::default().add_to(&mut entry, options, place)?;
    }
    Ok(entry)
}
