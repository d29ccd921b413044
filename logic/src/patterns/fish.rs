//! Fish: each of some parallel lines holds a digit, and if they do so within as many crossing lines, they use those up.

use super::choose;
use crate::search::{Flow, GO_ON, Search, Story, View};
use crate::snapshot::{Mark, Var, bits};

const NAMES: [&str; 5] = ["", "", "X-wing", "swordfish", "jellyfish"];

/// One digit in one grid, read along rows or along columns.
struct Plane<'a> {
    view: &'a View<'a>,
    bit: usize,
    lines: &'a [usize],
    crossing: &'a [usize],
    /// The digit's places in each line.
    places: Vec<u64>,
}

fn planes<'a>(view: &'a View<'a>) -> impl Iterator<Item = Plane<'a>> {
    let complete = view.model.lattices.iter().filter(|[rows, _]| view.model.groups[rows[0]].full);
    complete.flat_map(|[rows, columns]| [(rows, columns), (columns, rows)]).flat_map(move |(lines, crossing)| {
        (0..view.board.width()).map(move |bit| Plane {
            view,
            bit,
            lines,
            crossing,
            places: lines.iter().map(|&id| view.places(id)[bit]).collect(),
        })
    })
}

impl Plane<'_> {
    /// The cells with the digit in some lines and some crossing lines.
    fn cells(&self, lines: u64, crossing: u64) -> impl Iterator<Item = Var> + Clone {
        bits(lines).take_while(|&line| line < self.lines.len()).flat_map(move |line| {
            let vars = &self.view.model.groups[self.lines[line]].vars;
            bits(self.places[line] & crossing).map(|place| vars[place])
        })
    }

    /// The digit's places in each other line that do not see a cell of line `own`.
    fn unseen_by(&self, var: Var, own: usize, unseen: &mut Vec<u64>) {
        let model = self.view.model;
        unseen.clear();
        unseen.extend(self.lines.iter().zip(&self.places).map(|(&id, &places)| {
            let hidden = bits(places).filter(|&place| !model.sees(var, model.groups[id].vars[place]));
            hidden.fold(0, |mask, place| mask | 1 << place)
        }));
        unseen[own] = 0;
    }

    fn offer(&self, search: &mut Search, base: u64, cover: u64) -> Flow {
        let (model, bit) = (self.view.model, self.bit);
        let fins: Vec<Var> = self.cells(base, !cover).collect();
        let sees_fins = |&var: &Var| fins.iter().all(|&fin| model.sees(var, fin));
        let removed = self.cells(!base, cover).filter(sees_fins).map(|var| Mark { var, bit }).collect();
        search.eliminate(search.floor, removed, || {
            let lines = model.groups_text(bits(base).map(|line| self.lines[line]));
            let crossing = model.groups_text(bits(cover).map(|line| self.crossing[line]));
            let sashimi = bits(base).any(|line| (self.places[line] & cover).count_ones() < 2);
            let (kind, but) = match (fins.is_empty(), sashimi) {
                (true, _) => (if base.count_ones() == 2 { "an" } else { "a" }, String::new()),
                (_, sashimi) => {
                    (if sashimi { "a sashimi" } else { "a finned" }, format!(" or the fin {}", model.cells_text(&fins)))
                }
            };
            let (digit, name) = (model.number(bit), NAMES[base.count_ones() as usize]);
            let text = format!("The {digit}s of {lines} lie only in {crossing}{but} ({kind} {name})");
            Story::new(text, self.cells(base, !0).map(|var| Mark { var, bit }).collect())
        })
    }
}

pub(crate) fn plain(search: &mut Search, size: usize) -> Flow {
    let mut lines = Vec::new();
    for plane in planes(search.view) {
        // A line with one place has a hidden single, and what is left without it is a smaller fish.
        lines.clear();
        lines.extend(plane.places.iter().map(|&places| if places.count_ones() > 1 { places } else { 0 }));
        choose(&lines, size, size, &mut |base, cover| plane.offer(search, base, cover))?;
    }
    GO_ON
}

/// Works back from each candidate: were it true, some lines would be left with too few crossing lines.
pub(crate) fn finned(search: &mut Search, size: usize) -> Flow {
    let (view, mut unseen) = (search.view, Vec::new());
    for plane in planes(view) {
        search.tick()?;
        for (line, &places) in plane.places.iter().enumerate() {
            for place in bits(places) {
                let var = view.model.groups[plane.lines[line]].vars[place];
                if search.memory.is_witnessed(Mark { var, bit: plane.bit }) {
                    continue;
                }
                plane.unseen_by(var, line, &mut unseen);
                choose(&unseen, size, size - 1, &mut |base, others| {
                    let cover = others | 1 << place;
                    let has_fin = bits(base).any(|line| plane.places[line] & !cover != 0);
                    if has_fin && cover.count_ones() as usize == size {
                        plane.offer(search, base, cover)
                    } else {
                        GO_ON
                    }
                })?;
            }
        }
    }
    GO_ON
}
