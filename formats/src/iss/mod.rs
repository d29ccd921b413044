//! Interactive Sudoku Solver strings: constraints run together, each `.Type~argument~argument`.

mod automata;
mod board;
mod composed;
mod direct;
mod groups;
mod parts;

pub(crate) use parts::{grid_and_rules, is_batch};

use crate::error::{Fault, Parsed};
use crate::text::is_comment;
use crate::{Entry, ReadOptions, values};
use board::{Constraint, Layout};
use gridpuzzle_families::{Cell, Clue, ClueKind, GridBuilder, ValueSet, limits};
use std::collections::BTreeMap;

/// The most steps that reading may take. `Replicate` and rules written out as choices multiply their input.
const MOST_WORK: usize = 2_000_000;

/// Whether the line starts a string of constraints. A line of cells may start with a dot too.
pub(crate) fn recognises(line: &str) -> bool {
    let is_word = matches!(line.trim_start_matches('.').as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]);
    let is_names = |text: &str| text.bytes().all(|byte| byte == b'.' || byte.is_ascii_alphabetic());
    line.starts_with('.') && (is_word || line.split_once('~').is_some_and(|(names, _)| is_names(names)))
}

/// Reads what [`grid_and_rules`] finds.
pub(crate) fn read_with_grid(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let (cells, rules) =
        grid_and_rules(text, options).ok_or_else(|| Fault::expected("a grid and constraints", text))?;
    let grid = parts::read_grid(cells, options)?.into_grid();
    let (shape, is_jigsaw) = (format!(".Shape~{0}x{0}", grid.side()), grid.custom_regions().is_some());
    let string = [shape.as_str(), if is_jigsaw { ".NoBoxes" } else { "" }, &rules.concat()].concat();
    let added = read(&string, &ReadOptions::default()).map_err(|fault| fault.moved_to(rules[0]))?.into_grid();
    if is_jigsaw && ["Jigsaw", "RegionSumLine"].iter().any(|name| string.contains(name)) {
        return Err(Fault::unsupported(rules[0], "constraints on regions beside a layout are not supported"));
    }
    let mut builder = grid.to_builder().clues(added.clues().iter().cloned());
    builder = added.layers().iter().cloned().fold(builder, GridBuilder::layer);
    if let Some(regions) = added.custom_regions().filter(|_| !is_jigsaw) {
        builder = builder.regions(regions.to_vec());
    }
    let givens = added.cells().filter_map(|cell| Some((cell, ValueSet::from_iter([added.given(cell)?]))));
    options.finish(builder.clues(values::allowed_clues(givens)), text)
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    // A mail program may break a line anywhere. The first fault is the one that knows its place.
    let unbroken = |fault| read_string(&text.split_whitespace().collect::<String>(), options).or(Err(fault));
    read_string(text, options).or_else(|fault| if text.trim().contains('\n') { unbroken(fault) } else { Err(fault) })
}

fn read_string(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    let lines = || text.lines().filter(|line| !is_comment(line) && !line.trim().is_empty());
    let items = text.split('.').skip(1).map(str::trim).filter(|item| !item.is_empty());
    let constraints: Vec<_> = items.take(limits::RULES + 1).map(Constraint::new).collect();
    if constraints.len() > limits::RULES {
        return Err(Fault::new(text, format!("there are more rules than the limit of {}", limits::RULES)));
    }
    let mut reader = Reader { board: Layout::new(&constraints)?, work: 0 };
    let (mut rest, mut clues, mut sets) = (&constraints[..], Vec::new(), BTreeMap::<Cell, ValueSet>::new());
    while let Some(first) = rest.first() {
        let is_given = first.is("Given");
        for clue in reader.next(&mut rest, 0)? {
            match clue.kind {
                ClueKind::Allowed(set) if is_given => {
                    sets.entry(clue.cells[0]).and_modify(|earlier| *earlier = *earlier & set).or_insert(set);
                }
                _ => clues.push(clue),
            }
        }
    }
    let (sets, extra): (Vec<_>, Vec<_>) = sets.into_iter().partition(|(cell, _)| cell.is_plain());
    let builder = values::restrict(reader.board.builder(), reader.board.digits, sets);
    let builder = builder.clues(values::allowed_clues(extra));
    let mut entry = options.finish(builder.clues(clues), text)?;
    if lines().count() > 1 && lines().all(|line| line.matches('.').count() > 4) {
        entry.warn(
            "the lines were read as one puzzle; to solve several, give each as a link or in its own file".to_owned(),
        );
    }
    Ok(entry)
}

