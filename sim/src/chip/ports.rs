//! The I/O ports: from PORTx and DDRx to the nets, and from the nets to PINx.

use boardsmith_dsl::{Board, Chip, ChipPin, Port};

use super::external::ExternalInterrupts;
use super::register;
use crate::avr::Cpu;
use crate::bits::ones;
use crate::circuit::Circuit;
use crate::nets::{Drive, Driver, Net, Wires};
use crate::time::{Cycle, NEVER, Time};

/// How long a pull-up takes to lift some tens of picofarads.
const RISE: Time = Time::micros(1);

/// What a unit of the chip does to one of its pins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Override {
    None,
    /// Sets the level, if DDRx makes the pin an output.
    Level(bool),
    Output(bool),
    Input,
}

#[derive(Default)]
struct Bank {
    drivers: Vec<Driver>,
    /// The pins as they are driven now.
    outputs: u8,
    high: u8,
    /// The overrides.
    forced_output: u8,
    forced_input: u8,
    forced_level: u8,
    forced_high: u8,
    /// The levels behind the synchroniser.
    levels: u8,
    /// Inputs that float though something is wired to them.
    noisy: u8,
    /// The register that turns its digital inputs off.
    input_disable: Option<u16>,
}

/// A logic analyser's record of one net.
pub(crate) struct Recording {
    pub net: Net,
    pub high: bool,
    pub edges: Vec<(Cycle, bool)>,
}

/// The CPU and the circuit, joined at the pins. Bit `b` of the `p`th port is net `8 * p + b`.
pub(crate) struct Pins {
    pub cpu: Cpu,
    pub circuit: Circuit,
    pub chip: &'static Chip,
    /// The moment that is being worked out, which may be a little behind the CPU.
    pub now: Cycle,
    pub recordings: Vec<Recording>,
    pub(super) external: ExternalInterrupts,
    banks: Vec<Bank>,
    pull_up_disable: (u16, u8),
    /// Changes on their way to PINx.
    arriving: Vec<(Cycle, Net)>,
    pub(super) due: Cycle,
}

impl Pins {
    pub(super) fn new(board: &Board, chip: &'static Chip, cpu: Cpu) -> Self {
        let mut wires = Wires::new(board);
        let mut banks = Vec::new();
        for port in chip.ports {
            let nets = std::array::from_fn::<_, 8, _>(|bit| {
                wires.net(board, ChipPin::new(port.letter, bit as u8))
            });
            let first_channel = chip.adc_channel(ChipPin::new(port.letter, 0));
            banks.push(Bank {
                drivers: nets.map(|net| wires.add_driver(net, Drive::Open)).into(),
                input_disable: first_channel
                    .and_then(|first| chip.register(if first == 0 { "DIDR0" } else { "DIDR2" })),
                ..Bank::default()
            });
        }
        Self {
            cpu,
            circuit: Circuit::new(board, wires),
            chip,
            now: 0,
            recordings: Vec::new(),
            external: ExternalInterrupts::new(chip),
            banks,
            pull_up_disable: chip
                .register("SFIOR")
                .map_or((register(chip, &["MCUCR"]), 1 << 4), |sfior| {
                    (sfior, 1 << 2)
                }),
            arriving: Vec::new(),
            due: NEVER,
        }
    }

    /// The registers besides the ports' own that bear on the pins.
    pub(super) fn settings(&self) -> Vec<u16> {
        let disables = self.banks.iter().filter_map(|bank| bank.input_disable);
        disables
            .chain([self.pull_up_disable.0])
            .chain(self.external.settings())
            .collect()
    }

    pub fn wires(&mut self) -> &mut Wires {
        &mut self.circuit.wires
    }

    pub(super) fn move_to(&mut self, cycle: Cycle) {
        self.now = cycle;
        self.circuit.wires.now = Time(cycle.saturating_mul(self.circuit.wires.period.0));
    }

    pub(super) fn fail(&mut self, cause: impl Into<String>) {
        self.wires().fail(cause);
    }

    pub(super) fn is_output(&self, net: Net) -> bool {
        self.banks[net.0 / 8].outputs >> (net.0 % 8) & 1 != 0
    }

    /// Hands a pin to a unit or back to its port. It takes effect with the next [`Pins::settle`].
    pub(super) fn override_pin(&mut self, net: Net, with: Override) {
        let bank = &mut self.banks[net.0 / 8];
        let put = |mask: &mut u8, on: bool| {
            *mask = *mask & !(1 << (net.0 % 8)) | u8::from(on) << (net.0 % 8)
        };
        put(&mut bank.forced_output, matches!(with, Override::Output(_)));
        put(&mut bank.forced_input, with == Override::Input);
        put(
            &mut bank.forced_level,
            matches!(with, Override::Level(_) | Override::Output(_)),
        );
        put(
            &mut bank.forced_high,
            matches!(with, Override::Level(true) | Override::Output(true)),
        );
        self.drive_port(net.0 / 8);
    }

