//! Game IDs of Simon Tatham's Portable Puzzle Collection: `params:description`.

mod encodings;
mod games;
mod pencil;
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
    let is_params =
        params.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase() || b"L.".contains(&byte));
    let is_params = is_params && (params.contains('x') || !params.contains(['L', '.']));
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
        !is_numbered && params.len() < 18 && !line.contains(char::is_whitespace)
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
    let of_class = pencil::GAMES.iter().find(|game| Some(game.family) == options.class);
    if let Some(game) = game.or(of_class.map(|game| game.title)) {
        return options.finish(build_game(game, params, description)?, id);
    }
    match build_game(game_of(params, description), params, description) {
        Err(fault) if options.class.is_none() => guess(params, description, id).unwrap_or(Err(fault)),
        builder => options.finish(builder?, id),
    }
}

/// Whether the options look like a rule about bridges.
fn is_bridged(params: &str) -> bool {
    params.contains('x') && (params.contains('L') || ["m1", "m3", "m4"].iter().any(|limit| params.contains(limit)))
}

/// Reads an ID as the one game on a rectangle that it fits. `None` if it fits none.
fn guess(params: &str, description: &str, id: &str) -> Option<Parsed<Entry>> {
    let fitting =
        pencil::GAMES.iter().filter_map(|game| Some((game, game.read(params, description).ok()?.build().ok()?)));
    let mut fitting: Vec<_> = fitting.filter(|(game, grid)| game.is_like_its_own(params, grid)).collect();
    if fitting.len() > 1 {
        let choices: Vec<_> =
            fitting.iter().map(|(game, _)| format!("`--class {}` for {}", game.family, game.title)).collect();
        return Some(Err(Fault::new(id, format!("this game ID fits several games; choose {}", choices.join(" or ")))));
    }
    let Some((game, grid)) = fitting.pop() else {
        // Only one game has the options that a rule hangs on.
        let game = pencil::named("bridges").filter(|_| is_bridged(params))?;
        return game.read(params, description).err().filter(Fault::is_unsupported).map(Err);
    };
    let mut entry = Entry::from(grid);
    entry.warn(format!("a game ID does not name its game; this one was read as {}", game.title));
    Some(Ok(entry))
}

fn build_game(game: &str, params: &str, description: &str) -> Parsed<GridBuilder> {
    match game.to_ascii_lowercase().as_str() {
        "solo" => games::solo(params, description),
        "keen" => games::keen(params, description),
        "unequal" => games::unequal(params, description),
        "loopy" => games::loopy(params, description),
        "towers" => games::towers(params, description),
        _ => {
            let unknown = || Fault::unsupported(game, format!("the game {} is not supported", quote(game)));
            pencil::named(game).ok_or_else(unknown)?.read(params, description)
        }
    }
}
