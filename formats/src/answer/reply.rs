//! Finding the answer in a reply that a language model wrote.

use super::read_answer;
use gridpuzzle_families::{Grid, Value};

/// Only the end of a longer reply is searched. The answer comes last.
const MOST_BYTES: usize = 1 << 20;
/// The stretches of a reply that are tried.
const MOST_TRIES: usize = 2_000;
/// What LaTeX and Markdown put round the cells of a table.
const MARKUP: &[(&str, &str)] =
    &[("\\\\", "\n"), ("\\hline", " "), ("\\quad", " "), ("\\,", " "), ("&", " "), ("$", " "), ("**", ""), ("`", "")];

/// The answer that a reply gives, or `None` if no part of it reads as one.
///
/// It looks in the last `<answer>` tags, then in `\boxed{}`, then in fences and prose. There a later grid comes before
/// an earlier one, since a reply works towards its answer, and a grid with no blanks before one with some.
pub fn find_answer(grid: &Grid, reply: &str) -> Option<Vec<Option<Value>>> {
    let start = (reply.len().saturating_sub(MOST_BYTES)..).find(|&at| reply.is_char_boundary(at))?;
    let reply = &reply[start..];
    let marked = [tagged(reply), boxed(reply), Some(reply)];
    marked.into_iter().flatten().find_map(|text| best_in(grid, text))
}

fn tagged(reply: &str) -> Option<&str> {
    let lower = reply.to_ascii_lowercase();
    let start = lower.rfind("<answer>")? + "<answer>".len();
    Some(&reply[start..lower[start..].find("</answer>").map_or(reply.len(), |length| start + length)])
}

fn boxed(reply: &str) -> Option<&str> {
    let inside = reply.rsplit_once("\\boxed{")?.1;
    Some(&inside[..closing(inside, ['{', '}'])?])
}

/// Where the bracket closes that was opened just before the text.
fn closing(text: &str, [open, close]: [char; 2]) -> Option<usize> {
    let mut depth = 1;
    text.find(|symbol: char| {
        depth += i32::from(symbol == open) - i32::from(symbol == close);
        depth == 0
    })
}

fn best_in(grid: &Grid, text: &str) -> Option<Vec<Option<Value>>> {
    let plain = without_markup(text);
    let mut partial = None;
    for text in [text, &plain] {
        let mut stretches = [vec![text], bracketed(text), blocks(text), lines(text, grid)].concat();
        // The one that ends last comes first, and of those the longest.
        stretches.sort_by_key(|it| std::cmp::Reverse((it.trim_end().as_bytes().as_ptr_range().end, it.len())));
        let read = stretches.into_iter().take(MOST_TRIES).filter_map(|stretch| read_answer(grid, stretch).ok());
        for values in read.filter(|values| values.iter().any(Option::is_some)) {
            if !values.contains(&None) {
                return Some(values);
            }
            partial.get_or_insert(values);
        }
    }
    partial
}

fn without_markup(text: &str) -> String {
    let mut plain = MARKUP.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    for command in ["\\begin{", "\\end{"] {
        let mut parts = plain.split(command);
        let first = parts.next().unwrap_or_default();
        let after_name = |part: &'_ str| -> String {
            let rest = part.split_once('}').map_or(part, |(_, rest)| rest);
            let columns = rest.strip_prefix('{').and_then(|columns| columns.split_once('}'));
            format!("\n{}", columns.map_or(rest, |(_, rest)| rest))
        };
        plain = first.to_owned() + &parts.map(after_name).collect::<String>();
    }
    // Such as `Row 3: 1 2 3 4`.
    let unlabelled = |line: &'_ str| -> String {
        let is_label = |label: &str| label.trim_start_matches(['-', '*', ' ']).to_ascii_lowercase().starts_with("row");
        line.split_once(':').filter(|(label, _)| label.len() < 12 && is_label(label)).map_or(line, |it| it.1).to_owned()
            + "\n"
    };
    plain.lines().map(unlabelled).collect()
}

/// The outermost lists and objects.
fn bracketed(mut text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    for _ in 0..MOST_TRIES {
        let Some(start) = text.find(['[', '{']) else { break };
        let brackets = if text[start..].starts_with('[') { ['[', ']'] } else { ['{', '}'] };
        let end = closing(&text[start + 1..], brackets).map_or(start + 1, |length| start + length + 2);
        found.push(&text[start..end]);
        text = &text[end..];
    }
    found
}

fn is_prose(line: &str) -> bool {
    let is_word = |word: &str| word.len() > 2 && word.contains(['a', 'e', 'i', 'u', 'y']);
    line.trim_start().starts_with("```") || line.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
}

/// The runs of lines between sentences and fences, whole and cut at their blank lines.
fn blocks(text: &str) -> Vec<&str> {
    let runs = |ends: fn(&str) -> bool| {
        let mut runs = Vec::new();
        let mut start = 0;
        let mut at = 0;
        for line in text.split_inclusive('\n') {
            if ends(line) {
                runs.push(&text[start..at]);
                start = at + line.len();
            }
            at += line.len();
        }
        runs.push(&text[start..]);
        runs
    };
    let mut all = [runs(is_prose), runs(|line| is_prose(line) || line.trim().is_empty())].concat();
    all.retain(|run| !run.trim().is_empty());
    all
}

/// What follows the last colon of each line, and each word, if they are long enough to hold all the cells.
fn lines<'a>(text: &'a str, grid: &Grid) -> Vec<&'a str> {
    let ends = text.lines().filter_map(|line| Some(line.rsplit_once(':')?.1));
    let trimmed = |part: &'a str| part.trim().trim_matches(['"', '\'', '.', ',']);
    let long = ends.chain(text.split_whitespace()).map(trimmed).filter(|part| part.len() >= grid.cells().count());
    long.collect()
}
