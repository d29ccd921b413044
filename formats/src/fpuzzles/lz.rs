//! lz-string decompression in its Base64 flavour. The `lz-str` crate cannot cap its output, so it only compresses.

use crate::error::{Fault, Parsed};
use crate::limits::DECOMPRESSED_CHARS;
use crate::text::characters;
use std::ops::Range;

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

struct Bits {
    sextets: Vec<u8>,
    next: usize,
}

impl Bits {
    /// A number whose lowest bit comes first.
    fn number(&mut self, width: u32) -> Option<usize> {
        (0..width).try_fold(0, |number, place| {
            let bit = self.sextets.get(self.next / 6)? >> (5 - self.next % 6) & 1;
            self.next += 1;
            Some(number | usize::from(bit) << place)
        })
    }
}

/// Decompresses the payload of a link, which words may follow on its line.
pub(crate) fn decompress_link(payload: &str) -> Parsed<String> {
    decompress(payload).or_else(|fault| {
        let end = payload.find([',', ';', '.', '\'', ')', '(', '!']);
        end.and_then(|end| decompress(&payload[..end]).ok()).ok_or(fault)
    })
}

pub(crate) fn decompress(payload: &str) -> Parsed<String> {
    // Form decoding on the way turns `+` into a space.
    let sextet = |letter| ALPHABET.find(if letter == " " { "+" } else { letter }).map(|at| at as u8);
    let sextets = characters(payload.split('=').next().unwrap_or(payload))
        .map(|letter| sextet(letter).ok_or_else(|| Fault::expected("a Base64 character", letter)))
        .collect::<Parsed<_>>()?;
    let mut units = Vec::new();
    match expand(Bits { sextets, next: 0 }, &mut units) {
        Some(()) => Ok(String::from_utf16_lossy(&units)),
        None if units.len() > DECOMPRESSED_CHARS => {
            Err(Fault::new(payload, format!("the link expands past the limit of {DECOMPRESSED_CHARS} characters")))
        }
        None => Err(Fault::new(payload, "the link is damaged: it was cut short, or a `//` in it has become `/`")),
    }
}

/// Every string of the table is a range of the output so far.
fn expand(mut bits: Bits, output: &mut Vec<u16>) -> Option<()> {
    let mut table: Vec<Range<usize>> = vec![0..0; 3];
    let mut previous: Option<Range<usize>> = None;
    while output.len() <= DECOMPRESSED_CHARS {
        let start = output.len();
        match bits.number(table.len().ilog2() + 1)? {
            2 => return Some(()),
            code @ (0 | 1) => {
                output.push(bits.number(8 << code)? as u16);
                table.push(start..start + 1);
            }
            code if code == table.len() => {
                output.extend_from_within(previous.clone()?);
                output.push(output[start]);
            }
            code => output.extend_from_within(table.get(code)?.clone()),
        }
        table.extend(previous.replace(start..output.len()).map(|previous| previous.start..start + 1));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undoes_an_independent_compressor() {
        for text in ["", "{}", "aaaa", "abababababab", "6×6 — 数独 🙂", &"r1c1,".repeat(500)] {
            assert_eq!(decompress(&lz_str::compress_to_base64(text)).unwrap(), text);
        }
    }
}
