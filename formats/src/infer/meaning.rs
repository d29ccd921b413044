//! The clues that a statement makes of its figures.
//!
//! Most rules are a kind of clue, by its `type` in JSON. The rest are composed here, in `lines` and in `whole_grid`.

use super::figure::Figure;
use super::{lines, pairs};
use crate::drawing::Form;
use crate::prose::Statement;
use crate::shapes::share_a_side;
use gridpuzzle_families::{Cell, Clue, ClueKind, Grid, Value};
use std::collections::BTreeMap;
use std::ops::Range;

/// The figures of a puzzle, and the grid that they lie on.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) grid: &'a Grid,
    pub(super) figures: &'a [Figure],
}

/// Some clues, and the places of the figures that they account for.
#[derive(Default)]
pub(super) struct Meaning {
    pub(super) clues: Vec<Clue>,
    pub(super) figures: Vec<usize>,
    /// Figures that are only parts of those, such as bulbs.
    pub(super) parts: Vec<usize>,
}

/// The kind of clue with this `type` and number. It is `None` if the kind needs a number and there is none.
pub(super) fn kind(rule: &str, number: Option<u64>) -> Option<ClueKind> {
    let small = Value::try_from(number.unwrap_or(1)).ok()?;
    let kind = ClueKind::every(small, &[], &[]).find(|kind| kind.name() == rule)?;
    (number.is_some() || kind.target().is_none()).then_some(kind)
}

/// The relation or else the kind of clue that has this name, with the statement's numbers.
pub(super) fn stated_kind(grid: &Grid, rule: &str, statement: &Statement) -> Option<ClueKind> {
    pairs::relation(grid, rule, &statement.numbers).or_else(|| kind(rule, number(statement)))
}

/// The sentence's own number, or else the rule's usual one.
pub(super) fn number(statement: &Statement) -> Option<u64> {
    statement.numbers.first().copied().or(statement.topic.number)
}

