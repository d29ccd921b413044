//! JSON that is safe to print.

use serde::Serialize;
use std::borrow::Cow;
use std::fmt::Write;

/// A value as JSON, with no line end.
pub fn to_string(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("results have only string keys");
    match escaped(&text) {
        Cow::Borrowed(_) => text,
        Cow::Owned(escaped) => escaped,
    }
}

/// The same JSON, with the characters that could steer a terminal, reorder a line or end one written as escapes.
/// They can stand only inside strings, where an escape means the same.
pub fn escaped(json: &str) -> Cow<'_, str> {
    // A fold has no early exit, so it is vectorised.
    if json.bytes().fold(0, u8::max) < 0x7f {
        return json.into();
    }
    let mut text = String::with_capacity(json.len());
    for symbol in json.chars() {
        match symbol {
            '\u{7f}'..='\u{9f}'
            | '\u{61c}'
            | '\u{200e}'..='\u{200f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' => _ = write!(text, "\\u{:04x}", u32::from(symbol)),
            _ => text.push(symbol),
        }
    }
    text.into()
}
