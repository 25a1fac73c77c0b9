//! Reads the keys of one part, or a board's settings, as they are declared.

mod pin_name;
mod scalar;
mod wiring;

pub(crate) use pin_name::{Owner, PinNames};
pub(crate) use scalar::{Scalar, comma_in_number, has_comma_in_number};
pub(crate) use wiring::Wiring;

use crate::checks::WARNINGS;
use crate::syntax::{Field, Form, Name, Value, excerpt, toml_file::unknown_key};
use crate::{Base, Diagnostic, Hertz, Key, Presence, Span, Takes, Terminal, closest, suggestion};

pub(crate) const ALLOW: Key = Key::optional("allow", Takes::Checks, "The warnings to waive.");

/// Hands out typed values. A getter gives `None` for a key that is absent, or whose error it has reported.
pub(crate) struct Reader<'a> {
    pub name: &'a Name,
    /// The board's clock, unless that is in error.
    pub clock: Option<Hertz>,
    pub wiring: Wiring,
    pub messages: Vec<Diagnostic>,
    keys: &'static [Key],
    terminals: &'static [Terminal],
    fields: &'a [Field],
    pins: &'a PinNames<'a>,
}

impl<'a> Reader<'a> {
    /// Starts by reporting the keys that are unknown or missing.
    pub fn new(
        name: &'a Name,
        fields: &'a [Field],
        keys: &'static [Key],
        terminals: &'static [Terminal],
        pins: &'a PinNames,
    ) -> Self {
        let mut reader = Self {
            name,
            clock: None,
            wiring: Wiring::default(),
            messages: Vec::new(),
            keys,
            terminals,
            fields,
            pins,
        };
        let known: Vec<&str> = keys.iter().chain([&ALLOW]).map(|key| key.name).collect();
        let mut misspelt = Vec::new();
        for field in fields
            .iter()
            .filter(|field| !known.iter().any(|key| field.is(key)))
            .take(crate::limits::MESSAGES)
        {
            misspelt.extend(closest(&field.key.value, known.iter().copied()));
            reader.report(unknown_key(
                &format!("`{}`", excerpt(&name.value)),
                &field.key,
                &known,
            ));
        }
        for key in keys
            .iter()
            .filter(|key| key.presence == Presence::Required && !misspelt.contains(&key.name))
        {
            reader.require(key.name);
        }
        reader
    }

    pub fn base(&self) -> Base {
        self.pins.base
    }

    pub fn report(&mut self, message: Diagnostic) {
        self.messages.push(message);
    }

    pub fn has(&self, key: &str) -> bool {
        self.written(key).is_some()
    }

    /// A key's value, or the part's name if the key is not written.
    pub fn span(&self, key: &str) -> Span {
        self.written(key).map_or(self.name.span, |value| value.span)
    }

    pub fn require(&mut self, key: &str) {
        if !self.has(key) {
            let key = self.key(key);
            let error = Diagnostic::error(format!("`{}` needs `{}`", self.name.value, key.name))
                .code("missing_key");
            self.report(
                error
                    .at(self.name.span, "")
                    .note(format!("`{}`: {}", key.name, key.doc))
                    .help(format!("add `{}`", key.example())),
            );
        }
    }

    /// Reports an error at a key, in a message that starts with the part's name.
    pub fn refuse<T>(
        &mut self,
        code: &'static str,
        key: &str,
        predicate: impl AsRef<str>,
        help: impl Into<String>,
    ) -> Option<T> {
        let error = Diagnostic::error(format!("`{}` {}", self.name.value, predicate.as_ref()));
        self.report(error.code(code).at(self.span(key), "").help(help));
        None
    }

    /// The value of a key, or else its default.
    pub fn get<T: Scalar>(&mut self, key: &str) -> Option<T> {
        let key = self.key(key);
        let Some(value) = self.written(key.name) else {
            let Presence::Default(default) = key.presence else {
                return None;
            };
            return T::read(default, key.takes);
        };
        let text = match (&value.value, key.takes) {
            (Form::Scalar(text), _) => text.trim().to_lowercase(),
            (Form::List(pair), Takes::Size | Takes::Offset) if pair.len() == 2 => {
                format!("{}x{}", pair[0].value, pair[1].value)
            }
            _ => String::new(),
        };
        T::read(&text, key.takes).or_else(|| self.wrong_value(key, value))
    }

