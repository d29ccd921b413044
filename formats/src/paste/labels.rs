//! The names of rows and columns round a grid: a forum's `A` to `I`, `r1` and `c1`, or the index of a data frame.

use crate::classic::layout::{has_cells, is_bar, words};
use crate::text::{characters, has_word, is_digits};
use crate::values::is_null;
use gridpuzzle_families::limits;

/// Fewer labels in order could be cells.
const FEWEST: usize = 4;

/// The text without its labels, if it has any. A grid that need not be square must have labels on both sides.
pub(super) fn strip(text: &str, is_square: bool) -> Option<String> {
    let mut content: Vec<_> = text.lines().filter(|line| !is_frame(line)).collect();
    let mut has_changed = false;
    let mut start = 0;
    while start < content.len() {
        let grid = strip_rows(&mut content, start, is_square);
        let grid = grid.or_else(|| strip_header(&mut content, start, is_square));
        has_changed |= grid.is_some();
        start += grid.unwrap_or(1);
    }
    if !has_changed {
        return None;
    }
    let mut content = content.into_iter();
    let lines = text.lines().map(|line| if is_frame(line) { line } else { content.next().unwrap_or(line) });
    Some(lines.flat_map(|line| [line, "\n"]).collect())
}

fn is_frame(line: &str) -> bool {
    let is_rule = ["--", "==", "──", "══", "━━"].iter().any(|rule| line.contains(rule));
    line.trim().is_empty() || is_rule && !line.contains(char::is_alphanumeric)
}

/// The part of a label that all share, and its place in the order.
fn ordinal(label: &str) -> Option<(&str, usize)> {
    // Data frames write whole numbers as `4.0`.
    let label = label.strip_suffix(".0").filter(|whole| is_digits(whole)).unwrap_or(label);
    let prefix = label.trim_end_matches(|ch: char| ch.is_ascii_digit());
    match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(("letter", usize::from(letter.to_ascii_lowercase() - b'a'))),
        _ if prefix.len() > 7 || !prefix.chars().all(|ch| ch.is_ascii_alphabetic() || ch == '_') => None,
        _ => Some((prefix, label[prefix.len()..].parse().ok().filter(|&place| place <= limits::SIDE)?)),
    }
}

/// How many of the labels, from the first, count up from 0, 1 or `A`.
fn count_in_order<'a>(labels: impl Iterator<Item = &'a str>) -> usize {
    let mut ordinals = labels.map_while(ordinal);
    let Some((prefix, mut last)) = ordinals.next().filter(|&(_, place)| place <= 1) else { return 0 };
    let mut count = 1;
    for (other, place) in ordinals {
        // SudokuWiki's rows go from H to J.
        let skips_i = prefix == "letter" && last == 7 && place == 9;
        if other != prefix || place != last + 1 && !skips_i {
            break;
        }
        last = place;
        count += 1;
    }
    count
}

/// The number of columns that a line names, perhaps after a name for the corner.
fn header_width(line: &str) -> Option<usize> {
    let width = |labels: &[&str]| Some(labels.len()).filter(|&all| all == count_in_order(labels.iter().copied()));
    let labels: Vec<_> = words(line).take(limits::SIDE + 2).collect();
    let after_corner = labels.split_first().filter(|(corner, _)| corner.len() > 1 && !is_digits(corner));
    let letters: Vec<_> = labels.iter().flat_map(|label| characters(label)).take(limits::SIDE).collect();
    let widths = [width(&labels), after_corner.and_then(|(_, labels)| width(labels)), width(&letters)];
    widths.into_iter().flatten().find(|&width| width >= FEWEST - 1)
}

/// Whether a spreadsheet's row names so many columns after an empty corner, though a few names are missing.
fn is_gapped_header(line: &str, width: usize) -> bool {
    let Some(names) = line.strip_prefix([',', ';', '\t']) else { return false };
    let fields = names.split([',', ';', '\t']).map(str::trim);
    let named = fields.clone().enumerate().filter(|(_, name)| !name.is_empty() && !is_null(name));
    let is_in_order =
        |first| named.clone().all(|(at, name)| ordinal(name).is_some_and(|(_, place)| place == first + at));
    fields.clone().count() == width && 4 * named.clone().count() > 3 * width && [0, 1].into_iter().any(is_in_order)
}

