//! The microcontroller: simavr's CPU and timers, with the units that touch the board modelled here.

mod adc;
mod external;
mod ports;
mod sleep;
mod spi;
mod twi;
mod uart;

use boardsmith_dsl::{Board, Chip, PartId};

use crate::avr::{Cpu, Event};
use crate::nets::Net;
use crate::time::Cycle;
use crate::{Fault, Image};
use ports::{Override, Pins, Recording};
pub use twi::Connection;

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

/// Who has to hear of a write to a register.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Simavr,
    Port(usize),
    Unit(usize),
    PinSetting,
    ExternalFlags,
    CompareMode,
    InterruptMask,
    Trace,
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

    fn claim_registers(&mut self) {
        let (chip, pins) = (self.pins.chip, &mut self.pins);
        let mut claims = vec![
            (pins.external.flags, Owner::ExternalFlags),
            (register(chip, &["EEDR"]), Owner::Trace),
        ];
        for (index, port) in chip.ports.iter().enumerate() {
            claims.extend(
                [port.pin, port.ddr, port.port].map(|address| (address, Owner::Port(index))),
            );
        }
        for (index, unit) in self.units.all().into_iter().enumerate() {
            claims.extend(
                unit.registers()
                    .into_iter()
                    .map(|address| (address, Owner::Unit(index))),
            );
        }
        claims.extend(
            pins.settings()
                .into_iter()
                .map(|address| (address, Owner::PinSetting)),
        );
        claims.extend(
            pins.cpu
                .compare_outputs
                .iter()
                .map(|output| (output.control, Owner::CompareMode)),
        );
        let masks = masked_vectors(chip).filter_map(|vector| pins.cpu.enable_register(vector));
        claims.extend(masks.map(|address| (address, Owner::InterruptMask)));
        for (address, owner) in claims {
            let first =
                std::mem::replace(&mut self.owners[usize::from(address)], owner) == Owner::Simavr;
            match owner {
                Owner::Port(_) | Owner::Unit(_) | Owner::ExternalFlags => {
                    pins.cpu.take_register(address)
                }
                _ if first => pins.cpu.watch_register(address),
                _ => {}
            }
        }
        if is_modern(chip) {
            let flags = chip
                .registers
                .iter()
                .filter(|(name, _)| name.contains("IFR"))
                .map(|&(_, address)| address);
            for address in flags.chain(chip.ports.iter().map(|port| port.pin)) {
                pins.cpu.write_single_bits(address);
            }
        }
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
        self.units.twi.connect(&mut self.pins, part, connection);
        self.pins.settle();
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

    fn handle(&mut self, event: Event) {
        let pins = &mut self.pins;
        match event {
            Event::Write(address, value) => self.write(address, value),
            Event::Read(address) => match self.owners[usize::from(address)] {
                Owner::Port(index) => pins.read_floating(index),
                Owner::Unit(index) => self.units.all()[index].read(pins, address),
                _ => {}
            },
            Event::Compare { output, high } => {
                self.compares[output].high = high;
                self.connect_compare(output);
            }
            Event::Sleep => {
                if let Some((sleep, converts)) =
                    self.sleep.chosen(pins).filter(|_| !self.ignores_sleep)
                {
                    pins.cpu.sleep(sleep);
                    if converts {
                        self.units.adc.start(pins);
                    }
                }
            }
            Event::Reset => {
                // Copying `.data` takes 9 cycles a byte, and clearing `.bss` fewer.
                self.started_up = pins.now + 12 * Cycle::from(pins.chip.ram);
                self.units
                    .all()
                    .into_iter()
                    .for_each(|unit| unit.reset(pins));
                pins.reconfigure();
                (0..self.compares.len()).for_each(|output| self.connect_compare(output));
            }
            Event::FirstCall(vector) => {
                if restarts(&pins.cpu, pins.chip, vector) {
                    let name = pins.chip.vectors[usize::from(vector)];
                    pins.fail(format!(
                        "the {name} interrupt is enabled and has no handler"
                    ));
                }
            }
            Event::StackLow(address) => {
                let end = self.static_end;
                if address < end && !pins.cpu.in_bootloader() {
                    pins.fail(format!("the stack has grown to {address:#06x}, into the static data, which ends at {end:#06x}"));
                }
            }
            Event::BadInstruction(address) => {
                let (opcode, chip) = (pins.cpu.opcode(address), pins.chip.title);
                pins.fail(format!("the {chip} has no instruction {opcode:#06x}, found at {address:#06x}; was the image built for this chip?"));
            }
            Event::LeftFlash => pins.fail("the program has run past the end of flash"),
        }
    }

    fn write(&mut self, address: u16, value: u8) {
        let pins = &mut self.pins;
        match self.owners[usize::from(address)] {
            Owner::Simavr => {}
            Owner::Port(index) => pins.write_port(index, address, value),
            Owner::Unit(index) => self.units.all()[index].write(pins, address, value),
            Owner::PinSetting => pins.reconfigure(),
            Owner::ExternalFlags => pins.external.write_flags(&mut pins.cpu, value),
            Owner::CompareMode => {
                (0..self.compares.len()).for_each(|output| self.connect_compare(output))
            }
            Owner::InterruptMask => {
                masked_vectors(pins.chip).for_each(|vector| pins.cpu.request_if_flagged(vector))
            }
            // EEARL follows EEDR on every chip.
            Owner::Trace => self.trace.push(TraceEntry {
                cycle: pins.now,
                kind: value,
                value: pins.cpu.get(address + 1),
            }),
        }
    }

    fn connect_compare(&mut self, output: usize) {
        let (unit, compare) = (
            self.pins.cpu.compare_outputs[output],
            &mut self.compares[output],
        );
        let connected = self.pins.cpu.get(unit.control) & unit.mode_mask != 0;
        if std::mem::replace(&mut compare.connected, connected) || connected {
            self.pins.override_pin(
                compare.net,
                if connected {
                    Override::Level(compare.high)
                } else {
                    Override::None
                },
            );
        }
    }
}

