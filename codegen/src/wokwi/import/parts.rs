//! Reads an element's wires as a part of the kind that declares it.

use std::collections::HashSet;

use boardsmith_dsl::{ChipPin, Kind, Level, Pin, Presence, Rail, WokwiPart};

use super::entry::{Entry, Value};
use super::nets::Reach;
use super::survey::{Refusal, Survey};
use crate::wokwi::catalogue::{self, SERIAL_MONITOR};
use crate::wokwi::diagram::{Element, scalar};

const TELEPHONE: &str = "123A456B789C*0#D";

impl Survey<'_> {
    /// The parts that an element is, or starts the chain of. A contrast knob is none.
    pub(super) fn recognise(&mut self, at: usize) -> Result<Vec<Entry>, Refusal> {
        let element = &self.elements[at];
        match element.model.as_str() {
            "wokwi-rgb-led" => return self.rgb_led(at),
            SERIAL_MONITOR => return self.serial_monitor(at).map(|entry| vec![entry]),
            _ => {}
        }
        let (kind, wokwi) =
            catalogue::declared(&element.model).ok_or("is of no kind that Boardsmith drives")?;
        let mut entry = Entry::new(&self.names[at], kind, self.chain_from(at, kind));
        match kind.name {
            "button" => self.button(&mut entry)?,
            "led" => self.led(&mut entry, ["A", "C"], element.attr("color"))?,
            "buzzer" => entry.set(
                "pin",
                Value::Pin(self.between_pin_and_rail(at, ["2", "1"])?.pin),
            ),
            "pot"
                if self
                    .nets
                    .members(at, "SIG")
                    .iter()
                    .any(|(_, pin)| pin == "V0") =>
            {
                return Ok(Vec::new());
            }
            _ => {
                self.declared_pins(&mut entry, wokwi)?;
                self.details(&mut entry, wokwi)?;
            }
        }
        // A stand-in has the wires of what it stands for, and only an attribute tells them apart.
        let meant = element.carried("kind").and_then(|name| Kind::named(&name));
        match meant {
            Some(meant)
                if meant.name == "wake"
                    && kind.name == "button"
                    && entry.get("active").is_none() =>
            {
                entry.kind = meant;
                entry.unset("pull");
            }
            Some(meant) if catalogue::host(meant).name == kind.name && kind.name != "hc4067" => {
                entry.kind = meant
            }
            _ => {}
        }
        Ok(vec![entry])
    }

    fn details(&self, entry: &mut Entry, wokwi: &WokwiPart) -> Result<(), Refusal> {
        let at = entry.elements[0];
        match entry.kind.name {
            "pot" => {
                let ends = ["GND", "VCC"].map(|end| self.nets.reach(at, end).rail());
                if ends == [Some(Rail::Supply), Some(Rail::Ground)] {
                    entry.say("reverse", true);
                }
            }
            // Wokwi's stick reads high for left and for up, and ours low.
            "joystick" if self.elements[at].quarter_turns() != 2 => {
                entry.say("reverse_x", true);
                entry.say("reverse_y", true);
            }
            "keypad" => self.keypad(entry)?,
            "hc595" | "hc165" => entry.say("chain", entry.elements.len()),
            "hc4067" => {
                // With S3 low, the first eight channels are all there is.
                let eight = self.nets.pin(at, "S3").is_none()
                    && self.nets.reach(at, "S3").rail() != Some(Rail::Supply);
                if eight {
                    entry.kind = catalogue::kind("hc4051");
                }
                entry.set("select", self.run(at, "S", 0..if eight { 3 } else { 4 })?);
            }
            _ => self.display(entry, wokwi)?,
        }
        Ok(())
    }

    /// Fills in each key that takes the pin of one terminal.
    fn declared_pins(&self, entry: &mut Entry, wokwi: &WokwiPart) -> Result<(), Refusal> {
        let kind = entry.kind;
        for terminal in kind
            .terminals
            .iter()
            .filter(|terminal| !terminal.name.ends_with('#'))
        {
            let Some(key) = kind.keys.iter().find(|key| Some(key.name) == terminal.key) else {
                continue;
            };
            match self.wired(entry.elements[0], &wokwi.pin(terminal.name)) {
                Ok(pin) => entry.set(key.name, Value::Pin(pin)),
                Err(refusal) if key.presence == Presence::Required => return Err(refusal),
                Err(_) => {}
            }
        }
        Ok(())
    }

    pub(super) fn wired(&self, at: usize, pin: &str) -> Result<Pin, Refusal> {
        let refusal = || {
            format!(
                "has no wire from its {pin} to a pin of the {}",
                self.arduino.title
            )
        };
        self.nets.pin(at, pin).ok_or_else(refusal)
    }

    pub(super) fn run(
        &self,
        at: usize,
        prefix: &str,
        numbers: std::ops::Range<u8>,
    ) -> Result<Value, Refusal> {
        let pins = numbers.map(|number| self.wired(at, &format!("{prefix}{number}")));
        Ok(Value::pins(pins.collect::<Result<Vec<_>, _>>()?))
    }

    /// The pins of a bus, if an element's pins of these names are on them.
    pub(super) fn on_bus(
        &self,
        at: usize,
        names: [&str; 2],
        bus: [ChipPin; 2],
    ) -> Option<Vec<Pin>> {
        let bus = bus.map(Pin::from);
        (names.map(|name| self.nets.pin(at, name)) == bus.map(Some)).then(|| bus.to_vec())
    }

    /// An element, and those that hang on it and share its clock.
    fn chain_from(&self, head: usize, kind: &Kind) -> Vec<usize> {
        let mut chain = vec![head];
        let Some(link) =
            catalogue::chain(kind).filter(|link| self.nets.pin(head, link.back).is_some())
        else {
            return chain;
        };
        let mut seen = HashSet::from([head]);
        let follows = |(next, pin): &&(usize, String)| {
            pin == link.back
                && self.is_open(*next)
                && catalogue::declared(&self.elements[*next].model)
                    .is_some_and(|(other, _)| other.name == kind.name)
                && link
                    .shared
                    .iter()
                    .all(|pin| self.nets.pin(*next, pin) == self.nets.pin(head, pin))
        };
        while let Some(&(next, _)) = self
            .nets
            .members(chain[chain.len() - 1], link.onward)
            .iter()
            .find(follows)
            && seen.insert(next)
        {
            chain.push(next);
        }
        chain
    }

    fn between_pin_and_rail(&self, at: usize, ends: [&str; 2]) -> Result<Branch, Refusal> {
        let [first, second] = ends.map(|end| self.nets.reach(at, end));
        let branch = |pin, near: Reach, far: Reach, by_first_end| {
            let rail = far.rail().ok_or("has no wire to ground or to the supply")?;
            Ok(Branch {
                pin,
                rail,
                pulls: near.pulls,
                by_first_end,
            })
        };
        match (first.pin, second.pin) {
            (Some(pin), None) => branch(pin, first, second, true),
            (None, Some(pin)) => branch(pin, second, first, false),
            (Some(one), Some(other)) if one == other => Err("has both its sides on one pin".into()),
            (Some(_), Some(_)) => Err("lies between two pins".into()),
            (None, None) => Err(format!(
                "has no wire to a pin of the {}",
                self.arduino.title
            )),
        }
    }

    fn button(&self, entry: &mut Entry) -> Result<(), Refusal> {
        let branch = self.between_pin_and_rail(entry.elements[0], ["1", "2"])?;
        if branch.pulls == [branch.rail] {
            return Err("closes to the same rail that its resistor pulls to".into());
        }
        entry.set("pin", Value::Pin(branch.pin));
        if branch.rail == Rail::Supply {
            entry.say("active", Level::High);
        }
        if !branch.pulls.is_empty() {
            entry.say("pull", "external");
        }
        Ok(())
    }

    fn led(
        &self,
        entry: &mut Entry,
        anode_and_cathode: [&str; 2],
        color: Option<String>,
    ) -> Result<(), Refusal> {
        let branch = self.between_pin_and_rail(entry.elements[0], anode_and_cathode)?;
        entry.set("pin", Value::Pin(branch.pin));
        match (branch.by_first_end, branch.rail) {
            (true, Rail::Ground) => {}
            (false, Rail::Supply) => entry.say("active", Level::Low),
            _ => return Err("is the wrong way round, and can never light".into()),
        }
        if let Some(color) = color.and_then(|css| catalogue::color(&css)) {
            entry.say("color", color);
        }
        Ok(())
    }

    /// A lamp for each colour that is wired.
    fn rgb_led(&mut self, at: usize) -> Result<Vec<Entry>, Refusal> {
        let common_cathode = self.elements[at].says("common", "cathode");
        let (mut lamps, mut refusal) = (Vec::new(), Refusal::new());
        for (leg, color) in [("R", "red"), ("G", "green"), ("B", "blue")] {
            let name = self.namer.fresh(&format!("{}_{color}", self.names[at]));
            let mut lamp = Entry::new(&name, catalogue::kind("led"), vec![at]);
            let ends = if common_cathode {
                [leg, "COM"]
            } else {
                ["COM", leg]
            };
            match self.led(&mut lamp, ends, Some(color.into())) {
                Ok(()) => lamps.push(lamp),
                Err(why) => refusal = why,
            }
        }
        if lamps.is_empty() {
            Err(refusal)
        } else {
            Ok(lamps)
        }
    }

    /// Takes the rows and columns that are wired.
    fn keypad(&self, entry: &mut Entry) -> Result<(), Refusal> {
        let at = entry.elements[0];
        let [rows, columns] = ["R", "C"].map(|prefix| {
            let line =
                |line: usize| Some((line, self.nets.pin(at, &format!("{prefix}{}", line + 1))?));
            (0..4).filter_map(line).collect::<Vec<_>>()
        });
        if rows.is_empty() || columns.is_empty() {
            return Err("needs a wire to a row and a wire to a column".into());
        }
        entry.set("rows", Value::pins(rows.iter().map(|&(_, pin)| pin)));
        entry.set("columns", Value::pins(columns.iter().map(|&(_, pin)| pin)));
        let row = |&(row, _): &(usize, Pin)| {
            columns
                .iter()
                .map(|&(column, _)| key_label(&self.elements[at], row, column))
                .collect()
        };
        set_labels(entry, rows.iter().map(row).collect());
        Ok(())
    }

    fn serial_monitor(&self, at: usize) -> Result<Entry, Refusal> {
        let uart = self.arduino.chip.uart;
        let mut entry = Entry::new(&self.names[at], catalogue::kind("serial"), vec![at]);
        entry.bus = vec![uart.rx.into(), uart.tx.into()];
        let on_the_port = |pin| {
            self.nets
                .pin(at, pin)
                .is_some_and(|pin| entry.bus.contains(&pin))
        };
        if self.nets.pins_of(at).all(on_the_port) {
            Ok(entry)
        } else {
            Err("is not on the first serial port".into())
        }
    }
}

