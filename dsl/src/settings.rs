//! Reads a board's settings.

use crate::read::{PinNames, Reader};
use crate::syntax::{Field, Name};
use crate::{Base, Bootloader, Diagnostic, Hertz, Key, Milliamps, Takes};

/// The settings that a board on a chip or an Arduino can have.
pub static SETTINGS: &[Key] = &[
    Key::optional(
        "clock",
        Takes::Frequency,
        "The speed that the chip runs at. A bare chip needs it; an Arduino has 16MHz.",
    ),
    Key::optional(
        "supply",
        Takes::Current,
        "The current that the LEDs may draw.",
    ),
    Key::optional(
        "bootloader",
        Takes::word::<Bootloader>(),
        "An Arduino has `new`, and a bare chip `none`. Many Nano clones have `old`.",
    ),
    Key::optional(
        "programmer",
        Takes::Programmer,
        "What uploads the firmware in place of a bootloader, such as `usbasp`.",
    ),
];

const SLOWEST_CLOCK: Hertz = Hertz::mega(1);

pub(crate) struct Settings {
    /// None in a browser, or if it is in error.
    pub clock: Option<Hertz>,
    pub supply: Option<crate::Spanned<Milliamps>>,
    pub bootloader: Bootloader,
    pub programmer: Option<String>,
    pub allowed: Vec<&'static str>,
    pub shown: Vec<(&'static str, String)>,
}

impl Settings {
    pub fn read(
        name: &Name,
        fields: &[Field],
        pins: &PinNames,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut board = Reader::new(name, fields, SETTINGS, &[], pins);
        if pins.base == Base::Browser {
            for key in SETTINGS
                .iter()
                .filter(|key| fields.iter().any(|field| field.is(key.name)))
            {
                board.refuse::<()>(
                    "wrong_base",
                    key.name,
                    format!("runs in a browser, which has no `{}`", key.name),
                    "remove the setting",
                );
            }
        }
        let usual_bootloader = if pins.base.arduino().is_some() {
            Bootloader::New
        } else {
            Bootloader::None
        };
        let settings = Self {
            clock: clock(&mut board),
            supply: board
                .get("supply")
                .map(|supply| crate::Spanned::new(supply, board.span("supply"))),
            bootloader: board.get("bootloader").unwrap_or(usual_bootloader),
            programmer: board.get("programmer"),
            allowed: board.allowed(),
            shown: board.shown(),
        };
        errors.append(&mut board.messages);
        settings
    }
}

fn clock(board: &mut Reader) -> Option<Hertz> {
    let chip = board.base().chip()?;
    if let (Some(arduino), false) = (board.base().arduino(), board.has("clock")) {
        return arduino.clocks.first().copied();
    }
    board.require("clock");
    let clock = board.get("clock")?;
    if !(SLOWEST_CLOCK..=chip.max_clock).contains(&clock) {
        let help = format!(
            "the {} needs a `clock` from {SLOWEST_CLOCK} to {}",
            chip.title, chip.max_clock
        );
        return board.refuse("clock", "clock", format!("cannot run at {clock}"), help);
    }
    Some(clock)
}
