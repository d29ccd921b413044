//! Puzzles and solutions as SVG pictures and HTML pages. Each result stands alone: it loads no font, script or style.

mod board;
mod clues;
mod fog;
mod givens;
mod html;
mod icons;
mod layers;
mod legend;
mod lines;
mod map;
mod marks;
mod outline;
mod page;
mod pen;
mod pencil;
mod scene;
#[cfg(test)]
mod tests;
mod walkthrough;

pub use html::{page, sheets};
#[doc(hidden)]
pub use scene::scene;
pub use walkthrough::{Frame, Link, LinkInWorking, Mark, Walkthrough, walkthrough_page};

use gridpuzzle_families::{Grid, Solution};
use page::Page;
use pen::{Point, WHITE, escape, fill, point, rectangle, round};
use std::fmt;

/// A puzzle or a solution as it would be printed. Its `Display` form is an SVG document.
#[derive(Clone, Debug)]
pub struct Picture {
    corner: Point,
    size: Point,
    title: String,
    /// Whether it has the sums of cages, which are too small to read at two across.
    has_small_print: bool,
    body: String,
}

/// The title and the setter, as far as they are known.
fn heading(grid: &Grid) -> Vec<String> {
    grid.name().map(String::from).into_iter().chain(grid.author().map(|author| format!("by {author}"))).collect()
}

impl Picture {
    /// The puzzle, with its title above and its rules below.
    pub fn puzzle(grid: &Grid) -> Self {
        Self::captioned(grid, None, "")
    }

    /// The puzzle filled in.
    pub fn solution(grid: &Grid, solution: &Solution) -> Self {
        Self::captioned(grid, Some(solution), "")
    }

    /// Either of them, with a remark under it, such as a verdict.
    pub fn captioned(grid: &Grid, solution: Option<&Solution>, caption: &str) -> Self {
        let mut page = Page::draw(grid, solution, solution.is_none());
        if solution.is_none() {
            page.draw_fog();
        }
        let mut below = page.legend.sentences(grid);
        below.extend((!caption.is_empty()).then(|| caption.to_owned()));
        page.finish(&heading(grid), &below)
    }

    /// A solution with no words, for a sheet of answers.
    #[doc(hidden)]
    pub fn answer(grid: &Grid, solution: &Solution) -> Self {
        Page::draw(grid, Some(solution), false).finish(&[], &[])
    }

    /// Several pictures as one, in rows of four.
    pub fn gallery(pictures: &[Self]) -> Self {
        if let [only] = pictures {
            return only.clone();
        }
        let (mut body, mut size) = (String::new(), Point::default());
        for row in pictures.chunks(4) {
            let mut at = point(0.0, size.y);
            for picture in row {
                body += &format!("<g transform=\"translate({})\">\n{}</g>\n", at - picture.corner, picture.body);
                at.x += picture.size.x;
                size = point(size.x.max(at.x), size.y.max(at.y + picture.size.y));
            }
        }
        let title = format!("{} pictures", pictures.len());
        Self { corner: Point::default(), size, title, has_small_print: false, body }
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { corner, size, title, body, .. } = self;
        let (width, height) = (round(size.x * 0.8), round(size.y * 0.8));
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        write!(f, r#"viewBox="{corner} {size}" role="img" font-family="Helvetica, Arial, sans-serif" "#)?;
        writeln!(f, r#"text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">"#)?;
        writeln!(f, "<title>{}</title>", escape(title))?;
        write!(f, "<path d=\"{}\" {}/>\n{body}</svg>", rectangle(*corner, *size), fill(WHITE))
    }
}
