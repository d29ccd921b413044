//! The clues that sit in cells, between them, round them or outside the grid.

use super::Page;
use super::board::{WALL, squares};
use super::outline::outline;
use super::pen::{BLACK, CELL, GREY, Point, WHITE, centre, corner, fill, fitted, middle, point, stroke, text_width};
use gridpuzzle_families::draw::{RunHead, cage_label, is_connected, outside_place, run_heads, share_side};
use gridpuzzle_families::{Cell, Clue, ClueKind, Family, LayerRule, Value, ValueSet};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::mem;

/// Cages that overlap get outlines at different depths, up to this many.
const CAGE_DEPTHS: usize = 3;
const QUADRUPLE_RADIUS: f64 = 17.0;
const EXTRA_REGIONS: [&str; 6] = ["#dfe8f5", "#f5e6d3", "#dff0dc", "#f3dfe8", "#ebe3f5", "#f4f1cf"];

/// What earlier clues have used up.
#[derive(Default)]
pub struct Taken {
    cage_depths: HashSet<(Cell, usize)>,
    label_widths: HashMap<Cell, f64>,
    /// Edges, grid points and places outside, by their rounded position.
    spots: HashSet<(i64, i64)>,
    tags: BTreeMap<Cell, Vec<String>>,
    pub tagged: HashSet<Cell>,
    pencil_marks: BTreeMap<Cell, ValueSet>,
    extra_regions: usize,
    named_clues: usize,
    has_counting_circles: bool,
    clone_marks: HashMap<Cell, usize>,
    last_clone_mark: usize,
    /// The rule about layers that each kind of mark stands for.
    layer_marks: HashMap<&'static str, LayerRule>,
}

impl Taken {
    /// `None` if the mark already stands for another rule.
    pub fn claim_mark(&mut self, mark: &'static str, rule: &LayerRule) -> Option<()> {
        (self.layer_marks.entry(mark).or_insert_with(|| rule.clone()) == rule).then_some(())
    }

    pub fn has_cages(&self) -> bool {
        !self.cage_depths.is_empty()
    }
}

fn spot(at: Point) -> (i64, i64) {
    (at.x.round() as i64, at.y.round() as i64)
}

/// a, b, ... z, aa, ab, counting from 1. A number there would be read as the cell's digit.
fn letters(number: usize) -> String {
    let Some(index) = number.checked_sub(1) else { return String::new() };
    format!("{}{}", letters(index / 26), char::from(b'a' + (index % 26) as u8))
}

