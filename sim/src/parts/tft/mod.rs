//! The colour panels on SPI (ST7789, ST7735 and ILI9341), from their pins to whole bytes.

mod commands;
mod glass;

use boardsmith_dsl::Controller;

use crate::Picture;
use crate::circuit::{Model, SpiByte, SpiDevice, Wiring};
use crate::nets::{Net, Wires};
use crate::time::Time;
use commands::Commands;

const SHORTEST_RESET: Time = Time::micros(10);
const SET_UP: Time = Time::nanos(10);

pub(super) struct Tft {
    data: Net,
    clock: Net,
    dc: Net,
    select: Option<Net>,
    reset: Option<Net>,
    backlight: Option<Net>,
    shortest_bit: Time,
    last_clock: Option<Time>,
    /// The byte that is coming in edge by edge.
    shifting: u8,
    bits: u8,
    in_reset_since: Option<Time>,
    commands: Commands,
}

impl Tft {
    pub fn new(config: &boardsmith_dsl::Tft, wiring: &mut Wiring) -> Self {
        Self {
            data: wiring.net(config.spi.data),
            clock: wiring.input(config.spi.clock),
            dc: wiring.net(config.dc),
            select: config.select.map(|pin| wiring.input(pin)),
            reset: config.reset.map(|pin| wiring.input(pin)),
            backlight: config.backlight.map(|pin| wiring.input(pin)),
            shortest_bit: Time::nanos(if config.controller == Controller::Ili9341 {
                100
            } else {
                66
            }),
            last_clock: None,
            shifting: 0,
            bits: 0,
            in_reset_since: None,
            commands: Commands::new(config),
        }
    }

    fn is_listening(&self, wires: &mut Wires) -> bool {
        let Some(select) = self.select else {
            return self.in_reset_since.is_none();
        };
        wires.is_low(select) && self.in_reset_since.is_none()
    }

    fn check_speed(&self, bit: Time, wires: &mut Wires) {
        if bit < self.shortest_bit {
            wires.fail(format!(
                "a clock period took {bit}, and needs {}",
                self.shortest_bit
            ));
        }
    }

    fn follow_reset(&mut self, reset: Net, wires: &mut Wires) {
        if wires.is_low(reset) {
            if self.in_reset_since.is_none() {
                self.in_reset_since = Some(wires.now);
                self.bits = 0;
                self.commands.hardware_reset(wires.now);
            }
        } else if let Some(since) = self.in_reset_since.take() {
            // A pin that becomes an output just before it is set high blips, and that is no attempt at a reset.
            if wires.now - since < SHORTEST_RESET && self.commands.has_had_any() {
                wires.fail(format!(
                    "reset was low for {}, and needs {SHORTEST_RESET}",
                    wires.now - since
                ));
            }
            self.commands.hardware_reset(wires.now);
        }
    }

    fn take(&mut self, byte: u8, wires: &mut Wires) {
        if wires.sample(self.dc, "D/C", Time::ZERO) {
            self.commands.data(byte, wires);
        } else {
            self.commands.command(byte, wires);
        }
    }
}

impl Model for Tft {
    fn sense(&mut self, wires: &mut Wires) {
        if let Some(reset) = self.reset {
            self.follow_reset(reset, wires);
        }
        if let Some(backlight) = self.backlight {
            self.commands.glass.set_backlight(!wires.is_low(backlight));
        }
        if self.select.is_some_and(|select| wires.rose(select)) {
            // A lone edge is the clock going to its idle level.
            if wires.spi_busy || self.bits > 1 {
                wires.fail("select rose in the middle of a byte, which is lost");
            }
            self.bits = 0;
        }
        if wires.rose(self.clock) && self.is_listening(wires) {
            if let Some(last) = self.last_clock.replace(wires.now) {
                self.check_speed(wires.now - last, wires);
            }
            // Before the first command, the pins may still be on their way to their idle levels.
            let bit = if self.commands.has_had_any() {
                wires.sample(self.data, "data", SET_UP)
            } else {
                wires.is_high(self.data)
            };
            self.shifting = self.shifting << 1 | u8::from(bit);
            self.bits = (self.bits + 1) % 8;
            if self.bits == 0 {
                self.take(self.shifting, wires);
            }
        }
    }

    fn picture(&mut self, _: Time) -> Option<&Picture> {
        Some(self.commands.glass.picture())
    }

    fn spi(&mut self) -> Option<&mut dyn SpiDevice> {
        Some(self)
    }
}

impl SpiDevice for Tft {
    fn receive(&mut self, byte: SpiByte, wires: &mut Wires) {
        if !self.is_listening(wires) {
            return;
        }
        match (byte.mode, self.select) {
            (3, _) | (0, Some(_)) => {}
            (mode, Some(_)) => wires.fail(format!(
                "a byte came in SPI mode {mode}; it needs mode 0 or 3"
            )),
            (mode, None) => wires.fail(format!(
                "a byte came in SPI mode {mode}; with no select line it needs mode 3"
            )),
        }
        if self.bits != 0 {
            wires.fail("a stray clock edge has put it out of step; let the clock idle high before it is selected or leaves reset");
        }
        self.check_speed(byte.bit_time, wires);
        self.take(byte.value, wires);
    }
}
