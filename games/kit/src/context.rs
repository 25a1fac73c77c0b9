//! What a game can reach while it handles an event: cursor, timer, dice and sound.

use crate::{Rng, Sound, Spot, sound::Melody};

/// The length of a tick of game time, in milliseconds.
pub const TICK_MS: u16 = 10;

/// A span of game time, up to about eleven minutes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticks(pub u16);

impl Ticks {
    /// `ms` milliseconds, rounded up.
    pub const fn millis(ms: u16) -> Self {
        Self(ms.div_ceil(TICK_MS))
    }

    /// `seconds` seconds.
    pub const fn seconds(seconds: u16) -> Self {
        Self(seconds.saturating_mul(1000 / TICK_MS))
    }
}

/// A game's surroundings.
pub struct Context {
    /// Where the cursor stands. A game may move it; a knob then moves it back to where it points.
    pub cursor: Spot,
    /// Seeded from the timing of the first press, so shuffle after that and not at the start.
    pub rng: Rng,
    pub(crate) timer: u16,
    pub(crate) melody: Melody,
    pub(crate) drawn: bool,
    pub(crate) calibrate: bool,
}

impl Context {
    pub(crate) const NEW: Self = Self {
        cursor: Spot::ORIGIN,
        rng: Rng::UNSEEDED,
        timer: 0,
        melody: Melody::SILENT,
        drawn: false,
        calibrate: false,
    };

    /// Sends [`Event::Timer`](crate::Event::Timer) after `delay`, in place of any earlier wish.
    /// The time stands still while a message scrolls by for the first time.
    pub fn start_timer(&mut self, delay: Ticks) {
        self.timer = delay.0.max(1);
    }

    /// Forgets the timer.
    pub fn stop_timer(&mut self) {
        self.timer = 0;
    }

    /// Plays `sound`, where there is a buzzer.
    pub fn play(&mut self, sound: Sound) {
        self.melody = Melody::of(sound);
    }

    /// Draws the scene again. Only a tick or an unfinished thought has to ask; other events always redraw.
    pub fn redraw(&mut self) {
        self.drawn = false;
    }

    /// Tells the light grid that the field is empty now.
    pub fn calibrate(&mut self) {
        self.calibrate = true;
    }
}