impl Scene<'_> {
    pub(super) fn meaning(self, statement: &Statement, chosen: &[usize]) -> Meaning {
        let is_on_cells = |form: &Form| matches!(form, Form::Circle | Form::Square | Form::Diamond | Form::Shade);
        let is_on_lines = |form: &Form| matches!(form, Form::Line | Form::Thermometer);
        let all = |clues: Option<Vec<Clue>>| {
            clues.map_or_else(Meaning::default, |clues| Meaning { clues, figures: chosen.to_vec(), parts: Vec::new() })
        };
        match statement.topic.rule {
            _ if chosen.is_empty() => Meaning::default(),
            "equal-sums" | "different-sums" | "clone" => all(self.compare(statement.topic.rule, chosen)),
            _ if statement.forms().iter().all(is_on_cells) => all(self.of_cells(statement, chosen)),
            _ if statement.topic.rule != "distinct-digits" && statement.forms().iter().all(is_on_lines) => {
                lines::meaning(self, statement, chosen)
            }
            _ => {
                let mut meaning = Meaning::default();
                for &place in chosen {
                    let Some(mut clues) = self.of_figure(statement, &self.figures[place]) else { continue };
                    meaning.clues.append(&mut clues);
                    meaning.figures.push(place);
                    meaning.parts.extend(&self.figures[place].parts);
                }
                if statement.topic.rule == "sum" {
                    self.add_shared_totals(chosen, &mut meaning);
                }
                meaning
            }
        }
    }

    /// Cages with the same letter for a total have one sum.
    fn add_shared_totals(self, chosen: &[usize], meaning: &mut Meaning) {
        let mut by_letter: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for &place in chosen {
            let label = &self.figures[place].label;
            // O and E stand for odd and even.
            if label.len() == 1 && label.starts_with(|ch: char| ch.is_ascii_alphabetic() && !"OEoe".contains(ch)) {
                by_letter.entry(label).or_default().push(place);
            }
        }
        for places in by_letter.into_values().filter(|places| places.len() > 1) {
            let groups: Vec<_> = places.iter().map(|&place| self.figures[place].cells.clone()).collect();
            meaning.clues.push(Clue::equal_sums(&groups));
            meaning.figures.extend(places);
        }
    }

    /// The rule on one figure, unless its label makes no sense.
    fn of_figure(self, statement: &Statement, figure: &Figure) -> Option<Vec<Clue>> {
        let cells = &figure.cells;
        let on_cells = |kind: ClueKind| (!cells.is_empty()).then(|| vec![Clue::new(kind, cells.clone())]);
        let digits = || figure.label.chars().filter(|ch| !ch.is_whitespace() && *ch != ',').map(|ch| ch.to_digit(10));
        let highest_sum = cells.len() as u64 * u64::from(self.grid.max_value());
        let rule = statement.topic.rule;
        match (rule, figure.form) {
            ("distinct-digits", _) => {
                let occurs = |digit| Clue::new(ClueKind::Quadruple(vec![digit]), lines::once_each(cells));
                let count = usize::try_from(number(statement)?).ok()?;
                Some(vec![ClueKind::Exactly(count, self.grid.digits().iter().map(occurs).collect()).into()])
            }
            ("all-different", Form::Diagonal) if cells[0] == Cell::new(0, 0) => Some(vec![ClueKind::Diagonal.into()]),
            ("all-different", Form::Diagonal) => Some(vec![ClueKind::AntiDiagonal.into()]),
            ("all-different" | "renban", _) => on_cells(kind(rule, None)?),
            ("arrow", Form::Line) => {
                Some(figure.from_bulb.iter().map(|it| Clue::new(ClueKind::Arrow(1), it.clone())).collect())
            }
            ("first-cells-sum", _) => {
                let first = cells.get(..usize::try_from(number(statement)?).ok()?).filter(|first| !first.is_empty())?;
                Some(vec![Clue::new(ClueKind::Sum(figure.label.parse().ok()?), first.to_vec())])
            }
            ("first-cells-hold", _) => {
                let first = cells.get(..usize::try_from(number(statement)?).ok()?).filter(|first| !first.is_empty())?;
                Some(vec![Clue::new(ClueKind::Quadruple(self.listed_digits(figure)?), first.to_vec())])
            }
            ("arrow", _) => on_cells(ClueKind::Arrow(figure.head)),
            ("average-arrow", _) if figure.head == 1 => {
                let weights = [vec![1 - cells.len() as i32], vec![1; cells.len() - 1]].concat();
                on_cells(ClueKind::WeightedSum(0, weights))
            }
            ("product-arrow", _) if figure.head == 1 => {
                Some(vec![self.any_digit(cells[0], |digit| {
                    Clue::new(ClueKind::Product(digit.into()), cells[1..].iter().copied())
                })])
            }
            ("friendly", _) => Some(cells.iter().map(|&cell| self.friendly(cell)).collect()),
            ("quadruple", _) => on_cells(ClueKind::Quadruple(self.listed_digits(figure)?)),
            ("anti-quadruple", _) => {
                let listed = self.listed_digits(figure)?;
                on_cells(ClueKind::Allowed(self.grid.digits().iter().filter(|it| !listed.contains(it)).collect()))
            }
            ("odd-sum" | "even-sum" | "prime-sum" | "square-sum" | "multiple-sum", _) => {
                // Such a sentence is about the cages with no total, unless their labels are the factors.
                let label_is_factor = rule == "multiple-sum" && number(statement).is_none();
                if !figure.label.is_empty() && !label_is_factor {
                    return None;
                }
                let factor = number(statement).or(figure.label.parse().ok());
                let sums = (0..=highest_sum).filter(|&sum| is_sum_of_kind(rule, sum, factor));
                Some(vec![any_sum(sums, cells)?])
            }
            ("look-and-say", _) => {
                let digits: Vec<_> = digits().map(|digit| Some(digit? as Value)).collect::<Option<_>>()?;
                let counts: Vec<_> = digits.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect();
                on_cells(ClueKind::LookAndSay(counts)).filter(|_| !digits.is_empty() && digits.len() % 2 == 0)
            }
            ("sum", Form::Cage) if figure.label == "?" => Some(Vec::new()),
            ("sum", _) if statement.numbers.len() > 1 && figure.label.is_empty() => {
                Some(vec![any_sum(statement.numbers.iter().copied(), cells)?])
            }
            ("sum" | "little-killer", _) if figure.label.starts_with(['<', '>', '≤', '≥']) => {
                Some(vec![any_sum(bounded_sums(&figure.label, highest_sum)?, cells)?])
            }
            _ if figure.label.is_empty() => match stated_kind(self.grid, rule, statement) {
                Some(kind) => on_cells(kind),
                None => (figure.form == Form::Cage).then(Vec::new),
            },
            _ => on_cells(kind(rule, Some(figure.label.parse().ok()?))?),
        }
    }

    /// A question mark among them stands for any digit.
    fn listed_digits(self, figure: &Figure) -> Option<Vec<Value>> {
        let listed = figure.label.chars().filter(|ch| !ch.is_whitespace() && !",?".contains(*ch));
        let values: Vec<_> = listed.map(|ch| Some(ch.to_digit(10)? as Value)).collect::<Option<_>>()?;
        let fits = (1..=4).contains(&values.len()) && values.iter().all(|&value| self.grid.digits().contains(value));
        fits.then_some(values)
    }

    /// The rule on circles, squares, diamonds or coloured cells.
    fn of_cells(self, statement: &Statement, chosen: &[usize]) -> Option<Vec<Clue>> {
        let mut cells: Vec<_> = chosen.iter().map(|&place| self.figures[place].cells[0]).collect();
        cells.sort_unstable();
        cells.dedup();
        Some(match statement.topic.rule {
            "magic-square" => areas(cells).iter().map(|area| magic_square(area)).collect::<Option<_>>()?,
            "friendly" => cells.into_iter().map(|cell| self.friendly(cell)).collect(),
            "all-different" if cells.len() > self.grid.digits().len() => {
                let groups = self.groups(chosen, self.grid.digits().len());
                groups.into_iter().map(|cells| Clue::new(ClueKind::AllDifferent, cells)).collect()
            }
            rule => vec![Clue::new(kind(rule, number(statement))?, cells)],
        })
    }

    /// The cells of each figure. Those of single cells are grouped by colour, and then into areas if a colour has
    /// more than `most`.
    fn groups(self, chosen: &[usize], most: usize) -> Vec<Vec<Cell>> {
        let mut by_colour: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut groups = Vec::new();
        for figure in chosen.iter().map(|&place| &self.figures[place]) {
            match figure.form {
                Form::Cage | Form::Line => groups.push(lines::once_each(&figure.cells)),
                _ => by_colour.entry(figure.colour).or_default().extend(&figure.cells),
            }
        }
        for cells in by_colour.into_values() {
            if cells.len() > most { groups.extend(areas(cells)) } else { groups.push(cells) }
        }
        groups
    }

    fn compare(self, rule: &str, chosen: &[usize]) -> Option<Vec<Clue>> {
        let has_no_total = |place: &usize| self.figures[*place].label.parse::<u64>().is_err() || rule != "equal-sums";
        let mut groups = self.groups(&chosen.iter().copied().filter(has_no_total).collect::<Vec<_>>(), 0);
        if !(2..=MOST_COMPARED).contains(&groups.len()) {
            return None;
        }
        groups.iter_mut().for_each(|group| group.sort_unstable());
        let pairs = (0..groups.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let pairs = pairs.map(|(first, second)| [groups[first].clone(), groups[second].clone()]);
        let clues: Vec<_> = match rule {
            "equal-sums" => vec![Clue::equal_sums(&groups)],
            "different-sums" => pairs.map(|pair| ClueKind::Not(Clue::equal_sums(&pair).into()).into()).collect(),
            _ => pairs.filter(have_one_shape).map(|pair| Clue::new(ClueKind::Clone, pair.concat())).collect(),
        };
        (!clues.is_empty()).then_some(clues)
    }

    /// The cell holds some digit, and the rule for that digit holds.
    fn any_digit(self, cell: Cell, rule: impl Fn(Value) -> Clue) -> Clue {
        let case = |digit| ClueKind::AllOf(vec![allowed([digit], cell), rule(digit)]).into();
        ClueKind::AnyOf(self.grid.digits().iter().map(case).collect()).into()
    }

    /// A friendly digit is the number of its row, column or box.
    fn friendly(self, cell: Cell) -> Clue {
        let region = self.grid.regions().iter().position(|region| region.contains(&cell));
        let places = [Some(cell.row), Some(cell.column), region.map(|region| region as Value)];
        let digits = places.into_iter().flatten().map(|place| place + 1);
        allowed(digits.filter(|&digit| self.grid.digits().contains(digit)), cell)
    }
}

