//! The shift registers with outputs: 74HC595 and 74HC4094.

use std::collections::VecDeque;

use boardsmith_dsl::ShiftChip;

use crate::circuit::{Model, Wiring};
use crate::nets::{Drive, Driver, Net, Wires};
use crate::time::Time;

const SET_UP: Time = Time::nanos(20);

pub(super) struct ShiftOut {
    chip: ShiftChip,
    data: Net,
    clock: Net,
    latch: Net,
    /// From Q0.
    stages: VecDeque<bool>,
    outputs: Vec<Driver>,
}

impl ShiftOut {
    pub fn new(config: &boardsmith_dsl::ShiftOut, wiring: &mut Wiring) -> Self {
        // Neither chip resets at power-on.
        let count = 8 * usize::from(config.chain);
        let stages: VecDeque<bool> = (0..count).map(|_| wiring.wires.random.bool()).collect();
        Self {
            chip: config.chip,
            data: wiring.net(config.data),
            clock: wiring.input(config.clock),
            latch: wiring.input(config.latch),
            outputs: wiring
                .offered(count)
                .zip(&stages)
                .map(|(pin, &high)| wiring.output(pin, Drive::push(high)))
                .collect(),
            stages,
        }
    }

    fn show(&self, wires: &mut Wires) {
        for (&output, &high) in self.outputs.iter().zip(&self.stages) {
            wires.drive(output, Drive::push(high));
        }
    }
}

impl Model for ShiftOut {
    fn sense(&mut self, wires: &mut Wires) {
        // When both of its clocks rise together, a 595 latches what it held before the shift.
        if self.chip == ShiftChip::Hc595 && wires.rose(self.latch) {
            self.show(wires);
        }
        let shifts = wires.rose(self.clock);
        if shifts {
            self.stages.pop_back();
            self.stages
                .push_front(wires.sample(self.data, "data", SET_UP));
        }
        if self.chip == ShiftChip::Hc4094
            && wires.is_high(self.latch)
            && (shifts || wires.steady_for(self.latch) == Time::ZERO)
        {
            self.show(wires);
        }
    }
}
