//! Time: a timer interrupt, the beat, comes about each millisecond and counts 10 ms ticks.

use crate::Shared;
use crate::avr::{self, Register};

const TICKS_A_SECOND: u64 = 100;

/// Ticks since the start, with 16 bits of fraction, lowest byte first.
pub(crate) static TIME: [Shared<u8>; 3] = [const { Shared::new(0) }; 3];
const FRACTION: usize = 1;
const TICKS: usize = 2;

/// Beats that passed without their interrupt.
static MISSED: Shared<u8> = Shared::new(0);

/// A moment, in 256ths of a tick. It comes round again after 2.56 s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instant(u16);

impl Instant {
    pub const START: Self = Self(0);
}

/// The board's clock and the timer that keeps its time.
pub trait Clock: Sized {
    const HZ: u32;
    /// The timer's count, which runs from 0 to `COUNTS - 1` in a beat.
    const COUNTER: Register;
    const COUNTS: u16;
    const PRESCALER: u16;
    /// Whether some part keeps interrupts off for so long that beats are missed.
    const MISSES_BEATS: bool;

    const BEAT_CYCLES: u32 = Self::COUNTS as u32 * Self::PRESCALER as u32;
    /// A beat, in 65,536ths of a tick.
    const STEP: u32 = {
        let hertz = Self::HZ as u64;
        ((((Self::BEAT_CYCLES as u64 * TICKS_A_SECOND) << 16) + hertz / 2) / hertz) as u32
    };

    /// Busy-waits for at least `NANOS`.
    #[inline(always)]
    fn delay_ns<const NANOS: u32>() {
        avr::delay_cycles(const { cycles(Self::HZ, NANOS as u64) });
    }

    /// Busy-waits for at least `MICROS`, up to four seconds. It works with interrupts off.
    #[inline(always)]
    fn delay_us<const MICROS: u32>() {
        avr::delay_cycles(const { cycles(Self::HZ, MICROS as u64 * 1_000) });
    }

    /// The time of the last beat.
    #[inline(always)]
    fn now() -> Instant {
        avr::atomically(|| {
            Instant(u16::from_le_bytes([
                TIME[FRACTION].get(),
                TIME[TICKS].get(),
            ]))
        })
    }

    /// A number that each beat changes, and that takes one instruction to read.
    #[inline(always)]
    fn beat_stamp() -> u8 {
        TIME[FRACTION].get()
    }

    /// Whether at least `MICROS` have surely passed since `now` gave `since`. As time moves in
    /// beats, that is known up to two beats late.
    #[inline(always)]
    fn has_passed<const MICROS: u32>(since: Instant) -> bool {
        let needed = const {
            let wait = ((MICROS as u64 * TICKS_A_SECOND) << 16) / 1_000_000;
            ((wait + Self::STEP as u64).div_ceil(256) + 1) as u16
        };
        Self::now().0.wrapping_sub(since.0) >= needed
    }

    /// Runs `work` from the main loop with interrupts off, and loses no time over it. `cycles` is a
    /// constant: how long `work` takes, to within a third of a beat, and 250 beats at most.
    #[inline(always)]
    fn without_interrupts(cycles: u32, work: impl FnOnce()) {
        if !Self::MISSES_BEATS {
            return avr::atomically(work);
        }
        let before = Self::count_between_beats();
        avr::atomically(|| {
            work();
            let counts = cycles / u32::from(Self::PRESCALER);
            let beats = beats_between(before, Self::count_between_beats(), counts, Self::COUNTS);
            // One of them is still pending, and its handler adds the others.
            MISSED.set(beats.saturating_sub(1));
        });
    }

    /// The timer's count, once the next beat is too far off to slip in between this reading and a
    /// change of the interrupt flag, where it would be counted twice or not at all.
    #[inline(always)]
    fn count_between_beats() -> u8 {
        let too_near = const { (Self::COUNTS - 48u16.div_ceil(Self::PRESCALER)) as u8 };
        loop {
            let count = Self::COUNTER.read();
            if count < too_near {
                return count;
            }
        }
    }

    /// The start of the timer's handler. Returns the number of beats since the last call.
    #[inline(always)]
    fn beat() -> u8 {
        if !Self::MISSES_BEATS {
            avr::advance::<Self>();
            return 1;
        }
        let beats = MISSED.get().wrapping_add(1);
        MISSED.set(0);
        let mut left = beats;
        loop {
            avr::advance::<Self>();
            left = left.wrapping_sub(1);
            if left == 0 {
                return beats;
            }
        }
    }

    /// Bits of the time since the start that no person can aim at.
    #[inline(always)]
    fn entropy() -> u16 {
        u16::from_le_bytes([TIME[0].get() ^ TIME[FRACTION].get(), TIME[TICKS].get()])
    }
}

/// The cycles that last at least `nanos`.
pub const fn cycles(hertz: u32, nanos: u64) -> u32 {
    (hertz as u64 * nanos).div_ceil(1_000_000_000) as u32
}

/// How often a counter with `period` counts wrapped between two readings about `counts` apart.
#[inline(always)]
fn beats_between(before: u8, after: u8, counts: u32, period: u16) -> u8 {
    let rounded = counts + u32::from(period / 2);
    let whole = (rounded / u32::from(period)) as u8;
    let rest = (rounded % u32::from(period)) as u8;
    // The readings give the time less its whole periods, and `counts` how many of those there were.
    match after.checked_sub(before) {
        Some(gone) => whole.saturating_sub(u8::from(gone > rest)),
        None => whole + u8::from(before - after > (period - 1) as u8 - rest),
    }
}

/// The main loop's side of the clock.
pub struct Ticker {
    taken: u8,
    /// The time's fraction when `idle` last returned.
    seen: u8,
}

impl Ticker {
    pub const NEW: Self = Self { taken: 0, seen: 0 };

    /// True once for each tick that has passed, up to 255 behind.
    #[inline(always)]
    pub fn take_tick(&mut self) -> bool {
        let is_due = self.taken != TIME[TICKS].get();
        if is_due {
            self.taken = self.taken.wrapping_add(1);
        }
        is_due
    }

    /// Sleeps until there has been a beat since the last call. Only beats bring news, so other
    /// interrupts do not cost a turn of the main loop.
    #[inline(always)]
    pub fn idle(&mut self) {
        avr::disable_interrupts();
        loop {
            let now = TIME[FRACTION].get();
            if now != self.seen {
                self.seen = now;
                break;
            }
            avr::sleep();
        }
        avr::enable_interrupts();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missed_beats_are_counted_exactly_from_a_rough_duration() {
        for period in [125, 250, 256] {
            for (before, counts) in
                (0..period).flat_map(|at| [90, 480, 500, 7_700].map(|n| (at, n)))
            {
                let after = ((before + counts) % period) as u8;
                for guess in [counts - period / 3, counts, counts + period / 3] {
                    let beats = beats_between(before as u8, after, guess, period as u16);
                    assert_eq!(u32::from(beats), (before + counts) / period);
                }
            }
        }
    }
}
