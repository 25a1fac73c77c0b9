//! The analog multiplexers: 74HC4051 and 74HC4067.

use crate::circuit::{Model, Wiring};
use crate::nets::{Net, Switch, Wires};

pub(super) struct Mux {
    select: Vec<Net>,
    enable: Option<Net>,
    channels: Vec<Switch>,
    closed: Option<usize>,
}

impl Mux {
    pub fn new(config: &boardsmith_dsl::Mux, wiring: &mut Wiring) -> Self {
        let common = wiring.net(config.common);
        wiring.wires.mark_sensed(common);
        let channels = wiring.offered(1 << config.select.len()).map(|pin| {
            let channel = wiring.net(pin);
            wiring.wires.add_switch([common, channel])
        });
        Self {
            channels: channels.collect(),
            select: wiring.inputs(&config.select),
            enable: config.enable.map(|pin| wiring.input(pin)),
            closed: None,
        }
    }
}

impl Model for Mux {
    /// With a control line floating, no channel can be relied on, and none is closed.
    fn sense(&mut self, wires: &mut Wires) {
        let address = self.select.iter().try_rfold(0, |address, &net| {
            Some(address << 1 | usize::from(wires.state(net).is_high()?))
        });
        let closed = address.filter(|_| self.enable.is_none_or(|net| wires.is_low(net)));
        for (channel, state) in [(self.closed, false), (closed, true)] {
            if let Some(channel) = channel.filter(|_| closed != self.closed) {
                wires.close(self.channels[channel], state);
            }
        }
        self.closed = closed;
    }
}
