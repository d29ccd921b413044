//! Kurodoko: shade cells so that each number sees that many.

use super::{shading, sight};
use crate::genre::{Body, Frame, Genre, Givens, Link};
use crate::{Lattice, Layer};
use gridpuzzle_model::Spec;

pub(super) static GENRE: Genre = Genre {
    name: "kurodoko",
    aliases: &["kuromasu", "range"],
    title: "Kurodoko",
    rules: |_| {
        "Shade cells that do not share a side, and leave the rest connected. A number is unshaded, and counts the \
         unshaded cells that it sees along its row and column, itself included."
            .to_owned()
    },
    givens: Givens::Numbers { low: 1, high: 399, may_hide: true },
    frame: Frame::Circle,
    answer: &[Layer::Shading],
    state: |_, lattice, spec| shading_rules(lattice, spec),
    clue: Some(sight::clue),
    link: Some(Link { names: &["kurodoko"], body: Body::Hexadecimal }),
    ..Genre::PLAIN
};

fn shading_rules(lattice: &Lattice, spec: &mut Spec) {
    shading::shaded_cells_do_not_touch(lattice, spec);
    shading::unshaded_cells_connect(lattice, spec);
}
