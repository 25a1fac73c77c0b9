//! A resolved and checked board.

use crate::words::words;
use crate::{
    ARDUINOS, Arduino, CHIPS, Chip, ChipPin, Config, Extra, Hertz, Kind, Ledger, Milliamps, Pin,
    Span, Tie,
};

/// What a board is built around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Browser,
    Avr {
        chip: &'static Chip,
        arduino: Option<&'static Arduino>,
    },
}

words! {
    /// The bootloader on the chip.
    Bootloader { Old = "old", New = "new", None = "none" }
}

/// A part's place in [`Board::parts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PartId(pub usize);

/// One part of a board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    pub id: PartId,
    /// As the user wrote it.
    pub name: String,
    /// A lower-case ASCII Rust identifier that is no keyword and that no other part of the board has.
    pub ident: String,
    pub kind: &'static Kind,
    pub config: Config,
    /// Its name, where it is declared.
    pub span: Span,
    /// Each key that is written or has a default, with its value as a board file would have it.
    pub keys: Vec<(&'static str, String)>,
    /// Its terminals that go to a supply rail. The others are in [`Ledger::connections`].
    pub ties: Vec<Tie>,
    /// The resistors, capacitors and level shifters that belong to it.
    pub extras: Vec<Extra>,
    /// Its address, if it is on the I2C bus.
    pub address: Option<u8>,
    pub(crate) allowed: Vec<&'static str>,
}

impl Part {
    /// Whether the part or its board waives a warning.
    pub fn allows(&self, warning: &str) -> bool {
        self.allowed.contains(&warning)
    }
}

/// A board with its bases merged in, its defaults filled in and all checks passed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Board {
    pub name: String,
    /// Its name, where it is declared.
    pub span: Span,
    pub base: Base,
    /// Zero in a browser.
    pub clock: Hertz,
    /// The current that the LEDs may draw.
    pub supply: Option<Milliamps>,
    pub bootloader: Bootloader,
    /// avrdude's name for the programmer, if the board names one.
    pub programmer: Option<String>,
    /// In file order, inherited parts first.
    pub parts: Vec<Part>,
    pub ledger: Ledger,
    pub(crate) allowed: Vec<&'static str>,
    pub(crate) settings: Vec<(&'static str, String)>,
}

impl Base {
    /// The Arduinos, the bare chips and the browser.
    pub fn all() -> impl Iterator<Item = Self> {
        let arduinos = ARDUINOS.iter().map(|&arduino| Self::Avr {
            chip: arduino.chip,
            arduino: Some(arduino),
        });
        arduinos
            .chain(CHIPS.iter().map(|&chip| Self::Avr {
                chip,
                arduino: None,
            }))
            .chain([Self::Browser])
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|base| base.name().eq_ignore_ascii_case(name))
    }

    pub fn chip(self) -> Option<&'static Chip> {
        match self {
            Self::Browser => None,
            Self::Avr { chip, .. } => Some(chip),
        }
    }

    pub fn arduino(self) -> Option<&'static Arduino> {
        match self {
            Self::Browser => None,
            Self::Avr { arduino, .. } => arduino,
        }
    }

    /// As a board file names it.
    pub fn name(self) -> &'static str {
        self.arduino()
            .map(|arduino| arduino.name)
            .or(self.chip().map(|chip| chip.name))
            .unwrap_or("browser")
    }

    /// As a sentence names it: `Nano`, `ATmega8`.
    pub fn title(self) -> &'static str {
        self.arduino()
            .map(|arduino| arduino.title)
            .or(self.chip().map(|chip| chip.title))
            .unwrap_or("browser")
    }

    /// The name printed beside a pin: `D7` on an Arduino, `PD7` on a bare chip.
    pub fn pin_name(self, pin: ChipPin) -> String {
        self.arduino()
            .and_then(|arduino| arduino.label(pin))
            .unwrap_or_else(|| pin.to_string())
    }

    /// Every pin that a wire can reach, in the order of their names.
    pub fn pins(self) -> Vec<ChipPin> {
        match self {
            Self::Browser => Vec::new(),
            Self::Avr {
                arduino: Some(arduino),
                ..
            } => [arduino.digital, arduino.analog].concat(),
            Self::Avr { chip, .. } => chip.pins().collect(),
        }
    }
}

impl Board {
    pub fn chip(&self) -> Option<&'static Chip> {
        self.base.chip()
    }

    pub fn arduino(&self) -> Option<&'static Arduino> {
        self.base.arduino()
    }

    pub fn part(&self, id: PartId) -> &Part {
        &self.parts[id.0]
    }

    /// Whether the board waives a warning for all its parts.
    pub fn allows(&self, warning: &str) -> bool {
        self.allowed.contains(&warning)
    }

    /// The part with a name, in any letter case.
    pub fn part_named(&self, name: &str) -> Option<&Part> {
        let name = name.to_lowercase();
        self.parts
            .iter()
            .find(|part| part.name.to_lowercase() == name)
    }

    /// A pin as a board file has it: `D7`, `PD7`, `mux.Y3`.
    pub fn pin_name(&self, pin: impl Into<Pin>) -> String {
        match pin.into() {
            Pin::Chip(pin) => self.base.pin_name(pin),
            Pin::Expander { part, index } => self
                .part(part)
                .kind
                .offered_pin(&self.part(part).name, index),
        }
    }

    /// The merged board with its defaults, as a board file that means the same.
    pub fn to_text(&self) -> String {
        let mut lines = vec![format!("board {} : {} {{", self.name, self.base.name())];
        lines.extend(
            self.settings
                .iter()
                .map(|(key, value)| format!("    {key} = {value}")),
        );
        for part in &self.parts {
            let keys: Vec<String> = part
                .keys
                .iter()
                .map(|(key, value)| format!(" {key} = {value}"))
                .collect();
            let gap = if keys.is_empty() { "" } else { " " };
            lines.push(format!(
                "    {}: {} {{{}{gap}}}",
                part.name,
                part.kind.name,
                keys.join(",")
            ));
        }
        lines.join("\n") + "\n}\n"
    }

    /// The bytes of flash that the bootloader leaves; zero in a browser.
    pub fn flash(&self) -> u32 {
        let Base::Avr { chip, arduino } = self.base else {
            return 0;
        };
        match (self.bootloader, arduino) {
            (Bootloader::None, _) => chip.flash,
            (_, Some(arduino)) => arduino.flash,
            (_, None) => chip.flash - chip.boot_section,
        }
    }
}
