//! The computer on the serial port, set to the board's rate.

use crate::circuit::Model;
use crate::nets::Wires;

/// Beyond this, the last bit of a ten-bit frame is sampled in the wrong place.
const TOLERANCE: f64 = 0.045;

pub(crate) struct Terminal {
    baud: u32,
}

impl Terminal {
    pub fn new(config: &boardsmith_dsl::Serial) -> Self {
        Self { baud: config.baud }
    }

    /// Judges the settings with which a byte crosses the line.
    pub fn check(&self, baud: f64, eight_bits_no_parity: bool, wires: &mut Wires) {
        if (baud / f64::from(self.baud) - 1.0).abs() > TOLERANCE {
            wires.fail(format!(
                "the chip's port runs at {baud:.0} baud, too far from {}",
                self.baud
            ));
        } else if !eight_bits_no_parity {
            wires.fail("the chip's port is not set to 8 bits with no parity");
        }
    }
}

impl Model for Terminal {}
