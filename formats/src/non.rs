//! Steve Simpson's `.non` files: a keyword a line, and a list of runs a line under `rows` and `columns`.

use crate::error::{Fault, Parsed, quote};
use crate::text::{cut_before, is_comment, number};
use crate::values::require_size;
use crate::writer::{Lost, Written, require};
use crate::{Entry, ReadOptions, answer};
use gridpuzzle_families::genre::Marks;
use gridpuzzle_families::{Family, Grid, Side, Spot, Value, limits};

/// Each side, the keyword above its lists, and the keyword that gives their number.
const SECTIONS: [(Side, &str, &str); 2] = [(Side::Left, "rows", "height"), (Side::Top, "columns", "width")];

/// Keywords that say nothing about the rules.
const NOTES: [&str; 10] =
    ["catalogue", "copyright", "license", "licence", "description", "note", "comment", "source", "date", "saved"];

/// The keyword of a line in lower case, and its value without quotes.
fn keyword(line: &str) -> Option<(String, &str)> {
    let line = line.trim();
    let (word, value) = line.split_at(line.find(|ch: char| !ch.is_ascii_alphabetic()).unwrap_or(line.len()));
    let value = value.trim_start_matches([':', '=', ' ', '\t']).trim_end_matches([',', ';']).trim_matches('"');
    (!word.is_empty()).then(|| (word.to_ascii_lowercase(), value))
}

fn opens(line: &str, section: &str) -> bool {
    let mut words = line.split(|ch: char| ch.is_whitespace() || ":,;".contains(ch)).filter(|word| !word.is_empty());
    words.next().is_some_and(|word| word.eq_ignore_ascii_case(section)) && words.next().is_none()
}

pub(crate) fn recognises(text: &str) -> bool {
    let has = |section| text.lines().any(|line| line.len() < 40 && opens(line, section));
    memchr::memchr2(b'w', b'W', text.as_bytes()).is_some() && has("rows") && has("columns")
}

/// One part for each puzzle. The next begins where a keyword comes again, or with the notes just above that.
pub(crate) fn split(text: &str) -> Vec<&str> {
    let mut starts = vec![text];
    let mut seen = Vec::new();
    for line in text.lines() {
        let Some((word, _)) = keyword(line) else { continue };
        if seen.contains(&word) && seen.iter().any(|word| word == "rows") {
            starts.push(line);
            seen.clear();
        }
        if ["catalogue", "title", "width", "height", "rows", "columns"].contains(&word.as_str())
            && !seen.contains(&word)
        {
            seen.push(word);
        }
    }
    cut_before(text, starts.into_iter())
}

fn family() -> Family {
    Family::all().find(|family| family.genre().marks == Marks::Lists).expect("one genre has lists beside its lines")
}

/// The value of a keyword.
fn value<'a>(text: &'a str, wanted: &str) -> Option<&'a str> {
    text.lines().filter_map(keyword).find(|(word, _)| word == wanted).map(|(_, value)| value)
}

/// The lines under a keyword. An empty one is a line with no run only if it is needed to make up their number.
fn section<'a>(text: &'a str, name: &str, size_name: &str) -> Parsed<Vec<&'a str>> {
    let mut from = text.lines().filter(|line| !is_comment(line)).skip_while(|line| !opens(line, name));
    let heading = from.next().ok_or_else(|| Fault::new(text, format!("the file has no `{name}`")))?;
    let mut lines: Vec<_> = from.take_while(|line| keyword(line).is_none()).map(str::trim).collect();
    let size =
        value(text, size_name).map(|size| require_size(number(size, "a size")?, limits::SIDE, size)).transpose()?;
    let is_empty = |line: &str| line.trim_matches([',', ';']).is_empty();
    while lines.len() > size.unwrap_or(0) && lines.pop_if(|line| is_empty(line)).is_some() {}
    let filled = lines.iter().filter(|line| !is_empty(line)).count();
    match size {
        Some(size) if size == filled => lines.retain(|line| !is_empty(line)),
        Some(size) if size != lines.len() => {
            return Err(Fault::new(heading, format!("expected {size} {name}, as `{size_name}` says, found {filled}")));
        }
        _ => {}
    }
    require_size(lines.len(), limits::SIDE, heading).map(|_| lines)
}

fn runs(line: &str) -> Parsed<Vec<Value>> {
    let tokens = line.split(|ch: char| ch.is_whitespace() || ",;\"".contains(ch)).filter(|token| !token.is_empty());
    let runs = tokens.map(|token| number(token, "the length of a run")).collect::<Parsed<Vec<Value>>>()?;
    Ok(if runs == [0] { Vec::new() } else { runs })
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Parsed<Entry> {
    if let Some(colour) = value(text, "color") {
        return Err(Fault::unsupported(colour, "runs of several colours are not supported"));
    }
    let [rows, columns] = SECTIONS.map(|(_, name, size_name)| section(text, name, size_name));
    let sections = [rows?, columns?];
    let mut builder = Grid::builder(family(), sections[0].len(), sections[1].len());
    for ((side, ..), lines) in SECTIONS.into_iter().zip(&sections) {
        for (line, index) in lines.iter().zip(0..) {
            builder = builder.mark(Spot::Outside(side, index), &runs(line)?);
        }
    }
    if let Some(title) = value(text, "title") {
        builder = builder.name(title);
    }
    if let Some(author) = value(text, "by").or_else(|| value(text, "author")) {
        builder = builder.author(author);
    }
    let mut entry = options.finish(builder, text)?;
    if let Some(goal) = value(text, "goal") {
        entry.set_attempt(answer::from_text(entry.grid(), goal));
    }
    let used = ["title", "by", "author", "goal", "width", "height", "rows", "columns"];
    let is_unknown =
        |line: &&str| keyword(line).is_some_and(|(word, _)| ![&used[..], &NOTES].concat().contains(&&*word));
    if let Some(line) = text.lines().find(is_unknown) {
        entry.warn(format!("the line {} was passed over", quote(line.trim())));
    }
    Ok(entry)
}

pub(crate) fn write(grid: &Grid) -> Written {
    require(grid.family() == family(), || Lost::family(grid))?;
    let quoted = |keyword, text: &str| format!("{keyword} \"{}\"", text.replace(|ch: char| ch.is_control(), " "));
    let mut lines = Vec::from_iter(grid.name().map(|name| quoted("title", name)));
    lines.extend(grid.author().map(|author| quoted("by", author)));
    lines.push(format!("width {}\nheight {}", grid.columns(), grid.rows()));
    for (side, name, _) in SECTIONS {
        lines.push(format!("\n{name}"));
        for spot in grid.spots().into_iter().filter(|spot| matches!(spot, Spot::Outside(own, _) if *own == side)) {
            let runs = grid.mark(spot).ok_or_else(|| Lost::new(format!("the free line at {spot}")))?;
            lines.push(grid.mark_name(runs).replace(' ', ","));
        }
    }
    Ok(lines.join("\n"))
}
