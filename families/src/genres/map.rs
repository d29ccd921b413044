//! Map colouring. Each border is an all-different clue, so the family has no rule of its own to state.

use crate::genre::{Genre, Labels, Shape};

pub(super) static GENRE: Genre = Genre {
    name: "map",
    aliases: &["mapcolouring", "mapcoloring"],
    title: "Map",
    rules: |grid| {
        let colours: Vec<String> = grid.digits().iter().map(|colour| colour.to_string()).collect();
        format!("Joined countries differ. The colours are {}.", colours.join(", "))
    },
    shape: Shape::Countries,
    labels: Labels::Interchangeable,
    ..Genre::PLAIN
};
