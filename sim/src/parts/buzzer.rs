//! A passive buzzer, and the notes that are heard from it.

use std::time::Duration;

use crate::circuit::{Model, Wiring};
use crate::nets::{Drive, Net, Wires};
use crate::time::Time;

/// A slower wave is clicks, not a tone.
const LONGEST_PERIOD: Time = Time::millis(50);
/// Its coil is a few tens of ohms, which a pin may feed only in pulses.
const LONGEST_HIGH: Time = Time::millis(500);
/// Half a semitone.
const SAME_PITCH: f64 = 0.03;
/// Fewer waves of a pitch than this are the jitter of an interrupt, or the joint between two notes.
const WAVES_IN_A_TONE: u32 = 4;

/// A stretch of sound at one pitch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tone {
    pub start: Duration,
    pub length: Duration,
    pub hertz: f64,
}

/// Waves in a row of about one length.
#[derive(Clone, Copy)]
struct Run {
    start: Time,
    end: Time,
    waves: u32,
}

impl Run {
    fn period(self) -> Time {
        Time((self.end - self.start).0 / u64::from(self.waves))
    }

    /// Takes in a run of the same pitch that follows within a few waves.
    fn absorb(&mut self, next: Self) -> bool {
        let period = self.period().0 as f64;
        let skipped = (next.start - self.end).0 as f64 / period;
        let fits = (next.period().0 as f64 / period - 1.0).abs() < SAME_PITCH
            && skipped < f64::from(WAVES_IN_A_TONE);
        if fits {
            self.waves += next.waves + skipped.round() as u32;
            self.end = next.end;
        }
        fits
    }
}

pub(crate) struct Sounder {
    pin: Net,
    last_rise: Option<Time>,
    runs: Vec<Run>,
    /// Waves that do not fit the last run, and are too few for one of their own.
    candidate: Option<Run>,
}

impl Sounder {
    pub fn new(config: &boardsmith_dsl::Buzzer, wiring: &mut Wiring) -> Self {
        Self {
            pin: wiring.input(config.pin),
            last_rise: None,
            runs: Vec::new(),
            candidate: None,
        }
    }

    pub fn tones(&self) -> Vec<Tone> {
        let tone = |run: &Run| Tone {
            start: run.start.into(),
            length: (run.end - run.start).into(),
            hertz: run.period().hertz(),
        };
        self.runs.iter().map(tone).collect()
    }

    pub fn hertz(&self, now: Time) -> Option<f64> {
        let (period, last_rise) = (self.runs.last()?.period(), self.last_rise?);
        let lasts =
            now - last_rise < period.times(3.0) && now - self.runs.last()?.end < LONGEST_PERIOD;
        lasts.then(|| period.hertz())
    }

    fn hear(&mut self, wave: Run) {
        if self.runs.last_mut().is_some_and(|run| run.absorb(wave)) {
            self.candidate = None;
        } else if !self.candidate.as_mut().is_some_and(|run| run.absorb(wave)) {
            self.candidate = Some(wave);
        }
        self.runs
            .extend(self.candidate.take_if(|run| run.waves >= WAVES_IN_A_TONE));
    }
}

impl Model for Sounder {
    fn sense(&mut self, wires: &mut Wires) {
        if wires.state(self.pin) == Drive::push(true) {
            let now = wires.now;
            if let Some(start) = self
                .last_rise
                .replace(now)
                .filter(|&start| start < now && now - start < LONGEST_PERIOD)
            {
                self.hear(Run {
                    start,
                    end: now,
                    waves: 1,
                });
            }
            wires.alarm_at(now + LONGEST_HIGH);
        }
    }

    fn alarm(&mut self, wires: &mut Wires) {
        if let Some(rise) = self
            .last_rise
            .filter(|_| wires.state(self.pin) == Drive::push(true))
        {
            if wires.now - rise < LONGEST_HIGH {
                wires.alarm_at(rise + LONGEST_HIGH);
            } else {
                wires.fail(format!("its pin has been left high for {LONGEST_HIGH}, which passes direct current through its coil"));
            }
        }
    }
}
