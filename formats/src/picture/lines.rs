//! The clues that run through cells.

use super::Page;
use super::pen::{GREY, Point, WHITE, centre, fill, middle, point, stroke};
use gridpuzzle_families::{Cell, Clue, ClueKind};

const PENCIL: &str = "#8a8a8a";

/// A line with no ends to know it by: the name of its colour, the colour, and a tag for black-and-white print.
pub fn plain_line(kind: &ClueKind) -> Option<(&'static str, &'static str, String)> {
    Some(match kind {
        ClueKind::Renban => ("Pink", "#f3b8ee", "R".into()),
        ClueKind::Whispers(gap) => ("Green", "#9be39b", format!("W{gap}")),
        ClueKind::Palindrome => ("Grey", "#c4c4c4", "P".into()),
        ClueKind::RegionSum => ("Blue", "#9fd3f7", "S".into()),
        ClueKind::Entropic => ("Peach", "#ffcfae", "E".into()),
        ClueKind::Modular(modulus) => ("Teal", "#8fdbd0", format!("M{modulus}")),
        ClueKind::Nabner => ("Yellow", "#f0dc78", "N".into()),
        ClueKind::Zipper => ("Violet", "#cdbdf5", "Z".into()),
        ClueKind::ParityLine => ("Red", "#f59b9b", "OE".into()),
        ClueKind::SameDifference => ("Turquoise", "#a5ecec", "D".into()),
        ClueKind::Sequence => ("Olive", "#cdd68f", "Q".into()),
        ClueKind::SumLine(sum) => ("Brown", "#d8bfa3", format!("Σ{sum}")),
        ClueKind::SumLoop(sum) => ("Brown", "#d8bfa3", format!("Σ{sum}")),
        ClueKind::Lunchbox(sum) => ("Orange", "#ffc773", format!("L{sum}")),
        _ => return None,
    })
}

/// A jump would be read as passing through the cells in between.
fn is_unbroken(cells: &[Cell]) -> bool {
    cells.windows(2).all(|two| two[0].row.abs_diff(two[1].row).max(two[0].column.abs_diff(two[1].column)) == 1)
}

impl Page<'_> {
    pub fn draw_line(&mut self, clue: &Clue) -> Option<()> {
        if let ClueKind::Arrow(bulb) = clue.kind {
            return self.draw_arrow(clue.cells.split_at(bulb));
        }
        let is_closed = matches!(clue.kind, ClueKind::SumLoop(_));
        let cells = [&clue.cells[..], if is_closed { &clue.cells[..1] } else { &[] }].concat();
        let points: Vec<Point> = cells.iter().copied().map(centre).collect();
        let &[first, .., last] = points.as_slice() else { return None };
        is_unbroken(&cells).then_some(())?;
        match clue.kind {
            ClueKind::Thermometer | ClueKind::SlowThermometer => {
                self.lines.line(points.iter().copied(), stroke(GREY, 16.0));
                self.lines.circle(first, 23.0, fill(GREY));
                // Again above any other clue's circle, which would hide it.
                self.discs.circle(first, 19.0, fill(GREY));
                if clue.kind == ClueKind::SlowThermometer {
                    self.lines.line(points, stroke(WHITE, 6.0));
                    self.discs.circle(first, 16.0, fill(WHITE));
                }
            }
            ClueKind::Between | ClueKind::DoubleArrow => {
                let double = clue.kind == ClueKind::DoubleArrow;
                self.thin_lines.line(points.iter().copied(), stroke(PENCIL, if double { 2.5 } else { 5.0 }));
                for (end, next) in [(first, points[1]), (last, points[points.len() - 2])] {
                    self.bulbs.circle(end, 23.0, fill(WHITE).edged(PENCIL, 2.5));
                    let way = end.towards(next);
                    double.then(|| self.thin_lines.chevron(end + way * 34.0, way * 8.0, stroke(PENCIL, 2.5)));
                }
            }
            ClueKind::SplitPea => {
                self.thin_lines.line(points, stroke("#6dbf6d", 5.0));
                [first, last]
                    .into_iter()
                    .for_each(|end| self.bulbs.circle(end, 23.0, fill(WHITE).edged("#6dbf6d", 2.5)));
            }
            ClueKind::Lockout(gap) => {
                self.thin_lines.line(points, stroke("#8fb2e8", 5.0));
                for end in [first, last] {
                    self.bulbs.square(end, point(27.0, 0.0), fill("#edf3fc").edged("#5d8ad1", 2.0));
                }
                (gap != 4).then(|| self.marks.label(middle(&clue.cells[..2]), 11.0, &gap.to_string()));
            }
            _ => {
                let (_, colour, tag) = plain_line(&clue.kind)?;
                // Each line drawn over another is narrower, so that both show.
                let under = clue.cells.iter().filter_map(|cell| self.lines_through.get(cell)).max().copied();
                self.lines.line(points, stroke(colour, (15.0 - 4.5 * f64::from(under.unwrap_or(0))).max(4.0)));
                self.lines_through.extend(clue.cells.iter().map(|&cell| (cell, under.unwrap_or(0).saturating_add(1))));
                self.line_tags.push((middle(&clue.cells[..2]), tag));
            }
        }
        Some(())
    }

    /// Tags are needed only to tell two kinds of line apart.
    pub fn draw_line_tags(&mut self) {
        if self.line_tags.iter().any(|(_, tag)| *tag != self.line_tags[0].1) {
            self.legend.tagged_lines = true;
            self.line_tags.iter().for_each(|(at, tag)| self.marks.label(*at, 11.0, tag));
        }
    }

    fn draw_arrow(&mut self, (bulb, shaft): (&[Cell], &[Cell])) -> Option<()> {
        let nearness = |cell: &&Cell| (centre(**cell) - centre(shaft[0])).length() as u32;
        let cells = [&[*bulb.iter().min_by_key(nearness)?], shaft].concat();
        (is_unbroken(bulb) && bulb.is_sorted() && is_unbroken(&cells)).then_some(())?;
        let mut points: Vec<Point> = cells.into_iter().map(centre).collect();
        let way = points[points.len() - 2].towards(points[points.len() - 1]);
        let tip = points.pop()? + way * 12.0;
        self.thin_lines.line(points.into_iter().chain([tip]), stroke(PENCIL, 2.5));
        self.thin_lines.chevron(tip, way * 11.0, stroke(PENCIL, 2.5));
        let pill = || bulb.iter().map(|&cell| centre(cell)).chain([centre(bulb[bulb.len() - 1]) + point(0.1, 0.0)]);
        self.bulbs.line(pill(), stroke(PENCIL, 49.0));
        self.bulbs.line(pill(), stroke(WHITE, 44.0));
        Some(())
    }
}
