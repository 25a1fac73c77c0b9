//! What the emitter of a part or of a shared service supplies.

use boardsmith_dsl::{Level, Pin};
use proc_macro2::TokenStream;

use super::Context;
use super::sampler::Reading;

/// Implemented by each part's configuration.
pub(crate) trait Emit {
    /// The state of each of its pins from power-on, which must be safe if the part is never driven.
    fn pins(&self, cx: &Context) -> Vec<(Pin, Rest)>;

    /// Called only if the program uses the part, or a part that sits on it.
    fn driver(&self, cx: &Context) -> Driver;

    /// What the sampler is to read for it.
    fn readings(&self, _cx: &Context) -> Vec<Reading> {
        Vec::new()
    }

    /// What the selftest tries on it. Displays are known by their surface instead.
    fn probes(&self, _cx: &Context) -> Vec<Probe> {
        Vec::new()
    }
}

/// Something that the selftest shows or exercises.
pub(crate) enum Probe {
    /// One of the driver's `Keys`.
    Key {
        name: String,
        key: u8,
    },
    /// One of its readings, which is printed.
    Gauge {
        name: String,
        pin: Pin,
    },
    /// A gauge that a person turns, and that the displays therefore follow.
    Dial {
        name: String,
        pin: Pin,
    },
    /// The driver's `Stones`, with the name and the sensor of each cell.
    Stones {
        cells: Vec<(String, Pin)>,
    },
    Lamp,
    Speaker,
}

/// A pin's state at rest. Where parts share a pin, the one that is listed later here holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rest {
    Floating,
    PulledUp,
    Low,
    High,
}

impl Rest {
    pub(crate) fn at(level: Level) -> Self {
        match level {
            Level::Low => Self::Low,
            Level::High => Self::High,
        }
    }

    /// The level that leaves something off that is on at `active`.
    pub(crate) fn opposite(active: Level) -> Self {
        match active {
            Level::Low => Self::High,
            Level::High => Self::Low,
        }
    }

    pub(crate) fn is_output(self) -> bool {
        self >= Self::Low
    }

    /// Whether the pin's bit in the output register is set.
    pub(crate) fn is_high(self) -> bool {
        matches!(self, Self::PulledUp | Self::High)
    }
}

/// A part's share of `board.rs`.
///
/// All of it sees the root of the drivers' crate (`parts::led::Led`, `avr::PortPin`, the traits),
/// the clock as the type `Time`, and the chip's pins and registers by their datasheet names (`PD7`,
/// `SPDR`, `PORTB`). The statements stand outside the part's module.
#[derive(Default)]
pub(crate) struct Driver {
    /// The contents of the part's own module. Without any, there is no module.
    pub items: TokenStream,
    /// The type of its field of `Board`, which becomes `Driver` in the module. It has a `const NEW`
    /// of zero bytes.
    pub field: Option<TokenStream>,
    /// Runs once, with the pins at rest and interrupts on, but before the clock and the ADC run.
    /// It waits with `Time::delay_us`.
    pub start: TokenStream,
    /// Runs after every part's `start`, and again after standby: timers and the ADC begin here.
    pub run: TokenStream,
    /// Runs at each turn of the main loop, so at least once a beat while the game is idle.
    pub service: TokenStream,
    /// Runs in the clock's interrupt, where `beats` is the number of beats since the last time.
    pub every_beat: TokenStream,
    /// Stops and darkens it before power-down, with interrupts off.
    pub standby: TokenStream,
    /// Undoes `standby`, with interrupts off, before `run`.
    pub resume: TokenStream,
    pub cost: Cost,
}

/// What a driver takes from the others and needs of them, in cycles.
#[derive(Default)]
pub(crate) struct Cost {
    /// The longest that the main loop keeps interrupts off for it. From a third of a beat on, it
    /// must do so through `Clock::without_interrupts`.
    pub interrupts_off: u32,
    /// Its share of the clock's interrupt.
    pub every_beat: u32,
    /// An interrupt of its own: the cycles of a call, and those between calls.
    pub interrupt: Option<(u32, u32)>,
    /// How late its interrupt may be served, and what is lost after that.
    pub deadline: Option<(u32, &'static str)>,
}

/// Something that several parts share, such as a bus.
pub(crate) struct Service {
    /// The name of its module.
    pub name: &'static str,
    pub summary: &'static str,
    pub pins: Vec<(Pin, Rest)>,
    /// It has no `field`.
    pub driver: Driver,
}