struct Reader {
    board: Layout,
    work: usize,
}

/// The number of rules and cells in some clues.
fn size(clues: &[Clue]) -> usize {
    let table = |clue: &Clue| match &clue.kind {
        ClueKind::Relation(pairs) => pairs.len() / 4,
        ClueKind::Regex(pattern) => pattern.len() / 4,
        ClueKind::Automaton(automaton) => automaton.transitions().len() / 16,
        _ => 0,
    };
    clues.iter().map(|clue| 1 + clue.cells.len() + table(clue) + size(clue.parts())).sum()
}

impl Reader {
    /// Reads one constraint, or a whole group up to its `End`, as clues that must all hold.
    fn next(&mut self, rest: &mut &[Constraint], depth: usize) -> Parsed<Vec<Clue>> {
        let constraint = rest[0];
        *rest = &rest[1..];
        if depth > limits::NESTING {
            return Err(Fault::new(constraint.text, format!("rules are nested more than {} deep", limits::NESTING)));
        }
        let clues = if constraint.is("Or") {
            vec![composed::any_of(self.group(constraint, rest, depth)?.into_iter().map(composed::all_of))]
        } else if constraint.is("And") {
            self.group(constraint, rest, depth)?.concat()
        } else if constraint.is("Replicate") {
            self.replicate(constraint, rest, depth)?
        } else if constraint.is("End") || depth > 0 && constraint.is_layout() {
            return Err(Fault::expected("a rule that may stand here", constraint.text));
        } else {
            direct::read(&self.board, constraint)?
        };
        self.work += constraint.text.len() / 4 + 1 + size(&clues);
        if self.work > MOST_WORK {
            return Err(constraint.past_limit(MOST_WORK, "rules and cells in all, once written out"));
        }
        Ok(clues)
    }

    fn group(&mut self, opener: Constraint, rest: &mut &[Constraint], depth: usize) -> Parsed<Vec<Vec<Clue>>> {
        let mut members = Vec::new();
        while !rest.first().ok_or_else(|| Fault::expected("an `.End` for this group", opener.text))?.is("End") {
            members.push(self.next(rest, depth + 1)?);
        }
        *rest = &rest[1..];
        Ok(members)
    }

    /// Reads the group once for each target cell, shifted so that its origin lies there.
    fn replicate(&mut self, opener: Constraint, rest: &mut &[Constraint], depth: usize) -> Parsed<Vec<Clue>> {
        let (template, outer_shift, mut clues) = (*rest, self.board.shift, Vec::new());
        let mut arguments = opener.arguments();
        let targets = board::bits(arguments.next().unwrap_or_default())?;
        self.board.shift = (0, 0);
        let origin = arguments.next().map_or(Ok(Cell::new(0, 0)), |name| self.board.cell(name))?;
        self.group(opener, rest, depth)?;
        let group = self.board.group_of(origin).into_owned();
        let onwards = &group[group.partition_point(|&cell| cell < origin)..];
        for bit in (0..targets.len()).filter(|&bit| targets[bit]) {
            let target = onwards.get(bit).ok_or_else(|| Fault::expected("targets that are cells", opener.text))?;
            let step = |to: u16, from: u16| to.wrapping_sub(from) as i16;
            self.board.shift =
                (outer_shift.0 + step(target.row, origin.row), outer_shift.1 + step(target.column, origin.column));
            clues.extend(self.group(opener, &mut &*template, depth)?.concat());
        }
        self.board.shift = outer_shift;
        Ok(clues)
    }
}
