//! The trait that a game implements, and the events that it gets.

use crate::{Context, Focus, Scene, Setup, Spot};

/// A game: events in, a scene out.
pub trait Game {
    /// The firmware's constants.
    type Setup: Setup;

    /// The state at power-on. All zero bytes cost the least flash.
    const NEW: Self;

    /// The most cells that any [`Table`](crate::Table) of the game has.
    const CELLS: usize;

    /// Reacts to `event`, within a millisecond or two.
    fn event(&mut self, event: Event, context: &mut Context);

    /// What the cursor runs over just now.
    fn focus(&self) -> Focus;

    /// Describes what is to be seen, by one call on `scene`; with none the display is dark.
    fn draw(&self, scene: &mut impl Scene);

    /// How the game ended, for as long as it shows that.
    fn outcome(&self) -> Option<Outcome>;

    /// Whether the cursor should stop at `spot`, when only `left` and `right` move it.
    fn is_open(&self, _spot: Spot) -> bool {
        true
    }

    /// Whether it wants [`Event::Think`] whenever there is nothing else to do.
    fn is_thinking(&self) -> bool {
        false
    }

    /// Whether the board should power down until [`Event::Wake`].
    fn is_asleep(&self) -> bool {
        false
    }

    /// The state of the manifest's lamps.
    fn lamps(&self) -> Lamps {
        Lamps::DARK
    }

    /// What a test should do next to bring the game to an end, and from there into a new one.
    /// This is not in the image. The default picks cells at random.
    fn robot(&self, _cursor: Spot, dice: Dice) -> Move {
        let focus = self.focus();
        match focus.cells() {
            0 if self.is_thinking() => Move::Wait,
            0 => Move::Confirm,
            cells => {
                let index = dice.turn % u16::from(cells);
                Move::Pick(Spot::from_index(index as u8, focus.columns()))
            }
        }
    }
}

/// Something that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The power came on.
    Start,
    /// [`TICK_MS`](crate::TICK_MS) have passed.
    Tick,
    /// The time given to [`Context::start_timer`] is over.
    Timer,
    /// There is time for a slice of thought.
    Think,
    /// The player moved [`Context::cursor`].
    Moved,
    /// The player chose what the cursor is on.
    Confirm,
    /// The player wants to go back, or to start again.
    Back,
    /// The player pressed the shortcut with this index in the manifest.
    Shortcut(u8),
    /// A cell of the light grid changed.
    Sensed(Spot, Sensed),
    /// Standby has ended.
    Wake,
}

/// What a light grid found out about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sensed {
    /// A stone was laid on it.
    Covered,
    /// The stone was taken away.
    Uncovered,
    /// Its sensor does not work.
    Dead,
}

/// The end of a game, as the person, or the first of two, sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// They won.
    Won,
    /// They lost.
    Lost,
    /// Nobody won.
    Drawn,
}

/// A bit for each of the manifest's lamps, the first one lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lamps {
    /// The lamps that are steadily on.
    pub lit: u8,
    /// The lamps that blink.
    pub blinking: u8,
}

impl Lamps {
    /// All are off.
    pub const DARK: Self = Self {
        lit: 0,
        blinking: 0,
    };
}

/// Random numbers for [`Game::robot`].
#[derive(Clone, Copy, Debug)]
pub struct Dice {
    /// The same throughout one game, and one higher in the next.
    pub game: u16,
    /// New at each move.
    pub turn: u16,
}

/// Something that a player does, on whatever controls there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Moves the cursor there.
    Aim(Spot),
    /// Moves the cursor there and confirms.
    Pick(Spot),
    /// Confirms.
    Confirm,
    /// Goes back.
    Back,
    /// Presses a shortcut that has a key.
    Shortcut(u8),
    /// Lays a stone on the light grid.
    Lay(Spot),
    /// Takes a stone off the light grid.
    Lift(Spot),
    /// Lets a little time pass.
    Wait,
}
