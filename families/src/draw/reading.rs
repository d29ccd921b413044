//! Reading a solution back from its sheet.

use super::View;
use super::glyphs::{STRANDS, WIDEST_TEXT, states};
use super::sheet::{Sheet, Spacing};
use crate::genre::{Look, Shape};
use crate::{Grid, Key, Layer, Solution, Value};

/// The widest cell: a clue, a colon and a number.
const WIDEST_CELL: usize = WIDEST_TEXT + 8;

fn is_ruled(line: &str) -> bool {
    line.contains(|ch| ('─'..='╿').contains(&ch))
}

/// The solution that some text shows, if it is a sheet with lines or a frame just as [`Grid::format_solution`] draws
/// it. Lines of words may stand round it, and a dot may have become a full stop.
pub fn read_solution(grid: &Grid, text: &str) -> Option<Solution> {
    if !matches!(grid.genre().shape, Shape::Rectangle | Shape::Any) {
        // A plain line of digits is no drawing, and large files have one for each puzzle.
        return text.contains('\n').then(|| super::read_numbers::read_numbers(grid, text))?;
    }
    if !is_ruled(text) {
        return None;
    }
    let lines: Vec<&str> = text.lines().collect();
    let blank = View { answer: Some(&[]), ..View::new(grid, None, false) };
    let narrowest = Sheet::new(&blank, 1).width;
    let widest = if blank.lattice.has(Layer::Numbers) { WIDEST_CELL } else { narrowest };
    (narrowest..=widest).find_map(|width| {
        let sheet = Sheet::new(&blank, width);
        let template = Sheet::new(&blank, width).finish();
        let first_rule =
            lines.iter().position(|line| is_ruled(line) || line.contains('·') || line.contains(".   ."))?;
        let (own, rest) =
            lines.get(first_rule.checked_sub(sheet.origin.0)?..)?.split_at_checked(template.lines().count())?;
        if sheet.spacing == Spacing::Bare || rest.iter().any(|line| is_ruled(line)) {
            return None;
        }
        let solution = Page::new(&sheet, &template, own).solution()?;
        let plain = |line: &str| line.trim().replace('·', ".");
        grid.format_solution(&solution).lines().map(plain).eq(own.iter().copied().map(plain)).then_some(solution)
    })
}

/// The characters of a drawing, at the places where its sheet has them.
struct Page<'a> {
    sheet: &'a Sheet<'a>,
    lines: Vec<Vec<char>>,
}

impl<'a> Page<'a> {
    /// In a frame, where a line begins does not depend on the solution, so spaces that it has lost can be put back.
    fn new(sheet: &'a Sheet<'a>, template: &str, lines: &[&str]) -> Self {
        let aligned = |(model, line): (&str, &&str)| match sheet.has_frame() {
            true => model.chars().take_while(|&ch| ch == ' ').chain(line.trim_start().chars()).collect(),
            false => line.chars().collect(),
        };
        Self { sheet, lines: template.lines().zip(lines).map(aligned).collect() }
    }

    fn at(&self, y: usize, x: usize) -> char {
        self.lines.get(y).and_then(|line| line.get(x)).copied().unwrap_or(' ')
    }

    fn solution(&self) -> Option<Solution> {
        self.sheet.lattice.keys().into_iter().map(|key| self.value(key)).collect::<Option<_>>().map(Solution::new)
    }

    fn value(&self, key: Key) -> Option<Value> {
        let sheet = self.sheet;
        let (y, x) = sheet.place(key.cell());
        let (top, left) = sheet.corner(key.cell());
        let strands = |way: usize, symbol| STRANDS[way].iter().position(|&known| known == symbol).unwrap_or(0) as Value;
        let [level, upright] = if sheet.room_of.is_empty() { ['─', '│'] } else { ['━', '┃'] };
        Some(match (key, key.linked()) {
            (_, Some([from, to])) if from.row == to.row => strands(0, self.at(y, x + 1)),
            (_, Some(_)) => strands(1, self.at(y + 1, x)),
            (Key::Horizontal(_), _) => (self.at(top, left + 1) == level).into(),
            (Key::Vertical(_), _) => (self.at(top + 1, left) == upright).into(),
            _ if sheet.lattice.has(Layer::Shading) => {
                states(sheet.grid().genre().look)[1]?.contains(self.at(y, x)).into()
            }
            _ => self.number(key, &(x + 1 - sheet.width..=x).map(|x| self.at(y, x)).collect::<String>())?,
        })
    }

    fn number(&self, key: Key, text: &str) -> Option<Value> {
        let grid = self.sheet.grid();
        let text = text.rsplit([':', ' ', '─']).next()?;
        match grid.genre().look {
            Look::Letters => (0..=grid.max_value()).find(|&value| Look::Letters.number(value.into()) == text),
            _ => {
                let is_possible = |number: &_| self.sheet.lattice.range(Layer::Numbers).contains(number);
                grid.value_for(key, text.parse().ok().filter(is_possible)?)
            }
        }
    }
}