    /// The rows of strings under a key. A flat list is one row.
    pub fn labels(&mut self, key: &str) -> Option<Vec<Vec<String>>> {
        let value = self.written(key)?;
        let row = |value: &Value| {
            items(value)
                .iter()
                .map(|item| text(item).map(str::to_owned))
                .collect::<Option<Vec<_>>>()
        };
        let rows = row(value)
            .map(|row| vec![row])
            .or_else(|| items(value).iter().map(row).collect());
        rows.or_else(|| self.wrong_value(self.key(key), value))
    }

    /// The warnings that `allow` waives.
    pub fn allowed(&mut self) -> Vec<&'static str> {
        let names = self.written(ALLOW.name).map_or(&[][..], items);
        let mut warning = |value: &Value| {
            let name = text(value).or_else(|| self.wrong_value(&ALLOW, value))?;
            let known = WARNINGS
                .iter()
                .copied()
                .find(|warning| warning.eq_ignore_ascii_case(&name.replace('-', "_")));
            if known.is_none() {
                let error = Diagnostic::error(format!(
                    "`{}` is not a warning that `allow` can waive",
                    excerpt(name)
                ))
                .code("unknown_check");
                self.report(error.at(value.span, "").help(suggestion(name, WARNINGS)));
            }
            known
        };
        names.iter().filter_map(&mut warning).collect()
    }

    /// Each key that is written or has a default, as a board file would have it.
    pub fn shown(&self) -> Vec<(&'static str, String)> {
        let shown = |key: &Key| match (self.written(key.name), key.presence) {
            (Some(value), _) => Some((key.name, value.value.to_string())),
            (None, Presence::Default(value)) => Some((key.name, value.to_owned())),
            (None, _) => None,
        };
        self.keys.iter().chain([&ALLOW]).filter_map(shown).collect()
    }

    fn key(&self, name: &str) -> &'static Key {
        self.keys
            .iter()
            .find(|key| key.name == name)
            .expect("a part reads only the keys that it declares")
    }

    fn written(&self, key: &str) -> Option<&'a Value> {
        self.fields
            .iter()
            .find(|field| field.is(key))
            .map(|field| &field.value)
    }

    fn wrong_value<T>(&mut self, key: &Key, value: &Value) -> Option<T> {
        let found = match &value.value {
            Form::Broken => return None,
            Form::Scalar(text) if has_comma_in_number(text) => {
                self.report(comma_in_number(text, value.span));
                return None;
            }
            Form::Scalar(text) => format!("`{}`", excerpt(text)),
            Form::List(items) if items.is_empty() => "an empty list".to_owned(),
            Form::List(_) => "this list".to_owned(),
        };
        let written = text(value).unwrap_or_default().to_lowercase();
        let help = match (key.takes, scalar::whole(&written)) {
            (Takes::Words(words), _) => suggestion(&written, words.iter().copied()),
            (Takes::Address, Some(wide @ 0x78..=0xEF)) => format!(
                "the module may print the address with its read bit; write {:#04X}",
                wide / 2
            ),
            (Takes::Time { .. } | Takes::Frequency | Takes::Current, Some(_)) => {
                format!("add the unit, as in `{}`", key.example())
            }
            _ => format!("write it like `{}`", key.example()),
        };
        let message = format!(
            "`{}` of `{}` must be {}, not {found}",
            key.name,
            excerpt(&self.name.value),
            key.takes
        );
        self.report(
            Diagnostic::error(message)
                .code("value")
                .at(value.span, "")
                .help(help),
        );
        None
    }
}

/// The items of a list; a scalar is a list of one.
fn items(value: &Value) -> &[Value] {
    match &value.value {
        Form::List(items) => items,
        _ => std::slice::from_ref(value),
    }
}

fn text(value: &Value) -> Option<&str> {
    match &value.value {
        Form::Scalar(text) => Some(text.trim()),
        _ => None,
    }
}
