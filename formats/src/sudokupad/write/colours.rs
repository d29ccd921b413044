//! Giving out colours, so that one look never stands for two rules.

use super::lines;
use crate::drawing::{Colour, Drawing, List};
use gridpuzzle_families::{Cell, Clue, ClueKind};
use std::collections::HashMap;

/// What the rules text calls a colour, and the colour.
pub(super) type Named = (&'static str, &'static str);

pub(super) const GREY: Named = ("grey", "#c4c4c4");
pub(super) const GREEN: Named = ("green", "#67f067");
pub(super) const PURPLE: Named = ("purple", "#f067f0");
pub(super) const ORANGE: Named = ("orange", "#ffa600");
pub(super) const BLUE: Named = ("blue", "#2ecbff");
pub(super) const RED: Named = ("red", "#ff6666");
pub(super) const PEACH: Named = ("peach", "#ffccaa");
pub(super) const TEAL: Named = ("teal", "#33bbaa");
pub(super) const GOLD: Named = ("gold", "#e6d045");
pub(super) const LAVENDER: Named = ("lavender", "#c3a6f5");
pub(super) const BROWN: Named = ("brown", "#b98a5e");
pub(super) const PINK: Named = ("pink", "#ffb3d1");

const PALETTE: [Named; 12] = [GOLD, BLUE, RED, GREEN, PURPLE, ORANGE, BROWN, TEAL, PINK, LAVENDER, PEACH, GREY];
/// Colours nearer than this would be called the same.
const ALIKE: f64 = 15.0;

/// The shape that a colour goes with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Line,
    Thermometer,
    Circles,
    Diamonds,
    /// A line that is read from a dot at one end.
    Directed,
    Shading,
    Ring,
}

pub(super) struct Colours {
    /// The rule that each look stands for. `None` if it is one clue's alone, or that of a drawing that was not read.
    meanings: HashMap<(Form, Named), Option<ClueKind>>,
    /// The colours of the lines through each cell.
    lines_through: HashMap<Cell, Vec<Named>>,
}

impl Colours {
    /// Each kind of line gets its customary colour before any other is given out.
    pub(super) fn new(unread: &[Drawing], clues: &[&Clue]) -> Self {
        let mut meanings = HashMap::new();
        for drawing in unread {
            let (forms, key): (&[Form], _) = match drawing.list {
                List::Lines => (&[Form::Line, Form::Directed], "color"),
                List::Underlays | List::Overlays if drawing.flag("rounded") == Some(true) => {
                    (&[Form::Ring], "borderColor")
                }
                List::Underlays | List::Overlays => (&[Form::Shading], "backgroundColor"),
                List::Arrows | List::Cages => continue,
            };
            let Some(used) = drawing.colour(key) else { continue };
            let is_alike = |(_, code): &Named| Colour::parse(code).is_some_and(|own| own.distance(used) < ALIKE);
            for colour in PALETTE.into_iter().filter(is_alike) {
                meanings.extend(forms.iter().map(|&form| ((form, colour), None)));
            }
        }
        for clue in clues {
            if let Some(look) = lines::customary(&clue.kind) {
                meanings.entry(look).or_insert_with(|| Some(clue.kind.clone()));
            }
        }
        Self { meanings, lines_through: HashMap::new() }
    }

    /// A colour for a rule, which no line through the cells in `clear` has. With no `kind`, no other clue gets it.
    pub(super) fn take(
        &mut self,
        (form, usual): (Form, Named),
        kind: Option<&ClueKind>,
        clear: &[Cell],
    ) -> Option<Named> {
        let colour = [usual].into_iter().chain(PALETTE).find(|colour| {
            let is_free =
                self.meanings.get(&(form, *colour)).is_none_or(|held| kind.is_some() && held.as_ref() == kind);
            is_free && !clear.iter().filter_map(|cell| self.lines_through.get(cell)).any(|all| all.contains(colour))
        })?;
        self.meanings.insert((form, colour), kind.cloned());
        Some(colour)
    }

    /// Notes a line, and returns how many of other colours it may lie on.
    pub(super) fn add_line(&mut self, colour: Named, cells: &[Cell]) -> usize {
        let others =
            |cell: &Cell| self.lines_through.get(cell).map_or(0, |all| all.iter().filter(|it| **it != colour).count());
        let under = cells.windows(2).map(|two| others(&two[0]).min(others(&two[1]))).max().unwrap_or(0);
        for &cell in cells {
            let all = self.lines_through.entry(cell).or_default();
            all.extend((!all.contains(&colour)).then_some(colour));
        }
        under
    }
}

/// The colour's name with its article, such as `an orange`.
pub(super) fn a((name, _): Named) -> String {
    format!("{} {name}", if name.starts_with('o') { "an" } else { "a" })
}
