//! JSON values that remember their place in the text, and objects that notice a key that nobody read.

use crate::error::{Fault, Parsed, quote};
use gridpuzzle_families::Cell;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::collections::BTreeSet;
use std::fmt;

/// The most keys in one object.
const MOST_KEYS: usize = 1_000;
const MOST_ENTRIES: usize = gridpuzzle_model::limits::VARIABLES;

/// One well-formed JSON value.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(crate) text: &'a str,
}

impl<'a> Node<'a> {
    pub(crate) fn parse(text: &'a str) -> Parsed<Self> {
        serde_json::from_str(text).map(Self::from_raw).map_err(|error| syntax_fault(text, &error))
    }

    /// The value that the text begins with.
    pub(crate) fn parse_prefix(text: &'a str) -> Option<Self> {
        serde_json::Deserializer::from_str(text).into_iter().next()?.ok().map(Self::from_raw)
    }

    fn from_raw(raw: &'a RawValue) -> Self {
        Self { text: raw.get() }
    }

    fn get<T: Deserialize<'a>>(self, what: &str) -> Parsed<T> {
        serde_json::from_str(self.text).map_err(|_| self.expected(what))
    }

    pub(crate) fn expected(self, what: impl fmt::Display) -> Fault {
        Fault::expected(what, self.text)
    }

    pub(crate) fn is_null(self) -> bool {
        self.text == "null"
    }

    /// A number, a word or a short string as it would stand in plain text.
    pub(crate) fn token(self) -> &'a str {
        if self.text == r#""\\""# { &self.text[1..2] } else { self.text.trim_matches('"') }
    }

    pub(crate) fn string(self) -> Parsed<String> {
        self.get("a string")
    }

    /// A whole number, which may be written `5`, `5.0` or `"5"`.
    pub(crate) fn number<T: TryFrom<u64>>(self) -> Parsed<T> {
        let digits = self.text.trim_matches('"').trim();
        let number = digits.strip_suffix(".0").unwrap_or(digits).parse::<u64>();
        let number = number.map_err(|_| self.expected("a whole number from 0 to 2^64 - 1"))?;
        T::try_from(number).map_err(|_| self.expected("a smaller number"))
    }

    /// A whole number, which may be negative.
    pub(crate) fn integer<T: TryFrom<i128>>(self) -> Parsed<T> {
        let number = self.text.strip_suffix(".0").unwrap_or(self.text).parse::<i128>();
        let number = number.map_err(|_| self.expected("a whole number"))?;
        T::try_from(number).map_err(|_| self.expected("a whole number within the limits"))
    }

    pub(crate) fn boolean(self) -> Parsed<bool> {
        self.get("true or false")
    }

    /// A copy, to be written again as it is.
    pub(crate) fn to_json(self) -> Parsed<serde_json::Value> {
        self.get("JSON that is nested less deeply")
    }

    pub(crate) fn cell(self) -> Parsed<Cell> {
        let cell = self.string().ok().and_then(|name| name.trim().parse().ok());
        cell.ok_or_else(|| self.expected("a cell such as \"r1c2\""))
    }

    pub(crate) fn list(self) -> Parsed<Vec<Self>> {
        Ok(self.get::<Vec<&RawValue>>("a list")?.into_iter().map(Self::from_raw).collect())
    }

    pub(crate) fn list_of<T>(self, item: impl FnMut(Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.list()?.into_iter().map(item).collect()
    }

    /// A list of exactly `N` items.
    pub(crate) fn array<const N: usize>(self, what: &str) -> Parsed<[Self; N]> {
        self.list().ok().and_then(|items| items.try_into().ok()).ok_or_else(|| self.expected(what))
    }

    /// The items of a list, or else the value itself.
    pub(crate) fn one_or_many(self) -> Vec<Self> {
        self.list().unwrap_or_else(|_| vec![self])
    }

    pub(crate) fn cells(self) -> Parsed<Vec<Cell>> {
        self.list_of(Self::cell)
    }

    pub(crate) fn object(self) -> Parsed<Object<'a>> {
        Ok(Object { node: self, fields: self.fields::<MOST_KEYS>()? })
    }

    /// The fields of an object whose keys are data, such as names or cells.
    pub(crate) fn entries(self) -> Parsed<Vec<(String, Self)>> {
        self.fields::<MOST_ENTRIES>()
    }

    fn fields<const MOST: usize>(self) -> Parsed<Vec<(String, Self)>> {
        let Fields::<MOST>(fields) = self.get("an object")?;
        if fields.len() > MOST {
            return Err(self.expected(format_args!("an object of at most {MOST} keys")));
        }
        let mut seen = BTreeSet::new();
        if let Some((key, value)) = fields.iter().find(|(key, _)| !seen.insert(key)) {
            return Err(Fault::new(value.text, format!("the key {} occurs twice", quote(key))));
        }
        Ok(fields)
    }
}

