//! Kakuro. Each run is a cage among the grid's clues, so the family has no rule of its own to state.

use crate::genre::{Body, Genre, Link, Shape};
use crate::recipe::{Method, Recipe};

pub(super) static GENRE: Genre = Genre {
    name: "kakuro",
    title: "Kakuro",
    rules: |_| "Digits in a run differ and add up to the number before it.".to_owned(),
    shape: Shape::Runs,
    link: Some(Link { names: &["kakuro"], body: Body::Runs }),
    recipe: Recipe::symmetric(Method::Runs, 10, 4..=30),
    ..Genre::PLAIN
};
