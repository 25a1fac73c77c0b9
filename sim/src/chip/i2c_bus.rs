//! The parts on the I2C bus, as the chip's unit reaches them in bytes, or a program in edges of its own making.

use boardsmith_dsl::{Board, Level, PartId};

use super::Pins;
use crate::circuit::I2cDevice;
use crate::nets::{Drive, Driver, Net, Wires};
use crate::time::Time;

/// How an I2C part hangs on its bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connection {
    Plugged,
    /// Gone, and the pull-ups on its module with it.
    Unplugged,
    /// It holds SDA low, so that no transfer can start or end.
    Jammed,
}

/// What the next byte on the bus is, and the part that has answered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Transfer {
    None,
    Started,
    Writing(Option<PartId>),
    Reading(Option<PartId>),
}

struct Module {
    part: PartId,
    connection: Connection,
    /// Its hold on SDA and SCL.
    drivers: [Driver; 2],
}

/// A byte that is being clocked by hand.
#[derive(Default)]
struct Shifter {
    /// SDA and SCL, as last seen.
    levels: [bool; 2],
    byte: u8,
    /// The rising edges so far, of nine.
    edges: u8,
    first_edge: Time,
    /// The part is sending this byte.
    answering: bool,
}

pub(super) struct I2cBus {
    /// SDA and SCL.
    pub lines: [Net; 2],
    pub transfer: Transfer,
    modules: Vec<Module>,
    /// With which the parts answer a program that clocks by hand.
    answer: Driver,
    shifter: Shifter,
}

impl I2cBus {
    pub fn new(board: &Board, pins: &mut Pins) -> Self {
        let lines = [pins.chip.i2c.sda, pins.chip.i2c.scl].map(|pin| pins.wires().net(board, pin));
        let modules = board.parts.iter().filter_map(|part| {
            pins.circuit.call(part.id, |model, wires| {
                model.i2c()?;
                let drivers = lines.map(|net| wires.add_driver(net, Drive::Pull(Level::High)));
                Some(Module {
                    part: part.id,
                    connection: Connection::Plugged,
                    drivers,
                })
            })
        });
        let modules: Vec<Module> = modules.collect();
        let any_part = modules.first().map(|module| module.part);
        Self {
            lines,
            transfer: Transfer::None,
            answer: pins.wires().add_driver_of(any_part, lines[0], Drive::Open),
            modules,
            shifter: Shifter {
                levels: [true; 2],
                ..Shifter::default()
            },
        }
    }

    pub fn connect(&mut self, pins: &mut Pins, part: PartId, connection: Connection) {
        for module in self.modules.iter_mut().filter(|module| module.part == part) {
            module.connection = connection;
            let drives = match connection {
                Connection::Plugged => [Drive::Pull(Level::High); 2],
                Connection::Unplugged => [Drive::Open; 2],
                Connection::Jammed => [Drive::Push(Level::Low), Drive::Pull(Level::High)],
            };
            for (driver, drive) in module.drivers.into_iter().zip(drives) {
                pins.wires().drive(driver, drive);
            }
        }
        pins.settle();
        self.shifter.levels = self.lines.map(|net| pins.wires().is_high(net));
    }

    /// Sends an address or a byte of data, with `bit` for each bit. True if it is acknowledged.
    pub fn write(&mut self, pins: &mut Pins, byte: u8, bit: Time) -> bool {
        match self.transfer {
            Transfer::Started => {
                let part = self.address(pins, byte >> 1, bit.hertz().round());
                self.transfer = if byte & 1 == 0 {
                    Transfer::Writing(part)
                } else {
                    Transfer::Reading(part)
                };
                part.is_some()
            }
            Transfer::Writing(part) => self
                .call(pins, part, |device, wires| device.write(byte, wires))
                .is_some(),
            Transfer::None | Transfer::Reading(_) => false,
        }
    }

    pub fn read(&self, pins: &mut Pins) -> u8 {
        let part = if let Transfer::Reading(part) = self.transfer {
            part
        } else {
            None
        };
        self.call(pins, part, |device, wires| device.read(wires))
            .unwrap_or(0xFF)
    }

    /// Calls a part, unless it has left the bus.
    fn call<R>(
        &self,
        pins: &mut Pins,
        part: Option<PartId>,
        action: impl FnOnce(&mut dyn I2cDevice, &mut Wires) -> R,
    ) -> Option<R> {
        let module = self
            .modules
            .iter()
            .find(|module| Some(module.part) == part && module.connection == Connection::Plugged)?;
        pins.circuit.call(module.part, |model, wires| {
            model.i2c().map(|device| action(device, wires))
        })
    }

    /// Shows an address to every part, and gives the one that answers.
    fn address(&self, pins: &mut Pins, address: u8, hertz: f64) -> Option<PartId> {
        let answers = |device: &mut dyn I2cDevice, wires: &mut Wires| {
            if hertz > f64::from(device.top_speed()) {
                let (actual, top) = (hertz / 1e3, device.top_speed() / 1000);
                wires.fail(format!(
                    "the I2C clock is {actual:.0} kHz, and this part follows {top} kHz at most"
                ));
            }
            (device.address() == address).then(|| device.start())
        };
        let parts = self.modules.iter().map(|module| module.part);
        parts.fold(None, |found, part| {
            self.call(pins, Some(part), answers)
                .flatten()
                .map(|()| part)
                .or(found)
        })
    }

    /// Decodes what a write to a port has done to the lines.
    pub fn follow_pins(&mut self, pins: &mut Pins) {
        if self.modules.is_empty() {
            return;
        }
        pins.settle();
        let [data, clock] = self.lines.map(|net| pins.wires().is_high(net));
        match (self.shifter.levels, clock) {
            ([old_data, true], true) if old_data != data => {
                self.transfer = if data {
                    Transfer::None
                } else {
                    Transfer::Started
                };
                self.shifter = Shifter::default();
            }
            _ if self.transfer == Transfer::None => {}
            ([_, false], true) => self.clock_rose(data, pins.wires().now),
            ([_, true], false) => {
                let low = self.clock_fell(pins);
                pins.wires().drive(
                    self.answer,
                    if low { Drive::push(false) } else { Drive::Open },
                );
            }
            _ => {}
        }
        self.shifter.levels = [data, clock];
    }

    fn clock_rose(&mut self, data: bool, now: Time) {
        let shifter = &mut self.shifter;
        shifter.edges += 1;
        if shifter.edges == 1 {
            shifter.first_edge = now;
        }
        if shifter.edges <= 8 {
            shifter.byte = shifter.byte << 1 | u8::from(data);
        } else if shifter.answering && data {
            self.transfer = Transfer::Reading(None);
        }
    }

    /// True if a part holds SDA low for the next bit.
    fn clock_fell(&mut self, pins: &mut Pins) -> bool {
        if self.shifter.edges == 9 {
            let answering = matches!(self.transfer, Transfer::Reading(_));
            self.shifter = Shifter {
                answering,
                byte: self.read(pins),
                ..Shifter::default()
            };
        }
        let Shifter {
            byte,
            edges,
            first_edge,
            answering,
            ..
        } = self.shifter;
        if edges < 8 {
            return answering && byte & 0x80 == 0;
        }
        // From the first rise to the eighth fall.
        let bit = (pins.wires().now - first_edge).times(1.0 / 7.5);
        !answering && self.write(pins, byte, bit)
    }
}
