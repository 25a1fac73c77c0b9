//! A passive buzzer.

use crate::bus::FAST_OUTPUT;
use crate::read::Reader;
use crate::{ChipPin, Config, Extra, Key, Kind, Look, Rail, Takes, Terminal, WokwiPart};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Buzzer {
    pub pin: ChipPin,
}

pub(super) static DECLARED: &[Kind] = &[Kind {
    name: "buzzer",
    title: "passive buzzer",
    summary: "A passive piezo buzzer. It takes a timer. On a pin with a timer output, such as D9 of an \
        Uno, a tone costs no CPU time.",
    example: "pin = D9",
    look: Look::Buzzer,
    keys: &[Key::required("pin", Takes::Pin, "The pin that drives it.")],
    terminals: &[Terminal::new("+", "pin")],
    offer: None,
    wokwi: &[WokwiPart::new("wokwi-buzzer", &[("+", "2"), ("-", "1")])],
    read,
}];

fn read(part: &mut Reader) -> Option<Config> {
    part.tie("-", Rail::Ground);
    part.imply(Extra::Series {
        terminal: "+",
        ohms: 100,
    });
    Some(Config::Buzzer(Buzzer {
        pin: part.chip_pin("pin", FAST_OUTPUT)?,
    }))
}
