//! Plays a game on the image and natively at once, and checks that both show the same.
//!
//! Moves reach the image through its pins alone. The image reports, by a harmless register write,
//! the order in which it took ticks and inputs, and the native game takes the same steps. So games
//! that run in real time stay in step too. A press that is missed, doubled or taken for another
//! fails the test, as does a picture, a lamp or a tone that differs.

mod compare;
mod follow;
mod hands;
mod harness;
mod surface;
mod twin;

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use boardsmith_dsl::PartId;
use boardsmith_kit::view::View;
use boardsmith_kit::{Dice, Game, Input, Move, Outcome};

use crate::{Bench, Display, Fault, PartName};
use follow::Steady;
use surface::Frame;
use twin::{Native, Twin};

#[doc(hidden)]
pub use {
    harness::Harness,
    surface::{CharactersSurface, DotsSurface, PagesSurface, PanelSurface, Surface},
};

/// The moves after which a robot is taken to be lost.
const MOST_MOVES: u32 = 5000;

/// Long enough to see both halves of a blink.
const BLINK: Duration = Duration::from_millis(700);

/// What one part is to the game.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Binding {
    Key {
        input: Input,
        part: &'static str,
        key: u8,
    },
    Column {
        part: &'static str,
    },
    Row {
        part: &'static str,
    },
    Scan {
        part: &'static str,
    },
    Grid {
        part: &'static str,
        columns: u8,
        is_cursor: bool,
    },
    Lamp {
        index: u8,
        part: &'static str,
    },
    Sound {
        part: &'static str,
    },
    Wake {
        part: &'static str,
    },
}

/// Why the image and the native game parted ways.
#[derive(Clone, PartialEq, Eq)]
pub struct Failure(String);

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The same as `Display`, since this is what a failed test prints.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Failure {}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self(fault.to_string())
    }
}

/// An image on the bench, and its native twin.
pub struct Lockstep {
    bench: Bench,
    display: Display,
    display_id: PartId,
    twin: Box<dyn Twin>,
    bindings: &'static [Binding],
    seed: u16,
    dice: fastrand::Rng,
    games: u16,
    moves: u32,
    moves_on_a_field: Vec<u32>,
    ticks: u64,
    /// The input that pin activity is about to cause.
    expected: Option<Input>,
    /// The newest frames of the native view, since the last move.
    frames: VecDeque<Frame>,
    lamps: Steady,
    note: Steady,
    calibrated_at: Duration,
    drawn_at: Duration,
    /// How the game ended, if it did since this was last taken.
    ended: Option<Outcome>,
    last_move: Option<Move>,
}

impl Lockstep {
    /// Switches on `bench`, which has not run yet, and waits for the first picture.
    #[doc(hidden)]
    pub fn start<G, V, S>(
        bench: &Bench,
        display: &str,
        bindings: &'static [Binding],
        seed: u16,
    ) -> Result<Self, Failure>
    where
        G: Game + 'static,
        V: View<S> + 'static,
        S: Surface + 'static,
    {
        Self::with_twin(
            bench.clone(),
            Box::new(Native::<G, V, S>::new()),
            display,
            bindings,
            seed,
        )
    }

    fn with_twin(
        bench: Bench,
        twin: Box<dyn Twin>,
        display: &str,
        bindings: &'static [Binding],
        seed: u16,
    ) -> Result<Self, Failure> {
        let seed = bench.set_seed(seed)?;
        let mut lockstep = Self {
            display: bench.display(display)?,
            display_id: PartName::find(&display, bench.board())?.id,
            bench,
            twin,
            bindings,
            seed,
            dice: fastrand::Rng::with_seed(seed.into()),
            games: seed,
            moves: 0,
            moves_on_a_field: Vec::new(),
            ticks: 0,
            expected: None,
            frames: VecDeque::new(),
            lamps: Steady::default(),
            note: Steady::default(),
            calibrated_at: Duration::ZERO,
            drawn_at: Duration::ZERO,
            ended: None,
            last_move: None,
        };
        lockstep.expect(Input::Start, "the power came on")?;
        lockstep.calibrated_at = lockstep.bench.time();
        // Until the inputs have been read once, a key counts as held from power-on.
        lockstep.pass(Duration::from_millis(300))?;
        lockstep.settle()?;
        Ok(lockstep)
    }

    /// Makes one move through the pins, and compares the picture that follows.
    pub fn play(&mut self, action: Move) -> Result<(), Failure> {
        self.last_move = Some(action);
        self.moves += 1;
        self.perform(action)?;
        if self.twin.focus().cells() >= 4 {
            self.moves_on_a_field.push(self.moves);
        }
        self.settle()
    }

    /// Makes the move that the game's robot suggests, and tells if the game has ended.
    pub fn play_robot(&mut self) -> Result<Option<Outcome>, Failure> {
        let dice = Dice {
            game: self.games,
            turn: self.dice.u16(..),
        };
        self.play(self.twin.robot(dice))?;
        self.games = self.games.wrapping_add(self.ended.is_some().into());
        Ok(self.ended.take())
    }

    /// Lets the game's robot play to the end of a game.
    pub fn play_game(&mut self) -> Result<Outcome, Failure> {
        for _ in 0..MOST_MOVES {
            if let Some(outcome) = self.play_robot()? {
                self.watch_blinking()?;
                return Ok(outcome);
            }
        }
        Err(self.failure(format!(
            "the game has not ended after {MOST_MOVES} moves of its `robot`"
        )))
    }

    /// Presses each bound key once, so that one which the robot has no use for is tested too.
    pub fn press_every_key(&mut self) -> Result<(), Failure> {
        for binding in self.bindings {
            if let Binding::Key { input, .. } = *binding {
                self.play(Move::Wait)?;
                self.press(input, 0)?;
                self.settle()?;
            }
        }
        Ok(())
    }

    /// A move late in the play so far after which there is a field to see, not a menu or a message.
    fn move_worth_a_picture(&self) -> u32 {
        let late = self
            .moves_on_a_field
            .get(self.moves_on_a_field.len() * 3 / 4);
        late.copied().unwrap_or(self.moves * 3 / 4)
    }

    fn failure(&self, what: impl fmt::Display) -> Failure {
        let during = self
            .last_move
            .map(|action| format!(", on {action:?}"))
            .unwrap_or_default();
        Failure(format!(
            "at {:.3?}{during}, with seed {}: {what}",
            self.bench.time(),
            self.seed
        ))
    }
}
