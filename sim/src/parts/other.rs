//! Something that the firmware is to leave alone.

use boardsmith_dsl::Level;

use crate::circuit::{I2cDevice, Model, Wiring};
use crate::nets::{Drive, Net, Wires};

pub(super) struct Other {
    pins: Vec<Net>,
    hold: Option<Level>,
    address: Option<u8>,
}

impl Other {
    pub fn new(config: &boardsmith_dsl::Other, wiring: &mut Wiring) -> Self {
        // A bus that it shares is driven for the other parts, and an expander powers up at any level.
        let (ledger, part) = (&wiring.board.ledger, wiring.part);
        let own = config
            .pins
            .iter()
            .filter_map(|pin| pin.chip())
            .filter(|&pin| ledger.claims_on(pin).all(|claim| claim.part == part));
        Self {
            pins: own.map(|pin| wiring.input(pin)).collect(),
            hold: config.hold,
            address: config.address,
        }
    }
}

impl Model for Other {
    fn sense(&mut self, wires: &mut Wires) {
        for &net in &self.pins {
            if let Drive::Push(level) = wires.state(net)
                && Some(level) != self.hold
            {
                let wanted = self
                    .hold
                    .map_or("left as an input".to_owned(), |hold| format!("held {hold}"));
                wires.fail(format!(
                    "{} is driven {level}, and is to be {wanted}",
                    wires.name(net)
                ));
            }
        }
    }

    fn i2c(&mut self) -> Option<&mut dyn I2cDevice> {
        self.address.is_some().then_some(self)
    }
}

impl I2cDevice for Other {
    fn address(&self) -> u8 {
        self.address.unwrap_or_default()
    }

    fn top_speed(&self) -> u32 {
        400_000
    }

    fn write(&mut self, byte: u8, wires: &mut Wires) {
        wires.fail(format!("the byte {byte:#04x} was sent to its address"));
    }
}
