//! The main loop's view of what the ADC's interrupt has read.

use core::marker::PhantomData;

use crate::avr::atomically;
use crate::{Place, Shared};

/// The most readings that one slot can sum.
const SLOT_READINGS: u16 = 64;

/// The voltages of a part's analog inputs.
pub trait Levels {
    /// From 0 at ground to just under 65,536 at the supply; `None` before the first average.
    fn level(input: u8) -> Option<u16>;
}

/// Inputs that each have `SAMPLES` readings summed in `SLOTS` slots of `P`, from the one at `FIRST`.
pub struct Averages<P, const FIRST: usize, const SLOTS: usize, const SAMPLES: u16>(PhantomData<P>);

impl<P, const FIRST: usize, const SLOTS: usize, const SAMPLES: u16> Levels
    for Averages<P, FIRST, SLOTS, SAMPLES>
where
    P: Place<Value: AsRef<[Shared<u16>]>>,
{
    #[inline(always)]
    fn level(input: u8) -> Option<u16> {
        let first = FIRST + usize::from(input) * SLOTS;
        if const { SLOTS == 1 && SAMPLES.is_power_of_two() } {
            return Some(sum::<P>(first)? * const { SLOT_READINGS / SAMPLES });
        }
        let mut total = 0;
        for slot in 0..SLOTS {
            total += u32::from(sum::<P>(first + slot)?);
        }
        // The chip multiplies quickly, and needs a kilobyte of code to divide.
        let reciprocal = const { ((SLOT_READINGS as u32) << 16) / SAMPLES as u32 };
        Some(((total * reciprocal) >> 16) as u16)
    }
}

/// What a slot holds; `None` until it has been written.
#[inline(always)]
pub fn sum<P: Place<Value: AsRef<[Shared<u16>]>>>(slot: usize) -> Option<u16> {
    let slot = P::get().as_ref().get(slot)?;
    atomically(|| slot.get()).checked_sub(1)
}

/// Inputs whose level falls as their voltage rises.
pub struct Reversed<L>(PhantomData<L>);

impl<L: Levels> Levels for Reversed<L> {
    #[inline(always)]
    fn level(input: u8) -> Option<u16> {
        L::level(input).map(|level| !level)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Slots;

    impl Place for Slots {
        type Value = [Shared<u16>; 5];

        fn get() -> &'static Self::Value {
            const FULL: u16 = 1023 * 50 + 1;
            static SLOTS: [Shared<u16>; 5] = [
                Shared::new(0),
                Shared::new(512 * 16 + 1),
                Shared::new(FULL),
                Shared::new(FULL),
                Shared::new(0),
            ];
            &SLOTS
        }
    }

    #[test]
    fn any_number_of_samples_gives_the_same_scale() {
        assert_eq!(Averages::<Slots, 1, 1, 16>::level(0), Some(512 * 64));
        assert_eq!(Averages::<Slots, 2, 2, 100>::level(0), Some(1023 * 64 - 1));
    }

    #[test]
    fn there_is_no_level_until_every_slot_has_been_written() {
        assert_eq!(Averages::<Slots, 0, 1, 16>::level(0), None);
        assert_eq!(Averages::<Slots, 3, 2, 100>::level(0), None);
    }
}
