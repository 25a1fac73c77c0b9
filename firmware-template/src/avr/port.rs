//! The pins of the chip's own ports.

use super::{Register, atomically, cpu};
use crate::{Input, Output};

/// A pin with a port bit. Hot paths take its registers from here.
pub trait PortPin: Output + Input {
    /// `PINx`.
    const INPUT: Register;
    /// `DDRx`.
    const DIRECTION: Register;
    /// `PORTx`.
    const OUTPUT: Register;
    const BIT: u8;
    const MASK: u8 = 1 << Self::BIT;

    fn make_output();

    /// From then on, a high level switches the pull-up on.
    fn make_input();
}

/// Bit `BIT` of the port whose `PINx` register is at the address `PORT`.
pub struct Pin<const PORT: u16, const BIT: u8>;

// SAFETY (all three): the generator takes `PORT` from the chip's table, and on each chip `DDRx`
// and `PORTx` follow `PINx`.
impl<const PORT: u16, const BIT: u8> PortPin for Pin<PORT, BIT> {
    const INPUT: Register = unsafe { Register::at(PORT) };
    const DIRECTION: Register = unsafe { Register::at(PORT + 1) };
    const OUTPUT: Register = unsafe { Register::at(PORT + 2) };
    const BIT: u8 = BIT;

    #[inline(always)]
    fn make_output() {
        Self::change::<1, true>(Self::DIRECTION);
    }

    #[inline(always)]
    fn make_input() {
        Self::change::<1, false>(Self::DIRECTION);
    }
}

impl<const PORT: u16, const BIT: u8> Pin<PORT, BIT> {
    /// Changes the pin's bit in `register`, which lies `OFFSET` after `PINx`.
    #[inline(always)]
    fn change<const OFFSET: u16, const SET: bool>(register: Register) {
        if const { Self::OUTPUT.is_bit_addressable() } {
            cpu::change_bit::<PORT, OFFSET, BIT, SET>();
        } else if SET {
            // The Mega's ports H to L take a load and a store, and a handler may come between.
            atomically(|| register.set_bits(Self::MASK));
        } else {
            atomically(|| register.clear_bits(Self::MASK));
        }
    }
}

impl<const PORT: u16, const BIT: u8> Output for Pin<PORT, BIT> {
    #[inline(always)]
    fn set_high() {
        Self::change::<2, true>(Self::OUTPUT);
    }

    #[inline(always)]
    fn set_low() {
        Self::change::<2, false>(Self::OUTPUT);
    }

    #[inline(always)]
    fn set_to_bit<const SOURCE: u8>(byte: u8) {
        if const { Self::OUTPUT.is_bit_addressable() } {
            cpu::copy_bit::<PORT, BIT, SOURCE>(byte);
        } else {
            Self::set(byte & 1 << SOURCE != 0);
        }
    }
}

impl<const PORT: u16, const BIT: u8> Input for Pin<PORT, BIT> {
    #[inline(always)]
    fn is_high() -> bool {
        Self::INPUT.read() & Self::MASK != 0
    }
}
