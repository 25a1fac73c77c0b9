//! One game on the bench, from power-on.

use std::time::Duration;

use boardsmith_dsl::Board;
use boardsmith_sim::{Bench, Fault, Image};

use super::hand::{Action, Hand};
use super::recorder::Recorder;
use super::scene::{Scene, Status};

/// How much of the serial output is kept, in bytes.
const SCROLLBACK: usize = 16 * 1024;
/// A key that is down at start-up is no press, so the hand waits this long at most for the firmware.
const START_UP: Duration = Duration::from_secs(1);
/// It waits only this long once the firmware's main loop has shown itself.
const SETTLING: Duration = Duration::from_millis(100);

pub(super) struct Live {
    pub hand: Hand,
    bench: Bench,
    recorder: Recorder,
    seed: Option<u16>,
    serial: Vec<u8>,
    ready_at: Duration,
    fault: Option<Fault>,
}

impl Live {
    /// Powers a board on with a new seed, and with the knobs as they are on `before`.
    pub fn new(board: &Board, image: &Image, before: Option<&Self>) -> Result<Self, Fault> {
        let bench = Bench::new(board, image)?;
        // The self-test has no random numbers, and so takes no seed.
        let seed = bench.set_seed(fastrand::u16(1..)).ok();
        let mut recorder = Recorder::new(&bench, seed);
        for part in &board.parts {
            if let Some(knob) = before.and_then(|before| before.bench.knob(part.id).ok()) {
                recorder.take(Action::Knob {
                    part: part.id.0,
                    percent: 100.0 * knob.position(),
                });
            }
        }
        Ok(Self {
            hand: Hand::new(board),
            bench,
            recorder,
            seed,
            serial: Vec::new(),
            ready_at: START_UP,
            fault: None,
        })
    }

    /// Lets milliseconds pass, unless a fault has stopped the bench.
    pub fn run(&mut self, millis: u32) {
        if self.fault.is_none() {
            self.fault = (0..millis).try_for_each(|_| self.run_a_millisecond()).err();
        }
        self.serial.extend(self.bench.serial().take());
        self.serial
            .drain(..self.serial.len().saturating_sub(SCROLLBACK));
    }

    fn run_a_millisecond(&mut self) -> Result<(), Fault> {
        let now = self.bench.time();
        if !self.bench.take_trace().is_empty() {
            self.ready_at = self.ready_at.min(now + SETTLING);
        }
        if now >= self.ready_at {
            while let Some(action) = self.hand.next(now) {
                self.recorder.take(action);
            }
        }
        self.recorder.wait(Duration::from_millis(1))
    }

    pub fn scene(&self, slowed: Option<u8>, earlier: &Scene) -> Scene {
        let fault = self.fault.as_ref().map(Fault::to_string);
        let status = Status {
            seed: self.seed,
            slowed,
            fault,
            ..Status::default()
        };
        Scene::of(&self.bench, status, &self.serial, earlier)
    }

    pub fn script(&self) -> String {
        self.recorder.script()
    }
}