/// The most cages or lines that are compared two by two.
const MOST_COMPARED: usize = 100;
/// The most totals that one cage may choose from.
const MOST_SUMS: usize = 100;

/// The sums that a label such as `<12` allows.
fn bounded_sums(label: &str, most: u64) -> Option<Range<u64>> {
    let mut characters = label.chars();
    let sign = characters.next()?;
    let bound = characters.as_str().trim().parse::<u64>().ok()?.min(most + 1);
    Some(match sign {
        '<' => 0..bound,
        '≤' => 0..bound + 1,
        '>' => bound + 1..most + 1,
        _ => bound..most + 1,
    })
}

fn is_sum_of_kind(rule: &str, sum: u64, factor: Option<u64>) -> bool {
    match rule {
        "odd-sum" => sum % 2 == 1,
        "even-sum" => sum.is_multiple_of(2),
        "prime-sum" => sum > 1 && (2..=sum.isqrt()).all(|divisor| !sum.is_multiple_of(divisor)),
        "square-sum" => sum.isqrt().pow(2) == sum,
        _ => factor.is_some_and(|factor| sum.is_multiple_of(factor)),
    }
}

pub(super) fn any_sum(sums: impl Iterator<Item = u64>, cells: &[Cell]) -> Option<Clue> {
    let cases: Vec<_> = sums.take(MOST_SUMS + 1).map(|sum| Clue::new(ClueKind::Sum(sum), cells.to_vec())).collect();
    (1..=MOST_SUMS).contains(&cases.len()).then(|| ClueKind::AnyOf(cases).into())
}

