//! Every text format, saved in the ways that editors and word processors save it.

use crate::documented::format_examples;
use crate::support::*;
use gridpuzzle_formats::{ReadOptions, Reader};
use std::io::{self, Read};

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn curly(text: &str) -> String {
    let mut quotes = ['“', '”'].into_iter().cycle();
    text.chars().map(|ch| if ch == '"' { quotes.next().unwrap() } else { ch }).collect()
}

#[test]
fn each_way_of_saving_gives_the_same_puzzle() {
    for text in format_examples() {
        let (expected, marked) = (grid(text), format!("\u{feff}{text}"));
        let variants: [(&str, Vec<u8>); 16] = [
            ("BOM", marked.clone().into()),
            ("UTF-16 LE", utf16(&marked, u16::to_le_bytes)),
            ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
            ("Latin-1 comment", [b"# caf\xe9\n", text.as_bytes()].concat()),
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("no last line end", text.trim_end().into()),
            ("DOS end mark", format!("{text}\u{1a}").into()),
            ("tabs", text.replace(' ', "\t").into()),
            ("non-breaking spaces", text.replace(' ', "\u{a0}").into()),
            ("curly quotes", curly(text).into()),
            ("ellipses", text.replace("...", "…").into()),
            ("title", format!("Monday's puzzle, no. 12\n\n{text}").into()),
            ("Markdown fence", format!("```text\n{text}```\n").into()),
            ("blank rows", format!("\n{}", text.replace('\n', "\n\n")).into()),
            ("spaces round lines", format!("  {}", text.replace('\n', "  \n  ")).into()),
        ];
        for (name, bytes) in variants {
            let found: Vec<_> =
                read_all(bytes).into_iter().map(|result| result.map(|entry| entry.into_grid())).collect();
            assert_eq!(found, [Ok(expected.clone())], "{name} of\n{text}");
        }
    }
}

#[test]
fn letter_case_is_free_where_it_carries_no_meaning() {
    let is_case_free =
        |text: &&str| !text.contains("://") && !text.contains('{') && !text.starts_with(char::is_numeric);
    for text in format_examples().filter(is_case_free) {
        assert_eq!(grid(text.to_uppercase()), grid(text), "{text}");
        assert_eq!(grid(text.to_lowercase()), grid(text), "{text}");
    }
}

#[test]
fn a_pipe_may_deliver_one_byte_at_a_time() {
    struct Trickle<'a>(&'a [u8]);
    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    let read = |text: &str| -> Vec<_> {
        Reader::new(Trickle(text.as_bytes()), "in", &ReadOptions::default()).map(Result::unwrap).collect()
    };
    for text in format_examples() {
        assert_eq!(read(text)[0].grid(), &grid(text));
    }
    let lines: Vec<_> = read(&format!("{PUZZLE}\r\n").repeat(3)).iter().map(|entry| entry.line()).collect();
    assert_eq!(lines, [1, 2, 3]);
}

#[test]
fn input_without_a_puzzle_gives_one_error() {
    for text in ["", "\n\n", "# only a comment", "Dear diary", "puzzle,solution\n", "[]", "\u{feff}"] {
        refused(text, "expected");
    }
    refused(b"PK\x03\x04\x14\x00\x00\x00\x08\x00", "binary file");
}

#[test]
fn messages_cannot_steer_a_terminal() {
    let error = refused("{\"givens\":[[0]],\"rules\":[{\"type\":\"\\u001b[2j\"}]}", "\\u{1b}[2j");
    assert!(!error.to_string().contains('\u{1b}'));
}
