//! SudokuPad's shortened JSON, which has bare keys, single quotes, abbreviations and empty slots.

use crate::error::{Fault, Parsed};
use crate::limits::PAYLOAD_NESTING;

const KEYS: [(&str, &str); 25] = [
    ("a", "arrows"),
    ("c", "color"),
    ("c1", "borderColor"),
    ("c2", "backgroundColor"),
    ("ca", "cages"),
    ("ce", "cells"),
    ("cs", "cellSize"),
    ("ct", "center"),
    ("d", "duration"),
    ("d2", "d"),
    ("fs", "fontSize"),
    ("h", "height"),
    ("hl", "headLength"),
    ("l", "lines"),
    ("o", "overlays"),
    ("r", "rounded"),
    ("re", "regions"),
    ("t", "title"),
    ("te", "text"),
    ("th", "thickness"),
    ("u", "underlays"),
    ("v", "value"),
    ("vd", "videos"),
    ("w", "width"),
    ("wp", "wayPoints"),
];

/// Writes the text out as JSON. Whether that is well formed is for the JSON parser to say.
pub(super) fn expand(text: &str) -> Parsed<String> {
    let mut json = String::with_capacity(2 * text.len());
    let mut open = Vec::new();
    let mut rest = text.trim();
    while let Some(next) = rest.chars().next() {
        let length = match next {
            '{' | '[' if open.len() == PAYLOAD_NESTING => {
                return Err(Fault::new(text, format!("the puzzle is nested more than {PAYLOAD_NESTING} deep")));
            }
            '{' | '[' => {
                open.push(next);
                json.push(next);
                1
            }
            '}' | ']' | ',' | ':' => {
                let follows_no_item = json.ends_with(',') || json.ends_with('[') && next == ',';
                if follows_no_item && open.last() == Some(&'[') {
                    json.push_str("{}");
                }
                if matches!(next, '}' | ']') {
                    open.pop();
                }
                json.push(next);
                1
            }
            '\'' | '"' => add_string(&mut json, rest, next)?,
            _ => {
                let length = rest.find(['{', '}', '[', ']', ',', ':', '\'', '"']).unwrap_or(rest.len());
                add_word(&mut json, rest[..length].trim(), rest[length..].starts_with(':'));
                length
            }
        };
        rest = &rest[length..];
    }
    Ok(json)
}

/// Copies the string that the text begins with, and returns its length there.
fn add_string(json: &mut String, text: &str, quote: char) -> Parsed<usize> {
    json.push('"');
    let mut characters = text.char_indices().skip(1);
    while let Some((at, ch)) = characters.next() {
        match ch {
            _ if ch == quote => {
                json.push('"');
                return Ok(at + 1);
            }
            '\\' => match characters.next() {
                Some((_, '\'')) => json.push('\''),
                Some((_, escaped)) => json.extend(['\\', escaped]),
                None => break,
            },
            '"' => json.push_str("\\\""),
            _ => json.push(ch),
        }
    }
    Err(Fault::new(text, "the puzzle ends in the middle of a string"))
}

fn add_word(json: &mut String, word: &str, is_key: bool) {
    let follows_key = json.ends_with(':');
    let is_colour = word.len() == 6 && word.chars().all(|digit| digit.is_ascii_hexdigit());
    match word {
        _ if is_key => {
            let key = KEYS.iter().find(|(short, _)| *short == word).map_or(word, |(_, key)| key);
            json.extend(["\"", key, "\""]);
        }
        "t" if follows_key => json.push_str("true"),
        "f" if follows_key => json.push_str("false"),
        "#0" => json.push_str("\"#000000\""),
        "#F" => json.push_str("\"#FFFFFF\""),
        _ if follows_key && is_colour => json.extend(["\"#", word, "\""]),
        _ => json.push_str(word),
    }
}
