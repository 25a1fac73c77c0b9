//! The two-wire (I2C) unit, as a master, and the parts on its bus.

use boardsmith_dsl::{Board, Level, PartId};

use super::ports::Override;
use super::{Pins, Unit, register};
use crate::circuit::I2cDevice;
use crate::nets::{Drive, Driver, Net, Wires};
use crate::time::{Cycle, NEVER};

const DONE: u8 = 0x80;
const ACKNOWLEDGE: u8 = 0x40;
const START: u8 = 0x20;
const STOP: u8 = 0x10;
const ENABLE: u8 = 0x04;
const NO_STATE: u8 = 0xF8;

/// How an I2C part hangs on its bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connection {
    Plugged,
    /// Gone, and the pull-ups on its module with it.
    Unplugged,
    /// It holds SDA low, so that no transfer can start or end.
    Jammed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bus {
    Free,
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

pub(super) struct Twi {
    control: u16,
    status: u16,
    data: u16,
    rate: u16,
    vector: u8,
    lines: [Net; 2],
    modules: Vec<Module>,
    bus: Bus,
    due: Cycle,
}

impl Twi {
    pub fn new(board: &Board, pins: &mut Pins) -> Self {
        let chip = pins.chip;
        let lines = [chip.i2c.sda, chip.i2c.scl].map(|pin| pins.wires().net(board, pin));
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
        Self {
            control: register(chip, &["TWCR"]),
            status: register(chip, &["TWSR"]),
            data: register(chip, &["TWDR"]),
            rate: register(chip, &["TWBR"]),
            vector: super::vector(chip, &["TWI"]),
            lines,
            modules: modules.collect(),
            bus: Bus::Free,
            due: NEVER,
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
    }

    fn bit_cycles(&self, pins: &Pins) -> Cycle {
        16 + (Cycle::from(pins.cpu.get(self.rate)) << (1 + 2 * (pins.cpu.get(self.status) & 3)))
    }

    fn report(&self, pins: &mut Pins, status: u8) {
        pins.cpu
            .set(self.status, pins.cpu.get(self.status) & 3 | status);
        pins.cpu.set_bits(self.control, DONE, status != NO_STATE);
        pins.cpu.hold_request(self.vector, status != NO_STATE);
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

    /// Puts an address on the bus, and gives the part that answers.
    fn address(&self, pins: &mut Pins, address: u8) -> Option<PartId> {
        let hertz = (pins.wires().period.hertz() / self.bit_cycles(pins) as f64).round();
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

    /// Ends the step that TWCR asked for, and gives its status.
    fn complete(&mut self, pins: &mut Pins) -> u8 {
        let (control, byte) = (pins.cpu.get(self.control), pins.cpu.get(self.data));
        if control & STOP != 0 {
            self.bus = Bus::Free;
            pins.cpu.set_bits(self.control, STOP, false);
            self.begin(pins);
            return NO_STATE;
        }
        if control & START != 0 {
            return if std::mem::replace(&mut self.bus, Bus::Started) == Bus::Free {
                0x08
            } else {
                0x10
            };
        }
        let (status, acknowledged) = match self.bus {
            Bus::Free => return NO_STATE,
            Bus::Started => {
                let part = self.address(pins, byte >> 1);
                let (bus, status) = if byte & 1 == 0 {
                    (Bus::Writing(part), 0x18)
                } else {
                    (Bus::Reading(part), 0x40)
                };
                self.bus = bus;
                (status, part.is_some())
            }
            Bus::Writing(part) => (
                0x28,
                self.call(pins, part, |device, wires| device.write(byte, wires))
                    .is_some(),
            ),
            Bus::Reading(part) => {
                let byte = self.call(pins, part, |device, wires| device.read(wires));
                pins.cpu.set(self.data, byte.unwrap_or(0xFF));
                (0x50, control & ACKNOWLEDGE != 0)
            }
        };
        if acknowledged { status } else { status + 8 }
    }

    fn begin(&mut self, pins: &mut Pins) {
        let condition = pins.cpu.get(self.control) & (START | STOP) != 0;
        if condition || self.bus != Bus::Free {
            super::require_power(pins, 7, "I2C unit");
            self.due = pins.now + self.bit_cycles(pins) * if condition { 1 } else { 9 };
        }
    }

    fn write_control(&mut self, pins: &mut Pins, value: u8) {
        let old = pins.cpu.get(self.control);
        let busy = self.due != NEVER;
        // A stop that is under way goes on, whatever is written.
        pins.cpu.set(
            self.control,
            value & !DONE | old & if busy { DONE | STOP } else { DONE },
        );
        if value & ENABLE == 0 {
            pins.cpu.set_bits(self.control, STOP, false);
            return self.reset(pins);
        }
        if old & ENABLE == 0 {
            for net in self.lines {
                pins.override_pin(net, Override::Input);
            }
        }
        if value & DONE == 0 {
            pins.cpu.hold_request(self.vector, old & DONE != 0);
        } else {
            self.report(pins, NO_STATE);
            if !busy {
                self.begin(pins);
            }
        }
    }
}

impl Unit for Twi {
    fn registers(&self) -> Vec<u16> {
        vec![self.control, self.status, self.data]
    }

    fn reset(&mut self, pins: &mut Pins) {
        (self.bus, self.due) = (Bus::Free, NEVER);
        self.report(pins, NO_STATE);
        for net in self.lines {
            pins.override_pin(net, Override::None);
        }
    }

    fn write(&mut self, pins: &mut Pins, address: u16, value: u8) {
        if address == self.control {
            self.write_control(pins, value);
        } else if address == self.status {
            pins.cpu
                .set(address, pins.cpu.get(address) & !3 | value & 3);
        } else if self.due != NEVER && pins.cpu.get(self.control) & (START | STOP) == 0 {
            pins.fail("I2C write collision: TWDR was written while a byte was on its way");
        } else {
            pins.cpu.set(address, value);
        }
    }

    fn due(&self) -> Cycle {
        self.due
    }

    fn advance(&mut self, pins: &mut Pins) {
        if self.lines.iter().all(|&net| pins.wires().is_high(net)) {
            self.due = NEVER;
            let status = self.complete(pins);
            self.report(pins, status);
        } else {
            self.due += 9 * self.bit_cycles(pins);
        }
    }
}