fn syntax_fault(text: &str, error: &serde_json::Error) -> Fault {
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let end = (line_start + error.column().saturating_sub(1)).min(text.trim_end().len());
    let rest = (0..=end).rev().find_map(|at| text.get(at..)).unwrap_or(text);
    if error.is_eof() {
        return Fault::new(rest, "the JSON ends too early: expected the rest of a string, a list or an object");
    }
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    Fault::new(rest, format!("bad JSON: {cause} at {}", quote(rest)))
}

/// The keys of an object that have not been read yet.
pub(crate) struct Object<'a> {
    pub(crate) node: Node<'a>,
    pub(crate) fields: Vec<(String, Node<'a>)>,
}

impl<'a> Object<'a> {
    /// Takes a key out. A `null` counts as absent.
    pub(crate) fn take(&mut self, key: &str) -> Option<Node<'a>> {
        let index = self.fields.iter().position(|(name, _)| name == key)?;
        Some(self.fields.remove(index).1).filter(|node| !node.is_null())
    }

    /// Looks at a key and leaves it in.
    pub(crate) fn peek(&self, key: &str) -> Option<Node<'a>> {
        self.fields.iter().find(|(name, node)| name == key && !node.is_null()).map(|(_, node)| *node)
    }

    pub(crate) fn require(&mut self, key: &str) -> Parsed<Node<'a>> {
        self.take(key).ok_or_else(|| self.node.expected(format_args!("the key \"{key}\" in this object")))
    }

    /// Takes a key out and reads it, if it is there.
    pub(crate) fn optional<T>(&mut self, key: &str, read: impl FnOnce(Node<'a>) -> Parsed<T>) -> Parsed<Option<T>> {
        self.take(key).map(read).transpose()
    }

    /// Those that have not been taken.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (&str, Node<'a>)> {
        self.fields.iter().map(|(key, node)| (key.as_str(), *node))
    }

    /// Refuses any key that is left and is not `harmless`, since it may stand for a rule.
    pub(crate) fn finish(self, owner: &str, harmless: impl Fn(&str, Node) -> bool) -> Parsed<()> {
        match self.fields.iter().find(|(key, value)| !harmless(key, *value)) {
            Some((key, value)) => {
                Err(Fault::unsupported(value.text, format!("the key {} of {owner} is not supported", quote(key))))
            }
            None => Ok(()),
        }
    }
}

/// An object's fields in order, repeated keys included, up to one more than `MOST`.
struct Fields<'a, const MOST: usize>(Vec<(String, Node<'a>)>);

impl<'de, const MOST: usize> Deserialize<'de> for Fields<'de, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields(Vec::new()))
    }
}

impl<'de, const MOST: usize> Visitor<'de> for Fields<'de, MOST> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            if self.0.len() <= MOST {
                self.0.push((key, Node::from_raw(value)));
            }
        }
        Ok(self)
    }
}
