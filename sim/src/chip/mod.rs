//! The microcontroller: simavr's CPU and timers, with the units that touch the board modelled here.

mod adc;
mod dispatch;
mod external;
mod i2c_bus;
mod ports;
mod sleep;
mod spi;
mod tables;
mod twi;
mod uart;

use boardsmith_dsl::{Board, Chip, PartId};

use crate::avr::{Cpu, Event};
use crate::nets::Net;
use crate::time::Cycle;
use crate::{Fault, Image};
use dispatch::Owner;
pub use i2c_bus::Connection;
use ports::{Pins, Recording};
use tables::{is_modern, register, vector};

/// One call of the firmware's `trace`: a write to EEDR, with what EEARL held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TraceEntry {
    pub cycle: u64,
    /// The byte written to EEDR.
    pub kind: u8,
    /// EEARL.
    pub value: u8,
}

/// A peripheral that is modelled here in place of simavr's.
trait Unit {
    fn registers(&self) -> Vec<u16>;
    fn reset(&mut self, pins: &mut Pins);
    /// Follows a read that the unit asked to hear of.
    fn read(&mut self, _pins: &mut Pins, _address: u16) {}
    fn write(&mut self, pins: &mut Pins, address: u16, value: u8);
    /// When `advance` has to be called next.
    fn due(&self) -> Cycle;
    fn advance(&mut self, pins: &mut Pins);
}

struct Units {
    adc: adc::Adc,
    spi: spi::Spi,
    twi: twi::Twi,
    uart: uart::Uart,
}

impl Units {
    fn all(&mut self) -> [&mut dyn Unit; 4] {
        [&mut self.spi, &mut self.adc, &mut self.twi, &mut self.uart]
    }

    fn due(&self) -> Cycle {
        self.spi
            .due()
            .min(self.adc.due())
            .min(self.twi.due())
            .min(self.uart.due())
    }
}

/// A timer's output latch, and whether it has its pin.
struct Compare {
    net: Net,
    high: bool,
    connected: bool,
}

/// A board that runs.
pub(crate) struct Machine {
    pub pins: Pins,
    units: Units,
    owners: Vec<Owner>,
    compares: Vec<Compare>,
    sleep: sleep::SleepControl,
    events: Vec<Event>,
    /// The first address above the static data.
    static_end: u16,
    /// Bytes to keep in RAM until start-up has finished clearing it, at `started_up`.
    planted: Option<(usize, [u8; 2])>,
    started_up: Cycle,
    pub ignores_sleep: bool,
    pub trace: Vec<TraceEntry>,
}

impl Machine {
    pub fn new(board: &Board, chip: &'static Chip, image: &Image) -> Result<Self, Fault> {
        let mut pins = Pins::new(board, chip, Cpu::new(chip, board.clock, image)?);
        let outputs = pins.cpu.compare_outputs.clone();
        let compares = outputs.iter().map(|output| Compare {
            net: pins.wires().net(board, output.pin),
            high: false,
            connected: false,
        });
        let mut machine = Self {
            compares: compares.collect(),
            units: Units {
                adc: adc::Adc::new(board, &mut pins),
                spi: spi::Spi::new(board, &mut pins),
                twi: twi::Twi::new(board, &mut pins),
                uart: uart::Uart::new(board, &mut pins),
            },
            owners: vec![Owner::Simavr; chip.ram_start.into()],
            sleep: sleep::SleepControl::new(board, &pins),
            events: Vec::new(),
            static_end: image
                .symbol("_end")
                .map_or(chip.ram_start, |end| end.addresses.start as u16),
            planted: None,
            started_up: 0,
            ignores_sleep: false,
            trace: Vec::new(),
            pins,
        };
        machine.claim_registers();
        machine.handle(Event::Reset);
        machine.pins.settle();
        Ok(machine)
    }

    /// Runs until a cycle, or until `stop` says so after something has happened at the pins or in the trace.
    pub fn run_to(&mut self, end: Cycle, mut stop: impl FnMut(&Self) -> bool) -> Result<(), Fault> {
        while self.pins.circuit.wires.fault.is_none() && self.pins.now < end && !stop(self) {
            let mut until = end.min(self.due());
            if let Some((address, bytes)) = self.planted.filter(|_| self.pins.now < self.started_up)
            {
                self.pins.cpu.data_mut()[address..][..2].copy_from_slice(&bytes);
                until = self.pins.now + 1;
            }
            self.pins.cpu.run(until);
            self.handle_events();
            // A bootloader blinks its lamp whatever else is on that pin, and the parts get over it.
            if self.pins.circuit.wires.fault.is_some() && self.pins.cpu.in_bootloader() {
                self.pins
                    .circuit
                    .wires
                    .fault
                    .take_if(|fault| fault.part.is_some());
            }
        }
        self.pins.circuit.wires.fault.clone().map_or(Ok(()), Err)
    }

    /// Puts a word in RAM, and keeps it there through start-up. False if the address is none of RAM's.
    pub fn plant(&mut self, address: usize, word: u16) -> bool {
        let Some(place) = self.pins.cpu.data_mut().get_mut(address..address + 2) else {
            return false;
        };
        place.copy_from_slice(&word.to_le_bytes());
        self.planted = Some((address, word.to_le_bytes()));
        true
    }

    pub fn reset(&mut self) {
        self.pins.cpu.reset();
        self.handle_events();
    }

    pub fn connect(&mut self, part: PartId, connection: Connection) {
        self.units.twi.bus.connect(&mut self.pins, part, connection);
    }

    pub fn serial_input(&mut self, bytes: &[u8]) {
        self.units.uart.feed(&mut self.pins, bytes);
    }

    pub fn serial_output(&mut self) -> &mut Vec<u8> {
        &mut self.units.uart.output
    }

    /// Starts recording a net, and gives the recording's number.
    pub fn record(&mut self, net: Net) -> usize {
        self.units.spi.show_edges_on(net);
        let high = self.pins.wires().is_high(net);
        self.pins.recordings.push(Recording {
            net,
            high,
            edges: Vec::new(),
        });
        self.pins.recordings.len() - 1
    }

    fn due(&self) -> Cycle {
        self.units
            .due()
            .min(self.pins.due)
            .min(self.pins.circuit.wires.next_alarm)
    }

    fn handle_events(&mut self) {
        let mut events = std::mem::take(&mut self.events);
        self.pins.cpu.swap_events(&mut events);
        for &event in &events {
            // An instruction reads at its start and writes at its end.
            if !matches!(event, Event::Read(_)) {
                self.catch_up();
            }
            self.handle(event);
            self.pins.settle();
        }
        events.clear();
        self.events = events;
        self.catch_up();
    }

    /// Works out all that fell due while the CPU ran, each thing at its own cycle.
    fn catch_up(&mut self) {
        let now = self.pins.cpu.cycle();
        loop {
            let due = self.due();
            self.pins.move_to(due.clamp(self.pins.now, now));
            if due > now {
                return;
            }
            if self.pins.due == due {
                self.pins.advance();
            } else if let Some(unit) = self.units.all().into_iter().find(|unit| unit.due() == due) {
                unit.advance(&mut self.pins);
            } else {
                self.pins.circuit.ring_alarms(due);
            }
            self.pins.settle();
        }
    }
}

fn require_power(pins: &mut Pins, bit: u8, unit: &str) {
    const PRR: u16 = 0x64;
    if is_modern(pins.chip) && pins.cpu.get(PRR) >> bit & 1 != 0 {
        pins.fail(format!("the {unit} is used while PRR has it switched off"));
    }
}
