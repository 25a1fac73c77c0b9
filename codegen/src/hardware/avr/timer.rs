//! The timers, whose registers differ by chip and width.

use boardsmith_dsl::{Chip, Timer};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use syn::Ident;

use crate::hardware::tokens::{binary, number};

/// One timer of a chip.
#[derive(Clone, Copy)]
pub(crate) struct Unit {
    pub chip: &'static Chip,
    pub timer: &'static Timer,
}

impl Unit {
    /// What it can divide the clock by, from the clock-select value 1 on.
    pub(crate) fn prescalers(self) -> &'static [u32] {
        match self.timer.number {
            2 => &[1, 8, 32, 64, 128, 256, 1024],
            _ => &[1, 8, 64, 256, 1024],
        }
    }

    /// Whether it can start again at a count of our choice.
    pub(crate) fn compares(self) -> bool {
        !self.timer.outputs.is_empty()
    }

    pub(crate) fn is_wide(self) -> bool {
        self.timer.bits == 16
    }

    /// Whether one control register does the work of `TCCRnA` and `TCCRnB`.
    pub(crate) fn has_one_control(self) -> bool {
        self.chip
            .register(&format!("TCCR{}", self.timer.number))
            .is_some()
    }

    /// The register with the clock-select bits.
    pub(crate) fn control(self) -> Ident {
        format_ident!(
            "TCCR{}{}",
            self.timer.number,
            if self.has_one_control() { "" } else { "B" }
        )
    }

    /// The bits beside the clock select, and those of `TCCRnA`, that restart it at its top.
    pub(crate) fn restart_bits(self) -> (u8, u8) {
        match (self.compares(), self.is_wide() || self.has_one_control()) {
            (false, _) => (0, 0),
            (true, true) => (1 << 3, 0),
            (true, false) => (0, 1 << 1),
        }
    }

    /// The count, or its lower half.
    pub(crate) fn counter(self) -> Ident {
        format_ident!(
            "TCNT{}{}",
            self.timer.number,
            if self.is_wide() { "L" } else { "" }
        )
    }

    /// The register with the last count before a restart, or its lower half.
    pub(crate) fn top(self) -> Ident {
        let suffix = match (self.is_wide(), self.has_one_control()) {
            (true, _) => "AL",
            (false, true) => "",
            (false, false) => "A",
        };
        format_ident!("OCR{}{suffix}", self.timer.number)
    }

    /// The number of the interrupt that comes with each restart.
    pub(crate) fn vector(self) -> Literal {
        let name = |event| format!("TIMER{}_{event}", self.timer.number);
        super::vector(self.chip, &[&name("COMPA"), &name("COMP"), &name("OVF")])
    }

    pub(crate) fn enable_interrupt(self) -> TokenStream {
        let own = format_ident!("TIMSK{}", self.timer.number);
        if self.chip.register(&own.to_string()).is_some() {
            return quote!(#own.write(0b0000_0010););
        }
        let bit = binary(match self.timer.number {
            0 => 1 << 0,
            1 => 1 << 4,
            _ => 1 << 7,
        });
        quote!(TIMSK.set_bits(#bit);)
    }
}

/// A timer that interrupts at a steady rate, counting in 8 bits whatever its width.
pub(crate) struct Periodic {
    unit: Unit,
    select: u8,
    pub prescaler: u32,
    pub counts: u32,
}

impl Periodic {
    /// Comes as near to a period of `cycles` as it can. A timer with no compare unit may be off by a
    /// factor of three.
    pub(crate) fn new(chip: &'static Chip, timer: &'static Timer, cycles: u32) -> Self {
        let unit = Unit { chip, timer };
        let setting = |(select, &prescaler): (u8, &u32)| {
            let counts = if unit.compares() {
                cycles.div_ceil(prescaler).clamp(2, 256)
            } else {
                256
            };
            Self {
                unit,
                select,
                prescaler,
                counts,
            }
        };
        let error = |it: &Self| {
            u64::from(it.cycles().max(cycles)) * 1_000 / u64::from(it.cycles().min(cycles).max(1))
        };
        let settings = (1..).zip(unit.prescalers()).map(setting);
        settings
            .min_by_key(error)
            .unwrap_or_else(|| setting((1, &1)))
    }

    /// The period that it really has.
    pub(crate) fn cycles(&self) -> u32 {
        self.prescaler * self.counts
    }

    pub(crate) fn counter(&self) -> Ident {
        self.unit.counter()
    }

    pub(crate) fn vector(&self) -> Literal {
        self.unit.vector()
    }

    /// Sets the period and enables the interrupt; the timer still stands.
    pub(crate) fn configure(&self) -> TokenStream {
        let unit = self.unit;
        let mode = match unit.restart_bits() {
            (_, 0) => None,
            (_, bits) => {
                let (register, bits) = (format_ident!("TCCR{}A", unit.timer.number), binary(bits));
                Some(quote!(#register.write(#bits);))
            }
        };
        let (register, top) = (unit.top(), number(self.counts - 1));
        let top = unit.compares().then(|| quote!(#register.write(#top);));
        let interrupt = unit.enable_interrupt();
        quote!(#mode #top #interrupt)
    }

    pub(crate) fn run(&self) -> TokenStream {
        let (control, bits) = (
            self.unit.control(),
            binary(self.unit.restart_bits().0 | self.select),
        );
        quote!(#control.write(#bits);)
    }

    /// An interrupt that is pending still comes.
    pub(crate) fn stop(&self) -> TokenStream {
        let control = self.unit.control();
        quote!(#control.write(0);)
    }
}
