//! What a kind of part declares about itself, once, for checks, docs, diagrams and Wokwi.

use crate::read::Reader;
use crate::{Config, Key};

/// A kind of part, such as `button`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Kind {
    pub name: &'static str,
    /// As a list of parts would name it.
    pub title: &'static str,
    /// A few sentences for the reference page.
    pub summary: &'static str,
    /// Keys that make a sound part on an Uno, or in a browser.
    pub example: &'static str,
    pub look: Look,
    pub keys: &'static [Key],
    /// The terminals that take signals. Those on a supply rail are [`Part::ties`](crate::Part::ties).
    pub terminals: &'static [Terminal],
    pub offer: Option<Offer>,
    /// The Wokwi parts that are this kind; the first is the one to export.
    pub wokwi: &'static [WokwiPart],
    pub(crate) read: fn(&mut Reader) -> Option<Config>,
}

impl Kind {
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|kind| kind.name.eq_ignore_ascii_case(name))
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        crate::parts::KINDS.iter().copied().flatten()
    }

    /// One of the pins that the part `name` offers, as a board file has it.
    pub(crate) fn offered_pin(&self, name: &str, index: u8) -> String {
        format!(
            "{name}.{}{index}",
            self.offer.map_or("", |offer| offer.prefix)
        )
    }

    /// The declaration that a printed name such as `S2` belongs to, and the number in the name.
    pub fn terminal(&self, printed: &str) -> Option<(&'static Terminal, Option<u8>)> {
        self.terminals
            .iter()
            .find_map(|terminal| Some((terminal, number_in(terminal.name, printed)?)))
    }
}

/// What a part looks like in a diagram or on the live page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Button,
    Lamp,
    Buzzer,
    Knob,
    Stick,
    Dial,
    Keypad,
    Contact,
    SensorField,
    ColorDots,
    MonoDots,
    ColorPanel,
    MonoPanel,
    Characters,
    /// A chip with these terminals on its legs, from leg 1.
    Chip(&'static [&'static str]),
    Console,
    Box,
    /// A part of a web page.
    Page,
}

/// A terminal, or with `#` in its name a numbered run of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terminal {
    /// As printed on the part.
    pub name: &'static str,
    /// The key that gives its pin; none for one that is always on a bus.
    pub key: Option<&'static str>,
    /// The number of the first in a run.
    pub first: u8,
}

impl Terminal {
    pub(crate) const fn new(name: &'static str, key: &'static str) -> Self {
        Self {
            name,
            key: Some(key),
            first: 0,
        }
    }

    pub(crate) const fn from_one(name: &'static str, key: &'static str) -> Self {
        Self {
            name,
            key: Some(key),
            first: 1,
        }
    }

    pub(crate) const fn on_bus(name: &'static str) -> Self {
        Self {
            name,
            key: None,
            first: 0,
        }
    }
}

/// The pins that an expander offers to other parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// The letter before a pin's number: `Y`, `Q` or `I`.
    pub prefix: &'static str,
    pub per_chip: u8,
    pub ability: Ability,
}

/// What an expander's pins can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    Analog,
    Output,
    Input,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rail {
    Supply,
    Ground,
}

/// A terminal that is wired to a supply rail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tie {
    pub terminal: &'static str,
    pub rail: Rail,
}

/// A component that a part's description implies. With `#`, a terminal stands for each of its run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    /// A resistor in the terminal's wire.
    Series { terminal: &'static str, ohms: u32 },
    /// A resistor from the terminal to a rail.
    Pull {
        terminal: &'static str,
        rail: Rail,
        ohms: u32,
    },
    /// A capacitor across the part's supply.
    Capacitor { nanofarads: u32 },
    /// A potentiometer between the rails, with its wiper on the terminal.
    Trimmer { terminal: &'static str, ohms: u32 },
    /// A shifter from 5 V to 3.3 V in each signal wire.
    LevelShifter,
}

/// A part of the Wokwi simulator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WokwiPart {
    /// Its `type`.
    pub name: &'static str,
    /// Our terminal and Wokwi's pin, where their names differ.
    pub renamed: &'static [(&'static str, &'static str)],
}

impl WokwiPart {
    pub(crate) const fn new(
        name: &'static str,
        renamed: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self { name, renamed }
    }

    /// Wokwi's name for one of our terminals or offered pins.
    pub fn pin(&self, terminal: &str) -> String {
        rename(self.renamed.iter().copied(), terminal)
    }

    /// Our name for one of Wokwi's pins.
    pub fn terminal(&self, pin: &str) -> String {
        rename(
            self.renamed.iter().map(|&(ours, theirs)| (theirs, ours)),
            pin,
        )
    }
}

fn rename<'a>(mut pairs: impl Iterator<Item = (&'a str, &'a str)>, name: &str) -> String {
    let renamed =
        pairs.find_map(|(from, to)| Some(numbered(to, number_in(from, name)?.unwrap_or(0).into())));
    renamed.unwrap_or_else(|| name.to_owned())
}

pub(crate) fn numbered(pattern: &str, number: usize) -> String {
    pattern.replace('#', &number.to_string())
}

/// Whether a name fits a pattern, and if so what stands for its `#`.
fn number_in(pattern: &str, name: &str) -> Option<Option<u8>> {
    match pattern.strip_suffix('#') {
        Some(prefix) => name.strip_prefix(prefix)?.parse().ok().map(Some),
        None => (pattern == name).then_some(None),
    }
}
