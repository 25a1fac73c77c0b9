//! The wires between the chip and the parts: what drives each net, and what follows from that.

use std::collections::HashMap;

use boardsmith_dsl::{Board, Level, PartId, Pin};

use crate::Fault;
use crate::time::{Cycle, NEVER, Time};

/// A wire: a pin of the chip or of an expander, and all that is soldered to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Net(pub usize);

/// One part's hold on one net.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Driver(usize);

/// A contact or a multiplexer's channel between two nets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Switch(usize);

/// What is put on a net, weakest first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Drive {
    Open,
    /// The chip's own pull-up, of 20 to 50 kohm.
    WeakPullUp,
    /// A resistor of about 10 kohm.
    Pull(Level),
    Analog(Source),
    Push(Level),
}

/// A voltage from a divider. Voltages are fractions of the supply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Source {
    pub voltage: f32,
    /// The most that noise adds or takes away.
    pub noise: f32,
    /// The time constant with which it charges the net.
    pub lag: Time,
}

impl Drive {
    pub fn push(high: bool) -> Self {
        Self::Push(if high { Level::High } else { Level::Low })
    }

    /// What a logic input makes of it; nothing if it floats.
    pub fn is_high(self) -> Option<bool> {
        match self {
            Self::Open => None,
            Self::WeakPullUp => Some(true),
            Self::Pull(level) | Self::Push(level) => Some(level == Level::High),
            Self::Analog(source) => Some(source.voltage > 0.5),
        }
    }

    fn strength(self) -> u8 {
        match self {
            Self::Open => 0,
            Self::WeakPullUp => 1,
            Self::Pull(_) => 2,
            Self::Analog(_) => 3,
            Self::Push(_) => 4,
        }
    }
}

struct Node {
    name: String,
    drivers: Vec<Driver>,
    switches: Vec<Switch>,
    listeners: Vec<PartId>,
    state: Drive,
    /// The logic level before its last change, and the round and time of that change.
    was_high: Option<bool>,
    round: u64,
    since: Time,
    /// The voltage from which it set out towards the present source, and when.
    left: (f32, Time),
    /// Something is wired to it that the firmware is meant to read.
    sensed: bool,
    read_floating: bool,
}

impl Node {
    fn voltage(&self, now: Time) -> f32 {
        let (from, when) = self.left;
        match self.state {
            Drive::Analog(Source { voltage, lag, .. }) => {
                let lags = (now - when).0 as f32 / lag.0.max(1) as f32;
                if lags > 12.0 {
                    voltage
                } else {
                    voltage + (from - voltage) * (-lags).exp()
                }
            }
            state => state.is_high().map_or(from, f32::from),
        }
    }
}

/// Every net of a board, with the time, the alarms and the first fault: all that a model sees of the world.
pub(crate) struct Wires {
    nodes: Vec<Node>,
    by_pin: HashMap<Pin, Net>,
    /// Each with its part; the chip has none.
    drivers: Vec<(Net, Drive, Option<PartId>)>,
    switches: Vec<([Net; 2], bool, Option<PartId>)>,
    names: Vec<String>,
    unsettled: Vec<Net>,
    group: Vec<Net>,
    round: u64,
    pub now: Time,
    pub period: Time,
    /// The part that is being called.
    pub part: Option<PartId>,
    pub alarms: Vec<Cycle>,
    pub next_alarm: Cycle,
    /// The chip's SPI unit is in the middle of a byte that parts will be handed whole.
    pub spi_busy: bool,
    pub random: fastrand::Rng,
    pub waived: Vec<PartId>,
    pub fault: Option<Fault>,
}

impl Wires {
    pub fn new(board: &Board) -> Self {
        Self {
            nodes: Vec::new(),
            by_pin: HashMap::new(),
            drivers: Vec::new(),
            switches: Vec::new(),
            names: board.parts.iter().map(|part| part.name.clone()).collect(),
            unsettled: Vec::new(),
            group: Vec::new(),
            round: 1,
            now: Time::ZERO,
            period: Time::period_of(board.clock.0),
            part: None,
            alarms: vec![NEVER; board.parts.len()],
            next_alarm: NEVER,
            spi_busy: false,
            random: fastrand::Rng::with_seed(1),
            waived: Vec::new(),
            fault: None,
        }
    }

