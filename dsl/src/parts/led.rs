//! A single LED.

use crate::need::Need;
use crate::read::Reader;
use crate::words::words;
use crate::{Config, Extra, Key, Kind, Level, Look, Pin, Takes, Terminal, WokwiPart};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Led {
    pub pin: Pin,
    /// The level that lights it.
    pub active: Level,
    pub color: Option<Color>,
}

words! {
    /// The colour of a lamp.
    Color {
        Red = "red", Green = "green", Blue = "blue", Yellow = "yellow", Orange = "orange", Amber = "amber",
        White = "white", Purple = "purple", Pink = "pink", Cyan = "cyan",
    }
}

pub(super) static DECLARED: &[Kind] = &[Kind {
    name: "led",
    title: "LED",
    summary: "A lamp with a series resistor. A game chooses its lamps by name, and then by colour.",
    example: "pin = D8, color = red",
    look: Look::Lamp,
    keys: &[
        Key::required("pin", Takes::Pin, "The pin that drives it."),
        Key::default(
            "active",
            Takes::word::<Level>(),
            "high",
            "The level that lights it.",
        ),
        Key::optional("color", Takes::word::<Color>(), "Its colour."),
    ],
    terminals: &[Terminal::new("A", "pin"), Terminal::new("C", "pin")],
    offer: None,
    wokwi: &[WokwiPart::new("wokwi-led", &[])],
    read,
}];

fn read(part: &mut Reader) -> Option<Config> {
    let (pin, active, color) = (
        part.pin("pin", Need::OUTPUT),
        part.get::<Level>("active"),
        part.get("color"),
    );
    let (driven, tied) = if active? == Level::High {
        ("A", "C")
    } else {
        ("C", "A")
    };
    driven.clone_into(&mut part.wiring.claims.first_mut()?.terminal);
    part.tie(tied, active?.opposite().rail());
    part.imply(Extra::Series {
        terminal: driven,
        ohms: 220,
    });
    Some(Config::Led(Led {
        pin: pin?,
        active: active?,
        color,
    }))
}