/// A register by whichever of its names the chip uses.
fn register(chip: &Chip, names: &[&str]) -> u16 {
    names
        .iter()
        .find_map(|name| chip.register(name))
        .expect("every chip's table has this register")
}

fn vector(chip: &Chip, names: &[&str]) -> u8 {
    names
        .iter()
        .find_map(|name| chip.vector(name))
        .expect("every chip's table has this vector")
}

/// Whether the chip is of the generation after the ATmega8, with PINx toggling, SMCR and PRR.
fn is_modern(chip: &Chip) -> bool {
    chip.ram_start > 0x60
}

/// The vectors that TIMSKn and PCICR enable.
fn masked_vectors(chip: &Chip) -> impl Iterator<Item = u8> {
    let masked = |name: &str| name.starts_with("TIMER") || name.starts_with("PCINT");
    (0..)
        .zip(chip.vectors)
        .filter(move |(_, name)| masked(name))
        .map(|(vector, _)| vector)
}

fn require_power(pins: &mut Pins, bit: u8, unit: &str) {
    const PRR: u16 = 0x64;
    if is_modern(pins.chip) && pins.cpu.get(PRR) >> bit & 1 != 0 {
        pins.fail(format!("the {unit} is used while PRR has it switched off"));
    }
}

/// Whether a vector leads to address 0, as avr-libc's default handler does.
fn restarts(cpu: &Cpu, chip: &Chip, vector: u8) -> bool {
    let jump = |address: u32| match cpu.opcode(address) {
        0x940C => Some(2 * u32::from(cpu.opcode(address + 2))),
        opcode @ 0xC000..=0xCFFF => {
            Some((address + 2).wrapping_add_signed(((opcode << 4) as i16 >> 3).into()) % chip.flash)
        }
        _ => None,
    };
    let slot = u32::from(vector) * if chip.flash > 8192 { 4 } else { 2 };
    jump(slot).and_then(jump) == Some(0)
}
