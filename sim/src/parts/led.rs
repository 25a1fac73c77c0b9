//! A single LED with its resistor.

use crate::circuit::{Model, Wiring};
use crate::nets::{Drive, Net, Wires};

pub(crate) struct Led {
    pin: Net,
    lighting: Drive,
    pub lit: bool,
    pub changes: u64,
}

impl Led {
    pub fn new(config: &boardsmith_dsl::Led, wiring: &mut Wiring) -> Self {
        Self {
            pin: wiring.input(config.pin),
            lighting: Drive::Push(config.active),
            lit: false,
            changes: 0,
        }
    }
}

impl Model for Led {
    /// A pull-up gives too little current to light it.
    fn sense(&mut self, wires: &mut Wires) {
        let lit = wires.state(self.pin) == self.lighting;
        self.changes += u64::from(lit != self.lit);
        self.lit = lit;
    }
}