    pub(super) fn write_port(&mut self, index: usize, address: u16, value: u8) {
        let Port { pin, port, .. } = self.chip.ports[index];
        if address != pin {
            self.cpu.set(address, value);
        } else if super::is_modern(self.chip) {
            self.cpu.set(port, self.cpu.get(port) ^ value);
        }
        self.drive_port(index);
    }

    /// Takes account of a write to one of the [`Pins::settings`], or of a reset.
    pub(super) fn reconfigure(&mut self) {
        for index in 0..self.banks.len() {
            self.drive_port(index);
            self.show_levels(index, self.banks[index].levels);
            self.find_noisy(index);
        }
        self.external.reconfigure(&mut self.cpu);
    }

    fn drive_port(&mut self, index: usize) {
        let (port, bank) = (&self.chip.ports[index], &mut self.banks[index]);
        let written = self.cpu.get(port.port);
        let outputs = (self.cpu.get(port.ddr) | bank.forced_output) & !bank.forced_input;
        let driven = written & !bank.forced_level | bank.forced_high;
        let pull_ups = if self.cpu.get(self.pull_up_disable.0) & self.pull_up_disable.1 == 0 {
            written
        } else {
            0
        };
        let high = outputs & driven | !outputs & pull_ups;
        for bit in ones(outputs ^ bank.outputs | high ^ bank.high) {
            let drive = match (outputs >> bit & 1 != 0, high >> bit & 1 != 0) {
                (true, high) => Drive::push(high),
                (false, true) => Drive::WeakPullUp,
                (false, false) => Drive::Open,
            };
            self.circuit.wires.drive(bank.drivers[bit], drive);
        }
        (bank.outputs, bank.high) = (outputs, high);
    }

    /// Lets the circuit answer what was done to it, and sends the outcome on its way to PINx.
    pub fn settle(&mut self) {
        self.circuit.settle();
        while let Some(net) = self.circuit.changed.pop() {
            let state = self.circuit.wires.state(net);
            for recording in self
                .recordings
                .iter_mut()
                .filter(|recording| recording.net == net)
            {
                if state.is_high() == Some(!recording.high) {
                    recording.high = !recording.high;
                    recording.edges.push((self.now, recording.high));
                }
            }
            if net.0 >= 8 * self.banks.len() {
                continue;
            }
            if self.circuit.wires.is_sensed(net) {
                self.find_noisy(net.0 / 8);
            }
            let delay = match state {
                _ if self.is_output(net) => {
                    self.arrive(net);
                    continue;
                }
                Drive::WeakPullUp | Drive::Pull(_) => RISE.0.div_ceil(self.circuit.wires.period.0),
                // The synchroniser: the very next instruction still reads the old level.
                _ => 1,
            };
            self.arriving.retain(|&(_, other)| other != net);
            self.arriving.push((self.now + delay, net));
            self.due = self.due.min(self.now + delay);
        }
    }

    pub(super) fn advance(&mut self) {
        while let Some(index) = self.arriving.iter().position(|&(due, _)| due <= self.now) {
            let (_, net) = self.arriving.swap_remove(index);
            self.arrive(net);
        }
        self.due = self
            .arriving
            .iter()
            .map(|&(due, _)| due)
            .min()
            .unwrap_or(NEVER);
    }

    fn arrive(&mut self, net: Net) {
        if let Some(high) = self.circuit.wires.state(net).is_high() {
            let (index, bit) = (net.0 / 8, net.0 % 8);
            self.show_levels(
                index,
                self.banks[index].levels & !(1 << bit) | u8::from(high) << bit,
            );
        }
    }

    fn show_levels(&mut self, index: usize, levels: u8) {
        let (address, bank) = (self.chip.ports[index].pin, &mut self.banks[index]);
        bank.levels = levels;
        let shown = levels
            & !bank
                .input_disable
                .map_or(0, |disable| self.cpu.get(disable));
        let changed = shown ^ self.cpu.get(address);
        self.cpu.set(address, shown);
        self.external.pins_changed(&mut self.cpu, index, changed);
    }

    fn find_noisy(&mut self, index: usize) {
        let wires = &self.circuit.wires;
        let floats = |bit: &usize| {
            wires.is_sensed(Net(8 * index + bit))
                && wires.state(Net(8 * index + bit)) == Drive::Open
        };
        self.banks[index].noisy = (0..8).filter(floats).fold(0, |mask, bit| mask | 1 << bit);
        self.cpu
            .report_reads(self.chip.ports[index].pin, self.banks[index].noisy != 0);
    }

    /// PINx was read while some of its inputs float: the next read finds them anywhere.
    pub(super) fn read_floating(&mut self, index: usize) {
        let Bank { noisy, levels, .. } = self.banks[index];
        for bit in ones(noisy) {
            self.wires().note_floating_read(Net(8 * index + bit));
        }
        let noise = self.wires().random.u8(..);
        self.show_levels(index, levels & !noisy | noise & noisy);
    }
}