impl Page<'_> {
    /// Draws every clue that has a place in the picture, and spells out the others.
    pub fn draw_clues(&mut self) {
        if self.grid.has_digits() {
            self.draw_scattered_regions();
        }
        self.make_room_for_quadruples(self.grid.clues());
        for (clue, head) in self.grid.clues().iter().zip(run_heads(self.grid)) {
            if let Some(head) = head {
                self.draw_run_sum(clue, head);
            } else if clue.is_about_layers() {
                if self.draw_layer_rule(clue).is_none() {
                    self.legend.spell_out(clue);
                }
            } else if let Some(parity) = self.as_parity(clue) {
                self.draw_clue(&parity);
                self.legend.explain(&parity);
            } else if self.draw_clue(clue).is_some() {
                self.legend.explain(clue);
            } else {
                self.legend.spell_out(clue);
                self.draw_parts(clue);
            }
        }
        for (cell, tags) in mem::take(&mut self.taken.tags) {
            self.draw_tag(cell, &tags.join(" "));
        }
        for (cell, digits) in mem::take(&mut self.taken.pencil_marks) {
            if self.pencil_marks && self.grid.given(cell).is_none() {
                self.draw_pencil_marks(cell, digits);
                self.legend.note("Small digits are the only ones that their cell may hold.".into());
            }
        }
    }

    /// The bottom left corner is clear of dots and arrowheads, though a quadruple may have taken it.
    fn draw_tag(&mut self, cell: Cell, text: &str) {
        self.taken.tagged.insert(cell);
        let foot = corner(cell) + point(0.0, CELL);
        let indent = if self.taken.spots.contains(&spot(foot)) { QUADRUPLE_RADIUS } else { 6.0 };
        let size = fitted(text, 11.0, CELL - 6.0 - indent);
        self.marks.text(foot + point(indent + text_width(text, size) / 2.0, -11.0), size, BLACK, text);
    }

    /// Walls cannot show which pieces make one region.
    fn draw_scattered_regions(&mut self) {
        for region in self.grid.regions().into_iter().filter(|region| !is_connected(region)) {
            let clue = Clue::new(ClueKind::AllDifferent, region);
            match self.draw_clue(&clue) {
                Some(()) => self.legend.explain(&clue),
                None => self.legend.spell_out(&clue),
            }
        }
    }

    /// A quadruple's circle covers the corner where a cage's label would start.
    fn make_room_for_quadruples(&mut self, clues: &[Clue]) {
        for clue in clues {
            if let (ClueKind::Quadruple(_), Some(&last)) = (&clue.kind, clue.cells.iter().max()) {
                self.taken.label_widths.insert(last, QUADRUPLE_RADIUS - 2.0);
            }
            self.make_room_for_quadruples(clue.parts());
        }
    }

    /// Some formats have no odd or even cells, and list those digits instead.
    fn as_parity(&self, clue: &Clue) -> Option<Clue> {
        let (ClueKind::Allowed(allowed), digits) = (&clue.kind, self.grid.digits()) else { return None };
        let leaves = |remainder| *allowed & digits == digits.iter().filter(|digit| digit % 2 == remainder).collect();
        let (kind, _) = [(ClueKind::Odd, 1), (ClueKind::Even, 0)].into_iter().find(|&(_, rest)| leaves(rest))?;
        Some(Clue::new(kind, clue.cells.iter().copied()))
    }

    /// The marks inside a rule about rules are printed like any other; the legend says how far they hold.
    fn draw_parts(&mut self, clue: &Clue) {
        for part in clue.parts() {
            if !matches!(part.kind, ClueKind::Allowed(_)) && self.draw_clue(part).is_some() {
                self.legend.explain(part);
            }
            self.draw_parts(part);
        }
    }

    /// `None` if the picture alone would not tell which cells the clue means.
    fn draw_clue(&mut self, clue: &Clue) -> Option<()> {
        use ClueKind::*;
        let (cells, parity) = (clue.cells.as_slice(), fill(GREY).edged("#999", 1.0));
        match &clue.kind {
            Cage(_) | Sum(_) | Product(_) | Difference(_) | Quotient(_) | AnyOperation(_) => self.draw_cage(clue)?,
            Rellik(_) | EqualityCage | LookAndSay(_) => self.draw_cage(clue)?,
            NumberedRoom(_) | HiddenSkyscraper(_) | FullRank(..) => self.draw_outside(clue)?,
            EqualSums(_) | SameValues(_) | CountDistinct | WeightedSum(..) | ValueIndex | IndexLine => {
                self.draw_named(clue)?
            }
            Relation(_) | Regex(_) | Automaton(_) | GroupLine(_) => self.draw_named(clue)?,
            CountingCircles => self.draw_counting_circles(cells)?,
            NoRankTies | GlobalEntropy(_) | AntiTaxicab | DutchFlatmates => {}
            Less | WhiteDot(_) | BlackDot(_) | Xv(_) => self.draw_sign(clue)?,
            Sandwich(_) | LittleKiller(_) | XSum(_) | Skyscraper(_) => self.draw_outside(clue)?,
            Quadruple(digits) => self.draw_quadruple(cells, digits)?,
            AllDifferent => self.draw_extra_region(cells)?,
            Clone => self.draw_clone(cells),
            Minimum => self.draw_extremes(cells, -1.0),
            Maximum => self.draw_extremes(cells, 1.0),
            Odd => cells.iter().for_each(|&cell| self.discs.circle(centre(cell), 20.0, parity)),
            Even => cells.iter().for_each(|&cell| self.discs.square(centre(cell), point(17.0, 17.0), parity)),
            &Allowed(digits) => cells.iter().for_each(|&cell| {
                self.taken.pencil_marks.entry(cell).and_modify(|left| *left = *left & digits).or_insert(digits);
            }),
            RowIndex => self.shade(cells, "#d9edf7", "row"),
            ColumnIndex => self.shade(cells, "#f9dede", "col"),
            BoxIndex => self.shade(cells, "#dff0dc", "box"),
            Diagonal | AntiDiagonal => self.draw_diagonal(clue.kind == AntiDiagonal),
            Windoku => self.shades.path(&squares(self.grid.distinct_groups(clue).concat()), fill("#e6e6e6")),
            DisjointGroups | AntiKnight | AntiKing | AntiQueen(_) | NonConsecutive | Miracle | VisitsEveryPoint => {}
            NegativeWhiteDot(_) | NegativeBlackDot(_) | NegativeXv => cells.is_empty().then_some(())?,
            _ => self.draw_line(clue)?,
        }
        Some(())
    }

    fn shade(&mut self, cells: &[Cell], colour: &str, tag: &str) {
        self.shades.path(&squares(cells.iter().copied()), fill(colour));
        cells.iter().for_each(|&cell| self.taken.tags.entry(cell).or_default().push(tag.to_owned()));
    }

    fn draw_extra_region(&mut self, cells: &[Cell]) -> Option<()> {
        let (colour, letter) = EXTRA_REGIONS.iter().cycle().zip('A'..='Z').nth(self.taken.extra_regions)?;
        self.taken.extra_regions += 1;
        self.shade(cells, colour, &letter.to_string());
        Some(())
    }

    /// For a clue with no customary look: its cells get a letter and their group or place, which the legend explains.
    fn draw_named(&mut self, clue: &Clue) -> Option<()> {
        let (colour, letter) = EXTRA_REGIONS.iter().cycle().zip('a'..='z').nth(self.taken.named_clues)?;
        self.taken.named_clues += 1;
        let groups = Some(clue.groups()).filter(|groups| !groups.is_empty());
        let what = if groups.is_some() { "Groups" } else { "Line" };
        let groups = groups.unwrap_or_else(|| clue.cells.chunks(1).collect());
        for (cells, number) in groups.iter().zip(1..) {
            self.shade(cells, colour, &format!("{letter}{number}"));
        }
        self.legend.note(format!("{what} {letter}1 to {letter}{}. {}.", groups.len(), clue.kind.meaning()));
        Some(())
    }

    /// A second set would look like a part of the first.
    fn draw_counting_circles(&mut self, cells: &[Cell]) -> Option<()> {
        (!mem::replace(&mut self.taken.has_counting_circles, true)).then_some(())?;
        cells.iter().for_each(|&cell| self.discs.circle(centre(cell), 25.5, stroke("#c9822b", 2.0)));
        Some(())
    }

    fn draw_clone(&mut self, cells: &[Cell]) {
        let (first, second) = cells.split_at(cells.len() / 2);
        for (&a, &b) in first.iter().zip(second) {
            let marks = &mut self.taken.clone_marks;
            let mark = marks.get(&a).or(marks.get(&b)).copied().unwrap_or(self.taken.last_clone_mark + 1);
            let unmarked: Vec<Cell> =
                [a, b].into_iter().filter(|&cell| marks.insert(cell, mark) != Some(mark)).collect();
            self.taken.last_clone_mark = self.taken.last_clone_mark.max(mark);
            self.shade(&unmarked, "#e6e6e6", &format!("={}", letters(mark)));
        }
    }

    /// Arrowheads at the rim, pointing out of a maximum (`sense` 1) or into a minimum (-1).
    fn draw_extremes(&mut self, cells: &[Cell], sense: f64) {
        self.shades.path(&squares(cells.iter().copied()), fill("#e0e0e0"));
        for &cell in cells {
            for outside in self.grid.neighbours(cell).filter(|other| !cells.contains(other)) {
                let way = centre(cell).towards(centre(outside));
                self.marks.chevron(centre(cell) + way * (23.0 + 2.5 * sense), way * (5.0 * sense), stroke(BLACK, 1.5));
            }
        }
    }

    fn draw_pencil_marks(&mut self, cell: Cell, allowed: ValueSet) {
        let digits = self.grid.digits();
        let across = (digits.len() - 1).isqrt() + 1;
        let pitch = 51.0 / across as f64;
        for (place, digit) in digits.iter().enumerate().filter(|&(_, digit)| allowed.contains(digit)) {
            let at = point((place % across) as f64 + 0.5, (place / across) as f64 + 0.5) * pitch + point(4.5, 4.5);
            self.numbers.text(
                corner(cell) + at,
                pitch * if digit < 10 { 0.85 } else { 0.7 },
                BLACK,
                &digit.to_string(),
            );
        }
    }

    fn draw_run_sum(&mut self, clue: &Clue, head: RunHead) {
        let (from, sum) = (corner(head.cell), cage_label(clue).unwrap_or_default());
        self.marks.line([from, from + point(CELL, CELL)], stroke("#ddd", 1.2));
        let at = if head.across { point(42.0, 19.0) } else { point(19.0, 43.0) };
        self.marks.text(from + at, fitted(&sum, 20.0, 28.0), WHITE, &sum);
    }

    fn draw_cage(&mut self, clue: &Clue) -> Option<()> {
        let (cells, depths) = (&clue.cells, &mut self.taken.cage_depths);
        let free = |&depth: &usize| cells.iter().all(|&cell| !depths.contains(&(cell, depth)));
        let depth = (0..CAGE_DEPTHS).find(free).filter(|_| is_connected(cells))?;
        depths.extend(cells.iter().map(|&cell| (cell, depth)));
        let walled = self.grid.family() == Family::KenKen && depth == 0 && self.grid.custom_regions().is_none();
        if walled {
            self.walls.path(&outline(cells, 0.0), stroke(BLACK, WALL));
        } else {
            self.walls.path(&outline(cells, 5.0 + 4.0 * depth as f64), stroke(BLACK, 1.2).dashed());
        }
        let Some(label) = cage_label(clue) else { return Some(()) };
        let first = *cells.iter().min()?;
        let (size, used) = (fitted(&label, 14.5, 52.0), self.taken.label_widths.entry(first).or_default());
        let (width, inset) = (text_width(&label, size), 4.0 * depth as f64);
        self.marks.label(corner(first) + point(3.5 + used.max(inset) + width / 2.0, 9.5 + inset), size, &label);
        *used = used.max(inset) + width + 3.0;
        Some(())
    }

    fn claim(&mut self, at: Point) -> Option<()> {
        self.taken.spots.insert(spot(at)).then_some(())
    }

    fn draw_sign(&mut self, clue: &Clue) -> Option<()> {
        let &[a, b] = clue.cells.as_slice() else { return None };
        let at = share_side(a, b).then(|| middle(&clue.cells))?;
        self.claim(at)?;
        let (ground, ink, number) = match clue.kind {
            ClueKind::WhiteDot(gap) => (WHITE, BLACK, Some(gap).filter(|&gap| gap != 1)),
            ClueKind::BlackDot(ratio) => (BLACK, WHITE, Some(ratio).filter(|&ratio| ratio != 2)),
            ClueKind::Xv(sum) => {
                let numeral = [(5, "V"), (10, "X"), (15, "XV")].into_iter().find(|&(value, _)| value == sum);
                self.marks.label(at, 19.0, &numeral.map_or(format!("Σ{sum}"), |(_, numeral)| numeral.into()));
                return Some(());
            }
            _ => {
                let way = centre(b).towards(centre(a));
                self.marks.circle(at, 11.0, fill(WHITE));
                self.marks.chevron(at + way * 5.5, way * 11.0, stroke(BLACK, 2.5));
                return Some(());
            }
        };
        self.marks.circle(at, if number.is_some() { 9.0 } else { 7.0 }, fill(ground).edged(BLACK, 1.5));
        number
            .map(|number| number.to_string())
            .inspect(|text| self.marks.text(at, fitted(text, 13.0, 14.0), ink, text));
        Some(())
    }

    fn draw_quadruple(&mut self, cells: &[Cell], digits: &[Value]) -> Option<()> {
        let first = *cells.iter().min()?;
        let block = [(0, 1), (1, 0), (1, 1)].map(|(down, right)| first.offset(down, right));
        let round_a_point = cells.len() == 4 && block.iter().flatten().all(|cell| cells.contains(cell));
        let at = (round_a_point && digits.len() <= 4).then(|| middle(cells))?;
        self.claim(at)?;
        self.marks.circle(at, QUADRUPLE_RADIUS, fill(WHITE).edged(BLACK, 1.5));
        let rows = digits.len().div_ceil(2) as f64;
        for (pair, row) in digits.chunks(2).zip([0.0, 1.0]) {
            let text = pair.iter().map(Value::to_string).collect::<Vec<_>>().join(" ");
            self.marks.text(at + point(0.0, 12.0 * row - 6.0 * (rows - 1.0)), fitted(&text, 12.5, 27.0), BLACK, &text);
        }
        Some(())
    }

    /// A second clue for one place stands further out.
    fn draw_outside(&mut self, clue: &Clue) -> Option<()> {
        let (row, column) = outside_place(self.grid, &clue.cells)?;
        let number = clue.kind.target()?;
        let text = match clue.kind {
            ClueKind::NumberedRoom(_) => format!(":{number}:"),
            ClueKind::HiddenSkyscraper(_) => format!("|{number}|"),
            ClueKind::FullRank(..) => format!("#{number}"),
            _ => number.to_string(),
        };
        let first = centre(clue.cells[0]);
        let step = first - point(f64::from(column) + 0.5, f64::from(row) + 0.5) * CELL;
        let diagonal = !share_side(clue.cells[0], clue.cells[1]);
        let mut spots = [1.0, 1.8, 2.6].into_iter().map(|steps| first - step * steps);
        let at = spots.find(|&at| self.claim(at).is_some())?;
        self.include(at, CELL * 0.42);
        match clue.kind {
            ClueKind::XSum(_) => self.marks.circle(at, 19.0, stroke(BLACK, 1.2)),
            ClueKind::Skyscraper(_) if self.grid.family() != Family::Towers => {
                self.marks.square(at, point(17.0, 17.0), stroke(BLACK, 1.2));
            }
            _ => {}
        }
        if diagonal || matches!(clue.kind, ClueKind::LittleKiller(_)) {
            let way = at.towards(first);
            self.marks.line([at + way * 19.0, at + way * 33.0], stroke(BLACK, 1.8));
            self.marks.chevron(at + way * 33.0, way * 6.0, stroke(BLACK, 1.8));
        }
        self.marks.text(at, fitted(&text, 24.0, 30.0), BLACK, &text);
        Some(())
    }
}
