//! The two places where the bench looks into a running firmware. On a chip they do nothing.

use super::Register;
use crate::Shared;

/// Zero, unless the bench has written a seed here.
#[unsafe(no_mangle)]
static BOARDSMITH_SEED: Shared<u16> = Shared::new(0);

/// The seed that the bench has set, or else `fallback`.
#[inline(always)]
pub fn seed(fallback: u16) -> u16 {
    match BOARDSMITH_SEED.get() {
        0 => fallback,
        seed => seed,
    }
}

/// Tells the bench of a step, through the EEPROM's address and data registers. No write is
/// started, so the EEPROM stays as it is.
#[inline(always)]
pub fn trace(eearl: Register, eedr: Register, kind: u8, value: u8) {
    eearl.write(value);
    eedr.write(kind);
}
