//! The things on the breadboard, and the nets that join their legs.

use std::fmt;

use boardsmith_dsl::{Board, Chip, Pin, Rail};

use super::host::Host;
use super::picture::Picture;
use super::units;

/// A board's description, spelled out as components.
pub(super) struct Circuit<'a> {
    pub board: &'a Board,
    pub host: Host,
    pub units: Vec<Unit>,
}

/// One box of the drawing: a part, one chip of a chain, or something that a part implies.
#[derive(Clone)]
pub(super) struct Unit {
    pub name: String,
    pub title: String,
    /// How many of what to buy.
    pub item: (usize, String),
    pub picture: Picture,
    /// The legs that face the board.
    pub inner: Vec<Leg>,
    pub outer: Vec<Leg>,
    /// Whether it belongs right below the unit before it.
    pub follows: bool,
}

#[derive(Clone, Default)]
pub(super) struct Leg {
    /// As printed; empty for a gap in a header.
    pub name: String,
    /// Its number on a chip.
    pub number: Option<usize>,
    pub remark: Option<String>,
    pub net: Option<Net>,
    /// A component in its wire.
    pub series: Option<Component>,
    /// A component between it and a rail.
    pub shunt: Option<(Component, Power)>,
}

/// What is electrically one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Net {
    Pin(Pin),
    /// A wire that the description only implies, named after the leg that it starts at.
    Link(String),
    Power(Power),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Power {
    Supply,
    /// 3.3 V, behind a level shifter.
    Low,
    Ground,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Component {
    Resistor { ohms: u32 },
    Capacitor { picofarads: u64 },
}

impl<'a> Circuit<'a> {
    pub fn of(board: &'a Board, chip: &Chip) -> Self {
        let mut units: Vec<_> = board
            .parts
            .iter()
            .flat_map(|part| units::of(board, part))
            .collect();
        let needs_low = units
            .iter()
            .flat_map(Unit::legs)
            .any(|leg| leg.net == Some(Net::Power(Power::Low)));
        let host = Host::of(board, chip, needs_low);
        units.extend(host.accessories(board.clock, needs_low));
        Self { board, host, units }
    }

    /// What a net's labels say.
    pub fn name(&self, net: &Net) -> String {
        match net {
            Net::Pin(pin) => self.board.pin_name(*pin),
            Net::Link(name) => name.clone(),
            Net::Power(Power::Supply) => self.host.supply.into(),
            Net::Power(Power::Low) => "3V3".into(),
            Net::Power(Power::Ground) => "GND".into(),
        }
    }
}

impl Unit {
    /// A single piece, which has no legs yet.
    pub fn new(name: impl Into<String>, title: impl Into<String>, picture: Picture) -> Self {
        let title = title.into();
        Self {
            name: name.into(),
            item: (1, title.clone()),
            title,
            picture,
            inner: Vec::new(),
            outer: Vec::new(),
            follows: false,
        }
    }

    pub fn legs(&self) -> impl Iterator<Item = &Leg> {
        self.inner.iter().chain(&self.outer)
    }

    /// The net that starts at one of its legs.
    pub fn link(&self, leg: &str) -> Net {
        Net::Link(format!("{}.{leg}", self.name))
    }
}

impl Leg {
    pub fn open(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    pub fn new(name: impl Into<String>, net: impl Into<Net>) -> Self {
        Self {
            net: Some(net.into()),
            ..Self::open(name)
        }
    }

    /// Its net, unless that is a rail.
    pub fn signal(&self) -> Option<&Net> {
        self.net
            .as_ref()
            .filter(|net| !matches!(net, Net::Power(_)))
    }

    /// Its name with the remark.
    pub fn caption(&self) -> String {
        match &self.remark {
            Some(remark) => format!("{} ({remark})", self.name),
            None => self.name.clone(),
        }
    }
}

impl From<Pin> for Net {
    fn from(pin: Pin) -> Self {
        Self::Pin(pin)
    }
}

impl From<Power> for Net {
    fn from(power: Power) -> Self {
        Self::Power(power)
    }
}

impl From<Rail> for Power {
    fn from(rail: Rail) -> Self {
        match rail {
            Rail::Supply => Self::Supply,
            Rail::Ground => Self::Ground,
        }
    }
}

impl Component {
    pub fn nanofarads(nanofarads: u32) -> Self {
        Self::Capacitor {
            picofarads: u64::from(nanofarads) * 1000,
        }
    }

    /// Whether it is an electrolytic capacitor, which has a plus side.
    pub fn is_polarised(self) -> bool {
        matches!(
            self,
            Self::Capacitor {
                picofarads: 1_000_000..
            }
        )
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Resistor { .. } => "resistor",
            _ if self.is_polarised() => "electrolytic capacitor",
            Self::Capacitor { .. } => "ceramic capacitor",
        }
    }
}

/// Its value: `330Ω`, `4.7kΩ`, `100nF`.
impl fmt::Display for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (amount, units) = match *self {
            Self::Resistor { ohms } => (ohms.into(), ["Ω", "kΩ", "MΩ"]),
            Self::Capacitor { picofarads } => (picofarads, ["pF", "nF", "µF"]),
        };
        let (scale, unit) = match amount {
            ..1_000 => (1.0, units[0]),
            1_000..1_000_000 => (1e3, units[1]),
            _ => (1e6, units[2]),
        };
        write!(f, "{}{unit}", amount as f64 / scale)
    }
}
