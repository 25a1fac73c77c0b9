//! Runs the bench, has the twin take the image's steps, and compares what both put out.

use std::time::Duration;

use boardsmith_dsl::Config;
use boardsmith_kit::{Input, NOTES_HZ, Work};

use super::surface::Frame;
use super::{BLINK, Binding, Failure, Lockstep, compare};

/// The time between two looks at the bench.
const SLICE: Duration = Duration::from_millis(4);

/// The longest wait for anything; a whole panel on slow pins takes seconds to draw.
const PATIENCE: Duration = Duration::from_secs(20);

/// How long a lamp or a tone may lag behind the game.
const LAG: Duration = Duration::from_millis(60);

/// A display that lags behind an animation may show any of this many frames.
const FRAMES_KEPT: usize = 3;

/// A value, and the time at which it last changed.
#[derive(Default)]
pub(super) struct Steady {
    value: u8,
    since: Duration,
}

impl Steady {
    fn set(&mut self, value: u8, now: Duration) {
        if value != self.value {
            *self = Self { value, since: now };
        }
    }

    fn settled(&self, now: Duration) -> Option<u8> {
        (now >= self.since + LAG).then_some(self.value)
    }
}

impl Lockstep {
    /// Lets `time` pass.
    pub(super) fn pass(&mut self, time: Duration) -> Result<(), Failure> {
        let end = self.bench.time() + time;
        while self.bench.time() < end {
            self.follow()?;
        }
        Ok(())
    }

    /// Runs until `done`, and fails with `otherwise` if that takes too long.
    pub(super) fn follow_until(
        &mut self,
        otherwise: &str,
        done: impl Fn(&Self) -> bool,
    ) -> Result<(), Failure> {
        if self.wait_for(done)? {
            Ok(())
        } else {
            Err(self.failure(otherwise))
        }
    }

    fn wait_for(&mut self, done: impl Fn(&Self) -> bool) -> Result<bool, Failure> {
        let end = self.bench.time() + PATIENCE;
        while !done(self) {
            if self.bench.time() >= end {
                return Ok(false);
            }
            self.follow()?;
        }
        Ok(true)
    }

    /// Waits for the image to take `input`, which `cause` should bring about.
    pub(super) fn expect(&mut self, input: Input, cause: &str) -> Result<(), Failure> {
        self.expected = Some(input);
        self.follow_until(
            &format!("{cause}, and the firmware never saw {input:?}"),
            |this| this.expected.is_none(),
        )
    }

    /// Waits until the pins show what the native view has drawn since the last input.
    pub(super) fn settle(&mut self) -> Result<(), Failure> {
        let shows = |this: &Self, frame: &Frame| {
            this.difference(frame, false).is_none()
                || frame.blinks() && this.difference(frame, true).is_none()
        };
        if self.wait_for(|this| this.frames.iter().rev().any(|frame| shows(this, frame)))? {
            return Ok(());
        }
        let difference = self
            .difference(&self.twin.frame(), false)
            .unwrap_or_else(|| "it is not redrawn".to_owned());
        let name = &self.bench.board().part(self.display_id).name;
        Err(self.failure(format!(
            "`{name}` differs from the native view: {difference}\n{}",
            self.display.picture()
        )))
    }

    /// Watches for a while, so that blinking lamps are compared, and dots that a driver blinks.
    pub(super) fn watch_blinking(&mut self) -> Result<(), Failure> {
        let end = self.bench.time() + BLINK;
        let frame = self.twin.frame();
        if frame.blinks() {
            for dark in [true, false] {
                let seen = |this: &Self| {
                    this.difference(&frame, dark).is_none() || this.twin.frame() != frame
                };
                self.follow_until("dots that should blink do not", seen)?;
            }
        }
        self.pass(end.saturating_sub(self.bench.time()))
    }

    fn difference(&self, frame: &Frame, dark: bool) -> Option<String> {
        let display = &self.bench.board().part(self.display_id).config;
        self.display
            .look(|picture| compare::difference(picture, display, frame, dark))
    }

