//! Bytes to lines, whatever their ends.

use crate::limits::TEXT_BYTES;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Read};

/// Bytes asked of the source at a time.
pub(crate) const CHUNK: usize = 64 << 10;

/// A buffer over the source. Unlike `BufReader` it can look far ahead, and takes a bare CR as a line end.
pub(crate) struct Input<'a> {
    source: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// Whether the source could be a pipe, whose writer waits for an answer before it sends more.
    pub(crate) may_wait: bool,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_return: bool,
}

/// What [`Input::next_line`] found.
pub(crate) enum Line<'a> {
    Text(&'a [u8]),
    TooLong,
    End,
}

impl<'a> Input<'a> {
    pub(crate) fn new(source: impl Read + Send + 'a) -> Self {
        let source = Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source));
        Self { source, may_wait: true, ..Self::of_text("") }
    }

    pub(crate) fn of_text(text: &'a str) -> Self {
        let source = Box::new(text.strip_prefix('\u{feff}').unwrap_or(text).as_bytes());
        Self { source, buffer: Vec::new(), start: 0, end: 0, ended: false, may_wait: false, after_return: false }
    }

    #[inline]
    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Skips buffered bytes that end in LF.
    #[inline]
    pub(crate) fn skip_line(&mut self, length: usize) {
        self.start += length;
        self.after_return = false;
    }

    pub(crate) fn ended(&self) -> bool {
        self.ended
    }

    /// Reads once more. Returns false at the end of the input.
    pub(crate) fn fill(&mut self) -> io::Result<bool> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.buffer.is_empty() {
            // Compiled for size, as in the browser, `resize` would fill it byte by byte.
            self.buffer = vec![0; CHUNK];
        } else if self.buffer.len() < self.end + CHUNK / 2 {
            self.buffer.resize(self.end + CHUNK, 0);
        }
        while !self.ended {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.ended = true,
                Ok(count) => {
                    self.end += count;
                    return Ok(true);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(false)
    }

    /// The next line, without its end. After [`Line::TooLong`] the input is of no further use.
    pub(crate) fn next_line(&mut self) -> io::Result<Line<'_>> {
        if std::mem::take(&mut self.after_return) && (self.start < self.end || self.fill()?) {
            self.start += usize::from(self.buffer[self.start] == b'\n');
        }
        let mut searched = 0;
        let length = loop {
            if let Some(at) = memchr::memchr2(b'\n', b'\r', &self.buffered()[searched..]) {
                break searched + at;
            }
            searched = self.end - self.start;
            if searched > TEXT_BYTES || !self.fill()? {
                break searched;
            }
        };
        if length > TEXT_BYTES {
            return Ok(Line::TooLong);
        }
        if self.start == self.end {
            return Ok(Line::End);
        }
        let line = self.start..self.start + length;
        let ending = &self.buffered()[length..];
        let ending_length = if ending.starts_with(b"\r\n") { 2 } else { ending.len().min(1) };
        self.after_return = ending == b"\r";
        self.start = line.end + ending_length;
        Ok(Line::Text(&self.buffer[line]))
    }
}

/// Many lines as one text in which every line ends in LF.
pub(crate) fn decode_lines(mut bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len() + 1);
    while !bytes.is_empty() {
        let (line, rest) = bytes.split_at(memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len()));
        text.push_str(&String::from_utf8_lossy(line));
        text.push('\n');
        bytes = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
    }
    text
}
