//! From text to puzzles.

use crate::errors::{invalid, raised};
use crate::limits::Limits;
use crate::puzzle::Puzzle;
use gridpuzzle::{Entry, Family, ReadOptions, Reader};
use gridpuzzle_families::genre::Givens;
use pyo3::prelude::*;

pub fn family_named(name: &str) -> PyResult<Family> {
    name.parse().map_err(invalid)
}

pub fn read_options(family: Option<&str>) -> PyResult<ReadOptions> {
    let mut options = ReadOptions::default();
    options.class = family.map(family_named).transpose()?;
    Ok(options)
}

pub fn warnings_of(entry: &Entry, source: &str) -> impl Iterator<Item = String> {
    entry.warnings().iter().map(move |warning| format!("{source}:{}: {warning}", entry.line()))
}

/// Texts longer than this are read where Ctrl-C can stop it.
const SHORT_TEXT: usize = 1 << 16;

/// Every puzzle, and the reader's warnings. The first error wins. `finishing` is `read_as` and `ignore`.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are the keywords of `load`")]
pub fn read(
    py: Python,
    text: &[u8],
    source: &str,
    family: Option<&str>,
    space_separated: bool,
    column_wise: bool,
    as_read: bool,
    finishing: (Vec<String>, Vec<String>),
) -> PyResult<(Vec<Puzzle>, Vec<String>)> {
    let limits = Limits::new(0, -1, None)?;
    let mut options = read_options(family)?;
    options.space_separated = space_separated;
    options.column_wise = column_wise;
    (options.read_as, options.ignore) = finishing;
    let read_all = || {
        let mut puzzles = Vec::new();
        let mut warnings = Vec::new();
        for entry in Reader::new(text, source, &options).take_while(|_| !limits.is_cancelled()) {
            let entry = entry.map_err(raised)?;
            warnings.extend(warnings_of(&entry, source));
            puzzles.push(Puzzle::read(entry, as_read));
        }
        Ok((puzzles, warnings))
    };
    if text.len() <= SHORT_TEXT { py.detach(read_all) } else { limits.run(py, read_all)? }
}

/// The name and the title of each family, and whether its givens are clues.
#[pyfunction]
pub fn families() -> Vec<(&'static str, &'static str, bool)> {
    Family::all().map(Family::genre).map(|genre| (genre.name, genre.title, genre.givens != Givens::Answers)).collect()
}

#[pyfunction]
pub fn example(name: &str) -> PyResult<Puzzle> {
    let unknown = || {
        let names: Vec<_> = gridpuzzle::example_names().collect();
        invalid(format_args!("{name:?} is not an example; expected one of {}", names.join(", ")))
    };
    gridpuzzle::example(name).map(Puzzle::from).ok_or_else(unknown)
}