    /// The net of a pin. Nets are numbered in the order in which they are first asked for.
    pub fn net(&mut self, board: &Board, pin: impl Into<Pin>) -> Net {
        let pin = pin.into();
        *self.by_pin.entry(pin).or_insert_with(|| {
            self.nodes.push(Node {
                name: board.pin_name(pin),
                drivers: Vec::new(),
                switches: Vec::new(),
                listeners: Vec::new(),
                state: Drive::Open,
                was_high: None,
                round: 0,
                since: Time::ZERO,
                left: (0.0, Time::ZERO),
                sensed: false,
                read_floating: false,
            });
            Net(self.nodes.len() - 1)
        })
    }

    /// Has the present part's `sense` called whenever the net changes.
    pub fn listen(&mut self, net: Net) {
        self.nodes[net.0].listeners.extend(self.part);
    }

    pub fn listeners(&self, net: Net) -> &[PartId] {
        &self.nodes[net.0].listeners
    }

    pub fn add_driver(&mut self, net: Net, drive: Drive) -> Driver {
        let driver = Driver(self.drivers.len());
        self.drivers.push((net, drive, self.part));
        self.nodes[net.0].drivers.push(driver);
        self.unsettled.push(net);
        driver
    }

    /// Adds a switch, which starts open.
    pub fn add_switch(&mut self, ends: [Net; 2]) -> Switch {
        let switch = Switch(self.switches.len());
        self.switches.push((ends, false, self.part));
        for net in ends {
            self.nodes[net.0].switches.push(switch);
        }
        switch
    }

    /// Marks a net as an input, which gives noise when it is read while it floats.
    pub fn mark_sensed(&mut self, net: Net) {
        self.nodes[net.0].sensed = true;
    }

    pub fn is_sensed(&self, net: Net) -> bool {
        self.nodes[net.0].sensed
    }

    pub fn note_floating_read(&mut self, net: Net) {
        self.nodes[net.0].read_floating = true;
    }

    /// Whether the net floats and has been read since it began to.
    pub fn was_read_floating(&self, net: Net) -> bool {
        self.nodes[net.0].read_floating
    }

    pub fn drive(&mut self, driver: Driver, drive: Drive) {
        let (net, present, _) = &mut self.drivers[driver.0];
        if *present != drive {
            *present = drive;
            self.unsettled.push(*net);
        }
    }

    pub fn close(&mut self, switch: Switch, closed: bool) {
        let (ends, present, _) = &mut self.switches[switch.0];
        if std::mem::replace(present, closed) != closed {
            self.unsettled.extend_from_slice(ends);
        }
    }

    pub fn name(&self, net: Net) -> &str {
        &self.nodes[net.0].name
    }

    pub fn state(&self, net: Net) -> Drive {
        self.nodes[net.0].state
    }

    pub fn is_high(&self, net: Net) -> bool {
        self.state(net).is_high() == Some(true)
    }

    pub fn is_low(&self, net: Net) -> bool {
        self.state(net).is_high() == Some(false)
    }

    /// Whether the net has just gone from low to high. Leaving a float is no edge.
    pub fn rose(&self, net: Net) -> bool {
        let node = &self.nodes[net.0];
        node.round == self.round && node.was_high == Some(false) && self.is_high(net)
    }

    /// For how long the net has had its logic level.
    pub fn steady_for(&self, net: Net) -> Time {
        self.now - self.nodes[net.0].since
    }

    /// What a flip-flop takes from a net on a clock edge. It is a fault if the net floats or has only just changed.
    pub fn sample(&mut self, net: Net, terminal: &str, set_up: Time) -> bool {
        let steady = self.steady_for(net);
        if self.state(net) == Drive::Open {
            self.fail(format!(
                "{terminal} ({}) floats while it is clocked in",
                self.name(net)
            ));
        } else if steady < set_up {
            let name = self.name(net);
            self.fail(format!("{terminal} ({name}) changed {steady} before the clock edge, and needs {set_up} to set up"));
        }
        self.is_high(net)
    }

