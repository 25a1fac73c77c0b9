//! The syntax tree that both the board language and TOML are lowered to.

pub(crate) mod board_file;
mod format;
pub(crate) mod toml_board;
pub(crate) mod toml_file;

use std::fmt;

pub use format::format;

use crate::{Diagnostic, Span, Spanned, limits};

pub(crate) type Name = Spanned<String>;

#[derive(Clone, Debug)]
pub(crate) struct BoardNode {
    pub name: Name,
    pub base: Name,
    pub settings: Vec<Field>,
    pub edits: Vec<Edit>,
    /// False if a syntax error may have cost it an entry.
    pub whole: bool,
}

/// What a board does to the parts that it inherits.
#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Declare(PartNode),
    Change { name: Name, fields: Vec<Field> },
    Remove(Name),
}

#[derive(Clone, Debug)]
pub(crate) struct PartNode {
    pub name: Name,
    pub kind: Name,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub key: Name,
    pub value: Value,
}

pub(crate) type Value = Spanned<Form>;

/// Scalars stay text until their key says what they are, so `8x8` and `"8x8"` are one value.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Scalar(String),
    List(Vec<Value>),
    /// A value whose syntax error has been reported.
    Broken,
}

impl Field {
    pub fn is(&self, key: &str) -> bool {
        self.key.value.eq_ignore_ascii_case(key)
    }
}

/// As the board language writes it.
impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = |text: &str| {
            !text.is_empty()
                && text
                    .chars()
                    .all(|c| c.is_alphanumeric() || "_.%-".contains(c))
        };
        match self {
            Self::Scalar(text) if plain(text) => f.write_str(text),
            Self::Scalar(text) => {
                write!(
                    f,
                    "\"{}\"",
                    text.replace(['\n', '\r'], " ")
                        .replace('\\', "\\\\")
                        .replace('"', "\\\"")
                )
            }
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(|item| item.value.to_string()).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Broken => f.write_str("?"),
        }
    }
}

/// White space, and the invisible characters that come along with pasted text.
fn is_space(c: char) -> bool {
    c.is_whitespace() || "\u{200B}\u{2060}\u{FEFF}".contains(c)
}

/// A user's text, cut to a length that suits a message.
pub(crate) fn excerpt(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default().trim_end();
    match line.char_indices().nth(limits::NAME_LENGTH) {
        Some((cut, _)) => format!("{}...", &line[..cut]),
        None => line.to_owned(),
    }
}

/// Refuses a name of a board, part or firmware that holds more than letters, digits, `_` and `-`.
pub(crate) fn check_name(what: &str, name: &Name) -> Result<(), Diagnostic> {
    let accent = |c| ('\u{300}'..='\u{36F}').contains(&c);
    let stranger = name
        .value
        .chars()
        .find(|&c| !(c.is_alphanumeric() || accent(c) || c == '_' || c == '-'));
    let fault = match stranger {
        Some(c) if c.is_whitespace() => "it holds a space".to_owned(),
        Some(c) => format!("it holds `{}`", c.escape_debug()),
        None if name.value.is_empty() => "it is empty".to_owned(),
        None if name.value.starts_with('-') => "it starts with `-`".to_owned(),
        None if name.value.chars().count() > limits::NAME_LENGTH => {
            format!("it is longer than {} characters", limits::NAME_LENGTH)
        }
        None => return Ok(()),
    };
    Err(Diagnostic::error(format!(
        "`{}` cannot be the name of a {what}",
        excerpt(&name.value)
    ))
    .code("name")
    .at(name.span, fault)
    .help("a name is made of letters, digits, `_` and `-`"))
}

fn nested_too_deeply(span: Span) -> Diagnostic {
    Diagnostic::error(format!(
        "lists are nested deeper than the limit of {}",
        limits::NESTING
    ))
    .code("limit")
    .at(span, "")
    .help("no key takes more than a list of lists; check that each `[` has its `]`")
}