/// Equal sums along the rows, columns and diagonals of a 3x3 square, whose cells are in reading order.
pub(super) fn magic_square(cells: &[Cell]) -> Option<Clue> {
    const LINES: [[usize; 3]; 8] =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    let square = (0..9).map(|place| cells.first()?.offset(place / 3, place % 3));
    let is_square = square.eq(cells.iter().copied().map(Some));
    is_square.then(|| Clue::equal_sums(&LINES.map(|line| line.map(|place| cells[place]).to_vec())))
}

fn allowed(digits: impl IntoIterator<Item = Value>, cell: Cell) -> Clue {
    Clue::new(ClueKind::Allowed(digits.into_iter().collect()), [cell])
}

fn have_one_shape([one, two]: &[Vec<Cell>; 2]) -> bool {
    let shift = |(a, b): (&Cell, &Cell)| (a.row.wrapping_sub(b.row), a.column.wrapping_sub(b.column));
    one.len() == two.len() && one.iter().zip(two).all(|pair| shift(pair) == shift((&one[0], &two[0])))
}

/// Cuts cells into orthogonally connected areas.
fn areas(mut cells: Vec<Cell>) -> Vec<Vec<Cell>> {
    let mut areas = Vec::new();
    while let Some(start) = cells.pop() {
        let mut area = vec![start];
        let mut reached = 0;
        while let Some(&cell) = area.get(reached) {
            area.extend(cells.extract_if(.., |other| share_a_side(cell, *other)));
            reached += 1;
        }
        area.sort_unstable();
        areas.push(area);
    }
    areas
}
