//! The data tables of chips and of Arduino boards.

mod arduino;
mod atmega2560;
mod atmega328p;
mod atmega8;

pub use arduino::{ARDUINOS, Arduino, Upload};

use crate::{ChipPin, Hertz};

/// Every chip that a board can be based on.
pub static CHIPS: &[&Chip] = &[&atmega8::CHIP, &atmega328p::CHIP, &atmega2560::CHIP];

/// A microcontroller.
#[derive(Debug)]
#[non_exhaustive]
pub struct Chip {
    /// As a base and as the compiler's target: `atmega328p`.
    pub name: &'static str,
    /// As printed: `ATmega328P`.
    pub title: &'static str,
    /// avrdude's name for it: `m328p`.
    pub avrdude: &'static str,
    pub signature: [u8; 3],
    /// In bytes, as are `ram` and `eeprom`.
    pub flash: u32,
    pub ram: u32,
    pub eeprom: u32,
    /// The most flash that a bootloader takes.
    pub boot_section: u32,
    /// The address of the first byte of RAM.
    pub ram_start: u16,
    pub max_clock: Hertz,
    /// The internal oscillator at full speed.
    pub internal_clock: Hertz,
    pub ports: &'static [Port],
    /// The pin of each ADC channel, from channel 0.
    pub adc: &'static [ChipPin],
    /// The pin of each external interrupt, from INT0.
    pub interrupts: &'static [ChipPin],
    /// From Timer0.
    pub timers: &'static [Timer],
    pub spi: SpiPins,
    pub i2c: I2cPins,
    /// The first serial port.
    pub uart: UartPins,
    /// The reset pin, where it shares a port bit.
    pub reset: Option<ChipPin>,
    /// The crystal's pins, where they share port bits.
    pub crystal: &'static [ChipPin],
    /// Data-space addresses by the datasheet's names, the ports' aside.
    pub registers: &'static [(&'static str, u16)],
    /// Interrupt vectors by avr-libc's names less `_vect`; the index is the vector's number.
    pub vectors: &'static [&'static str],
}

/// An I/O port. Addresses are in data space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    pub letter: char,
    /// It has bits 0 to `bits - 1`.
    pub bits: u8,
    pub pin: u16,
    pub ddr: u16,
    pub port: u16,
}

impl Port {
    const fn new(letter: char, bits: u8, pin: u16) -> Self {
        Self {
            letter,
            bits,
            pin,
            ddr: pin + 1,
            port: pin + 2,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer {
    pub number: u8,
    /// 8 or 16.
    pub bits: u8,
    /// The pin of each compare output, from A. A timer with none has no compare unit.
    pub outputs: &'static [ChipPin],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpiPins {
    pub ss: ChipPin,
    pub mosi: ChipPin,
    pub miso: ChipPin,
    pub sck: ChipPin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct I2cPins {
    pub sda: ChipPin,
    pub scl: ChipPin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UartPins {
    pub rx: ChipPin,
    pub tx: ChipPin,
}

impl Chip {
    pub fn named(name: &str) -> Option<&'static Self> {
        CHIPS
            .iter()
            .copied()
            .find(|chip| chip.name.eq_ignore_ascii_case(name))
    }

    pub fn port(&self, letter: char) -> Option<&'static Port> {
        self.ports.iter().find(|port| port.letter == letter)
    }

    /// Every pin: the ports' bits, then the analog-only ones.
    pub fn pins(&self) -> impl Iterator<Item = ChipPin> + use<> {
        let digital = self
            .ports
            .iter()
            .flat_map(|port| (0..port.bits).map(|bit| ChipPin::new(port.letter, bit)));
        digital.chain(
            self.adc
                .iter()
                .copied()
                .filter(|pin| pin.port_bit().is_none()),
        )
    }

    pub fn adc_channel(&self, pin: ChipPin) -> Option<u8> {
        index_of(self.adc, pin)
    }

    /// The n of the pin's INTn.
    pub fn interrupt(&self, pin: ChipPin) -> Option<u8> {
        index_of(self.interrupts, pin)
    }

    /// The timers that have an output on the pin, each with that output (0 is A).
    pub fn timer_outputs(
        &self,
        pin: ChipPin,
    ) -> impl Iterator<Item = (&'static Timer, u8)> + use<> {
        self.timers
            .iter()
            .filter_map(move |timer| Some((timer, index_of(timer.outputs, pin)?)))
    }

    /// The data-space address of a register, such as `SPDR`.
    pub fn register(&self, name: &str) -> Option<u16> {
        self.registers
            .iter()
            .find(|(known, _)| *known == name)
            .map(|&(_, address)| address)
    }

    /// The number of an interrupt vector, such as `TIMER1_COMPA`.
    pub fn vector(&self, name: &str) -> Option<u8> {
        index_of(self.vectors, name)
    }
}

impl PartialEq for Chip {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Chip {}

fn index_of<T: PartialEq>(table: &[T], wanted: T) -> Option<u8> {
    (0..)
        .zip(table)
        .find(|(_, entry)| **entry == wanted)
        .map(|(index, _)| index)
}

/// Reads a pin's datasheet name, so that the tables can be written as the datasheets are.
const fn pin(name: &str) -> ChipPin {
    match *name.as_bytes() {
        [b'P', port, bit] => ChipPin::new(port as char, bit - b'0'),
        [b'A', b'D', b'C', channel] => ChipPin::Analog(channel - b'0'),
        _ => panic!("a table names a pin that is neither Pxn nor ADCn"),
    }
}

macro_rules! pins {
    ($($name:ident)*) => { &[$($crate::chips::pin(stringify!($name))),*] };
}
use pins;
