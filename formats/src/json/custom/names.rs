//! Variables and literals as text: `r1c2`, `!r1c2`, `r1c2=3`, `height<=4`, `r1c2=2..5`.

use gridpuzzle_model::{Lit, Number, Var};

/// What a literal says, apart from the variable that it says it of.
#[derive(Clone, Copy)]
pub(super) struct Test {
    /// `None` for a bare name, which asks whether a variable of 0 and 1 is 1.
    pub(super) values: Option<(Number, Number)>,
    negated: bool,
}

impl Test {
    /// The name in a literal, and what is said of it.
    pub(super) fn parse(text: &str) -> Option<(&str, Self)> {
        let text = text.trim();
        let negated = text.starts_with('!');
        let text = text.strip_prefix('!').unwrap_or(text);
        let Some(at) = text.find(['=', '!', '<', '>']) else {
            return Some((text.trim(), Self { values: None, negated }));
        };
        let (name, rest) = text.split_at(at);
        let (operator, operand) = rest.split_at(if rest[1..].starts_with('=') { 2 } else { 1 });
        let number = |text: &str| text.trim().parse::<Number>().ok();
        let values = match operator {
            "=" | "==" | "!=" => {
                let (low, high) = operand.split_once("..").unwrap_or((operand, operand));
                (number(low)?, number(high)?)
            }
            "<" => (Number::MIN, number(operand)?.checked_sub(1)?),
            "<=" => (Number::MIN, number(operand)?),
            ">" => (number(operand)?.checked_add(1)?, Number::MAX),
            ">=" => (number(operand)?, Number::MAX),
            _ => return None,
        };
        Some((name.trim(), Self { values: Some(values), negated: negated != (operator == "!=") }))
    }

    /// What a literal says of its variable.
    pub(super) fn of(literal: Lit, is_boolean: bool) -> Self {
        let values = Some(literal.bounds()).filter(|&bounds| !(is_boolean && bounds == (1, 1)));
        Self { values, negated: literal.is_negated() }
    }

    pub(super) fn on(self, variable: Var) -> Lit {
        let (low, high) = self.values.unwrap_or((1, 1));
        let literal = variable.within(low..=high);
        if self.negated { !literal } else { literal }
    }

    pub(super) fn written(self, name: &str) -> String {
        let not = if self.negated { "!" } else { "" };
        match self.values {
            None => format!("{not}{name}"),
            Some((low, high)) if low == high => format!("{name}{not}={low}"),
            Some((Number::MIN, high)) => format!("{not}{name}<={high}"),
            Some((low, Number::MAX)) => format!("{not}{name}>={low}"),
            Some((low, high)) => format!("{name}{not}={low}..{high}"),
        }
    }
}

/// Whether a variable with these lowest and highest values can stand as a literal by its bare name.
pub(super) fn is_boolean(low: Number, high: Number) -> bool {
    low >= 0 && high <= 1
}
