//! A matrix of keys. At rest all rows are driven, so one look at the columns tells whether to scan.

use crate::contact::{Contact, sample_all};
use crate::{Clock, Shared};

/// How long a column's pull-up may take to lift it, once its row is let go.
const SETTLE_US: u32 = 8;

/// A keypad's lines, each a bit from the lowest on.
pub trait Wiring {
    const COLUMNS: u8;

    /// Pulls these rows low and lets the others go.
    fn drive(rows: u8);

    /// The columns that are low.
    fn closed() -> u8;
}

/// Takes a reading of all keys. `quiet` counts the readings since one was closed.
#[inline(always)]
pub fn scan<W: Wiring, C: Clock>(keys: &[Contact], quiet: &Shared<u8>, beats: u8, debounce: u8) {
    if W::closed() != 0 {
        quiet.set(0);
    } else if quiet.get() / 2 > debounce {
        // Each key has outlasted the bounce of its press and that of its release.
        return;
    } else {
        quiet.set(quiet.get() + 1);
    }
    let mut row = 1;
    for keys in keys.chunks_exact(W::COLUMNS.into()) {
        W::drive(row);
        C::delay_us::<SETTLE_US>();
        sample_all(keys, W::closed(), beats, debounce);
        row <<= 1;
    }
    W::drive(u8::MAX);
}