    /// What an ADC would sample now, with noise, and with what is left of the voltage before.
    pub fn voltage(&mut self, net: Net) -> f32 {
        let node = &self.nodes[net.0];
        let noise = match node.state {
            Drive::Analog(source) => source.noise,
            Drive::Open => 0.3,
            _ => 0.0,
        };
        (node.voltage(self.now) + noise * (2.0 * self.random.f32() - 1.0)).clamp(0.0, 1.0)
    }

    /// Has the present part's `alarm` called at a time, unless it has an earlier alarm.
    pub fn alarm_at(&mut self, time: Time) {
        if let Some(part) = self.part {
            let cycle = time.0.div_ceil(self.period.0);
            self.alarms[part.0] = self.alarms[part.0].min(cycle);
            self.next_alarm = self.next_alarm.min(cycle);
        }
    }

    /// Stops the bench in the name of the present part.
    #[cold]
    pub fn fail(&mut self, cause: impl Into<String>) {
        self.blame(self.part, cause.into());
    }

    fn blame(&mut self, part: Option<PartId>, cause: String) {
        if self.fault.is_none() && !part.is_some_and(|part| self.waived.contains(&part)) {
            let part = part.map(|part| self.names[part.0].clone());
            self.fault = Some(Fault {
                part,
                time: Some(self.now.into()),
                cause,
            });
        }
    }

    /// Works out every net whose drivers or switches have changed, as one simultaneous step, and lists those
    /// that came out differently. False if there was nothing to do.
    pub fn resolve(&mut self, changed: &mut Vec<Net>) -> bool {
        self.round += 1;
        let any = !self.unsettled.is_empty();
        while let Some(net) = self.unsettled.pop() {
            self.gather(net);
            let state = self.strongest();
            for &net in &self.group {
                let node = &mut self.nodes[net.0];
                if node.state != state {
                    node.left = (node.voltage(self.now), self.now);
                    if node.state.is_high() != state.is_high() {
                        (node.was_high, node.round, node.since) =
                            (node.state.is_high(), self.round, self.now);
                    }
                    node.state = state;
                    node.read_floating = false;
                    changed.push(net);
                }
            }
        }
        any
    }

    /// Collects the nets that closed switches join to one.
    fn gather(&mut self, net: Net) {
        self.group.clear();
        self.group.push(net);
        let mut visited = 0;
        while let Some(&net) = self.group.get(visited) {
            for switch in &self.nodes[net.0].switches {
                if let ([a, b], true, _) = self.switches[switch.0] {
                    let other = if a == net { b } else { a };
                    if !self.group.contains(&other) {
                        self.group.push(other);
                    }
                }
            }
            visited += 1;
        }
    }

    fn strongest(&mut self) -> Drive {
        /// How far the chip's pull-up drags a divider of a few kohm towards the supply.
        const DRAG: f32 = 0.1;
        let mut best = (self.group[0], Drive::Open, None);
        let (mut pulled_up, mut rival) = (false, None);
        for driver in self.group.iter().flat_map(|net| &self.nodes[net.0].drivers) {
            let next = self.drivers[driver.0];
            pulled_up |= next.1 == Drive::WeakPullUp;
            match (best.1, next.1) {
                (Drive::Push(one), Drive::Push(other)) if one != other => rival = Some(next),
                (one, other) if other.strength() > one.strength() => best = next,
                _ => {}
            }
        }
        if let Some(rival) = rival {
            self.short([best, rival]);
        }
        match best.1 {
            Drive::Analog(source) if pulled_up => Drive::Analog(Source {
                voltage: source.voltage + DRAG * (1.0 - source.voltage),
                ..source
            }),
            drive => drive,
        }
    }

    #[cold]
    fn short(&mut self, sides: [(Net, Drive, Option<PartId>); 2]) {
        let [one, other] = sides.map(|(net, drive, part)| {
            let level = if drive.is_high() == Some(true) {
                "high"
            } else {
                "low"
            };
            let owner = part.map_or("the chip".to_owned(), |part| {
                format!("`{}`", self.names[part.0])
            });
            format!("{owner} holds {} {level}", self.name(net))
        });
        let joint = self
            .switches
            .iter()
            .find(|(ends, closed, _)| *closed && self.group.contains(&ends[0]));
        let part = joint
            .and_then(|joint| joint.2)
            .or(sides[1].2)
            .or(sides[0].2);
        self.blame(part, format!("short circuit: {one} while {other}"));
    }
}
