//! The packings of clues that have several parts: lists of numbers, and numbers with arrows.

use super::Data;
use super::packing::{Packing, Places, digit, digits, read_blanks, with_runs};
use crate::error::{Fault, Parsed};
use crate::text::number;
use gridpuzzle_families::Value;
use gridpuzzle_families::genre::{Arrow, Direction, Givens, NumberList};
use nom::character::complete::char;

/// A lone number is its digit, and `9` is four ones. Longer lists are two base-36 digits.
pub(super) struct NumberLists;

/// For lists of two, three and four numbers: the first code, and the radix in which their numbers are digits.
const LIST_FORMS: [(u32, Value, Value); 3] = [(2, 360, 6), (3, 396, 4), (4, 460, 2)];

const FOUR_ONES: [Option<Value>; 4] = [Some(1); 4];

/// In a longer list, 0 is a `?`.
fn longer_list(code: Value) -> Option<Vec<Option<Value>>> {
    let is_its_form = |&(len, first, radix): &(u32, Value, Value)| (first..first + radix.pow(len)).contains(&code);
    let (len, first, radix) = LIST_FORMS.into_iter().find(is_its_form)?;
    Some((0..len).map(|place| Some((code - first) / radix.pow(place) % radix).filter(|&it| it > 0)).collect())
}

fn list_code(given: Value) -> Option<String> {
    let numbers: Vec<_> = NumberList::unpack(given)?.numbers().collect();
    match numbers[..] {
        [lone] => return Some(lone.map_or('.', digit).into()),
        _ if numbers == FOUR_ONES => return Some("9".to_owned()),
        _ => {}
    }
    let (_, first, radix) = LIST_FORMS[numbers.len() - 2];
    let mut digits = numbers.iter().map(|number| number.unwrap_or(0));
    let code = first + digits.try_fold(0, |code, digit| (digit < radix).then_some(code * radix + digit))?;
    Some(String::from_iter([digit(code / 36), digit(code % 36)]))
}

/// A number of a save file, in which `-` is a `?`.
fn number_or_hidden(token: &str) -> Parsed<Option<Value>> {
    if token == "-" { Ok(None) } else { number(token, "a number or `-`").map(Some) }
}

fn saved(number: Option<Value>) -> String {
    number.map_or("-".to_owned(), |number| number.to_string())
}

impl Packing for NumberLists {
    fn fits(value: Value) -> bool {
        list_code(value).is_some()
    }

    fn read_some(data: &mut Data, places: &mut Places) -> Parsed<()> {
        if read_blanks(data, 'g', places) {
            return Ok(());
        }
        let place = data.rest;
        let numbers = if data.accept(char('.')).is_some() {
            Some(vec![None])
        } else if data.accept(char('9')).is_some() {
            Some(FOUR_ONES.to_vec())
        } else if place.starts_with(|ch: char| ch.is_ascii_digit()) {
            Some(vec![Some(digits(data, "a digit", 1, 10, 0)?)])
        } else {
            longer_list(digits(data, "a list of numbers, or blanks", 2, 36, 0)?)
        };
        let list = numbers.and_then(NumberList::new).ok_or_else(|| Fault::expected("a list of numbers", place))?;
        places.push(Some(list.pack()));
        Ok(())
    }

    fn write(places: &[Option<Value>]) -> String {
        with_runs('g', places.iter().map(|place| place.and_then(list_code)))
    }

    fn clue(token: &str) -> Parsed<Value> {
        let numbers = token.split(',').map(number_or_hidden).collect::<Parsed<Vec<_>>>()?;
        NumberList::new(numbers).map(NumberList::pack).ok_or_else(|| Fault::expected("up to four small numbers", token))
    }

    fn token(place: Option<Value>) -> String {
        let joined = |list: NumberList| list.numbers().map(saved).collect::<Vec<_>>().join(",");
        place.and_then(NumberList::unpack).map_or(".".to_owned(), joined)
    }
}

/// A direction from 1, or 0 for none, and then a hexadecimal number or a `.`. A number of two digits adds 5 to the
/// direction, and one of three has a `-` before it.
pub(super) struct Arrows;

/// A number without an arrow counts nothing, so it says as much as a bare `?`.
fn arrow(direction: Value, count: Option<Value>, place: &str) -> Parsed<Value> {
    let Some(index) = usize::from(direction).checked_sub(1) else { return Ok(Givens::HIDDEN) };
    let given = Direction::ALL.get(index).and_then(|&direction| Arrow { direction, count }.pack());
    given.ok_or_else(|| Fault::expected("a direction up to 4 and a number below 999", place))
}

fn direction_and_count(given: Value) -> (Value, Option<Value>) {
    Arrow::unpack(given).map_or((0, None), |arrow| (arrow.direction as Value + 1, arrow.count))
}

impl Packing for Arrows {
    fn read_some(data: &mut Data, places: &mut Places) -> Parsed<()> {
        if read_blanks(data, 'a', places) {
            return Ok(());
        }
        if data.accept(char('+')).is_some() {
            places.push(Some(Givens::HIDDEN));
            return Ok(());
        }
        let place = data.rest;
        let is_long = data.accept(char('-')).is_some();
        let code = digits(data, "a direction, or blanks", 1, 10, 0)?;
        let width = if is_long { 3 } else { 1 + usize::from(code / 5) };
        let count = match data.accept(char('.')) {
            Some(_) => None,
            None => Some(digits(data, "the number of an arrow", width, 16, 0)?),
        };
        places.push(Some(arrow(code % 5, count, place)?));
        Ok(())
    }

    fn write(places: &[Option<Value>]) -> String {
        let code = |given| match direction_and_count(given) {
            (direction, None) => format!("{direction}."),
            (direction, Some(count @ ..16)) => format!("{direction}{count:x}"),
            (direction, Some(count @ ..256)) => format!("{}{count:x}", direction + 5),
            (direction, Some(count)) => format!("-{direction}{count:x}"),
        };
        with_runs('a', places.iter().map(|place| place.map(code)))
    }

    fn is_blank(token: &str) -> bool {
        token == "."
    }

    fn clue(token: &str) -> Parsed<Value> {
        if token == "#" {
            return Ok(Givens::HIDDEN);
        }
        let (direction, count) = token.split_once(',').ok_or_else(|| Fault::expected("an arrow or `.`", token))?;
        arrow(number(direction, "a direction")?, number_or_hidden(count)?, token)
    }

    fn token(place: Option<Value>) -> String {
        let joined = |(direction, count)| format!("{direction},{}", saved(count));
        place.map(direction_and_count).map_or(".".to_owned(), joined)
    }
}
