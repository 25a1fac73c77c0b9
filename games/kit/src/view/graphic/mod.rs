//! What the two graphic views share: how each screen is laid out and painted, with no frame buffer.
//!
//! [`Shown`] remembers what is on the display in a byte a cell and a few records. A [`Painter`]
//! compares the scene with that and paints what differs, each pixel once, as runs of one colour.

mod bar;
mod canvas;
mod dialog;
mod field;
mod font;
mod layout;
mod lettering;
mod metrics;
mod pictures;
mod pointer;
mod poster;
mod rect;
mod shape;
mod shown;
mod sprite;
#[cfg(test)]
mod tests;
mod theme;

pub use font::{GLYPH_WIDTH, glyph_row, glyph_rows};
pub(super) use lettering::{Style, characters};
pub use pointer::Target;
pub(super) use {canvas::Canvas, pointer::target, rect::Rect, shown::Shown};

use crate::view::Moment;
use crate::{Art, Game, Line, Outcome, Scene, Table, Text};
use shown::Screen;

/// Paints one scene.
struct Painter<'a, C, const CELLS: usize> {
    canvas: &'a mut C,
    shown: &'a mut Shown<CELLS>,
    moment: Moment,
    outcome: Option<Outcome>,
    /// Whether the game has named a screen.
    entered: bool,
    /// Whether that screen is new, so that all of it has to be painted.
    fresh: bool,
}

/// Paints on `canvas` whatever differs between the game's scene and `shown`.
pub(super) fn draw<C: Canvas, G: Game, const CELLS: usize>(
    canvas: &mut C,
    shown: &mut Shown<CELLS>,
    game: &G,
    moment: Moment,
) {
    shown.blinks = false;
    let mut painter = Painter {
        canvas,
        shown,
        moment,
        outcome: game.outcome(),
        entered: false,
        fresh: false,
    };
    game.draw(&mut painter);
    if !painter.entered && painter.enter(Screen::DARK) {
        painter.canvas.fill(C::AREA, theme::BLACK);
    }
}

impl<C: Canvas, const CELLS: usize> Painter<'_, C, CELLS> {
    /// Names the screen that is painted next. True if it is not the one on the display.
    #[inline(always)]
    fn enter(&mut self, screen: Screen) -> bool {
        self.entered = true;
        self.fresh = core::mem::replace(&mut self.shown.screen, screen) != screen;
        self.fresh
    }

    /// Whether something that is `blinking` is in its dark half.
    #[inline(always)]
    fn hides(&mut self, blinking: bool) -> bool {
        self.shown.blinks |= blinking;
        blinking && self.moment.dark
    }

    /// Records `value`. True if what it stands for has to be painted.
    #[inline(always)]
    fn differs(&mut self, slot: usize, value: u8) -> bool {
        self.shown.replace_value(slot, value) | self.fresh
    }

    /// Paints `line` if it is not what `slot` shows.
    #[inline(always)]
    fn line(&mut self, slot: u8, line: Line, area: Rect, style: lettering::Style) {
        if self.shown.replace_line(slot, line) | self.fresh {
            lettering::line(self.canvas, area, line, style);
        }
    }
}

impl<C: Canvas, const CELLS: usize> Scene for Painter<'_, C, CELLS> {
    fn table<T: Table>(&mut self, table: &T) {
        self.paint_field(table);
        self.paint_bar(table);
    }

    fn menu(&mut self, title: Line, entries: Text) {
        self.paint_menu(title, entries);
    }

    fn sides(&mut self, title: Line) {
        self.paint_sides(title);
    }

    fn message(&mut self, lines: &[Line]) {
        self.paint_message(lines);
    }

    fn logo(&mut self, name: Text, _: Art) {
        self.paint_logo(name);
    }

    fn faces(&mut self, first: u8, second: Option<u8>, blinking: bool) {
        self.paint_faces(first, second, blinking);
    }

    fn score(&mut self, one: u8, two: u8) {
        self.paint_score(one, two);
    }
}
