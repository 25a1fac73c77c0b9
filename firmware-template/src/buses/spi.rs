//! Sending on an SPI bus, through the chip's unit or by toggling any two pins.

#[cfg(target_arch = "avr")]
mod unit;

use core::marker::PhantomData;

#[cfg(target_arch = "avr")]
pub use unit::{Hardware, Registers};

use crate::Output;

/// The last four bits of a 12-bit word that still wait for a byte to travel in: they are the upper
/// half, and bit 0 is set. Zero if there are none.
#[derive(Clone, Copy)]
pub struct Carry(u8);

impl Carry {
    pub const NONE: Self = Self(0);

    pub fn is_some(self) -> bool {
        self.0 != 0
    }

    /// Sends the waiting bits, if any, in a byte of their own.
    pub fn finish<S: Spi>(&mut self) {
        if self.is_some() {
            S::write(self.0 & 0xF0);
            *self = Self::NONE;
        }
    }
}

/// One part's way of using a bus: highest bit first, taken on the clock's rising edge.
pub trait Spi {
    /// Brings the clock to the part's idle level. Nothing may be selected meanwhile.
    fn open();

    /// The byte may still be under way on return.
    fn write(byte: u8);

    /// Waits until the last byte is out.
    fn flush();

    /// Sends two or three bytes again and again; `times` is not zero.
    fn repeat<const N: usize>(bytes: [u8; N], times: u16) {
        for _ in 0..times {
            bytes.into_iter().for_each(Self::write);
        }
    }

    /// Sends a 12-bit word for each of the `count` (1 to 8) highest `bits`: `one` or `zero`.
    fn twelves(mut bits: u8, count: u8, one: u16, zero: u16, mut carry: Carry) -> Carry {
        for _ in 0..count {
            let word = if bits & 0x80 == 0 { zero } else { one };
            bits <<= 1;
            let [low, high] = word.to_le_bytes();
            carry = if carry.is_some() {
                Self::write(carry.0 & 0xF0 | high & 0x0F);
                Self::write(low);
                Carry::NONE
            } else {
                Self::write(high << 4 | low >> 4);
                Carry(low << 4 | 1)
            };
        }
        carry
    }

    /// Sends [`twelves`](Self::twelves) for `row` of each character of `text`, with no carry before
    /// or after. False, with nothing sent, on a bus that has no quicker way than a call for each.
    #[inline(always)]
    fn letters(_text: &[u8], _row: u8, _one: u16, _zero: u16) -> bool {
        false
    }
}

/// A bus on any two pins, at about a fifth of the unit's speed. The clock idles high in mode 3, and
/// low in mode 0.
pub struct Software<Data, Clock, const MODE: u8>(PhantomData<(Data, Clock)>);

impl<Data: Output, Clock: Output, const MODE: u8> Software<Data, Clock, MODE> {
    #[inline(always)]
    fn bit<const BIT: u8>(byte: u8) {
        Clock::set_low();
        Data::set_to_bit::<BIT>(byte);
        Clock::set_high();
    }
}

impl<Data: Output, Clock: Output, const MODE: u8> Spi for Software<Data, Clock, MODE> {
    #[inline(always)]
    fn open() {
        Clock::set(MODE == 3);
    }

    #[inline(never)]
    fn write(byte: u8) {
        // Written out, since a loop would add a third to the time.
        Self::bit::<7>(byte);
        Self::bit::<6>(byte);
        Self::bit::<5>(byte);
        Self::bit::<4>(byte);
        Self::bit::<3>(byte);
        Self::bit::<2>(byte);
        Self::bit::<1>(byte);
        Self::bit::<0>(byte);
        if MODE == 0 {
            Clock::set_low();
        }
    }

    #[inline(always)]
    fn flush() {}
}
