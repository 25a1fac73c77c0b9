//! The checks that look at more than one part, each in a file named for what it guarantees.

mod addresses_unique;
mod draft;
mod expanders_sound;
mod pins_able;
mod pins_unique;
mod pins_unreserved;
mod spi_sound;
mod supply_suffices;

pub(crate) use draft::{Draft, Sketch};

use crate::Diagnostic;

/// The checks that only warn, which `allow` can waive. The first two are raised once the image is built.
pub(crate) const WARNINGS: [&str; 7] = [
    "interrupt_load",
    "interrupts_off",
    "level_shifter",
    "slow_spi",
    "supply",
    "unusual_address",
    "upload_pin",
];

pub(crate) fn run(draft: &Draft, messages: &mut Vec<Diagnostic>) {
    let checks = [
        pins_unreserved::check,
        pins_able::check,
        pins_unique::check,
        spi_sound::check,
        addresses_unique::check,
        expanders_sound::check,
        supply_suffices::check,
    ];
    for check in checks {
        check(draft, messages);
    }
}
