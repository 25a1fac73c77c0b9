//! Emits a firmware's `board.rs`: the drivers of its parts, with the wiring filled in.

mod avr;
mod buses;
mod clock;
mod driver;
mod file;
mod load;
mod parts;
mod sampler;
mod selftest;
mod target;
mod tokens;

use std::collections::BTreeSet;

use boardsmith_dsl::{Board, PartId};
use proc_macro2::TokenStream;

use driver::{Driver, Emit, Probe, Rest, Service};
pub(crate) use load::{Blackout, Deadline, Load};
pub(crate) use selftest::selftest;
pub(crate) use target::module_name;
use target::{Context, Target};

/// What a program uses of its board. All else gets safe pin levels, and costs no flash.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// The parts that it reads or drives. The expanders that they sit on follow by themselves.
    pub parts: BTreeSet<PartId>,
    pub standby: bool,
    pub selftest: bool,
}

impl Usage {
    /// The selftest uses every part.
    pub fn selftest(board: &Board) -> Self {
        Self {
            parts: board.parts.iter().map(|part| part.id).collect(),
            standby: false,
            selftest: true,
        }
    }
}

type Provider = fn(&Target) -> Option<Service>;

/// What must have started before the parts.
const BUSES: [Provider; 3] = [
    parts::serial::service,
    buses::spi::service,
    buses::i2c::service,
];
/// What works for the parts, once they have started.
const SERVICES: [Provider; 3] = [
    sampler::service,
    parts::button::service,
    parts::wake::service,
];

/// The firmware's `board.rs`; empty for a board without a chip.
pub(crate) fn emit(board: &Board, usage: &Usage) -> TokenStream {
    Target::new(board, usage)
        .map(|target| file::emit(&target, &units(&target)))
        .unwrap_or_default()
}

/// What the firmware's interrupts cost, and what they need.
pub(crate) fn load(board: &Board, usage: &Usage) -> Load {
    Target::new(board, usage)
        .map(|target| Load::of(&target, &units(&target)))
        .unwrap_or_default()
}

/// The attributes that the firmware's `main.rs` starts with.
pub(crate) fn crate_attributes() -> TokenStream {
    quote::quote! {
        #![no_std]
        #![no_main]
        #![feature(abi_avr_interrupt, asm_experimental_arch)]
    }
}

/// A service or a part, as it goes into the file.
struct Unit {
    /// As reports name it.
    name: String,
    module: syn::Ident,
    /// Its field of `Board`, if its driver has a type for one.
    field: syn::Ident,
    summary: String,
    pins: Vec<(boardsmith_dsl::Pin, Rest)>,
    driver: Driver,
}

/// The buses, the expanders, the parts that may sit on those, and the services.
fn units(target: &Target) -> Vec<Unit> {
    let provided = |provider: Provider| {
        provider(target).map(|service| Unit {
            name: service.name.to_owned(),
            module: tokens::ident(service.name),
            field: tokens::ident(service.name),
            summary: service.summary.to_owned(),
            pins: service.pins,
            driver: service.driver,
        })
    };
    let (buses, services) = (
        BUSES.into_iter().filter_map(provided),
        SERVICES.into_iter().filter_map(provided),
    );
    let mut parts: Vec<_> = target.board.parts.iter().collect();
    parts.sort_by_key(|part| !target.is_expander(part.id));
    let parts = parts.into_iter().filter_map(|part| {
        let (cx, emitter) = (target.context(part.id), parts::emitter(&part.config)?);
        Some(Unit {
            name: part.name.clone(),
            module: cx.module(),
            field: tokens::ident(&part.ident),
            summary: cx.summary(),
            pins: emitter.pins(&cx),
            driver: if target.is_used(part.id) {
                emitter.driver(&cx)
            } else {
                Driver::default()
            },
        })
    });
    buses.chain(parts).chain(services).collect()
}
