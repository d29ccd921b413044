//! Reading one rule from the native JSON.

use super::node::{Node, Object};
use super::read::is_note;
use crate::error::{Fault, Parsed, quote};
use gridpuzzle_families::{Clue, ClueKind, Value, ValueSet, limits};

pub(super) fn read(node: Node, depth: usize) -> Parsed<Clue> {
    if depth > limits::NESTING {
        return Err(Fault::new(node.text, format!("rules are nested more than {} deep", limits::NESTING)));
    }
    let mut object = node.object()?;
    let type_node = object.require("type")?;
    let name = type_node.string()?.trim().to_ascii_lowercase().replace(['_', ' '], "-");
    let clue = if matches!(name.as_str(), "equal-sums" | "same-values") {
        compared_groups(&name, object.require("groups")?)?
    } else if let Some(kind) = kind(&name, &mut object, depth)? {
        Clue::new(kind, object.optional("cells", Node::cells)?.unwrap_or_default())
    } else {
        return Err(Fault::unsupported(type_node.text, format!("the rule type {} is not supported", quote(&name))));
    };
    object.finish(&format!("a {name} rule"), |key, value| key == "name" || value.is_null() || is_note(key, value))?;
    Ok(clue)
}

fn compared_groups(name: &str, node: Node) -> Parsed<Clue> {
    let groups = node.list_of(Node::cells)?;
    if name == "equal-sums" {
        return Ok(Clue::equal_sums(&groups));
    }
    if groups.iter().any(|group| group.len() != groups[0].len()) {
        return Err(node.expected("groups of one length"));
    }
    Ok(Clue::new(ClueKind::SameValues(groups.len()), groups.concat()))
}

fn two_numbers(node: Node) -> Parsed<[Value; 2]> {
    let [first, second] = node.array("two numbers")?;
    Ok([first.number()?, second.number()?])
}

fn kind(name: &str, object: &mut Object, depth: usize) -> Parsed<Option<ClueKind>> {
    use ClueKind::*;
    let part = |node| read(node, depth + 1);
    Ok(Some(match name {
        "cage" => Cage(object.optional("target", Node::number)?),
        "sum" => Sum(target(object)?),
        "product" => Product(target(object)?),
        "difference" => Difference(target(object)?),
        "quotient" => Quotient(target(object)?),
        "any-operation" => AnyOperation(target(object)?),
        "allowed" => Allowed(digit_set(object.require("digits")?)?),
        "quadruple" => Quadruple(object.require("digits")?.list_of(Node::number)?),
        "white-dot" => WhiteDot(target_or(object, 1)?),
        "black-dot" => BlackDot(target_or(object, 2)?),
        "xv" => Xv(target(object)?),
        "arrow" => Arrow(object.optional("bulb", Node::number)?.unwrap_or(1)),
        "whispers" => Whispers(target_or(object, 5)?),
        "lockout" => Lockout(target_or(object, 4)?),
        "modular" => Modular(target_or(object, 3)?),
        "sandwich" => Sandwich(target(object)?),
        "little-killer" => LittleKiller(target(object)?),
        "x-sum" => XSum(target(object)?),
        "skyscraper" => Skyscraper(target(object)?),
        "anti-queen" => AntiQueen(digit_set(object.require("digits")?)?),
        "negative-white-dot" => NegativeWhiteDot(target_or(object, 1)?),
        "negative-black-dot" => NegativeBlackDot(target_or(object, 2)?),
        "visits-every-point" => VisitsEveryPoint,
        "not" => Not(Box::new(part(object.require("rule")?)?)),
        "all-of" => AllOf(object.require("rules")?.list_of(part)?),
        "any-of" => AnyOf(object.require("rules")?.list_of(part)?),
        "exactly" => Exactly(target(object)?, object.require("rules")?.list_of(part)?),
        "look-and-say" => LookAndSay(object.require("counts")?.list_of(|node| two_numbers(node).map(Into::into))?),
        "rellik" => Rellik(target(object)?),
        "weighted-sum" => {
            WeightedSum(object.require("target")?.integer()?, object.require("weights")?.list_of(Node::integer)?)
        }
        "sum-line" => SumLine(target_or(object, 10)?),
        "sum-loop" => SumLoop(target_or(object, 10)?),
        "group-line" => GroupLine(object.require("sets")?.list_of(digit_set)?),
        "lunchbox" => Lunchbox(target(object)?),
        "relation" => Relation(object.require("pairs")?.list_of(two_numbers)?),
        "regex" => Regex(object.require("pattern")?.string()?),
        "automaton" => Automaton(super::custom::automaton(object)?.into()),
        "numbered-room" => NumberedRoom(target(object)?),
        "hidden-skyscraper" => HiddenSkyscraper(target(object)?),
        "full-rank" => FullRank(target(object)?, object.optional("ties", Node::boolean)?.unwrap_or(false)),
        "global-entropy" => GlobalEntropy(object.require("sets")?.list_of(digit_set)?),
        // The type of any other rule says it all.
        _ => match super::layers::read_rule(name, object, &|node| read(node, depth + 1))? {
            Some(rule) => Layered(rule.into()),
            None => return Ok(ClueKind::every(0, &[], &[]).find(|kind| kind.name() == name)),
        },
    }))
}

fn target<T: TryFrom<u64>>(object: &mut Object) -> Parsed<T> {
    object.require("target")?.number()
}

fn target_or<T: TryFrom<u64>>(object: &mut Object, usual: T) -> Parsed<T> {
    Ok(object.optional("target", Node::number)?.unwrap_or(usual))
}

pub(super) fn digit_set(node: Node) -> Parsed<ValueSet> {
    let most = limits::SQUARE_SIDE;
    let digit = |item: Node| {
        let digit = item.number::<u16>().ok().filter(|&digit| usize::from(digit) <= most);
        digit.ok_or_else(|| item.expected(format_args!("a digit up to {most}")))
    };
    Ok(node.list_of(digit)?.into_iter().collect())
}