/// A part with two ends, of which one leads to a pin and the other to a rail.
struct Branch {
    pin: Pin,
    rail: Rail,
    /// The rails that resistors pull the pin to.
    pulls: Vec<Rail>,
    by_first_end: bool,
}

fn telephone(row: usize, column: usize) -> Option<String> {
    TELEPHONE
        .chars()
        .nth(4 * row + column)
        .filter(|_| column < 4)
        .map(String::from)
}

fn key_label(keypad: &Element, row: usize, column: usize) -> Option<String> {
    let Some(keys) = keypad.attrs.get("keys").and_then(|keys| keys.as_array()) else {
        return telephone(row, column);
    };
    let width = if keys.len() == 12 && keypad.number("columns") == Some(3) {
        3
    } else {
        4
    };
    scalar(keys.get(width * row + column)?)
}

/// Writes `keys` unless they are a telephone's. A key with no label of its own is named for its place.
pub(super) fn set_labels(keypad: &mut Entry, labels: Vec<Vec<Option<String>>>) {
    let (mut seen, mut usual, mut rows) = (HashSet::new(), true, Vec::new());
    for (row, labels) in labels.into_iter().enumerate() {
        let label = |(column, label): (usize, Option<String>)| {
            usual &= label.is_some() && label == telephone(row, column);
            let label = label.map(|label| label.replace(char::is_control, " ").trim().to_owned());
            let own = label.filter(|label| !label.is_empty() && seen.insert(label.to_lowercase()));
            Value::string(&own.unwrap_or_else(|| format!("r{}c{}", row + 1, column + 1)))
        };
        rows.push(Value::List(
            labels.into_iter().enumerate().map(label).collect(),
        ));
    }
    if !usual {
        keypad.set("keys", Value::List(rows));
    }
}
