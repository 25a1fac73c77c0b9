//! Lines for the user on stderr. Colour is dropped for a pipe, and where `NO_COLOR` is set.

use anstream::eprintln;
use clap::builder::styling::AnsiColor;

/// Says what is being done, in cargo's manner: `   Compiling memo`.
pub(crate) fn status(verb: &str, what: &str) {
    let style = AnsiColor::Green.on_default().bold();
    eprintln!("{style}{verb:>12}{style:#} {what}");
}

/// `1 board`, `2 boards`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
