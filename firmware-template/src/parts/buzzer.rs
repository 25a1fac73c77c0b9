//! A passive buzzer, whose pin a timer toggles.

use core::marker::PhantomData;

use boardsmith_kit::{Flash, NOTES_HZ};

use crate::Speaker;

/// For each note, the timer's clock-select value and then its top.
pub type Tones = [u16; 2 * NOTES_HZ.len()];

/// The settings that make a timer of `bits` restart twice in each period of a note.
pub const fn tones(hertz: u32, prescalers: &[u32], bits: u8) -> Tones {
    let mut tones = [0; _];
    let mut note = 0;
    while note < NOTES_HZ.len() {
        let mut select = 0;
        let counts = loop {
            let rate = prescalers[select] * NOTES_HZ[note] as u32;
            let counts = (hertz + rate) / (2 * rate);
            select += 1;
            if counts <= 1 << bits {
                break counts;
            }
        };
        tones[2 * note] = select as u16;
        tones[2 * note + 1] = (counts - 1) as u16;
        note += 1;
    }
    tones
}

/// The timer of a buzzer.
pub trait Toggler {
    fn tones() -> &'static Flash<Tones>;

    /// Starts from a standstill.
    fn start(select: u8, top: u16);

    /// Stops with the pin low, so that no current flows.
    fn stop();
}

pub struct Buzzer<T> {
    note: u8,
    timer: PhantomData<T>,
}

impl<T> Buzzer<T> {
    pub const NEW: Self = Self {
        note: 0,
        timer: PhantomData,
    };
}

impl<T: Toggler> Speaker for Buzzer<T> {
    #[inline]
    fn play(&mut self, note: u8) {
        if note == self.note {
            return;
        }
        self.note = note;
        T::stop();
        if (1..=NOTES_HZ.len() as u8).contains(&note) {
            let at = (note - 1) * 2;
            T::start(T::tones().get(at) as u8, T::tones().get(at + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_note_is_within_a_third_of_a_semitone_on_any_timer_and_clock() {
        let prescalers = [1, 8, 64, 256, 1024];
        for (megahertz, bits) in (1..=20).flat_map(|clock| [(clock, 8), (clock, 16)]) {
            let hertz = megahertz * 1_000_000;
            for (tone, wanted) in tones(hertz, &prescalers, bits).chunks(2).zip(NOTES_HZ) {
                let period = 2 * prescalers[usize::from(tone[0]) - 1] * (u32::from(tone[1]) + 1);
                let error = f64::from(hertz) / f64::from(period) / f64::from(wanted) - 1.0;
                assert!(
                    error.abs() < 0.02,
                    "{wanted} Hz at {megahertz} MHz is off by {error}"
                );
            }
        }
    }
}
