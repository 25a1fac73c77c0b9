//! The Arduino, or the bare chip with what it needs to run.

use boardsmith_dsl::{Arduino, Board, Chip, Hertz, Look, Pin};

use super::circuit::{Component, Leg, Net, Power, Unit};
use super::picture::Picture;
use super::pinout::{HEADERS, PACKAGES, entries};

/// The box in the middle of the drawing.
pub(super) struct Host {
    pub title: String,
    /// The package, if it is a bare chip.
    pub package: Option<&'static str>,
    pub has_usb: bool,
    /// The name of the supply rail.
    pub supply: &'static str,
    /// The left and the right edge, from the top.
    pub edges: [Vec<Leg>; 2],
    /// Used pins that are on neither edge, and go to the side that needs them.
    pub loose: Vec<Leg>,
}

impl Host {
    pub fn of(board: &Board, chip: &Chip, needs_low: bool) -> Self {
        let pins = board.base.pins().into_iter();
        let used = pins.filter(|&pin| board.ledger.claims_on(pin).next().is_some());
        let mut loose: Vec<_> = used
            .map(|pin| Leg::new(board.pin_name(pin), Pin::Chip(pin)))
            .collect();
        let mut host = match board.arduino() {
            Some(arduino) => Self::arduino(arduino, needs_low),
            None => Self::bare(chip, board.clock, &loose),
        };
        for leg in host.edges.iter_mut().flatten() {
            if let Some(index) = loose.iter().position(|used| used.name == leg.name) {
                (leg.net, leg.series) = (loose.remove(index).net, None);
            }
        }
        Self { loose, ..host }
    }

    fn arduino(arduino: &Arduino, needs_low: bool) -> Self {
        let headers = HEADERS
            .iter()
            .find(|headers| headers.arduino == arduino.name);
        let headers = headers.expect("a test finds every Arduino's headers");
        let leg = |entry @ (name, _)| {
            let power = match name {
                "GND" => Some(Power::Ground),
                "3V3" => needs_low.then_some(Power::Low),
                _ => (name == headers.supply).then_some(Power::Supply),
            };
            Leg {
                net: power.map(Net::Power),
                ..printed(entry)
            }
        };
        Self {
            title: format!("Arduino {}", arduino.title),
            package: None,
            has_usb: headers.has_usb,
            supply: headers.supply,
            edges: [headers.left, headers.right].map(|edge| entries(edge).map(leg).collect()),
            loose: Vec::new(),
        }
    }

    fn bare(chip: &Chip, clock: Hertz, used: &[Leg]) -> Self {
        let has = |legs, used: &Leg| entries(legs).any(|(name, _)| name == used.name);
        let mut packages = PACKAGES
            .iter()
            .filter(|package| package.chips.contains(&chip.name));
        let package = packages.find(|package| used.iter().all(|leg| has(package.legs, leg)));
        let package = package.expect("a test finds every pin in a package");
        let has_crystal = !runs_on_its_own(chip, clock);
        let leg = |(number, entry @ (name, second)): (usize, (&str, Option<&str>))| {
            let mut leg = Leg {
                number: Some(number),
                ..printed(entry)
            };
            let decoupling = Component::nanofarads(100);
            match second.unwrap_or(name) {
                "GND" => leg.net = Some(Power::Ground.into()),
                "VCC" | "AVCC" => {
                    leg.net = Some(Power::Supply.into());
                    leg.shunt = Some((decoupling, Power::Ground));
                }
                "AREF" => (leg.net, leg.series) = (Some(Power::Ground.into()), Some(decoupling)),
                "RESET" => {
                    leg.net = Some(Power::Supply.into());
                    leg.series = Some(Component::Resistor { ohms: 10_000 });
                }
                xtal @ ("XTAL1" | "XTAL2") if has_crystal => leg.net = Some(Net::Link(xtal.into())),
                _ => {}
            }
            leg
        };
        let mut left: Vec<_> = (1..).zip(entries(package.legs)).map(leg).collect();
        let mut right = left.split_off(left.len() / 2);
        right.reverse();
        Self {
            title: chip.title.into(),
            package: Some(package.name),
            has_usb: false,
            supply: "VCC",
            edges: [left, right],
            loose: Vec::new(),
        }
    }

    pub fn legs(&self) -> impl Iterator<Item = &Leg> {
        self.edges.iter().flatten().chain(&self.loose)
    }

    /// The crystal and the 3.3 V regulator, where they are needed and not built in.
    pub fn accessories(&self, clock: Hertz, needs_low: bool) -> Vec<Unit> {
        let plain = |name, title: &str| Unit::new(name, title, Picture::plain(Look::Box));
        let mut units = Vec::new();
        let links = self
            .legs()
            .filter(|leg| matches!(leg.net, Some(Net::Link(_))));
        let load = Some((Component::Capacitor { picofarads: 22 }, Power::Ground));
        let ends = (1..).zip(links).map(|(end, leg)| Leg {
            net: leg.net.clone(),
            shunt: load,
            ..Leg::open(format!("{end}"))
        });
        let inner: Vec<_> = ends.collect();
        if !inner.is_empty() {
            units.push(Unit {
                inner,
                ..plain("clock source", &format!("{clock} crystal"))
            });
        }
        if needs_low && !self.legs().any(|leg| leg.net == Some(Power::Low.into())) {
            units.push(Unit {
                inner: vec![
                    Leg::new("IN", Power::Supply),
                    Leg::new("GND", Power::Ground),
                ],
                outer: vec![Leg::new("OUT", Power::Low)],
                ..plain("3V3 supply", "3.3 V regulator module")
            });
        }
        units
    }
}

fn printed((name, second): (&str, Option<&str>)) -> Leg {
    Leg {
        remark: second.map(Into::into),
        ..Leg::open(name)
    }
}

/// Whether the chip's internal oscillator gives this clock.
fn runs_on_its_own(chip: &Chip, clock: Hertz) -> bool {
    [1, 2, 4, 8]
        .iter()
        .any(|divider| chip.internal_clock.0 / divider == clock.0)
}
