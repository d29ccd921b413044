//! Layers, and the rules about them, in the native JSON.

use super::node::{Node, Object};
use super::read::is_note;
use super::rules::digit_set;
use crate::error::{Fault, Parsed, quote};
use gridpuzzle_families::{Clue, LayerRule, Selector, SudokuLayer, Tally, Total};
use serde_json::{Value as Json, json};

/// The layers that their names say all of.
const NAMED: [SudokuLayer; 8] = [
    SudokuLayer::Shading,
    SudokuLayer::ConnectedShading,
    SudokuLayer::YinYang,
    SudokuLayer::Cave,
    SudokuLayer::Loop,
    SudokuLayer::Path,
    SudokuLayer::Doublers,
    SudokuLayer::Negators,
];

/// An object with a `type`, or just the type. `side` is the usual size of a region.
pub(super) fn read_layer(node: Node, side: usize) -> Parsed<SudokuLayer> {
    let mut object = if node.text.starts_with('"') { Object { node, fields: Vec::new() } } else { node.object()? };
    let type_node = if node.text.starts_with('"') { node } else { object.require("type")? };
    let name = type_node.string()?.trim().to_ascii_lowercase().replace(['_', ' '], "-");
    let layer = match name.as_str() {
        "regions" => SudokuLayer::Regions(object.optional("size", Node::number)?.unwrap_or(side)),
        "multiplied" => SudokuLayer::Multiplied(selector(&mut object)?, object.require("factor")?.integer()?),
        "extra-cells" => {
            let count: usize = object.require("count")?.number()?;
            let columns = object.optional("columns", Node::number)?.unwrap_or(count.clamp(1, side.max(1)));
            let name = object.optional("name", Node::string)?.unwrap_or_else(|| "extra".to_owned());
            SudokuLayer::ExtraCells { name, count, columns }
        }
        _ => NAMED.into_iter().find(|layer| layer.name() == name).ok_or_else(|| {
            Fault::unsupported(type_node.text, format!("the layer type {} is not supported", quote(&name)))
        })?,
    };
    object.finish(&format!("a {name} layer"), is_note)?;
    Ok(layer)
}

pub(super) fn layer_json(layer: &SudokuLayer) -> Json {
    let name = layer.name();
    match layer {
        SudokuLayer::Regions(size) => json!({ "type": name, "size": size }),
        &SudokuLayer::Multiplied(of, factor) => json!({ "type": name, "of": selector_json(of), "factor": factor }),
        SudokuLayer::ExtraCells { name: own, count, columns } => {
            json!({ "type": name, "name": own, "count": count, "columns": columns })
        }
        _ => name.into(),
    }
}

fn selector(object: &mut Object) -> Parsed<Selector> {
    let node = object.require("of")?;
    if node.text.starts_with('[') {
        return Ok(Selector::Digits(digit_set(node)?));
    }
    let name = node.string().unwrap_or_default().replace("color", "colour");
    Selector::NAMED.into_iter().find(|of| of.name() == name).ok_or_else(|| {
        node.expected(format_args!("a list of digits, or one of {}", Selector::NAMED.map(Selector::name).join(", ")))
    })
}

fn selector_json(of: Selector) -> Json {
    match of {
        Selector::Digits(digits) => digits.iter().collect(),
        _ => of.name().into(),
    }
}

fn flag(object: &mut Object, key: &str) -> Parsed<bool> {
    Ok(object.optional(key, Node::boolean)?.unwrap_or(false))
}

fn tally(object: &mut Object) -> Parsed<Tally> {
    let total = match (object.optional("target", Node::number)?, object.optional("counter", Node::cell)?) {
        (None, None) => Total::Own,
        (Some(target), None) => Total::Is(target),
        (None, Some(cell)) => Total::In(cell),
        (Some(_), Some(_)) => return Err(object.node.expected("\"target\" or \"counter\", but not both")),
    };
    Ok(Tally { total, skips_own: flag(object, "skips_own")?, adds: flag(object, "adds")? })
}

/// `None` if no rule about layers has the name. `inner` reads a rule that it holds.
pub(super) fn read_rule(
    name: &str,
    object: &mut Object,
    inner: &dyn Fn(Node) -> Parsed<Clue>,
) -> Parsed<Option<LayerRule>> {
    Ok(Some(match name {
        "are" => LayerRule::Are(selector(object)?),
        "count" => LayerRule::Count(selector(object)?, tally(object)?),
        "sight" => LayerRule::Sight(selector(object)?, tally(object)?),
        "area" => LayerRule::Area(selector(object)?),
        "connected" => LayerRule::Connected(selector(object)?, object.optional("size", Node::number)?),
        "no-block" => LayerRule::NoBlock(selector(object)?),
        "apart" => LayerRule::Apart(selector(object)?, flag(object, "corners")?),
        "only" => LayerRule::Only(selector(object)?, inner(object.require("rule")?)?),
        "each-run" => LayerRule::EachRun(selector(object)?, inner(object.require("rule")?)?),
        "along" => LayerRule::Along(selector(object)?, inner(object.require("rule")?)?),
        "equal-runs" => LayerRule::EqualRuns(selector(object)?),
        "run-sums" => LayerRule::RunSums(selector(object)?, object.require("sums")?.list_of(Node::number)?),
        "joined" => LayerRule::Joined,
        "of-digits" => LayerRule::OfDigits(inner(object.require("rule")?)?),
        _ => return Ok(None),
    }))
}

/// The keys of a rule, apart from its type, its cells and the rule that it holds.
pub(super) fn rule_fields(rule: &LayerRule) -> Vec<(&'static str, Json)> {
    let mut fields = Vec::from_iter(rule.selector().map(|of| ("of", selector_json(of))));
    match rule {
        LayerRule::Count(_, tally) | LayerRule::Sight(_, tally) => {
            match tally.total {
                Total::Is(target) => fields.push(("target", target.into())),
                Total::In(cell) => fields.push(("counter", cell.to_string().into())),
                _ => {}
            }
            fields.extend(tally.skips_own.then(|| ("skips_own", true.into())));
            fields.extend(tally.adds.then(|| ("adds", true.into())));
        }
        LayerRule::Connected(_, Some(size)) => fields.push(("size", json!(size))),
        LayerRule::Apart(_, true) => fields.push(("corners", true.into())),
        LayerRule::RunSums(_, sums) => fields.push(("sums", json!(sums))),
        _ => {}
    }
    fields
}
