//! Sound cues, and the short tunes that stand for them.

/// The pitch of each note, from note 1. Note 0 is silence.
pub const NOTES_HZ: [u16; 7] = [196, 392, 523, 659, 784, 1047, 1568];

/// What a game wants heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum Sound {
    /// One short high tone.
    Click = 1,
    /// One low tone: that is not allowed.
    Error = 3,
    /// Two rising tones.
    Good = 7,
    /// A rising tune.
    Win = 10,
    /// A falling tune.
    Lose = 17,
}

crate::flash! {
    /// A note a step; each `Sound` is where its tune starts, and a zero ends it.
    static TUNES: [u8; 24] = [0, 7, 0, 1, 1, 1, 0, 5, 6, 0, 3, 4, 5, 6, 6, 6, 0, 4, 3, 2, 1, 1, 1, 0];
}

const TICKS_A_STEP: u8 = 8;

/// The place in [`TUNES`], in ticks.
pub(crate) struct Melody(u8);

impl Melody {
    pub(crate) const SILENT: Self = Self(0);

    pub(crate) fn of(sound: Sound) -> Self {
        Self(sound as u8 * TICKS_A_STEP)
    }

    pub(crate) fn note(&self) -> u8 {
        TUNES.get(self.0 / TICKS_A_STEP)
    }

    pub(crate) fn tick(&mut self) {
        if self.note() != 0 {
            self.0 += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sound_starts_a_tune_and_ends() {
        for sound in [
            Sound::Click,
            Sound::Error,
            Sound::Good,
            Sound::Win,
            Sound::Lose,
        ] {
            assert_eq!(
                TUNES.get(sound as u8 - 1),
                0,
                "{sound:?} starts inside another tune"
            );
            let mut melody = Melody::of(sound);
            assert_ne!(melody.note(), 0);
            (0..100).for_each(|_| melody.tick());
            assert_eq!(melody.note(), 0);
        }
    }
}