/// The first word of a line, and the cells after it.
fn split_label(line: &str) -> Option<(&str, &str)> {
    let text = line.trim_start_matches(|ch: char| ch == ' ' || ch == '"' || is_bar(ch));
    let text = ["Row ", "row ", "ROW "].iter().find_map(|word| text.strip_prefix(word)).unwrap_or(text);
    let (label, rest) = text.split_at(text.find(|ch: char| !ch.is_ascii_alphanumeric() && ch != '_')?);
    let rest = rest.strip_prefix(".0").filter(|rest| rest.starts_with([',', ';', '\t'])).unwrap_or(rest);
    let rest = rest.strip_prefix('"').unwrap_or(rest);
    let is_apart = rest.starts_with(|ch: char| ch.is_whitespace() || is_bar(ch));
    let cells = rest.strip_prefix([',', ';', '\t', ':', ')']).or(is_apart.then_some(rest))?;
    Some((label, cells))
}

/// Whether a line beside a grid could be one more of its rows.
fn is_row(line: Option<&&str>, width: usize) -> bool {
    line.is_some_and(|line| has_cells(line, width) && !has_word(line))
}

/// Strips the grid whose first labelled row is at `start`, and gives the number of its rows.
fn strip_rows(lines: &mut [&str], start: usize, is_square: bool) -> Option<usize> {
    let labelled = lines[start..].iter().map_while(|line| split_label(line));
    let height = count_in_order(labelled.clone().map(|(label, _)| label));
    if height < FEWEST - usize::from(!is_square) {
        return None;
    }
    let rows: Vec<_> = labelled.take(height).collect();
    let above = start.checked_sub(1).map(|index| &lines[index]);
    let header = above.and_then(|line| header_width(line)).filter(|&width| width == height || !is_square);
    let header = header.or_else(|| above.filter(|line| is_square && is_gapped_header(line, height)).map(|_| height));
    let is_alone = !is_row(above, height + 1) && !is_row(lines.get(start + height), height + 1);
    let width = header.or((is_square && is_alone).then_some(height))?;
    let cells = cells_of(&rows, width)?;
    lines[start..start + height].copy_from_slice(&cells);
    if header.is_some() {
        lines[start - 1] = "";
    }
    // Names below the grid may be the header of the next one.
    let is_last = lines.get(start + height + 1).is_none_or(|line| split_label(line).is_none() || has_word(line));
    if let Some(footer) = lines.get_mut(start + height).filter(|line| is_last && header_width(line) == Some(width)) {
        *footer = "";
    }
    Some(height)
}

/// The rows without their labels, if that leaves each with `width` cells. A label may stand at both ends.
fn cells_of<'a>(rows: &[(&'a str, &'a str)], width: usize) -> Option<Vec<&'a str>> {
    let once: Vec<_> = rows.iter().map(|&(_, cells)| cells).collect();
    let twice: Option<Vec<_>> = rows.iter().map(|(label, cells)| cells.trim_end().strip_suffix(label)).collect();
    let fits = |cells: &Vec<&str>| cells.iter().all(|row| has_cells(row, width));
    // Where blanks are spaces the cells cannot be counted, but no cell stands outside the frame.
    let is_framed = rows.iter().all(|(label, cells)| !is_digits(label) && cells.trim_start().starts_with(is_bar));
    match twice {
        Some(twice) if !fits(&once) && (fits(&twice) || is_framed) => Some(twice),
        _ => (fits(&once) || is_framed).then_some(once),
    }
}

/// Strips the names of the columns at `start` from a square that has no names for its rows.
fn strip_header(lines: &mut [&str], start: usize, is_square: bool) -> Option<usize> {
    let side = header_width(lines[start]).filter(|&side| is_square && side >= FEWEST)?;
    let rows = lines.get(start + 1..=start + side)?;
    let above = start.checked_sub(1).map(|index| &lines[index]);
    let is_alone = !is_row(above, side) && !is_row(lines.get(start + side + 1), side);
    if !is_alone || !rows.iter().all(|row| has_cells(row, side)) {
        return None;
    }
    lines[start] = "";
    Some(side + 1)
}
