//! The encodings of `NFA` and `Regex`.

use super::board::Layout;
use crate::error::{Fault, Parsed};
use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gridpuzzle_families::{Clue, ClueKind, limits};
use gridpuzzle_model::{Automaton, Number};
use nom::IResult;
use nom::bits::complete::take;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);
/// Parts two segments of a line, and is read as one more symbol.
const BREAK: &str = "-";

/// A pattern is Base64 or, in older strings, percent-encoded.
pub(super) fn pattern(text: &str) -> Parsed<String> {
    let bytes = if text.contains('%') {
        Some(percent_encoding::percent_decode_str(text).collect())
    } else {
        BASE64.decode(text).ok()
    };
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).ok_or_else(|| Fault::expected("a pattern in Base64", text))
}

/// A clue for each line.
pub(super) fn clues<'a, 'b: 'a>(
    board: &Layout,
    code: &str,
    lines: impl Iterator<Item = &'a [&'b str]>,
) -> Parsed<Vec<Clue>> {
    let too_large = || Fault::new(code, format!("the automaton has more than {} transitions", limits::TRANSITIONS));
    if code.len() > limits::TRANSITIONS {
        return Err(too_large());
    }
    let bytes = BASE64.decode(code).ok();
    let machine = bytes.and_then(|bytes| Machine::decode(&mut Bits((&bytes, 0))));
    let machine = machine.ok_or_else(|| Fault::expected("a whole automaton in Base64", code))?;
    let digits: Vec<Number> = board.digits.iter().map(Number::from).collect();
    let mut made = BTreeMap::<Vec<usize>, Arc<Automaton>>::new();
    let mut room = limits::TRANSITIONS;
    let mut clues = Vec::new();
    for names in lines {
        let segments: Vec<_> = names.split(|name| *name == BREAK).collect();
        let lengths: Vec<usize> = segments[..segments.len() - 1].iter().map(|segment| segment.len()).collect();
        if !made.contains_key(&lengths) {
            let automaton = machine.over(&digits, &lengths, room).ok_or_else(too_large)?;
            room -= automaton.transitions().len();
            made.insert(lengths.clone(), automaton.into());
        }
        clues.push(Clue::new(ClueKind::Automaton(Arc::clone(&made[&lengths])), board.cells(&segments.concat())?));
    }
    Ok(clues)
}

struct Bits<'a>((&'a [u8], usize));

impl Bits<'_> {
    fn take(&mut self, count: usize) -> Option<usize> {
        let taken: IResult<_, usize> = take(count)(self.0);
        let (rest, number) = taken.ok()?;
        self.0 = rest;
        Some(number)
    }

    fn left(&self) -> usize {
        8 * self.0.0.len() - self.0.1
    }
}

/// The first states are the starts.
struct Machine {
    starts: usize,
    accepting: BTreeSet<usize>,
    /// For each state, its symbols and their targets.
    moves: Vec<Vec<(usize, usize)>>,
}

impl Machine {
    fn decode(bits: &mut Bits) -> Option<Self> {
        let is_listed = bits.take(2).filter(|&format| format < 2)? == 0;
        let state_bits = bits.take(4)? + 1;
        let symbols = bits.take(4)? + 1;
        let starts = bits.take(state_bits)?;
        let mut accepting: BTreeSet<usize> = (starts..starts + bits.take(state_bits)?).collect();
        for start in (0..starts).rev() {
            if bits.take(1)? == 1 {
                accepting.insert(start);
            }
        }
        let head_bits = if is_listed { bits.take(4)? } else { symbols };
        let symbol_bits = symbols.next_power_of_two().ilog2() as usize;
        let mut moves = Vec::new();
        while head_bits > 0 && bits.left() >= head_bits && moves.len() < 1 << state_bits {
            let head = bits.take(head_bits)?;
            let own: Option<Vec<_>> = if is_listed {
                (0..head).map(|_| Some((bits.take(symbol_bits)?, bits.take(state_bits)?))).collect()
            } else {
                let read = (0..symbols).filter(|symbol| head >> symbol & 1 == 1);
                read.map(|symbol| Some((symbol, bits.take(state_bits)?))).collect()
            };
            moves.push(own?);
        }
        Some(Self { starts, accepting, moves })
    }

    fn leaving(&self, state: usize) -> &[(usize, usize)] {
        self.moves.get(state).map_or(&[], Vec::as_slice)
    }

    /// The automaton for a line that has a break after segments of these lengths; `None` if it takes more than `room`
    /// steps to make. Its states also count the cells, up to the last break, so that it can read the breaks unasked.
    fn over(&self, digits: &[Number], lengths: &[usize], room: usize) -> Option<Automaton> {
        let mut breaks = vec![0];
        for &length in lengths {
            breaks.resize(breaks.len() + length, 0);
            *breaks.last_mut()? += 1;
        }
        let mut steps = 0;
        let mut past_breaks = |mut states: BTreeSet<usize>, place: usize| {
            for _ in 0..breaks.get(place).copied().unwrap_or(0) {
                let moves = states.iter().flat_map(|&state| self.leaving(state)).inspect(|_| steps += 1);
                states = moves.filter(|(symbol, _)| *symbol == digits.len()).map(|&(_, to)| to).collect();
            }
            steps += states.len();
            (steps <= room).then_some(states)
        };
        let last_place = if lengths.is_empty() { 0 } else { breaks.len() };
        let mut numbers = BTreeMap::new();
        let mut waiting: Vec<_> =
            past_breaks((0..self.starts).collect(), 0)?.into_iter().map(|at| (0, 0, at)).collect();
        let mut transitions: Vec<(u32, std::ops::RangeInclusive<Number>, u32)> = Vec::new();
        while let Some((from, place, state)) = waiting.pop() {
            let place = last_place.min(place + 1);
            for &(symbol, target) in self.leaving(state) {
                let Some(&digit) = digits.get(symbol) else { continue };
                for next in past_breaks(BTreeSet::from([target]), place)? {
                    let unused = numbers.len() as u32 + 1;
                    let to = *numbers.entry((place, next)).or_insert(unused);
                    if to == unused {
                        waiting.push((to, place, next));
                    }
                    match transitions.last_mut().filter(|last| (last.0, last.1.end() + 1, last.2) == (from, digit, to))
                    {
                        Some(last) => last.1 = *last.1.start()..=digit,
                        None => transitions.push((from, digit..=digit, to)),
                    }
                }
            }
        }
        let accepting = numbers.iter().filter(|((_, state), _)| self.accepting.contains(state));
        Some(Automaton::new(transitions, accepting.map(|(_, &number)| number)))
    }
}
