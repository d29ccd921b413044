//! Self-contained pages.

use super::Picture;
use super::pen::escape;

/// A whole page round markup that is already safe.
pub(super) fn document(title: &str, body: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{}</title>
<style>
{}</style>
</head>
<body>
{body}</body>
</html>"#,
        escape(title),
        include_str!("page.css")
    )
}

/// Pictures that are wider than this, in their own units, are too small to write in at two across.
const WIDE: f64 = 760.0;

/// A page that shows pictures, and prints them without cutting any in two.
pub fn page(pictures: &[Picture]) -> String {
    let title = if let [only] = pictures { &only.title } else { "Puzzles" };
    document(title, &figures("puzzles", pictures, false))
}

/// Numbered puzzles to print, then their answers, smaller and from a new sheet on.
pub fn sheets(puzzles: &[Picture], answers: &[Picture]) -> String {
    let (puzzles, answers) = (figures("puzzles", puzzles, true), figures("answers", answers, true));
    document("Puzzles", &format!("<h1>Puzzles</h1>\n{puzzles}<h1 class=\"new-sheet\">Answers</h1>\n{answers}"))
}

fn figures(class: &str, pictures: &[Picture], numbered: bool) -> String {
    let figure = |(picture, number): (&Picture, usize)| {
        let class = match picture.size.x > WIDE || pictures.len() == 1 {
            true => " class=\"wide\"",
            false if picture.has_small_print => " class=\"small-print\"",
            false => "",
        };
        let caption = if numbered { format!("<figcaption>{number}</figcaption>") } else { String::new() };
        format!("<figure{class}>{caption}{picture}</figure>\n")
    };
    format!("<div class=\"{class}\">\n{}</div>\n", pictures.iter().zip(1..).map(figure).collect::<String>())
}
