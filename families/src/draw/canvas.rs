//! A rectangle of characters, each with its ink.

/// How a character looks in a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    Plain,
    Faint,
    Given,
    Found,
    Clue,
    /// Black on this background.
    On([u8; 3]),
}

impl Ink {
    fn escape(self) -> String {
        match self {
            Self::Plain => String::new(),
            Self::Faint => "\x1b[2m".into(),
            Self::Given => "\x1b[1m".into(),
            Self::Found => "\x1b[36m".into(),
            Self::Clue => "\x1b[33m".into(),
            Self::On(rgb) => {
                let [red, green, blue] = rgb.map(|level| level.saturating_sub(35) / 40);
                format!("\x1b[30;48;5;{}m", 16 + 36 * red + 6 * green + blue)
            }
        }
    }
}

/// Grows to hold whatever is written on it.
#[derive(Default)]
pub(super) struct Canvas {
    lines: Vec<Vec<(char, Ink)>>,
}

impl Canvas {
    pub fn put(&mut self, y: usize, x: usize, symbol: char, ink: Ink) {
        if self.lines.len() <= y {
            self.lines.resize(y + 1, Vec::new());
        }
        let line = &mut self.lines[y];
        if line.len() <= x {
            line.resize(x + 1, (' ', Ink::Plain));
        }
        line[x] = (symbol, ink);
    }

    pub fn write(&mut self, y: usize, x: usize, text: &str, ink: Ink) {
        text.chars().zip(x..).for_each(|(symbol, x)| self.put(y, x, symbol, ink));
    }

    /// Writes text that ends just before column `end`.
    pub fn write_before(&mut self, y: usize, end: usize, text: &str, ink: Ink) {
        self.write(y, end.saturating_sub(text.chars().count()), text, ink);
    }

    pub fn finish(self, coloured: bool) -> String {
        let mut text = String::new();
        for line in &self.lines {
            let end = line.iter().rposition(|&(symbol, _)| symbol != ' ').map_or(0, |last| last + 1);
            for run in line[..end].chunk_by(|a, b| a.1 == b.1) {
                let inked = coloured && run[0].1 != Ink::Plain;
                text.extend(inked.then(|| run[0].1.escape()));
                text.extend(run.iter().map(|&(symbol, _)| symbol));
                text.extend(inked.then_some("\x1b[0m"));
            }
            text.push('\n');
        }
        text.pop();
        text
    }
}
