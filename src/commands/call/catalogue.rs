//! The genres and the rules, described so that an editor needs no code for any one of them.

use crate::{Clue, ClueKind, Family, Grid, examples};
use gridpuzzle_families::genre::{Givens, Marks, Shape};
use gridpuzzle_formats::rule_templates;
use serde_json::{Value as Json, json};

pub(super) fn catalogue() -> Json {
    let rule = |(kind, template): (ClueKind, Json)| json!({"name": kind.name(), "meaning": kind.meaning(), "cells": cells_of(&kind), "template": template});
    json!({
        "genres": Family::all().filter_map(genre).collect::<Json>(),
        "rules": rule_templates().into_iter().map(rule).collect::<Json>(),
    })
}

/// What a setter picks for a rule.
fn cells_of(kind: &ClueKind) -> &'static str {
    let fits = |family| Grid::builder(family, 9, 9).clue(Clue::from(kind.clone())).build().is_ok();
    match kind {
        ClueKind::EqualSums(_) | ClueKind::SameValues(_) => "groups",
        _ if kind.is_outside() => "from-outside",
        _ if fits(Family::Sudoku) || fits(Family::Slitherlink) => "none",
        _ => "cells",
    }
}

/// `None` for a family with no example, whose puzzles only their authors can state.
fn genre(family: Family) -> Option<Json> {
    let genre = family.genre();
    let example = crate::example(family.name())?;
    let givens = match &genre.givens {
        Givens::None => Json::Null,
        Givens::Answers => json!({"key": "givens", "advice": "A number or a letter", "symbols": []}),
        Givens::Symbols(names) => json!({"key": "clues", "advice": "", "symbols": names}),
        Givens::Numbers { may_hide: true, .. } => json!({"key": "clues", "advice": "A number, or ?", "symbols": []}),
        Givens::Numbers { .. } => json!({"key": "clues", "advice": "A number", "symbols": []}),
        Givens::Lists => json!({"key": "clues", "advice": "Up to four numbers, such as 1 3", "symbols": []}),
        Givens::Arrows => json!({"key": "clues", "advice": "A number and one of ^ v < >", "symbols": []}),
    };
    let marks = match genre.marks {
        Marks::None => "none",
        Marks::Lists => "lists",
        Marks::Counts | Marks::Letters => "sides",
        Marks::Points => "points",
        Marks::Dots => "dots",
    };
    Some(json!({
        "name": genre.name,
        "title": genre.title,
        "example": examples::text(family.name())?,
        "size": [example.rows(), example.columns()],
        "isSquare": matches!(genre.shape, Shape::Square(_)),
        "generates": genre.recipe.as_ref().map(|it| json!({"usual": it.usual_side, "least": it.sides.start(), "most": it.sides.end()})),
        "givens": givens,
        "marks": marks,
        "sides": genre.marks.sides().iter().map(|side| side.name()).collect::<Json>(),
        "hasRooms": genre.rooms,
        "takesRegions": family.is_latin() || matches!(genre.shape, Shape::Open { .. }),
        "takesBlocks": matches!(genre.shape, Shape::Path { .. } | Shape::Runs),
        "hasRuns": genre.shape == Shape::Runs,
        "takesRules": genre.shape.has_digits(),
        "usualRule": example.clues().first().map(|clue| clue.kind.name()),
        "parameter": genre.parameter.map(|it| it.name),
    }))
}
