//! Game IDs of Simon Tatham's Portable Puzzle Collection: `params:description`.

mod encodings;
mod games;
pub(crate) mod save;
mod walls;

pub(crate) use encodings::{LOOPY, loopy, unequal};

use crate::classic::line::is_cell_run;
use crate::error::{Fault, Parsed, quote};
use crate::{Entry, ReadOptions};
use gridpuzzle_families::GridBuilder;

/// The parameters and the rest, which begins with `:` or `#`.
fn parts(id: &str) -> Option<(&str, &str)> {
    let (params, rest) = id.split_at(id.bytes().take(24).position(|byte| byte == b':' || byte == b'#')?);
    let is_params = params.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase());
    (is_params && params.starts_with(|ch: char| ch.is_ascii_digit())).then_some((params, rest))
}

/// Whether a line is an ID, and not, say, a numbered Sudoku.
pub(crate) fn recognises(line: &str) -> bool {
    parts(line).is_some_and(|(params, rest)| {
        let first_field = rest[1..].split([',', ':', ';']).next().unwrap_or_default();
        let is_numbered = params.bytes().all(|byte| byte.is_ascii_digit())
            && (params.len() > 2
                || is_cell_run(first_field) && !first_field.contains('_')
                || !rest.contains([',', '/', '#']));
        !is_numbered && params.len() < 16 && !line.contains(char::is_whitespace)
    })
}

/// An ID does not name its game, but each game's IDs have a look of their own.
fn game_of(params: &str, description: &str) -> &'static str {
    let after_size = params.trim_start_matches(|ch: char| ch.is_ascii_digit());
    let has_tiling =
        params.match_indices('t').any(|(at, _)| params[at + 1..].starts_with(|ch: char| ch.is_ascii_digit()));
    match description.matches(',').count() {
        _ if description.contains('/') => "towers",
        _ if has_tiling => "loopy",
        _ if after_size.starts_with(['x', 'j']) => "solo",
        1 => "keen",
        _ => "unequal",
    }
}

/// Reads an ID. A link names the game.
pub(crate) fn read(game: Option<&str>, id: &str, options: &ReadOptions) -> Parsed<Entry> {
    let (params, rest) = parts(id).ok_or_else(|| Fault::expected("a game ID such as `3x3:a1b2...`", id))?;
    let Some(description) = rest.strip_prefix(':') else {
        let cause = "a random seed holds no puzzle, as only the game can expand it; copy the game ID instead";
        return Err(Fault::new(rest, cause));
    };
    let game = game.unwrap_or_else(|| game_of(params, description));
    options.finish(build_game(game, params, description)?, id)
}

fn build_game(game: &str, params: &str, description: &str) -> Parsed<GridBuilder> {
    match game.to_ascii_lowercase().as_str() {
        "solo" => games::solo(params, description),
        "keen" => games::keen(params, description),
        "unequal" => games::unequal(params, description),
        "loopy" => games::loopy(params, description),
        "towers" => games::towers(params, description),
        _ => Err(Fault::unsupported(game, format!("the game {} is not supported", quote(game)))),
    }
}