    /// Runs one slice.
    fn follow(&mut self) -> Result<(), Failure> {
        self.bench.run(SLICE).map_err(|fault| self.failure(fault))?;
        for step in self.bench.take_trace() {
            let input = Input::decode(step.kind, step.value);
            self.take(input.ok_or_else(|| {
                self.failure(format!("the image reports an unknown step {}", step.kind))
            })?)?;
        }
        self.compare_outputs()
    }

    /// Has the twin take a step of the image, if that step was due.
    fn take(&mut self, input: Input) -> Result<(), Failure> {
        let is_due = match input {
            Input::Tick(_) => true,
            Input::Draw => self.twin.work() == Work::Draw,
            Input::Think => self.twin.work() == Work::Think,
            Input::Column(_) | Input::Row(_) | Input::Scan(_) => self.twin.knobs_work(),
            _ => self
                .expected
                .take_if(|expected| *expected == input)
                .is_some(),
        };
        if !is_due {
            let expected = self
                .expected
                .map(|expected| format!(", not {expected:?}"))
                .unwrap_or_default();
            return Err(self.failure(format!(
                "the firmware took the step {input:?}{expected}, with no cause"
            )));
        }
        let (was_over, cursor) = (self.twin.outcome().is_some(), self.twin.cursor());
        self.twin.step(input, self.seed);
        match input {
            Input::Draw => {
                if self.frames.len() == FRAMES_KEPT {
                    self.frames.pop_front();
                }
                self.frames.push_back(self.twin.frame());
                self.drawn_at = self.bench.time();
            }
            Input::Think => {}
            Input::Tick(down) => {
                self.ticks += 1;
                // A held key may just have confirmed.
                if down != 0 && self.twin.work() == Work::Draw {
                    self.frames.clear();
                }
            }
            _ if self.twin.work() == Work::Draw || self.twin.cursor() != cursor => {
                self.frames.clear()
            }
            _ => {}
        }
        if !was_over {
            self.ended = self.ended.or(self.twin.outcome());
        }
        let now = self.bench.time();
        self.lamps.set(self.twin.lamps(), now);
        self.note.set(self.twin.note(), now);
        if self.twin.take_calibration() {
            self.calibrated_at = now;
        }
        Ok(())
    }

    /// Whether a WS2812 frame has just held up the interrupt that toggles `buzzer`.
    fn is_tone_broken(&self, buzzer: &str) -> bool {
        let board = self.bench.board();
        let timer = board
            .part_named(buzzer)
            .and_then(|part| board.ledger.timer_of(part.id));
        timer.is_some_and(|timer| timer.output.is_none())
            && matches!(board.part(self.display_id).config, Config::Ws2812(_))
            && self.bench.time() < self.drawn_at + 2 * LAG
    }

    fn compare_outputs(&self) -> Result<(), Failure> {
        if self.twin.work() == Work::Standby {
            return Ok(());
        }
        let now = self.bench.time();
        for binding in self.bindings {
            match (*binding, self.lamps.settled(now), self.note.settled(now)) {
                (Binding::Lamp { index, part }, Some(lamps), _) => {
                    let lit = lamps >> index & 1 != 0;
                    if self.bench.lamp(part)?.is_lit() != lit {
                        return Err(self.failure(format!(
                            "`{part}` should be {}",
                            if lit { "lit" } else { "dark" }
                        )));
                    }
                }
                (Binding::Sound { part }, _, Some(note))
                    if note == 0 || !self.is_tone_broken(part) =>
                {
                    let wanted = note
                        .checked_sub(1)
                        .map_or(0.0, |index| f64::from(NOTES_HZ[usize::from(index)]));
                    let heard = self.bench.buzzer(part)?.hertz().unwrap_or_default();
                    if (heard - wanted).abs() > wanted * 0.06 {
                        return Err(self.failure(format!(
                            "`{part}` should sound at {wanted} Hz, not {heard:.0} Hz"
                        )));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}
