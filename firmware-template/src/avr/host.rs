//! Stands in for the AVR's instructions elsewhere, so that the drivers' logic can be tested.

use crate::clock::TIME;

pub fn enable_interrupts() {}

pub fn disable_interrupts() {}

pub fn sleep() {}

pub fn delay_cycles(_cycles: u32) {}

pub(super) fn status() -> u8 {
    0
}

pub(super) fn restore(_status: u8) {}

pub(super) fn change_bit<const PORT: u16, const OFFSET: u16, const BIT: u8, const SET: bool>() {}

pub(super) fn copy_bit<const PORT: u16, const BIT: u8, const SOURCE: u8>(_byte: u8) {}

pub(crate) fn advance<C: crate::Clock>() {
    let time = u32::from_le_bytes([TIME[0].get(), TIME[1].get(), TIME[2].get(), 0]) + C::STEP;
    for (shared, byte) in TIME.iter().zip(time.to_le_bytes()) {
        shared.set(byte);
    }
}

pub fn scale(value: u16, factor: u8) -> u16 {
    ((u32::from(value) * u32::from(factor)) >> 8) as u16
}
