//! The SPI bus: the chip's unit, and the way each part reaches a bus.

use boardsmith_dsl::{Config, Pin, SpiLink};
use proc_macro2::TokenStream;
use quote::quote;

use crate::hardware::tokens::number;
use crate::hardware::{Driver, Rest, Service, Target};

/// The level at which the clock idles. In both modes a bit is taken as it rises.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    IdleLow = 0,
    IdleHigh = 3,
}

pub(crate) fn service(target: &Target) -> Option<Service> {
    let uses_unit = target.used_parts().any(|part| match &part.config {
        Config::Max7219(part) => part.spi.hardware,
        Config::Tft(part) => part.spi.hardware,
        _ => false,
    });
    // If SS were an input, a low on it would turn the unit into a slave.
    let ss = target.chip.spi.ss;
    let pins = (!target.rest(ss).is_output()).then_some((ss.into(), Rest::High));
    let items = quote! {
        pub struct Unit;
        impl buses::spi::Registers for Unit {
            const CONTROL: avr::Register = SPCR;
            const STATUS: avr::Register = SPSR;
            const DATA: avr::Register = SPDR;
        }
    };
    uses_unit.then(|| Service {
        name: "spi",
        summary: "The chip's SPI unit.",
        pins: pins.into_iter().collect(),
        driver: Driver {
            items,
            ..Driver::default()
        },
    })
}

pub(crate) fn pins(link: SpiLink, mode: Mode) -> [(Pin, Rest); 2] {
    let idle = if mode == Mode::IdleHigh {
        Rest::High
    } else {
        Rest::Low
    };
    [(link.data.into(), Rest::Low), (link.clock.into(), idle)]
}

/// The type that a part's driver sends through.
pub(crate) fn bus(target: &Target, link: SpiLink, mode: Mode) -> TokenStream {
    let mode = number(mode as u8);
    if link.hardware {
        quote!(buses::spi::Hardware<spi::Unit, #mode>)
    } else {
        let (data, clock) = (target.pin(link.data), target.pin(link.clock));
        quote!(buses::spi::Software<#data, #clock, #mode>)
    }
}
