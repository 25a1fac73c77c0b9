//! What is special to the AVR family: the names and bits of its registers.

pub(crate) mod timer;

use std::collections::BTreeMap;

use boardsmith_dsl::{Bootloader, Chip, Pin};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::tokens::{binary, doc, hex, ident, names, number};
use super::{Rest, Target};

/// Declares the pins and registers that `code` names.
pub(super) fn declarations(target: &Target, code: &TokenStream) -> TokenStream {
    let (chip, named) = (target.chip, names(code));
    let pins = chip
        .pins()
        .filter(|pin| named.contains(&pin.to_string()))
        .filter_map(|pin| {
            let (port, bit) = target.port_bit(pin)?;
            let label = target
                .board
                .arduino()
                .map(|_| doc(&target.board.pin_name(pin)));
            let (name, port, bit) = (ident(&pin.to_string()), hex(port), number(bit));
            Some(quote!(#label type #name = avr::Pin<#port, #bit>;))
        });
    let ports = chip.ports.iter().flat_map(|port| {
        [("PIN", port.pin), ("DDR", port.ddr), ("PORT", port.port)]
            .map(|(name, address)| (format!("{name}{}", port.letter), address))
    });
    let others = chip
        .registers
        .iter()
        .map(|&(name, address)| (name.to_owned(), address));
    let registers = ports
        .chain(others)
        .filter(|(name, _)| named.contains(name))
        .map(|(name, address)| {
            let (name, address) = (ident(&name), hex(address));
            // Sound because the address is from the chip's table, which tests compare with avr-libc.
            quote!(const #name: avr::Register = unsafe { avr::Register::at(#address) };)
        });
    quote!(#(#pins)* #(#registers)*)
}

/// Brings the chip's pins to rest, a port at a time. Levels come first, so that no output glitches.
pub(super) fn ports(target: &Target, pins: impl Iterator<Item = (Pin, Rest)>) -> TokenStream {
    let mut rests = BTreeMap::new();
    for (pin, rest) in pins {
        if let Some(place) = pin.chip().and_then(|pin| pin.port_bit()) {
            let known = rests.entry(place).or_insert(rest);
            *known = rest.max(*known);
        }
    }
    // An old bootloader jumps to the program with its LED's pin still an output.
    let claimed = target
        .board
        .ledger
        .claims()
        .iter()
        .filter_map(|claim| claim.pin.chip()?.port_bit());
    let stale: Vec<_> = claimed
        .filter(|_| target.board.bootloader != Bootloader::None)
        .map(|(port, _)| port)
        .collect();
    let write = |register: &str, is_set: fn(Rest) -> bool, stale: &[char]| -> TokenStream {
        let writes = target.chip.ports.iter().filter_map(|port| {
            let bits = rests
                .iter()
                .filter(|&(&(letter, _), &rest)| letter == port.letter && is_set(rest));
            let mask: u8 = bits.map(|((_, bit), _)| 1 << bit).sum();
            let (register, value) = (format_ident!("{register}{}", port.letter), binary(mask));
            (mask != 0 || stale.contains(&port.letter)).then(|| quote!(#register.write(#value);))
        });
        writes.collect()
    };
    [
        write("PORT", Rest::is_high, &[]),
        write("DDR", Rest::is_output, &stale),
    ]
    .into_iter()
    .collect()
}

/// The number of the first of some vectors that the chip has.
pub(crate) fn vector(chip: &Chip, names: &[&str]) -> Literal {
    number(
        names
            .iter()
            .find_map(|name| chip.vector(name))
            .unwrap_or_default(),
    )
}

#[derive(Clone, Copy)]
pub(crate) enum Sleep {
    Idle = 0,
    PowerDown = 2,
}

/// Lets `sleep` enter a mode.
pub(crate) fn sleep_mode(target: &Target, mode: Sleep) -> TokenStream {
    let (register, value) = if target.chip.register("SMCR").is_some() {
        (quote!(SMCR), (mode as u8) << 1 | 1)
    } else {
        // The lower bits stay clear: INT0 and INT1 sense a low level.
        (quote!(MCUCR), (mode as u8) << 4 | 0x80)
    };
    let value = binary(value);
    quote!(#register.write(#value);)
}
