//! The game and its view, running natively beside the image.

use boardsmith_kit::view::View;
use boardsmith_kit::{Axis, Dice, Focus, Game, Input, Move, Outcome, Runtime, Spot, Work};

use super::surface::{Frame, Surface};

/// Hides the game's types, so that a harness compiles little but the game.
pub(super) trait Twin {
    fn step(&mut self, input: Input, seed: u16);
    fn frame(&self) -> Frame;
    fn work(&self) -> Work;
    fn cursor(&self) -> Spot;
    fn focus(&self) -> Focus;
    fn target(&self, from: Spot, input: Input) -> Option<Spot>;
    fn knobs_work(&self) -> bool;
    fn lamps(&self) -> u8;
    fn note(&self) -> u8;
    fn take_calibration(&mut self) -> bool;
    fn outcome(&self) -> Option<Outcome>;
    fn robot(&self, dice: Dice) -> Move;
}

pub(super) struct Native<G, V, S> {
    runtime: Runtime<G, V>,
    surface: S,
}

impl<G: Game, V: View<S>, S: Surface> Native<G, V, S> {
    pub(super) fn new() -> Self {
        Self {
            runtime: Runtime::new::<S>(),
            surface: S::default(),
        }
    }
}

impl<G: Game, V: View<S>, S: Surface> Twin for Native<G, V, S> {
    fn step(&mut self, input: Input, seed: u16) {
        self.runtime.step(input, &mut self.surface, || seed);
    }

    fn frame(&self) -> Frame {
        self.surface.frame()
    }

    fn work(&self) -> Work {
        self.runtime.work()
    }

    fn cursor(&self) -> Spot {
        self.runtime.cursor()
    }

    fn focus(&self) -> Focus {
        self.runtime.game().focus()
    }

    fn target(&self, from: Spot, input: Input) -> Option<Spot> {
        self.runtime.target(from, input)
    }

    fn knobs_work(&self) -> bool {
        self.runtime.dial(Axis::Column).is_some()
    }

    fn lamps(&self) -> u8 {
        self.runtime.lamps()
    }

    fn note(&self) -> u8 {
        self.runtime.note()
    }

    fn take_calibration(&mut self) -> bool {
        self.runtime.take_calibration()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.runtime.game().outcome()
    }

    fn robot(&self, dice: Dice) -> Move {
        self.runtime.game().robot(self.cursor(), dice)
    }
}
