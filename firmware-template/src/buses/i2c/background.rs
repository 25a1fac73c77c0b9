//! Short I2C messages that the unit's interrupt sends while the main loop goes on.

use super::{Bus, DONE, ENABLE, START, STOP, wait, wait_for_stop, went_well};
use crate::{Shared, avr};

/// `TWCR`: set for as long as a message is under way.
const INTERRUPT: u8 = 1;

/// The address, and the longest message.
const CAPACITY: usize = 6;

/// The message that is under way.
pub struct Outbox {
    /// The last to go is the first here.
    bytes: [Shared<u8>; CAPACITY],
    left: Shared<u8>,
}

impl Outbox {
    pub const fn new() -> Self {
        Self {
            bytes: [const { Shared::new(0) }; CAPACITY],
            left: Shared::new(0),
        }
    }
}

impl Default for Outbox {
    fn default() -> Self {
        Self::new()
    }
}

pub trait Background: Bus {
    fn outbox() -> &'static Outbox;

    #[inline(always)]
    fn is_busy() -> bool {
        Self::CONTROL.read() & INTERRUPT != 0
    }

    /// Begins a message, once the one before it has ended.
    #[inline(always)]
    fn post<const N: usize>(address: u8, bytes: [u8; N]) {
        const { assert!(N < CAPACITY) };
        Self::finish();
        let outbox = Self::outbox();
        for (index, byte) in bytes.into_iter().enumerate() {
            outbox.bytes[N - 1 - index].set(byte);
        }
        outbox.bytes[N].set(address << 1);
        outbox.left.set(N as u8 + 1);
        Self::CONTROL.write(DONE | ENABLE | INTERRUPT | START);
    }

    /// Waits for the end of the message, whether or not interrupts are on.
    #[inline(never)]
    fn finish() {
        wait::<Self>(|| {
            avr::atomically(|| {
                if Self::CONTROL.read() & (DONE | INTERRUPT) == DONE | INTERRUPT {
                    Self::advance();
                }
            });
            !Self::is_busy()
        });
        wait_for_stop::<Self>();
    }

    /// The unit's handler.
    #[inline(always)]
    fn advance() {
        let outbox = Self::outbox();
        let next = outbox.left.get().wrapping_sub(1);
        match outbox.bytes.get(usize::from(next)) {
            Some(byte) if went_well::<Self>() => {
                outbox.left.set(next);
                Self::DATA.write(byte.get());
                Self::CONTROL.write(DONE | ENABLE | INTERRUPT);
            }
            _ => Self::CONTROL.write(DONE | ENABLE | STOP),
        }
    }
}
