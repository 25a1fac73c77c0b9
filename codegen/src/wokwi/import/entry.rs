//! A part of the board file that is being written.

use boardsmith_dsl::{Kind, Pin, Takes};

use crate::wokwi::diagram::Element;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::wokwi) enum Value {
    /// As a board file has it.
    Text(String),
    Pin(Pin),
    List(Vec<Value>),
}

impl Value {
    /// A word or a number, in quotes if it is anything else.
    pub fn word(text: impl ToString) -> Self {
        let text = text.to_string();
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_.%-".contains(c);
        if !text.is_empty() && text.chars().all(is_plain) {
            Self::Text(text)
        } else {
            Self::string(&text)
        }
    }

    pub fn string(text: &str) -> Self {
        let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
        Self::Text(format!("\"{}\"", escaped.replace(char::is_control, " ")))
    }

    /// What one of our attributes says: a scalar or a flat list, and never more of a board file.
    pub fn carried(text: &str) -> Self {
        let scalar = |text: &str| Self::word(text.trim().trim_matches('"'));
        match text
            .strip_prefix('[')
            .and_then(|text| text.strip_suffix(']'))
        {
            Some(items) => Self::List(items.split_terminator(',').map(scalar).collect()),
            None => scalar(text),
        }
    }

    pub fn pins(pins: impl IntoIterator<Item = Pin>) -> Self {
        Self::List(pins.into_iter().map(Self::Pin).collect())
    }

    fn all_pins(&self) -> Vec<Pin> {
        match self {
            Self::Text(_) => Vec::new(),
            Self::Pin(pin) => vec![*pin],
            Self::List(items) => items.iter().flat_map(Self::all_pins).collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub(in crate::wokwi) struct Entry {
    pub name: String,
    pub kind: &'static Kind,
    /// The elements that it is made of, by their place in the diagram. The first has its attributes.
    pub elements: Vec<usize>,
    pub keys: Vec<(&'static str, Value)>,
    /// The pins that it takes with no key.
    pub bus: Vec<Pin>,
    pub remark: Option<String>,
}

impl Entry {
    pub fn new(name: &str, kind: &'static Kind, elements: Vec<usize>) -> Self {
        Self {
            name: name.into(),
            kind,
            elements,
            keys: Vec::new(),
            bus: Vec::new(),
            remark: None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.keys
            .iter()
            .find(|(name, _)| *name == key)
            .map(|(_, value)| value)
    }

    pub fn unset(&mut self, key: &str) {
        self.keys.retain(|(name, _)| *name != key);
    }

    pub fn set(&mut self, key: &'static str, value: Value) {
        self.unset(key);
        self.keys.push((key, value));
    }

    pub fn say(&mut self, key: &'static str, word: impl ToString) {
        self.set(key, Value::word(word));
    }

    pub fn pins(&self) -> Vec<Pin> {
        let written = self.keys.iter().flat_map(|(_, value)| value.all_pins());
        written.chain(self.bus.iter().copied()).collect()
    }

    /// Takes the keys that an export left in attributes of our own.
    pub fn adopt(&mut self, element: &Element) {
        for key in carriable(self.kind) {
            if let Some(text) = element.carried(key) {
                self.set(key, Value::carried(&text));
            }
        }
    }
}

/// The keys that an attribute may give. The rest follow from the wires alone.
pub(in crate::wokwi) fn carriable(kind: &'static Kind) -> impl Iterator<Item = &'static str> {
    let by_wires = ["active", "pull", "chain", "row_active", "column_active"];
    let keys = kind.keys.iter().filter(move |key| {
        let is_wiring = matches!(
            key.takes,
            Takes::Pin | Takes::Pins | Takes::PinLists | Takes::Labels
        );
        kind.name == "other" || !(is_wiring || by_wires.contains(&key.name))
    });
    keys.map(|key| key.name).chain(["allow"])
}
