//! What emitters know of the board, and how they name its pins and parts.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Deref;
use std::time::Duration;

use boardsmith_dsl::{Board, Chip, ChipPin, Config, Level, Part, PartId, Pin};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;

use super::avr::timer::Periodic;
use super::sampler::Schedule;
use super::tokens::{ident, number};
use super::{Rest, Usage, clock, parts};

/// A board with a chip, and the program's use of it.
pub(crate) struct Target<'a> {
    pub board: &'a Board,
    pub chip: &'static Chip,
    pub usage: &'a Usage,
    /// The clock's timer.
    pub beat: Periodic,
    used: BTreeSet<PartId>,
    schedule: OnceCell<Schedule>,
}

impl<'a> Target<'a> {
    pub(super) fn new(board: &'a Board, usage: &'a Usage) -> Option<Self> {
        let chip = board.chip()?;
        let beat = clock::beat(chip, board.ledger.tick_timer()?, board.clock);
        let mut waiting: Vec<_> = board
            .parts
            .iter()
            .filter(|part| {
                // A register's outputs are random until they have been set once.
                matches!(part.config, Config::ShiftOut(_))
                    || (usage.standby && matches!(part.config, Config::Wake(_)))
                    || usage.parts.contains(&part.id)
            })
            .map(|part| part.id)
            .collect();
        let mut used = BTreeSet::new();
        while let Some(part) = waiting.pop() {
            if used.insert(part) {
                waiting.extend(
                    board
                        .ledger
                        .connections(part)
                        .filter_map(|claim| expander(claim.pin)),
                );
            }
        }
        Some(Self {
            board,
            chip,
            usage,
            beat,
            used,
            schedule: OnceCell::new(),
        })
    }

    pub(crate) fn context(&'a self, part: PartId) -> Context<'a> {
        Context {
            target: self,
            part: self.board.part(part),
        }
    }

    pub(crate) fn is_used(&self, part: PartId) -> bool {
        self.used.contains(&part)
    }

    pub(crate) fn used_parts(&self) -> impl Iterator<Item = &'a Part> {
        self.used.iter().map(|&part| self.board.part(part))
    }

    /// Whether another part sits on one of its pins.
    pub(super) fn is_expander(&self, part: PartId) -> bool {
        self.board
            .ledger
            .claims()
            .iter()
            .any(|claim| expander(claim.pin) == Some(part))
    }

    /// The ADC's round of all that the used parts want read.
    pub(crate) fn schedule(&self) -> &Schedule {
        self.schedule.get_or_init(|| {
            let wanted =
                |part: &Part| Some(parts::emitter(&part.config)?.readings(&self.context(part.id)));
            Schedule::new(
                self,
                &self
                    .used_parts()
                    .filter_map(wanted)
                    .flatten()
                    .collect::<Vec<_>>(),
            )
        })
    }

    pub(crate) fn hertz(&self) -> u32 {
        self.board.clock.0
    }

    /// The cycles that last at least `time`.
    pub(crate) fn cycles(&self, time: Duration) -> u32 {
        let cycles = (time.as_nanos() * u128::from(self.hertz())).div_ceil(1_000_000_000);
        cycles.try_into().unwrap_or(u32::MAX)
    }

    /// The name of a part's module.
    pub(crate) fn module_of(&self, part: PartId) -> Ident {
        module_name(self.board.part(part))
    }

    /// A pin's type: an `avr::PortPin` on the chip, an `Output` or an `Input` on a shift register.
    pub(crate) fn pin(&self, pin: impl Into<Pin>) -> TokenStream {
        match pin.into() {
            Pin::Chip(pin) => {
                let name = ident(&pin.to_string());
                quote!(#name)
            }
            Pin::Expander { part, index } => {
                let (module, index) = (self.module_of(part), number(index));
                quote!(#module::Pin<#index>)
            }
        }
    }

    /// The type of an output that may be left open.
    pub(crate) fn optional_pin(&self, pin: Option<impl Into<Pin>>) -> TokenStream {
        pin.map_or(quote!(Unwired), |pin| self.pin(pin))
    }

    /// A pin's type, inverted if need be so that "high" means `active`.
    pub(crate) fn active_pin(&self, pin: impl Into<Pin>, active: Level) -> TokenStream {
        let pin = self.pin(pin);
        match active {
            Level::High => pin,
            Level::Low => quote!(Inverted<#pin>),
        }
    }

    /// The state that the parts on a pin give it at power-on.
    pub(crate) fn rest(&self, pin: impl Into<Pin>) -> Rest {
        let pin = pin.into();
        let owners = self
            .board
            .ledger
            .claims_on(pin)
            .map(|claim| self.context(claim.part));
        owners
            .filter_map(|cx| Some(parts::emitter(&cx.part.config)?.pins(&cx)))
            .flatten()
            .filter_map(|(other, rest)| (other == pin).then_some(rest))
            .max()
            .unwrap_or(Rest::Floating)
    }

    /// The first of some names that this chip has a register by.
    pub(crate) fn register(&self, names: &[&str]) -> Ident {
        let known = names.iter().find(|name| self.chip.register(name).is_some());
        ident(known.unwrap_or(&names[0]))
    }

    /// The data-space address of a pin's `PINx` register, and its bit.
    pub(crate) fn port_bit(&self, pin: ChipPin) -> Option<(u16, u8)> {
        let (letter, bit) = pin.port_bit()?;
        Some((self.chip.port(letter)?.pin, bit))
    }
}

fn expander(pin: Pin) -> Option<PartId> {
    match pin {
        Pin::Chip(_) => None,
        Pin::Expander { part, .. } => Some(part),
    }
}

/// The [`Target`], seen from one of its parts.
pub(crate) struct Context<'a> {
    target: &'a Target<'a>,
    pub part: &'a Part,
}

impl<'a> Deref for Context<'a> {
    type Target = Target<'a>;

    fn deref(&self) -> &Target<'a> {
        self.target
    }
}

impl Context<'_> {
    pub(crate) fn module(&self) -> Ident {
        self.module_of(self.part.id)
    }

    /// The part's driver, in the statements of the main loop: `self.NAME`.
    pub(crate) fn field(&self) -> TokenStream {
        let name = ident(&self.part.ident);
        quote!(self.#name)
    }

    /// One of the part's keys or axes, as a script names it: `stick.left`.
    pub(crate) fn name_of(&self, member: &str) -> String {
        format!("{}.{member}", self.part.name)
    }

    /// The part's name and kind, and the first of its pins.
    pub(super) fn summary(&self) -> String {
        const SHOWN: usize = 8;
        let claims = self.board.ledger.connections(self.part.id);
        let mut pins: Vec<_> = claims.map(|claim| self.board.pin_name(claim.pin)).collect();
        if pins.len() > SHOWN {
            pins.splice(SHOWN - 1..pins.len() - 1, ["...".to_owned()]);
        }
        format!(
            "`{}`: {} on {}.",
            self.part.name,
            self.part.kind.name,
            pins.join(", ")
        )
    }
}

/// The name of the module of `board.rs` that holds a part's `Driver`.
pub(crate) fn module_name(part: &Part) -> Ident {
    let name = format!("{}_{}", part.ident, part.kind.name);
    // Two underscores in a row are not snake case; the number keeps such names apart instead.
    if name.contains("__") {
        format_ident!("part{}", part.id.0)
    } else {
        ident(&name)
    }
}
