//! Kurodoko: shade cells so that each number sees that many.

use super::{shading, sight};
use crate::Layer;
use crate::genre::{Body, Frame, Genre, Givens, Link};
use crate::recipe::{Finish, Method, Printed, Recipe, Sample, Sampled};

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
    state: shading::apart_and_connected,
    clue: Some(sight::clue),
    literals: Some(sight::literals),
    link: Some(Link { names: &["kurodoko"], body: Body::Hexadecimal }),
    recipe: Recipe::symmetric(Method::Sampled(Sampled::new(print, Finish::ThinByProof)), 9, 4..=25),
    ..Genre::PLAIN
};

fn print(sample: &Sample) -> Printed {
    sight::print(&Sample { answer: &shading::scatter(sample, 45), ..*sample }, 65)
}
