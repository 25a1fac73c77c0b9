//! The views, which draw any game's scene on one class of display.

pub mod characters;
pub mod dots;
mod faces;
mod graphic;
mod pager;
pub mod pages;
pub mod panel;

use crate::{Game, Spot};

pub use graphic::glyph_row;
#[doc(hidden)]
pub use graphic::{GLYPH_WIDTH, glyph_rows};

/// What a view needs to know besides the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub cursor: Spot,
    /// Whether what blinks is in its dark half.
    pub dark: bool,
}

/// Draws scenes on a surface `S`. What it draws follows from the calls alone, so that it draws
/// the same on the chip and in a harness.
pub trait View<S> {
    /// The state at power-on, all zero bytes.
    const NEW: Self;

    /// Brings the surface up to date with the game.
    fn draw<G: Game>(&mut self, surface: &mut S, game: &G, moment: Moment);

    /// Lets a tick pass, at which [`Moment::dark`] has `flipped` or not. True asks for a `draw`.
    fn tick(&mut self, flipped: bool) -> bool;

    /// Whether a message is scrolling by for the first time, which holds the game's timer.
    fn is_reading(&self) -> bool {
        false
    }
}

/// No display at all.
impl View<()> for () {
    const NEW: Self = ();

    fn draw<G: Game>(&mut self, (): &mut (), _: &G, _: Moment) {}

    fn tick(&mut self, _: bool) -> bool {
        false
    }
}
