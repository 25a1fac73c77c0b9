//! Plays a game in a test, with no board and no display.

use crate::{Axis, Controls, Dice, Game, Input, Move, Outcome, Rng, Runtime, Setup, Spot};
use crate::{HOLD_BACK, HOLD_CONFIRM, Held, Ticks, Work};

/// A game under test. Thinking takes no time here.
pub struct Rehearsal<G> {
    runtime: Runtime<G, ()>,
    seed: u16,
    dice: Rng,
    games: u16,
}

impl<G: Game> Rehearsal<G> {
    const CONTROLS: Controls = G::Setup::CONTROLS;

    /// Switches the game on. `seed` stands in for the timing of the first press.
    pub fn new(seed: u16) -> Self {
        let mut rehearsal = Self {
            runtime: Runtime::new(),
            seed,
            dice: Rng::new(!seed),
            games: seed,
        };
        rehearsal.step(Input::Start);
        rehearsal
    }

    /// The game's state.
    pub fn game(&self) -> &G {
        self.runtime.game()
    }

    /// Where the cursor stands.
    pub fn cursor(&self) -> Spot {
        self.runtime.cursor()
    }

    /// Whether a sound is playing.
    pub fn is_sounding(&self) -> bool {
        self.runtime.note() != 0
    }

    /// Lets time pass.
    pub fn wait(&mut self, time: Ticks) {
        for _ in 0..time.0 {
            self.step(Input::Tick(0));
        }
    }

    /// Makes a move with the setup's controls. A game that is asleep is woken first.
    pub fn play(&mut self, action: Move) {
        if self.runtime.work() == Work::Standby {
            self.step(Input::Wake);
        }
        let controls = Self::CONTROLS;
        match action {
            Move::Aim(spot) => self.aim(spot),
            Move::Pick(spot) => {
                self.aim(spot);
                self.play(Move::Confirm);
            }
            Move::Confirm if controls.confirm_key => self.step(Input::Confirm),
            Move::Confirm => self.hold(Input::Right, Held::Right, HOLD_CONFIRM),
            Move::Back if controls.back_key => self.step(Input::Back),
            Move::Back if controls.left => self.hold(Input::Left, Held::Left, HOLD_BACK),
            Move::Back => self.hold(Input::Confirm, Held::Confirm, HOLD_BACK),
            Move::Shortcut(index) => self.step(Input::Shortcut(index)),
            Move::Lay(spot) => self.step(Input::Covered(spot.index(controls.grid_columns))),
            Move::Lift(spot) => self.step(Input::Uncovered(spot.index(controls.grid_columns))),
            Move::Wait => self.wait(Ticks::millis(50)),
        }
    }

    /// Lets [`Game::robot`] play to the end of the next game; `None` if `moves` were not enough.
    pub fn finish(&mut self, moves: u32) -> Option<Outcome> {
        let mut begun = false;
        for _ in 0..moves {
            match self.game().outcome() {
                Some(outcome) if begun => {
                    self.games = self.games.wrapping_add(1);
                    return Some(outcome);
                }
                Some(_) => {}
                None => begun = true,
            }
            let turn = u16::from_le_bytes([self.dice.byte(), self.dice.byte()]);
            self.play(self.game().robot(
                self.cursor(),
                Dice {
                    game: self.games,
                    turn,
                },
            ));
            self.wait(Ticks::millis(50));
        }
        None
    }

    /// Takes one step, and then does all the work that it causes.
    #[doc(hidden)]
    pub fn step(&mut self, mut input: Input) {
        loop {
            self.runtime.step(input, &mut (), || self.seed);
            input = match self.runtime.work() {
                Work::Draw => Input::Draw,
                Work::Think => Input::Think,
                Work::Standby | Work::Idle => return,
            };
        }
    }

    fn hold(&mut self, press: Input, key: Held, ticks: u8) {
        self.step(press);
        for _ in 0..ticks {
            self.step(Input::Tick(key as u8));
        }
    }

    fn aim(&mut self, spot: Spot) {
        let controls = Self::CONTROLS;
        let focus = self.game().focus();
        if !focus.contains(spot) {
            return;
        }
        let knobs_work = self.runtime.dial(Axis::Column).is_some();
        if controls.axes && knobs_work {
            self.step(Input::Column(spot.x));
            self.step(Input::Row(spot.y));
        } else if controls.scan && knobs_work {
            self.step(Input::Scan(spot.index(focus.columns())));
        } else if controls.grid_columns != 0 && !controls.stones {
            self.step(Input::Covered(spot.index(controls.grid_columns)));
        }
        for _ in 0..focus.cells() {
            let cursor = self.cursor();
            if cursor == spot {
                return;
            }
            let direct = [Input::Up, Input::Down, Input::Left, Input::Right]
                .into_iter()
                .find(|&arrow| self.runtime.target(cursor, arrow) == Some(spot));
            self.step(match direct {
                Some(arrow) => arrow,
                None if controls.back_key && focus.is_stepped_by_back() => Input::Back,
                None if controls.vertical && cursor.x == spot.x => Input::Down,
                None => Input::Right,
            });
        }
    }
}
