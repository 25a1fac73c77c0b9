//! A potentiometer of 10 kohm between the supply and ground, or a pin that stands in for ground.

use boardsmith_dsl::{ChipPin, Level, Pin};

use crate::circuit::{Model, Wiring};
use crate::nets::{Drive, Driver, Net, Source, Wires};
use crate::time::Time;

/// Two counts of a 10-bit reading.
const NOISE: f32 = 2.0 / 1024.0;
/// 2.5 kohm at the wiper, into 200 pF.
const LAG: Time = Time::nanos(500);

pub(crate) struct Pot {
    wiper: Driver,
    ground: Option<Net>,
    reverse: bool,
    /// From 0 to 1, as the player means it.
    pub position: f64,
}

impl Pot {
    pub fn new(config: &boardsmith_dsl::Pot, wiring: &mut Wiring) -> Self {
        Self::wired(config.pin, config.ground, config.reverse, 0.5, wiring)
    }

    pub(super) fn wired(
        pin: Pin,
        ground: Option<ChipPin>,
        reverse: bool,
        position: f64,
        wiring: &mut Wiring,
    ) -> Self {
        let ground = ground.map(|pin| {
            // The track itself pulls that pin up.
            wiring.output(pin, Drive::Pull(Level::High));
            wiring.input(pin)
        });
        let mut pot = Self {
            wiper: wiring.output(pin, Drive::Open),
            ground,
            reverse,
            position,
        };
        pot.sense(wiring.wires);
        pot
    }

    pub fn turn(&mut self, position: f64, wires: &mut Wires) {
        self.position = if position.is_nan() {
            0.0
        } else {
            position.clamp(0.0, 1.0)
        };
        self.sense(wires);
    }
}

impl Model for Pot {
    fn sense(&mut self, wires: &mut Wires) {
        let voltage = match self.ground {
            Some(ground) if !wires.is_low(ground) => 1.0,
            _ if self.reverse => 1.0 - self.position,
            _ => self.position,
        };
        wires.drive(
            self.wiper,
            Drive::Analog(Source {
                voltage: voltage as f32,
                noise: NOISE,
                lag: LAG,
            }),
        );
    }
}
