//! Pins as types, whether they are the chip's or an expander's.

use core::marker::PhantomData;

/// A pin that is driven. Changing it disturbs no other pin, whatever interrupts do meanwhile.
pub trait Output {
    fn set_high();

    fn set_low();

    #[inline(always)]
    fn set(high: bool) {
        if high {
            Self::set_high();
        } else {
            Self::set_low();
        }
    }

    /// Sets it to a bit of `byte`.
    #[inline(always)]
    fn set_to_bit<const SOURCE: u8>(byte: u8) {
        Self::set(byte & 1 << SOURCE != 0);
    }
}

/// A pin that is read.
pub trait Input {
    fn is_high() -> bool;
}

/// A pin with its levels swapped, so that a driver need only know "active high".
pub struct Inverted<P>(PhantomData<P>);

impl<P: Output> Output for Inverted<P> {
    #[inline(always)]
    fn set_high() {
        P::set_low();
    }

    #[inline(always)]
    fn set_low() {
        P::set_high();
    }
}

impl<P: Input> Input for Inverted<P> {
    #[inline(always)]
    fn is_high() -> bool {
        !P::is_high()
    }
}

/// An optional terminal that the board leaves open.
pub struct Unwired;

impl Output for Unwired {
    #[inline(always)]
    fn set_high() {}

    #[inline(always)]
    fn set_low() {}
}
